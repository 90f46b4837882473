//! The parts that several screens take keys through.

mod cursor;
mod play_again;
mod selection;
mod square_entry;
mod text_field;

pub use cursor::Cursor;
pub use play_again::PlayAgain;
pub use selection::{Rows, Selection};

pub use text_field::TextField;
