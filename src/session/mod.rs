//! A match together with the coach, the store and perhaps a link.
//!
//! A front end calls [`Session::act`] and [`Session::ask`] for its player, and [`Session::poll`]
//! for all that happens without one. Each returns the [`SessionEvent`]s to show.

mod farewell;
mod plan;
mod saving;
#[cfg(test)]
mod tests;

pub use plan::{Plan, Start, random_seed};

use anyhow::Result;

use crate::coach::{self, Coach};
use crate::engine::KeepGoing;
use crate::game::{MoveError, Rules, Score, Square, Status};
use crate::link::{Intent, Link, LinkEvent, Presence};
use crate::play::{Action, ComputerMove, Controller, MatchEvent, Refusal};
use crate::runtime::worker::{Job, Worker};
use crate::store::Store;
use saving::Saving;

const NO_HELP_YET: Refusal =
    Refusal::Forbidden("hints and looking back wait until the game is over");
const NOT_LINKED: Refusal = Refusal::Forbidden("that works only between two terminals");

/// What a player can ask of the coach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Hint,
    Values,
    Chances,
    Review,
    /// The review, for the sake of the mistake to practise.
    Retry,
}

/// Something that has happened, for a front end to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SessionEvent {
    Match(Vec<MatchEvent>),
    /// Anything from the link that is not a change in the match.
    Link(LinkEvent),
    /// The coach now has what this question needs.
    Answered(Question),
    /// The two players turn out to have met before.
    Remembered,
}

pub struct Session {
    controller: Controller,
    coach: Coach,
    /// What the coach has been asked, and has yet to answer.
    question: Option<Question>,
    /// Practice has none.
    saving: Option<Saving>,
    link: Option<Link>,
    computer: Worker<ComputerMove>,
    coaching: Worker<coach::Job>,
}

impl Session {
    /// A match that is saved, if the store saves at all.
    pub fn start(plan: Plan, store: &Store) -> Result<Self> {
        let Plan { controller, journal, mut link, .. } = plan;
        if let Some(link) = &mut link {
            link.open(&controller)?;
        }
        let saving = Saving::new(store, journal, &controller);
        let mut session =
            Self { saving: Some(saving), link, ..Self::practice(controller, Coach::default()) };
        session.on_change();
        Ok(session)
    }

    /// A board that is not saved, and changes no score. Its `coach` knows the game that it is from.
    pub fn practice(controller: Controller, coach: Coach) -> Self {
        Self {
            controller,
            coach,
            question: None,
            saving: None,
            link: None,
            computer: Worker::default(),
            coaching: Worker::default(),
        }
    }

    /// What it takes to start this match again, as it stands.
    pub fn plan(&self) -> Plan {
        let journal = self.saving.as_ref().map(|saving| saving.journal.clone());
        Plan { journal, ..Plan::new(self.controller.clone()) }
    }

    pub fn controller(&self) -> &Controller {
        &self.controller
    }

    pub fn coach(&self) -> &Coach {
        &self.coach
    }

    pub fn link(&self) -> Option<&Link> {
        self.link.as_ref()
    }

    pub fn is_practice(&self) -> bool {
        self.saving.is_none()
    }

    /// The score of all their games, for two players who have met before.
    pub fn all_time(&self) -> Option<Score> {
        self.saving.as_ref()?.all_time
    }

    /// Whether there is a game to show. Between two terminals, not until the guest is in.
    pub fn is_under_way(&self) -> bool {
        self.link().is_none_or(|link| *link.presence() != Presence::Awaited)
    }

    /// Whether the computer plays this end of a link, with nobody at the keyboard.
    pub fn is_unattended(&self) -> bool {
        self.link.is_some() && !self.controller.has_person()
    }

    /// What the coach is still searching for.
    pub fn question(&self) -> Option<Question> {
        self.question
    }

    /// Whether the player is waiting for a search.
    pub fn is_busy(&self) -> bool {
        self.computer_job().is_some() || self.question.is_some()
    }

    pub fn act(&mut self, action: Action) -> Result<Vec<SessionEvent>, Refusal> {
        let actor = self.controller.actor_for(action)?;
        let events = match &mut self.link {
            Some(link) => link.apply(&mut self.controller, Intent::Act(action))?,
            None => vec![LinkEvent::Match(self.controller.apply(actor, action)?)],
        };
        Ok(self.on_events(events))
    }

    /// Refuses what the other terminal has asked for.
    pub fn decline(&mut self) -> Result<Vec<SessionEvent>, Refusal> {
        let events =
            self.link.as_mut().ok_or(NOT_LINKED)?.apply(&mut self.controller, Intent::Decline)?;
        Ok(self.on_events(events))
    }

