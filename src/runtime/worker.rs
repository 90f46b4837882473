//! Searches, each on a thread of its own, so that none holds up a key.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;

use super::inbox::Inbox;
use crate::engine::KeepGoing;

/// A search, with its own copy of all that it needs.
pub trait Job: Clone + PartialEq + Send + 'static {
    type Answer: Send + 'static;

    /// A long search may give `report` earlier answers. One that is stopped need not have any.
    fn run(
        &self,
        keep_going: KeepGoing<'_>,
        report: &mut dyn FnMut(Self::Answer),
    ) -> Option<Self::Answer>;
}

/// Runs the jobs that its owner wants, and holds their answers until they are taken.
pub struct Worker<J: Job> {
    inbox: Inbox<Report<J>>,
    running: Vec<Search<J>>,
}

struct Report<J: Job> {
    job: J,
    answer: J::Answer,
    is_last: bool,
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

impl<J: Job> Default for Worker<J> {
    fn default() -> Self {
        Self { inbox: Inbox::default(), running: Vec::new() }
    }
}

impl<J: Job> Worker<J> {
    /// Makes `jobs` the searches that are running, and cancels any other.
    pub fn run_only(&mut self, jobs: impl IntoIterator<Item = J>) -> Result<()> {
        let jobs: Vec<J> = jobs.into_iter().collect();
        self.running.retain(|search| jobs.contains(&search.job));
        for job in jobs {
            if self.running.iter().all(|search| search.job != job) {
                self.start(job)?;
            }
        }
        Ok(())
    }

    /// The next answer to one of the `wanted` jobs, if one has come. Others are out of date.
    pub fn take_answer(&mut self, wanted: &[J]) -> Result<Option<J::Answer>> {
        while let Some(Report { job, answer, is_last }) = self.inbox.take()? {
            self.running.retain(|search| !is_last || search.job != job);
            if wanted.contains(&job) {
                return Ok(Some(answer));
            }
        }
        Ok(None)
    }

    fn start(&mut self, job: J) -> Result<()> {
        let is_cancelled = Arc::new(AtomicBool::new(false));
        self.running.push(Search { job: job.clone(), is_cancelled: Arc::clone(&is_cancelled) });
        self.inbox.sender().spawn(move |sender| {
            let is_wanted = || !is_cancelled.load(Ordering::Relaxed);
            let mut keep_going =
                |_| if is_wanted() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
            // A search that was cut short has a worse answer, even if its position comes back.
            let send = |answer: J::Answer, is_last: bool| {
                if is_wanted() {
                    sender.send(Report { job: job.clone(), answer, is_last });
                }
            };
            if let Some(answer) = job.run(&mut keep_going, &mut |answer| send(answer, false)) {
                send(answer, true);
            }
            Ok(())
        })
    }
}
