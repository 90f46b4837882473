//! How the puzzle on the board is going.

use crate::engine::{Puzzle, Verdict};
use crate::game::{Board, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Open,
    Judging(Square),
    WantsHint,
    Hinted(Square),
    /// This move was tried, and has been taken back.
    Refuted(Square, Verdict),
    Solved,
    WantsSolution,
    /// The solution has been played out, after this many moves of the board.
    Revealed(usize),
}

impl Phase {
    pub fn is_over(self) -> bool {
        matches!(self, Self::Solved | Self::Revealed(_))
    }
}

#[derive(Clone)]
pub struct Attempt {
    pub start: Puzzle,
    /// With the moves so far, and the length that is left.
    pub now: Puzzle,
    pub phase: Phase,
    /// How often a hint has been asked for at this move.
    pub hints_asked: u8,
    /// Whether solving it has led to the next step.
    pub has_climbed: bool,
    pub(super) is_first_try: bool,
}

impl Attempt {
    /// The board with the player's mark on it at once, while that is judged.
    pub fn board_shown(&self) -> Board {
        match self.phase {
            Phase::Judging(square) => self.now.board.after(square),
            _ => self.now.board.clone(),
        }
    }
}
