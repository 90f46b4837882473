//! The value of every move in a position.

use std::collections::BTreeMap;

use super::meter::KeepGoing;
use super::position::Cell;
use super::proof::Search;
use super::solver::{Value, growing_budgets, result};
use crate::game::{Board, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    pub value: Value,
    /// Every legal move.
    pub moves: BTreeMap<Square, Value>,
}

/// Works in rounds of growing budgets, so that one hard move cannot starve the others.
pub fn analyse(board: &Board, keep_going: KeepGoing<'_>) -> Analysis {
    if let Some(value) = result(board) {
        return Analysis { value, moves: BTreeMap::new() };
    }
    let mut search = Search::new(board, keep_going);
    let mover = search.position.turn();
    let (win, loss) = (Value::Win(mover), Value::Win(mover.opponent()));
    let cells = search.ranked_moves();
    let mut value = Value::Unknown;
    let mut moves: BTreeMap<Square, Value> =
        cells.iter().map(|&cell| (search.position.square(cell), Value::Unknown)).collect();

    for budget in growing_budgets() {
        if value == Value::Unknown {
            // The position's own value matters most, so it gets a share to match.
            let proof = search.prove(&cells, budget.saturating_mul(cells.len() as u64 / 4 + 1));
            value = proof.value(mover);
            if let Some(best) = proof.safe_move().filter(|_| value != Value::Unknown) {
                moves.insert(search.position.square(best), value);
            }
        }
        for &cell in &cells {
            let square = search.position.square(cell);
            if moves[&square] == Value::Unknown {
                moves.insert(
                    square,
                    if value == loss { loss } else { search.value_of_move(cell, budget) },
                );
            }
        }
        if search.meter.is_cancelled() || moves.values().all(|&known| known != Value::Unknown) {
            break;
        }
    }
    if value == Value::Unknown {
        // The moves may have settled what the position's own search did not.
        let is_on_offer = |wanted: &Value| moves.values().any(|known| known == wanted);
        value = [win, Value::Unknown, Value::Draw].into_iter().find(is_on_offer).unwrap_or(loss);
    }
    Analysis { value, moves }
}

impl Search<'_> {
    fn value_of_move(&mut self, cell: Cell, budget: u64) -> Value {
        let mover = self.position.turn();
        if self.position.threats(mover).contains(cell) {
            return Value::Win(mover);
        }
        self.after(cell, |search| match search.ranked_moves().as_slice() {
            [] => Value::Draw,
            replies => search.prove(replies, budget).value(mover.opponent()),
        })
    }
}
