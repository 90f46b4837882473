//! The look-back screen: any position of the game, with the value of every square.

use ratatui::text::Line;

use crate::coach;
use crate::coach::LookBack;
use crate::engine::Mistake;
use crate::game::{Board, Names, Status};
use crate::play::words::{self};
use crate::session::Session;
use crate::tui::keymap::{
    Command, GameCommand, Gesture, Local, Mode, {self},
};
use crate::tui::route::Route;
use crate::tui::terminal::input::Direction;
use crate::tui::widgets::grid::{Note, Picture, notes_on};
use crate::tui::widgets::stage::{
    MoveList, Scene, Slot, {self},
};

pub fn handle(look_back: &mut LookBack, gesture: &Gesture) -> Option<Route> {
    let Gesture::Command(command, _) = gesture else { return None };
    let shown = look_back.shown();
    match command {
        Local::Go(Direction::Left | Direction::Up) => look_back.go_to(shown.saturating_sub(1)),
        Local::Go(Direction::Right | Direction::Down) => look_back.go_to(shown + 1),
        Local::Jump(Direction::Left | Direction::Up) => look_back.go_to(0),
        Local::Jump(Direction::Right | Direction::Down) => look_back.go_to(usize::MAX),
        Local::Ask(GameCommand::Retry) => return Some(Route::PlayOnFrom(shown)),
        Local::Close => return Some(Route::Back),
        Local::Confirm | Local::Answer(_) | Local::Ask(_) => {}
    }
    None
}

pub struct View<'a> {
    look_back: &'a LookBack,
    session: &'a Session,
}

impl<'a> View<'a> {
    pub fn new(look_back: &'a LookBack, session: &'a Session) -> Self {
        Self { look_back, session }
    }

    /// The mistake whose punishing fork is the move just played.
    fn forked(&self) -> Option<&Mistake> {
        let mut mistakes = self.look_back.review()?.mistakes.iter();
        mistakes.find(|mistake| mistake.fork.is_some() && mistake.fork == self.board().last_move())
    }

    fn coach(&self, names: &Names) -> String {
        let Some(review) = self.look_back.review() else { return String::new() };
        let mistakes = self.look_back.mistakes();
        let forked = self.forked().or(mistakes.first().copied());
        let lines = mistakes.iter().map(|mistake| coach::words::mistake(mistake, review, names));
        Vec::from_iter(lines.chain(forked.and_then(|it| coach::words::fork(it, names))))
            .join("\n\n")
    }

    fn legend(&self, names: &Names) -> String {
        let (Status::Turn(mark), values) = (self.status(), self.look_back.values()) else {
            return "The game ends here. Left steps back.".to_owned();
        };
        let rest = match values {
            None => "  (searching...)",
            Some(values) if values.guesses.is_empty() => "",
            Some(_) => "  ~ a guess",
        };
        format!("If {} plays there:  + wins  = draws  - loses{rest}", names[mark])
    }
}

impl Scene for View<'_> {
    fn board(&self) -> &Board {
        self.look_back.board()
    }

    fn names(&self) -> &Names {
        self.look_back.game().names()
    }

    fn status(&self) -> Status {
        self.board().status()
    }

    fn picture(&self) -> Picture<'_> {
        let mut notes = Vec::new();
        if let Some(values) = self.look_back.values() {
            notes.extend(
                values.moves.iter().map(|(&square, &worth)| (square, Note::MoveValue(worth))),
            );
            notes.extend(values.guesses.iter().map(|&square| (square, Note::Guess)));
        }
        notes.extend(
            self.forked().map(|mistake| notes_on(mistake).split_off(2)).unwrap_or_default(),
        );
        // The move played and the better one go on top of any threat on the same square.
        notes.extend(
            self.look_back.mistakes().first().into_iter().flat_map(|it| notes_on(it)).rev(),
        );
        Picture {
            board: self.board(),
            is_over: self.board().is_over(),
            cursor: None,
            picked: None,
            notes,
        }
    }

    fn say(&self, slot: Slot, names: &Names) -> String {
        let board = self.board();
        let (shown, all) = (self.look_back.shown(), self.look_back.game().moves().len());
        match slot {
            Slot::Headline if board.is_over() => format!("Looking back: move {shown} of {all}"),
            Slot::Headline => {
                format!("Looking back: move {shown} of {all}. {}", words::turn(board, names))
            }
            Slot::Coach => self.coach(names),
            // Nine squares have room to say it all themselves.
            Slot::Tip if !board.rules().has_box_numbers() => {
                let lines = self.look_back.values().map(coach::words::values).unwrap_or_default();
                // The losses go last, since there may be hundreds.
                let (losses, rest): (Vec<_>, _) =
                    lines.into_iter().partition(|it| it.starts_with("Loses"));
                [rest, losses].concat().join("\n\n")
            }
            Slot::LastMove => stage::last_move(board, names),
            Slot::Legend => self.legend(names),
            Slot::Notice | Slot::Tip | Slot::Score | Slot::Aside => String::new(),
        }
    }

    fn players(&self) -> Option<&Session> {
        Some(self.session)
    }

    fn moves(&self) -> MoveList<'_> {
        let (board, shown) = (self.look_back.game().board(), Some(self.look_back.shown()));
        MoveList { board, review: self.look_back.review(), focus: shown, shown }
    }

    fn key_bar(&self, width: u16) -> Line<'static> {
        let can_play_on = self.session.link.is_none() && !self.board().is_over();
        keymap::bar(Mode::LookingBack, width, |command| {
            can_play_on || command != Command::Local(Local::Ask(GameCommand::Retry))
        })
    }
}
