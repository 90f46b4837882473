//! Fits `play/weights.rs` to games that the playing search plays against itself.
//!
//! `cargo run --release --features train --example train gomoku` prints new tables. Each round plays
//! with the last round's weights, so a few rounds are needed after a change to the patterns.

use fastrand::Rng;

use super::position::Position;
use crate::engine::alpha_beta::WON;
use crate::engine::lines::play::Lookahead;
use crate::engine::lines::play::pattern::{Cross, Force, Pattern};
use crate::engine::meter::Meter;
use crate::engine::table::Table;
use crate::game::{Board, Mark, Rules, Variant};

const GAMES: u64 = 3_000;
const NODES_PER_MOVE: u64 = 3_000;
const KINDS: usize = Pattern::ALL.len();
/// For one side: each pair of patterns, then each step from a pattern to the next, then each force.
const STEPS: usize = KINDS * (KINDS + 1) / 2;
const FORCES: usize = STEPS + KINDS;
const PER_SIDE: usize = FORCES + Force::COUNT;

/// How often each feature occurs in a position, and the mover's chance of winning it.
struct Outlook {
    counts: Vec<f64>,
    chance: f64,
}

/// Each candidate's crosses, for the mover and the other side. The search chose the first.
type Decision = Vec<[Cross; 2]>;

fn pair(stronger: usize, weaker: usize) -> usize {
    stronger * (stronger + 1) / 2 + weaker
}

fn features(crosses: [Cross; 2]) -> impl Iterator<Item = usize> {
    crosses.into_iter().zip([0, PER_SIDE]).flat_map(|(cross, start)| {
        let pairs = cross.pairs().map(|(a, b)| start + pair(a as usize, b as usize));
        let steps = cross.patterns().into_iter().flat_map(|pattern| 0..pattern as usize);
        pairs.into_iter().chain(steps.map(move |step| start + STEPS + step))
    })
}

fn below(limit: usize, rng: &mut Rng) -> usize {
    rng.u32(..limit as u32) as usize
}

fn logistic(odds: f64) -> f64 {
    1.0 / (1.0 + (-odds).exp())
}

fn play(seed: u64, outlooks: &mut Vec<Outlook>, decisions: &mut Vec<Decision>) {
    let mut rng = Rng::with_seed(seed);
    let board = Board::new(Rules::GOMOKU, Mark::X);
    let Variant::Lines(board) = board.variant() else { return };
    let mut position = Position::new(board);
    let corner = 16 + 15 * below(8, &mut rng) + below(8, &mut rng);
    let mut turns = Vec::new();
    while position.free().len() > 222 - seed as usize % 3 {
        let cell = corner + 15 * below(5, &mut rng) + below(5, &mut rng);
        if position.free().contains(cell) {
            position.place(cell);
        }
    }
    while position.free().len() > 120 {
        let (mut keep_going, mut entries) =
            (|_: u64| std::ops::ControlFlow::Continue(()), Table::default());
        let mut meter = Meter::new(&mut keep_going);
        meter.allow(NODES_PER_MOVE);
        let moves = Vec::from_iter(position.sensible_moves().iter());
        let sides = [position.turn(), position.turn().opponent()];
        let (free, is_quiet) = (position.free(), position.urgent_moves().is_none());
        let mut search = Lookahead::new(&mut position, &mut meter, &mut entries);
        let best = search.best_of(&moves, 0);
        let crosses = |cell| sides.map(|side| search.evaluation.cross(side, cell));
        let ranked = search.ranked(moves.iter().copied());
        let has_fork = !search.evaluation.squares(sides[0], Force::Fork).is_empty();

        let mut counts = vec![0.0; 2 * PER_SIDE];
        for cell in free.iter() {
            features(crosses(cell)).for_each(|feature| counts[feature] += 1.0);
            for (cross, start) in crosses(cell).into_iter().zip([0, PER_SIDE]) {
                counts[start + FORCES + cross.force() as usize] = 1.0;
            }
        }
        if is_quiet && !has_fork && best.score > -WON {
            let others = ranked.iter().copied().filter(|&cell| cell != best.cell);
            decisions.push([best.cell].into_iter().chain(others).map(crosses).collect());
        }
        // A search meets worse moves than its own, so the games need some too.
        let strays = rng.u32(..8) == 0;
        let outlook = Outlook { counts, chance: logistic(f64::from(best.score) / 256.0) };
        turns.push((outlook, is_quiet && !has_fork, strays));
        if best.score.abs() >= WON && (has_fork || !is_quiet) {
            break;
        }
        position.place(if strays {
            ranked[below(ranked.len().min(10), &mut rng)]
        } else {
            best.cell
        });
    }
    // Temporal-difference learning: a position's chance leans on those of the positions after it.
    let mut next: Option<f64> = None;
    for (mut outlook, is_evaluated, strays) in turns.into_iter().rev() {
        if let Some(next) = next.filter(|_| !strays) {
            outlook.chance = 0.25 * outlook.chance + 0.75 * (1.0 - next);
        }
        next = Some(outlook.chance);
        outlooks.extend(is_evaluated.then_some(outlook));
    }
}

