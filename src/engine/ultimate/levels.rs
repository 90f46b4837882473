//! The computer's three ways of choosing a move, and the hint.

use fastrand::Rng;

use super::Ultimate;
use super::position::{Cell, Position};
use super::search::Limits;
use crate::engine::value::Proof;
use crate::engine::{Hint, Level, Tactic, Value};
use crate::game::Place;

const HARD: Limits = Limits { depth: u8::MAX, nodes: 2_000_000 };
/// With more free squares than this, a proof is too seldom worth its time.
const MOST_SQUARES_PROVEN: u8 = 40;
const PROOF_NODES: u64 = 100_000;
/// `hard` adds up to this much to each move's score. In the opening it is about three points of
/// chance, and enough that a line which beat it once cannot be recited.
const OPENING_MARKS: usize = 8;
const MOST_OPENING_BONUS: u32 = 32;
const MOST_BONUS: u32 = 6;

/// The weaker levels look less far ahead, and misjudge each move by up to `blur`.
pub fn choose(engine: &mut Ultimate<'_>, level: Level, rng: &mut Rng) -> Cell {
    let mut blur = |blur: u32| rng.u32(..=blur) as i32;
    let (depth, most) = match level {
        Level::Easy => (1, 2_100),
        Level::Medium => (2, 410),
        Level::Hard => {
            engine.evaluator.plays_to_win = Some(engine.position().turn);
            let is_opening = engine.positions.len() <= OPENING_MARKS;
            let most = if is_opening { MOST_OPENING_BONUS } else { MOST_BONUS };
            return strongest(engine, || blur(most)).0;
        }
    };
    let limits = Limits { depth, nodes: 4096 };
    engine.search(limits, || blur(most)).0
}

fn strongest(engine: &mut Ultimate<'_>, bonus: impl FnMut() -> i32) -> (Cell, Value) {
    let position = engine.position();
    let is_late = position.free_squares() <= MOST_SQUARES_PROVEN;
    let mut prover = engine.prover(0);
    let proof = prover.prove(&position, if is_late { PROOF_NODES } else { PROOF_NODES / 20 });
    let cell = match proof {
        Proof::Wins(cell) | Proof::Draws(cell) => cell,
        Proof::Holds(_) | Proof::Loses | Proof::Unknown => engine.search(HARD, bonus).0,
    };
    (cell, proof.value(position.turn))
}

pub fn hint(engine: &mut Ultimate<'_>) -> Hint {
    let position = engine.position();
    let (cell, value) = strongest(engine, || 0);
    Hint { mark: position.turn, square: cell.square(), tactic: tactic(&position, cell), value }
}

fn tactic(position: &Position, cell: Cell) -> Option<Tactic> {
    let (next, board) = (position.after(cell), Place::ALL[cell.board()]);
    let is_forced = next.playable == 1 << cell.inner();
    if next.is_lost {
        Some(Tactic::Wins)
    } else if position.takes(cell, position.turn) {
        Some(Tactic::TakesBoard(board))
    } else if position.takes(cell, next.turn) {
        Some(Tactic::SavesBoard(board))
    } else if is_forced && next.takeable[next.turn] & next.playable == 0 {
        Some(Tactic::SendsSafelyTo(Place::ALL[cell.inner()]))
    } else {
        is_forced.then_some(Tactic::GivesNoFreeMove)
    }
}
