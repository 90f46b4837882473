//! The screens, driven by events and drawn on ratatui's test backend.

mod behaviour;
#[cfg(unix)]
mod failure;
mod pictures;
#[cfg(unix)]
#[path = "../../../tests/support/pty.rs"]
mod pty;
mod robustness;
mod teaching;
mod ultimate;

use std::time::{Duration, Instant};

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use crate::engine::Level;
use crate::game::{Game, Mark, PerMark, Rules};
use crate::play::{Controller, Seed};
use crate::session::{Job, Session};
use crate::tui::app::{App, Request};
use crate::tui::terminal::input::{Direction, Input, Key};
use crate::tui::widgets::theme::{self, Theme};

const COLOUR: Theme = Theme { glyphs: &theme::UNICODE, has_colour: true };

/// An [`App`] with a clock that only the test moves.
struct Window<'a> {
    app: App<'a>,
    terminal: Terminal<TestBackend>,
    now: Instant,
}

fn example(rules: Rules, levels: [Option<Level>; 2], moves: &str) -> Session {
    Session::new(Controller::example(rules, levels, moves))
}

fn two_people(moves: &str) -> Session {
    example(Rules::default(), [None, None], moves)
}

fn nobody() -> Session {
    let seed = Seed { value: 1, is_given: true };
    Session::new(Controller::new(Game::default(), PerMark::default(), seed))
}

fn moves(session: &Session) -> String {
    session.controller().game().board().move_list()
}

impl<'a> Window<'a> {
    fn open(session: &'a mut Session, unnamed: &[Mark], theme: Theme, size: (u16, u16)) -> Self {
        let now = Instant::now();
        let terminal = Terminal::new(TestBackend::new(size.0, size.1)).unwrap();
        let mut window =
            Self { app: App::new(session, unnamed, theme, now).unwrap(), terminal, now };
        window.draw();
        window
    }

    fn playing(session: &'a mut Session, size: (u16, u16)) -> Self {
        let mut window = Self::open(session, &[], COLOUR, size);
        window.finish_searches();
        window
    }

    fn draw(&mut self) -> Buffer {
        self.sync();
        self.terminal.draw(|frame| self.app.draw(frame)).unwrap().buffer.clone()
    }

    fn resize(&mut self, width: u16, height: u16) {
        self.terminal.backend_mut().resize(width, height);
    }

    fn sync(&mut self) {
        self.app.set_window(self.terminal.backend().buffer().area, self.now);
    }

    fn jobs(&mut self) -> Vec<Job> {
        self.sync();
        self.app.jobs()
    }

    fn answer(&mut self, job: &Job) {
        self.app.accept(job, job.finish()).unwrap();
    }

    fn finish_searches(&mut self) {
        while let Some(job) = self.jobs().pop() {
            self.answer(&job);
        }
    }

    fn send(&mut self, input: Input) -> Option<Request> {
        self.sync();
        self.app.input(&input).unwrap()
    }

    /// Arrows stand for the arrow keys, `⌫` for Backspace, and `⇤` and `⇥` for Home and End.
    /// Returns the last key's effect.
    fn press(&mut self, keys: &str) -> Option<Request> {
        let key = |character| match character {
            '↑' => Key::Arrow(Direction::Up),
            '↓' => Key::Arrow(Direction::Down),
            '←' => Key::Arrow(Direction::Left),
            '→' => Key::Arrow(Direction::Right),
            '\n' => Key::Enter,
            '\t' => Key::Tab,
            '\x1b' => Key::Esc,
            '⌫' => Key::Edit(tui_input::InputRequest::DeletePrevChar),
            '⇤' => Key::Edit(tui_input::InputRequest::GoToStart),
            '⇥' => Key::Edit(tui_input::InputRequest::GoToEnd),
            _ => Key::Char(character),
        };
        keys.chars().map(|character| self.send(Input::Key(key(character)))).last().flatten()
    }

    fn rows(&mut self) -> Vec<String> {
        let buffer = self.draw();
        let row = |y| {
            let (mut text, mut x) = (String::new(), 0);
            while x < buffer.area.width {
                text += buffer[(x, y)].symbol();
                x += crate::tui::widgets::text::width(buffer[(x, y)].symbol()).max(1);
            }
            text.trim_end().to_owned()
        };
        (0..buffer.area.height).map(row).collect()
    }

    fn find(&mut self, words: &str) -> Option<Position> {
        let place = |(row, y): (String, u16)| {
            Some(Position::new(crate::tui::widgets::text::width(&row[..row.find(words)?]), y))
        };
        self.rows().into_iter().zip(0..).find_map(place)
    }

    #[track_caller]
    fn shows(&mut self, words: &str) {
        assert!(self.find(words).is_some(), "no {words:?} in\n{}", self.rows().join("\n"));
    }

    #[track_caller]
    fn lacks(&mut self, words: &str) {
        assert!(self.find(words).is_none(), "{words:?} in\n{}", self.rows().join("\n"));
    }

    #[track_caller]
    fn click(&mut self, words: &str) -> Option<Request> {
        self.shows(words);
        let position = self.find(words).unwrap();
        self.send(Input::Click(position))
    }
}
