//! Which screen is on top, and so which one an event goes to.

use std::mem;
use std::time::{Duration, Instant};

use anyhow::Result;
use ratatui::Frame;
use ratatui::layout::{Constraint, Rect, Size};
use ratatui::text::Text;

use crate::coach::LookBack;
use crate::game::{Mark, Rules};
use crate::play::{Action, words};
use crate::puzzles::Course;
use crate::runtime::os::Interruption;
use crate::session::{Answer, Event, Job, Session, Update};
use crate::tui::SMALLEST_WINDOW;
use crate::tui::keymap::{
    Command, Gesture, Global, Mode, {self},
};
use crate::tui::route::Route;
use crate::tui::screens::help::Help;
use crate::tui::screens::play::Play;
use crate::tui::screens::puzzle::Solving;
use crate::tui::screens::record::RecordScreen;
use crate::tui::screens::set_up::SetUp;
use crate::tui::screens::{lobby, look_back};
use crate::tui::terminal::input::Input;
use crate::tui::widgets::stage::{
    Scene, Stage, {self},
};
use crate::tui::widgets::text;
use crate::tui::widgets::theme::Theme;

/// A warning is given only once, so it outlasts the keys that were already on their way.
const WARNING_SHOWN_FOR: Duration = Duration::from_secs(4);

/// What only the event loop can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Quit,
    Suspend,
    Redraw,
    Ring,
    Obey(Interruption),
}

enum Screen {
    Play,
    SetUp(Box<SetUp>),
    /// Two terminals, while the guest is awaited.
    Lobby,
    LookBack(Box<LookBack>),
    /// These two keep the form that they were opened from.
    Puzzle(Solving, Box<SetUp>),
    Record(RecordScreen, Box<SetUp>),
}

pub struct App<'a> {
    session: &'a mut Session,
    theme: Theme,
    area: Rect,
    screen: Screen,
    /// Kept under the other screens, so that the game is as it was left.
    play: Play,
    help: Option<Help>,
    /// And when it was first drawn.
    warning: Option<(String, Instant)>,
}

impl<'a> App<'a> {
    pub fn new(
        session: &'a mut Session,
        unnamed: &[Mark],
        theme: Theme,
        now: Instant,
    ) -> Result<Self> {
        let play = Play::new(session.controller(), now);
        let form = Box::new(SetUp::new(session, unnamed.first().copied()));
        let screen = match unnamed {
            _ if session.puzzles.is_some() => Screen::Puzzle(Solving::new(now), form),
            [] => begin(session)?,
            _ => Screen::SetUp(form),
        };
        Ok(Self { session, theme, area: Rect::ZERO, screen, play, help: None, warning: None })
    }

    pub fn resize(&mut self, area: Rect) {
        self.area = area;
    }

    /// The mouse is left to the terminal while there is an invitation to select.
    pub fn wants_clicks(&self) -> bool {
        !self.session.has_begun()
            || self.session.link.as_ref().is_none_or(|it| it.invitation().is_none())
    }

    /// The searches that should be running. No computer moves while the board is out of sight.
    pub fn due(&self, now: Instant) -> Vec<Job> {
        let is_watched = self.help.is_none() && self.size_needed().is_none();
        match &self.screen {
            Screen::Play if is_watched && self.pause(now).is_none() => self.session.jobs(),
            Screen::Puzzle(..) => self.session.jobs(),
            Screen::LookBack(look_back) => look_back.due().into_iter().map(Job::Coach).collect(),
            Screen::Play | Screen::SetUp(_) | Screen::Lobby | Screen::Record(..) => Vec::new(),
        }
    }

    /// How long until a search falls due with no event to prompt it.
    pub fn pause(&self, now: Instant) -> Option<Duration> {
        self.play.pause(self.session.controller(), now)
    }

