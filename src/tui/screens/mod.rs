//! The screens. Each implements [`Screen`], so any one is a pattern for the rest.

mod games;
mod help;
mod join;
mod lobby;
mod look_back;
mod play;
mod puzzle;
mod set_up;

use std::time::{Duration, Instant};

use anyhow::Result;
use ratatui::Frame;
use ratatui::layout::{Rect, Size};

use super::terminal::input::Input;
use super::widgets::key_bar::KeyHint;
use super::widgets::stage::SMALLEST_WINDOW;
use super::widgets::theme::Glyphs;
use crate::game::{Mark, Rules};
use crate::session::{Answer, Job, Session, Update};

pub trait Screen {
    fn handle(&mut self, input: &Input, context: &mut Context<'_>) -> Option<Effect>;

    fn draw(&self, frame: &mut Frame<'_>, context: &Context<'_>);

    /// Its own keys, for the key bar and the help.
    fn keys(&self, context: &Context<'_>) -> Vec<KeyHint>;

    fn needs(&self, _: &Context<'_>) -> Needs {
        Needs::default()
    }

    /// Keeps it in step with the session, even while another screen is on top.
    fn follow(&mut self, _: &Update, _: &Context<'_>) -> Option<Effect> {
        None
    }

    /// The searches that it wants while it is on top.
    fn jobs(&self, _: &Context<'_>) -> Vec<Job> {
        Vec::new()
    }

    /// Takes the answer to one of those searches.
    fn accept(&mut self, job: &Job, answer: Answer, context: &mut Context<'_>) -> Result<()> {
        context.session.accept(job, answer)
    }

    /// The words that a small window may cut short. The help has them in full.
    fn advice(&self, _: &Context<'_>) -> String {
        String::new()
    }

    /// What `?` does. `common_keys` are those that work on every screen.
    fn help(&self, context: &Context<'_>, common_keys: Vec<KeyHint>) -> Effect {
        let keys = [self.keys(context), common_keys].concat();
        Effect::open(help::Help::new(self.needs(context).rules, self.advice(context), keys))
    }
}

/// All that a screen knows of the world.
pub struct Context<'a> {
    pub session: &'a mut Session,
    pub glyphs: &'static Glyphs,
    /// Where to draw. The key bar is on its last row.
    pub area: Rect,
    pub now: Instant,
}

impl Context<'_> {
    /// The area above the key bar.
    fn body(&self) -> Rect {
        Rect { height: self.area.height.saturating_sub(1), ..self.area }
    }
}

/// What a screen asks the app to do.
pub enum Effect {
    Open(Box<dyn Screen>),
    /// Closes the top screen.
    Back,
    /// Closes all that is over the game, and opens this.
    Replace(Box<dyn Screen>),
    /// Closes all that is over the game, and lets play begin.
    Start,
    Ring,
    Quit,
}

impl Effect {
    fn open(screen: impl Screen + 'static) -> Self {
        Self::Open(Box::new(screen))
    }
}

/// What a screen needs of the terminal.
pub struct Needs {
    /// The smallest window that holds it.
    pub size: Size,
    /// The board that it shows, whose rules the help explains.
    pub rules: Option<Rules>,
    /// Whether every letter is text, so that `q` and `?` are not keys.
    pub letters: bool,
    /// Without clicks the mouse is left to the terminal, so that text can be selected.
    pub clicks: bool,
    /// Whether a click on the key bar presses that key.
    pub buttons: bool,
    /// Whether the screen beneath is drawn first.
    pub backdrop: bool,
    /// How soon it must be drawn again with no event to prompt it.
    pub timeout: Option<Duration>,
}

impl Needs {
    fn board(rules: Rules) -> Self {
        Self { size: super::widgets::stage::smallest(rules), rules: Some(rules), ..Self::default() }
    }
}

impl Default for Needs {
    fn default() -> Self {
        Self {
            size: SMALLEST_WINDOW,
            rules: None,
            letters: false,
            clicks: true,
            buttons: false,
            backdrop: false,
            timeout: None,
        }
    }
}

/// The screens that the program starts with, from the game up.
pub fn first(context: &Context<'_>, unnamed: &[Mark]) -> Vec<Box<dyn Screen>> {
    if context.session.is_review {
        return vec![Box::new(look_back::LookBackScreen::of(context.session.controller().game()))];
    }
    let mut screens: Vec<Box<dyn Screen>> = vec![Box::new(play::Play::new(context))];
    let set_up = Box::new(set_up::SetUp::new(context.session, unnamed.first().copied()));
    if context.session.puzzles.is_some() {
        screens.push(set_up);
        screens.push(Box::new(puzzle::PuzzleScreen::new(context)));
    } else if !unnamed.is_empty() {
        screens.push(set_up);
    }
    screens
}
