//! The puzzle screen.

use std::time::Instant;

use anyhow::Result;
use ratatui::text::Line;

use crate::coach;
use crate::engine::Verdict;
use crate::game::{Board, Names, Status};
use crate::play::words::{self};
use crate::play::{Action, Refusal};
use crate::puzzles::{Attempt, Puzzles, Stage};
use crate::session::{GameCommand as Order, Session};
use crate::tui::again::Again;
use crate::tui::cursor::{Aim, Cursor};
use crate::tui::keymap::{
    GameCommand, Gesture, Local, Mode, Reply, {self},
};
use crate::tui::route::Route;
use crate::tui::widgets::grid::{Note, Picture};
use crate::tui::widgets::stage::{
    MoveList, Scene, Slot, {self},
};

pub struct Solving {
    /// `None` until there is a puzzle.
    cursor: Option<Cursor>,
    refusal: Option<Refusal>,
    again: Again,
}

impl Solving {
    pub fn new(now: Instant) -> Self {
        Self { cursor: None, refusal: None, again: Again::new(now) }
    }

    pub fn mode(session: &Session) -> Mode {
        match session.puzzles.as_ref().and_then(Puzzles::attempt) {
            None => Mode::Making,
            Some(attempt) if attempt.stage == Stage::Solved => Mode::Solved,
            Some(_) => Mode::Solving,
        }
    }

    pub fn handle(
        &mut self,
        gesture: &Gesture,
        session: &mut Session,
        now: Instant,
    ) -> Result<Option<Route>> {
        self.refusal = None;
        let Some(puzzles) = session.puzzles.as_ref() else { return Ok(None) };
        let (Some(attempt), Some(cursor)) = (puzzles.attempt(), &mut self.cursor) else {
            return Ok(matches!(gesture, Gesture::Command(Local::Close, _)).then_some(Route::Back));
        };
        if attempt.stage == Stage::Solved {
            match self.again.handle(gesture, now) {
                Some(Reply::Yes) => {
                    session.apply(Order::Act(Action::Replay))?;
                    self.cursor = None;
                }
                Some(Reply::No) => return Ok(Some(Route::Out)),
                None => {}
            }
            return Ok(None);
        }
        match cursor.handle(gesture, &attempt.now.board) {
            Some(Aim::Play(square)) => {
                self.refusal = session.apply(Order::Act(Action::Play(square))).err()
            }
            Some(Aim::NoHint) | None => {}
        }
        if let Gesture::Command(Local::Ask(command), _) = gesture {
            let asked = if *command == GameCommand::Hint {
                session.apply(Order::Hint)
            } else {
                Err(crate::puzzles::NOT_IN_PUZZLES)
            };
            self.refusal = asked.err();
        }
        Ok(None)
    }

    /// Keeps the screen in step with the puzzle's stage.
    pub fn follow(&mut self, session: &Session, now: Instant) {
        let Some(Attempt { now: puzzle, stage, .. }) =
            session.puzzles.as_ref().and_then(Puzzles::attempt)
        else {
            return;
        };
        (self.refusal, self.again) = (None, Again::new(now));
        let cursor = self.cursor.get_or_insert_with(|| Cursor::new(&puzzle.board));
        cursor.follow(&puzzle.board);
        if let Stage::Hinted(hint) = stage {
            cursor.square = hint.square;
        }
    }

    /// `None` while a puzzle is being made.
    pub fn view<'a>(&'a self, session: &'a Session) -> Option<View<'a>> {
        let (puzzles, cursor) = (session.puzzles.as_ref()?, self.cursor.as_ref()?);
        let attempt = puzzles.attempt()?;
        // The player's mark is drawn at once, while it is judged.
        let board = match attempt.stage {
            Stage::Judging(square) => attempt.now.board.after(square),
            _ => attempt.now.board.clone(),
        };
        Some(View {
            solving: self,
            cursor,
            puzzles,
            attempt,
            board,
            names: crate::puzzles::words::names(),
        })
    }
}

pub struct View<'a> {
    solving: &'a Solving,
    cursor: &'a Cursor,
    puzzles: &'a Puzzles,
    attempt: &'a Attempt,
    board: Board,
    names: Names,
}

impl Scene for View<'_> {
    fn board(&self) -> &Board {
        &self.board
    }

    fn names(&self) -> &Names {
        &self.names
    }

    fn status(&self) -> Status {
        self.attempt.now.board.status()
    }

    fn picture(&self) -> Picture<'_> {
        let notes = match self.attempt.stage {
            Stage::Hinted(hint) => vec![(hint.square, Note::Hint)],
            Stage::Refuted(tried, Verdict::Slower(reply) | Verdict::Fails(Some(reply))) => {
                vec![(tried, Note::Mistake), (reply, Note::Reply)]
            }
            Stage::Refuted(tried, _) => vec![(tried, Note::Mistake)],
            Stage::Open | Stage::Judging(_) | Stage::WantsHint | Stage::Solved => Vec::new(),
        };
        let is_open = !matches!(self.attempt.stage, Stage::Judging(_) | Stage::Solved);
        let (cursor, picked) = (is_open.then_some(self.cursor.square), self.cursor.picked);
        Picture { board: &self.board, is_over: self.board.is_over(), cursor, picked, notes }
    }

    fn say(&self, slot: Slot, names: &Names) -> String {
        let Attempt { start, now, stage, .. } = self.attempt;
        match (slot, *stage) {
            (Slot::Headline, Stage::Solved) => crate::puzzles::words::SOLVED.to_owned(),
            (Slot::Headline, _) => crate::puzzles::words::title(now),
            (Slot::Notice, stage) => match (self.solving.refusal, stage) {
                (Some(refusal), _) => words::refusal(refusal, &self.board, names),
                (None, Stage::Judging(_) | Stage::WantsHint) => "Thinking...".to_owned(),
                (None, Stage::Refuted(square, verdict)) if self.cursor.prompt.is_empty() => {
                    crate::puzzles::words::refutation(now, square, verdict)
                }
                (None, _) => self.cursor.prompt.clone(),
            },
            (Slot::Coach, Stage::Hinted(hint)) => {
                coach::words::hint(hint, self.board.rules(), names)
            }
            (Slot::Tip, _) => {
                let rules = self.board.rules();
                let goal = format!("You are {}. {}.", start.board.turn(), words::how_to_win(rules));
                format!(
                    "{goal}\n\n{}",
                    crate::puzzles::words::progress(self.puzzles).replace(". ", ".\n")
                )
            }
            (Slot::LastMove, _) => stage::last_move(&self.board, names),
            (Slot::Legend, _) => stage::sending(&self.picture(), names),
            (Slot::Score, _) => crate::puzzles::words::progress(self.puzzles),
            (Slot::Coach | Slot::Aside, _) => String::new(),
        }
    }

    fn players(&self) -> Option<&Session> {
        None
    }

    fn moves(&self) -> MoveList<'_> {
        MoveList { board: &self.board, review: None, focus: None, shown: None }
    }

    fn again(&self) -> Option<Reply> {
        (self.attempt.stage == Stage::Solved).then_some(self.solving.again.chosen)
    }

    fn key_bar(&self, width: u16) -> Line<'static> {
        keymap::bar(
            if self.again().is_some() { Mode::Solved } else { Mode::Solving },
            width,
            |_| true,
        )
    }
}
