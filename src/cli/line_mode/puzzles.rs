//! Puzzles in line mode.

use std::io;

use anyhow::Result;

use super::command::{
    Command, {self},
};
use super::{Dialogue, describe};
use crate::cli::{farewell, say};
use crate::coach;
use crate::play::words::{self};
use crate::play::{Action, Refusal};
use crate::puzzles::{Attempt, Puzzles, Stage};
use crate::runtime::inbox::Event;

const COMMANDS: [&str; 8] =
    ["hint", "board", "row 2", "column b", "moves", "score", "help", "quit"];

impl Dialogue<'_> {
    pub(super) fn solve_puzzles(&mut self) -> Result<()> {
        loop {
            say(crate::puzzles::words::MAKING)?;
            self.wait()?;
            self.introduce()?;
            if !self.solve_one()? {
                return Ok(());
            }
            self.session.puzzles_mut().map_or(Ok(()), Puzzles::next)?;
        }
    }

    fn attempt(&self) -> Option<&Attempt> {
        self.session.puzzles()?.attempt()
    }

    /// Waits for the search that the puzzle needs, while the next puzzle is made beside it.
    fn wait(&mut self) -> Result<()> {
        while let Some(job) = self.session.puzzles().and_then(Puzzles::awaited) {
            self.keyboard.inbox.search(self.session.due())?;
            let answer = self.keyboard.inbox.wait_for(job)?;
            self.session.accept(&answer)?;
        }
        self.keyboard.inbox.search(self.session.due())
    }

    fn introduce(&self) -> io::Result<()> {
        let Some(Attempt { start, .. }) = self.attempt() else { return Ok(()) };
        say(crate::puzzles::words::title(start))?;
        say(format_args!("{}.", words::goal(start.board.rules())))?;
        say(farewell::share(self.invocation.program, start))?;
        self.draw(&start.board)?;
        describe::board(&start.board, &crate::puzzles::words::names()).into_iter().try_for_each(say)
    }

    /// Says whether another is wanted.
    fn solve_one(&mut self) -> Result<bool> {
        let mut needs_prompt = true;
        while let Some(Attempt { now, stage, .. }) = self.attempt() {
            let (now, is_solved) = (now.clone(), *stage == Stage::Solved);
            match self.warn()? || needs_prompt {
                true if is_solved => say(format_args!("{} (y/n)", words::PLAY_AGAIN))?,
                true => self.prompt_for_move(&crate::puzzles::words::task(&now), &now.board)?,
                false => {}
            }
            let event = self.next(true)?;
            needs_prompt = matches!(event, Event::Input(_));
            match event {
                Event::Input(line) => match self.understand(line, &now.board, is_solved)? {
                    Command::Quit => return Ok(false),
                    Command::Act(Action::Replay) => break,
                    Command::Act(Action::Play(square)) => self.attempt_it(|it| it.play(square))?,
                    Command::Act(Action::Hint) => self.attempt_it(Puzzles::ask_for_hint)?,
                    Command::Read(part) => {
                        self.read_out(part, &now.board, &crate::puzzles::words::names())?
                    }
                    Command::Score => self
                        .session
                        .puzzles()
                        .map(crate::puzzles::words::progress)
                        .map_or(Ok(()), say)?,
                    Command::Help => {
                        say(command::help(now.board.rules(), |it| COMMANDS.contains(&it)))?
                    }
                    Command::AskAgain => {}
                    Command::Act(_) | Command::Undo(_) | Command::Values | Command::Review => {
                        say(words::sentence(Refusal::NotInPuzzles))?;
                    }
                },
                Event::Answer(answer) => drop(self.session.accept(&answer)?),
                Event::News(news) => drop(self.session.hear(news)?),
            }
        }
        Ok(true)
    }

    /// Acts on the puzzle, and says what came of it.
    fn attempt_it(&mut self, act: impl Fn(&mut Puzzles) -> Result<(), Refusal>) -> Result<()> {
        let Some(before) = self.attempt().map(|it| it.now.board.clone()) else { return Ok(()) };
        let names = crate::puzzles::words::names();
        if let Some(Err(refusal)) = self.session.puzzles_mut().map(act) {
            return Ok(self.refuse(&words::refusal(refusal, &before, &names))?);
        }
        self.wait()?;
        let Some(Attempt { now, stage, .. }) = self.attempt() else { return Ok(()) };
        match *stage {
            Stage::Hinted(hint) => say(coach::words::hint(hint, before.rules(), &names))?,
            Stage::Refuted(square, verdict) => {
                self.refuse(&crate::puzzles::words::refutation(now, square, verdict))?
            }
            Stage::Open | Stage::Solved => {
                for played in now.board.history().skip(before.moves().len()) {
                    say(words::played(&now.board, played, &names))?;
                }
                self.redraw(&now.board)?;
                describe::winning_lines(&now.board).into_iter().try_for_each(say)?;
                if *stage == Stage::Solved {
                    say(crate::puzzles::words::SOLVED)?;
                }
            }
            Stage::Judging(_) | Stage::WantsHint => {}
        }
        Ok(())
    }
}
