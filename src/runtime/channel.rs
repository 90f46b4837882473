//! The one channel that a front end sleeps on, and the threads that feed it.

use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};
use std::{process, thread};

use anyhow::{Context, Result, anyhow};

use super::os;

const CAPACITY: usize = 256;
/// How long a signal waits for an orderly exit, which a stalled terminal or pipe can prevent.
const GRACE: Duration = Duration::from_secs(5);

/// A way for other threads to send a `T` to the channel. The default leads nowhere.
pub struct Sender<T>(Arc<dyn Fn(Result<T>, WhenFull) + Send + Sync>);

#[derive(Clone, Copy)]
enum WhenFull {
    Wait,
    Drop,
}

impl<T> Clone for Sender<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Default for Sender<T> {
    fn default() -> Self {
        Self(Arc::new(|_, _| {}))
    }
}

impl<T: 'static> Sender<T> {
    pub fn send(&self, message: T) {
        self.0(Ok(message), WhenFull::Wait);
    }

    /// Wakes the front end without ever waiting for it. If the channel is full, it is awake already.
    pub fn nudge(&self, message: T) {
        self.0(Ok(message), WhenFull::Drop);
    }

    pub fn map<U: 'static>(&self, wrap: fn(U) -> T) -> Sender<U> {
        let sender = self.clone();
        Sender(Arc::new(move |message, when_full| sender.0(message.map(wrap), when_full)))
    }

    /// Runs `work` on a new thread. If it fails or panics, the front end ends with that error.
    pub fn spawn(
        &self,
        work: impl FnOnce(&Self) -> Result<()> + Send + 'static,
    ) -> Result<thread::JoinHandle<()>> {
        let sender = self.clone();
        let run = move || {
            if let Err(error) = catch_panic(|| work(&sender)) {
                sender.0(Err(error), WhenFull::Wait);
            }
        };
        thread::Builder::new().spawn(run).context("cannot start a thread")
    }
}

/// Delivers a front end's events. A signal or a thread's failure arrives as an error.
pub struct Channel<E> {
    sender: SyncSender<Result<E>>,
    receiver: Receiver<Result<E>>,
    /// What came during [`Self::wait`].
    held: VecDeque<E>,
}

impl<E: Send + 'static> Channel<E> {
    /// Signals are caught from here on. If one has to force the exit, `last_resort` runs first.
    pub fn new(last_resort: fn()) -> Result<Self> {
        let (sender, receiver) = mpsc::sync_channel(CAPACITY);
        let channel = Self { sender, receiver, held: VecDeque::new() };
        let wait_for_signal = os::catch_signals().context("cannot catch signals")?;
        channel.sender().spawn(move |_| {
            let Some(signal) = wait_for_signal() else { return Ok(()) };
            thread::spawn(move || {
                thread::sleep(GRACE);
                last_resort();
                process::exit(signal.exit_status().into());
            });
            Err(signal.into())
        })?;
        Ok(channel)
    }

    pub fn sender(&self) -> Sender<E> {
        let sender = self.sender.clone();
        // Sending fails only once the front end has left, and the program is ending.
        Sender(Arc::new(move |message, when_full| match when_full {
            WhenFull::Wait => drop(sender.send(message)),
            WhenFull::Drop => drop(sender.try_send(message)),
        }))
    }

    /// The next event, or `None` if `timeout` passes first.
    pub fn next(&mut self, timeout: Option<Duration>) -> Result<Option<E>> {
        match self.held.pop_front() {
            Some(event) => Ok(Some(event)),
            None => self.receive(timeout),
        }
    }

    /// Lets `time` pass, unless a signal comes. Other events keep.
    pub fn wait(&mut self, time: Duration) -> Result<()> {
        let end = Instant::now() + time;
        while let Some(event) = self.receive(Some(end.saturating_duration_since(Instant::now())))? {
            self.held.push_back(event);
        }
        Ok(())
    }

    fn receive(&self, timeout: Option<Duration>) -> Result<Option<E>> {
        match timeout {
            Some(timeout) => self.receiver.recv_timeout(timeout).ok(),
            None => self.receiver.recv().ok(),
        }
        .transpose()
    }
}

/// Turns a panic into an error, so that even then the score and the resume command are printed.
pub fn catch_panic(work: impl FnOnce() -> Result<()>) -> Result<()> {
    panic::catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(anyhow!("stopped by an internal error")))
}
