//! A folder of saved games, and the program run on it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::{Run, command, finish};

pub struct Data(TempDir);

/// A game of 3x3 as format 1 wrote it.
pub fn game_json(score: &str, moves: &str) -> String {
    format!(
        r#"{{"board":"3x3","x":{{"name":"Ann"}},"o":{{"name":"Bob"}},"opener":"x","score":"{score}","moves":"{moves}"}}"#
    )
}

/// A file of format 1 in which Ann has won a game in each of the `rounds`, and has begun the next.
/// All its times are in the given `hour`.
pub fn match_json(
    key: &str,
    hour: u32,
    rounds: impl IntoIterator<Item = u32>,
    current: &str,
) -> String {
    let time = |round: u32| format!("2026-01-01T{hour:02}:{:02}:{:02}Z", round / 60, round % 60);
    let rounds: Vec<_> = rounds.into_iter().collect();
    let finished = rounds.iter().map(|&round| {
        let game = game_json(&format!("{}-0-0", round - 1), "a1 a2 b1 b2 c1");
        format!(r#"{{"ended":"{}","retried":false,"game":{game}}}"#, time(round))
    });
    let (finished, last) =
        (finished.collect::<Vec<_>>().join(","), rounds.last().copied().unwrap_or(0));
    let (saved, current) = (time(last + 1), game_json(&format!("{last}-0-0"), current));
    format!(
        r#"{{"version":1,"match":"{key}","role":"local","saved":"{saved}","current":{current},"retried":false,"finished":[{finished}]}}"#
    )
}

impl Data {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With a saved match that Ann and Bob have yet to begin. A pipe can play it, and save it,
    /// through `--continue`.
    pub fn with_match() -> Self {
        let data = Self::new();
        data.write("matches/a.json", match_json("a", 0, [], ""));
        data.pipe("record", "");
        fs::remove_dir_all(data.file("matches")).unwrap();
        data
    }

    /// With a copy of the sample of a format.
    pub fn with_sample(format: u32) -> Self {
        let (data, sample) = (
            Self::new(),
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/saved/{format}")),
        );
        for (path, bytes) in contents(&sample) {
            data.write(path.strip_prefix(&sample).unwrap().to_str().unwrap(), bytes);
        }
        data
    }

    pub fn path(&self) -> &str {
        self.0.path().to_str().unwrap()
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.file(name).parent().unwrap()).unwrap();
        fs::write(self.file(name), bytes).unwrap();
    }

    /// The names of what is in the folder, in order.
    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// It runs in the folder, so that files there can be named.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = command(arguments);
        command.env("TICTACTOE_DATA", self.path()).current_dir(self.path());
        command
    }

    pub fn pipe(&self, arguments: &str, input: &str) -> Run {
        finish(self.command(arguments).spawn().unwrap(), input)
    }

    #[cfg(unix)]
    pub fn terminal(&self, arguments: &str) -> crate::pty::Pty {
        crate::on_terminal(arguments, &[("TICTACTOE_DATA", self.path())])
    }

    /// The score at the start of the record's first line.
    pub fn score(&self) -> String {
        self.pipe("record", "").out.split([';', '\n']).next().unwrap().to_owned()
    }

    pub fn games(&self) -> Vec<String> {
        self.pipe("games", "").out.lines().map(str::to_owned).collect()
    }

    /// Waits until a running program has saved a game whose line has these words.
    pub fn wait_until_saved(&self, words: &str) {
        let is_saved = (0..10_000).any(|_| self.games().iter().any(|line| line.contains(words)));
        assert!(is_saved, "{words} was never saved");
    }
}

/// Every file under a folder, with its bytes.
pub fn contents(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let each = |path: PathBuf| {
        if path.is_dir() { contents(&path) } else { vec![(path.clone(), fs::read(path).unwrap())] }
    };
    let mut files: Vec<_> = paths.flat_map(each).collect();
    files.sort();
    files
}
