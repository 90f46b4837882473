//! The playing search: *alpha-beta* with *iterative deepening*, over the moves that look best.
//!
//! It prunes by judgement, so what it finds is opinion, even when it finds a win. Its margins and
//! reductions were tuned by self-play at gomoku.

pub mod evaluation;
mod order;
pub mod pattern;
pub mod score;
mod tactics;
mod weights;

use std::cmp::Reverse;

use super::position::{Cell, Cells, Position};
use crate::engine::alpha_beta::{Margin, Score, TableEntry, WIN, WON};
use crate::engine::meter::{Meter, Searched};
use crate::engine::table::Table;
use evaluation::Evaluation;
use order::Candidate;
use pattern::Force;

/// The depth that a move uses up. A forced move uses less, and an unlikely one more.
const PLY: i32 = 16;
pub const MOST_PLIES: i32 = 60;
/// If this many replies all lose, the rest are taken to lose too.
const DEFENCES_TRIED: u32 = 24;

/// *Futility pruning*: a score this far below `alpha` is taken not to reach it.
const FUTILITY: Margin = Margin { base: 120, per_depth: 10 };
/// *Reverse futility pruning*: a score this far above `beta` is taken to stay there.
const REVERSE_FUTILITY: Margin = Margin { base: 48, per_depth: 5 };

/// A move, and its score for the side that makes it.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub cell: Cell,
    pub score: Score,
}

/// A position on loan, with the evaluation that follows it. A proof does without, and is faster.
pub struct Lookahead<'s, 'a> {
    pub position: &'s mut Position,
    pub meter: &'s mut Meter<'a>,
    pub evaluation: Evaluation,
    entries: &'s mut Table<TableEntry>,
}

impl<'s, 'a> Lookahead<'s, 'a> {
    pub fn new(
        position: &'s mut Position,
        meter: &'s mut Meter<'a>,
        entries: &'s mut Table<TableEntry>,
    ) -> Self {
        Self { evaluation: Evaluation::new(position), position, meter, entries }
    }

    /// Looks at the position after a move, then takes the move back.
    pub fn after<T>(&mut self, cell: Cell, look: impl FnOnce(&mut Self) -> T) -> T {
        let side = self.position.turn();
        let undo = self.evaluation.place(side, cell);
        self.position.place(cell);
        let seen = look(self);
        self.position.take_back(cell);
        self.evaluation.take_back(side, cell, &undo);
        seen
    }

    /// The most appealing first; equals stay in the order given.
    pub fn ranked(&self, cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
        let mut cells: Vec<Cell> = cells.collect();
        cells.sort_by_cached_key(|&cell| Reverse(self.appeal(cell)));
        cells
    }

    /// The best of `moves`, which is not empty. The search deepens until the meter stops it, it
    /// sees the end of the game, or no more than `enough` of the moves are left that do not lose.
    pub fn best_of(&mut self, moves: &[Cell], enough: usize) -> Choice {
        if let Some(cell) = self.own(Force::Win).first() {
            return Choice { cell, score: WIN };
        }
        let mut moves = self.ranked(moves.iter().copied());
        let mut best = Choice { cell: moves[0], score: self.static_score() };
        for plies in 1..=MOST_PLIES {
            let searched = self.search_root(&mut moves, plies * PLY, &mut best);
            if searched.is_err() || best.score >= WON || moves.len() <= enough {
                break;
            }
        }
        best
    }

    /// The best move, if a search of at most `plies` moves seems to show a win or a loss.
    pub fn foresee(&mut self, plies: i32) -> Searched<Option<Choice>> {
        for depth in (1..=plies).map(|plies| plies * PLY) {
            let known = self.entries.get(self.position.key());
            let best = self.search_moves(depth, -WIN, WON, known)?;
            if best.is_none_or(|best| best.score.abs() >= WON) {
                return Ok(best);
            }
        }
        Ok(None)
    }

    /// Forgets what was found about this position, and tries `cell` first when it is next searched.
    pub fn reconsider(&mut self, cell: Cell) {
        self.entries.insert(self.position.key(), TableEntry::suggesting(cell as u8));
    }

    /// Brings the best move to the front, and drops those that lose. `best` is kept up to date, so
    /// that a search which is stopped halfway is not wasted.
    fn search_root(
        &mut self,
        moves: &mut Vec<Cell>,
        depth: i32,
        best: &mut Choice,
    ) -> Searched<()> {
        let top = moves.iter().map(|&cell| self.appeal(cell)).max().unwrap_or(0);
        let (mut leader, mut rank) = (Choice { score: -WIN, ..*best }, 0);
        for cell in moves.clone() {
            let reduction = order::reduction(rank, top - self.appeal(cell)).min(depth / 2);
            let reduction = (rank > 0).then_some(reduction);
            let score = self.score_of(cell, depth - PLY, reduction, leader.score, WIN)?;
            if score > leader.score {
                leader = Choice { cell, score };
                moves.retain(|&other| other != cell);
                moves.insert(0, cell);
            }
            moves.retain(|&other| other != cell || score > -WON);
            rank += u32::from(leader.score > -WON);
            *best = match moves.first() {
                Some(&untried) if leader.score <= -WON => Choice { cell: untried, ..*best },
                _ => leader,
            };
        }
        Ok(())
    }

