//! The help: the goal of the game, and the keys that work on the screen beneath.

use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Padding, Paragraph};

use crate::game::Rules;
use crate::play::words;
use crate::tui::cursor;
use crate::tui::keymap::{
    Gesture, Local, Mode, {self},
};
use crate::tui::terminal::input::Direction;
use crate::tui::widgets::text;
use crate::tui::widgets::theme::{
    Glyphs, {self},
};

const WIDTH: u16 = 58;
const LABEL_WIDTH: usize = 9;
/// The border, and a space inside it.
const SIDES: u16 = 4;

#[derive(Clone, Copy)]
pub struct Help {
    mode: Mode,
    rules: Rules,
    scrolled: u16,
}

impl Help {
    pub fn new(mode: Mode, rules: Rules) -> Self {
        // Whoever asks on the set-up screen wants to know how to play.
        Self { mode: if mode == Mode::Choosing { Mode::Playing } else { mode }, rules, scrolled: 0 }
    }

    /// The help after a gesture, or `None` if that closed it.
    pub fn handle(self, gesture: &Gesture, area: Rect) -> Option<Self> {
        let scrolled = match gesture {
            Gesture::Command(Local::Close | Local::Confirm, _) => return None,
            Gesture::Click(_) | Gesture::Point(_) => return None,
            Gesture::Command(Local::Go(Direction::Up), _) => self.scrolled.saturating_sub(1),
            Gesture::Command(Local::Go(Direction::Down), _) => self.scrolled + 1,
            Gesture::Command(..) | Gesture::Key(_) | Gesture::Paste(_) => self.scrolled,
        };
        Some(Self { scrolled: scrolled.min(hidden_rows(&self.lines(area), area)), ..self })
    }

    pub fn draw(self, frame: &mut Frame<'_>, glyphs: &Glyphs) {
        let window = frame.area();
        let lines = self.lines(window);
        let hidden = hidden_rows(&lines, window);
        let margin = u16::from(usize::from(window.height) >= lines.len() + 6);
        let height = lines.len() as u16 + 2 + 2 * margin;
        let area = window.centered(Constraint::Length(WIDTH), Constraint::Length(height));
        let footer = if hidden > 0 { " arrows scroll " } else { " Esc closes " };
        let block = Block::bordered()
            .border_set(glyphs.thin.border())
            .padding(Padding::symmetric(1, margin))
            .title(Line::from(format!(" {} ", words::how_to_win(self.rules))).bold().centered())
            .title_bottom(Line::from(footer).centered());
        frame.buffer_mut().set_style(window, theme::FAINT.not_bold());
        frame.render_widget(Clear, area);
        frame.render_widget(
            Paragraph::new(lines).block(block).scroll((self.scrolled.min(hidden), 0)),
            area,
        );
    }

    fn lines(self, window: Rect) -> Vec<Line<'static>> {
        let columns = window.width.min(WIDTH).saturating_sub(SIDES);
        let mut lines = Vec::new();
        if self.rules.is_ultimate() {
            lines.extend(text::wrap(words::ULTIMATE_RULES, columns).into_iter().map(Line::from));
            lines.push(Line::default());
        }
        let mut entries = Vec::from_iter(keymap::bindings(self.mode).map(|it| (it.label, it.help)));
        entries.retain(|(_, meaning)| !meaning.is_empty());
        if matches!(self.mode, Mode::Playing | Mode::Solving) {
            entries.insert(2, cursor::typing_help(self.rules));
        }
        for (label, meaning) in entries {
            let rows = text::wrap(meaning, columns.saturating_sub(LABEL_WIDTH as u16));
            lines.extend(rows.into_iter().enumerate().map(|(row, meaning)| {
                let label = if row == 0 { label } else { "" };
                Line::from(vec![format!("{label:LABEL_WIDTH$}").bold(), meaning.into()])
            }));
        }
        lines
    }
}

fn hidden_rows(lines: &[Line<'_>], window: Rect) -> u16 {
    (lines.len() as u16 + 2).saturating_sub(window.height)
}
