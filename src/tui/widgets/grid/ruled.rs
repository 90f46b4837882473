//! The painter of the plain game: marks in ruled squares.

use super::canvas::Canvas;
use crate::tui::widgets::theme;

pub fn paint(canvas: &mut Canvas<'_>) {
    let (picture, geometry, glyphs) = (canvas.picture, canvas.geometry, canvas.glyphs);
    let (board, rules) = (picture.board, geometry.rules);
    for square in rules.squares() {
        match (board.mark_at(square), rules.box_number(square)) {
            (Some(mark), _) => canvas.mark(mark, geometry.square(square)),
            (None, Some(number)) => {
                canvas.put(geometry.centre(square), &number.to_string(), theme::FAINT)
            }
            (None, None) => {}
        }
    }
    if let Some(&last) = board.moves().last() {
        canvas.flag_last_move(last);
    }

    let solid_or = |pen| if geometry.scale.is_large() { &glyphs.solid } else { pen };
    canvas.frame_squares(&Vec::from_iter(rules.squares()), &glyphs.thin, theme::FAINT);
    canvas.frame_squares(&board.winning_lines().concat(), solid_or(&glyphs.double), theme::WIN);
    canvas.frame_squares(picture.cursor.as_slice(), solid_or(&glyphs.heavy), canvas.turn_style());
}
