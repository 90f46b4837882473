//! One connection: lines in, with limits on their length, lateness and number, and lines out,
//! from a thread of their own so that a peer who stops reading holds nothing up.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, LazyLock, OnceLock, Weak};
use std::time::{Duration, Instant};
use std::{env, thread};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::link::protocol::{self, MAX_MESSAGE_BYTES, ProtocolError, ToGuest};

pub const SILENCE_SECONDS: u32 = 10;
const PING_SECONDS: u32 = 3;
/// How many messages may come before this end's player acts, and how many more each second.
const BURST: u32 = 100;
const PER_SECOND: u32 = 20;
const MOST_UNSENT: usize = 256;

/// The link's timers all count in these, which `TICTACTOE_SECOND_MS` shortens for the tests.
pub fn seconds(count: u32) -> Duration {
    static SECOND: LazyLock<u16> = LazyLock::new(|| {
        let given = env::var("TICTACTOE_SECOND_MS").ok().and_then(|text| text.parse().ok());
        given.filter(|&milliseconds| milliseconds > 0).unwrap_or(1000)
    });
    Duration::from_millis((*SECOND).into()) * count
}

/// Why nothing more will be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Broken {
    Closed,
    Fault(ProtocolError),
}

pub struct Reader {
    pub stream: TcpStream,
    unread: Vec<u8>,
}

impl Reader {
    pub fn new(stream: TcpStream) -> Self {
        Self { stream, unread: Vec::new() }
    }

    pub fn bytes_held(&self) -> usize {
        self.unread.len()
    }

    /// The next message, if one read is enough to complete it.
    pub fn poll<M: DeserializeOwned>(&mut self) -> Result<Option<M>, Broken> {
        if !self.unread.contains(&b'\n') {
            let mut chunk = [0; 8192];
            match self.stream.read(&mut chunk).map_err(|error| error.kind()) {
                Ok(length @ 1..) => self.unread.extend(&chunk[..length]),
                Err(ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted) => {}
                Ok(0) | Err(_) => return Err(Broken::Closed),
            }
        }
        let end = self.unread.iter().position(|&byte| byte == b'\n');
        if end.unwrap_or(self.unread.len()) > MAX_MESSAGE_BYTES {
            return Err(Broken::Fault(ProtocolError::TooLong));
        }
        let line = end.map(|end| Vec::from_iter(self.unread.drain(..=end)));
        let message = line.map(|line| serde_json::from_slice(&line)).transpose();
        message.map_err(|error| Broken::Fault(ProtocolError::NotAMessage(error.to_string())))
    }

    /// The deadline is for the whole line, so a trickle of bytes counts as silence.
    pub fn next<M: DeserializeOwned>(&mut self, deadline: Instant) -> Result<M, Broken> {
        loop {
            self.limit_wait(deadline).ok_or(Broken::Fault(ProtocolError::Silence))?;
            if let Some(message) = self.poll()? {
                return Ok(message);
            }
        }
    }

    /// `None` if the deadline has passed.
    fn limit_wait(&self, deadline: Instant) -> Option<()> {
        let left = deadline.checked_duration_since(Instant::now()).filter(|it| !it.is_zero())?;
        // On macOS this fails after a reset, when a last message may still be waiting to be read.
        let _ = self.stream.set_read_timeout(Some(left));
        Some(())
    }

    /// Hands each message to `hear` until that says stop or the link breaks, and then hangs up.
    pub fn listen<M: DeserializeOwned>(
        mut self,
        peer: &Peer,
        hear: impl FnMut(M) -> bool,
    ) -> Broken {
        let broken = self.relay(peer, hear).err().unwrap_or(Broken::Closed);
        if let Broken::Fault(error) = &broken {
            peer.dismiss(error);
        }
        if peer.0.is_closed.load(SeqCst) {
            self.drain();
        }
        peer.hang_up();
        broken
    }

    fn relay<M: DeserializeOwned>(
        &mut self,
        peer: &Peer,
        mut hear: impl FnMut(M) -> bool,
    ) -> Result<(), Broken> {
        let mut topped_up = Instant::now();
        loop {
            let message = self.next(Instant::now() + seconds(SILENCE_SECONDS))?;
            let earned =
                (topped_up.elapsed().as_millis() * u128::from(PER_SECOND)) / seconds(1).as_millis();
            if earned > 0 {
                topped_up = Instant::now();
            }
            let spend =
                |left: u32| (left + earned.min(BURST.into()) as u32).min(BURST).checked_sub(1);
            peer.0.heard.fetch_add(1, SeqCst);
            peer.0
                .allowance
                .fetch_update(SeqCst, SeqCst, spend)
                .or(Err(Broken::Fault(ProtocolError::Flood)))?;
            if peer.0.is_closed.load(SeqCst) || !hear(message) {
                return Ok(());
            }
        }
    }

    /// Closing with bytes unread would reset the connection, which can lose the last message sent.
    fn drain(&mut self) {
        let deadline = Instant::now() + seconds(1) / 2;
        while self.limit_wait(deadline).is_some()
            && matches!(self.stream.read(&mut [0; 8192]), Ok(1..))
        {}
    }

