//! Where each square is on the screen. Drawing and clicks both ask here.

use ratatui::layout::{Position, Rect, Size};

use crate::game::{Rules, Square};

/// How large the squares are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// Lines round squares of this many rows.
    Ruled { rows: u16, letters: Letters },
    /// One character a square, and a space between.
    Compact,
}

/// Where the columns' letters go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Letters {
    Above,
    /// Set into the top line, which saves a row.
    Inset,
}

impl Scale {
    /// From the largest that could fit in `height` rows down.
    pub fn all(rules: Rules, height: u16) -> impl Iterator<Item = Self> {
        let rows = (1..height / u16::from(rules.height())).rev();
        let ruled = rows.flat_map(|rows| {
            [Letters::Above, Letters::Inset].map(|letters| Self::Ruled { rows, letters })
        });
        ruled.chain([Self::Compact])
    }

    /// Whether a mark leaves a margin all round it.
    pub fn is_large(self) -> bool {
        matches!(self, Self::Ruled { rows: 4.., .. })
    }

    /// The inside of a square. A character is about twice as tall as it is wide.
    fn square(self) -> Size {
        match self {
            Self::Compact => Size::new(1, 1),
            Self::Ruled { rows: 1, .. } => Size::new(3, 1),
            Self::Ruled { rows, .. } => Size::new(2 * rows + 2, rows),
        }
    }

    /// The rows taken by a horizontal line.
    fn rule(self) -> u16 {
        u16::from(self != Self::Compact)
    }

    /// The columns and rows that the labels take outside the grid.
    fn margin(self, rules: Rules) -> Size {
        let digits = if rules.height() < 10 { 1 } else { 2 };
        match self {
            Self::Compact => Size::new(digits, 1),
            Self::Ruled { letters: Letters::Above, .. } => Size::new(digits + 1, 1),
            Self::Ruled { letters: Letters::Inset, .. } => Size::new(digits + 1, 0),
        }
    }

    /// The whole board, with as much room on the right as the labels take on the left.
    pub fn size(self, rules: Rules) -> Size {
        let (square, margin) = (self.square(), self.margin(rules));
        let width = (square.width + 1).saturating_mul(rules.width().into());
        let height = (square.height + self.rule()).saturating_mul(rules.height().into());
        Size::new(
            width.saturating_add(1 + 2 * margin.width),
            height.saturating_add(self.rule() + margin.height),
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
        let (size, margin, rule) =
            (self.scale.square(), self.scale.margin(self.rules), self.scale.rule());
        let x = self.area.x + margin.width + 1 + u16::from(square.column()) * (size.width + 1);
        let y = self.area.y + margin.height + rule + u16::from(square.row()) * (size.height + rule);
        Rect::new(x, y, size.width, size.height)
    }

    pub fn centre(self, square: Square) -> Position {
        let area = self.square(square);
        Position::new(area.x + (area.width - 1) / 2, area.y + (area.height - 1) / 2)
    }

    /// A line belongs to no square, since a click on it could mean either.
    pub fn square_at(self, position: Position) -> Option<Square> {
        self.rules.squares().find(|&square| self.square(square).contains(position))
    }
}
