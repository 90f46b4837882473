//! Searches, each on a thread of its own, so that none holds up a key.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;

use super::channel::Sender;
use crate::engine::KeepGoing;

/// An answer, with the job that it is for. A long search may send several.
pub struct Report<J, A> {
    pub job: J,
    pub answer: A,
    is_last: bool,
}

/// Does a job and returns its answer. It may pass earlier answers to the last argument.
type Run<J, A> = fn(&J, KeepGoing<'_>, &mut dyn FnMut(A)) -> Option<A>;

/// Runs jobs of type `J`, and sends back their answers.
pub struct Worker<J, A> {
    run: Run<J, A>,
    sender: Sender<Report<J, A>>,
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
    pub fn new(run: Run<J, A>, sender: Sender<Report<J, A>>) -> Self {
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

    /// Forgets a job whose last answer has come, so that it runs again if it is wanted again.
    pub fn note(&mut self, report: &Report<J, A>) {
        self.running.retain(|search| !report.is_last || search.job != report.job);
    }

    fn start(&mut self, job: J) -> Result<()> {
        let (run, is_cancelled) = (self.run, Arc::new(AtomicBool::new(false)));
        self.running.push(Search { job: job.clone(), is_cancelled: Arc::clone(&is_cancelled) });
        self.sender.spawn(move |sender| {
            let is_wanted = || !is_cancelled.load(Ordering::Relaxed);
            let mut keep_going =
                |_| if is_wanted() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
            // A search that was cut short has a worse answer, even if its position comes back.
            let send = |answer: A, is_last: bool| {
                if is_wanted() {
                    sender.send(Report { job: job.clone(), answer, is_last });
                }
            };
            run(&job, &mut keep_going, &mut |answer| send(answer, false))
                .into_iter()
                .for_each(|last| send(last, true));
            Ok(())
        })?;
        Ok(())
    }
}
