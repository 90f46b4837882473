//! What any terminal program needs round it: a channel to sleep on, signals, and lines of input.

pub mod inbox;
pub mod lines;
pub mod os;
