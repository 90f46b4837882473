//! The coach: hints, the review of a game, and looking back. It follows the match.

mod look_back;
#[cfg(test)]
mod tests;
pub mod words;

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

pub use look_back::{Fork, LookBack};

use crate::engine::{self, Analysis, Chance, Fault, Hint, KeepGoing, Mistake, Review, Value};
use crate::game::{Board, Game, Mark, MoveError, Status};
use crate::play::{self, Action, Controller, Refusal};

const NO_HELP_YET: Refusal =
    Refusal::Forbidden("hints and looking back wait until the game is over");
const NOTHING_TO_RETRY: Refusal = Refusal::Forbidden("there is no mistake to try again");
/// About a second's search, where the values are not all known sooner.
const VALUE_ROUNDS: u8 = 2;
/// A position is studied for no longer, so that the program goes back to sleep.
const STUDY_TIME: Duration = Duration::from_secs(3);

/// What a player can ask of the coach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Hint,
    /// Goes back to the reviewed mistake.
    Retry,
    Values,
    Chances,
    /// Lists every mistake so far.
    Review,
}

/// Something that the coach has to say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Hinted(Hint),
    /// The game on the board is over, and has its review.
    Reviewed,
    /// An undo has come nearer to the reviewed mistake.
    WentBack,
    Valued(Analysis),
    Weighed(Analysis),
    Listed(Review),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Job {
    Hint(Board),
    Review(Game),
    Values(Board),
    /// Searches deeper and deeper, and reports each round. It starts from the value that is known.
    Study(Board, Value),
}

#[derive(Clone, Debug)]
pub enum Answer {
    Hint(Hint),
    Review(Review),
    Values(Analysis),
    /// What is known after so many rounds, or at the last if there is no number.
    Studied(Option<u8>, Analysis),
    /// The part of a review's chances that is ready.
    Chances(Vec<Option<Chance>>),
}

impl Job {
    pub fn run(&self, keep_going: KeepGoing<'_>, report: &mut dyn FnMut(Answer)) -> Answer {
        match self {
            Self::Hint(board) => Answer::Hint(engine::hint(board, keep_going)),
            Self::Review(game) => Answer::Review(engine::review(game, keep_going, &mut |it| {
                report(Answer::Chances(it))
            })),
            Self::Values(board) => Answer::Values(engine::values(board, VALUE_ROUNDS, keep_going)),
            Self::Study(board, known) => {
                let (deadline, mut round) = (Instant::now() + STUDY_TIME, 0);
                let mut in_time = |nodes| {
                    if Instant::now() < deadline {
                        keep_going(nodes)
                    } else {
                        ControlFlow::Break(())
                    }
                };
                let last = engine::study(board, *known, &mut in_time, &mut |analysis| {
                    round += 1;
                    report(Answer::Studied(Some(round), analysis.clone()));
                });
                Answer::Studied(None, last)
            }
        }
    }
}

/// Help would be unfair to a player at another terminal, until the game is over.
pub fn allow_help(controller: &Controller) -> Result<(), Refusal> {
    let is_fair = controller.remote().is_none() || controller.game().is_over();
    if is_fair { Ok(()) } else { Err(NO_HELP_YET) }
}

#[derive(Clone, Debug, Default)]
pub struct Coach {
    /// What has been asked, and is still being searched for.
    question: Option<Question>,
    hint: Option<Hint>,
    /// How often a hint has been asked for in this position.
    hints_asked: u8,
    /// A finished game and its review. They outlast undo, so that the loser can walk back.
    reviewed: Option<(Game, Review)>,
}

impl Coach {
    pub fn hint(&self) -> Option<Hint> {
        self.hint
    }

    /// The hint, once it has been asked for twice. Until then the full screen gives only its idea.
    pub fn whole_hint(&self) -> Option<Hint> {
        self.hint.filter(|_| self.hints_asked > 1)
    }

    pub fn is_looking_for_a_hint(&self) -> bool {
        self.question == Some(Question::Hint)
    }

    pub fn allow(&self, question: Question, controller: &Controller) -> Result<(), Refusal> {
        allow_help(controller)?;
        let is_reviewing = controller.game().is_over() && self.reviewed.is_none();
        match (question, controller.game().status()) {
            (Question::Hint, Status::Turn(mark)) if controller.is_here(mark) => Ok(()),
            (Question::Hint, Status::Turn(mark)) => Err(Refusal::TurnOf(mark)),
            (Question::Hint, _) => Err(MoveError::GameOver.into()),
            (Question::Retry, _) if is_reviewing && controller.remote().is_none() => Ok(()),
            (Question::Retry, _) => self.lesson(controller).map(drop).ok_or(NOTHING_TO_RETRY),
            (Question::Values | Question::Chances | Question::Review, _) => Ok(()),
        }
    }

