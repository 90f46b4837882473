//! The host's end: it applies what the guest wants, and describes the result.

use super::protocol::{State, ToGuest, ToHost};
use super::{Change, GUEST, HOST, ProtocolError, Request, request};
use crate::game::{AsText, Game, Spelled, Status};
use crate::play::{Action, Controller, Refusal, Snapshot};

pub struct Host {
    key: String,
    revision: u64,
    /// The game as of that revision.
    game: Game,
    pub request: Option<Request>,
    /// The match before the host ended a game, until the guest is known to have seen that.
    pub unconfirmed: Option<Controller>,
}

impl Host {
    pub fn new(key: String, controller: &Controller) -> Self {
        Self { key, revision: 0, game: controller.game().clone(), request: None, unconfirmed: None }
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    /// Applies what the host's own player does.
    pub fn apply(
        &mut self,
        controller: &mut Controller,
        action: Action,
    ) -> Result<Vec<Change>, Refusal> {
        let before = controller.clone();
        let changes = request::apply(controller, &mut self.request, HOST, action)?;
        if controller.game().is_over() && !before.game().is_over() {
            self.unconfirmed = Some(before);
        }
        Ok(changes)
    }

    /// What to tell the guest. It must be called after every change, even if nobody is there.
    pub fn state(&mut self, controller: &Controller) -> ToGuest {
        let game = controller.game();
        if !game.is_level_with(&self.game) {
            (self.revision, self.game) = (self.revision + 1, game.clone());
        }
        let legal = if game.status() == Status::Turn(GUEST) { game.legal_moves() } else { vec![] };
        ToGuest::State(Box::new(State {
            key: self.key.clone(),
            revision: self.revision,
            game: Snapshot::of(controller),
            request: self.request.map(Into::into),
            status: Some(Spelled(game.status())),
            legal: legal.into_iter().map(AsText).collect(),
        }))
    }

    pub fn hear(
        &mut self,
        controller: &mut Controller,
        want: &ToHost,
    ) -> Result<Vec<Change>, ProtocolError> {
        let (revision, action) = match want {
            ToHost::Move { revision, square } => {
                let square = controller
                    .game()
                    .rules()
                    .parse_square(square)
                    .map_err(|error| ProtocolError::IllegalMove(error.to_string()))?;
                (revision, Action::Play(square))
            }
            ToHost::Undo { revision } => (revision, Action::Undo),
            ToHost::Again { revision } => (revision, Action::Replay),
            ToHost::Resign { revision } => (revision, Action::Resign),
            ToHost::Pong | ToHost::Leave | ToHost::Error { .. } => return Ok(Vec::new()),
            ToHost::Join { .. } => return Err(ProtocolError::OutOfPlace),
        };
        if *revision != self.revision {
            return Ok(Vec::new());
        }
        self.unconfirmed = None;
        match request::apply(controller, &mut self.request, GUEST, action) {
            Err(refusal) if matches!(action, Action::Play(_)) => {
                Err(ProtocolError::IllegalMove(refusal.to_string()))
            }
            // An honest guest can agree to a request that has just been replaced.
            outcome => Ok(outcome.unwrap_or_default()),
        }
    }
}

pub fn new_key() -> String {
    format!("{:016x}", fastrand::u64(..))
}
