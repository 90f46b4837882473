//! What holds for the levels on every board. `cargo bench -- levels` measures the steps.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{Break, Continue};

use super::*;
use crate::engine::{Level, computer_move};

/// The highest levels are cut short, to keep the tests quick.
fn hurried_move(game: &Game, level: Level, seed: u64) -> Square {
    let hurry = |nodes| if nodes < 120_000 { Continue(()) } else { Break(()) };
    computer_move(game, level, seed, hurry).unwrap()
}

#[test]
fn each_level_beats_the_one_two_below() {
    for rules in [Rules::GOMOKU, Rules::ultimate()] {
        for levels in Level::ALL.windows(3) {
            let mut lead = 0;
            for seed in 0..8 {
                let mut game = Game::new(rules, Mark::X);
                let side = Mark::BOTH[seed as usize % 2];
                while let Some(mark) = turn(&game) {
                    let level = if mark == side { levels[2] } else { levels[0] };
                    game.play(hurried_move(&game, level, seed)).unwrap();
                }
                lead += game.score().wins(side) as i32 - game.score().wins(side.opponent()) as i32;
            }
            assert!(lead >= 3, "{:?} leads by {lead} on {rules}", levels[2]);
        }
    }
}

#[test]
fn no_first_move_of_hard_comes_up_in_half_of_games() {
    for board in ["3x3", "4x4", "9x9", "gomoku", "ultimate"] {
        let game = Game::new(board.parse().unwrap(), Mark::X);
        let mut counts: BTreeMap<Square, u32> = BTreeMap::new();
        for seed in 0..60 {
            *counts.entry(hurried_move(&game, Level::Hard, seed)).or_default() += 1;
        }
        assert!(counts.values().all(|&count| count < 30), "{board}: {counts:?}");
    }
}

#[test]
fn every_level_finishes_a_game_on_odd_boards() {
    for (width, height, length) in [(3, 15, 3), (15, 3, 15), (4, 9, 9), (7, 7, 5)] {
        for level in Level::ALL {
            let mut game = game(width, height, length, "");
            while !game.is_over() {
                game.play(computer_move(&game, level, 1, |_| Break(())).unwrap()).unwrap();
            }
        }
    }
}

#[test]
fn a_level_is_read_as_it_is_written_or_titled() {
    for level in Level::ALL {
        let number = level.number();
        for text in
            [level.to_string(), level.title(), format!(" Level {number}"), format!("{number}")]
        {
            assert_eq!(text.parse(), Ok(level));
        }
    }
    for text in ["", "0", "9", "level", "-1", "2.5", "expert"] {
        assert!(text.parse::<Level>().is_err(), "{text}");
    }
}
