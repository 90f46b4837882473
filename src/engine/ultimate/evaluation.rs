//! How good a position looks to the side to move, by an *efficiently updatable neural network*.
//!
//! Each fact about the position that is true adds its row to one hidden layer. The layer is clipped
//! to 0..1 and squared, and a row for the stage of the game weighs it into a score. Two positions in
//! a search differ in few facts, so the layer is kept, and only those rows are added or subtracted.

use std::array;
use std::sync::LazyLock;

use pulp::Arch;

use super::position::Position;
use super::small::{self, members};
use crate::engine::alpha_beta::Score;
use crate::engine::network::{ONE, Row, dot, read_rows, vectorised};
use crate::game::{Mark, PerMark};

pub const WIDTH: usize = 256;
pub type Network = [Row<WIDTH>];

/// For each board, a bit for each of its facts.
pub type Facts = [u64; 9];

/// The network holds a row for each fact of each board, ten for where to play, and the stages'.
const FIRST_TARGET: usize = 9 * small::FACTS;
pub const FIRST_STAGE: usize = FIRST_TARGET + 10;
pub const STAGES: usize = 8;
pub const ROWS: usize = FIRST_STAGE + DrawIs::ALL.len() * STAGES;
/// The stages' weights are stored this much smaller, so that one times a hidden unit fits 16 bits.
pub const OUTPUT_GAIN: i32 = 4;

/// *Contempt*: what a draw counts for the side to move. The network has output rows for each, and so
/// can steer away from a dull position long before it is drawn.
#[derive(Clone, Copy)]
pub enum DrawIs {
    Half,
    Unwelcome,
    Welcome,
}

impl DrawIs {
    pub const ALL: [Self; 3] = [Self::Half, Self::Unwelcome, Self::Welcome];

    /// An unwelcome draw is worth a fifth of a win.
    pub const fn score(self) -> Score {
        match self {
            Self::Half => 0,
            Self::Unwelcome => -355,
            Self::Welcome => 355,
        }
    }
}

pub static NETWORK: LazyLock<Vec<Row<WIDTH>>> =
    LazyLock::new(|| read_rows(include_bytes!("../../../assets/ultimate.network")));

#[inline(always)]
pub fn facts(position: &Position) -> Facts {
    array::from_fn(|board| position.small(board).facts[position.turn])
}

pub const fn fact_row(board: usize, fact: usize) -> usize {
    board * small::FACTS + fact
}

/// The row for the board that must be played, or for a free move.
pub fn target_row(position: &Position) -> usize {
    FIRST_TARGET
        + if position.is_free_move() {
            9
        } else {
            position.playable.trailing_zeros().min(9) as usize
        }
}

/// The row that weighs the hidden layer.
pub fn stage_row(position: &Position, draw: DrawIs) -> usize {
    FIRST_STAGE + draw as usize * STAGES + usize::from(position.free_squares() / 9).min(STAGES - 1)
}

/// Some facts, and the sum of their rows.
struct Accumulator {
    facts: Facts,
    sums: Row<WIDTH>,
}

pub struct Evaluator {
    network: &'static Network,
    arch: Arch,
    /// The side that would rather take a risk than a draw.
    pub plays_to_win: Option<Mark>,
    /// The last position in which each side was to move.
    accumulators: PerMark<Accumulator>,
}

impl Evaluator {
    pub fn new(network: &'static Network, arch: Arch) -> Self {
        assert_eq!(network.len(), ROWS);
        let accumulators = PerMark::from_fn(|_| Accumulator { facts: [0; 9], sums: Row::ZERO });
        Self { network, arch, plays_to_win: None, accumulators }
    }

    pub fn evaluate(&mut self, position: &Position) -> Score {
        let draw = match self.plays_to_win {
            None => DrawIs::Half,
            Some(side) if side == position.turn => DrawIs::Unwelcome,
            Some(_) => DrawIs::Welcome,
        };
        let (network, accumulator) = (self.network, &mut self.accumulators[position.turn]);
        let (target, stage) = (&network[target_row(position)], &network[stage_row(position, draw)]);
        let score = vectorised(
            self.arch,
            #[inline(always)]
            |arch| {
                accumulator.update(facts(position), network);
                accumulator.output(arch, target, stage)
            },
        );
        // A side with no line of boards left can do no better than a draw.
        let score =
            if position.has_a_line_left(position.turn) { score } else { score.min(draw.score()) };
        if position.has_a_line_left(position.turn.opponent()) {
            score
        } else {
            score.max(draw.score())
        }
    }
}

impl Accumulator {
    #[inline(always)]
    fn update(&mut self, facts: Facts, network: &Network) {
        // A set, and a sign, spare the processor branches that it could not predict.
        let changed = (0..9).map(|board| u16::from(facts[board] != self.facts[board]) << board);
        for board in members(changed.sum::<u16>()) {
            for fact in members(facts[board] ^ self.facts[board]) {
                let sign = 2 * (facts[board] >> fact & 1) as i16 - 1;
                self.sums.add_times(sign, &network[fact_row(board, fact)]);
            }
        }
        self.facts = facts;
    }

    #[inline(always)]
    fn output(&self, arch: Arch, target: &Row<WIDTH>, weights: &Row<WIDTH>) -> Score {
        let units =
            Row::<WIDTH>::from_fn(|at| self.sums.0[at].wrapping_add(target.0[at]).clamp(0, ONE));
        // Weighing a unit before it is squared keeps the product within 16 bits.
        let weighed = Row::from_fn(|at| units.0[at].wrapping_mul(weights.0[at]));
        dot(arch, &[units], &[weighed]) / (i32::from(ONE).pow(2) / OUTPUT_GAIN)
    }
}
