//! The one place where a match meets the features. A front end gives it commands and messages,
//! and then follows its [`Update`]s.

mod linking;
#[cfg(test)]
mod tests;

use std::mem;

use anyhow::Result;

use crate::coach::{self, Coach};
use crate::engine::{KeepGoing, Level};
use crate::game::{Mark, Name, Rules, Score, Square};
use crate::link::{self, Link, LinkEvent, Presence};
use crate::play::{Action, Change, ComputerMove, Controller, Refusal, Seats};
use crate::puzzles::{self, Course, Progress, Puzzles};
use crate::runtime::channel::Sender;
use crate::store::sittings::SavedProgress;
use crate::store::{self, Hosting, Role, Store, Which};

/// What a player can ask for, in either front end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameCommand {
    Act(Action),
    Hint,
    Ask(coach::Question),
    Puzzle(puzzles::Request),
}

/// What other threads send to the session, by way of the front end's channel.
pub enum Message {
    /// The store has changes to be collected.
    Store,
    Link(LinkEvent),
}

/// Something that has happened, for a front end to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Update {
    Match(Vec<Change>),
    Coach(coach::Change),
    Puzzle(puzzles::Change),
    Asked(link::Request),
    Presence(Presence),
    /// On leaving, the last move or resignation has had to be taken back.
    Unconfirmed,
    /// The host that was chosen on the screen could not be joined, for this reason.
    NotJoined(String),
    Store(store::Change),
}

impl Update {
    /// What the players must be told, whatever they are looking at.
    pub fn warning(&self) -> Option<&str> {
        match self {
            Self::Store(store::Change::Warning(warning)) => Some(warning),
            Self::Unconfirmed => Some(link::words::UNCONFIRMED),
            _ => None,
        }
    }
}

/// A search. Each has its own copy of all that it needs, to run on another thread.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Job {
    Move(ComputerMove),
    Coach(coach::Job),
    Puzzle(puzzles::Job),
}

pub enum Answer {
    Move(Square),
    Coach(coach::Answer),
    Puzzle(puzzles::Answer),
}

impl Job {
    pub fn run(&self, keep_going: KeepGoing<'_>, report: &mut dyn FnMut(Answer)) -> Option<Answer> {
        match self {
            Self::Move(job) => job.run(keep_going).map(Answer::Move),
            Self::Coach(job) => {
                Some(Answer::Coach(job.run(keep_going, &mut |it| report(Answer::Coach(it)))))
            }
            Self::Puzzle(job) => job.run(keep_going).map(Answer::Puzzle),
        }
    }
}

pub struct Session {
    controller: Controller,
    /// Whether the names have been settled, and play is open.
    has_begun: bool,
    /// Whether the game is only there to be looked back at.
    pub is_review: bool,
    updates: Vec<Update>,
    sender: Sender<Message>,
    pub coach: Coach,
    /// While there are puzzles, the match waits.
    pub puzzles: Option<Puzzles>,
    pub store: Store,
    pub link: Option<Link>,
    /// The match to go back to, and whether it had begun, until a link that replaces it is made.
    set_aside: Option<(Controller, bool)>,
}

impl Session {
    pub fn new(controller: Controller) -> Self {
        Self {
            controller,
            has_begun: false,
            is_review: false,
            updates: Vec::new(),
            sender: Sender::default(),
            coach: Coach::default(),
            puzzles: None,
            store: Store::default(),
            link: None,
            set_aside: None,
        }
    }

    /// From here on, other threads can reach the session through `sender`.
    pub fn start(&mut self, sender: Sender<Message>) -> Result<()> {
        self.store.start(&sender.map(|()| Message::Store))?;
        self.sender = sender;

        Ok(())
    }

    /// Opens play, now that the players have names.
    pub fn begin(&mut self) -> Result<()> {
        if !mem::replace(&mut self.has_begun, true)
            && let Some(link) = &mut self.link
        {
            link.open(&self.controller, &self.sender.map(Message::Link))?;
            self.updates.push(Update::Presence(Presence::Awaited));
        }
        self.save();
        Ok(())
    }

    pub fn controller(&self) -> &Controller {
        &self.controller
    }

    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    /// Whether there is a game to show: between two terminals, not until the guest is in.
    pub fn is_under_way(&self) -> bool {
        self.has_begun && self.link.as_ref().is_none_or(|it| it.presence() != Presence::Awaited)
    }