/// Logistic regression by Newton's method, with a pull toward 0 for features that are rare.
fn fit_outlooks(outlooks: &[Outlook]) -> Vec<f64> {
    const SIZE: usize = 2 * PER_SIDE;
    const PULL: f64 = 30.0;
    let mut weights = vec![0.0; SIZE];
    for _ in 0..6 {
        let mut rows = vec![[0.0; SIZE + 1]; SIZE];
        for (index, row) in rows.iter_mut().enumerate() {
            (row[index], row[SIZE]) = (PULL, -PULL * weights[index]);
        }
        for Outlook { counts, chance } in outlooks {
            let guess = logistic(counts.iter().zip(&weights).map(|(a, b)| a * b).sum());
            for (row, count) in rows.iter_mut().zip(counts).filter(|(_, count)| **count != 0.0) {
                let slope = count * guess * (1.0 - guess);
                row.iter_mut().zip(counts).for_each(|(sum, other)| *sum += slope * other);
                row[SIZE] += count * (chance - guess);
            }
        }
        for pivot in 0..SIZE {
            let unit = rows[pivot].map(|entry| entry / rows[pivot][pivot]);
            for row in &mut rows {
                let factor = row[pivot];
                row.iter_mut().zip(unit).for_each(|(entry, unit)| *entry -= factor * unit);
            }
            rows[pivot] = unit;
        }
        weights.iter_mut().zip(rows).for_each(|(weight, row)| *weight += row[SIZE]);
    }
    weights
}

/// Softmax regression by stochastic gradient descent.
fn fit_decisions(decisions: &[Decision]) -> Vec<f64> {
    let mut weights = vec![0.0; 2 * PER_SIDE];
    for rate in [0.005, 0.002, 0.0003] {
        for decision in decisions {
            let odds = |&crosses| features(crosses).map(|at| weights[at]).sum::<f64>().exp();
            let odds: Vec<f64> = decision.iter().map(odds).collect();
            let total: f64 = odds.iter().sum();
            for (rank, (&crosses, odds)) in decision.iter().zip(odds).enumerate() {
                let error = f64::from(rank == 0) - odds / total;
                features(crosses).for_each(|at| weights[at] += rate * error);
            }
        }
    }
    weights
}

/// A pattern is in three of a square's six pairs, so a third of its own weight goes to each.
fn print_pairs(name: &str, weights: &[f64], scale: f64) {
    let alone = |pattern| weights[STEPS..][..pattern].iter().sum::<f64>();
    println!("pub const {name}: Pairs = [");
    for a in 0..KINDS {
        let singles = |b| (alone(a) + alone(b)) / 3.0;
        let row = (0..=a).map(|b| ((weights[pair(a, b)] + singles(b)) * scale).round() as i16);
        println!("    &{:?},", Vec::from_iter(row));
    }
    println!("];");
}

pub fn run() {
    let (mut outlooks, mut decisions) = (Vec::new(), Vec::new());
    (0..GAMES).for_each(|seed| play(seed, &mut outlooks, &mut decisions));
    let (worth, appeal) = (fit_outlooks(&outlooks), fit_decisions(&decisions));
    for (name, weights) in ["TO_MOVE", "WAITING"].into_iter().zip(worth.chunks(PER_SIDE)) {
        print_pairs(name, weights, 4096.0);
        let forces = Vec::from_iter(weights[FORCES..].iter().map(|w| (w * 4096.0).round() as i16));
        println!("pub const FORCE_{name}: Forces = {forces:?};");
    }
    for (name, weights) in ["ATTACK", "DEFENCE"].into_iter().zip(appeal.chunks(PER_SIDE)) {
        print_pairs(name, weights, 64.0);
    }
}
