//! The order in which the playing search tries moves.

use super::position::{Cell, Position};
use crate::game::{Mark, PerMark};

/// What a move is thought to be worth before it is evaluated, on the scale of its history.
const TAKES_A_BOARD: i32 = 900;
const SAVES_A_BOARD: i32 = 200;
const GIVES_A_FREE_MOVE: i32 = 700;
const GIVES_A_BOARD: i32 = 400;

/// The *history heuristic*: how often each side's mark on each square has refuted a move lately.
pub struct History(PerMark<[i16; 256]>);

impl Default for History {
    fn default() -> Self {
        Self(PerMark::from_fn(|_| [0; 256]))
    }
}

impl History {
    /// No move's history passes this, either way.
    const MOST: i32 = 1024;

    fn of(&self, mover: Mark, cell: Cell) -> i32 {
        self.0[mover][usize::from(cell.0)].into()
    }

    /// A refutation gains `change`, and a move that was tried before it loses as much.
    pub fn add(&mut self, mover: Mark, cell: Cell, change: i32) {
        let old = self.of(mover, cell);
        let change = change.clamp(-Self::MOST / 4, Self::MOST / 4);
        // The last term fades old news.
        let new = old + change - old * change.abs() / Self::MOST;
        debug_assert!(new.abs() <= Self::MOST);
        self.0[mover][usize::from(cell.0)] = new as i16;
    }
}

/// Evaluating each move would order them better, but no more than pays for the time.
pub fn promise(position: &Position, cell: Cell, history: &History) -> i32 {
    let mover = position.turn;
    let target = 1 << cell.inner();
    history.of(mover, cell)
        + TAKES_A_BOARD * i32::from(position.takes(cell, mover))
        + SAVES_A_BOARD * i32::from(position.takes(cell, mover.opponent()))
        - GIVES_A_FREE_MOVE * i32::from(position.open & target == 0)
        - GIVES_A_BOARD * i32::from(position.takeable[mover.opponent()] & target != 0)
}

/// A position's moves, the most promising first.
pub struct MoveList {
    /// With the cell in the low byte of its promise, a move is one number to compare and copy.
    packed: [i32; 81],
    len: usize,
}

impl MoveList {
    pub fn starting_with(favourite: Option<Cell>) -> Self {
        let mut list = Self { packed: [0; 81], len: 0 };
        favourite.into_iter().for_each(|cell| list.insert(cell, i32::MAX >> 8));
        list
    }

    /// An insertion sort, since there are seldom more than nine.
    pub fn insert(&mut self, cell: Cell, promise: i32) {
        let (packed, mut place) = (promise << 8 | i32::from(cell.0), self.len);
        while place > 0 && self.packed[place - 1] < packed {
            self.packed[place] = self.packed[place - 1];
            place -= 1;
        }
        self.packed[place] = packed;
        self.len += 1;
    }

    pub fn get(&self, rank: usize) -> Option<Cell> {
        self.packed[..self.len].get(rank).map(|&packed| Cell(packed as u8))
    }

    pub fn before(&self, rank: usize) -> impl Iterator<Item = Cell> {
        self.packed[..rank].iter().map(|&packed| Cell(packed as u8))
    }
}
