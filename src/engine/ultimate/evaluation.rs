//! How good a position looks to the side to move, by a neural network.
//!
//! Each fact about a small board adds its row to that board's *features*. The weights of the board's
//! *role* turn those into its *share* of one hidden layer. The layer is clipped to 0..1 and squared,
//! and a row for the stage of the game weighs it into a score. A search meets the same small boards
//! again and again, so their shares are cached, and most evaluations only add up ten rows.

use std::sync::LazyLock;

use pulp::Arch;

use super::position::Position;
use super::small::{FACTS, Facts, members};
use crate::engine::alpha_beta::Score;
use crate::engine::network::{ONE, Row, dot, read_rows, vectorised};
use crate::game::Mark;

pub const WIDTH: usize = 96;
pub type Network = [Row<WIDTH>];

/// The network holds a row for each fact, for each feature in each role, for a free move, and for
/// each stage.
pub const FREE_MOVE: usize = FACTS + Role::COUNT * WIDTH;
pub const FIRST_STAGE: usize = FREE_MOVE + 1;
const STAGES: usize = 8;
pub const ROWS: usize = FIRST_STAGE + DrawIs::ALL.len() * STAGES;

/// A feature and its role's weights are scaled up to fill 16 bits, so that the top half of their
/// product is still finer than the hidden layer, by `SHARE_GAIN`.
const FEATURE_GAIN: i16 = 16;
pub const ROLE_GAIN: i16 = 64;
const SHARE_GAIN: i16 = FEATURE_GAIN * ROLE_GAIN / ONE;
pub const MOST_FEATURE: i16 = i16::MAX / FEATURE_GAIN;
/// The stages' weights are stored this much smaller, so that one times a hidden unit fits 16 bits.
pub const OUTPUT_GAIN: i32 = 8;

/// The cache holds two to this power of shares.
const CACHE_BITS: u32 = 12;

/// Each board has a role for its place, and a second while it is the one that must be played.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Role(usize);

impl Role {
    const COUNT: usize = 2 * 9;

    pub const fn place(board: usize) -> Self {
        Self(board)
    }

    pub const fn forced(board: usize) -> Self {
        Self(9 + board)
    }

    /// Where its weights start: a row for each feature.
    pub const fn first_row(self) -> usize {
        FACTS + self.0 * WIDTH
    }
}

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

/// The row that weighs the hidden layer.
pub fn stage_row(position: &Position, draw: DrawIs) -> usize {
    FIRST_STAGE + draw as usize * STAGES + usize::from(position.free_squares() / 9).min(STAGES - 1)
}

pub struct Evaluator {
    network: &'static Network,
    arch: Arch,
    /// The side that would rather take a risk than a draw.
    pub plays_to_win: Option<Mark>,
    /// The cache: what each share is of, and the shares.
    tags: Vec<u32>,
    shares: Vec<Row<WIDTH>>,
}

impl Evaluator {
    pub fn new(network: &'static Network, arch: Arch) -> Self {
        assert_eq!(network.len(), ROWS);
        let tags = vec![u32::MAX; 1 << CACHE_BITS];
        let shares = vec![Row::ZERO; 1 << CACHE_BITS];
        Self { network, arch, plays_to_win: None, tags, shares }
    }

    pub fn evaluate(&mut self, position: &Position) -> Score {
        let draw = match self.plays_to_win {
            None => DrawIs::Half,
            Some(side) if side == position.turn => DrawIs::Unwelcome,
            Some(_) => DrawIs::Welcome,
        };
        let weights = &self.network[stage_row(position, draw)];
        let score = vectorised(
            self.arch,
            #[inline(always)]
            |arch| output(arch, &self.hidden_layer(position), weights),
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

    #[inline(always)]
    fn hidden_layer(&mut self, position: &Position) -> Row<WIDTH> {
        let mut sums = match position.forced() {
            Some(board) => *self.cached_share(position, board, Role::forced(board)),
            None => self.network[FREE_MOVE],
        };
        for board in 0..9 {
            sums.add_times(1, self.cached_share(position, board, Role::place(board)));
        }
        sums
    }

    #[inline(always)]
    fn cached_share(&mut self, position: &Position, board: usize, role: Role) -> &Row<WIDTH> {
        let tag =
            u32::from(position.code(board).0) << 8 | (role.0 as u32) << 1 | position.turn as u32;
        // *Fibonacci hashing*.
        let slot = (tag.wrapping_mul(0x9e37_79b9) >> (u32::BITS - CACHE_BITS)) as usize;
        if self.tags[slot] != tag {
            self.tags[slot] = tag;
            self.fill(slot, position.facts(board), role);
        }
        &self.shares[slot]
    }

    #[cold]
    #[inline(never)]
    fn fill(&mut self, slot: usize, facts: Facts, role: Role) {
        self.shares[slot] = vectorised(
            self.arch,
            #[inline(always)]
            |_| share(self.network, facts, role),
        );
    }
}

#[inline(always)]
fn share(network: &Network, facts: Facts, role: Role) -> Row<WIDTH> {
    let mut features = Row::ZERO;
    for fact in members(facts) {
        features.add_times(1, &network[fact]);
    }
    let weights = &network[role.first_row()..][..WIDTH];
    let mut sums = Row::<WIDTH>::ZERO;
    let mut terms = 0;
    for at in above_zero(&features.0) {
        let feature = i32::from(features.0[at].min(MOST_FEATURE) * FEATURE_GAIN);
        // The top half of a product takes one instruction, and is rounded down.
        let product = Row::from_fn(|to| ((feature * i32::from(weights[at].0[to])) >> 16) as i16);
        sums.add_times(1, &product);
        terms += 1;
    }
    let lost_in_rounding = (terms + SHARE_GAIN) / 2;
    Row::from_fn(|at| sums.0[at].wrapping_add(lost_in_rounding) >> SHARE_GAIN.ilog2())
}

/// Their indices. Listing them first spares the processor branches that it could not predict.
#[inline(always)]
pub fn above_zero<T: Default + PartialOrd>(
    values: &[T; WIDTH],
) -> impl Iterator<Item = usize> + use<T> {
    let mut indices = [0_u8; WIDTH];
    let mut count = 0;
    for (at, value) in values.iter().enumerate() {
        indices[count] = at as u8;
        count += usize::from(*value > T::default());
    }
    (0..count).map(move |rank| usize::from(indices[rank]))
}

#[inline(always)]
fn output(arch: Arch, hidden: &Row<WIDTH>, weights: &Row<WIDTH>) -> Score {
    let units = Row::<WIDTH>::from_fn(|at| hidden.0[at].clamp(0, ONE));
    // Weighing a unit before it is squared keeps the product within 16 bits.
    let weighed = Row::from_fn(|at| units.0[at].wrapping_mul(weights.0[at]));
    dot(arch, &[units], &[weighed]) / (i32::from(ONE).pow(2) / OUTPUT_GAIN)
}
