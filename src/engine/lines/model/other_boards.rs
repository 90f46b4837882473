//! The network for lines of any other length than five.

use fastrand::Rng;

use super::sample::Sample;
use super::{BLANK_ROW, Floats, LAYER_ROW, VIEW_ROW, random_layers, random_views, scattered};
use crate::engine::lines::play::evaluation::{Network, WIDTH, network_for};
use crate::engine::lines::play::view::PAIR_ROWS;
use crate::engine::train::Model;
use crate::engine::train::fit::{Loss, Restraint};
use crate::engine::train::self_play::Record;
use crate::engine::{Engine, KeepGoing};
use crate::game::{Board, Mark, Rules};

pub struct OtherBoardsModel;

impl Model<WIDTH> for OtherBoardsModel {
    type Sample = Sample;

    const RULES: Rules = Rules::square_board(15, 6);

    fn built_in() -> &'static Network {
        network_for(Self::RULES)
    }

    fn engine<'a>(
        board: &Board,
        network: &'static Network,
        keep_going: KeepGoing<'a>,
    ) -> Box<dyn Engine + 'a> {
        super::engine(board, network, keep_going)
    }

    fn samples(record: &Record, _: &mut Rng) -> Vec<Sample> {
        Sample::all_of(record)
    }

    /// Mostly six in a line: with three the solver plays, and with seven every game is drawn.
    fn opening(rng: &mut Rng) -> Board {
        let rules = |width: u8, height: u8, length: u8| {
            Rules::new(width, height, length).expect("these boards are within the limits")
        };
        match rng.u32(..8) {
            0..2 => scattered(rules(rng.u8(5..=10), rng.u8(4..=6), 4), rng.u8(2..=4), rng),
            2 => scattered(Self::RULES, rng.u8(2..=10), rng),
            3 => head_start(rules(rng.u8(10..=15), rng.u8(10..=15), 6), rng),
            _ => head_start(Self::RULES, rng),
        }
    }

    fn random_weights(rng: &mut Rng) -> Vec<Floats> {
        [vec![Floats::ZEROS], random_views(PAIR_ROWS - 1, rng), random_layers(rng)].concat()
    }

    fn restraint(row: usize) -> Restraint {
        match row {
            0 => BLANK_ROW,
            1..PAIR_ROWS => VIEW_ROW,
            _ => LAYER_ROW,
        }
    }

    fn backpropagate(weights: &[Floats], batch: &[Sample], gradient: &mut [Floats]) -> Loss {
        let mut loss = Loss { positions: batch.len(), ..Loss::default() };
        batch.iter().for_each(|sample| sample.backpropagate(weights, gradient, &mut loss));
        loss
    }
}

/// X's first marks are near each other, and O's anywhere. Even games of six are nearly all drawn,
/// and so do not show what an advantage looks like.
fn head_start(rules: Rules, rng: &mut Rng) -> Board {
    const SPREAD: u8 = 5;
    let column = rng.u8(..=rules.width() - SPREAD);
    let row = rng.u8(..=rules.height() - SPREAD);
    let marks = rng.usize(4..=10);
    let mut board = Board::new(rules, Mark::X);
    while board.moves().len() < marks {
        let square = match board.turn() {
            Mark::X => rules.square(column + rng.u8(..SPREAD), row + rng.u8(..SPREAD)),
            Mark::O => rules.square(rng.u8(..rules.width()), rng.u8(..rules.height())),
        };
        if let Some(square) = square.filter(|&square| board.mark_at(square).is_none()) {
            board = board.after(square);
        }
    }
    board
}
