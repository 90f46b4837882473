//! Reading a square as people type it.

use std::fmt;

use super::{Board, Place, Rules, Square};

impl Rules {
    /// Reads a square's name, such as `c1` or `c 1`. On 3x3 it also reads a box number, 1 to 9 in
    /// reading order, and a row and column from 0 to 2: `0 2`, `0,2` or `(0, 2)`. On Ultimate it
    /// also reads a board and a box, such as `5-3`.
    ///
    /// Letter case and surrounding white space do not matter.
    ///
    /// ```
    /// let rules = tictactoe::Rules::default();
    /// assert_eq!(rules.parse_square("3")?.to_string(), "c1");
    /// assert!(rules.parse_square("d1").is_err());
    /// # Ok::<(), tictactoe::ParseSquareError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The text is no square of this board. The error says why, and shows a spelling that works.
    pub fn parse_square(self, text: &str) -> Result<Square, ParseSquareError> {
        let text = trim(text);
        self.read(text).map_err(|fault| ParseSquareError {
            fault,
            text: excerpt(text),
            rules: self,
        })
    }

    fn read(self, text: &str) -> Result<Square, Fault> {
        if let Some((column, row)) = name(text) {
            return row.checked_sub(1).and_then(|row| self.square(column, row)).ok_or(Fault::Name);
        }
        if self.is_ultimate()
            && let Some((board, inner)) = board_and_box(text)
        {
            let places = place(board).zip(place(inner));
            return places.map(|(board, inner)| board.square(inner)).ok_or(Fault::BoardAndBox);
        }
        let pair = pair(text);
        if number(text).is_none() && pair.is_none() {
            return Err(Fault::Unreadable);
        }
        if !self.has_box_numbers() {
            return Err(Fault::NumbersOnLargerBoard);
        }
        match pair {
            Some((row, column)) => self.square(column, row).ok_or(Fault::RowAndColumn),
            None => place(text).map(|inner| Place::ALL[0].square(inner)).ok_or(Fault::BoxNumber),
        }
    }
}

impl Board {
    /// Reads a square. Where Ultimate forces the board, a box number alone will do.
    pub fn parse_move(&self, text: &str) -> Result<Square, ParseSquareError> {
        match self.forced().zip(place(trim(text))) {
            Some((board, inner)) => Ok(board.square(inner)),
            None => self.rules().parse_square(text),
        }
    }
}

/// One digit only, since `02` might mean box 2, or row 0 and column 2.
pub(super) fn place(text: &str) -> Option<Place> {
    if text.len() == 1 { Place::from_number(number(text)?) } else { None }
}

fn board_and_box(text: &str) -> Option<(&str, &str)> {
    let (board, inner) = text.split_once('-').map(|(board, inner)| (trim(board), trim(inner)))?;
    number(board).and(number(inner)).and(Some((board, inner)))
}

/// Digits only. A number too large for a `u8` is as far off the board as 255.
pub(super) fn number(text: &str) -> Option<u8> {
    let all_digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    all_digits.then(|| text.parse().unwrap_or(u8::MAX))
}

/// A column's index and a row's number.
fn name(text: &str) -> Option<(u8, u8)> {
    let letter = text.bytes().next().filter(u8::is_ascii_alphabetic)?;
    Some((letter.to_ascii_lowercase() - b'a', number(trim(&text[1..]))?))
}

fn pair(text: &str) -> Option<(u8, u8)> {
    let bracketed = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let text = trim(bracketed.unwrap_or(text));
    let (first, second) = text.split_once(',').or_else(|| text.split_once(is_blank))?;
    Some((number(trim(first))?, number(trim(second))?))
}

/// White space, and the invisible characters that editors and web pages leave around text.
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{2060}' | '\u{feff}')
}

pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

/// The start of what a user typed, quoted and in printable ASCII, for use in a message.
fn excerpt(text: &str) -> String {
    let mut characters = text.chars();
    let start: String = characters.by_ref().take(16).flat_map(char::escape_default).collect();
    let rest = if characters.next().is_some() { "..." } else { "" };
    format!("\"{start}{rest}\"")
}

/// Why text could not be read as a square. Whether the move is legal is a
/// [`MoveError`](super::MoveError).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ParseSquareError {
    fault: Fault,
    text: String,
    rules: Rules,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fault {
    Unreadable,
    Name,
    BoxNumber,
    RowAndColumn,
    BoardAndBox,
    NumbersOnLargerBoard,
}

impl ParseSquareError {
    /// Whether the text was all numbers, and so was surely meant as a move.
    pub(crate) fn is_numeric(&self) -> bool {
        !matches!(self.fault, Fault::Unreadable | Fault::Name)
    }
}

impl fmt::Display for ParseSquareError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { fault, text, rules } = self;
        let example = rules.centre();
        let last = rules.last_square();
        let advice = if rules.has_box_numbers() {
            format!("use a box number from 1 to 9, or a name like {example}")
        } else if rules.is_ultimate() {
            format!("use a name like {example}, or a board and a box like 5-3")
        } else {
            format!("use a column letter and a row number, like {example}")
        };
        match fault {
            Fault::Unreadable => write!(f, "{text} is not a square: {advice}"),
            Fault::BoxNumber => write!(f, "{text} is not a box number: {advice}"),
            Fault::NumbersOnLargerBoard => write!(f, "{text} is ambiguous on this board: {advice}"),
            Fault::Name => write!(f, "{text} is off the board: squares run from a1 to {last}"),
            Fault::BoardAndBox => {
                write!(f, "{text} is off the board: boards and boxes run from 1 to 9, like 5-3")
            }
            Fault::RowAndColumn => {
                write!(f, "{text} is off the board: row and column run from 0 to 2, like 1 1")
            }
        }
    }
}
