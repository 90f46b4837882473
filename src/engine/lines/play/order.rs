//! The order in which moves are tried, and how deeply.

use super::board::PatternBoard;
use super::evaluation::{APPEAL_UNIT, Evaluator};
use super::history::{History, Moment};
use crate::engine::lines::position::Cell;

/// *Late move reduction*: the depth taken from a move for each doubling of its rank, and for being
/// e times less likely to be the best than the likeliest move is.
const REDUCTION_PER_DOUBLING: i32 = 18;
const REDUCTION_PER_UNIT: i32 = 12;

pub fn reduction(rank: u32, shortfall: i32) -> i32 {
    // A square's logarithm counts half doublings.
    REDUCTION_PER_DOUBLING * (rank + 1).pow(2).ilog2() as i32 / 2
        + REDUCTION_PER_UNIT * shortfall / APPEAL_UNIT
}

/// A board's candidates by their appeal. Most searches end after a move or two, so each is picked
/// when it is needed rather than all being sorted.
pub struct MovePicker {
    /// With the cell in the low byte of its appeal, finding the best is a plain maximum.
    packed: Vec<i32>,
    top_appeal: Option<i32>,
}

impl MovePicker {
    pub fn new(
        evaluator: &mut Evaluator,
        board: &PatternBoard,
        history: &History,
        moment: Moment,
    ) -> Self {
        let cells = board.candidates();
        let mut packed = Vec::with_capacity(cells.len());
        evaluator.appeals(board, cells, |cell, appeal| {
            packed.push((appeal + history.appeal(moment, cell)) << 8 | cell as i32);
        });
        Self { packed, top_appeal: None }
    }
}

impl Iterator for MovePicker {
    /// A move, and how much less appeal it has than the first.
    type Item = (Cell, i32);

    fn next(&mut self) -> Option<Self::Item> {
        let best = self.packed.iter().copied().max()?;
        self.packed.swap_remove(self.packed.iter().position(|&packed| packed == best)?);
        let appeal = best >> 8;
        Some((Cell::from(best as u8), *self.top_appeal.get_or_insert(appeal) - appeal))
    }
}
