//! A match's dealings with the store.

use crate::game::{Names, Score};
use crate::link::Link;
use crate::play::{Controller, Snapshot};
use crate::runtime::inbox::Inbox;
use crate::store::{Hosting, Journal, Role, Store, record};

pub struct Saving {
    store: Store,
    pub journal: Journal,
    pub all_time: Option<Score>,
    /// Whose score that is.
    players: Option<Names>,
    answer: Option<Inbox<Option<Score>>>,
}

impl Saving {
    pub fn new(store: &Store, journal: Option<Journal>, controller: &Controller) -> Self {
        let journal = journal.unwrap_or_else(|| Journal::new(Role::Local, controller));
        Self { store: store.clone(), journal, all_time: None, players: None, answer: None }
    }

    pub fn save(&mut self, controller: &Controller, link: Option<&Link>) {
        if let Some(link) = link {
            self.journal.set_role(role(link), controller);
        }
        let has_changed = self.store.save(&mut self.journal, controller);
        let names = controller.game().names();
        let are_new_players = self.players.replace(names.clone()).as_ref() != Some(names);
        if are_new_players {
            self.all_time = None;
        }
        // Only an ending, or the undoing of one, changes a score that is being shown.
        let is_outdated = has_changed && (controller.game().is_over() || self.all_time.is_some());
        if self.store.access.shows_past && (are_new_players || is_outdated) {
            let snapshot = Snapshot::of(controller);
            let match_id = self.journal.match_id().clone();
            self.answer = Some(
                self.store.ask(move |database| record::all_time(database, &snapshot, &match_id)),
            );
        }
    }

    /// Takes the all-time score if it has come, and says whether there was none before.
    pub fn take_all_time(&mut self) -> bool {
        let Some(Ok(Some(score))) = self.answer.as_ref().map(Inbox::take) else { return false };
        std::mem::replace(&mut self.all_time, score).is_none() && score.is_some()
    }

    /// Waits for the disk. If the match can be continued, says by which arguments.
    pub fn way_back(&self) -> Option<&'static str> {
        match self.journal.role() {
            _ if !self.journal.has_saved() || !self.store.flush() => None,
            Role::Local => Some("--continue"),
            Role::Host(_) => Some("host --continue"),
            Role::Guest(_) => None,
        }
    }
}

fn role(link: &Link) -> Role {
    let key = link.key().to_owned();
    match link.invitation() {
        Some(invitation) => Role::Host(Hosting {
            key,
            listen: invitation.listen,
            code: invitation.code.to_string(),
        }),
        None => Role::Guest(key),
    }
}
