//! The stack of screens, and the keys that work on all of them.

use std::time::{Duration, Instant};

use anyhow::Result;
use ratatui::Frame;
use ratatui::layout::{Constraint, Rect, Size};
use ratatui::text::Text;
use ratatui::widgets::Clear;

use super::keymap::{self, Binding, bind};
use super::screens::{self, Context, Effect, Needs, Screen};
use super::terminal::input::{Input, Key};
use super::widgets::key_bar::{KeyBar, KeyHint};
use super::widgets::stage::SMALLEST_WINDOW;
use super::widgets::text;
use super::widgets::theme::{self, Theme};
use crate::game::Mark;
use crate::runtime::os;
use crate::session::{Answer, Job, Message, Session};

/// A warning is given only once, so it outlasts the keys that were already on their way.
const WARNING_SHOWN_FOR: Duration = Duration::from_secs(4);

/// What only the event loop can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Quit,
    Suspend,
    Redraw,
    Ring,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Command {
    Help,
    Request(Request),
}

const QUIT: Command = Command::Request(Request::Quit);
/// These give way to a screen on which text is being typed.
const LETTER_KEYS: &[Binding<Command>] = &[
    bind("?", &[(Key::Char('?'), Command::Help)], "help", ""),
    bind("q", &[(Key::Char('q'), QUIT)], "quit", "quit; Ctrl-C too"),
];
const CONTROL_KEYS: &[Binding<Command>] = &[
    bind("Ctrl-C", &[(Key::Control('c'), QUIT)], "quit", ""),
    bind(
        "Ctrl-Z",
        &[(Key::Control('z'), Command::Request(Request::Suspend))],
        "",
        if os::CAN_SUSPEND { "suspend" } else { "" },
    ),
    bind("Ctrl-L", &[(Key::Control('l'), Command::Request(Request::Redraw))], "", "redraw"),
];
/// It works even when the board does not fit, so that a smaller one can be chosen.
const SET_UP_KEY: &str = "s";
/// The width at which any screen's buttons fit beside `?` and `q`.
const ROOMY_BAR: u16 = 60;

pub struct App<'a> {
    context: Context<'a>,
    theme: Theme,
    window: Rect,
    /// The game stays at the bottom, so that it is as it was left. It is never empty.
    screens: Vec<Box<dyn Screen>>,
    /// A warning, and when it came.
    warning: Option<(String, Instant)>,
}

impl<'a> App<'a> {
    pub fn new(
        session: &'a mut Session,
        unnamed: &[Mark],
        theme: Theme,
        now: Instant,
    ) -> Result<Self> {
        let context = Context { session, glyphs: theme.glyphs, area: Rect::ZERO, now };
        let screens = screens::first(&context, unnamed);
        let starts = (screens.len() == 1).then_some(Effect::Start);
        let mut app = Self { context, theme, window: Rect::ZERO, screens, warning: None };
        app.follow(starts)?;
        Ok(app)
    }

    /// Tells the app the window's size and the time, before each event and each frame.
    pub fn set_window(&mut self, window: Rect, now: Instant) {
        (self.window, self.context.now) = (window, now);
        let spare_rows = window.height.saturating_sub(self.needs().size.height);
        let warning_rows = (self.warning_text().height() as u16).min(spare_rows);
        self.context.area = Rect { height: window.height - warning_rows, ..window };
    }

    pub fn needs(&self) -> Needs {
        self.top().needs(&self.context)
    }

    /// The searches that should be running. No computer moves while the board is out of sight.
    pub fn jobs(&self) -> Vec<Job> {
        if self.is_too_small() { Vec::new() } else { self.top().jobs(&self.context) }
    }

    pub fn input(&mut self, input: &Input) -> Result<Option<Request>> {
        if let Some(key) = self.clicked_key(input) {
            return self.input(&Input::Key(key));
        }
        self.warning.take_if(|(_, since)| self.context.now >= *since + WARNING_SHOWN_FOR);
        let command = match *input {
            Input::Key(key) if self.is_typing() => keymap::find(CONTROL_KEYS, key),
            Input::Key(key) => keymap::find(CONTROL_KEYS, key).or(keymap::find(LETTER_KEYS, key)),
            Input::Click(_) | Input::Wheel(_) | Input::Paste(_) => None,
        };
        let is_set_up = matches!(input, Input::Key(Key::Char('s' | 'S'))) && self.offers_set_up();
        let effect = match command {
            Some(Command::Request(request)) => return Ok(Some(request)),
            _ if self.is_too_small() && !is_set_up => None,
            Some(Command::Help) => Some(self.top().help(&self.context, self.common_keys())),
            None => self.screens.last_mut().and_then(|top| top.handle(input, &mut self.context)),
        };
        self.follow(effect)
    }

    /// Takes a search's answer, unless the position has changed since it was asked for.
    pub fn accept(&mut self, job: &Job, answer: Answer) -> Result<Option<Request>> {
        if self.jobs().contains(job)
            && let Some(top) = self.screens.last_mut()
        {
            top.accept(job, answer, &mut self.context)?;
        }
        self.follow(None)
    }

    pub fn receive(&mut self, message: Message) -> Result<Option<Request>> {
        self.context.session.receive(message)?;
        self.follow(None)
    }

