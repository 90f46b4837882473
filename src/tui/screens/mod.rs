//! The screens.

pub mod help;
pub mod lobby;
pub mod look_back;
pub mod play;
pub mod puzzle;
pub mod record;
pub mod set_up;
