//! The host's end. It alone says what has happened: it applies what either player does, and
//! describes the result.

use std::mem;

use super::protocol::{State, ToGuest, ToHost};
use super::request::{self, Intent};
use super::{GUEST, LinkEvent, ProtocolError, Request};
use crate::game::Mark;
use crate::game::{AsText, Name, Rules, Spelled, Status, fold_name};
use crate::play::{Action, Controller, MatchEvent, Refusal, Seats, Snapshot};

/// So many guests' matches are kept for their return. Older ones are still among the saved games.
const MOST_SET_ASIDE: usize = 32;

pub struct Host {
    pub key: String,
    revision: u64,
    pub request: Option<Request>,
    /// The request that has just been declined, for the next state to tell.
    declined: Option<Request>,
    /// The matches of guests who have given way to others, each with its key. A finished game is
    /// kept too, since its guest may not have heard how it ended.
    set_aside: Vec<(String, Controller)>,
}

impl Host {
    pub fn new(key: String) -> Self {
        Self { key, revision: 0, request: None, declined: None, set_aside: Vec::new() }
    }

    pub fn apply(
        &mut self,
        controller: &mut Controller,
        actor: Mark,
        intent: Intent,
    ) -> Result<Option<LinkEvent>, Refusal> {
        let event = request::apply(controller, &mut self.request, actor, intent)?;
        match event {
            Some(LinkEvent::Match(_)) => self.revision += 1,
            Some(LinkEvent::Declined(request)) => self.declined = Some(request),
            _ => {}
        }
        Ok(event)
    }

    /// What to tell the guest after a change.
    pub fn state(&mut self, controller: &Controller) -> ToGuest {
        let game = controller.game();
        let legal = if game.status() == Status::Turn(GUEST) { game.legal_moves() } else { vec![] };
        ToGuest::State(Box::new(State {
            key: self.key.clone(),
            revision: self.revision,
            game: Snapshot::of(controller),
            request: self.request.map(Into::into),
            declined: self.declined.take().map(Into::into),
            status: Some(Spelled(game.status())),
            legal: legal.into_iter().map(AsText).collect(),
        }))
    }

    pub fn receive(
        &mut self,
        controller: &mut Controller,
        message: &ToHost,
    ) -> Result<Option<LinkEvent>, ProtocolError> {
        let illegal = |cause: &dyn ToString| ProtocolError::IllegalMove(cause.to_string());
        let (revision, intent) = match message {
            ToHost::Move { revision, .. } if *revision != self.revision => return Ok(None),
            ToHost::Move { revision, square } => {
                let square = controller.game().rules().parse_square(square);
                (revision, Intent::Act(Action::Play(square.map_err(|error| illegal(&error))?)))
            }
            ToHost::Undo { revision } => (revision, Intent::Act(Action::Undo)),
            ToHost::Again { revision } => (revision, Intent::Act(Action::Replay)),
            ToHost::Resign { revision } => (revision, Intent::Act(Action::Resign)),
            ToHost::Decline { revision } => (revision, Intent::Decline),
            ToHost::Pong | ToHost::Leave | ToHost::Error { .. } => return Ok(None),
            ToHost::Join { .. } | ToHost::Spake2 { .. } | ToHost::Noise { .. } => {
                return Err(ProtocolError::OutOfPlace);
            }
        };
        if *revision != self.revision {
            return Ok(None);
        }
        match self.apply(controller, GUEST, intent) {
            Err(refusal) if matches!(message, ToHost::Move { .. }) => Err(illegal(&refusal)),
            // An honest guest can answer a request that has just been replaced.
            outcome => Ok(outcome.unwrap_or_default()),
        }
    }

    /// Seats a guest. Nobody inherits another's match, and one who comes back gets their own again.
    /// `has_left` says whether the last guest said goodbye.
    pub fn seat(
        &mut self,
        controller: &mut Controller,
        name: Name,
        has_left: bool,
    ) -> Option<LinkEvent> {
        let mut seats = controller.seats().clone();
        // A guest who comes back need not give their name again.
        seats[GUEST].name = name.or(seats[GUEST].name.clone());
        let is_theirs = |controller: &Controller| {
            fold_name(controller.seats()[GUEST].name.as_str())
                == fold_name(seats[GUEST].name.as_str())
        };
        let game = controller.game();
        let is_unplayed = !game.has_begun() && game.number() == 1;
        // A computer has nobody to ask for the next game, so it starts afresh.
        let is_done_with = has_left && game.is_over() && !controller.has_person();
        let has_earlier = self.set_aside.iter().any(|(_, earlier)| is_theirs(earlier));
        if (is_unplayed && !has_earlier) || (is_theirs(controller) && !is_done_with) {
            controller.seat(seats);
            return None;
        }
        if !is_unplayed && !is_done_with {
            self.set_aside.insert(0, (self.key.clone(), controller.clone()));
            self.set_aside.truncate(MOST_SET_ASIDE);
        }
        let earlier = self.set_aside.iter().position(|(_, earlier)| is_theirs(earlier));
        let mut events = self.start_match(controller, game.rules(), seats);
        if let Some(index) = earlier {
            let (key, earlier) = self.set_aside.remove(index);
            self.key = key;
            let blank = mem::replace(controller, earlier);
            events.extend(MatchEvent::between(blank.game(), controller.game()));
            events.dedup();
        }
        Some(LinkEvent::Match(events))
    }

    pub fn start_match(
        &mut self,
        controller: &mut Controller,
        rules: Rules,
        seats: Seats,
    ) -> Vec<MatchEvent> {
        controller.new_match(rules, seats);
        self.key = new_key();
        self.revision += 1;
        self.request = None;
        vec![MatchEvent::NewGame]
    }
}

pub fn new_key() -> String {
    format!("{:016x}", fastrand::u64(..))
}
