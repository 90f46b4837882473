//! What is shown in place of a screen that does not fit.

use ratatui::Frame;
use ratatui::layout::{Constraint, Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};

use super::Context;
use crate::tui::keymap::KeyHint;
use crate::tui::terminal::input::{Input, Key};
use crate::tui::widgets::key_bar::KeyBar;
use crate::tui::widgets::stage::SMALLEST_WINDOW;

/// It leads to the menu, where a smaller board can be chosen.
const MENU_KEY: Key = Key::Char('s');

pub fn holds(window: Rect, size: Size) -> bool {
    window.width >= size.width && window.height >= size.height
}

/// Whether an input still goes to the screen that has these keys.
pub fn lets_through(input: &Input, keys: &[KeyHint]) -> bool {
    *input == Input::Key(MENU_KEY) && keys.iter().any(|hint| hint.key == Some(MENU_KEY))
}

pub fn render(
    frame: &mut Frame<'_>,
    Size { width, height }: Size,
    keys: &[KeyHint],
    context: &Context,
) {
    let Context { window, ref theme, .. } = *context;
    let (problem, size) = match window.width {
        16.. => ("Window too small", format!("It needs {width}x{height}")),
        _ => ("too small", format!("{width}x{height}")),
    };
    let text = Text::from(vec![Line::from(problem).bold(), Line::styled(size, theme.quiet())]);
    frame.render_widget(text.centered(), window.centered_vertically(Constraint::Length(2)));
    if holds(window, SMALLEST_WINDOW) {
        let menu =
            lets_through(&Input::Key(MENU_KEY), keys).then(|| (MENU_KEY.to_string(), "menu"));
        let keys = menu.into_iter().chain([("q".to_owned(), "quit")]).collect();
        frame.render_widget(&KeyBar { keys, theme }, context.key_bar());
    }
}
