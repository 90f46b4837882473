//! What is shown and said of one position. All of it is true there, for the side to move.

use std::collections::BTreeMap;
use std::mem::discriminant;

use ratatui::style::{Styled, Stylize};
use ratatui::text::Line;

use crate::coach::{self, LookBack};
use crate::engine::{Analysis, MoveValue};
use crate::game::{Square, Status};
use crate::play::words;
use crate::tui::widgets::grid::{Label, Note};
use crate::tui::widgets::theme;

/// More squares than this with one value would bury the board, and say nothing.
const MOST_ALIKE: usize = 9;

pub fn headline(look_back: &LookBack) -> String {
    let (game, board) = (look_back.game(), look_back.board());
    let place = match look_back.variation() {
        [] if !look_back.mistakes_ahead().is_empty() => {
            format!("Looking back: before move {} of {}", look_back.shown() + 1, game.moves().len())
        }
        [] => format!("Looking back: move {} of {}", look_back.shown(), game.moves().len()),
        _ => format!("Another try after move {}", look_back.shown()),
    };
    if board.is_over() { place } else { format!("{place}. {}", words::turn(board, game.names())) }
}

/// A fork, a mistake that is about to be made, or else the last move and what it leaves.
pub fn message(look_back: &LookBack) -> String {
    let (game, board, names) = (look_back.game(), look_back.board(), look_back.game().names());
    if let Some(fork) = look_back.fork() {
        return coach::words::standing_fork(&fork, names);
    }
    if let (Some(review), mistakes @ [first, ..]) =
        (look_back.review(), &look_back.mistakes_ahead()[..])
    {
        let also_won =
            mistakes.get(1).map(|missed| format!("In fact, {} would have won.", missed.better));
        let sentences = [
            Some(coach::words::mistake(first, review, names)),
            also_won,
            coach::words::gift(first, game),
        ];
        return Vec::from_iter(sentences.into_iter().flatten()).join(" ");
    }
    let is_end = look_back.variation().is_empty() && look_back.shown() == game.moves().len();
    let outcome = match (board.status(), game.resigned().filter(|_| is_end)) {
        (Status::Won(mark), _) => Some(format!("{} wins.", names[mark])),
        (Status::Draw, _) => Some("It's a draw.".to_owned()),
        (Status::Turn(_), Some(mark)) => Some(words::resigns(mark, names)),
        (Status::Turn(_), None) => None,
    };
    let cause =
        look_back.review().filter(|_| is_end).and_then(|it| coach::words::defeat(it, names));
    let last_move = || format!("{}.", words::last_move(board, names).trim_end_matches('.'));
    Vec::from_iter([Some(outcome.unwrap_or_else(last_move)), cause].into_iter().flatten()).join(" ")
}

/// At most one for each free square.
pub fn notes(look_back: &LookBack) -> BTreeMap<Square, Note> {
    if let Some(fork) = look_back.fork() {
        return fork.threats.into_iter().map(|it| (it, Label::Threat.into())).collect();
    }
    let mut notes = look_back.analysis().map(telling_values).unwrap_or_default();
    if let Some(mistake) = look_back.mistakes_ahead().first() {
        notes.retain(|_, note| *note != Note::Value(MoveValue::Unknown));
        for (square, label) in
            [(mistake.played.square, Label::Played), (mistake.better, Label::Better)]
        {
            let value = look_back.analysis().map_or(MoveValue::Unknown, |it| it.moves[&square]);
            notes.insert(square, Note::Named(label, value));
        }
    }
    notes
}

/// The proven values that few squares share, and those of the best moves.
fn telling_values(Analysis { moves, best, .. }: &Analysis) -> BTreeMap<Square, Note> {
    let is_rare = |value: &MoveValue| {
        *value != MoveValue::Unknown
            && moves.values().filter(|it| discriminant(*it) == discriminant(value)).count()
                <= MOST_ALIKE
    };
    let is_best = |square: &Square| best.iter().any(|it| it.square == *square);
    let telling = moves.iter().filter(|(square, value)| is_best(square) || is_rare(value));
    telling.map(|(&square, &value)| (square, Note::Value(value))).collect()
}

/// The best moves, and the play that is expected after the first.
pub fn best_moves(look_back: &LookBack) -> Vec<Line<'static>> {
    let (board, mover) = (look_back.board(), look_back.board().turn());
    let Some(analysis) = look_back.analysis().filter(|_| !board.is_over()) else {
        return Vec::new();
    };
    let searching = if look_back.is_searching() { " (still thinking...)" } else { "" };
    let mut lines = vec![Line::from(vec![format!("Best for {mover}").into(), searching.dim()])];
    for &best in &analysis.best {
        let style = if best.value == MoveValue::Unknown { theme::FAINT } else { theme::NOTICE };
        let worth = coach::words::worth(best, mover);
        lines
            .push(Line::from(vec![format!("  {:<4}", best.square).bold(), worth.set_style(style)]));
    }
    let line = Vec::from_iter(analysis.line.iter().take(5).map(Square::to_string));
    lines.extend((line.len() > 1).then(|| format!("Play may go {}", line.join(" ")).dim().into()));
    lines
}
