use ratatui::layout::Margin;
use ratatui::widgets::Widget;

use super::*;
use crate::tui::widgets::grid::{Geometry, Grid, Picture, Scale};

#[track_caller]
pub fn assert_picture(window: &mut Window<'_>, picture: &str) {
    let drawn = format!("\n{}\n", window.rows().join("\n"));
    assert!(drawn == picture, "the screen is{drawn}");
}

#[test]
fn set_up() {
    let mut session = nobody();
    let mut window = Window::open(&mut session, &Mark::BOTH, COLOUR, (80, 24));
    window.press("Ann\n");
    assert_picture(
        &mut window,
        "

           ▀▀██▀▀ ██ ▄█▀▀▀    ▀▀██▀▀ ▄█▀█▄ ▄█▀▀▀    ▀▀██▀▀ ▄█▀█▄ ██▀▀▀
             ██   ██ ██         ██   ██▄██ ██         ██   ██ ██ ██▀▀
             ██   ██ ▀█▄▄▄      ██   ██ ██ ▀█▄▄▄      ██   ▀█▄█▀ ██▄▄▄

                       ╭───────────────────────────────────────────╮
              X name   │ Ann                                       │
                       ╰───────────────────────────────────────────╯
                       ┏━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━┓
            > O name   ┃ Player O                                  ┃
                       ┗━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━┛
              X is     [Person]  Easy   Medium   Hard
              O is     [Person]  Easy   Medium   Hard
              Board    [3x3]  Ultimate   4x4   5x5   Gomoku
                        3 in a row: the classic

                                  [   Start   ]

              Games     Who has beaten whom, and every game played
              Puzzles   Find the move that wins
              Host      Invite a friend on another computer
              Join      Take up a friend's invitation

                      Enter next  Tab move on  Ctrl-C quit
",
    );
}

#[test]
fn a_game_in_progress() {
    assert_picture(
        &mut Window::playing(&mut two_people("1 5 9"), (80, 24)),
        "
                                 Bob's turn (O)
                          a            b            c
 ╭───── X ─────╮    ╭────────────┬────────────┬────────────╮    ┏━━━━━ O ━━━━━┓
 │     Ann     │    │  ▄▄    ▄▄  │            │            │    ┃     Bob     ┃
 │   0 wins    │    │   ▀█▄▄█▀   │            │            │    ┃   0 wins    ┃
 │   0 draws   │  1 │     ██     │     2      │     3      │    ┃   0 draws   ┃
 ╰─────────────╯    │   ▄█▀▀█▄   │            │            │    ┗━━━━━━━━━━━━━┛
                    │  ▀▀    ▀▀  │            │            │
      Moves         ├────────────█▀▀▀▀▀▀▀▀▀▀▀▀█────────────┤
    1  X a1         │            █    ▄▄▄▄    █            │
    2  O b2         │            █  ▄█▀  ▀█▄  █            │
    3  X c3       2 │     4      █  ██    ██  █     6      │
                    │            █  ▀█▄  ▄█▀  █            │
                    │            █    ▀▀▀▀    █            │
                    ├────────────█▄▄▄▄▄▄▄▄▄▄▄▄█────────────┤
                    │            │            │  ▄▄    ▄▄ •│
                    │            │            │   ▀█▄▄█▀   │
                  3 │     7      │     8      │     ██     │
                    │            │            │   ▄█▀▀█▄   │
                    │            │            │  ▀▀    ▀▀  │
                    ╰────────────┴────────────┴────────────╯
                               Ann plays X at c3

      arrows move  Enter place  u undo  Tab hint  s set-up  ? help  q quit
",
    );
}

#[test]
fn a_win_in_a_small_window() {
    assert_picture(
        &mut Window::playing(&mut two_people("1 2 5 3 9"), (40, 14)),
        "

       Ann wins! Congratulations!
                a   b   c
              ╔═══╗───┬───╮
            1 ║ X ║ O │ O │
              ╚═══╬═══╗───┤
            2 │ 4 ║ X ║ 6 │
              ├───╚═══╬═══╗
            3 │ 7 │ 8 ║(X)║
              ╰───┴───╚═══╝
Bob's move 2 (b1) lost the game; b2 was
                 safe.
         Ann 1, Bob 0, draws 0
       Play again?  [ Yes ]   No
",
    );
}

#[test]
fn the_smallest_window() {
    assert_picture(
        &mut Window::playing(&mut two_people("1 9"), (24, 10)),
        "
     Ann's turn (X)
      ╭─a─┬─b─┬─c─╮
    1 │ X │ 2 │ 3 │
      ├───╆━━━╅───┤
    2 │ 4 ┃ 5 ┃ 6 │
      ├───╄━━━╃───┤
    3 │ 7 │ 8 │(O)│
      ╰───┴───┴───╯
   Bob plays O at c3
     ? help  q quit
",
    );
}

#[test]
fn ascii() {
    let theme = Theme { glyphs: &theme::ASCII, has_colour: true };
    assert_picture(
        &mut Window::open(&mut two_people("1 3"), &[], theme, (50, 24)),
        "

                  Ann's turn (X)
             a          b          c
        +----------+----------+----------+
        | XX    XX |          |  OOOOOO <|
      1 |   XXXX   |    2     | OO    OO |
        |   XXXX   |          | OO    OO |
        | XX    XX |          |  OOOOOO  |
        +----------############----------+
        |          #          #          |
      2 |    4     #    5     #    6     |
        |          #          #          |
        |          #          #          |
        +----------############----------+
        |          |          |          |
      3 |    7     |    8     |    9     |
        |          |          |          |
        |          |          |          |
        +----------+----------+----------+
                Bob plays O at c1
              Ann 0, Bob 0, draws 0


 arrows move  Enter place  u undo  ? help  q quit
",
    );
}

