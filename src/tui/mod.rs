//! The full screen. The event loop here has the `app` catch up and draw, sleeps until something
//! happens, and gives it any input.
//!
//! The app holds a stack of `screens`. They take keys through `controls`, and are drawn with
//! `widgets` in the colours of the `theme`.

mod app;
mod controls;
mod keymap;
mod motion;
mod screens;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;

pub use theme::Theme;

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::runtime::command::Invocation;
use crate::runtime::inbox::{self, catch_panic};
use crate::runtime::os;
use crate::session::Start;
use crate::store::Store;
use app::App;
use terminal::{Request, Terminal};

/// A flood of input still gets a frame this often.
const LONGEST_WITHOUT_FRAME: Duration = Duration::from_millis(100);

/// Plays until the players leave. However that happens, `farewell` gets the lines to print.
pub fn run(
    start: Start,
    store: &Store,
    invocation: &Invocation,
    theme: Theme,
    farewell: &mut Vec<String>,
) -> Result<()> {
    let mut app = App::new(start, store, invocation, theme, Instant::now())?;
    let played = catch_panic(|| event_loop(&mut app, &mut Terminal::open(&theme)?));
    *farewell = app.farewell();
    played.map_err(|error| {
        // A read or a write can be the first to learn that the window has closed.
        let is_hang_up = error.downcast_ref().is_some_and(os::is_dead_terminal);
        if is_hang_up { os::Signal::HANG_UP.into() } else { error }
    })
}

fn event_loop(app: &mut App, terminal: &mut Terminal) -> Result<()> {
    let mut awake_since = Instant::now();
    loop {
        let input = terminal.next_input()?;
        // A key can overtake the report of a resize, and must not act on a board out of sight.
        let window = terminal.area()?;
        app.set_window(window, Instant::now());
        let request = match &input {
            Some(input) => app.handle(input)?,
            None => app.update()?,
        };
        match request {
            Some(Request::Quit) => return Ok(()),
            Some(request) => terminal.carry_out(request)?,
            None => {}
        }

        // Keys that have piled up are all handled before the next frame.
        let needs = app.needs();
        if input.is_none() || awake_since.elapsed() > LONGEST_WITHOUT_FRAME {
            terminal.draw(window, needs.clicks, |frame| app.render(frame))?;
            if input.is_none() {
                inbox::sleep(needs.wake_at);
            }
            awake_since = Instant::now();
        }
    }
}
