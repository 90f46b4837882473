//! Rounds of self-play and fitting. Everything is kept in a folder, so a run can be stopped at any
//! time, and the next goes on from the last round that was finished.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Args;
use fastrand::Rng;

use super::Model;
use super::fit::{self, Floats};
use super::self_play::{self, Record};
use crate::engine::network::Row;

/// The weights before they are rounded, and the file that belongs in `assets`.
const CHECKPOINT: &str = "weights.json";
const NETWORK: &str = "network";
/// So many of the newest games, or a tenth of all, show how well the network does on what it has not seen.
const GAMES_HELD_OUT: usize = 2_000;

#[derive(Args)]
pub struct Flags {
    folder: PathBuf,
    #[arg(long, default_value_t = 1)]
    rounds: u32,
    /// New games in each round; with 0 it only fits
    #[arg(long, default_value_t = 10_000)]
    games: u32,
    /// Nodes for each move, in the engines' units
    #[arg(long, default_value_t = 100)]
    budget: u64,
    /// How many of the latest rounds' games are fitted
    #[arg(long, default_value_t = 4)]
    window: u64,
    /// Passes over those games; with 0 it only plays
    #[arg(long, default_value_t = 2)]
    passes: usize,
    /// The learning rate at the start of each fit
    #[arg(long, default_value_t = 0.001)]
    rate: f32,
}

pub fn run<const WIDTH: usize, M: Model<WIDTH>>(flags: &Flags) -> Result<()> {
    let folder = &flags.folder;
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let games_file = |round: u64| folder.join(format!("games-{round}.json"));
    let mut weights = read_weights::<WIDTH, M>(&folder.join(CHECKPOINT))?;
    let mut played = (0..).take_while(|&round| games_file(round).exists()).count() as u64;
    for _ in 0..flags.rounds {
        let start = Instant::now();
        let mut rng = Rng::with_seed(played);
        if flags.games > 0 {
            let network = &*rounded::<WIDTH, M>(&weights).leak();
            let play = |_| self_play::play::<WIDTH, M>(network, flags.budget, &mut rng);
            let games: Vec<_> = (0..flags.games).map(play).collect();
            replace(&games_file(played), &serde_json::to_vec(&games)?)?;
            played += 1;
            println!("round {played}: played in {:.0?}", start.elapsed());
        }
        if flags.passes > 0 {
            let mut games: Vec<Record> = Vec::new();
            for round in played.saturating_sub(flags.window)..played {
                games.append(&mut read_json(&games_file(round))?);
            }
            let unseen = games
                .split_off(games.len().saturating_sub(GAMES_HELD_OUT).max(games.len() * 9 / 10));
            let seen =
                fit::fit::<WIDTH, M>(&mut weights, &mut games, flags.passes, flags.rate, &mut rng);
            let unseen = fit::measure::<WIDTH, M>(&weights, &unseen);
            write_weights::<WIDTH, M>(folder, &weights)?;
            println!("  seen: {seen}; unseen: {unseen}; {:.0?} in all", start.elapsed());
        }
    }
    Ok(())
}

fn rounded<const WIDTH: usize, M: Model<WIDTH>>(weights: &[Floats<WIDTH>]) -> Vec<Row<WIDTH>> {
    M::export(weights).iter().map(Floats::rounded).collect()
}

fn read_weights<const WIDTH: usize, M: Model<WIDTH>>(path: &Path) -> Result<Vec<Floats<WIDTH>>> {
    let random = M::random_weights(&mut Rng::with_seed(0));
    if !path.exists() {
        return Ok(random);
    }
    let weights: Vec<f32> = read_json(path)?;
    anyhow::ensure!(
        weights.len() == random.len() * WIDTH,
        "{} is for another network",
        path.display()
    );
    Ok(weights.as_chunks().0.iter().copied().map(Row).collect())
}

fn write_weights<const WIDTH: usize, M: Model<WIDTH>>(
    folder: &Path,
    weights: &[Floats<WIDTH>],
) -> Result<()> {
    let floats: Vec<_> = weights.iter().flat_map(|row| row.0).collect();
    replace(&folder.join(CHECKPOINT), &serde_json::to_vec(&floats)?)?;
    let integers = rounded::<WIDTH, M>(weights).into_iter().flat_map(|row| row.0);
    replace(&folder.join(NETWORK), &integers.flat_map(i16::to_le_bytes).collect::<Vec<_>>())
}

fn read_json<T: serde::de::DeserializeOwned>(path: &Path) -> Result<T> {
    let read = || -> Result<T> { Ok(serde_json::from_slice(&fs::read(path)?)?) };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// A run that is stopped leaves the old file or the new one, never half of either.
fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let partial = path.with_extension("partial");
    fs::write(&partial, bytes)
        .and_then(|()| fs::rename(&partial, path))
        .with_context(|| format!("cannot write {}", path.display()))
}
