//! Remembering: the match in play is saved as it changes, and the past is read in the background.

mod folder;
pub mod journal;
mod past;
mod record;
#[cfg(test)]
mod tests;
pub mod words;
mod writer;

pub use folder::{FileId, Folder, Kind};
pub use past::Past;

use anyhow::{Context, Result};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::game::Score;
use crate::play::Controller;
use crate::play::words::sentence;
use crate::runtime::channel::Sender;
use crate::store::journal::{Journal, Role};
use folder::Lock;
use writer::{Task, Writer};

/// What a run does with the saved files of its own accord. Any run may ask for one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Access {
    /// For the record and the all-time score. Not in a pipe, whose lines must not depend on when
    /// the reading ends.
    pub reads_past: bool,
    pub writes: bool,
}

pub enum StoreEvent {
    Failed(String),
    /// The past, as it was read for the match with this file.
    Read(FileId, Box<Past>),
}

/// The puzzles that have been solved, and those of them that count towards the ladder.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct SavedProgress {
    pub solved: u64,
    pub climbed: u64,
}

impl SavedProgress {
    fn plus(self, more: Self) -> Self {
        Self {
            solved: self.solved.saturating_add(more.solved),
            climbed: self.climbed.saturating_add(more.climbed),
        }
    }
}

/// A saved match that this window has taken.
pub struct Saved {
    id: FileId,
    pub journal: Journal,
    lock: Option<Lock>,
}

/// The default remembers nothing.
#[derive(Default)]
pub struct Store {
    access: Access,
    folder: Option<Folder>,
    writer: Option<Writer>,
    in_play: Option<(FileId, Journal)>,
    /// Whether the match in play is on the disk, or on its way there.
    is_saved: bool,
    /// Without the match in play.
    past: Option<Past>,
    sitting: Option<FileId>,
    warnings: Vec<String>,
    has_failed: bool,
}

impl Store {
    pub fn new(access: Access) -> Self {
        let mut memory = Self { access, ..Self::default() };
        match Folder::locate() {
            Ok(folder) => memory.folder = Some(folder),
            Err(error) if access.writes => memory.fail(&error.to_string()),
            Err(_) => {}
        }
        memory
    }

    pub fn start(&mut self, sender: &Sender<StoreEvent>) -> Result<()> {
        let folder = self.folder.clone().filter(|_| self.access.reads_past || self.access.writes);
        self.writer = folder.map(|folder| Writer::start(folder, sender)).transpose()?;
        Ok(())
    }

    pub fn open_latest(&mut self, kind: Kind) -> Result<Saved> {
        let mut skipped = Vec::new();
        let id = self.folder.as_ref().and_then(|folder| folder.latest(kind, &mut skipped));
        self.warnings.extend(skipped.iter().map(sentence));
        self.open(id.context(match kind {
            Kind::Local => {
                "nothing to continue: no match is saved (a hosted one needs host --continue)"
            }
            Kind::Hosted => "nothing to continue: no hosted match is saved",
        })?)
    }

    pub fn open(&self, id: FileId) -> Result<Saved> {
        let folder = self.folder.as_ref().context("nothing to continue")?;
        // Locked before it is read, or another window could write in between.
        let lock = if self.access.writes { folder.lock(&id)? } else { None };
        Ok(Saved { journal: folder.read_match(&id)?.0, id, lock })
    }

    /// Turns to a match that has no file yet.
    pub fn begin(&mut self, key: String, role: Role, controller: &Controller) {
        let journal = Journal::new(key, role, controller, Timestamp::now());
        self.resume(Saved { id: FileId::new(), journal, lock: None });
    }

    pub fn resume(&mut self, Saved { id, mut journal, lock }: Saved) {
        journal.saved = Timestamp::now();
        if let Some(writer) = &self.writer {
            writer.give(Task::Hold(lock));
        }
        (self.in_play, self.is_saved, self.past) = (Some((id, journal)), false, None);
        self.refresh();
    }

    pub fn journal(&self) -> Option<&Journal> {
        self.in_play.as_ref().map(|(_, journal)| journal)
    }

    /// Saves the match in play, if it has a person and a move, and has changed.
    pub fn note(&mut self, controller: &Controller) {
        let is_wanted = self.access.writes && controller.has_person();
        let (true, Some(writer), Some((id, journal))) =
            (is_wanted, &self.writer, &mut self.in_play)
        else {
            return;
        };
        let has_changed = journal.note(controller, Timestamp::now());
        let is_due = if self.is_saved { has_changed } else { journal.is_worth_saving() };
        if is_due {
            writer.give(Task::SaveMatch(id.clone(), Box::new(journal.clone())));
            self.is_saved = true;
        }
        if let Some(page) = journal.next_page() {
            self.resume(Saved { id: FileId::new(), journal: page, lock: None });
            self.note(controller);
        }
    }

    /// The puzzles solved before the sitting that starts now.
    pub fn begin_sitting(&mut self) -> SavedProgress {
        self.sitting = Some(FileId::new());
        let mut skipped = Vec::new();
        let progress = self.folder.as_ref().map(|folder| folder.progress(&mut skipped));
        self.warnings.extend(skipped.iter().map(sentence));
        progress.unwrap_or_default()
    }

    pub fn note_progress(&self, progress: SavedProgress) {
        if let (true, Some(writer), Some(id)) = (self.access.writes, &self.writer, &self.sitting) {
            writer.give(Task::SaveProgress(id.clone(), progress));
        }
    }

    /// Reads the past afresh, which other windows and puzzles may have added to.
    pub fn refresh(&self) {
        if let (true, Some(writer), Some((id, journal))) =
            (self.access.reads_past, &self.writer, &self.in_play)
        {
            writer.give(Task::ReadPast(id.clone(), Box::new(journal.clone())));
        }
    }

    /// Says whether the past has come.
    pub fn hear(&mut self, news: StoreEvent) -> bool {
        match news {
            StoreEvent::Failed(cause) => self.fail(&cause),
            StoreEvent::Read(id, past) if self.in_play.as_ref().is_some_and(|it| it.0 == id) => {
                return self.past.replace(*past).is_none();
            }
            StoreEvent::Read(..) => {}
        }
        false
    }

    fn fail(&mut self, cause: &str) {
        if !std::mem::replace(&mut self.has_failed, true) {
            let cause = String::from_iter(cause.chars().filter_map(crate::game::printable));
            self.warnings.push(format!("Your play is not being saved: {cause}."));
        }
    }

    /// Without the match in play. `None` until it has been read.
    pub fn past(&self) -> Option<&Past> {
        self.past.as_ref()
    }

    /// With the match in play.
    pub fn whole_past(&self) -> Option<Past> {
        let past = self.past.clone()?;
        let claims = self.journal().map(Journal::claims);
        Some(Past { record: past.record.with(claims.unwrap_or_default()), ..past })
    }

    /// For two players who have met in another match.
    pub fn all_time(&self, controller: &Controller) -> Option<Score> {
        let before = self.past.as_ref()?.record.score_of(controller)?;
        Some(before.plus(self.journal()?.score_of(controller)))
    }

    /// What the players should be told, once.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// Waits for the last write. If the match can be continued, says which kind it is.
    pub fn finish(&mut self) -> Option<Kind> {
        if let Some(cause) = self.writer.take()?.finish() {
            self.fail(&cause);
            return None;
        }
        Kind::of(&self.journal().filter(|_| self.is_saved)?.role)
    }
}
