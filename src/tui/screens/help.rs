//! The help: the goal of the game, and the keys of the screen beneath.

use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Padding, Paragraph};

use super::{Context, Effect, Needs, Screen};
use crate::game::Rules;
use crate::play::words;
use crate::tui::keymap::{self, Binding, bind};
use crate::tui::terminal::input::{Direction, Input, Key};
use crate::tui::widgets::key_bar::KeyHint;
use crate::tui::widgets::{text, theme};

const WIDTH: u16 = 58;
const LABEL_WIDTH: usize = 9;
/// The columns taken by the border, and a space inside it.
const SIDES: u16 = 4;
const CLOSE_KEYS: &[Binding<()>] =
    &[bind("Esc", &[(Key::Esc, ()), (Key::Enter, ()), (Key::Char(' '), ())], "close", "")];

pub struct Help {
    rules: Option<Rules>,
    advice: String,
    keys: Vec<KeyHint>,
    scrolled: u16,
}

impl Help {
    pub fn new(rules: Option<Rules>, advice: String, mut keys: Vec<KeyHint>) -> Self {
        keys.retain(|hint| !hint.help.is_empty());
        Self { rules, advice, keys, scrolled: 0 }
    }

    fn lines(&self, window: Rect) -> Vec<Line<'static>> {
        let columns = window.width.min(WIDTH).saturating_sub(SIDES);
        let mut lines = Vec::new();
        let rules =
            if self.rules.is_some_and(Rules::is_ultimate) { words::ULTIMATE_RULES } else { "" };
        for paragraph in [&self.advice, rules].into_iter().filter(|it| !it.is_empty()) {
            lines.extend(text::wrap(paragraph, columns).into_iter().map(Line::from));
            lines.push(Line::default());
        }
        for &KeyHint { label, help: meaning, .. } in &self.keys {
            let rows = text::wrap(meaning, columns.saturating_sub(LABEL_WIDTH as u16));
            lines.extend(rows.into_iter().enumerate().map(|(row, meaning)| {
                let label = if row == 0 { label } else { "" };
                Line::from(vec![format!("{label:LABEL_WIDTH$}").bold(), meaning.into()])
            }));
        }
        lines
    }
}

impl Screen for Help {
    fn handle(&mut self, input: &Input, context: &mut Context<'_>) -> Option<Effect> {
        let scrolled = match *input {
            Input::Click(_) => return Some(Effect::Back),
            Input::Key(key) if keymap::find(CLOSE_KEYS, key).is_some() => {
                return Some(Effect::Back);
            }
            Input::Key(key) => match keymap::direction(key)? {
                Direction::Up | Direction::Left => self.scrolled.saturating_sub(1),
                Direction::Down | Direction::Right => self.scrolled + 1,
            },
            Input::Wheel(_) | Input::Paste(_) => self.scrolled,
        };
        self.scrolled = scrolled.min(hidden_rows(&self.lines(context.area), context.area));
        None
    }

    fn draw(&self, frame: &mut Frame<'_>, context: &Context<'_>) {
        let (window, glyphs) = (context.area, context.glyphs);
        let lines = self.lines(window);
        let hidden = hidden_rows(&lines, window);
        let margin = u16::from(usize::from(window.height) >= lines.len() + 6);
        let height = lines.len() as u16 + 2 + 2 * margin;
        let area = window.centered(Constraint::Length(WIDTH), Constraint::Length(height));
        let footer = if hidden > 0 { " arrows scroll " } else { " Esc closes " };
        let block = Block::bordered()
            .border_set(glyphs.thin.border())
            .padding(Padding::symmetric(1, margin))
            .title(
                Line::from(format!(
                    " {} ",
                    self.rules.map_or("Keys".to_owned(), words::how_to_win)
                ))
                .bold()
                .centered(),
            )
            .title_bottom(Line::from(footer).centered());
        frame.buffer_mut().set_style(window, theme::FAINT.not_bold());
        frame.render_widget(Clear, area);
        frame.render_widget(
            Paragraph::new(lines).block(block).scroll((self.scrolled.min(hidden), 0)),
            area,
        );
    }

    fn keys(&self, _: &Context<'_>) -> Vec<KeyHint> {
        keymap::hints(CLOSE_KEYS, |()| true)
    }

    fn needs(&self, _: &Context<'_>) -> Needs {
        Needs { backdrop: true, ..Needs::default() }
    }

    fn help(&self, _: &Context<'_>, _: Vec<KeyHint>) -> Effect {
        Effect::Back
    }
}

fn hidden_rows(lines: &[Line<'_>], window: Rect) -> u16 {
    (lines.len() as u16 + 2).saturating_sub(window.height)
}
