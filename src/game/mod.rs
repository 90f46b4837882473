//! The rules, as a pure state machine: no I/O, clock, thread or randomness.

mod board;
mod mark;
mod name;
mod notation;
mod rules;
mod square;
mod state;

pub use board::{MoveError, Status};
pub use mark::Mark;
pub use name::{Name, NameError};
pub use notation::ParseSquareError;
pub use rules::{Rules, RulesError};
pub use square::Square;
pub use state::{Game, Score};

pub(crate) use board::Board;
pub(crate) use mark::PerMark;
pub(crate) use name::{Names, printable};
pub(crate) use notation::trim;
pub(crate) use state::Move;
