//! The screens that only wait: for the other terminal, or for a puzzle.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::Style;
use ratatui::text::{Line, Text};

use super::keymap::{
    Mode, {self},
};
use super::terminal::look;
use super::text;
use crate::link;
use crate::link::Presence;
use crate::play::words;
use crate::session::Session;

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
        (look::drawable(&format!("{waiting} Send them this line:")), Style::new()),
        (invitation.line(), look::NOTICE),
        (format!("{}. You play X.", words::goal(game.rules())), look::FAINT),
        (look::drawable(&so_far.unwrap_or_default()), look::FAINT),
        (invitation.others().unwrap_or_default(), look::FAINT),
    ];
    draw_paragraphs(frame, &paragraphs, Mode::Waiting);
}

pub fn draw_wait(frame: &mut Frame<'_>, words: &str, mode: Mode) {
    draw_paragraphs(frame, &[(words.to_owned(), look::NOTICE)], mode);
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
