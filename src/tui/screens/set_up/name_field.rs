//! A text field that can only ever hold a valid name.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::widgets::Paragraph;
use tui_input::{Input, InputRequest};

use crate::game::{Name, NameError, printable};
use crate::tui::widgets::text;
use crate::tui::widgets::theme::{
    Glyphs, {self},
};

pub struct NameField(Input);

impl NameField {
    pub fn new(name: &Name) -> Self {
        Self(Input::new(name.to_string()))
    }

    pub fn name(&self) -> Name {
        self.0.value().parse().unwrap_or_default()
    }

    pub fn edit(&mut self, request: InputRequest) -> Result<(), NameError> {
        let mut edited = self.0.clone();
        edited.handle(request);
        Name::check_length(edited.value())?;
        self.0 = edited;
        Ok(())
    }

    /// Inserts as much of the text as there is room for.
    pub fn insert(&mut self, text: &str) -> Result<(), NameError> {
        text.chars()
            .filter_map(printable)
            .try_for_each(|character| self.edit(InputRequest::InsertChar(character)))
    }

    /// With the focus, the text scrolls to keep the caret in view.
    pub fn draw(&self, frame: &mut Frame<'_>, area: Rect, has_focus: bool, glyphs: &Glyphs) {
        if has_focus {
            let scroll = self.0.visual_scroll(area.width.saturating_sub(1).into());
            let name = theme::drawable(self.0.value());
            frame.render_widget(Paragraph::new(name).scroll((0, scroll as u16)), area);
            frame.set_cursor_position((
                area.x + self.0.visual_cursor().saturating_sub(scroll) as u16,
                area.y,
            ));
        } else {
            frame.render_widget(
                Paragraph::new(text::shorten(self.0.value(), area.width, glyphs)),
                area,
            );
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.value().is_empty()
    }
}
