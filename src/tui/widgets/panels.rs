//! The widgets beside the board: a card for each player, and the list of moves.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, Paragraph, Widget};

use crate::game::{Board, Mark, Move, Status};
use crate::tui::widgets::text;
use crate::tui::widgets::theme::{self, Glyphs};

/// A player's name and score, in the cursor's frame on their turn and the winning line's on a win.
pub struct Card {
    pub name: String,
    /// A computer's level, or where a person is.
    pub role: Option<&'static str>,
    pub wins: String,
    pub draws: String,
    pub footnote: String,
}

/// A card as it is drawn beside a board.
pub struct CardView<'a> {
    pub card: &'a Card,
    pub mark: Mark,
    pub status: Status,
    /// How the side is drawn, if not as its letter.
    pub stone: Option<&'a str>,
    pub glyphs: &'a Glyphs,
}

impl CardView<'_> {
    pub const HEIGHT: u16 = 5;
}

impl Widget for CardView<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self { card, mark, glyphs, .. } = self;
        let colour = theme::mark(mark).bold().not_dim();
        let (pen, style) = match self.status {
            Status::Turn(side) if side == mark => (&glyphs.heavy, colour),
            Status::Won(side) if side == mark => (&glyphs.double, theme::WIN),
            _ => (&glyphs.thin, theme::FAINT),
        };
        let letter = mark.to_string();
        let title = Vec::from_iter([self.stone, Some(&letter), card.role].into_iter().flatten());

        let fits = text::width(&card.footnote) + 2 <= area.width;
        let footnote = if fits { card.footnote.as_str() } else { "" };
        let block = Block::bordered()
            .border_set(pen.border())
            .border_style(style)
            .title(Line::styled(format!(" {} ", title.join(" ")), colour).centered())
            .title_bottom(Line::styled(footnote, Style::reset().dim()).centered());

        let lines = vec![
            Line::styled(text::shorten(&card.name, block.inner(area).width, glyphs), colour),
            Line::from(card.wins.as_str()),
            Line::styled(card.draws.as_str(), theme::FAINT),
        ];
        Paragraph::new(lines).centered().block(block).render(area, buffer);
    }
}

/// The latest moves that fit, with each mistake flagged.
#[derive(Clone)]
pub struct MoveList<'a> {
    pub board: &'a Board,
    /// The numbers of the moves that were mistakes.
    pub mistakes: Vec<usize>,
    /// The number of a move to keep in view.
    pub focus: Option<usize>,
}

impl Widget for MoveList<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (rows, count) = (usize::from(area.height.saturating_sub(1)), self.board.moves().len());
        let focus = self.focus.map_or(count, |number| number.saturating_sub(rows.div_ceil(2)));
        let first = count.saturating_sub(rows).min(focus);
        let lines = self.board.history().skip(first).take(rows).map(|played| {
            let Move { number, mark, square } = played;
            let flag = if self.mistakes.contains(&number) { "?" } else { " " };

            Line::from(vec![
                Span::styled(format!("{number:>4}  "), theme::FAINT),
                Span::styled(format!("{mark} "), theme::mark(mark).bold()),
                Span::raw(format!("{square:<3}")),
                Span::styled(format!(" {flag} "), theme::ADVICE),
            ])
        });
        let heading = (count > 0).then(|| Line::from("Moves".dim()));
        Text::from_iter(heading.into_iter().chain(lines)).centered().render(area, buffer);
    }
}
