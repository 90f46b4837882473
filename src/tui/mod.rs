//! The full screen. An event becomes an action, the action changes state, and drawing is a
//! function of that state.
//!
//! The `app` knows which screen is on top: `set_up`, `play`, `look_back`, `puzzle`, `record` or
//! `lobby`. The three with a board describe themselves to the `stage`, which draws the `grid`.

mod again;
mod app;
mod cursor;
mod keymap;
mod route;
mod screens;
mod terminal;
#[cfg(test)]
mod tests;
mod widgets;

use std::time::{Duration, Instant};
use std::{io, iter};

use anyhow::{Context, Result};
use ratatui::layout::Size;

use crate::game::Mark;
use crate::runtime::channel::{Channel, Sender};
use crate::runtime::os::{
    Interruption, {self},
};
use crate::session::{Event, Session};
use app::{App, Effect};
use terminal::guard::{
    Guard, {self},
};
use terminal::input::{
    Input, {self},
};
use widgets::theme::Theme;

/// Holds the set-up screen. No board asks for less, so set-up can be opened from any game.
const SMALLEST_WINDOW: Size = Size::new(24, 10);
/// A flood of input still gets a frame this often.
const MOST_EVENTS_PER_FRAME: usize = 256;

/// Plays until the players leave, starting on the set-up screen if any side is `unnamed`.
pub fn run(session: &mut Session, unnamed: &[Mark], ascii: bool) -> Result<()> {
    let mut channel = Channel::new(guard::leave_raw_mode)?;
    session.start(channel.sender().map(Event::Message))?;
    let mut app = App::new(session, unnamed, Theme::from_environment(ascii), Instant::now())?;
    event_loop(&mut app, &mut channel).map_err(|error| {
        // A read or a write can be the first to learn that the window has closed.
        let is_hang_up = error.downcast_ref().is_some_and(os::is_dead_terminal);
        if is_hang_up { os::Signal::HANG_UP.into() } else { error }
    })
}

fn event_loop(app: &mut App<'_>, channel: &mut Channel<Event<Input>>) -> Result<()> {
    let mut guard = Guard::take().context("cannot set up the terminal")?;
    listen(&channel.sender().map(Event::Input))?;

    let mut worker = crate::session::Job::worker(&channel.sender());

    loop {
        let now = Instant::now();
        guard.draw(app.wants_clicks(), |frame| app.draw(frame))?;
        worker.run_only(app.due(now))?;

        // Sleep until something happens, then take whatever else has come before drawing again.
        let timeouts = iter::once(app.pause(now)).chain(iter::repeat(Some(Duration::ZERO)));
        for timeout in timeouts.take(MOST_EVENTS_PER_FRAME) {
            let Some(event) = channel.next(timeout)? else { break };
            if let Event::Answer(answer) = &event {
                worker.finish(&answer.0);
            }
            // A key can overtake the report of a resize, and must not act on a board out of sight.
            app.resize(guard.area()?);
            match app.handle(event, Instant::now())? {
                Some(Effect::Quit) => return Ok(()),
                Some(Effect::Suspend) => pause(&mut guard, channel, os::suspend)?,
                Some(Effect::Obey(Interruption::Stop)) => {
                    pause(&mut guard, channel, os::stop_as_asked)?
                }
                Some(Effect::Obey(Interruption::Continued)) => wake(&mut guard, channel)?,
                Some(Effect::Redraw | Effect::Obey(Interruption::Resized)) => guard.wipe(),
                Some(Effect::Ring) => guard.ring()?,
                None => {}
            }
        }
    }
}

fn listen(sender: &Sender<Input>) -> Result<()> {
    let interruptions = os::catch_interruptions().context("cannot catch signals")?;
    sender.spawn(|sender| {
        interruptions.for_each(|it| sender.send(Input::Interruption(it)));
        Ok(())
    })?;
    // crossterm's `read` spins for ever on a dead terminal, so another thread watches for that.
    sender.spawn(|_| os::wait_for_hang_up().map_or(Ok(()), |signal| Err(signal.into())))?;
    sender.spawn(|sender| {
        input::read(|input| sender.send(input)).context("cannot read the keyboard")
    })?;
    Ok(())
}

/// Gives the shell its terminal for as long as `stop` takes.
fn pause(
    guard: &mut Guard,
    channel: &mut Channel<Event<Input>>,
    stop: fn() -> io::Result<()>,
) -> Result<()> {
    guard.release();
    stop()?;
    wake(guard, channel)
}

fn wake(guard: &mut Guard, channel: &mut Channel<Event<Input>>) -> Result<()> {
    // A shell's `kill` wakes a stopped job in the background. Touching the terminal from there
    // would stop it again, so the signal gets a moment to arrive first.
    if os::is_in_background() {
        channel.wait(Duration::from_millis(500))?;
    }
    Ok(guard.retake()?)
}
