use fastrand::Rng;

use super::minimax::Minimax;
use super::*;
use crate::engine::{MoveValue, Order, Puzzle, Verdict, explain, judge};

fn worth(game: &Game, square: Square, minimax: &mut Minimax) -> MoveValue {
    let mut next = after(game, square);
    match minimax.value(&next) {
        Value::Win(winner) if Some(winner) == turn(game) => {
            let plies =
                1000 - minimax.score(&mut next).unsigned_abs() as usize - game.moves().len();
            MoveValue::Wins(Some(plies.div_ceil(2) as u8))
        }
        Value::Win(_) => MoveValue::Loses(Some(minimax.distance(&mut next))),
        Value::Draw | Value::Unknown => MoveValue::Draws,
    }
}

#[test]
fn every_value_distance_and_best_line_agrees_with_plain_minimax() {
    let mut rng = Rng::with_seed(1);
    let larger = (0..100).map(|_| quiet_position(Rules::new(4, 4, 3).unwrap(), 10, &mut rng));
    for games in [classic_positions(Mark::X), larger.collect()] {
        let mut minimax = Minimax::default();
        for mut game in games {
            let found = judge(game.board(), None, &mut unlimited, &mut |_| {});
            let moves = game.legal_moves().into_iter();
            assert_eq!(found.moves, moves.map(|it| (it, worth(&game, it, &mut minimax))).collect());

            let (explained, line) = explain(game.board(), &mut unlimited);
            let mut end = line.iter().fold(game.clone(), |game, &square| after(&game, square));
            assert!(explained.moves == found.moves && end.is_over(), "{game:?}");
            assert_eq!(minimax.score(&mut end), minimax.score(&mut game), "{game:?}");
        }
    }
}

fn order(rules: Rules, length: u8, seed: u64) -> Order {
    Order { rules, opener: Mark::X, length, seed, number: 0, seen: Vec::new() }
}

#[test]
fn a_puzzle_has_one_answer_and_every_move_is_judged_as_minimax_would() {
    for (rules, length) in [(3, 3, 1), (3, 3, 2), (3, 3, 3), (4, 3, 2), (4, 3, 3)]
        .map(|(w, h, n)| (Rules::new(w, h, 3).unwrap(), n))
    {
        let mut minimax = Minimax::default();
        for seed in 0..8 {
            let puzzle = order(rules, length, seed).fill(&mut unlimited).unwrap();
            let game = Game::new(rules, Mark::X).with_moves(&puzzle.board.move_list()).unwrap();
            let (mut answers, answer) = (0, puzzle.hint(&mut unlimited).unwrap());
            for square in game.legal_moves() {
                let (worth, next) = (worth(&game, square, &mut minimax), after(&game, square));
                let wins_in = if let MoveValue::Wins(moves) = worth { moves } else { None };
                assert!(wins_in.is_none_or(|moves| moves >= length));
                answers += u32::from(wins_in == Some(length));
                match puzzle.judge(square, &mut unlimited).unwrap() {
                    Verdict::Solves => assert_eq!(wins_in, Some(1)),
                    Verdict::Keeps(reply) => {
                        let left = minimax.distance(&mut after(&next, reply));
                        assert_eq!((wins_in, left), (Some(length), length - 1));
                    }
                    Verdict::Slower => assert!(wins_in > Some(length)),
                    Verdict::Fails(reply) => {
                        assert_ne!(reply, Some(answer));
                        let mut end = reply.map_or(next.clone(), |reply| after(&next, reply));
                        assert!(
                            minimax.value(&end) != Value::Win(game.board().turn())
                                || minimax.distance(&mut end) >= length
                        );
                    }
                    Verdict::IsParried => assert_ne!(wins_in, Some(length)),
                }
            }
            assert_eq!(answers, 1, "{game:?}");
        }
    }
}

#[test]
fn the_large_boards_have_puzzles_that_vary_and_are_seldom_a_forced_block() {
    for rules in [Rules::new(5, 5, 4).unwrap(), Rules::GOMOKU, Rules::ultimate()] {
        let puzzles = [1, 2, 3].map(|seed| order(rules, 3, seed).fill(&mut unlimited).unwrap());
        assert!(puzzles[0] != puzzles[1] && puzzles[1] != puzzles[2]);
        for puzzle in puzzles {
            assert_eq!(puzzle.board.threats(puzzle.board.turn().opponent()), []);
            assert_eq!(Puzzle::at(&puzzle.board, &mut unlimited), Some(puzzle));
        }
    }
}

#[test]
fn a_gomoku_puzzle_comes_from_a_game_that_opened_near_the_centre() {
    for seed in 0..12 {
        let puzzle = order(Rules::GOMOKU, 2, seed).fill(&mut unlimited).unwrap();
        assert!(puzzle.board.moves()[0].steps_to(Rules::GOMOKU.centre()) <= 4);
    }
}
