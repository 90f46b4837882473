//! The thread that does the writing, so that a slow disk never holds up a key.

use std::sync::mpsc::{
    Receiver, Sender, {self},
};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use anyhow::Result;

use super::folder::{FileId, Folder, Lock};
use super::{DiskNews, Past};
use crate::control::journal::Journal;
use crate::control::puzzles::Progress;
use crate::runtime::inbox::Post;

/// They are done in order, so a reading sees every write before it.
pub enum Chore {
    /// The window has turned to another match, and this is its lock if it is an old one.
    Hold(Option<Lock>),
    SaveMatch(FileId, Box<Journal>),
    SaveProgress(FileId, Progress),
    /// Reads all but this match's own file.
    ReadPast(FileId, Box<Journal>),
}

pub struct Scribe {
    chores: Sender<Chore>,
    thread: JoinHandle<()>,
    /// Why the latest write failed, if it did.
    failure: Arc<Mutex<Option<String>>>,
}

impl Scribe {
    pub fn start(folder: Folder, post: &Post<DiskNews>) -> Result<Self> {
        let (chores, waiting) = mpsc::channel();
        let failure: Arc<Mutex<Option<String>>> = Arc::default();
        let shared = Arc::clone(&failure);
        let thread = post.spawn(move |post| {
            work(&folder, &waiting, post, |written| {
                let cause = written.err().map(|error| error.to_string());
                cause.iter().for_each(|cause| post.send(DiskNews::Failed(cause.clone())));
                shared.lock().into_iter().for_each(|mut failure| failure.clone_from(&cause));
            })
        })?;
        Ok(Self { chores, thread, failure })
    }

    pub fn give(&self, chore: Chore) {
        // It fails only if the thread has panicked, which the front end hears of.
        let _ = self.chores.send(chore);
    }

    /// Waits for all that is left, and says why the last write failed, if it did.
    pub fn finish(self) -> Option<String> {
        drop(self.chores);
        let _ = self.thread.join();
        self.failure.lock().ok()?.take()
    }
}

fn work(
    folder: &Folder,
    chores: &Receiver<Chore>,
    post: &Post<DiskNews>,
    report: impl Fn(Result<()>),
) -> Result<()> {
    let mut lock: Option<Lock> = None;
    let mut next = None;
    while let Some(chore) = next.take().or_else(|| chores.recv().ok()) {
        next = chores.try_recv().ok();
        match (chore, &next) {
            // A write that has been overtaken is skipped, so the disk never falls far behind.
            (Chore::SaveMatch(id, _), Some(Chore::SaveMatch(later, _))) if id == *later => {}
            (Chore::SaveMatch(id, journal), _) => report(save(folder, &id, &journal, &mut lock)),
            (Chore::SaveProgress(id, progress), _) => report(folder.write_progress(&id, progress)),
            (Chore::Hold(held), _) => lock = held,
            (Chore::ReadPast(id, journal), _) => {
                // On a thread of its own, since neither a write nor leaving should wait for it.
                let folder = folder.clone();
                post.spawn(move |post| {
                    let past = Past::read(&folder, Some((&id, &journal)));
                    post.send(DiskNews::Read(id, Box::new(past)));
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
