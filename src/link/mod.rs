//! Play between two terminals.
//!
//! The `host` is the authority: a `guest` says what it wants to do and is sent the state, which
//! makes coming back the same as joining. `protocol` is what they say to each other. Those are
//! pure; the sockets and their threads are in `net`.

mod code;
mod guest;
mod host;
pub mod invitation;
mod net;
mod parting;
mod protocol;
mod request;
#[cfg(test)]
mod tests;
mod unattended;
pub mod words;

pub use code::Code;
pub use invitation::Invitation;
pub use net::addresses::{parse_address, with_port};
pub use request::{Request, Wish};

use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::{Result, bail};

use crate::game::{Mark, Name, fold_name};
use crate::link::guest::Guest;
use crate::link::host::Host;
use crate::link::net::connection::{Broken, Peer};
use crate::link::net::dial;
use crate::link::net::listener::Listener;
use crate::link::protocol::{ProtocolError, State, ToHost, VERSION};
use crate::play::{self, Action, Controller, Refusal};
use crate::runtime::channel::Sender;

pub const HOST: Mark = Mark::X;
pub const GUEST: Mark = Mark::O;

/// Where the other player is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// Play has not started.
    Awaited,
    Here,
    Lost,
    Left,
}

const NOT_JOINED: Refusal = Refusal::Forbidden("play starts when both players are in");

/// Something that has happened between the two ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Match(Vec<play::Change>),
    Asked(Request),
    Presence(Presence),
}

/// What the sockets' threads report.
pub enum LinkEvent {
    GuestCame(Peer, Name),
    FromGuest(Peer, ToHost),
    HostReached(Peer, Box<State>),
    FromHost(Peer, Box<State>),
    HostLeft,
    /// The host cannot be joined, and is not tried again.
    Failed(anyhow::Error),
    Closed(Peer, Broken),
}

enum End {
    Host {
        host: Box<Host>,
        listener: Listener,
        invitation: Invitation,
    },
    Guest {
        guest: Box<Guest>,
        address: String,
        code: String,
        /// The thread that joins gives up once this is dropped.
        is_wanted: Arc<()>,
    },
}

pub struct Link {
    end: End,
    peer: Option<Peer>,
    presence: Presence,
    /// The other player has left, and is not waited for.
    is_over: bool,
    /// This end has said goodbye.
    has_parted: bool,
}

impl Link {
    /// Takes the port at once, so that a failure comes before the terminal is touched.
    pub fn host(
        key: Option<String>,
        listen: Option<SocketAddr>,
        code: Option<Code>,
        controller: &Controller,
    ) -> Result<Self> {
        let code = code.map_or_else(|| code::random().map(Code::from_random), Ok)?;
        let key = key.unwrap_or_else(host::new_key);
        let listener = Listener::bind(listen, code.clone())?;
        let invitation = Invitation {
            addresses: listener.addresses(),
            code,
            is_open_to_all: listener.address.ip().is_unspecified(),
        };
        Ok(Self::new(End::Host {
            host: Box::new(Host::new(key, controller)),
            listener,
            invitation,
        }))
    }

    pub fn guest(address: String, code: String) -> Self {
        Self::new(End::Guest { guest: Box::default(), address, code, is_wanted: Arc::default() })
    }

    fn new(end: End) -> Self {
        Self { end, peer: None, presence: Presence::Awaited, is_over: false, has_parted: false }
    }

    /// Lets a guest in, or joins, now that this end's player has a name.
    pub fn open(&mut self, controller: &Controller, sender: &Sender<LinkEvent>) -> Result<()> {
        match &mut self.end {
            End::Host { listener, .. } => listener.open(sender),
            End::Guest { address, code, is_wanted, .. } => {
                let name = controller.seats()[GUEST].name.to_string();
                let join = ToHost::Join { version: VERSION, code: code.clone(), name };
                let (address, wanted) = (address.clone(), Arc::downgrade(is_wanted));
                let keep_joined = move |sender: &Sender<LinkEvent>| {
                    let is_wanted = || wanted.strong_count() > 0;
                    let failure = dial::keep_joined(&address, &join, is_wanted, sender).err();
                    failure
                        .filter(|_| is_wanted())
                        .into_iter()
                        .for_each(|it| sender.send(LinkEvent::Failed(it)));
                    Ok(())
                };
                sender.spawn(keep_joined).map(drop)
            }
        }
    }

