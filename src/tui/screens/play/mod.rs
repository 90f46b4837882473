//! The play screen: its keys and its state. The rules are the session's, and `view` draws.

mod coaching;
mod streak;
#[cfg(test)]
mod tests;
mod view;

use std::mem;
use std::time::{Duration, Instant};

use ratatui::Frame;

use super::lobby::Lobby;
use super::look_back::LookBackScreen;
use super::set_up::SetUp;
use super::{Context, Effect, Needs, Screen};
use crate::coach::Question;
use crate::game::Rules;
use crate::link::Presence;
use crate::play::{Action, Change, Refusal, words};
use crate::session::{GameCommand, Job, Session, Update};
use crate::tui::controls::{Cursor, PlayAgain};
use crate::tui::keymap::{self, Binding, bind};
use crate::tui::terminal::input::Key::Char;
use crate::tui::terminal::input::{Input, Key};
use crate::tui::widgets::key_bar::KeyHint;
use crate::tui::widgets::stage::{Reply, Stage, Target};
use streak::Streak;

/// Two computers wait this long between moves, so that they can be watched.
const WATCHING_PACE: Duration = Duration::from_millis(700);
/// After this long, a player who is waiting for another terminal may have looked away.
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Command {
    Game(GameCommand),
    Resign,
    LookBack,
    SetUp,
    NextLevel,
}

const fn act(action: Action) -> Command {
    Command::Game(GameCommand::Act(action))
}

const HINT: Command = Command::Game(GameCommand::Hint);

#[rustfmt::skip]
const KEYS: &[Binding<Command>] = &[
    bind("t", &[(Char('t'), Command::Game(GameCommand::Ask(Question::Retry)))], "retry", "after a game, try again from the mistake"),
    bind("u", &[(Char('u'), act(Action::Undo))], "undo", "undo"),
    bind("r", &[(Char('r'), act(Action::Redo))], "redo", "redo"),
    bind("Tab", &[(Key::Tab, HINT), (Char('i'), HINT)], "hint", "get a hint; press it again for the square"),
    bind("s", &[(Char('s'), Command::SetUp)], "set-up", "players, the board, and all the rest"),
    bind("v", &[(Char('v'), Command::LookBack)], "look back", "look back at the game"),
    bind("x", &[(Char('x'), Command::Resign)], "resign", "resign; y confirms"),
    bind("+", &[(Char('+'), Command::NextLevel), (Char('='), Command::NextLevel)], "", ""),
];
const RESIGNING_KEYS: &[Binding<Reply>] = &[
    bind("y", &[(Char('y'), Reply::Yes)], "resign", "resign"),
    bind("Esc", &[(Key::Esc, Reply::No)], "play on", "play on; so does any other key"),
];

pub struct Play {
    cursor: Cursor,
    again: PlayAgain,
    /// What to say until the next key.
    notice: String,
    is_resigning: bool,
    streak: Streak,
    /// When the board last changed.
    changed: Instant,
}

impl Play {
    pub fn new(context: &Context<'_>) -> Self {
        Self {
            cursor: Cursor::new(context.session.controller().game().board()),
            again: PlayAgain::new(context.now),
            notice: String::new(),
            is_resigning: false,
            streak: Streak::default(),
            changed: context.now,
        }
    }

    /// The keys of a game in progress, for a help that is opened before it.
    pub fn all_keys(rules: Rules) -> Vec<KeyHint> {
        [Cursor::keys(rules, true), keymap::hints(KEYS, |_| true)].concat()
    }

    fn press(&mut self, key: Key, context: &mut Context<'_>) -> Option<Effect> {
        let game = context.session.controller().game();
        let is_answer = game.is_over() && PlayAgain::takes(key);
        if let Some(command) = keymap::find(KEYS, key)
            && !is_answer
            && !Cursor::takes(key, game.rules())
        {
            self.cursor.interrupt();
            return self.obey(command, context);
        }
        let target = match game.is_over() {
            true => Target::Button(self.again.handle(key, context.now)?),
            false => Target::Square(self.cursor.handle(key, game.board())?),
        };
        self.choose(target, context)
    }

    fn choose(&mut self, target: Target, context: &mut Context<'_>) -> Option<Effect> {
        match target {
            Target::Square(square) => {
                self.cursor.aim_at(square, context.session.controller().game().board());
                self.obey(act(Action::Play(square)), context)
            }
            Target::Button(Reply::Yes) => self.obey(act(Action::Replay), context),
            Target::Button(Reply::No) => Some(Effect::Quit),
        }
    }

    fn obey(&mut self, command: Command, context: &mut Context<'_>) -> Option<Effect> {
        let session = &mut *context.session;
        let outcome = allow(command, session).and_then(|()| match command {
            Command::Game(command) => session.apply(command).and(Ok(None)),
            Command::LookBack => Ok(Some(Effect::open(LookBackScreen::new(session)))),
            Command::SetUp => Ok(Some(Effect::open(SetUp::new(session, None)))),
            Command::NextLevel => {
                if let Some((_, seats)) = self.streak.promotion(session.controller()) {
                    session.set_up(session.controller().game().rules(), seats);
                }
                Ok(None)
            }
            Command::Resign => {
                self.is_resigning = true;
                Ok(None)
            }
        });
        outcome.unwrap_or_else(|refusal| {
            let game = session.controller().game();
            self.notice = words::refusal(refusal, game.board(), game.names());
            None
        })
    }

