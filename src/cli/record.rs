//! `tictactoe record`: a line for each pair of players and board.

use anyhow::Result;
use jiff::tz::TimeZone;

use super::{complain, say};
use crate::game::Name;
use crate::play::words::{self};
use crate::store;
use crate::store::{Folder, Past};

pub fn print(name: Option<&Name>) -> Result<()> {
    let Past { record, progress, skipped, .. } = Past::read(&Folder::locate()?, None);
    skipped.iter().for_each(|skipped| complain(&words::sentence(skipped)));
    let mut rivalries = record.rivalries();
    rivalries.retain(|rivalry| name.is_none_or(|name| rivalry.involves(name.as_str())));
    let zone = TimeZone::system();
    for rivalry in &rivalries {
        say(format_args!(
            "{}; {}",
            store::words::standing(rivalry, &zone),
            store::words::form(rivalry)
        ))?;
    }
    match name {
        _ if !rivalries.is_empty() => {}
        Some(name) => say(format_args!("{name} has no finished games yet."))?,
        None => say(store::words::EMPTY)?,
    }
    Ok(say(crate::puzzles::words::record(progress.into()))?)
}
