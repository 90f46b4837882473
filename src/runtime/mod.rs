//! What any terminal program needs round it: a channel to sleep on, a worker for searches, lines of
//! input, and signals.

pub mod channel;
pub mod lines;
pub mod os;
pub mod shell;
pub mod worker;
