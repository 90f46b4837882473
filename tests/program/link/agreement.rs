//! The host alone says what happened. A guest's record may be behind, and never differs.

use super::*;

fn pair(weather: Weather) -> (End, End, Relay) {
    let (host, address) = End::host("");
    let relay = Relay::to(&address);
    let guest = End::guest(&relay.address);
    relay.set(weather);
    (host, guest, relay)
}

#[test]
fn a_resignation_just_before_leaving_counts_at_both_ends() {
    let (mut host, mut guest, _relay) = pair(Weather::Slow);
    host.types("5");
    guest.types("resign\nquit");
    guest.hears("Score: Ann 1, Bob 0");
    host.hears("Score: Ann 1, Bob 0");

    let (mut host, mut guest, _relay) = pair(Weather::Slow);
    host.types("resign\nquit");
    guest.hears("Score: Ann 0, Bob 1");
    host.hears("Score: Ann 0, Bob 1");
}

#[test]
fn during_an_outage_the_hosts_win_stands_and_a_guests_move_has_not_happened() {
    for weather in [Weather::Down, Weather::Silent] {
        for (hosts, guests, host_wins) in [("1 2 9", "4\n5", false), ("1\n2", "4\n5", true)] {
            let (mut host, mut guest, relay) = pair(Weather::Fine);
            host.types(hosts);
            guest.types(guests);
            let winner = if host_wins { &mut host } else { &mut guest };
            winner.hears(if host_wins { "at b2" } else { "at c3" });
            relay.set(weather);
            winner.hears("connection lost");
            winner.types(if host_wins { "3\nquit" } else { "6" });
            winner.hears(if host_wins { "Score: Ann 1, Bob 0" } else { "will be sent" });
            assert_eq!(winner.heard.contains("wins!"), host_wins);
        }
    }
}

#[cfg(unix)]
fn state(revision: u32, moves: &str) -> String {
    let game =
        r#""board":"3x3","x":{"name":"Ann"},"o":{"name":"Bob"},"opener":"x","score":"0-0-0""#;
    format!(
        "{{\"type\":\"state\",\"match\":\"k\",\"revision\":{revision},\"game\":{{{game},\"moves\":\"{moves}\"}}}}\n"
    )
}

/// Only a guest at a terminal saves.
#[cfg(unix)]
#[test]
fn a_guest_catches_up_and_keeps_an_ending_that_it_was_told() {
    let (won, lost) = ("a1 a2 b1 b2 c3 c2", "a1 a2 b1 b2 c1");
    let data = Data::new();
    let visit = |states: &[&str]| {
        let states =
            String::from_iter((0..).zip(states).map(|(revision, moves)| state(revision, moves)));
        let address = fake_host([states + "{\"type\":\"leave\"}\n"]);
        data.terminal(&format!("join {address} open-sesame --name Bob --plain")).wait_for("Score");
        data.pipe("record", "").out
    };
    assert!(visit(&["a1"]).starts_with("No finished games"));
    for states in [&[won][..], &["a1", won]] {
        assert!(visit(states).starts_with("Bob 1, Ann 0"));
    }
    assert!(visit(&[won, "a1", lost]).contains("Bob 1"));
}

#[cfg(unix)]
#[test]
fn a_host_that_wakes_lets_in_only_the_guest_who_is_still_there() {
    let (mut host, address) = End::host("");
    host.signal(Signal::STOP);
    for _ in 0..5 {
        TcpStream::connect(&address).unwrap().write_all(JOIN.as_bytes()).unwrap();
    }
    host.signal(Signal::CONT);
    let _guest = End::guest(&address);
    host.hears("Bob has joined");
    assert!(!host.heard.contains("Bot"), "{}", host.heard);
}

#[cfg(unix)]
#[test]
fn strangers_who_use_up_the_open_files_keep_nobody_out() {
    let mut limited = Command::new("sh");
    limited.args(["-c", &format!("ulimit -n 64; exec \"$0\" {HOST} --no-save"), crate::PROGRAM]);
    limited.stdin(std::process::Stdio::piped()).stdout(std::process::Stdio::piped());
    let mut host = End::spawn(limited);
    let address = address_in(&host.hears("Join with: "));
    let _strangers: Vec<_> = (0..200).map(|_| TcpStream::connect(&address).unwrap()).collect();
    let _guest = End::guest(&address);
    host.hears("Bob has joined");
}

#[cfg(unix)]
#[test]
fn the_join_form_keeps_what_was_typed_after_a_failure() {
    let (mut host, address) = End::host("");
    let mut guest = Data::new().terminal("--no-save");
    guest.wait_for("Join");
    guest.send("Bob\x1b[A\x1b[D\r");
    guest.wait_for("Paste it here");
    guest.send(&format!("\x1b[200~Play me!\rtictactoe join {address}\ropen-sesam\x1b[201~\r"));
    guest.wait_for("Wrong code");
    guest.send("e\r");
    guest.wait_for("Ann's turn");
    host.hears("Bob has joined");
}

#[test]
fn another_guest_inherits_no_finished_game() {
    let (mut host, address) = End::host("");
    host.types("5");
    let mut stream = bot(&address);
    host.hears("Bot's turn");
    stream.write_all(b"{\"type\":\"resign\",\"revision\":1}\n").unwrap();
    host.hears("Ann wins!");
    drop(stream);
    host.hears("connection lost");
    let mut guest = End::guest(&address);
    guest.hears("Ann's turn");
    host.types("quit");
    guest.hears("Score: Ann 0, Bob 0");
    assert!(!guest.heard.contains("resigns"));
}
