//! A square's name or number, typed a key at a time.

use std::mem;

use crate::game::{Board, Place, Rules, Square};
use crate::play::Sentence;

/// The longest name is `o15`, and one more digit shows that a row is off the board.
const MOST_CHARACTERS: usize = 4;

/// What the characters so far have spelled.
pub enum Typed {
    /// A column of this board, which awaits its row.
    Column(char),
    Square(Square),
    /// On Ultimate, a digit alone.
    Box(Place),
    Problem(Sentence),
}

/// A column's letter, and any digits since.
#[derive(Default)]
pub struct SquareEntry(String);

impl SquareEntry {
    pub fn push(&mut self, character: char, board: &Board) -> Option<Typed> {
        let before = mem::take(&mut self.0);
        let rules = board.rules();
        let letter = character.to_ascii_lowercase();
        if starts_a_name(letter, rules) {
            self.0.push(letter);
            return rules.has_column(letter).then_some(Typed::Column(letter));
        }
        let digit = character.to_digit(10)?;
        if before.len() != 1 && rules.is_ultimate() {
            return Place::from_number(digit as u8).map(Typed::Box);
        }
        let spelling = format!("{before}{digit}");
        let square = match board.parse_move(&spelling) {
            Ok(square) => board.admit_area(square).and(Ok(square)).map_err(Sentence::of_error),
            Err(error) => Err(Sentence::of_error(error)),
        };
        if !before.is_empty() && !rules.has_box_numbers() {
            self.0 = spelling.chars().take(MOST_CHARACTERS).collect();
        }
        Some(square.map_or_else(Typed::Problem, Typed::Square))
    }

    /// Forgets what was typed, and says whether that had a row.
    pub fn clear(&mut self) -> bool {
        mem::take(&mut self.0).len() > 1
    }
}

/// A letter that is just off the board waits for its row too, or `d2` would mark box 2.
fn starts_a_name(letter: char, rules: Rules) -> bool {
    let last = match (rules.has_box_numbers(), rules.is_ultimate()) {
        (true, _) => 'g',
        (_, true) => 'i',
        (false, false) => 'z',
    };
    ('a'..=last).contains(&letter)
}
