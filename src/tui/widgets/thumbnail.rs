//! A board at a glance, in whatever room there is.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::Length;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::grid::{Grid, Picture, Scale};
use super::theme::{self, Glyphs};
use crate::game::{Board, Square};

/// It is a preview, and so stays small in a large window.
const TALLEST: u16 = 20;

pub struct Thumbnail<'a> {
    pub board: &'a Board,
    pub glyphs: &'a Glyphs,
}

impl Widget for Thumbnail<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let rules = self.board.rules();
        let fits = |scale: &Scale| {
            let size = scale.size(rules);
            size.width <= area.width && size.height <= area.height.min(TALLEST)
        };
        let Some(scale) = Scale::all(rules, area.height).find(fits) else {
            return self.render_letters(area, buffer);
        };
        let (size, picture) =
            (scale.size(rules), Picture { is_over: true, ..Picture::of(self.board) });
        let top = Rect { height: size.height, ..area }.centered_horizontally(Length(size.width));
        Grid { picture: &picture, scale, glyphs: self.glyphs }.render(top, buffer);
    }
}

impl Thumbnail<'_> {
    /// One character a square. If even that is too tall, it shows the rows round the last move.
    fn render_letters(self, area: Rect, buffer: &mut Buffer) {
        let (board, rules) = (self.board, self.board.rules());
        let winning = board.winning_lines().concat();
        let gap = if 2 * u16::from(rules.width()) <= area.width { " " } else { "" };
        let draw = |square: Square| match board.mark_at(square) {
            Some(mark) if winning.contains(&square) => {
                Span::styled(mark.to_string(), theme::mark(mark).reversed())
            }
            Some(mark) => Span::styled(mark.to_string(), theme::mark(mark).bold()),
            None => Span::styled(self.glyphs.empty_square, theme::FAINT),
        };
        let shown = area.height.min(rules.height().into()) as u8;
        let last = board.moves().last().map_or(0, |last| rules.row_from_top(last.row()));
        let first = last.saturating_sub(shown / 2).min(rules.height() - shown);
        let rows = (first..first + shown).map(|row| {
            let squares = rules.squares().filter(|it| it.row() == rules.row_from_top(row));
            Line::from_iter(squares.flat_map(|it| [draw(it), Span::raw(gap)]))
        });
        Text::from_iter(rows).centered().render(area, buffer);
    }
}
