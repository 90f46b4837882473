//! What is said in line mode about the other terminal.

use std::io;

use super::Dialogue;
use crate::cli::say;
use crate::link::{HOST, Link, Presence, Request, Wish, words};

impl Dialogue<'_> {
    /// Says who has joined, if anyone has, round the first words about the game.
    pub(super) fn announce_joining(
        &mut self,
        announce_game: fn(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        let Some(request) = self.session.link.as_ref().map(Link::request) else {
            return announce_game(self);
        };
        if self.session.controller().remote() == Some(HOST) {
            self.announce_board()?;
        }
        self.announce_presence(Presence::Here)?;
        announce_game(self)?;
        request.map_or(Ok(()), |request| self.announce_request(request))
    }

    pub(super) fn announce_presence(&self, presence: Presence) -> io::Result<()> {
        say(words::presence(presence, self.session.controller()))?;
        let Some(invitation) = self.session.link.as_ref().and_then(Link::invitation) else {
            return Ok(());
        };
        [invitation.line()].into_iter().chain(invitation.others()).try_for_each(say)
    }

    pub(super) fn announce_request(&self, request: Request) -> io::Result<()> {
        say(words::request(request, self.session.controller(), |wish| match wish {
            Wish::Undo => "Type undo",
            Wish::Replay => "Type y",
        }))
    }

    pub(super) fn has_asked_to_replay(&self) -> bool {
        let link = self.session.link.as_ref();
        link.is_some_and(|link| link.has_asked_to_replay(self.session.controller()))
    }
}
