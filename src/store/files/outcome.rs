//! Holding what a file says of a game's result against its board.

use anyhow::{Result, bail, ensure};

use crate::game::{Game, Mark, Status};

const OTHER_RULES: &str = "so it was played by other rules";

/// What a file says of a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Nothing,
    Won(Mark),
    Draw,
    /// The game ended, and the file does not say how in any way that can be trusted.
    Unclear(&'static str),
}

impl Claim {
    /// Reads a result as SGF or a list of moves has it. `1-0` is a win for `first`.
    pub fn parse(result: &str, first: Mark) -> Self {
        let result = result.trim().to_ascii_uppercase();
        match result.split('+').next().unwrap_or_default().trim_end() {
            "" | "?" | "*" | "VOID" | "UNKNOWN" => Self::Nothing,
            "B" | "BLACK" => Self::Won(Mark::X),
            "W" | "WHITE" => Self::Won(Mark::O),
            "1-0" => Self::Won(first),
            "0-1" => Self::Won(first.opponent()),
            "0" | "D" | "DRAW" | "JIGO" | "1/2-1/2" | "½-½" => Self::Draw,
            _ => Self::Unclear("its result cannot be read, and the game is not over on the board"),
        }
    }
}

/// Ends an unfinished game as its file says. `rule` is the file's name or number for its rules.
pub fn settle(game: &mut Game, claim: Claim, rule: &str) -> Result<()> {
    let rule = rule.to_ascii_lowercase();
    if let Status::Won(winner) = game.board().status() {
        let is_renju = rule == "4" || rule.contains("renju");
        let needs_five =
            rule == "1" || rule.contains("standard") || (is_renju && winner == Mark::X);
        let has_five = game.winning_lines().iter().any(|line| line.len() == 5);
        ensure!(
            !needs_five || has_five || game.rules().line_length() != 5,
            "it ends on more than five in a row, which is no win by its own rules"
        );
    }
    let claimed = match claim {
        Claim::Unclear(cause) if !game.is_over() => bail!(cause),
        Claim::Nothing | Claim::Unclear(_) => return Ok(()),
        Claim::Won(mark) => Status::Won(mark),
        Claim::Draw => Status::Draw,
    };
    match claimed {
        _ if game.is_over() => {}
        Status::Won(mark) => game.resign(mark.opponent())?,
        // On a board that nobody can win, this is how a draw is made here.
        _ if game.board().is_dead() => game.resign(game.board().turn())?,
        _ => game.agree_draw()?,
    }
    ensure!(
        game.status() == claimed,
        "its result is {} and its board shows {}, {OTHER_RULES}",
        describe(claimed),
        describe(game.status())
    );
    Ok(())
}

pub fn goes_on(number: usize) -> String {
    format!("move {number}: play goes on after the game is over, {OTHER_RULES}")
}

fn describe(status: Status) -> &'static str {
    match status {
        Status::Won(Mark::X) => "a win for Black",
        Status::Won(Mark::O) => "a win for White",
        Status::Draw | Status::Turn(_) => "a draw",
    }
}
