//! The look-back screen: any position of the game, with the value of every square.

use anyhow::Result;
use ratatui::Frame;
use tui_input::InputRequest::{GoToEnd, GoToStart};

use super::{Context, Effect, Needs, Screen, play};
use crate::coach::{
    LookBack, {self},
};
use crate::engine::{Mistake, MoveValue};
use crate::game::{Game, Mark, Rules, Square, Status};
use crate::play::{Action, words};
use crate::session::{Answer, GameCommand, Job, Session, Update};
use crate::store;
use crate::tui::keymap::{
    Binding, DIRECTIONS, bind, {self},
};
use crate::tui::terminal::input::{Direction, Input, Key};
use crate::tui::widgets::grid::{Note, Picture};
use crate::tui::widgets::key_bar::KeyHint;
use crate::tui::widgets::panels::MoveList;
use crate::tui::widgets::stage::{Scene, Stage, Words};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Command {
    GoTo(usize),
    PlayOn,
    Close,
}

const STEP_KEYS: &[Binding<Direction>] =
    &[bind("arrows", DIRECTIONS, "step", "step through the moves")];
const KEYS: &[Binding<Command>] = &[
    bind(
        "Esc",
        &[(Key::Esc, Command::Close), (Key::Char('v'), Command::Close)],
        "back",
        "go back to the game",
    ),
    bind("t", &[(Key::Char('t'), Command::PlayOn)], "play from here", "play on from this position"),
    bind(
        "Home/End",
        &[
            (Key::Edit(GoToStart), Command::GoTo(0)),
            (Key::Edit(GoToEnd), Command::GoTo(usize::MAX)),
        ],
        "jump",
        "go to the start or the end",
    ),
];

pub struct LookBackScreen(LookBack, Source, String);

/// Which game is looked at.
#[derive(PartialEq, Eq)]
enum Source {
    Match,
    Elsewhere,
}

impl LookBackScreen {
    pub fn new(session: &Session) -> Self {
        let game = session.controller().game();
        Self(LookBack::new(game, session.coach.review(game)), Source::Match, String::new())
    }

    /// For a game that is not the one in play.
    pub fn of(game: &Game) -> Self {
        Self(LookBack::new(game, None), Source::Elsewhere, String::new())
    }

    fn play_on(&self) -> GameCommand {
        GameCommand::Act(Action::Rewind(self.0.shown()))
    }

    /// The mistake whose punishing fork is the move just played.
    fn forked(&self) -> Option<&Mistake> {
        let mut mistakes = self.0.review()?.mistakes.iter();
        mistakes
            .find(|mistake| mistake.fork.is_some() && mistake.fork == self.0.board().last_move())
    }

    fn advice(&self) -> String {
        let (Some(review), names) = (self.0.review(), self.0.game().names()) else {
            return String::new();
        };
        let mistakes = self.0.mistakes();
        let fork = self
            .forked()
            .or(mistakes.first().copied())
            .and_then(|it| coach::words::fork(it, names));
        let lines = mistakes.iter().map(|mistake| coach::words::mistake(mistake, review, names));
        Vec::from_iter(lines.chain(fork)).join("\n\n")
    }

    fn legend(&self) -> String {
        let Status::Turn(mark) = self.0.board().status() else {
            return "The game ends here. Left steps back.".to_owned();
        };
        let rest = match self.0.values() {
            None => "  (searching...)",
            Some(values) if values.guess.is_none() => "",
            Some(_) => "  ~ a guess",
        };
        format!("If {} plays there:  + wins  = draws  - loses{rest}", self.0.game().name(mark))
    }

    /// Of two on one square the later goes on top, so the move played and the better one are last.
    fn notes(&self) -> Vec<(Square, Note)> {
        let mut notes = Vec::new();
        if let Some(values) = self.0.values() {
            notes.extend(values.moves.iter().filter_map(|(&square, &value)| match value {
                MoveValue::Wins(distance) => Some((square, Note::Wins(distance))),
                MoveValue::Draws => Some((square, Note::Draws)),
                MoveValue::Loses(distance) => Some((square, Note::Loses(distance))),
                MoveValue::Unknown => None,
            }));
            notes.extend(values.guess.iter().map(|&square| (square, Note::Guess)));
        }
        let mistake = self.0.mistakes().first().copied();
        let threats = self.forked().into_iter().chain(mistake).flat_map(|it| &it.threats);
        notes.extend(threats.map(|&square| (square, Note::Threat)));
        notes.extend(
            mistake
                .iter()
                .flat_map(|it| [(it.better, Note::Better), (it.played.square, Note::Mistake)]),
        );
        notes
    }
}

