//! The thread that does the writing, so that a slow disk never holds up a key.

use std::sync::mpsc::{
    Receiver, {self},
};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use anyhow::Result;

use super::folder::{FileId, Folder, Lock};
use super::{Past, SavedProgress, StoreEvent};
use crate::runtime::channel::Sender;
use crate::store::journal::Journal;

/// They are done in order, so a reading sees every write before it.
pub enum Task {
    /// The window has turned to another match, and this is its lock if it is an old one.
    Hold(Option<Lock>),
    SaveMatch(FileId, Box<Journal>),
    SaveProgress(FileId, SavedProgress),
    /// Reads all but this match's own file.
    ReadPast(FileId, Box<Journal>),
}

pub struct Writer {
    tasks: mpsc::Sender<Task>,
    thread: JoinHandle<()>,
    /// Why the latest write failed, if it did.
    failure: Arc<Mutex<Option<String>>>,
}

impl Writer {
    pub fn start(folder: Folder, sender: &Sender<StoreEvent>) -> Result<Self> {
        let (tasks, waiting) = mpsc::channel();
        let failure: Arc<Mutex<Option<String>>> = Arc::default();
        let shared = Arc::clone(&failure);
        let thread = sender.spawn(move |sender| {
            work(&folder, &waiting, sender, |written| {
                let cause = written.err().map(|error| error.to_string());
                cause.iter().for_each(|cause| sender.send(StoreEvent::Failed(cause.clone())));
                shared.lock().into_iter().for_each(|mut failure| failure.clone_from(&cause));
            })
        })?;
        Ok(Self { tasks, thread, failure })
    }

    pub fn give(&self, task: Task) {
        // It fails only if the thread has panicked, which the front end hears of.
        let _ = self.tasks.send(task);
    }

    /// Waits for all that is left, and says why the last write failed, if it did.
    pub fn finish(self) -> Option<String> {
        drop(self.tasks);
        let _ = self.thread.join();
        self.failure.lock().ok()?.take()
    }
}

fn work(
    folder: &Folder,
    tasks: &Receiver<Task>,
    sender: &Sender<StoreEvent>,
    report: impl Fn(Result<()>),
) -> Result<()> {
    let mut lock: Option<Lock> = None;
    let mut next = None;
    while let Some(task) = next.take().or_else(|| tasks.recv().ok()) {
        next = tasks.try_recv().ok();
        match (task, &next) {
            // A write that has been overtaken is skipped, so the disk never falls far behind.
            (Task::SaveMatch(id, _), Some(Task::SaveMatch(later, _))) if id == *later => {}
            (Task::SaveMatch(id, journal), _) => report(save(folder, &id, &journal, &mut lock)),
            (Task::SaveProgress(id, progress), _) => report(folder.write_progress(&id, progress)),
            (Task::Hold(held), _) => lock = held,
            (Task::ReadPast(id, journal), _) => {
                // On a thread of its own, since neither a write nor leaving should wait for it.
                let folder = folder.clone();
                sender.spawn(move |sender| {
                    let past = Past::read(&folder, Some((&id, &journal)));
                    sender.send(StoreEvent::Read(id, Box::new(past)));
                    Ok(())
                })?;
            }
        }
    }
    Ok(())
}

fn save(folder: &Folder, id: &FileId, journal: &Journal, lock: &mut Option<Lock>) -> Result<()> {
    if lock.is_none() {
        *lock = folder.lock(id)?;
    }
    folder.write_match(id, journal)
}
