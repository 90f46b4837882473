use fastrand::Rng;
use jiff::tz::TimeZone;

use super::*;
use crate::engine::Level;
use crate::game::{Mark, Spelled, Status};
use crate::play::Controller;

fn games(bytes: &[u8]) -> Vec<Result<FileGame, String>> {
    match read(bytes, Game::new(Rules::GOMOKU, Mark::X)) {
        Ok(games) => games.map(|it| it.map_err(|error| error.to_string())).collect(),
        Err(error) => vec![Err(error.to_string())],
    }
}

/// The moves and the names, or else the cause of refusal.
fn summary(bytes: impl AsRef<[u8]>) -> String {
    let said = games(bytes.as_ref()).into_iter().map(|read| {
        read.map_or_else(
            |cause| cause,
            |FileGame { snapshot: Snapshot { game, .. }, .. }| {
                format!(
                    "{}: {}, {}",
                    game.board().move_list(),
                    game.name(Mark::X),
                    game.name(Mark::O)
                )
            },
        )
    });
    Vec::from_iter(said).join(" | ")
}

const SGF: &str =
    "(;GM[4]SZ[15]\nPB[Zoë]PW[Bob]C[a (comment\\] ;]\n;B[hh]\n(;W[ig];B[aa])\n(;W[ii]))\n";
const PSQ: &str = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,15\n1,1,0\nZoë\nBob\n-1\n1,Freestyle15\n";
const LIST: &str = "[Event \"a1\"]\n1. h8 i9 {a\ncomment}\n2. a15 *\n";

#[test]
fn each_format_gives_the_same_squares_however_it_is_saved() {
    for (text, names) in [(SGF, "Zoë, Bob"), (PSQ, "Zoë, Bob"), (LIST, "Player X, Player O")] {
        for ending in ["\n", "\r\n", "\r", " \n\n"] {
            let text = text.replace('\n', ending);
            let marked = format!("\u{feff}{text}");
            let utf16 =
                |order: fn(u16) -> [u8; 2]| Vec::from_iter(marked.encode_utf16().flat_map(order));
            let forms = [
                text.trim_end().into(),
                marked.clone().into_bytes(),
                utf16(u16::to_le_bytes),
                utf16(u16::to_be_bytes),
            ];
            forms
                .iter()
                .for_each(|bytes| assert_eq!(summary(bytes), format!("h8 i9 a15: {names}")));
        }
    }
    assert_eq!(summary("(;SZ[5:4];B[aa];W[ed])"), "a1 e4: Player X, Player O");
}

#[test]
fn each_game_is_read_in_its_own_charset_even_where_a_character_ends_like_a_bracket() {
    let encoded = |label: &str, name: &str| {
        let text = format!("(;GM[1]CA[{label}]PB[{name}]C[{name}];B[hh])");
        Encoding::for_label(label.as_bytes()).unwrap().encode(&text).0.into_owned()
    };
    let file = [
        encoded("gb2312", "李明"),
        encoded("Shift_JIS", "ｱ表ゾ"),
        encoded("ISO-8859-1", "Zoë"),
        encoded("UTF-8", "Zoë"),
    ];
    let expected = ["李明", "ｱ表ゾ", "Zoë", "Zoë"].map(|name| format!("h8: {name}, Player O"));
    assert_eq!(summary(file.concat()), expected.join(" | "));
}

#[test]
fn what_cannot_be_played_is_refused_with_its_cause_and_the_next_game_is_still_read() {
    let won = "(;SZ[3];B[aa];W[ab];B[ba];W[bb];B[ca];W[cc])";
    let deep = format!("(;{}{})", "(;".repeat(100_000), ")".repeat(100_000));
    let huge = format!("(;C[{}])", "c".repeat(MAX_GAME_BYTES));
    for (text, cause) in [
        ("(;SZ[20];B[aa])", "its board is 20x20"),
        ("(;GM[3];B[aa])", "another game"),
        ("(;AB[aa:cc];W[hh])", "move 1: it has set-up stones"),
        ("(;B[hh];W[])", "move 2: it is a pass"),
        ("(;B[hh];W[tt])", "move 2: it is a pass"),
        ("(;B[hh];W[pa])", "move 2: it is off the board"),
        ("(;B[hh];W[h])", "move 2: it is not a point"),
        ("(;B[hh];B[aa])", "move 2: X moves twice"),
        ("(;B[hh];W[hh])", "move 2: h8 is already taken"),
        (won, "move 6: the game is over"),
        (&deep, "1,000 nodes"),
        (&huge, "16 MiB"),
    ] {
        let said = summary(format!("{text}(;B[hh])"));
        assert!(said.contains(cause) && said.ends_with(" | h8: Player X, Player O"), "{said}");
    }
    for (bytes, cause) in [
        (&b"(;B[hh]"[..], "middle of a game"),
        (b"(;PB[Zo\xeb];B[hh])", "save it as UTF-8"),
        (b"h\08\0", "UTF-16 with a byte-order mark"),
        (b"\n", "no moves"),
        (b"Piskvorky 20x20, 7:7, 0\n", "its board is 20x20"),
        (b"Piskvorky 15x15\n8,8,0\n0,1,0\n", "move 2: it is off the board"),
        (b"Piskvorky 15x15\n8,8,0\n8,x,0\n", "move 2: it should be like"),
        (b"Piskvorky 15x15\n8,8,0\noops\n9,9,0\n", "move 2: a line before it"),
    ] {
        assert!(summary(bytes).contains(cause), "{}", summary(bytes));
    }
}

