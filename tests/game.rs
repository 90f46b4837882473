//! The rules, through the public API.

use std::collections::{BTreeMap, HashMap};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tictactoe::{Game, Mark, MoveError, Name, NameError, Rules, RulesError, Status};

fn play(rules: Rules, moves: &str) -> Game {
    let mut game = Game::new(rules, Mark::X);
    for name in moves.split_whitespace() {
        game.play(rules.parse_square(name).unwrap()).unwrap();
    }
    game
}

fn winning_lines(game: &Game) -> Vec<String> {
    let names = |line: &Vec<_>| line.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
    game.winning_lines().iter().map(names).collect()
}

fn walk(game: &mut Game, visit: &mut impl FnMut(&Game)) {
    visit(game);
    for square in game.rules().squares() {
        if game.play(square).is_ok() {
            walk(game, visit);
            game.undo();
        }
    }
}

/// The figures are OEIS A061526's, and those of David Aha's Tic-Tac-Toe Endgame data (1991).
#[test]
fn every_classic_game_matches_the_published_counts() {
    let mut results = HashMap::new();
    let mut lengths = BTreeMap::new();
    let mut positions = HashMap::new();
    walk(&mut Game::default(), &mut |game| {
        let marks: Vec<_> = game.rules().squares().map(|square| game.mark_at(square)).collect();
        positions.insert(marks, game.status());
        if !matches!(game.status(), Status::Turn(_)) {
            *results.entry(game.status()).or_insert(0) += 1;
            *lengths.entry(game.moves().len()).or_insert(0) += 1;
        }
    });

    let endings = [Status::Won(Mark::X), Status::Won(Mark::O), Status::Draw];
    assert_eq!(endings.map(|ending| results[&ending]), [131_184, 77_904, 46_080]);
    assert_eq!(
        lengths.into_iter().collect::<Vec<_>>(),
        [(5, 1_440), (6, 5_328), (7, 47_952), (8, 72_576), (9, 127_872)]
    );
    assert_eq!(positions.len(), 5_478);
    let finals =
        endings.map(|ending| positions.values().filter(|&&status| status == ending).count());
    assert_eq!(finals, [626, 316, 16]);
}

#[test]
fn the_last_square_can_win_on_two_lines() {
    let game = play(Rules::default(), "1 2 3 6 9 8 7 4 5");
    assert_eq!(game.status(), Status::Won(Mark::X));
    assert_eq!(winning_lines(&game), ["a1 b2 c3", "c1 b2 a3"]);
}

#[test]
fn a_line_longer_than_needed_wins_whole() {
    let game = play(Rules::new(5, 3, 3).unwrap(), "a1 a3 b1 b3 d1 d3 e1 e3 c1");
    assert_eq!(winning_lines(&game), ["a1 b1 c1 d1 e1"]);
}

#[test]
fn a_line_does_not_wrap_round_the_edge() {
    let game = play(Rules::new(4, 4, 3).unwrap(), "c1 a4 d1 c4 a2");
    assert_eq!(game.status(), Status::Turn(Mark::O));
}

#[test]
fn a_refused_move_says_why() {
    let mut game = play(Rules::default(), "b2");
    let centre = game.moves()[0];
    let far = Rules::new(9, 9, 5).unwrap().square(3, 0).unwrap();
    assert_eq!(game.play(centre), Err(MoveError::Taken(centre)));
    assert_eq!(game.play(far), Err(MoveError::OffBoard(far)));
    assert_eq!(game.mark_at(far), None);
    assert_eq!(play(Rules::default(), "1 4 2 5 3").play(centre), Err(MoveError::GameOver));
}

#[test]
fn replay_keeps_the_score_and_alternates_the_opener() {
    let mut game = play(Rules::default(), "1 4 2 5 3");
    game.undo();
    assert_eq!(game.score().wins(Mark::X), 0);
    assert!(!game.replay());
    game.redo();
    assert!(game.replay());
    assert_eq!((game.status(), game.undo()), (Status::Turn(Mark::O), None));
    assert_eq!((game.score().wins(Mark::X), game.score().wins(Mark::O)), (1, 0));
}

#[test]
fn a_new_move_forgets_what_was_undone() {
    let mut game = play(Rules::default(), "1 2");
    game.undo();
    game.play(game.rules().square(2, 2).unwrap()).unwrap();
    assert_eq!(game.redo(), None);
}

#[test]
fn rules_have_limits() {
    assert_eq!(Rules::new(2, 3, 3), Err(RulesError::Side));
    assert_eq!(Rules::new(15, 16, 5), Err(RulesError::Side));
    assert_eq!(Rules::new(5, 4, 2), Err(RulesError::LineLength { longest: 5 }));
    assert_eq!(Rules::new(5, 4, 6), Err(RulesError::LineLength { longest: 5 }));
    assert!(Rules::new(3, 15, 15).is_ok());
}

