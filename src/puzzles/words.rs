//! What is said during a puzzle.

use super::{Hint, Progress};
use crate::engine::{Puzzle, Tactic, Verdict};
use crate::game::{Mark, Names, PerMark, Rules, Square};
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

/// What a hint is about, without its square.
pub fn idea(Hint { mark, tactic, .. }: Hint) -> String {
    let idea = match tactic {
        Some(Tactic::Wins) => "one move completes a line".to_owned(),
        Some(_) => "look for a fork: two threats at once".to_owned(),
        None => format!("look for a move that leaves {} no good answer", mark.opponent()),
    };
    format!("Hint: {idea}. Tab again shows where.")
}

pub fn hint(Hint { mark, square, tactic, .. }: Hint, rules: Rules) -> String {
    let reason = match tactic {
        Some(Tactic::Wins) => "It wins now".to_owned(),
        Some(_) => "It makes a fork: two threats at once".to_owned(),
        None => format!("It leads to a win, whatever {} does", names()[mark.opponent()]),
    };
    format!("Hint: {}. {reason}.", crate::play::words::place(square, rules))
}

/// The line of the record.
pub fn record(progress: Progress) -> String {
    format!("Puzzles solved: {}; step {} of {}", progress.solved, progress.step(), LADDER.len())
}
