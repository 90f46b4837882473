//! What each move is worth to the side that plays it, with distances, and the line of best play.

use std::collections::BTreeMap;
use std::iter;

use super::analysis::Analysis;
use super::distance::{longest_defence, shortest_loss, shortest_win};
use super::value::{Proof, Value};
use super::{Engine, KeepGoing, engine_for};
use crate::game::{Board, Square};

/// Enough for all of 3x3, and for a first look at any board in a tenth of a second or so.
const FIRST_EFFORT: u64 = 20_000;

/// A win or a loss has its distance, where that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveValue {
    Wins(Option<u8>),
    Draws,
    Loses(Option<u8>),
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Values {
    /// The position's own.
    pub value: Value,
    /// Every legal move.
    pub moves: BTreeMap<Square, MoveValue>,
    /// The engine's favourites among the unknown moves, the best first.
    pub guesses: Vec<Square>,
}

impl Values {
    /// Whether more searching could add nothing.
    pub fn is_complete(&self) -> bool {
        let is_vague = |it: &MoveValue| {
            matches!(it, MoveValue::Wins(None) | MoveValue::Loses(None) | MoveValue::Unknown)
        };
        !self.moves.values().any(is_vague)
    }
}

/// What is known after `rounds` of searching, each four times as long as the one before.
pub fn values(board: &Board, rounds: u8, keep_going: KeepGoing<'_>) -> Values {
    let mut appraisal = Appraisal::new(board, keep_going);
    efforts().take(rounds.into()).for_each(|effort| appraisal.deepen(effort));
    appraisal.values
}

/// Searches until all is known or it is stopped. The moves are those of best play, as far as they
/// are proven.
pub fn explain(board: &Board, keep_going: KeepGoing<'_>) -> (Values, Vec<Square>) {
    let (mut appraisal, mut line) = (Appraisal::new(board, keep_going), Vec::new());
    for effort in efforts() {
        appraisal.deepen(effort);
        let engine = &mut *appraisal.engine;
        let (found, reaches_the_end) = best_line(engine, board, effort);
        if !engine.is_cancelled() || line.is_empty() {
            line = found;
        }
        if engine.is_cancelled() || (appraisal.values.is_complete() && reaches_the_end) {
            break;
        }
    }
    (appraisal.values, line)
}

fn efforts() -> impl Iterator<Item = u64> {
    iter::successors(Some(FIRST_EFFORT), |effort| Some(effort.saturating_mul(4)))
}

struct Appraisal<'a> {
    board: &'a Board,
    engine: Box<dyn Engine + 'a>,
    analysis: Analysis,
    values: Values,
}

impl<'a> Appraisal<'a> {
    fn new(board: &'a Board, keep_going: KeepGoing<'a>) -> Self {
        let analysis = Analysis::new(board);
        let moves = analysis.moves.keys().map(|&square| (square, MoveValue::Unknown)).collect();
        let values = Values { value: analysis.value, moves, guesses: Vec::new() };
        Self { board, engine: engine_for(board, keep_going), analysis, values }
    }

    /// Shares `effort` between the moves.
    fn deepen(&mut self, effort: u64) {
        if self.values.is_complete() {
            return;
        }
        let budget = effort / self.values.moves.len() as u64;
        self.analysis.deepen(&mut *self.engine, self.board, budget);
        self.values.value = self.analysis.value;
        let ranked = self.engine.ranked_moves();
        for &square in &ranked {
            let worth = self.worth(square, budget);
            self.values.moves.insert(square, worth);
        }

        let is_unknown = |square: &Square| self.values.moves[square] == MoveValue::Unknown;
        let unknown = Vec::from_iter(ranked.into_iter().filter(is_unknown));
        let mut guesses = self.values.guesses.clone();
        if !unknown.is_empty() && !self.engine.is_cancelled() {
            guesses = vec![self.engine.estimate(effort / 2).best];
        }
        guesses.retain(is_unknown);
        guesses.truncate(1);
        let others = unknown.iter().filter(|square| !guesses.contains(square));
        let others = Vec::from_iter(others.copied());
        guesses.extend(others);
        guesses.truncate(if unknown.len() > 20 { 3 } else { 1 });
        self.values.guesses = guesses;
    }

    fn worth(&mut self, square: Square, budget: u64) -> MoveValue {
        match (self.values.moves[&square], self.analysis.moves[&square]) {
            (known @ (MoveValue::Wins(Some(_)) | MoveValue::Loses(Some(_))), _) => known,
            (_, Value::Unknown) => MoveValue::Unknown,
            (_, Value::Draw) => MoveValue::Draws,
            (_, Value::Win(_)) if self.board.after(square).is_over() => MoveValue::Wins(Some(1)),
            (_, Value::Win(winner)) if winner == self.board.turn() => {
                let rest = self.engine.after(square, |it| shortest_loss(it, u8::MAX - 1, budget));
                MoveValue::Wins(rest.ok().flatten().map(|moves| moves + 1))
            }
            (_, Value::Win(_)) => {
                let win = self.engine.after(square, |it| shortest_win(it, u8::MAX, budget));
                MoveValue::Loses(win.ok().flatten().map(|(_, moves)| moves))
            }
        }
    }
}

/// Also says whether the line ends the game.
fn best_line(engine: &mut dyn Engine, board: &Board, budget: u64) -> (Vec<Square>, bool) {
    let mut end = board.clone();
    while !end.is_over() {
        let best = match engine.prove(budget) {
            Proof::Wins(some_win) => {
                let shortest = shortest_win(engine, u8::MAX, budget).ok().flatten();
                Some(shortest.map_or(some_win, |(square, _)| square))
            }
            Proof::Draws(square) => Some(square),
            Proof::Loses => longest_defence(engine, &end, budget).ok(),
            Proof::Holds(_) | Proof::Unknown => None,
        };
        let Some(square) = best else { break };
        engine.place(square);
        end = end.after(square);
    }
    let line = end.moves()[board.moves().len()..].to_vec();
    line.iter().rev().for_each(|&square| engine.take_back(square));
    (line, end.is_over())
}
