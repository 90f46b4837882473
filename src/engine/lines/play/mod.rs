//! The playing search: *alpha-beta* over the moves that a network likes best.
//!
//! It prunes by judgement, so what it finds is opinion, even when it finds a win. Its margins and
//! reductions were tuned by matches against itself at gomoku.
//!
//! From the bottom up: a `view` along one line has a `pattern`; the `board` keeps those of every
//! square; the `evaluation` judges them, and `tactics` sees plain wins; `root` starts a search.

pub mod board;
pub mod evaluation;
mod history;
mod order;
mod pace;
pub mod pattern;
mod root;
mod score;
pub mod tactics;
pub mod view;

use std::cmp::Reverse;
use std::mem;

use pulp::Arch;

use super::position::{Cell, Cells, Position};
use crate::engine::alpha_beta::{self, Margin, Score, TableEntry, WIN, WON};
use crate::engine::meter::{Meter, Searched};
use crate::engine::table::Table;
use crate::game::Rules;
use board::PatternBoard;
use evaluation::{Evaluator, Network};
use history::{History, Moment};
use order::MovePicker;
use pattern::Force;
use view::ViewCache;

/// The depth that a move uses up. A forced move uses less, and an unlikely one more.
const PLY: i32 = 16;
/// The depth that the answer to an open three uses up. Blocking a four uses none.
const FORCED_PLY: i32 = 8;
pub const MOST_PLIES: i32 = 60;
/// If this many replies all lose, the rest are taken to lose too.
const DEFENCES_TRIED: u32 = 24;
/// *Late move pruning*: a move whose reduction passes the depth by more than this is not searched.
const MOST_OVERREDUCTION: i32 = 19;
/// *Internal iterative reduction*: past this depth, a position that is met for the first time is
/// searched a move less deeply. If it matters it will be met again.
const MOST_DEPTH_UNSEEN: i32 = 3 * PLY;

/// *Futility pruning*: a score this far below `alpha` is taken not to reach it.
const FUTILITY: Margin = Margin { base: 100, per_depth: 5 };
/// *Reverse futility pruning*: a score this far above `beta` is taken to stay there.
const REVERSE_FUTILITY: Margin = Margin { base: 50, per_depth: 3 };

/// A move, and its score for the side that makes it.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub cell: Cell,
    pub score: Score,
}

/// What one search leaves to the next.
pub struct Recall {
    entries: Table<TableEntry>,
    views: ViewCache,
    history: History,
}

impl Recall {
    pub fn new(rules: Rules) -> Self {
        Self {
            entries: alpha_beta::new_table(),
            views: ViewCache::new(rules.line_length()),
            history: History::new(rules.area()),
        }
    }
}

pub struct Lookahead<'s, 'a> {
    pub meter: &'s mut Meter<'a>,
    board: PatternBoard<'s>,
    evaluator: Evaluator,
    history: &'s mut History,
    /// The latest move of the search. At its root any will do.
    last: Cell,
    entries: &'s mut Table<TableEntry>,
}

impl<'s, 'a> Lookahead<'s, 'a> {
    pub fn new(
        position: &Position,
        network: &'static Network,
        meter: &'s mut Meter<'a>,
        Recall { entries, views, history }: &'s mut Recall,
    ) -> Self {
        let board = PatternBoard::new(position, views);
        let evaluator = Evaluator::new(network, Arch::new());
        Self { meter, board, evaluator, history, last: 0, entries }
    }

    /// Looks at the position after a move, then takes the move back.
    pub fn after<T>(&mut self, cell: Cell, look: impl FnOnce(&mut Self) -> T) -> T {
        let undo = self.board.place(cell);
        let before = mem::replace(&mut self.last, cell);
        let seen = look(self);
        self.last = before;
        self.board.take_back(cell, &undo);
        self.evaluator.rewind(&self.board);
        seen
    }

    pub fn pass(&mut self) {
        self.board.pass();
    }

    /// Each move with its appeal, the most appealing first; equals stay in the order given.
    pub fn with_appeals(&mut self, cells: impl Iterator<Item = Cell>) -> Vec<(Cell, i32)> {
        let cells: Vec<_> = cells.collect();
        let mut appeals = [0; Cells::CAPACITY];
        let set = cells.iter().copied().collect();
        self.evaluator.appeals(&self.board, set, |cell, appeal| appeals[cell] = appeal);
        let mut moves: Vec<_> = cells.into_iter().map(|cell| (cell, appeals[cell])).collect();
        moves.sort_by_key(|&(_, appeal)| Reverse(appeal));
        moves
    }

    /// The best move, if a search of at most `plies` moves seems to show a win or a loss.
    pub fn foresee(&mut self, plies: i32) -> Searched<Option<Choice>> {
        for depth in (1..=plies).map(|plies| plies * PLY) {
            let known = self.entries.get(self.board.key());
            let best = self.search_moves(depth, -WIN, WON, known)?;
            if best.is_none_or(|best| best.score.abs() >= WON) {
                return Ok(best);
            }
        }
        Ok(None)
    }

