//! The engine for Ultimate.
//!
//! From the bottom up: `small` knows each small board, and `position` the nine together; `proof`
//! searches exactly; `search` plays on where that proves nothing, by the `evaluation` and in an
//! `order`; `best_move` draws on both.

mod best_move;
mod evaluation;
#[cfg(any(test, feature = "train"))]
pub mod model;
mod order;
mod position;
mod proof;
mod search;
mod small;
#[cfg(test)]
mod tests;

use fastrand::Rng;
use pulp::Arch;

use super::alpha_beta::{self, Score, TableEntry};
use super::computer::Urgent;
use super::meter::{Meter, Searched};
use super::table::{Memory, Table};
use super::value::{Estimate, Proof};
use super::{Engine, KeepGoing};
use crate::game::{Square, UltimateBoard};
use evaluation::{Evaluator, NETWORK, Network};
use position::{Cell, Position};
use proof::Prover;
use search::Search;

/// How many nodes here take as long as one unit of a budget.
const PROOF_NODES_PER_UNIT: u64 = 8;
const SEARCH_NODES_PER_UNIT: u64 = 32;
/// With more free squares than this only a short win can be proven, which takes few nodes.
const EARLY: u8 = 50;
const EARLY_SHARE: u64 = 16;

pub struct Ultimate<'a> {
    /// From the empty board on.
    positions: Vec<Position>,
    evaluator: Evaluator,
    table: Table,
    search_table: Table<TableEntry>,
    meter: Meter<'a>,
}

impl<'a> Ultimate<'a> {
    pub fn new(board: UltimateBoard<'_>, memory: Memory, keep_going: KeepGoing<'a>) -> Self {
        Self::with_network(board, &NETWORK, memory, keep_going)
    }

    fn with_network(
        board: UltimateBoard<'_>,
        network: &'static Network,
        memory: Memory,
        keep_going: KeepGoing<'a>,
    ) -> Self {
        let positions = vec![Position::new(board.opener())];
        let mut engine = Self {
            positions,
            evaluator: Evaluator::new(network, Arch::new()),
            table: memory.table(1),
            search_table: alpha_beta::new_table(),
            meter: Meter::new(keep_going),
        };
        board.moves().iter().for_each(|&square| engine.place(square));
        engine
    }

    fn position(&self) -> Position {
        self.positions[self.positions.len() - 1]
    }

    fn search_cells(
        &mut self,
        moves: Vec<Cell>,
        nodes: u64,
        bonus: impl FnMut() -> Score,
    ) -> (Cell, Score) {
        let position = self.position();
        Search::new(&mut self.evaluator, &mut self.search_table, &mut self.meter)
            .best_move(&position, moves, nodes, bonus)
    }

    fn prover(&mut self, budget: u64) -> Prover<'_, 'a> {
        self.meter.allow(budget.saturating_mul(PROOF_NODES_PER_UNIT));
        Prover { table: &mut self.table, evaluator: &mut self.evaluator, meter: &mut self.meter }
    }
}

impl Engine for Ultimate<'_> {
    fn place(&mut self, square: Square) {
        self.positions.push(self.position().after(Cell::of(square)));
    }

    fn take_back(&mut self, _: Square) {
        self.positions.pop();
    }

    fn nodes(&self) -> u64 {
        self.meter.nodes()
    }

    fn is_cancelled(&self) -> bool {
        self.meter.is_cancelled()
    }

    fn ranked_moves(&mut self) -> Vec<Square> {
        let moves = proof::ranked(&self.position(), &mut self.evaluator);
        moves.into_iter().map(Cell::square).collect()
    }

    fn urgent_moves(&self) -> Option<Urgent> {
        let position = self.position();
        if let Some(win) = position.winning_move() {
            return Some(Urgent::Wins(vec![win.square()]));
        }
        let (safe, fatal): (Vec<Cell>, Vec<Cell>) =
            position.moves().partition(|&cell| position.after(cell).winning_move().is_none());
        (!fatal.is_empty()).then(|| Urgent::Blocks(safe.into_iter().map(Cell::square).collect()))
    }

    fn prove(&mut self, budget: u64) -> Proof<Square> {
        let budget =
            if self.position().free_squares() > EARLY { budget / EARLY_SHARE } else { budget };
        let position = self.position();
        let nodes = budget.saturating_mul(PROOF_NODES_PER_UNIT);
        self.prover(budget).prove(&position, nodes).map(Cell::square)
    }

    fn win_within(&mut self, moves: u8, budget: u64) -> Searched<Option<Square>> {
        let position = self.position();
        Ok(self.prover(budget).winning_move(&position, moves)?.map(Cell::square))
    }

    fn loses_within(&mut self, moves: u8, budget: u64) -> Searched<bool> {
        let position = self.position();
        Ok(self.prover(budget).defence(&position, moves)?.is_none())
    }

    fn search(
        &mut self,
        moves: &[Square],
        budget: u64,
        bonus: &mut dyn FnMut() -> Score,
    ) -> Estimate {
        let moves = moves.iter().copied().map(Cell::of).collect();
        let nodes = budget.saturating_mul(SEARCH_NODES_PER_UNIT);
        let (cell, score) = self.search_cells(moves, nodes, bonus);
        Estimate::new(cell.square(), score)
    }

    fn best_move(&mut self, rng: &mut Rng) -> Square {
        best_move::best_move(self, rng).square()
    }
}
