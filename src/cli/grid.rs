//! The board as plain text.

use crate::game::{Board, Square};

/// The grid's rows, with no line break after the last.
pub fn draw(board: &Board) -> String {
    let rules = board.rules();
    let squares: Vec<Square> = rules.squares().collect();
    let rows = squares.chunks(rules.width().into());
    let content = |square: Square| match (board.mark_at(square), rules.box_number(square)) {
        (Some(mark), _) => mark.to_string(),
        (None, Some(number)) => number.to_string(),
        (None, None) => ".".to_owned(),
    };
    if rules.has_box_numbers() {
        let line = |row: &[Square]| {
            format!(" {} | {} | {}", content(row[0]), content(row[1]), content(row[2]))
        };
        return rows.map(line).collect::<Vec<_>>().join("\n---+---+---\n");
    }

    let starts_board = |index: u8| rules.is_ultimate() && index > 0 && index.is_multiple_of(3);
    let line = |row: &[Square], wall: &str, text: &dyn Fn(Square) -> String| -> String {
        let wall = |square: Square| if starts_board(square.column()) { wall } else { "" };
        row.iter().map(|&square| format!("{} {}", wall(square), text(square))).collect()
    };
    let letters =
        line(&squares[..rules.width().into()], "  ", &|square| square.letter().to_string());
    let rows = rows.zip(0..).map(|(row, index): (_, u8)| {
        let rule = if starts_board(index) { "\n   ------+-------+------" } else { "" };
        format!("{rule}\n{:>2}{}", index + 1, line(row, " |", &content))
    });
    format!("  {letters}{}", rows.collect::<String>())
}