    pub fn handle(&mut self, event: Event<Input>, now: Instant) -> Result<Option<Effect>> {
        let mut effect = None;
        match (event, &mut self.screen) {
            (Event::Input(input), _) => effect = self.input(input, now)?,
            (Event::Answer(answer), Screen::LookBack(look_back)) => {
                if let (Job::Coach(job), Answer::Coach(answer)) = *answer
                    && look_back.due().contains(&job)
                {
                    look_back.accept(answer);
                }
            }
            (Event::Answer(answer), _) => self.session.accept(&answer.0, answer.1)?,
            (Event::Message(message), _) => self.session.receive(message)?,
        }
        let changes = self.session.take_updates();
        for update in &changes {
            if let Update::Warning(warning) = update {
                self.warning = Some((warning.clone(), now));
            }
        }
        let rings = self.play.should_ring(&changes, self.session.controller(), now);
        self.play.follow(&changes, self.session, now);
        match &mut self.screen {
            Screen::Play | Screen::Lobby
                if self.session.is_under_way()
                    && changes.iter().any(|it| matches!(it, Update::Presence(_))) =>
            {
                // Under a board, a narrow window would cut the invitation short.
                let invitation = self.session.link.as_ref().and_then(|link| link.invitation());
                let is_cut = invitation.is_some_and(|it| text::width(&it.line()) > self.area.width);
                self.screen = if is_cut { Screen::Lobby } else { Screen::Play };
            }
            Screen::LookBack(_) if changes.iter().any(|it| matches!(it, Update::Match(_))) => {
                self.screen = Screen::Play;
            }
            Screen::Puzzle(solving, _)
                if changes.iter().any(|it| matches!(it, Update::Puzzle(_))) =>
            {
                solving.follow(self.session, now);
            }
            Screen::Record(record, _) => record.read(self.session),
            Screen::Play
            | Screen::SetUp(_)
            | Screen::Lobby
            | Screen::LookBack(_)
            | Screen::Puzzle(..) => {}
        }
        Ok(if self.session.is_over() {
            Some(Effect::Quit)
        } else {
            effect.or(rings.then_some(Effect::Ring))
        })
    }

    fn input(&mut self, input: Input, now: Instant) -> Result<Option<Effect>> {
        self.warning.take_if(|(_, shown)| now >= *shown + WARNING_SHOWN_FOR);
        let gesture = match input {
            Input::Interruption(interruption) => return Ok(Some(Effect::Obey(interruption))),
            Input::Click(position) => Gesture::Click(position),
            Input::Paste(text) => Gesture::Paste(text),
            Input::Key(key) => match keymap::command(self.mode(), key) {
                Some(Command::Global(command)) => return Ok(self.obey(command)),
                Some(Command::Local(command)) => Gesture::Command(command, key),
                None => Gesture::Key(key),
            },
        };
        if self.size_needed().is_some() {
            return Ok(None);
        }
        if let Some(help) = self.help {
            self.help = help.handle(&gesture, self.area);
            return Ok(None);
        }
        let gesture = match (gesture, self.scene()) {
            (Gesture::Click(position), Some(scene)) => {
                let stage = Stage::new(&*scene, self.warning(), self.theme.glyphs, self.area);
                stage.target_at(position).map_or(Gesture::Click(position), Gesture::Point)
            }
            (gesture, _) => gesture,
        };
        let route = match &mut self.screen {
            Screen::Play => self.play.handle(&gesture, self.session, now),
            Screen::SetUp(form) => form.handle(&gesture, self.session, self.area),
            Screen::Lobby => None,
            Screen::LookBack(look_back) => look_back::handle(look_back, &gesture),
            Screen::Puzzle(solving, _) => solving.handle(&gesture, self.session, now)?,
            Screen::Record(record, _) => record.handle(&gesture),
        };
        route.map_or(Ok(None), |route| self.go(route, now))
    }

    fn obey(&mut self, command: Global) -> Option<Effect> {
        match command {
            Global::Quit => return Some(Effect::Quit),
            Global::Suspend => return Some(Effect::Suspend),
            Global::Redraw => return Some(Effect::Redraw),
            Global::SetUp if self.can_set_up() => self.go_back_to_set_up(),
            Global::Help if self.size_needed().is_none() => {
                self.help = Some(Help::new(self.mode(), self.rules()));
            }
            Global::SetUp | Global::Help => {}
        }
        None
    }

    fn go(&mut self, route: Route, now: Instant) -> Result<Option<Effect>> {
        let session = &mut *self.session;
        self.screen = match (route, mem::replace(&mut self.screen, Screen::Play)) {
            (Route::Out, _) => return Ok(Some(Effect::Quit)),
            (Route::Start, Screen::SetUp(form)) => {
                session.set_up(form.rules(), form.seats());
                begin(session)?
            }
            (Route::Continue(id), Screen::SetUp(form)) => match session.continue_match(id) {
                Ok(()) => {
                    self.play = Play::new(session.controller(), now);
                    begin(session)?
                }
                Err(error) => Screen::SetUp(Box::new(form.with_problem(words::sentence(error)))),
            },
            (Route::Puzzles, Screen::SetUp(form)) => {
                session.start_puzzles(Course::ladder(fastrand::u64(..)));
                Screen::Puzzle(Solving::new(now), form)
            }
            (Route::Record, Screen::SetUp(form)) => {
                Screen::Record(RecordScreen::new(session), form)
            }
            (Route::Back, Screen::Puzzle(_, form) | Screen::Record(_, form)) => {
                session.puzzles = None;
                Screen::SetUp(form)
            }
            (Route::LookBack, _) => {
                let controller = session.controller();
                Screen::LookBack(Box::new(LookBack::new(
                    controller.game(),
                    session.coach.review(controller.game()),
                )))
            }
            (Route::PlayOnFrom(moves), _) => {
                self.play.act(crate::session::GameCommand::Act(Action::Rewind(moves)), session);
                Screen::Play
            }
            (
                Route::Back | Route::Start | Route::Continue(_) | Route::Puzzles | Route::Record,
                _,
            ) => Screen::Play,
        };
        Ok(None)
    }

