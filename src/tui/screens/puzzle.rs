//! The puzzle screen.

use std::time::{Duration, Instant};

use ratatui::Frame;

use super::{Context, Effect, Needs, Screen};
use crate::engine::Verdict;
use crate::game::{Board, Names, PerMark};
use crate::play::{Action, words};
use crate::puzzles::{self, Attempt, Change, Phase, Puzzles, Request};
use crate::session::{GameCommand, Job, Update};
use crate::tui::controls::{Cursor, PlayAgain};
use crate::tui::keymap::{self, Binding, bind};
use crate::tui::terminal::input::Key::Char;
use crate::tui::terminal::input::{Input, Key};
use crate::tui::widgets::grid::{Label, Picture};
use crate::tui::widgets::key_bar::KeyHint;
use crate::tui::widgets::stage::{Reply, Scene, Stage, Target, Words};
use crate::tui::widgets::{text, theme};

/// A solution is played out a move at a time.
const PACE: Duration = Duration::from_millis(900);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Command {
    Game(GameCommand),
    /// Up or down the ladder.
    Step(isize),
    Leave,
}

/// These are keys of a match, which are bound here only to be told that they do nothing.
const MATCH_KEYS: &[(Key, Command)] = {
    const REFUSED: Command = Command::Game(GameCommand::Act(Action::Undo));
    &[(Char('u'), REFUSED), (Char('r'), REFUSED), (Char('t'), REFUSED), (Char('x'), REFUSED)]
};
const HINT: Command = Command::Game(GameCommand::Hint);
#[rustfmt::skip]
const KEYS: &[Binding<Command>] = &[
    bind("Tab", &[(Key::Tab, HINT), (Char('i'), HINT)], "hint", "get a hint; press it again for the square"),
    bind("p", &[(Char('p'), Command::Game(GameCommand::Puzzle(Request::Skip)))], "skip", "pass on to another puzzle"),
    bind("v", &[(Char('v'), Command::Game(GameCommand::Puzzle(Request::Solution)))], "solution", "view the solution"),
    bind("+/-", &[(Char('+'), Command::Step(1)), (Char('='), Command::Step(1)), (Char('-'), Command::Step(-1))], "step", "go to a harder or an easier step"),
    bind("s", &[(Char('s'), Command::Leave)], "set-up", "leave the puzzles"),
    bind("", MATCH_KEYS, "", ""),
];
const MAKING_KEYS: &[Binding<Command>] =
    &[bind("Esc", &[(Key::Esc, Command::Leave)], "cancel", "cancel")];

pub struct PuzzleScreen {
    cursor: Cursor,
    again: PlayAgain,
    /// What to say until the next key.
    notice: String,
    /// When the puzzle last changed.
    changed: Instant,
}

fn attempt<'a>(context: &'a Context<'_>) -> Option<&'a Attempt> {
    context.session.puzzles.as_ref()?.attempt()
}

/// On the screen, the sides of a puzzle are just their marks.
fn marks() -> Names {
    PerMark::from_fn(|mark| mark.to_string())
}

impl PuzzleScreen {
    pub fn new(context: &Context<'_>) -> Self {
        let cursor = Cursor::new(context.session.controller().game().board());
        Self {
            cursor,
            again: PlayAgain::new(context.now),
            notice: String::new(),
            changed: context.now,
        }
    }

    /// The board as it is shown now, which lags behind while a solution is played out.
    fn board(&self, attempt: &Attempt, now: Instant) -> Board {
        let Phase::Revealed(start) = attempt.phase else { return attempt.board_shown() };
        let beats = now.saturating_duration_since(self.changed).div_duration_f32(PACE);
        attempt.now.board.at(start.saturating_add(1 + beats as usize))
    }

    /// What the input asks for, of the puzzle on the board.
    fn target(&mut self, input: &Input, context: &Context<'_>) -> Option<Target> {
        let (puzzles, attempt) = (context.session.puzzles.as_ref()?, attempt(context)?);
        let board = self.board(attempt, context.now);
        match *input {
            Input::Key(key) if attempt.phase.is_over() => {
                self.again.handle(key, context.now).map(Target::Button)
            }
            Input::Key(key) => self.cursor.handle(key, &board).map(Target::Square),
            Input::Click(position) => {
                Stage::new(&self.scene(puzzles, attempt, &board), context.glyphs, context.area)
                    .target_at(position)
            }
            Input::Wheel(_) | Input::Paste(_) => None,
        }
    }

