//! Minimax with a memo and nothing else, written against the public `Game` alone.
//!
//! The engine's unit tests take it as the truth, and the benchmark as the baseline.

use std::collections::HashMap;

use super::{Game, Mark, Rules, Status, Value};

/// A position of up to 63 squares, with its side to move.
pub fn marks(game: &Game) -> u128 {
    let code = |mark| match mark {
        None => 0,
        Some(Mark::X) => 1,
        Some(Mark::O) => 2,
    };
    let squares = game.rules().squares().map(|square| game.mark_at(square));
    squares.fold(code(Some(game.opener())), |all, mark| all * 4 + code(mark))
}

/// Good for one size of board and length of line.
#[derive(Default)]
pub struct Minimax {
    pub scores: HashMap<u128, i32>,
}

impl Minimax {
    /// Above 0 if X wins and below 0 if O does; the further from 0, the sooner.
    pub fn score(&mut self, game: &mut Game) -> i32 {
        let soon = 1000 - game.moves().len() as i32;
        let mover = match game.status() {
            Status::Won(Mark::X) => return soon,
            Status::Won(Mark::O) => return -soon,
            Status::Draw => return 0,
            Status::Turn(mover) => mover,
        };
        // Ultimate is too large for the key, and there the last move matters too.
        let key = (game.rules() != Rules::ultimate()).then(|| marks(game));
        if let Some(&score) = key.and_then(|key| self.scores.get(&key)) {
            return score;
        }
        let sign = if mover == Mark::X { 1 } else { -1 };
        let mut best = i32::MIN;
        for square in game.rules().squares() {
            if game.play(square).is_ok() {
                best = best.max(sign * self.score(game));
                game.undo();
            }
        }
        self.scores.extend(key.map(|key| (key, sign * best)));
        sign * best
    }

    /// The winner's own moves from now, in a game that is not a draw.
    #[allow(dead_code, reason = "the benchmark has no use for it")]
    pub fn distance(&mut self, game: &mut Game) -> u8 {
        ((1000 - self.score(game).abs()) as usize - game.moves().len()).div_ceil(2) as u8
    }

    pub fn value(&mut self, game: &Game) -> Value {
        match self.score(&mut game.clone()) {
            1.. => Value::Win(Mark::X),
            0 => Value::Draw,
            _ => Value::Win(Mark::O),
        }
    }
}
