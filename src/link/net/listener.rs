//! The host's door. One thread minds everyone who has not yet given the code, and nothing that
//! they do reaches the game.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream, UdpSocket};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::addresses;
use super::connection::{Broken, Peer, Reader, SILENCE_SECONDS, WeakPeer, seconds};
use crate::game::Name;
use crate::link::protocol::{self, ProtocolError, Reason, ToGuest, ToHost, VERSION};
use crate::link::{Code, LinkEvent};
use crate::runtime::channel::Sender;

/// Past either limit a stranger is shown out. A real guest speaks at once, and is in before then.
const MOST_STRANGERS: usize = 128;
const MOST_BYTES_HELD: usize = 1 << 19;
const FEWEST_STRANGERS: usize = 8;
const KNOCKS_PER_ROUND: usize = 4;
/// How often strangers are heard, while there are any.
const ROUND: Duration = Duration::from_millis(10);
/// How long a guest has to answer when someone else with the code wants the seat.
const PROBE_SECONDS: u32 = 2;

pub struct Listener {
    listeners: Vec<TcpListener>,
    pub address: SocketAddr,
    pub code: Code,
    is_closed: Arc<AtomicBool>,
    /// Where its threads wait for a connection.
    waiting_at: Vec<SocketAddr>,
}

impl Listener {
    pub fn bind(asked: Option<SocketAddr>, code: Code) -> Result<Self> {
        let addresses = addresses::to_listen_on(asked);
        let mut bound = bind(addresses[0]);
        for &address in &addresses[1..] {
            bound = bound.or_else(|_| bind(address));
        }
        let listener = bound.with_context(|| format!("cannot listen on {}", addresses[0]))?;
        let address = listener.local_addr()?;
        // On some systems a listener for every IPv6 address hears IPv4 too, and this one fails.
        let is_everywhere = address.is_ipv6() && address.ip().is_unspecified();
        let ipv4 =
            is_everywhere.then(|| TcpListener::bind((Ipv4Addr::UNSPECIFIED, address.port())));
        let listeners = [listener].into_iter().chain(ipv4.and_then(Result::ok)).collect();
        Ok(Self { listeners, address, code, is_closed: Arc::default(), waiting_at: Vec::new() })
    }

    /// Where a guest can reach it, the likeliest first.
    pub fn addresses(&self) -> Vec<SocketAddr> {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        let interfaces =
            interfaces.iter().filter(|it| it.is_oper_up()).map(|it| (it.name.clone(), it.ip()));
        let routed = self.address.ip().is_unspecified().then(routed_address).and_then(Result::ok);
        addresses::to_show(self.address, &Vec::from_iter(interfaces), routed)
    }

    pub fn open(&mut self, sender: &Sender<LinkEvent>) -> Result<()> {
        let (knock, knocks) = mpsc::sync_channel(KNOCKS_PER_ROUND);
        for listener in self.listeners.drain(..) {
            self.waiting_at.push(listener.local_addr()?);
            let (knock, is_closed) = (knock.clone(), Arc::clone(&self.is_closed));
            sender.spawn(move |_| {
                for stream in listener.incoming().take_while(|_| !is_closed.load(SeqCst)) {
                    let is_short = stream
                        .as_ref()
                        .is_err_and(|error| error.kind() != ErrorKind::ConnectionAborted);
                    let _ = knock.send(stream);
                    if is_short {
                        thread::sleep(ROUND);
                    }
                }
                Ok(())
            })?;
        }
        let code = self.code.clone();
        sender
            .spawn(move |sender| {
                Acceptor { code, seated: WeakPeer::default(), sender }.mind(&knocks)
            })
            .map(drop)
    }
}

impl Drop for Listener {
    /// Only a connection wakes a thread that waits for one.
    fn drop(&mut self) {
        self.is_closed.store(true, SeqCst);
        for mut address in self.waiting_at.drain(..) {
            match address.ip() {
                IpAddr::V4(Ipv4Addr::UNSPECIFIED) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
                IpAddr::V6(Ipv6Addr::UNSPECIFIED) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
                IpAddr::V4(_) | IpAddr::V6(_) => {}
            }
            let _ = TcpStream::connect_timeout(&address, 10 * ROUND);
        }
    }
}

struct Acceptor<'a> {
    code: Code,
    seated: WeakPeer,
    sender: &'a Sender<LinkEvent>,
}

