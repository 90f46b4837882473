//! What a player can do, and what comes of it.

use crate::game::{Game, Mark, Move, MoveError, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Play(Square),
    Undo,
    Redo,
    Resign,
    /// Undoes until this many moves are left.
    Rewind(usize),
    Replay,
}

/// Something that has happened, for the front ends and the features to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Played(Move),
    /// The latest move first.
    Undone(Vec<Move>),
    Resigned(Mark),
    ResignationUndone(Mark),
    NewGame,
}

impl Change {
    /// The steps from one state of a match to another, however it came about.
    pub fn between(before: &Game, after: &Game) -> Vec<Self> {
        let start = |game: &Game| (game.rules(), game.opener(), game.earlier_games());
        let mut changes = Vec::new();
        let (mut kept, mut resigned) = (0, None);
        if start(before) == start(after) {
            kept = before.moves().iter().zip(after.moves()).take_while(|(a, b)| a == b).count();
            resigned = before.resigned();
            let lifted = resigned.filter(|_| resigned != after.resigned());
            changes.extend(lifted.map(Self::ResignationUndone));
            let undone = before.board().history().rev().take(before.moves().len() - kept);
            let undone = Vec::from_iter(undone);
            changes.extend((!undone.is_empty()).then_some(Self::Undone(undone)));
        } else {
            changes.push(Self::NewGame);
        }
        changes.extend(after.board().history().skip(kept).map(Self::Played));
        changes.extend(after.resigned().filter(|&mark| resigned != Some(mark)).map(Self::Resigned));
        changes
    }
}

/// Why an action changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error("wait for {0} to move")]
    TurnOf(Mark),
    #[error("you have nothing to undo")]
    NothingToUndo,
    #[error("there is nothing to redo")]
    NothingToRedo,
    #[error("this game is over, and its result stands")]
    ResultStands,
    #[error("finish this game first")]
    GameNotOver,
    #[error("only a person can resign")]
    NobodyToResign,
    /// A feature forbids it, for this reason.
    #[error("{0}")]
    Forbidden(&'static str),
}
