//! The bar of keys at the foot of every screen.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::text;

/// How a key is described: by a word in the bar, and a line in the help. Either may be empty.
#[derive(Clone, Copy)]
pub struct KeyHint {
    pub label: &'static str,
    pub bar: &'static str,
    pub help: &'static str,
}

/// As many keys as fit. They give way from the end, but for the last two, which lead to help and out.
pub struct KeyBar<'a>(pub &'a [KeyHint]);

const GAP: &str = "  ";

impl KeyBar<'_> {
    /// The entries that fit, and where each goes.
    fn entries(&self, area: Rect) -> Vec<(KeyHint, Rect)> {
        let width =
            |hint: &KeyHint| text::width(hint.label) + 1 + text::width(hint.bar) + text::width(GAP);
        let total = |hints: &[KeyHint]| {
            hints.iter().map(width).sum::<u16>().saturating_sub(text::width(GAP))
        };
        let mut shown = Vec::from_iter(self.0.iter().copied().filter(|hint| !hint.bar.is_empty()));
        while total(&shown) > area.width {
            shown.remove(shown.len().saturating_sub(3));
        }
        let mut x = area.x + (area.width - total(&shown)) / 2;
        let place = |hint: KeyHint| {
            x += width(&hint);
            (hint, Rect { x: x - width(&hint), width: width(&hint) - text::width(GAP), ..area })
        };
        shown.into_iter().map(place).collect()
    }

    /// The label of the key that is drawn at a position.
    pub fn label_at(&self, position: Position, area: Rect) -> Option<&'static str> {
        self.entries(area)
            .into_iter()
            .find(|(_, it)| it.contains(position))
            .map(|(hint, _)| hint.label)
    }
}

impl Widget for KeyBar<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        for (hint, area) in self.entries(area) {
            Line::from(vec![hint.label.bold(), Span::raw(" "), hint.bar.dim()])
                .render(area, buffer);
        }
    }
}
