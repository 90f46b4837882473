//! The painter of gomoku: stones on the crossings of a faint grid. Any other board that has too
//! little room for ruled squares is drawn the same way, as letters on dots.

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::canvas::Canvas;
use super::geometry::has_stones;
use crate::game::{Move, Square};
use crate::tui::widgets::theme::{self, Pen};

pub fn paint(canvas: &mut Canvas<'_>, rows: u16) {
    let (picture, rules, glyphs) = (canvas.picture, canvas.geometry.rules, canvas.glyphs);
    let stones = glyphs.stones.filter(|_| has_stones(rules));
    for square in rules.squares() {
        if stones.is_some() {
            crossing(canvas, square, rows, &glyphs.thin, theme::WOOD);
        } else {
            canvas.put(canvas.geometry.centre(square), glyphs.empty_square, theme::FAINT);
        }
    }
    if let Some(cursor) = picture.cursor {
        if stones.is_some() {
            crossing(canvas, cursor, rows, &glyphs.heavy, canvas.turn_style());
            canvas.put(canvas.geometry.centre(cursor), "+", canvas.turn_style());
        } else {
            let Position { x, y } = canvas.geometry.centre(cursor);
            canvas.write((x, y), "-+-", canvas.turn_style());
        }
    }

    for Move { mark, square, number } in picture.board.history() {
        let (area, style) = (canvas.geometry.square(square), theme::mark(mark).bold());
        let centre = canvas.geometry.centre(square);
        let Some(stones) = stones else {
            canvas.put(centre, &mark.to_string(), style);
            continue;
        };
        for (y, row) in (area.y..).zip(stones[usize::from(rows) - 1][mark]) {
            canvas.write((centre.x, y), row, style);
        }
        if picture.shows_order && rows > 1 {
            canvas.write(centre, &format!("{number:^3}"), style.reversed());
        }
    }
    // These go last, so that nothing hides them.
    let reach = if stones.is_some() { rows } else { 1 };
    let winning = picture.board.winning_lines().concat();
    if let Some(&last) = picture.board.moves().last()
        && winning.is_empty()
    {
        let Position { x, y } = canvas.geometry.centre(last);
        canvas.put((x - reach, y), "(", Style::new().bold());
        canvas.put((x + reach, y), ")", Style::new().bold());
    }
    winning.into_iter().for_each(|square| frame_winner(canvas, square, reach));
}

/// Solid bars at both sides of a stone, and above and below it too where the stone leaves room.
fn frame_winner(canvas: &mut Canvas<'_>, square: Square, reach: u16) {
    let (area, x) = (canvas.geometry.square(square), canvas.geometry.centre(square).x);
    let pen =
        if canvas.glyphs.has_half_blocks { &canvas.glyphs.solid } else { &canvas.glyphs.double };
    for y in area.top()..area.bottom() {
        canvas.put((x - reach, y), pen.side, theme::WIN);
        canvas.put((x + reach, y), pen.side, theme::WIN);
    }
    if reach == 3 {
        for (y, edge) in [(area.top(), pen.top), (area.bottom() - 1, pen.bottom)] {
            canvas.put((area.left(), y), edge, theme::WIN);
            canvas.put((area.right() - 1, y), edge, theme::WIN);
            // The stone has the other half of these cells.
            canvas.buffer.set_style(Rect::new(x - 1, y, 3, 1), Style::new().on_green());
        }
    }
}

/// A point, with its lines as far as the next on each side.
fn crossing(canvas: &mut Canvas<'_>, square: Square, rows: u16, pen: &Pen, style: Style) {
    let (Position { x, y }, last) =
        (canvas.geometry.centre(square), canvas.geometry.rules.last_square());
    // 0 at the first edge, 2 at the last, and 1 between.
    let third = |index: u8, last: u8| usize::from(index > 0) + usize::from(index == last);
    let from_top = canvas.geometry.rules.row_from_top(square.row());
    let (column, row) = (third(square.column(), last.column()), third(from_top, last.row()));
    let reach = |third: usize, edge: usize, length: u16| if third == edge { 0 } else { length };
    for across in x - reach(column, 0, rows)..=x + reach(column, 2, rows) {
        canvas.put((across, y), pen.top, style);
    }
    for down in y - reach(row, 0, rows / 2)..=y + reach(row, 2, rows / 2) {
        canvas.put((x, down), pen.side, style);
    }
    canvas.put((x, y), pen.corners[row][column], style);
}
