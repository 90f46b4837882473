//! The strongest play: a proof where there is one, and otherwise the playing search.

use std::cmp::Reverse;

use fastrand::Rng;

use super::endgame;
use super::play::Choice;
use super::position::{Cell, Position};
use super::proof::Search;
use crate::engine::alpha_beta::{Score, WON};
use crate::engine::value::Proof;

/// Nodes for finding which lost move lasts longest. The search that found them lost has time over.
const DEFENCE_BUDGET: u64 = 300_000;
/// A loss in so many moves is quick to find.
const SOON: u8 = 4;
/// Until there are so many marks, up to this much is added to each move's score. That is under two
/// points of chance, and enough that a line which won once cannot be recited.
const OPENING_MARKS: usize = 10;
const MOST_BONUS: Score = 16;
/// Past so many marks a move is given fewer and fewer nodes, since a long game is mostly drawn.
const CROWDED: usize = 30;

/// Nodes for each stage of a proof. On 5x5 it is enough for any position.
const fn proof_budget(free_squares: usize) -> u64 {
    match free_squares {
        ..=25 => 400_000,
        26..=36 => 100_000,
        37..=64 => 30_000,
        _ => 10_000,
    }
}

/// The most nodes for the playing search: with the proof before it, under a second. Where lines
/// are longer, a move changes more views and fewer of them have been seen before.
fn playing_budget(position: &Position) -> u64 {
    match position.rules().line_length() {
        ..=5 => 750_000,
        length => 1_900_000 / u64::from(length),
    }
}

pub fn best_move(search: &mut Search<'_>, rng: &mut Rng) -> Cell {
    let position = &search.position;
    // Even against two threats, blocking one is the move that makes sense to a person.
    let mut moves: Vec<Cell> = position.urgent_moves().unwrap_or(position.free()).iter().collect();
    // Shuffled, so that the first of several equally good moves is a random one.
    moves.sort_by_cached_key(|_| rng.u32(..));
    if let [only] = moves[..] {
        return only;
    }
    let opening = opening_move(position, &moves);
    let mut moves = position.ranked(moves.into_iter());
    let free = position.free().len();
    if free <= endgame::MOST_FREE_SQUARES {
        return endgame::best_move(&mut search.position, &moves);
    }
    let proof = search.prove(&moves, proof_budget(free));
    let position = &search.position;
    let may_vary = match proof {
        Proof::Wins(_) => false,
        // No first move loses, as `prove` explains.
        Proof::Draws(_) | Proof::Holds(_) => position.is_empty(),
        Proof::Loses | Proof::Unknown => position.is_like_gomoku(),
    };
    let known = if may_vary { opening } else { None };
    known.or(proof.safe_move()).unwrap_or_else(|| {
        let sensible = search.position.sensible_moves();
        moves.retain(|&cell| sensible.contains(cell));
        searched_move(search, moves, rng)
    })
}

/// For each side's first move, any of `moves` at or beside the centre or the first mark. The search
/// would favour one, and a line that won once could then be recited.
fn opening_move(position: &Position, moves: &[Cell]) -> Option<Cell> {
    let first_mark = position.marks(position.turn().opponent()).first();
    let focus = position.square(first_mark.unwrap_or(position.centre()));
    let is_beside = |&cell: &Cell| position.square(cell).steps_to(focus) <= 1;
    let is_first = position.marks(position.turn()).is_empty();
    if is_first { moves.iter().copied().find(is_beside) } else { None }
}

fn searched_move(search: &mut Search<'_>, moves: Vec<Cell>, rng: &mut Rng) -> Cell {
    let marks = search.position.rules().area() - search.position.free().len();
    let bonus = || if marks < OPENING_MARKS { rng.i32(0..=MOST_BONUS) } else { 0 };
    let most_nodes = playing_budget(&search.position);
    let usual_nodes = most_nodes * CROWDED as u64 / marks.max(CROWDED) as u64;
    search.meter.allow(most_nodes);
    let Choice { cell, score } = search.lookahead().best_of(&moves, Some(usual_nodes), bonus);
    // What is left of the budget may turn a win that it believes in into one that is proven.
    if score >= WON
        && let Ok(Proof::Wins(cell)) = search.guided_proof()
    {
        return cell;
    }
    // The search stops at the last move that it has not refuted, which may lose sooner than the rest.
    search.meter.allow(DEFENCE_BUDGET / 20);
    let loses_soon = matches!(search.after(cell, |next| next.win_within(SOON)), Ok(Some(_)));
    if score <= -WON || loses_soon { longest_defence(search, moves) } else { cell }
}

/// Of moves that all lose, one that does so latest, as far as the budget can tell. Of equals it is
/// the one on the square that the other side wants most, which looks like a defence.
fn longest_defence(search: &mut Search<'_>, mut moves: Vec<Cell>) -> Cell {
    let winner = search.position.turn().opponent();
    moves.sort_by_key(|&cell| Reverse(search.position.weight(winner, cell)));
    search.meter.allow(DEFENCE_BUDGET);
    for length in 1..=u8::MAX {
        // A search that is stopped has found no win, so its move lasts.
        let lasts = |cell: &Cell| {
            !matches!(search.after(*cell, |next| next.win_within(length)), Ok(Some(_)))
        };
        let lasting: Vec<_> = moves.iter().copied().filter(lasts).collect();
        if lasting.len() <= 1 || usize::from(length) >= search.position.free().len() / 2 {
            return lasting.first().copied().unwrap_or(moves[0]);
        }
        moves = lasting;
    }
    moves[0]
}
