//! What a search learns as it goes, about moves and about the network's scores.

use super::PLY;
use super::evaluation::APPEAL_UNIT;
use crate::engine::alpha_beta::Score;
use crate::engine::lines::position::{Cell, Cells};
use crate::game::{Mark, PerMark};

/// No count passes this, since the nearer it is the less it grows.
const LIMIT: i32 = 1024;
const MOST_STEP: i32 = 8 * PLY;
const MOST_APPEAL: i32 = 2 * APPEAL_UNIT;
/// Errors are kept in 16ths of a score's unit, and three quarters of one are made good.
const ERROR_UNIT: Score = 16;
const MOST_ERROR: Score = 200;

/// What is known of the positions that follow one move.
#[derive(Clone, Copy)]
struct Sequel {
    replies: [i16; Cells::CAPACITY],
    error: Score,
}

/// Whose turn it is, and which move came last.
#[derive(Clone, Copy)]
pub struct Moment {
    pub side: Mark,
    pub last: Cell,
}

pub struct History {
    moves: PerMark<[i16; Cells::CAPACITY]>,
    sequels: PerMark<Vec<Sequel>>,
}

impl History {
    pub fn new(squares: usize) -> Self {
        let blank = Sequel { replies: [0; Cells::CAPACITY], error: 0 };
        Self {
            moves: PerMark::from_fn(|_| [0; Cells::CAPACITY]),
            sequels: PerMark::from_fn(|_| vec![blank; squares]),
        }
    }

    /// The *history heuristic*: a move that was the best in one position is likely to be good in
    /// others, and more so after the same last move, which is *continuation history*.
    pub fn appeal(&self, Moment { side, last }: Moment, cell: Cell) -> i32 {
        let count = self.moves[side][cell] + self.sequels[side][last].replies[cell];
        i32::from(count) * MOST_APPEAL / LIMIT
    }

    pub fn reward(&mut self, moment: Moment, cell: Cell, depth: i32) {
        self.add(moment, cell, depth.clamp(0, MOST_STEP));
    }

    pub fn penalise(&mut self, moment: Moment, cell: Cell, depth: i32) {
        self.add(moment, cell, -depth.clamp(0, MOST_STEP) / 2);
    }

    fn add(&mut self, Moment { side, last }: Moment, cell: Cell, step: i32) {
        let add = |count: &mut i16, step: i32| {
            *count += (step - i32::from(*count) * step.abs() / LIMIT) as i16;
        };
        add(&mut self.moves[side][cell], step);
        add(&mut self.sequels[side][last].replies[cell], 2 * step);
    }

    /// *Correction history*: the network is likely to err as it has before after the same move.
    pub fn correction(&self, Moment { side, last }: Moment) -> Score {
        self.sequels[side][last].error * 3 / (4 * ERROR_UNIT)
    }

    /// A search has found that the network's score was too low by `error`.
    pub fn correct(&mut self, Moment { side, last }: Moment, error: Score, depth: i32) {
        let mean = &mut self.sequels[side][last].error;
        let weight = (depth / PLY + 1).min(8);
        *mean += (error.clamp(-MOST_ERROR, MOST_ERROR) * ERROR_UNIT - *mean) * weight / 128;
    }
}
