//! The board. `geometry` places the squares, `face` decides what each shows, and `tiles` or `wood`
//! draws that.

mod face;
mod geometry;
mod lines;
mod tiles;
mod wood;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::widgets::Widget;

pub use geometry::{Geometry, Look};

use crate::game::{Board, Mark, Place, Square};
use crate::tui::motion::Moment;
use crate::tui::theme::Theme;

/// It takes the largest size that fits the area that it is given.
pub(crate) struct Grid<'a> {
    pub board: &'a Board,
    pub theme: &'a Theme,
    pub cursor: Option<Square>,
    /// Whether the cursor invites a move, with a ghost of the mark to come.
    pub has_ghost: bool,
    /// On Ultimate, the small board whose boxes are numbered.
    pub numbered: Option<Place>,
    /// On Ultimate, words under some small boards.
    pub captions: Vec<(Place, String)>,
    /// On Ultimate, the small board to which the cursor would send the other side, with words for it.
    pub next: Option<(Place, String)>,
    pub notes: Vec<Note>,
    /// Lines that are one mark from complete, such as those of a fork.
    pub threats: Vec<Vec<Square>>,
    pub moment: Moment,
}

/// What the coach says of a free square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    pub square: Square,
    pub word: &'static str,
    /// It stands for the word in a square that has no room for that.
    pub sign: &'static str,
    pub colour: Color,
    /// A proof fills the square, and a guess only writes on it.
    pub is_proven: bool,
}

impl<'a> Grid<'a> {
    /// The board alone, standing still.
    pub fn new(board: &'a Board, theme: &'a Theme) -> Self {
        Self {
            board,
            theme,
            cursor: None,
            has_ghost: false,
            numbered: None,
            captions: Vec::new(),
            next: None,
            notes: Vec::new(),
            threats: Vec::new(),
            moment: Moment::STILL,
        }
    }

    /// The side that made the last move, and so any win or fork.
    fn mover(&self) -> Mark {
        self.board.turn().opponent()
    }
}

impl Widget for &Grid<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let geometry = Geometry::fit(self.board.rules(), self.theme, area);
        if geometry.area.as_size()
            != Geometry::new(geometry.rules, self.theme, geometry.pitch).area.as_size()
        {
            // Not even the smallest board fits.
            return;
        }
        let faces = face::all(self);
        match geometry.look {
            Look::Wood => wood::draw(self, &faces, &geometry, buffer),
            Look::Tiles | Look::Ruled | Look::Letters => {
                tiles::draw(self, &faces, &geometry, buffer)
            }
        }
    }
}
