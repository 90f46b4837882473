//! Tic-tac-toe for the terminal: K in a row from 3x3 to 15x15, and Ultimate.
//!
//! As a library this is three things: [`Game`], the rules as a pure state machine; [`solve`], which
//! proves who wins; and [`computer_move`], an opponent for your own bot. The README and
//! `assets/docs` are the manual of the program.
//!
//! This bot takes a small board at Ultimate whenever it can, and plays the computer:
//!
//! ```
//! use std::ops::ControlFlow::Continue;
//! use tictactoe::{Game, Level, Mark, Square, Status, computer_move};
//!
//! fn bot(game: &Game) -> Option<Square> {
//!     let takes_board = |square: &Square| {
//!         let mut next = game.clone();
//!         next.play(*square).is_ok() && next.small_board_owner(square.small_board()).is_some()
//!     };
//!     game.legal_moves().into_iter().max_by_key(takes_board)
//! }
//!
//! let mut game = Game::new("ultimate".parse()?, Mark::X);
//! while let Status::Turn(mark) = game.status() {
//!     let square = match mark {
//!         Mark::X => bot(&game),
//!         Mark::O => computer_move(&game, Level::Medium, 7, |_nodes| Continue(())),
//!     };
//!     game.play(square.ok_or("no move")?)?;
//! }
//! assert!(game.is_over());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # A map of the code
//!
//! Imports point down this list, and the two front ends do not import each other. The plain game
//! needs none of the four features, so a reader can skip their folders, screens and commands.
//!
//! | Where | What |
//! |---|---|
//! | `lib.rs` | Reads the flags, chooses a front end, returns an exit status |
//! | `tui` | The event loop and the `app`; its `screens`, `controls` and `widgets`; the `terminal` |
//! | `cli` | The `flags`, `line_mode`, and a file for each command |
//! | `session` | The one place where a match meets the features |
//! | `coach` | Feature: hints, the review, looking back |
//! | `puzzles` | Feature: the ladder, and one attempt |
//! | `store` | Feature: saved games, the record, and game files |
//! | `link` | Feature: play between two terminals |
//! | `runtime` | The event channel, the search worker, signals, lines of input, quoting |
//! | `play` | Pure: a match, its players, `Action`, `Change`, and the plain game's words |
//! | `engine` | Pure: proofs and play, for K in a row and for Ultimate |
//! | `game` | Pure: `Game`, the rules, squares and their spellings, names |
//!
//! To learn how the full screen works, follow one Enter:
//!
//! 1. `tui::terminal::input` makes a `Key` of it, and sends that down the `runtime::channel`.
//! 2. The loop in `tui` wakes, and `tui::app` gives the key to the top screen, `screens::play`.
//! 3. Its `controls::cursor` answers with a `Square`, and the screen asks for an `Action`.
//! 4. The `session` has `play::controller` apply that to the `Game`, and passes the `Change`s on.
//! 5. `screens::play::view` describes a `Scene`, and `widgets::stage` draws it round the `grid`.

mod cli;
mod coach;
mod engine;
mod game;
mod link;
mod play;
mod puzzles;
mod runtime;
mod session;
mod store;
mod tui;

#[cfg(feature = "train")]
pub use engine::train;
pub use engine::{Level, ParseLevelError, Solution, Value, computer_move, solve};
pub use game::{
    Game, Mark, MoveError, Name, NameError, ParseMarkError, ParseRulesError, ParseSquareError,
    Rules, RulesError, Score, Square, Status,
};

use std::env;
use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::Result;

use crate::runtime::{channel, os};
use cli::complain;
use cli::farewell::{self, Invocation};
use cli::flags::{self, Mode, Start};

/// The whole program, for `main.rs`. Not part of the library's API.
#[doc(hidden)]
pub fn run() -> ExitCode {
    os::fit_address_space();
    let _blocking = os::Blocking::start();
    let arguments: Vec<OsString> = env::args_os().collect();
    let program = arguments.first().map(|it| it.to_string_lossy()).unwrap_or_default();
    let result = match flags::parse(&arguments) {
        Ok(Mode::Play(start, options)) => play(*start, Invocation { program: &program, options }),
        Ok(Mode::Record(name)) => cli::record::run(name.as_ref()),
        Ok(Mode::Games(command, player)) => cli::games::run(command, player.as_ref()),
        Ok(Mode::Solve { game, time, explain }) => cli::solve::one(&game, time, explain),
        Ok(Mode::SolveInput { start, time }) => cli::solve::each_line(&start, time),
        Err(bad_flag) if bad_flag.use_stderr() => {
            complain(&bad_flag.to_string());
            return ExitCode::from(2);
        }
        Err(help) => help.print().map_err(Into::into),
    };

    let Err(error) = result else { return ExitCode::SUCCESS };
    if let Some(signal) = error.downcast_ref::<os::Signal>() {
        ExitCode::from(signal.exit_status())
    } else if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        // The reader has had all that it wants, as with `| head`.
        ExitCode::SUCCESS
    } else {
        complain(&format!("error: {error:#}"));
        ExitCode::FAILURE
    }
}

/// Plays until the players leave. However that happens, it prints the score and the ways back in.
fn play(start: Start, invocation: Invocation<'_>) -> Result<()> {
    let options = invocation.options;
    let at_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    let is_dumb = env::var_os("TERM").is_some_and(|term| term == "dumb") || !os::has_keys();
    let is_line_mode =
        options.plain || options.no_grid || start.is_unattended() || is_dumb || !at_terminal;
    let (mut session, unnamed) = cli::launch::session(start, options, io::stdin().is_terminal())?;
    let played = channel::catch_panic(|| {
        if is_line_mode {
            cli::line_mode::run(&mut session, &unnamed, invocation)
        } else {
            tui::run(&mut session, &unnamed, options.ascii)
        }
    });

    let mut lines = farewell::lines(&mut session, invocation);
    if played.as_ref().is_err_and(|error| error.is::<os::Signal>()) && is_line_mode && at_terminal {
        // Past the `^C` that the terminal has echoed.
        lines.insert(0, String::new());
    }
    let printed = lines.iter().try_for_each(|line| writeln!(io::stdout(), "{line}"));
    played.and(printed.map_err(Into::into))
}
