//! Everyone who has connected to a host, and has yet to show that they know the code. One thread
//! serves them all, and nothing that they do reaches the game.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::mem;
use std::net::{IpAddr, TcpStream};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::connection::{Broken, Peer, Reader, SILENCE_SECONDS, WeakPeer, seconds};
use super::secret::{Agreement, Mismatch, Proof};
use crate::game::Name;
use crate::link::protocol::{
    self, ENCRYPTED_VERSION, PLAIN_VERSION, ProtocolError, Reason, ToGuest, ToHost,
};
use crate::link::{Code, Report};
use crate::runtime::inbox::Sender;

/// Past either limit the oldest are dropped. A real guest speaks at once, and is in before then.
const MOST_PENDING: usize = 128;
const MOST_BYTES_HELD: usize = 1 << 19;
const FEWEST_PENDING: usize = 8;
pub const NEW_PER_ROUND: usize = 4;
/// How often the pending connections are read, while there are any.
pub const ROUND: Duration = Duration::from_millis(5);
/// An address that guesses wrong is not read for half a second. Nor is any, while so many have.
const MOST_GUESSERS: usize = 8;
/// How long a guest has to answer when someone else with the code wants the seat.
const PROBE_SECONDS: u32 = 2;

struct Pending {
    reader: Reader,
    address: IpAddr,
    since: Instant,
    stage: Stage,
}

/// How far a connection has come.
enum Stage {
    Greeted,
    Agreed(Proof),
    Encrypted,
}

pub struct Acceptor<'a> {
    code: Code,
    allows_plain: bool,
    sender: &'a Sender<Report>,
    seated: WeakPeer,
    /// Who has just guessed wrong, and when.
    guessers: Vec<(IpAddr, Instant)>,
}

impl<'a> Acceptor<'a> {
    pub fn new(code: Code, allows_plain: bool, sender: &'a Sender<Report>) -> Self {
        Self { code, allows_plain, sender, seated: WeakPeer::default(), guessers: Vec::new() }
    }

    /// Serves connections until the listener has gone.
    pub fn run(&mut self, incoming: &Receiver<io::Result<TcpStream>>) -> Result<()> {
        let mut pending: VecDeque<Pending> = VecDeque::new();
        let mut most_pending = MOST_PENDING;
        loop {
            let first =
                match incoming.recv_timeout(if pending.is_empty() { Duration::MAX } else { ROUND })
                {
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                    stream => stream.ok(),
                };
            for stream in first.into_iter().chain(incoming.try_iter()).take(NEW_PER_ROUND) {
                match stream {
                    Ok(stream) => pending.extend(self.greet(stream)),
                    Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
                    // The system allows no more open files, and a guest and the saving need some.
                    Err(_) => {
                        most_pending = (pending.len() / 2).clamp(FEWEST_PENDING, most_pending)
                    }
                }
            }

            self.guessers.retain(|(_, guessed)| guessed.elapsed() < seconds(1) / 2);
            for connection in mem::take(&mut pending) {
                if connection.since.elapsed() < seconds(SILENCE_SECONDS) {
                    pending.extend(self.serve(connection)?);
                }
            }
            pending.drain(..pending.len().saturating_sub(most_pending));
            if pending.iter().map(|connection| connection.reader.bytes_held()).sum::<usize>()
                > MOST_BYTES_HELD
            {
                pending.retain(|connection| {
                    connection.reader.bytes_held() <= MOST_BYTES_HELD / MOST_PENDING
                });
            }
        }
    }

    fn takes_plain(&self, address: IpAddr) -> bool {
        self.allows_plain || address.is_loopback()
    }

    fn greet(&self, stream: TcpStream) -> io::Result<Pending> {
        stream.set_nonblocking(true)?;
        let address = stream.peer_addr()?.ip().to_canonical();
        let version = if self.takes_plain(address) { PLAIN_VERSION } else { ENCRYPTED_VERSION };
        let mut reader = Reader::new(stream);
        reader.say(&ToGuest::Hello { version, encrypts: true });
        Ok(Pending { reader, address, since: Instant::now(), stage: Stage::Greeted })
    }

