//! The play screen as a function of its state.

use ratatui::text::Line;

use super::{Notice, Play};
use crate::engine::Mistake;
use crate::game::{Board, Names, Status};
use crate::link::{Presence, Wish};
use crate::play::{Action, Controller, words};
use crate::session::Session;
use crate::tui::keymap::{
    Command, GameCommand, Global, Local, Reply, {self},
};
use crate::tui::widgets::grid::{Note, Picture, notes_on};
use crate::tui::widgets::stage::{
    MoveList, Scene, Slot, {self},
};
use crate::{coach, link};

/// For so many moves, Ultimate explains its picture beside the board.
const MOVES_WITH_RULES: usize = 6;

pub struct View<'a> {
    play: &'a Play,
    session: &'a Session,
    controller: &'a Controller,
}

impl Play {
    pub fn view<'a>(&'a self, session: &'a Session) -> View<'a> {
        View { play: self, session, controller: session.controller() }
    }
}

impl View<'_> {
    /// The reviewed mistake, once undo has walked back to it.
    fn mistake_shown(&self) -> Option<&Mistake> {
        self.session
            .coach
            .lesson(self.controller)
            .filter(|_| self.session.coach.undos_to_lesson(self.controller) == Some(0))
    }

    fn headline(&self, names: &Names) -> String {
        let status = crate::tui::widgets::theme::drawable(&words::status(self.controller));
        match self.controller.game().resigned() {
            Some(mark) => format!("{} {status}", words::resigns(mark, names)),
            None => status,
        }
    }

    /// What answers the last key comes first, then the link's state, then the game's.
    fn notice(&self, names: &Names) -> String {
        let (controller, game, play) = (self.controller, self.controller.game(), self.play);
        let reply = match &play.notice {
            _ if play.is_resigning && game.is_dead() => {
                Some("End it as a draw? Press y.".to_owned())
            }
            _ if play.is_resigning => {
                Some(format!("Give up this game, {}? Press y.", names[controller.actor()]))
            }
            Some(Notice::Refused(refusal)) => Some(words::refusal(*refusal, game.board(), names)),
            Some(Notice::Undone(moves)) => Some(words::undone(moves)),
            Some(Notice::ResignationUndone(mark)) => Some(words::resignation_undone(*mark, names)),
            Some(Notice::Joined) | None => {
                Some(play.cursor.prompt.clone()).filter(|it| !it.is_empty() && !game.is_over())
            }
        };
        let state = || match game.status() {
            Status::Turn(mark) if controller.has_person() && controller.is_computer(mark) => {
                format!("{} is thinking...", names[mark])
            }
            _ if self.session.coach.is_looking_for_a_hint() => "Looking for a hint...".to_owned(),
            _ if game.is_dead() => {
                format!("{} Press x to end it as a draw.", words::NOBODY_CAN_WIN)
            }
            _ => String::new(),
        };
        reply.or_else(|| self.link_notice()).unwrap_or_else(state)
    }

    fn link_notice(&self) -> Option<String> {
        let (link, controller) = (self.session.link.as_ref()?, self.controller);
        let presence = link::words::presence(link.presence(), controller);
        if link.presence() != Presence::Here {
            let invitation = link.invitation().map(|invitation| invitation.line());
            return Some(format!("{presence}\n{}", invitation.unwrap_or_default()));
        }
        let agree = |wish| if wish == Wish::Undo { "Press u" } else { "Press y" };
        let request = link.request().map(|it| link::words::request(it, controller, agree));
        request.or(matches!(self.play.notice, Some(Notice::Joined)).then_some(presence))
    }

    /// The hint, or the review, or after an undo what is left to say about its mistake.
    fn coach(&self, names: &Names) -> String {
        let controller = self.controller;
        if let Some(hint) = self.session.coach.hint() {
            return coach::words::hint(hint, self.board().rules(), names);
        }
        match (
            self.session.coach.review(self.controller.game()),
            self.session.coach.lesson(self.controller),
            self.mistake_shown(),
        ) {
            (Some(_), ..) => coach::words::review(&self.session.coach, controller).join("\n\n"),
            (None, _, Some(mistake)) => coach::words::second_try(mistake),
            (None, Some(lesson), None) => {
                format!("Press t to try move {} again.", lesson.played.number)
            }
            (None, None, None) => String::new(),
        }
    }

    fn works(&self, command: Command) -> bool {
        let (controller, game) = (self.controller, self.controller.game());
        let has_moves = !game.moves().is_empty();
        match command {
            Command::Local(Local::Ask(command)) => match command {
                GameCommand::Undo => {
                    self.session.allow(crate::session::GameCommand::Act(Action::Undo)).is_ok()
                }
                GameCommand::Redo => {
                    self.session.allow(crate::session::GameCommand::Act(Action::Redo)).is_ok()
                }
                GameCommand::Hint => {
                    controller.has_person() && coach::allow_help(controller).is_ok()
                }
                GameCommand::LookBack => has_moves && coach::allow_help(controller).is_ok(),
                GameCommand::Retry => self
                    .session
                    .coach
                    .undos_to_lesson(self.controller)
                    .is_some_and(|undos| undos > 0),
                GameCommand::Resign => has_moves && controller.has_person(),
            },
            Command::Local(Local::Go(_) | Local::Confirm) => controller.has_person(),
            Command::Global(Global::SetUp) => controller.remote().is_none(),
            Command::Local(_) | Command::Global(_) => true,
        }
    }
}

