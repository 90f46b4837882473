//! Where each square is on the screen. Drawing and clicks both ask here.

use ratatui::layout::{Position, Rect, Size};

use crate::game::{Mark, Rules, Square};
use crate::tui::widgets::theme::Glyphs;

/// How large the squares are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// Lines round squares of this many rows.
    Ruled { rows: u16, letters: Letters },
    /// Points this many rows apart, with no line between one and the next.
    Points { rows: u16 },
    /// Ultimate in a small window: a row for each square, and lines only round the small boards.
    Boxes,
}

/// Where the columns' letters go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Letters {
    Above,
    /// Set into the top line, which saves a row.
    Inset,
}

/// Whether the game is played as gomoku is: with stones, on the crossings of a large board.
pub fn has_stones(rules: Rules) -> bool {
    rules.line_length() >= 5 && rules.width().min(rules.height()) >= 9
}

impl Scale {
    /// From the largest that could fit in `height` rows down.
    pub fn all(rules: Rules, height: u16) -> impl Iterator<Item = Self> {
        let rows = (1..=height / u16::from(rules.height())).rev();
        let larger = rows.flat_map(move |rows| {
            let ruled = |letters| Self::Ruled { rows, letters };
            if has_stones(rules) {
                Vec::from_iter((2..=3).contains(&rows).then_some(Self::Points { rows }))
            } else if rules.is_ultimate() {
                vec![ruled(Letters::Above)]
            } else {
                vec![ruled(Letters::Above), ruled(Letters::Inset)]
            }
        });
        larger.chain([Self::least(rules)])
    }

    pub fn least(rules: Rules) -> Self {
        if rules.is_ultimate() { Self::Boxes } else { Self::Points { rows: 1 } }
    }

    /// Whether a mark leaves a margin all round it.
    pub fn is_large(self) -> bool {
        matches!(self, Self::Ruled { rows: 4.., .. })
    }

    /// The inside of a square. A character is about twice as tall as it is wide.
    fn square(self) -> Size {
        match self {
            Self::Points { rows } => Size::new(2 * rows - 1, rows),
            Self::Ruled { rows: 1, .. } | Self::Boxes => Size::new(3, 1),
            Self::Ruled { rows, .. } => Size::new(2 * rows + 2, rows),
        }
    }

    /// From the grid's corner to that of the square in this column and row, which may be one past
    /// the last.
    fn offset(self, column: u16, row: u16) -> Size {
        let (across, down) = match self {
            Self::Ruled { .. } => (column + 1, row + 1),
            Self::Points { .. } => (column + 1, 0),
            Self::Boxes => (column / 3 + 1, row / 3 + 1),
        };
        let Size { width, height } = self.square();
        Size::new(
            width.saturating_mul(column).saturating_add(across),
            height.saturating_mul(row).saturating_add(down),
        )
    }

    /// The columns and rows that the labels take outside the grid.
    fn margin(self, rules: Rules) -> Size {
        let digits = if rules.height() < 10 { 1 } else { 2 };
        match self {
            Self::Points { .. } => Size::new(digits, 1),
            Self::Ruled { letters: Letters::Above, .. } => Size::new(digits + 1, 1),
            Self::Ruled { letters: Letters::Inset, .. } | Self::Boxes => Size::new(digits + 1, 0),
        }
    }

    /// The whole board, with as much room on the right as the labels take on the left.
    pub fn size(self, rules: Rules) -> Size {
        let (grid, margin) =
            (self.offset(rules.width().into(), rules.height().into()), self.margin(rules));

        Size::new(
            grid.width.saturating_add(2 * margin.width),
            grid.height.saturating_add(margin.height),
        )
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    pub rules: Rules,
    pub scale: Scale,
    /// Of [`Scale::size`].
    pub area: Rect,
}

impl Geometry {
    /// The inside of a square.
    pub fn square(self, square: Square) -> Rect {
        let (size, margin) = (self.scale.square(), self.scale.margin(self.rules));
        let offset =
            self.scale.offset(square.column().into(), self.rules.row_from_top(square.row()).into());
        let (x, y) = (self.area.x + margin.width, self.area.y + margin.height);
        Rect::new(x + offset.width, y + offset.height, size.width, size.height)
    }

    pub fn centre(self, square: Square) -> Position {
        let area = self.square(square);
        Position::new(area.x + (area.width - 1) / 2, area.y + (area.height - 1) / 2)
    }

    /// A line belongs to no square, since a click on it could mean either.
    pub fn square_at(self, position: Position) -> Option<Square> {
        self.rules.squares().find(|&square| self.square(square).contains(position))
    }

    /// What stands for a side on this board, if it is not the side's letter.
    pub fn stone(self, mark: Mark, glyphs: &Glyphs) -> Option<&'static str> {
        let stones = glyphs.stones.filter(|_| has_stones(self.rules));
        stones.map(|stones| stones[0][mark][0])
    }
}
