//! Games that an engine plays against itself, and what each position in them should teach.

use std::ops::ControlFlow::Continue;

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::Model;
use super::fit::logistic;
use crate::engine::Engine;
use crate::engine::network::Row;
use crate::engine::value::Estimate;
use crate::game::{Board, Mark, Rules, Square, Status};

/// One move in so many is not the best. A search meets worse moves than its own, and from good play
/// alone a network would conclude that what is never given away is worth nothing.
const STRAY_ODDS: u32 = 10;
/// How much of a position's target comes from the play that followed, and not from its own search.
const HINDSIGHT: f32 = 0.8;
/// A game this long is a dead draw, and would teach the same thing many times.
const MOST_MOVES: usize = 130;

/// A game as it is saved. Squares are numbered in reading order.
#[derive(Serialize, Deserialize)]
pub struct Record {
    /// The width, height and line length, or nothing for Ultimate.
    lines: Option<[u8; 3]>,
    opening: Vec<u8>,
    pub turns: Vec<Turn>,
    /// What the side that moved last scored.
    result: f32,
}

/// The move that was played, the one that the search chose, and its odds for the mover.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Turn(pub u8, pub u8, pub i32);

/// What to learn about the position before a move.
pub struct Lesson {
    pub played: Square,
    pub best: Square,
    /// Whether the search saw no hope, so that its move means little.
    pub is_lost: bool,
    /// The mover's expected score, from 0 to 1.
    pub chance: f32,
    pub is_drawn: bool,
}

pub fn play<const WIDTH: usize, M: Model<WIDTH>>(
    network: &'static [Row<WIDTH>],
    budget: u64,
    rng: &mut Rng,
) -> Record {
    let (mut board, mut keep_going) = (M::opening(rng), |_| Continue(()));
    let mut engine = M::engine(&board, network, &mut keep_going);
    let rules = board.rules();
    let number = |square: Square| rules.index(square) as u8;
    let opening: Vec<_> = board.moves().iter().copied().map(number).collect();
    let mut turns = Vec::new();
    while !board.is_over() && board.moves().len() < MOST_MOVES {
        let Estimate { best, log_odds } = engine.estimate(budget);
        let strays = log_odds.abs() < Estimate::SURE && rng.u32(..STRAY_ODDS) == 0;
        let played = strays.then(|| stray(&mut *engine, budget, rng)).flatten().unwrap_or(best);
        turns.push(Turn(number(played), number(best), log_odds));
        engine.place(played);
        board = board.after(played);
    }
    Record {
        lines: (!rules.is_ultimate()).then(|| [rules.width(), rules.height(), rules.line_length()]),
        opening,
        turns,
        result: if matches!(board.status(), Status::Won(_)) { 1.0 } else { 0.5 },
    }
}

/// The best of a random quarter of the moves, unless it plainly loses.
fn stray(engine: &mut dyn Engine, budget: u64, rng: &mut Rng) -> Option<Square> {
    let mut moves = engine.ranked_moves();
    rng.shuffle(&mut moves);
    let estimate = engine.estimate_among(&moves[..moves.len().div_ceil(4)], budget / 8);
    (estimate.log_odds > -Estimate::SURE).then_some(estimate.best)
}

impl Record {
    /// The board after the opening, and a lesson for each move from there. This is
    /// *temporal-difference learning*: a position's chance leans on those of the ones after it.
    pub fn lessons(&self) -> (Board, Vec<Lesson>) {
        let rules = self.lines.map_or(Rules::ultimate(), |[width, height, length]| {
            Rules::new(width, height, length).expect("the game was played on this board")
        });
        let squares: Vec<_> = rules.squares().collect();
        let square = |number: u8| squares[usize::from(number)];
        let mut hindsight = self.result;
        let lesson = |&Turn(played, best, log_odds): &Turn| {
            let searched = logistic(log_odds as f32 / Estimate::UNIT as f32);
            let trust = if played == best { HINDSIGHT } else { 0.0 };
            let chance = trust * hindsight + (1.0 - trust) * searched;
            hindsight = 1.0 - chance;
            let is_lost = log_odds <= -Estimate::SURE;
            Lesson {
                played: square(played),
                best: square(best),
                is_lost,
                chance,
                is_drawn: self.result < 1.0,
            }
        };
        let mut lessons: Vec<_> = self.turns.iter().rev().map(lesson).collect();
        lessons.reverse();
        let start = Board::new(rules, Mark::X);
        (self.opening.iter().fold(start, |board, &number| board.after(square(number))), lessons)
    }
}
