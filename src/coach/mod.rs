//! The coach: hints, the review of a game, and looking back.

mod look_back;
#[cfg(test)]
mod tests;
pub mod words;

pub use look_back::LookBack;
