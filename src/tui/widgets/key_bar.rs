//! The bar of keys at the foot of every screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

/// How a key is described: by a word in the bar, and a line in the help. Either may be empty.
#[derive(Clone, Copy)]
pub struct KeyHint {
    pub label: &'static str,
    pub bar: &'static str,
    pub help: &'static str,
}

/// As many keys as fit. They give way from the end, but for the last two, which lead to help and out.
pub struct KeyBar<'a>(pub &'a [KeyHint]);

impl Widget for KeyBar<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let mut shown = Vec::from_iter(self.0.iter().filter(|hint| !hint.bar.is_empty()));
        loop {
            let entries = shown.iter().flat_map(|hint| {
                [Span::raw("  "), hint.label.bold(), Span::raw(" "), hint.bar.dim()]
            });
            let bar = Line::from_iter(entries.skip(1)).centered();
            if bar.width() <= area.width.into() {
                return bar.render(area, buffer);
            }
            shown.remove(shown.len().saturating_sub(3));
        }
    }
}
