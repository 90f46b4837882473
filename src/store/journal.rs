//! Following a match in play, and saying what of it must be saved. It is pure.

use jiff::Timestamp;

use super::games::Progress;
use super::id::{Id, Origin};
use super::matches::{Hosting, SavedMatch};
use crate::play::{Controller, Snapshot};

/// Where a match is played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    Local,
    Host(Hosting),
    /// With the key that the host has given the match.
    Guest(String),
}

impl Role {
    fn key(&self) -> Option<&str> {
        match self {
            Self::Local => None,
            Self::Host(Hosting { key, .. }) | Self::Guest(key) => Some(key),
        }
    }

    /// Both ends of a link work out the same id for a game, so that it counts once.
    fn game_id(&self, number: u64) -> Id {
        self.key().map_or_else(Id::random, |key| Id::of(Origin::Link, &(key, number)))
    }
}

/// One thing to write.
#[derive(Clone, Debug)]
pub struct Entry {
    /// A guest has no match of its own to continue.
    pub saved: Option<SavedMatch>,
    pub game: Option<Progress>,
}

impl Entry {
    /// Takes in the next entry, if nothing is lost by writing only that. Otherwise it is returned.
    pub fn absorb(&mut self, next: Self) -> Option<Self> {
        let (Some(game), Some(later)) = (&self.game, &next.game) else { return Some(next) };
        if game.id != later.id || game.snapshot.game.is_over() {
            return Some(next);
        }
        self.game = Some(Progress { before: game.before.clone(), ..later.clone() });
        self.saved = next.saved;
        None
    }
}

pub struct Journal {
    role: Role,
    /// The match as it last was.
    state: SavedMatch,
    /// Whether an entry has been made since the match was opened.
    is_saved: bool,
    /// Whether the game on the board has its row, or needs none.
    is_game_saved: bool,
}

impl Journal {
    /// A game that is over already was not played here. It counts only for a guest who missed its end.
    pub fn new(role: Role, controller: &Controller) -> Self {
        let game = controller.game();
        let state = SavedMatch {
            id: role.key().map_or_else(Id::random, |key| Id::of(Origin::Link, &key)),
            host: if let Role::Host(hosting) = &role { Some(hosting.clone()) } else { None },
            seed: controller.seed().given(),
            game_id: role.game_id(game.number()),
            snapshot: Snapshot::of(controller),
            is_retry: false,
        };
        let is_game_saved =
            game.is_over() && (game.moves().is_empty() || !matches!(role, Role::Guest(_)));
        Self { role, state, is_saved: false, is_game_saved }
    }

    pub fn resume(state: SavedMatch) -> Self {
        let role = state.host.clone().map_or(Role::Local, Role::Host);
        Self { role, state, is_saved: false, is_game_saved: true }
    }

    pub fn role(&self) -> &Role {
        &self.role
    }

    /// Says whether the role is in this same match. A host may have moved to another port or code.
    pub fn take_role(&mut self, role: &Role) -> bool {
        let is_same_match = self.role.key() == role.key();
        if is_same_match && let Role::Host(hosting) = role {
            (self.role, self.state.host) = (role.clone(), Some(hosting.clone()));
        }
        is_same_match
    }

    pub fn match_id(&self) -> &Id {
        &self.state.id
    }

    pub fn is_saved(&self) -> bool {
        self.is_saved
    }

    /// What to write, if the match has changed and anything has been played in it.
    pub fn follow(&mut self, controller: &Controller, now: Timestamp) -> Option<Entry> {
        let (snapshot, game) = (Snapshot::of(controller), controller.game());
        let (before, state) = (self.state.snapshot.clone(), &mut self.state);
        let has_moved = !game.is_level_with(&before.game);
        let is_same_game = game.number() == before.game.number();
        if !is_same_game {
            (state.game_id, state.is_retry) = (self.role.game_id(game.number()), false);
        } else if has_moved && before.game.is_over() {
            state.is_retry = true;
        }
        // A game stays under the names that it ended with.
        let is_renamed = snapshot.seats != before.seats;
        let is_game_due = has_moved || !self.is_game_saved || (is_renamed && !game.is_over());
        state.snapshot = snapshot.clone();

        let is_worth_saving = game.has_begun()
            || before.game.has_begun()
            || (self.is_game_saved && game.number() > 1);
        let is_due = if self.is_saved { has_moved || is_renamed } else { is_worth_saving };
        if !is_due {
            return None;
        }
        (self.is_saved, self.is_game_saved) = (true, true);
        let progress = Progress {
            id: state.game_id.clone(),
            match_id: state.id.clone(),
            played: now,
            snapshot,
            before: is_same_game.then_some(before.game),
            is_retry: state.is_retry,
        };
        let saved = (!matches!(self.role, Role::Guest(_))).then(|| state.clone());
        Some(Entry { saved, game: is_game_due.then_some(progress) })
    }
}
