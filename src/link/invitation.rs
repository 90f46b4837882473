//! The line that a host sends to a guest.

use std::net::SocketAddr;

use super::Code;
use crate::play::words::list;
use crate::runtime::shell::Shell;

#[derive(Clone, Debug)]
pub struct Invitation {
    /// The likeliest first.
    pub addresses: Vec<SocketAddr>,
    pub code: Code,
    /// Whether the host listens on every address that it has.
    pub is_open_to_all: bool,
}

impl Invitation {
    pub fn line(&self) -> String {
        format!(
            "Join with: tictactoe {}",
            arguments(&self.addresses[0].to_string(), &self.code.to_string())
        )
    }

    /// What else there is to say about the addresses.
    pub fn others(&self) -> Option<String> {
        match &self.addresses[1..] {
            [] => self.is_open_to_all.then(|| {
                "This machine is on no network, so only another window here can join.".to_owned()
            }),
            others => Some(format!("This machine is also at {}.", list(others))),
        }
    }
}

/// The guest may have any shell, and double quotes work in all of them.
pub fn arguments(address: &str, code: &str) -> String {
    let quote = |word: &str| {
        let for_any_shell = Shell::Windows.quote(word).filter(|_| !word.contains('\\'));
        for_any_shell.or(Shell::HERE.quote(word)).unwrap_or_else(|| "CODE".to_owned())
    };
    format!("join {} {}", quote(address), quote(code))
}
