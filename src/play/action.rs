//! What a player can do, and what comes of it.

use crate::game::{Game, Mark, Move, MoveError, Square};
use crate::link::Presence;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Play(Square),
    Undo,
    Redo,
    Hint,
    Resign,
    /// Undoes back to the reviewed mistake.
    Retry,
    /// Undoes until this many moves are left.
    PlayOnFrom(usize),
    Replay,
}

pub type Outcome = Result<Vec<Change>, Refusal>;

/// Something that has happened, for a front end to announce.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Played(Move),
    /// The latest move first.
    Undone(Vec<Move>),
    Resigned(Mark),
    ResignationUndone(Mark),
    NewGame,
    Hinted,
    Reviewed,
    Asked(Request),
    Link(Presence),
    /// The saved matches have been read.
    Remembered,
    /// A puzzle has moved to another stage.
    Puzzle,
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

    /// Whether the game stands elsewhere after it.
    pub fn moves_the_game(&self) -> bool {
        match self {
            Self::Played(_)
            | Self::Undone(_)
            | Self::Resigned(_)
            | Self::ResignationUndone(_)
            | Self::NewGame => true,
            Self::Hinted
            | Self::Reviewed
            | Self::Asked(_)
            | Self::Link(_)
            | Self::Remembered
            | Self::Puzzle => false,
        }
    }
}

/// What one of two terminals has asked for, and the other has yet to agree to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    pub by: Mark,
    pub wish: Wish,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    Undo,
    Replay,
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
    #[error("there is no mistake to try again")]
    NothingToRetry,
    #[error("finish this game first")]
    GameNotOver,
    #[error("only a person can resign")]
    NobodyToResign,
    #[error("hints and looking back wait until the game is over")]
    NoHelpYet,
    #[error("between two terminals, only undo goes back")]
    NeedsBothPlayers,
    #[error("play starts when both players are in")]
    NotJoined,
    #[error("that does not work in a puzzle: make a move, or ask for a hint")]
    NotInPuzzles,
    #[error("one moment, please")]
    Busy,
}
