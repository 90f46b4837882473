//! The protocol, version 1: enough to write a bot that joins.
//!
//! Open a TCP connection to the host. Each message is a JSON object on one line of UTF-8, of at
//! most 64 KiB and ending in LF, with a `type`. Ignore fields that you do not know, as the host
//! does. The guest plays O. Here `<` is from the host, and `>` from the guest:
//!
//! ```text
//! < {"type":"hello","version":1}
//! > {"type":"join","version":1,"code":"bako-rimu-tesa-folu","name":"Bob"}
//! < {"type":"state","match":"9f3c0a6e5d1b7742","revision":0,"game":{"board":"3x3","x":{"name":"Ann"},"o":{"name":"Bob"},"opener":"x","score":"0-0-0","moves":"a1 a2 b1"},"request":null,"status":"o","legal":["c1","b2","c2","a3","b3","c3"]}
//! > {"type":"move","revision":0,"square":"c1"}
//! < {"type":"state","match":"9f3c0a6e5d1b7742","revision":1,"game":{"board":"3x3","x":{"name":"Ann"},"o":{"name":"Bob"},"opener":"x","score":"0-0-0","moves":"a1 a2 b1 c1"},"request":null,"status":"x","legal":[]}
//! > {"type":"resign","revision":1}
//! < {"type":"state","match":"9f3c0a6e5d1b7742","revision":2,"game":{"board":"3x3","x":{"name":"Ann"},"o":{"name":"Bob"},"opener":"x","score":"0-0-0","moves":"a1 a2 b1 c1","resigned":"o"},"request":null,"status":"x_won","legal":[]}
//! > {"type":"again","revision":2}
//! < {"type":"state","match":"9f3c0a6e5d1b7742","revision":2,"game":{"board":"3x3","x":{"name":"Ann"},"o":{"name":"Bob"},"opener":"x","score":"0-0-0","moves":"a1 a2 b1 c1","resigned":"o"},"request":"o_again","status":"x_won","legal":[]}
//! > {"type":"leave"}
//! ```
//!
//! | From the host | Meaning |
//! |---|---|
//! | `hello` | Its `version`. A guest need not wait for it |
//! | `refused` | The `reason` is `version`, `code`, `name` if that is over 40 characters, or `seat` if a live guest has it. The host then hangs up |
//! | `state` | The whole match: sent on joining, and after every change |
//! | `ping` | Every 3 seconds. Answer at once with `pong`, even while thinking |
//! | `leave` | The host has gone for good |
//!
//! | In a `state` | Meaning |
//! |---|---|
//! | `match` | A key that stays the same for the whole match |
//! | `revision` | Goes up whenever the game changes. It may start again on a new connection |
//! | `game` | The board, names, score and moves, as a [`Snapshot`] |
//! | `request` | `x_undo`, `o_undo`, `x_again`, `o_again` or `null`: who awaits agreement to what |
//! | `status` | `x` or `o` for whose turn it is, or else `x_won`, `o_won` or `draw` |
//! | `legal` | The squares that the guest may play now |
//!
//! | From the guest | Meaning |
//! |---|---|
//! | `join` | First, within 10 seconds: the `version`, the `code` and a `name` |
//! | `move` | Plays a `square` |
//! | `undo`, `again` | Asks for an undo or another game, or agrees to the host's request for it |
//! | `resign` | Gives up this game |
//! | `pong`, `leave` | The answer to `ping`; goodbye |
//!
//! `move`, `undo`, `again` and `resign` carry the `revision` of the latest state. With any other
//! they are ignored, since a newer state is on its way: that is how crossed and repeated messages
//! do no harm. To come back after a break, connect and `join` again.
//!
//! Either end hangs up on a line that is not a message, an illegal move, 10 seconds of silence, or
//! a flood: over 100 messages since its own player last acted, and 20 more for each second.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Request, Wish};
use crate::game::{Mark, Spelled, Square, Status};
use crate::play::Snapshot;

pub const VERSION: u64 = 1;
pub const MAX_MESSAGE_BYTES: usize = 64 * 1024;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToGuest {
    Hello { version: u64 },
    Refused { reason: Reason },
    State(Box<State>),
    Ping,
    Leave,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToHost {
    Join {
        version: u64,
        /// Another version may not have these, and must still be told why it is refused.
        #[serde(default)]
        code: String,
        #[serde(default)]
        name: String,
    },
    Move {
        revision: u64,
        square: String,
    },
    Undo {
        revision: u64,
    },
    Again {
        revision: u64,
    },
    Resign {
        revision: u64,
    },
    Pong,
    Leave,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    #[error("the host speaks another protocol version: use the same release of tictactoe")]
    Version,
    #[error("wrong code: check it against the line that the host shows")]
    Code,
    #[error("the seat is taken: another guest is playing")]
    Seat,
    #[error("the host cannot use that name")]
    Name,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    #[serde(rename = "match")]
    pub key: String,
    pub revision: u64,
    pub game: Snapshot,
    #[serde(default)]
    pub request: Option<Asking>,
    /// These two are for bots. A guest that knows the rules works them out.
    #[serde(skip_deserializing)]
    pub status: Option<Spelled<Status>>,
    #[serde(skip_deserializing)]
    pub legal: Vec<Spelled<Square>>,
}

impl fmt::Display for Spelled<Status> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Status::Turn(mark) => Spelled(mark).fmt(f),
            Status::Won(mark) => write!(f, "{}_won", Spelled(mark)),
            Status::Draw => f.write_str("draw"),
        }
    }
}

impl fmt::Display for Spelled<Square> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A [`Request`], as it is spelled on the wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Asking {
    XUndo,
    OUndo,
    XAgain,
    OAgain,
}

impl From<Request> for Asking {
    fn from(request: Request) -> Self {
        match (request.by, request.wish) {
            (Mark::X, Wish::Undo) => Self::XUndo,
            (Mark::O, Wish::Undo) => Self::OUndo,
            (Mark::X, Wish::Replay) => Self::XAgain,
            (Mark::O, Wish::Replay) => Self::OAgain,
        }
    }
}

impl From<Asking> for Request {
    fn from(asking: Asking) -> Self {
        match asking {
            Asking::XUndo => Self { by: Mark::X, wish: Wish::Undo },
            Asking::OUndo => Self { by: Mark::O, wish: Wish::Undo },
            Asking::XAgain => Self { by: Mark::X, wish: Wish::Replay },
            Asking::OAgain => Self { by: Mark::O, wish: Wish::Replay },
        }
    }
}

/// A message with its line ending.
pub fn line(message: &impl Serialize) -> String {
    // Only a map whose keys are not strings can fail, and no message has one.
    serde_json::to_string(message).unwrap_or_default() + "\n"
}
