//! The chosen row of a list that scrolls.

use std::ops::Range;

use ratatui::layout::Rect;
use tui_input::InputRequest::{GoToEnd, GoToStart};

use crate::tui::keymap::{self, Binding, DIRECTIONS, bind};
use crate::tui::terminal::input::{Direction, Input, Key};
use crate::tui::widgets::key_bar::KeyHint;

const STEP_KEYS: &[Binding<Direction>] =
    &[bind("arrows", DIRECTIONS, "", "choose a row; Left and Right turn the page")];
const END_KEYS: &[Binding<usize>] = &[bind(
    "Home/End",
    &[(Key::Edit(GoToStart), 0), (Key::Edit(GoToEnd), usize::MAX)],
    "",
    "go to the first or the last",
)];

#[derive(Default)]
pub struct Selection {
    pub index: usize,
}

/// Where a list's rows are drawn.
#[derive(Clone, Copy)]
pub struct Rows {
    pub area: Rect,
    /// The lines that each takes.
    pub height: u16,
    pub count: usize,
}

impl Rows {
    fn per_page(self) -> usize {
        usize::from(self.area.height.div_ceil(self.height)).max(1)
    }
}

impl Selection {
    pub fn keys() -> Vec<KeyHint> {
        [keymap::hints(STEP_KEYS, |_| true), keymap::hints(END_KEYS, |_| true)].concat()
    }

    /// The rows of the page that holds the chosen one. Whole pages keep a click from moving the list.
    pub fn page(&self, rows: Rows) -> Range<usize> {
        let first = self.index - self.index % rows.per_page();
        first.min(rows.count)..rows.count.min(first + rows.per_page())
    }

    /// Moves as the input asks, and says whether it was a click on a row.
    pub fn handle(&mut self, input: &Input, rows: Rows) -> bool {
        let direction = match *input {
            Input::Wheel(direction) => Some(direction),
            Input::Key(key) => {
                self.index = keymap::find(END_KEYS, key).unwrap_or(self.index);
                keymap::find(STEP_KEYS, key)
            }
            Input::Click(position) if rows.area.contains(position) => {
                let clicked =
                    self.page(rows).nth(((position.y - rows.area.y) / rows.height).into());
                self.index = clicked.unwrap_or(self.index);
                return clicked.is_some();
            }
            Input::Click(_) | Input::Paste(_) => None,
        };
        self.index = match direction {
            Some(Direction::Up) => self.index.saturating_sub(1),
            Some(Direction::Down) => self.index + 1,
            Some(Direction::Left) => self.index.saturating_sub(rows.per_page()),
            Some(Direction::Right) => self.index + rows.per_page(),
            None => self.index,
        };
        self.keep_within(rows.count);
        false
    }

    pub fn keep_within(&mut self, count: usize) {
        self.index = self.index.min(count.saturating_sub(1));
    }
}
