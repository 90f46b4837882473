use fastrand::Rng;
use pulp::Arch;

use super::*;
use crate::engine::engine_for;
use crate::engine::lines::play::board::PatternBoard;
use crate::engine::lines::play::evaluation::{self, Evaluator, network_for};
use crate::engine::lines::play::pattern::{Force, Pattern};
use crate::engine::lines::play::view::ViewCache;
use crate::engine::lines::position::Cells;
use crate::engine::network::Row;
use crate::engine::table::Memory;
use crate::engine::value::Estimate;

const BOARDS: [(u8, u8, u8); 7] =
    [(3, 3, 3), (3, 9, 4), (9, 4, 4), (15, 15, 5), (8, 13, 6), (15, 15, 3), (15, 3, 15)];

/// Calls `check` after each move of seeded games on boards of every kind.
fn after_random_moves(mut check: impl FnMut(&mut Position, &mut PatternBoard)) {
    let mut rng = Rng::with_seed(7);
    for (width, height, length) in BOARDS.repeat(4) {
        let mut game = game(width, height, length, "");
        let mut position = Position::new(lines(&game));
        let mut views = ViewCache::new(length);
        let mut board = PatternBoard::new(&position, &mut views);
        loop {
            let square = pick(&free(&game), &mut rng);
            game.play(square).unwrap();
            if game.is_over() {
                break;
            }
            board.place(position.cell(square));
            position.place(position.cell(square));
            check(&mut position, &mut board);
        }
    }
}

#[test]
fn placing_and_taking_back_restores_the_key_and_the_counts() {
    let counts = |position: &Position, board: &PatternBoard| {
        let of = |side| {
            let weights = position.free().iter().map(|cell| position.weight(side, cell));
            let lines = (position.all_gaps(side).collect::<Vec<_>>(), position.total_weight(side));
            (lines, weights.collect::<Vec<_>>(), position.marks(side), board.fours(side))
        };
        let readings: Vec<_> = position.free().iter().map(|cell| *board.readings(cell)).collect();
        (position.key(), position.turn(), position.free(), Mark::BOTH.map(of), readings)
    };
    after_random_moves(|position, board| {
        let before = counts(position, board);
        for cell in position.free().iter().step_by(40) {
            let undo = board.place(cell);
            position.place(cell);
            assert_ne!(position.key(), before.0);
            assert_eq!(position.key(), board.key());
            position.take_back(cell);
            board.take_back(cell, &undo);
            assert_eq!(counts(position, board), before);
        }
    });
}

#[test]
fn patterns_kept_move_by_move_agree_with_fresh_ones_and_with_the_lines() {
    after_random_moves(|position, board| {
        let mut views = ViewCache::new(position.rules().line_length());
        let fresh = PatternBoard::new(position, &mut views);
        assert!(position.free().iter().all(|cell| board.readings(cell) == fresh.readings(cell)));
        assert_eq!(board.candidates(), fresh.candidates());
        for side in Mark::BOTH {
            let threats = position.threats(side);
            assert_eq!(board.squares(side, Force::Win), threats);
            let forks: Cells = position.forks(side).map(|(fork, _)| fork).collect();
            assert_eq!(board.squares(side, Force::Fork), forks - threats);
        }
        if position.threats(position.turn()).is_empty() {
            let forced = position.forced_replies();
            assert!(forced.is_none_or(|forced| board.candidates() == forced));
            assert!(forced.is_some() || !board.candidates().is_empty());
        }
    });
}

