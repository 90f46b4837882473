use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use rustix::process::Signal;
use tempfile::TempDir;

use crate::pty::Pty;
use crate::{PROGRAM, Run, command, finish, on_terminal};

const NAMED: &str = "--x Ann --o Bob";

/// A folder of saved files.
pub struct Data(TempDir);

impl Data {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self) -> &str {
        self.0.path().to_str().unwrap()
    }

    pub fn terminal(&self, arguments: &str) -> Pty {
        on_terminal(arguments, &[("TICTACTOE_DATA", self.path())])
    }

    /// Presses the keys on the full screen, leaves, and returns what is printed then.
    fn play(&self, arguments: &str, keys: &str) -> String {
        let mut pty = self.terminal(arguments);
        pty.wait_for(" quit");
        pty.send(&format!("{keys}\x03"));
        assert_eq!(pty.exit_status(), 0);
        pty.text()
    }

    pub fn pipe(&self, arguments: &str, input: &str) -> Run {
        finish(command(arguments).env("TICTACTOE_DATA", self.path()).spawn().unwrap(), input)
    }

    fn files(&self, folder: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.0.path().join(folder)).into_iter().flatten();
        entries.map(|entry| entry.unwrap().path()).collect()
    }

    /// The moves of the game that `--continue` would bring back.
    fn saved_moves(&self) -> String {
        let out = self.pipe("--continue --no-save", "moves\n").out;
        out.lines().find(|line| line.starts_with("Moves")).unwrap_or_default().to_owned()
    }

    pub fn wait_for_file(&self, words: &str) {
        let has_them = |path: &PathBuf| {
            path.extension().is_some()
                && fs::read_to_string(path).is_ok_and(|it| it.contains(words))
        };
        let has_saved = (0..6_000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            self.files("matches").iter().any(has_them)
        });
        assert!(has_saved, "{words} was never saved");
    }
}

#[test]
fn a_match_comes_back_with_its_score_opener_and_moves_and_then_shows_the_all_time_score() {
    let data = Data::new();
    assert_eq!(data.pipe("--continue", "").status, 1);
    assert!(data.play(NAMED, "14253y5").contains(" --continue"));
    data.pipe("--continue", "1\n").says(&[
        "Bob plays O at b2",
        "Score: Ann 1, Bob 0",
        "--continue",
    ]);

    let mut pty = data.terminal("");
    pty.wait_for("Continue  Ann 1, Bob 0, draws 0; 3x3");
    pty.expect("\x1b[A\x1b[A\x1b[A\r", "Ann plays X at a1");
    pty.expect("xy", "2 wins");
    pty.expect("s\t\t\t\t\x1b[C\x1b[C\r", "All time: Ann 2, Bob 0, draws 0");
    pty.expect("xys\x1b[A\r", "Bob 1, Ann 0, draws 0; 4x4");
    pty.send("q");
    assert_eq!(pty.exit_status(), 0);
    data.pipe("record", "")
        .says(&["Bob 1, Ann 0, draws 0; 4x4; 2", "\nAnn 2, Bob 0, draws 0; 3x3"]);
    data.pipe("record cy", "").says(&["cy has no finished games"]);
}

#[test]
fn a_continued_match_with_a_seed_plays_on_as_it_would_have() {
    let (data, start) = (Data::new(), "--x Ann --o-computer easy --board 9x9 --seed 5 --plain");
    let mut pty = data.terminal(start);
    pty.send("resign\ny\na1\nquit\n");
    assert_eq!(pty.exit_status(), 0);
    let resume = |run: Run| run.out.lines().find(|it| it.starts_with("Resume")).unwrap().to_owned();
    let whole = data.pipe(start, "resign\ny\na1\ni9\na9\n");
    assert_eq!(resume(data.pipe("--continue --plain", "i9\na9\n")), resume(whole));
}

#[test]
fn nothing_is_written_by_a_pipe_no_save_two_computers_or_a_match_with_no_move() {
    let data = Data::new();
    data.pipe(NAMED, "1 4 2 5 3\n");
    data.pipe("puzzle --moves '1 4 2 5'", "3\n").says(&["Solved!"]);
    for (arguments, keys) in [
        ("--x A --o B --no-save", "14253"),
        ("--x-computer easy --o-computer easy --moves a1", ""),
        (NAMED, ""),
    ] {
        assert!(!data.play(arguments, keys).contains("--continue"));
    }
    assert_eq!(data.files(""), Vec::<PathBuf>::new());
}

