//! The strokes that the painters share.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::symbols::merge::MergeStrategy;

use super::{Geometry, Picture, Scale};
use crate::game::{Mark, Square};
use crate::tui::widgets::shapes;
use crate::tui::widgets::theme::{self, Glyphs, Pen};

pub struct Canvas<'a> {
    pub picture: &'a Picture<'a>,
    pub geometry: Geometry,
    pub glyphs: &'a Glyphs,
    pub buffer: &'a mut Buffer,
}

impl Canvas<'_> {
    /// Replaces a character's symbol and style, if it is on the screen.
    pub fn put(&mut self, position: impl Into<Position>, symbol: &str, style: Style) {
        if let Some(cell) = self.buffer.cell_mut(position) {
            cell.reset();
            cell.set_symbol(symbol).set_style(style);
        }
    }

    /// Like `put`, but keeps the arms of a thinner line beneath, if Unicode has a symbol for both.
    fn join(&mut self, position: (u16, u16), symbol: &str, style: Style) {
        if let Some(mut cell) = self.buffer.cell(position).cloned() {
            self.put(position, cell.merge_symbol(symbol, MergeStrategy::Exact).symbol(), style);
        }
    }

    /// Writes characters of one cell each, with the middle one at `centre`.
    pub fn write(&mut self, centre: impl Into<Position>, text: &str, style: Style) {
        let Position { x, y } = centre.into();
        let left = x.saturating_sub((text.chars().count().max(1) as u16 - 1) / 2);
        for (x, character) in (left..).zip(text.chars()) {
            self.put((x, y), character.encode_utf8(&mut [0; 4]), style);
        }
    }

    /// In the colour of the side to move.
    pub fn turn_style(&self) -> Style {
        theme::mark(self.picture.board.turn()).bold()
    }

    /// As large as fits in `area`.
    pub fn mark(&mut self, mark: Mark, area: Rect) {
        shapes::mark(mark, area, self.buffer, theme::mark(mark).bold(), self.glyphs);
    }

    pub fn flag_last_move(&mut self, square: Square) {
        let (area, style) = (self.geometry.square(square), Style::new().bold());
        if area.height > 1 {
            self.put((area.right() - 1, area.y), self.glyphs.last_move, style);
        } else {
            self.put((area.x, area.y), "(", style);
            self.put((area.right() - 1, area.y), ")", style);
        }
    }

    pub fn frame_squares(&mut self, squares: &[Square], pen: &Pen, style: Style) {
        let row = |square: Square| self.geometry.rules.row_from_top(square.row());
        let tiles = squares.iter().map(|&it| (it.column(), row(it), self.geometry.square(it)));
        self.frame(&Vec::from_iter(tiles), pen, style);
    }

    /// Draws a line round each tile, joined wherever two of them meet. A tile is a column, a row
    /// and an inside.
    pub fn frame(&mut self, tiles: &[(u8, u8, Rect)], pen: &Pen, style: Style) {
        // With a border all round, so that every tile has eight neighbours.
        let mut is_framed = [[false; 17]; 17];
        tiles
            .iter()
            .for_each(|&(x, y, _)| is_framed[usize::from(x) + 1][usize::from(y) + 1] = true);

        for &(column, row, inside) in tiles {
            let outline = inside.outer(Margin::new(1, 1));
            let (left, right, top, bottom) =
                (outline.x, outline.right() - 1, outline.y, outline.bottom() - 1);
            for x in left + 1..right {
                self.put((x, top), pen.top, style);
                self.put((x, bottom), pen.bottom, style);
            }
            for y in top + 1..bottom {
                self.put((left, y), pen.side, style);
                self.put((right, y), pen.side, style);
            }
            // A line goes on past a corner if a tile on that side of the corner is framed too.
            let has = |x: usize, y: usize| is_framed[usize::from(column) + x][usize::from(row) + y];
            for (y, down) in [(top, 0), (bottom, 2)] {
                for (x, across) in [(left, 0), (right, 2)] {
                    let row = if has(1, down) || has(across, down) { 1 } else { down };
                    let column = if has(across, 1) || has(across, down) { 1 } else { across };
                    self.join((x, y), pen.corners[row][column], style);
                }
            }
        }
    }

    /// The letters and numbers at the edges, with the cursor's lit.
    pub fn labels(&mut self) {
        let (Geometry { rules, area, .. }, lit) = (self.geometry, self.turn_style());
        let cursor = self.picture.cursor;
        let style = |is_at_cursor| if is_at_cursor { lit } else { theme::FAINT };
        let digits = rules.height().to_string().len();
        // In a small window, Ultimate's top line is taken by the boards' numbers.
        let letters = if self.geometry.scale == Scale::Boxes { area.bottom() - 1 } else { area.y };
        for square in rules.squares() {
            let centre = self.geometry.centre(square);
            if square.row() == 0 {
                let style = style(cursor.is_some_and(|cursor| cursor.column() == square.column()));
                self.put((centre.x, letters), &square.letter().to_string(), style);
            }
            if square.column() == 0 {
                let style = style(cursor.is_some_and(|cursor| cursor.row() == square.row()));
                self.write((area.x, centre.y), &format!("{:>digits$}", square.row() + 1), style);
            }
        }
    }

    /// Where the cursor has no frame of its own, it is in reverse video over whatever is there.
    pub fn highlight_cursor(&mut self) {
        let Some(cursor) = self.picture.cursor else { return };
        let Position { x, y } = self.geometry.centre(cursor);
        let (area, owner) = (self.geometry.square(cursor), self.picture.board.mark_at(cursor));
        let area = match self.geometry.scale {
            _ if self.geometry.rules.is_ultimate() => area,
            Scale::Points { rows: 1 } => area,
            // In reverse, a large stone would lose its shape, and a free point would pass for one.
            Scale::Points { rows } => {
                let style = self.turn_style().reversed();
                self.put((x - rows, y), "[", style);
                return self.put((x + rows, y), "]", style);
            }

            Scale::Ruled { .. } | Scale::Boxes => return,
        };
        let style = owner.map_or(self.turn_style(), theme::mark);
        self.buffer.set_style(area, style.reversed().not_dim());
    }
}
