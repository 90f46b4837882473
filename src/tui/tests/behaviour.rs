use super::*;

const NORMAL: (u16, u16) = (80, 24);

fn moves_after(keys: &str) -> String {
    let mut session = two_people("");
    Window::playing(&mut session, NORMAL).press(keys);
    moves(&session)
}

#[test]
fn every_way_of_choosing_a_square_works() {
    assert_eq!(moves_after("\n↑ ←\n"), "b2 b1 a1");
    assert_eq!(moves_after("hj\nKKLL\n"), "a3 c1");
    assert_eq!(moves_after("↓↓↓→→→←\n"), "b3");
    assert_eq!(moves_after("37"), "c1 a3");
    assert_eq!(moves_after("b2C1a3"), "b2 c1 a3");
    assert_eq!(moves_after("159UuR"), "a1 b2");
}

#[test]
fn a_row_never_counts_as_a_box_number() {
    assert_eq!(moves_after("b5d2a0"), "");
    assert_eq!(moves_after("b\x1b2"), "b1");
}

#[test]
fn on_a_larger_board_a_name_moves_the_cursor_even_if_its_letter_is_a_key() {
    for (keys, expected) in [
        ("5b2", ""),
        ("k3\n", "k3"),
        ("H10\nl1 j15\na1\n", "h10 l1 j15 a1"),
        ("i12\n", "i12"),
        ("kk\n", "h10"),
        ("c3→\n", "d3"),
        ("k16\n", ""),
        ("k123\n", ""),
        ("z3\n", ""),
    ] {
        let mut session = example(Rules::GOMOKU, [None, None], "");
        Window::playing(&mut session, NORMAL).press(keys);
        assert_eq!(moves(&session), expected, "{keys}");
    }
}

#[test]
fn resigning_takes_a_second_key_and_on_a_dead_board_is_a_draw() {
    let mut session = two_people("1");
    let mut window = Window::playing(&mut session, NORMAL);
    window.press("x");
    window.shows("Give up this game, Bob?");
    window.press("5y");
    window.shows("Bob's turn (O)");
    window.press("xy");
    window.shows("Bob resigns. Ann wins! Congratulations!");
    window.press("u");
    window.shows("Ann plays X at a1");

    let mut session =
        example(Rules::new(4, 4, 4).unwrap(), [None, None], "a1 c1 c2 b2 b3 d3 d4 a4");
    let mut window = Window::playing(&mut session, NORMAL);
    window.shows("Nobody can win");
    window.press("xy");
    window.shows("It's a draw.");
}

#[test]
fn every_row_of_set_up_can_be_reached_in_the_smallest_window() {
    let mut session = nobody();
    let mut window = Window::open(&mut session, &Mark::BOTH, COLOUR, (24, 10));
    for row in ["O name", "X is", "O is", "Board"] {
        window.press("\t");
        window.shows(&format!("> {row}"));
    }
    window.press("\t\t");
    window.shows("> Games");
    window.press("\n");
    window.shows("No games yet");
    window.press("\x1b");
    window.shows("> Games");
}

#[test]
fn a_taken_square_is_refused_in_words_at_every_size() {
    for size in [NORMAL, (40, 14), (24, 10)] {
        let mut session = two_people("b2");
        let mut window = Window::playing(&mut session, size);
        window.press("\n");
        window.shows("b2 is already taken");
        window.shows("Bob's turn (O)");
    }
}

#[test]
fn a_click_plays_the_square_drawn_there_at_every_scale() {
    for size in [(120, 40), NORMAL, (40, 14), (24, 10)] {
        let mut session = two_people("");
        let mut window = Window::playing(&mut session, size);
        window.click("9");
        window.click("4");
        window.click("turn");
        window.shows("Bob plays O at a2");
        assert_eq!(session.controller().game().moves()[0].to_string(), "c3");
    }
}

#[test]
fn a_double_tap_cannot_wipe_the_result() {
    let mut session = two_people("1 4 2 5");
    let mut window = Window::playing(&mut session, NORMAL);
    window.now += Duration::from_secs(60);
    window.press("↑→\n\n ");
    window.now += Duration::from_millis(499);
    window.press("\n\x1b");
    window.shows("Ann wins! Congratulations!");
    window.now += Duration::from_millis(1);
    window.press("\n");
    window.shows("Bob's turn (O)");
    window.press("\n");
    window.shows("Bob plays O at b2");
}

