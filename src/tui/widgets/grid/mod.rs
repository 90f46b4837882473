//! The grid widget. The cursor, the last move and the winning line each differ in shape, and not
//! only in colour.
//!
//! One of three painters draws the board on the `canvas`: `ruled` squares, `points` as at gomoku,
//! or `ultimate`. Any `notes` go on top.

mod canvas;
mod geometry;
mod notes;
mod points;
mod ruled;
mod ultimate;

pub use geometry::{Geometry, Scale};
pub use notes::{Label, Note};

use std::collections::BTreeMap;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use crate::game::{Board, Place, Square, Variant};
use crate::tui::widgets::theme::Glyphs;
use canvas::Canvas;

/// What to draw, at any size.
pub struct Picture<'a> {
    pub board: &'a Board,
    /// Also after a resignation, which the board knows nothing of.
    pub is_over: bool,
    pub cursor: Option<Square>,
    /// On Ultimate, the one board that a free move has been narrowed to.
    pub picked: Option<Place>,
    /// Whether stones are numbered where there is room, and won boards keep their own marks.
    pub shows_order: bool,
    /// They go on free squares.
    pub notes: BTreeMap<Square, Note>,
    /// The lines of a fork.
    pub lines: Vec<Vec<Square>>,
}

impl<'a> Picture<'a> {
    /// The board alone.
    pub fn of(board: &'a Board) -> Self {
        Self {
            board,
            is_over: board.is_over(),
            cursor: None,
            picked: None,
            shows_order: false,
            notes: BTreeMap::new(),
            lines: Vec::new(),
        }
    }
}

pub struct Grid<'a> {
    pub picture: &'a Picture<'a>,
    pub scale: Scale,
    pub glyphs: &'a Glyphs,
}

impl Widget for Grid<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self { picture, scale, glyphs } = self;
        let geometry = Geometry { rules: picture.board.rules(), scale, area };
        let mut canvas = Canvas { picture, geometry, glyphs, buffer };
        match (picture.board.variant(), scale) {
            (Variant::Ultimate(board), _) => ultimate::paint(&mut canvas, board),
            (Variant::Lines(_), Scale::Points { rows }) => points::paint(&mut canvas, rows),
            (Variant::Lines(_), Scale::Ruled { .. } | Scale::Boxes) => ruled::paint(&mut canvas),
        }
        canvas.labels();
        notes::paint(&mut canvas);
        canvas.highlight_cursor();
    }
}
