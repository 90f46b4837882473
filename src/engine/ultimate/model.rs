//! Ultimate's network in floats, with its gradient. `evaluation.rs` describes it.

use std::array;

use fastrand::Rng;

use super::Ultimate;
use super::evaluation::{
    self, DrawIs, FIRST_STAGE, FREE_MOVE, MOST_FEATURE, NETWORK, Network, OUTPUT_GAIN, ROLE_GAIN,
    ROWS, Role, WIDTH, above_zero,
};
use super::position::{Cell, Position};
use super::small::{FACTS, Facts, members};
use crate::engine::network::{ONE, Row};
use crate::engine::table::Memory;
use crate::engine::train::Model;
use crate::engine::train::fit::{Floats, Loss, Restraint, logistic};
use crate::engine::train::self_play::Record;
use crate::engine::{Engine, KeepGoing};
use crate::game::{Board, Mark, Rules, Square, Variant};

pub struct UltimateModel;

pub struct Sample {
    facts: [Facts; 9],
    forced: Option<usize>,
    /// The output row for each of [`DrawIs::ALL`].
    stages: [usize; 3],
    chance: f32,
    is_drawn: bool,
}

impl Model<WIDTH> for UltimateModel {
    type Sample = Sample;

    const RULES: Rules = Rules::ultimate();

    fn built_in() -> &'static Network {
        &NETWORK
    }

    fn engine<'a>(
        board: &Board,
        network: &'static Network,
        keep_going: KeepGoing<'a>,
    ) -> Box<dyn Engine + 'a> {
        let Variant::Ultimate(board) = board.variant() else {
            unreachable!("it is given its own board")
        };
        Box::new(Ultimate::with_network(board, network, Memory::Play, keep_going))
    }

    fn opening(rng: &mut Rng) -> Board {
        (0..rng.u32(1..=8)).fold(Board::new(Self::RULES, Mark::X), |board, _| {
            let moves = board.legal_moves();
            board.after(moves[rng.usize(..moves.len())])
        })
    }

    /// Each time, the game is seen in a random one of the board's eight symmetries.
    fn samples(record: &Record, rng: &mut Rng) -> Vec<Sample> {
        let ((opening, lessons), flips) = (record.lessons(), rng.u8(..8));
        let after = |position: Position, square: Square| position.after(mirrored(square, flips));
        let mut position = opening.moves().iter().copied().fold(Position::new(Mark::X), after);
        let mut samples = Vec::new();
        for lesson in lessons {
            // The search never asks about a position that is won at once.
            if position.winning_move().is_none() && !position.is_dead() {
                samples.push(Sample {
                    facts: array::from_fn(|board| position.facts(board)),
                    forced: position.forced(),
                    stages: DrawIs::ALL.map(|draw| evaluation::stage_row(&position, draw)),
                    is_drawn: lesson.is_drawn,
                    chance: lesson.chance,
                });
            }
            position = after(position, lesson.played);
        }
        samples
    }

    fn random_weights(rng: &mut Rng) -> Vec<Floats<WIDTH>> {
        let output = Floats::random(0.01, rng);
        (0..FIRST_STAGE)
            .map(|row| Floats::random(if row < FACTS { 0.3 } else { 0.04 }, rng))
            .chain([output; ROWS - FIRST_STAGE])
            .collect()
    }

    fn restraint(row: usize) -> Restraint {
        // In 16 bits, the engine multiplies a role's weight by its gain, and a stage's by a unit.
        let factor = if row < FIRST_STAGE { ROLE_GAIN } else { ONE };
        let limit = f32::from(i16::MAX / factor) / f32::from(ONE);
        Restraint { limit, decay: 0.03, epsilon: 0.001 }
    }

    fn backpropagate(
        weights: &[Floats<WIDTH>],
        batch: &[Sample],
        gradient: &mut [Floats<WIDTH>],
    ) -> Loss {
        // Many of a batch's boards are alike, and each kind is worked out once.
        let mut boards: Vec<_> = batch.iter().enumerate().flat_map(boards_of).collect();
        boards.sort_unstable_by_key(|board| board.kind);
        let kinds: Vec<_> = boards.chunk_by(|a, b| a.kind == b.kind).collect();

        let mut hidden: Vec<_> = batch
            .iter()
            .map(|sample| match sample.forced {
                Some(_) => Floats::ZEROS,
                None => weights[FREE_MOVE],
            })
            .collect();
        for alike in &kinds {
            let share = share(weights, alike[0].kind);
            alike.iter().for_each(|board| hidden[board.sample].add_times(1.0, &share));
        }

        let mut loss = Loss { positions: batch.len(), ..Loss::default() };
        let slopes: Vec<_> = batch
            .iter()
            .zip(&hidden)
            .map(|(sample, hidden)| {
                let slopes = backpropagate_output(weights, sample, hidden, gradient, &mut loss);
                if sample.forced.is_none() {
                    gradient[FREE_MOVE].add_times(1.0, &slopes);
                }
                slopes
            })
            .collect();
        for alike in &kinds {
            let mut sum = Floats::ZEROS;
            alike.iter().for_each(|board| sum.add_times(1.0, &slopes[board.sample]));
            backpropagate_share(weights, alike[0].kind, &sum, gradient);
        }
        loss
    }

    fn export(weights: &[Floats<WIDTH>]) -> Vec<Floats<WIDTH>> {
        let mut rows = weights.to_vec();
        for Row(row) in &mut rows[FACTS..FREE_MOVE] {
            *row = row.map(|weight| f32::from(ROLE_GAIN) * weight);
        }
        rows
    }
}

