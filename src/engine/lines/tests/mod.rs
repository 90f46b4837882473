mod distance;
mod levels;
mod play;
mod solver;

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;

use super::position::Position;
use crate::engine::Value;
use crate::engine::tests::*;
use crate::game::{Game, LinesBoard, Mark, Rules, Square, Status, Variant};

fn lines(game: &Game) -> LinesBoard<'_> {
    let Variant::Lines(board) = game.board().variant() else { panic!("not K in a row") };
    board
}
