//! Where a screen can lead.

use crate::store::FileId;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Route {
    /// To the screen that this one was opened from.
    Back,
    /// To the game, with what the set-up screen holds.
    Start,
    Continue(FileId),
    LookBack,
    /// To the game, with only this many of its moves.
    PlayOnFrom(usize),
    Puzzles,
    Record,
    Out,
}
