//! A K-in-a-row network in floats, with its gradient. `play/evaluation.rs` describes it.

use super::{Floats, lines};
use crate::engine::lines::play::board::PatternBoard;
use crate::engine::lines::play::evaluation::{
    APPEAL_GAIN, HIDDEN_LAYER, LAYER_ROWS, MOST_FEATURE, MOST_HIDDEN, OUTPUT, POOL_DIVISOR,
    QUERY_LAYERS, THRESHOLD,
};
use crate::engine::lines::play::pattern::Force;
use crate::engine::lines::play::tactics::plain_result;
use crate::engine::lines::play::view::{BLANK, RowNumber, ViewCache};
use crate::engine::lines::position::{Cell, Position};
use crate::engine::network::ONE;
use crate::engine::train::fit::{Loss, logistic};
use crate::engine::train::self_play::{Lesson, Record};
use crate::game::{Mark, PerMark};

/// How much a wrong move counts beside a wrong chance.
const CHOICE_WEIGHT: f32 = 0.15;

pub struct Sample {
    mover: Mark,
    /// The free squares: the best move, the other candidates, and then the rest with a mark in view.
    squares: Vec<[PerMark<RowNumber>; 4]>,
    /// None if there is no move to learn.
    candidates: usize,
    chance: f32,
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
    /// A view has no left or right and a square no up or down, so symmetries would add nothing.
    pub fn all_of(record: &Record) -> Vec<Self> {
        let (opening, lessons) = record.lessons();
        let mut views = ViewCache::new(opening.rules().line_length());
        let mut board = PatternBoard::new(&Position::new(lines(&opening)), &mut views);
        let mut samples = Vec::new();
        for lesson in lessons {
            // The search never asks about a position that tactics settle, or about a block.
            let must_block = !board.squares(board.turn().opponent(), Force::Win).is_empty();
            if plain_result(&board).is_none() && !must_block {
                samples.push(Self::new(&board, opening.rules().index(lesson.best), &lesson));
            }
            board.place(opening.rules().index(lesson.played));
        }
        samples
    }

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

    pub fn backpropagate(&self, network: &[Floats], gradient: &mut [Floats], loss: &mut Loss) {
        let (views, layers) = network.split_at(network.len() - LAYER_ROWS);
        let (view_gradient, gradient) = gradient.split_at_mut(views.len());
        let sides = [self.mover, self.mover.opponent()];
        let mut pool = [Floats::ZEROS; 2];
        let mut features = Vec::with_capacity(self.squares.len());
        for rows in &self.squares {
            let mut both = [Floats::of(|_| -real(THRESHOLD)); 2];
            for half in 0..2 {
                rows.iter().for_each(|row| {
                    both[half].add_times(1.0, &views[usize::from(row[sides[half]])])
                });
                both[half] = clipped(&both[half], MOST_FEATURE);
                pool[half].add_times(1.0 / POOL_DIVISOR as f32, &both[half]);
            }
            features.push(both);
        }
        let hidden = [clipped(&layer(&pool, &layers[HIDDEN_LAYER..]), MOST_HIDDEN)];
        let query = QUERY_LAYERS.map(|first| layer(&hidden, &layers[first..]));

        let error = logistic(hidden[0].inner_product(&layers[OUTPUT])) - self.chance;
        loss.chance += f64::from(error * error);
        let appeal_slopes = appeal_slopes(&features[..self.candidates], &query, loss);

        let mut hidden_slopes = Floats::of(|at| error * layers[OUTPUT].0[at]);
        gradient[OUTPUT].add_times(error, &hidden[0]);
        for (half, first) in QUERY_LAYERS.into_iter().enumerate() {
            let mut slopes = Floats::ZEROS;
            features
                .iter()
                .zip(&appeal_slopes)
                .for_each(|(both, &slope)| slopes.add_times(slope, &both[half]));
            let [slopes] =
                layer_backwards(&hidden, &layers[first..], &slopes, &mut gradient[first..]);
            hidden_slopes.add_times(1.0, &slopes);
        }
        let hidden_slopes = unclipped(&hidden_slopes, &hidden[0], MOST_HIDDEN);
        let pool_slopes = layer_backwards(
            &pool,
            &layers[HIDDEN_LAYER..],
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
                    view_gradient[usize::from(row)].add_times(1.0, &slopes);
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
    let mut odds: Vec<_> = candidates.iter().map(appeal).collect();
    let top = odds.iter().copied().fold(f32::MIN, f32::max);
    // Far less would make subnormal floats, which are slow.
    odds.iter_mut().for_each(|appeal| *appeal = (*appeal - top).max(-20.0).exp());
    let all: f32 = odds.iter().sum();
    loss.choice -= odds.first().map_or(0.0, |best| f64::from(best / all).ln());
    let slope =
        |(rank, odds): (usize, f32)| CHOICE_WEIGHT * gain * (odds / all - f32::from(rank == 0));
    odds.into_iter().enumerate().map(slope).collect()
}
