//! Stepping through a game, and trying other moves, without changing it.

use std::ops::ControlFlow::Continue;

use super::{Answer, Coach, Job};
use crate::engine::{Analysis, Mistake, Review};
use crate::game::{Board, Game, MoveError, Rules, Square};
use crate::runtime::worker::Job as _;

pub struct LookBack {
    pub game: Game,
    pub coach: Coach,
    /// The position shown: some of the game's moves, and then perhaps a variation.
    board: Board,
    /// Once the player has chosen a position, a review that comes late does not change it.
    has_moved: bool,
}

impl LookBack {
    /// It opens at the deciding mistake, or else at the latest position.
    pub fn new(game: Game, coach: Coach) -> Self {
        let mut look_back = Self { board: game.board().clone(), game, coach, has_moved: false };
        look_back.open_at_mistake();
        look_back.search_if_small();
        look_back
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn review(&self) -> Option<&Review> {
        self.coach.review(&self.game)
    }

    pub fn analysis(&self) -> Option<&Analysis> {
        self.coach.first_look(&self.board)
    }

    /// How many of the game's own moves are on the board.
    pub fn shown(&self) -> usize {
        let pairs = self.board.moves().iter().zip(self.game.moves());
        pairs.take_while(|(shown, played)| shown == played).count()
    }

    /// Whether moves are on the board that were not played in the game.
    pub fn is_variation(&self) -> bool {
        self.shown() < self.board.moves().len()
    }

    /// The mistake that was made in the position shown.
    pub fn mistake_ahead(&self) -> Option<&Mistake> {
        if self.is_variation() { None } else { self.review()?.mistake_at(self.shown() + 1) }
    }

    /// The positions that tell the game's story, by their number of moves: the one before each
    /// mistake, the fork, and the end.
    pub fn moments(&self) -> Vec<usize> {
        let mut moments = vec![self.game.moves().len()];
        if let Some(review) = self.review() {
            moments.extend(review.mistakes.iter().map(|mistake| mistake.played.number - 1));
            moments.extend(review.fork().map(|board| board.moves().len()));
        }
        moments.sort_unstable();
        moments
    }

    pub fn go_to(&mut self, moves: usize) {
        self.show(self.game.board().at(moves));
    }

    pub fn step_back(&mut self) {
        self.show(self.board.at(self.board.moves().len().saturating_sub(1)));
    }

    /// Tries a move for whichever side is to move.
    pub fn play(&mut self, square: Square) -> Result<(), MoveError> {
        let mut board = self.board.clone();
        board.play(square)?;
        self.show(board);
        Ok(())
    }

    /// The searches that should be running now.
    pub fn jobs(&self) -> Vec<Job> {
        let review = self.coach.job_to_review(&self.game);
        let mut jobs: Vec<Job> =
            review.into_iter().chain(self.coach.job_to_judge(&self.board)).collect();
        jobs.dedup();
        jobs
    }

    pub fn accept(&mut self, answer: Answer) {
        self.coach.accept(answer);
        self.open_at_mistake();
    }

    fn open_at_mistake(&mut self) {
        let Some(review) = self.review() else { return };
        if let Some(mistake) = review.decisive().or(review.mistakes.first())
            && self.game.is_over()
            && !self.has_moved
            && self.coach.job_to_review(&self.game).is_none()
        {
            self.board = self.game.board().at(mistake.played.number - 1);
            self.has_moved = true;
        }
    }

    fn show(&mut self, board: Board) {
        self.board = board;
        self.has_moved = true;
        self.search_if_small();
    }

    /// All of 3x3 takes less time than a frame, and so need not flicker in after one.
    fn search_if_small(&mut self) {
        while self.board.rules() == Rules::CLASSIC
            && let Some(job) = self.jobs().first()
            && let Some(answer) = job.run(&mut |_| Continue(()), &mut drop)
        {
            self.accept(answer);
        }
    }
}
