//! A match, or a board to practise on. This file turns input into actions; `view` draws.

mod hint;
mod streak;
mod view;

use std::mem;
use std::time::{Duration, Instant};

use anyhow::Result;
use ratatui::Frame;
use ratatui::text::Line;

use super::look_back::LookBackScreen;
use super::set_up::SetUp;
use super::{Context, Effect, Help, Needs, Screen, start_match};
use crate::coach::Coach;
use crate::game::{Board, Game};
use crate::play::{Action, Controller, MatchEvent, Refusal, Seats, Sentence, words};
use crate::session::{Question, Session, SessionEvent, random_seed};
use crate::tui::controls::{Choice, Cursor, Prompt};
use crate::tui::keymap::{self, Binding, KeyHint, bind};
use crate::tui::motion::Motion;
use crate::tui::terminal::Request;
use crate::tui::terminal::input::Key::Char;
use crate::tui::terminal::input::{Input, Key};
use streak::Streak;

/// A computer's reply waits this long after the move before it, so that the eye can follow.
const PAUSE: Duration = Duration::from_millis(400);
const PAUSE_FOR_WATCHERS: Duration = Duration::from_millis(700);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Command {
    Act(Action),
    Hint,
    LookBack,
    TryAgain,
    AskToResign,
    /// Takes the offer of a harder or an easier level.
    Level(isize),
    /// Starts the practice over.
    Repeat,
    Menu,
    Back,
    Quit,
}

const TURN_KEYS: &[Binding<Command>] = &[
    bind(&[Key::Tab, Char('i')], Command::Hint, "hint", "get a hint; again for the square"),
    bind(&[Char('x')], Command::AskToResign, "", "resign"),
];
const KEYS: &[Binding<Command>] = &[
    bind(&[Char('u')], Command::Act(Action::Undo), "", "undo"),
    bind(&[Char('r')], Command::Act(Action::Redo), "", "redo"),
    bind(&[Char('v')], Command::LookBack, "look back", "look back at this game, and see why"),
    bind(&[Char('t')], Command::TryAgain, "try again", "after a game, practise from the mistake"),
    bind(&[Char('+'), Char('=')], Command::Level(1), "", ""),
    bind(&[Char('-')], Command::Level(-1), "", ""),
    bind(&[Char('s')], Command::Menu, "menu", "go to the menu, to change the players or the board"),
];
const ENDING_KEYS: &[Binding<Command>] = &[
    bind(&[Char('y')], Command::Act(Action::Replay), "", "play again"),
    bind(&[Char('n')], Command::Quit, "", "leave"),
];
const PRACTICE_ENDING_KEYS: &[Binding<Command>] = &[
    bind(&[Char('y'), Char('t')], Command::Repeat, "", "try again"),
    bind(&[Key::Esc, Char('n')], Command::Back, "back", "go back"),
];
const ANSWERS: &[(&str, Command)] =
    &[("Yes", Command::Act(Action::Replay)), ("No", Command::Quit), ("Menu", Command::Menu)];
const PRACTICE_ANSWERS: &[(&str, Command)] = &[("Yes", Command::Repeat), ("Back", Command::Back)];

pub struct Play {
    pub session: Session,
    pub cursor: Cursor,
    /// The question that is asked once the game is over.
    prompt: Prompt<Command>,
    motion: Motion,
    /// A computer's move is held back until then.
    pause_ends: Option<Instant>,
    /// How often a hint has been asked for in this position.
    hints: u8,
    is_resigning: bool,
    streak: Streak,
    /// The position that a practice began in.
    practised: Option<Board>,
    /// A message that outlasts the next key, such as that the link is down.
    pub standing: Sentence,
}

impl Play {
    pub fn new(session: Session, context: &Context) -> Self {
        let board = session.controller().game().board();
        let practised = session.is_practice().then(|| board.clone());
        Self {
            cursor: Cursor::new(board),
            prompt: prompt(session.is_practice(), context.now),
            motion: Motion::default(),
            pause_ends: None,
            hints: 0,
            is_resigning: false,
            streak: Streak::default(),
            practised,
            standing: Sentence::default(),
            session,
        }
    }

    pub fn practice(board: &Board, seats: &Seats, coach: &Coach, context: &Context) -> Self {
        let controller = Controller::practice(board, seats.clone(), random_seed());
        let mut play = Self::new(Session::practice(controller, coach.clone()), context);
        play.cursor.go_to_nearest(board.legal_moves());
        // The coach judges the position meanwhile, to say what the first move is worth.
        let _ = play.session.ask(Question::Values);
        play
    }