    /// Starts a new match with the same guest.
    pub fn change_board(&mut self, rules: Rules) -> Result<Vec<SessionEvent>, Refusal> {
        let events =
            self.link.as_mut().ok_or(NOT_LINKED)?.change_board(&mut self.controller, rules)?;
        Ok(self.on_events(events))
    }

    /// Help would be unfair to a player at another terminal, until the game is over.
    pub fn allow_help(&self) -> Result<(), Refusal> {
        if self.link.is_none() || self.controller.game().is_over() {
            Ok(())
        } else {
            Err(NO_HELP_YET)
        }
    }

    /// The answer comes through [`Self::poll`].
    pub fn ask(&mut self, question: Question) -> Result<(), Refusal> {
        self.allow_help()?;
        match (question, self.controller.game().status()) {
            (Question::Hint, Status::Turn(mark)) if !self.controller.is_here(mark) => {
                Err(Refusal::TurnOf(mark))
            }
            (Question::Hint, Status::Won(_) | Status::Draw) => Err(MoveError::GameOver.into()),
            (Question::Retry, Status::Turn(_)) => Err(Refusal::GameNotOver),
            _ => {
                self.question = Some(question);
                Ok(())
            }
        }
    }

    /// Starts the searches that are wanted now or, if the board is out of sight, stops them all.
    pub fn search(&mut self, is_shown: bool) -> Result<()> {
        self.computer.run_only(if is_shown { self.computer_job() } else { None })?;
        self.coaching.run_only(if is_shown { self.coach_job() } else { None })
    }

    /// The next thing that has happened without the player, or nothing if all is quiet. A computer's
    /// move is held back until `may_computer_move`.
    pub fn poll(&mut self, may_computer_move: bool) -> Result<Vec<SessionEvent>> {
        while let Some(link) = &mut self.link
            && let Some(events) = link.poll(&mut self.controller)?
        {
            if !events.is_empty() {
                return Ok(self.on_events(events));
            }
        }
        if may_computer_move
            && let Some(square) = self.computer.take_answer(self.computer_job().as_slice())?
        {
            return self.play_for_computer(square);
        }
        while let Some(answer) = self.coaching.take_answer(self.coach_job().as_slice())? {
            self.coach.accept(answer);
        }
        if self.coach_job().is_none()
            && let Some(question) = self.question.take()
        {
            return Ok(vec![SessionEvent::Answered(question)]);
        }
        let is_remembered = self.saving.as_mut().is_some_and(Saving::take_all_time);
        Ok(if is_remembered { vec![SessionEvent::Remembered] } else { Vec::new() })
    }

    fn play_for_computer(&mut self, square: Square) -> Result<Vec<SessionEvent>> {
        let mover = self.controller.game().board().turn();
        let action = Action::Play(square);
        let events = match &mut self.link {
            Some(link) => link.apply(&mut self.controller, Intent::Act(action))?,
            None => vec![LinkEvent::Match(self.controller.apply(mover, action)?)],
        };
        Ok(self.on_events(events))
    }

    fn computer_job(&self) -> Option<ComputerMove> {
        let is_waiting = !self.is_under_way() || self.link().is_some_and(Link::is_pending);
        if is_waiting { None } else { self.controller.computer_move() }
    }

    fn coach_job(&self) -> Option<coach::Job> {
        let game = self.controller.game();
        match self.question? {
            Question::Hint | Question::Values | Question::Chances => {
                self.coach.job_to_judge(game.board())
            }
            Question::Review | Question::Retry => self.coach.job_to_review(game),
        }
    }

    /// Keeps the coach and the store in step, and passes the events on.
    fn on_events(&mut self, events: Vec<LinkEvent>) -> Vec<SessionEvent> {
        let pass_on = |event: LinkEvent| match event {
            LinkEvent::Match(events) => {
                if events.contains(&MatchEvent::NewGame) {
                    self.coach = Coach::default();
                }
                self.question = None;
                SessionEvent::Match(events)
            }
            event => SessionEvent::Link(event),
        };
        let events = events.into_iter().map(pass_on).collect();
        self.on_change();
        events
    }

    fn on_change(&mut self) {
        let game = self.controller.game();
        if game.is_over()
            && !self.is_unattended()
            && !self.is_practice()
            && self.coach.job_to_review(game).is_some()
        {
            self.question.get_or_insert(Question::Review);
        }
        if self.is_under_way()
            && let Some(saving) = &mut self.saving
        {
            saving.save(&self.controller, self.link.as_ref());
        }
    }
}

impl Job for ComputerMove {
    type Answer = Square;

    fn run(&self, keep_going: KeepGoing<'_>, _: &mut dyn FnMut(Square)) -> Option<Square> {
        self.choose(keep_going)
    }
}
