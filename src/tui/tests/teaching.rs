use super::pictures::assert_picture;
use super::*;
use crate::puzzles::Course;
use crate::session::Answer;

const FORKED: &str = "2 5 8 1 9 7 4 3";

#[test]
fn looking_back_at_a_mistake() {
    let mut session = two_people(FORKED);
    let mut window = Window::playing(&mut session, (80, 24));
    window.press("v⇤→→");
    assert_picture(
        &mut window,
        "
                Looking back: before move 3 of 8. Ann's turn (X)

        a            b            c           Ann's move 3 (b3) lost the game;
  ╭────────────┬────────────┬────────────╮    a1 was safe.
  │            │  ▄▄    ▄▄  │            │
  │            │   ▀█▄▄█▀   │            │
1 │   better   │     ██     │  = draws   │
  │  = draws   │   ▄█▀▀█▄   │            │
  │            │  ▀▀    ▀▀  │            │    Best for X
  ├────────────┼────────────┼────────────┤      a1  draws
  │            │    ▄▄▄▄   •│            │      c1  draws
  │            │  ▄█▀  ▀█▄  │            │      a3  draws
2 │  = draws   │  ██    ██  │  = draws   │    Play may go a1 c1 a3 a2 c2
  │            │  ▀█▄  ▄█▀  │            │
  │            │    ▀▀▀▀    │            │    Chances: X 50%, O 50% (draw)
  ├────────────┼────────────┼────────────┤    X wins
  │            │            │            │
  │            │            │            │
3 │  = draws   │   played   │  = draws   │      even ───────?───────────────────
  │            │  - loses   │            │                    ██████████████████
  │            │            │            │                    ██████████████████
  ╰────────────┴────────────┴────────────╯    O wins          ██████████████████
                                                            ^ now      ? mistake
          arrows step  Esc back  t play on  Enter try  ? help  q quit
",
    );
}

#[test]
fn the_final_board_is_the_same_before_and_after_the_review() {
    for size in [(80, 24), (120, 30)] {
        let mut session = two_people("5 2 1 9 7 4");
        let mut window = Window::playing(&mut session, size);
        let board = |window: &mut Window<'_>| {
            let middle = |row: String| {
                String::from_iter(
                    row.chars().chain([' '; 99]).skip(size.0 as usize / 2 - 21).take(42),
                )
            };
            Vec::from_iter(window.rows().into_iter().take(21).map(middle))
        };
        window.press("3");
        let before = board(&mut window);
        window.finish_searches();
        window.shows("Bob's move 2");
        window.lacks("threat");
        assert_eq!(board(&mut window), before);
    }
}

#[test]
fn looking_back_changes_nothing_until_t_plays_on() {
    let mut session = two_people(FORKED);
    let mut window = Window::playing(&mut session, (80, 24));
    window.press("v←←←5\nu⇤←→⇥→\x1b");
    window.shows("Bob wins!");
    window.press("v⇤→t");
    window.shows("Bob's turn (O)");
    window.shows("0 wins");
    assert_eq!(moves(&session), "b1");
}

#[test]
fn after_a_retry_every_word_is_about_the_position_shown() {
    let mut session = two_people("1 4 2 5 3");
    let mut window = Window::playing(&mut session, (120, 30));
    window.press("u");
    window.lacks("unblocked");
    window.shows("Press t");
    window.press("t");
    for words in ["This is move 2", "played", "better"] {
        window.shows(words);
    }
    window.lacks("   hint");
    assert_eq!(moves(&session), "a1");
}

#[test]
fn what_is_not_proven_is_marked_as_a_guess() {
    let mut session = example(Rules::GOMOKU, [None, None], "h8 h9");
    let mut window = Window::playing(&mut session, (80, 24));
    window.press("v");
    window.finish_searches();
    for words in ["Best for X", "about", "Play may go", "Chances: X", "~ guess"] {
        window.shows(words);
    }
    assert_eq!(window.rows().concat().matches('~').count(), 4);
    assert_eq!(window.jobs(), []);
}

#[test]
fn a_fork_is_drawn_where_it_stands_and_nowhere_else() {
    let mut session = two_people("5 2 1 9 7 4 3");
    let mut window = Window::playing(&mut session, (80, 24));
    window.press("v");
    window.shows("before move 2 of 7");
    window.press("→");
    for words in ["threat", "better", "played"] {
        window.lacks(words);
    }
    window.press("→→→");
    for words in ["A fork!", "threat", "┃", "╱"] {
        window.shows(words);
    }
    window.lacks("- loses");
    window.press("↑");
    window.shows("before move 2 of 7");
    window.click("^ now");
    window.click("? mistake");
    window.shows("move 5 of 7");
}

