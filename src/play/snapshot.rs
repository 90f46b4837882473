//! One game of a match, as the saved files and the wire both hold it.
//!
//! ```json
//! {
//!   "board": "5x4/3",
//!   "x": { "name": "Ann" },
//!   "o": { "name": "", "computer": "hard" },
//!   "opener": "x",
//!   "score": "2-1-0",
//!   "moves": "b2 a1 c3",
//!   "resigned": "x"
//! }
//! ```
//!
//! | Field | Holds |
//! |---|---|
//! | `board` | `ultimate`, or columns by rows; then `/` and the line's length, unless that is the default of `--win` |
//! | `x`, `o` | The name as it was given, so perhaps blank, and a computer's level |
//! | `opener` | Who moves first in this game |
//! | `score` | X's wins, O's wins and the draws, before this game |
//! | `moves` | The squares in order, with a space between |
//! | `resigned` | Who gave up, if anyone did |
//!
//! A snapshot becomes a [`Game`] only by being read and played as typed input is, so nothing from
//! outside can make an impossible one.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::{Controller, Player, Seat, Seats};
use crate::engine::Level;
use crate::game::{Game, Mark, PerMark, Rules, Score};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    pub board: String,
    pub x: Side,
    pub o: Side,
    pub opener: String,
    pub score: String,
    pub moves: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resigned: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Side {
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub computer: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bad {field}: {cause}")]
pub struct SnapshotError {
    field: &'static str,
    cause: String,
}

fn checked<T>(field: &'static str, read: Result<T, impl Display>) -> Result<T, SnapshotError> {
    read.map_err(|cause| SnapshotError { field, cause: cause.to_string() })
}

impl Snapshot {
    pub fn of(controller: &Controller) -> Self {
        let game = controller.game();
        let [x, o] = Mark::BOTH.map(|mark| {
            let Seat { name, player } = &controller.seats()[mark];
            Side { name: name.to_string(), computer: player.level().map(|it| it.name().to_owned()) }
        });
        Self {
            board: game.rules().text(),
            x,
            o,
            opener: game.opener().lowercase().to_owned(),
            score: game.earlier_games().text(),
            moves: game.board().move_list(),
            resigned: game.resigned().map(|mark| mark.lowercase().to_owned()),
        }
    }

    pub fn restore(&self) -> Result<(Game, Seats), SnapshotError> {
        let rules = checked("board", Rules::from_text(&self.board))?;
        let game = Game::new(rules, checked("opener", Mark::from_text(&self.opener))?);
        let game = game.with_earlier_games(checked("score", Score::from_text(&self.score))?);
        let mut game = checked("moves", game.with_moves(&self.moves))?;
        if let Some(mark) = &self.resigned {
            checked("resignation", game.resign(checked("resignation", Mark::from_text(mark))?))?;
        }
        let seats = PerMark::new(self.x.seat()?, self.o.seat()?);
        game.set_names(seats[Mark::X].called(Mark::X), seats[Mark::O].called(Mark::O));
        Ok((game, seats))
    }
}

impl Side {
    fn seat(&self) -> Result<Seat, SnapshotError> {
        let player = match &self.computer {
            None => Player::Person,
            Some(level) => Player::Computer(checked("level", Level::from_text(level))?),
        };
        Ok(Seat { name: checked("name", self.name.parse())?, player })
    }
}
