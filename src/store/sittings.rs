//! The table of sittings of puzzles.

use std::collections::HashSet;

use anyhow::Result;
use rusqlite::{Connection, params};

use crate::game::{Name, fold_case};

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
pub fn merge(
    database: &Connection,
    Sitting { id, player, solved, climbed, reached }: &Sitting,
) -> Result<()> {
    database
        .prepare_cached(
            "INSERT INTO sittings VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE
         SET solved = max(solved, ?3), climbed = max(climbed, ?4), reached = max(reached, ?5)",
        )?
        .execute(params![id, player.as_str(), solved, climbed, reached])?;
    Ok(())
}

pub fn all(database: &Connection) -> Result<Vec<Sitting>> {
    let mut statement = database
        .prepare("SELECT id, player, solved, climbed, reached FROM sittings ORDER BY rowid")?;
    let rows = statement.query_map([], |row| {
        let (id, player, solved, climbed, reached): (_, String, _, _, _) = row.try_into()?;
        Ok(Sitting { id, player: player.parse().unwrap_or_default(), solved, climbed, reached })
    })?;
    Ok(rows.collect::<Result<_, _>>()?)
}

/// A player's progress, which starts from what was saved with no name; or else everyone's together.
pub fn progress(sittings: &[Sitting], player: Option<&Name>) -> SavedProgress {
    let is_theirs = |sitting: &&Sitting| {
        let own = fold_case(sitting.player.as_str());
        own.is_empty() || player.is_none_or(|player| fold_case(player.as_str()) == own)
    };
    let each = |count: fn(&Sitting) -> u32| {
        sittings.iter().filter(is_theirs).map(move |it| u64::from(count(it)))
    };
    let reached = each(|it| it.reached).max().unwrap_or(0);
    SavedProgress {
        solved: each(|it| it.solved).sum(),
        climbed: reached.max(each(|it| it.climbed).sum()),
    }
}

/// Everyone who has solved puzzles under a name, once.
pub fn players(sittings: &[Sitting]) -> impl Iterator<Item = &Name> {
    let mut seen = HashSet::from([String::new()]);
    sittings.iter().map(|it| &it.player).filter(move |name| seen.insert(fold_case(name.as_str())))
}
