//! The steps that puzzles climb, and how far a player has come.

use crate::game::Rules;

const FIVE_BY_FIVE: Rules = Rules::square_board(5, 4);
/// Each step brings either a new board or a longer win.
pub const LADDER: [(Rules, u8); 14] = [
    (Rules::CLASSIC, 1),
    (Rules::CLASSIC, 2),
    (FIVE_BY_FIVE, 2),
    (Rules::CLASSIC, 3),
    (Rules::GOMOKU, 2),
    (Rules::ultimate(), 1),
    (Rules::ultimate(), 2),
    (FIVE_BY_FIVE, 3),
    (Rules::GOMOKU, 3),
    (Rules::ultimate(), 3),
    (Rules::GOMOKU, 4),
    (Rules::ultimate(), 4),
    (Rules::GOMOKU, 5),
    (Rules::ultimate(), 5),
];
pub const SOLVED_PER_STEP: u64 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub solved: u64,
    /// The highest rung reached. Each puzzle solved on the ladder at the first try is one.
    pub climbed: u64,
}

impl Progress {
    /// The steps count from 1.
    pub fn step(self) -> usize {
        step_at(self.climbed)
    }
}

/// The step, from 1, that so many puzzles solved at the first try lead to.
pub fn step_at(rung: u64) -> usize {
    (rung / SOLVED_PER_STEP + 1).min(LADDER.len() as u64) as usize
}
