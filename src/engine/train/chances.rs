//! Compares the chances that the coach gives with how games between equals turn out.

use std::ops::ControlFlow::Continue;
use std::ops::Range;

use fastrand::Rng;

use crate::engine::engine_for;
use crate::engine::value::{Estimate, Proof};
use crate::game::{Board, Mark, Rules, Status};

/// For each move, and so for each opinion. The graph of a game has the same.
const BUDGET: u64 = 4_000;

/// Or else a few long draws would outweigh all the other games.
const MOST_PER_GAME: usize = 50;

/// An opinion about the side to move, and what that side went on to score.
struct Sample {
    estimate: Estimate,
    score: f64,
}

/// Plays a game for each of the `seeds`.
pub fn run(rules: Rules, seeds: Range<u64>) {
    let samples = Vec::from_iter(seeds.clone().flat_map(|seed| play(rules, seed)));
    println!("{} games, {} positions that are not proven", seeds.clone().count(), samples.len());
    for given in [50, 60, 70, 80, 90] {
        // Each position counts for the side that is said to be ahead.
        let for_leader = |it: &Sample| match it.estimate.percent() {
            percent @ 50.. => (percent, it.score),
            percent => (100 - percent, 1.0 - it.score),
        };
        let near = samples
            .iter()
            .map(for_leader)
            .filter(|(percent, _)| (given - 5..given + 5).contains(percent));
        let scores = Vec::from_iter(near.map(|(_, score)| score));
        let scored = 100.0 * scores.iter().sum::<f64>() / scores.len() as f64;
        println!("  given about {given}%: scored {scored:.0}% in {} positions", scores.len());
    }
}

/// A few moves by chance among the likeliest, and then the engine against itself.
fn play(rules: Rules, seed: u64) -> Vec<Sample> {
    let (mut rng, mut board) = (Rng::with_seed(seed), Board::new(rules, Mark::X));
    let mut keep_going = |_| Continue(());
    let mut engine = engine_for(&board, &mut keep_going);
    let (opening, mut opinions) = (rng.usize(3..8), Vec::new());
    while !board.is_over() {
        let square = if board.moves().len() < opening {
            let ranked = engine.ranked_moves();
            ranked[rng.usize(..ranked.len().min(10))]
        } else {
            let (proof, estimate) = (engine.prove(BUDGET / 8), engine.estimate(BUDGET));
            if matches!(proof, Proof::Unknown | Proof::Holds(_)) {
                opinions.push((board.turn(), estimate));
            }
            if let Proof::Wins(square) = proof { square } else { estimate.best }
        };
        engine.place(square);
        board = board.after(square);
    }
    let score = |mark: Mark| match board.status() {
        Status::Won(winner) => f64::from(winner == mark),
        Status::Draw | Status::Turn(_) => 0.5,
    };
    opinions
        .into_iter()
        .take(MOST_PER_GAME)
        .map(|(mark, estimate)| Sample { estimate, score: score(mark) })
        .collect()
}
