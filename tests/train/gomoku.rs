//! The K-in-a-row network in floats, with its gradient. `play/evaluation.rs` describes it.
//!
//! Most views are rare. So a view's row is learned as the sum of its own part and of parts that it
//! shares with others: the row of its two patterns, and one for each mark in it.

use std::sync::LazyLock;

use fastrand::Rng;

use super::Search;
use super::bits::Bits;
use super::play::board::PatternBoard;
use super::play::evaluation::{
    APPEAL_GAIN, HIDDEN_LAYER, MOST_FEATURE, MOST_HIDDEN, NETWORK, Network, OUTPUT, POOL_DIVISOR,
    QUERY_LAYERS, ROWS, THRESHOLD, WIDTH,
};
use super::play::pattern::Force;
use super::play::tactics::plain_result;
use super::play::view::{BLANK, RowNumber, View};
use super::position::{Cell, Position};
use crate::engine::network::ONE;
use crate::engine::trainer::Model;
use crate::engine::trainer::fit::{self, Loss, Restraint, logistic};
use crate::engine::trainer::self_play::{Lesson, Record};
use crate::engine::{Engine, KeepGoing};
use crate::game::{Board, LinesBoard, Mark, PerMark, Rules, Variant};

type Floats = fit::Floats<WIDTH>;

/// The rows for marks come after the network's own: each side's, at four distances.
const MARK_ROWS: usize = 2 * 4;
/// How much a wrong move counts beside a wrong chance.
const CHOICE_WEIGHT: f32 = 0.15;
/// One game in so many is on another board, with four, five or six in a line.
const OTHER_BOARD_ODDS: u32 = 12;

/// For each row of a view, the shared rows that are added to it.
static SHARED_PARTS: LazyLock<Vec<Vec<usize>>> = LazyLock::new(|| {
    let mut parts = vec![Vec::new(); ROWS];
    let masks = || (0..1 << 9).filter(|mask| mask & 1 << 4 != 0);
    for (x, o) in masks().flat_map(|x: u64| masks().map(move |o| (x, o))) {
        let (view, on_the_board) = (View(x | o << View::start(Mark::O)), x | o);
        let has_no_gap = ((on_the_board >> on_the_board.trailing_zeros()) + 1).is_power_of_two();
        if has_no_gap && x != o {
            let marks = Mark::BOTH.into_iter().flat_map(|side| {
                let row = move |bit: usize| ROWS + 4 * side as usize + bit.abs_diff(4) - 1;
                Bits::from(view.marks(side)).iter().map(row)
            });
            let pair = usize::from(view.pair_row(Mark::X, 5));
            parts[usize::from(view.row(Mark::X, 5))] = marks.chain([pair]).collect();
        }
    }
    parts
});

pub struct GomokuModel;

pub struct Sample {
    mover: Mark,
    /// The free squares: the best move, the other candidates, and then the rest with a mark in view.
    squares: Vec<[PerMark<RowNumber>; 4]>,
    /// None if there is no move to learn.
    candidates: usize,
    chance: f32,
}

impl Model<WIDTH> for GomokuModel {
    type Sample = Sample;

    const RULES: Rules = Rules::GOMOKU;

