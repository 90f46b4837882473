//! Commands that are printed for someone to run, such as the one that resumes a game.

use std::fmt;

use super::shell::Shell;
use crate::game::{Board, Mark, Rules, Spelled};

/// How the program was started.
#[derive(Clone, Default)]
pub struct Invocation {
    pub program: String,
    /// The flags that a command to play on repeats, such as `--plain`.
    pub options: Vec<&'static str>,
}

/// A command line for the user's shell.
pub struct Command(String);

impl Command {
    pub fn new(invocation: &Invocation) -> Self {
        Self(Shell::HERE.quote_program(&invocation.program))
    }

    /// Adds words that need no quoting.
    pub fn then(self, words: &str) -> Self {
        Self(format!("{self} {words}"))
    }

    /// A name that cannot be quoted is left out, and is then asked for.
    pub fn flag(self, name: &str, value: Option<impl fmt::Display>) -> Self {
        let Some(value) = value.map(|value| value.to_string()) else { return self };
        // Only after `=` is a value that starts with a hyphen sure not to be read as a flag.
        let joint = if value.starts_with('-') { '=' } else { ' ' };
        match Shell::HERE.quote(&value) {
            Some(value) => self.then(&format!("--{name}{joint}{value}")),
            None if value.is_empty() => self.then(&format!("--{name}=")),
            None => self,
        }
    }

    /// Flags that would repeat a default are left out.
    pub fn position(self, board: &Board) -> Self {
        let rules = Some(board.rules()).filter(|&rules| rules != Rules::default());
        let (size, win) = rules.map(Rules::board_and_win).unzip();
        self.flag("first", (board.opener() != Mark::X).then_some(Spelled(Mark::O)))
            .flag("board", size)
            .flag("win", win.flatten())
            .flag("moves", Some(board.move_list()))
    }

    pub fn options(self, invocation: &Invocation) -> Self {
        invocation.options.iter().fold(self, |command, option| command.then(option))
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