    /// Answers a connection's next message, and returns the connection if it is still pending.
    fn serve(&mut self, mut connection: Pending) -> Result<Option<Pending>> {
        let address = connection.address;
        if self.guessers.len() >= MOST_GUESSERS
            || self.guessers.iter().any(|&(guesser, _)| guesser == address)
        {
            return Ok(Some(connection));
        }
        let message = match connection.reader.poll() {
            Ok(None) => return Ok(Some(connection)),
            Err(Broken::Closed) => return Ok(None),
            Ok(Some(message)) => Some(message),
            Err(Broken::Fault(_)) => None,
        };
        let Pending { mut reader, since, stage, .. } = connection;
        let refused = |reason: Reason| ToGuest::Refused { reason };
        let next = match (stage, message) {
            (Stage::Greeted, Some(ToHost::Spake2 { data })) => {
                self.agree(&data, &mut reader).or(Err(refused(Reason::Code)))
            }
            (Stage::Agreed(proof), Some(ToHost::Noise { data })) => {
                check(proof, &data, &mut reader).or(Err(refused(Reason::Code)))
            }
            (Stage::Encrypted, Some(ToHost::Join { name, .. })) => {
                return self.admit(reader, &name).and(Ok(None));
            }
            (Stage::Greeted, Some(ToHost::Join { version, code, name })) => Err(match version {
                _ if !self.takes_plain(address) => ProtocolError::Plain.message(),
                PLAIN_VERSION if self.code.admits(&code) => {
                    return self.admit(reader, &name).and(Ok(None));
                }
                PLAIN_VERSION => refused(Reason::Code),
                _ => refused(Reason::Version),
            }),
            _ => Err(ProtocolError::NoJoin.message()),
        };
        match next {
            Ok(stage) => return Ok(Some(Pending { reader, address, since, stage })),
            Err(refusal) => {
                if refusal == refused(Reason::Code) {
                    self.guessers.push((address, Instant::now()));
                }
                reader.say(&refusal);
            }
        }
        Ok(None)
    }

    fn agree(&self, message: &[u8], reader: &mut Reader) -> Result<Stage, Mismatch> {
        let (agreement, data) = Agreement::start(&self.code.to_string(), false);
        let proof = agreement.finish(message)?;
        reader.say(&ToGuest::Spake2 { data });
        Ok(Stage::Agreed(proof))
    }

    /// Gives the seat to someone who knows the code, if it is free.
    fn admit(&mut self, mut reader: Reader, name: &str) -> Result<()> {
        let is_alive = |peer: Peer| peer.answers(&ToGuest::Ping, seconds(PROBE_SECONDS));
        let reason = match name.parse::<Name>() {
            Err(_) => Reason::Name,
            // A host that was stopped finds every try that its guest gave up on meanwhile.
            Ok(_) if reader.is_abandoned() => return Ok(()),
            Ok(_) if self.seated.peer().is_some_and(is_alive) => Reason::Seat,
            Ok(name) => return self.seat(reader, name),
        };
        reader.say(&ToGuest::Refused { reason });
        Ok(())
    }

    fn seat(&mut self, mut reader: Reader, name: Name) -> Result<()> {
        let Ok(peer) = Peer::new(&mut reader, Some(protocol::line(&ToGuest::Ping))) else {
            return Ok(());
        };
        // The news goes first, so that the end of the old connection is known to be old.
        self.sender.send(Report::GuestCame(peer.clone(), name));
        if let Some(old) = self.seated.peer() {
            old.hang_up();
        }
        self.seated = WeakPeer::of(&peer);
        let listen = move |sender: &Sender<Report>| {
            let broken = reader.listen(&peer, |message: ToHost| {
                let goes_on = !matches!(message, ToHost::Leave | ToHost::Error { .. });
                if message != ToHost::Pong {
                    sender.send(Report::FromGuest(peer.clone(), message));
                }
                goes_on
            });
            sender.send(Report::Closed(peer, broken));
            Ok(())
        };
        self.sender.spawn(listen)
    }
}

/// This is where a guess at the code turns out right or wrong.
fn check(mut proof: Proof, message: &[u8], reader: &mut Reader) -> Result<Stage, Mismatch> {
    proof.read(message)?;
    reader.say(&ToGuest::Noise { data: proof.write()? });
    let (sealer, opener) = proof.finish()?;
    reader.encrypt(sealer, opener);
    Ok(Stage::Encrypted)
}
