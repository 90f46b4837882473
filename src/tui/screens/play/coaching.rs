//! The coach's part of the play screen.

use crate::coach::words;
use crate::session::Session;
use crate::tui::controls::Cursor;
use crate::tui::widgets::grid::Label;
use crate::tui::widgets::stage::Scene;

/// Moves the cursor to the square that the coach recommends, if there is one.
pub fn point(cursor: &mut Cursor, session: &Session) {
    let better = session.coach.lesson_reached(session.controller()).map(|lesson| lesson.better);
    if let Some(square) = session.coach.whole_hint().map(|hint| hint.square).or(better) {
        cursor.point_at(square);
    }
}

/// Adds the hint, or the review, or after an undo what is left to say about its mistake.
pub fn add_to(scene: &mut Scene<'_>, session: &Session) {
    let (coach, controller, game) =
        (&session.coach, session.controller(), session.controller().game());
    let (advice, notes) = (&mut scene.words.advice, &mut scene.picture.notes);
    let (review, lesson) = (coach.review(game), coach.lesson(controller));
    if coach.is_looking_for_a_hint() {
        "Looking for a hint...".clone_into(advice);
    } else if let Some(hint) = coach.whole_hint() {
        *advice = words::hint(hint, game.rules(), game.names());
        notes.insert(hint.square, Label::Hint.into());
    } else if let Some(hint) = coach.hint() {
        *advice = words::idea(hint, game.names());
    } else if review.is_some() {
        *advice = words::review(coach, controller).into_iter().flatten().next().unwrap_or_default();
    } else if let Some(mistake) = coach.lesson_reached(controller) {
        *advice = words::second_try(mistake);
        notes.extend([
            (mistake.played.square, Label::Played.into()),
            (mistake.better, Label::Better.into()),
        ]);
    } else if let Some(lesson) = lesson {
        *advice = format!("Press t to try move {} again.", lesson.played.number);
    }
    if let Some(moves) = &mut scene.moves {
        moves.focus = lesson.map(|lesson| lesson.played.number);
        moves.mistakes =
            review.iter().flat_map(|it| &it.mistakes).map(|it| it.played.number).collect();
    }
}
