use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ratatui::style::Color;

use super::*;
use crate::tui::widgets::stage;

#[derive(Clone, Debug)]
enum Step {
    Press(String),
    Send(Input),
    Resize(u16, u16),
    Wait,
}

fn any_size() -> impl Strategy<Value = (u16, u16)> {
    prop_oneof![2 => (0..4u16, 0..4u16), 20 => (20..100u16, 8..34u16), 1 => (0..=500u16, 0..=200u16)]
}

fn any_step() -> impl Strategy<Value = Step> {
    prop_oneof![
        12 => "[↑↓←→\n\n\t\\x1b⌫ ⇤0-9a-dhjklurisyvtx?李]{1,6}".prop_map(Step::Press),
        1 => any::<char>().prop_map(|character| Step::Send(Input::Key(Key::Char(character)))),
        1 => any::<String>().prop_map(|text| Step::Send(Input::Paste(text))),
        4 => (0..90u16, 0..30u16).prop_map(|position| Step::Send(Input::Click(position.into()))),
        3 => any_size().prop_map(|(width, height)| Step::Resize(width, height)),
        3 => Just(Step::Wait),
    ]
}

fn any_controller() -> impl Strategy<Value = Controller> {
    let rules = prop_oneof![
        Just(Rules::default()),
        Just(Rules::ultimate()),
        Just(Rules::GOMOKU),
        (3..=15u8, 3..=15u8).prop_map(|(w, h)| Rules::new(w, h, 3).unwrap())
    ];
    let level = || prop::option::weighted(0.3, prop::sample::select(Level::ALL.to_vec()));
    (rules, level(), level()).prop_map(|(rules, x, o)| Controller::example(rules, [x, o], ""))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_events_at_any_size_cause_a_panic_or_an_illegal_game(
        controller in any_controller(),
        unnamed in prop::sample::subsequence(Mark::BOTH.to_vec(), 0..=1),
        size in any_size(),
        steps in prop::collection::vec(any_step(), 0..60),
    ) {
        let mut session = Session::new(controller);
        let mut window = Window::open(&mut session, &unnamed, COLOUR, size);
        for step in steps {
            match step {
                Step::Press(keys) => drop(window.press(&keys)),
                Step::Send(input) => drop(window.send(input)),
                Step::Resize(width, height) => window.resize(width, height),
                Step::Wait => {
                    window.now += Duration::from_secs(1);
                    // Cut short, since any answer will do.
                    for job in window.jobs() {
                        let answer = job.run(&mut |_| std::ops::ControlFlow::Break(()), &mut drop);
if let Some(answer) = answer { let _ = window.app.accept(&job, answer); }
                    }
                }
            }
            let drawn = window.draw();
            prop_assert!(drawn.content.iter().all(|cell| !cell.symbol().contains(char::is_control)));
        }

        let game = session.controller().game();
        let moves = game.moves();
        for square in game.rules().squares() {
            let mut turns = (0..moves.len()).filter(|&turn| moves[turn] == square);
            let mover = |turn| if turn % 2 == 0 { game.opener() } else { game.opener().opponent() };
            prop_assert_eq!((game.mark_at(square), None), (turns.next().map(mover), turns.next()));
        }
    }
}

#[test]
fn the_result_and_the_question_show_in_every_window_that_holds_the_board() {
    for (width, height) in [(3, 3), (4, 4), (9, 9), (15, 3), (3, 15), (15, 15)] {
        let rules = Rules::new(width, height, 3).unwrap();
        let mut session = example(rules, [None, None], "a1 a2 b1 b2 c1");
        let mut seats = session.controller().seats().clone();
        seats[Mark::X].name = "李".repeat(40).parse().unwrap();
        seats[Mark::O].name = "w".repeat(40).parse().unwrap();
        session.set_up(rules, seats);
        let smallest = stage::smallest(rules);
        let mut window = Window::playing(&mut session, (80, 24));
        for columns in (smallest.width..100).step_by(5) {
            for rows in smallest.height..30 {
                window.resize(columns, rows);
                let screen = window.rows().join("\n");
                for words in
                    ["wins!", "Congratulations!", "Play again?", "No", &format!("{height} ")]
                {
                    assert!(screen.contains(words), "no {words:?} at {columns}x{rows}:\n{screen}");
                }
            }
        }
    }
}

#[test]
fn every_board_fits_in_80_by_24_with_the_last_move_score_and_keys() {
    for (width, height) in (3..=15).flat_map(|width| (3..=15).map(move |height| (width, height))) {
        let mut session = example(Rules::new(width, height, 3).unwrap(), [None, None], "a1");
        let mut window = Window::playing(&mut session, (80, 24));
        for words in ["Bob's turn (O)", "Ann plays X at a1", "draws", "u undo"] {
            window.shows(words);
        }
    }
}

#[test]
fn ascii_and_no_colour_hold_on_every_screen() {
    let theme = Theme { glyphs: &theme::ASCII, has_colour: false };
    for size in [(120, 40), (80, 24), (40, 14), (24, 10), (9, 2)] {
        let wide = Rules::new(15, 15, 3).unwrap();
        for (rules, moves) in [
            (Rules::CLASSIC, "a1 a2 b1 b2"),
            (wide, "a1 a2 b1 b2"),
            (Rules::GOMOKU, "a1"),
            (Rules::ultimate(), "5-1 5 2 5 3 5"),
        ] {
            let mut session = example(rules, [None, None], moves);
            let mut window = Window::open(&mut session, &Mark::BOTH, theme, size);
            for keys in [" of the very long and winding name", "\t\t", "\n", "?", "\x1b\n", "v←"]
            {
                window.press(keys);
                if rules.line_length() == 3 && !rules.is_ultimate() {
                    window.finish_searches();
                }
                for cell in window.draw().content {
                    assert!(
                        cell.symbol().is_ascii()
                            && (cell.fg, cell.bg) == (Color::Reset, Color::Reset),
                        "{cell:?}"
                    );
                }
            }
        }
    }
}
