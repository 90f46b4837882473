//! All contact with the world, apart from the screen.
//!
//! A front end sleeps on the `inbox`, and acts through a `session`. That passes each change on to
//! the `memory` of saved matches, and to the `link` with another terminal.

pub mod link;
pub mod memory;

mod session;

pub use session::{News, Session, new_key};

use anyhow::{Result, anyhow};

/// From the system, since a code must not be guessable from anything else that the program does.
fn random() -> Result<u128> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| anyhow!("cannot get random numbers: {error}"))?;
    Ok(u128::from_le_bytes(bytes))
}
