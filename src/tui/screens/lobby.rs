//! The screens that only wait: for the other terminal, or for a puzzle.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::Style;
use ratatui::text::{Line, Text};

use crate::link;
use crate::link::Presence;
use crate::play::words;
use crate::session::Session;
use crate::tui::keymap::{
    Mode, {self},
};
use crate::tui::widgets::{text, theme};

pub fn draw(frame: &mut Frame<'_>, session: &Session) {
    let (controller, game) = (session.controller(), session.controller().game());
    let presence = session.link.as_ref().map_or(Presence::Awaited, |link| link.presence());
    let waiting = link::words::presence(presence, controller);
    let Some(invitation) = session.link.as_ref().and_then(|link| link.invitation()) else {
        return draw_wait(frame, &waiting, Mode::Waiting);
    };
    let has_begun = game.number() > 1 || !game.moves().is_empty();
    let so_far =
        has_begun.then(|| format!("So far: {}.", words::tally(game.score(), game.names())));
    let paragraphs = [
        (theme::drawable(&format!("{waiting} Send them this line:")), Style::new()),
        (invitation.line(), theme::NOTICE),
        (format!("{}. You play X.", words::goal(game.rules())), theme::FAINT),
        (theme::drawable(&so_far.unwrap_or_default()), theme::FAINT),
        (invitation.others().unwrap_or_default(), theme::FAINT),
    ];
    draw_paragraphs(frame, &paragraphs, Mode::Waiting);
}

pub fn draw_wait(frame: &mut Frame<'_>, words: &str, mode: Mode) {
    draw_paragraphs(frame, &[(words.to_owned(), theme::NOTICE)], mode);
}

fn draw_paragraphs(frame: &mut Frame<'_>, paragraphs: &[(String, Style)], mode: Mode) {
    let rows = [Constraint::Fill(1), Constraint::Length(1)];
    let [body, key_bar] = frame.area().layout(&Layout::vertical(rows));
    let gap = usize::from(body.height >= 14);
    let lines = paragraphs.iter().flat_map(|(words, style)| {
        let lines =
            text::wrap(words, body.width).into_iter().map(|line| Line::styled(line, *style));
        lines.chain(vec![Line::default(); gap])
    });
    let text = Text::from_iter(lines).centered();
    let area = body.centered_vertically(Constraint::Length(text.height() as u16));
    frame.render_widget(text, area);
    frame.render_widget(keymap::bar(mode, key_bar.width, |_| true), key_bar);
}
