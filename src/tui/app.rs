//! The stack of screens, and the keys that work on all of them.

use std::time::{Duration, Instant};

use anyhow::Result;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::Clear;

use super::keymap::{self, Binding, KeyHint, bind};
use super::screens::{self, Context, Effect, Help, Needs, Screen, too_small};
use super::terminal::Request;
use super::terminal::input::{Input, Key};
use super::theme::Theme;
use super::widgets::key_bar::KeyBar;
use super::widgets::text;
use crate::runtime::command::Invocation;
use crate::runtime::os;
use crate::session::Start;
use crate::store::Store;

/// A warning is given only once, so it outlasts the keys that were already on their way.
const WARNING_SHOWN_FOR: Duration = Duration::from_secs(4);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Command {
    Help,
    Quit,
    Suspend,
    Redraw,
}

const KEYS: &[Binding<Command>] = &[
    bind(&[Key::Char('?')], Command::Help, "more", ""),
    bind(&[Key::Char('q'), Key::Control('c')], Command::Quit, "", "quit; Ctrl-C too"),
    bind(&[Key::Control('z')], Command::Suspend, "", if os::CAN_SUSPEND { "suspend" } else { "" }),
    bind(&[Key::Control('l')], Command::Redraw, "", "redraw"),
];

pub struct App {
    context: Context,
    /// Only the last is shown, and the others are what Back leads to. It is never empty.
    screens: Vec<Box<dyn Screen>>,
    /// What the store has warned of, and when.
    warning: Option<(String, Instant)>,
    /// What a screen that has been closed wants printed at the end.
    postscript: Option<String>,
}

impl App {
    pub fn new(
        start: Start,
        store: &Store,
        invocation: &Invocation,
        theme: Theme,
        now: Instant,
    ) -> Result<Self> {
        let context = Context {
            store: store.clone(),
            invocation: invocation.clone(),
            theme,
            window: Rect::ZERO,
            now,
        };
        let screens = vec![screens::first(start, &context)?];
        Ok(Self { context, screens, warning: None, postscript: None })
    }

    /// Tells the app the window's size and the time, before each input and each frame.
    pub fn set_window(&mut self, window: Rect, now: Instant) {
        self.context.window = window;
        self.context.now = now;
    }

    pub fn needs(&self) -> Needs {
        self.top().needs(&self.context)
    }

    pub fn handle(&mut self, input: &Input) -> Result<Option<Request>> {
        let input = &self.clicked_key(input).map_or_else(|| input.clone(), Input::Key);
        self.warning.take_if(|(_, since)| self.context.now >= *since + WARNING_SHOWN_FOR);
        let command = match *input {
            Input::Key(Key::Char(_)) if self.is_typing() => None,
            Input::Key(key) => keymap::find(KEYS, key),
            Input::Click(_) | Input::Wheel(_) | Input::Paste(_) => None,
        };
        let top = self.screens.len() - 1;
        let effect = match command {
            Some(Command::Quit) => Effect::Request(Request::Quit),
            Some(Command::Suspend) => Effect::Request(Request::Suspend),
            Some(Command::Redraw) => Effect::Request(Request::Redraw),
            _ if self.is_too_small() && !too_small::lets_through(input, &self.keys()) => {
                Effect::None
            }
            Some(Command::Help) => Help::about(self.top(), self.keys(), &self.context),
            None => self.screens[top].handle(input, &self.context)?,
        };
        let request = self.apply(effect, top);
        if request.is_some() { Ok(request) } else { self.update() }
    }

    /// Lets every screen take in what has happened without the player.
    pub fn update(&mut self) -> Result<Option<Request>> {
        while let Some(warning) = self.context.store.take_warning()? {
            let earlier = self.warning.take().map(|(earlier, _)| earlier + " ").unwrap_or_default();
            self.warning = Some((earlier + &warning, self.context.now));
        }
        let mut request = None;
        let mut index = 0;
        while index < self.screens.len() {
            let is_shown = index + 1 == self.screens.len() && !self.is_too_small();
            match self.screens[index].update(is_shown, &self.context)? {
                Effect::None => index += 1,
                effect => {
                    request = request.or(self.apply(effect, index));
                    // The stack may have changed, and a screen may have more to take in.
                    index = 0;
                }
            }
        }
        Ok(request)
    }

    /// Closes every screen, and returns the lines to print once the terminal is the shell's again.
    pub fn farewell(&mut self) -> Vec<String> {
        let lines = self.screens.iter_mut().flat_map(|screen| screen.farewell(&self.context));
        lines.chain(self.postscript.take()).collect()
    }

    /// Carries out an effect of the screen at `index`.
    fn apply(&mut self, effect: Effect, index: usize) -> Option<Request> {
        match effect {
            Effect::None => {}
            Effect::Open(screen) => self.screens.push(screen),
            Effect::Back if index == 0 => return Some(Request::Quit),
            Effect::Back => self.close_from(index),
            Effect::Restart(screen) => {
                self.close_from(0);
                self.screens.push(screen);
            }
            Effect::Request(request) => return Some(request),
        }
        None
    }

    fn close_from(&mut self, index: usize) {
        for mut screen in self.screens.drain(index..) {
            self.postscript = screen.close(&self.context).or(self.postscript.take());
        }
    }

    fn top(&self) -> &dyn Screen {
        &*self.screens[self.screens.len() - 1]
    }

    fn is_too_small(&self) -> bool {
        !too_small::holds(self.context.window, self.needs().size)
    }

    fn is_typing(&self) -> bool {
        self.needs().letters && !self.is_too_small()
    }

    fn keys(&self) -> Vec<KeyHint> {
        let own = self.top().keys();
        let has_help = own.iter().any(|hint| !hint.help.is_empty()) && !self.is_typing();
        [own, keymap::hints(KEYS, |_| has_help)].concat()
    }

    /// The key bar, and the key that each of its entries stands for.
    fn key_bar(&self) -> (KeyBar<'_>, Vec<Option<Key>>) {
        let shown = self.keys().into_iter().filter(|hint| !hint.bar.is_empty());
        let (labels, keys) = shown.map(|hint| ((hint.label, hint.bar), hint.key)).unzip();
        (KeyBar { keys: labels, theme: &self.context.theme }, keys)
    }

    fn clicked_key(&self, input: &Input) -> Option<Key> {
        let &Input::Click(position) = input else { return None };
        let (bar, keys) = self.key_bar();
        let index = bar.index_at(position, self.context.key_bar())?;
        if self.is_too_small() { None } else { keys[index] }
    }

    pub fn render(&self, frame: &mut Frame<'_>) {
        if self.is_too_small() {
            too_small::render(frame, self.needs().size, &self.keys(), &self.context);
        } else {
            // The bar goes first, since a screen that is short of rows may draw over it.
            frame.render_widget(&self.key_bar().0, self.context.key_bar());
            self.top().render(frame, &self.context);
            self.render_warning(frame);
        }
        text::restore_sound_marks(frame.buffer_mut());
        self.context.theme.finish(frame.buffer_mut());
    }

    fn render_warning(&self, frame: &mut Frame<'_>) {
        let Some((warning, _)) = &self.warning else { return };
        let window = self.context.window;
        let warning = text::centred(text::drawable(warning)).style(Style::new().reversed());
        let area =
            Rect { height: warning.line_count(window.width) as u16, ..window }.intersection(window);
        frame.render_widget(Clear, area);
        frame.render_widget(warning, area);
    }
}
