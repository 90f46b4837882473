//! What a long history costs.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;
use tictactoe::{Game, Mark, Rules};

use crate::program::{PROGRAM, full_screen, idle, key_to_frame, peak_megabytes};
use crate::pty::Pty;
use crate::{spread, timed};

const PLAYERS: u32 = 40;

pub fn measure() {
    for games in [0, 10_000, 100_000] {
        let data = TempDir::new().unwrap();
        let environment = [("TICTACTOE_DATA", data.path().to_str().unwrap())];
        let run = |arguments: &[&str]| -> Duration {
            let mut command = Command::new(PROGRAM);
            command.args(arguments).envs(environment).stdout(Stdio::null());
            let (time, status) = timed(|| command.status().unwrap());
            assert!(status.success());
            time
        };
        println!("{games} games among {PLAYERS} players");
        if games > 0 {
            let file = data.path().join("games.sgf");
            fs::write(&file, random_games(games)).unwrap();
            println!("  import: {:.1?}", run(&["games", "import", file.to_str().unwrap()]));
            let mut pty = full_screen(&[], &environment);
            pty.send("14253y5q");
            assert_eq!(pty.exit_status(), 0);
        }

        let first_frame = || {
            let mut pty = Pty::spawn(&[PROGRAM], &environment);
            pty.wait_for(if games > 0 { "Continue" } else { "Games" });
            pty
        };
        println!(
            "  start to first frame: {}",
            spread((0..21).map(|_| timed(first_frame).0).collect())
        );
        if games > 0 {
            let mut pty = first_frame();
            pty.expect("\t\t\t\x1b[C", "Who has beaten whom");
            let open = |_| {
                let (time, ()) = timed(|| pty.expect("\r", "today"));
                pty.expect("\x1b", "Who has beaten whom");
                time
            };
            let times = spread((0..10).map(open).collect());
            println!("  opening Games ten times: {times}; {:.1} MB", peak_megabytes(pty.pid()));
        }
        println!(
            "  one player's record: {}",
            spread((0..5).map(|_| run(&["record", "P7"])).collect())
        );

        let mut pty = full_screen(&["--moves", "a1", "--no-motion"], &environment);
        println!("  {}", idle(&pty, 2));
        println!(
            "  key to frame, saving each move and undo: {}",
            key_to_frame(&mut pty, ["5", "u"])
        );
    }
}

/// One game in ten is 40 moves of gomoku, and the rest are 3x3 played to its end.
fn random_games(count: u32) -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    let game = |number: u32| {
        let (side, length) = if number.is_multiple_of(10) { (15, 5) } else { (3, 3) };
        let mut game = Game::new(Rules::new(side, side, length).unwrap(), Mark::X);
        let mut text =
            format!("(;SZ[{side}]PB[P{}]PW[P{}]", rng.u32(..PLAYERS), rng.u32(..PLAYERS));
        for colour in ['B', 'W'].repeat(20) {
            let Some(square) = rng.choice(game.legal_moves()) else { break };
            game.play(square).unwrap();
            text += &format!(
                ";{colour}[{}{}]",
                char::from(b'a' + square.column()),
                char::from(b'a' + square.row())
            );
        }
        text + ")\n"
    };
    (0..count).map(game).collect()
}
