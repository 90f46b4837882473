//! `tictactoe solve`: one position in words, or a stream of them for scripts.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::input::{Input, Keyboard};
use super::{grid, say};
use crate::coach;
use crate::engine::{self, Analysis, Value};
use crate::game::{Game, Spelled, Status};
use crate::runtime::lines::Line;
use crate::runtime::signals::Signals;

pub struct Solve {
    pub game: Game,
    pub time: Duration,
    pub explain: bool,
    /// Whether to solve each list of moves on standard input, played from `game`.
    pub reads_input: bool,
    pub has_grid: bool,
}

pub fn run(solve: &Solve) -> Result<()> {
    if solve.reads_input { each_line(&solve.game, solve.time) } else { one(solve) }
}

/// Prints the board, who wins, and the value of every move: as a table, or if `explain` with
/// distances and the best line. After a signal it still prints what had been proven.
fn one(&Solve { ref game, time, explain, has_grid, .. }: &Solve) -> Result<()> {
    let signals = Signals::catch(|| {})?;
    let mut clock = Clock::start(time, &signals);
    if has_grid {
        say(format_args!("{}\n", grid::draw(game.board())))?;
    }
    let mut keep_going = |nodes| clock.check(nodes);
    let (value, table, mut explanation) = if explain {
        let (values, line) = engine::explain(game.board(), &mut keep_going);
        let mut lines = coach::words::values(&values, false);
        let line = line.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
        let line = if line.is_empty() { "not proven" } else { &line };
        lines.extend((!game.is_over()).then(|| format!("Best line: {line}")));
        (values.value, Default::default(), lines)
    } else {
        let Analysis { value, moves, .. } = engine::analyse(game.board(), &mut keep_going);
        (value, moves, Vec::new())
    };
    let interruption = clock.stop();

    let cause = if interruption.is_ok() { "out of time" } else { "stopped" };
    let verdict = |value| match value {
        Value::Win(mark) => format!("{mark} wins"),
        Value::Draw => "draw".to_owned(),
        Value::Unknown => format!("unknown ({cause})"),
    };
    say(match game.status() {
        Status::Turn(mark) => format!("{mark} to move. With best play: {}.", verdict(value)),
        Status::Won(_) | Status::Draw => format!("The game is over: {}.", verdict(value)),
    })?;
    explanation.extend(table.into_iter().map(|(square, worth)| {
        format!("{square:<4}{}", verdict(worth.value(game.board().turn())))
    }));
    explanation.into_iter().try_for_each(say)?;
    interruption
}

/// Answers each line of input with one line: the value, a tab, and a move.
fn each_line(start: &Game, time: Duration) -> Result<()> {
    let mut out = io::stdout();
    let mut keyboard = Keyboard::new()?;
    let mut refused: u64 = 0;
    while let Input::Line(line) = keyboard.read()? {
        let game = match position(start, line) {
            Ok(game) => game,
            Err(reason) => {
                refused += 1;
                writeln!(out, "error\t{reason}")?;
                continue;
            }
        };
        let mut clock = Clock::start(time, &keyboard.signals);
        let solution = engine::solve(&game, |nodes| clock.check(nodes));
        clock.stop()?;
        let value = match solution.value {
            Value::Win(mark) => Spelled(mark).to_string(),
            Value::Draw => "draw".to_owned(),
            Value::Unknown => "unknown".to_owned(),
        };
        writeln!(
            out,
            "{value}\t{}",
            solution.best.map_or_else(|| "-".to_owned(), |best| best.to_string())
        )?;
    }
    ensure!(refused == 0, "{refused} of the input's lines could not be answered");
    Ok(())
}

fn position(start: &Game, line: Line) -> Result<Game> {
    Ok(start.clone().with_moves(&line?)?)
}

/// Ends a search at its deadline or at a signal, and shows a terminal its progress meanwhile.
struct Clock<'a> {
    started: Instant,
    time: Duration,
    seconds_shown: u64,
    signals: &'a Signals,
    interruption: Result<()>,
}

impl<'a> Clock<'a> {
    const PROGRESS_WIDTH: usize = 64;

    fn start(time: Duration, signals: &'a Signals) -> Self {
        Self { started: Instant::now(), time, seconds_shown: 0, signals, interruption: Ok(()) }
    }

    fn check(&mut self, nodes: u64) -> ControlFlow<()> {
        let elapsed = self.started.elapsed();
        if elapsed.as_secs() > self.seconds_shown {
            self.seconds_shown = elapsed.as_secs();
            Self::show(&format!(
                "Searching: {} s, {nodes} positions. Ctrl-C stops.",
                self.seconds_shown
            ));
        }
        self.interruption = self.signals.check();
        if elapsed < self.time && self.interruption.is_ok() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }

    /// Wipes the progress, and fails if a signal ended the search.
    fn stop(self) -> Result<()> {
        if self.seconds_shown > 0 || self.interruption.is_err() {
            Self::show("");
        }
        self.interruption
    }

    fn show(progress: &str) {
        let mut stderr = io::stderr();
        if stderr.is_terminal() {
            // The answer is still worth having if its progress cannot be shown.
            let _ = write!(stderr, "\r{progress:<width$}\r", width = Self::PROGRESS_WIDTH);
        }
    }
}