    /// Whether the other end has hung up and left nothing to read. The stream must not be blocking.
    pub fn is_abandoned(&self) -> bool {
        let peeked = self.stream.peek(&mut [0]).map_err(|error| error.kind());
        self.unread.is_empty() && !matches!(peeked, Ok(1..) | Err(ErrorKind::WouldBlock))
    }
}

/// The other end, to write to. Copies are equal if they are of one connection.
#[derive(Clone)]
pub struct Peer(Arc<Shared>);

struct Shared {
    stream: TcpStream,
    /// `None` ends the writing.
    unsent: SyncSender<Option<String>>,
    allowance: AtomicU32,
    heard: AtomicU64,
    is_closed: AtomicBool,
    wants_receipt: AtomicBool,
    parted_at: OnceLock<Instant>,
}

/// A [`Peer`] for as long as something else has it. It does not keep the socket open, which would
/// leave a dropped sender waiting for ever.
#[derive(Default)]
pub struct WeakPeer(Weak<Shared>);

impl WeakPeer {
    pub fn of(peer: &Peer) -> Self {
        Self(Arc::downgrade(&peer.0))
    }

    pub fn peer(&self) -> Option<Peer> {
        self.0.upgrade().map(Peer)
    }
}

impl PartialEq for Peer {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Peer {
    /// `ping` is sent every few seconds, if there is one.
    pub fn new(stream: &TcpStream, ping: Option<String>) -> io::Result<Self> {
        stream.set_nonblocking(false)?;
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(seconds(SILENCE_SECONDS)))?;
        let (unsent, lines) = mpsc::sync_channel(MOST_UNSENT);
        let mut out = stream.try_clone()?;
        thread::Builder::new().spawn(move || {
            let written = write_each(&mut out, &lines, ping);
            let _ = out.shutdown(if written.is_ok() { Shutdown::Write } else { Shutdown::Both });
        })?;
        Ok(Self(Arc::new(Shared {
            stream: stream.try_clone()?,
            unsent,
            allowance: BURST.into(),
            heard: 0.into(),
            is_closed: false.into(),
            wants_receipt: false.into(),
            parted_at: OnceLock::new(),
        })))
    }

    pub fn send(&self, message: &impl Serialize) {
        if self.0.unsent.try_send(Some(protocol::line(message))).is_err() {
            self.hang_up();
        }
    }

    /// Says why, and nothing after it. The reader then hangs up.
    pub fn dismiss(&self, error: &ProtocolError) {
        if !self.0.is_closed.swap(true, SeqCst) {
            self.send(&error.message());
            let _ = self.0.unsent.try_send(None);
        }
    }

    /// This end's player has acted, so replies are no flood.
    pub fn expect_replies(&self) {
        self.0.allowance.store(BURST, SeqCst);
    }

    pub fn hang_up(&self) {
        self.0.is_closed.store(true, SeqCst);
        let _ = self.0.stream.shutdown(Shutdown::Both);
    }

    /// Whether anything is heard within `time` of sending `message`.
    pub fn answers(&self, message: &impl Serialize, time: Duration) -> bool {
        let heard = self.0.heard.load(SeqCst);
        if self.0.is_closed.load(SeqCst) {
            return false;
        }
        self.send(message);
        self.wait_until(time, || self.0.heard.load(SeqCst) != heard);
        self.0.heard.load(SeqCst) != heard && !self.0.is_closed.load(SeqCst)
    }

    pub fn part_with(&self, message: &impl Serialize) {
        self.0.parted_at.get_or_init(Instant::now);
        self.send(message);
    }

    /// When this end left, if it has.
    pub fn parted_at(&self) -> Option<Instant> {
        self.0.parted_at.get().copied()
    }

    /// The answer to this ping will show that all before it has been read.
    pub fn ask_for_receipt(&self) {
        self.0.wants_receipt.store(true, SeqCst);
        self.send(&ToGuest::Ping);
    }

    /// Whether a pong that has just come is that answer. Others need not wake the game.
    pub fn take_receipt(&self) -> bool {
        self.0.wants_receipt.swap(false, SeqCst)
    }

    /// Or until the connection closes.
    fn wait_until(&self, time: Duration, is_done: impl Fn() -> bool) {
        let started = Instant::now();
        while !is_done() && !self.0.is_closed.load(SeqCst) && started.elapsed() < time {
            thread::sleep(Duration::from_millis(2));
        }
    }
}

fn write_each(
    out: &mut TcpStream,
    lines: &Receiver<Option<String>>,
    ping: Option<String>,
) -> io::Result<()> {
    let Some(ping) = ping else {
        return lines
            .iter()
            .map_while(|line| line)
            .try_for_each(|line| out.write_all(line.as_bytes()));
    };
    loop {
        let next_ping = Instant::now() + seconds(PING_SECONDS);
        while let Some(left) = next_ping.checked_duration_since(Instant::now()) {
            match lines.recv_timeout(left) {
                Ok(Some(line)) => out.write_all(line.as_bytes())?,
                Err(RecvTimeoutError::Timeout) => break,
                Ok(None) | Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
        }
        out.write_all(ping.as_bytes())?;
    }
}
