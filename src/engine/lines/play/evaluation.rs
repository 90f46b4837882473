//! The worth of a position and the appeal of each move, by an *efficiently updatable neural network*.
//!
//! The rows of a free square's four views are added and clipped, which gives the square's *features*
//! for each side. Those of all squares are summed into a *pool*, which a move changes only along
//! its own lines. A hidden layer over the pool gives the score, and also a *query*: what the
//! position calls for. A move's appeal is how well its square's features answer that.

use std::sync::LazyLock;

use pulp::Arch;

use super::board::{Change, PatternBoard, Readings};
use super::view::{BLANK, PAIR_ROWS, VIEW_ROWS};
use crate::engine::alpha_beta::{Score, WON};
use crate::engine::lines::position::{Cell, Cells};
use crate::engine::network::{ONE, Row, dot, read_rows, vectorised};
use crate::game::{Mark, PerMark, Rules};

pub const WIDTH: usize = 32;
pub type Network = [Row<WIDTH>];

/// A network ends with its layers. Each is a row of biases, and then each output's weights.
pub const HIDDEN_LAYER: usize = 0;
pub const QUERY_LAYERS: [usize; 2] = [1 + 2 * WIDTH, 2 + 3 * WIDTH];
pub const OUTPUT: usize = QUERY_LAYERS[1] + 1 + WIDTH;
pub const LAYER_ROWS: usize = OUTPUT + 1;

/// A feature is what its sum has above the first, up to the second, so that 225 fit in 16 bits.
pub const THRESHOLD: i16 = ONE / 16;
pub const MOST_FEATURE: i16 = ONE / 2;
pub const MOST_HIDDEN: i16 = 8 * ONE;
/// These keep the weights of all layers about equally large.
pub const POOL_DIVISOR: i32 = 4;
pub const APPEAL_GAIN: i32 = 2;
/// This much more appeal multiplies by e the odds that a move is the best.
pub const APPEAL_UNIT: i32 = 64;

/// With other than five in a line, views are coarser and the same shapes are worth something else.
pub fn network_for(rules: Rules) -> &'static Network {
    static GOMOKU: LazyLock<Vec<Row<WIDTH>>> =
        LazyLock::new(|| read_rows(include_bytes!("../../../../assets/gomoku.network")));
    static OTHER_BOARDS: LazyLock<Vec<Row<WIDTH>>> =
        LazyLock::new(|| read_rows(include_bytes!("../../../../assets/other-boards.network")));
    let (network, view_rows) =
        if rules.line_length() == 5 { (&GOMOKU, VIEW_ROWS) } else { (&OTHER_BOARDS, PAIR_ROWS) };
    assert_eq!(network.len(), view_rows + LAYER_ROWS);
    network
}

/// The pool after so many of the board's changes.
#[derive(Clone, Copy)]
struct Pool {
    changes: usize,
    sums: PerMark<Row<WIDTH>>,
}

/// It follows one board, and only when it is asked: a search for fours never needs it.
pub struct Evaluator {
    views: &'static Network,
    layers: &'static [Row<WIDTH>; LAYER_ROWS],
    arch: Arch,
    /// One for each position on the way to this one that was evaluated.
    pools: Vec<Pool>,
}

impl Evaluator {
    pub fn new(network: &'static Network, arch: Arch) -> Self {
        let (views, layers) = network.split_last_chunk().expect("a network has its layers");
        debug_assert_eq!(views[usize::from(BLANK)], Row::ZERO);
        Self { views, layers, arch, pools: Vec::new() }
    }

    /// To be called when a move has been taken back.
    pub fn rewind(&mut self, board: &PatternBoard) {
        self.pools.pop_if(|pool| pool.changes > board.changes().len());
    }

    pub fn score(&mut self, board: &PatternBoard) -> Score {
        let output = vectorised(
            self.arch,
            #[inline(always)]
            |arch| {
                let hidden = self.hidden_layer(arch, board);
                dot(arch, &[hidden], &self.layers[OUTPUT..])
            },
        );
        (output / i32::from(ONE)).clamp(-WON / 2, WON / 2)
    }

