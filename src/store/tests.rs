use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::*;
use crate::engine::Level;
use crate::game::Mark;
use crate::play::Action;
use crate::play::tests::{classic, play};
use crate::store::journal::{Journal, Role};
use crate::store::record::Record;

/// A match that is noted after every action, a second apart.
#[derive(Clone)]
struct Saved {
    controller: Controller,
    journal: Journal,
    seconds: i64,
}

impl Saved {
    fn new(key: &str, role: Role, controller: Controller, seconds: i64) -> Self {
        let now = Timestamp::from_second(seconds).unwrap();
        Self { journal: Journal::new(key.to_owned(), role, &controller, now), controller, seconds }
    }

    fn named(key: &str, [x, o]: [&str; 2], seconds: i64) -> Self {
        let mut saved = Self::new(key, Role::Local, classic([None, None], ""), seconds);
        saved.rename([x, o]);
        saved
    }

    fn rename(&mut self, names: [&str; 2]) {
        let mut seats = self.controller.seats().clone();
        Mark::BOTH
            .iter()
            .zip(names)
            .for_each(|(&mark, name)| seats[mark].name = name.parse().unwrap());
        self.controller.seat(seats);
        self.note();
    }

    fn note(&mut self) {
        self.seconds += 1;
        self.journal.note(&self.controller, Timestamp::from_second(self.seconds).unwrap());
    }

    /// Box numbers, and the keys of the full screen.
    fn press(mut self, keys: &str) -> Self {
        for key in keys.chars() {
            let action = match key {
                'u' => Action::Undo,
                'x' => Action::Resign,
                'y' => Action::Replay,
                _ => play(&key.to_string()),
            };
            self.controller.act(action).unwrap();
            self.note();
        }
        self
    }
}

/// Each match goes through its file.
fn record(matches: &[&Saved]) -> Vec<String> {
    let read = |it: &&Saved| Journal::read(&serde_json::to_vec(&it.journal).unwrap()).unwrap().1;
    let record = Record::default().with(matches.iter().flat_map(read).collect());
    let line = |it| format!("{}; {}", words::standing(it, &TimeZone::UTC), words::form(it));
    record.rivalries().into_iter().map(line).collect()
}

#[test]
fn a_pair_is_one_whatever_their_case_and_marks_and_the_latest_comes_first() {
    let first = Saved::named("a", ["Ann", "Bob"], 0).press("14253y123546879y5");
    let second = Saved::named("b", ["BOB", "ann"], 90_000).press("14253y1x");
    let others = Saved::named("c", ["Ann", "Other"], 50).press("x");
    assert_eq!(
        record(&[&second, &others, &first]),
        [
            "ann 2, BOB 1, draws 1; 3x3; 1970-01-02; latest for ann, in order: won, drew, lost, won",
            "Other 1, Ann 0, draws 0; 3x3; 1970-01-01; latest for Other, in order: won",
        ]
    );
}

#[test]
fn a_game_that_was_taken_back_counts_once_as_it_finally_ends() {
    let undone = Saved::named("a", ["Ann", "Bob"], 0).press("14253u");
    assert_eq!(record(&[&undone]), [""; 0]);
    assert_eq!(
        record(&[&undone.press("96y14253")]),
        ["Bob 2, Ann 0, draws 0; 3x3; 1970-01-01; latest for Bob, in order: won (retried), won"]
    );
}

#[test]
fn a_game_counts_under_the_names_that_it_ended_with() {
    let mut saved = Saved::named("a", ["A", "Bob"], 0).press("1425");
    saved.rename(["Ann", "Bob"]);
    saved = saved.press("3");
    saved.rename(["Other", "Bob"]);
    assert!(record(&[&saved])[0].starts_with("Ann 1, Bob 0, draws 0"));
    assert_eq!(saved.journal.resume(0).game().name(Mark::X), "Other");
}

#[test]
fn a_game_that_the_flags_finished_does_not_count_and_a_computer_counts_at_its_level() {
    let given = Saved::new("a", Role::Local, classic([None, Some(Level::Hard)], "1 4 2 5 3"), 0);
    assert_eq!(record(&[&given]), [""; 0]);
    assert_eq!(
        record(&[&given.press("yx")]),
        ["Bob (hard) 1, Ann 0, draws 0; 3x3; 1970-01-01; latest for Ann, in order: lost"]
    );
}

#[test]
fn a_match_in_several_files_counts_once_and_no_guests_copy_overrules_the_hosts() {
    let role =
        Role::Host { listen: "127.0.0.1:1".parse().unwrap(), code: "12345678".parse().unwrap() };
    let start = |role, seconds| Saved::new("a", role, classic([None, None], ""), seconds);
    let host = start(role, 0).press("14253");
    let local = start(Role::Local, 0).press("x");
    let (guest, liar) = (start(Role::Guest, 0).press("14253"), start(Role::Guest, 99).press("x"));
    assert_eq!(record(&[&liar, &guest, &host]), record(&[&host]));
    assert_eq!(record(&[&guest, &host.press("u")]), [""; 0]);
    assert!(record(&[&guest.clone().press("y"), &liar])[0].starts_with("Ann 1, Bob 0"));
    assert!(record(&[&local, &guest])[0].starts_with("Ann 1, Bob 1"));
}

#[test]
fn a_long_match_goes_on_in_another_file_and_loses_nothing() {
    let first = Saved::named("a", ["Ann", "Bob"], 0).press(&"xy".repeat(200));
    let second = Saved { journal: first.journal.next_page().unwrap(), ..first.clone() }.press("x");
    assert!(record(&[&first, &second])[0].starts_with("Bob 101, Ann 100, draws 0"));
}
