//! The few keys that matter now, in the bottom row.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::text;
use crate::tui::theme::Theme;

const GAP: u16 = 3;

pub(crate) struct KeyBar<'a> {
    /// Each key's name and what it does. Where they do not all fit, the first are left out.
    pub keys: Vec<(String, &'static str)>,
    pub theme: &'a Theme,
}

impl KeyBar<'_> {
    pub fn index_at(&self, position: Position, area: Rect) -> Option<usize> {
        self.areas(area).into_iter().find(|(_, key)| key.contains(position)).map(|(index, _)| index)
    }

    fn areas(&self, area: Rect) -> Vec<(usize, Rect)> {
        let widths: Vec<u16> =
            self.keys.iter().map(|(key, does)| text::width(key) + 1 + text::width(does)).collect();
        let fits = |first: &usize| {
            widths[*first..].iter().map(|width| width + GAP).sum::<u16>() <= area.width + GAP
        };
        let first = (0..widths.len()).find(fits).unwrap_or(widths.len());
        let layout = Layout::horizontal(widths[first..].iter().copied().map(Constraint::Length));
        (first..).zip(area.layout_vec(&layout.spacing(GAP).flex(Flex::Center))).collect()
    }
}

impl Widget for &KeyBar<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        for (index, area) in self.areas(area) {
            let (key, does) = &self.keys[index];
            let does = Span::styled(format!(" {does}"), self.theme.quiet());
            Line::from(vec![key.as_str().bold(), does]).render(area, buffer);
        }
    }
}
