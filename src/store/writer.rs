//! The thread that uses the disk, so that a slow one never holds up a key. It does its tasks in
//! order, so a question sees every write before it.

use std::sync::mpsc::{self, Receiver};
use std::thread::JoinHandle;

use anyhow::Result;

use super::Reply;
use super::archive::Archive;
use super::journal::Entry;
use super::sittings::{self, Sitting};
use crate::runtime::channel::Sender;

type Question = Box<dyn FnOnce(&mut Archive) -> Option<Reply> + Send>;

pub enum Task {
    Save(Box<Entry>),
    SaveSitting(Sitting),
    Ask(Question),
}

pub struct Writer {
    tasks: mpsc::Sender<Task>,
    pub replies: Receiver<Reply>,
    thread: JoinHandle<()>,
}

impl Writer {
    /// `wake` is nudged whenever there is a reply to collect.
    pub fn start(archive: Archive, wake: &Sender<()>) -> Result<Self> {
        let ((tasks, waiting), (answer, replies)) = (mpsc::channel(), mpsc::channel());
        let thread = wake.spawn(move |wake| {
            let reply = |reply: Reply| {
                // It fails only once the program is ending.
                let _ = answer.send(reply);
                wake.nudge(());
            };
            Backlog { archive, entries: Vec::new(), sittings: Vec::new() }.work(&waiting, reply);
            Ok(())
        })?;
        Ok(Self { tasks, replies, thread })
    }

    pub fn give(&self, task: Task) {
        // It fails only if the thread has panicked, which the front end hears of.
        let _ = self.tasks.send(task);
    }

    /// Waits for all that is left, and returns the last replies.
    pub fn finish(self) -> Vec<Reply> {
        drop(self.tasks);
        let _ = self.thread.join();
        self.replies.try_iter().collect()
    }
}

/// All that is not on the disk yet. After a failure it stays, and is tried again with the next write.
struct Backlog {
    archive: Archive,
    entries: Vec<Entry>,
    sittings: Vec<Sitting>,
}

impl Backlog {
    fn work(mut self, tasks: &Receiver<Task>, reply: impl Fn(Reply)) {
        while let Ok(first) = tasks.recv() {
            // Whatever came during the last write goes into one transaction.
            let (mut questions, mut is_due) = (Vec::new(), false);
            for task in [first].into_iter().chain(tasks.try_iter()) {
                is_due |= !matches!(task, Task::Ask(_));
                match task {
                    Task::Save(entry) => self.push(*entry),
                    Task::SaveSitting(sitting) => self.sittings.push(sitting),
                    Task::Ask(question) => questions.push(question),
                }
            }
            if is_due {
                self.write(&reply);
            }
            questions
                .into_iter()
                .filter_map(|question| question(&mut self.archive))
                .for_each(&reply);
            self.archive
                .warnings
                .drain(..)
                .chain(self.archive.failures.drain(..))
                .map(Reply::Warning)
                .for_each(&reply);
        }
        if !self.entries.is_empty() || !self.sittings.is_empty() {
            self.write(&reply);
        }
        self.archive
            .warnings
            .drain(..)
            .chain(self.archive.failures.drain(..))
            .map(Reply::Warning)
            .for_each(&reply);
    }

    fn push(&mut self, entry: Entry) {
        let left_over = match self.entries.last_mut() {
            Some(last) => last.absorb(entry),
            None => Some(entry),
        };
        self.entries.extend(left_over);
    }

    fn write(&mut self, reply: impl Fn(Reply)) {
        let written = self.archive.write(|database| {
            self.entries.iter().try_for_each(|entry| entry.write(database))?;
            self.sittings.iter().try_for_each(|sitting| sittings::merge(database, sitting))
        });
        if written.is_ok() {
            (self.entries, self.sittings) = (Vec::new(), Vec::new());
        }
        reply(Reply::Written(written.map_err(|error| error.to_string())));
    }
}