    pub fn game(&self) -> &Game {
        self.session.controller().game()
    }

    /// The table of keys that depends on the state of the game.
    fn own_keys(&self) -> &'static [Binding<Command>] {
        match (self.game().is_over(), self.session.is_practice()) {
            (false, _) => TURN_KEYS,
            (true, false) => ENDING_KEYS,
            (true, true) => PRACTICE_ENDING_KEYS,
        }
    }

    fn command_for(&mut self, input: &Input, context: &Context) -> Option<Command> {
        let is_resigning = mem::take(&mut self.is_resigning);
        let game = self.session.controller().game();
        if let Input::Key(key) = *input
            && (game.is_over() || !Cursor::takes(key, game.rules()))
        {
            let resign = (is_resigning && matches!(key, Char('y' | 'Y')))
                .then_some(Command::Act(Action::Resign));
            if let Some(command) =
                resign.or(keymap::find(self.own_keys(), key)).or(keymap::find(KEYS, key))
            {
                self.cursor.clear();
                return Some(command);
            }
        }
        let stage = context.stage(game.rules());
        if game.is_over() {
            self.cursor.clear();
            return self.prompt.handle(input, stage.ending().question, &context.theme, context.now);
        }
        Some(match self.cursor.handle(input, game.board(), &stage.board)? {
            Choice::Square(square) => Command::Act(Action::Play(square)),
            Choice::Leave if self.session.is_practice() => Command::Back,
            Choice::Leave => Command::Menu,
        })
    }

    fn run(&mut self, command: Command, context: &Context) -> Result<Effect> {
        let controller = self.session.controller();
        let outcome = match command {
            Command::Act(action) => self.session.act(action),
            Command::Hint => {
                self.hints = self.hints.saturating_add(1);
                self.session.ask(Question::Hint).map(|()| Vec::new())
            }
            Command::TryAgain => self.session.ask(Question::Retry).map(|()| Vec::new()),
            Command::LookBack => match self.session.allow_help() {
                Ok(()) => return Ok(Effect::open(LookBackScreen::of_match(&self.session))),
                Err(refusal) => Err(refusal),
            },
            Command::AskToResign => controller.actor_for(Action::Resign).map(|mark| {
                self.is_resigning = true;
                self.cursor.notice = view::resigning(controller.game(), mark);
                Vec::new()
            }),
            Command::Level(step) => {
                let Some(seats) = self.streak.seats_after(step, controller) else {
                    return Ok(Effect::None);
                };
                let mut plan = self.session.plan();
                plan.set_up(controller.game().rules(), seats);
                return Ok(Effect::Restart(start_match(plan, context)?));
            }
            Command::Repeat => {
                if let Some(board) = &self.practised {
                    *self =
                        Self::practice(board, controller.seats(), self.session.coach(), context);
                }
                Ok(Vec::new())
            }
            Command::Menu if self.session.link().is_some() => {
                return Ok(SetUp::front_door(context));
            }
            Command::Menu if !self.session.is_practice() => {
                return Ok(Effect::open(SetUp::over(self.session.plan())));
            }
            Command::Menu | Command::Back => return Ok(Effect::Back),
            Command::Quit => return Ok(Effect::Request(Request::Quit)),
        };
        Ok(self.show(outcome, context))
    }

    /// Shows what has happened, or why nothing has.
    pub fn show(
        &mut self,
        outcome: Result<Vec<SessionEvent>, Refusal>,
        context: &Context,
    ) -> Effect {
        let mut effect = Effect::None;
        let events = outcome.unwrap_or_else(|refusal| {
            self.cursor.notice = words::refusal(refusal, self.session.controller().game().board());
            Vec::new()
        });
        for event in events {
            match event {
                SessionEvent::Match(events) => self.on_change(&events, context),
                SessionEvent::Answered(Question::Hint) => self.give_hint(),
                SessionEvent::Answered(Question::Retry) => effect = self.try_again(context),
                SessionEvent::Link(event) => {
                    self.cursor.notice = super::linked::news(&event, &self.session)
                }
                SessionEvent::Answered(_) | SessionEvent::Remembered => {}
            }
        }
        effect
    }

    fn on_change(&mut self, events: &[MatchEvent], context: &Context) {
        let controller = self.session.controller();
        let game = controller.game();
        self.hints = 0;
        self.is_resigning = false;
        self.prompt = prompt(self.session.is_practice(), context.now);
        self.streak.record(controller);
        if events.contains(&MatchEvent::NewGame) {
            self.cursor = Cursor::new(game.board());
        }
        self.cursor.keep_in_play(game.board());
        self.cursor.notice = match events.last() {
            Some(undone @ (MatchEvent::Undone(_) | MatchEvent::ResignationUndone(_))) => {
                words::event(undone, game)
            }
            _ => Sentence::default(),
        };
        if let Some(start) = &self.practised {
            self.standing = hint::verdict(start, &self.session);
        }
        self.motion = Motion::default();
        if context.theme.has_motion {
            self.pause_ends = Some(
                context.now + if controller.has_person() { PAUSE } else { PAUSE_FOR_WATCHERS },
            );
            if matches!(events.last(), Some(MatchEvent::Played(_))) {
                self.motion = Motion::of_move(game, context.now);
            }
        }
    }

    /// Takes in what the session has to tell, until that is all or it has an effect.
    fn catch_up(&mut self, is_shown: bool, context: &Context) -> Result<Effect> {
        loop {
            self.pause_ends.take_if(|end| context.now >= *end);
            let events = self.session.poll(is_shown && self.pause_ends.is_none())?;
            if events.is_empty() {
                return Ok(Effect::None);
            }
            match self.show(Ok(events), context) {
                Effect::None => {}
                effect => return Ok(effect),
            }
        }
    }
}

