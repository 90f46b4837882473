//! The computer as a player.

use std::fmt;
use std::ops::ControlFlow;
use std::str::FromStr;

use fastrand::Rng;

use super::engine_for;
use super::table::key_of;
use crate::game::{Game, Square};

/// How well the computer plays.
///
/// ```
/// use tictactoe::Level;
///
/// assert_eq!("hard".parse(), Ok(Level::Hard));
/// assert_eq!(Level::Easy.to_string(), "easy");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Like a beginner: it often misses a block, and sometimes its own win.
    Easy,
    /// It sees the next threat, but falls for two at once.
    Medium,
    /// As well as it can in under a second, and perfectly where it can prove the position.
    Hard,
}

impl Level {
    pub(crate) const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    /// What it is called where it stands alone.
    pub(crate) fn title(self) -> String {
        self.name().to_owned()
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }
}

impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Self, ParseLevelError> {
        let is_named = |level: &Self| text.trim().eq_ignore_ascii_case(level.name());
        Self::ALL.into_iter().find(is_named).ok_or(ParseLevelError)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The text names no [`Level`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("use easy, medium or hard")]
#[non_exhaustive]
pub struct ParseLevelError;

/// The computer's move on any board, or `None` if the game is over.
///
/// Within one version it depends only on the level, the seed, the game's number and the moves.
/// `keep_going` is asked as [`solve`](super::solve) asks it; if it stops the search, the best move
/// so far is returned.
///
/// Here a bot that takes a win, and otherwise the first legal square, meets `Hard`:
///
/// ```
/// use std::ops::ControlFlow::Continue;
/// use tictactoe::{Game, Level, Mark, Rules, Square, Status, computer_move};
///
/// fn bot(game: &Game, mark: Mark) -> Option<Square> {
///     let moves = game.legal_moves();
///     let wins = |&square: &Square| {
///         let mut next = game.clone();
///         next.play(square).is_ok() && next.status() == Status::Won(mark)
///     };
///     moves.iter().copied().find(wins).or(moves.first().copied())
/// }
///
/// let mut game = Game::new(Rules::default(), Mark::X);
/// while let Status::Turn(mark) = game.status() {
///     let square = match mark {
///         Mark::X => bot(&game, mark),
///         Mark::O => computer_move(&game, Level::Hard, 7, |_nodes| Continue(())),
///     };
///     game.play(square.expect("the game is not over"))?;
/// }
/// assert_eq!(game.status(), Status::Won(Mark::O));
/// # Ok::<(), tictactoe::MoveError>(())
/// ```
pub fn computer_move(
    game: &Game,
    level: Level,
    seed: u64,
    mut keep_going: impl FnMut(u64) -> ControlFlow<()>,
) -> Option<Square> {
    if game.is_over() {
        return None;
    }
    let played = game.moves().iter().map(|&square| game.rules().index(square) as u64);
    let mut rng = Rng::with_seed(played.fold(stir(seed, game.number()), stir));
    Some(engine_for(game.board(), &mut keep_going).choose(level, &mut rng))
}

/// Mixes one more number into a seed.
pub fn stir(seed: u64, number: u64) -> u64 {
    key_of(seed) as u64 ^ number
}