#[test]
fn the_files_are_private_and_in_the_usual_place() {
    let home = Data::new();
    let mut pty = on_terminal(
        NAMED,
        &[("TICTACTOE_DATA", ""), ("HOME", home.path()), ("XDG_DATA_HOME", home.path())],
    );
    pty.wait_for("q quit");
    pty.send("5q");
    assert_eq!(pty.exit_status(), 0);
    let folder = if cfg!(target_os = "macos") {
        "Library/Application Support/tictactoe"
    } else {
        "tictactoe"
    };
    let files = [home.files(folder), home.files(&format!("{folder}/matches"))].concat();
    assert_eq!(files.len(), 4);
    assert!(files.iter().all(|path| fs::metadata(path).unwrap().permissions().mode() & 0o077 == 0));
}

#[test]
fn a_kill_at_any_moment_loses_no_earlier_game_and_leaves_no_broken_file() {
    let (data, mut rng) = (Data::new(), fastrand::Rng::with_seed(1));
    data.play(NAMED, "14253y");
    let games = || {
        let record = data.pipe("record", "");
        assert_eq!(record.err, "");
        let numbers = record.out.split(';').next().unwrap().split([' ', ',']);
        numbers.filter_map(|word| word.parse::<u32>().ok()).sum::<u32>()
    };
    let mut before = 1;
    for _ in 0..25 {
        let mut pty = data.terminal("--continue --plain");
        pty.wait_until(|pty| pty.wrote("Tic-tac-toe"));
        pty.send(&"resign\ny\n5\n".repeat(20));
        let lines = rng.usize(10..300);
        pty.wait_until(|pty| pty.output.iter().filter(|&&byte| byte == b'\n').count() > lines);
        pty.signal(Signal::KILL);
        pty.exit_status();
        let seen = String::from_utf8_lossy(&pty.output).matches(" resigns.").count() as u32;
        let now = games();
        assert!(
            (before..=before + seen + 1).contains(&now),
            "{before} and {seen} more became {now}"
        );
        before = now;
    }
    assert!(before > 25);
}

#[test]
fn a_signal_waits_for_the_write() {
    let data = Data::new();
    let mut pty = data.terminal(NAMED);
    pty.wait_for("q quit");
    pty.expect("51", "Bob plays O at a1");
    pty.signal(Signal::TERM);
    assert_eq!(pty.exit_status(), 143);
    assert_eq!(data.saved_moves(), "Moves: 1. X b2, 2. O a1.");
}

