//! Play between two terminals.
//!
//! The `host` alone says what has happened: a `guest` says what it wants to do and is sent the
//! state, which makes coming back the same as joining. `protocol` is what they say to each other.
//! Those are pure; the sockets and their threads are in `net`.

mod code;
mod guest;
mod host;
pub mod invitation;
mod net;
mod protocol;
mod request;
#[cfg(test)]
mod tests;
pub mod words;

pub use code::Code;
pub use invitation::Invitation;
pub use net::addresses::{parse_address, with_port};
pub use request::{Intent, Request, Wish};

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::game::{Mark, Name, Rules, Square};
use crate::play::{Action, Controller, MatchEvent, Refusal};
use crate::runtime::inbox::Inbox;
use guest::Guest;
use host::Host;
use net::connection::{Broken, Peer};
use net::dial::Dialler;
use net::listener::Listener;
use protocol::{ProtocolError, State, ToGuest, ToHost};

pub const HOST: Mark = Mark::X;
pub const GUEST: Mark = Mark::O;

const NOT_JOINED: Refusal = Refusal::Forbidden("play starts when both players are in");
const NOT_BETWEEN_GAMES: Refusal =
    Refusal::Forbidden("only the host can change the board, and only between games");
/// How long an end that is leaving waits for the other to hang up, so that its last words arrive.
const GOODBYE: Duration = Duration::from_millis(500);

/// Where the other player is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Presence {
    /// Play has not started.
    Awaited,
    Here,
    Lost,
    /// This end has hung up on them, for this reason.
    Dropped(String),
    Left,
}

/// Something that has happened between the two ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkEvent {
    Match(Vec<MatchEvent>),
    Asked(Request),
    Declined(Request),
    Presence(Presence),
}

/// What the sockets' threads report.
pub enum Report {
    GuestCame(Peer, Name),
    FromGuest(Peer, ToHost),
    HostReached(Peer, Box<State>),
    FromHost(Peer, Box<State>),
    HostLeft,
    Closed(Peer, Broken),
}

/// How a host waits for its guest. Whatever is `None` is chosen for it.
#[derive(Default)]
pub struct HostOptions {
    /// The key of a match that is being continued.
    pub key: Option<String>,
    pub listen: Option<SocketAddr>,
    pub code: Option<Code>,
    /// Whether a guest on another machine may go without encryption.
    pub allows_plain: bool,
}

enum End {
    Host(Box<Host>, Listener),
    Guest(Guest, Dialler),
}

pub struct Link {
    end: End,
    reports: Inbox<Report>,
    peer: Option<Peer>,
    presence: Presence,
}

impl Link {
    /// Takes the port at once, so that a failure comes before the terminal is touched.
    pub fn host(options: HostOptions) -> Result<Self> {
        let code = options.code.map_or_else(|| code::random().map(Code::from_random), Ok)?;
        let host = Host::new(options.key.unwrap_or_else(host::new_key));
        Ok(Self::new(End::Host(
            Box::new(host),
            Listener::bind(options.listen, code, options.allows_plain)?,
        )))
    }

    pub fn guest(address: String, code: String) -> Self {
        Self::new(End::Guest(Guest::default(), Dialler::new(address, code)))
    }

    fn new(end: End) -> Self {
        Self { end, reports: Inbox::default(), peer: None, presence: Presence::Awaited }
    }

    /// Lets a guest in, or joins, now that this end's player has a name.
    pub fn open(&mut self, controller: &Controller) -> Result<()> {
        match &mut self.end {
            End::Host(_, listener) => listener.open(self.reports.sender()),
            End::Guest(_, dialler) => {
                dialler.open(&controller.seats()[GUEST].name, self.reports.sender())
            }
        }
    }

    /// The side that is played at this end.
    pub fn side(&self) -> Mark {
        if matches!(self.end, End::Host(..)) { HOST } else { GUEST }
    }

