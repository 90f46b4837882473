//! The searches that puzzles need.

use crate::engine::{KeepGoing, LONGEST_PUZZLE, Order, Puzzle, Verdict};
use crate::game::{Board, Rules, Square};
use crate::play::words::board_name;
use crate::runtime::worker;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Job {
    /// Fills the first of these orders that can be filled.
    Make(Vec<Order>),
    Check(Board),
    Judge(Puzzle, Square),
    Hint(Puzzle),
    Solve(Puzzle),
}

#[derive(Clone, Debug)]
pub enum Answer {
    Made(Result<Puzzle, NoPuzzle>),
    Verdict(Square, Verdict),
    Hint(Square),
    Solution(Board),
}

impl worker::Job for Job {
    type Answer = Answer;

    fn run(&self, keep_going: KeepGoing<'_>, _: &mut dyn FnMut(Answer)) -> Option<Answer> {
        Some(match self {
            Self::Make(orders) => {
                let made = orders.iter().find_map(|order| order.fill(keep_going));
                Answer::Made(made.ok_or(NoPuzzle::OfLength(orders[0].length, orders[0].rules)))
            }
            Self::Check(board) => {
                Answer::Made(Puzzle::at(board, keep_going).ok_or(NoPuzzle::InPosition))
            }
            Self::Judge(puzzle, square) => {
                Answer::Verdict(*square, puzzle.judge(*square, keep_going)?)
            }
            Self::Hint(puzzle) => Answer::Hint(puzzle.hint(keep_going)?),
            Self::Solve(puzzle) => Answer::Solution(puzzle.solution(keep_going)?),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoPuzzle {
    #[error("no puzzle with a win in {} was found on {}: try a shorter one, or another --board", .0, board_name(*.1))]
    OfLength(u8, Rules),
    #[error(
        "that position is no puzzle: the side to move needs a win in 1 to {LONGEST_PUZZLE}, and only one first move that wins so soon"
    )]
    InPosition,
    #[error("that position is no puzzle of that length: it is a win in {0}")]
    OtherLength(u8),
}
