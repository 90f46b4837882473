//! All contact with the world, apart from the screen.
//!
//! A front end sleeps on the `inbox`, and acts through a `session`. That passes each change on to
//! the `memory` of saved matches, and to the `link` with another terminal.

pub mod memory;
