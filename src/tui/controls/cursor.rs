//! The cursor, which chooses a square by arrows, by a click, or by what is typed.

use std::mem;

use super::square_entry::{SquareEntry, Typed};
use crate::game::{Board, Place, Rules, Square};
use crate::play::words;
use crate::tui::keymap::{self, Binding, DIRECTIONS, bind};
use crate::tui::terminal::input::{Direction, Key};
use crate::tui::widgets::key_bar::KeyHint;

const MOVE_KEYS: &[Binding<Direction>] =
    &[bind("arrows", DIRECTIONS, "move", "move the cursor; hjkl too")];
const PLACE_KEYS: &[Binding<()>] = &[bind(
    "Enter",
    &[(Key::Enter, ()), (Key::Char(' '), ())],
    "place",
    "place a mark; Space or a click too",
)];

pub struct Cursor {
    pub square: Square,
    /// On a free move at Ultimate, the board that a first digit has chosen.
    pub picked: Option<Place>,
    /// What to say until the next key.
    pub prompt: String,
    entry: SquareEntry,
}

impl Cursor {
    pub fn new(board: &Board) -> Self {
        let (prompt, entry) = Default::default();
        let mut cursor = Self { square: board.rules().centre(), picked: None, prompt, entry };
        cursor.follow(board);
        cursor
    }

    pub fn keys(rules: Rules, works: bool) -> Vec<KeyHint> {
        let (label, help) = match (rules.has_box_numbers(), rules.is_ultimate()) {
            (true, _) => ("1-9, b2", "place a mark there"),
            (_, true) => ("1-9", "play that box; on a free move, first pick the board"),
            (false, false) => ("c3", "move the cursor there"),
        };
        let typing = vec![KeyHint { label, bar: "", help }];
        [keymap::hints(MOVE_KEYS, |_| works), keymap::hints(PLACE_KEYS, |()| works), typing]
            .concat()
    }

    /// Whether a key is a column's letter on this board, and so can be nothing else.
    pub fn takes(key: Key, rules: Rules) -> bool {
        matches!(key, Key::Char(letter) if rules.has_column(letter))
    }

    /// The square to be played, if the key chooses one.
    pub fn handle(&mut self, key: Key, board: &Board) -> Option<Square> {
        let prompt = mem::take(&mut self.prompt);
        if keymap::find(PLACE_KEYS, key).is_some() {
            // After a name that cannot be played, the cursor is not where it was meant to be.
            if self.entry.clear() && !prompt.is_empty() {
                self.prompt = prompt;
                return None;
            }
            return Some(self.square);
        }
        let direction = keymap::find(MOVE_KEYS, key);
        direction.inspect(|&direction| self.step(direction, board));
        let Key::Char(character) = key else {
            self.picked.take_if(|_| key == Key::Esc);
            self.entry.clear();
            return None;
        };
        // A letter that has moved the cursor may yet turn out to be a column.
        match self.entry.push(character, board)? {
            Typed::Column(_) if direction.is_some() => {}
            Typed::Column(letter) => self.prompt = format!("Column {letter}: now the row."),
            Typed::Problem(problem) => self.prompt = problem,
            Typed::Box(place) => return self.choose_box(place, board),
            Typed::Square(square) => {
                self.point_at(square);
                return board.rules().has_box_numbers().then_some(square);
            }
        }
        None
    }

    /// Drops what was being typed, for a key that means something else.
    pub fn interrupt(&mut self) {
        self.entry.clear();
        self.prompt.clear();
    }

    /// Goes to a square that is about to be played, if it may.
    pub fn aim_at(&mut self, square: Square, board: &Board) -> Square {
        self.interrupt();
        if self.may_reach(board, square) {
            self.square = square;
        }
        square
    }

    pub fn point_at(&mut self, square: Square) {
        (self.square, self.picked) = (square, None);
    }

    /// On Ultimate, jumps to where the next move may be played.
    pub fn follow(&mut self, board: &Board) {
        self.picked = None;
        if board.forced().is_none() && self.may_reach(board, self.square) {
            return;
        }
        let centres = Place::ALL.map(|small| small.square(Place::CENTRE));
        let open = centres.into_iter().filter(|&it| self.may_reach(board, it));
        let distance = |to: &Square| {
            to.column().abs_diff(self.square.column()) + to.row().abs_diff(self.square.row())
        };
        self.square = open.min_by_key(distance).unwrap_or(self.square);
    }

    fn choose_box(&mut self, place: Place, board: &Board) -> Option<Square> {
        if let Some(small) = board.forced().or(self.picked) {
            return Some(self.aim_at(small.square(place), board));
        }
        let centre = place.square(Place::CENTRE);
        match board.admit_area(centre) {
            Ok(()) => {
                (self.picked, self.square) = (Some(place), centre);
                self.prompt = format!("Board {place}: now the box, or Esc for another board.");
            }
            Err(error) => self.prompt = words::sentence(error),
        }
        None
    }

    /// Goes to the nearest square that way, straight ahead if there is one.
    fn step(&mut self, direction: Direction, board: &Board) {
        let from_top = |square: Square| i16::from(board.rules().row_from_top(square.row()));
        let aside_and_ahead = |to: Square| {
            let right = i16::from(to.column()) - i16::from(self.square.column());
            let down = from_top(to) - from_top(self.square);
            match direction {
                Direction::Up => (right.abs(), -down),
                Direction::Down => (right.abs(), down),
                Direction::Left => (down.abs(), -right),
                Direction::Right => (down.abs(), right),
            }
        };
        let ahead = board.rules().squares().filter(|&to| aside_and_ahead(to).1 > 0);
        let reachable = ahead.filter(|&to| self.may_reach(board, to));
        self.square = reachable.min_by_key(|&to| aside_and_ahead(to)).unwrap_or(self.square);
    }

    fn may_reach(&self, board: &Board, square: Square) -> bool {
        board.admit_area(square).is_ok() && self.picked.is_none_or(|it| it == square.board())
    }
}
