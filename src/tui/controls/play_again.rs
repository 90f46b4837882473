//! The question `Play again?`.

use std::time::{Duration, Instant};

use crate::tui::keymap::{self, Binding, bind};
use crate::tui::terminal::input::Direction::{Down, Left, Right, Up};
use crate::tui::terminal::input::Key;
use crate::tui::widgets::key_bar::KeyHint;
use crate::tui::widgets::stage::Reply;

/// Enter is ignored for this long, so that a double tap on the last move cannot wipe the result.
const RESULT_SHOWN_FOR: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
enum Command {
    Answer(Reply),
    Choose(Reply),
    Confirm,
}

const KEYS: &[Binding<Command>] = &[
    bind(
        "y/n",
        &[
            (Key::Char('y'), Command::Answer(Reply::Yes)),
            (Key::Char('n'), Command::Answer(Reply::No)),
        ],
        "again",
        "play again, or leave",
    ),
    bind("Enter", &[(Key::Enter, Command::Confirm), (Key::Char(' '), Command::Confirm)], "", ""),
    bind(
        "Tab",
        &[(Key::Tab, Command::Choose(Reply::No)), (Key::BackTab, Command::Choose(Reply::Yes))],
        "",
        "",
    ),
];

pub struct PlayAgain {
    pub chosen: Reply,
    asked: Instant,
}

impl PlayAgain {
    pub fn new(now: Instant) -> Self {
        Self { chosen: Reply::Yes, asked: now }
    }

    pub fn keys() -> Vec<KeyHint> {
        keymap::hints(KEYS, |_| true)
    }

    pub fn takes(key: Key) -> bool {
        keymap::find(KEYS, key).is_some()
    }

    /// The answer, if the key gives one.
    pub fn handle(&mut self, key: Key, now: Instant) -> Option<Reply> {
        let arrow = keymap::direction(key).map(|direction| match direction {
            Left | Up => Command::Choose(Reply::Yes),
            Right | Down => Command::Choose(Reply::No),
        });
        match arrow.or(keymap::find(KEYS, key))? {
            Command::Answer(reply) => Some(reply),
            Command::Confirm => (now >= self.asked + RESULT_SHOWN_FOR).then_some(self.chosen),
            Command::Choose(reply) => {
                self.chosen = reply;
                None
            }
        }
    }
}
