//! How good a position looks: a weighted sum of a few features, for the side to move.
//!
//! The features grow from each side's *prospects*: the sum, over the eight lines of boards, of the
//! chance of taking all three. Floats are only added, multiplied and divided, so machines agree.

use std::array;

use super::position::Position;
use super::small::{Small, members};
use crate::game::Mark;

pub const FEATURES: usize = 16;

/// Fitted to self-play by `tests/train`. A score of 256 is about a 73% chance.
pub const WEIGHTS: [f32; FEATURES] = [
    10.8, -262.1, 1368.8, 93.0, 846.0, -189.1, -45.7, -33.8, -46.8, -50.3, 65.5, -42.7, 107.9,
    -131.9, -130.5, -57.1,
];

pub fn evaluate(position: &Position) -> i32 {
    let Some(features) = features(position) else { return 0 };
    // Four sums at once, so that none waits for the one before.
    let sum = |start: usize| {
        let term = |index: usize| features[start + index] * WEIGHTS[start + index];
        (term(0) + term(1)) + (term(2) + term(3))
    };
    (sum(0) + sum(4) + sum(8) + sum(12)) as i32
}

/// `None` if neither side can win.
pub fn features(position: &Position) -> Option<[f32; FEATURES]> {
    let (mover, other) = (position.turn, position.turn.opponent());
    let boards: [&Small; 9] = array::from_fn(|board| position.small(board));
    let (mine, theirs) = (Outlook::new(&boards, mover), Outlook::new(&boards, other));
    let (lead, total) = (mine.prospects - theirs.prospects, mine.prospects + theirs.prospects);
    if total == 0.0 {
        return None;
    }
    // The less there is left to play for, the more each bit of it counts.
    let weight = 1.0 / (total + 0.13);

    // What the best move in each board would do to the lead.
    let swings = |mark: Mark, own: &Outlook, other: &Outlook| -> [f32; 9] {
        array::from_fn(|at| {
            boards[at].gain[mark] * own.stakes[at] + boards[at].harm[mark] * other.stakes[at]
        })
    };
    let (my_swings, their_swings) = (swings(mover, &mine, &theirs), swings(other, &theirs, &mine));
    let best_swing = members(position.playable).map(|board| my_swings[board]).fold(0.0, f32::max);

    // Cornered: every move gives away a board or a free move.
    let safe = position.open & !position.takeable[other];
    let is_cornered = members(position.playable).all(|board| boards[board].free & safe == 0);
    let edge = |board: usize| boards[board].chance[mover] - boards[board].chance[other];
    Some([
        1.0,
        lead * weight,
        lead,
        position.is_free_move().into(),
        best_swing,
        best_swing * weight,
        edge(0) + edge(2) + edge(6) + edge(8),
        edge(1) + edge(3) + edge(5) + edge(7),
        edge(4),
        lead * (9 - position.open.count_ones()) as f32,
        my_swings.iter().sum::<f32>() - their_swings.iter().sum::<f32>(),
        is_cornered.into(),
        (position.deciding_boards(mover) != 0).into(),
        (position.deciding_boards(other) != 0).into(),
        if is_cornered { their_swings.into_iter().fold(0.0, f32::max) } else { 0.0 },
        total,
    ])
}

struct Outlook {
    prospects: f32,
    /// How fast the prospects grow with the chance of each board.
    stakes: [f32; 9],
}

impl Outlook {
    fn new(boards: &[&Small; 9], mark: Mark) -> Self {
        let chances: [f32; 9] = array::from_fn(|board| boards[board].chance[mark]);
        let [a, b, c, d, e, f, g, h, i] = chances;
        // For each board, the other two of every line through it:  a b c / d e f / g h i.
        let stakes = [
            b * c + d * g + e * i,
            a * c + e * h,
            a * b + f * i + e * g,
            e * f + a * g,
            d * f + b * h + a * i + c * g,
            d * e + c * i,
            h * i + a * d + c * e,
            g * i + b * e,
            g * h + c * f + a * e,
        ];
        // Every line but the top row's and the middle row's ends in the bottom row.
        let prospects = a * b * c + d * e * f + g * stakes[6] + h * b * e + i * (c * f + a * e);
        Self { prospects, stakes }
    }
}