    /// Forgets what was found about this position, and tries `cell` first when it is next searched.
    pub fn reconsider(&mut self, cell: Cell) {
        self.entries.insert(self.board.key(), TableEntry::suggesting(cell as u8));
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
        debug_assert!(alpha < beta);
        self.meter.count_node()?;
        if let Some(score) = tactics::plain_result(&self.board) {
            return Ok(score);
        }
        if let Some(block) = self.others(Force::Win).first() {
            return self.score_of(block, depth, None, alpha, beta);
        }

        let first_sight = self.evaluator.score(&self.board);
        let score = first_sight + self.history.correction(self.moment());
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

        let known = self.entries.get(self.board.key());
        if let Some(score) = known.and_then(|known| known.settles(depth, alpha, beta)) {
            return Ok(score);
        }
        let depth = if known.is_none() && depth > MOST_DEPTH_UNSEEN { depth - PLY } else { depth };
        let Some(Choice { score, .. }) = self.search_moves(depth, alpha, beta, known)? else {
            return Ok(-score::win_in(4));
        };
        // A bound shows an error only if the network's score is on the wrong side of it.
        let shows_an_error = if score < first_sight { score < beta } else { score > alpha };
        if shows_an_error {
            self.history.correct(self.moment(), score - first_sight, depth);
        }
        Ok(score)
    }

    /// The best move, or `None` if no move can stop a fork.
    fn search_moves(
        &mut self,
        depth: i32,
        alpha: Score,
        beta: Score,
        known: Option<TableEntry>,
    ) -> Searched<Option<Choice>> {
        let favourite = known.map(|known| Cell::from(known.best));
        let mut best = None;
        if let Some(cell) = favourite {
            debug_assert!(self.board.free().contains(cell));
            let score = self.score_of(cell, depth - self.depth_of_a_move(), None, alpha, beta)?;
            best = Some(Choice { cell, score });
        }
        // The favourite is usually enough, so the others are not weighed until it has failed.
        if best.is_none_or(|best| !is_enough(best.score, beta)) {
            best = self.search_the_rest(best, depth, alpha, beta)?;
        }
        if let Some(Choice { cell, score }) = best {
            if score > alpha {
                self.history.reward(self.moment(), cell, depth);
            }
            let best = if score > alpha { cell } else { favourite.unwrap_or(cell) } as u8;
            self.entries.insert(self.board.key(), TableEntry::new(best, score, depth, alpha, beta));
        }
        Ok(best)
    }

    /// The best of a move that has been `tried` and of the other candidates, taken by their appeal.
    fn search_the_rest(
        &mut self,
        tried: Option<Choice>,
        depth: i32,
        alpha: Score,
        beta: Score,
    ) -> Searched<Option<Choice>> {
        let next_depth = depth - self.depth_of_a_move();
        let is_forced = self.faces_a_fork();
        let moment = self.moment();
        let moves = MovePicker::new(&mut self.evaluator, &self.board, self.history, moment);
        let moves = moves.filter(|&(cell, _)| tried.is_none_or(|tried| tried.cell != cell));
        let mut best = tried;
        for ((cell, shortfall), rank) in moves.zip(u32::from(tried.is_some())..) {
            let reduction = order::reduction(rank, shortfall);
            let score = match best.map(|best| best.score) {
                None => self.score_of(cell, next_depth, None, alpha, beta)?,
                Some(so_far) if so_far > -WON && reduction > depth + MOST_OVERREDUCTION => break,
                Some(so_far) if so_far <= -WON && !is_forced && rank >= DEFENCES_TRIED => break,
                Some(so_far) => {
                    self.score_of(cell, next_depth, Some(reduction), alpha.max(so_far), beta)?
                }
            };
            if best.is_none_or(|best| score > best.score) {
                best = Some(Choice { cell, score });
            }
            if is_enough(score, beta) {
                break;
            }
            if score <= alpha {
                self.history.penalise(self.moment(), cell, depth);
            }
        }
        Ok(best)
    }

    fn moment(&self) -> Moment {
        Moment { side: self.board.turn(), last: self.last }
    }

    fn depth_of_a_move(&self) -> i32 {
        if self.faces_a_fork() { FORCED_PLY } else { PLY }
    }

    fn faces_a_fork(&self) -> bool {
        !self.others(Force::Fork).is_empty()
    }

    /// Where the side to move could play with this force.
    fn own(&self, force: Force) -> Cells {
        self.board.squares(self.board.turn(), force)
    }

    fn others(&self, force: Force) -> Cells {
        self.board.squares(self.board.turn().opponent(), force)
    }
}

/// Any win will do: the search does not look for a sooner one.
fn is_enough(score: Score, beta: Score) -> bool {
    score >= beta.min(WON)
}