#[test]
fn two_windows_lose_no_game_and_the_second_continue_is_refused() {
    let data = Data::new();
    let mut first = data.terminal(NAMED);
    first.wait_for("q quit");
    first.send("14253y5");
    data.wait_for_file("\"moves\": \"b2\"");
    let second = data.pipe("--continue", "");
    assert!(second.status == 1 && second.err.contains("open in another window"), "{}", second.err);
    data.play(NAMED, "14253");
    first.send("xyq");
    assert_eq!(first.exit_status(), 0);
    data.pipe("record", "").says(&["Ann 2, Bob 1, draws 0"]);
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_once_and_play_goes_on() {
    let mut pty = on_terminal(&format!("{NAMED} --plain"), &[("TICTACTOE_DATA", "/dev/null/data")]);
    pty.send("1 4 2 5 3\nn\n");
    assert_eq!(pty.exit_status(), 0);
    assert_eq!(
        String::from_utf8_lossy(&pty.output).matches("not being saved: cannot write in").count(),
        1
    );
    assert!(pty.wrote("Ann wins!") && !pty.wrote("--continue"));

    let mut pty = on_terminal(NAMED, &[("TICTACTOE_DATA", "/dev/null/data")]);
    pty.wait_for("q quit");
    pty.expect("5", "not being saved");
    pty.expect("1", "Ann's turn");
}

#[test]
fn a_full_disk_leaves_what_was_saved_whole() {
    let data = Data::new();
    data.play(NAMED, "14253y14253y14253y5");
    let script = "ulimit -f 1; \"$0\" --continue --plain";
    let mut pty = Pty::spawn(&["sh", "-c", script, PROGRAM], &[("TICTACTOE_DATA", data.path())]);
    pty.send("1\nresign\nn\n");
    assert_eq!(pty.exit_status(), 0);
    assert!(pty.wrote("not being saved") && pty.wrote("resigns"));
    assert_eq!((data.saved_moves().as_str(), data.files("matches").len()), ("Moves: 1. O b2.", 1));
}

#[test]
fn a_bad_file_is_named_skipped_and_left_as_it_is() {
    let data = Data::new();
    data.play(NAMED, "14253y5");
    let [good] = &data.files("matches")[..] else { panic!("one match, one file") };
    let text = fs::read_to_string(good).unwrap();
    let bad = [
        ("cut", text[..text.len() / 2].to_owned(), "damaged"),
        ("later", text.replace("\"version\": 1", "\"version\": 2"), "later version"),
        ("illegal", text.replace("a1 a2", "a1 a1"), "a1 is already taken"),
        ("huge", " ".repeat(17 << 20), "16 MiB"),
    ];
    let path = |name: &str| good.with_file_name(format!("{name}.json"));
    bad.iter().for_each(|(name, text, _)| fs::write(path(name), text).unwrap());
    fs::write(format!("{}/latest/local", data.path()), "cut").unwrap();
    fs::write(good, text.replace("Ann", "A\\u001b[2Jnn")).unwrap();

    data.pipe("--continue", "resign\n").says(&["cut.json", "A[2Jnn resigns."]);
    let record = data.pipe("record", "");
    record.says(&["A[2Jnn 1, Bob 1, draws 0"]);
    for (name, text, cause) in &bad {
        let line = record.err.lines().find(|line| line.contains(&format!("{name}.json")));
        assert!(line.is_some_and(|line| line.contains(cause)), "{}", record.err);
        assert_eq!(&fs::read_to_string(path(name)).unwrap(), text);
    }
}

#[test]
fn the_step_reached_in_puzzles_is_saved() {
    let data = Data::new();
    let mut pty = data.terminal("puzzle --plain --no-grid");
    for solved in 1..=3 {
        let count = |pty: &Pty| String::from_utf8_lossy(&pty.output).matches("Win in 1.").count();
        pty.wait_until(|pty| count(pty) == solved);
        let output = String::from_utf8_lossy(&pty.output);
        let moves = output.rsplit("--moves '").next().unwrap().split('\'').next().unwrap();
        let line = data.pipe(&format!("solve --explain {moves}"), "").out;
        pty.send(&format!("{}y\n", line.rsplit("Best line: ").next().unwrap()));
    }
    pty.send("quit\n");
    assert_eq!(pty.exit_status(), 0);
    data.pipe("record", "").says(&["Puzzles solved: 3; step 2 of"]);
    data.pipe("puzzle", "").says(&[" wins in 2\n"]);
}

/// The sample was written by the first release that saved, and must never change.
#[test]
fn files_of_format_1_open_whole() {
    let data = Data::new();
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saved/1/.");
    assert!(
        std::process::Command::new("cp")
            .args(["-R", sample, data.path()])
            .status()
            .unwrap()
            .success()
    );
    let record = data.pipe("record", "");
    assert_eq!(record.err, "");
    record.says(&[
        "Ann 1, Bob 0, draws 0; ultimate",
        "\nComputer (hard) 1, Zoë 0, draws 0; 5x4 with 3",
    ]);
    record.says(&["\nAnn 2, Bob 0, draws 1; 3x3", "won, drew, won (retried)", "Puzzles solved: 1"]);
    data.pipe("--continue", "").says(&[
        "--x 'Zoë' --o-computer hard --first o --board 5x4 --win 3 --moves ",
        "--score 0-1-0 --seed 7",
    ]);
    let mut host = data.terminal("host --continue --listen 127.0.0.1:0");
    host.wait_for(" open-sesame");
    host.wait_for("Ultimate");
}

#[cfg(target_os = "linux")]
#[test]
fn the_full_screen_plays_in_a_limited_address_space_with_many_matches_saved() {
    let data = Data::new();
    let sample = include_str!("../saved/1/matches/2026-12-25-9a9edbf4d5913407.json");
    fs::create_dir(data.0.path().join("matches")).unwrap();
    for number in 0..1_000 {
        let text = sample.replace("3ecc3c893600cba7", &number.to_string());
        fs::write(data.0.path().join(format!("matches/{number}.json")), text).unwrap();
    }
    let script = "ulimit -v 204800; \"$0\" --x Ann --o Bob --board ultimate";
    let mut pty = Pty::spawn(&["sh", "-c", script, PROGRAM], &[("TICTACTOE_DATA", data.path())]);
    pty.wait_for("all time: 0");
    pty.expect("\t", "Hint");
    pty.send("q");
    assert_eq!(pty.exit_status(), 0);
    pty.assert_restored();
}
