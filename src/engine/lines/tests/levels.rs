use std::ops::ControlFlow::{Break, Continue};

use fastrand::Rng;

use super::minimax::Minimax;
use super::*;
use crate::engine::{Level, computer_move, solve};
use crate::game::PerMark;

#[derive(Clone, Copy)]
enum Player {
    Computer(Level),
    Random,
    /// Takes a win, blocks a line, and otherwise plays anywhere.
    Child,
    /// Any move that keeps the value.
    Perfect,
}

use Player::{Child, Perfect, Random};
const EASY: Player = Player::Computer(Level::Easy);
const MEDIUM: Player = Player::Computer(Level::Medium);
const HARD: Player = Player::Computer(Level::Hard);

fn urgent(game: &Game, mark: Mark) -> Option<Vec<Square>> {
    [threats(game, mark), threats(game, mark.opponent())]
        .into_iter()
        .find(|squares| !squares.is_empty())
}

struct Table {
    players: PerMark<Player>,
    minimax: Minimax,
}

impl Table {
    fn new(opener: Player, second: Player) -> Self {
        Self { players: PerMark::new(opener, second), minimax: Minimax::default() }
    }

    /// The moves that the player to move picks from, each as likely as the others.
    fn choices(&mut self, game: &Game, mark: Mark, seed: u64) -> Vec<Square> {
        match self.players[mark] {
            Player::Computer(level) => vec![computer_move(game, level, seed, unlimited).unwrap()],
            Random => free(game),
            Child => urgent(game, mark).unwrap_or_else(|| free(game)),
            Perfect => {
                let value = self.minimax.value(game);
                free(game)
                    .into_iter()
                    .filter(|&square| self.minimax.value(&after(game, square)) == value)
                    .collect()
            }
        }
    }

    fn chance(&mut self, game: &Game, winner: Mark, seed: u64) -> f64 {
        let Some(mark) = turn(game) else { return f64::from(game.status() == Status::Won(winner)) };
        let choices = self.choices(game, mark, seed);
        let chances = choices.iter().map(|&square| self.chance(&after(game, square), winner, seed));
        chances.sum::<f64>() / choices.len() as f64
    }
}

/// The percentage of 3x3 games that `winner` wins, over every line of play and 100 seeds.
fn share(winner: Mark, opener: Player, second: Player) -> f64 {
    let mut table = Table::new(opener, second);
    (0..100).map(|seed| table.chance(&Game::default(), winner, seed)).sum()
}

#[test]
fn a_child_who_opens_beats_easy_more_often_than_not() {
    assert!(share(Mark::X, Child, EASY) > 50.0);
}

#[test]
fn medium_falls_for_forks_but_seldom_for_luck() {
    assert!(share(Mark::X, Perfect, MEDIUM) >= 10.0);
    assert!(share(Mark::X, Random, MEDIUM) <= 10.0);
}

#[test]
fn medium_always_takes_a_win_and_blocks_a_line() {
    for (game, seed) in classic_positions(Mark::X).iter().zip(0..) {
        if let Some(urgent) = turn(game).and_then(|mark| urgent(game, mark)) {
            assert!(urgent.contains(&computer_move(game, Level::Medium, seed, unlimited).unwrap()));
        }
    }
}

#[test]
fn easy_often_misses_a_block_and_sometimes_its_own_win() {
    let taken = |moves: &str| {
        let game = game(3, 3, 3, moves);
        let urgent = urgent(&game, game.board().turn()).unwrap();
        let choices = (0..100).map(|seed| computer_move(&game, Level::Easy, seed, unlimited));
        choices.filter(|choice| urgent.contains(&choice.unwrap())).count()
    };
    let (wins, blocks) = (taken("a1 a2 b1 b2"), taken("a1 b2 b1"));
    assert!((70..97).contains(&wins) && (30..75).contains(&blocks), "{wins}, {blocks}");
}

#[test]
fn on_3x3_each_level_loses_less_often_than_the_one_below_and_only_hard_never_does() {
    let losses = Level::ALL.map(|level| share(Mark::X, Perfect, Player::Computer(level)));
    assert!(losses.is_sorted_by(|below, above| below > above) && losses[7] == 0.0, "{losses:?}");
}

