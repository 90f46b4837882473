//! The contract's table of faults.

use std::fs;
use std::io::{BufRead, BufReader, Write};

use crate::data::{Data, contents, match_json};

const WIN: &str = "1 4 2 5 3\n";

#[test]
fn a_kill_at_any_moment_loses_no_earlier_game_and_leaves_nothing_to_pile_up() {
    let (data, mut rng) = (Data::with_match(), fastrand::Rng::with_seed(1));
    let finished = || data.games().iter().filter(|line| line.contains(" won")).count();
    let mut before = 0;
    for round in 0..25 {
        let mut child = data.command("--continue").spawn().unwrap();
        child.stdin.as_ref().unwrap().write_all("resign\ny\n5\n".repeat(20).as_bytes()).unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let mut heard = Vec::from_iter(lines.by_ref().take(rng.usize(10..300)));
        if round % 5 == 0 {
            // Some rounds must get as far as the disk, however slow it is.
            while finished() == before {}
        }
        child.kill().unwrap();
        child.wait().unwrap();
        heard.extend(lines);
        let (seen, now) =
            (heard.iter().filter(|line| line.ends_with(" resigns.")).count(), finished());
        assert!(
            (before..=before + seen + 1).contains(&now),
            "{before} and {seen} more became {now}"
        );
        assert_eq!(data.pipe("record", "").err, "");
        before = now;
    }
    data.pipe("--continue", "resign\n");
    assert_eq!(data.names(), ["games.backup.db", "games.db"]);
}

#[test]
fn two_windows_on_one_match_lose_no_game() {
    let data = Data::with_match();
    let mut first = data.command("--continue").spawn().unwrap();
    first.stdin.as_ref().unwrap().write_all(b"1 4 2 5\n").unwrap();
    data.wait_until_saved("4 moves");
    data.pipe("--continue", "9\n6\ny\n5\n");
    first.stdin.take().unwrap().write_all(b"3\n").unwrap();
    assert!(first.wait_with_output().unwrap().status.success());
    assert_eq!((data.score().as_str(), data.games().len()), ("Ann 1, Bob 1, draws 0", 3));
}

#[test]
fn a_damaged_database_is_named_and_kept_and_its_backup_and_the_old_files_take_its_place() {
    let ruins: [fn(&mut Vec<u8>); 4] = [
        |bytes| bytes.fill(b'x'),
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| bytes.clear(),
        |bytes| bytes[4096..].fill(0xff),
    ];
    for ruin in ruins {
        let data = Data::with_match();
        data.pipe("--continue", &format!("{WIN}y\n"));
        data.write("matches/old.json", match_json("old", 0, [1, 2], ""));
        let mut bytes = fs::read(data.file("games.db")).unwrap();
        ruin(&mut bytes);
        data.write("games.db", &bytes);

        let kept = contents(&data.file(""));
        data.pipe("--continue --no-save", "").says(&["games.db", "Score: Ann 1, Bob 0"]);
        assert_eq!(contents(&data.file("")), kept);

        data.pipe("--continue", WIN).says(&[
            "games.db was damaged",
            "damaged-1-games.db",
            "Bob wins",
            "--continue",
        ]);
        assert_eq!(fs::read(data.file("damaged-1-games.db")).unwrap(), bytes);
        assert_eq!(
            (data.score().as_str(), data.pipe("record", "").err.as_str()),
            ("Ann 3, Bob 1, draws 0", "")
        );
    }
}

#[test]
fn a_database_from_a_later_version_is_named_and_left_as_it_is_and_play_goes_on() {
    let data = Data::with_match();
    rusqlite::Connection::open(data.file("games.db"))
        .unwrap()
        .pragma_update(None, "user_version", 3)
        .unwrap();
    data.write("matches/old.json", match_json("old", 0, [1], ""));
    let before = contents(&data.file(""));
    let played = data.pipe("--continue", WIN);
    played.says(&["games.db: it is from a later version", "Ann wins"]);
    assert_eq!((played.status, played.out.matches("not being saved").count()), (0, 1));
    assert_eq!(contents(&data.file("")), before);
}

#[test]
fn a_row_with_escape_codes_or_illegal_moves_is_checked_as_typed_input_is() {
    let data = Data::with_match();
    data.pipe("--continue", &format!("{WIN}y\n{WIN}"));
    let database = rusqlite::Connection::open(data.file("games.db")).unwrap();
    database
        .execute("UPDATE games SET game = replace(game, 'a1 a2', 'a1 a1') WHERE number = 1", [])
        .unwrap();
    database.execute(r"UPDATE games SET game = replace(game, 'Ann', 'A\u001b[2J')", []).unwrap();
    let listed = data.pipe("games", "");
    assert!(listed.out.starts_with("2 ") && listed.out.contains("A[2J (X)"), "{}", listed.out);
    assert!(listed.err.contains("game 1: move 2: a1 is already taken"), "{}", listed.err);
}

/// The sample was written by the release that brought this format, and must never change.
#[test]
fn a_database_of_format_2_opens_whole() {
    let data = Data::with_sample(2);
    let record = data.pipe("record", "");
    assert_eq!(record.err, "");
    record.says(&[
        "Cy 1, Di 0, draws 0; gomoku",
        "Computer (hard) 2, Zoë 0",
        "Ann 2, Bob 0, draws 1; 3x3",
        "Puzzles solved: 1",
    ]);
    assert_eq!(data.games().iter().filter(|line| line.contains("(taken back)")).count(), 1);
    data.pipe("--continue", "").says(&["Score: Zoë 0, Computer 2"]);
    data.pipe("--continue 1", "").says(&["Score: Ann 2, Bob 0, draws 1", "--first o --moves b2"]);
}
