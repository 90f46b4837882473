//! The two sides.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use super::Spelled;

/// A side, and the mark that it puts on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// Crosses.
    X,
    /// Noughts.
    O,
}

impl Mark {
    pub(crate) const BOTH: [Self; 2] = [Self::X, Self::O];

    /// The other side.
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::X => "X",
            Self::O => "O",
        })
    }
}

impl FromStr for Spelled<Mark> {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match super::trim(text) {
            "x" | "X" => Ok(Self(Mark::X)),
            "o" | "O" => Ok(Self(Mark::O)),
            _ => Err("use x or o"),
        }
    }
}

impl fmt::Display for Spelled<Mark> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self.0 {
            Mark::X => "x",
            Mark::O => "o",
        })
    }
}

/// One value for each side, indexed by [`Mark`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PerMark<T>([T; 2]);

impl<T> PerMark<T> {
    pub const fn new(x: T, o: T) -> Self {
        Self([x, o])
    }

    pub fn from_fn(mut value: impl FnMut(Mark) -> T) -> Self {
        Self([value(Mark::X), value(Mark::O)])
    }
}

impl<T> Index<Mark> for PerMark<T> {
    type Output = T;

    fn index(&self, mark: Mark) -> &T {
        &self.0[mark as usize]
    }
}

impl<T> IndexMut<Mark> for PerMark<T> {
    fn index_mut(&mut self, mark: Mark) -> &mut T {
        &mut self.0[mark as usize]
    }
}
