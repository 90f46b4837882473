//! The widgets beside the board: a card for each player, and the list of moves.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, Paragraph, Widget};

use crate::engine::Review;
use crate::game::{Board, Mark, Move, Status};
use crate::link::Presence;
use crate::play::{Player, words};
use crate::session::Session;
use crate::tui::widgets::text;
use crate::tui::widgets::theme::{
    Glyphs, {self},
};

/// A player's name and score, in the cursor's frame on their turn and the winning line's on a win.
pub struct Card<'a> {
    pub session: &'a Session,
    pub status: Status,
    pub mark: Mark,
    /// How the side is drawn, if not as its letter.
    pub stone: Option<&'a str>,
    pub glyphs: &'a Glyphs,
}

impl Card<'_> {
    pub const HEIGHT: u16 = 5;

    fn role(&self) -> Option<&'static str> {
        let presence = self.session.link.as_ref().map(|link| link.presence());
        match (self.session.controller().seats()[self.mark].player, presence) {
            (Player::Computer(level), _) => Some(level.name()),
            (Player::Person, presence) => presence.and(Some("you")),
            (Player::Remote, Some(Presence::Here)) => Some("online"),
            (Player::Remote, _) => Some("away"),
        }
    }
}

impl Widget for Card<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self { session, mark, glyphs, .. } = self;
        let game = session.controller().game();
        let colour = theme::mark(mark).bold().not_dim();
        let (pen, style) = match self.status {
            Status::Turn(side) if side == mark => (&glyphs.heavy, colour),
            Status::Won(side) if side == mark => (&glyphs.double, theme::WIN),
            _ => (&glyphs.thin, theme::FAINT),
        };
        let letter = mark.to_string();
        let title = Vec::from_iter([self.stone, Some(&letter), self.role()].into_iter().flatten());
        let all_time = session.store.all_time(session.controller());
        let all_time = all_time.map(|score| format!(" all time: {} ", score.wins(mark)));
        let block = Block::bordered()
            .border_set(pen.border())
            .border_style(style)
            .title(Line::styled(format!(" {} ", title.join(" ")), colour).centered())
            .title_bottom(
                Line::styled(all_time.unwrap_or_default(), Style::reset().dim()).centered(),
            );

        let lines = vec![
            Line::styled(text::shorten(game.name(mark), block.inner(area).width, glyphs), colour),
            Line::from(words::count(game.score().wins(mark), "win")),
            Line::styled(words::count(game.score().draws(), "draw"), theme::FAINT),
        ];
        Paragraph::new(lines).centered().block(block).render(area, buffer);
    }
}

/// The latest moves that fit, with each mistake flagged.
pub struct MoveList<'a> {
    pub board: &'a Board,
    pub review: Option<&'a Review>,
    /// The number of a move to keep in view.
    pub focus: Option<usize>,
    /// The number of the move whose position is on the board, if that may not be the last.
    pub shown: Option<usize>,
}

impl Widget for MoveList<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (rows, count) = (usize::from(area.height.saturating_sub(1)), self.board.moves().len());
        let focus = self.focus.map_or(count, |number| number.saturating_sub(rows.div_ceil(2)));
        let first = count.saturating_sub(rows).min(focus);
        let lines = self.board.history().skip(first).take(rows).map(|played| {
            let Move { number, mark, square } = played;
            let mut mistakes = self.review.iter().flat_map(|review| &review.mistakes);
            let flag = if mistakes.any(|mistake| mistake.played == played) { "?" } else { " " };
            let (pointer, style) = if self.shown == Some(number) {
                (">", Style::new().reversed())
            } else {
                (" ", Style::new())
            };
            Line::from(vec![
                Span::styled(format!("{pointer}{number:>3}  "), theme::FAINT),
                Span::styled(format!("{mark} "), theme::mark(mark).bold()),
                Span::styled(format!("{square:<3}"), style),
                Span::styled(format!(" {flag} "), theme::COACH),
            ])
        });
        let heading = (count > 0).then(|| Line::from("Moves".dim()));
        Text::from_iter(heading.into_iter().chain(lines)).centered().render(area, buffer);
    }
}
