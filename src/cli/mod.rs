//! The command line: flags, line mode and `solve`.

pub mod flags;
mod grid;
mod input;
pub mod line_mode;
pub mod resume;
pub mod solve;
