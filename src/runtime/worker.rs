//! Searches, each on a thread of its own, so that none holds up a key.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;

use super::channel::Sender;
use crate::engine::KeepGoing;

/// Runs jobs of type `J`, and sends each back with its answer.
pub struct Worker<J, A> {
    run: fn(&J, KeepGoing<'_>) -> Option<A>,
    sender: Sender<(J, A)>,
    running: Vec<Search<J>>,
}

/// Dropping it cancels the search.
struct Search<J> {
    job: J,
    is_cancelled: Arc<AtomicBool>,
}

impl<J> Drop for Search<J> {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}

impl<J: Clone + PartialEq + Send + 'static, A: 'static> Worker<J, A> {
    pub fn new(run: fn(&J, KeepGoing<'_>) -> Option<A>, sender: Sender<(J, A)>) -> Self {
        Self { run, sender, running: Vec::new() }
    }

    /// Makes `jobs` the searches that are running, and cancels any other.
    pub fn run_only(&mut self, jobs: Vec<J>) -> Result<()> {
        self.running.retain(|search| jobs.contains(&search.job));
        for job in jobs {
            if self.running.iter().all(|search| search.job != job) {
                self.start(job)?;
            }
        }
        Ok(())
    }

    /// Forgets a job whose answer has come, so that it runs again if it is wanted again.
    pub fn finish(&mut self, job: &J) {
        self.running.retain(|search| search.job != *job);
    }

    fn start(&mut self, job: J) -> Result<()> {
        let (run, is_cancelled) = (self.run, Arc::new(AtomicBool::new(false)));
        self.running.push(Search { job: job.clone(), is_cancelled: Arc::clone(&is_cancelled) });
        self.sender.spawn(move |sender| {
            let is_wanted = || !is_cancelled.load(Ordering::Relaxed);
            let mut keep_going =
                |_| if is_wanted() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
            // A search that was cut short has a worse answer, even if its position comes back.
            if let Some(answer) = run(&job, &mut keep_going).filter(|_| is_wanted()) {
                sender.send((job, answer));
            }
            Ok(())
        })?;
        Ok(())
    }
}
