//! Hints during a game, and the review of a lost one. Both claim only what is proven.

use super::levels::PROOF_BUDGET;
use super::meter::KeepGoing;
use super::position::{Cell, Position};
use super::proof::Search;
use super::solver::{Proof, Value};
use crate::game::{Game, Mark, Move, Square};

/// A best move for the side whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    pub mark: Mark,
    pub square: Square,
    pub tactic: Option<Tactic>,
    pub value: Value,
}

/// Something that a move does which can be seen on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    Wins,
    Blocks,
    Forks,
    StopsFork,
}

/// A hint for a game that is not over.
pub fn hint(game: &Game, keep_going: KeepGoing<'_>) -> Hint {
    let mut search = Search::new(game.board(), keep_going);
    let (cell, value) = search.best_move(search.position.free().iter().collect());
    let tactic = search.tactic(cell);
    Hint { mark: search.position.turn(), square: search.position.square(cell), tactic, value }
}

impl Search<'_> {
    fn tactic(&mut self, cell: Cell) -> Option<Tactic> {
        let position = &self.position;
        let (side, other) = (position.turn(), position.turn().opponent());
        if position.threats(side).contains(cell) {
            Some(Tactic::Wins)
        } else if position.threats(other).contains(cell) {
            Some(Tactic::Blocks)
        } else if position.forks(side).any(|(fork, _)| fork == cell) {
            Some(Tactic::Forks)
        } else {
            let in_danger = position.forks(other).next().is_some();
            (in_danger && !self.after(cell, |search| can_fork(&search.position)))
                .then_some(Tactic::StopsFork)
        }
    }
}

/// Whether the side to move has a fork that it is free to play.
fn can_fork(position: &Position) -> bool {
    let must_block = position.threats(position.turn().opponent());
    position.forks(position.turn()).any(|(fork, _)| must_block.without(fork).is_empty())
}

/// Why a game was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Review {
    pub loser: Mark,
    pub mistake: Mistake,
    /// The single threat that the loser's last move did not block.
    pub unblocked: Option<Square>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// The loser's last move from a position that was not lost; `better` is proven not to lose.
    Proven { played: Move, better: Square },
    /// The game was lost after this move, but it may have been lost before it too.
    NoLaterThan(Move),
    /// The opener wins on this board, whatever the other side does.
    LostFromTheStart,
}

impl Mistake {
    pub fn played(self) -> Option<Move> {
        match self {
            Self::Proven { played, .. } | Self::NoLaterThan(played) => Some(played),
            Self::LostFromTheStart => None,
        }
    }
}

/// The review of a game that `loser` has just lost.
///
/// It walks back through the loser's moves. The position after each is known to be lost: the last
/// because the winner then won, and an earlier one because it led to a position proven lost.
pub fn review(game: &Game, loser: Mark, keep_going: KeepGoing<'_>) -> Review {
    let mut search = Search::new(game.board(), keep_going);
    let mut review = Review { loser, mistake: Mistake::LostFromTheStart, unblocked: None };
    for played in game.history().rev() {
        search.position.take_back(search.position.cell(played.square));
        if played.mark != loser {
            continue;
        }
        let threats = search.position.threats(loser.opponent());
        if played.number + 1 == game.moves().len() && threats.len() == 1 {
            review.unblocked = threats.first().map(|cell| search.position.square(cell));
        }
        // One budget for the whole walk, since line mode waits for it.
        let budget = PROOF_BUDGET.saturating_sub(search.meter.nodes() / 4);
        let proof = search.prove(&search.ranked_moves(), budget);
        if proof != Proof::Loses {
            let better = proof.safe_move().map(|cell| search.position.square(cell));
            review.mistake = better
                .map_or(Mistake::NoLaterThan(played), |better| Mistake::Proven { played, better });
            break;
        }
    }
    review
}
