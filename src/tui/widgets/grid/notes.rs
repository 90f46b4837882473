//! What is written on the board: in words where a square has room, and otherwise as a sign.

use ratatui::layout::Position;
use ratatui::style::Style;

use super::canvas::Canvas;
use super::{Geometry, Scale};
use crate::engine::MoveValue;
use crate::game::Square;
use crate::tui::widgets::theme;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note {
    /// What a move there comes to. If that is unknown, the square is the engine's guess.
    Value(MoveValue),
    /// A square that the coach names, with its value if that is known.
    Named(Label, MoveValue),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Hint,
    Played,
    Better,
    Threat,
    /// A wrong try at a puzzle, and the answer that spoils it.
    Tried,
    Reply,
}

/// How a note is written.
struct Lettering {
    sign: &'static str,
    word: &'static str,
    style: Style,
}

impl From<Label> for Note {
    fn from(label: Label) -> Self {
        Self::Named(label, MoveValue::Unknown)
    }
}

impl Note {
    fn lettering(self) -> Lettering {
        let named = theme::ADVICE.reversed();
        let (sign, word, style) = match self {
            Self::Value(MoveValue::Wins(_)) => ("+", "wins", theme::WIN),
            Self::Value(MoveValue::Draws) => ("=", "draws", Style::new().bold()),
            Self::Value(MoveValue::Loses(_)) => ("-", "loses", theme::LOSS),
            Self::Value(MoveValue::Unknown) => ("~", "guess", Style::new()),
            Self::Named(Label::Hint, _) => ("*", "hint", named),
            Self::Named(Label::Played, _) => ("?", "played", named),
            Self::Named(Label::Better, _) => ("*", "better", theme::WIN.reversed()),
            Self::Named(Label::Threat, _) => ("!", "threat", named),
            Self::Named(Label::Tried, _) => ("?", "tried", named),
            Self::Named(Label::Reply, _) => ("!", "reply", named),
        };
        Lettering { sign, word, style }
    }

    /// Its sign and what that means, unless squares of this size spell it out themselves.
    pub fn legend(self, geometry: Geometry) -> Option<(&'static str, &'static str, Style)> {
        let Lettering { sign, word, style } = self.lettering();
        // Its sign is the one that the graph has for a mistake.
        let word = if matches!(self, Self::Named(Label::Played, _)) { "mistake" } else { word };
        (!has_room_for_words(geometry)).then_some((sign, word, style))
    }
}

fn has_room_for_words(geometry: Geometry) -> bool {
    matches!(geometry.scale, Scale::Ruled { rows: 2.., .. })
}

pub fn paint(canvas: &mut Canvas<'_>) {
    let picture = canvas.picture;
    picture.lines.iter().for_each(|line| trace(canvas, line));
    for (&square, &note) in &picture.notes {
        if has_room_for_words(canvas.geometry) {
            spell_out(canvas, square, note);
        } else {
            sign(canvas, square, note);
        }
    }
}

fn spell_out(canvas: &mut Canvas<'_>, square: Square, note: Note) {
    let (area, Position { x, y }) =
        (canvas.geometry.square(square), canvas.geometry.centre(square));
    let in_words = |note: Note| {
        let Lettering { sign, word, style } = note.lettering();
        match note {
            Note::Value(_) if area.width > 6 => (format!("{sign} {word}"), style),
            Note::Value(_) => (format!("{sign}{word}"), style),
            Note::Named(..) => (format!("{word:^6}"), style),
        }
    };
    let below = match note {
        Note::Value(MoveValue::Wins(Some(moves)) | MoveValue::Loses(Some(moves))) => {
            Some((format!("in {moves}"), note.lettering().style))
        }
        Note::Value(_) | Note::Named(_, MoveValue::Unknown) => None,
        Note::Named(_, value) => Some(in_words(Note::Value(value))),
    };
    for (y, (text, style)) in (y..).zip([in_words(note)].into_iter().chain(below)) {
        canvas.write((x, y), &text, style);
    }
}

fn sign(canvas: &mut Canvas<'_>, square: Square, note: Note) {
    let (Position { x, y }, Lettering { sign, style, .. }) =
        (canvas.geometry.centre(square), note.lettering());
    // Between the grid's own lines, a minus would pass for one of them.
    for beside in [(x - 1, y), (x + 1, y)] {
        if canvas.buffer.cell(beside).is_some_and(|it| it.symbol() == canvas.glyphs.thin.top) {
            canvas.put(beside, " ", Style::new());
        }
    }
    canvas.put((x, y), sign, style);
}

/// A stroke along a line of squares, which passes under their marks. Where the squares are too
/// small for one, their marks are lit.
fn trace(canvas: &mut Canvas<'_>, line: &[Square]) {
    let (geometry, glyphs) = (canvas.geometry, canvas.glyphs);
    let (Some(&first), Some(&last)) = (line.first(), line.last()) else { return };
    if geometry.square(first).height == 1 {
        return line
            .iter()
            .for_each(|&it| canvas.buffer.set_style(geometry.square(it), Style::new().reversed()));
    }
    let [from, to] =
        [first, last].map(|it| geometry.centre(it)).map(|it| (i32::from(it.x), i32::from(it.y)));
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    let stroke = match (across.signum() * down.signum(), down) {
        (0, 0) => glyphs.heavy.top,
        (0, _) => glyphs.heavy.side,
        (1, _) => glyphs.diagonals[0],
        _ => glyphs.diagonals[1],
    };
    let steps = if down == 0 { across.abs() } else { down.abs() };
    for step in 0..=steps {
        let position = Position::new(
            (from.0 + across * step / steps) as u16,
            (from.1 + down * step / steps) as u16,
        );
        let is_on_mark = geometry
            .square_at(position)
            .is_some_and(|it| canvas.picture.board.mark_at(it).is_some());
        if !is_on_mark || canvas.buffer.cell(position).is_some_and(|it| it.symbol() == " ") {
            canvas.put(position, stroke, theme::ADVICE);
        }
    }
}
