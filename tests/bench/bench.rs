//! `cargo bench`: the solver beside plain minimax, then the program itself on a pseudo-terminal.

#[path = "../support/minimax.rs"]
mod minimax;
#[cfg(target_os = "linux")]
mod program;
#[cfg(target_os = "linux")]
#[path = "../support/pty.rs"]
mod pty;

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use tictactoe::{Game, Mark, Rules, Status, Value, solve};

const BOARDS: [(u8, u8, u8); 11] = [
    (3, 3, 3),
    (4, 3, 3),
    (4, 4, 3),
    (4, 4, 4),
    (5, 4, 4),
    (5, 5, 4),
    (6, 5, 4),
    (6, 6, 4),
    (6, 6, 5),
    (7, 6, 5),
    (7, 7, 5),
];
/// Beyond this, minimax needs more memory than a machine has.
const MOST_SQUARES_FOR_MINIMAX: u8 = 16;

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let started = Instant::now();
    let result = work();
    (started.elapsed(), result)
}

fn main() {
    println!(
        "| Board, line | Value | Nodes | Time, best of 5 | Plain minimax |\n|---|---|--:|--:|--:|"
    );
    for (width, height, length) in BOARDS {
        let game = Game::new(Rules::new(width, height, length).unwrap(), Mark::X);
        let runs = (0..5).map(|_| timed(|| solve(&game, |_| ControlFlow::Continue(()))));
        let (time, solution) = runs.min_by_key(|&(time, _)| time).unwrap();

        let mut baseline = String::new();
        if width * height <= MOST_SQUARES_FOR_MINIMAX {
            let mut minimax = minimax::Minimax::default();
            let (time, value) = timed(|| minimax.value(&game));
            assert_eq!(value, solution.value);
            baseline = format!("{} nodes, {time:.1?}", minimax.scores.len());
        }
        println!(
            "| {width}x{height}, {length} | {:?} | {} | {time:.1?} | {baseline} |",
            solution.value, solution.nodes
        );
    }
    #[cfg(target_os = "linux")]
    program::measure();
}
