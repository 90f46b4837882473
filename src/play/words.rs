//! Every sentence that both front ends say. Apart from names, all are ASCII.

use std::fmt::Display;

use crate::game::{Board, Mark, Move, MoveError, Names, Rules, Score, Square, Status, Variant};
use crate::play::{Controller, Refusal};

pub const PLAY_AGAIN: &str = "Play again?";
pub const NOBODY_CAN_WIN: &str = "Nobody can win.";
pub const ULTIMATE_RULES: &str = "Three in a row takes a small board, and three boards in a row \
    win. The box that you play sends the other side to the board in that place. If that board is \
    won or full, they may play in any open board.";

/// Makes a sentence of an error. A square's name stays in lower case.
pub fn sentence(error: impl Display) -> String {
    let mut text = format!("{error}.");
    if text.split(' ').next().is_some_and(|word| word.bytes().all(|byte| byte.is_ascii_lowercase()))
    {
        text[..1].make_ascii_uppercase();
    }
    text
}

pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", ")
}

pub fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn board_name(rules: Rules) -> String {
    match rules {
        Rules::GOMOKU => "gomoku".to_owned(),
        _ => rules.to_string().replace('/', " with "),
    }
}

pub fn goal(rules: Rules) -> String {
    if rules.is_ultimate() {
        return "Ultimate, 3 boards in a row".to_owned();
    }
    format!("{}x{}, {} in a row", rules.width(), rules.height(), rules.line_length())
}

/// With no full stop, since it is also a title and the start of a longer sentence.
pub fn how_to_win(rules: Rules) -> String {
    if rules.is_ultimate() {
        return "Take 3 boards in a row".to_owned();
    }
    format!("Get {} in a row", rules.line_length())
}

/// Whose turn it is, or how the game ended.
pub fn status(controller: &Controller) -> String {
    let (game, names) = (controller.game(), controller.game().names());
    match game.status() {
        Status::Turn(_) => turn(game.board(), names),
        Status::Won(mark) if controller.is_computer(mark) => format!("{} wins.", names[mark]),
        Status::Won(mark) => format!("{} wins! Congratulations!", names[mark]),
        Status::Draw => "It's a draw.".to_owned(),
    }
}

/// Whose turn it is and, on Ultimate, where.
pub fn turn(board: &Board, names: &Names) -> String {
    let mark = board.turn();
    let place = match board.variant() {
        Variant::Lines(_) => String::new(),
        Variant::Ultimate(board) => match board.forced() {
            Some(forced) => format!(": board {forced}"),
            None => ": any open board".to_owned(),
        },
    };
    format!("{}'s turn ({mark}){place}", names[mark])
}

/// A square's name and, on Ultimate, its board and box.
pub fn place(square: Square, rules: Rules) -> String {
    if rules.is_ultimate() {
        return format!("{square} (board {}, box {})", square.board(), square.inner());
    }
    square.to_string()
}

/// One of `board`'s moves, and on a second line the small board that it won, if it did.
pub fn played(board: &Board, Move { number, mark, square }: Move, names: &Names) -> String {
    let (name, small) = (&names[mark], square.board());
    let said = format!("{name} plays {mark} at {}", place(square, board.rules()));
    match board.at(number).variant() {
        Variant::Ultimate(then) if then.owner(small).is_some() => {
            format!("{said}\n{name} takes board {small}")
        }
        Variant::Ultimate(_) | Variant::Lines(_) => said,
    }
}

pub fn undone(moves: &[Move]) -> String {
    let said = |played: &Move| format!("{} at {}", played.mark, played.square);
    match moves {
        [_, _, .., earliest] => {
            format!("Took back {} moves, from {}.", moves.len(), said(earliest))
        }
        _ => format!("Took back {}.", Vec::from_iter(moves.iter().map(said)).join(" and ")),
    }
}

pub fn resigns(mark: Mark, names: &Names) -> String {
    format!("{} resigns.", names[mark])
}

pub fn resignation_undone(mark: Mark, names: &Names) -> String {
    format!("Took back {}'s resignation.", names[mark])
}

pub fn refusal(refusal: Refusal, board: &Board, names: &Names) -> String {
    match refusal {
        Refusal::TurnOf(mark) => format!("Wait for {} to move.", names[mark]),
        Refusal::Move(taken @ MoveError::Taken(square)) => match board.admit_area(square) {
            Ok(()) => format!("{taken}. Try another square."),
            Err(elsewhere) => format!("{taken}, and {elsewhere}."),
        },
        _ => sentence(refusal),
    }
}

pub fn tally(score: Score, names: &Names) -> String {
    let [x, o] = Mark::BOTH.map(|mark| format!("{} {}", names[mark], score.wins(mark)));
    format!("{x}, {o}, draws {}", score.draws())
}

pub fn all_time(score: Score, names: &Names) -> String {
    format!("All time: {}", tally(score, names))
}

/// The last move, or before the first what the game is about.
pub fn last_move(board: &Board, names: &Names) -> String {
    match board.last_move() {
        Some(last) => played(board, last, names).replace('\n', ". "),
        None => format!("{}.", how_to_win(board.rules())),
    }
}

/// On Ultimate, where a move would send the other side.
pub fn sending(board: &Board, square: Square, names: &Names) -> String {
    let other = &names[board.turn().opponent()];
    match board.destinations(square)[..] {
        [] => String::new(),
        [small] => format!("This box sends {other} to board {small}."),
        _ => format!("This box gives {other} a free move."),
    }
}
