//! The computer's three ways of choosing a move.

use std::cmp::Reverse;

use fastrand::Rng;

use super::endgame;
use super::play::Choice;
use super::play::board::PatternBoard;
use super::play::pattern::Force;
use super::position::{Cell, Cells, Position};
use super::proof::Search;
use crate::engine::alpha_beta::{Score, WON};
use crate::engine::value::Proof;
use crate::engine::{Level, Value};

/// Nodes for finding which lost move lasts longest. The search that found them lost has time over.
const DEFENCE_BUDGET: u64 = 300_000;
/// A loss in so many moves is quick to find.
const SOON: u8 = 4;
/// Until there are so many marks, `hard` adds up to this much to each move's score. That is under two
/// points of chance, and enough that a line which beat it once cannot be recited.
const OPENING_MARKS: usize = 10;
const MOST_BONUS: u32 = 16;

/// Nodes for each stage of a proof. On 5x5 it is enough for any position.
const fn proof_budget(free_squares: usize) -> u64 {
    match free_squares {
        ..=25 => 400_000,
        26..=36 => 100_000,
        37..=64 => 30_000,
        _ => 10_000,
    }
}

/// Nodes for the playing search: with the proof before it, about half a second. Where lines are
/// longer, a move changes more views and fewer of them have been seen before.
fn playing_budget(position: &Position) -> u64 {
    match position.rules().line_length() {
        _ if position.is_empty() => 0,
        ..=5 => 640_000,
        length => 1_900_000 / u64::from(length),
    }
}

pub fn choose(search: &mut Search<'_>, level: Level, rng: &mut Rng) -> Cell {
    // Shuffled, so that the first of several equally good moves is a random one.
    let mut moves: Vec<Cell> = search.position.free().iter().collect();
    moves.sort_by_cached_key(|_| rng.u32(..));
    match level {
        Level::Easy => easy(&search.position, &moves, rng),
        Level::Medium => medium(&search.position, &moves, rng),
        Level::Hard => {
            let known =
                only_move(&search.position).or_else(|| first_reply(&search.position, &moves));
            let is_opening = search.position.rules().area() - moves.len() < OPENING_MARKS;
            let bonus = || if is_opening { rng.u32(..=MOST_BONUS) as Score } else { 0 };
            known.unwrap_or_else(|| best_move(search, moves, bonus).0)
        }
    }
}

/// Usually sees its own win, often overlooks the other side's, and plays beside some other mark.
fn easy(position: &Position, moves: &[Cell], rng: &mut Rng) -> Cell {
    let win = position.threats(position.turn()).first().filter(|_| rng.u32(..10) < 8);
    let block = position.threats(position.turn().opponent()).first().filter(|_| rng.u32(..10) < 4);
    let nearby = || moves.iter().copied().find(|&cell| position.touches_a_mark(cell));
    win.or(block).or_else(nearby).unwrap_or(moves[0])
}

/// Wins, blocks, or takes about the most important square near the marks. It never looks ahead, so
/// forks beat it. At gomoku it meets an open three, and it takes two at once to beat it.
fn medium(position: &Position, moves: &[Cell], rng: &mut Rng) -> Cell {
    let urgent = position.urgent_moves().and_then(|cells| cells.first());
    let is_gomoku = position.is_like_gomoku();
    let noticed = if is_gomoku { gomoku_moves(position) } else { position.free() };
    let appeal = |&cell: &Cell| {
        // Leaning to defence makes it an even match for a player who never looks ahead.
        let wariness =
            if is_gomoku { position.weight(position.turn().opponent(), cell) } else { 0 };
        let nearness = 2 * u32::from(position.touches_a_mark(cell));
        position.importance(cell) + wariness / 4 + nearness + rng.u32(..5)
    };
    let important =
        || moves.iter().copied().filter(|&cell| noticed.contains(cell)).max_by_key(appeal);
    urgent.or_else(important).unwrap_or(moves[0])
}

