//! What is written on the board: in words where a square has room, and otherwise as a sign.

use ratatui::layout::Position;
use ratatui::style::Style;

use super::Scale;
use super::canvas::Canvas;
use crate::game::Square;
use crate::tui::widgets::theme;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note {
    /// A proven value of a free square, with its distance if that is known.
    Wins(Option<u8>),
    Draws,
    Loses(Option<u8>),
    /// A favourite of the engine's, about which nothing is proven.
    Guess,
    Hint,
    Mistake,
    Better,
    Threat,
    /// The answer that spoils a try at a puzzle.
    Reply,
}

pub fn paint(canvas: &mut Canvas<'_>) {
    let notes = &canvas.picture.notes;
    for (index, &(square, note)) in notes.iter().enumerate() {
        let is_valued = || {
            let is_proven = |it: &Note| matches!(it, Note::Wins(_) | Note::Draws | Note::Loses(_));
            notes[..index].iter().any(|(other, earlier)| *other == square && is_proven(earlier))
        };
        let (word, sign, style) = match note {
            Note::Wins(_) | Note::Draws | Note::Loses(_) => {
                value(canvas, square, note);
                continue;
            }
            Note::Guess => ("guess", "~", Style::new().cyan().italic()),
            Note::Hint => ("hint", "*", theme::ADVICE),
            Note::Mistake => ("mistake", "?", theme::ADVICE),
            Note::Better => ("better", "*", theme::ADVICE),
            Note::Threat => ("threat", "!", theme::ADVICE),
            Note::Reply => ("reply", "!", theme::ADVICE),
        };
        let is_filled = canvas.picture.board.mark_at(square).is_some() || is_valued();
        tag(canvas, square, is_filled, word, sign, style);
    }
}

/// Whether a square has room for words.
fn is_roomy(canvas: &Canvas<'_>) -> bool {
    matches!(canvas.geometry.scale, Scale::Ruled { rows: 2.., .. })
}

fn value(canvas: &mut Canvas<'_>, square: Square, note: Note) {
    let (face, sign, word, distance, style) = match note {
        Note::Wins(distance) => (":)", "+", "win", distance, theme::WIN),
        Note::Draws => (":|", "=", "draw", None, Style::new().bold()),
        Note::Loses(distance) => (":(", "-", "lose", distance, theme::LOSS),
        _ => return,
    };
    let (area, Position { x, y }) =
        (canvas.geometry.square(square), canvas.geometry.centre(square));
    if !is_roomy(canvas) {
        let distance = distance.filter(|&moves| moves < 10 && area.width > 1);
        let text = format!("{sign}{}", distance.map(|it| it.to_string()).unwrap_or_default());
        let text = if area.width > 1 { format!("{text:<2} ") } else { text };
        // Between the grid's own lines, a minus would pass for one of them.
        for beside in [(x - 1, y), (x + 1, y)] {
            if canvas.buffer.cell(beside).is_some_and(|it| it.symbol() == canvas.glyphs.thin.top) {
                canvas.put(beside, " ", Style::new());
            }
        }
        return canvas.write((x, y), &text, style);
    }
    if area.height > 2 {
        canvas.write((x, y - 1), face, style);
    }
    canvas.write((x, y), &format!("{sign} {word}"), style);
    if let Some(moves) = distance {
        canvas.write((x, y + 1), &format!("in {moves}"), style);
    }
}

/// In the middle of a square or, if something is there already, at its edge.
fn tag(
    canvas: &mut Canvas<'_>,
    square: Square,
    is_filled: bool,
    word: &str,
    sign: &str,
    style: Style,
) {
    let (area, Position { x, y }) =
        (canvas.geometry.square(square), canvas.geometry.centre(square));
    let word = if word.len() > area.width.into() { "oops" } else { word };
    let is_marked = canvas.picture.board.mark_at(square).is_some();
    match (is_roomy(canvas), is_filled) {
        (true, false) => canvas.write((x, y), &format!("{word:^6}"), style),
        (true, true) if usize::from(area.width) < word.len() + 2 => {
            canvas.write((x, area.y - 1), word, style.reversed());
        }
        (true, true) => {
            // On the line above, it could belong to either square, so it goes inside if it can.
            let y = if area.height >= 4 { area.y } else { area.y - 1 };
            canvas.write((x, y), &format!(" {word} "), style.reversed());
        }
        (false, true) if is_marked || area.width > 1 => {
            canvas.put((x + 1, y), sign, style.reversed())
        }
        (false, _) => canvas.put((x, y), sign, style.reversed()),
    }
}
