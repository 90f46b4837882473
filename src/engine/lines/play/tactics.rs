//! Wins that take little or no search to see.

use super::Lookahead;
use super::board::PatternBoard;
use super::pattern::Force;
use super::score::win_in;
use crate::engine::alpha_beta::{Score, WON};
use crate::engine::lines::position::Cells;
use crate::engine::meter::Searched;

/// The result for the side to move, where the patterns alone show it.
pub fn plain_result(board: &PatternBoard) -> Option<Score> {
    let mover = board.turn();
    let other = board.turn().opponent();
    let has = |force| !board.squares(mover, force).is_empty();
    let can_be_interrupted = || {
        let fours = [Force::Four, Force::FourThree, Force::Fork];
        fours.into_iter().any(|force| !board.squares(other, force).is_empty())
    };
    let threats = board.squares(other, Force::Win);
    if has(Force::Win) {
        Some(win_in(1))
    } else if !threats.is_empty() {
        (threats.len() > 1).then_some(-win_in(2))
    } else if has(Force::Fork) {
        Some(win_in(3))
    } else if (has(Force::FourThree) || has(Force::DoubleThree)) && !can_be_interrupted() {
        Some(win_in(5))
    } else {
        board.free().is_empty().then_some(0)
    }
}

/// The *quiescence search*: a win by one four after another, each of which has only one reply.
pub fn win_by_fours(search: &mut Lookahead<'_, '_>) -> Searched<Option<Score>> {
    win_starting_from(search, fours(search))
}

fn win_starting_from(search: &mut Lookahead<'_, '_>, starts: Cells) -> Searched<Option<Score>> {
    let side = search.board.turn();
    let old_fours = fours(search);
    for four in starts.iter() {
        if !search.board.cross(side, four).has_a_follow_up() {
            continue;
        }
        search.meter.count_node()?;
        let win = search.after(four, |search| match search.others(Force::Win).first() {
            Some(block) => search.after(block, |search| follow_up(search, old_fours)),
            None => Ok(None),
        })?;
        if let Some(score) = win {
            return Ok(Some(score - 2));
        }
    }
    Ok(None)
}

/// Goes on only with what the last four made possible, or unrelated ones would be tried in every
/// order.
fn follow_up(search: &mut Lookahead<'_, '_>, old_fours: Cells) -> Searched<Option<Score>> {
    if let Some(score) = plain_result(&search.board) {
        return Ok((score >= WON).then_some(score));
    }
    let threats = search.others(Force::Win);
    let starts = if threats.is_empty() {
        (fours(search) - old_fours) | search.own(Force::FourThree)
    } else {
        fours(search) & threats
    };
    win_starting_from(search, starts)
}

fn fours(search: &Lookahead<'_, '_>) -> Cells {
    search.board.fours(search.board.turn())
}
