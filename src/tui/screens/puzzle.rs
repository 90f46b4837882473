//! A sitting of puzzles.

use std::time::{Duration, Instant};

use anyhow::Result;
use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::set_up::SetUp;
use super::{Context, Effect, Help, Needs, Screen};
use crate::engine::Verdict;
use crate::game::{Board, Game, Mark, Name, PerMark, Rules, Square};
use crate::play::{Sentence, sentence};
use crate::puzzles::{
    Attempt, Course, LADDER, Phase, PuzzleEvent, Request, SOLVED_PER_STEP, Sitting, words,
};
use crate::tui::controls::{Choice, Cursor, Prompt};
use crate::tui::keymap::{self, Binding, KeyHint, bind};
use crate::tui::motion::Motion;
use crate::tui::terminal::input::Key::Char;
use crate::tui::terminal::input::{Input, Key};
use crate::tui::theme::Theme;
use crate::tui::widgets::card::Card;
use crate::tui::widgets::confetti::Confetti;
use crate::tui::widgets::grid::{Geometry, Grid, Note};
use crate::tui::widgets::stage::Stage;
use crate::tui::widgets::text::{self, Prose};

/// A defence, or a solution, is shown a move at a time.
const PACE: Duration = Duration::from_millis(600);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Command {
    Request(Request),
    /// Up or down the ladder.
    Step(isize),
    Menu,
}

const KEYS: &[Binding<Command>] = &[
    bind(
        &[Key::Tab, Char('i')],
        Command::Request(Request::Hint),
        "hint",
        "get a hint; again for the square",
    ),
    bind(&[Char('v')], Command::Request(Request::Solution), "", "see the solution"),
    bind(&[Char('p')], Command::Request(Request::Next), "", "pass on to the next puzzle"),
    bind(&[Char('+'), Char('=')], Command::Step(1), "", "go to a harder step"),
    bind(&[Char('-')], Command::Step(-1), "", "go to an easier step"),
    bind(&[Char('s')], Command::Menu, "menu", "go to the menu"),
];
const ANSWERS: &[(&str, Command)] =
    &[("Next puzzle", Command::Request(Request::Next)), ("Menu", Command::Menu)];

pub struct PuzzleScreen {
    sitting: Sitting,
    /// The board as it is shown, which lags behind while moves are played out.
    shown: Option<Board>,
    next_move_at: Option<Instant>,
    cursor: Cursor,
    prompt: Prompt<Command>,
    motion: Motion,
    is_over_menu: bool,
}

impl PuzzleScreen {
    pub fn new(course: Course, player: Name, context: &Context) -> Self {
        Self {
            sitting: Sitting::new(course, player, &context.store),
            shown: None,
            next_move_at: None,
            cursor: Cursor::new(Game::default().board()),
            prompt: Prompt::new("", ANSWERS, context.now),
            motion: Motion::default(),
            is_over_menu: false,
        }
    }

    /// For when the menu is the screen beneath.
    pub fn over_menu(self) -> Self {
        Self { is_over_menu: true, ..self }
    }

    fn attempt(&self) -> Option<(&Attempt, &Board)> {
        self.sitting.puzzles.attempt().zip(self.shown.as_ref())
    }

    fn is_over(&self) -> bool {
        self.attempt().is_some_and(|(attempt, _)| attempt.phase.is_over())
    }

    fn command_for(&mut self, input: &Input, context: &Context) -> Option<Command> {
        let rules = self.shown.as_ref().map(Board::rules);
        let is_over = self.is_over();
        let command = match *input {
            Input::Key(Char('y')) if is_over => Some(Command::Request(Request::Next)),
            Input::Key(Char('n') | Key::Esc) if is_over || rules.is_none() => Some(Command::Menu),
            Input::Key(Key::Tab) if is_over => None,
            Input::Key(key) if !rules.is_some_and(|rules| Cursor::takes(key, rules)) => {
                keymap::find(KEYS, key)
            }
            _ => None,
        };
        if command.is_some() {
            self.cursor.clear();
            return command;
        }
        let stage = context.stage(rules?);
        if is_over {
            return self.prompt.handle(input, stage.ending().question, &context.theme, context.now);
        }
        Some(match self.cursor.handle(input, self.shown.as_ref()?, &stage.board)? {
            Choice::Square(square) => Command::Request(Request::Play(square)),
            Choice::Leave => Command::Menu,
        })
    }

    fn request(&mut self, request: Request, context: &Context) {
        match (self.sitting.puzzles.request(request), &self.shown) {
            (Ok(events), _) => events.iter().for_each(|event| self.on_event(event, context)),
            (Err(refusal), Some(board)) => {
                self.cursor.notice = crate::play::words::refusal(refusal, board)
            }
            (Err(_), None) => {}
        }
    }

