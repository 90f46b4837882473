//! Leaving, so that both ends agree on what happened: an end waits a moment for its last move to
//! be confirmed, says goodbye, and hears out whatever crossed with that.

use std::time::{Duration, Instant};

use super::net::connection::{Broken, Peer};
use super::protocol::{ToGuest, ToHost};
use super::{End, Link, LinkEvent};
use crate::play::Controller;

/// Together, two seconds.
const FOR_CONFIRMATION: Duration = Duration::from_millis(1_500);
const FOR_GOODBYE: Duration = Duration::from_millis(500);

impl LinkEvent {
    /// The guest who, by this, shows that it has read all that was sent to it.
    pub(super) fn receipt(&self) -> Option<&Peer> {
        match self {
            Self::FromGuest(peer, ToHost::Pong | ToHost::Leave)
            | Self::Closed(peer, Broken::Closed) => Some(peer),
            _ => None,
        }
    }
}

impl Link {
    /// Until when to wait for the next event, in a parting that began at `start`, if at all.
    pub fn linger(&mut self, start: Instant) -> Option<Instant> {
        let is_unconfirmed = self.is_unconfirmed() && !self.is_over;
        if is_unconfirmed && start.elapsed() < FOR_CONFIRMATION {
            return Some(start + FOR_CONFIRMATION);
        }
        if !self.has_parted {
            self.has_parted = true;
            match (&self.peer, &self.end) {
                (Some(peer), End::Host { .. }) => peer.part_with(&ToGuest::Leave),
                (Some(peer), End::Guest { .. }) => peer.part_with(&ToHost::Leave),
                (None, _) => {}
            }
        }
        let deadline = self.peer.as_ref()?.parted_at()? + FOR_GOODBYE;
        (Instant::now() < deadline).then_some(deadline)
    }

    /// The match without this end's last play, if the other end has not confirmed that.
    pub fn without_unconfirmed(&self, shown: &Controller) -> Option<Controller> {
        self.to_save(shown)
            .filter(|_| self.is_unconfirmed())
            .map(|(_, confirmed)| confirmed.clone())
    }

    fn is_unconfirmed(&self) -> bool {
        match &self.end {
            End::Host { host, .. } => host.unconfirmed.is_some(),
            End::Guest { guest, .. } => guest.has_unconfirmed_play(),
        }
    }
}
