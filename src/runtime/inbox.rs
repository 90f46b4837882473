//! The one channel that a front end sleeps on, and the threads that feed it.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::panic::{
    AssertUnwindSafe, {self},
};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{
    Receiver, SyncSender, {self},
};
use std::time::{Duration, Instant};
use std::{process, thread};

use anyhow::{Context, Result, anyhow};

use super::os;
use crate::session::{Job, Message};

const CAPACITY: usize = 256;
/// How long a signal waits for an orderly exit, which a stalled terminal or pipe can prevent.
const GRACE: Duration = Duration::from_secs(5);

pub enum Event<I> {
    Input(I),
    Message(Message),
}

/// A way for other threads to send a `T` to the inbox. The default leads nowhere.
pub struct Sender<T>(Arc<dyn Fn(Result<T>) + Send + Sync>);

impl<T> Clone for Sender<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Default for Sender<T> {
    fn default() -> Self {
        Self(Arc::new(|_| {}))
    }
}

impl<T: 'static> Sender<T> {
    pub fn send(&self, message: T) {
        self.0(Ok(message));
    }

    pub fn map<U: 'static>(&self, wrap: fn(U) -> T) -> Sender<U> {
        let sender = self.clone();
        Sender(Arc::new(move |message| sender.0(message.map(wrap))))
    }

    /// Runs `work` on a new thread. If it fails or panics, the front end ends with that error.
    pub fn spawn(
        &self,
        work: impl FnOnce(&Self) -> Result<()> + Send + 'static,
    ) -> Result<thread::JoinHandle<()>> {
        let sender = self.clone();
        let run = move || {
            if let Err(error) = catch_panic(|| work(&sender)) {
                sender.0(Err(error));
            }
        };
        thread::Builder::new().spawn(run).context("cannot start a thread")
    }
}

/// Delivers a front end's input of type `I`, finished searches, and news from the disk and the
/// link. A signal or a thread's failure arrives as an error.
pub struct Inbox<I> {
    sender: SyncSender<Result<Event<I>>>,
    receiver: Receiver<Result<Event<I>>>,
    /// What came while something else was being waited for.
    held: VecDeque<Event<I>>,
    searches: Vec<RunningSearch>,
}

/// Dropping it cancels the search.
struct RunningSearch {
    job: Job,
    cancelled: Arc<AtomicBool>,
}

impl Drop for RunningSearch {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

impl<I: Send + 'static> Inbox<I> {
    /// Signals are caught from here on. If one has to force the exit, `last_resort` runs first.
    pub fn new(last_resort: fn()) -> Result<Self> {
        let (sender, receiver) = mpsc::sync_channel(CAPACITY);
        let inbox = Self { sender, receiver, held: VecDeque::new(), searches: Vec::new() };
        let wait_for_signal = os::catch_signals().context("cannot catch signals")?;
        inbox.sender().spawn(move |_| {
            let Some(signal) = wait_for_signal() else { return Ok(()) };
            thread::spawn(move || {
                thread::sleep(GRACE);
                last_resort();
                process::exit(signal.exit_status().into());
            });
            Err(signal.into())
        })?;
        Ok(inbox)
    }

    pub fn sender(&self) -> Sender<Event<I>> {
        let sender = self.sender.clone();
        // Sending fails only once the front end has left, and the program is ending.
        Sender(Arc::new(move |message| drop(sender.send(message))))
    }

    /// Makes `jobs` the searches that are running, and cancels any other.
    pub fn search(&mut self, jobs: impl IntoIterator<Item = Job>) -> Result<()> {
        let mut jobs = Vec::from_iter(jobs);
        self.searches.retain(|search| jobs.contains(&search.job));
        jobs.retain(|job| self.searches.iter().all(|search| search.job != *job));
        for job in jobs {
            let cancelled = Arc::new(AtomicBool::new(false));
            self.searches.push(RunningSearch { job: job.clone(), cancelled: cancelled.clone() });
            self.sender().spawn(move |sender| {
                let is_wanted = || !cancelled.load(Ordering::Relaxed);
                let answer = job.run(&mut |_| {
                    if is_wanted() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                });
                // A search that was cut short has a worse answer, even if its position comes back.
                if let Some(answer) = answer.filter(|_| is_wanted()) {
                    sender.send(Event::Message(Message::Answer(Box::new((job, answer)))));
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// The next event, or `None` if `timeout` passes first.
    pub fn next(&mut self, timeout: Option<Duration>) -> Result<Option<Event<I>>> {
        let event = match self.held.pop_front() {
            Some(event) => Some(event),
            None => self.receive(timeout)?,
        };
        if let Some(Event::Message(Message::Answer(answer))) = &event {
            self.searches.retain(|search| search.job != answer.0);
        }
        Ok(event)
    }

    /// Lets `time` pass, unless a signal comes. Other events keep.
    pub fn wait(&mut self, time: Duration) -> Result<()> {
        let end = Instant::now() + time;
        while let Some(event) = self.receive(Some(end.saturating_duration_since(Instant::now())))? {
            self.held.push_back(event);
        }
        Ok(())
    }

    fn receive(&self, timeout: Option<Duration>) -> Result<Option<Event<I>>> {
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
