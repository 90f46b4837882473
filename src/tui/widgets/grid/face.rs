//! What each square shows, whatever its size and whatever the board is made of.

use super::{Grid, Note};
use crate::game::{Mark, Place, Square, Status};

pub struct Face {
    pub square: Square,
    pub content: Content,
    pub role: Role,
    pub has_cursor: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Empty,
    /// A free square's box number.
    Number(Place),
    /// A mark, and how much of it has been drawn.
    Mark(Mark, f32),
    Ghost(Mark),
    Note(Note),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Plain,
    LastMove,
    Winning,
    /// The game has been won elsewhere on the board.
    Faded,
}

/// A face for each square, in reading order.
pub fn all(grid: &Grid<'_>) -> Vec<Face> {
    let board = grid.board;
    let last = board.last_move().map(|last| last.square);
    let winning = board.winning_lines().concat();
    let face = |square: Square| {
        let has_cursor = grid.cursor == Some(square);
        let note = grid.notes.iter().find(|note| note.square == square);
        let is_numbered = grid.numbered == Some(square.board());
        let content = match (board.mark_at(square), note) {
            (Some(mark), _) if last == Some(square) => Content::Mark(mark, grid.moment.mark),
            (Some(mark), _) => Content::Mark(mark, 1.0),
            (None, Some(&note)) => Content::Note(note),
            (None, None) if has_cursor && grid.has_ghost => Content::Ghost(board.turn()),
            (None, None) if is_numbered => Content::Number(square.inner()),
            (None, None) => Content::Empty,
        };
        let role = match (is_won(grid), winning.contains(&square)) {
            (true, true) => Role::Winning,
            (true, false) => Role::Faded,
            (false, _) if last == Some(square) => Role::LastMove,
            (false, _) => Role::Plain,
        };
        Face { square, content, role, has_cursor }
    };
    board.rules().squares().map(face).collect()
}

/// The other marks fade at once and not by degrees, since each step would send the whole board.
pub fn is_won(grid: &Grid<'_>) -> bool {
    matches!(grid.board.status(), Status::Won(_))
}

/// Whether the game has been won, and the strike through its line has begun.
pub fn is_struck(grid: &Grid<'_>) -> bool {
    is_won(grid) && grid.moment.strike > 0.0
}
