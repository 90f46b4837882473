//! The table of games. A game that has ended is never written again: taking it back starts another
//! attempt with the same id.

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Params, Row, params};

use super::columns::{Json, Micros, Parsed};
use super::pair::{self, Pair};
use super::{Id, matches};
use crate::game::{Game, Name, Rules, Spelled};
use crate::play::Snapshot;

/// A game's number in this folder, which never changes.
pub type Number = i64;

/// A game as it is the same on every machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRecord {
    pub id: Id,
    /// From 0. It is more if the game was taken back after its end.
    pub attempt: u32,
    pub played: Timestamp,
    pub snapshot: Snapshot,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedGame {
    pub number: Number,
    pub record: GameRecord,
    /// Whether it has ended, and no later attempt has.
    pub counts: bool,
    pub can_continue: bool,
}

/// A row that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("skipped game {number}: {cause}")]
pub struct BadGame {
    number: Number,
    cause: String,
}

pub type Listed = Result<SavedGame, BadGame>;

/// Where a game in play has got to.
#[derive(Clone, Debug)]
pub struct Progress {
    pub id: Id,
    pub match_id: Id,
    pub played: Timestamp,
    pub snapshot: Snapshot,
    /// The game as this window last saved it, by which it knows its own row from another window's.
    pub before: Option<Game>,
    pub is_retry: bool,
}

/// Saves a game that is being played.
pub fn advance(database: &Connection, progress: &Progress) -> Result<()> {
    let Progress { id, match_id, played, snapshot, before, is_retry } = progress;
    let rows = with_id(database, id)?;
    let is_own = |row: &&SavedGame| {
        let was_left_so = before.as_ref().is_some_and(|it| it.moves() == row.game().moves());
        !row.game().is_over() && (was_left_so || !id.is_local())
    };
    let own = rows.iter().rfind(is_own);
    // A guest who comes to a game that is over has played in it only if it has the game unfinished.
    let was_over =
        before.as_ref().is_some_and(|it| it.is_over() && it.is_level_with(&snapshot.game));
    if was_over && own.is_none() {
        return Ok(());
    }
    let attempt = match own {
        Some(row) => row.record.attempt,
        None if *is_retry => {
            rows.iter().map(|row| row.record.attempt.saturating_add(1)).max().unwrap_or(0)
        }
        None => 0,
    };
    let record =
        GameRecord { id: id.clone(), attempt, played: *played, snapshot: snapshot.clone() };
    let is_known = !is_retry && rows.iter().any(|row| row.record.is_same_ending(&record));
    // If both ends of a link use this folder, the other may have got to the ending first.
    if !record.has_begun() || (is_known && !id.is_local()) {
        database.execute("DELETE FROM games WHERE number = ?", [own.map(|row| row.number)])?;
    } else if own.is_some() || !is_known {
        write(database, own.map(|row| row.number), &record, Some(match_id))?;
    }
    Ok(())
}

/// Takes in a game from elsewhere, and says whether that added anything. Games that differ are all
/// kept, and one that has gone further takes the place of its own beginning.
pub fn merge(database: &Connection, record: &GameRecord, match_id: Option<&Id>) -> Result<bool> {
    let mut rows = with_id(database, &record.id)?;
    // The two ends of a link may number their attempts differently.
    rows.retain(|row| {
        row.record.attempt == record.attempt
            || (!record.id.is_local() && row.record.attempt > record.attempt)
    });
    let is_known =
        |row: &SavedGame| row.record.is_same_ending(record) || record.leads_to(&row.record);
    if !record.has_begun() || rows.iter().any(is_known) {
        return Ok(false);
    }
    let beginning =
        rows.iter().find(|row| row.record.attempt == record.attempt && row.record.leads_to(record));
    write(database, beginning.map(|row| row.number), record, match_id).and(Ok(true))
}

/// Adds a row or, given its `number`, replaces one.
fn write(
    database: &Connection,
    number: Option<Number>,
    record: &GameRecord,
    match_id: Option<&Id>,
) -> Result<()> {
    let (GameRecord { id, attempt, played, snapshot }, game) = (record, &record.snapshot.game);
    let (Pair { first, second }, first_mark) = Pair::of(snapshot);
    let (board, winner) =
        (Spelled(game.rules()).to_string(), pair::winner(game.status(), first_mark));
    database.prepare_cached(
        "REPLACE INTO games (number, id, attempt, match, played, game, first, second, board, winner)
         VALUES (?1, ?2, ?3, coalesce(?4, (SELECT match FROM games WHERE number = ?1)), ?5, ?6, ?7, ?8, ?9, ?10)",
    )?.execute(params![number, id, attempt, match_id, Micros(*played), Json(snapshot), first, second, board, winner])?;
    recount(database, id)
}

/// Of a game's attempts, the last that has ended is the one that counts.
fn recount(database: &Connection, id: &Id) -> Result<()> {
    database
        .prepare_cached(
            "UPDATE games SET counts = winner IS NOT NULL
             AND attempt = (SELECT max(attempt) FROM games WHERE id = ?1 AND winner IS NOT NULL)
         WHERE id = ?1",
        )?
        .execute([id])?;
    Ok(())
}

