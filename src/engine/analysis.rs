//! What each move is worth to the side that plays it, and the line of best play.

use std::collections::BTreeMap;

use super::distance::{longest_defence, shortest_loss, shortest_win};
use super::solver::growing_budgets;
use super::value::{Proof, Value, result};
use super::{Engine, KeepGoing, engine_for};
use crate::game::{Board, Mark, Square};

/// What a move comes to with best play. A win or a loss has its distance, where that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveValue {
    Wins(Option<u8>),
    Draws,
    Loses(Option<u8>),
    Unknown,
}

impl MoveValue {
    fn new(value: Value, mover: Mark) -> Self {
        match value {
            Value::Win(winner) if winner == mover => Self::Wins(None),
            Value::Win(_) => Self::Loses(None),
            Value::Draw => Self::Draws,
            Value::Unknown => Self::Unknown,
        }
    }

    pub fn value(self, mover: Mark) -> Value {
        match self {
            Self::Wins(_) => Value::Win(mover),
            Self::Loses(_) => Value::Win(mover.opponent()),
            Self::Draws => Value::Draw,
            Self::Unknown => Value::Unknown,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// The value of the position itself.
    pub value: Value,
    /// Every legal move.
    pub moves: BTreeMap<Square, MoveValue>,
    /// The engine's favourites among the unknown moves, the best first.
    pub guesses: Vec<Square>,
}

impl Analysis {
    fn is_proven(&self) -> bool {
        !self.moves.values().any(|&value| value == MoveValue::Unknown)
    }

    /// Whether more searching could add nothing.
    pub fn is_complete(&self) -> bool {
        let lacks_distance =
            |it: &MoveValue| matches!(it, MoveValue::Wins(None) | MoveValue::Loses(None));
        self.is_proven() && !self.moves.values().any(lacks_distance)
    }
}

/// The value of every move, with no distances. It works in rounds of growing budgets, so that one
/// hard move cannot starve the others.
pub fn analyse(board: &Board, keep_going: KeepGoing<'_>) -> Analysis {
    let mut analyser = Analyser::new(board, keep_going);
    for budget in growing_budgets() {
        analyser.prove(budget);
        if analyser.analysis.is_proven() || analyser.engine.is_cancelled() {
            break;
        }
    }
    analyser.analysis
}

/// What is known after `rounds` of searching, each four times as long as the one before.
pub fn values(board: &Board, rounds: u8, keep_going: KeepGoing<'_>) -> Analysis {
    let mut analyser = Analyser::new(board, keep_going);
    growing_budgets().take(rounds.into()).for_each(|effort| analyser.deepen(effort));
    analyser.analysis
}

/// Searches until all is known or it is stopped. The moves are those of best play, as far as they
/// are proven.
pub fn explain(board: &Board, keep_going: KeepGoing<'_>) -> (Analysis, Vec<Square>) {
    let (mut analyser, mut line) = (Analyser::new(board, keep_going), Vec::new());
    for effort in growing_budgets() {
        analyser.deepen(effort);
        let engine = &mut *analyser.engine;
        let (found, reaches_the_end) = best_line(engine, board, effort);
        if !engine.is_cancelled() || line.is_empty() {
            line = found;
        }
        if engine.is_cancelled() || (analyser.analysis.is_complete() && reaches_the_end) {
            break;
        }
    }
    (analyser.analysis, line)
}

struct Analyser<'a> {
    board: &'a Board,
    engine: Box<dyn Engine + 'a>,
    analysis: Analysis,
}

impl<'a> Analyser<'a> {
    fn new(board: &'a Board, keep_going: KeepGoing<'a>) -> Self {
        let at_once = |square: Square| match result(&board.after(square)) {
            Some(Value::Win(_)) => MoveValue::Wins(Some(1)),
            Some(Value::Draw) => MoveValue::Draws,
            Some(Value::Unknown) | None => MoveValue::Unknown,
        };
        let analysis = Analysis {
            value: result(board).unwrap_or(Value::Unknown),
            moves: board.legal_moves().into_iter().map(|it| (it, at_once(it))).collect(),
            guesses: Vec::new(),
        };
        Self { board, engine: engine_for(board, keep_going), analysis }
    }

    /// Shares `effort` between the moves, for their values, their distances and the guesses.
    fn deepen(&mut self, effort: u64) {
        let budget = effort / self.analysis.moves.len().max(1) as u64;
        self.prove(budget);
        self.measure(budget);
        self.guess(effort / 2);
    }

    /// Gives `budget` to each move that is still unknown.
    fn prove(&mut self, budget: u64) {
        let (mover, Analysis { value, moves, .. }) = (self.board.turn(), &mut self.analysis);
        let (win, loss) = (Value::Win(mover), Value::Win(mover.opponent()));
        if *value == Value::Unknown {
            // The position's own value matters most, so it gets a share to match.
            let proof = self.engine.prove(budget.saturating_mul(moves.len() as u64 / 4 + 1));
            *value = proof.value(mover);
            if let Some(best) = proof.safe_move().filter(|best| moves[best] == MoveValue::Unknown) {
                moves.insert(best, MoveValue::new(*value, mover));
            }
        }
        let ranked = if moves.is_empty() { Vec::new() } else { self.engine.ranked_moves() };
        for square in ranked {
            if moves[&square] == MoveValue::Unknown {
                let mut search =
                    || self.engine.after(square, |it| it.prove(budget).value(mover.opponent()));
                let found = if *value == loss { loss } else { search() };
                moves.insert(square, MoveValue::new(found, mover));
            }
        }
        if *value == Value::Unknown {
            // The moves may have settled what the position's own search did not.
            let is_on_offer = |wanted: &Value| moves.values().any(|it| it.value(mover) == *wanted);
            *value =
                [win, Value::Unknown, Value::Draw].into_iter().find(is_on_offer).unwrap_or(loss);
        }
    }

    /// Gives `budget` to each win and loss whose distance is still unknown.
    fn measure(&mut self, budget: u64) {
        for (&square, value) in &mut self.analysis.moves {
            if *value == MoveValue::Wins(None) {
                let rest = self.engine.after(square, |it| shortest_loss(it, u8::MAX - 1, budget));
                *value = MoveValue::Wins(rest.ok().flatten().map(|moves| moves + 1));
            } else if *value == MoveValue::Loses(None) {
                let win = self.engine.after(square, |it| shortest_win(it, u8::MAX, budget));
                *value = MoveValue::Loses(win.ok().flatten().map(|(_, moves)| moves));
            }
        }
    }

    fn guess(&mut self, budget: u64) {
        let Analysis { moves, guesses, .. } = &mut self.analysis;
        let is_unknown = |square: &Square| moves[square] == MoveValue::Unknown;
        if !moves.keys().any(is_unknown) {
            return guesses.clear();
        }
        let favourite = match self.engine.is_cancelled() {
            true => guesses.first().copied(),
            false => Some(self.engine.estimate(budget).best),
        };
        let others = self.engine.ranked_moves().into_iter().filter(|&it| Some(it) != favourite);
        *guesses = favourite.into_iter().chain(others).filter(is_unknown).collect();
        guesses.truncate(if guesses.len() > 20 { 3 } else { 1 });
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
