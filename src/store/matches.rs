//! The table of matches, which holds what it takes to play on.

use std::net::SocketAddr;

use anyhow::{Context, Result, bail};
use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Params, Row, params};
use serde::{Deserialize, Serialize};

use super::Id;
use super::columns::{Json, Parsed};
use super::games::{self, Number};
use crate::play::{Controller, Seed, Snapshot};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedMatch {
    pub id: Id,
    pub host: Option<Hosting>,
    /// Only a seed that was given is kept.
    pub seed: Option<u64>,
    /// The id of the game on the board.
    pub game_id: Id,
    pub snapshot: Snapshot,
    /// Whether that game has been taken back after its end.
    pub is_retry: bool,
}

/// What lets a guest back into a hosted match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hosting {
    /// The match's key on the wire.
    #[serde(default)]
    pub key: String,
    pub listen: SocketAddr,
    pub code: String,
}

/// A match to continue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Which {
    Latest,
    LatestHosted,
    OfGame(Number),
}

impl SavedMatch {
    /// The match, ready to play on. `seed` stands in if none was given.
    pub fn resume(&self, seed: u64) -> Controller {
        let Snapshot { game, seats } = self.snapshot.clone();
        Controller::new(
            game,
            seats,
            Seed { value: self.seed.unwrap_or(seed), is_given: self.seed.is_some() },
        )
    }
}

/// Saves a match as the latest, even if the clock has been set back.
pub fn save(database: &Connection, saved: &SavedMatch) -> Result<()> {
    let sql = "SELECT max(?, coalesce(max(sequence), 0) + 1) FROM matches";
    let sequence =
        database.query_row(sql, [Timestamp::now().as_microsecond()], |row| row.get(0))?;
    merge(database, saved, sequence)
}

/// Saves a match at a place in the order of play, unless it has been played since.
pub fn merge(database: &Connection, saved: &SavedMatch, sequence: i64) -> Result<()> {
    let SavedMatch { id, host, seed, game_id, snapshot, is_retry } = saved;
    let (host, seed) = (host.as_ref().map(Json), seed.map(|seed| seed.to_string()));
    database
        .prepare_cached(
            "REPLACE INTO matches SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7
         WHERE NOT EXISTS (SELECT 1 FROM matches WHERE id = ?1 AND sequence > ?2)",
        )?
        .execute(params![id, sequence, host, seed, game_id, Json(snapshot), is_retry])?;
    Ok(())
}

pub fn exists(database: &Connection, id: &Id) -> Result<bool> {
    Ok(database.prepare_cached("SELECT 1 FROM matches WHERE id = ?")?.exists([id])?)
}

pub fn latest(database: &Connection, is_hosted: bool) -> Result<Option<SavedMatch>> {
    select(database, "WHERE (host IS NOT NULL) = ? ORDER BY sequence DESC LIMIT 1", [is_hosted])
}

pub fn open(database: &Connection, which: Which) -> Result<SavedMatch> {
    match which {
        Which::Latest => latest(database, false)?
            .context("nothing to continue: no match is saved (a hosted one needs host --continue)"),
        Which::LatestHosted => {
            latest(database, true)?.context("nothing to continue: no hosted match is saved")
        }
        Which::OfGame(number) => {
            if !games::get(database, number)?.can_continue {
                bail!(
                    "nothing to continue: game {number} was imported, or played between two terminals"
                );
            }
            select(database, "WHERE id = (SELECT match FROM games WHERE number = ?)", [number])?
                .with_context(|| games::missing(number))
        }
    }
}

/// Takes a forgotten game off its match's board. A match with no games left goes too.
pub fn forget_game(database: &Connection, id: &Id, game_id: &Id, game_json: &str) -> Result<()> {
    let sql =
        "DELETE FROM matches WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM games WHERE match = ?1)";
    database.execute(sql, [id])?;
    let clauses = "WHERE id = ? AND game_id = ? AND game ->> 'moves' = ? ->> 'moves'";
    if let Some(SavedMatch { snapshot: Snapshot { game, seats }, .. }) =
        select(database, clauses, params![id, game_id, game_json])?
    {
        let sql = "UPDATE matches SET game = ? WHERE id = ?";
        database.execute(sql, params![Json(Snapshot::new(game.restarted(), seats)), id])?;
    }
    Ok(())
}

fn select(
    database: &Connection,
    clauses: &str,
    parameters: impl Params,
) -> Result<Option<SavedMatch>> {
    let sql = format!("SELECT id, host, seed, game_id, game, retried FROM matches {clauses}");
    database.query_row(&sql, parameters, read).optional().context("a saved match cannot be read")
}

fn read(row: &Row<'_>) -> rusqlite::Result<SavedMatch> {
    let (Parsed(id), host, seed, Parsed(game_id), Json(snapshot), is_retry): (
        _,
        Option<Json<_>>,
        Option<Parsed<_>>,
        _,
        _,
        _,
    ) = row.try_into()?;
    Ok(SavedMatch {
        id,
        host: host.map(|it| it.0),
        seed: seed.map(|it| it.0),
        game_id,
        snapshot,
        is_retry,
    })
}