#[test]
fn a_weak_level_misses_a_far_threat_before_a_near_one() {
    // The same four, with its last mark beside the free end or far from it.
    let blocks = |moves: &str| {
        let game = game(15, 15, 5, moves);
        let choices = (0..100).map(|seed| computer_move(&game, Level::Two, seed, unlimited));
        choices.filter(|choice| choice.unwrap().to_string() == "e1").count()
    };
    let near = blocks("a1 o15 b1 m15 c1 k15 d1");
    assert!(near > blocks("d1 o15 c1 m15 b1 k15 a1") + 20, "{near}");
}

#[test]
fn hard_sets_traps_as_opener() {
    assert!(share(Mark::X, HARD, Random) >= 98.0);
    assert!(share(Mark::X, HARD, Child) >= 90.0);
}

#[test]
fn hard_sets_traps_as_second_player() {
    assert!(share(Mark::O, Random, HARD) >= 85.0);
    assert!(share(Mark::O, Child, HARD) >= 19.0);
}

/// Keeping the score in every position means that no line of play beats it, and that it wins by
/// a shortest way.
#[test]
fn hard_plays_a_best_move_in_every_classic_position() {
    let mut minimax = Minimax::default();
    for mut game in classic_positions(Mark::X).into_iter().filter(|game| !game.is_over()) {
        for seed in 0..4 {
            let mut next =
                after(&game, computer_move(&game, Level::Hard, seed, unlimited).unwrap());
            assert_eq!(minimax.score(&mut next), minimax.score(&mut game), "{next:?}");
        }
    }
}

#[test]
fn hard_keeps_the_value_where_it_can_prove_it() {
    let mut rng = Rng::with_seed(4);
    for (width, height, length) in [(4, 4, 3), (4, 4, 4), (5, 4, 4), (5, 5, 4)].repeat(5) {
        let game = quiet_position(Rules::new(width, height, length).unwrap(), 10, &mut rng);
        let next = after(&game, computer_move(&game, Level::Hard, 0, unlimited).unwrap());
        let mut minimax = Minimax::default();
        assert_eq!(minimax.value(&next), minimax.value(&game), "{next:?}");
    }
}

#[test]
fn hard_varies_its_play() {
    let openings =
        (0..40).map(|seed| computer_move(&Game::default(), Level::Hard, seed, unlimited).unwrap());
    assert!(openings.collect::<HashSet<_>>().len() >= 4);
}

#[test]
fn hard_answers_a_gomoku_opening_beside_it() {
    let reply = computer_move(&game(15, 15, 5, "h8"), Level::Hard, 0, unlimited).unwrap();
    assert_eq!(reply.column().abs_diff(7).max(reply.row().abs_diff(7)), 1, "{reply}");
}

#[test]
fn no_first_reply_at_gomoku_comes_up_in_a_quarter_of_games() {
    let opened = game(15, 15, 5, "h8");
    let replies: Vec<_> =
        (0..200).map(|seed| computer_move(&opened, Level::Hard, seed, unlimited)).collect();
    assert!(replies.iter().all(|reply| replies.iter().filter(|&it| it == reply).count() < 50));
}

/// Two stones a knight's move apart leave no symmetry, so different replies are really different.
#[test]
fn hard_varies_among_nearly_equal_moves_early_in_gomoku() {
    let hurry = |nodes| if nodes < 60_000 { Continue(()) } else { Break(()) };
    let game = game(15, 15, 5, "h8 j9");
    let replies = (0..12).map(|seed| computer_move(&game, Level::Hard, seed, hurry));
    assert!(replies.collect::<HashSet<_>>().len() >= 2);
}

#[test]
fn hard_stops_an_open_three() {
    let game = game(15, 15, 5, "g8 a1 h8 a15 i8");
    let reply = computer_move(&game, Level::Hard, 0, unlimited).unwrap().to_string();
    assert!(["f8", "j8"].contains(&reply.as_str()), "{reply}");
}

#[test]
fn medium_meets_an_open_three_at_gomoku() {
    let game = game(15, 15, 5, "g8 a1 h8 a15 i8");
    for seed in 0..20 {
        let reply = computer_move(&game, Level::Medium, seed, unlimited).unwrap().to_string();
        assert!(["f8", "j8"].contains(&reply.as_str()), "{reply}");
    }
}

/// Each of these takes more proving than most.
#[test]
fn hard_keeps_the_value_early_on_5x5() {
    for moves in ["c5 e3 b3", "a2 e4"] {
        let game = game(5, 5, 4, moves);
        let next = after(&game, computer_move(&game, Level::Hard, 42, unlimited).unwrap());
        assert_eq!(solve(&next, unlimited).value, solve(&game, unlimited).value, "{next:?}");
    }
}
