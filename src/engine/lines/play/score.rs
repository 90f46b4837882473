//! The playing search's scale.

/// How good a position is for one side. Short of a win, 256 more multiplies its odds by about e.
pub type Score = i32;

#[cfg(feature = "train")]
pub const UNIT: Score = 256;
/// A finished line. A win further off scores one less for each move before it.
pub const WIN: Score = 30_000;
/// Any score from here up is a win.
pub const WON: Score = WIN - 1_000;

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