#[test]
fn a_result_on_an_unfinished_board_is_a_resignation() {
    for (result, status) in [
        ("B+", Status::Won(Mark::X)),
        ("W+Time", Status::Won(Mark::O)),
        ("?", Status::Turn(Mark::O)),
    ] {
        let read = games(format!("(;RE[{result}];B[hh])").as_bytes()).remove(0).unwrap();
        assert_eq!(read.snapshot.game.status(), status);
    }
}

#[test]
fn a_game_comes_back_from_its_export_as_it_was() {
    let mut rng = Rng::with_seed(1);
    let names = ["A];B[aa]\\", "(;李 明)", "a:b", "x\u{3000}y"];
    for board in ["3x3", "5x4/3", "4x4", "gomoku", "15x15/4", "9x9", "ultimate"].repeat(30) {
        let (Spelled(rules), Spelled(score)) = (board.parse().unwrap(), "2-0-1".parse().unwrap());
        let mut game = Game::new(rules, Mark::BOTH[rng.usize(..2)]).with_earlier_games(score);
        for _ in 0..rng.usize(..rules.area() + 9) {
            rng.choice(game.legal_moves()).inspect(|&square| game.play(square).unwrap());
        }
        let _ = rng.bool().then(|| game.resign(Mark::BOTH[rng.usize(..2)]));
        let mut seats = Controller::example(rules, [None, Some(Level::Easy)], "").seats().clone();
        seats[Mark::X].name = names[rng.usize(..names.len())].parse().unwrap();
        let played = Timestamp::from_microsecond(rng.i64(..1 << 51).rem_euclid(1 << 51)).unwrap();
        let record = GameRecord {
            id: Id::random(),
            attempt: rng.u32(..3),
            played,
            snapshot: Snapshot::new(game, seats.clone()),
        };
        let sittings = [
            Sitting {
                id: "a".to_owned(),
                player: seats[Mark::X].name.clone(),
                solved: 3,
                climbed: 2,
                reached: 1,
            },
            Sitting { id: "b".to_owned(), ..Sitting::default() },
        ];

        let read =
            games(sgf::write(&record, &sittings, &TimeZone::UTC).as_bytes()).remove(0).unwrap();
        assert_eq!(read.sittings, sittings);
        assert_eq!(Identifier::default().record(read, Timestamp::UNIX_EPOCH), record);
    }
}

#[test]
fn garbage_never_panics() {
    let (mut rng, mut accepted) = (Rng::with_seed(2), 0);
    let more = "(;CA[gbk]SZ[9:9]RU[3 in a row]DT[2024-02-30]XI[a]XA[1]XT[0]XP[1 2]TR[aa:bb]LB[aa:x]AR[aa:bb];B[aa])";
    for _ in 0..20_000 {
        let mut bytes = [SGF, PSQ, LIST, more][rng.usize(..4)].as_bytes().to_vec();
        for _ in 0..rng.u32(1..5) {
            let (at, from) = (rng.usize(..bytes.len()), rng.usize(..bytes.len()));
            match rng.u32(..3) {
                0 => bytes[at] = rng.u8(..),
                1 => bytes.insert(at, bytes[from]),
                _ => drop(bytes.remove(at)),
            }
        }
        accepted += games(&bytes).iter().flatten().count();
    }
    assert!((1_000..19_000).contains(&accepted), "{accepted}");
}
