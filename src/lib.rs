//! Tic-tac-toe for the terminal.

mod engine;
mod game;

pub use engine::{Solution, Value, solve};
pub use game::{
    Game, Mark, MoveError, Name, NameError, ParseSquareError, Rules, RulesError, Score, Square,
    Status,
};
