//! *Iterative deepening*: the same moves searched again and again, each time a move deeper.

use super::pace::{self, Round};
use super::pattern::Force;
use super::{Choice, Lookahead, MOST_PLIES, PLY, order};
use crate::engine::alpha_beta::{Score, WIN, WON};
use crate::engine::lines::position::{Cell, Cells};
use crate::engine::meter::Searched;

/// No move at the root loses more than so many 16ths of its depth.
const MOST_ROOT_REDUCTION: i32 = 9;

#[derive(Clone, Copy)]
struct RootMove {
    cell: Cell,
    /// How much less appeal it has than the likeliest move.
    shortfall: i32,
    bonus: Score,
}

impl Lookahead<'_, '_> {
    /// The best of `moves`, which is not empty. The search deepens until the meter stops it or it
    /// sees the end of the game. Given `usual_nodes`, it wants only the move, and stops once that is
    /// clear. Each move's `bonus` is added to its score, to vary the play.
    pub fn best_of(
        &mut self,
        moves: &[Cell],
        usual_nodes: Option<u64>,
        mut bonus: impl FnMut() -> Score,
    ) -> Choice {
        let all: Cells = moves.iter().copied().collect();
        if let Some(cell) = (self.own(Force::Win) & all).first() {
            return Choice { cell, score: WIN };
        }
        let likely = all.preferring(self.board.candidates());
        let ranked = self.with_appeals(moves.iter().copied().filter(|&cell| likely.contains(cell)));
        let root_move = |&(cell, appeal): &(Cell, i32)| RootMove {
            cell,
            shortfall: ranked[0].1 - appeal,
            bonus: bonus(),
        };
        let mut moves: Vec<_> = ranked.iter().map(root_move).collect();

        let mut best = Choice { cell: moves[0].cell, score: self.evaluator.score(&self.board) };
        let mut rounds = Vec::new();
        for plies in 1..=MOST_PLIES {
            let Ok(round) = self.search_root(&mut moves, plies * PLY, &mut best) else { break };
            rounds.push(round);
            let is_clear = usual_nodes
                .is_some_and(|usual| moves.len() == 1 || pace::is_settled(&rounds, usual));
            if is_clear || best.score >= WON || moves.is_empty() {
                break;
            }
        }
        best
    }

    /// Brings the best move to the front, and drops those that lose. `best` is kept up to date, so
    /// that a search which is stopped halfway is not wasted.
    fn search_root(
        &mut self,
        moves: &mut Vec<RootMove>,
        depth: i32,
        best: &mut Choice,
    ) -> Searched<Round> {
        let start = self.meter.nodes();
        let mut nodes_on_favourite = 0;
        let mut leader = Choice { score: -WIN, ..*best };
        let mut alpha = -WIN;
        let mut rank = 0;
        for tried @ RootMove { cell, shortfall, bonus } in moves.clone() {
            let reduction = order::reduction(rank, shortfall).min(depth * MOST_ROOT_REDUCTION / 16);
            // No bonus may outweigh a sooner win, or a longer defence.
            let to_beat = if alpha.abs() < WON { alpha - bonus } else { alpha };
            let score =
                self.score_of(cell, depth - PLY, (rank > 0).then_some(reduction), to_beat, WIN)?;
            if rank == 0 {
                nodes_on_favourite = self.meter.nodes() - start;
            }
            if score > to_beat {
                (leader, alpha) =
                    (Choice { cell, score }, score + if score.abs() < WON { bonus } else { 0 });
                moves.retain(|other| other.cell != cell);
                moves.insert(0, tried);
            }
            if score <= -WON {
                moves.retain(|other| other.cell != cell);
            }
            rank += u32::from(leader.score > -WON);
            *best = match moves.first() {
                Some(untried) if leader.score <= -WON => Choice { cell: untried.cell, ..*best },
                _ => leader,
            };
        }
        Ok(Round { best: *best, nodes: self.meter.nodes() - start, nodes_on_favourite })
    }
}
