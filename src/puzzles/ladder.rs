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
    /// Those solved on the ladder at the first try, with no hint.
    pub climbed: u64,
}

impl Progress {
    pub fn plus(self, more: Self) -> Self {
        Self {
            solved: self.solved.saturating_add(more.solved),
            climbed: self.climbed.saturating_add(more.climbed),
        }
    }

    /// From 1.
    pub fn step(self) -> usize {
        (self.climbed / SOLVED_PER_STEP + 1).min(LADDER.len() as u64) as usize
    }
}