    pub fn presence(&self) -> Presence {
        self.presence
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// Whether this end's player has acted, and the other end has yet to confirm it or to agree.
    pub fn awaits_other_end(&self, controller: &Controller) -> bool {
        let is_unsettled = matches!(&self.end, End::Guest { guest, .. } if !guest.is_settled());
        (is_unsettled && self.presence == Presence::Here) || self.has_asked_to_replay(controller)
    }

    pub fn has_asked_to_replay(&self, controller: &Controller) -> bool {
        self.request() == Some(Request { by: controller.actor(), wish: Wish::Replay })
    }

    /// While the host has a seat to fill.
    pub fn invitation(&self) -> Option<&Invitation> {
        match (&self.end, self.presence) {
            (End::Host { invitation, .. }, Presence::Awaited | Presence::Left) => Some(invitation),
            (End::Host { .. } | End::Guest { .. }, _) => None,
        }
    }

    /// The arguments that bring a guest back, while there is a host to come back to.
    pub fn way_back(&self) -> Option<String> {
        let End::Guest { address, code, .. } = &self.end else { return None };
        (self.presence != Presence::Awaited && !self.is_over)
            .then(|| invitation::arguments(address, code))
    }

    /// Where a host listens, and its code.
    pub fn listening(&self) -> Option<(SocketAddr, &Code)> {
        match &self.end {
            End::Host { listener, .. } => Some((listener.address, &listener.code)),
            End::Guest { .. } => None,
        }
    }

    /// The match to save, with its key: only what the other end has confirmed.
    pub fn to_save<'a>(&'a self, shown: &'a Controller) -> Option<(&'a str, &'a Controller)> {
        match &self.end {
            End::Host { host, .. } => {
                Some((host.key(), host.unconfirmed.as_ref().unwrap_or(shown)))
            }
            End::Guest { guest, .. } => guest.confirmed(),
        }
    }

    pub fn request(&self) -> Option<Request> {
        match &self.end {
            End::Host { host, .. } => host.request,
            End::Guest { guest, .. } => guest.request,
        }
    }

    /// Whether the link would let an action through.
    pub fn allow(
        &self,
        controller: &Controller,
        actor: Mark,
        action: Action,
    ) -> Result<(), Refusal> {
        if self.presence == Presence::Awaited {
            return Err(NOT_JOINED);
        }
        request::apply(&mut controller.clone(), &mut self.request(), actor, action).map(drop)
    }

    pub fn apply(
        &mut self,
        controller: &mut Controller,
        actor: Mark,
        action: Action,
    ) -> Result<Vec<Change>, Refusal> {
        self.allow(controller, actor, action)?;
        let changes = match &mut self.end {
            End::Host { host, .. } => host.apply(controller, action)?,
            End::Guest { guest, .. } => guest.apply(controller, action)?,
        };
        if !changes.is_empty() {
            self.peer.iter().for_each(Peer::expect_replies);
            self.tell(controller);
        }
        Ok(changes)
    }

