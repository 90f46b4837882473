//! Choosing a square: by arrows, by a click, or by typing its name or number.

use std::mem;

use crate::game::{Board, Place, Rules, Square, Variant};
use crate::play::words;
use crate::tui::keymap::{GameCommand, Gesture, Local, Target};
use crate::tui::terminal::input::{Direction, Key};

pub struct Cursor {
    pub square: Square,
    /// On a free move at Ultimate, the board that a first digit has chosen.
    pub picked: Option<Place>,
    /// A column's letter, and any digits since.
    typed: String,
    /// What to say until the next key.
    pub prompt: String,
}

/// What the keys have asked of the game.
pub enum Aim {
    Play(Square),
    /// An `i` was the start of a square's name after all.
    NoHint,
}

/// The help's line on typing a square.
pub fn typing_help(rules: Rules) -> (&'static str, &'static str) {
    if rules.has_box_numbers() {
        ("1-9, b2", "place a mark there")
    } else if rules.is_ultimate() {
        ("1-9", "play that box; on a free move, first pick the board")
    } else {
        ("c3", "move the cursor there")
    }
}

/// Where digits alone are moves, a stray letter must not spoil the next one.
fn is_column(letter: char, is_large: bool) -> bool {
    ('a'..=if is_large { 'z' } else { 'g' }).contains(&letter.to_ascii_lowercase())
}

impl Cursor {
    pub fn new(board: &Board) -> Self {
        let (typed, prompt) = Default::default();
        let mut cursor = Self { square: board.rules().centre(), picked: None, typed, prompt };
        cursor.follow(board);
        cursor
    }

    /// After a change of position. A column that was typed meanwhile still awaits its row.
    pub fn follow(&mut self, board: &Board) {
        self.picked = None;
        let Variant::Ultimate(ultimate) = board.variant() else { return };
        let centres = Place::ALL.map(|small| small.square(Place::CENTRE));
        let open = centres.into_iter().filter(|&it| self.may_reach(board, it));
        let nearest = open.min_by_key(|&it| {
            it.column().abs_diff(self.square.column()) + it.row().abs_diff(self.square.row())
        });
        if ultimate.forced().is_some() || !self.may_reach(board, self.square) {
            self.square = nearest.unwrap_or(self.square);
        }
    }

    pub fn handle(&mut self, gesture: &Gesture, board: &Board) -> Option<Aim> {
        let (typed, rules) = (mem::take(&mut self.typed), board.rules());
        self.prompt.clear();
        let is_large = !rules.has_box_numbers() && !rules.is_ultimate();
        // These keys do their own work at once, and may yet turn out to be a column.
        if let Gesture::Command(Local::Go(_) | Local::Ask(GameCommand::Hint), Key::Char(letter)) =
            gesture
            && is_large
        {
            self.typed.push(letter.to_ascii_lowercase());
        }
        match *gesture {
            Gesture::Command(Local::Go(direction), _) => self.step(direction, board),
            // After a name that is off the board, the cursor is not where it was meant to be.
            Gesture::Command(Local::Confirm, _) if typed.len() > 1 => {
                return self.spelled(&typed, board).map(Aim::Play);
            }
            Gesture::Command(Local::Confirm, _) => return Some(Aim::Play(self.square)),
            Gesture::Command(Local::Close, _) => self.picked = None,
            Gesture::Point(Target::Square(square)) => return Some(self.aim_at(square, board)),
            Gesture::Key(Key::Char(digit @ '0'..='9')) => {
                let spelling = format!("{typed}{digit}");
                if rules.is_ultimate() && typed.is_empty() {
                    return self.box_number(&spelling, board);
                } else if rules.has_box_numbers() {
                    return self.spelled(&spelling, board).map(Aim::Play);
                }
                self.spelled(&spelling, board);
                if !typed.is_empty() && (is_large || !self.prompt.is_empty()) {
                    self.typed = spelling.chars().take(4).collect();
                }
                return (typed == "i").then_some(Aim::NoHint);
            }
            // A letter that is off the board waits for its row too, or `d2` would mark box 2.
            Gesture::Key(Key::Char(letter)) if is_column(letter, is_large) => {
                self.typed.push(letter.to_ascii_lowercase());
                if rules.parse_square(&format!("{letter}1")).is_ok() {
                    self.prompt = format!("Column {}: now the row.", self.typed);
                }
            }
            Gesture::Command(Local::Jump(_) | Local::Answer(_) | Local::Ask(_), _)
            | Gesture::Point(Target::Button(_))
            | Gesture::Key(_)
            | Gesture::Paste(_)
            | Gesture::Click(_) => {}
        }
        None
    }

    /// Goes to the square that the text spells, or says what is wrong with it.
    fn spelled(&mut self, text: &str, board: &Board) -> Option<Square> {
        let square = board.rules().parse_square(text).map_err(words::sentence).and_then(|square| {
            match board.variant() {
                Variant::Ultimate(board) => board.admit(square.board()).map_err(words::sentence),
                Variant::Lines(_) => Ok(()),
            }
            .and(Ok(square))
        });
        (self.square, self.picked) = (square.map_err(|problem| self.prompt = problem).ok()?, None);
        Some(self.square)
    }

    fn box_number(&mut self, digit: &str, board: &Board) -> Option<Aim> {
        let (Variant::Ultimate(ultimate), Some(place)) =
            (board.variant(), digit.parse().ok().and_then(Place::from_number))
        else {
            return None;
        };
        if let Some(small) = ultimate.forced().or(self.picked) {
            return Some(self.aim_at(small.square(place), board));
        }
        match ultimate.admit(place) {
            Ok(()) => {
                (self.picked, self.square) = (Some(place), place.square(Place::CENTRE));
                self.prompt = format!("Board {place}: now the box, or Esc for another board.");
            }
            Err(error) => self.prompt = words::sentence(error),
        }
        None
    }

    fn aim_at(&mut self, square: Square, board: &Board) -> Aim {
        if self.may_reach(board, square) {
            self.square = square;
        }
        Aim::Play(square)
    }

    /// To the nearest square that way, straight ahead if there is one.
    fn step(&mut self, direction: Direction, board: &Board) {
        let distance = |to: Square| {
            let right = i16::from(to.column()) - i16::from(self.square.column());
            let down = i16::from(to.row()) - i16::from(self.square.row());
            match direction {
                Direction::Up => (right.abs(), -down),
                Direction::Down => (right.abs(), down),
                Direction::Left => (down.abs(), -right),
                Direction::Right => (down.abs(), right),
            }
        };
        let ahead = board.rules().squares().filter(|&to| distance(to).1 > 0);
        let nearest = ahead.filter(|&to| self.may_reach(board, to)).min_by_key(|&to| distance(to));
        self.square = nearest.unwrap_or(self.square);
    }

    fn may_reach(&self, board: &Board, square: Square) -> bool {
        match board.variant() {
            Variant::Lines(_) => true,
            Variant::Ultimate(board) => {
                board.admit(square.board()).is_ok()
                    && self.picked.is_none_or(|it| it == square.board())
            }
        }
    }
}
