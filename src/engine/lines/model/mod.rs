//! The two K-in-a-row networks, and what their training shares.

mod gomoku;
mod other_boards;
mod sample;

pub use gomoku::GomokuModel;
pub use other_boards::OtherBoardsModel;

use fastrand::Rng;

use super::Search;
use super::play::evaluation::{LAYER_ROWS, Network, OUTPUT, WIDTH};
use crate::engine::table::Memory;
use crate::engine::train::fit::{self, Restraint};
use crate::engine::{Engine, KeepGoing};
use crate::game::{Board, LinesBoard, Mark, Rules, Variant};

type Floats = fit::Floats<WIDTH>;

const BLANK_ROW: Restraint = Restraint { limit: 0.0, ..VIEW_ROW };
const VIEW_ROW: Restraint = Restraint { limit: 1.0, decay: 0.02, epsilon: 0.3 };
const LAYER_ROW: Restraint = Restraint { limit: 4.0, ..VIEW_ROW };

fn engine<'a>(
    board: &Board,
    network: &'static Network,
    keep_going: KeepGoing<'a>,
) -> Box<dyn Engine + 'a> {
    let mut search = Search::new(lines(board), Memory::Play, keep_going);
    search.network = Some(network);
    Box::new(search)
}

fn lines(board: &Board) -> LinesBoard<'_> {
    let Variant::Lines(board) = board.variant() else { unreachable!("it is given its own board") };
    board
}

/// So many marks near each other, anywhere. In the middle the opener is too far ahead. Neither side
/// gets enough for a line.
fn scattered(rules: Rules, marks: u8, rng: &mut Rng) -> Board {
    assert!(marks.div_ceil(2) < rules.line_length());
    let column = rng.u8(..rules.width() - 3);
    let row = rng.u8(..rules.height() - 3);
    let spread = rng.u8(4..=7);
    let mut board = Board::new(rules, Mark::X);
    while board.moves().len() < marks.into() {
        let square = rules.square(column + rng.u8(..spread), row + rng.u8(..spread));
        if let Some(square) = square.filter(|&square| board.mark_at(square).is_none()) {
            board = board.after(square);
        }
    }
    board
}

fn random_views(rows: usize, rng: &mut Rng) -> Vec<Floats> {
    (0..rows).map(|_| Floats::random(0.1, rng)).collect()
}

fn random_layers(rng: &mut Rng) -> Vec<Floats> {
    (0..LAYER_ROWS).map(|row| Floats::random(if row < OUTPUT { 0.05 } else { 0.1 }, rng)).collect()
}
