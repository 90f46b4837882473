//! The trainer's commands.
//!
//! `self_play` makes games, `fit` fits a network to them, and `learn` goes round the two. What
//! differs between the games is a [`Model`], which each engine has in its `model`. `matches`
//! measures strength, and `chances` honesty.

mod chances;
pub mod fit;
mod learn;
mod matches;
pub mod self_play;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand, ValueEnum};
use fastrand::Rng;

use super::lines::model::{GomokuModel, OtherBoardsModel};
use super::network::{Row, read_rows};
use super::ultimate::model::UltimateModel;
use super::{Engine, KeepGoing};
use crate::game::{Board, Rules};
use fit::Floats;
use self_play::Record;

/// All that the trainer needs to know about one game and its network.
pub(super) trait Model<const WIDTH: usize> {
    /// A position, and what the network should say of it.
    type Sample;

    /// The board that matches are played on.
    const RULES: Rules;

    fn built_in() -> &'static [Row<WIDTH>];

    fn engine<'a>(
        board: &Board,
        network: &'static [Row<WIDTH>],
        keep_going: KeepGoing<'a>,
    ) -> Box<dyn Engine + 'a>;

    /// A few moves by chance, so that no two games are alike.
    fn opening(rng: &mut Rng) -> Board;

    fn samples(record: &Record, rng: &mut Rng) -> Vec<Self::Sample>;

    fn random_weights(rng: &mut Rng) -> Vec<Floats<WIDTH>>;

    fn restraint(row: usize) -> fit::Restraint;

    /// Adds the slope of the batch's loss to `gradient`, and returns the loss.
    fn backpropagate(
        weights: &[Floats<WIDTH>],
        batch: &[Self::Sample],
        gradient: &mut [Floats<WIDTH>],
    ) -> fit::Loss;

    /// The rows as the engine reads them, if it is trained in another form.
    fn export(weights: &[Floats<WIDTH>]) -> Vec<Floats<WIDTH>> {
        weights.to_vec()
    }
}

#[derive(Parser)]
#[command(about = "Teaches the engines by self-play, and measures them")]
struct Flags {
    #[arg(value_enum)]
    board: BoardName,
    #[command(subcommand)]
    command: Command,
}

#[derive(Clone, Copy, ValueEnum)]
enum BoardName {
    Gomoku,
    /// K in a row with other than five in a line
    OtherBoards,
    Ultimate,
}

#[derive(Subcommand)]
enum Command {
    /// Play games and fit a network to them, in rounds; it goes on from what the folder holds
    Learn(learn::Flags),
    /// Play two programs against each other; each answers a line of moves with a move
    Match(matches::Flags),
    /// Be such a program, with the playing search alone
    Answer {
        /// Nodes for each move, in the engines' units
        #[arg(long)]
        budget: u64,
        /// A file to use for the built-in network
        #[arg(long)]
        network: Option<PathBuf>,
    },
    /// Compare the coach's chances with how games turn out
    Chances {
        #[arg(long, default_value_t = 1000)]
        games: u64,
        /// The first game's seed
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
}

/// The trainer, for `src/bin/train.rs`. Not part of the library's API.
#[doc(hidden)]
pub fn train(arguments: impl Iterator<Item = String>) -> Result<()> {
    let Flags { board, command } = Flags::parse_from(arguments);
    match board {
        BoardName::Gomoku => run(GomokuModel, command),
        BoardName::OtherBoards => run(OtherBoardsModel, command),
        BoardName::Ultimate => run(UltimateModel, command),
    }
}

fn run<const WIDTH: usize, M: Model<WIDTH>>(_: M, command: Command) -> Result<()> {
    match command {
        Command::Learn(flags) => learn::run::<WIDTH, M>(&flags),
        Command::Match(flags) => matches::run::<WIDTH, M>(&flags),
        Command::Answer { budget, network: None } => {
            matches::answer::<WIDTH, M>(M::built_in(), budget)
        }
        Command::Answer { budget, network: Some(path) } => {
            let file =
                fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
            let network = read_rows(&file).leak();
            let rows = M::built_in().len();
            anyhow::ensure!(
                network.len() == rows,
                "{} is no network for this board",
                path.display()
            );
            matches::answer::<WIDTH, M>(network, budget)
        }
        Command::Chances { games, seed } => {
            chances::run(M::RULES, seed..seed.saturating_add(games));
            Ok(())
        }
    }
}