    /// Keeps the screen in step with the match, whether a key, a search or the link has changed it.
    fn follow_match(&mut self, changes: &[Change], context: &Context<'_>) {
        let game = context.session.controller().game();
        (self.changed, self.again) = (context.now, PlayAgain::new(context.now));
        self.is_resigning &= !game.is_over();
        self.streak.follow(context.session.controller());
        self.notice.clear();
        for change in changes {
            match change {
                Change::NewGame => self.cursor = Cursor::new(game.board()),
                Change::Undone(moves) => self.notice = words::undone(moves),
                Change::ResignationUndone(mark) => {
                    self.notice = words::resignation_undone(*mark, game.names())
                }
                Change::Played(_) | Change::Resigned(_) => {}
            }
        }
        self.cursor.follow(game.board());
    }

    /// How much longer two computers must wait before the next move.
    fn pause(&self, context: &Context<'_>) -> Option<Duration> {
        let controller = context.session.controller();
        let left = (self.changed + WATCHING_PACE).saturating_duration_since(context.now);
        (!left.is_zero() && !controller.has_person() && !controller.game().is_over())
            .then_some(left)
    }
}

/// Dispatch and the key bar both ask here whether a command works now.
fn allow(command: Command, session: &Session) -> Result<(), Refusal> {
    match command {
        Command::Game(command) => session.allow(command),
        Command::Resign => session.allow(GameCommand::Act(Action::Resign)),
        Command::LookBack => session.allow(GameCommand::Ask(Question::Review)),
        Command::SetUp => session.allow_set_up(),
        Command::NextLevel => Ok(()),
    }
}

impl Screen for Play {
    fn handle(&mut self, input: &Input, context: &mut Context<'_>) -> Option<Effect> {
        self.notice.clear();
        let was_resigning = mem::take(&mut self.is_resigning);
        match *input {
            Input::Key(key) if was_resigning => match keymap::find(RESIGNING_KEYS, key)? {
                Reply::Yes => self.obey(act(Action::Resign), context),
                Reply::No => None,
            },
            Input::Key(key) => self.press(key, context),
            Input::Click(position) if !was_resigning => {
                let scene = self.scene(context.session);
                let target =
                    Stage::new(&scene, context.glyphs, context.area).target_at(position)?;
                self.choose(target, context)
            }
            Input::Click(_) | Input::Wheel(_) | Input::Paste(_) => None,
        }
    }

    fn draw(&self, frame: &mut Frame<'_>, context: &Context<'_>) {
        let scene = self.scene(context.session);
        frame.render_widget(Stage::new(&scene, context.glyphs, context.area), context.area);
    }

    fn keys(&self, context: &Context<'_>) -> Vec<KeyHint> {
        let (session, controller) = (&*context.session, context.session.controller());
        let game = controller.game();
        let is_offered = |command: Command| match allow(command, session) {
            // With no move made, these would only crowd the bar.
            Ok(()) if game.moves().is_empty() => {
                !matches!(command, Command::LookBack | Command::Resign)
            }
            Ok(()) => true,
            // The bar stays still while the computer thinks.
            Err(refusal) => matches!(refusal, Refusal::TurnOf(_)) && controller.has_person(),
        };
        let first = match game.is_over() {
            _ if self.is_resigning => return keymap::hints(RESIGNING_KEYS, |_| true),
            true => PlayAgain::keys(),
            false => Cursor::keys(game.rules(), controller.has_person()),
        };
        [first, keymap::hints(KEYS, is_offered)].concat()
    }

    fn advice(&self, context: &Context<'_>) -> String {
        self.scene(context.session).words.urgent()
    }

    fn needs(&self, context: &Context<'_>) -> Needs {
        let board = Needs::board(context.session.controller().game().rules());
        Needs {
            timeout: self.pause(context),
            clicks: context.session.invitation().is_none(),
            ..board
        }
    }

    fn follow(&mut self, update: &Update, context: &Context<'_>) -> Option<Effect> {
        let session = &*context.session;
        let has_waited =
            session.controller().remote().is_some() && context.now >= self.changed + PATIENCE;
        match update {
            Update::Match(changes) => self.follow_match(changes, context),
            Update::Coach(_) => coaching::point(&mut self.cursor, session),
            Update::Presence(_) if Lobby::is_needed(context) => {
                return Some(Effect::Replace(Box::new(Lobby)));
            }
            Update::Presence(_) => self.notice = session.greeting().unwrap_or_default(),
            Update::Asked(_) => self.notice.clear(),
            Update::Puzzle(_) | Update::Store(_) | Update::Unconfirmed | Update::NotJoined(_) => {}
        }
        let is_news = matches!(update, Update::Match(_) | Update::Presence(Presence::Here));
        (is_news && has_waited).then_some(Effect::Ring)
    }

    fn jobs(&self, context: &Context<'_>) -> Vec<Job> {
        if self.pause(context).is_some() { Vec::new() } else { context.session.jobs() }
    }
}