    /// Whether this keyboard has a move to make, or `Play again?` to answer.
    pub fn awaits_player(&self) -> bool {
        let (controller, game) = (&self.controller, self.controller.game());
        self.is_under_way()
            && !self.is_unattended()
            && (game.is_over() || controller.is_here(game.board().turn()))
            && self.link.as_ref().is_none_or(|link| !link.awaits_other_end(controller))
    }

    /// A word for who plays a side, unless it is just one of two people here.
    pub fn role(&self, mark: Mark) -> Option<&'static str> {
        let level = self.controller.seats()[mark].player.level().map(Level::name);
        level.or(self.link.as_ref().map(|link| link::words::role(link, &self.controller, mark)))
    }

    /// The score of all their games, for two players who have met before.
    pub fn all_time(&self) -> Option<Score> {
        self.store.all_time()
    }

    /// All that has happened since this was last called.
    pub fn take_updates(&mut self) -> Vec<Update> {
        self.updates.extend(self.store.take_changes().into_iter().map(Update::Store));
        mem::take(&mut self.updates)
    }

    pub fn allow_set_up(&self) -> Result<(), Refusal> {
        let settled =
            Refusal::Forbidden("between two terminals, the players and the board stay as they are");
        self.controller.remote().map_or(Ok(()), |_| Err(settled))
    }

    /// Changes the board and the players, which may start a new match.
    pub fn set_up(&mut self, rules: Rules, seats: Seats) {
        if !self.controller.needs_new_match(rules, &seats, self.has_begun) {
            return self.controller.seat(seats);
        }
        self.controller.new_match(rules, seats);
        self.store.begin(Role::Local, &self.controller);
        self.follow(vec![Change::NewGame]);
    }

    /// Leaves this match for a saved one.
    pub fn continue_match(&mut self, which: Which) -> Result<()> {
        let saved = self.store.open(which)?;
        self.controller = saved.resume(self.controller.seed().value);
        self.store.resume(saved);
        self.coach = Coach::default();
        self.updates.push(Update::Match(vec![Change::NewGame]));
        Ok(())
    }

    /// With a blank name, they are for nobody in particular.
    pub fn start_puzzles(&mut self, course: Course, player: Name) {
        self.puzzles = Some(Puzzles::new(course, self.store.begin_sitting(player).into()));
        self.updates.push(Update::Puzzle(puzzles::Change::Making));
    }

    /// Whether a command would be taken now, or if not, why not.
    pub fn allow(&self, command: GameCommand) -> Result<(), Refusal> {
        let controller = &self.controller;
        match command {
            GameCommand::Act(action) => {
                let actor = controller.actor_for(action)?;
                if let Some(link) = &self.link {
                    return link.allow(controller, actor, action);
                }
                controller.clone().apply(actor, action).map(drop)
            }
            GameCommand::Hint => self.coach.allow(coach::Question::Hint, controller),
            GameCommand::Ask(question) => self.coach.allow(question, controller),
            GameCommand::Puzzle(_) => Err(puzzles::ONLY_IN_PUZZLES),
        }
    }

    pub fn apply(&mut self, command: GameCommand) -> Result<(), Refusal> {
        if let Some(puzzles) = &mut self.puzzles {
            match command {
                GameCommand::Act(action) => {
                    self.updates.extend(puzzles.apply(action)?.into_iter().map(Update::Puzzle));
                }
                GameCommand::Puzzle(request) => {
                    self.updates.extend(puzzles.request(request)?.into_iter().map(Update::Puzzle));
                }
                GameCommand::Hint => puzzles.ask_for_hint()?,
                GameCommand::Ask(_) => return Err(puzzles::NOT_IN_PUZZLES),
            }
            return Ok(());
        }
        match command {
            GameCommand::Act(action) => self.act(self.controller.actor_for(action)?, action)?,
            GameCommand::Hint => self.ask(coach::Question::Hint)?,
            GameCommand::Ask(question) => self.ask(question)?,
            GameCommand::Puzzle(_) => return Err(puzzles::ONLY_IN_PUZZLES),
        }
        self.retry_if_asked();
        Ok(())
    }

    /// Goes back to the first `kept` moves, and plays others after them, for whichever side.
    pub fn play_on(&mut self, kept: usize, others: &[Square]) -> Result<(), Refusal> {
        self.apply(GameCommand::Act(Action::Rewind(kept)))?;
        others
            .iter()
            .try_for_each(|&it| self.act(self.controller.game().board().turn(), Action::Play(it)))
    }

    /// The searches that should be running now.
    pub fn jobs(&self) -> Vec<Job> {
        if let Some(puzzles) = &self.puzzles {
            return puzzles.jobs().into_iter().map(Job::Puzzle).collect();
        }
        let mut jobs = Vec::new();
        if self.is_under_way() {
            jobs.extend(self.controller.computer_move().filter(|_| !self.is_review).map(Job::Move));
            jobs.extend(
                self.coach
                    .job(self.controller.game())
                    .filter(|_| !self.is_unattended())
                    .map(Job::Coach),
            );
        }
        jobs
    }

    /// Whether the player is waiting for one of those searches.
    pub fn is_busy(&self) -> bool {
        if let Some(puzzles) = &self.puzzles {
            return puzzles.awaited().is_some();
        }
        !self.jobs().is_empty()
    }

    /// Takes the answer to a search, unless the position has changed since it was asked for.
    pub fn accept(&mut self, job: &Job, answer: Answer) -> Result<()> {
        if !self.jobs().contains(job) {
            return Ok(());
        }
        match answer {
            Answer::Move(square) => {
                self.act(self.controller.game().board().turn(), Action::Play(square))?;
            }
            Answer::Coach(answer) => {
                let change = self.coach.accept(answer, self.controller.game());
                self.updates.extend(change.map(Update::Coach));
                self.retry_if_asked();
            }
            Answer::Puzzle(answer) => {
                let Some(puzzles) = &mut self.puzzles else { return Ok(()) };
                let before = puzzles.progress();
                self.updates.extend(puzzles.accept(answer)?.map(Update::Puzzle));
                if puzzles.progress() != before {
                    self.store.save_sitting(puzzles.solved(), puzzles.progress().climbed);
                }
            }
        }
        Ok(())
    }

    pub fn receive(&mut self, message: Message) -> Result<()> {
        match message {
            Message::Store => {}
            Message::Link(event) => self.hear(event)?,
        }
        Ok(())
    }

    /// Waits for the disk. If the match can be continued, says by which arguments.
    pub fn finish(&mut self) -> Option<&'static str> {
        match self.store.finish()? {
            Role::Local => Some("--continue"),
            Role::Host(_) => Some("host --continue"),
            Role::Guest(_) => None,
        }
    }

    fn act(&mut self, actor: Mark, action: Action) -> Result<(), Refusal> {
        if let Some(link) = &mut self.link {
            let changes = link.apply(&mut self.controller, actor, action)?;
            self.follow_link(changes);
            return Ok(());
        }
        let changes = self.controller.apply(actor, action)?;
        self.follow(changes);
        Ok(())
    }

    /// Lets every feature, and then the front end, know what has changed in the match.
    fn follow(&mut self, changes: Vec<Change>) {
        let remark = self.coach.follow(&changes, self.controller.game());
        self.updates.push(Update::Match(changes));
        self.updates.extend(remark.map(Update::Coach));
        self.save();
    }

    fn ask(&mut self, question: coach::Question) -> Result<(), Refusal> {
        self.updates.extend(self.coach.ask(question, &self.controller)?.map(Update::Coach));
        Ok(())
    }

    fn retry_if_asked(&mut self) {
        if let Some(rewind) = self.coach.take_retry(&self.controller) {
            // Only a link could refuse it, and with one the coach offers no retry.
            let _ = self.act(self.controller.actor(), rewind);
        }
    }

    fn save(&mut self) {
        let (role, controller) = match &self.link {
            _ if !self.is_under_way() || self.puzzles.is_some() => return,
            None => (Role::Local, &self.controller),
            Some(link) => {
                let Some((key, confirmed)) = link.to_save(&self.controller) else { return };
                let role =
                    link.listening().map_or(Role::Guest(key.to_owned()), |(listen, code)| {
                        Role::Host(Hosting { key: key.to_owned(), listen, code: code.to_string() })
                    });
                (role, confirmed)
            }
        };
        self.store.take_role(role, controller);
        self.store.follow(controller);
    }
}

impl From<SavedProgress> for Progress {
    fn from(SavedProgress { solved, climbed }: SavedProgress) -> Self {
        Self { solved, climbed }
    }
}
