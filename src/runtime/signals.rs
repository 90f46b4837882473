//! The signals that end a program. Each arrives as an error, so that `?` unwinds every loop.

use std::convert::Infallible;
use std::time::{Duration, Instant};
use std::{process, thread};

use anyhow::{Context, Result};

use super::inbox::Inbox;
use super::os;

/// How long a signal waits for an orderly exit, which a stalled terminal or pipe can prevent.
const GRACE: Duration = Duration::from_secs(5);

pub struct Signals(Inbox<Infallible>);

impl Signals {
    /// Signals are caught from here on. If one has to force the exit, `last_resort` runs first.
    pub fn catch(last_resort: fn()) -> Result<Self> {
        let inbox = Inbox::default();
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
        Ok(Self(inbox))
    }

    /// Fails if a signal has come.
    pub fn check(&self) -> Result<()> {
        self.0.take().map(drop)
    }

    /// Lets `time` pass, and fails if a signal comes meanwhile.
    pub fn wait(&self, time: Duration) -> Result<()> {
        self.0.wait(Some(Instant::now() + time)).map(drop)
    }
}
