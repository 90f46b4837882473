//! The value of a position, proven with larger and larger budgets.

use std::iter;
use std::ops::ControlFlow;

use super::engine_for;
use super::table::Memory;
use super::value::{Proof, Value, result};
use crate::game::{Game, Square};

/// For the move that is given when there is no proof.
const GUESS_BUDGET: u64 = 10_000;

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
    let mut engine = engine_for(game.board(), Memory::Solve, &mut keep_going);
    let mut proof = Proof::Unknown;
    let mut best = None;
    for budget in growing_budgets() {
        proof = engine.prove(budget);
        // Guess early: by the time that the search is stopped, it is too late.
        best = proof.safe_move().or(best).or_else(|| Some(engine.estimate(GUESS_BUDGET).best));
        if proof.is_complete() || engine.is_cancelled() {
            break;
        }
    }
    Solution { value: proof.value(game.board().turn()), best, nodes: engine.nodes() }
}

/// The tables carry each round's work into the next.
pub fn growing_budgets() -> impl Iterator<Item = u64> {
    iter::successors(Some(20_000), |budget: &u64| Some(budget.saturating_mul(4)))
}
