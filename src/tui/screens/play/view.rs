//! The play screen as a function of its state.

use super::{Play, coaching};
use crate::game::{PerMark, Status};
use crate::play::words;
use crate::session::Session;
use crate::tui::widgets::grid::Picture;
use crate::tui::widgets::panels::{Card, MoveList};
use crate::tui::widgets::stage::{Scene, Words};

/// For so many moves, Ultimate explains its picture beside the board.
const MOVES_WITH_TIP: usize = 6;
const ULTIMATE_TIP: &str = "Play inside the heavy frame.\n\nYour box picks their board: the one \
    with double lines.\n\nThree boards in a row win.";

impl Play {
    pub(super) fn scene<'a>(&self, session: &'a Session) -> Scene<'a> {
        let (controller, game) = (session.controller(), session.controller().game());
        let (board, names) = (game.board(), game.names());
        let has_cursor = match game.status() {
            // On Ultimate the cursor has nowhere to be until the other side has moved.
            Status::Turn(mark) if game.rules().is_ultimate() => controller.is_here(mark),
            Status::Turn(_) => controller.has_person(),
            Status::Won(_) | Status::Draw => false,
        };
        let cursor = has_cursor.then_some(self.cursor.square);
        let resignation = game.resigned().map(|mark| words::resigns(mark, names) + " ");
        let own_side = controller.remote().map(|remote| format!("You are {}. ", remote.opponent()));
        let has_tip =
            game.rules().is_ultimate() && game.moves().len() < MOVES_WITH_TIP && !game.is_over();

        let mut scene = Scene {
            picture: Picture {
                is_over: game.is_over(),
                cursor,
                picked: self.cursor.picked,
                ..Picture::of(board)
            },
            status: game.status(),
            names: names.clone(),
            words: Words {
                headline: resignation.unwrap_or_default() + &words::status(controller),
                notice: self.notice(session),
                advice: String::new(),
                legend: cursor.map(|it| words::sending(board, it, names)).unwrap_or_default(),
                last_move: words::last_move(board, names),
                score: own_side.unwrap_or_default() + &words::tally(game.score(), names),
                aside: session.all_time().map(|it| words::all_time(it, names)).unwrap_or_default(),
                tip: if has_tip { ULTIMATE_TIP } else { "" }.to_owned(),
            },
            cards: Some(cards(session)),
            moves: Some(MoveList { board, mistakes: Vec::new(), focus: None }),
            question: game.is_over().then_some((words::PLAY_AGAIN, self.again.chosen)),
        };
        coaching::add_to(&mut scene, session);
        scene
    }

    /// What answers the last key comes first, then the other terminal's state, then the game's.
    fn notice(&self, session: &Session) -> String {
        let (controller, game) = (session.controller(), session.controller().game());
        let turn = game.board().turn();
        if self.is_resigning && game.is_dead() {
            "End it as a draw? Press y.".to_owned()
        } else if self.is_resigning {
            format!("Give up this game, {}? Press y.", game.name(controller.actor()))
        } else if !self.notice.is_empty() {
            self.notice.clone()
        } else if !self.cursor.prompt.is_empty() && !game.is_over() {
            self.cursor.prompt.clone()
        } else if let Some(notice) = session.notice().or(self.streak.suggestion(controller)) {
            notice
        } else if !game.is_over() && controller.has_person() && controller.is_computer(turn) {
            format!("{} is thinking...", game.name(turn))
        } else if game.is_dead() {
            format!("{} Press x to end it as a draw.", words::NOBODY_CAN_WIN)
        } else {
            String::new()
        }
    }
}

fn cards(session: &Session) -> PerMark<Card> {
    let (game, all_time) = (session.controller().game(), session.all_time());
    PerMark::from_fn(|mark| Card {
        name: game.name(mark).to_owned(),
        role: session.role(mark),
        wins: words::count(game.score().wins(mark), "win"),
        draws: words::count(game.score().draws(), "draw"),
        footnote: all_time.map(|it| format!(" all time: {} ", it.wins(mark))).unwrap_or_default(),
    })
}
