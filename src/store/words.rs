//! The record, in words.

use jiff::tz::TimeZone;

use crate::game::{Game, Mark, PerMark, Status};
use crate::play::words::{board_name, list, tally};
use crate::store::record::Rivalry;

pub const EMPTY: &str = "No finished games yet.";
const RESULTS_SHOWN: usize = 10;

/// The score with the leader first, the board and the date.
pub fn standing(rivalry: &Rivalry, zone: &TimeZone) -> String {
    let side =
        |mark: Mark| if mark == Mark::X { rivalry.leader() } else { rivalry.leader().opponent() };
    let names = PerMark::from_fn(|mark| rivalry.names[side(mark)].clone());
    let date = zone.to_datetime(rivalry.latest).date();
    format!("{}; {}; {date}", tally(rivalry.score.seen_as(side), &names), board_name(rivalry.rules))
}

/// The latest results in order: the leader's, or a person's against a computer.
pub fn form(rivalry: &Rivalry) -> String {
    let leader = rivalry.leader();
    let side = if rivalry.is_person(leader) { leader } else { leader.opponent() };
    let latest = &rivalry.results[rivalry.results.len().saturating_sub(RESULTS_SHOWN)..];
    let results = latest.iter().map(|&(status, is_retried)| {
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
