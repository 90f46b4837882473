//! What someone between the two ends can learn, or do.

use std::time::Instant;

use super::*;

#[test]
fn nothing_readable_crosses_the_relay() {
    let (mut host, address) = End::host("");
    let relay = Relay::to(&address);
    let mut guest = End::guest(&relay.address);
    host.types("1\n2\n3");
    guest.types("4\n5").hears("Ann wins!");
    let recording = String::from_utf8_lossy(&relay.recording()).to_lowercase();
    assert!(recording.contains("spake2") && recording.len() > 1500);
    for secret in ["\"ann\"", "\"bob\"", "sesame", "a1 a2", "moves", "square", "state"] {
        assert!(
            !recording.contains(secret) && !recording.contains(&hex::encode(secret)),
            "{secret}"
        );
    }
}

#[test]
fn an_older_host_is_sent_nothing_at_all() {
    let (address, heard) = plain_host("{\"type\":\"hello\",\"version\":1}\n");
    let run = run(&format!("join {address} open-sesame --name Bob"), "");
    assert!(run.status == 1 && run.err.contains("must upgrade"), "{}", run.err);
    assert_eq!(heard.join().unwrap(), b"");
}

#[test]
fn join_asks_for_a_code_that_it_is_not_given() {
    let (mut host, address) = End::host("");
    let mut guest = End::start(&format!("join {address} --name Bob"));
    guest.hears("Code:");
    guest.types(" open-SESAME \r\nquit").hears("Bob has joined");
    host.hears("Bob has joined");
}

#[test]
fn guesses_are_taken_slowly_however_many_come_at_once() {
    let (_host, address) = End::host("");
    let started = Instant::now();
    let guess = |_| {
        let mut stream = TcpStream::connect(&address).unwrap();
        stream.write_all(JOIN.replace("open", "shut").as_bytes()).unwrap();
        stream
    };
    for mut stream in (0..6).map(guess).collect::<Vec<_>>() {
        let mut told = String::new();
        stream.read_to_string(&mut told).unwrap();
        assert!(told.contains("\"code\""), "{told}");
    }
    // The tests' second is 200 ms, and each wrong guess costs half of one.
    assert!(started.elapsed() >= Duration::from_millis(500));
}

#[test]
fn after_a_cut_at_any_byte_the_guest_gets_back_in_and_both_have_one_story() {
    thread::scope(|scope| {
        for bytes in [1, 60, 330, 345, 700, 1100, 1400] {
            scope.spawn(move || {
                let (mut host, address) = End::host("");
                let relay = Relay::to(&address);
                let mut guest = End::guest(&relay.address);
                relay.set(Weather::CutAfter(bytes));
                host.types("1\n2\n3");
                guest.types("4\n5\nn");
                for end in [&mut host, &mut guest] {
                    end.hears("Score: Ann 1, Bob 0, draws 0");
                    assert_eq!(end.heard.matches(" plays ").count(), 5, "{}", end.heard);
                }
            });
        }
    });
}
