//! What a player feels. Times include the pseudo-terminal and the reading of its screen.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::pty::Pty;
use crate::timed;

const PROGRAM: &str = env!("CARGO_BIN_EXE_tictactoe");
/// Hiding the cursor is the last thing that a frame does.
const END_OF_FRAME: &[u8] = b"\x1b[?25l";

pub fn measure() {
    println!();
    for board in ["3x3", "15x15"] {
        cursor_moves(board);
    }
    idle();
    for board in ["3x3", "4x4", "5x5", "7x7", "9x9", "15x15"] {
        hard_moves(board);
    }
    many_games();
    println!("binary: {:.2} MB", fs::metadata(PROGRAM).unwrap().len() as f64 / 1e6);
}

fn full_screen(board: &str) -> Pty {
    let mut pty = Pty::spawn(
        &[PROGRAM, "--x", "Ann", "--o", "Bob", "--board", board, "--moves", "a1 b2 c3 b1"],
        &[],
    );
    pty.wait_until(|pty| pty.output.ends_with(END_OF_FRAME));
    pty
}

fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    let share = |percent: usize| times[(times.len() - 1) * percent / 100];
    format!("median {:.1?}, 99% within {:.1?}, slowest {:.1?}", share(50), share(99), share(100))
}

fn cursor_moves(board: &str) {
    let mut pty = full_screen(board);
    let whole = pty.output.len();
    let frame = |key: &&str| {
        pty.output.clear();
        let draw = || {
            pty.send(key);
            pty.wait_until(|pty| pty.output.ends_with(END_OF_FRAME));
        };
        timed(draw).0
    };
    let times = spread(["h", "l"].repeat(1000).iter().map(frame).collect());
    println!(
        "key to frame, {board} at 80x24: {times}; {} bytes, of {whole} for a screen",
        pty.output.len()
    );
}

/// A figure from one of Linux's `status` files.
fn status(path: &str, name: &str) -> u64 {
    let status = fs::read_to_string(format!("{path}/status")).unwrap();
    let figure = status.lines().find_map(|line| line.strip_prefix(name)).unwrap();
    figure.split_whitespace().next().unwrap().parse().unwrap()
}

fn peak_megabytes(pid: u32) -> f64 {
    status(&format!("/proc/{pid}"), "VmHWM:") as f64 / 1024.0
}

fn idle() {
    let pty = full_screen("3x3");
    let switches = || -> u64 {
        let threads = fs::read_dir(format!("/proc/{}/task", pty.pid())).unwrap();
        let paths = threads.map(|thread| thread.unwrap().path().display().to_string());
        paths
            .map(|path| {
                status(&path, "voluntary_ctxt_switches:")
                    + status(&path, "nonvoluntary_ctxt_switches:")
            })
            .sum()
    };
    thread::sleep(Duration::from_millis(200));
    let before = switches();
    thread::sleep(Duration::from_secs(2));
    println!("idle for 2 s: {} wake-ups, {:.1} MB", switches() - before, peak_megabytes(pty.pid()));
}

/// Feeds line mode, calls `on_line` with each line that it prints, and the process's id.
fn line_mode(arguments: &[&str], input: String, mut on_line: impl FnMut(&str, u32)) {
    let mut child = Command::new(PROGRAM)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    thread::spawn(move || stdin.write_all(input.as_bytes()));
    BufReader::new(child.stdout.take().unwrap())
        .lines()
        .for_each(|line| on_line(&line.unwrap(), child.id()));
    assert!(child.wait().unwrap().success());
}

fn hard_moves(board: &str) {
    let (mut times, mut previous_line) = (Vec::new(), Instant::now());
    let arguments =
        ["--x-computer", "hard", "--o-computer", "hard", "--board", board, "--seed", "1"];
    line_mode(&arguments, "y\n".repeat(3), |line, _| {
        if line.contains(" plays ") {
            times.push(previous_line.elapsed());
        }
        previous_line = Instant::now();
    });
    println!("a move by hard, in 4 games against itself on {board}: {}", spread(times));
}

fn many_games() {
    let input = "1\n4\n2\n5\n3\ny\n".repeat(101_000);
    line_mode(&["--x", "Ann", "--o", "Bob"], input, |line, pid| {
        if let Some((game @ ("Game 1000" | "Game 100000"), _)) = line.split_once('.') {
            println!("line mode, {game}: {:.1} MB", peak_megabytes(pid));
        }
    });
}
