//! What both front ends share, with no I/O, clock, thread or ambient randomness.
//!
//! The plain game needs only `controller`, with its `player`s, `action`s and `job`s, and the
//! `words`. Each of the rest is one feature.

mod action;
mod controller;
mod job;

mod player;

mod snapshot;
#[cfg(test)]
pub mod tests;
pub mod words;

pub use action::{Action, Change, Outcome, Refusal, Request, Wish};
pub use controller::{Controller, HintState, Seed};
pub use job::{Answer, Finding, Job};

pub use player::{Player, Seat, Seats};

pub use snapshot::Snapshot;
