//! What the coach does during a match: hints, and practice from a mistake.

use super::Play;
use crate::coach::words;
use crate::engine::Value;
use crate::game::Board;
use crate::play::Sentence;
use crate::session::Session;
use crate::tui::screens::{Context, Effect};
use crate::tui::theme::Theme;
use crate::tui::widgets::grid::Note;

impl Play {
    /// The first hint gives the idea, and the second the square.
    pub(super) fn give_hint(&mut self) {
        let board = self.session.controller().game().board();
        let Some(analysis) = self.session.coach().judgement(board) else { return };
        let Some(best) = analysis.best.first() else { return };
        if self.hints > 1 {
            self.cursor.point_at(best.square);
            self.cursor.notice = words::hint(board, analysis).into();
        } else {
            let idea = Sentence::from(words::idea(board, analysis));
            self.cursor.notice = idea.then("Tab again shows where.");
        }
    }

    /// The square of a hint stays marked once the cursor has left it.
    pub(super) fn hint_note(&self, theme: &Theme) -> Option<Note> {
        let analysis = self.session.coach().judgement(self.game().board())?;
        let note = Note {
            square: analysis.best.first()?.square,
            word: "hint",
            sign: "+",
            colour: theme.colours.good,
            is_proven: analysis.value != Value::Unknown,
        };
        (self.hints > 1).then_some(note)
    }

    pub(super) fn try_again(&mut self, context: &Context) -> Effect {
        let controller = self.session.controller();
        let Some(lesson) = self.session.coach().lesson(controller) else {
            self.cursor.notice = "There is no mistake to try again.".into();
            return Effect::None;
        };
        let board = controller.game().board();
        let mut practice = Self::practice(
            &board.at(lesson.played.number - 1),
            controller.seats(),
            self.session.coach(),
            context,
        );
        practice.cursor.notice = words::try_again(lesson);
        Effect::open(practice)
    }
}

/// What the first move of a practice was worth, until its player moves again.
pub fn verdict(start: &Board, session: &Session) -> Sentence {
    let played = session.controller().game().moves().get(start.moves().len()..);
    match (played, session.coach().judgement(start)) {
        (Some(&[first] | &[first, _]), Some(analysis))
            if session.controller().is_here(start.turn()) =>
        {
            words::practised(first, analysis)
        }
        _ => Sentence::default(),
    }
}
