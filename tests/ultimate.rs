//! The rules of Ultimate, through the public API, against a referee that looks only at the marks.

use std::collections::HashSet;

use tictactoe::{Game, Mark, MoveError, Rules, Square, Status};

const LINES: [[u8; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

fn square(board: u8, inner: u8) -> Square {
    Rules::ultimate().square(board % 3 * 3 + inner % 3, board / 3 * 3 + inner / 3).unwrap()
}

fn three_in_a_row(holder: impl Fn(u8) -> Option<Mark>) -> Option<Mark> {
    let holds = |line: &[u8; 3]| {
        holder(line[0]).filter(|&it| line.iter().all(|&at| holder(at) == Some(it)))
    };
    LINES.iter().find_map(holds)
}

fn owner(game: &Game, board: u8) -> Option<Mark> {
    three_in_a_row(|inner| game.mark_at(square(board, inner)))
}

/// None once the board is won.
fn free(game: &Game, board: u8) -> Vec<Square> {
    let squares = (0..9).map(|inner| square(board, inner));
    squares.filter(|&it| game.mark_at(it).is_none() && owner(game, board).is_none()).collect()
}

#[test]
fn the_move_counts_are_the_published_ones() {
    fn count(game: &mut Game, depth: u8) -> usize {
        let moves = game.legal_moves();
        let deeper = |square| {
            game.play(square).unwrap();
            let found = count(game, depth - 1);
            game.undo();
            found
        };
        if depth == 1 { moves.len() } else { moves.into_iter().map(deeper).sum() }
    }
    let counts =
        [1, 2, 3, 4, 5].map(|depth| count(&mut Game::new(Rules::ultimate(), Mark::X), depth));
    assert_eq!(counts, [81, 720, 6_336, 55_080, 473_256]);
}

/// Each case that other programs have got wrong must come up, or the test fails.
#[test]
fn random_games_follow_the_rules_in_every_awkward_case() {
    let (mut rng, mut met) = (fastrand::Rng::with_seed(1), HashSet::new());
    for _ in 0..300 {
        let mut game = Game::new(Rules::ultimate(), Mark::O);
        let mut legal = game.legal_moves();
        while !legal.is_empty() {
            let (played, before) = (legal[rng.u32(..legal.len() as u32) as usize], game.clone());
            game.play(played).unwrap();
            let (board, sent) = (
                played.row() / 3 * 3 + played.column() / 3,
                played.row() % 3 * 3 + played.column() % 3,
            );
            let anywhere: Vec<_> = (0..9).flat_map(|board| free(&game, board)).collect();
            let winner = three_in_a_row(|board| owner(&game, board));

            legal = if free(&game, sent).is_empty() { anywhere.clone() } else { free(&game, sent) };
            legal.retain(|_| winner.is_none());
            legal.sort();
            assert_eq!(game.legal_moves(), legal);
            match (game.status(), winner) {
                (Status::Won(mark), Some(winner)) => {
                    assert_eq!((mark, game.winning_lines()[0].len()), (winner, 9));
                    met.extend(anywhere.is_empty().then_some("a win with the last open square"));
                }
                (Status::Draw, None) => {
                    assert_eq!(anywhere, []);
                    met.insert("every board finished");
                }
                (Status::Turn(_), None) if free(&game, sent).is_empty() => {
                    let unused =
                        (0..9).map(|it| square(sent, it)).find(|&it| game.mark_at(it).is_none());
                    if let Some(unused) = unused {
                        assert_eq!(game.play(unused), Err(MoveError::BoardFinished(sent + 1)));
                    }
                    met.insert(if owner(&game, sent).is_some() {
                        "sent to a won board"
                    } else {
                        "sent to a full board"
                    });
                }
                (Status::Turn(_), None) => {
                    if let Some(&elsewhere) = anywhere.iter().find(|it| !legal.contains(it)) {
                        assert_eq!(game.play(elsewhere), Err(MoveError::MustPlayIn(sent + 1)));
                    }
                }
                other => panic!("{other:?} in {game:?}"),
            }
            if owner(&game, board).is_some() {
                game.undo();
                assert_eq!(
                    (game.legal_moves(), game.status()),
                    (before.legal_moves(), before.status())
                );
                game.redo();
                met.insert("undo across a won board");
            }
        }
    }
    assert_eq!(met.len(), 5, "{met:?}");
}
