//! Smooth shapes in character cells.
//!
//! A [`Painter`] samples each cell at 4 by 8 points, and notes which colour covers which. Then `fit`
//! finds the block character and the two colours that come nearest. Whatever has not been painted
//! keeps the terminal's own background.

mod fit;
mod shape;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Color;
use ratatui::widgets::Widget;

pub use shape::{Point, Shape, Tile};

use crate::tui::theme::Blocks;

/// One bit for each sample of a cell, in reading order.
type Samples = u32;
/// No sample is further than this from the middle of its cell.
const REACH: f32 = 1.0;

pub(crate) struct Painter {
    area: Rect,
    blocks: Blocks,
    cells: Vec<Paint>,
}

#[derive(Clone, Default)]
struct Paint {
    /// The colours in a cell, and the samples at which each shows.
    layers: Vec<(Color, Samples)>,
    has_fine_detail: bool,
}

impl Painter {
    pub fn new(area: Rect, blocks: Blocks) -> Self {
        Self { area, blocks, cells: vec![Paint::default(); area.area() as usize] }
    }

    /// Paints a shape over what is there. The colour `Reset` paints nothing.
    pub fn paint(&mut self, shape: &Shape, colour: Color) {
        if colour == Color::Reset {
            return;
        }
        for position in shape.cells().intersection(self.area).positions() {
            let covered = samples_inside(shape, position);
            if covered != 0 {
                let row = usize::from(position.y - self.area.y) * usize::from(self.area.width);
                let cell = &mut self.cells[row + usize::from(position.x - self.area.x)];
                cell.has_fine_detail |= shape.is_fine();
                cell.layers.retain_mut(|(_, showing)| {
                    *showing &= !covered;
                    *showing != 0
                });
                cell.layers.push((colour, covered));
            }
        }
    }
}

fn samples_inside(shape: &Shape, cell: Position) -> Samples {
    let middle = Point::middle_of(cell);
    let distance = shape.distance(middle);
    if distance.abs() > REACH {
        return if distance < 0.0 { Samples::MAX } else { 0 };
    }
    let is_inside = |sample: &u8| {
        let right = (f32::from(sample % 4) - 1.5) / 4.0;
        let down = (f32::from(sample / 4) - 3.5) / 4.0;
        shape.distance(middle.offset(right, down)) < 0.0
    };
    (0..32).filter(is_inside).map(|sample| 1 << sample).sum()
}

impl Widget for &Painter {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        for (position, paint) in self.area.positions().zip(&self.cells) {
            if area.contains(position)
                && let Some((symbol, ink, fill)) =
                    fit::nearest(&paint.layers, self.blocks, paint.has_fine_detail)
                && let Some(cell) = buffer.cell_mut(position)
            {
                cell.reset();
                cell.set_char(symbol).set_fg(ink).set_bg(fill);
            }
        }
    }
}