#[test]
fn play_again_takes_keys_and_clicks() {
    let mut session = two_people("1 4 2 5 3");
    let mut window = Window::playing(&mut session, NORMAL);
    window.now += Duration::from_secs(1);
    assert_eq!(window.press("→\n"), Some(Request::Quit));
    assert_eq!(window.press("N"), Some(Request::Quit));
    assert_eq!(window.click("No"), Some(Request::Quit));
    assert_eq!(window.click("Yes"), None);
    window.shows("1 win");
    window.press("14253y");
    window.shows("Ann's turn (X)");
}

#[test]
fn the_result_does_not_wait_for_the_review_and_undo_walks_back_to_the_mistake() {
    let mut session = two_people("1 4 2 5");
    let mut window = Window::playing(&mut session, NORMAL);
    window.press("3");
    window.shows("Play again?");
    window.lacks("lost");
    window.finish_searches();
    window.shows("t retry");
    window.press("uuuu");
    window.shows("This is move 2");
    window.shows("0 wins");
    window.press("\n");
    window.shows("Bob plays O at b2");
    window.lacks("lost");
}

#[test]
fn a_hint_marks_its_square_and_moves_the_cursor_there() {
    let mut session = two_people("1 4 2 5");
    let mut window = Window::playing(&mut session, NORMAL);
    window.press("i");
    window.finish_searches();
    window.shows("Hint: you can");
    window.lacks("c1");
    window.press("\t");
    window.shows("Hint: c1.");
    window.shows("█    hint    █");
    window.press("\n");
    window.shows("Ann wins!");
}

#[test]
fn your_mark_is_drawn_and_undo_works_while_the_computer_thinks() {
    let mut session = example(Rules::default(), [None, Some(Level::Hard)], "");
    let mut window = Window::playing(&mut session, NORMAL);
    window.press("1");
    window.shows("Ann plays X at a1");
    window.shows("Bob is thinking");
    let abandoned = window.jobs().remove(0);
    window.press("u");
    window.answer(&abandoned);
    assert_eq!(session.controller().game().moves(), []);
}

#[test]
fn two_computers_play_slowly_enough_to_watch() {
    let mut session = example(Rules::default(), [Some(Level::Hard); 2], "");
    let mut window = Window::playing(&mut session, NORMAL);
    let mut pauses = 0;
    while let Some(pause) = {
        window.sync();
        window.app.needs().timeout
    } {
        pauses += 1;
        window.now += pause;
        window.finish_searches();
    }
    assert_eq!(pauses, 9);
    window.shows("It's a draw.");
}

#[test]
fn nothing_is_played_out_of_sight() {
    let mut session = two_people("1");
    let mut window = Window::playing(&mut session, NORMAL);
    window.press("?5u\x1b");
    window.send(Input::Paste("5\n".to_owned()));
    window.resize(23, 10);
    window.press("5\nu");
    window.shows("too small");
    window.shows("24x10");
    assert_eq!(window.press("q"), Some(Request::Quit));
    assert_eq!(session.controller().game(), two_people("1").controller().game());
}

#[test]
fn a_board_that_does_not_fit_can_be_changed() {
    let mut session = example(Rules::new(15, 15, 5).unwrap(), [None, None], "");
    let mut window = Window::playing(&mut session, (40, 14));
    window.shows("35x19");
    window.shows("s set-up");
    window.press("s\t\t\t\t→\n");
    window.shows("Ann's turn (X)");
}

#[test]
fn the_moves_are_listed_wherever_there_is_room() {
    for size in [NORMAL, (80, 16), (100, 50), (300, 80)] {
        Window::playing(&mut two_people("1 5"), size).shows("2  O b2");
    }
}

#[test]
fn the_help_scrolls_to_its_last_key_in_a_small_window() {
    let mut session = two_people("");
    let mut window = Window::playing(&mut session, (24, 10));
    window.press("?");
    window.lacks("Ctrl-L");
    window.press(&"↓".repeat(30));
    window.shows("Ctrl-L");
    window.press("?");
    window.shows("Ann's turn (X)");
}

#[test]
fn two_names_and_two_enters_start_a_game() {
    let mut session = nobody();
    let mut window = Window::open(&mut session, &Mark::BOTH, COLOUR, NORMAL);
    assert_eq!(window.press("\x1bq?s\nhjkl u\n"), None);
    window.shows("q?s's turn (X)");
    window.shows("hjkl u");
}