    /// *Principal variation search*: a move with a `reduction` is first only asked whether it beats
    /// `alpha`, at that much less depth, and is searched in full if it does.
    fn score_of(
        &mut self,
        cell: Cell,
        depth: i32,
        reduction: Option<i32>,
        alpha: Score,
        beta: Score,
    ) -> Searched<Score> {
        self.after(cell, |this| {
            let mut search = |depth, beta| {
                this.search(depth, score::after_move(beta), score::after_move(alpha))
                    .map(score::before_move)
            };
            if let Some(reduction) = reduction {
                let score = search(depth - reduction, alpha + 1)?;
                if score <= alpha {
                    return Ok(score);
                }
            }
            search(depth, beta)
        })
    }

    /// The score for the side to move. Unless it lies between `alpha` and `beta`, it is a bound.
    fn search(&mut self, depth: i32, alpha: Score, beta: Score) -> Searched<Score> {
        self.meter.count_node()?;
        if let Some(score) = tactics::plain_result(self) {
            return Ok(score);
        }
        if let Some(block) = self.others(Force::Win).first() {
            return self.score_of(block, depth, None, alpha, beta);
        }

        let score = self.static_score();
        let may_prune = beta - alpha == 1 && alpha.abs() < WON;
        let is_far_ahead =
            may_prune && !self.faces_a_fork() && score - REVERSE_FUTILITY.at(depth) >= beta;
        let is_far_behind = may_prune && score + FUTILITY.at(depth) <= alpha;
        if score >= beta && (depth <= 0 || is_far_ahead) {
            return Ok(score);
        }
        if depth <= 0 || is_far_behind {
            return Ok(tactics::win_by_fours(self)?.unwrap_or(score));
        }

        let known = self.entries.get(self.position.key());
        if let Some(score) = known.and_then(|known| known.settles(depth, alpha, beta)) {
            return Ok(score);
        }
        let best = self.search_moves(depth, alpha, beta, known)?;
        Ok(best.map_or(-score::win_in(4), |best| best.score))
    }

    /// The best move, or `None` if no move can stop a fork.
    fn search_moves(
        &mut self,
        depth: i32,
        alpha: Score,
        beta: Score,
        known: Option<TableEntry>,
    ) -> Searched<Option<Choice>> {
        let forced = self.faces_a_fork().then(|| self.position.forced_replies()).flatten();
        let next_depth = depth - if forced.is_some() { PLY / 2 } else { PLY };
        let favourite = known.map(|known| Cell::from(known.best));
        let cells = forced.unwrap_or(self.position.free());

        let mut best: Option<Choice> = None;
        for Candidate { cell, rank, reduction } in order::candidates(self, cells, favourite) {
            let so_far = best.map_or(-WIN, |best| best.score);
            let is_too_unlikely = match so_far > -WON {
                true => reduction > depth + PLY,
                false => forced.is_none() && rank >= DEFENCES_TRIED,
            };
            if is_too_unlikely {
                break;
            }
            let reduction = (rank > 0).then_some(reduction);
            let score = self.score_of(cell, next_depth, reduction, alpha.max(so_far), beta)?;
            if score > so_far {
                best = Some(Choice { cell, score });
            }
            if score >= beta.min(WON) {
                break;
            }
        }
        if let Some(Choice { cell, score }) = best {
            let best = favourite.filter(|_| score <= alpha).unwrap_or(cell) as u8;
            self.entries
                .insert(self.position.key(), TableEntry::new(best, score, depth, alpha, beta));
        }
        Ok(best)
    }

    fn static_score(&self) -> Score {
        let mover = self.position.turn();
        let score = self.evaluation.score(mover).clamp(-WON / 2, WON / 2);
        if self.position.is_hopeless(mover.opponent()) { score.max(0) } else { score }
    }

    fn appeal(&self, cell: Cell) -> i32 {
        self.evaluation.appeal(self.position.turn(), cell)
    }

    fn faces_a_fork(&self) -> bool {
        !self.others(Force::Fork).is_empty()
    }

    /// Where the side to move could play with this force.
    fn own(&self, force: Force) -> Cells {
        self.evaluation.squares(self.position.turn(), force)
    }

    fn others(&self, force: Force) -> Cells {
        self.evaluation.squares(self.position.turn().opponent(), force)
    }
}
