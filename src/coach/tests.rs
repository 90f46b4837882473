use std::ops::ControlFlow::Continue;

use crate::coach::{Coach, words};
use crate::engine;
use crate::play::{Action, Controller};

fn example(board: &str, moves: &str) -> Controller {
    Controller::example(board.parse().unwrap(), [None, None], moves)
}

#[test]
fn each_kind_of_hint_has_its_reason() {
    for (board, moves, expected) in [
        ("3x3", "1 4 2 5", "Hint: c1. It wins now."),
        ("3x3", "1 5 2", "Hint: c1. It blocks Ann's line."),
        ("3x3", "1 2 5 9", "It makes a fork: two threats at once."),
        ("3x3", "1 5 9", "It stops Ann's fork, which is two threats at once."),
        ("3x3", "1", "Hint: b2. It is safe: you need not lose."),
        ("3x3", "5 2", "It leads to a win, whatever Bob does."),
        ("3x3", "1 4 2", "lost if Ann makes no mistake, but keep going! It blocks Ann's line."),
        ("4x4/3", "b2", "lost if Ann makes no mistake, but keep going!"),
        ("gomoku", "", "Hint: h8. This is a suggestion: nothing is proven."),
        ("gomoku", "h8 g8 i8 a3 j8 a15 k8", "It blocks Ann's four."),
        ("gomoku", "h8 a1 i8 a15 j8 o1", "It makes an open four, and Bob cannot stop you winning."),
        (
            "gomoku",
            "h8 h9 i8 i9 j8",
            "It blocks Ann's open three. This is a suggestion: nothing is proven.",
        ),
        (
            "ultimate",
            "h1 f3 h8 f5 g4 b1 e3 d9 a9 a8 b6 e9 e7 d3 c9 i7 i3 i9 g7 a1 c2 i5 i6 i8 g5 c5 h5 e6 \
             d8 a5 b4 f1 g2 a6 a7 c1 i1 g3 c7 h3 f7 i2 c4 g1 f4 h2",
            "It gives no free move, and you need not lose.",
        ),
    ] {
        let controller = example(board, moves);
        let game = controller.game();
        let said = words::hint(
            engine::hint(game.board(), &mut |_| Continue(())),
            game.rules(),
            game.names(),
        );
        assert!(said.ends_with(expected), "{moves}: {said}");
    }
}

#[test]
fn each_kind_of_review_has_its_words() {
    for (board, moves, resigns, expected) in [
        (
            "3x3",
            "1 4 2 5 3",
            false,
            "Bob's move 2 (a2) lost the game; b2 was safe. Bob's last move left c1 unblocked.",
        ),
        (
            "3x3",
            "2 5 8 1 9 7 4 3",
            false,
            "Ann's move 3 (b3) lost the game; a1 was safe.\nBob's a3 made two threats: c1 and a2.",
        ),
        ("3x3", "1 4 2 5 6 3 7 8 9", false, "Ann's move 5 (c2) missed a win; c1 would have won."),
        ("3x3", "1 5", true, "Ann gave up a game that was not lost."),
        (
            "4x4/3",
            "b2 a1 c2 a2 d2",
            false,
            "For Bob this board was lost from the start: the opener can always win.",
        ),
    ] {
        let mut controller = example(board, moves);
        if resigns {
            controller.act(Action::Resign).unwrap();
        }
        let (mut coach, game) = (Coach::default(), controller.game());
        coach.accept(coach.job(game).unwrap().run(&mut |_| Continue(()), &mut drop), game);
        let said = Vec::from_iter(words::review(&coach, &controller).iter().map(|it| it.join(" ")))
            .join("\n");
        assert!(said.starts_with(expected), "{moves}: {said}");
    }
}

#[test]
fn values_list_the_quickest_first_and_leave_out_what_has_nothing() {
    let values = |board, moves| {
        let controller = example(board, moves);
        words::values(&engine::values(controller.game().board(), 1, &mut |_| Continue(())))
    };
    assert_eq!(
        values("3x3", "1 4 2 5"),
        ["Wins: c1 (in 1)", "Draws: c2", "Loses: a3 (in 1), b3 (in 1), c3 (in 1)"]
    );
    assert_eq!(values("gomoku", ""), ["Not proven: 225 squares; best guess h8"]);
}

#[test]
fn a_proof_of_a_move_holds_in_the_next_position_and_in_the_graph() {
    use crate::coach::{Answer, Job, LookBack};
    use crate::engine::{Chance, MoveValue, Value};
    let controller = example("gomoku", "h8 a1");
    let mut look_back = LookBack::new(controller.game(), None);
    look_back.go_to(1);
    let mut analysis = engine::values(look_back.board(), 1, &mut |_| Continue(()));
    analysis.moves.insert(controller.game().moves()[1], MoveValue::Loses(None));
    look_back.accept(Answer::Studied(None, analysis));
    look_back.go_to(2);
    let x = crate::game::Mark::X;
    assert_eq!(look_back.chances()[2], Some(Chance::Win(x)));
    assert!(look_back.jobs().contains(&Job::Study(look_back.board().clone(), Value::Win(x))));
}
