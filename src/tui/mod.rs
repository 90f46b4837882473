//! The full screen. The event loop here gives each event to the `app`, and then has it draw.
//!
//! The app passes input to the top one of its `screens`, which act through the session and are
//! drawn with `widgets`. `controls` are the parts that several screens take keys through.

mod app;
mod controls;
mod keymap;
mod screens;
mod terminal;
#[cfg(test)]
mod tests;
mod widgets;

use std::iter;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::game::Mark;
use crate::runtime::channel::Channel;
use crate::runtime::os::{self, Interruption};
use crate::runtime::worker::{Report, Worker};
use crate::session::{Answer, Job, Message, Session};
use app::{App, Request};
use terminal::guard::{self, Guard};
use terminal::input::Input;
use widgets::theme::Theme;

/// A flood of input still gets a frame this often.
const MOST_EVENTS_PER_FRAME: usize = 256;

enum Event {
    Input(Input),
    Interruption(Interruption),
    Answer(Box<Report<Job, Answer>>),
    Message(Message),
}

/// Plays until the players leave, starting on the set-up screen if any side is `unnamed`.
pub fn run(session: &mut Session, unnamed: &[Mark], ascii: bool) -> Result<()> {
    let mut channel = Channel::new(guard::leave_raw_mode)?;
    session.start(channel.sender().map(Event::Message))?;
    let mut app = App::new(session, unnamed, Theme::from_environment(ascii), Instant::now())?;
    let played = event_loop(&mut app, &mut channel);
    session.part(|time| match channel.next(Some(time)) {
        Ok(Some(Event::Message(message))) => Some(message),
        Ok(_) | Err(_) => None,
    });
    played.map_err(|error| {
        // A read or a write can be the first to learn that the window has closed.
        let is_hang_up = error.downcast_ref().is_some_and(os::is_dead_terminal);
        if is_hang_up { os::Signal::HANG_UP.into() } else { error }
    })
}

fn event_loop(app: &mut App<'_>, channel: &mut Channel<Event>) -> Result<()> {
    let mut guard = Guard::take().context("cannot set up the terminal")?;
    let sender = channel.sender();
    let mut worker = Worker::new(Job::run, sender.map(|it| Event::Answer(Box::new(it))));
    terminal::listen(&sender.map(Event::Input), &sender.map(Event::Interruption))?;

    loop {
        app.set_window(guard.area()?, Instant::now());
        let needs = app.needs();
        guard.draw(needs.clicks, |frame| app.draw(frame))?;
        worker.run_only(app.jobs())?;

        // Sleep until something happens, then take whatever else has come before drawing again.
        let timeouts = iter::once(needs.timeout).chain(iter::repeat(Some(Duration::ZERO)));
        for timeout in timeouts.take(MOST_EVENTS_PER_FRAME) {
            let Some(event) = channel.next(timeout)? else { break };
            // A key can overtake the report of a resize, and must not act on a board out of sight.
            app.set_window(guard.area()?, Instant::now());
            let request = match event {
                Event::Input(input) => app.input(&input)?,
                Event::Message(message) => app.receive(message)?,
                Event::Answer(report) => {
                    worker.note(&report);
                    app.accept(&report.job, report.answer)?
                }
                Event::Interruption(interruption) => {
                    terminal::obey(interruption, &mut guard, channel)?;
                    None
                }
            };
            match request {
                Some(Request::Quit) => return Ok(()),
                Some(Request::Suspend) => terminal::pause(&mut guard, channel, os::suspend)?,
                Some(Request::Redraw) => guard.wipe(),
                Some(Request::Ring) => guard.ring()?,
                None => {}
            }
        }
    }
}
