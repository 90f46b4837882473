//! The guest's end. Its player's actions show at once, on top of the host's last word, and go to
//! the host one at a time until a state settles each.

use std::collections::VecDeque;

use super::protocol::{State, ToHost};
use super::{Change, GUEST, HOST, ProtocolError, Request, request};
use crate::play::{Action, Controller, Player, Refusal, Snapshot};

/// The longest key of a match that a guest will store.
const MAX_KEY_BYTES: usize = 64;

#[derive(Default)]
pub struct Guest {
    /// The host's last word.
    confirmed: Option<Confirmed>,
    unsettled: VecDeque<Action>,
    /// Whether the first of those is on its way.
    is_sent: bool,
    /// The request that is shown, which may be one of those actions.
    pub request: Option<Request>,
    pub is_host_a_computer: bool,
}

struct Confirmed {
    key: String,
    revision: u64,
    controller: Controller,
    request: Option<Request>,
}

impl Guest {
    /// The match's key, and the match as the host has it.
    pub fn confirmed(&self) -> Option<(&str, &Controller)> {
        self.confirmed.as_ref().map(|it| (it.key.as_str(), &it.controller))
    }

    pub fn is_settled(&self) -> bool {
        self.unsettled.is_empty()
    }

    /// Whether a move or a resignation is shown that the host may not have.
    pub fn has_unconfirmed_play(&self) -> bool {
        self.unsettled.iter().any(|action| matches!(action, Action::Play(_) | Action::Resign))
    }

    pub fn apply(
        &mut self,
        shown: &mut Controller,
        action: Action,
    ) -> Result<Vec<Change>, Refusal> {
        let changes = request::apply(shown, &mut self.request, GUEST, action)?;
        if !changes.is_empty() {
            self.unsettled.push_back(action);
        }
        Ok(changes)
    }

    /// What was on its way may have been lost with the link, and is sent again.
    pub fn reconnect(&mut self) {
        self.is_sent = false;
    }

    /// What to send now, while the link is up.
    pub fn next_message(&mut self) -> Option<ToHost> {
        let revision = self.confirmed.as_ref().filter(|_| !self.is_sent)?.revision;
        let message = match self.unsettled.front()? {
            Action::Play(square) => ToHost::Move { revision, square: square.to_string() },
            Action::Undo => ToHost::Undo { revision },
            Action::Replay => ToHost::Again { revision },
            Action::Resign => ToHost::Resign { revision },
            Action::Redo | Action::Rewind(_) => return None,
        };
        self.is_sent = true;
        Some(message)
    }

    pub fn hear(
        &mut self,
        shown: &mut Controller,
        state: &State,
    ) -> Result<Vec<Change>, ProtocolError> {
        let Snapshot { game, mut seats } = state.game.clone();
        if state.key.len() > MAX_KEY_BYTES {
            return Err(ProtocolError::LongKey);
        }
        self.is_host_a_computer = seats[HOST].player.level().is_some();
        (seats[HOST].player, seats[GUEST].player) = (Player::Remote, shown.seats()[GUEST].player);
        let controller = Controller::new(game, seats, shown.seed());
        let request = state.request.map(Into::into);
        let now =
            Confirmed { key: state.key.clone(), revision: state.revision, controller, request };
        if let Some(before) = self.confirmed.take() {
            self.settle(before, &now);
        }

        let (mut hoped, mut request) = (now.controller.clone(), now.request);
        let first = self.unsettled.front().copied();
        self.unsettled.retain(|&action| {
            request::apply(&mut hoped, &mut request, GUEST, action).is_ok_and(|it| !it.is_empty())
        });
        self.is_sent &= self.unsettled.front().copied() == first;
        self.confirmed = Some(now);
        let moved = Some(shown.mirror(&hoped)).filter(|changes| !changes.is_empty());
        let asked = request.filter(|_| self.request != request);
        self.request = request;
        Ok(moved.map(Change::Match).into_iter().chain(asked.map(Change::Asked)).collect())
    }

    /// Forgets the actions that a new state has either carried out or overtaken.
    fn settle(&mut self, before: Confirmed, now: &Confirmed) {
        let Confirmed { controller: mut expected, mut request, .. } = before;
        let game = now.controller.game();
        let has_moved = !game.is_level_with(expected.game());
        // The host ignores what was sent for an earlier revision.
        self.is_sent &= !has_moved && now.revision == before.revision;
        let is_same_game = game.number() == expected.game().number();
        let Some(&first) = self.unsettled.front() else { return };
        let is_carried_out = request::apply(&mut expected, &mut request, GUEST, first).is_ok()
            && game.is_level_with(expected.game())
            && (has_moved || now.request == request);
        if before.key != now.key {
            self.unsettled.clear();
        } else if is_carried_out {
            self.unsettled.pop_front();
            self.is_sent = false;
        } else if has_moved {
            // Only giving up means the same in a position that its player has not seen.
            self.unsettled.retain(|&action| action == Action::Resign && is_same_game);
        }
    }
}
