//! The steps between the levels, and how the lower ones do against simple players.

use std::ops::ControlFlow::Continue;

use fastrand::Rng;
use tictactoe::{Game, Level, Mark, Rules, Square, Status, computer_move};

const GAMES: u64 = 200;
const BOARDS: [&str; 5] = ["3x3", "5x5", "9x9", "gomoku", "ultimate"];

#[derive(Clone, Copy, Debug)]
pub enum Player {
    Computer(Level),
    Random,
    /// Takes a win, blocks a line, and otherwise plays beside a mark. At Ultimate, its lines are
    /// those of the small boards.
    Child,
}

pub fn level(number: u8) -> Player {
    Player::Computer(number.to_string().parse().unwrap())
}

pub fn lower_steps() {
    for board in BOARDS {
        report(board, Player::Random, level(1));
        report(board, Player::Child, level(1));
        report(board, Player::Child, level(4));
        for number in 2..=7 {
            report(board, level(number), level(number - 1));
        }
    }
}

pub fn top_step() {
    for board in BOARDS {
        report(board, level(8), level(7));
    }
}

/// Each player opens half of the games.
pub fn report(board: &str, first: Player, second: Player) {
    let (mut won, mut drawn, mut lost) = (0, 0, 0);
    for seed in 0..GAMES {
        let mut game = Game::new(board.parse().unwrap(), [Mark::X, Mark::O][seed as usize % 2]);
        let mut rng = Rng::with_seed(seed);
        while let Status::Turn(mark) = game.status() {
            let square = match if mark == Mark::X { first } else { second } {
                Player::Computer(level) => computer_move(&game, level, seed, |_| Continue(())),
                Player::Random => rng.choice(game.legal_moves()),
                Player::Child => rng.choice(childs_choices(&game, mark)),
            };
            game.play(square.unwrap()).unwrap();
        }
        match game.status() {
            Status::Won(Mark::X) => won += 1,
            Status::Won(Mark::O) => lost += 1,
            _ => drawn += 1,
        }
    }
    let score = f64::from(2 * won + drawn) * 50.0 / GAMES as f64;
    println!("{board}: {first:?} scores {score:.0}% against {second:?} (+{won} ={drawn} -{lost})");
}

fn childs_choices(game: &Game, mark: Mark) -> Vec<Square> {
    let is_beside_a_mark = |square: Square| {
        game.moves().iter().any(|other| {
            other.column().abs_diff(square.column()) <= 1 && other.row().abs_diff(square.row()) <= 1
        })
    };
    let wishes: [&dyn Fn(Square) -> bool; 4] = [
        &|square| completes_a_line(game, square, mark),
        &|square| completes_a_line(game, square, mark.opponent()),
        &|square| game.rules() != Rules::ultimate() && is_beside_a_mark(square),
        &|_| true,
    ];
    let moves = game.legal_moves();
    let granted = wishes.map(|wish| moves.iter().copied().filter(|&square| wish(square)).collect());
    granted.into_iter().find(|squares: &Vec<Square>| !squares.is_empty()).unwrap()
}

fn completes_a_line(game: &Game, square: Square, mark: Mark) -> bool {
    let rules = game.rules();
    let small_board = |square: Square| (square.column() / 3, square.row() / 3);
    let run = |across: i8, down: i8| {
        let next = |from: &Square| {
            rules.square(
                from.column().checked_add_signed(across)?,
                from.row().checked_add_signed(down)?,
            )
        };
        let counts = |&other: &Square| {
            game.mark_at(other) == Some(mark)
                && (rules != Rules::ultimate() || small_board(other) == small_board(square))
        };
        std::iter::successors(next(&square), next).take_while(counts).count()
    };
    [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().any(|(across, down)| {
        run(across, down) + 1 + run(-across, -down) >= rules.line_length().into()
    })
}
