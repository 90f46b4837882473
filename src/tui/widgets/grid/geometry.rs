//! Where each square is on the screen. Drawing and clicks both ask here.

use ratatui::layout::{Constraint, Position, Rect, Size};

use crate::game::{Place, Rules, Square};
use crate::tui::theme::Theme;
use crate::tui::widgets::paint::Tile;

const LARGEST_PITCH: u16 = 18;
/// With a side this long a board is drawn as gomoku is.
const SHORTEST_WOODEN_SIDE: u8 = 9;
/// The columns on each side that are kept for the rows' numbers.
const LABEL_WIDTH: u16 = 4;

/// How a board is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// Shapes on painted tiles.
    Tiles,
    /// Shapes between ruled lines.
    Ruled,
    /// Letters, where there is no room for shapes.
    Letters,
    /// Black and white stones.
    Wood,
}

#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    pub rules: Rules,
    pub look: Look,
    /// The rows from one square to the next. There are twice as many columns, so squares are square.
    pub pitch: u16,
    /// All of the board, with its labels.
    pub area: Rect,
}

impl Geometry {
    /// The largest board that fits, in the middle of the room.
    pub fn fit(rules: Rules, theme: &Theme, room: Rect) -> Self {
        let fits =
            |board: &Self| board.area.width <= room.width && board.area.height <= room.height;
        let mut sizes = (1..=LARGEST_PITCH).rev().map(|pitch| Self::new(rules, theme, pitch));
        let board = sizes.find(fits).unwrap_or_else(|| Self::new(rules, theme, 1));
        let Size { width, height } = board.area.as_size();
        Self { area: room.centered(Constraint::Length(width), Constraint::Length(height)), ..board }
    }

    pub fn new(rules: Rules, theme: &Theme, pitch: u16) -> Self {
        let look = match pitch {
            _ if Self::has_stones(rules, theme) => Look::Wood,
            1 | 2 => Look::Letters,
            _ if theme.is_painted() => Look::Tiles,
            _ => Look::Ruled,
        };
        let board = Self { rules, look, pitch, area: Rect::ZERO };
        let last = board.cells(rules.width() - 1, rules.height() - 1);
        // A tile's last half row, a frame or a caption may hang below the last square.
        let has_hem = pitch > 2 || (pitch == 2 && (rules.is_ultimate() || look == Look::Wood));
        let height = last.bottom() + u16::from(has_hem) + u16::from(board.has_labels());
        Self { area: Rect::new(0, 0, last.right() + board.margin().width, height), ..board }
    }

    pub fn has_stones(rules: Rules, theme: &Theme) -> bool {
        let is_large = rules.width().max(rules.height()) >= SHORTEST_WOODEN_SIDE;
        theme.is_painted() && is_large && !rules.is_ultimate()
    }

    /// Whether squares go by letter and row. The others go by box.
    pub fn has_labels(&self) -> bool {
        !self.rules.has_box_numbers() && !self.rules.is_ultimate()
    }

    /// Whether marks are shapes, and not characters.
    pub fn has_shapes(&self) -> bool {
        self.look != Look::Letters && self.pitch > 1
    }

    /// The whole cells of a square, without the gap or the line after it.
    pub fn square(&self, square: Square) -> Rect {
        self.cells(square.column(), self.rules.row_from_top(square.row()))
    }

    /// The cell in the middle of a square.
    pub fn middle(&self, square: Square) -> Position {
        let cells = self.square(square);
        Position::new(cells.x + cells.width / 2, cells.y + cells.height / 2)
    }

    pub fn small_board(&self, small: Place) -> Rect {
        let [first, .., last] = small.squares();
        self.square(first).union(self.square(last))
    }

    /// All the squares.
    pub fn squares(&self) -> Rect {
        self.cells(0, 0).union(self.cells(self.rules.width() - 1, self.rules.height() - 1))
    }

    /// What is painted for some cells. A tile takes half of the row below, to be square.
    pub fn tile(&self, cells: Rect) -> Tile {
        Tile::over(cells, if self.look == Look::Tiles { 1.0 } else { 0.0 })
    }

    /// The square under a click. The gap after a square belongs to it.
    pub fn square_at(&self, position: Position) -> Option<Square> {
        let step = self.step();
        let covers = |square: &Square| self.square(*square).resize(step).contains(position);
        if self.area.contains(position) { self.rules.squares().find(covers) } else { None }
    }

    fn step(&self) -> Size {
        let is_tight =
            self.pitch == 1 && (self.rules.is_ultimate() || self.rules.has_box_numbers());
        Size::new(if is_tight { 3 } else { 2 * self.pitch }, self.pitch)
    }

    /// The room on the left and at the top, for labels, the edge of the wood or the cursor's frame.
    fn margin(&self) -> Size {
        let has_edge = matches!(self.look, Look::Wood | Look::Ruled);
        Size::new(if self.has_labels() { LABEL_WIDTH } else { has_edge.into() }, has_edge.into())
    }

    fn cells(&self, column: u8, row: u8) -> Rect {
        let step = self.step();
        let (width, gap) = match self.pitch {
            _ if !self.rules.is_ultimate() && step.width != 3 => (step.width - 1, Size::ZERO),
            1 => (step.width, Size::new(2, 1)),
            2 => (step.width - 1, Size::new(1, 0)),
            _ => (step.width - 1, Size::new(2, 1)),
        };
        let column = u16::from(column);
        let row = u16::from(row);
        let x = self.area.x + self.margin().width + column * step.width + column / 3 * gap.width;
        let y = self.area.y + self.margin().height + row * step.height + row / 3 * gap.height;
        Rect::new(x, y, width, (self.pitch - 1).max(1))
    }
}