impl Acceptor<'_> {
    fn mind(&mut self, knocks: &Receiver<io::Result<TcpStream>>) -> Result<()> {
        let mut strangers: VecDeque<(Instant, Reader)> = VecDeque::new();
        let mut most_strangers = MOST_STRANGERS;
        loop {
            let wait = if strangers.is_empty() { Duration::MAX } else { ROUND };
            let first = match knocks.recv_timeout(wait) {
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
                knock => knock.ok(),
            };
            for knock in first.into_iter().chain(knocks.try_iter()).take(KNOCKS_PER_ROUND) {
                match knock {
                    Ok(stream) => {
                        strangers.extend(greet(stream).map(|reader| (Instant::now(), reader)))
                    }
                    Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
                    // The system allows no more open files, and a guest and the saving need some.
                    Err(_) => {
                        most_strangers =
                            (strangers.len() / 2).clamp(FEWEST_STRANGERS, most_strangers)
                    }
                }
            }

            for (since, mut reader) in std::mem::take(&mut strangers) {
                match reader.poll() {
                    Ok(Some(message)) => self.answer(reader, message)?,
                    Err(Broken::Fault(_)) => {
                        drop(say(&mut reader.stream, &ProtocolError::NoJoin.message()))
                    }
                    Ok(None) if since.elapsed() < seconds(SILENCE_SECONDS) => {
                        strangers.push_back((since, reader));
                    }
                    Ok(None) | Err(_) => {}
                }
            }
            strangers.drain(..strangers.len().saturating_sub(most_strangers));
            if strangers.iter().map(|(_, it)| it.bytes_held()).sum::<usize>() > MOST_BYTES_HELD {
                strangers.retain(|(_, it)| it.bytes_held() <= MOST_BYTES_HELD / MOST_STRANGERS);
            }
        }
    }

    fn answer(&mut self, mut reader: Reader, message: ToHost) -> Result<()> {
        let ToHost::Join { version, code, name } = message else {
            let _ = say(&mut reader.stream, &ProtocolError::NoJoin.message());
            return Ok(());
        };
        let is_alive = |peer: Peer| peer.answers(&ToGuest::Ping, seconds(PROBE_SECONDS));
        let reason = match name.parse::<Name>() {
            _ if version != VERSION => Reason::Version,
            _ if !self.code.admits(&code) => Reason::Code,
            Err(_) => Reason::Name,
            // A host that was stopped finds every try that its guest gave up on meanwhile.
            Ok(_) if reader.is_abandoned() => return Ok(()),
            Ok(_) if self.seated.peer().is_some_and(is_alive) => Reason::Seat,
            Ok(name) => return self.seat(reader, name),
        };
        let _ = say(&mut reader.stream, &ToGuest::Refused { reason });
        Ok(())
    }

    fn seat(&mut self, reader: Reader, name: Name) -> Result<()> {
        let Ok(peer) = Peer::new(&reader.stream, Some(protocol::line(&ToGuest::Ping))) else {
            return Ok(());
        };
        // The news goes first, so that the end of the old connection is known to be old.
        self.sender.send(LinkEvent::GuestCame(peer.clone(), name));
        self.seated.peer().inspect(Peer::hang_up);
        self.seated = WeakPeer::of(&peer);
        let listen = move |sender: &Sender<LinkEvent>| {
            let broken = reader.listen(&peer, |message: ToHost| {
                let goes_on = !matches!(message, ToHost::Leave | ToHost::Error { .. });
                if message != ToHost::Pong || peer.take_receipt() {
                    sender.send(LinkEvent::FromGuest(peer.clone(), message));
                }
                goes_on
            });
            sender.send(LinkEvent::Closed(peer, broken));
            Ok(())
        };
        self.sender.spawn(listen).map(drop)
    }
}

/// Every IPv6 address takes in IPv4 only on some systems, so its port is first checked there.
fn bind(mut address: SocketAddr) -> io::Result<TcpListener> {
    if address.ip() == Ipv6Addr::UNSPECIFIED {
        let free = TcpListener::bind((Ipv4Addr::UNSPECIFIED, address.port()))?.local_addr()?;
        address.set_port(free.port());
    }
    TcpListener::bind(address)
}

/// This machine's address on its default route. Choosing a route sends nothing, and the address
/// that it is chosen for is one that is kept for documentation.
fn routed_address() -> io::Result<IpAddr> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))?;
    socket.connect((Ipv4Addr::new(192, 0, 2, 1), 9))?;
    Ok(socket.local_addr()?.ip())
}

fn greet(mut stream: TcpStream) -> io::Result<Reader> {
    stream.set_nonblocking(true)?;
    say(&mut stream, &ToGuest::Hello { version: VERSION })?;
    Ok(Reader::new(stream))
}

/// A line this short always fits in a new connection's buffer, so it never waits.
fn say(stream: &mut TcpStream, message: &ToGuest) -> io::Result<()> {
    stream.write_all(protocol::line(message).as_bytes())
}
