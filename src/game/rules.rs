//! The size of the board and the length of a winning line.

use std::ops::RangeInclusive;
use std::{error, fmt, iter};

use super::Square;

/// Which game is played: the board's size, and how many marks in a line win.
///
/// The default is the classic game, 3x3 with three in a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    width: u8,
    height: u8,
    line_length: u8,
}

impl Rules {
    pub(crate) const SIDES: RangeInclusive<u8> = 3..=15;
    /// Right, down, and the two diagonals.
    pub(crate) const DIRECTIONS: [(i8, i8); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

    /// A board of `width` columns and `height` rows, on which `line_length` or more in a line win.
    ///
    /// # Errors
    ///
    /// Each side must be 3 to 15, and the line 3 to the longer side.
    pub fn new(width: u8, height: u8, line_length: u8) -> Result<Self, RulesError> {
        let longest = width.max(height);
        if !Self::SIDES.contains(&width) || !Self::SIDES.contains(&height) {
            Err(RulesError::Side)
        } else if !(3..=longest).contains(&line_length) {
            Err(RulesError::LineLength { longest })
        } else {
            Ok(Self { width, height, line_length })
        }
    }

    /// The line length that a board gets when none is asked for.
    pub(crate) fn usual_line_length(width: u8, height: u8) -> u8 {
        match width.min(height) {
            ..=3 => 3,
            4..=6 => 4,
            _ => 5,
        }
    }

    /// The number of columns.
    pub const fn width(self) -> u8 {
        self.width
    }

    /// The number of rows.
    pub const fn height(self) -> u8 {
        self.height
    }

    /// How many marks in a line win.
    pub const fn line_length(self) -> u8 {
        self.line_length
    }

    /// The square at a column and a row, both counted from 0, if the board has one.
    pub fn square(self, column: u8, row: u8) -> Option<Square> {
        (column < self.width && row < self.height).then_some(Square { row, column })
    }

    /// Every square, in reading order.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.height)
            .flat_map(move |row| (0..self.width).map(move |column| Square { row, column }))
    }

    pub(crate) fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// A square's place in reading order, from 0.
    pub(crate) fn index(self, square: Square) -> usize {
        usize::from(square.row) * usize::from(self.width) + usize::from(square.column)
    }

    pub(crate) fn contains(self, square: Square) -> bool {
        self.square(square.column, square.row).is_some()
    }

    pub(crate) fn centre(self) -> Square {
        Square { row: (self.height - 1) / 2, column: (self.width - 1) / 2 }
    }

    pub(crate) fn last_square(self) -> Square {
        Square { row: self.height - 1, column: self.width - 1 }
    }

    /// The squares from `start` to the edge of the board.
    pub(crate) fn ray(self, start: Square, direction: (i8, i8)) -> impl Iterator<Item = Square> {
        iter::successors(Some(start), move |square| square.step(direction, self))
    }

    /// Only on 3x3 do squares have box numbers, since only there is each a single key.
    pub(crate) fn has_box_numbers(self) -> bool {
        (self.width, self.height) == (3, 3)
    }

    pub(crate) fn box_number(self, square: Square) -> Option<usize> {
        self.has_box_numbers().then(|| self.index(square) + 1)
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self { width: 3, height: 3, line_length: 3 }
    }
}

/// Why [`Rules::new`] refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RulesError {
    /// A side is not 3 to 15.
    Side,
    /// The line is shorter than 3, or does not fit on the board.
    LineLength {
        /// The longest line that fits.
        longest: u8,
    },
}

impl fmt::Display for RulesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Side => write!(f, "each side of the board must be 3 to 15"),
            Self::LineLength { longest: 3 } => write!(f, "on this board a line must be 3 long"),
            Self::LineLength { longest } => {
                write!(f, "on this board a line must be 3 to {longest} long")
            }
        }
    }
}

impl error::Error for RulesError {}
