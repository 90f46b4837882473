//! Who was ahead after each move, as a curve between the two players' names.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::symbols::Marker;
use ratatui::text::Line;
use ratatui::widgets::Widget;
use ratatui::widgets::canvas::{self, Canvas};

use super::text;
use crate::game::{Mark, Names};
use crate::tui::theme::{Blocks, Theme};

pub(crate) struct Graph<'a> {
    /// X's chance in each position, from 0 to 100, where it is known.
    pub chances: Vec<Option<u8>>,
    /// The position that is on the board.
    pub shown: usize,
    pub names: &'a Names,
    pub theme: &'a Theme,
}

impl Graph<'_> {
    /// The position under a click.
    pub fn position_at(&self, position: Position, area: Rect) -> Option<usize> {
        let share = f64::from(position.x.checked_sub(area.x)?) / f64::from(area.width.max(2) - 1);
        area.contains(position).then(|| (share * self.last()).round() as usize)
    }

    fn last(&self) -> f64 {
        self.chances.len().saturating_sub(1).max(1) as f64
    }

    /// The chance at a point between two positions.
    fn chance_at(&self, moves: f64) -> Option<f64> {
        let known = |moves: f64| self.chances.get(moves as usize).copied().flatten().map(f64::from);
        Some(known(moves.floor())? * (1.0 - moves.fract()) + known(moves.ceil())? * moves.fract())
    }
}

impl Widget for &Graph<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Graph { theme, names, .. } = *self;
        let [top, plot, bottom] = area.layout(&Layout::vertical([Length(1), Fill(1), Length(1)]));
        for (mark, row) in [(Mark::X, top), (Mark::O, bottom)] {
            let name = text::shorten(&names[mark], area.width.saturating_sub(9), theme);
            Line::styled(format!("good for {name}"), theme.player(mark)).render(row, buffer);
        }
        let marker = match theme.glyphs.blocks {
            Blocks::All => Marker::Braille,
            Blocks::Halves => Marker::HalfBlock,
            Blocks::Ascii => Marker::Custom('*'),
        };
        let steps = 2 * plot.width;
        let curve = |context: &mut canvas::Context<'_>| {
            for step in 0..steps {
                let [from, to] =
                    [step, step + 1].map(|step| self.last() * f64::from(step) / f64::from(steps));
                if let (Some(before), Some(after)) = (self.chance_at(from), self.chance_at(to)) {
                    let ahead = if before + after >= 100.0 { Mark::X } else { Mark::O };
                    context.draw(&canvas::Line::new(
                        from,
                        before,
                        to,
                        after,
                        theme.colours.marks[ahead],
                    ));
                }
            }
        };
        let canvas = Canvas::default().marker(marker).background_color(theme.colours.tile);
        canvas
            .x_bounds([0.0, self.last()])
            .y_bounds([0.0, 100.0])
            .paint(curve)
            .render(plot, buffer);

        // The level line and the position shown go behind the curve.
        let now = plot.x
            + (self.shown as f64 / self.last() * f64::from(plot.width.max(1) - 1)).round() as u16;
        for position in plot.positions() {
            let cell = &mut buffer[position];
            let is_bare = cell.symbol() == " ";
            if position.x == now {
                cell.set_bg(theme.colours.lit);
            }
            if is_bare && position.x == now && !theme.is_painted() {
                cell.set_symbol(theme.glyphs.lines.vertical);
            } else if is_bare && position.y == plot.y + plot.height / 2 {
                cell.set_symbol(theme.glyphs.point).set_fg(theme.colours.faint);
            }
        }
    }
}
