//! The computer's three ways of choosing a move.

use fastrand::Rng;

use super::endgame;
use super::meter::KeepGoing;
use super::position::{Cell, Position};
use super::proof::Search;
use super::solver::Value;
use super::table::key_of;
use crate::game::{Game, Square};

/// With the guess that may follow, about a second at worst.
pub const PROOF_BUDGET: u64 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Easy,
    Medium,
    Hard,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }
}

/// The computer's move in a game that is not over.
///
/// It depends only on the seed, the game's number and the moves, so that hints and undone moves
/// do not change what a seed plays.
pub fn computer_move(game: &Game, level: Level, seed: u64, keep_going: KeepGoing<'_>) -> Square {
    let mut search = Search::new(game.board(), keep_going);
    let played = game.moves().iter().map(|&square| search.position.cell(square) as u64);
    let stir = |state: u64, number: u64| key_of(state) as u64 ^ number;
    let mut rng = Rng::with_seed(played.fold(stir(seed, game.number()), stir));

    // Shuffled, so that the first of several equally good moves is a random one.
    let mut moves: Vec<Cell> = search.position.free().iter().collect();
    moves.sort_by_cached_key(|_| rng.u32(..));
    let cell = match level {
        Level::Easy => easy(&search.position, &moves, &mut rng),
        Level::Medium => medium(&search.position, &moves, &mut rng),
        Level::Hard => search.best_move(moves).0,
    };
    search.position.square(cell)
}

/// Usually sees its own win, often overlooks the other side's, and plays beside some other mark.
fn easy(position: &Position, moves: &[Cell], rng: &mut Rng) -> Cell {
    let win = position.threats(position.turn()).first().filter(|_| rng.u32(..10) < 8);
    let block = position.threats(position.turn().opponent()).first().filter(|_| rng.u32(..10) < 4);
    let nearby = || moves.iter().copied().find(|&cell| position.touches_a_mark(cell));
    win.or(block).or_else(nearby).unwrap_or(moves[0])
}

/// Wins, blocks, or takes about the most important square near the marks. It never looks ahead, so
/// forks beat it.
fn medium(position: &Position, moves: &[Cell], rng: &mut Rng) -> Cell {
    let urgent = position.urgent_moves().and_then(|cells| cells.first());
    let important = || {
        moves.iter().copied().max_by_key(|&cell| {
            position.importance(cell) + 2 * u32::from(position.touches_a_mark(cell)) + rng.u32(..5)
        })
    };
    urgent.or_else(important).unwrap_or(moves[0])
}

impl Search<'_> {
    /// The best move that can be found within the budget, and what is proven about the position.
    /// `moves` is every free square; of equally good ones, the earliest is chosen.
    pub fn best_move(&mut self, moves: Vec<Cell>) -> (Cell, Value) {
        // Even against two threats, blocking one is the move that makes sense to a person.
        let sensible = self.position.urgent_moves().unwrap_or(self.position.free());
        let moves = self.position.ranked(moves.into_iter().filter(|&cell| sensible.contains(cell)));
        if self.position.free().len() <= endgame::MOST_FREE_SQUARES {
            return endgame::best_move(&mut self.position, &moves);
        }
        let proof = self.prove(&moves, PROOF_BUDGET);
        let best = proof.safe_move().unwrap_or_else(|| self.guess(&moves));
        (best, proof.value(self.position.turn()))
    }
}
