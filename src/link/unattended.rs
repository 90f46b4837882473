//! What a computer at one end does that a person would decide.

use super::host::{self, Host};
use super::{Change, End, GUEST, Link, Presence, Request, Wish};
use crate::game::Name;
use crate::play::{self, Action, Controller};

impl Link {
    /// Neither of two computers asks for another game, so the guest leaves after one.
    pub fn is_played_out(&self, controller: &Controller) -> bool {
        let End::Guest { guest, .. } = &self.end else { return false };
        guest.is_host_a_computer
            && guest.is_settled()
            && controller.is_computer(GUEST)
            && controller.game().is_over()
    }

    /// It agrees to every request.
    pub(super) fn agree_if_unattended(&mut self, controller: &mut Controller) -> Vec<Change> {
        let asked = self.request().filter(|it| controller.is_computer(it.by.opponent()));
        let Some(Request { by, wish }) = asked.filter(|it| controller.remote() == Some(it.by))
        else {
            return Vec::new();
        };
        let action = match wish {
            Wish::Undo => Action::Undo,
            Wish::Replay => Action::Replay,
        };
        self.apply(controller, by.opponent(), action).unwrap_or_default()
    }

    /// As host it keeps a match for a guest who comes back to it, and starts another for anyone else.
    pub(super) fn start_afresh_for(
        &mut self,
        guest: &Name,
        controller: &mut Controller,
    ) -> Vec<Change> {
        let End::Host { host, .. } = &mut self.end else { return Vec::new() };
        let mut seats = controller.seats().clone();
        let is_finished = self.presence == Presence::Left && controller.game().is_over();
        let is_another = self.presence != Presence::Awaited && *guest != seats[GUEST].name;
        if controller.has_person() || !(is_finished || is_another) {
            return Vec::new();
        }
        seats[GUEST].name = guest.clone();
        controller.new_match(controller.game().rules(), seats);
        **host = Host::new(host::new_key(), controller);
        vec![Change::Match(vec![play::Change::NewGame])]
    }
}
