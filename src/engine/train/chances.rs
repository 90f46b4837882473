//! Compares the chances that the coach gives with how games between equals turn out.

use std::ops::ControlFlow::Continue;
use std::ops::Range;

use fastrand::Rng;

use crate::engine::course::OPINION_BUDGET;
use crate::engine::table::Memory;
use crate::engine::value::Proof;
use crate::engine::{Chance, engine_for, judge};
use crate::game::{Board, Mark, Rules, Status};

const BANDS: [u8; 5] = [50, 60, 70, 80, 90];

/// The chance of the side that is said to be ahead, and what that side went on to score.
#[derive(Clone, Copy)]
struct Sample {
    given: u8,
    scored: f64,
}

impl Sample {
    /// `None` for a chance that is proven.
    fn new(chance: Chance, ending: Status) -> Option<Self> {
        let Chance::Opinion(for_x) = chance else { return None };
        let leader = if for_x >= 50 { Mark::X } else { Mark::O };
        let scored =
            if let Status::Won(winner) = ending { f64::from(winner == leader) } else { 0.5 };
        Some(Self { given: chance.percent(leader), scored: 100.0 * scored })
    }

    fn is_in(self, band: u8) -> bool {
        (band - 5..band + 5).contains(&self.given)
    }
}

/// Plays a game for each of the `seeds`. One game's positions are alike, so each game gives a band
/// only its first position in that band. The screen's deeper judgement is of those same positions.
pub fn run(rules: Rules, seeds: Range<u64>) {
    let mut graph = Vec::new();
    let mut screen = Vec::new();
    for seed in seeds {
        let (opinions, ending) = play(rules, seed);
        let samples: Vec<(&Board, Sample)> = opinions
            .iter()
            .filter_map(|(board, chance)| Some((board, Sample::new(*chance, ending)?)))
            .collect();
        for band in BANDS {
            if let Some(&(board, sample)) = samples.iter().find(|(_, sample)| sample.is_in(band)) {
                graph.push(sample);
                let judged = judge(board, None, &mut |_| Continue(()), &mut |_| {}).chance;
                screen.extend(judged.and_then(|chance| Sample::new(chance, ending)));
            }
        }
    }
    report("The graph", &graph);
    report("The position on the screen", &screen);
}

fn report(title: &str, samples: &[Sample]) {
    println!("{title}");
    for band in BANDS {
        let near: Vec<&Sample> = samples.iter().filter(|sample| sample.is_in(band)).collect();
        let count = near.len() as f64;
        let mean = |value: &dyn Fn(&Sample) -> f64| {
            near.iter().map(|sample| value(sample)).sum::<f64>() / count
        };
        let given = mean(&|sample| sample.given.into());
        let scored = mean(&|sample| sample.scored);
        let margin = 2.0 * (mean(&|sample| (sample.scored - scored).powi(2)) / count).sqrt();
        println!("  given {given:.1}%: scored {scored:.1}% +/- {margin:.1}, in {count} positions");
    }
}

/// A few moves by chance among the likeliest, and then the engine against itself. Returns the chance
/// in each position that is not proven, and how the game ended.
fn play(rules: Rules, seed: u64) -> (Vec<(Board, Chance)>, Status) {
    let mut rng = Rng::with_seed(seed);
    let mut board = Board::new(rules, Mark::X);
    let mut keep_going = |_| Continue(());
    let mut engine = engine_for(&board, Memory::Play, &mut keep_going);
    let opening = rng.usize(3..8);
    let mut opinions = Vec::new();
    while !board.is_over() {
        let square = if board.moves().len() < opening {
            let ranked = engine.ranked_moves();
            ranked[rng.usize(..ranked.len().min(10))]
        } else {
            let proof = engine.prove(OPINION_BUDGET / 8);
            let estimate = engine.estimate(OPINION_BUDGET);
            if matches!(proof, Proof::Unknown | Proof::Holds(_)) {
                opinions.push((board.clone(), Chance::guessed(estimate, &board)));
            }
            if let Proof::Wins(square) = proof { square } else { estimate.best }
        };
        engine.place(square);
        board = board.after(square);
    }
    (opinions, board.status())
}