    fn built_in() -> &'static Network {
        &NETWORK
    }

    fn engine<'a>(
        board: &Board,
        network: &'static Network,
        keep_going: KeepGoing<'a>,
    ) -> Box<dyn Engine + 'a> {
        let mut search = Search::new(lines(board), keep_going);
        search.network = Some(network);
        Box::new(search)
    }

    /// Up to six marks near each other, anywhere. In the middle the opener is too far ahead.
    fn opening(rng: &mut Rng) -> Board {
        let rules = match (rng.u32(..OTHER_BOARD_ODDS), rng.u8(4..=6)) {
            (0, 4) => Rules::new(rng.u8(5..=8), rng.u8(4..=6), 4),
            (0, length) => Rules::new(rng.u8(7..=13), rng.u8(7..=13), length),
            _ => Ok(Self::RULES),
        };
        let rules = rules.expect("these boards are within the limits");
        let (column, row) = (rng.u8(..rules.width() - 3), rng.u8(..rules.height() - 3));
        let (marks, spread) = (rng.usize(2..=6), rng.u8(4..=7));
        let mut board = Board::new(rules, Mark::X);
        while board.moves().len() < marks {
            let square = rules.square(column + rng.u8(..spread), row + rng.u8(..spread));
            if let Some(square) = square.filter(|&square| board.mark_at(square).is_none()) {
                board = board.after(square);
            }
        }
        board
    }

    /// A view has no left or right and a square no up or down, so symmetries would add nothing.
    fn samples(record: &Record, _: &mut Rng) -> Vec<Sample> {
        let (opening, lessons) = record.lessons();
        let mut board = PatternBoard::new(&Position::new(lines(&opening)));
        let mut samples = Vec::new();
        for lesson in lessons {
            // The search never asks about a position that tactics settle, or about a block.
            let must_block = !board.squares(board.turn().opponent(), Force::Win).is_empty();
            if plain_result(&board).is_none() && !must_block {
                samples.push(Sample::new(&board, opening.rules().index(lesson.best), &lesson));
            }
            board.place(opening.rules().index(lesson.played));
        }
        samples
    }

    fn random_weights(rng: &mut Rng) -> Vec<Floats> {
        let size = |row: usize| match row {
            _ if row == usize::from(BLANK) || is_a_view(row) => 0.0,
            HIDDEN_LAYER..OUTPUT => 0.05,
            _ => 0.1,
        };
        (0..ROWS + MARK_ROWS).map(|row| Floats::random(size(row), rng)).collect()
    }

    /// A view that is seldom seen should stay close to its shared parts.
    fn restraint(row: usize) -> Restraint {
        let limit = match row {
            _ if row == usize::from(BLANK) => 0.0,
            HIDDEN_LAYER..ROWS => 4.0,
            _ => 1.0,
        };
        Restraint { limit, decay: if is_a_view(row) { 0.2 } else { 0.02 }, epsilon: 0.3 }
    }

    fn backpropagate(weights: &[Floats], batch: &[Sample], gradient: &mut [Floats]) -> Loss {
        let (network, mut loss) =
            (Self::export(weights), Loss { positions: batch.len(), ..Loss::default() });
        for sample in batch {
            sample.backpropagate(&network, gradient, &mut loss);
        }
        for (row, parts) in SHARED_PARTS.iter().enumerate() {
            let slopes = gradient[row];
            parts.iter().for_each(|&part| gradient[part].add_times(1.0, &slopes));
        }
        loss
    }

    fn export(weights: &[Floats]) -> Vec<Floats> {
        let mut network = weights[..ROWS].to_vec();
        for (row, parts) in network.iter_mut().zip(&*SHARED_PARTS) {
            parts.iter().for_each(|&part| row.add_times(1.0, &weights[part]));
        }
        network
    }
}

fn is_a_view(row: usize) -> bool {
    SHARED_PARTS.get(row).is_some_and(|parts| !parts.is_empty())
}

fn lines(board: &Board) -> LinesBoard<'_> {
    let Variant::Lines(board) = board.variant() else { unreachable!("it is given its own board") };
    board
}

fn real(integer: i16) -> f32 {
    f32::from(integer) / f32::from(ONE)
}

fn clipped(sums: &Floats, most: i16) -> Floats {
    Floats::of(|at| sums.0[at].max(0.0).min(real(most)))
}

/// The slopes before a clip, from those after it.
fn unclipped(slopes: &Floats, outputs: &Floats, most: i16) -> Floats {
    Floats::of(
        |at| if outputs.0[at] > 0.0 && outputs.0[at] < real(most) { slopes.0[at] } else { 0.0 },
    )
}

fn layer<const INPUTS: usize>(inputs: &[Floats; INPUTS], weights: &[Floats]) -> Floats {
    let term =
        |at: usize, input: usize| inputs[input].inner_product(&weights[1 + INPUTS * at + input]);
    Floats::of(|at| weights[0].0[at] + (0..INPUTS).map(|input| term(at, input)).sum::<f32>())
}

/// From the slopes of a layer's outputs, adds to those of its weights and returns those of its inputs.
fn layer_backwards<const INPUTS: usize>(
    inputs: &[Floats; INPUTS],
    weights: &[Floats],
    slopes: &Floats,
    gradient: &mut [Floats],
) -> [Floats; INPUTS] {
    let mut input_slopes = [Floats::ZEROS; INPUTS];
    gradient[0].add_times(1.0, slopes);
    for (at, &slope) in slopes.0.iter().enumerate() {
        for input in 0..INPUTS {
            gradient[1 + INPUTS * at + input].add_times(slope, &inputs[input]);
            input_slopes[input].add_times(slope, &weights[1 + INPUTS * at + input]);
        }
    }
    input_slopes
}

