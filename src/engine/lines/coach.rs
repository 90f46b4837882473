//! The reason for a hint, as something that can be seen on the board.

use super::levels::best_move;
use super::play::board::PatternBoard;
use super::play::pattern::{Cross, Force, Pattern};
use super::position::{Cell, Cells, Position};
use super::proof::Search;
use crate::engine::advice::{Hint, Shape, Tactic};

pub fn hint(search: &mut Search<'_>) -> Hint {
    let (cell, value) = best_move(search, search.position.free().iter().collect(), || 0);
    let tactic = tactic(search, cell);
    Hint { mark: search.position.turn(), square: search.position.square(cell), tactic, value }
}

pub fn tactic(search: &mut Search<'_>, cell: Cell) -> Option<Tactic> {
    let position = &search.position;
    let (side, other) = (position.turn(), position.turn().opponent());
    // Gomoku's names count marks, so with longer lines they would be wrong.
    let names_shapes = position.rules().line_length() == 5;
    if position.threats(side).contains(cell) {
        Some(Tactic::Wins)
    } else if position.threats(other).contains(cell) {
        Some(if names_shapes { Tactic::Stops(Shape::Four) } else { Tactic::Blocks })
    } else if names_shapes {
        gomoku_tactic(position, cell)
    } else if position.forks(side).any(|(fork, _)| fork == cell) {
        Some(Tactic::Forks)
    } else {
        let in_danger = position.forks(other).next().is_some();
        (in_danger && !search.after(cell, |search| can_fork(&search.position)))
            .then_some(Tactic::StopsFork)
    }
}

/// Whether the side to move has a fork that it is free to play.
fn can_fork(position: &Position) -> bool {
    let must_block = position.threats(position.turn().opponent());
    position.forks(position.turn()).any(|(fork, _)| must_block.without(fork).is_empty())
}

/// The most pressing thing that a move makes or stops.
fn gomoku_tactic(position: &Position, cell: Cell) -> Option<Tactic> {
    use Shape::{DoubleFour, DoubleThree, Four, FourThree, OpenFour, OpenThree};
    use Tactic::{Makes, Stops};

    let (side, other) = (position.turn(), position.turn().opponent());
    let free = position.free();
    let can_make = |board: &PatternBoard, squares: Cells, wanted| {
        squares.iter().any(|at| shape(board.cross(other, at)) == Some(wanted))
    };
    let (before, mut after) = (PatternBoard::new(position), PatternBoard::new(position));
    after.place(cell);
    let makes = |wanted| (shape(before.cross(side, cell)) == Some(wanted)).then_some(Makes(wanted));
    let stops = |feared, name| {
        (can_make(&before, free, feared) && !can_make(&after, free.without(cell), feared))
            .then_some(Stops(name))
    };
    let most_pressing_first = [
        makes(OpenFour),
        makes(DoubleFour),
        makes(FourThree),
        // An open three is whatever could become an open four.
        stops(OpenFour, OpenThree),
        stops(DoubleFour, DoubleFour),
        makes(Four),
        makes(DoubleThree),
        stops(FourThree, FourThree),
        stops(DoubleThree, DoubleThree),
        makes(OpenThree),
    ];
    most_pressing_first.into_iter().flatten().next()
}

fn shape(cross: Cross) -> Option<Shape> {
    match cross.force() {
        Force::Quiet | Force::Win => None,
        Force::OpenThree => Some(Shape::OpenThree),
        Force::DoubleThree => Some(Shape::DoubleThree),
        Force::Four => Some(Shape::Four),
        Force::FourThree => Some(Shape::FourThree),
        Force::Fork if cross.0.contains(&Pattern::OpenFour) => Some(Shape::OpenFour),
        Force::Fork => Some(Shape::DoubleFour),
    }
}
