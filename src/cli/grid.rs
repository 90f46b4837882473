//! The board as plain text.

use crate::game::{Game, Square};

/// The grid's rows, with no line break after the last.
pub fn draw(game: &Game) -> String {
    let rules = game.rules();
    let squares: Vec<Square> = rules.squares().collect();
    let rows = squares.chunks(rules.width().into());
    let content = |&square: &Square| match (game.mark_at(square), rules.box_number(square)) {
        (Some(mark), _) => mark.to_string(),
        (None, Some(number)) => number.to_string(),
        (None, None) => ".".to_owned(),
    };
    let joined =
        |row: &[Square], joint: &str| row.iter().map(content).collect::<Vec<_>>().join(joint);

    if rules.has_box_numbers() {
        return rows
            .map(|row| format!(" {}", joined(row, " | ")))
            .collect::<Vec<_>>()
            .join("\n---+---+---\n");
    }
    let letters: String =
        squares[..rules.width().into()].iter().flat_map(|square| [' ', square.letter()]).collect();
    let rows =
        rows.zip(1..).map(|(row, number): (_, u8)| format!("\n{number:>2} {}", joined(row, " ")));
    format!("  {letters}{}", rows.collect::<String>())
}
