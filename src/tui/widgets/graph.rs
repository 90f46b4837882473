//! The course of a game: bars above a line where X is ahead, and below it where O is.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::Widget;

use super::theme::{self, Glyphs};
use crate::engine::Chance;
use crate::game::Mark;

/// The columns of the labels at the left.
const MARGIN: u16 = 7;

pub struct Graph<'a> {
    /// One for each position, and at least one. Those not yet known are left blank.
    pub chances: Vec<Option<Chance>>,
    /// The positions in which mistakes were made.
    pub mistakes: Vec<usize>,
    pub shown: usize,
    pub glyphs: &'a Glyphs,
}

impl Graph<'_> {
    /// A row for each side, the line between them, and a row for the pointer.
    pub const LEAST_HEIGHT: u16 = 4;

    /// The position that is drawn at a place on the screen.
    pub fn position_at(&self, place: Position, area: Rect) -> Option<usize> {
        let column = place.x.checked_sub(area.x + MARGIN).filter(|_| area.contains(place))?;
        Some(usize::from(column) * self.chances.len() / usize::from(area.width - MARGIN))
    }

    /// The middle one of a position's columns.
    fn column(&self, position: usize, area: Rect) -> u16 {
        let columns = usize::from(area.width - MARGIN);
        area.x + MARGIN + ((2 * position + 1) * columns / (2 * self.chances.len())) as u16
    }

    /// One cell of a bar of `rows`, counted from the line.
    fn bar(&self, chance: Chance, side: Mark, row: u16, rows: u16) -> Span<'static> {
        let (bars, style) = (self.glyphs.bars, theme::mark(side));
        let (lead, steps) = (usize::from(chance.percent(side).saturating_sub(50)), bars.len() - 1);
        let length = (lead * usize::from(rows) * steps + 25) / 50;
        match length.saturating_sub(usize::from(row) * steps).min(steps) {
            // Unicode has no blocks that hang from the top, so O's are drawn in reverse.
            part if side == Mark::O && (1..steps).contains(&part) => {
                Span::styled(bars[steps - part], style.reversed())
            }
            part => Span::styled(bars[part], style),
        }
    }
}

impl Widget for Graph<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        if area.height < Self::LEAST_HEIGHT || area.width <= MARGIN {
            return;
        }
        let rows = (area.height - 2) / 2;
        let (line, foot) = (area.y + rows, area.y + 2 * rows + 1);
        let mut put =
            |x: u16, y: u16, span: Span<'_>| buffer.set_span(x, y, &span, area.right() - x);
        put(area.x, area.y, Span::styled("X wins", theme::mark(Mark::X)));
        put(area.x, line, Span::styled("  even", theme::FAINT));
        put(area.x, foot - 1, Span::styled("O wins", theme::mark(Mark::O)));
        for x in area.x + MARGIN..area.right() {
            put(x, line, Span::styled(self.glyphs.thin.top, theme::FAINT));
            let position = self.position_at(Position::new(x, line), area);
            let Some(chance) = position.and_then(|it| self.chances[it]) else { continue };
            for row in 0..rows {
                put(x, line - 1 - row, self.bar(chance, Mark::X, row, rows));
                put(x, line + 1 + row, self.bar(chance, Mark::O, row, rows));
            }
        }
        for &position in &self.mistakes {
            put(self.column(position, area), line, Span::styled("?", theme::ADVICE.not_dim()));
        }
        let (x, bold) = (self.column(self.shown, area), Style::new().bold());
        match area.right() - x {
            5.. => put(x, foot, Span::styled("^ now", bold)),
            _ => put(x - 4, foot, Span::styled("now ^", bold)),
        };
        if !self.mistakes.is_empty() {
            let far_end = if x < area.x + area.width / 2 { area.right() - 9 } else { area.x };
            put(far_end, foot, Span::styled("? mistake", theme::FAINT));
        }
    }
}
