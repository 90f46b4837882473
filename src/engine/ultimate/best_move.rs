//! The strongest play: a proof where there is one, and otherwise the playing search.

use fastrand::Rng;

use super::Ultimate;
use super::position::Cell;
use super::proof;
use crate::engine::alpha_beta::Score;
use crate::engine::value::Proof;

const SEARCH_NODES: u64 = 2_000_000;
/// With more free squares than this, a proof is too seldom worth its time.
const MOST_SQUARES_PROVEN: u8 = 40;
const PROOF_NODES: u64 = 100_000;
/// Up to this much is added to each move's score. In the opening it is about three points of chance,
/// and enough that a line which won once cannot be recited.
const OPENING_MARKS: usize = 8;
const MOST_OPENING_BONUS: Score = 32;
const MOST_BONUS: Score = 6;
/// The first move is the best of so many squares. Given all 81, it would nearly always be the centre.
const FIRST_MOVES: usize = 28;

pub fn best_move(engine: &mut Ultimate<'_>, rng: &mut Rng) -> Cell {
    let position = engine.position();
    engine.evaluator.plays_to_win = Some(position.turn);
    let is_late = position.free_squares() <= MOST_SQUARES_PROVEN;
    let proof_nodes = if is_late { PROOF_NODES } else { PROOF_NODES / 20 };
    if let Proof::Wins(cell) | Proof::Draws(cell) = engine.prover(0).prove(&position, proof_nodes) {
        return cell;
    }
    let mut moves = proof::ranked(&position, &mut engine.evaluator);
    let marks = engine.positions.len() - 1;
    if marks == 0 {
        moves.sort_by_cached_key(|_| rng.u32(..));
        moves.truncate(FIRST_MOVES);
    }
    let most = if marks < OPENING_MARKS { MOST_OPENING_BONUS } else { MOST_BONUS };
    engine.search_cells(moves, SEARCH_NODES, || rng.i32(0..=most)).0
}
