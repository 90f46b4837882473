//! What is said in line mode during puzzles.

use std::io;

use super::command::{self, Command};
use super::{Dialogue, Position, describe};
use crate::cli::{farewell, say};
use crate::play;
use crate::puzzles::{Attempt, Change, Phase, words};

pub const OWN_COMMANDS: [&str; 3] = ["skip", "solution", "step 5"];
/// Those of a match that work here too.
const COMMANDS: [&str; 8] =
    ["hint", "board", "row 2", "column b", "moves", "score", "help", "quit"];

impl Dialogue<'_> {
    fn attempt(&self) -> Option<&Attempt> {
        self.session.puzzles.as_ref()?.attempt()
    }

    pub(super) fn puzzle_position(&self) -> Option<Position> {
        let Attempt { now, phase, .. } = self.attempt()?;
        Some(Position { board: now.board.clone(), names: words::names(), is_over: phase.is_over() })
    }

    pub(super) fn prompt_in_puzzle(&mut self) -> io::Result<()> {
        match self.attempt().cloned() {
            Some(Attempt { phase, .. }) if phase.is_over() => {
                say(format_args!("{} (y/n)", play::words::PLAY_AGAIN))
            }
            Some(Attempt { now, .. }) => self.prompt_for_move(&words::task(&now), &now.board),
            None => Ok(()),
        }
    }

    /// Answers `score` or `help`.
    pub(super) fn explain_puzzles(&self, command: Command, position: &Position) -> io::Result<()> {
        say(match &self.session.puzzles {
            Some(puzzles) if command == Command::Score => words::progress(puzzles),
            _ => command::help(position.board.rules(), |word| {
                COMMANDS.contains(&word) || OWN_COMMANDS.contains(&word)
            }),
        })
    }

    pub(super) fn announce_puzzle(&mut self, change: &Change) -> io::Result<()> {
        let Some(attempt @ Attempt { now, phase, .. }) = self.attempt() else {
            return say(words::MAKING);
        };
        let (board, names) = (&now.board, words::names());
        match *change {
            Change::Making => say(words::MAKING),
            Change::Dealt => {
                say(words::title(now))?;
                say(format_args!("{}.", play::words::goal(board.rules())))?;
                if board.rules().is_ultimate() {
                    say(words::rule(board.rules()))?;
                }
                self.draw(board)?;
                describe::board(board, &names).into_iter().try_for_each(say)?;
                say(farewell::share(self.invocation.program, now))
            }
            Change::Hinted(hint) => say(words::hint(hint, board.rules())),
            Change::Refuted(square, verdict) => {
                self.refuse(&words::refutation(now, square, verdict))
            }
            Change::Played(ref moves) => {
                moves.iter().try_for_each(|&it| say(play::words::played(board, it, &names)))?;
                self.redraw(board)?;
                describe::winning_lines(board).into_iter().try_for_each(say)?;
                let ending = match phase {
                    Phase::Solved => Some(words::SOLVED.to_owned()),
                    Phase::Revealed(_) => Some(words::REVEALED.to_owned()),
                    _ => words::fork(attempt),
                };
                let climb = self.session.puzzles.as_ref().and_then(words::climb);
                ending.into_iter().chain(climb).try_for_each(say)
            }
        }
    }
}
