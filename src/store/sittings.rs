//! The table of sittings of puzzles.

use std::collections::HashSet;

use anyhow::Result;
use rusqlite::{Connection, Row, params};

use super::tables::{self, Parsed};
use crate::game::{Name, fold_name};

/// What one player solved at one go.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sitting {
    pub id: String,
    /// It is blank for nobody in particular.
    pub player: Name,
    pub solved: u32,
    /// The rungs of the ladder that it added. Only format 1 counted so.
    pub climbed: u32,
    /// The highest rung that it reached.
    pub reached: u32,
}

/// What some sittings add up to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SavedProgress {
    pub solved: u64,
    pub climbed: u64,
}

/// A sitting only grows, so of two copies the larger counts.
pub fn merge(database: &Connection, sitting: &Sitting) -> Result<()> {
    let Sitting { id, player, solved, climbed, reached } = sitting;
    let sql = "SELECT 1 FROM sittings WHERE id = ? AND (solved, reached, climbed) >= (?, ?, ?)";
    if !database.prepare_cached(sql)?.exists(params![id, solved, reached, climbed])? {
        tables::put(database, "sittings", params![id, player.as_str(), solved, climbed, reached])?;
    }
    Ok(())
}

pub fn all(database: &Connection) -> Result<Vec<Sitting>> {
    let mut statement = database.prepare("SELECT * FROM sittings ORDER BY changed")?;
    let rows =
        statement.query_map([], |row| tables::verified(row).and_then(|_| read_columns(row)))?;
    Ok(rows.collect::<Result<_, _>>()?)
}

/// Reads the first five columns, which format 2 had too.
pub fn read_columns(row: &Row<'_>) -> rusqlite::Result<Sitting> {
    let (id, Parsed(player), solved, climbed, reached) = row.try_into()?;
    Ok(Sitting { id, player, solved, climbed, reached })
}

/// A player's progress, which starts from what was saved with no name; or else everyone's together.
pub fn progress(sittings: &[Sitting], player: Option<&Name>) -> SavedProgress {
    let is_theirs = |sitting: &&Sitting| {
        let own = fold_name(sitting.player.as_str());
        own.is_empty() || player.is_none_or(|player| fold_name(player.as_str()) == own)
    };
    let theirs = sittings.iter().filter(is_theirs);
    let reached = theirs.clone().map(|sitting| u64::from(sitting.reached)).max().unwrap_or(0);
    SavedProgress {
        solved: theirs.clone().map(|sitting| u64::from(sitting.solved)).sum(),
        climbed: reached.max(theirs.map(|sitting| u64::from(sitting.climbed)).sum()),
    }
}

/// Everyone who has solved puzzles under a name, once.
pub fn players(sittings: &[Sitting]) -> impl Iterator<Item = &Name> {
    let mut seen = HashSet::from([String::new()]);
    sittings
        .iter()
        .map(|sitting| &sitting.player)
        .filter(move |name| seen.insert(fold_name(name.as_str())))
}
