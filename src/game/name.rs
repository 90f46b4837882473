//! Players' names, made safe to print.

use std::fmt;
use std::str::FromStr;

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use super::{Mark, PerMark, trim};

/// A player's name: trimmed, at most 40 characters, and free of anything that steers a terminal.
///
/// A name is parsed from text. It may be blank, as the default is; [`Game`](super::Game) then
/// says `Player X` or `Player O`.
///
/// ```
/// let name: tictactoe::Name = " Ann\n".parse()?;
/// assert_eq!(name.as_str(), "Ann");
/// # Ok::<(), tictactoe::NameError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Name(String);

impl Name {
    /// Counted as a reader would: a letter with its accents is one character.
    const MAX_CHARACTERS: usize = 40;
    /// Room for 40 of the longest emoji, but not for accents piled up without end.
    const MAX_BYTES: usize = 2048;

    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub(crate) fn computer() -> Self {
        Self("Computer".to_owned())
    }

    pub(crate) fn player(mark: Mark) -> Self {
        Self(format!("Player {mark}"))
    }

    pub(crate) fn or(self, fallback: Self) -> Self {
        if self.0.is_empty() { fallback } else { self }
    }

    /// As much of the text as a name has room for.
    pub(crate) fn cut(text: &str) -> Self {
        let text: String = text.chars().filter_map(printable).collect();
        let mut bytes = 0;
        let kept = trim(&text).graphemes(true).take(Self::MAX_CHARACTERS).take_while(|character| {
            bytes += character.len();
            bytes <= Self::MAX_BYTES
        });
        Self(trim(&kept.collect::<String>()).to_owned())
    }

    pub(crate) fn check_length(text: &str) -> Result<(), NameError> {
        if text.len() > Self::MAX_BYTES || text.graphemes(true).count() > Self::MAX_CHARACTERS {
            return Err(NameError::TooLong);
        }
        Ok(())
    }
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let text: String = text.chars().filter_map(printable).collect();
        let text = trim(&text);
        Self::check_length(text)?;
        Ok(Self(text.to_owned()))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// What a character may be on a screen: line breaks and tabs become a space, and the other
/// control and text-direction characters become nothing.
pub(crate) fn printable(character: char) -> Option<char> {
    match character {
        '\t'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some(' '),
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            None
        }
        _ => (!character.is_control()).then_some(character),
    }
}

/// A name in the form in which names are compared, whatever its case and however its accents are
/// encoded.
pub(crate) fn fold_name(name: &str) -> String {
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    name.nfkd().default_case_fold().nfkc().collect()
}

/// What the two players are called: never blank, and never the same.
pub(crate) type Names = PerMark<String>;

pub(super) fn tell_apart(given: &PerMark<Name>) -> Names {
    let names = PerMark::from_fn(|mark| given[mark].clone().or(Name::player(mark)).0);
    if fold_name(&names[Mark::X]) == fold_name(&names[Mark::O]) {
        PerMark::from_fn(|mark| format!("{} {mark}", names[mark]))
    } else {
        names
    }
}

/// Why text cannot be a [`Name`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameError {
    /// It has more than 40 characters.
    #[error("name too long: {} characters at most", Name::MAX_CHARACTERS)]
    TooLong,
}