    /// It answers at once only with a hint that it has already found.
    pub fn ask(
        &mut self,
        question: Question,
        controller: &Controller,
    ) -> Result<Option<Change>, Refusal> {
        self.allow(question, controller)?;
        if question == Question::Hint {
            self.hints_asked = self.hints_asked.saturating_add(1);
            if let Some(hint) = self.hint {
                return Ok(Some(Change::Hinted(hint)));
            }
        }
        self.question = Some(question);
        Ok(None)
    }

    /// The action that carries out a retry, once one has been asked for and the review is ready.
    pub fn take_retry(&mut self, controller: &Controller) -> Option<Action> {
        self.question.take_if(|it| *it == Question::Retry && self.reviewed.is_some())?;
        Some(Action::Rewind(self.lesson(controller)?.played.number - 1))
    }

    /// Drops all that was about the position before the changes.
    pub fn follow(&mut self, changes: &[play::Change], game: &Game) -> Option<Change> {
        (self.question, self.hint, self.hints_asked) = (None, None, 0);
        self.reviewed.take_if(|(reviewed, _)| {
            changes.contains(&play::Change::NewGame)
                || !game.leads_to(reviewed.moves())
                || (game.is_over() && !game.is_level_with(reviewed))
        });
        let is_undo = |it: &play::Change| {
            matches!(it, play::Change::Undone(_) | play::Change::ResignationUndone(_))
        };
        match self.reviewed {
            Some(_) if game.is_over() => Some(Change::Reviewed),
            Some(_) if changes.iter().any(is_undo) => Some(Change::WentBack),
            Some(_) | None => None,
        }
    }

    /// The search that should be running now.
    pub fn job(&self, game: &Game) -> Option<Job> {
        let board = || game.board().clone();
        match self.question {
            Some(Question::Hint) => Some(Job::Hint(board())),
            Some(Question::Values | Question::Chances) => Some(Job::Values(board())),
            Some(Question::Review) => Some(Job::Review(game.clone())),
            Some(Question::Retry) | None => {
                (game.is_over() && self.reviewed.is_none()).then(|| Job::Review(game.clone()))
            }
        }
    }

    /// Takes the answer to [`Self::job`].
    pub fn accept(&mut self, answer: Answer, game: &Game) -> Option<Change> {
        let question = self.question;
        let change = match answer {
            Answer::Chances(_) | Answer::Studied(..) => return None,
            Answer::Values(analysis) if question == Some(Question::Chances) => {
                Change::Weighed(analysis)
            }
            Answer::Hint(hint) => Change::Hinted(*self.hint.insert(hint)),
            Answer::Values(analysis) => Change::Valued(analysis),
            Answer::Review(review) if question == Some(Question::Review) => Change::Listed(review),
            Answer::Review(review) => {
                self.reviewed = Some((game.clone(), review));
                Change::Reviewed
            }
        };
        self.question.take_if(|question| *question != Question::Retry);
        Some(change)
    }

    /// The review, while the game that it is about is on the board.
    pub fn review(&self, game: &Game) -> Option<&Review> {
        self.reviewed.as_ref().filter(|_| game.is_over()).map(|(_, review)| review)
    }

    /// The first win that a person threw away, unless they won in the end.
    pub fn missed_win(&self, mark: Mark, controller: &Controller) -> Option<&Mistake> {
        let (game, review) = self.reviewed.as_ref()?;
        let counts = !controller.is_computer(mark) && game.status() != Status::Won(mark);
        let mistakes = review.mistakes.iter().filter(|it| counts && it.played.mark == mark);
        mistakes.filter(|it| it.fault == Fault::MissesWin).min_by_key(|it| !it.is_proven)
    }

    /// The mistake that a person here can try again, until undo has gone back past it.
    pub fn lesson(&self, controller: &Controller) -> Option<&Mistake> {
        let (_, review) = self.reviewed.as_ref().filter(|_| controller.remote().is_none())?;
        let decisive = review.decisive().filter(|it| controller.is_here(it.played.mark));
        let missed = Mark::BOTH.into_iter().filter_map(|mark| self.missed_win(mark, controller));
        let lesson = decisive.or(missed.min_by_key(|mistake| mistake.played.number))?;
        (controller.game().moves().len() + 1 >= lesson.played.number).then_some(lesson)
    }

    /// How many more undos lead to the turn on which that mistake was made.
    pub fn undos_to_lesson(&self, controller: &Controller) -> Option<usize> {
        let game = controller.game();
        let since = game.board().history().skip(self.lesson(controller)?.played.number - 1);
        let resignation = usize::from(game.resigned().is_some());
        Some(since.filter(|played| controller.is_here(played.mark)).count() + resignation)
    }

    /// That mistake, once undo has walked back to it.
    pub fn lesson_reached(&self, controller: &Controller) -> Option<&Mistake> {
        self.lesson(controller).filter(|_| self.undos_to_lesson(controller) == Some(0))
    }
}
