//! What a front end acts through: the controller, with each change saved and sent as it is made.

use anyhow::Result;

use super::link::{Link, LinkEvent};
use crate::game::Rules;
use crate::link::Presence;
use crate::play::{Action, Answer, Change, Controller, Job, Outcome, Seats};
use crate::puzzles::{Course, Puzzles, Stage};
use crate::runtime::inbox::Sender;
use crate::store::journal::Role;
use crate::store::{FileId, Kind, Saved, Store, StoreEvent};

pub enum News {
    Disk(StoreEvent),
    Link(LinkEvent),
}

pub struct Session {
    controller: Controller,
    /// While there are puzzles, the match waits.
    puzzles: Option<Puzzles>,
    pub store: Store,
    link: Option<Link>,
    /// The match that `--continue` has opened, until the session starts.
    saved: Option<Saved>,
    sender: Sender<News>,
    /// Whether the names have been settled, and play is open.
    has_begun: bool,
}

/// A key for a match that has none.
pub fn new_key() -> String {
    format!("{:016x}", fastrand::u64(..))
}

impl Session {
    pub fn new(controller: Controller, store: Store) -> Self {
        let sender = Sender::default();
        Self { controller, puzzles: None, store, link: None, saved: None, sender, has_begun: false }
    }

    pub fn with(self, link: Option<Link>, saved: Option<Saved>) -> Self {
        Self { link, saved, ..self }
    }

    /// From here on, news comes through `sender`.
    pub fn start(&mut self, sender: Sender<News>) -> Result<()> {
        self.store.start(&sender.map(News::Disk))?;
        self.sender = sender;
        match self.saved.take() {
            Some(saved) => self.store.resume(saved),
            None if self.link.is_none() => self.begin_journal(),
            None => {}
        }
        Ok(())
    }

    /// Opens play, now that the players have names.
    pub fn begin(&mut self) -> Result<()> {
        if !std::mem::replace(&mut self.has_begun, true)
            && let Some(link) = &mut self.link
        {
            link.open(&self.controller, &self.sender.map(News::Link))?;
        }
        self.note();
        Ok(())
    }

    pub fn controller(&self) -> &Controller {
        &self.controller
    }

    pub fn link(&self) -> Option<&Link> {
        self.link.as_ref()
    }

    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    /// Whether there is a game to show: between two terminals, not until the guest is in.
    pub fn is_under_way(&self) -> bool {
        self.has_begun && self.link().is_none_or(|link| link.presence() != Presence::Awaited)
    }

    /// Whether the other player has left for good.
    pub fn is_over(&self) -> bool {
        self.link().is_some_and(Link::is_over)
    }

    /// Changes the board and the players, which may start a new match.
    pub fn set_up(&mut self, rules: Rules, seats: Seats) -> Vec<Change> {
        if !self.controller.needs_new_match(rules, &seats, self.has_begun) {
            self.controller.seat(seats);
            return Vec::new();
        }
        self.controller.new_match(rules, seats);
        if self.link.is_none() {
            self.begin_journal();
        }
        vec![Change::NewGame]
    }

    /// Leaves this match for a saved one.
    pub fn continue_match(&mut self, id: FileId) -> Result<()> {
        let saved = self.store.open(id)?;
        self.controller = saved.journal.resume(self.controller.seed().value);
        self.store.resume(saved);
        Ok(())
    }

    pub fn apply(&mut self, action: Action) -> Outcome {
        let changes = match &mut self.link {
            Some(link) => link.apply(&mut self.controller, action)?,
            None => self.controller.apply(action)?,
        };
        self.note();
        Ok(changes)
    }

    pub fn cancel_hint(&mut self) {
        self.controller.cancel_hint();
        self.puzzles.iter_mut().for_each(Puzzles::cancel_hint);
    }

    /// The searches that should be running now.
    pub fn due(&self) -> Vec<Job> {
        match &self.puzzles {
            Some(puzzles) => puzzles.due(),
            None => Vec::from_iter(self.controller.due().filter(|_| self.is_under_way())),
        }
    }

    /// Fails if it shows that there is no such puzzle as was asked for.
    pub fn accept(&mut self, answer: &Answer) -> Result<Vec<Change>> {
        let Some(puzzles) = &mut self.puzzles else {
            let changes = self.controller.accept(answer);
            self.note();
            return Ok(changes);
        };
        if !puzzles.accept(answer)? {
            return Ok(Vec::new());
        }
        if puzzles.attempt().is_some_and(|attempt| attempt.stage == Stage::Solved) {
            self.store.note_progress(puzzles.progress());
        }
        Ok(vec![Change::Puzzle])
    }

    pub fn hear(&mut self, news: News) -> Result<Vec<Change>> {
        let changes = match (news, &mut self.link) {
            (News::Disk(news), _) => {
                Vec::from_iter(self.store.hear(news).then_some(Change::Remembered))
            }
            (News::Link(news), Some(link)) => link.hear(&mut self.controller, news)?,
            (News::Link(_), None) => Vec::new(),
        };
        self.note();
        Ok(changes)
    }

    pub fn start_puzzles(&mut self, course: Course) {
        self.puzzles = Some(Puzzles::new(course, self.store.begin_sitting()));
    }

    pub fn stop_puzzles(&mut self) {
        self.puzzles = None;
    }

    pub fn puzzles(&self) -> Option<&Puzzles> {
        self.puzzles.as_ref()
    }

    pub fn puzzles_mut(&mut self) -> Option<&mut Puzzles> {
        self.puzzles.as_mut()
    }

    /// Says goodbye, and waits for the disk. If the match can be continued, says which kind it is.
    pub fn finish(&mut self) -> Option<Kind> {
        self.link.iter_mut().for_each(Link::leave);
        self.store.finish()
    }

    fn begin_journal(&mut self) {
        self.store.begin(new_key(), Role::Local, &self.controller);
    }

    fn note(&mut self) {
        if !self.is_under_way() {
            return;
        }
        let Some(link) = &self.link else { return self.store.note(&self.controller) };
        let Some((key, controller)) = link.to_save(&self.controller) else { return };
        if self.store.journal().is_none_or(|journal| !journal.leads_to(key, controller)) {
            self.store.begin(key.to_owned(), link.role(), controller);
        }
        self.store.note(controller);
    }
}
