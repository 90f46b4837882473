//! The playing search: alpha-beta with iterative deepening, a transposition table, history
//! ordering, late-move reductions and futility pruning. The last two make its result an opinion.

use super::evaluation::evaluate;
use super::position::{Cell, Position};
use crate::engine::alpha_beta::{Margin, TableEntry, WIN, WON};
use crate::engine::meter::{Meter, Searched};
use crate::engine::table::Table;
use crate::game::PerMark;

/// *Reverse futility pruning*: a score this far above `beta` is taken to stay there.
const REVERSE_FUTILITY: Margin = Margin { base: 0, per_depth: 70 };

/// How far a search may go.
#[derive(Clone, Copy)]
pub struct Limits {
    pub depth: u8,
    pub nodes: u64,
}

struct Search<'a, 'b> {
    table: &'a mut Table<TableEntry>,
    /// How often each move has refuted another lately.
    history: PerMark<[i32; Cell::COUNT]>,
    meter: &'a mut Meter<'b>,
}

/// The best of `moves`, which is not empty, and its score.
/// Each move's `bonus` is added to its score, to vary the play.
pub fn best_move(
    position: &Position,
    moves: Vec<Cell>,
    limits: Limits,
    table: &mut Table<TableEntry>,
    meter: &mut Meter<'_>,
    mut bonus: impl FnMut() -> i32,
) -> (Cell, i32) {
    if let Some(cell) = position.winning_move().filter(|cell| moves.contains(cell)) {
        return (cell, WON);
    }
    let mut moves: Vec<(Cell, i32)> = moves.into_iter().map(|cell| (cell, bonus())).collect();

    meter.allow(limits.nodes);
    let mut search =
        Search { table: table, history: PerMark::from_fn(|_| [0; Cell::COUNT]), meter };
    let mut score = evaluate(position);
    for depth in 1..=limits.depth.min(position.free_squares()) {
        let is_stopped = search.root(position, &mut moves, depth, &mut score).is_err();
        if is_stopped || (score.abs() >= WON && depth > 4) || (moves.len() == 1 && depth > 6) {
            break;
        }
    }

    (moves[0].0, score)
}

impl Search<'_, '_> {
    /// Brings each better move to the front as it is found, so that a stop loses nothing.
    fn root(
        &mut self,
        position: &Position,
        moves: &mut [(Cell, i32)],
        depth: u8,
        best_score: &mut i32,
    ) -> Searched<()> {
        let mut alpha = -WIN;
        for index in 0..moves.len() {
            let (cell, bonus) = moves[index];
            // No bonus may outweigh a sooner win, or a longer defence.
            let to_beat = if alpha.abs() < WON { alpha - bonus } else { alpha };
            let next = position.after(cell);
            let score = if index == 0 {
                -self.score(&next, depth - 1, -WIN, WIN)?
            } else {
                self.challenge(&next, depth, 0, to_beat, WIN)?
            };
            if index == 0 || score > to_beat {
                alpha = score + if score.abs() < WON { bonus } else { 0 };
                *best_score = score;
                moves[..=index].rotate_right(1);
            }
        }
        Ok(())
    }

    /// Principal variation search: first ask, cheaply, whether a later move beats `alpha` at all.
    fn challenge(
        &mut self,
        next: &Position,
        depth: u8,
        reduction: u8,
        alpha: i32,
        beta: i32,
    ) -> Searched<i32> {
        let mut score = -self.score(next, depth - 1 - reduction, -alpha - 1, -alpha)?;
        if score > alpha && reduction > 0 {
            score = -self.score(next, depth - 1, -alpha - 1, -alpha)?;
        }
        if score > alpha && score < beta {
            score = -self.score(next, depth - 1, -beta, -alpha)?;
        }
        Ok(score)
    }

    /// For the side to move, in a game that the last move did not win.
    fn score(&mut self, position: &Position, depth: u8, alpha: i32, beta: i32) -> Searched<i32> {
        self.meter.count_node()?;
        if position.winning_move().is_some() {
            return Ok(WON + i32::from(position.free_squares()));
        }
        if depth == 0 || position.open == 0 {
            return Ok(evaluate(position));
        }
        let is_scout = beta - alpha == 1;
        if is_scout && depth <= 4 && beta.abs() < WON {
            let score = evaluate(position);
            if score - REVERSE_FUTILITY.at(depth.into()) >= beta {
                return Ok(score);
            }
        }

        let key = position.key(0);
        let known = self.table.get(key);
        if let Some(score) = known.and_then(|known| known.settles(depth.into(), alpha, beta)) {
            return Ok(score);
        }
        let favourite = known.map(|known| Cell(known.best));
        let (best, score) = self.try_moves(position, favourite, depth, alpha, beta)?;
        self.table.insert(key, TableEntry::new(best.0, score, depth.into(), alpha, beta));
        Ok(score)
    }

    fn try_moves(
        &mut self,
        position: &Position,
        first: Option<Cell>,
        depth: u8,
        mut alpha: i32,
        beta: i32,
    ) -> Searched<(Cell, i32)> {
        let (mut list, mut count) = ([(0, Cell::default()); 81], 0);
        for cell in position.moves() {
            let promise = if Some(cell) == first { i32::MAX } else { self.promise(position, cell) };
            // An insertion sort, since there are seldom more than nine.
            let mut place = count;
            while place > 0 && list[place - 1].0 < promise {
                list[place] = list[place - 1];
                place -= 1;
            }
            list[place] = (promise, cell);
            count += 1;
        }
        let moves = &list[..count];

        let mut best = (moves[0].1, -WIN);
        for (index, &(_, cell)) in moves.iter().enumerate() {
            let next = position.after(cell);
            let score = if index == 0 {
                -self.score(&next, depth - 1, -beta, -alpha)?
            } else {
                let is_quiet = depth >= 3 && !position.takes(cell, position.turn);
                let lateness = u8::from(index >= 2) + u8::from(index >= 4 && depth >= 5);
                self.challenge(&next, depth, if is_quiet { lateness } else { 0 }, alpha, beta)?
            };
            if score > best.1 {
                best = (cell, score);
            }
            alpha = alpha.max(score);
            if alpha >= beta {
                let reward = i32::from(depth).pow(2).min(256);
                let history = &mut self.history[position.turn];
                for (tried, &(_, cell)) in moves[..=index].iter().enumerate() {
                    let change = if tried == index { reward } else { -reward };
                    // The second term fades old news, and keeps the sum within 1,024.
                    history[cell.index()] += change - history[cell.index()] * reward / 1024;
                }
                break;
            }
        }
        Ok(best)
    }

    /// Take a board, and give away neither a board nor a free move.
    fn promise(&self, position: &Position, cell: Cell) -> i32 {
        let (mover, target) = (position.turn, 1 << cell.inner());
        self.history[mover][cell.index()]
            + 900 * i32::from(position.takes(cell, mover))
            + 200 * i32::from(position.takes(cell, mover.opponent()))
            - 700 * i32::from(position.open & target == 0)
            - 400 * i32::from(position.takeable[mover.opponent()] & target != 0)
    }
}
