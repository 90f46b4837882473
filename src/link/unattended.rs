//! What a computer at one end does that a person would decide.

use super::{Change, End, GUEST, Link, Request, Wish};
use crate::play::{Action, Controller};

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
}
