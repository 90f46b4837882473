//! The guest's thread: it joins, listens, and after a break tries again until it is back in.

use std::io::{ErrorKind, Write};
use std::net::{SocketAddr, TcpStream, ToSocketAddrs};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use super::connection::{Broken, Peer, Reader, seconds};
use crate::link::LinkEvent;
use crate::link::protocol::{self, ProtocolError, Reason, State, ToGuest, ToHost, VERSION};
use crate::runtime::channel::Sender;

const RETRY_SECONDS: u32 = 2;
/// For the first try to connect, and for each later one. Windows takes two seconds to report that
/// nobody is listening.
const FIRST_CONNECTING: Duration = Duration::from_secs(6);
const CONNECTING: Duration = Duration::from_millis(2_500);
/// Long enough for the host to find that its last guest is gone.
const ANSWERING: Duration = Duration::from_millis(3_500);

/// Why a host was not reached, and the likely cure.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
enum Unreached {
    #[error("cannot find {0}: check its spelling, or use the numbers that the host shows")]
    Unknown(String),
    #[error("nobody is listening at {0}: check the port, and that the host is still waiting")]
    Refused(String),
    #[error(
        "no answer from {0}: a firewall at the host may be blocking tictactoe, or you may be on another network"
    )]
    Unanswered(String),
    #[error(
        "no route to {0}: join the host's network; on macOS, give your terminal the Local Network permission"
    )]
    Unrouted(String),
    #[error("cannot reach {0}: {1}")]
    Other(String, ErrorKind),
}

impl Unreached {
    fn new(address: &str, kind: ErrorKind) -> Self {
        let address = address.to_owned();
        match kind {
            ErrorKind::ConnectionRefused => Self::Refused(address),
            ErrorKind::TimedOut => Self::Unanswered(address),
            ErrorKind::HostUnreachable
            | ErrorKind::NetworkUnreachable
            | ErrorKind::NetworkDown
            | ErrorKind::AddrNotAvailable => Self::Unrouted(address),
            _ => Self::Other(address, kind),
        }
    }
}

/// Fails if the first try does, or if the host ever refuses.
pub fn keep_joined(
    address: &str,
    join: &ToHost,
    is_wanted: impl Fn() -> bool,
    sender: &Sender<LinkEvent>,
) -> Result<()> {
    let mut has_been_in = false;
    while is_wanted() {
        let tried = Instant::now();
        match join_once(
            address,
            join,
            tried + if has_been_in { CONNECTING } else { FIRST_CONNECTING },
        ) {
            Ok(_) if !is_wanted() => {}
            Ok((reader, state)) => {
                has_been_in = true;
                if listen(reader, state, sender)? == Ending::Farewell {
                    return Ok(());
                }
            }
            Err(error) if !has_been_in || error.is::<Reason>() => return Err(error),
            Err(_) => {}
        }
        thread::sleep(seconds(RETRY_SECONDS).saturating_sub(tried.elapsed()));
    }
    Ok(())
}

#[derive(PartialEq, Eq)]
enum Ending {
    /// One end has left, so there is nothing to come back to.
    Farewell,
    Broken,
}

fn listen(reader: Reader, state: Box<State>, sender: &Sender<LinkEvent>) -> Result<Ending> {
    let peer = Peer::new(&reader.stream, None)?;
    sender.send(LinkEvent::HostReached(peer.clone(), state));
    let mut has_host_left = false;
    let broken = reader.listen(&peer, |message: ToGuest| {
        match message {
            ToGuest::Ping => peer.send(&ToHost::Pong),
            ToGuest::State(state) => sender.send(LinkEvent::FromHost(peer.clone(), state)),
            ToGuest::Leave => has_host_left = true,
            ToGuest::Hello { .. } | ToGuest::Refused { .. } => {
                peer.dismiss(&ProtocolError::OutOfPlace)
            }
            ToGuest::Error { .. } => return false,
        }
        !has_host_left
    });
    let ending =
        if has_host_left || peer.parted_at().is_some() { Ending::Farewell } else { Ending::Broken };
    sender.send(if has_host_left { LinkEvent::HostLeft } else { LinkEvent::Closed(peer, broken) });
    Ok(ending)
}

fn join_once(address: &str, join: &ToHost, deadline: Instant) -> Result<(Reader, Box<State>)> {
    let mut reader = Reader::new(connect(address, deadline)?);
    let deadline = Instant::now() + ANSWERING;
    // If this fails, the reading says why.
    let _ = reader.stream.write_all(protocol::line(join).as_bytes());
    loop {
        match reader.next(deadline) {
            Ok(ToGuest::Hello { version: VERSION } | ToGuest::Ping) => {}
            Ok(ToGuest::Hello { .. }) => return Err(Reason::Version.into()),
            Ok(ToGuest::Refused { reason }) => return Err(reason.into()),
            Ok(ToGuest::State(state)) => return Ok((reader, state)),
            Ok(ToGuest::Leave | ToGuest::Error { .. }) | Err(Broken::Closed) => {
                return Err(anyhow!("{address} hung up"));
            }
            Err(Broken::Fault(ProtocolError::Silence)) => {
                return Err(Unreached::new(address, ErrorKind::TimedOut).into());
            }
            Err(Broken::Fault(_)) => return Err(anyhow!("{address} is not a tictactoe host")),
        }
    }
}

/// A name may have several addresses, of which some lead nowhere, so they share the time.
fn connect(address: &str, deadline: Instant) -> Result<TcpStream, Unreached> {
    let mut failure = Unreached::Unknown(address.to_owned());
    let candidates = look_up(address, deadline).unwrap_or_default();
    for (tried, candidate) in candidates.iter().enumerate() {
        let left = deadline.saturating_duration_since(Instant::now());
        let share = (left / (candidates.len() - tried) as u32).max(Duration::from_millis(1));
        match TcpStream::connect_timeout(candidate, share) {
            Ok(stream) => return Ok(stream),
            // A refusal says most: the machine is there.
            Err(_) if matches!(failure, Unreached::Refused(_)) => {}
            Err(error) => failure = Unreached::new(address, error.kind()),
        }
    }
    Err(failure)
}

/// On a thread of its own, since the system's resolver takes no deadline.
fn look_up(address: &str, deadline: Instant) -> Result<Vec<SocketAddr>> {
    let (address, (found, finding)) = (address.to_owned(), mpsc::channel());
    thread::Builder::new().spawn(move || found.send(address.to_socket_addrs()))?;
    Ok(finding.recv_timeout(deadline.saturating_duration_since(Instant::now()))??.collect())
}
