//! The painter of Ultimate, whose picture teaches the rules: a heavy frame where the mover may
//! play, double lines where the cursor's box would send the other side, and one large mark on a
//! board that is won.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::Scale;
use super::canvas::Canvas;
use crate::game::{Place, UltimateBoard};
use crate::tui::widgets::theme::{self, Pen};

pub fn paint(canvas: &mut Canvas<'_>, board: UltimateBoard<'_>) {
    let (picture, glyphs) = (canvas.picture, canvas.glyphs);
    let is_ruled = canvas.geometry.scale != Scale::Boxes;
    let is_chosen =
        |small: &Place| !picture.is_over && picture.picked.is_none_or(|it| it == *small);
    let playable = Vec::from_iter(board.playable().filter(is_chosen));
    let mut destinations = picture.cursor.map(|it| board.destinations(it)).unwrap_or_default();
    let theirs = theme::mark(board.turn().opponent());
    // A free move marks every open board, unless that would bury the marks or the heavy frame.
    if destinations.len() > 1 && !(is_ruled && glyphs.has_half_blocks) {
        destinations.clear();
    }
    let has_numbers = picture.cursor.is_some() && board.forced().or(picture.picked).is_some();

    for small in Place::ALL {
        if let Some(owner) = board.owner(small).filter(|_| !picture.shows_order) {
            canvas.mark(owner, inside(canvas, small));
            continue;
        }
        match (is_ruled, destinations.contains(&small)) {
            (true, true) => hash(canvas, small, &glyphs.double, theirs),
            (true, false) => hash(canvas, small, &glyphs.thin, theme::FAINT),
            (false, _) => {}
        }
        for square in small.squares() {
            let (centre, is_playable) = (canvas.geometry.centre(square), playable.contains(&small));
            match board.mark_at(square) {
                Some(mark) => canvas.mark(mark, canvas.geometry.square(square)),
                None if is_playable && has_numbers => {
                    canvas.put(centre, &square.inner().to_string(), theme::FAINT);
                }
                None if is_playable || !is_ruled => {
                    canvas.put(centre, glyphs.empty_square, theme::FAINT)
                }
                None => {}
            }
        }
    }
    match board.moves().last().map(|&last| (last, inside(canvas, last.board()))) {
        Some((last, area)) if board.owner(last.board()).is_some() && !picture.shows_order => {
            canvas.put((area.right() - 1, area.y), glyphs.last_move, Style::new().bold());
        }
        Some((last, _)) => canvas.flag_last_move(last),
        None => {}
    }

    frame(canvas, &Place::ALL, &glyphs.thin, Style::new());
    frame(canvas, &playable, &glyphs.heavy, canvas.turn_style());
    if !is_ruled {
        frame(canvas, &destinations, &glyphs.double, theirs);
    }
    frame(canvas, &Vec::from_iter(board.winning_boards().flatten()), &glyphs.double, theme::WIN);
    for small in Place::ALL.into_iter().filter(|&small| board.is_open(small) && !picture.is_over) {
        let style = if playable.contains(&small) { canvas.turn_style() } else { Style::new() };
        let area = inside(canvas, small);
        canvas.write((area.x + area.width / 2, area.y - 1), &format!(" {small} "), style);
    }
    for small in Place::ALL.into_iter().filter(|_| picture.shows_order) {
        let (Some(owner), area) = (board.owner(small), inside(canvas, small)) else { continue };
        canvas.write(
            (area.x + area.width / 2, area.y - 1),
            &format!(" {owner} won "),
            theme::mark(owner).reversed(),
        );
    }
    if let Some(cursor) = picture.cursor {
        let (area, y) = (canvas.geometry.square(cursor), canvas.geometry.centre(cursor).y);
        canvas.put((area.x, y), "[", Style::new());
        canvas.put((area.right() - 1, y), "]", Style::new());
    }
}

fn inside(canvas: &Canvas<'_>, small: Place) -> Rect {
    let [first, .., last] = small.squares();
    canvas.geometry.square(first).union(canvas.geometry.square(last))
}

fn frame(canvas: &mut Canvas<'_>, boards: &[Place], pen: &Pen, style: Style) {
    let tile =
        |&small: &Place| (small.index() as u8 % 3, small.index() as u8 / 3, inside(canvas, small));
    canvas.frame(&Vec::from_iter(boards.iter().map(tile)), pen, style);
}

/// The four lines of a small board, which stop short of its frame.
fn hash(canvas: &mut Canvas<'_>, small: Place, pen: &Pen, style: Style) {
    let middle = canvas.geometry.square(small.square(Place::CENTRE));
    let (columns, rows) = ([middle.x - 1, middle.right()], [middle.y - 1, middle.bottom()]);
    let area = inside(canvas, small);
    for position in area.positions() {
        let is_at_frame = position.x == area.x || position.x == area.right() - 1;
        match (columns.contains(&position.x), rows.contains(&position.y) && !is_at_frame) {
            (true, true) => canvas.put(position, pen.corners[1][1], style),
            (true, false) => canvas.put(position, pen.side, style),
            (false, true) => canvas.put(position, pen.top, style),
            (false, false) => {}
        }
    }
}