/// Its own double threats or, failing those, whatever does not ignore an open three. It does not
/// look for the other side's.
fn gomoku_moves(position: &Position) -> Cells {
    let board = PatternBoard::new(position);
    let sensible = position.sensible_moves();
    let own = |force| board.squares(position.turn(), force) & sensible;
    let best_first = [
        own(Force::Fork),
        own(Force::FourThree),
        own(Force::DoubleThree),
        sensible - own(Force::Four),
    ];
    best_first.into_iter().find(|cells| !cells.is_empty()).unwrap_or(sensible)
}

/// A win or a block that leaves nothing to think about.
fn only_move(position: &Position) -> Option<Cell> {
    position.urgent_moves().filter(|cells| cells.len() == 1)?.first()
}

/// Any side of gomoku's first stone. The search would favour one, and a line that beat it once
/// could then be recited.
fn first_reply(position: &Position, moves: &[Cell]) -> Option<Cell> {
    let is_first = position.is_like_gomoku() && moves.len() + 1 == position.rules().area();
    moves.iter().copied().find(|&cell| is_first && position.touches_a_mark(cell))
}

/// The best move that can be found within the budget, and what is proven about the position.
/// `moves` is every free square; of equally good ones, the earliest is chosen.
pub fn best_move(
    search: &mut Search<'_>,
    moves: Vec<Cell>,
    bonus: impl FnMut() -> Score,
) -> (Cell, Value) {
    // Even against two threats, blocking one is the move that makes sense to a person.
    let urgent = search.position.urgent_moves().unwrap_or(search.position.free());
    let mut moves = search.position.ranked(moves.into_iter().filter(|&cell| urgent.contains(cell)));
    if search.position.free().len() <= endgame::MOST_FREE_SQUARES {
        return endgame::best_move(&mut search.position, &moves);
    }
    let proof = search.prove(&moves, proof_budget(search.position.free().len()));
    let mover = search.position.turn();
    if let Some(cell) = proof.safe_move() {
        return (cell, proof.value(mover));
    }

    let sensible = search.position.sensible_moves();
    moves.retain(|&cell| sensible.contains(cell));

    search.meter.allow(playing_budget(&search.position));
    let Choice { cell, score } = search.lookahead().best_of(&moves, 1, bonus);
    // What is left of the budget may turn a win that it believes in into one that is proven.
    if score >= WON
        && let Ok(Proof::Wins(cell)) = search.guided_proof()
    {
        return (cell, Value::Win(mover));
    }
    // The search stops at the last move that it has not refuted, which may lose sooner than the rest.
    search.meter.allow(DEFENCE_BUDGET / 20);
    let loses_soon = matches!(search.after(cell, |it| it.win_within(SOON)), Ok(Some(_)));
    let cell = if score <= -WON || loses_soon { longest_defence(search, moves) } else { cell };
    (cell, proof.value(mover))
}

/// Of moves that all lose, one that does so latest, as far as the budget can tell. Of equals it is
/// the one on the square that the other side wants most, which looks like a defence.
fn longest_defence(search: &mut Search<'_>, mut moves: Vec<Cell>) -> Cell {
    let winner = search.position.turn().opponent();
    moves.sort_by_key(|&cell| Reverse(search.position.weight(winner, cell)));
    search.meter.allow(DEFENCE_BUDGET);
    for length in 1..=u8::MAX {
        // A search that is stopped has found no win, so its move lasts.
        let lasts =
            |cell: &Cell| !matches!(search.after(*cell, |it| it.win_within(length)), Ok(Some(_)));
        let lasting = Vec::from_iter(moves.iter().copied().filter(lasts));
        if lasting.len() <= 1 || usize::from(length) >= search.position.free().len() / 2 {
            return lasting.first().copied().unwrap_or(moves[0]);
        }
        moves = lasting;
    }
    moves[0]
}
