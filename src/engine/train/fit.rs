//! Gradient descent with *AdamW*, in floats, which are rounded for the engine at the end.

use std::{array, fmt, hint};

use fastrand::Rng;

use super::Model;
use super::self_play::Record;
use crate::engine::network::{ONE, Row};

pub type Floats<const WIDTH: usize> = Row<WIDTH, f32>;

const BATCH: usize = 1024;
/// The positions of so many games are shuffled together. All of them at once would not fit in memory.
const GAMES_AT_ONCE: usize = 2000;
/// How much Adam keeps, each step, of the mean of the gradient and of its square.
const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.999;

/// Steps are smaller until the means have settled.
const WARM_UP_STEPS: f32 = 100.0;

/// What holds a row's weights back.
pub struct Restraint {
    /// Beyond this size the engine's integers could overflow.
    pub limit: f32,
    /// The pull toward 0.
    pub decay: f32,
    /// Adam makes all steps about equally large, except where the gradient is below this.
    pub epsilon: f32,
}

pub fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

impl<const WIDTH: usize> Floats<WIDTH> {
    pub const ZEROS: Self = Self([0.0; WIDTH]);

    pub fn random(size: f32, rng: &mut Rng) -> Self {
        Self(array::from_fn(|_| size * (2.0 * rng.f32() - 1.0)))
    }

    #[inline(always)]
    pub fn of(value: impl Fn(usize) -> f32) -> Self {
        let mut row = Self::ZEROS;
        for at in 0..WIDTH {
            row.0[at] = value(at);
        }
        row
    }

    #[inline(always)]
    pub fn add_times(&mut self, factor: f32, other: &Self) {
        for at in 0..WIDTH {
            self.0[at] += factor * other.0[at];
        }
    }

    /// Sixteen sums at once, since the compiler may not reorder one long sum of floats.
    #[inline(always)]
    pub fn inner_product(&self, other: &Self) -> f32 {
        let mut sums = [0.0; 16];
        for (ours, theirs) in self.0.as_chunks::<16>().0.iter().zip(other.0.as_chunks::<16>().0) {
            for at in 0..16 {
                sums[at] += ours[at] * theirs[at];
            }
        }
        // If it sees what becomes of the sums, the compiler works on only two at a time.
        let sums = hint::black_box(sums);
        let sums: [f32; 4] =
            array::from_fn(|at| sums[at] + sums[at + 4] + sums[at + 8] + sums[at + 12]);
        sums.iter().sum()
    }

    pub fn rounded(&self) -> Row<WIDTH> {
        Row(self.0.map(|weight| (weight * f32::from(ONE)).round() as i16))
    }
}

/// Sums over some positions, of the squared error of the chance and the log loss of the move.
#[derive(Clone, Copy, Default)]
pub struct Loss {
    pub chance: f64,
    pub choice: f64,
    pub positions: usize,
}

impl Loss {
    fn add(&mut self, other: Self) {
        self.chance += other.chance;
        self.choice += other.choice;
        self.positions += other.positions;
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.positions.max(1) as f64;
        let chance = self.chance / count;
        let choice = self.choice / count;
        write!(f, "{} positions, chance {chance:.5}, move {choice:.4}", self.positions)
    }
}

/// The loss on games that are not learned from.
pub fn measure<const WIDTH: usize, M: Model<WIDTH>>(
    weights: &[Floats<WIDTH>],
    games: &[Record],
) -> Loss {
    let mut rng = Rng::with_seed(0);
    let samples: Vec<_> = games.iter().flat_map(|game| M::samples(game, &mut rng)).collect();
    M::backpropagate(weights, &samples, &mut vec![Floats::ZEROS; weights.len()])
}

/// Goes over the games `passes` times, with steps that shrink from `rate` to nothing. Returns the
/// loss in the last pass.
pub fn fit<const WIDTH: usize, M: Model<WIDTH>>(
    weights: &mut [Floats<WIDTH>],
    games: &mut [Record],
    passes: usize,
    rate: f32,
    rng: &mut Rng,
) -> Loss {
    let mut adam = Adam::new(weights.len());
    let mut done = 0;
    let all = passes * games.len();
    let mut loss = Loss::default();
    for _ in 0..passes {
        loss = Loss::default();
        rng.shuffle(games);
        for games in games.chunks(GAMES_AT_ONCE) {
            let rate = rate * (1.0 - (done + games.len() / 2) as f32 / all as f32);
            let mut samples: Vec<_> = games.iter().flat_map(|game| M::samples(game, rng)).collect();
            rng.shuffle(&mut samples);
            for batch in samples.chunks_exact(BATCH) {
                loss.add(M::backpropagate(weights, batch, &mut adam.gradient));
                adam.step(weights, rate, M::restraint);
            }
            done += games.len();
        }
    }
    loss
}

struct Adam<const WIDTH: usize> {
    gradient: Vec<Floats<WIDTH>>,
    means: Vec<Floats<WIDTH>>,
    squares: Vec<Floats<WIDTH>>,
    steps: i32,
}

impl<const WIDTH: usize> Adam<WIDTH> {
    /// Far below any real gradient. It keeps the means of unused rows from becoming *subnormal*
    /// floats, which are slow.
    const TINY: f32 = 1e-15;

    fn new(rows: usize) -> Self {
        let zeros = vec![Floats::ZEROS; rows];
        Self { gradient: zeros.clone(), means: zeros.clone(), squares: zeros, steps: 0 }
    }

    /// Uses up the gradient.
    fn step(
        &mut self,
        weights: &mut [Floats<WIDTH>],
        rate: f32,
        restraint: impl Fn(usize) -> Restraint,
    ) {
        self.steps += 1;
        let rate = rate * (self.steps as f32 / WARM_UP_STEPS).min(1.0);
        let unbias = 1.0 / (1.0 - MEMORY.powi(self.steps));
        for (row, Row(weights)) in weights.iter_mut().enumerate() {
            let (Row(means), Row(squares)) = (&mut self.means[row], &mut self.squares[row]);
            let (Row(slopes), Restraint { limit, decay, epsilon }) =
                (self.gradient[row], restraint(row));
            for at in 0..WIDTH {
                let slope = slopes[at] + Self::TINY;
                means[at] = MOMENTUM * means[at] + (1.0 - MOMENTUM) * slope;
                squares[at] = MEMORY * squares[at] + (1.0 - MEMORY) * slope * slope;
                let step = means[at] / ((squares[at] * unbias).sqrt() + epsilon);
                let weight = weights[at] - rate * (step + decay * weights[at]);
                weights[at] = weight.max(-limit).min(limit);
            }
            self.gradient[row] = Floats::ZEROS;
        }
    }
}
