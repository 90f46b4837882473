//! The question `Play again?`.

use std::time::{Duration, Instant};

use crate::tui::keymap::{Gesture, Local, Reply, Target};
use crate::tui::terminal::input::Direction;

/// So that a double tap on the last move cannot wipe the result.
const RESULT_SHOWN_FOR: Duration = Duration::from_millis(500);

pub struct Again {
    pub chosen: Reply,
    asked: Instant,
}

impl Again {
    pub fn new(now: Instant) -> Self {
        Self { chosen: Reply::Yes, asked: now }
    }

    /// The answer, if the gesture gives one.
    pub fn handle(&mut self, gesture: &Gesture, now: Instant) -> Option<Reply> {
        match *gesture {
            Gesture::Command(Local::Answer(reply), _) | Gesture::Point(Target::Button(reply)) => {
                return Some(reply);
            }
            Gesture::Command(Local::Confirm, _) if now >= self.asked + RESULT_SHOWN_FOR => {
                return Some(self.chosen);
            }
            Gesture::Command(Local::Go(Direction::Left | Direction::Up), _) => {
                self.chosen = Reply::Yes
            }
            Gesture::Command(Local::Go(Direction::Right | Direction::Down), _) => {
                self.chosen = Reply::No
            }
            Gesture::Command(Local::Confirm | Local::Close | Local::Jump(_) | Local::Ask(_), _)
            | Gesture::Point(Target::Square(_))
            | Gesture::Key(_)
            | Gesture::Paste(_)
            | Gesture::Click(_) => {}
        }
        None
    }
}
