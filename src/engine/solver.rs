//! From yes-or-no searches to the value of a position.

use std::iter;
use std::ops::ControlFlow;

use super::meter::Searched;
use super::position::Cell;
use super::proof::{Reach, Search};
use crate::game::{Board, Game, Mark, Square, Status};

/// The result of a game if both sides play their best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// This side can force a win.
    Win(Mark),
    /// Neither side can force a win.
    Draw,
    /// The search was stopped before it had a proof.
    Unknown,
}

/// What [`solve`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Proven, or else [`Value::Unknown`].
    pub value: Value,
    /// A move that keeps the value, or the best found if the value is unknown. `None` if the game
    /// is over.
    pub best: Option<Square>,
    /// The positions searched.
    pub nodes: u64,
}

/// Proves who wins the game in progress.
///
/// Every thousand or so nodes, `keep_going` is told how many have been searched, and may stop the
/// search. A large board would otherwise take longer than anyone can wait.
///
/// ```
/// use std::ops::ControlFlow::{Break, Continue};
/// use tictactoe::{Game, Mark, Rules, Value, solve};
///
/// let game = Game::new(Rules::new(4, 4, 3)?, Mark::X);
/// let solution = solve(&game, |nodes| if nodes < 1_000_000 { Continue(()) } else { Break(()) });
/// assert_eq!(solution.value, Value::Win(Mark::X));
/// # Ok::<(), tictactoe::RulesError>(())
/// ```
pub fn solve(game: &Game, mut keep_going: impl FnMut(u64) -> ControlFlow<()>) -> Solution {
    if let Some(value) = result(game.board()) {
        return Solution { value, best: None, nodes: 0 };
    }
    let mut search = Search::new(game.board(), &mut keep_going);
    let moves = search.ranked_moves();
    let (mut proof, mut guess) = (Proof::Unknown, None);
    for budget in growing_budgets() {
        proof = search.prove(&moves, budget);
        // Guess early: by the time that the search is stopped, it is too late.
        guess = proof.safe_move().or(guess).or_else(|| Some(search.guess(&moves)));
        if proof.is_complete() || search.meter.is_cancelled() {
            break;
        }
    }
    let position = &search.position;
    let best = guess.map(|cell| position.square(cell));
    Solution { value: proof.value(position.turn()), best, nodes: search.meter.nodes() }
}

/// The value of a game that is over.
pub fn result(board: &Board) -> Option<Value> {
    match board.status() {
        Status::Turn(_) => None,
        Status::Won(mark) => Some(Value::Win(mark)),
        Status::Draw => Some(Value::Draw),
    }
}

/// The tables carry each round's work into the next.
pub fn growing_budgets() -> impl Iterator<Item = u64> {
    iter::successors(Some(20_000), |budget: &u64| Some(budget.saturating_mul(4)))
}

/// What has been proven for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    Wins(Cell),
    Draws(Cell),
    /// This move does not lose, but a win has not been ruled out.
    Holds(Cell),
    Loses,
    Unknown,
}

impl Proof {
    pub fn safe_move(self) -> Option<Cell> {
        match self {
            Self::Wins(cell) | Self::Draws(cell) | Self::Holds(cell) => Some(cell),
            Self::Loses | Self::Unknown => None,
        }
    }

    pub fn value(self, mover: Mark) -> Value {
        match self {
            Self::Wins(_) => Value::Win(mover),
            Self::Draws(_) => Value::Draw,
            Self::Loses => Value::Win(mover.opponent()),
            Self::Holds(_) | Self::Unknown => Value::Unknown,
        }
    }

    fn is_complete(self) -> bool {
        !matches!(self, Self::Holds(_) | Self::Unknown)
    }
}

impl Search<'_> {
    pub fn ranked_moves(&self) -> Vec<Cell> {
        self.position.ranked(self.position.free().iter())
    }

    /// Proves what it can in four stages, none of more than `budget` nodes. `moves` is in order of
    /// preference for a draw, is not empty, and leaves out only moves that lose at once.
    pub fn prove(&mut self, moves: &[Cell], budget: u64) -> Proof {
        // On a wide-open board, a full search proves something quickly or not at all.
        let full = if self.position.free().len() > 64 { budget / 16 } else { budget };
        let forcing = budget / 4;

        self.meter.allow(forcing);
        if let Ok(Some(win)) = self.quickest_forced_win() {
            return Proof::Wins(win);
        }
        self.meter.allow(full);
        let cannot_win = match self.winning_move(Reach::Everything) {
            Ok(Some(win)) => return Proof::Wins(win),
            searched => searched.is_ok(),
        };
        // An extra mark never hurts. If any opening move lost, the opener could have used the
        // other side's winning plan first.
        if cannot_win && self.position.is_empty() {
            return Proof::Draws(moves[0]);
        }
        self.meter.allow(forcing);
        if self.loses_by_force() == Ok(true) {
            return Proof::Loses;
        }
        self.meter.allow(full);
        match self.first_holding_move(moves) {
            Ok(Some(cell)) if cannot_win => Proof::Draws(cell),
            Ok(Some(cell)) => Proof::Holds(cell),
            Ok(None) => Proof::Loses,
            Err(_) => Proof::Unknown,
        }
    }

    fn quickest_forced_win(&mut self) -> Searched<Option<Cell>> {
        Reach::deepening().find_map(|reach| self.winning_move(reach).transpose()).transpose()
    }

    fn loses_by_force(&mut self) -> Searched<bool> {
        for reach in Reach::deepening() {
            if !self.holds(reach)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn first_holding_move(&mut self, moves: &[Cell]) -> Searched<Option<Cell>> {
        for &cell in moves {
            if !self.after(cell, |search| search.wins(Reach::Everything))? {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }
}