pub fn forget(database: &Connection, number: Number) -> Result<()> {
    let sql = "DELETE FROM games WHERE number = ? RETURNING id, game, match";
    let read = |row: &Row<'_>| <(Parsed<Id>, String, Option<Parsed<Id>>)>::try_from(row);
    let (Parsed(id), game, match_id) =
        database.query_row(sql, [number], read).optional()?.with_context(|| missing(number))?;
    database.execute("INSERT OR IGNORE INTO forgotten VALUES (?, ?)", params![id, game])?;
    recount(database, &id)?;
    match_id
        .map_or(Ok(()), |Parsed(match_id)| matches::forget_game(database, &match_id, &id, &game))
}

/// Whether the game, or one that it leads to, has been forgotten.
pub fn is_forgotten(database: &Connection, record: &GameRecord) -> Result<bool> {
    let mut statement = database.prepare_cached("SELECT game FROM forgotten WHERE id = ?")?;
    let forgotten = statement.query_map([&record.id], |row| row.get::<_, Json<Snapshot>>(0))?;
    Ok(forgotten.flatten().any(|Json(snapshot)| {
        let (old, new) = (&snapshot.game, &record.snapshot.game);
        old.is_level_with(new) || (!new.is_over() && old.moves().starts_with(new.moves()))
    }))
}

pub fn get(database: &Connection, number: Number) -> Result<SavedGame> {
    let mut found = select(database, "WHERE number = ?", [number])?;
    ensure!(!found.is_empty(), missing(number));
    Ok(found.remove(0)?)
}

pub fn missing(number: Number) -> String {
    format!("there is no game {number}: tictactoe games lists them")
}

/// Every attempt at a game, the earliest first.
pub fn with_id(database: &Connection, id: &Id) -> Result<Vec<SavedGame>> {
    Ok(select(database, "WHERE id = ? ORDER BY attempt, number DESC", [id])?
        .into_iter()
        .flatten()
        .collect())
}

/// The numbers of the games, the latest first. With a name, only those of that player.
pub fn numbers(database: &Connection, name: Option<&Name>) -> Result<Vec<Number>> {
    let sql = "SELECT number FROM games
        WHERE ?1 IS NULL OR first IN (SELECT value FROM json_each(?1)) OR second IN (SELECT value FROM json_each(?1))
        ORDER BY played DESC, number DESC";
    let players = name.map(|name| Json(pair::players_called(name)));
    Ok(database.prepare(sql)?.query_map([players], |row| row.get(0))?.collect::<Result<_, _>>()?)
}

/// The games with these numbers, in that order, less any that have been forgotten meanwhile.
pub fn with_numbers(database: &Connection, numbers: &[Number]) -> Result<Vec<Listed>> {
    let each = numbers.iter().map(|number| select(database, "WHERE number = ?", [number]));
    Ok(each.collect::<Result<Vec<_>>>()?.concat())
}

/// The latest games of a pair on a board.
pub fn of_pair(database: &Connection, pair: &Pair, rules: Rules, most: u32) -> Result<Vec<Listed>> {
    let clauses =
        "WHERE first = ? AND second = ? AND board = ? ORDER BY played DESC, number DESC LIMIT ?";
    select(database, clauses, params![pair.first, pair.second, Spelled(rules).to_string(), most])
}

fn select(database: &Connection, clauses: &str, parameters: impl Params) -> Result<Vec<Listed>> {
    let sql = format!(
        "SELECT number, id, attempt, played, game, counts,
             EXISTS (SELECT 1 FROM matches WHERE matches.id = games.match AND host IS NULL)
         FROM games {clauses}"
    );
    let mut statement = database.prepare_cached(&sql)?;
    let rows = statement.query_map(parameters, |row| {
        let number = row.get(0)?;
        Ok(read(row).map_err(|error| BadGame { number, cause: cause(&error) }))
    })?;
    Ok(rows.collect::<Result<_, _>>()?)
}

fn read(row: &Row<'_>) -> rusqlite::Result<SavedGame> {
    let (number, Parsed(id), attempt, Micros(played), Json(snapshot), counts, can_continue) =
        row.try_into()?;
    Ok(SavedGame {
        number,
        record: GameRecord { id, attempt, played, snapshot },
        counts,
        can_continue,
    })
}

fn cause(error: &rusqlite::Error) -> String {
    std::error::Error::source(error).map_or_else(|| error.to_string(), ToString::to_string)
}

impl SavedGame {
    pub fn game(&self) -> &Game {
        &self.record.snapshot.game
    }
}

impl GameRecord {
    fn has_begun(&self) -> bool {
        self.snapshot.game.has_begun()
    }

    fn is_same_ending(&self, other: &Self) -> bool {
        let (game, other_game) = (&self.snapshot.game, &other.snapshot.game);
        game.is_over()
            && (game.board(), game.resigned()) == (other_game.board(), other_game.resigned())
            && (!self.id.is_local()
                || self.played.as_microsecond() == other.played.as_microsecond())
    }

    /// Whether this game is unfinished, and the other is the same or goes on from it.
    fn leads_to(&self, other: &Self) -> bool {
        let (game, other_game) = (&self.snapshot.game, &other.snapshot.game);
        !game.is_over() && other_game.board().at(game.moves().len()) == *game.board()
    }
}
