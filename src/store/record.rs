//! Who has beaten whom.

use anyhow::Result;
use jiff::Timestamp;
use rusqlite::{Connection, params};

use super::Id;
use super::columns::{Json, Micros, Parsed};
use super::games::{self, BadGame, SavedGame};
use super::pair::{self, Pair};
use crate::game::{Mark, Name, Names, PerMark, Rules, Score, Spelled, Status};
use crate::play::Snapshot;

const RESULTS_SHOWN: u32 = 10;

/// The games of one pair on one board. Here X is the leader and O the other, whichever marks they
/// played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rivalry {
    pub pair: Pair,
    pub rules: Rules,
    /// They are as they were last spelled.
    pub names: Names,
    pub is_person: PerMark<bool>,
    pub score: Score,
    /// How the latest games ended, and whether each was retried. The latest is last.
    pub results: Vec<(Status, bool)>,
    pub latest: Timestamp,
}

/// Which rivalries are wanted.
#[derive(Clone, Copy)]
pub struct Filter<'a> {
    pub player: Option<&'a Name>,
    /// Whether to leave out the games that do not count, and so pairs that have finished none.
    pub only_counted: bool,
    pub most: u32,
}

/// The latest first.
pub fn rivalries(
    database: &Connection,
    filter: Filter<'_>,
) -> Result<Vec<Result<Rivalry, BadGame>>> {
    let mut statement = database.prepare(
        "SELECT first, second, board, max(played) AS latest,
             sum(counts AND winner IS 1), sum(counts AND winner IS 2), sum(counts AND winner IS 0)
         FROM games INDEXED BY games_by_pair
         WHERE counts >= ?2 AND (?1 IS NULL OR first IN (SELECT value FROM json_each(?1)) OR second IN (SELECT value FROM json_each(?1)))
         GROUP BY first, second, board ORDER BY latest DESC LIMIT ?3",
    )?;
    let players = filter.player.map(|name| Json(pair::players_called(name)));
    let mut rows = statement.query(params![players, filter.only_counted, filter.most])?;
    let mut rivalries = Vec::new();
    while let Some(row) = rows.next()? {
        let (first, second, Parsed(Spelled(rules)), Micros(latest), firsts, seconds, draws): (
            _,
            _,
            _,
            _,
            u32,
            u32,
            u32,
        ) = row.try_into()?;
        let score = Score::new(PerMark::new(firsts.into(), seconds.into()), draws.into());
        rivalries.extend(rivalry(database, Pair { first, second }, rules, score, latest)?);
    }
    Ok(rivalries)
}

/// Fills in what the totals do not say. `score` has the pair's first player as X.
fn rivalry(
    database: &Connection,
    pair: Pair,
    rules: Rules,
    score: Score,
    latest: Timestamp,
) -> Result<Option<Result<Rivalry, BadGame>>> {
    let numbers = |order: &str, most: u32| -> Result<Vec<games::Number>> {
        let sql = format!(
            "SELECT number FROM games WHERE first = ? AND second = ? AND board = ? AND counts >= ?
             ORDER BY played {order}, number {order} LIMIT ?"
        );
        let parameters =
            params![pair.first, pair.second, Spelled(rules).to_string(), score.games() > 0, most];
        Ok(database
            .prepare_cached(&sql)?
            .query_map(parameters, |row| row.get(0))?
            .collect::<Result<_, _>>()?)
    };
    let listed = games::with_numbers(
        database,
        &[numbers("DESC", RESULTS_SHOWN)?, numbers("ASC", 1)?].concat(),
    )?;
    let games = Vec::from_iter(listed.iter().flatten());
    let (Some(newest), Some(oldest)) = (games.first(), games.last()) else {
        return Ok(listed.into_iter().find_map(Result::err).map(Err));
    };
    // The mark that a side of `score` had in a game.
    let mark_in = |game: &SavedGame, side: Mark| {
        let (_, first) = Pair::of(&game.record.snapshot);
        if side == Mark::X { first } else { first.opponent() }
    };
    let is_person =
        |side: Mark| newest.record.snapshot.seats[mark_in(newest, side)].player.level().is_none();
    let rank = |side: Mark| (score.wins(side), is_person(side), mark_in(oldest, side) == Mark::X);
    let side = |shown: Mark| if rank(Mark::X) > rank(Mark::O) { shown } else { shown.opponent() };

    let titles = pair::titles(&newest.record.snapshot);
    let recent = listed[..listed.len() - 1].iter().flatten().filter(|game| game.counts);
    let results = recent.rev().map(|game| {
        let status = match game.game().status() {
            Status::Won(mark) if mark == mark_in(game, side(Mark::X)) => Status::Won(Mark::X),
            Status::Won(_) => Status::Won(Mark::O),
            other @ (Status::Draw | Status::Turn(_)) => other,
        };
        (status, game.record.attempt > 0)
    });
    Ok(Some(Ok(Rivalry {
        names: PerMark::from_fn(|shown| titles[mark_in(newest, side(shown))].clone()),
        is_person: PerMark::from_fn(|shown| is_person(side(shown))),
        score: score.seen_as(side),
        results: results.collect(),
        pair,
        rules,
        latest,
    })))
}

/// The score on every board between a match's two players, if they have met in another match.
pub fn all_time(
    database: &Connection,
    snapshot: &Snapshot,
    match_id: &Id,
) -> Result<Option<Score>> {
    let (Pair { first, second }, first_mark) = Pair::of(snapshot);
    let sql = "SELECT 1 FROM games WHERE first = ? AND second = ? AND counts AND match IS NOT ?";
    if !database.prepare(sql)?.exists(params![first, second, match_id])? {
        return Ok(None);
    }
    let sql = "SELECT sum(winner = 1), sum(winner = 2), sum(winner = 0) FROM games WHERE first = ? AND second = ? AND counts";
    let (firsts, seconds, draws): (u32, u32, u32) =
        database.query_row(sql, [first, second], |row| row.try_into())?;
    let wins = PerMark::from_fn(|mark| if mark == first_mark { firsts } else { seconds }.into());
    Ok(Some(Score::new(wins, draws.into())))
}
