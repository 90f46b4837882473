//! What is said during a puzzle.

use super::{Attempt, Hint, Progress};
use crate::engine::{Puzzle, Tactic, Verdict};
use crate::game::{Mark, Move, Names, PerMark, Rules, Square};
use crate::play::words::{board_name, how_to_win};
use crate::puzzles::{LADDER, Puzzles};

pub const MAKING: &str = "Making a puzzle...";
pub const SOLVED: &str = "Solved!";
pub const REVEALED: &str = "That is the solution.";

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
        Verdict::Slower => "it wins more slowly".to_owned(),
        Verdict::Fails(Some(reply)) => format!("{other} answers at {reply}"),
        Verdict::IsParried => format!("{other} can block you"),
        Verdict::Fails(None) => "it ends the game in a draw".to_owned(),
        Verdict::Solves | Verdict::Keeps(_) => return String::new(),
    };
    format!("{square} does not win in {length}: {why}. Try again.")
}

/// How a board is won, in one line.
pub fn rule(rules: Rules) -> String {
    match rules.is_ultimate() {
        true => "Take 3 boards in a row. The box you play picks the next board.".to_owned(),
        false => format!("{}.", how_to_win(rules)),
    }
}

/// If the player's last move, which has been answered, was a fork.
pub fn fork(Attempt { start, now, .. }: &Attempt) -> Option<String> {
    let played = now.board.moves().len();
    let forked =
        now.board.at(played.checked_sub(1).filter(|&it| it > start.board.moves().len())?);
    let Move { mark, square, .. } = forked.last_move()?;
    let other = mark.opponent();
    (forked.threats(mark).len() > 1).then(|| {
        format!("{square} made a fork: two threats at once. {other} could block only one.")
    })
}

/// If the puzzle just solved has led to the next step.
pub fn climb(puzzles: &Puzzles) -> Option<String> {
    let step = puzzles.step().filter(|_| puzzles.attempt().is_some_and(|it| it.has_climbed))?;
    let (rules, length) = LADDER[step - 1];
    Some(format!(
        "You have climbed to step {step} of {}! Next: wins in {length} on {}.",
        LADDER.len(),
        board_name(rules)
    ))
}

/// This sitting's count comes first, since scripts read it.
pub fn progress(puzzles: &Puzzles) -> String {
    let (solved, in_all) = (puzzles.solved(), puzzles.progress().solved);
    let in_all =
        if in_all == solved { String::new() } else { format!(" With earlier sittings: {in_all}.") };
    format!("Puzzles solved: {solved}.{}{in_all}", step(puzzles))
}

/// The same count as the record has.
pub fn standing(puzzles: &Puzzles) -> String {
    format!("Puzzles solved: {}.{}", puzzles.progress().solved, step(puzzles))
}

fn step(puzzles: &Puzzles) -> String {
    puzzles.step().map(|step| format!(" Step {step} of {}.", LADDER.len())).unwrap_or_default()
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
        None => format!("It leads to a win, whatever {} does", mark.opponent()),
    };
    format!("Hint: {}. {reason}.", crate::play::words::place(square, rules))
}

/// The line of the record.
pub fn record(progress: Progress) -> String {
    format!("Puzzles solved: {}; step {} of {}", progress.solved, progress.step(), LADDER.len())
}
