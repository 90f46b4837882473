//! Saying what has changed in a match.

use std::{io, mem};

use super::{Dialogue, describe};
use crate::cli::{grid, say};
use crate::game::{Board, Mark};
use crate::play::{Change, words};
use crate::session::Update;
use crate::store;

/// A larger grid is too much to hear after every move, unless it is Ultimate's.
const MOST_SQUARES_REDRAWN: usize = 25;

impl Dialogue<'_> {
    /// Says all that has happened since it was last called.
    pub(super) fn announce(&mut self) -> io::Result<()> {
        let mut updates = self.session.take_updates();
        if self.session.is_under_way() && self.session.puzzles.is_none() && !self.has_shown_board {
            updates.retain(|update| update.warning().is_some());
            self.announce_joining(Self::announce_position)?;
        }
        for update in updates {
            // The all-time score comes a moment after the first prompt, which still stands.
            self.needs_prompt |= update != Update::Store(store::Change::Remembered);
            match update {
                Update::Match(changes) if self.has_shown_board => {
                    self.announce_changes(&changes)?
                }
                Update::Store(store::Change::Remembered) if self.has_shown_board => {
                    self.announce_all_time()?
                }
                Update::Store(store::Change::Warning(warning)) => say(warning)?,
                Update::Match(_)
                | Update::Store(_)
                | Update::Unconfirmed
                | Update::NotJoined(_) => {}
                Update::Coach(change) => self.announce_coach(&change)?,
                Update::Puzzle(change) => self.announce_puzzle(&change)?,
                Update::Asked(request) => self.announce_request(request)?,
                Update::Presence(presence) => self.announce_presence(presence)?,
            }
        }
        Ok(())
    }

    /// A guest does not know the board until it is in, and each puzzle names its own.
    pub(super) fn announce_board(&self) -> io::Result<()> {
        let controller = self.session.controller();
        let is_unknown = controller.remote() == Some(Mark::X) && !self.session.is_under_way();
        if is_unknown || self.session.puzzles.is_some() {
            return Ok(());
        }
        say(format_args!("Tic-tac-toe: {}.", words::goal(controller.game().rules())))
    }

    /// The whole game so far, for players who have just come to it.
    pub(super) fn announce_position(&mut self) -> io::Result<()> {
        (self.has_shown_board, self.needs_prompt) = (true, true);
        let game = self.session.controller().game();
        if game.number() > 1 && !self.session.is_review {
            self.announce_change(&Change::NewGame)?;
        }
        self.announce_all_time()?;
        let moves = game.board().history().map(Change::Played);
        for change in moves.chain(game.resigned().map(Change::Resigned)) {
            self.announce_change(&change)?;
        }
        if !self.session.is_review {
            self.draw(game.board())?;
        }
        self.announce_result()
    }

    fn announce_changes(&mut self, changes: &[Change]) -> io::Result<()> {
        changes.iter().try_for_each(|change| self.announce_change(change))?;
        if changes.is_empty() {
            return Ok(());
        }
        if !matches!(changes, [Change::Resigned(_)]) {
            self.redraw(self.session.controller().game().board())?;
        }
        self.announce_result()
    }

    fn announce_change(&self, change: &Change) -> io::Result<()> {
        let game = self.session.controller().game();
        let names = game.names();
        say(match change {
            Change::Played(played) => words::played(game.board(), *played, names),
            Change::Undone(moves) => words::undone(moves),
            Change::Resigned(mark) => words::resigns(*mark, names),
            Change::ResignationUndone(mark) => words::resignation_undone(*mark, names),
            Change::NewGame => {
                let so_far = words::tally(game.earlier_games(), names);
                format!("Game {}. So far: {so_far}.", game.number())
            }
        })
    }

    fn announce_result(&mut self) -> io::Result<()> {
        let controller = self.session.controller();
        let game = controller.game();
        if !mem::replace(&mut self.is_known_dead, game.is_dead()) && game.is_dead() {
            say(format_args!("{} Type resign to end it as a draw.", words::NOBODY_CAN_WIN))?;
        }
        if game.is_over() {
            say(words::status(controller))?;
            describe::winning_lines(game.board()).into_iter().try_for_each(say)?;
        }
        Ok(())
    }

    pub(super) fn announce_score(&self) -> io::Result<()> {
        let game = self.session.controller().game();
        say(format_args!("So far: {}.", words::tally(game.score(), game.names())))?;
        self.announce_all_time()
    }

    fn announce_all_time(&self) -> io::Result<()> {
        let Some(score) = self.session.all_time() else { return Ok(()) };
        say(format_args!("{}.", words::all_time(score, self.session.controller().game().names())))
    }

    pub(super) fn draw(&self, board: &Board) -> io::Result<()> {
        if self.invocation.options.no_grid { Ok(()) } else { say(grid::draw(board)) }
    }

    pub(super) fn redraw(&self, board: &Board) -> io::Result<()> {
        let rules = board.rules();
        let is_brief = rules.area() <= MOST_SQUARES_REDRAWN || rules.is_ultimate();
        if is_brief { self.draw(board) } else { Ok(()) }
    }
}