    /// The name that both ends know the match by.
    pub fn key(&self) -> &str {
        match &self.end {
            End::Host(host, _) => &host.key,
            End::Guest(guest, _) => &guest.key,
        }
    }

    pub fn presence(&self) -> &Presence {
        &self.presence
    }

    pub fn request(&self) -> Option<Request> {
        match &self.end {
            End::Host(host, _) => host.request,
            End::Guest(guest, _) => guest.request,
        }
    }

    /// Whether the other end is waiting for this one to answer a request.
    pub fn is_asked(&self) -> bool {
        self.request().is_some_and(|request| request.by != self.side())
    }

    /// Whether there will be no more play: the other player has left a finished game or, as host,
    /// any game; or two computers have played their one.
    pub fn is_over(&self, controller: &Controller) -> bool {
        let has_left = self.presence == Presence::Left;
        let is_finished = controller.game().is_over();
        match &self.end {
            End::Host(..) => has_left && is_finished && controller.has_person(),
            End::Guest(guest, _) => {
                has_left || (is_finished && guest.is_host_a_computer && !controller.has_person())
            }
        }
    }

    /// Whether this guest has done something that the host has yet to answer.
    pub fn is_pending(&self) -> bool {
        matches!(&self.end, End::Guest(guest, _) if guest.pending.is_some())
    }

    /// That, if it is a move.
    pub fn pending_move(&self) -> Option<Square> {
        match &self.end {
            End::Guest(Guest { pending: Some(Intent::Act(Action::Play(square))), .. }, _) => {
                Some(*square)
            }
            End::Guest(..) | End::Host(..) => None,
        }
    }

    /// A host's invitation, whether or not the seat is free.
    pub fn invitation(&self) -> Option<&Invitation> {
        match &self.end {
            End::Host(_, listener) => Some(&listener.invitation),
            End::Guest(..) => None,
        }
    }

    /// The arguments that bring a guest back, while there is a host to come back to.
    pub fn way_back(&self) -> Option<String> {
        let End::Guest(_, dialler) = &self.end else { return None };
        let has_host = !matches!(self.presence, Presence::Awaited | Presence::Left);
        has_host.then(|| invitation::arguments(&dialler.address, &dialler.code))
    }

    /// Does what this end's player wants. At a guest nothing has happened until the host says so.
    pub fn apply(
        &mut self,
        controller: &mut Controller,
        intent: Intent,
    ) -> Result<Vec<LinkEvent>, Refusal> {
        if self.presence == Presence::Awaited {
            return Err(NOT_JOINED);
        }
        let event = match &mut self.end {
            End::Host(host, _) => host.apply(controller, HOST, intent)?,
            End::Guest(guest, _) => guest.apply(controller, intent).and(Ok(None))?,
        };
        if let Some(peer) = &self.peer {
            peer.expect_replies();
        }
        Ok(self.tell(controller, event.into_iter().collect()))
    }

    /// Starts a new match with the same guest, on another board.
    pub fn change_board(
        &mut self,
        controller: &mut Controller,
        rules: Rules,
    ) -> Result<Vec<LinkEvent>, Refusal> {
        let End::Host(host, _) = &mut self.end else { return Err(NOT_BETWEEN_GAMES) };
        if controller.is_mid_game() {
            return Err(NOT_BETWEEN_GAMES);
        }
        let events = host.start_match(controller, rules, controller.seats().clone());
        Ok(self.tell(controller, vec![LinkEvent::Match(events)]))
    }

    /// Takes in the next report from the other end, if one has come. It fails if a host cannot be
    /// joined.
    pub fn poll(&mut self, controller: &mut Controller) -> Result<Option<Vec<LinkEvent>>> {
        Ok(self.reports.take()?.map(|report| self.receive(controller, report)))
    }

