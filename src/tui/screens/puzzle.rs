//! The puzzle screen.

use ratatui::Frame;

use super::{Context, Effect, Needs, Screen};
use crate::engine::Verdict;
use crate::game::Board;
use crate::play::{Action, words};
use crate::puzzles::{
    Attempt, Change, Phase, Puzzles, {self},
};
use crate::session::{GameCommand, Job, Update};
use crate::tui::controls::{Cursor, PlayAgain};
use crate::tui::keymap::{
    Binding, bind, {self},
};
use crate::tui::terminal::input::Key::Char;
use crate::tui::terminal::input::{Input, Key};
use crate::tui::widgets::grid::{Label, Picture};
use crate::tui::widgets::key_bar::KeyHint;
use crate::tui::widgets::panels::MoveList;
use crate::tui::widgets::stage::{Reply, Scene, Stage, Target, Words};
use crate::tui::widgets::{text, theme};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Command {
    Game(GameCommand),
    Leave,
}

/// These are keys of a match, which are bound here only to be told that they do nothing.
const MATCH_KEYS: &[(Key, Command)] = {
    const REFUSED: Command = Command::Game(GameCommand::Act(Action::Undo));
    &[
        (Char('u'), REFUSED),
        (Char('r'), REFUSED),
        (Char('v'), REFUSED),
        (Char('t'), REFUSED),
        (Char('x'), REFUSED),
    ]
};
const HINT: Command = Command::Game(GameCommand::Hint);
const KEYS: &[Binding<Command>] = &[
    bind("Tab", &[(Key::Tab, HINT), (Char('i'), HINT)], "hint", "get a hint"),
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
}

fn attempt<'a>(context: &'a Context<'_>) -> Option<&'a Attempt> {
    context.session.puzzles.as_ref()?.attempt()
}

impl PuzzleScreen {
    pub fn new(context: &Context<'_>) -> Self {
        let cursor = Cursor::new(context.session.controller().game().board());
        Self { cursor, again: PlayAgain::new(context.now), notice: String::new() }
    }

    /// What the input asks for, of the puzzle on the board.
    fn target(&mut self, input: &Input, context: &Context<'_>) -> Option<Target> {
        let (puzzles, attempt) = (context.session.puzzles.as_ref()?, attempt(context)?);
        let board = attempt.board_shown();
        match *input {
            Input::Key(key) if attempt.phase == Phase::Solved => {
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
        let (Attempt { start, now, phase, .. }, names) = (attempt, puzzles::words::names());
        let is_open = !matches!(phase, Phase::Judging(_) | Phase::Solved);
        let cursor = is_open.then_some(self.cursor.square);
        let mut picture = Picture { cursor, picked: self.cursor.picked, ..Picture::of(board) };
        let goal = format!("You are {}. {}.", start.board.turn(), words::how_to_win(board.rules()));
        let progress = puzzles::words::progress(puzzles);
        let mut said = Words {
            headline: puzzles::words::title(now),
            legend: cursor.map(|it| words::sending(board, it, &names)).unwrap_or_default(),
            last_move: words::last_move(board, &names),
            tip: format!("{goal}\n\n{}", progress.replace(". ", ".\n")),
            score: progress,
            ..Words::default()
        };
        match *phase {
            Phase::Open => {}
            Phase::Judging(_) | Phase::WantsHint => "Thinking...".clone_into(&mut said.notice),
            Phase::Solved => puzzles::words::SOLVED.clone_into(&mut said.headline),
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
                if let Verdict::Slower(reply) | Verdict::Fails(Some(reply)) = verdict {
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
            status: now.board.status(),
            names,
            words: said,
            cards: None,
            moves: Some(MoveList { board, mistakes: Vec::new(), focus: None }),
            question: (*phase == Phase::Solved).then_some((words::PLAY_AGAIN, self.again.chosen)),
        }
    }
}

impl Screen for PuzzleScreen {
    fn handle(&mut self, input: &Input, context: &mut Context<'_>) -> Option<Effect> {
        self.notice.clear();
        let bound = match (input, attempt(context)) {
            (&Input::Key(key), None) => keymap::find(MAKING_KEYS, key),
            (&Input::Key(key), Some(it)) if it.phase == Phase::Solved && PlayAgain::takes(key) => {
                None
            }
            (&Input::Key(key), Some(it)) if !Cursor::takes(key, it.now.board.rules()) => {
                keymap::find(KEYS, key)
            }
            (Input::Key(_) | Input::Click(_) | Input::Wheel(_) | Input::Paste(_), _) => None,
        };
        let command = match bound {
            Some(Command::Game(command)) => command,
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
        self.notice =
            words::refusal(refusal, &attempt(context)?.now.board, &puzzles::words::names());
        None
    }

    fn draw(&self, frame: &mut Frame<'_>, context: &Context<'_>) {
        let (Some(puzzles), Some(attempt)) = (&context.session.puzzles, attempt(context)) else {
            let making = (puzzles::words::MAKING.to_owned(), theme::NOTICE);
            return text::centred(&[making], context.body(), frame.buffer_mut());
        };
        let board = attempt.board_shown();
        let scene = self.scene(puzzles, attempt, &board);
        frame.render_widget(Stage::new(&scene, context.glyphs, context.area), context.area);
    }

    fn keys(&self, context: &Context<'_>) -> Vec<KeyHint> {
        match attempt(context) {
            None => keymap::hints(MAKING_KEYS, |_| true),
            Some(Attempt { phase: Phase::Solved, .. }) => {
                [PlayAgain::keys(), keymap::hints(KEYS, |it| it == Command::Leave)].concat()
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
        attempt(context).map_or_else(Needs::default, |it| Needs::board(it.now.board.rules()))
    }

    fn follow(&mut self, update: &Update, context: &Context<'_>) -> Option<Effect> {
        let (Update::Puzzle(change), board) = (update, &attempt(context)?.now.board) else {
            return None;
        };
        self.notice.clear();
        self.again = PlayAgain::new(context.now);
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
