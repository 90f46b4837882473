use std::collections::HashSet;
use std::ops::ControlFlow::{Break, Continue};

use super::*;
use crate::engine::table::Memory;
use crate::engine::table::key_of;
use crate::engine::tests::minimax::Minimax;
use crate::engine::tests::{after, pick, unlimited};
use crate::engine::{Level, Value, computer_move, engine_for, solve};
use crate::game::{Game, Mark, Rules, Status, Variant};

fn start() -> Game {
    Game::new(Rules::ultimate(), Mark::X)
}

fn position(game: &Game) -> Position {
    let moves = game.moves().iter();
    moves.fold(Position::new(game.opener()), |position, &square| position.after(Cell::of(square)))
}

/// Played at random until at most `left` squares are free in open boards.
fn ending(left: u8, rng: &mut Rng) -> Game {
    loop {
        let mut game = start();
        while !game.is_over() && position(&game).free_squares() > left {
            game.play(pick(&game.legal_moves(), rng)).unwrap();
        }
        if !game.is_over() {
            return game;
        }
    }
}

#[test]
fn the_move_counts_are_the_published_ones() {
    fn count(position: &Position, depth: u8) -> usize {
        match depth {
            1 => position.moves().count(),
            _ => position.moves().map(|cell| count(&position.after(cell), depth - 1)).sum(),
        }
    }
    let counts: Vec<_> = (1..=8).map(|depth| count(&Position::new(Mark::X), depth)).collect();
    assert_eq!(counts, [81, 720, 6_336, 55_080, 473_256, 4_020_960, 33_782_544, 281_067_408]);
}

#[test]
fn the_engine_and_the_game_agree_on_the_rules() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..300 {
        let mut game = start();
        while !game.is_over() {
            let mut moves: Vec<_> = position(&game).moves().map(Cell::square).collect();
            moves.sort();
            assert_eq!(moves, game.legal_moves());
            game.play(pick(&moves, &mut rng)).unwrap();
        }
        let end = position(&game);
        assert_eq!(end.is_lost, game.status() != Status::Draw);
        assert!(end.is_lost || end.open == 0);
    }
}

#[test]
fn values_and_distances_agree_with_plain_minimax_on_endings() {
    let (mut rng, mut values) = (Rng::with_seed(2), HashSet::new());
    for _ in 0..150 {
        let (mut game, mut minimax) = (ending(7, &mut rng), Minimax::default());
        let solution = solve(&game, unlimited);
        assert_eq!(solution.value, minimax.value(&game), "{}", game.board().move_list());
        assert_eq!(minimax.value(&after(&game, solution.best.unwrap())), solution.value);
        values.insert(solution.value);

        let (mover, distance) = (game.board().turn(), minimax.distance(&mut game));
        let mut keep_going = unlimited;
        let mut engine = engine_for(game.board(), Memory::Play, &mut keep_going);
        for moves in [3, 1, 5, 2, 4, 0] {
            let wins = |mark| solution.value == Value::Win(mark) && distance <= moves;
            assert_eq!(engine.win_within(moves, u64::MAX).unwrap().is_some(), wins(mover));
            assert_eq!(engine.loses_within(moves, u64::MAX).unwrap(), wins(mover.opponent()));
        }
    }
    assert_eq!(values.len(), 3);
}

#[test]
fn twenty_free_squares_are_proven_with_few_nodes() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..100 {
        let solution = solve(&ending(20, &mut rng), unlimited);
        assert!(solution.value != Value::Unknown && solution.nodes < 2_000_000, "{solution:?}");
    }
}

#[test]
fn no_bonus_makes_a_slower_win_the_choice() {
    let mut wins = 0;
    for seed in 0..300 {
        let game = ending(20, &mut Rng::with_seed(seed));
        let score = |step: i32| {
            let (mut keep_going, mut bonus) = (unlimited, 0);
            let Variant::Ultimate(board) = game.board().variant() else { unreachable!() };
            let rising = || {
                bonus += step;
                bonus
            };
            let moves = position(&game).moves().collect();
            Ultimate::new(board, Memory::Play, &mut keep_going)
                .search_cells(moves, 20_000, rising)
                .1
        };
        // The search goes on after it has seen a win, but only far enough to find a short one.
        if score(0) >= alpha_beta::WON + i32::from(position(&game).free_squares()) - 4 {
            wins += 1;
            assert_eq!(score(20), score(0), "seed {seed}");
        }
    }
    assert!(wins > 10);
}

#[test]
fn full_tables_leave_half_of_64_megabytes_for_the_rest() {
    let (game, mut keep_going) = (start(), unlimited);
    let Variant::Ultimate(board) = game.board().variant() else { unreachable!() };
    let mut engine = Ultimate::new(board, Memory::Play, &mut keep_going);
    for key in (0..2_000_000).map(key_of) {
        engine.table.insert(key, 1);
        engine.search_table.insert(key, TableEntry::default());
    }
    assert!(engine.table.bytes() + engine.search_table.bytes() < 32_000_000);
}

/// One evaluator is led through unrelated games, and the other starts from nothing each time.
#[test]
fn cached_shares_with_vectors_agree_with_fresh_ones_without() {
    let (mut rng, mut scores) = (Rng::with_seed(6), HashSet::new());
    let mut used = Evaluator::new(&NETWORK, Arch::new());
    for _ in 0..50 {
        let mut position = Position::new(Mark::X);
        while !position.is_lost && position.open != 0 {
            let score = used.evaluate(&position);
            assert_eq!(score, Evaluator::new(&NETWORK, Arch::Scalar).evaluate(&position));
            scores.insert(score);
            position = position.after(rng.choice(position.moves().collect::<Vec<_>>()).unwrap());
        }
    }
    assert!(scores.len() > 500);
}

#[test]
fn a_side_has_a_line_left_just_when_it_could_still_win() {
    let mut rng = Rng::with_seed(7);
    for position in (0..300).map(|_| position(&ending(12, &mut rng))) {
        assert_eq!(
            usize::from(position.free_squares()),
            (0..9).map(|at| small::members(position.small(at).free).count()).sum::<usize>()
        );
        for mark in Mark::BOTH {
            assert_eq!(
                position.has_a_line_left(mark),
                position.fewest_moves(mark) < small::Small::NEVER
            );
        }
    }
}

#[test]
fn a_draw_counts_against_the_side_that_plays_to_win() {
    let mut rng = Rng::with_seed(8);
    let mut endings = std::iter::repeat_with(|| position(&ending(8, &mut rng)));
    let drawn = endings.find(Position::is_dead).unwrap();
    let scores = [Some(drawn.turn), None, Some(drawn.turn.opponent())].map(|side| {
        let mut evaluator = Evaluator::new(&NETWORK, Arch::new());
        evaluator.plays_to_win = side;
        evaluator.evaluate(&drawn).signum()
    });
    assert_eq!(scores, [-1, 0, 1]);
}

#[test]
fn no_line_of_four_replies_comes_up_in_a_quarter_of_games() {
    let hurry = |nodes| if nodes < 100_000 { Continue(()) } else { Break(()) };
    let line = |seed| {
        let mut game = start();
        for _ in 0..4 {
            game.play(computer_move(&game, Level::Medium, 0, unlimited).unwrap()).unwrap();
            game.play(computer_move(&game, Level::Hard, seed, hurry).unwrap()).unwrap();
        }
        game.moves().to_vec()
    };
    let lines: Vec<_> = (0..24).map(line).collect();
    assert!(lines.iter().all(|line| lines.iter().filter(|&it| it == line).count() <= 6));
}
