//! The play screen's own state, and how gestures change it. The rules are the controller's.

mod view;

use std::time::{Duration, Instant};

use crate::game::{Mark, Move};
use crate::link::Presence;
use crate::play::{Action, Change, Controller, Refusal};
use crate::session::{GameCommand as Order, Session, Update};
use crate::tui::again::Again;
use crate::tui::cursor::{Aim, Cursor};
use crate::tui::keymap::{GameCommand, Gesture, Local, Mode, Reply};
use crate::tui::route::Route;

/// Between the moves of two computers, so that they can be watched.
const WATCHING_PACE: Duration = Duration::from_millis(700);
/// After this long, a player who is waiting for another terminal may have looked away.
const PATIENCE: Duration = Duration::from_secs(5);

pub struct Play {
    cursor: Cursor,
    notice: Option<Notice>,
    again: Again,
    is_resigning: bool,
    /// When the board last changed.
    changed: Instant,
}

/// Something to say until the next key.
enum Notice {
    Refused(Refusal),
    Undone(Vec<Move>),
    ResignationUndone(Mark),
    Joined,
}

impl Play {
    pub fn new(controller: &Controller, now: Instant) -> Self {
        let cursor = Cursor::new(controller.game().board());
        Self { cursor, notice: None, again: Again::new(now), is_resigning: false, changed: now }
    }

    pub fn mode(&self, controller: &Controller) -> Mode {
        match (controller.game().is_over(), self.is_resigning) {
            (true, _) => Mode::GameOver,
            (false, true) => Mode::Resigning,
            (false, false) => Mode::Playing,
        }
    }

    pub fn pause(&self, controller: &Controller, now: Instant) -> Option<Duration> {
        let left = (self.changed + WATCHING_PACE).saturating_duration_since(now);
        (!left.is_zero() && !controller.has_person() && !controller.game().is_over())
            .then_some(left)
    }

    pub fn handle(
        &mut self,
        gesture: &Gesture,
        session: &mut Session,
        now: Instant,
    ) -> Option<Route> {
        self.notice = None;
        let game = session.controller().game();
        if std::mem::take(&mut self.is_resigning) {
            // Any key but `y` plays on.
            if let Gesture::Command(Local::Answer(Reply::Yes), _) = gesture {
                self.act(Order::Act(Action::Resign), session);
            }
            return None;
        } else if game.is_over() {
            match self.again.handle(gesture, now) {
                Some(Reply::Yes) => self.act(Order::Act(Action::Replay), session),
                Some(Reply::No) => return Some(Route::Out),
                None => {}
            }
        } else {
            match self.cursor.handle(gesture, game.board()) {
                Some(Aim::Play(square)) => self.act(Order::Act(Action::Play(square)), session),
                Some(Aim::NoHint) | None => {}
            }
        }

        let Gesture::Command(Local::Ask(command), _) = gesture else { return None };
        match command {
            GameCommand::Undo => self.act(Order::Act(Action::Undo), session),
            GameCommand::Redo => self.act(Order::Act(Action::Redo), session),
            GameCommand::Hint => self.act(Order::Hint, session),
            GameCommand::Retry => self.act(Order::Ask(crate::coach::Question::Retry), session),
            GameCommand::Resign if session.controller().has_person() => self.is_resigning = true,
            GameCommand::Resign => self.act(Order::Act(Action::Resign), session),
            GameCommand::LookBack => match crate::coach::allow_help(session.controller()) {
                Ok(()) => return Some(Route::LookBack),
                Err(refusal) => self.notice = Some(Notice::Refused(refusal)),
            },
        }
        None
    }

    pub fn act(&mut self, command: Order, session: &mut Session) {
        self.notice = session.apply(command).err().map(Notice::Refused);
    }

    /// Keeps the screen in step with changes, whether a key, a search or the link made them.
    pub fn follow(&mut self, updates: &[Update], session: &Session, now: Instant) {
        let controller = session.controller();
        let changes = Vec::from_iter(updates.iter().flat_map(|it| {
            if let Update::Match(changes) = it { changes.clone() } else { Vec::new() }
        }));
        let board = controller.game().board();
        if !changes.is_empty() {
            (self.changed, self.again, self.notice) = (now, Again::new(now), None);
            self.is_resigning &= !controller.game().is_over();
            if changes.contains(&Change::NewGame) {
                self.cursor = Cursor::new(board);
            }
            self.cursor.follow(board);
            if let Some(lesson) = session.coach.lesson_reached(controller) {
                self.cursor.square = lesson.better;
            }
        }
        for change in changes {
            match change {
                Change::Undone(moves) => self.notice = Some(Notice::Undone(moves)),
                Change::ResignationUndone(mark) => {
                    self.notice = Some(Notice::ResignationUndone(mark))
                }
                Change::Played(_) | Change::Resigned(_) | Change::NewGame => {}
            }
        }
        for update in updates {
            match update {
                Update::Presence(Presence::Here) => self.notice = Some(Notice::Joined),
                Update::Coach(crate::coach::Change::Hinted(hint)) => {
                    (self.cursor.square, self.cursor.picked) = (hint.square, None)
                }
                Update::Presence(_) | Update::Asked(_) => self.notice = None,
                _ => {}
            }
        }
    }

    /// Whether changes that no key here has made end a long wait for the other terminal.
    pub fn should_ring(&self, changes: &[Update], controller: &Controller, now: Instant) -> bool {
        let is_news =
            |it: &Update| matches!(it, Update::Match(_) | Update::Presence(Presence::Here));
        controller.remote().is_some()
            && now >= self.changed + PATIENCE
            && changes.iter().any(is_news)
    }
}
