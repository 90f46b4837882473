use std::ops::ControlFlow::Continue;

use fastrand::Rng;

use super::fit::{self, Floats, Loss};
use super::self_play::{self, Record, Turn};
use super::{GomokuModel, Model, OtherBoardsModel, UltimateModel};

fn mean_error(loss: Loss) -> f64 {
    loss.chance / loss.positions as f64
}

fn learns_what_the_engine_then_says<const WIDTH: usize, M: Model<WIDTH>>() {
    let mut rng = Rng::with_seed(1);
    let play = |_| self_play::play::<WIDTH, M>(M::built_in(), 4, &mut rng);
    let mut games: Vec<_> = (0..100).map(play).collect();
    let mut weights = M::random_weights(&mut rng);
    let before = mean_error(fit::measure::<WIDTH, M>(&weights, &games));
    fit::fit::<WIDTH, M>(&mut weights, &mut games, 100, 0.01, &mut rng);
    let after = mean_error(fit::measure::<WIDTH, M>(&weights, &games));
    assert!(after < 0.7 * before, "from {before} to {after}");

    for game in games.into_iter().filter(|game| game.turns.len() > 20).take(3) {
        let game = relabelled::<WIDTH, M>(game, &weights);
        // One of these seeds leaves the board the way round that the engine saw it.
        let errors = (0..32).map(|seed| {
            let samples = M::samples(&game, &mut Rng::with_seed(seed));
            mean_error(M::backpropagate(&weights, &samples, &mut weights.clone()))
        });
        let least = errors.fold(1.0, f64::min);
        assert!(least < after / 50.0, "floats and integers differ by {least}");
    }
}

/// The start of a game, with each chance replaced by the engine's own, from the rounded weights.
fn relabelled<const WIDTH: usize, M: Model<WIDTH>>(
    mut game: Record,
    weights: &[Floats<WIDTH>],
) -> Record {
    let network = &*M::export(weights).iter().map(Floats::rounded).collect::<Vec<_>>().leak();
    game.turns.truncate(20);
    let (mut board, lessons) = game.lessons();
    for (Turn(played, best, log_odds), lesson) in game.turns.iter_mut().zip(lessons) {
        *log_odds = M::engine(&board, network, &mut |_| Continue(())).estimate(0).log_odds;
        // After a move that was not the best, a chance takes nothing from the next.
        *best = u8::from(*played == 0);
        board = board.after(lesson.played);
    }
    game
}

#[test]
fn ultimate_is_learned() {
    learns_what_the_engine_then_says::<96, UltimateModel>();
}

#[test]
fn gomoku_is_learned() {
    learns_what_the_engine_then_says::<32, GomokuModel>();
}

#[test]
fn other_boards_are_learned() {
    learns_what_the_engine_then_says::<32, OtherBoardsModel>();
}