    pub fn hear(&mut self, controller: &mut Controller, news: LinkEvent) -> Result<Vec<Change>> {
        let is_current = |peer: &Peer| self.peer.as_ref() == Some(peer);
        if let End::Host { host, .. } = &mut self.end
            && news.receipt().is_some_and(is_current)
        {
            host.unconfirmed = None;
        }
        let heard = match (news, &mut self.end) {
            (LinkEvent::GuestCame(..) | LinkEvent::FromGuest(..), _) if self.has_parted => {
                Ok(vec![])
            }
            (LinkEvent::GuestCame(peer, name), _) => {
                let fresh = self.start_afresh_for(&name, controller);
                let mut seats = controller.seats().clone();
                // A guest who comes back need not give their name again.
                seats[GUEST].name = name.or(seats[GUEST].name.clone());
                controller.seat(seats);
                self.peer = Some(peer);
                Ok([self.find_other(Presence::Here), fresh].concat())
            }
            (LinkEvent::FromGuest(peer, ToHost::Leave), _) if is_current(&peer) => {
                (self.peer, self.is_over) =
                    (None, controller.game().is_over() && controller.has_person());
                Ok(self.find_other(Presence::Left))
            }
            (LinkEvent::FromGuest(peer, want), End::Host { host, .. }) if is_current(&peer) => {
                host.hear(controller, &want)
            }
            (LinkEvent::HostReached(peer, state), End::Guest { guest, address, .. }) => {
                guest.reconnect();
                self.peer = Some(peer);
                match guest.hear(controller, &state) {
                    Ok(changes) => Ok([self.find_other(Presence::Here), changes].concat()),
                    Err(_) if self.presence == Presence::Awaited => {
                        bail!("{address} sent a game that cannot be played");
                    }
                    Err(error) => Err(error),
                }
            }
            (LinkEvent::FromHost(peer, state), End::Guest { guest, .. }) if is_current(&peer) => {
                guest.hear(controller, &state)
            }
            (LinkEvent::Failed(error), _) => return Err(error),
            (LinkEvent::HostLeft, _) => {
                (self.peer, self.is_over) = (None, true);
                Ok(self.find_other(Presence::Left))
            }
            (LinkEvent::Closed(peer, _), _) if is_current(&peer) => Ok(self.drop_peer()),
            // From a connection that has been replaced.
            (LinkEvent::FromGuest(..) | LinkEvent::FromHost(..) | LinkEvent::Closed(..), _)
            | (LinkEvent::HostReached(..), End::Host { .. }) => Ok(vec![]),
        };
        let mut changes = heard.unwrap_or_else(|error| {
            self.peer.iter().for_each(|peer| peer.dismiss(&error));
            self.drop_peer()
        });
        if !changes.is_empty() || matches!(self.end, End::Guest { .. }) {
            self.tell(controller);
        }
        changes.extend(self.agree_if_unattended(controller));
        Ok(changes)
    }

    /// A finished game is not handed to someone else. A computer hands on no match at all, and
    /// keeps one only for a guest who comes back to it.
    fn start_afresh_for(&mut self, guest: &Name, controller: &mut Controller) -> Vec<Change> {
        let End::Host { host, .. } = &mut self.end else { return Vec::new() };
        let (mut seats, is_finished) = (controller.seats().clone(), controller.game().is_over());
        let name = guest.clone().or(seats[GUEST].name.clone());
        let is_another = fold_name(name.as_str()) != fold_name(seats[GUEST].name.as_str());
        let is_due = if controller.has_person() || self.presence == Presence::Awaited {
            is_another && is_finished
        } else {
            is_another || (is_finished && self.presence == Presence::Left)
        };
        if !is_due {
            return Vec::new();
        }
        seats[GUEST].name = guest.clone();
        controller.new_match(controller.game().rules(), seats);
        **host = Host::new(host::new_key(), controller);
        vec![Change::Match(vec![play::Change::NewGame])]
    }

    fn tell(&mut self, controller: &Controller) {
        match (&mut self.end, &self.peer) {
            (End::Host { host, .. }, peer) => {
                let state = host.state(controller);
                peer.iter().for_each(|peer| peer.send(&state));
                if host.unconfirmed.is_some() {
                    peer.iter().for_each(Peer::ask_for_receipt);
                }
            }
            (End::Guest { guest, .. }, Some(peer)) => {
                guest.next_message().iter().for_each(|message| peer.send(message));
            }
            (End::Guest { .. }, None) => {}
        }
    }

    fn drop_peer(&mut self) -> Vec<Change> {
        self.peer = None;
        if self.presence == Presence::Lost { Vec::new() } else { self.find_other(Presence::Lost) }
    }

    fn find_other(&mut self, presence: Presence) -> Vec<Change> {
        self.presence = presence;
        vec![Change::Presence(presence)]
    }
}
