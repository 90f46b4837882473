//! A match as it is saved, and how play changes that. `assets/docs/saving.md` has the format.

use std::net::SocketAddr;

use jiff::Timestamp;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Controller;
use super::record::{Claim, Played, Standing};
use crate::game::{Game, Score};
use crate::play::{Seed, Snapshot};

pub const VERSION: u64 = 1;
/// A longer match goes on in another file, so that no write is ever large.
const MOST_GAMES: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Local,
    Host { listen: SocketAddr, code: String },
    Guest,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Journal {
    version: u64,
    #[serde(rename = "match")]
    pub key: String,
    pub role: Role,
    pub saved: Timestamp,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    current: Snapshot,
    retried: bool,
    finished: Vec<Finished>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Finished {
    ended: Timestamp,
    retried: bool,
    game: Snapshot,
}

/// Why a saved file cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("it is from a later version of tictactoe")]
    LaterVersion,
    #[error("it is damaged: {0}")]
    Json(serde_json::Error),
}

/// Reads any of the saved files, all of which carry the version.
pub fn from_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, FileError> {
    #[derive(Deserialize)]
    struct Versioned {
        version: std::num::NonZeroU64,
    }
    let Versioned { version } = serde_json::from_slice(bytes).map_err(FileError::Json)?;
    if version.get() > VERSION {
        return Err(FileError::LaterVersion);
    }
    serde_json::from_slice(bytes).map_err(FileError::Json)
}

impl Journal {
    /// A game that is over already was not played here, and counts only for a guest who missed
    /// its end.
    pub fn new(key: String, role: Role, controller: &Controller, now: Timestamp) -> Self {
        let (current, game) = (Snapshot::of(controller), controller.game().clone());
        let counts = game.is_over() && role == Role::Guest && !game.moves().is_empty();
        let finished =
            counts.then(|| Finished { ended: now, retried: false, game: current.clone() });
        let (seed, finished) = (controller.seed().given(), Vec::from_iter(finished));
        Self { version: VERSION, key, role, saved: now, seed, current, retried: false, finished }
    }

    /// Checks every game, and also returns what they claim for the record.
    pub fn read(bytes: &[u8]) -> Result<(Self, Vec<Claim>), FileError> {
        let journal: Self = from_json(bytes)?;
        let claims = journal.claims();
        Ok((journal, claims))
    }

    pub fn game(&self) -> &Game {
        &self.current.game
    }

    /// The match, ready to play on. `seed` stands in if none was given.
    pub fn resume(&self, seed: u64) -> Controller {
        let Snapshot { game, seats } = self.current.clone();
        let seed = Seed { value: self.seed.unwrap_or(seed), is_given: self.seed.is_some() };
        Controller::new(game, seats, seed)
    }

    /// The games here that ended under the players' present names.
    pub fn score_of(&self, controller: &Controller) -> Score {
        let names = controller.game().names();
        let games = self.finished.iter().map(|finished| &finished.game.game);
        games
            .filter(|game| game.names() == names)
            .map(Game::status)
            .fold(Score::default(), Score::with)
    }

    /// Whether anything has been played.
    pub fn is_worth_saving(&self) -> bool {
        let has_begun = !self.current.game.moves().is_empty() || self.current.game.is_over();
        has_begun || self.retried || !self.finished.is_empty()
    }

    /// Whether a state that a host has sent can follow on from this file.
    pub fn leads_to(&self, key: &str, controller: &Controller) -> bool {
        let (before, game) = (&self.current.game, controller.game());
        self.key == key && game.rules() == before.rules() && game.number() >= before.number()
    }

    /// Follows the match, and says whether that changed anything.
    pub fn note(&mut self, controller: &Controller, now: Timestamp) -> bool {
        let (snapshot, game) = (Snapshot::of(controller), controller.game());
        if snapshot == self.current {
            return false;
        }
        if !game.is_level_with(&self.current.game) {
            if game.number() != self.current.game.number() {
                self.retried = false;
            } else if self.current.game.is_over() {
                self.retried = true;
                self.finished.pop_if(|last| last.game.game.number() == game.number());
            }
            if game.is_over() {
                self.finished.push(Finished {
                    ended: now,
                    retried: self.retried,
                    game: snapshot.clone(),
                });
            }
        }
        (self.current, self.saved) = (snapshot, now);
        true
    }

    /// If the match has outgrown its file, what the next one starts with.
    pub fn next_page(&self) -> Option<Self> {
        let is_full = self.finished.len() >= MOST_GAMES && !self.current.game.is_over();
        is_full.then(|| Self { finished: Vec::new(), ..self.clone() })
    }

    /// Whether another file's claim is about a game that this one has, or is still to have.
    pub fn covers(&self, Claim { game: (_, key, number), .. }: &Claim) -> bool {
        let before_this_file =
            self.current.game.score().games().saturating_sub(self.finished.len() as u64);
        *key == self.key && *number > before_this_file
    }

    pub fn claims(&self) -> Vec<Claim> {
        let claim = |number: u64, played: Option<Played>| Claim {
            game: (self.role == Role::Local, self.key.clone(), number),
            standing: Standing::new(
                self.role != Role::Guest,
                number < self.current.game.number(),
                self.saved,
            ),
            played,
        };
        let mut claims = Vec::new();
        for Finished { ended, retried, game, .. } in &self.finished {
            let Snapshot { game, seats } = game;
            claims.push(claim(game.number(), Played::new(game, seats, *ended, *retried)));
        }
        if self.retried && !self.current.game.is_over() {
            // Another file may still hold the ending that was taken back.
            claims.push(claim(self.current.game.number(), None));
        }
        claims
    }
}