    fn on_event(&mut self, event: &PuzzleEvent, context: &Context) {
        let attempt = self.sitting.puzzles.attempt();
        match (event, attempt) {
            (PuzzleEvent::Making | PuzzleEvent::Dealt, _) | (_, None) => {
                self.shown = attempt.map(|attempt| attempt.now.board.clone());
                self.motion = Motion::default();
                if let Some(board) = &self.shown {
                    self.cursor = Cursor::new(board);
                    self.cursor.go_to_nearest(board.legal_moves());
                }
            }
            (&PuzzleEvent::Hinted(square), Some(attempt)) if attempt.hints_asked > 1 => {
                self.cursor.point_at(square)
            }
            (PuzzleEvent::Played(_), _) => self.prompt = Prompt::new("", ANSWERS, context.now),
            (PuzzleEvent::Hinted(_) | PuzzleEvent::Refuted(..), _) => {}
        }
    }

    /// Brings the board that is shown one move nearer to the puzzle's or, `at_once`, all the way.
    fn play_out(&mut self, at_once: bool, context: &Context) {
        let Some((attempt, shown)) = self.attempt() else { return };
        let target = attempt.board_shown();
        let played = shown.moves().len();
        self.next_move_at.take_if(|time| context.now >= *time || at_once);
        if target.moves().len() == played
            || (self.next_move_at.is_some() && target.moves().len() > played)
        {
            return;
        }
        let board = if at_once { target } else { target.at(played + 1) };
        self.motion = Motion::default();
        if !at_once && board.moves().len() > played {
            self.motion = Motion::of_move(&Game::from_board(board.clone()), context.now);
            self.next_move_at = Some(context.now + PACE);
        }
        self.cursor.keep_in_play(&board);
        self.shown = Some(board);
    }

    fn grid<'a>(&self, attempt: &Attempt, board: &'a Board, context: &'a Context) -> Grid<'a> {
        let colours = context.theme.colours;
        let mut grid = if self.is_over() {
            Grid::new(board, &context.theme)
        } else {
            self.cursor.grid(board, &context.theme)
        };
        grid.has_ghost &= board.turn() == attempt.start.board.turn();
        grid.moment = self.motion.moment(context.now);
        let note = |square: Square, word, sign, colour| Note {
            square,
            word,
            sign,
            colour,
            is_proven: true,
        };
        match attempt.phase {
            Phase::Hinted(square) if attempt.hints_asked > 1 => {
                grid.notes.push(note(square, "hint", "+", colours.good))
            }
            Phase::Refuted(tried, verdict) => {
                grid.notes.push(note(tried, "tried", "?", colours.bad));
                if let Verdict::Fails(Some(reply)) = verdict {
                    grid.notes
                        .push(Note { is_proven: false, ..note(reply, "reply", "!", colours.bad) });
                }
            }
            _ => {}
        }
        grid
    }

    /// What there is to say of the puzzle as it stands.
    fn advice(&self, attempt: &Attempt, board: &Board) -> Sentence {
        match attempt.phase {
            _ if !self.cursor.notice.is_empty() => self.cursor.notice.clone(),
            Phase::Open => {
                words::fork(attempt).unwrap_or_else(|| words::rule(board.rules()).into())
            }
            Phase::Judging(_) | Phase::WantsHint | Phase::WantsSolution => "Thinking...".into(),
            Phase::Hinted(square) if attempt.hints_asked > 1 => {
                words::hint(&attempt.now.board, square)
            }
            Phase::Hinted(square) => {
                words::idea(&attempt.now.board, square).then("Tab again shows where.")
            }
            Phase::Refuted(tried, verdict) => words::refutation(&attempt.now, tried, verdict),
            Phase::Solved => words::climb(&self.sitting.puzzles).into(),
            Phase::Revealed(_) => Sentence::default(),
        }
    }

    /// The step, and the way to the next as dots.
    fn ladder(&self, theme: &Theme) -> Vec<Line<'static>> {
        let puzzles = &self.sitting.puzzles;
        let mut lines: Vec<Line<'_>> = puzzles
            .step()
            .map(|step| Line::from(format!("Step {step} of {}", LADDER.len())))
            .into_iter()
            .collect();
        if let Some(left) = puzzles.left_in_step() {
            let dots = |dot: &str, count: u64| format!("{dot} ").repeat(count as usize);
            let done =
                Span::styled(dots(theme.glyphs.disc, SOLVED_PER_STEP - left), theme.colours.good);
            lines.push(Line::from(vec![
                done,
                Span::styled(dots(theme.glyphs.ring, left), theme.quiet()),
            ]));
            lines.push(Line::styled(
                format!("{left} more at the first try to climb"),
                theme.quiet(),
            ));
        }
        lines
    }

    fn render_sides(
        &self,
        attempt: &Attempt,
        stage: &Stage,
        frame: &mut Frame<'_>,
        context: &Context,
    ) {
        let theme = &context.theme;
        let mark = attempt.start.board.turn();
        let player = self.sitting.player.as_str();
        let solved = self.sitting.puzzles.progress().solved;
        let Some([left, right]) = stage.sides else {
            let mut title = self
                .ladder(theme)
                .into_iter()
                .take(2)
                .flat_map(|line| line.spans.into_iter().chain([" ".into()]))
                .collect::<Line<'_>>();
            title.push_span(format!("{solved} solved"));
            return frame.render_widget(title.centered(), stage.title);
        };
        let card = Card {
            mark,
            name: if player.is_empty() { "You" } else { player },
            count: Some((solved, "solved")),
            about: Vec::new(),
            footnote: String::new(),
            is_lit: true,
            has_won: attempt.phase == Phase::Solved,
            has_stones: Geometry::has_stones(attempt.start.board.rules(), theme),
            theme,
        };
        frame.render_widget(&card, left);
        let right: Rect = right.centered(Constraint::Length(16), Constraint::Length(5));
        frame.render_widget(text::centred(self.ladder(theme)), right);
        if attempt.phase == Phase::Solved {
            frame.render_widget(
                Confetti {
                    winner: mark,
                    progress: self.motion.moment(context.now).confetti,
                    theme,
                },
                left,
            );
        }
    }
}

