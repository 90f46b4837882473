//! What is said during a puzzle.

use crate::engine::{Puzzle, Verdict};
use crate::game::{Mark, Names, PerMark, Square};
use crate::puzzles::{LADDER, Puzzles};

pub const MAKING: &str = "Making a puzzle...";
pub const SOLVED: &str = "Solved!";

/// Nobody in a puzzle has a name but their mark.
pub fn names() -> Names {
    PerMark::from_fn(|mark: Mark| format!("Player {mark}"))
}

pub fn title(Puzzle { board, length }: &Puzzle) -> String {
    format!("Puzzle: {} wins in {length}", board.turn())
}

/// Whose move it is, and how many they have left.
pub fn task(Puzzle { board, length }: &Puzzle) -> String {
    format!("{}. Win in {length}.", crate::play::words::turn(board, &names()))
}

pub fn refutation(Puzzle { board, length }: &Puzzle, square: Square, verdict: Verdict) -> String {
    let other = board.turn().opponent();
    let why = match verdict {
        Verdict::Slower(reply) => format!("after {other} at {reply} it wins more slowly"),
        Verdict::Fails(Some(reply)) => format!("{other} answers at {reply}"),
        Verdict::Fails(None) => "it ends the game in a draw".to_owned(),
        Verdict::Solves | Verdict::Keeps(_) => return String::new(),
    };
    format!("{square} does not win in {length}: {why}. Try again.")
}

pub fn progress(puzzles: &Puzzles) -> String {
    let step = puzzles.step().map(|step| format!(" Step {step} of {}.", LADDER.len()));
    format!("Puzzles solved: {}.{}", puzzles.progress().solved, step.unwrap_or_default())
}