#[test]
fn a_name_is_edited_by_visible_characters_with_the_caret_after_it() {
    for (name, columns) in [("李明", 4), ("Jose\u{301}", 4), ("Zoë 🎲", 6), ("👩‍👩‍👧", 2)]
    {
        let mut session = nobody();
        let mut window = Window::open(&mut session, &Mark::BOTH, COLOUR, NORMAL);
        window.press(&format!("{name}{name}"));
        window.press(
            &"⌫".repeat(unicode_segmentation::UnicodeSegmentation::graphemes(name, true).count()),
        );
        let start = window.find(name).unwrap();
        window.terminal.backend_mut().assert_cursor_position((start.x + columns, start.y));
        window.press("\n\n");
        assert_eq!(session.controller().game().name(Mark::X), name);
    }
}

#[test]
fn a_paste_is_text_in_one_field() {
    let mut session = nobody();
    let mut window = Window::open(&mut session, &Mark::BOTH, COLOUR, NORMAL);
    window.send(Input::Paste("Ann\nBob\n5\x1b[2J\u{202e}\n".to_owned()));
    window.press("\n");
    window.send(Input::Paste("b".repeat(100_000)));
    window.shows("40 characters");
    window.press("\n");
    assert_eq!(
        session.controller().game().names(),
        &PerMark::new("Ann Bob 5[2J".to_owned(), "b".repeat(40))
    );
    assert_eq!(session.controller().game().moves(), []);
}

#[test]
fn players_and_board_are_chosen_by_keys_or_clicks() {
    let chosen = |size, choose: fn(&mut Window<'_>)| {
        let mut session = nobody();
        let mut window = Window::open(&mut session, &Mark::BOTH, COLOUR, size);
        choose(&mut window);
        window.shows("Computer's turn (X)");
        (session.controller().seats()[Mark::X].player.level(), session.controller().game().rules())
    };
    let expected = (Some(Level::Medium), Rules::new(5, 5, 4).unwrap());
    assert_eq!(chosen(NORMAL, |window| assert_eq!(window.press("\t\t→→↓↓←←\n"), None)), expected);
    let click_options = |window: &mut Window<'_>| {
        for words in ["Medium", "5x5", "Start"] {
            window.click(words);
        }
    };
    assert_eq!(chosen(NORMAL, click_options), expected);
    assert_eq!(chosen((50, 14), click_options), expected);
    let click_arrows = |window: &mut Window<'_>| {
        for words in ["< [Person]", "< [Hard]", "< [3x3]", "< [Gomoku]", "Start"] {
            window.click(words);
        }
    };
    assert_eq!(chosen((24, 12), click_arrows), expected);
}

#[test]
fn set_up_keeps_the_board_and_moves_that_the_flags_chose() {
    let rules = Rules::new(7, 6, 5).unwrap();
    let mut session = example(rules, [None, None], "a1 b1");
    let mut window = Window::open(&mut session, &Mark::BOTH, COLOUR, NORMAL);
    window.press("\t\t\t→\t→");
    window.shows("This starts a new match.");
    window.press("←\n");
    assert_eq!(
        (session.controller().game().rules(), session.controller().game().moves().len()),
        (rules, 2)
    );
}

#[test]
fn coming_back_to_set_up_loses_nothing_unannounced() {
    let mut session = two_people("1 4 2 5 3");
    let mut window = Window::playing(&mut session, NORMAL);
    window.press("y5s⌫⌫⌫Zoë\t\t→");
    window.shows("This starts a new match.");
    window.press("\x1bsa");
    window.lacks("new match");
    window.press("\n\n");
    for kept in ["Anna's turn (X)", "Bob plays O at b2", "1 win"] {
        window.shows(kept);
    }
    window.press("s\t\t\t→\n");
    window.lacks("1 win");
    window.lacks("plays");
}

#[test]
fn tab_is_the_hint_and_so_is_i_unless_it_is_a_column() {
    let five = Rules::new(5, 5, 4).unwrap();
    for (rules, key, is_hint) in [
        (five, "i", true),
        (five, "\t", true),
        (Rules::GOMOKU, "I", false),
        (Rules::ultimate(), "i", false),
    ] {
        let mut session = example(rules, [None, None], "");
        let mut window = Window::playing(&mut session, NORMAL);
        window.press(key);
        assert_eq!(window.jobs().len(), usize::from(is_hint), "{key:?} on {rules:?}");
    }
}
