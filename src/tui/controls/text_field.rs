//! A text field that holds only printable text, within a limit.

use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::{Block, Padding, Paragraph};
use tui_input::{Input, InputRequest};

use crate::game::{Name, NameError, printable};
use crate::tui::widgets::text;
use crate::tui::widgets::theme::{self, Glyphs};

/// Far more than an invitation needs, with any words round it.
const MOST_BYTES: usize = 4096;

pub struct TextField {
    input: Input,
    is_name: bool,
}

impl TextField {
    /// It can only ever hold a valid name.
    pub fn for_name(name: &Name) -> Self {
        Self { input: Input::new(name.to_string()), is_name: true }
    }

    pub fn for_text(text: String) -> Self {
        Self { input: Input::new(text), is_name: false }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    pub fn name(&self) -> Name {
        self.input.value().parse().unwrap_or_default()
    }

    pub fn edit(&mut self, request: InputRequest) -> Result<(), NameError> {
        let mut edited = self.input.clone();
        edited.handle(request);
        if self.is_name {
            Name::check_length(edited.value())?;
        }
        if edited.value().len() <= MOST_BYTES {
            self.input = edited;
        }
        Ok(())
    }

    /// Inserts as much of the text as there is room for.
    pub fn insert(&mut self, text: &str) -> Result<(), NameError> {
        text.chars()
            .filter_map(printable)
            .take(MOST_BYTES)
            .try_for_each(|character| self.edit(InputRequest::InsertChar(character)))
    }

    /// In a box if `area` has the rows, and otherwise underlined. An empty field shows `placeholder`.
    pub fn draw(
        &self,
        frame: &mut Frame<'_>,
        mut area: Rect,
        focus: Option<Style>,
        placeholder: &str,
        glyphs: &Glyphs,
    ) {
        if area.height > 1 {
            let pen = if focus.is_some() { &glyphs.heavy } else { &glyphs.thin };
            let block = Block::bordered()
                .border_set(pen.border())
                .border_style(focus.unwrap_or(theme::FAINT))
                .padding(Padding::horizontal(1));
            frame.render_widget(&block, area);
            area = block.inner(area);
        } else {
            area = area.inner(Margin::new(1, 0));
            frame.buffer_mut().set_style(area, Style::new().underlined());
        }
        if self.text().is_empty() {
            frame.render_widget(Span::styled(placeholder, theme::FAINT.italic()), area);
        }
        self.draw_text(frame, area, focus.is_some(), glyphs);
    }

    /// With the focus, the text scrolls to keep the caret in view.
    fn draw_text(&self, frame: &mut Frame<'_>, area: Rect, has_focus: bool, glyphs: &Glyphs) {
        if has_focus {
            let scroll = self.input.visual_scroll(area.width.saturating_sub(1).into());
            let name = theme::drawable(self.input.value());
            frame.render_widget(Paragraph::new(name).scroll((0, scroll as u16)), area);
            frame.set_cursor_position((
                area.x + self.input.visual_cursor().saturating_sub(scroll) as u16,
                area.y,
            ));
        } else {
            frame.render_widget(
                Paragraph::new(text::shorten(self.input.value(), area.width, glyphs)),
                area,
            );
        }
    }
}
