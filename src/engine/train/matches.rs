//! Two programs against each other. They can be two networks, two budgets or two builds.

use std::io::{self, BufRead, BufReader, Write};
use std::ops::ControlFlow::Continue;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Args;
use fastrand::Rng;

use super::Model;
use crate::engine::engine_for;
use crate::engine::network::Row;
use crate::engine::table::Memory;
use crate::engine::value::Estimate;
use crate::game::{Board, Mark, Square, Status};

/// An opening is used if a search of this budget gives neither side more than about 65%.
const OPENING_BUDGET: u64 = 1_000;
const EVEN: i32 = Estimate::UNIT * 5 / 8;

#[derive(Args)]
pub struct Flags {
    /// The command whose score is given
    first: String,
    second: String,
    /// Each is played from both sides
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(2..))]
    openings: u32,
    /// Chooses the openings
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn run<const WIDTH: usize, M: Model<WIDTH>>(flags: &Flags) -> Result<()> {
    let mut players = [Player::start(&flags.first)?, Player::start(&flags.second)?];
    let mut rng = Rng::with_seed(flags.seed);
    let mut scores = Vec::new();
    while scores.len() < flags.openings as usize {
        let opening = M::opening(&mut rng);
        let lead = || {
            engine_for(&opening, Memory::Play, &mut |_| Continue(()))
                .estimate(OPENING_BUDGET)
                .log_odds
        };
        if opening.rules() == M::RULES && lead().abs() <= EVEN {
            let as_x = play(opening.clone(), &mut players, Mark::X)?;
            scores.push([as_x, play(opening, &mut players, Mark::O)?]);
        }
    }

    let count =
        |score: f64| scores.as_flattened().iter().filter(|&&scored| scored == score).count();
    // An opening's two games are not independent, so together they are one sample.
    let pairs: Vec<_> = scores.iter().map(|[as_x, as_o]| 50.0 * (as_x + as_o)).collect();
    let samples = pairs.len() as f64;
    let mean = pairs.iter().sum::<f64>() / samples;
    let variance = pairs.iter().map(|pair| (pair - mean).powi(2)).sum::<f64>() / (samples - 1.0);
    let [first, second] = players.each_ref().map(|player| player.thought / player.moves.max(1));
    println!(
        "{mean:.1}% (+{} ={} -{}), within {:.1} points 19 times in 20; {first:.2?} a move against {second:.2?}",
        count(1.0),
        count(0.5),
        count(0.0),
        1.96 * (variance / samples).sqrt(),
    );
    Ok(())
}

/// The score of the first player, who has `mark`.
fn play(mut board: Board, players: &mut [Player; 2], mark: Mark) -> Result<f64> {
    loop {
        match board.status() {
            Status::Won(winner) => return Ok(f64::from(winner == mark)),
            Status::Draw => return Ok(0.5),
            Status::Turn(turn) => {
                let square = players[usize::from(turn != mark)].ask(&board)?;
                board.play(square)?;
            }
        }
    }
}

struct Player {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    thought: Duration,
    moves: u32,
}

impl Player {
    fn start(command: &str) -> Result<Self> {
        let words = shlex::split(command).unwrap_or_default();
        let (program, arguments) =
            words.split_first().context("a command is empty, or lacks a quote")?;
        let mut child = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot run {program}"))?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
        Ok(Self { child, input, output: BufReader::new(output), thought: Duration::ZERO, moves: 0 })
    }

    fn ask(&mut self, board: &Board) -> Result<Square> {
        let question = format!("{}\n", board.move_list());
        let mut answer = String::new();
        let start = Instant::now();
        self.input.write_all(question.as_bytes()).context("a program ended early")?;
        ensure!(self.output.read_line(&mut answer)? > 0, "a program ended early");
        self.thought += start.elapsed();
        self.moves += 1;
        Ok(board.rules().parse_square(answer.trim())?)
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// Answers each line of moves with the next. Like the computer in a game, it starts each afresh.
pub fn answer<const WIDTH: usize, M: Model<WIDTH>>(
    network: &'static [Row<WIDTH>],
    budget: u64,
) -> Result<()> {
    for line in io::stdin().lines() {
        let mut board = Board::new(M::RULES, Mark::X);
        for word in line?.split_whitespace() {
            board.play(M::RULES.parse_square(word)?)?;
        }
        ensure!(!board.is_over(), "the game is over");
        let best = M::engine(&board, network, &mut |_| Continue(())).estimate(budget).best;
        writeln!(io::stdout(), "{best}")?;
    }
    Ok(())
}
