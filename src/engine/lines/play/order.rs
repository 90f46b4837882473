//! The order in which moves are tried, and how deeply.

use super::board::PatternBoard;
use super::evaluation::{APPEAL_UNIT, Evaluator};
use crate::engine::lines::position::{Cell, Cells};
use crate::game::{Mark, PerMark};

/// *Late move reduction*: the depth taken from a move for each doubling of its rank, and for being
/// e times less likely to be the best than the likeliest move is.
const REDUCTION_PER_DOUBLING: i32 = 18;
const REDUCTION_PER_UNIT: i32 = 12;

pub fn reduction(rank: u32, shortfall: i32) -> i32 {
    // A square's logarithm counts half doublings.
    REDUCTION_PER_DOUBLING * (rank + 1).pow(2).ilog2() as i32 / 2
        + REDUCTION_PER_UNIT * shortfall / APPEAL_UNIT
}

/// The *history heuristic*: a move that has been the best in one position is likely to be good in
/// the others of the same search.
pub struct History(PerMark<[i32; Cells::CAPACITY]>);

impl History {
    /// No count passes this, since the nearer it is the less it grows.
    const LIMIT: i32 = 1024;
    const MOST_STEP: i32 = 128;
    const MOST_APPEAL: i32 = 2 * APPEAL_UNIT;

    pub fn new() -> Self {
        Self(PerMark::from_fn(|_| [0; Cells::CAPACITY]))
    }

    pub fn reward(&mut self, side: Mark, cell: Cell, depth: i32) {
        self.add(side, cell, depth.clamp(0, Self::MOST_STEP));
    }

    pub fn penalise(&mut self, side: Mark, cell: Cell, depth: i32) {
        self.add(side, cell, -depth.clamp(0, Self::MOST_STEP) / 2);
    }

    fn add(&mut self, side: Mark, cell: Cell, step: i32) {
        let count = &mut self.0[side][cell];
        *count += step - *count * step.abs() / Self::LIMIT;
    }

    fn appeal(&self, side: Mark, cell: Cell) -> i32 {
        self.0[side][cell] * Self::MOST_APPEAL / Self::LIMIT
    }
}

/// A board's candidates by their appeal. Most searches end after a move or two, so each is picked
/// when it is needed rather than all being sorted.
pub struct MovePicker {
    /// With the cell in the low byte of its appeal, finding the best is a plain maximum.
    packed: Vec<i32>,
    top_appeal: Option<i32>,
}

impl MovePicker {
    pub fn new(evaluator: &mut Evaluator, board: &PatternBoard, history: &History) -> Self {
        let cells = board.candidates();
        let mut packed = Vec::with_capacity(cells.len());
        evaluator.appeals(board, cells, |cell, appeal| {
            packed.push((appeal + history.appeal(board.turn(), cell)) << 8 | cell as i32);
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
