//! The lines and labels of a board: ruled between squares, or struck through them.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::symbols::line;

use super::Geometry;
use crate::tui::widgets::paint::{Point, Shape};
use crate::tui::widgets::text::write_at;

/// Rules the lines between the squares of `area`.
pub fn rule(area: Rect, pitch: u16, set: &line::Set<'_>, style: Style, buffer: &mut Buffer) {
    for position in area.positions() {
        let is_across = (position.y - area.y + 1).is_multiple_of(pitch);
        let is_down = (position.x - area.x + 1).is_multiple_of(2 * pitch);
        let symbol = match (is_across, is_down) {
            (true, true) => set.cross,
            (true, false) => set.horizontal,
            (false, true) => set.vertical,
            (false, false) => continue,
        };
        buffer[position].set_symbol(symbol).set_style(style);
    }
}

/// A stroke through two points and `overhang` past each, as far as it has been `drawn`.
pub fn strike(first: Point, last: Point, overhang: f32, width: f32, drawn: f32) -> Shape {
    let share = overhang / first.distance(last);
    let from = first.towards(last, -share);
    Shape::Stroke { from, to: from.towards(last.towards(first, -share), drawn), width }
}

/// Writes the rows' numbers on the left and the columns' letters below. Those of the cursor's
/// square get the style `chosen`.
pub fn label(
    geometry: &Geometry,
    cursor: Option<Position>,
    style: Style,
    chosen: Style,
    buffer: &mut Buffer,
) {
    let rules = geometry.rules;
    for square in rules.squares().filter(|square| square.column() == 0 || square.row() == 0) {
        let middle = geometry.middle(square);
        if square.column() == 0 {
            let is_chosen = cursor.is_some_and(|cursor| cursor.y == middle.y);
            let position = Position::new(geometry.area.x + 2, middle.y);
            let number = format!("{:>2}", square.row() + 1);
            write_at(position, &number, if is_chosen { chosen } else { style }, buffer);
        }
        if square.row() == 0 {
            let is_chosen = cursor.is_some_and(|cursor| cursor.x == middle.x);
            let position = Position::new(middle.x, geometry.area.bottom() - 1);
            write_at(
                position,
                &square.letter().to_string(),
                if is_chosen { chosen } else { style },
                buffer,
            );
        }
    }
}
