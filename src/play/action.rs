//! What a player can do, and what comes of it.

use crate::game::{Game, Mark, Move, MoveError, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Play(Square),
    Undo,
    Redo,
    Resign,
    Replay,
}

/// Something that has happened, for the front ends and the features to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MatchEvent {
    Played(Move),
    /// The latest move comes first.
    Undone(Vec<Move>),
    Resigned(Mark),
    ResignationUndone(Mark),
    NewGame,
}

impl MatchEvent {
    /// The steps from one state of a match to another, however it came about.
    pub fn between(before: &Game, after: &Game) -> Vec<Self> {
        let start = |game: &Game| (game.rules(), game.opener(), game.earlier_games());
        let mut events = Vec::new();
        let mut kept = 0;
        let mut resigned = None;
        if start(before) == start(after) {
            kept = before
                .moves()
                .iter()
                .zip(after.moves())
                .take_while(|(old, new)| old == new)
                .count();
            resigned = before.resigned();
            if let Some(mark) = resigned
                && resigned != after.resigned()
            {
                events.push(Self::ResignationUndone(mark));
            }
            if kept < before.moves().len() {
                let undone = before.board().history().rev().take(before.moves().len() - kept);
                events.push(Self::Undone(undone.collect()));
            }
        } else {
            events.push(Self::NewGame);
        }
        events.extend(after.board().history().skip(kept).map(Self::Played));
        if after.resigned() != resigned {
            events.extend(after.resigned().map(Self::Resigned));
        }
        events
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
