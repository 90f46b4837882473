//! `tictactoe review`: finding the game to look back at.

use std::path::Path;

use anyhow::{Context, Result};

use super::flags::game_number;
use super::import;
use crate::game::Game;
use crate::play::Snapshot;
use crate::store::{Store, files, games};

/// The game with a number, or else the first in a file. A list of moves is played from `start`.
pub fn find(source: &Path, start: Option<&Game>, store: &Store) -> Result<Snapshot> {
    if let Some(Ok(number)) = source.to_str().map(game_number) {
        return Ok(store.fetch(move |database| games::get(database, number))?.record.snapshot);
    }
    let first = || files::first_game(import::open(source)?, start);
    first().with_context(|| source.display().to_string())
}
