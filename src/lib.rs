//! Tic-tac-toe for the terminal.

mod game;

pub use game::{
    Game, Mark, MoveError, Name, NameError, ParseSquareError, Rules, RulesError, Score, Square,
    Status,
};
