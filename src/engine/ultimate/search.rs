//! The playing search: *alpha-beta* with *iterative deepening*. It prunes and reduces by judgement,
//! so its result is an opinion. Its margins were tuned by matches against itself.

use super::evaluation::Evaluator;
use super::order::{self, History, MoveList};
use super::position::{Cell, Position};
use crate::engine::alpha_beta::{Margin, Score, TableEntry, WIN, WON};
use crate::engine::meter::{Meter, Searched};
use crate::engine::table::Table;

/// *Reverse futility pruning*: a score this far above `beta` is taken to stay there.
const REVERSE_FUTILITY: Margin = Margin { base: 40, per_depth: 62 };
/// *Late move reduction*, in 64ths of a move, for each doubling of both the depth and the rank.
const LATE_MOVE_REDUCTION: i32 = 40;
/// A move is searched one less deeply for each time that it looks this much worse than `alpha`.
const SHORTFALL_PER_REDUCTION: Score = 60;

const HISTORY_PER_DEPTH: i32 = 22;
/// The search goes this deep even when it has seen the result, to find a sooner win.
const RESULT_DEPTH: i32 = 5;
/// It goes this deep even when there is only one move, to give that a score.
const ONLY_MOVE_DEPTH: i32 = 7;

/// A position in a game that the last move did not win, and how it looks to the side to move.
struct Node {
    position: Position,
    outlook: Score,
}

pub struct Search<'s, 'a> {
    evaluator: &'s mut Evaluator,
    table: &'s mut Table<TableEntry>,
    meter: &'s mut Meter<'a>,
    history: History,
}

impl<'s, 'a> Search<'s, 'a> {
    pub fn new(
        evaluator: &'s mut Evaluator,
        table: &'s mut Table<TableEntry>,
        meter: &'s mut Meter<'a>,
    ) -> Self {
        Self { evaluator, table, meter, history: History::default() }
    }

    /// The best of `moves`, which is not empty, and its score.
    /// Each move's `bonus` is added to its score, to vary the play.
    pub fn best_move(
        &mut self,
        position: &Position,
        moves: Vec<Cell>,
        nodes: u64,
        mut bonus: impl FnMut() -> Score,
    ) -> (Cell, Score) {
        if let Some(cell) = position.winning_move().filter(|cell| moves.contains(cell)) {
            return (cell, win_score(position));
        }
        let mut moves: Vec<_> = moves.into_iter().map(|cell| (cell, bonus())).collect();
        self.meter.allow(nodes);
        let mut score = self.evaluator.evaluate(position);
        for depth in 1.. {
            let is_stopped = self.search_root(position, &mut moves, depth, &mut score).is_err();
            let has_seen_the_result = score.abs() >= WON && depth >= RESULT_DEPTH;
            // Reductions can halve the depth.
            let has_seen_the_end = depth >= 2 * i32::from(position.free_squares());
            let has_no_choice = moves.len() == 1 && depth >= ONLY_MOVE_DEPTH;
            if is_stopped || has_seen_the_result || has_seen_the_end || has_no_choice {
                break;
            }
        }
        (moves[0].0, score)
    }

    /// Brings each better move to the front as it is found, so that a stop loses nothing.
    fn search_root(
        &mut self,
        position: &Position,
        moves: &mut [(Cell, Score)],
        depth: i32,
        best_score: &mut Score,
    ) -> Searched<()> {
        let mut alpha = -WIN;
        for rank in 0..moves.len() {
            let (cell, bonus) = moves[rank];
            // No bonus may outweigh a sooner win, or a longer defence.
            let to_beat = if alpha.abs() < WON { alpha - bonus } else { alpha };
            let next = self.node_after(position, cell)?;
            let reduction = (rank > 0).then(|| late_move_reduction(depth, rank) / 2);
            let score = self.score_of(&next, depth - 1, reduction, to_beat, WIN)?;
            if score > to_beat {
                alpha = score + if score.abs() < WON { bonus } else { 0 };
                *best_score = score;
                moves[..=rank].rotate_right(1);
            }
        }
        Ok(())
    }

