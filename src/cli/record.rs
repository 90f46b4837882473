//! `tictactoe record`: a line for each pair of players and board.

use anyhow::Result;
use jiff::tz::TimeZone;

use super::{say, with_archive};
use crate::game::Name;
use crate::puzzles::{self, Progress};
use crate::store::record::{self, Filter};
use crate::store::{Archive, sittings, words};

pub fn run(player: Option<&Name>) -> Result<()> {
    with_archive(true, |archive| print(archive, player))
}

fn print(archive: &mut Archive, player: Option<&Name>) -> Result<()> {
    let filter = Filter { player, only_counted: true, most: u32::MAX };
    let rivalries = archive.read(|database| record::rivalries(database, filter))?;
    let sittings = archive.read(sittings::all)?;
    let zone = TimeZone::system();
    for rivalry in &rivalries {
        say(format_args!("{}; {}", words::standing(rivalry, &zone), words::form(rivalry)))?;
    }
    match player {
        _ if !rivalries.is_empty() => {}
        Some(name) => say(format_args!("{name} has no finished games yet."))?,
        None => say(words::EMPTY)?,
    }
    say(puzzles::words::record(sittings::progress(&sittings, player).into()))?;
    for solver in sittings::players(&sittings).filter(|_| player.is_none()) {
        let progress = Progress::from(sittings::progress(&sittings, Some(solver)));
        let (solved, step) = (progress.solved, progress.step());
        say(format_args!("Puzzles for {solver}: {solved} solved; step {step}"))?;
    }
    Ok(())
}
