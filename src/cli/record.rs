//! `tictactoe record`: a line for each pair of players and board.

use anyhow::Result;
use jiff::tz::TimeZone;

use super::{complain, say};
use crate::game::Name;
use crate::play::words::sentence;
use crate::puzzles::{self, Progress};
use crate::store::record::{self, Filter};
use crate::store::{Archive, sittings, words};

pub fn print(player: Option<&Name>) -> Result<()> {
    let filter = Filter { player, only_counted: true, most: u32::MAX };
    let (rivalries, sittings) = with_archive(true, |archive| {
        archive
            .read(|database| Ok((record::rivalries(database, filter)?, sittings::all(database)?)))
    })?;
    let zone = TimeZone::system();
    for rivalry in &rivalries {
        match rivalry {
            Ok(it) => say(format_args!("{}; {}", words::standing(it, &zone), words::form(it)))?,
            Err(error) => complain(&sentence(error)),
        }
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

/// Brings the folder up to date, does some work in it, and names whatever was wrong with its files.
pub fn with_archive<T>(may_write: bool, work: impl FnOnce(&mut Archive) -> Result<T>) -> Result<T> {
    let mut archive = Archive::locate(may_write)?;
    let outcome = archive.catch_up().and_then(|()| work(&mut archive));
    archive.warnings.iter().chain(&archive.skipped).for_each(|warning| complain(warning));
    outcome
}
