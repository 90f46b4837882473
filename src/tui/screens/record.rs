//! The record screen.

use jiff::tz::TimeZone;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Text};

use crate::play::words::{self};
use crate::session::Session;
use crate::store;
use crate::tui::keymap::{
    Gesture, Local, Mode, {self},
};
use crate::tui::route::Route;
use crate::tui::terminal::input::Direction;
use crate::tui::widgets::{text, theme};

const WIDTH: u16 = 76;

pub struct RecordScreen {
    /// Each is a heading, and what is said under it.
    entries: Vec<(String, String)>,
    scrolled: usize,
}

impl RecordScreen {
    pub fn new(session: &Session) -> Self {
        session.store.refresh();
        let mut screen =
            Self { entries: vec![("Reading...".to_owned(), String::new())], scrolled: 0 };
        screen.read(session);
        screen
    }

    pub fn read(&mut self, session: &Session) {
        let Some(past) = session.store.whole_past() else { return };
        let zone = TimeZone::system();
        let rivalries = past.record.rivalries().into_iter();
        self.entries = rivalries
            .map(|it| (store::words::standing(it, &zone), store::words::form(it)))
            .collect();
        if self.entries.is_empty() {
            self.entries.push((store::words::EMPTY.to_owned(), String::new()));
        }
        self.entries.push((crate::puzzles::words::record(past.progress.into()), String::new()));
        self.entries.extend(past.skipped.iter().map(|it| (String::new(), words::sentence(it))));
    }

    pub fn handle(&mut self, gesture: &Gesture) -> Option<Route> {
        let Gesture::Command(command, _) = gesture else { return None };
        let scrolled = match command {
            Local::Go(Direction::Up | Direction::Left) => self.scrolled.saturating_sub(1),
            Local::Go(Direction::Down | Direction::Right) => self.scrolled + 1,
            Local::Jump(Direction::Up | Direction::Left) => 0,
            Local::Jump(Direction::Down | Direction::Right) => usize::MAX,
            Local::Close | Local::Confirm => return Some(Route::Back),
            Local::Answer(_) | Local::Ask(_) => self.scrolled,
        };
        self.scrolled = scrolled.min(self.entries.len() - 1);
        None
    }

    pub fn draw(&self, frame: &mut Frame<'_>) {
        let rows = [Constraint::Length(2), Constraint::Fill(1), Constraint::Length(1)];
        let [title, body, key_bar] = frame.area().layout(&Layout::vertical(rows));
        let body = body.centered_horizontally(Constraint::Length(WIDTH));
        let wrapped = |text: &str, indent: u16, style: Style| {
            let lines = text::wrap(&theme::drawable(text), body.width - indent).into_iter();
            lines.map(move |line| Line::styled(" ".repeat(indent.into()) + &line, style))
        };
        let lines = self.entries.iter().skip(self.scrolled).flat_map(|(heading, rest)| {
            let lines =
                wrapped(heading, 0, Style::new().bold()).chain(wrapped(rest, 2, Style::new()));
            lines.chain([Line::default()])
        });
        frame.render_widget(Line::from("The record").bold().centered(), title);
        frame.render_widget(Text::from_iter(lines.take(body.height.into())), body);
        frame.render_widget(keymap::bar(Mode::Reading, key_bar.width, |_| true), key_bar);
    }
}