impl Screen for LookBackScreen {
    fn handle(&mut self, input: &Input, context: &mut Context<'_>) -> Option<Effect> {
        if let Input::Paste(text) = input {
            // A list is taken for the board on the screen, or else for gomoku.
            let on = |rules| store::files::move_list(text, Game::new(rules, Mark::X));
            match on(self.0.game().rules()).or_else(|error| on(Rules::GOMOKU).or(Err(error))) {
                Ok(pasted) => *self = Self::of(&pasted.snapshot.game),
                Err(error) => self.2 = words::sentence(error),
            }
            return None;
        }
        self.2.clear();
        let (&Input::Key(key), shown) = (input, self.0.shown()) else { return None };
        let step = keymap::find(STEP_KEYS, key).map(|direction| match direction {
            Direction::Left | Direction::Up => Command::GoTo(shown.saturating_sub(1)),
            Direction::Right | Direction::Down => Command::GoTo(shown + 1),
        });
        match step.or(keymap::find(KEYS, key))? {
            Command::GoTo(moves) => self.0.go_to(moves),
            Command::PlayOn if self.1 == Source::Elsewhere => {}
            Command::PlayOn => {
                return context.session.apply(self.play_on()).ok().and(Some(Effect::Start));
            }
            Command::Close => return Some(Effect::Back),
        }
        None
    }

    fn draw(&self, frame: &mut Frame<'_>, context: &Context<'_>) {
        let (game, board, shown) = (self.0.game(), self.0.board(), self.0.shown());
        let mut headline = format!("Looking back: move {shown} of {}", game.moves().len());
        if !board.is_over() {
            headline += &format!(". {}", words::turn(board, game.names()));
        }
        // Nine squares have room to say it all themselves.
        let values = self.0.values().filter(|_| !board.rules().has_box_numbers());
        let mistakes =
            self.0.review().iter().flat_map(|it| &it.mistakes).map(|it| it.played.number).collect();
        let scene = Scene {
            picture: Picture { notes: self.notes(), ..Picture::of(board) },
            status: board.status(),
            names: game.names().clone(),
            words: Words {
                headline,
                notice: self.2.clone(),
                advice: self.advice(),
                legend: self.legend(),
                last_move: words::last_move(board, game.names()),
                tip: values
                    .map(coach::words::values_with_losses_last)
                    .unwrap_or_default()
                    .join("\n\n"),
                ..Words::default()
            },
            cards: (self.1 == Source::Match).then(|| play::cards(context.session)),
            moves: Some(MoveList {
                board: game.board(),
                mistakes,
                focus: Some(shown),
                shown: Some(shown),
            }),
            question: None,
        };
        frame.render_widget(Stage::new(&scene, context.glyphs, context.area), context.area);
    }

    fn keys(&self, context: &Context<'_>) -> Vec<KeyHint> {
        let can_play_on = self.1 == Source::Match
            && context.session.allow(self.play_on()).is_ok()
            && !self.0.board().is_over();
        [
            keymap::hints(STEP_KEYS, |_| true),
            keymap::hints(KEYS, |it| it != Command::PlayOn || can_play_on),
        ]
        .concat()
    }

    fn needs(&self, _: &Context<'_>) -> Needs {
        Needs::board(self.0.game().rules())
    }

    fn follow(&mut self, update: &Update, _: &Context<'_>) -> Option<Effect> {
        matches!(update, Update::Match(_)).then_some(Effect::Start)
    }

    fn jobs(&self, _: &Context<'_>) -> Vec<Job> {
        self.0.due().into_iter().map(Job::Coach).collect()
    }

    fn accept(&mut self, _: &Job, answer: Answer, _: &mut Context<'_>) -> Result<()> {
        if let Answer::Coach(answer) = answer {
            self.0.accept(answer);
        }
        Ok(())
    }
}
