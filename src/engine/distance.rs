//! How soon a game is won. "In N" counts the winner's own moves from now, the last included,
//! against the longest defence.

use super::Engine;
use super::meter::{Searched, Stopped};
use crate::game::{Board, Square};

/// The quickest win for the side to move, if it has one in at most `most`.
pub fn shortest_win(
    engine: &mut dyn Engine,
    most: u8,
    budget: u64,
) -> Searched<Option<(Square, u8)>> {
    for moves in 1..=most {
        if let Some(square) = engine.win_within(moves, budget)? {
            return Ok(Some((square, moves)));
        }
    }
    Ok(None)
}

/// How soon the other side wins, if it does in at most `most`.
pub fn shortest_loss(engine: &mut dyn Engine, most: u8, budget: u64) -> Searched<Option<u8>> {
    for moves in 1..=most {
        if engine.loses_within(moves, budget)? {
            return Ok(Some(moves));
        }
    }
    Ok(None)
}

/// In a position that is known to be lost, a move that holds out longest.
pub fn longest_defence(engine: &mut dyn Engine, board: &Board, budget: u64) -> Searched<Square> {
    let lost_in = shortest_loss(engine, u8::MAX, budget)?.ok_or(Stopped)?;
    // Even against two threats, blocking one is the move that makes sense to a person.
    let blocks = board.threats(board.turn().opponent());
    let moves = [blocks, engine.ranked_moves()].concat();
    defence(engine, board, moves, lost_in - 1, budget)?.ok_or(Stopped)
}

/// The first of `candidates` after which the other side does not win in at most `moves`.
pub fn defence(
    engine: &mut dyn Engine,
    board: &Board,
    candidates: Vec<Square>,
    moves: u8,
    budget: u64,
) -> Searched<Option<Square>> {
    for square in candidates {
        let is_settled = moves == 0 || board.after(square).is_over();
        if is_settled || engine.after(square, |next| next.win_within(moves, budget))?.is_none() {
            return Ok(Some(square));
        }
    }
    Ok(None)
}
