//! The title, between a cross and a nought.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::buttons::middle_row;
use super::lettering::Lettering;
use super::paint::{Painter, Shape, Tile};
use crate::game::Mark;
use crate::tui::theme::{Blocks, Theme};

/// It is as large as its area allows.
pub struct Logo<'a>(pub &'a Theme);

/// One mark on a tile that fills the area's height.
pub struct Badge<'a>(pub Mark, pub &'a Theme);

impl Widget for Logo<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self(theme) = self;
        let badge = (2 * area.height).saturating_sub(1);
        let title =
            |scale: u16| Lettering { text: "TIC TAC TOE", scale, style: Style::new(), theme };
        let fits = |title: &Lettering<'_>| {
            theme.glyphs.blocks != Blocks::Ascii
                && title.size().height < area.height
                && title.size().width + 2 * badge + 8 <= area.width
        };
        let large = [2, 1].map(title).into_iter().find(fits);
        let words = if area.width >= 48 { "T I C   T A C   T O E" } else { "TIC TAC TOE" };
        let width = large.as_ref().map_or(words.len() as u16, |title| title.size().width);
        let gap = large.as_ref().map_or(3, |title| 4 * title.scale);
        let layout = Layout::horizontal([badge, width, badge].map(Constraint::Length));
        let [left, middle, right] = area.layout(&layout.spacing(gap).flex(Flex::Center));
        match large {
            Some(title) => title.render(middle, buffer),
            None => Line::from(words).bold().render(middle_row(middle), buffer),
        }
        Badge(Mark::X, theme).render(left, buffer);
        Badge(Mark::O, theme).render(right, buffer);
    }
}

impl Widget for Badge<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self(mark, theme) = self;
        if area.height < 3 {
            return Line::styled(mark.to_string(), theme.player(mark).bold())
                .centered()
                .render(area, buffer);
        }
        let square = area.centered_horizontally(Constraint::Length(2 * area.height - 1));
        let tile = Tile::over(square, -1.0);
        let mut painter = Painter::new(square, theme.glyphs.blocks);
        painter.paint(&Shape::Tile(tile), theme.colours.tile);
        for stroke in Shape::mark(mark, tile, 1.0, 1.0) {
            painter.paint(&stroke, theme.colours.marks[mark]);
        }
        painter.render(square, buffer);
    }
}
