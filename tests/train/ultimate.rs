//! Fits the weights of Ultimate's evaluation to self-play, by temporal-difference learning.
//!
//! `cargo run --release --features train --example train ultimate` prints new `WEIGHTS`. The
//! games are played by the weights before them, so it is worth running again until they settle.

use std::ops::ControlFlow;

use fastrand::Rng;

use super::evaluation::{FEATURES, features};
use super::position::Position;
use super::search::{Limits, best_move};
use crate::engine::meter::Meter;
use crate::game::Mark;

const GAMES: u64 = 3_000;
const LIMITS: Limits = Limits { depth: u8::MAX, nodes: 2_500 };
/// The score at which the odds are e to 1.
const SCALE: f64 = 256.0;
/// How much of a position's label comes from the play that followed, and not from its own search.
const HINDSIGHT: f64 = 0.8;

/// A position's features, and its side's chance: 1 for a win, 0.5 for a draw.
type Sample = ([f64; FEATURES], f64);

fn chance(score: f64) -> f64 {
    1.0 / (1.0 + (-score / SCALE).exp())
}

/// Some moves are random, and most samples follow one of those. In good play alone a free move is
/// given only when it does no harm, and the fit would conclude that it is worth nothing.
fn self_play(seed: u64) -> Vec<Sample> {
    let (mut rng, mut keep_going) = (Rng::with_seed(seed), |_: u64| ControlFlow::Continue(()));
    let mut position = Position::new(Mark::X);
    // Each position, the chance that its search gave, and whether its move was random.
    let mut game: Vec<(Position, f64, bool)> = Vec::new();
    while !position.is_lost && position.open != 0 {
        let (best, score) = best_move(
            &position,
            super::proof::ranked(&position),
            LIMITS,
            &mut Default::default(),
            &mut Meter::new(&mut keep_going),
            || 0,
        );
        let is_random = position.winning_move().is_none() && (game.len() < 4 || rng.u32(..5) == 0);
        game.push((position, chance(score.into()), is_random));
        let moves = Vec::from_iter(position.moves());
        position = position.after(if is_random { moves[rng.usize(..moves.len())] } else { best });
    }

    let (mut label, mut samples) = (if position.is_lost { 0.0 } else { 0.5 }, Vec::new());
    for (played, &(position, searched, is_random)) in game.iter().enumerate().skip(3).rev() {
        let hindsight = if is_random { 0.0 } else { HINDSIGHT };
        label = (1.0 - hindsight) * searched + hindsight * (1.0 - label);
        if position.winning_move().is_none() && (game[played - 1].2 || rng.u32(..4) == 0) {
            samples.extend(features(&position).map(|features| (features.map(f64::from), label)));
        }
    }
    samples
}

/// One step of Newton's method for logistic regression. Returns the mean squared error before it.
fn improve(weights: &mut [f64; FEATURES], samples: &[Sample]) -> f64 {
    // A row for each weight: the curvatures, and then the slope.
    let (mut rows, mut error) = ([[0.0; FEATURES + 1]; FEATURES], 0.0);
    for (features, label) in samples {
        let chance = chance(features.iter().zip(&*weights).map(|(it, weight)| it * weight).sum());
        error += (chance - label).powi(2);
        for (row, feature) in rows.iter_mut().zip(features) {
            row[FEATURES] += (label - chance) * feature;
            for (cell, other) in row.iter_mut().zip(features) {
                *cell += chance * (1.0 - chance) * feature * other;
            }
        }
    }
    for index in 0..FEATURES {
        let pivot = rows[index];
        for (_, row) in rows.iter_mut().enumerate().filter(|&(other, _)| other != index) {
            let factor = row[index] / pivot[index];
            row.iter_mut().zip(pivot).for_each(|(cell, above)| *cell -= factor * above);
        }
    }
    (0..FEATURES).for_each(|at| weights[at] += SCALE * rows[at][FEATURES] / rows[at][at]);
    error / samples.len() as f64
}

pub fn run() {
    let samples: Vec<Sample> = (0..GAMES).flat_map(self_play).collect();
    let mut weights = [0.0; FEATURES];
    let errors = [(); 8].map(|()| improve(&mut weights, &samples));
    println!("{} positions, error {:.5}\n{weights:.1?}", samples.len(), errors[7]);
}