    /// Tells `found` the appeal of each of the free `cells` to the side to move.
    pub fn appeals(
        &mut self,
        board: &PatternBoard,
        cells: Cells,
        mut found: impl FnMut(Cell, i32),
    ) {
        const DIVISOR: i32 = (ONE as i32).pow(2) / APPEAL_UNIT / APPEAL_GAIN;
        let views = self.views;
        let layers = self.layers;
        let mover = board.turn();
        vectorised(
            self.arch,
            #[inline(always)]
            |arch| {
                let hidden = [self.hidden_layer(arch, board)];
                let query = [
                    layer::<1, 1>(arch, &hidden, &layers[QUERY_LAYERS[0]..]),
                    layer::<1, 1>(arch, &hidden, &layers[QUERY_LAYERS[1]..]),
                ];
                for cell in cells.iter() {
                    let readings = board.readings(cell);
                    let own = features(&sum(views, readings, mover));
                    let other = features(&sum(views, readings, mover.opponent()));
                    found(cell, dot(arch, &[own, other], &query) / DIVISOR);
                }
            },
        );
    }

    #[inline(always)]
    fn hidden_layer(&mut self, arch: Arch, board: &PatternBoard) -> Row<WIDTH> {
        let sums = self.pool(board);
        let mover = board.turn();
        let inputs = [sums[mover], sums[mover.opponent()]];
        let hidden = layer::<2, POOL_DIVISOR>(arch, &inputs, &self.layers[HIDDEN_LAYER..]);
        Row::from_fn(|at| hidden.0[at].clamp(0, MOST_HIDDEN))
    }

    /// The sum of the features of all free squares, for each side.
    #[inline(always)]
    pub fn pool(&mut self, board: &PatternBoard) -> PerMark<Row<WIDTH>> {
        let blank = Pool { changes: 0, sums: PerMark::new(Row::ZERO, Row::ZERO) };
        let Pool { changes, mut sums } = *self.pools.last().unwrap_or(&blank);
        if changes < board.changes().len() {
            for change in &board.changes()[changes..] {
                apply(self.views, change, Mark::X, &mut sums[Mark::X]);
                apply(self.views, change, Mark::O, &mut sums[Mark::O]);
            }
            self.pools.push(Pool { changes: board.changes().len(), sums });
        }
        sums
    }
}

#[inline(always)]
fn apply(views: &Network, change: &Change, side: Mark, pool: &mut Row<WIDTH>) {
    let mut sum = sum(views, &change.old, side);
    pool.add_times(-1, &features(&sum));
    sum.add_times(-1, &views[usize::from(change.old[usize::from(change.direction)].rows[side])]);
    sum.add_times(1, &views[usize::from(change.new.rows[side])]);
    pool.add_times(1, &features(&sum));
}

#[inline(always)]
pub fn sum(views: &Network, readings: &Readings, side: Mark) -> Row<WIDTH> {
    let mut sum = Row([-THRESHOLD; WIDTH]);
    for reading in readings {
        sum.add_times(1, &views[usize::from(reading.rows[side])]);
    }
    sum
}

#[inline(always)]
pub fn features(sum: &Row<WIDTH>) -> Row<WIDTH> {
    Row::from_fn(|at| sum.0[at].clamp(0, MOST_FEATURE))
}

#[inline(always)]
fn layer<const INPUTS: usize, const DIVISOR: i32>(
    arch: Arch,
    inputs: &[Row<WIDTH>; INPUTS],
    weights: &Network,
) -> Row<WIDTH> {
    let biases = &weights[0];
    let weights = &weights[1..].as_chunks::<INPUTS>().0[..WIDTH];
    let mut sums = [0; WIDTH];
    for at in 0..WIDTH {
        sums[at] = dot(arch, inputs, &weights[at]);
    }
    Row::from_fn(|at| {
        let output = sums[at] / (DIVISOR * i32::from(ONE)) + i32::from(biases.0[at]);
        output.clamp(i16::MIN.into(), i16::MAX.into()) as i16
    })
}
