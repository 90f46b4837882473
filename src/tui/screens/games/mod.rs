//! The saved games: a scoreboard of `pairs`, and for each the `list` of its games.

mod list;
mod pairs;

pub use pairs::Pairs;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::tui::controls::Selection;

/// Rows are asked for this many at a time, so that a long history opens as fast as a short one.
const ROWS_PER_QUERY: u32 = 200;

/// Raises `most` and says so, if the selection has come near the end of a list that may go on.
fn wants_more(most: &mut u32, selection: &Selection) -> bool {
    let is_near_the_end = selection.index + ROWS_PER_QUERY as usize / 4 >= *most as usize;
    *most *= if is_near_the_end { 2 } else { 1 };
    is_near_the_end
}

/// A day as a family would say it: or only its year, if that is another one.
fn day(time: Timestamp) -> String {
    let zone = TimeZone::system();
    let (day, today) = (zone.to_datetime(time).date(), zone.to_datetime(Timestamp::now()).date());
    match day {
        _ if day == today => "today".to_owned(),
        _ if day.year() == today.year() => day.strftime("%-d %b").to_string(),
        _ => day.year().to_string(),
    }
}