    fn node_after(&mut self, position: &Position, cell: Cell) -> Searched<Node> {
        self.meter.count_node()?;
        let position = position.after(cell);
        debug_assert!(!position.is_lost, "a win at once is never searched");
        let outlook = match position.winning_move() {
            Some(_) => win_score(&position),
            None => self.evaluator.evaluate(&position),
        };
        Ok(Node { position, outlook })
    }

    /// *Principal variation search*: a move with a `reduction` is first only asked whether it beats
    /// `alpha`, at that much less depth, and is searched in full if it does.
    fn score_of(
        &mut self,
        next: &Node,
        depth: i32,
        reduction: Option<i32>,
        alpha: Score,
        beta: Score,
    ) -> Searched<Score> {
        if let Some(reduction) = reduction {
            let mut score = -self.search(next, depth - reduction, -alpha - 1, -alpha)?;
            if score > alpha && reduction > 0 {
                score = -self.search(next, depth, -alpha - 1, -alpha)?;
            }
            if score <= alpha || score >= beta {
                return Ok(score);
            }
        }
        Ok(-self.search(next, depth, -beta, -alpha)?)
    }

    /// The score for the side to move. Unless it lies between `alpha` and `beta`, it is a bound.
    fn search(&mut self, node: &Node, depth: i32, alpha: Score, beta: Score) -> Searched<Score> {
        debug_assert!(alpha < beta);
        let Node { position, outlook } = node;
        let may_prune = beta - alpha == 1 && beta.abs() < WON;
        let is_far_ahead = may_prune && outlook - REVERSE_FUTILITY.at(depth) >= beta;
        if depth <= 0 || *outlook >= WON || is_far_ahead || position.is_dead() {
            return Ok(*outlook);
        }

        let key = position.key(0);
        let known = self.table.get(key);
        if let Some(score) = known.and_then(|known| known.settles(depth, alpha, beta)) {
            return Ok(score);
        }
        let favourite = known.map(|known| Cell(known.best));
        let (best, score) = self.search_moves(position, favourite, depth, alpha, beta)?;
        self.table.insert(key, TableEntry::new(best.0, score, depth, alpha, beta));
        Ok(score)
    }

    fn search_moves(
        &mut self,
        position: &Position,
        favourite: Option<Cell>,
        depth: i32,
        alpha: Score,
        beta: Score,
    ) -> Searched<(Cell, Score)> {
        let mut moves = MoveList::starting_with(favourite);
        let mut best = Cell::default();
        let mut so_far = -WIN;
        for rank in 0.. {
            // The favourite is usually enough, so the others are not put in order until it has failed.
            if rank == usize::from(favourite.is_some()) {
                for cell in position.moves().filter(|&cell| Some(cell) != favourite) {
                    moves.insert(cell, order::promise(position, cell, &self.history));
                }
            }
            let Some(cell) = moves.get(rank) else { break };
            let next = self.node_after(position, cell)?;
            let alpha = alpha.max(so_far);
            let reduction = (rank > 0).then(|| {
                let shortfall = if alpha.abs() < WON { (alpha + next.outlook).max(0) } else { 0 };
                let reduction =
                    late_move_reduction(depth, rank) + shortfall / SHORTFALL_PER_REDUCTION;
                reduction.min(depth - 1)
            });
            let score = self.score_of(&next, depth - 1, reduction, alpha, beta)?;
            if score > so_far {
                (best, so_far) = (cell, score);
            }
            if score >= beta {
                let reward = HISTORY_PER_DEPTH * depth;
                self.history.add(position.turn, cell, reward);
                moves
                    .before(rank)
                    .for_each(|failure| self.history.add(position.turn, failure, -reward));
                break;
            }
        }
        Ok((if so_far > alpha { best } else { favourite.unwrap_or(best) }, so_far))
    }
}

/// For a side that can win at once. The more squares are left, the sooner the win.
fn win_score(position: &Position) -> Score {
    WON + Score::from(position.free_squares())
}

fn late_move_reduction(depth: i32, rank: usize) -> i32 {
    // A square's logarithm counts half doublings.
    let half_doublings = |number: i32| number.pow(2).ilog2() as i32;
    LATE_MOVE_REDUCTION * half_doublings(depth) * half_doublings(rank as i32 + 1) / (4 * 64)
}
