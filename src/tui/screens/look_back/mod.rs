//! The look-back screen: its keys and its state. `story` says what each position shows, `layout`
//! where it goes, and `view` draws.

mod layout;
mod story;
mod view;

use anyhow::Result;
use ratatui::Frame;
use ratatui::layout::Position;
use tui_input::InputRequest::{GoToEnd, GoToStart};

use super::{Context, Effect, Needs, Screen};
use crate::coach::LookBack;
use crate::game::{Game, Mark, Rules, Square};
use crate::play::{Action, words};
use crate::session::{Answer, GameCommand, Job, Session, Update};
use crate::store;
use crate::tui::controls::Cursor;
use crate::tui::keymap::{self, Binding, bind};
use crate::tui::terminal::input::Direction::{Down, Left, Right, Up};
use crate::tui::terminal::input::Key::{Arrow, Char};
use crate::tui::terminal::input::{Input, Key};
use crate::tui::widgets::key_bar::KeyHint;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Command {
    Back,
    Forward,
    EarlierMistake,
    LaterMistake,
    GoTo(usize),
    Try,
    PlayOn,
    /// Leaves the variation or, if there is none, the screen.
    Escape,
    Close,
}

const DISTANCES: &str = "\"In 3\" means that the winner needs 3 more moves.";

/// While there is a cursor, it has these keys.
#[rustfmt::skip]
const STEP_KEYS: &[Binding<Command>] = &[
    bind("arrows", &[(Arrow(Left), Command::Back), (Char('h'), Command::Back), (Arrow(Right), Command::Forward), (Char('l'), Command::Forward)], "step", "Left and Right step through the moves"),
    bind("Up/Down", &[(Arrow(Up), Command::EarlierMistake), (Char('k'), Command::EarlierMistake), (Arrow(Down), Command::LaterMistake), (Char('j'), Command::LaterMistake)], "mistakes", "go from mistake to mistake"),
    bind("Enter", &[(Key::Enter, Command::Try), (Char(' '), Command::Try)], "try", "try other moves; or click a square, or type it"),
];
#[rustfmt::skip]
const KEYS: &[Binding<Command>] = &[
    bind("Esc", &[(Key::Esc, Command::Escape), (Char('v'), Command::Close)], "back", "leave your own moves, and then this screen"),
    bind("t", &[(Char('t'), Command::PlayOn)], "play on", "play on from this position"),
    bind("u", &[(Char('u'), Command::Back)], "", "take back a move that you tried"),
    bind("Home/End", &[(Key::Edit(GoToStart), Command::GoTo(0)), (Key::Edit(GoToEnd), Command::GoTo(usize::MAX))], "", "go to the start or the end; or click the graph"),
];

pub struct LookBackScreen {
    look_back: LookBack,
    /// Whether this is the game in play, and not one from the archive or a file.
    is_current: bool,
    cursor: Cursor,
    /// Whether the cursor is shown, and has the arrows.
    is_trying: bool,
    /// What to say until the next key.
    notice: String,
}

impl LookBackScreen {
    pub fn new(session: &Session) -> Self {
        let game = session.controller().game();
        Self::showing(LookBack::new(game, session.coach.review(game)), true)
    }

    /// For a game that is not the one in play.
    pub fn of(game: &Game) -> Self {
        Self::showing(LookBack::new(game, None), false)
    }

    fn showing(look_back: LookBack, is_current: bool) -> Self {
        let cursor = Cursor::new(look_back.board());
        Self { look_back, is_current, cursor, is_trying: false, notice: String::new() }
    }

    fn press(&mut self, key: Key, context: &mut Context<'_>) -> Option<Effect> {
        let board = self.look_back.board();
        let step = keymap::find(STEP_KEYS, key).filter(|_| !self.is_trying);
        let unpicks = key == Key::Esc && self.cursor.picked.is_some();
        if let Some(command) = step.or(keymap::find(KEYS, key))
            && !unpicks
            && !Cursor::takes(key, board.rules())
        {
            self.cursor.interrupt();
            return self.obey(command, context);
        }
        if board.is_over() {
            return None;
        }
        match self.cursor.handle(key, board) {
            Some(square) => self.play(square),
            // A name that has been typed is shown by the cursor, until Enter plays it.
            None => self.is_trying |= matches!(key, Char('0'..='9')),
        }
        None
    }

    fn obey(&mut self, command: Command, context: &mut Context<'_>) -> Option<Effect> {
        let (shown, is_in_game) = (self.look_back.shown(), self.look_back.variation().is_empty());
        match command {
            Command::Back => self.look_back.step_back(),
            Command::Forward if is_in_game => self.go_to(shown + 1),
            Command::Forward => {}
            Command::EarlierMistake => {
                let earlier = self.look_back.turning_points().rfind(|&it| it < shown);
                self.go_to_mistake(earlier, "earlier");
            }
            Command::LaterMistake => {
                let later = self.look_back.turning_points().find(|&it| it > shown);
                self.go_to_mistake(later, "later");
            }
            Command::GoTo(moves) => self.go_to(moves),
            Command::Try => self.is_trying = !self.look_back.board().is_over(),
            Command::PlayOn if self.is_current => {
                return context
                    .session
                    .play_on(shown, self.look_back.variation())
                    .ok()
                    .and(Some(Effect::Start));
            }
            Command::PlayOn => "This game is only being looked at. Enter tries other moves."
                .clone_into(&mut self.notice),
            Command::Escape if self.is_trying || !is_in_game => self.go_to(shown),
            Command::Escape | Command::Close => return Some(Effect::Back),
        }
        self.cursor.follow(self.look_back.board());
        None
    }

