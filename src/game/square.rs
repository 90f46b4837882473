//! A place on the board.

use std::fmt;

use super::Rules;

/// A square, which prints as its name: `a1` is the top left, and the letter is the column.
///
/// Squares come from [`Rules::square`], [`Rules::squares`] and [`Rules::parse_square`].
/// They sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    pub(super) row: u8,
    pub(super) column: u8,
}

impl Square {
    /// The column, from 0 at the left.
    pub const fn column(self) -> u8 {
        self.column
    }

    /// The row, from 0 at the top.
    pub const fn row(self) -> u8 {
        self.row
    }

    pub(crate) const fn letter(self) -> char {
        (b'a' + self.column) as char
    }

    /// How many moves a king would need to get there.
    pub(crate) fn steps_to(self, other: Self) -> u8 {
        self.column.abs_diff(other.column).max(self.row.abs_diff(other.row))
    }

    /// The square that many columns right and rows down, if the board has one.
    pub(crate) fn step(self, (right, down): (i8, i8), rules: Rules) -> Option<Self> {
        let column = self.column.checked_add_signed(right)?;
        rules.square(column, self.row.checked_add_signed(down)?)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.letter(), self.row + 1))
    }
}
