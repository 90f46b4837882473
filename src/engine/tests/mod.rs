//! The engine against a plain minimax that shares no code with it.

mod coach;
mod ladder;
pub mod minimax;
mod teaching;

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::Value;
use crate::game::{Game, Mark, Rules, Square, Status};

pub fn unlimited(_nodes: u64) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

pub fn game(width: u8, height: u8, line_length: u8, moves: &str) -> Game {
    Game::new(Rules::new(width, height, line_length).unwrap(), Mark::X).with_moves(moves).unwrap()
}

pub fn turn(game: &Game) -> Option<Mark> {
    match game.status() {
        Status::Turn(mark) => Some(mark),
        _ => None,
    }
}

pub fn free(game: &Game) -> Vec<Square> {
    game.rules().squares().filter(|&square| game.mark_at(square).is_none()).collect()
}

pub fn after(game: &Game, square: Square) -> Game {
    let mut next = game.clone();
    next.play(square).unwrap();
    next
}

/// Whether `mark` on a free square would finish a line, whoever's turn it is.
pub fn completes(game: &Game, square: Square, mark: Mark) -> bool {
    let rules = game.rules();
    let run = |direction| {
        rules
            .ray(square, direction)
            .skip(1)
            .take_while(|&next| game.mark_at(next) == Some(mark))
            .count()
    };
    let mut lengths = Rules::DIRECTIONS.into_iter().map(|(x, y)| 1 + run((x, y)) + run((-x, -y)));
    lengths.any(|length| length >= rules.line_length().into())
}

pub fn threats(game: &Game, mark: Mark) -> Vec<Square> {
    free(game).into_iter().filter(|&square| completes(game, square, mark)).collect()
}

pub fn pick(squares: &[Square], rng: &mut fastrand::Rng) -> Square {
    squares[rng.u32(..squares.len() as u32) as usize]
}

/// One game for each position that play can reach on 3x3.
pub fn classic_positions(opener: Mark) -> Vec<Game> {
    let (mut games, mut seen) = (Vec::new(), HashSet::new());
    let mut waiting = vec![Game::new(Rules::default(), opener)];
    while let Some(game) = waiting.pop() {
        if seen.insert(minimax::marks(&game)) {
            if !game.is_over() {
                waiting.extend(free(&game).into_iter().map(|square| after(&game, square)));
            }
            games.push(game);
        }
    }
    assert_eq!(games.len(), 5_478);
    games
}

/// A game with `left` free squares, played at random but with wins avoided and threats blocked,
/// so that the result is seldom obvious.
pub fn quiet_position(rules: Rules, left: usize, rng: &mut fastrand::Rng) -> Game {
    loop {
        let mut game = Game::new(rules, Mark::BOTH[rng.u32(..2) as usize]);
        while let Some(mark) = turn(&game).filter(|_| free(&game).len() > left) {
            let blocks = threats(&game, mark.opponent());
            game.play(pick(&if blocks.is_empty() { free(&game) } else { blocks }, rng)).unwrap();
        }
        if !game.is_over() {
            return game;
        }
    }
}
