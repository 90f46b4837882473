//! The computer's three ways of choosing a move.

use fastrand::Rng;

use super::Ultimate;
use super::position::Cell;
use super::search::Limits;
use crate::engine::Level;
use crate::engine::value::Proof;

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
            return strongest(engine, || blur(most));
        }
    };
    let limits = Limits { depth, nodes: 4096 };
    engine.search(limits, || blur(most)).0
}

fn strongest(engine: &mut Ultimate<'_>, bonus: impl FnMut() -> i32) -> Cell {
    let position = engine.position();
    let is_late = position.free_squares() <= MOST_SQUARES_PROVEN;
    let mut prover = engine.prover(0);
    let proof = prover.prove(&position, if is_late { PROOF_NODES } else { PROOF_NODES / 20 });
    match proof {
        Proof::Wins(cell) | Proof::Draws(cell) => cell,
        Proof::Holds(_) | Proof::Loses | Proof::Unknown => engine.search(HARD, bonus).0,
    }
}
