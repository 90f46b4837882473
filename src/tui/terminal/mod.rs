//! The terminal itself: its modes, its keys, and being stopped and continued.

pub mod guard;
pub mod input;

use std::io;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::runtime::channel::{Channel, Sender};
use crate::runtime::os::{self, Interruption};
use guard::Guard;
use input::Input;

/// How long a signal that woke the program in the background is given to arrive.
const SIGNAL_DELAY: Duration = Duration::from_millis(500);

/// Starts the threads that report all that happens at the terminal.
pub fn listen(inputs: &Sender<Input>, interruptions: &Sender<Interruption>) -> Result<()> {
    let caught = os::catch_interruptions().context("cannot catch signals")?;
    interruptions.spawn(|sender| {
        caught.for_each(|interruption| sender.send(interruption));
        Ok(())
    })?;
    // crossterm's `read` spins for ever on a dead terminal, so another thread watches for that.
    inputs.spawn(|_| os::wait_for_hang_up().map_or(Ok(()), |signal| Err(signal.into())))?;
    let interruptions = interruptions.clone();
    inputs.spawn(move |sender| {
        input::read(|input| sender.send(input), || interruptions.send(Interruption::Resized))
            .context("cannot read the keyboard")
    })?;
    Ok(())
}

pub fn obey<E: Send + 'static>(
    interruption: Interruption,
    guard: &mut Guard,
    channel: &mut Channel<E>,
) -> Result<()> {
    match interruption {
        Interruption::Stop => pause(guard, channel, os::stop_as_asked)?,
        Interruption::Continued => wake(guard, channel)?,
        Interruption::Resized => guard.wipe(),
    }
    Ok(())
}

/// Gives the shell its terminal for as long as `stop` takes.
pub fn pause<E: Send + 'static>(
    guard: &mut Guard,
    channel: &mut Channel<E>,
    stop: fn() -> io::Result<()>,
) -> Result<()> {
    guard.release();
    stop()?;
    wake(guard, channel)
}

fn wake<E: Send + 'static>(guard: &mut Guard, channel: &mut Channel<E>) -> Result<()> {
    // A shell's `kill` wakes a stopped job in the background, and touching the terminal from there
    // would stop it again.
    if os::is_in_background() {
        channel.wait(SIGNAL_DELAY)?;
    }
    Ok(guard.retake()?)
}
