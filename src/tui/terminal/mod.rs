//! The terminal itself: its modes, its keys, and what it can show.

pub mod guard;
pub mod input;