/// All that a board's share depends on.
type Kind = (Role, Facts);

/// A small board in one of a batch's samples.
struct SmallBoard {
    kind: Kind,
    sample: usize,
}

fn boards_of((index, sample): (usize, &Sample)) -> impl Iterator<Item = SmallBoard> {
    let forced = sample.forced.map(|board| (Role::forced(board), sample.facts[board]));
    let places = (0..9).map(|board| (Role::place(board), sample.facts[board]));
    places.chain(forced).map(move |kind| SmallBoard { kind, sample: index })
}

/// The features above 0, each with its index.
#[inline(always)]
fn features(weights: &[Floats<WIDTH>], facts: Facts) -> impl Iterator<Item = (usize, f32)> {
    let mut sums = Floats::<WIDTH>::ZEROS;
    members(facts).for_each(|fact| sums.add_times(1.0, &weights[fact]));
    let most = f32::from(MOST_FEATURE) / f32::from(ONE);
    above_zero(&sums.0).map(move |at| (at, sums.0[at].min(most)))
}

fn share(weights: &[Floats<WIDTH>], (role, facts): Kind) -> Floats<WIDTH> {
    let mut share = Floats::ZEROS;
    for (at, feature) in features(weights, facts) {
        share.add_times(feature, &weights[role.first_row() + at]);
    }
    share
}

fn backpropagate_share(
    weights: &[Floats<WIDTH>],
    (role, facts): Kind,
    slopes: &Floats<WIDTH>,
    gradient: &mut [Floats<WIDTH>],
) {
    let mut feature_slopes = Floats::ZEROS;
    for (at, feature) in features(weights, facts) {
        gradient[role.first_row() + at].add_times(feature, slopes);
        feature_slopes.0[at] = slopes.inner_product(&weights[role.first_row() + at]);
    }
    members(facts).for_each(|fact| gradient[fact].add_times(1.0, &feature_slopes));
}

/// Returns the slopes of the hidden layer.
fn backpropagate_output(
    weights: &[Floats<WIDTH>],
    sample: &Sample,
    hidden: &Floats<WIDTH>,
    gradient: &mut [Floats<WIDTH>],
    loss: &mut Loss,
) -> Floats<WIDTH> {
    let units = Floats::of(|at| hidden.0[at].clamp(0.0, 1.0).powi(2));
    let mut unit_slopes = Floats::<WIDTH>::ZEROS;
    for (draw, stage) in DrawIs::ALL.into_iter().zip(sample.stages) {
        let draw_worth = logistic(draw.score() as f32 / f32::from(ONE));
        let wanted = sample.chance + if sample.is_drawn { draw_worth - 0.5 } else { 0.0 };
        let error = logistic(OUTPUT_GAIN as f32 * units.inner_product(&weights[stage])) - wanted;
        if matches!(draw, DrawIs::Half) {
            loss.chance += f64::from(error * error);
        }
        gradient[stage].add_times(OUTPUT_GAIN as f32 * error, &units);
        unit_slopes.add_times(OUTPUT_GAIN as f32 * error, &weights[stage]);
    }
    Floats::of(|at| {
        let sum = if hidden.0[at] < 1.0 { hidden.0[at].max(0.0) } else { 0.0 };
        2.0 * unit_slopes.0[at] * sum
    })
}

fn mirrored(square: Square, flips: u8) -> Cell {
    let column = if flips & 1 == 0 { square.column() } else { 8 - square.column() };
    let row = if flips & 2 == 0 { square.row() } else { 8 - square.row() };
    let (column, row) = if flips & 4 == 0 { (column, row) } else { (row, column) };
    Cell::of(Rules::ultimate().square(column, row).expect("a mirror image is on the board"))
}
