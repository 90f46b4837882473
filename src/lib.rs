//! Tic-tac-toe for the terminal: K in a row from 3x3 to 15x15, and Ultimate.
//!
//! As a library this is three things: [`Game`], the rules as a pure state machine; [`solve`], which
//! proves who wins; and [`computer_move`], an opponent for your own bot. The README is the manual
//! of the program.
//!
//! # A map of the code
//!
//! Imports point down this list, and the two front ends do not import each other. The plain game
//! needs only the middle column; a reader can skip the rest, one feature at a time.
//!
//! | Folder | The plain game | Beside it |
//! |---|---|---|
//! | `lib.rs` | Reads the flags, chooses a front end, returns an exit status | |
//! | `tui` | The event loop, `app`, `keymap`, `set_up`, `play`, the `stage` and its `grid`, the `terminal` | The screens `look_back`, `puzzle`, `record` and `lobby` |
//! | `cli` | `flags`, `launch`, `farewell` | `line_mode`, `solve`, `record` |
//! | `outside` | The `channel` that a front end sleeps on, the `session` that it acts through, the `os` | `lines` of input, the `memory` of saved files, the `link` to another terminal |
//! | `control` | Pure: the `controller`, and the `words` that both front ends say | `look_back`, `puzzles`; `snapshot`, `journal` (the file format) and `record`; `link` (the protocol) |
//! | `engine` | | Pure: proofs, levels, hints, reviews and puzzles, over an engine for `lines` and one for `ultimate` |
//! | `game` | Pure: `Game`, the board, squares and their spellings, names | `ultimate` |
//!
//! To learn how the full screen works, follow one key. `tui::run` receives it from the channel, where
//! `tui::terminal::input` has made a `Key` of it. `tui::keymap` makes that a `Command`, and
//! `tui::play` an `Action`. The session has the controller apply it to the `Game`, and
//! `tui::play::view` describes the result for the `stage` to draw.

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
pub use engine::{Level, Solution, Value, computer_move, solve};
pub use game::{
    Game, Mark, MoveError, Name, NameError, ParseSquareError, Rules, RulesError, Score, Square,
    Status,
};

use std::env;
use std::ffi::OsString;
use std::io::{
    IsTerminal, Write, {self},
};
use std::process::ExitCode;

use anyhow::Result;

use crate::runtime::{channel, os};
use cli::complain;
use cli::farewell::{
    Invocation, {self},
};
use cli::flags::{
    Mode, Start, {self},
};

/// The whole program, for `main.rs`. Not part of the library's API.
#[doc(hidden)]
pub fn run() -> ExitCode {
    os::fit_address_space();
    let _blocking = os::Blocking::start();
    let arguments: Vec<OsString> = env::args_os().collect();
    let program = arguments.first().map(|it| it.to_string_lossy()).unwrap_or_default();
    let result = match flags::parse(&arguments) {
        Ok(Mode::Play(start, options)) => play(*start, Invocation { program: &program, options }),
        Ok(Mode::Record(name)) => cli::record::print(name.as_ref()),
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
    let is_dumb = env::var_os("TERM").is_some_and(|term| term == "dumb");
    let is_line_mode = options.plain || options.no_grid || is_dumb || !at_terminal;
    let (mut session, unnamed) = cli::launch::session(start, options, at_terminal)?;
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