    fn go_back_to_set_up(&mut self) {
        self.session.puzzles = None;
        self.screen = Screen::SetUp(match mem::replace(&mut self.screen, Screen::Play) {
            Screen::SetUp(form) | Screen::Puzzle(_, form) | Screen::Record(_, form) => form,
            Screen::Play | Screen::Lobby | Screen::LookBack(_) => {
                Box::new(SetUp::new(self.session, None))
            }
        });
    }

    /// What there is to put on the stage, if the screen has a board.
    fn scene(&self) -> Option<Box<dyn Scene + '_>> {
        match &self.screen {
            Screen::Play => Some(Box::new(self.play.view(self.session))),
            Screen::LookBack(look_back) => {
                Some(Box::new(look_back::View::new(look_back, self.session)))
            }
            Screen::Puzzle(solving, _) => Some(Box::new(solving.view(self.session)?)),
            Screen::SetUp(_) | Screen::Lobby | Screen::Record(..) => None,
        }
    }

    fn mode(&self) -> Mode {
        match &self.screen {
            _ if self.help.is_some() => Mode::Help,
            Screen::Play => self.play.mode(self.session.controller()),
            // No name is being typed while the form is out of sight, so `q` leaves.
            Screen::SetUp(_) if self.size_needed().is_some() => Mode::Choosing,
            Screen::SetUp(form) => form.mode(),
            Screen::Lobby => Mode::Waiting,
            Screen::LookBack(_) => Mode::LookingBack,
            Screen::Puzzle(..) => Solving::mode(self.session),
            Screen::Record(..) => Mode::Reading,
        }
    }

    fn rules(&self) -> Rules {
        match (&self.screen, self.scene()) {
            (Screen::SetUp(form), _) => form.rules(),
            (_, Some(scene)) => scene.board().rules(),
            (_, None) => self.session.controller().game().rules(),
        }
    }

    fn warning(&self) -> &str {
        self.warning.as_ref().map_or("", |(warning, _)| warning)
    }

    /// The size that the screen needs, if the window is smaller.
    fn size_needed(&self) -> Option<Size> {
        let needed = self.scene().map_or(SMALLEST_WINDOW, |it| stage::smallest(it.board().rules()));
        (!self.holds(needed)).then_some(needed)
    }

    fn holds(&self, size: Size) -> bool {
        self.area.width >= size.width && self.area.height >= size.height
    }

    /// Even if the board does not fit, so that a smaller one can be chosen.
    fn can_set_up(&self) -> bool {
        self.holds(SMALLEST_WINDOW) && self.session.link.is_none()
    }

    pub fn draw(&mut self, frame: &mut Frame<'_>) {
        self.resize(frame.area());
        let (area, glyphs) = (self.area, self.theme.glyphs);
        if let Some(needed) = self.size_needed() {
            draw_too_small(frame, needed);
            if self.can_set_up() {
                let ways_out = [Global::SetUp, Global::Quit].map(Command::Global);
                let bar = keymap::bar(self.mode(), area.width, |it| ways_out.contains(&it));
                frame.render_widget(bar, Rect { y: area.bottom() - 1, height: 1, ..area });
            }
            return self.theme.finish(frame.buffer_mut());
        }

        match (&self.screen, self.scene()) {
            (_, Some(scene)) => {
                frame.render_widget(Stage::new(&*scene, self.warning(), glyphs, area), area)
            }
            (Screen::SetUp(form), _) => form.draw(frame, self.session, glyphs),
            (Screen::Record(record, _), _) => record.draw(frame),
            (Screen::Puzzle(..), _) => {
                lobby::draw_wait(frame, crate::puzzles::words::MAKING, Mode::Making)
            }
            (Screen::Lobby | Screen::Play | Screen::LookBack(_), _) => {
                lobby::draw(frame, self.session)
            }
        }
        if let Some(help) = self.help {
            help.draw(frame, glyphs);
        }
        self.theme.finish(frame.buffer_mut());
    }
}

fn begin(session: &mut Session) -> Result<Screen> {
    session.begin()?;
    Ok(if session.is_under_way() { Screen::Play } else { Screen::Lobby })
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
