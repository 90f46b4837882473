//! `tictactoe review`: finding the game to look back at.

use std::path::Path;

use anyhow::{Context, Result};

use super::flags::game_number;
use super::games::read_file;
use super::record::with_archive;
use crate::game::Game;
use crate::play::Snapshot;
use crate::store::games;

/// The game with a number, or else the first in a file. A list of moves is played from `start`.
pub fn find(source: &Path, start: Game, may_write: bool) -> Result<Snapshot> {
    if let Some(Ok(number)) = source.to_str().map(game_number) {
        let saved = with_archive(may_write, |archive| {
            archive.read(|database| games::get(database, number))
        })?;
        return Ok(saved.record.snapshot);
    }
    let first =
        read_file(source, start).and_then(|mut games| games.next().context("it holds no game")?);
    Ok(first.with_context(|| source.display().to_string())?.snapshot)
}