    fn scene<'a>(&self, puzzles: &Puzzles, attempt: &Attempt, board: &'a Board) -> Scene<'a> {
        let (Attempt { start, now, phase, .. }, names) = (attempt, marks());
        let cursor =
            (!phase.is_over() && !matches!(phase, Phase::Judging(_))).then_some(self.cursor.square);
        let mut picture = Picture { cursor, picked: self.cursor.picked, ..Picture::of(board) };
        let goal =
            format!("You are {}. {}", start.board.turn(), puzzles::words::rule(board.rules()));
        let last_move = board.last_move().filter(|last| last.number > start.board.moves().len());
        let left = puzzles
            .left_in_step()
            .map(|left| format!("Solve {left} more at the first try to climb."));
        let mut said = Words {
            headline: puzzles::words::title(if phase.is_over() { start } else { now }),
            legend: cursor.map(|it| words::sending(board, it, &names)).unwrap_or_default(),
            last_move: last_move
                .map(|it| format!("{} plays at {}", it.mark, it.square))
                .unwrap_or_default(),
            tip: left.unwrap_or_default(),
            score: puzzles::words::standing(puzzles),
            ..Words::default()
        };
        match *phase {
            Phase::Open => said.advice = puzzles::words::fork(attempt).unwrap_or(goal),
            Phase::Revealed(_) => {
                said.headline = format!("Solution: {} wins in {}", start.board.turn(), now.length)
            }
            Phase::Judging(_) | Phase::WantsHint | Phase::WantsSolution => {
                "Thinking...".clone_into(&mut said.notice)
            }
            Phase::Solved => {
                puzzles::words::SOLVED.clone_into(&mut said.headline);
                said.advice = puzzles::words::climb(puzzles).unwrap_or_default();
            }
            Phase::Hinted(hint) if attempt.hints_asked == 1 => {
                said.advice = puzzles::words::idea(hint)
            }
            Phase::Hinted(hint) => {
                said.advice = puzzles::words::hint(hint, board.rules());
                picture.notes.insert(hint.square, Label::Hint.into());
            }
            Phase::Refuted(tried, verdict) => {
                said.notice = puzzles::words::refutation(now, tried, verdict);
                picture.notes.insert(tried, Label::Tried.into());
                if let Verdict::Fails(Some(reply)) = verdict {
                    picture.notes.insert(reply, Label::Reply.into());
                }
            }
        }
        if let Some(reply) =
            [&self.notice, &self.cursor.prompt].into_iter().find(|it| !it.is_empty())
        {
            said.notice.clone_from(reply);
        }
        Scene {
            picture,
            status: board.status(),
            names,
            words: said,
            cards: None,
            moves: None,
            question: (phase.is_over() && board.is_over())
                .then_some((words::PLAY_AGAIN, self.again.chosen)),
        }
    }
}

impl Screen for PuzzleScreen {
    fn handle(&mut self, input: &Input, context: &mut Context<'_>) -> Option<Effect> {
        self.notice.clear();
        let bound = match (input, attempt(context)) {
            (&Input::Key(key), None) => keymap::find(MAKING_KEYS, key)
                .or(keymap::find(KEYS, key).filter(|it| matches!(it, Command::Step(_)))),
            (&Input::Key(key), Some(it)) if it.phase.is_over() && PlayAgain::takes(key) => None,
            (&Input::Key(key), Some(it)) if !Cursor::takes(key, it.now.board.rules()) => {
                keymap::find(KEYS, key)
            }
            (Input::Key(_) | Input::Click(_) | Input::Wheel(_) | Input::Paste(_), _) => None,
        };
        let command = match bound {
            Some(Command::Game(command)) => command,
            Some(Command::Step(by)) => {
                let puzzles = context.session.puzzles.as_ref()?;
                let step = puzzles.step().unwrap_or(puzzles.progress().step());
                GameCommand::Puzzle(Request::Step(step.saturating_add_signed(by)))
            }
            Some(Command::Leave) => {
                context.session.puzzles = None;
                return Some(Effect::Back);
            }
            None => GameCommand::Act(match self.target(input, context)? {
                Target::Square(square) => {
                    Action::Play(self.cursor.aim_at(square, &attempt(context)?.now.board))
                }
                Target::Button(Reply::Yes) => Action::Replay,
                Target::Button(Reply::No) => return Some(Effect::Quit),
            }),
        };
        self.cursor.interrupt();
        let refusal = context.session.apply(command).err()?;
        self.notice = words::refusal(refusal, &attempt(context)?.now.board, &marks());
        None
    }

    fn draw(&self, frame: &mut Frame<'_>, context: &Context<'_>) {
        let (Some(puzzles), Some(attempt)) = (&context.session.puzzles, attempt(context)) else {
            let making = (puzzles::words::MAKING.to_owned(), theme::NOTICE);
            return text::centred(&[making], context.body(), frame.buffer_mut());
        };
        let board = self.board(attempt, context.now);
        let scene = self.scene(puzzles, attempt, &board);
        frame.render_widget(Stage::new(&scene, context.glyphs, context.area), context.area);
    }

    fn keys(&self, context: &Context<'_>) -> Vec<KeyHint> {
        match attempt(context) {
            None => keymap::hints(MAKING_KEYS, |_| true),
            Some(Attempt { phase, .. }) if phase.is_over() => {
                [PlayAgain::keys(), keymap::hints(KEYS, |it| !matches!(it, Command::Game(_)))]
                    .concat()
            }
            Some(Attempt { now, .. }) => {
                [Cursor::keys(now.board.rules(), true), keymap::hints(KEYS, |_| true)].concat()
            }
        }
    }

    fn advice(&self, context: &Context<'_>) -> String {
        let (Some(puzzles), Some(attempt)) = (&context.session.puzzles, attempt(context)) else {
            return String::new();
        };
        self.scene(puzzles, attempt, &attempt.now.board).words.urgent()
    }

    fn needs(&self, context: &Context<'_>) -> Needs {
        let Some(attempt) = attempt(context) else { return Needs::default() };
        let is_playing_out = attempt.phase.is_over() && !self.board(attempt, context.now).is_over();
        Needs {
            timeout: is_playing_out.then_some(PACE / 4),
            ..Needs::board(attempt.now.board.rules())
        }
    }

    fn follow(&mut self, update: &Update, context: &Context<'_>) -> Option<Effect> {
        let (Update::Puzzle(change), board) = (update, &attempt(context)?.now.board) else {
            return None;
        };
        self.notice.clear();
        (self.again, self.changed) = (PlayAgain::new(context.now), context.now);
        match change {
            Change::Making | Change::Dealt => self.cursor = Cursor::new(board),
            Change::Hinted(_) if attempt(context)?.hints_asked == 1 => {}
            Change::Hinted(hint) => self.cursor.point_at(hint.square),
            Change::Played(_) | Change::Refuted(..) => self.cursor.follow(board),
        }
        None
    }

    fn jobs(&self, context: &Context<'_>) -> Vec<Job> {
        context.session.jobs()
    }
}
