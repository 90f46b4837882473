//! A search, with its own copy of all that it needs, so that it can run on another thread.

use crate::engine::{
    Analysis, Hint, KeepGoing, Level, Order, Puzzle, Review, Verdict, {self},
};
use crate::game::{Board, Game, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Job {
    Move {
        game: Game,
        level: Level,
        seed: u64,
    },
    Hint(Board),
    Review(Game),
    Values {
        board: Board,
        rounds: u8,
    },
    /// The first of these that can be filled.
    MakePuzzle(Vec<Order>),
    CheckPuzzle(Board),
    Judge(Puzzle, Square),
    PuzzleHint(Puzzle),
}

#[derive(Clone, Debug)]
pub struct Answer {
    /// Whoever takes the answer checks that this is still the question.
    pub job: Job,
    pub finding: Finding,
}

#[derive(Clone, Debug)]
pub enum Finding {
    Move(Square),
    Hint(Hint),
    Review(Review),
    Values(Analysis),
    Puzzle(Puzzle),
    Verdict(Verdict),
    Nothing,
}

impl Job {
    pub fn run(self, keep_going: KeepGoing<'_>) -> Answer {
        let finding = match &self {
            Self::Move { game, level, seed } => {
                engine::computer_move(game, *level, *seed, keep_going).map(Finding::Move)
            }
            Self::Hint(board) => Some(Finding::Hint(engine::hint(board, keep_going))),
            Self::Review(game) => Some(Finding::Review(engine::review(game, keep_going))),
            Self::Values { board, rounds } => {
                Some(Finding::Values(engine::values(board, *rounds, keep_going)))
            }
            Self::MakePuzzle(orders) => {
                orders.iter().find_map(|order| order.fill(keep_going)).map(Finding::Puzzle)
            }
            Self::CheckPuzzle(board) => Puzzle::at(board, keep_going).map(Finding::Puzzle),
            Self::Judge(puzzle, square) => puzzle.judge(*square, keep_going).map(Finding::Verdict),
            Self::PuzzleHint(puzzle) => puzzle.hint(keep_going).map(Finding::Hint),
        };
        Answer { job: self, finding: finding.unwrap_or(Finding::Nothing) }
    }
}