    /// Carries out an effect, and lets every screen follow what has happened in the session.
    fn follow(&mut self, effect: Option<Effect>) -> Result<Option<Request>> {
        let mut request = effect.map_or(Ok(None), |effect| self.carry_out(effect))?;
        for update in self.context.session.take_updates() {
            if let Some(warning) = update.warning() {
                let earlier = self.warning.take().map(|(earlier, _)| earlier + " ");
                self.warning = Some((earlier.unwrap_or_default() + warning, self.context.now));
            }
            let effects =
                self.screens.iter_mut().filter_map(|it| it.follow(&update, &self.context));
            for effect in Vec::from_iter(effects) {
                request = request.or(self.carry_out(effect)?);
            }
        }
        Ok(if self.context.session.is_over() { Some(Request::Quit) } else { request })
    }

    fn carry_out(&mut self, effect: Effect) -> Result<Option<Request>> {
        match effect {
            Effect::Open(screen) => self.screens.push(screen),
            Effect::Back if self.screens.len() == 1 => return Ok(Some(Request::Quit)),
            Effect::Back => drop(self.screens.pop()),
            Effect::Replace(screen) => drop(self.screens.splice(1.., [screen])),
            Effect::Start => {
                self.screens.truncate(1);
                self.context.session.begin()?;
            }
            Effect::Ring => return Ok(Some(Request::Ring)),
            Effect::Quit => return Ok(Some(Request::Quit)),
        }
        Ok(None)
    }

    fn top(&self) -> &dyn Screen {
        &*self.screens[self.screens.len() - 1]
    }

    fn holds(&self, size: Size) -> bool {
        self.context.area.width >= size.width && self.context.area.height >= size.height
    }

    fn is_too_small(&self) -> bool {
        !self.holds(self.needs().size)
    }

    fn is_typing(&self) -> bool {
        self.needs().letters && !self.is_too_small()
    }

    fn offers_set_up(&self) -> bool {
        let is_set_up = |hint: &KeyHint| hint.label == SET_UP_KEY && !hint.bar.is_empty();
        self.holds(SMALLEST_WINDOW) && self.top().keys(&self.context).iter().any(is_set_up)
    }

    /// The key that a click on the key bar stands for.
    fn clicked_key(&self, input: &Input) -> Option<Key> {
        let &Input::Click(position) = input else { return None };
        let label = KeyBar(&self.keys()).label_at(position, self.key_bar_area());
        keymap::labelled(label.filter(|_| self.needs().buttons && !self.is_too_small())?)
    }

    fn key_bar_area(&self) -> Rect {
        self.context.area.rows().next_back().unwrap_or_default()
    }

    fn keys(&self) -> Vec<KeyHint> {
        [self.top().keys(&self.context), self.common_keys()].concat()
    }

    fn common_keys(&self) -> Vec<KeyHint> {
        // Where the bar is the only row of buttons, a narrow window keeps it for those.
        let is_crowded = self.needs().buttons && self.window.width < ROOMY_BAR;
        let letters = keymap::hints(LETTER_KEYS, |_| !self.is_typing() && !is_crowded);
        [letters, keymap::hints(CONTROL_KEYS, |_| self.is_typing())].concat()
    }

    fn warning_text(&self) -> Text<'static> {
        let warning = self.warning.as_ref().map_or("", |(warning, _)| warning);
        Text::from_iter(text::wrap(warning, self.window.width)).style(theme::NOTICE).centered()
    }

    pub fn draw(&self, frame: &mut Frame<'_>) {
        let (mut keys, key_bar) = (self.keys(), self.key_bar_area());
        if self.is_too_small() {
            draw_too_small(frame, self.needs().size);
            if self.offers_set_up() {
                keys.retain(|hint| [SET_UP_KEY, "q"].contains(&hint.label));
                frame.render_widget(KeyBar(&keys), key_bar);
            }
        } else {
            // The bar goes first, since a screen that is short of rows may draw over it.
            frame.render_widget(KeyBar(&keys), key_bar);
            let opaque = self.screens.iter().rposition(|it| !it.needs(&self.context).backdrop);
            let shown = self.screens[opaque.unwrap_or_default()..].iter();
            for screen in shown.filter(|screen| self.holds(screen.needs(&self.context).size)) {
                screen.draw(frame, &self.context);
            }
            self.draw_warning(frame);
        }
        self.theme.finish(frame.buffer_mut());
    }

    fn draw_warning(&self, frame: &mut Frame<'_>) {
        let warning = self.warning_text();
        let y = self.window.height.saturating_sub(warning.height() as u16);
        let area = Rect { y, ..self.window }.intersection(self.window);
        frame.render_widget(Clear, area);
        frame.render_widget(warning, area);
    }
}

fn draw_too_small(frame: &mut Frame<'_>, Size { width, height }: Size) {
    let area = frame.area();
    let text = match (area.width, area.height) {
        (16.., 2..) => format!("Window too small\nIt needs {width}x{height}"),
        (_, 2..) => format!("too small\n{width}x{height}"),
        _ => format!("too small: {width}x{height}"),
    };
    frame.render_widget(
        Text::from(text).centered(),
        area.centered_vertically(Constraint::Length(2)),
    );
}