    fn go_to(&mut self, moves: usize) {
        self.look_back.go_to(moves);
        self.cursor.follow(self.look_back.board());
        self.is_trying = false;
    }

    fn go_to_mistake(&mut self, found: Option<usize>, direction: &str) {
        match found {
            Some(moves) => self.go_to(moves),
            None if self.look_back.review().is_none() => {
                "Still looking for mistakes...".clone_into(&mut self.notice)
            }
            None => self.notice = format!("No {direction} mistake was found."),
        }
    }

    fn play(&mut self, square: Square) {
        self.cursor.aim_at(square, self.look_back.board());
        if let Err(error) = self.look_back.play(square) {
            self.notice =
                words::refusal(error.into(), self.look_back.board(), self.look_back.game().names());
        }
        self.cursor.follow(self.look_back.board());
        self.is_trying &= !self.look_back.board().is_over();
    }

    fn click(&mut self, position: Position, context: &Context<'_>) {
        let areas = self.areas(context);
        if let Some(square) = areas.board.square_at(position) {
            self.play(square);
        } else if let Some(moves) = self.graph(context).position_at(position, areas.graph) {
            self.go_to(moves);
        }
    }

    /// A list is taken for the board on the screen, or else for gomoku.
    fn paste(&mut self, text: &str) {
        let on =
            |rules| store::files::first_game(text.as_bytes(), Some(&Game::new(rules, Mark::X)));
        match on(self.look_back.game().rules()).or_else(|error| on(Rules::GOMOKU).or(Err(error))) {
            Ok(pasted) => *self = Self::of(&pasted.game),
            Err(error) => self.notice = words::sentence(error),
        }
    }

    /// Whether a command is worth its place in the key bar now.
    fn offers(&self, command: Command, session: &Session) -> bool {
        let is_open = !self.look_back.board().is_over();
        let rewind = GameCommand::Act(Action::Rewind(self.look_back.shown()));
        match command {
            Command::PlayOn => is_open && self.is_current && session.allow(rewind).is_ok(),
            Command::Try => is_open,
            Command::EarlierMistake | Command::LaterMistake => {
                self.look_back.turning_points().any(|it| it != self.look_back.shown())
            }
            Command::Back
            | Command::Forward
            | Command::GoTo(_)
            | Command::Escape
            | Command::Close => true,
        }
    }
}

impl Screen for LookBackScreen {
    fn handle(&mut self, input: &Input, context: &mut Context<'_>) -> Option<Effect> {
        self.notice.clear();
        match input {
            Input::Key(key) => return self.press(*key, context),
            Input::Click(position) => self.click(*position, context),
            Input::Paste(text) => self.paste(text),
            Input::Wheel(Up | Left) => return self.obey(Command::Back, context),
            Input::Wheel(Down | Right) => return self.obey(Command::Forward, context),
        }
        None
    }

    fn draw(&self, frame: &mut Frame<'_>, context: &Context<'_>) {
        self.render(frame, context);
    }

    fn keys(&self, context: &Context<'_>) -> Vec<KeyHint> {
        let offers = |command| self.offers(command, context.session);
        let mut keys = match self.is_trying {
            true => Cursor::keys(self.look_back.game().rules(), true),
            false => keymap::hints(STEP_KEYS, offers),
        };
        // The bar gives way from its end, and the way out must stay in it.
        keys.splice(1..1, keymap::hints(KEYS, offers));
        keys
    }

    fn advice(&self, context: &Context<'_>) -> String {
        let legend =
            view::legend(&story::notes(&self.look_back), self.areas(context).board, context);
        let lines = story::best_moves(&self.look_back)
            .into_iter()
            .chain([legend])
            .map(|line| line.to_string());
        Vec::from_iter([self.message()].into_iter().chain(lines).chain([DISTANCES.to_owned()]))
            .join("\n")
    }

    fn needs(&self, _: &Context<'_>) -> Needs {
        Needs::board(self.look_back.game().rules())
    }

    fn follow(&mut self, update: &Update, _: &Context<'_>) -> Option<Effect> {
        matches!(update, Update::Match(_)).then_some(Effect::Start)
    }

    fn jobs(&self, _: &Context<'_>) -> Vec<Job> {
        self.look_back.jobs().into_iter().map(Job::Coach).collect()
    }

    fn accept(&mut self, _: &Job, answer: Answer, _: &mut Context<'_>) -> Result<()> {
        if let Answer::Coach(answer) = answer {
            self.look_back.accept(answer);
        }
        Ok(())
    }
}
