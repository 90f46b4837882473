//! The engine for Ultimate.
//!
//! From the bottom up: `small` knows each small board, and `position` the nine together; `proof`
//! searches exactly; `search` plays on where that proves nothing, by the `evaluation` and in an
//! `order`; `levels` chooses.

mod evaluation;
mod levels;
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

use super::alpha_beta::{self, TableEntry};
use super::meter::{Meter, Searched};
use super::table::Table;
use super::value::{Estimate, Proof};
use super::{Engine, KeepGoing, Level};
use crate::game::{Square, UltimateBoard};
use evaluation::{Evaluator, NETWORK, Network};
use position::{Cell, Position};
use proof::Prover;
use search::{Limits, Search};

/// How many nodes here take as long as one unit of a budget.
const PROOF_NODES_PER_UNIT: u64 = 8;
const SEARCH_NODES_PER_UNIT: u64 = 32;
/// With more free squares than this only a short win can be proven, which takes few nodes.
const EARLY: u8 = 50;
const EARLY_SHARE: u64 = 16;
/// A review can fill any table. With this one the whole program stays under 64 MB.
const PROOF_TABLE_BYTES: usize = 16 << 20;

pub struct Ultimate<'a> {
    /// From the empty board on.
    positions: Vec<Position>,
    evaluator: Evaluator,
    table: Table,
    search_table: Table<TableEntry>,
    meter: Meter<'a>,
}

impl<'a> Ultimate<'a> {
    pub fn new(board: UltimateBoard<'_>, keep_going: KeepGoing<'a>) -> Self {
        Self::with_network(board, &NETWORK, keep_going)
    }

    fn with_network(
        board: UltimateBoard<'_>,
        network: &'static Network,
        keep_going: KeepGoing<'a>,
    ) -> Self {
        let positions = vec![Position::new(board.opener())];
        let mut engine = Self {
            positions,
            evaluator: Evaluator::new(network, Arch::new()),
            table: Table::with_limit(PROOF_TABLE_BYTES),
            search_table: alpha_beta::new_table(),
            meter: Meter::new(keep_going),
        };
        board.moves().iter().for_each(|&square| engine.place(square));
        engine
    }

    fn position(&self) -> Position {
        self.positions[self.positions.len() - 1]
    }

    fn search(&mut self, limits: Limits, bonus: impl FnMut() -> i32) -> (Cell, i32) {
        let moves = proof::ranked(&self.position(), &mut self.evaluator);
        self.search_among(moves, limits, bonus)
    }

    fn search_among(
        &mut self,
        moves: Vec<Cell>,
        limits: Limits,
        bonus: impl FnMut() -> i32,
    ) -> (Cell, i32) {
        let position = self.position();
        Search::new(&mut self.evaluator, &mut self.search_table, &mut self.meter)
            .best_move(&position, moves, limits, bonus)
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

    fn estimate_among(&mut self, moves: &[Square], budget: u64) -> Estimate {
        let limits = Limits { depth: u8::MAX, nodes: budget.saturating_mul(SEARCH_NODES_PER_UNIT) };
        let moves = moves.iter().map(|&it| Cell::of(it)).collect();
        let (cell, score) = self.search_among(moves, limits, || 0);
        Estimate::new(cell.square(), score)
    }

    fn choose(&mut self, level: Level, rng: &mut Rng) -> Square {
        levels::choose(self, level, rng).square()
    }
}
