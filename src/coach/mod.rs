//! The coach. It judges a position once, and hints, values and chances are all views of that
//! judgement. It reviews a game once too, and what either search proves, the other is told.

mod look_back;
#[cfg(test)]
mod tests;
pub mod words;

use std::collections::BTreeMap;

pub use look_back::LookBack;

use crate::engine::{self, Analysis, Chance, KeepGoing, Known, Mistake, Review, Value};
use crate::game::{Board, Game, Square, Status};
use crate::play::Controller;
use crate::runtime::worker;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Job {
    Judge(Board, Option<Known>),
    Review(Game),
}

#[derive(Clone, Debug)]
pub enum Answer {
    /// A judgement, and whether it is the final one.
    Judged(Board, Analysis, bool),
    /// The part of a review's chances that is ready.
    Chances(Vec<Option<Chance>>),
    Reviewed(Game, Review),
}

impl worker::Job for Job {
    type Answer = Answer;

    fn run(&self, keep_going: KeepGoing<'_>, report: &mut dyn FnMut(Answer)) -> Option<Answer> {
        Some(match self {
            Self::Judge(board, known) => {
                let judged = |analysis, is_final| Answer::Judged(board.clone(), analysis, is_final);
                let mut report = |early: &Analysis| report(judged(early.clone(), false));
                judged(engine::judge(board, *known, keep_going, &mut report), true)
            }
            Self::Review(game) => {
                let mut report = |chances| report(Answer::Chances(chances));
                Answer::Reviewed(game.clone(), engine::review(game, keep_going, &mut report))
            }
        })
    }
}

/// All that has been found out about one game, and the positions that were tried beside it.
#[derive(Clone, Debug, Default)]
pub struct Coach {
    /// By the moves that lead to the position, each with whether it is final.
    judgements: BTreeMap<Vec<Square>, (Analysis, bool)>,
    reviewed: Option<(Game, Review)>,
    early_chances: Vec<Option<Chance>>,
}

impl Coach {
    /// The final judgement of a position.
    pub fn judgement(&self, board: &Board) -> Option<&Analysis> {
        let (analysis, is_final) = self.judgements.get(board.moves())?;
        is_final.then_some(analysis)
    }

    /// The judgement so far, for a screen that would otherwise be empty.
    pub fn first_look(&self, board: &Board) -> Option<&Analysis> {
        self.judgements.get(board.moves()).map(|(analysis, _)| analysis)
    }

    pub fn review(&self, game: &Game) -> Option<&Review> {
        let (reviewed, review) = self.reviewed.as_ref()?;
        reviewed.is_level_with(game).then_some(review)
    }

    /// The search for a judgement, unless there is one.
    pub fn job_to_judge(&self, board: &Board) -> Option<Job> {
        let known = self.reviewed.as_ref().and_then(|(_, review)| review.known(board));
        let known = known.filter(|known| known.value != Value::Unknown).or(self.inherited(board));
        self.judgement(board).is_none().then(|| Job::Judge(board.clone(), known))
    }

    /// The next search that the review needs, if any.
    pub fn job_to_review(&self, game: &Game) -> Option<Job> {
        let Some(review) = self.review(game) else { return Some(Job::Review(game.clone())) };
        // A guess at what should have been played is checked by the same judgement as a hint's.
        let before = game.board().at(review.decisive()?.played.number - 1);
        if review.known(&before)?.value == Value::Unknown {
            self.job_to_judge(&before)
        } else {
            None
        }
    }

    pub fn accept(&mut self, answer: Answer) {
        match answer {
            Answer::Judged(board, analysis, is_final) => {
                self.judgements.insert(board.moves().to_vec(), (analysis, is_final));
            }
            Answer::Chances(chances) => self.early_chances = chances,
            Answer::Reviewed(game, review) => self.reviewed = Some((game, review)),
        }
        self.share_proofs();
    }

    /// One for each position of the game. Where a position has been judged, that is its chance.
    pub fn chances(&self, game: &Game) -> Vec<Option<Chance>> {
        let reviewed =
            self.review(game).map_or_else(|| self.early_chances.clone(), Review::chances);
        let chance = |played: usize| {
            let judged = self.judgements.get(&game.moves()[..played]);
            let reviewed = reviewed.get(played).copied().flatten();
            judged.and_then(|(analysis, _)| analysis.chance).or(reviewed)
        };
        (0..=game.moves().len()).map(chance).collect()
    }

    /// The mistake that is most worth trying again, for a person here who did not win.
    pub fn lesson(&self, controller: &Controller) -> Option<&Mistake> {
        let review = self.review(controller.game())?;
        review.decisive().into_iter().chain(&review.mistakes).find(|mistake| {
            let mark = mistake.played.mark;
            controller.is_here(mark) && controller.game().status() != Status::Won(mark)
        })
    }

    /// What the judgement of the position before has proven of this one.
    fn inherited(&self, board: &Board) -> Option<Known> {
        let last = board.last_move()?;
        let (before, _) = self.judgements.get(&board.moves()[..last.number - 1])?;
        Some(Known { value: before.moves.get(&last.square)?.value(last.mark), safe: None })
    }

    fn share_proofs(&mut self) {
        let Some((game, mut review)) = self.reviewed.take() else { return };
        for played in 0..=game.moves().len() {
            let board = game.board().at(played);
            let judged = self.first_look(&board).map(Analysis::known);
            let lost = self
                .inherited(&board)
                .filter(|known| known.value == Value::Win(board.turn().opponent()));
            for proven in judged.into_iter().chain(lost) {
                review.learn(&board, proven);
            }
            if let Some(judgement) = self.judgement(&board) {
                review.adopt(&board, judgement);
            }
            // A judgement that knows less than the review is made again, from what that has proven.
            let is_proven = review.known(&board).is_some_and(|known| known.value != Value::Unknown);
            if is_proven && judged.is_some_and(|judged| judged.value == Value::Unknown) {
                self.judgements.remove(board.moves());
            }
        }
        self.reviewed = Some((game, review));
    }
}
