use rustix::process::Signal;

use crate::pty::Pty;
use crate::{PROGRAM, ann_and_bob, on_terminal};

#[track_caller]
fn assert_left_well(mut pty: Pty, status: u32) {
    assert_eq!(pty.exit_status(), status);
    pty.assert_restored();
    let text = pty.text();
    assert!(
        text.contains("Score: Ann 0, Bob 0, draws 0\nResume: ") && text.contains("--moves b2"),
        "{text}"
    );
}

#[test]
fn keys_give_the_terminal_back_from_every_screen() {
    for keys in ["q", "Q", "\x03", "?q", "s\x03", "s\t\tq"] {
        let mut pty = ann_and_bob("--moves b2");
        assert!(pty.screen().alternate_screen() && pty.screen().bracketed_paste());
        pty.send(keys);
        assert_left_well(pty, 0);
    }
}

#[test]
fn signals_give_the_terminal_back_and_keep_the_game() {
    for (signal, status) in
        [(Signal::HUP, 129), (Signal::INT, 130), (Signal::QUIT, 131), (Signal::TERM, 143)]
    {
        for front_end in ["", "--plain"] {
            let mut pty = on_terminal(&format!("--x Ann --o Bob --moves b2 {front_end}"), &[]);
            pty.wait_for("Bob's turn");
            pty.signal(signal);
            assert_left_well(pty, status);
        }
    }
}

#[test]
fn only_the_full_screen_switches_a_mode_on() {
    for (arguments, term, keys) in [
        ("--help", "xterm", ""),
        ("--version", "xterm", ""),
        ("--board 1x1", "xterm", ""),
        ("--plain", "xterm", "quit\n"),
        ("", "dumb", "\x04"),
    ] {
        let mut pty = on_terminal(arguments, &[("TERM", term)]);
        if !keys.is_empty() {
            pty.wait_for("Who plays X?");
            pty.send(keys);
        }
        pty.exit_status();
        pty.assert_restored();
        assert!(!pty.output.is_empty() && !pty.wrote("\x1b"), "{arguments}");
    }
}

#[test]
fn closing_the_window_ends_the_program_even_with_no_signal() {
    for script in ["exec \"$0\" --x Ann --o Bob", "trap '' HUP; \"$0\" --x Ann --o Bob; exit $?"] {
        let mut pty = Pty::spawn(&["sh", "-c", script, PROGRAM], &[]);
        pty.wait_for("? more");
        assert_eq!(pty.hang_up(), 129, "{script}");
    }
}

/// A shell in which the game has been started by `command`, and then suspended.
fn suspended(command: &str) -> Pty {
    let mut pty = Pty::spawn(&["sh", "-i"], &[("PS1", "ready> "), ("GAME", PROGRAM)]);
    pty.wait_for("ready>");
    pty.expect(command, "? more");
    pty.expect("5", "Ann plays X in box 5");
    pty.expect("\x1a", "Stopped");
    pty.expect("echo $((6 * 7))th\n", "42th");
    pty
}

#[test]
fn ctrl_z_gives_a_working_shell_and_fg_the_same_game() {
    for command in ["\"$GAME\" --x Ann --o Bob\n", "sh -c '\"$GAME\" --x Ann --o Bob; exit'\n"] {
        let mut pty = suspended(command);
        assert!(!pty.screen().alternate_screen() && !pty.screen().hide_cursor());
        pty.expect("fg\n", "Ann plays X in box 5");
        pty.expect("1", "Bob plays O in box 1");
        pty.expect("q", "--moves 'b2 a1'");
        pty.wait_until(|pty| pty.text().trim_end().ends_with("ready>"));
        pty.send("exit\n");
        assert_eq!(pty.exit_status(), 0);
        pty.assert_restored();
    }
}

#[test]
fn a_suspended_game_can_be_killed() {
    let mut pty = suspended("\"$GAME\" --x Ann --o Bob\n");
    pty.expect("kill %1; bg\n", "--moves b2");
}

#[test]
fn ctrl_z_with_no_shell_to_return_to_carries_on() {
    ann_and_bob("").expect("\x1a5", "Ann plays X in box 5");
}

#[test]
fn a_stop_from_outside_and_then_fg_gives_the_same_game() {
    for signal in [Signal::TSTP, Signal::STOP] {
        let mut pty =
            Pty::spawn(&["bash", "--norc", "-i"], &[("PS1", "ready> "), ("GAME", PROGRAM)]);
        pty.wait_for("ready>");
        pty.expect("\"$GAME\" --x Ann --o Bob --moves b2\n", "? more");
        pty.signal_foreground(signal);
        pty.wait_until(|pty| pty.wrote("Stopped"));
        assert_eq!(pty.screen().alternate_screen(), signal == Signal::STOP);
        pty.output.clear();
        pty.send("fg\n");
        pty.wait_until(|pty| pty.wrote("more"));
        pty.expect("1", "Bob plays O in box 1");
        pty.expect("q", "--moves 'b2 a1'");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_left_non_blocking_plays_and_is_left_as_it_was() {
    // dd leaves the flag on, and the last dd fails to read only if it is on still.
    let script = "dd iflag=nonblock count=0 2>/dev/null; \"$0\" --x Ann --o Bob $1; \
                  echo status $?; dd count=1 2>/dev/null || echo still so";
    for (flag, keys) in [("", "5\x0c\x0c\x0cq"), ("--plain", "5\nquit\n")] {
        let mut pty = Pty::spawn(&["sh", "-c", script, PROGRAM, flag], &[]);
        pty.resize(500, 200);
        pty.wait_for("Ann's turn");
        pty.expect(keys, "still so");
        assert!(pty.wrote("--moves b2") && pty.wrote("status 0"), "{}", pty.text());
        pty.assert_restored();
    }
}
