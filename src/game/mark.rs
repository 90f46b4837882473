//! The two sides.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use super::Spelled;

/// A side, and the mark that it puts on the board.
///
/// ```
/// use tictactoe::Mark;
///
/// let mark: Mark = "x".parse()?;
/// assert_eq!(mark.opponent().to_string(), "O");
/// # Ok::<(), tictactoe::ParseMarkError>(())
/// ```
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

impl FromStr for Mark {
    type Err = ParseMarkError;

    fn from_str(text: &str) -> Result<Self, ParseMarkError> {
        match super::trim(text) {
            "x" | "X" => Ok(Self::X),
            "o" | "O" => Ok(Self::O),
            _ => Err(ParseMarkError),
        }
    }
}

/// The text is neither `x` nor `o`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("use x or o")]
#[non_exhaustive]
pub struct ParseMarkError;

impl FromStr for Spelled<Mark> {
    type Err = ParseMarkError;

    fn from_str(text: &str) -> Result<Self, ParseMarkError> {
        text.parse().map(Self)
    }
}

/// Flags, files and the wire write a mark in lower case.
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