#[test]
fn gomoku() {
    let mut session = example(Rules::new(15, 15, 5).unwrap(), [None, None], "g7 o15 k8");
    assert_picture(
        &mut Window::playing(&mut session, (80, 24)),
        "

                                 Bob's turn (O)
  ╭────── ● X ──────╮                                       ┏━━━━━━ ■ O ━━━━━━┓
  │       Ann       │                                       ┃       Bob       ┃
  │     0 wins      │     a b c d e f g h i j k l m n o     ┃     0 wins      ┃
  │     0 draws     │  15 ╭─┬─┬─┬─┬─┬─┬─┬─┬─┬─┬─┬─┬─┬─■     ┃     0 draws     ┃
  ╰─────────────────╯  14 ├─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┤     ┗━━━━━━━━━━━━━━━━━┛
                       13 ├─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┤
         Moves         12 ├─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┤
       1  X g7         11 ├─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┤
       2  O o15        10 ├─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┤
       3  X k8          9 ├─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┤
                        8 ├─┼─┼─┼─┼─┼─┼━+━┼─┼(●)┼─┼─┼─┤
                        7 ├─┼─┼─┼─┼─┼─●─┼─┼─┼─┼─┼─┼─┼─┤
                        6 ├─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┤
                        5 ├─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┤
                        4 ├─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┤
                        3 ├─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┤
                        2 ├─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┤
                        1 ╰─┴─┴─┴─┴─┴─┴─┴─┴─┴─┴─┴─┴─┴─╯

                               Ann plays X at k8

      arrows move  Enter place  u undo  Tab hint  s set-up  ? help  q quit
",
    );
}

/// Only symbols are compared, so neither colour nor any other attribute can be the cue.
#[test]
fn cursor_last_move_and_winning_line_differ_from_other_squares_without_colour() {
    for (rules, won) in [
        (Rules::new(7, 5, 3).unwrap(), "f2 a5 b2 c5 b3 e5 b4"),
        (Rules::GOMOKU, "f2 a9 b2 c9 b3 e9 b4 g9 b5 i9 b6"),
    ] {
        let square = |name| rules.parse_square(name).unwrap();
        let game = |moves| Game::new(rules, Mark::X).with_moves(moves).unwrap();
        let (playing, won) = (game("b2 a5 d2 c5 f2"), game(won));

        let styles = |scale| [(&theme::UNICODE, scale), (&theme::ASCII, scale)];
        for (glyphs, scale) in Scale::all(rules, 50).flat_map(styles) {
            let look_of = |game: &Game, cursor, name| {
                let area = Rect::from(scale.size(rules));
                let mut buffer = Buffer::empty(area);
                let (board, is_over) = (game.board(), game.is_over());
                let picture = Picture { is_over, cursor, ..Picture::of(board) };
                Grid { picture: &picture, scale, glyphs }.render(area, &mut buffer);
                let surround = Geometry { rules, scale, area }.square(square(name));
                let surround =
                    surround.outer(Margin::new(1, u16::from(matches!(scale, Scale::Ruled { .. }))));
                surround.positions().map(|position| buffer[position].symbol()).collect::<String>()
            };
            let cursor = Some(square("d2"));
            let plain = look_of(&playing, cursor, "b2");
            assert_eq!(plain, look_of(&playing, None, "d2"));
            let mut looks =
                vec![plain, look_of(&playing, cursor, "d2"), look_of(&playing, cursor, "f2")];
            looks.dedup();
            assert!(looks.len() == 3 && looks[0] != looks[2], "{scale:?}: {looks:?}");
            for name in ["b2", "b3", "b4"] {
                assert_ne!(look_of(&won, None, name), looks[0], "{scale:?}: {name}");
            }
            assert_eq!(look_of(&won, None, "f2"), looks[0]);
        }
    }
}

#[test]
fn no_mark_is_dimmed_when_the_game_ends() {
    let mut session = example(Rules::GOMOKU, [None, None], "f2 a9 b2 c9 b3 e9 b4 g9 b5 i9 b6");
    let drawn = Window::playing(&mut session, (40, 24)).draw();
    let stones =
        Vec::from_iter(drawn.content[..40 * 19].iter().filter(|cell| "●■".contains(cell.symbol())));
    assert_eq!(stones.len(), 11);
    assert!(stones.iter().all(|cell| !cell.modifier.contains(ratatui::style::Modifier::DIM)));
}

#[test]
fn a_win_at_gomoku_changes_no_stone() {
    for size in [(80, 24), (120, 35), (160, 50)] {
        let mut session = example(Rules::GOMOKU, [None, None], "d4 a9 e5 c9 f6 e9 g7 g9");
        let mut window = Window::playing(&mut session, size);
        let red_cells = |window: &mut Window<'_>| {
            let buffer = window.draw();
            let red = theme::mark(Mark::X).fg;
            let is_stone = |at: &Position| {
                Some(buffer[*at].fg) == red && "●█▄▀▐▌▟▙▝▘".contains(buffer[*at].symbol())
            };
            buffer.area.inner(Margin::new(size.0 / 3, 0)).positions().filter(is_stone).count()
        };
        let four = red_cells(&mut window);
        window.press("\n");
        window.shows("Ann wins!");
        assert_eq!(red_cells(&mut window), four / 4 * 5, "{size:?}");
    }
}
