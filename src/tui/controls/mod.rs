//! The parts that several screens take keys through.

mod cursor;
mod prompt;
mod selection;
mod square_entry;
mod text_field;

pub use cursor::{Choice, Cursor};
pub use prompt::Prompt;
pub use selection::Selection;
pub use text_field::TextField;
