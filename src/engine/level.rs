//! The ladder of levels. Every level of every game plays by the same search, and the lower ones
//! have a handicap: they overlook squares, and think less about the rest.

use std::fmt;
use std::str::FromStr;

/// How well the computer plays, from 1 to 8. Three of the levels also have names.
///
/// ```
/// use tictactoe::Level;
///
/// assert_eq!("hard".parse(), Ok(Level::Hard));
/// assert_eq!("4".parse(), Ok(Level::Medium));
/// assert_eq!(Level::Easy.to_string(), "easy");
/// assert_eq!(Level::Five.to_string(), "5");
/// assert!(Level::Five < Level::Hard);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Level 1, a beginner: it often misses a block, and sometimes its own win.
    Easy,
    /// Level 2.
    Two,
    /// Level 3.
    Three,
    /// Level 4. It sees the next threat, but falls for two at once.
    Medium,
    /// Level 5.
    Five,
    /// Level 6.
    Six,
    /// Level 7.
    Seven,
    /// Level 8: as well as it can in under a second, and perfectly where it can prove the position.
    Hard,
}

/// What holds a level back. Its two chances are percentages, and are taken again for each step that
/// a square lies from the latest marks, so that what is far away is overlooked first.
#[derive(Clone, Copy)]
pub struct Handicap {
    /// The chance of noticing a win. A block takes it more times, and an open three more still.
    pub care: u8,
    /// The chance of noticing any other square.
    pub attention: u8,
    /// How many of those it can keep in mind. This tells most on a large board.
    pub span: usize,
    /// For the search that chooses among the squares noticed.
    pub budget: u64,
}

impl Level {
    pub(crate) const ALL: [Self; 8] = [
        Self::Easy,
        Self::Two,
        Self::Three,
        Self::Medium,
        Self::Five,
        Self::Six,
        Self::Seven,
        Self::Hard,
    ];

    /// The steps between these are measured in `assets/docs/performance.md`.
    pub(super) fn handicap(self) -> Option<Handicap> {
        let (care, attention, span, budget) = match self {
            Self::Easy => (83, 6, 2, 0),
            Self::Two => (92, 22, 4, 0),
            Self::Three => (97, 38, 7, 1),
            Self::Medium => (100, 70, 8, 1),
            Self::Five => (100, 80, 30, 24),
            Self::Six => (100, 90, 80, 200),
            Self::Seven => (100, 95, 150, 1_500),
            Self::Hard => return None,
        };
        Some(Handicap { care, attention, span, budget })
    }

    pub(crate) fn number(self) -> usize {
        self as usize + 1
    }

    /// The level so many steps higher, if there is one.
    pub(crate) fn step(self, steps: isize) -> Option<Self> {
        Self::ALL.get((self as usize).checked_add_signed(steps)?).copied()
    }

    /// What it is called among other words, as in `Computer (level 5)`.
    pub(crate) fn title(self) -> String {
        self.name().map_or_else(|| format!("level {}", self.number()), str::to_owned)
    }

    fn name(self) -> Option<&'static str> {
        match self {
            Self::Easy => Some("easy"),
            Self::Medium => Some("medium"),
            Self::Hard => Some("hard"),
            Self::Two | Self::Three | Self::Five | Self::Six | Self::Seven => None,
        }
    }
}

/// A name or a number, which may follow the word `level`.
impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Self, ParseLevelError> {
        let text = text.trim().to_ascii_lowercase();
        let word = text.strip_prefix("level").unwrap_or(&text).trim();
        let is_meant =
            |level: &Self| level.name() == Some(word) || word.parse() == Ok(level.number());
        Self::ALL.into_iter().find(is_meant).ok_or(ParseLevelError)
    }
}

/// One word, for flags and files: the name, or else the number.
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => f.pad(name),
            None => self.number().fmt(f),
        }
    }
}

/// The text names no [`Level`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("use easy, medium or hard, or a number from 1 to 8")]
#[non_exhaustive]
pub struct ParseLevelError;
