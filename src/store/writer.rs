//! The thread that uses the disk, so that a slow one never holds up a key. It does its tasks in
//! order, so a question sees every write before it.

use std::sync::mpsc::Receiver;

use anyhow::{Result, anyhow};

use super::archive::Archive;
use super::journal::Entry;
use super::sittings::{self, Sitting};
use crate::runtime::inbox::Sender;

pub enum Task {
    Save(Box<Entry>),
    SaveSitting(Sitting),
    Ask(Box<dyn FnOnce(&mut Writer) + Send>),
}

pub struct Writer {
    archive: Result<Archive>,
    /// These two are not on the disk yet. After a failure they stay, and go with the next write.
    entries: Vec<Entry>,
    sittings: Vec<Sitting>,
    /// What has been lost, to be said again on leaving.
    failures: Vec<String>,
    warnings: Sender<String>,
}

impl Writer {
    pub fn new(archive: Result<Archive>, warnings: Sender<String>) -> Self {
        Self { archive, entries: Vec::new(), sittings: Vec::new(), failures: Vec::new(), warnings }
    }

    pub fn run(mut self, tasks: &Receiver<Task>) {
        let mut is_failing = false;
        while let Ok(first) = tasks.recv() {
            // Whatever came during the last write goes into one transaction.
            let mut questions = Vec::new();
            let mut has_news = false;
            for task in [first].into_iter().chain(tasks.try_iter()) {
                has_news |= !matches!(task, Task::Ask(_));
                match task {
                    Task::Save(entry) => self.push(*entry),
                    Task::SaveSitting(sitting) => self.sittings.push(sitting),
                    Task::Ask(question) => questions.push(question),
                }
            }
            if has_news {
                let written = self.write();
                if let (Err(error), false) = (&written, is_failing) {
                    self.warnings.send(format!("Your play is not being saved: {error:#}."));
                }
                is_failing = written.is_err();
                self.warn();
            }
            for question in questions {
                question(&mut self);
            }
        }
    }

    /// Passes on what the archive has met. This comes before any answer that it explains.
    pub fn warn(&mut self) {
        if let Ok(archive) = &mut self.archive {
            self.failures.extend(archive.failures.iter().cloned());
            for warning in archive.failures.drain(..).chain(archive.warnings.drain(..)) {
                self.warnings.send(warning);
            }
        }
    }

    pub fn archive(&mut self) -> Result<&mut Archive> {
        self.archive.as_mut().map_err(|error| anyhow!("{error}"))
    }

    /// Tries once more to write all that is waiting, and says what is not safe.
    pub fn finish(&mut self) -> Vec<String> {
        let unsaved = self.write().err();
        let unsaved = unsaved.map(|error| format!("Your latest play was not saved: {error:#}."));
        self.warn();
        self.failures.dedup();
        self.failures.drain(..).chain(unsaved).collect()
    }

    pub fn write(&mut self) -> Result<()> {
        if self.entries.is_empty() && self.sittings.is_empty() {
            return Ok(());
        }
        let archive = self.archive.as_mut().map_err(|error| anyhow!("{error}"))?;
        archive.write(|database| {
            self.entries.iter().try_for_each(|entry| entry.write(database))?;
            self.sittings.iter().try_for_each(|sitting| sittings::merge(database, sitting))
        })?;
        self.entries.clear();
        self.sittings.clear();
        Ok(())
    }

    fn push(&mut self, entry: Entry) {
        let left_over = match self.entries.last_mut() {
            Some(last) => last.absorb(entry),
            None => Some(entry),
        };
        self.entries.extend(left_over);
    }
}
