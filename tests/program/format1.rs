//! The files of format 1 open whole, and are never changed.

use std::fs;
use std::io::{BufRead, BufReader};

use crate::data::{Data, contents, match_json};

/// The sample was written by the first release that saved, and must never change.
#[test]
fn the_sample_opens_whole_once_and_is_left_as_it_was() {
    let data = Data::with_sample(1);
    let old_files = || ["matches", "puzzles", "latest"].map(|folder| contents(&data.file(folder)));
    let before = old_files();
    data.pipe("--continue --no-save", "").says(&["Zoë"]);
    assert_eq!(data.names(), ["latest", "matches", "puzzles"]);

    let record = data.pipe("record", "");
    assert_eq!(record.err, "");
    record.says(&[
        "Ann 1, Bob 0, draws 0; ultimate",
        "\nComputer (hard) 1, Zoë 0, draws 0; 5x4 with 3",
    ]);
    record.says(&["\nAnn 2, Bob 0, draws 1; 3x3", "won, drew, won\n", "Puzzles solved: 1"]);
    let database = fs::read(data.file("games.db")).unwrap();
    assert_eq!((data.games().len(), fs::read(data.file("games.db")).unwrap()), (8, database));

    data.pipe("--continue", "").says(&[
        "--o-computer hard --first o --board 5x4 --win 3 --moves ",
        "--score 0-1-0 --seed 7",
    ]);
    let mut host = data.command("host --continue --listen 127.0.0.1:0").spawn().unwrap();
    let mut lines = BufReader::new(host.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(
        lines.any(|line| line.contains("Ultimate"))
            && lines.any(|line| line.ends_with(" open-sesame"))
    );
    host.kill().unwrap();
    host.wait().unwrap();
    assert_eq!(old_files(), before);
}

#[test]
fn games_that_differ_all_count_and_a_copy_counts_once() {
    let data = Data::new();
    let here = match_json("k", 1, 1..=4, "");
    // The other machine has the first two games, and two of its own with the same moves.
    let there = here.replace("01:00:03", "02:00:03").replace("01:00:04", "02:00:04");
    data.write("matches/x.json", &here);
    data.write("matches/x - Copy.json", &here);
    data.write("matches/x (1).json", there);
    data.write("matches/._x.json", [0, 5, 22, 7]);
    let sitting = r#"{"version":1,"progress":{"solved":2,"climbed":2}}"#;
    for name in [
        "2026-01-01-00000000000000aa",
        "2026-01-01-00000000000000aa (1)",
        "2026-01-01-00000000000000bb",
    ] {
        data.write(&format!("puzzles/{name}.json"), sitting);
    }
    let record = data.pipe("record", "");
    record.says(&["Ann 6, Bob 0, draws 0", "Puzzles solved: 4; step 2"]);
    assert_eq!(record.err, "");
}

#[test]
fn a_match_that_was_continued_twice_after_its_200th_game_counts_them_all() {
    let data = Data::new();
    data.write("matches/a.json", match_json("k", 1, 1..=200, ""));
    data.write("matches/b.json", match_json("k", 2, [201], ""));
    data.write("matches/c.json", match_json("k", 3, [201], ""));
    assert_eq!(data.score(), "Ann 202, Bob 0, draws 0");
}

#[test]
fn the_files_are_read_once() {
    let data = Data::new();
    data.write("matches/a.json", match_json("k", 1, 1..=2, "a1"));
    assert_eq!(data.pipe("games forget 1", "").status, 0);
    data.write("matches/b.json", match_json("later", 1, [1], ""));
    fs::remove_file(data.file("games.db")).unwrap();
    assert_eq!((data.score().as_str(), data.games().len()), ("Ann 1, Bob 0, draws 0", 2));
}

#[test]
fn the_match_that_the_short_cut_names_is_the_latest_whatever_the_clock_said() {
    let data = Data::new();
    data.write("matches/a.json", match_json("a", 9, [], "a1"));
    data.write("matches/b.json", match_json("b", 1, [], "c3"));
    data.write("latest/local", "b");
    data.pipe("--continue", "").says(&["Ann plays X at c3"]);
}

#[test]
fn a_migration_that_is_killed_halfway_is_finished_by_the_next_run() {
    let data = Data::new();
    for number in 0..1_500 {
        data.write(&format!("matches/{number}.json"), match_json(&number.to_string(), 1, [1], ""));
    }
    // These kills come while the files are read, while one database is written, and between the two.
    for file in ["games.lock", "games.tmp", "games.backup.db"] {
        let mut child = data.command("record").spawn().unwrap();
        while !data.file(file).exists() && child.try_wait().unwrap().is_none() {}
        let _ = child.kill();
        child.wait().unwrap();
    }
    assert_eq!(data.score(), "Ann 1500, Bob 0, draws 0");
}

#[test]
fn a_bad_file_is_named_skipped_and_left_as_it_is() {
    let (data, text) = (Data::new(), match_json("k", 1, [1], "b2"));
    let bad = [
        ("cut", text[..text.len() / 2].to_owned(), "damaged"),
        ("later", text.replace("\"version\":1", "\"version\":2"), "later version"),
        ("illegal", text.replace("a1 a2", "a1 a1"), "a1 is already taken"),
        ("huge", " ".repeat(17 << 20), "16 MiB"),
    ];
    bad.iter().for_each(|(name, text, _)| data.write(&format!("matches/{name}.json"), text));
    data.write("latest/local", "cut");
    data.write("matches/good.json", format!("\u{feff}{}", text.replace("Ann", "A\\u001b[2Jnn")));

    let record = data.pipe("record", "");
    record.says(&["A[2Jnn 1, Bob 0, draws 0"]);
    assert_eq!(record.status, 1);
    data.pipe("--continue", "resign\n").says(&["Bob resigns."]);
    for (name, text, cause) in &bad {
        let line = record.err.lines().find(|line| line.contains(&format!("{name}.json")));
        assert!(line.is_some_and(|line| line.contains(cause)), "{}", record.err);
        assert_eq!(&fs::read_to_string(data.file(&format!("matches/{name}.json"))).unwrap(), text);
    }
}