#[test]
fn every_spelling_of_the_top_right_square_is_read() {
    for text in ["c1", "C1", "3", "0 2", "0,2", "(0, 2)", "( 0\t2 )", "\u{feff}\u{a0} c1\u{3000}\r"]
    {
        assert_eq!(Rules::default().parse_square(text).unwrap().to_string(), "c1", "{text:?}");
    }
}

#[test]
fn a_bad_spelling_is_explained_and_never_guessed() {
    let classic = Rules::default();
    let larger = Rules::new(5, 4, 4).unwrap();
    for (rules, text, cause) in [
        (classic, "11", "not a box number"),
        (classic, "0", "not a box number"),
        (classic, "02", "not a box number"),
        (classic, "3 3", "run from 0 to 2"),
        (classic, "1 257", "run from 0 to 2"),
        (classic, "d1", "from a1 to c3"),
        (classic, "a0", "from a1 to c3"),
        (classic, "a99999999999999999999", "from a1 to c3"),
        (classic, "+1", "not a square"),
        (classic, "1 x", "not a square"),
        (classic, "1 1 1", "not a square"),
        (classic, "(1 1", "not a square"),
        (classic, "", "not a square"),
        (larger, "1 1", "like c2"),
        (larger, "7", "like c2"),
        (larger, "a5", "from a1 to e4"),
    ] {
        let message = rules.parse_square(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{text:?}: {message}");
    }
}

#[test]
fn names_are_never_blank_or_equal() {
    let called = |x: &str, o: &str| {
        let mut game = Game::default();
        game.set_names(x.parse().unwrap(), o.parse().unwrap());
        [Mark::X, Mark::O].map(|mark| game.name(mark).to_owned())
    };
    assert_eq!(called(" Ann ", "\t"), ["Ann", "Player O"]);
    assert_eq!(called("Ann", "Ann"), ["Ann X", "Ann O"]);
    assert_eq!(called("A\u{202e}n\x1bn", "Bob\nB"), ["Ann", "Bob B"]);
}

#[test]
fn a_name_holds_forty_visible_characters() {
    for character in ["a", "李", "e\u{301}", "👩‍👩‍👧‍👦"] {
        assert!(character.repeat(40).parse::<Name>().is_ok());
        assert_eq!(character.repeat(41).parse::<Name>(), Err(NameError::TooLong));
    }
    assert_eq!(format!("e{}", "\u{301}".repeat(5000)).parse::<Name>(), Err(NameError::TooLong));
}

fn any_rules() -> impl Strategy<Value = Rules> {
    (3..=15u8, 3..=15u8, 3..=6u8).prop_map(|(w, h, k)| Rules::new(w, h, k.min(w.max(h))).unwrap())
}

fn any_game() -> impl Strategy<Value = Game> {
    let tries = prop::collection::vec((0..15u8, 0..15u8), 1..120);
    (any_rules(), prop::sample::select(vec![Mark::X, Mark::O]), tries).prop_map(
        |(rules, opener, tries)| {
            let mut game = Game::new(rules, opener);
            for (column, row) in tries {
                let _ =
                    game.play(rules.square(column % rules.width(), row % rules.height()).unwrap());
            }
            game
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_refused_move_changes_nothing(mut game in any_game(), undos in 0..3) {
        (0..undos).for_each(|_| { game.undo(); });
        let before = game.clone();
        for square in Rules::new(15, 15, 5).unwrap().squares() {
            let mut tried = before.clone();
            let refused = tried.play(square).is_err();
            prop_assert_eq!(refused, tried == before);
        }
    }

    #[test]
    fn undo_then_redo_is_the_identity(mut game in any_game(), steps in 1..20usize) {
        let before = game.clone();
        let undone = (0..steps).filter_map(|_| game.undo()).count();
        prop_assert_eq!(game.moves().len() + undone, before.moves().len());
        while game.redo().is_some() {}
        prop_assert_eq!(game, before);
    }

    #[test]
    fn squares_print_and_parse_back(rules in any_rules()) {
        for square in rules.squares() {
            prop_assert_eq!(rules.parse_square(&square.to_string()), Ok(square));
        }
    }

    #[test]
    fn any_text_gives_a_square_or_a_plain_message(
        rules in any_rules(),
        text in prop_oneof![any::<String>(), "[a-d0-3(), \\x1b李]{0,6}"],
    ) {
        match rules.parse_square(&text) {
            Ok(square) => prop_assert_eq!(rules.square(square.column(), square.row()), Some(square)),
            Err(error) => prop_assert!(error.to_string().bytes().all(|byte| (b' '..=b'~').contains(&byte))),
        }
    }
}
