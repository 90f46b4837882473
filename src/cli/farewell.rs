//! What is printed on leaving: the score, and the shell commands that lead back in.

use std::fmt;

use super::flags::Options;
use crate::engine::Puzzle;
use crate::game::{Board, Mark, Name, Rules, Score, Spelled};
use crate::link;
use crate::link::{Link, Presence};
use crate::play::{Controller, Player, words};
use crate::runtime::shell::Shell;
use crate::session::{Session, Update};

/// How the program was started.
#[derive(Clone, Copy)]
pub struct Invocation<'a> {
    pub program: &'a str,
    pub options: Options,
}

/// Ends the session, and returns the lines to print.
pub fn lines(session: &mut Session, invocation: Invocation<'_>) -> Vec<String> {
    if session.is_review {
        return Vec::new();
    }
    let saved = session.finish();
    let mut lines = warnings(session);
    let (controller, names) = (session.controller(), session.controller().game().names());
    if let Some(puzzles) = session.puzzles.as_ref() {
        let attempt = puzzles.attempt();
        if attempt.is_some() || puzzles.solved() > 0 {
            lines.push(crate::puzzles::words::progress(puzzles));
        }
        let unsolved = attempt.filter(|attempt| !attempt.phase.is_over());
        lines.extend(unsolved.map(|attempt| share(invocation.program, &attempt.start)));
    }
    if session.link.as_ref().is_some_and(Link::is_over) {
        lines.push(link::words::presence(Presence::Left, controller));
    }
    let has_match = match (&session.link, &session.puzzles) {
        (Some(_), _) => session.is_under_way(),
        (None, Some(_)) => controller.is_mid_game() || controller.game().score().games() > 0,
        (None, None) => true,
    };
    if has_match {
        lines.push(format!("Score: {}", words::tally(controller.game().score(), names)));
    }
    if session.link.is_none() && controller.is_mid_game() {
        lines.push(format!("Resume: {}", resume(invocation, controller)));
    }
    if let Some(way_back) =
        session.link.as_ref().and_then(Link::way_back).filter(|_| !controller.game().is_over())
    {
        lines.push(format!(
            "Come back with: {}",
            Command::new(invocation.program).then(&way_back).options(invocation.options)
        ));
    }
    if let Some(arguments) = saved {
        let command = Command::new(invocation.program).then(arguments);
        lines.push(format!("Saved. Play on with: {}", command.options(invocation.options)));
    }
    lines
}

/// What the players have not been told yet.
pub fn warnings(session: &mut Session) -> Vec<String> {
    session.take_updates().iter().filter_map(Update::warning).map(str::to_owned).collect()
}

pub fn share(program: &str, puzzle: &Puzzle) -> String {
    format!("Share: {}", Command::new(program).then("puzzle").position(&puzzle.board))
}

/// Flags that would repeat a default are left out.
fn resume(invocation: Invocation<'_>, controller: &Controller) -> Command {
    let mut command = Command::new(invocation.program);
    for mark in Mark::BOTH {
        let (seat, side) = (&controller.seats()[mark], Spelled(mark).to_string());
        let has_name = seat.player == Player::Person || seat.name != Name::default();
        command = command
            .flag(&side, has_name.then(|| seat.called(mark)))
            .flag(&format!("{side}-computer"), seat.player.level().map(|level| level.name()));
    }
    let score = Some(controller.game().earlier_games()).filter(|&it| it != Score::default());
    command
        .position(controller.game().board())
        .flag("score", score.map(Spelled))
        .flag("seed", controller.seed().given())
        .options(invocation.options)
}

/// A command line for the user's shell.
struct Command(String);

impl Command {
    fn new(program: &str) -> Self {
        Self(Shell::HERE.quote_program(program))
    }

    /// Adds words that need no quoting.
    fn then(self, words: &str) -> Self {
        Self(format!("{self} {words}"))
    }

    /// A name that cannot be quoted is left out, and is then asked for.
    fn flag(self, name: &str, value: Option<impl fmt::Display>) -> Self {
        let Some(value) = value.map(|value| value.to_string()) else { return self };
        // Only after `=` is a value that starts with a hyphen sure not to be read as a flag.
        let joint = if value.starts_with('-') { '=' } else { ' ' };
        match Shell::HERE.quote(&value) {
            Some(value) => self.then(&format!("--{name}{joint}{value}")),
            None if value.is_empty() => self.then(&format!("--{name}=")),
            None => self,
        }
    }

    fn position(self, board: &Board) -> Self {
        let rules = Some(board.rules()).filter(|&rules| rules != Rules::default());
        let (size, win) = rules.map(Rules::board_and_win).unzip();
        self.flag("first", (board.opener() != Mark::X).then_some(Spelled(Mark::O)))
            .flag("board", size)
            .flag("win", win.flatten())
            .flag("moves", Some(board.move_list()))
    }

    fn options(self, Options { plain, no_grid, ascii, no_save }: Options) -> Self {
        let all = [("plain", plain), ("no-grid", no_grid), ("ascii", ascii), ("no-save", no_save)];
        let given = all.into_iter().filter(|&(_, is_given)| is_given);
        given.fold(self, |command, (name, _)| Self(format!("{command} --{name}")))
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
