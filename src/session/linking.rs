//! The session's side of play between two terminals.

use std::mem;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Message, Session, Update};
use crate::coach::Coach;
use crate::game::{Game, Mark, Name, Rules};
use crate::link::{self, Code, GUEST, HOST, Link, LinkEvent};
use crate::play::{Change, Controller, Player, Seats, words};

impl Session {
    /// Whether the computer plays this end of a link, with nobody at the keyboard.
    pub fn is_unattended(&self) -> bool {
        self.link.is_some() && !self.controller.has_person()
    }

    /// Whether the other player has left for good, or two computers have played their game.
    pub fn is_over(&self) -> bool {
        self.link
            .as_ref()
            .is_some_and(|link| link.is_over() || link.is_played_out(&self.controller))
    }

    /// The line that lets a guest in, while a seat is free for one.
    pub fn invitation(&self) -> Option<String> {
        Some(self.link.as_ref()?.invitation()?.line())
    }

    /// What to say once, when the other player has just come.
    pub fn greeting(&self) -> Option<String> {
        link::words::greeting(self.link.as_ref()?, &self.controller)
    }

    /// What to say for as long as the other player is away, or a request stands.
    pub fn notice(&self) -> Option<String> {
        link::words::notice(self.link.as_ref()?, &self.controller)
    }

    /// Seats a player here on side `own`, and leaves the other side to the other end of a link.
    pub fn connect(&mut self, link: Link, own: Mark, player: Player, name: Option<Name>) {
        let mut seats = self.controller.seats().clone();
        (seats[own].player, seats[own.opponent()].player) = (player, Player::Remote);
        seats[own].name = name.unwrap_or_else(|| seats[own].name.clone());
        self.controller.seat(seats);
        self.link = Some(link);
    }

    /// Sets the match aside, and waits for a guest.
    pub fn host(&mut self, rules: Rules, name: Name) -> Result<()> {
        let controller = self.blank(rules);
        self.try_link(Link::host(None, None, None, &controller)?, controller, HOST, name)
    }

    /// Sets the match aside, and joins a host. If that fails, [`Update::NotJoined`] says why.
    pub fn join(&mut self, address: String, code: &Code, name: Name) -> Result<()> {
        self.try_link(
            Link::guest(address, code.to_string()),
            self.blank(Rules::default()),
            GUEST,
            name,
        )
    }

    /// Whether hosting or joining can still be given up for the match that was set aside.
    pub fn can_unlink(&self) -> bool {
        self.set_aside.is_some()
    }

    pub fn unlink(&mut self) {
        if let Some(set_aside) = self.set_aside.take() {
            ((self.controller, self.has_begun), self.link) = (set_aside, None);
            self.updates.push(Update::Match(vec![Change::NewGame]));
        }
    }

    /// Says goodbye to the other terminal, if there is one. `next` waits for a message, for no
    /// longer than it is told. Play that has not been confirmed by then is taken back.
    pub fn part(&mut self, mut next: impl FnMut(Duration) -> Option<Message>) {
        let start = Instant::now();
        while let Some(deadline) = self.link.as_mut().and_then(|link| link.linger(start)) {
            if let Some(message) = next(deadline.saturating_duration_since(Instant::now())) {
                // The program is ending, and an error now would hide the reason.
                let _ = self.receive(message);
            }
        }
        if let Some(confirmed) =
            self.link.as_ref().and_then(|it| it.without_unconfirmed(&self.controller))
        {
            self.controller = confirmed;
            self.updates.push(Update::Unconfirmed);
        }
    }

    pub(super) fn hear(&mut self, event: LinkEvent) -> Result<()> {
        let Some(link) = &mut self.link else { return Ok(()) };
        match link.hear(&mut self.controller, event) {
            Ok(changes) => self.follow_link(changes),
            Err(error) if self.can_unlink() => {
                self.unlink();
                self.updates.push(Update::NotJoined(words::sentence(error)));
            }
            Err(error) => return Err(error),
        }
        if self.is_under_way() {
            self.set_aside = None;
        }
        Ok(())
    }

    pub(super) fn follow_link(&mut self, changes: Vec<link::Change>) {
        for change in changes {
            match change {
                link::Change::Match(changes) => self.follow(changes),
                link::Change::Asked(request) => self.updates.push(Update::Asked(request)),
                link::Change::Presence(presence) => self.updates.push(Update::Presence(presence)),
            }
        }
        self.save();
    }

    fn blank(&self, rules: Rules) -> Controller {
        Controller::new(Game::new(rules, Mark::X), Seats::default(), self.controller.seed())
    }

    fn try_link(
        &mut self,
        link: Link,
        controller: Controller,
        own: Mark,
        name: Name,
    ) -> Result<()> {
        self.set_aside = Some((
            mem::replace(&mut self.controller, controller),
            mem::replace(&mut self.has_begun, true),
        ));
        self.coach = Coach::default();
        self.connect(link, own, Player::Person, Some(name));
        self.updates.push(Update::Match(vec![Change::NewGame]));
        let sender = self.sender.map(Message::Link);
        let opened = self.link.iter_mut().try_for_each(|link| link.open(&self.controller, &sender));
        opened.inspect_err(|_| self.unlink())
    }
}