    /// Says goodbye. A guest also takes in the states that cross with that.
    pub fn part(&mut self, controller: &mut Controller) {
        let Some(peer) = self.peer.clone() else { return };
        match self.end {
            End::Host(..) => peer.part_with(&ToGuest::Leave),
            End::Guest(..) => peer.part_with(&ToHost::Leave),
        }
        let deadline = Instant::now() + GOODBYE;
        while let Ok(Some(report)) = self.reports.wait(Some(deadline)) {
            match report {
                Report::FromHost(..) => drop(self.receive(controller, report)),
                Report::Closed(closed, _) if closed == peer => return,
                Report::HostLeft => return,
                _ => {}
            }
        }
    }

    fn receive(&mut self, controller: &mut Controller, report: Report) -> Vec<LinkEvent> {
        let is_current = |peer: &Peer| self.peer.as_ref() == Some(peer);
        let outcome = match (report, &mut self.end) {
            (Report::GuestCame(peer, name), End::Host(host, _)) => {
                let fresh = host.seat(controller, name, self.presence == Presence::Left);
                self.peer = Some(peer);
                Ok(self.set_presence(Presence::Here).into_iter().chain(fresh).collect())
            }
            (Report::HostReached(peer, state), End::Guest(guest, _)) => {
                guest.reconnect();
                self.peer = Some(peer);
                let events = guest.receive(controller, &state);
                events.map(|events| [self.set_presence(Presence::Here), events].concat())
            }
            (Report::FromGuest(peer, ToHost::Leave), _) if is_current(&peer) => {
                Ok(self.set_presence(Presence::Left))
            }
            (Report::HostLeft, _) => Ok(self.set_presence(Presence::Left)),
            (Report::FromGuest(peer, message), End::Host(host, _)) if is_current(&peer) => {
                host.receive(controller, &message).map(|event| event.into_iter().collect())
            }
            (Report::FromHost(peer, state), End::Guest(guest, _)) if is_current(&peer) => {
                guest.receive(controller, &state)
            }
            (Report::Closed(peer, Broken::Fault(error)), _)
                if is_current(&peer) && !error.is_a_break() =>
            {
                Err(error)
            }
            (Report::Closed(peer, _), _) if is_current(&peer) => {
                Ok(self.set_presence(Presence::Lost))
            }
            // The rest come from a connection that has been replaced.
            _ => Ok(Vec::new()),
        };
        let events = outcome.unwrap_or_else(|error| {
            if let Some(peer) = &self.peer {
                peer.dismiss(&error);
            }
            self.set_presence(Presence::Dropped(error.reason()))
        });
        let mut events = self.tell(controller, events);
        events.extend(self.agree_if_unattended(controller));
        events
    }

    /// Sends the other end what it is owed after some events, and returns them.
    fn tell(&mut self, controller: &Controller, events: Vec<LinkEvent>) -> Vec<LinkEvent> {
        match (&mut self.end, &self.peer) {
            (End::Host(host, _), Some(peer)) if !events.is_empty() => {
                peer.send(&host.state(controller))
            }
            (End::Guest(guest, _), Some(peer)) => {
                if let Some(message) = guest.next_message() {
                    peer.send(&message);
                }
            }
            _ => {}
        }
        events
    }

    /// A computer agrees to every request.
    fn agree_if_unattended(&mut self, controller: &mut Controller) -> Vec<LinkEvent> {
        let action = match self.request() {
            Some(request) if controller.has_person() || request.by == self.side() => {
                return Vec::new();
            }
            Some(Request { wish: Wish::Undo, .. }) => Action::Undo,
            Some(Request { wish: Wish::Replay, .. }) => Action::Replay,
            None => return Vec::new(),
        };
        self.apply(controller, Intent::Act(action)).unwrap_or_default()
    }

    fn set_presence(&mut self, presence: Presence) -> Vec<LinkEvent> {
        if presence != Presence::Here {
            self.peer = None;
        }
        self.presence = presence.clone();
        vec![LinkEvent::Presence(presence)]
    }
}
