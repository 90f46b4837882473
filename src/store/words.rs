//! The record, in words.

use jiff::tz::TimeZone;

use super::record::Rivalry;
use crate::game::{Game, Mark, Status};
use crate::play::words::{board_name, list, tally};

pub const EMPTY: &str = "No finished games yet.";

/// The score with the leader first, the board and the date.
pub fn standing(rivalry: &Rivalry, zone: &TimeZone) -> String {
    let date = zone.to_datetime(rivalry.latest).date();
    format!("{}; {}; {date}", tally(rivalry.score, &rivalry.names), board_name(rivalry.rules))
}

/// The latest results in order: the leader's, or a person's against a computer.
pub fn form(rivalry: &Rivalry) -> String {
    let side = if rivalry.is_person[Mark::X] { Mark::X } else { Mark::O };
    let results = rivalry.results.iter().map(|&(status, is_retried)| {
        let result = match status {
            Status::Won(winner) if winner == side => "won",
            Status::Won(_) => "lost",
            Status::Draw | Status::Turn(_) => "drew",
        };
        format!("{result}{}", if is_retried { " (retried)" } else { "" })
    });
    format!("latest for {}, in order: {}", rivalry.names[side], list(results))
}

/// A match that can be continued.
pub fn saved_match(game: &Game) -> String {
    format!("{}; {}", tally(game.score(), game.names()), board_name(game.rules()))
}
