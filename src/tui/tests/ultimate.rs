use super::pictures::assert_picture;
use super::*;

/// X has just taken board 5, and O is sent to board 3.
const TAKEN: &str = "5-1 5 2 5 3";
/// O has a free move.
const FREE: &str = "5-1 5 2 5 3 4 5";

fn session(moves: &str) -> Session {
    example(Rules::ultimate(), [None, None], moves)
}

fn played_after(moves: &str, keys: &str) -> String {
    let mut session = session(moves);
    let before = session.controller().game().moves().len();
    Window::playing(&mut session, (80, 24)).press(keys);
    let played = session.controller().game().moves()[before..].iter();
    Vec::from_iter(played.map(|it| format!("{}-{}", it.board(), it.inner()))).join(" ")
}

#[test]
fn digits_are_boxes_and_on_a_free_move_the_first_picks_the_board() {
    assert_eq!(played_after("", "5379"), "5-3 3-7 7-9");
    assert_eq!(played_after(FREE, "9\x1b81"), "8-1");
    assert_eq!(played_after(FREE, "5091"), "9-1");
}

#[test]
fn a_row_after_a_columns_letter_never_counts_as_a_box() {
    assert_eq!(played_after(TAKEN, "g3\n5"), "3-7 7-5");
    assert_eq!(played_after(TAKEN, "a1\n"), "");
    assert_eq!(played_after(TAKEN, "a15"), "3-5");
    assert_eq!(played_after(TAKEN, "h2"), "");
    assert_eq!(played_after(TAKEN, "h2\n"), "3-5");
    assert_eq!(played_after(TAKEN, "i3"), "");
    assert_eq!(played_after(TAKEN, "i3\n"), "3-9");
    assert_eq!(played_after(TAKEN, "k2"), "3-2");
}

#[test]
fn the_cursor_starts_in_the_forced_boards_centre_and_stays_where_it_may_play() {
    assert_eq!(played_after(TAKEN, "\n"), "3-5");
    assert_eq!(played_after(TAKEN, "←←←↓↓↓\n"), "3-7");
    assert_eq!(played_after(FREE, "4\x1b→→\n"), "6-4");
    assert_eq!(played_after(FREE, "9↑↑↑←←←\n"), "9-1");
}

#[test]
fn the_words_say_where_to_play_and_where_a_move_leads() {
    let mut session = session(TAKEN);
    let mut window = Window::playing(&mut session, (80, 24));
    window.shows("Ann plays X at f4 (board 5, box 3). Ann takes board 5");
    window.shows("This box gives Ann a free move.");
    window.press("↑");
    window.shows("This box sends Ann to board 2.");
    window.send(Input::Click(Position::new(23, 3)));
    window.shows("You must play in board 3.");
    window.press("?");
    window.shows("Three in a row takes a small board");
}

#[test]
fn at_80_by_24() {
    let mut session = session(TAKEN);
    let mut window = Window::playing(&mut session, (80, 24));
    window.press("↓");
    assert_picture(
        &mut window,
        "
                            Bob's turn (O): board 3
                        a   b   c   d   e   f   g   h   i
  ╭───── X ──────╮    ╭──── 1 ────┬──── 2 ────┲━━━━ 3 ━━━━┓    ┏━━━━━ O ━━━━━━┓
  │      Ann     │  1 │   │   │   │   │   │   ┃ 1 │ 2 │ 3 ┃    ┃      Bob     ┃
  │    0 wins    │    │ ──┼───┼── │ ──┼───┼── ┃ ──┼───┼── ┃    ┃    0 wins    ┃
  │    0 draws   │  2 │   │ O │   │   │ O │   ┃ 4 │ 5 │ 6 ┃    ┃    0 draws   ┃
  ╰──────────────╯    │ ──┼───┼── │ ──┼───┼── ┃ ──┼───┼── ┃    ┗━━━━━━━━━━━━━━┛
                    3 │   │   │   │   │   │   ┃ 7 │[8]│ 9 ┃
       Moves          ├──── 4 ────┼───────────╄━━━━ 6 ━━━━┩    Play inside the
      1  X d4       4 │   │   │   │  ▄▄   ▄▄ •│   │   │   │    heavy frame.
      2  O b2         │ ──┼───┼── │   ▀█▄█▀   │ ──┼───┼── │
      3  X e4       5 │   │   │   │     █     │   │   │   │    Your box picks
      4  O e2         │ ──┼───┼── │   ▄█▀█▄   │ ──┼───┼── │    their board: the
      5  X f4       6 │   │   │   │  ▀▀   ▀▀  │   │   │   │    one with double
                      ├──── 7 ────┼──── 8 ────┼──── 9 ────┤    lines.
                    7 │   │   │   │   ║   ║   │   │   │   │
                      │ ──┼───┼── │ ══╬═══╬══ │ ──┼───┼── │    Three boards in
                    8 │   │   │   │   ║   ║   │   │   │   │    a row win.
                      │ ──┼───┼── │ ══╬═══╬══ │ ──┼───┼── │
                    9 │   │   │   │   ║   ║   │   │   │   │
                      ╰───────────┴───────────┴───────────╯
             Ann plays X at f4 (board 5, box 3). Ann takes board 5
                         This box sends Ann to board 8.
      arrows move  Enter place  u undo  Tab hint  s set-up  ? help  q quit
",
    );
}

#[test]
fn at_40_by_16() {
    let mut session = session(TAKEN);
    let mut window = Window::playing(&mut session, (40, 16));
    window.press("↓");
    assert_picture(
        &mut window,
        "
        Bob's turn (O): board 3
     ╭─── 1 ───┬─── 2 ───┲━━━ 3 ━━━┓
   1 │ ·  ·  · │ ·  ·  · ┃ 1  2  3 ┃
   2 │ ·  O  · │ ·  O  · ┃ 4  5  6 ┃
   3 │ ·  ·  · │ ·  ·  · ┃ 7 [8] 9 ┃
     ├─── 4 ───┼─────────╄━━━ 6 ━━━┩
   4 │ ·  ·  · │  ▀▄ ▄▀ •│ ·  ·  · │
   5 │ ·  ·  · │    █    │ ·  ·  · │
   6 │ ·  ·  · │  ▄▀ ▀▄  │ ·  ·  · │
     ├─── 7 ───╔═══ 8 ═══╗─── 9 ───┤
   7 │ ·  ·  · ║ ·  ·  · ║ ·  ·  · │
   8 │ ·  ·  · ║ ·  ·  · ║ ·  ·  · │
   9 │ ·  ·  · ║ ·  ·  · ║ ·  ·  · │
     ╰─a──b──c─╚═d══e══f═╝─g──h──i─╯
     This box sends Ann to board 8.
arrows move  Enter place  ? help  q quit
",
    );
}
