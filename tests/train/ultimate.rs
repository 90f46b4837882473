//! Ultimate's network in floats, with its gradient. `evaluation.rs` describes it.

use fastrand::Rng;

use super::Ultimate;
use super::evaluation::{
    self, DrawIs, FIRST_STAGE, Facts, NETWORK, Network, OUTPUT_GAIN, ROWS, WIDTH,
};
use super::position::{Cell, Position};
use super::small::members;
use crate::engine::network::ONE;
use crate::engine::trainer::Model;
use crate::engine::trainer::fit::{Floats, Loss, Restraint, logistic};
use crate::engine::trainer::self_play::Record;
use crate::engine::{Engine, KeepGoing};
use crate::game::{Board, Mark, Rules, Square, Variant};

pub struct UltimateModel;

pub struct Sample {
    facts: Facts,
    target: usize,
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
        Box::new(Ultimate::with_network(board, network, keep_going))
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
                    facts: evaluation::facts(&position),
                    target: evaluation::target_row(&position),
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
        let output = Floats::random(0.02, rng);
        (0..FIRST_STAGE)
            .map(|_| Floats::random(0.07, rng))
            .chain([output; ROWS - FIRST_STAGE])
            .collect()
    }

    fn restraint(row: usize) -> Restraint {
        // At most 100 rows are added, and an output weight is multiplied by a unit in 16 bits.
        let limit =
            if row < FIRST_STAGE { 1.25 } else { f32::from(i16::MAX / ONE) / f32::from(ONE) };
        Restraint { limit, decay: 0.1, epsilon: 0.001 }
    }

    fn backpropagate(
        weights: &[Floats<WIDTH>],
        batch: &[Sample],
        gradient: &mut [Floats<WIDTH>],
    ) -> Loss {
        let (mut loss, mut rows) = (Loss { positions: batch.len(), ..Loss::default() }, Vec::new());
        for Sample { facts, target, stages, chance, is_drawn } in batch {
            rows.clear();
            rows.push(*target);
            for (board, &facts) in facts.iter().enumerate() {
                rows.extend(members(facts).map(|fact| evaluation::fact_row(board, fact)));
            }
            let mut sums = Floats::<WIDTH>::ZEROS;
            rows.iter().for_each(|&row| sums.add_times(1.0, &weights[row]));
            let units = Floats::of(|at| sums.0[at].clamp(0.0, 1.0).powi(2));
            let mut unit_slopes = Floats::<WIDTH>::ZEROS;
            for (draw, &stage) in DrawIs::ALL.into_iter().zip(stages) {
                let draw_worth = logistic(draw.score() as f32 / f32::from(ONE));
                let wanted = chance + if *is_drawn { draw_worth - 0.5 } else { 0.0 };
                let error =
                    logistic(OUTPUT_GAIN as f32 * units.inner_product(&weights[stage])) - wanted;
                if matches!(draw, DrawIs::Half) {
                    loss.chance += f64::from(error * error);
                }
                gradient[stage].add_times(OUTPUT_GAIN as f32 * error, &units);
                unit_slopes.add_times(OUTPUT_GAIN as f32 * error, &weights[stage]);
            }
            let slopes = Floats::of(|at| {
                let sum = if sums.0[at] < 1.0 { sums.0[at].max(0.0) } else { 0.0 };
                2.0 * unit_slopes.0[at] * sum
            });
            rows.iter().for_each(|&row| gradient[row].add_times(1.0, &slopes));
        }
        loss
    }
}

fn mirrored(square: Square, flips: u8) -> Cell {
    let column = if flips & 1 == 0 { square.column() } else { 8 - square.column() };
    let row = if flips & 2 == 0 { square.row() } else { 8 - square.row() };
    let (column, row) = if flips & 4 == 0 { (column, row) } else { (row, column) };
    Cell::of(Rules::ultimate().square(column, row).expect("a mirror image is on the board"))
}