/// Moves are made and taken back at random, and only some of the positions are evaluated.
#[test]
fn the_running_pool_is_the_sum_of_the_free_squares() {
    let mut rng = Rng::with_seed(9);
    for (width, height, length) in BOARDS {
        let position = Position::new(lines(&game(width, height, length, "")));
        let mut views = ViewCache::new(length);
        let mut board = PatternBoard::new(&position, &mut views);
        let network = network_for(position.rules());
        let (mut evaluator, mut played) = (Evaluator::new(network, Arch::new()), Vec::new());
        for _ in 0..600 {
            if let Some(cell) =
                rng.choice(board.free().iter().collect::<Vec<_>>()).filter(|_| rng.u32(..3) > 0)
            {
                played.push((cell, board.place(cell)));
            } else if let Some((cell, undo)) = played.pop() {
                board.take_back(cell, &undo);
                evaluator.rewind(&board);
            }
            for side in Mark::BOTH.into_iter().filter(|_| rng.u32(..3) == 0) {
                let mut pool = Row::ZERO;
                for cell in board.free().iter() {
                    let sum = evaluation::sum(network, board.readings(cell), side);
                    pool.add_times(1, &evaluation::features(&sum));
                }
                assert_eq!(evaluator.pool(&board)[side], pool);
            }
        }
    }
}

fn judgement(position: &Position, board: &PatternBoard, arch: Arch) -> (i32, Vec<i32>) {
    let mut evaluator = Evaluator::new(network_for(position.rules()), arch);
    let mut appeals = Vec::new();
    evaluator.appeals(board, board.free(), |_, appeal| appeals.push(appeal));
    (evaluator.score(board), appeals)
}

#[test]
fn vector_instructions_judge_as_plain_ones_do() {
    after_random_moves(|position, board| {
        let plain = judgement(position, board, Arch::Scalar);
        assert_eq!(judgement(position, board, Arch::new()), plain);
    });
}

#[test]
fn a_mirror_image_is_judged_alike() {
    let judge = |moves| {
        let position = Position::new(lines(&game(15, 15, 5, moves)));
        let mut views = ViewCache::new(5);
        let board = PatternBoard::new(&position, &mut views);
        let (score, mut appeals) = judgement(&position, &board, Arch::new());
        appeals.sort();
        (score, appeals)
    };
    let original = judge("b3 c4 c3 e3 d2 a5");
    assert_eq!(judge("n3 m4 m3 k3 l2 o5"), original);
    assert_eq!(judge("c2 d3 c3 c5 b4 e1"), original);
    assert_ne!(judge("b3 c4 c3 e3 d2 a6"), original);
}

#[test]
fn patterns_are_as_their_diagrams_show() {
    let diagrams = [
        "OOO.*..OO",
        "OOOO*....",
        "OOO.*....",
        "OOOX*...O",
        ".X..*.OOO",
        "O..X*...O",
        "OOXX*..OO",
        ".XX.*.OOO",
        "..XX*..OO",
        "OXXX*.OOO",
        "OX.X*X.XO",
        "XXXX*OOOO",
    ];
    for (diagram, pattern) in diagrams.into_iter().zip(Pattern::ALL) {
        let bits = |mark| diagram.chars().fold(0, |bits, at| bits << 1 | u64::from(at == mark));
        assert_eq!(Pattern::of(bits('X'), bits('O'), 5), pattern, "{diagram}");
    }
}

fn estimate(game: &Game, budget: u64) -> Estimate {
    engine_for(game.board(), Memory::Play, &mut unlimited).estimate(budget)
}

#[test]
fn an_estimate_sees_who_is_ahead() {
    let lead = |moves| estimate(&game(15, 15, 5, moves), 500).log_odds;
    assert_eq!(lead("g8 a1 h8 a15 i8 o1"), Estimate::SURE);
    assert_eq!(lead("g8 a1 h8 a15 i8 o1 j8"), -Estimate::SURE);
    assert!(lead("h8 a1") > lead("h8 h9") + 30);
    assert!(lead("a1 h8") < -30);
}

#[test]
fn an_estimate_names_a_legal_move_on_any_board_and_budget() {
    let mut rng = Rng::with_seed(8);
    for (width, height, length) in BOARDS {
        let mut game = game(width, height, length, "");
        while !game.is_over() {
            let Estimate { best, log_odds: lead } =
                estimate(&game, [0, 1, 200][rng.u32(..3) as usize]);
            assert!(lead.abs() <= Estimate::SURE);
            game.play(best).unwrap();
        }
    }
}