impl Sample {
    fn new(board: &PatternBoard, best: Cell, lesson: &Lesson) -> Self {
        let others = board.candidates().without(best);
        let rows = |cell: Cell| board.readings(cell).map(|reading| reading.rows);
        let is_in_view = |&cell: &Cell| rows(cell).iter().any(|rows| rows[Mark::X] != BLANK);
        let rest = (board.free() - others).without(best).iter().filter(is_in_view);
        let mut squares = Vec::with_capacity(board.free().len());
        squares.extend([best].into_iter().chain(others.iter()).chain(rest).map(rows));
        let candidates = if lesson.is_lost { 0 } else { 1 + others.len() };
        Self { mover: board.turn(), squares, candidates, chance: lesson.chance }
    }

    fn backpropagate(&self, network: &[Floats], gradient: &mut [Floats], loss: &mut Loss) {
        let sides = [self.mover, self.mover.opponent()];
        let mut pool = [Floats::ZEROS; 2];
        let mut features = Vec::with_capacity(self.squares.len());
        for rows in &self.squares {
            let mut both = [fit::Floats::of(|_| -real(THRESHOLD)); 2];
            for half in 0..2 {
                rows.iter().for_each(|row| {
                    both[half].add_times(1.0, &network[usize::from(row[sides[half]])])
                });
                both[half] = clipped(&both[half], MOST_FEATURE);
                pool[half].add_times(1.0 / POOL_DIVISOR as f32, &both[half]);
            }
            features.push(both);
        }
        let hidden = [clipped(&layer(&pool, &network[HIDDEN_LAYER..]), MOST_HIDDEN)];
        let query = QUERY_LAYERS.map(|first| layer(&hidden, &network[first..]));

        let error = logistic(hidden[0].inner_product(&network[OUTPUT])) - self.chance;
        loss.chance += f64::from(error * error);
        let appeal_slopes = appeal_slopes(&features[..self.candidates], &query, loss);

        let mut hidden_slopes = Floats::of(|at| error * network[OUTPUT].0[at]);
        gradient[OUTPUT].add_times(error, &hidden[0]);
        for (half, first) in QUERY_LAYERS.into_iter().enumerate() {
            let mut slopes = Floats::ZEROS;
            features
                .iter()
                .zip(&appeal_slopes)
                .for_each(|(both, &slope)| slopes.add_times(slope, &both[half]));
            let [slopes] =
                layer_backwards(&hidden, &network[first..], &slopes, &mut gradient[first..]);
            hidden_slopes.add_times(1.0, &slopes);
        }
        let hidden_slopes = unclipped(&hidden_slopes, &hidden[0], MOST_HIDDEN);
        let pool_slopes = layer_backwards(
            &pool,
            &network[HIDDEN_LAYER..],
            &hidden_slopes,
            &mut gradient[HIDDEN_LAYER..],
        );
        for (square, (rows, both)) in self.squares.iter().zip(&features).enumerate() {
            let appeal_slope = appeal_slopes.get(square).copied().unwrap_or(0.0);
            for half in 0..2 {
                let slopes = Floats::of(|at| {
                    pool_slopes[half].0[at] / POOL_DIVISOR as f32 + appeal_slope * query[half].0[at]
                });
                let slopes = unclipped(&slopes, &both[half], MOST_FEATURE);
                for row in rows.iter().map(|row| row[sides[half]]) {
                    gradient[usize::from(row)].add_times(1.0, &slopes);
                }
            }
        }
    }
}

/// *Softmax* over the candidates, of which the first is the best.
fn appeal_slopes(candidates: &[[Floats; 2]], query: &[Floats; 2], loss: &mut Loss) -> Vec<f32> {
    let gain = APPEAL_GAIN as f32;
    let appeal = |[own, other]: &[Floats; 2]| {
        gain * (own.inner_product(&query[0]) + other.inner_product(&query[1]))
    };
    let mut odds = Vec::from_iter(candidates.iter().map(appeal));
    let top = odds.iter().copied().fold(f32::MIN, f32::max);
    // Far less would make subnormal floats, which are slow.
    odds.iter_mut().for_each(|appeal| *appeal = (*appeal - top).max(-20.0).exp());
    let all: f32 = odds.iter().sum();
    loss.choice -= odds.first().map_or(0.0, |best| f64::from(best / all).ln());
    let slope =
        |(rank, odds): (usize, f32)| CHOICE_WEIGHT * gain * (odds / all - f32::from(rank == 0));
    odds.into_iter().enumerate().map(slope).collect()
}