fn prompt(is_practice: bool, now: Instant) -> Prompt<Command> {
    if is_practice {
        Prompt::new("Try again?", PRACTICE_ANSWERS, now)
    } else {
        Prompt::new(words::PLAY_AGAIN, ANSWERS, now)
    }
}

impl Screen for Play {
    fn handle(&mut self, input: &Input, context: &Context) -> Result<Effect> {
        // A key ends the pause and all motion first, so that neither ever delays a person.
        if self.pause_ends.take().is_some() && self.session.controller().computer_move().is_some() {
            self.catch_up(true, context)?;
        }
        self.motion = Motion::default();
        match self.command_for(input, context) {
            Some(command) => self.run(command, context),
            None => Ok(Effect::None),
        }
    }

    fn update(&mut self, is_shown: bool, context: &Context) -> Result<Effect> {
        let effect = self.catch_up(is_shown, context)?;
        self.session.search(is_shown)?;
        Ok(effect)
    }

    fn render(&self, frame: &mut Frame<'_>, context: &Context) {
        self.render_stage(frame.buffer_mut(), context);
    }

    fn keys(&self) -> Vec<KeyHint> {
        let controller = self.session.controller();
        let is_over = self.game().is_over();
        let is_practice = self.session.is_practice();
        let matters_now = |command: Command| match command {
            Command::Hint => controller.has_person() && self.session.allow_help().is_ok(),
            Command::LookBack => is_over,
            Command::TryAgain => {
                !is_practice && self.session.coach().lesson(controller).is_some() && is_over
            }
            Command::Menu => !is_practice && !is_over,
            _ => true,
        };
        let mut keys = if is_over || !controller.has_person() {
            Vec::new()
        } else {
            Cursor::keys(self.game().rules())
        };
        if !is_over {
            keys.extend(keymap::hints(TURN_KEYS, matters_now));
        }
        keys.extend(keymap::hints(KEYS, matters_now));
        if is_over {
            keys.extend(keymap::hints(self.own_keys(), matters_now));
        } else if is_practice {
            keys.push(KeyHint {
                key: Some(Char('s')),
                ..KeyHint::group("Esc", "back", "go back; press it twice")
            });
        }
        keys
    }

    fn needs(&self, context: &Context) -> Needs {
        let pause = if self.session.controller().computer_move().is_some() {
            self.pause_ends
        } else {
            None
        };
        let wake_at = self.motion.next_frame(context.now).into_iter().chain(pause).min();
        Needs::board(self.game().rules(), wake_at, context)
    }

    fn explain(&self, context: &Context) -> Vec<Line<'static>> {
        let notice =
            (!self.cursor.notice.is_empty()).then(|| self.prose(context).line(&self.cursor.notice));
        notice.into_iter().chain(Help::legend(self.game().rules(), &context.theme)).collect()
    }

    fn farewell(&mut self, context: &Context) -> Vec<String> {
        self.session.farewell(&context.invocation)
    }
}
