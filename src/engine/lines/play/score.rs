//! Counting the moves to a win. A finished line scores `WIN`, and each move before it one less.

use crate::engine::alpha_beta::{Score, WIN, WON};

/// A win after this many moves of both sides.
pub const fn win_in(plies: i32) -> Score {
    WIN - plies
}

/// The score for the side that made a move, from the other side's score after it.
pub fn before_move(score: Score) -> Score {
    if score.abs() > WON { score.signum() - score } else { -score }
}

/// The reverse of [`before_move`].
pub fn after_move(score: Score) -> Score {
    if score.abs() > WON { -score.signum() - score } else { -score }
}
