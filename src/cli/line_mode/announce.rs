//! Saying what has changed in a match.

use std::io::{
    IsTerminal, {self},
};

use super::{Dialogue, describe};
use crate::cli::say;
use crate::link::{HOST, Presence};
use crate::play::{Change, HintState, Wish, words};
use crate::{coach, link};

impl Dialogue<'_> {
    pub(super) fn announce_board(&self) -> io::Result<()> {
        say(format_args!("Tic-tac-toe: {}.", words::goal(self.session.controller().game().rules())))
    }

    /// The whole game so far, for players who have just come to it.
    pub(super) fn announce_position(&mut self) -> io::Result<bool> {
        self.has_shown_board = true;
        let game = self.session.controller().game().clone();
        if game.number() > 1 {
            self.announce_one(&Change::NewGame)?;
        }
        self.announce_all_time()?;
        game.board()
            .history()
            .try_for_each(|it| self.announce_one(&Change::Played(it)).map(drop))?;
        game.resigned()
            .iter()
            .try_for_each(|&it| self.announce_one(&Change::Resigned(it)).map(drop))?;
        self.draw(game.board())?;
        self.announce_result().and(Ok(true))
    }

    /// Says whether anything was said, after which the prompt is owed again.
    pub(super) fn announce(&mut self, changes: &[Change]) -> io::Result<bool> {
        if self.session.is_over() {
            // The farewell says who has left.
            return Ok(false);
        }
        if !self.has_shown_board && self.session.is_under_way() {
            if self.session.controller().remote() == Some(HOST) {
                self.announce_board()?;
            }
            self.announce_one(&Change::Link(Presence::Here))?;
            self.announce_position()?;
            let request = self.session.controller().request();
            return request.map_or(Ok(true), |it| self.announce_one(&Change::Asked(it)));
        }

        let (asked, changes): (Vec<_>, Vec<_>) =
            changes.iter().partition(|change| matches!(change, Change::Asked(_)));
        let mut has_spoken = false;
        for change in &changes {
            has_spoken |= self.announce_one(change)?;
        }
        if changes.iter().any(|change| change.moves_the_game()) {
            let is_resignation = |it: &&Change| matches!(it, Change::Resigned(_));
            if !changes.iter().all(is_resignation) {
                self.redraw(self.session.controller().game().board())?;
            }
            self.announce_result()?;
        }
        if changes.iter().any(|it| matches!(it, Change::Undone(_) | Change::ResignationUndone(_))) {
            coach::words::way_back(self.session.controller()).into_iter().try_for_each(say)?;
        }
        for change in asked {
            has_spoken |= self.announce_one(change)?;
        }
        Ok(has_spoken)
    }

    fn announce_one(&self, change: &Change) -> io::Result<bool> {
        let controller = self.session.controller();
        let (game, names) = (controller.game(), controller.game().names());
        match *change {
            Change::Played(played) => say(words::played(game.board(), played, names))?,
            Change::Undone(ref moves) => say(words::undone(moves))?,
            Change::Resigned(mark) => say(words::resigns(mark, names))?,
            Change::ResignationUndone(mark) => say(words::resignation_undone(mark, names))?,
            Change::NewGame => {
                let so_far = words::tally(game.earlier_games(), names);
                say(format_args!("Game {}. So far: {so_far}.", game.number()))?;
            }
            Change::Hinted => {
                let HintState::Given(hint) = controller.hint() else { return Ok(false) };
                say(coach::words::hint(hint, game.rules(), names))?;
            }
            Change::Reviewed => self.announce_review()?,
            Change::Asked(request) => {
                say(link::words::request(request, controller, names, |wish| {
                    if wish == Wish::Undo { "Type undo" } else { "Type y" }
                }))?
            }
            Change::Link(presence) => {
                say(link::words::presence(presence, controller, names))?;
                if let Some(invitation) = self.session.link().and_then(|link| link.invitation()) {
                    [invitation.line()].into_iter().chain(invitation.others()).try_for_each(say)?;
                }
            }
            // It comes a moment after the first prompt, which need not be said again.
            Change::Remembered if self.has_shown_board => {
                return self.announce_all_time().and(Ok(false));
            }
            Change::Remembered | Change::Puzzle => return Ok(false),
        }
        Ok(true)
    }

    pub(super) fn announce_all_time(&self) -> io::Result<()> {
        let controller = self.session.controller();
        let Some(score) = self.session.store.all_time(controller) else { return Ok(()) };
        say(format_args!("{}.", words::all_time(score, controller.game().names())))
    }

    fn announce_result(&mut self) -> io::Result<()> {
        let controller = self.session.controller();
        let game = controller.game();
        if !std::mem::replace(&mut self.is_known_dead, game.is_dead()) && game.is_dead() {
            say(format_args!("{} Type resign to end it as a draw.", words::NOBODY_CAN_WIN))?;
        }
        if game.is_over() {
            say(words::status(controller, game.names()))?;
            describe::winning_lines(game.board()).into_iter().try_for_each(say)?;
            self.announce_review()?;
        }
        Ok(())
    }

    fn announce_review(&self) -> io::Result<()> {
        let controller = self.session.controller();
        let mut lines = coach::words::review(controller, controller.game().names());
        if let Some(way_back) = coach::words::way_back(controller) {
            lines.push(way_back);
            lines.extend(io::stdin().is_terminal().then(|| "Or type retry.".to_owned()));
        }
        lines.into_iter().try_for_each(say)
    }
}