/// In a puzzle the sides are just their marks.
fn prose(rules: Rules, context: &Context) -> Prose<'_> {
    Prose::new(
        &PerMark::from_fn(|mark: Mark| mark.to_string()),
        rules,
        &context.theme,
        context.window.width,
    )
}

impl Screen for PuzzleScreen {
    fn handle(&mut self, input: &Input, context: &Context) -> Result<Effect> {
        self.play_out(true, context);
        self.motion = Motion::default();
        match self.command_for(input, context) {
            Some(Command::Request(request)) => self.request(request, context),
            Some(Command::Step(by)) => {
                let step =
                    self.sitting.puzzles.step().map_or(1, |step| step.saturating_add_signed(by));
                self.request(Request::Step(step), context);
            }
            Some(Command::Menu) if self.is_over_menu => return Ok(Effect::Back),
            Some(Command::Menu) => return Ok(SetUp::front_door(context)),
            None => {}
        }
        Ok(Effect::None)
    }

    fn update(&mut self, is_shown: bool, context: &Context) -> Result<Effect> {
        while let Some(event) = self.sitting.poll()? {
            self.on_event(&event, context);
        }
        self.play_out(!context.theme.has_motion, context);
        self.sitting.search(is_shown)?;
        Ok(Effect::None)
    }

    fn render(&self, frame: &mut Frame<'_>, context: &Context) {
        let theme = &context.theme;
        let Some((attempt, board)) = self.attempt() else {
            let middle = context.body().centered_vertically(Constraint::Length(1));
            return frame.render_widget(text::centred(words::MAKING).style(theme.quiet()), middle);
        };
        let stage = context.stage(board.rules());
        let prose = prose(board.rules(), context);
        let solver = attempt.start.board.turn();
        frame.render_widget(&self.grid(attempt, board, context), stage.board.area);
        self.render_sides(attempt, &stage, frame, context);
        let advice = prose.line(&self.advice(attempt, board));
        if attempt.phase.is_over() {
            let is_solved = attempt.phase == Phase::Solved;
            let result = Line::from(if is_solved { words::SOLVED } else { words::REVEALED });
            stage.render_ending(
                result,
                is_solved,
                &self.prompt.buttons(theme),
                advice,
                frame.buffer_mut(),
            );
        } else {
            let title = Line::styled(words::title(&attempt.now), theme.player(solver)).bold();
            let reply =
                board.last_move().filter(|last| last.number > attempt.start.board.moves().len());
            let reply = reply.map(|last| {
                sentence![last.mark, " plays ", crate::play::Part::At(last.square), "."]
            });
            let reply = prose.plain(&reply.into(), Style::new().patch(theme.quiet()));
            stage.render_words(stage.arrange(title, reply, advice), frame.buffer_mut());
        }
    }

    fn keys(&self) -> Vec<KeyHint> {
        let open = self.shown.as_ref().filter(|_| !self.is_over());
        let mut keys = open.map(|board| Cursor::keys(board.rules())).unwrap_or_default();
        keys.extend(keymap::hints(KEYS, |command| open.is_some() || command == Command::Menu));
        keys
    }

    fn needs(&self, context: &Context) -> Needs {
        let Some((attempt, board)) = self.attempt() else { return Needs::default() };
        let next_move = if attempt.board_shown() == *board { None } else { self.next_move_at };
        Needs::board(
            board.rules(),
            self.motion.next_frame(context.now).into_iter().chain(next_move).min(),
            context,
        )
    }

    fn explain(&self, context: &Context) -> Vec<Line<'static>> {
        let Some((attempt, board)) = self.attempt() else { return Vec::new() };
        let goal = format!(
            "Find the move with which {} wins in {}, whatever the defence.",
            attempt.now.board.turn(),
            crate::play::words::count(attempt.now.length.into(), "move")
        );
        let advice = prose(board.rules(), context).line(&self.advice(attempt, board));
        [goal.into(), advice]
            .into_iter()
            .chain(Help::legend(board.rules(), &context.theme))
            .collect()
    }

    fn close(&mut self, context: &Context) -> Option<String> {
        self.sitting.share_unsolved(&context.invocation)
    }

    fn farewell(&mut self, context: &Context) -> Vec<String> {
        self.sitting.farewell(&context.invocation)
    }
}
