//! The record screen.

use jiff::tz::TimeZone;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Text};

use super::{Context, Effect, Screen};
use crate::session::Session;
use crate::store;
use crate::tui::keymap::{
    Binding, DIRECTIONS, bind, {self},
};
use crate::tui::terminal::input::{Direction, Input, Key};
use crate::tui::widgets::key_bar::KeyHint;
use crate::tui::widgets::text;

const WIDTH: u16 = 76;
const SCROLL_KEYS: &[Binding<Direction>] = &[bind("arrows", DIRECTIONS, "scroll", "scroll")];
const CLOSE_KEYS: &[Binding<()>] =
    &[bind("Esc", &[(Key::Esc, ()), (Key::Enter, ())], "back", "go back")];

pub struct RecordScreen {
    /// Each is a heading, and what is said under it.
    entries: Vec<(String, String)>,
    scrolled: usize,
}

impl RecordScreen {
    pub fn new(session: &mut Session) -> Self {
        let filter = store::record::Filter { player: None, only_counted: true, most: 500 };
        let found = session
            .store
            .call(move |archive| archive.read(|it| store::record::rivalries(it, filter)));
        let zone = TimeZone::system();
        let entry = |it| (store::words::standing(&it, &zone), store::words::form(&it));
        let mut entries = Vec::from_iter(found.into_iter().flatten().flatten().map(entry));
        entries.extend(entries.is_empty().then(|| (store::words::EMPTY.to_owned(), String::new())));
        Self { entries, scrolled: 0 }
    }
}

impl Screen for RecordScreen {
    fn handle(&mut self, input: &Input, _: &mut Context<'_>) -> Option<Effect> {
        let Input::Key(key) = *input else { return None };
        if keymap::find(CLOSE_KEYS, key).is_some() {
            return Some(Effect::Back);
        }
        self.scrolled = match keymap::find(SCROLL_KEYS, key)? {
            Direction::Up | Direction::Left => self.scrolled.saturating_sub(1),
            Direction::Down | Direction::Right => (self.scrolled + 1).min(self.entries.len() - 1),
        };
        None
    }

    fn draw(&self, frame: &mut Frame<'_>, context: &Context<'_>) {
        let rows = [Constraint::Length(2), Constraint::Fill(1), Constraint::Length(1)];
        let [title, body, _] = context.area.layout(&Layout::vertical(rows));
        let body = body.centered_horizontally(Constraint::Length(WIDTH));
        let wrapped = |text: &str, indent: u16, style: Style| {
            let lines = text::wrap(text, body.width - indent).into_iter();
            lines.map(move |line| Line::styled(" ".repeat(indent.into()) + &line, style))
        };
        let lines = self.entries.iter().skip(self.scrolled).flat_map(|(heading, rest)| {
            let lines =
                wrapped(heading, 0, Style::new().bold()).chain(wrapped(rest, 2, Style::new()));
            lines.chain([Line::default()])
        });
        frame.render_widget(Line::from("The record").bold().centered(), title);
        frame.render_widget(Text::from_iter(lines.take(body.height.into())), body);
    }

    fn keys(&self, _: &Context<'_>) -> Vec<KeyHint> {
        [keymap::hints(SCROLL_KEYS, |_| true), keymap::hints(CLOSE_KEYS, |()| true)].concat()
    }
}
