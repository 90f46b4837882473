use crate::run;

const START: &str = "--x Ann --o Bob --board ultimate";

#[test]
fn every_move_says_its_board_and_every_refusal_its_reason() {
    run(&format!("{START} --no-grid"), "5\n5-1\na9\n5 2 5 3\nboard\nboard 2\n4\n5\ne5\n").says(&[
        "Ann's turn (X): any open board",
        "a board and a box like 5-3",
        "Ann plays X at d4 (board 5, box 1)\nBob's turn (O): board 1",
        "must play in board 1",
        "Ann plays X at f4 (board 5, box 3)\nAnn takes board 5\n",
        "You may play in board 3: free boxes 1, 2, 3, 4, 5, 6, 7, 8, 9.\nBoards won by Ann: 5.",
        "Board 2: free boxes 1, 2, 3, 4, 6, 7, 8, 9; O has 5.",
        "Bob's turn (O): any open board",
        "oard 5 is finished",
        "--board ultimate --moves 'd4 b2 e4 e2 f4 g2 b5'",
    ]);
}

#[test]
fn the_grid_follows_every_move() {
    let run = run(START, "f4\n");
    run.says(&[
        "   a b c   d e f   g h i\n",
        " 4 . . . | . . . | . . .\n",
        "------+",
        " 4 . . . | . . X | . . .\n",
    ]);
}

#[test]
fn two_computers_finish_a_game_that_differs_with_the_seed_and_solve_finds_its_last_move() {
    let game = |seed| {
        let out = run(
            &format!("--x-computer medium --o-computer easy --board ultimate --seed {seed}"),
            "",
        )
        .out;
        let moves = out.lines().filter_map(|line| Some(&line.split_once(" plays ")?.1[5..7]));
        (moves.collect::<Vec<_>>().join(" "), out.contains("Computer X wins."))
    };
    let (moves, has_x_won) = game(1);
    assert_ne!(moves, game(2).0);
    assert!(has_x_won);
    // The position before the winning move.
    let before = |plies: usize| format!("{}\n", &moves[..moves.len() - 3 * plies]);
    let answer = run("solve --board ultimate -", before(1)).out;
    let (value, square) = answer.trim_end().split_once('\t').unwrap();
    assert_eq!(value, "x");
    run(START, format!("{}{square}\n", before(1))).says(&["Ann wins!"]);
    assert!(run("solve --board ultimate --time 0.05 -", "\n").out.starts_with("unknown\t"));
}
