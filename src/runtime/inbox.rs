//! How other threads reach the main one. Whoever starts a thread keeps an [`Inbox`] for what it
//! sends. Sending to any inbox wakes the main thread, which otherwise sleeps.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, Thread};
use std::time::Instant;

use anyhow::{Context, Result, anyhow};

/// A thread that has sent this much waits until some of it is taken.
const CAPACITY: usize = 256;

pub struct Inbox<T> {
    sender: Sender<T>,
    receiver: Receiver<Result<T>>,
}

impl<T> Default for Inbox<T> {
    /// It belongs to the thread that makes it.
    fn default() -> Self {
        let (channel, receiver) = mpsc::sync_channel(CAPACITY);
        Self { sender: Sender { channel, owner: thread::current() }, receiver }
    }
}

impl<T> Inbox<T> {
    pub fn sender(&self) -> &Sender<T> {
        &self.sender
    }

    /// The next message, if one has come. The failure of a thread arrives as an error.
    pub fn take(&self) -> Result<Option<T>> {
        self.receiver.try_recv().ok().transpose()
    }

    /// Waits for the next message, until the deadline if there is one.
    pub fn wait(&self, deadline: Option<Instant>) -> Result<Option<T>> {
        let message = match deadline {
            Some(deadline) => {
                self.receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
            }
            None => self.receiver.recv().ok(),
        };
        // The wait may have used up a wake-up that was meant for another inbox.
        self.sender.owner.unpark();
        message.transpose()
    }
}

/// Sleeps until any inbox has been sent something since the last sleep, or until the deadline.
pub fn sleep(deadline: Option<Instant>) {
    match deadline {
        Some(deadline) => thread::park_timeout(deadline.saturating_duration_since(Instant::now())),
        None => thread::park(),
    }
}

pub struct Sender<T> {
    channel: SyncSender<Result<T>>,
    owner: Thread,
}

impl<T> Clone for Sender<T> {
    fn clone(&self) -> Self {
        Self { channel: self.channel.clone(), owner: self.owner.clone() }
    }
}

impl<T: Send + 'static> Sender<T> {
    pub fn send(&self, message: T) {
        self.send_result(Ok(message));
    }

    pub fn send_result(&self, message: Result<T>) {
        // It fails only if the inbox is gone, and then nobody wants the message.
        let _ = self.channel.send(message);
        self.owner.unpark();
    }

    /// Runs `work` on a new thread. If it fails or panics, the inbox gets that error.
    pub fn spawn(&self, work: impl FnOnce(&Self) -> Result<()> + Send + 'static) -> Result<()> {
        let sender = self.clone();
        let run = move || {
            if let Err(error) = catch_panic(|| work(&sender)) {
                sender.send_result(Err(error));
            }
        };
        thread::Builder::new().spawn(run).map(drop).context("cannot start a thread")
    }
}

/// Turns a panic into an error, so that even then the score and the resume command are printed.
pub fn catch_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(anyhow!("stopped by an internal error")))
}