#[test]
fn a_variation_is_valued_and_dropped_or_played_on() {
    let mut session = example(Rules::CLASSIC, [None, Some(Level::Hard)], "5 2 1 9 7 4 3");
    let mut window = Window::playing(&mut session, (80, 24));
    window.press("va1\n→\n");
    window.shows("Another try after move 1. Bob's turn");
    window.shows("= draws");
    window.press("\x1b");
    window.shows("before move 2 of 7");
    window.press("19t");
    assert_eq!(moves(&session), "b2 a1 c3");
}

#[test]
fn words_that_a_small_window_cuts_are_whole_in_the_help() {
    let mut session = example(Rules::ultimate(), [None, None], "e5 e4");
    let mut window = Window::playing(&mut session, (40, 16));
    window.press("\t\t");
    window.finish_searches();
    window.shows("? more");
    window.press("?");
    window.shows("proven.");
}

#[test]
fn three_wins_in_a_row_offer_the_next_level() {
    let mut session = example(Rules::CLASSIC, [None, Some(Level::Easy)], "");
    let mut window = Window::playing(&mut session, (80, 24));
    for game in 0..3 {
        window.lacks("Press +");
        window.press(if game > 0 { "y" } else { "" });
        let (mut own, mut replies) = ("123".chars(), "457".chars());
        while window.find("Play again?").is_none() {
            match window.jobs().pop() {
                Some(job) => {
                    let square =
                        Rules::CLASSIC.parse_square(&replies.next().unwrap().to_string()).unwrap();
                    window.app.accept(&job, Answer::Move(square)).unwrap();
                }
                None => drop(window.press(&own.next().unwrap().to_string())),
            }
        }
    }
    window.shows("Press + to play medium");
    window.press("+");
    window.shows("medium");
    window.shows("0 wins");
}

#[test]
fn a_solution_is_played_out_and_another_step_is_a_key_away() {
    let mut session = nobody();
    session.start_puzzles(Course::ladder(1), Default::default());
    let mut window = Window::playing(&mut session, (80, 24));
    window.finish_searches();
    window.press("v");
    window.finish_searches();
    for words in ["Solution: ", "Play again?", "Puzzles solved: 0. Step 1 "] {
        window.shows(words);
    }
    window.press("+");
    window.finish_searches();
    window.shows("wins in 2");
    window.lacks("Player");
}

#[test]
fn a_puzzle_is_tried_refuted_solved_and_followed_by_the_next() {
    let mut session = nobody();
    let given = Some(two_people("1 4 2 5").controller().game().board().clone());
    session.start_puzzles(Course { given, ..Course::ladder(1) }, Default::default());
    let mut window = Window::playing(&mut session, (80, 24));
    window.shows("Puzzle: X wins in 1");
    window.press("u");
    window.shows("does not work in a puzzle");
    window.press("w9");
    window.shows("X plays at c3");
    window.finish_searches();
    window.shows("c3 does not win in 1: O answers at c2.");
    window.press("ii");
    window.finish_searches();
    window.press("\n");
    window.finish_searches();
    window.shows("Solved!");
    window.press("\n");
    window.shows("Play again?");
    window.press("y");
    window.shows("wins in 2");
}

#[test]
fn puzzles_open_from_set_up_and_can_be_cancelled_while_one_is_made() {
    let mut session = nobody();
    let mut window = Window::open(&mut session, &Mark::BOTH, COLOUR, (80, 24));
    window.press("Ann↑↑↑\n");
    window.shows("Making a puzzle");
    window.press("\x1b");
    window.shows("Ann");
    window.click("Puzzles");
    window.finish_searches();
    window.shows("wins in 1");
}

#[test]
fn a_square_in_column_i_gives_no_puzzle_away() {
    let mut session = nobody();
    let start = example(Rules::GOMOKU, [None, None], "e8 d8 f8 a1 g8 a3 h8 a5");
    let given = Some(start.controller().game().board().clone());
    session.start_puzzles(Course { given, ..Course::ladder(1) }, Default::default());
    let mut window = Window::playing(&mut session, (80, 24));
    window.press("i8");
    window.finish_searches();
    window.lacks("Hint");
    window.press("\n");
    window.finish_searches();
    window.shows("Solved!");
}
