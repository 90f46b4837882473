use fastrand::Rng;

use super::*;
use crate::engine::advice::{Shape, Tactic};
use crate::engine::lines::coach::tactic;
use crate::engine::lines::play::evaluation::Evaluation;
use crate::engine::lines::play::pattern::{Force, Pattern};
use crate::engine::lines::position::Cells;
use crate::engine::lines::proof::Search;
use crate::engine::value::Estimate;
use crate::engine::{engine_for, hint};

const BOARDS: [(u8, u8, u8); 7] =
    [(3, 3, 3), (3, 9, 4), (9, 4, 4), (15, 15, 5), (8, 13, 6), (15, 15, 3), (15, 3, 15)];

/// Calls `check` after each move of seeded games on boards of every kind.
fn after_random_moves(mut check: impl FnMut(&mut Position, &mut Evaluation)) {
    let mut rng = Rng::with_seed(7);
    for (width, height, length) in BOARDS.repeat(4) {
        let mut game = game(width, height, length, "");
        let mut position = Position::new(lines(&game));
        let mut evaluation = Evaluation::new(&position);
        loop {
            let square = pick(&free(&game), &mut rng);
            game.play(square).unwrap();
            if game.is_over() {
                break;
            }
            evaluation.place(position.turn(), position.cell(square));
            position.place(position.cell(square));
            check(&mut position, &mut evaluation);
        }
    }
}

#[test]
fn placing_and_taking_back_restores_the_key_and_the_counts() {
    let counts = |position: &Position, evaluation: &Evaluation| {
        let of = |side| {
            let weights = position.free().iter().map(|cell| position.weight(side, cell));
            let lines = (Vec::from_iter(position.all_gaps(side)), position.total_weight(side));
            (lines, Vec::from_iter(weights), position.marks(side), evaluation.score(side))
        };
        (position.key(), position.turn(), position.free(), Mark::BOTH.map(of))
    };
    after_random_moves(|position, evaluation| {
        let (before, side) = (counts(position, evaluation), position.turn());
        for cell in position.free().iter().step_by(40) {
            let undo = evaluation.place(side, cell);
            position.place(cell);
            assert_ne!(position.key(), before.0);
            position.take_back(cell);
            evaluation.take_back(side, cell, &undo);
            assert_eq!(counts(position, evaluation), before);
        }
    });
}

#[test]
fn patterns_kept_move_by_move_agree_with_fresh_ones_and_with_the_lines() {
    after_random_moves(|position, evaluation| {
        let fresh = Evaluation::new(position);
        for side in Mark::BOTH {
            assert_eq!(evaluation.score(side), fresh.score(side));
            let threats = position.threats(side);
            assert_eq!(evaluation.squares(side, Force::Win), threats);
            let forks: Cells = position.forks(side).map(|(fork, _)| fork).collect();
            assert_eq!(evaluation.squares(side, Force::Fork), forks - threats);
        }
    });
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
    engine_for(game.board(), &mut unlimited).estimate(budget)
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

#[test]
fn gomoku_moves_go_by_their_own_names() {
    use Shape::*;
    use Tactic::{Makes, Stops};
    for (moves, square, expected) in [
        ("h8 a1", "i9", None),
        ("g8 a1 h8 o1", "i8", Some(Makes(OpenThree))),
        ("g8 a1 h8 o1 i8", "j8", Some(Stops(OpenThree))),
        ("g8 a1 h8 o1 i8 a15", "j8", Some(Makes(OpenFour))),
        ("g8 a1 h8 o1 i8 f8", "j8", Some(Makes(Four))),
        ("g8 a1 h8 o1 i8 f8 j8", "k8", Some(Tactic::Stops(Four))),
        ("g8 a1 h8 o1 i9 a15 i10 o15", "i8", Some(Makes(DoubleThree))),
        ("g8 a1 h8 o1 i9 a15 i10", "i8", Some(Stops(DoubleThree))),
        ("f8 e8 g8 a1 h8 o1 i9 a15 i10 o15", "i8", Some(Makes(FourThree))),
        ("f8 e8 g8 a1 h8 o1 i9 a15 i10", "i8", Some(Stops(FourThree))),
        ("f8 e8 g8 a1 h8 o1 i9 a15 i10 i12 i11 o15", "i8", Some(Makes(DoubleFour))),
        ("f8 e8 g8 a1 h8 o1 i9 a15 i10 i12 i11", "i8", Some(Stops(DoubleFour))),
    ] {
        let (game, mut keep_going) = (game(15, 15, 5, moves), unlimited);
        let mut search = Search::new(lines(&game), &mut keep_going);
        let cell = search.position.cell(game.rules().parse_square(square).unwrap());
        assert_eq!(tactic(&mut search, cell), expected, "{square} after {moves}");
    }
}

#[test]
fn a_gomoku_hint_proves_a_win_that_needs_a_quiet_move() {
    let game = game(15, 15, 5, "h8 h7 g9 i7 j7 i6 i8 g8 f9 j5 k4 h9 f7 f6 e9 h6 g6 d9 g5 k11");
    assert_eq!(hint(game.board(), &mut unlimited).value, Value::Win(Mark::X));
}
