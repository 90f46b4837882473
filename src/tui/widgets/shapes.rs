//! Pictures in half blocks, whose pixels are about square: the marks, and the title.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use crate::game::Mark;
use crate::tui::widgets::theme::{self, Glyphs};

/// A character as two pixels: the upper, the lower, or both.
const HALF_BLOCKS: [&str; 3] = ["▀", "▄", "█"];

/// Draws the pixels for which `is_lit(x, y)`; there are two to each row.
fn paint(area: Rect, buffer: &mut Buffer, style: Style, is_lit: impl Fn(i32, i32) -> bool) {
    for position in area.intersection(buffer.area).positions() {
        let (x, y) = (i32::from(position.x - area.x), i32::from(position.y - area.y) * 2);
        let pixels = usize::from(is_lit(x, y)) + 2 * usize::from(is_lit(x, y + 1));
        if pixels > 0 {
            buffer[position].set_symbol(HALF_BLOCKS[pixels - 1]).set_style(style);
        }
    }
}

/// Twice the distance of place `index` from the middle of `count` places.
fn off_centre(index: i32, count: u16) -> i32 {
    (2 * index + 1 - i32::from(count)).abs()
}

/// Draws a mark in the middle of `area`, as large as leaves a margin.
pub fn mark(mark: Mark, area: Rect, buffer: &mut Buffer, style: Style, glyphs: &Glyphs) {
    let rows = match (area.height, glyphs.has_half_blocks, mark) {
        (1, _, Mark::X) => "X",
        (1, _, Mark::O) => "O",
        // In half blocks a cross of this size is only a blob, so these are quarters.
        (2, true, Mark::X) if glyphs.has_quadrants => "▝▚▞▘\n▗▞▚▖",
        (2, true, Mark::O) if glyphs.has_quadrants => "▗▀▀▖\n▝▄▄▘",
        (_, true, _) => return mark_in_blocks(mark, area, buffer, style),
        (_, false, _) => return mark_in_letters(mark, area, buffer, style),
    };
    let lines = rows.lines().map(|row| Line::from(Span::styled(row, style)));
    Text::from_iter(lines).centered().render(area, buffer);
}

fn mark_in_blocks(mark: Mark, area: Rect, buffer: &mut Buffer, style: Style) {
    let radius = i32::from((3 * area.height).div_ceil(4));
    let stroke = radius / 2;
    // A stroke of an even width makes an X with heavy uprights, and the O is given the same.
    let hole_width = f64::from(radius) - 0.9 * f64::from(stroke);
    let hole_height = hole_width + if stroke % 2 == 0 { 0.6 } else { 0.0 };
    paint(area, buffer, style, |x, y| {
        // Both shapes are symmetric, so this is one quarter, in pixels from the middle.
        let (x, y) = (off_centre(x, area.width) / 2, off_centre(y, 2 * area.height) / 2);
        let is_within = |width: f64, height: f64| {
            ((f64::from(x) + 0.5) / width).hypot((f64::from(y) + 0.5) / height) < 1.0
        };
        match mark {
            Mark::X => x.max(y) < radius && (0..stroke).contains(&(x - y + stroke / 2)),
            Mark::O => {
                is_within(radius.into(), radius.into()) && !is_within(hole_width, hole_height)
            }
        }
    });
}

/// Draws a mark out of its own letter, for ASCII, which has nothing that passes for a half block.
fn mark_in_letters(mark: Mark, area: Rect, buffer: &mut Buffer, style: Style) {
    let radius = f64::from(area.height);
    for position in area.intersection(buffer.area).positions() {
        let x = f64::from(off_centre((position.x - area.x).into(), area.width)) / 2.0;
        let y = f64::from(off_centre((position.y - area.y).into(), area.height));
        let is_lit = match mark {
            Mark::X => (x - y).abs() < 1.0,
            Mark::O => (radius - 2.0..radius).contains(&x.hypot(y)),
        };
        if is_lit {
            buffer[position].set_symbol(&mark.to_string()).set_style(style);
        }
    }
}

pub const TITLE_WIDTH: u16 = TITLE[0].len() as u16;
pub const TITLE_HEIGHT: u16 = 3;

/// Each pixel is named for the mark whose colour it takes, or `#` for the terminal's own.
const TITLE: [&str; 6] = [
    "xxxxxx xx  xxxx    ######  ###   ####    oooooo  ooo  ooooo",
    "  xx   xx xx         ##   ## ## ##         oo   oo oo oo   ",
    "  xx   xx xx         ##   ## ## ##         oo   oo oo oooo ",
    "  xx   xx xx         ##   ##### ##         oo   oo oo oo   ",
    "  xx   xx xx         ##   ## ## ##         oo   oo oo oo   ",
    "  xx   xx  xxxx      ##   ## ##  ####      oo    ooo  ooooo",
];

pub fn title(area: Rect, buffer: &mut Buffer) {
    for (ink, style) in
        [(b'x', theme::mark(Mark::X)), (b'#', Style::new()), (b'o', theme::mark(Mark::O))]
    {
        paint(area, buffer, style, |x, y| {
            TITLE.get(y as usize).and_then(|row| row.as_bytes().get(x as usize)) == Some(&ink)
        });
    }
}
