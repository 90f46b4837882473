//! The exact search: can one side force a win within so many moves?
//!
//! The evaluation only orders the moves here. Nothing is pruned by judgement.

use super::evaluation::Evaluator;
use super::position::{Cell, Position};
use crate::engine::meter::{Meter, Searched};
use crate::engine::table::Table;
use crate::engine::value::Proof;
use crate::game::Mark;

/// More moves than one side has in a game.
const ANY_NUMBER: u8 = 41;
/// An entry in the transposition table is a number of moves: with this bit, enough to win in, and
/// without it, too few.
const ENOUGH: u8 = 0x80;

pub struct Prover<'a, 'b> {
    pub table: &'a mut Table,
    pub evaluator: &'a mut Evaluator,
    pub meter: &'a mut Meter<'b>,
}

impl Prover<'_, '_> {
    pub fn prove(&mut self, position: &Position, nodes: u64) -> Proof<Cell> {
        // A short win in a full position is found long before the search to the end returns.
        self.meter.allow(nodes / 2);
        if let Ok(Some(proof)) = self.short_result(position) {
            return proof;
        }
        self.meter.allow(nodes);
        let win = self.winning_move(position, ANY_NUMBER);
        if let Ok(Some(cell)) = win {
            return Proof::Wins(cell);
        }
        self.meter.allow(nodes);
        match (self.defence(position, ANY_NUMBER), win) {
            (Ok(Some(cell)), Ok(_)) => Proof::Draws(cell),
            (Ok(Some(cell)), Err(_)) => Proof::Holds(cell),
            (Ok(None), _) => Proof::Loses,
            (Err(_), _) => Proof::Unknown,
        }
    }

    /// Iterative deepening, so that a win which it finds is a shortest one.
    fn short_result(&mut self, position: &Position) -> Searched<Option<Proof<Cell>>> {
        for moves in 1..=position.free_squares().div_ceil(2) {
            if let Some(cell) = self.winning_move(position, moves)? {
                return Ok(Some(Proof::Wins(cell)));
            }
            if self.defence(position, moves)?.is_none() {
                return Ok(Some(Proof::Loses));
            }
        }
        Ok(None)
    }

    /// A move with which the side to move wins in at most `moves`.
    pub fn winning_move(&mut self, position: &Position, moves: u8) -> Searched<Option<Cell>> {
        match (position.winning_move(), moves) {
            (_, 0) => Ok(None),
            (Some(cell), _) => Ok(Some(cell)),
            (None, _) => {
                self.find(position, |prover, next| prover.can_win(next, position.turn, moves - 1))
            }
        }
    }

    /// A move after which the other side does not win in at most `moves`.
    pub fn defence(&mut self, position: &Position, moves: u8) -> Searched<Option<Cell>> {
        if let Some(cell) = position.winning_move() {
            return Ok(Some(cell));
        }
        self.find(position, |prover, next| Ok(!prover.can_win(next, next.turn, moves)?))
    }

    /// The first move, of the most promising, whose position passes the test.
    fn find(
        &mut self,
        position: &Position,
        passes: impl Fn(&mut Self, &Position) -> Searched<bool>,
    ) -> Searched<Option<Cell>> {
        for cell in ranked(position, self.evaluator) {
            if passes(self, &position.after(cell))? {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }

    /// Whether `attacker` wins in at most `moves`, in a game that the last move did not win.
    fn can_win(&mut self, position: &Position, attacker: Mark, moves: u8) -> Searched<bool> {
        debug_assert!(!position.is_lost);
        self.meter.count_node()?;
        let is_attackers_turn = position.turn == attacker;
        let moves = moves.min((position.free_squares() + u8::from(is_attackers_turn)) / 2);
        if position.fewest_moves(attacker) > moves {
            return Ok(false);
        }
        let can_end_it = position.winning_move().is_some();
        if can_end_it || (is_attackers_turn && moves == 1) {
            return Ok(can_end_it && is_attackers_turn);
        }

        let key = position.key(attacker as u8);
        match self.table.get(key) {
            Some(known) if known & ENOUGH != 0 && known & !ENOUGH <= moves => return Ok(true),
            Some(known) if known & ENOUGH == 0 && known >= moves => return Ok(false),
            Some(_) | None => {}
        }
        let wins = if is_attackers_turn {
            self.winning_move(position, moves)?.is_some()
        } else {
            self.defence(position, moves)?.is_none()
        };
        self.table.insert(key, if wins { moves | ENOUGH } else { moves });
        Ok(wins)
    }
}

/// Every legal move, the most promising first.
pub fn ranked(position: &Position, evaluator: &mut Evaluator) -> Vec<Cell> {
    let mut for_the_other_side = |cell: Cell| match position.after(cell) {
        next if next.is_lost => i32::MIN,
        next if next.winning_move().is_some() => i32::MAX,
        next => evaluator.evaluate(&next),
    };
    let mut moves: Vec<Cell> = position.moves().collect();
    moves.sort_by_cached_key(|&cell| for_the_other_side(cell));
    moves
}