impl Scene for View<'_> {
    fn board(&self) -> &Board {
        self.controller.game().board()
    }

    fn names(&self) -> &Names {
        self.controller.game().names()
    }

    fn status(&self) -> Status {
        self.controller.game().status()
    }

    fn picture(&self) -> Picture<'_> {
        let (controller, board) = (self.controller, self.board());
        let decisive =
            self.session.coach.review(self.controller.game()).and_then(|review| review.decisive());
        let notes = match (self.session.coach.hint(), self.mistake_shown(), decisive) {
            (Some(hint), ..) => vec![(hint.square, Note::Hint)],
            (_, Some(mistake), _) => notes_on(mistake).into_iter().take(2).collect(),
            (_, None, Some(mistake)) if mistake.fork.is_some() => notes_on(mistake).split_off(2),
            (_, None, _) => Vec::new(),
        };
        // On Ultimate the cursor has nowhere to be until the other side has moved.
        let has_cursor = match self.status() {
            Status::Turn(mark) if board.rules().is_ultimate() => controller.is_here(mark),
            Status::Turn(_) => controller.has_person(),
            Status::Won(_) | Status::Draw => false,
        };
        let (cursor, picked) =
            (has_cursor.then_some(self.play.cursor.square), self.play.cursor.picked);
        Picture { board, is_over: controller.game().is_over(), cursor, picked, notes }
    }

    fn say(&self, slot: Slot, names: &Names) -> String {
        let board = self.board();
        let is_opening = board.moves().len() < MOVES_WITH_RULES && self.again().is_none();
        match slot {
            Slot::Headline => self.headline(names),
            Slot::Notice => self.notice(names),
            Slot::Coach => self.coach(names),
            Slot::Tip if board.rules().is_ultimate() && is_opening => {
                stage::ULTIMATE_TIP.to_owned()
            }
            Slot::Tip => String::new(),
            Slot::LastMove => stage::last_move(board, names),
            Slot::Legend => stage::sending(&self.picture(), names),
            Slot::Aside => {
                let all_time = self.session.store.all_time(self.controller);
                all_time.map_or_else(String::new, |score| words::all_time(score, names))
            }
            Slot::Score => {
                let own = self
                    .controller
                    .remote()
                    .map(|remote| format!("You are {}. ", remote.opponent()));
                own.unwrap_or_default() + &words::tally(self.controller.game().score(), names)
            }
        }
    }

    fn players(&self) -> Option<&Session> {
        Some(self.session)
    }

    fn moves(&self) -> MoveList<'_> {
        let focus = self.session.coach.lesson(self.controller).map(|lesson| lesson.played.number);
        MoveList {
            board: self.board(),
            review: self.session.coach.review(self.controller.game()),
            focus,
            shown: None,
        }
    }

    fn again(&self) -> Option<Reply> {
        self.controller.game().is_over().then_some(self.play.again.chosen)
    }

    fn key_bar(&self, width: u16) -> Line<'static> {
        keymap::bar(self.play.mode(self.controller), width, |command| self.works(command))
    }
}
