//! The guest's thread: it joins, listens, and after a break tries again until it is back in.

use std::io::ErrorKind;
use std::net::{SocketAddr, TcpStream, ToSocketAddrs};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};

use super::connection::{Broken, Peer, Reader, seconds};
use super::secret::{Agreement, Mismatch};
use crate::game::Name;
use crate::link::Report;
use crate::link::protocol::{ENCRYPTED_VERSION, ProtocolError, Reason, State, ToGuest, ToHost};
use crate::runtime::inbox::Sender;

const RETRY_SECONDS: u32 = 2;
/// A handshake that was damaged on the way looks like a wrong code, so a guest who has been in
/// gives up only after so many refusals in a row.
const MOST_REFUSALS: u32 = 3;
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

#[derive(Clone)]
pub struct Dialler {
    pub address: String,
    pub code: String,
    /// The thread that joins has a copy, and gives up once that is the only one.
    copies: Arc<()>,
}

impl Dialler {
    pub fn new(address: String, code: String) -> Self {
        Self { address, code, copies: Arc::default() }
    }

    pub fn open(&self, name: &Name, sender: &Sender<Report>) -> Result<()> {
        let dialler = self.clone();
        let name = name.clone();
        sender.spawn(move |sender| dialler.keep_joined(&name, sender))
    }

    fn is_wanted(&self) -> bool {
        Arc::strong_count(&self.copies) > 1
    }

    /// Fails if the first try does, or if the host keeps refusing.
    fn keep_joined(&self, name: &Name, sender: &Sender<Report>) -> Result<()> {
        let mut has_been_in = false;
        let mut refusals = 0;
        while self.is_wanted() {
            let tried = Instant::now();
            match self.join(name, tried + if has_been_in { CONNECTING } else { FIRST_CONNECTING }) {
                Ok(_) if !self.is_wanted() => {}
                Ok((reader, state)) => {
                    has_been_in = true;
                    refusals = 0;
                    if listen(reader, state, sender)? == Ending::Farewell {
                        return Ok(());
                    }
                }
                Err(error) => {
                    refusals = if error.is::<Reason>() { refusals + 1 } else { 0 };
                    if !has_been_in || refusals == MOST_REFUSALS {
                        return Err(error);
                    }
                }
            }
            thread::sleep(seconds(RETRY_SECONDS).saturating_sub(tried.elapsed()));
        }
        Ok(())
    }

    /// The code is never sent, and the name only once the host has shown that it knows the code.
    fn join(&self, name: &Name, deadline: Instant) -> Result<(Reader, Box<State>)> {
        let address = &self.address;
        let mut reader = Reader::new(connect(address, deadline)?);
        let deadline = Instant::now() + ANSWERING;
        let not_a_host = || anyhow!("{address} is not a tictactoe host");
        let wrong_code = |Mismatch| Reason::Code;
        let answer = |reader: &mut Reader| match reader.next(deadline) {
            Ok(ToGuest::Refused { reason }) => Err(reason.into()),
            Ok(ToGuest::Leave | ToGuest::Error { .. }) | Err(Broken::Closed) => {
                Err(anyhow!("{address} hung up"))
            }
            Err(Broken::Fault(ProtocolError::Silence)) => {
                Err(Unreached::new(address, ErrorKind::TimedOut).into())
            }
            Err(Broken::Fault(_)) => Err(not_a_host()),
            Ok(message) => Ok(message),
        };

        let ToGuest::Hello { version, encrypts } = answer(&mut reader)? else {
            return Err(not_a_host());
        };
        ensure!(version <= ENCRYPTED_VERSION, Reason::Version);
        ensure!(encrypts, "the host at {address} cannot encrypt, and must upgrade its tictactoe");

        let (agreement, data) = Agreement::start(&self.code, true);
        reader.say(&ToHost::Spake2 { data });
        let ToGuest::Spake2 { data } = answer(&mut reader)? else { return Err(not_a_host()) };
        let mut proof = agreement.finish(&data).map_err(wrong_code)?;

        reader.say(&ToHost::Noise { data: proof.write().map_err(wrong_code)? });
        let ToGuest::Noise { data } = answer(&mut reader)? else { return Err(not_a_host()) };
        let (sealer, opener) =
            proof.read(&data).and_then(|()| proof.finish()).map_err(wrong_code)?;
        reader.encrypt(sealer, opener);

        reader.say(&ToHost::Join {
            version: ENCRYPTED_VERSION,
            code: String::new(),
            name: name.to_string(),
        });
        loop {
            match answer(&mut reader)? {
                ToGuest::State(state) => return Ok((reader, state)),
                ToGuest::Ping => {}
                _ => return Err(not_a_host()),
            }
        }
    }
}

#[derive(PartialEq, Eq)]
enum Ending {
    /// One end has left, so there is nothing to come back to.
    Farewell,
    Broken,
}

fn listen(mut reader: Reader, state: Box<State>, sender: &Sender<Report>) -> Result<Ending> {
    let peer = Peer::new(&mut reader, None)?;
    sender.send(Report::HostReached(peer.clone(), state));
    let mut has_host_left = false;
    let broken = reader.listen(&peer, |message: ToGuest| {
        match message {
            ToGuest::Ping => peer.send(&ToHost::Pong),
            ToGuest::State(state) => sender.send(Report::FromHost(peer.clone(), state)),
            ToGuest::Leave => has_host_left = true,
            ToGuest::Hello { .. }
            | ToGuest::Spake2 { .. }
            | ToGuest::Noise { .. }
            | ToGuest::Refused { .. } => peer.dismiss(&ProtocolError::OutOfPlace),
            ToGuest::Error { .. } => return false,
        }
        !has_host_left
    });
    let ending = if has_host_left || peer.has_parted() { Ending::Farewell } else { Ending::Broken };
    sender.send(if has_host_left { Report::HostLeft } else { Report::Closed(peer, broken) });
    Ok(ending)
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
    let address = address.to_owned();
    let (found, finding) = mpsc::channel();
    thread::Builder::new().spawn(move || found.send(address.to_socket_addrs()))?;
    Ok(finding.recv_timeout(deadline.saturating_duration_since(Instant::now()))??.collect())
}
