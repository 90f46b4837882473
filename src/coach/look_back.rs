//! Stepping through a game, and trying other moves, without changing it.

use std::collections::BTreeMap;
use std::ops::ControlFlow::Continue;

use super::{Answer, Job};
use crate::engine::{Analysis, Chance, Mistake, Review, Value};
use crate::game::{Board, Game, Move, MoveError, Rules, Square};

pub struct LookBack {
    game: Game,
    /// The position shown: some of the game's moves, and then perhaps a variation.
    board: Board,
    review: Option<Review>,
    /// One for each position of the game. They fill in while the review is made.
    chances: Vec<Option<Chance>>,
    /// By the moves that lead to the position.
    studies: BTreeMap<Vec<Square>, Study>,
    /// Once the player has chosen a position, a review that comes late does not change it.
    has_moved: bool,
}

struct Study {
    analysis: Analysis,
    /// `None` once the search is over.
    round: Option<u8>,
}

/// A move that has left two ways to win, of which only one can be blocked.
pub struct Fork {
    pub played: Move,
    pub threats: Vec<Square>,
    pub lines: Vec<Vec<Square>>,
}

impl LookBack {
    /// At the deciding mistake, or else the latest position. `review` saves a search.
    pub fn new(game: &Game, review: Option<&Review>) -> Self {
        let mut look_back = Self {
            game: game.clone(),
            board: game.board().clone(),
            review: None,
            chances: vec![None; game.moves().len() + 1],
            studies: BTreeMap::new(),
            has_moved: false,
        };
        if let Some(review) = review {
            look_back.take_review(review.clone());
        }
        look_back.search_if_small();
        look_back
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn review(&self) -> Option<&Review> {
        self.review.as_ref()
    }

    /// One for each position of the game: what a study has proven, or else the review's.
    pub fn chances(&self) -> Vec<Option<Chance>> {
        let proven = |played: usize| {
            let moves = &self.game.moves()[..played];
            let own = self.studies.get(moves).and_then(|it| Chance::proven(it.analysis.value));
            own.or_else(|| Chance::proven(self.value_of_last(moves)?))
        };
        self.chances
            .iter()
            .enumerate()
            .map(|(played, &reviewed)| proven(played).or(reviewed))
            .collect()
    }

    /// How many of the game's own moves are on the board.
    pub fn shown(&self) -> usize {
        self.board
            .moves()
            .iter()
            .zip(self.game.moves())
            .take_while(|(it, played)| it == played)
            .count()
    }

    /// The moves on the board that were not played in the game.
    pub fn variation(&self) -> &[Square] {
        &self.board.moves()[self.shown()..]
    }

    pub fn analysis(&self) -> Option<&Analysis> {
        self.studies.get(self.board.moves()).map(|study| &study.analysis)
    }

    pub fn is_searching(&self) -> bool {
        self.studies.get(self.board.moves()).is_none_or(|study| study.round.is_some())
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

    /// The positions in which mistakes were made, by the number of moves before each.
    pub fn turning_points(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.review.iter().flat_map(|review| &review.mistakes).map(|it| it.played.number - 1)
    }

    /// The faults of the move that was played from the position shown.
    pub fn mistakes_ahead(&self) -> Vec<&Mistake> {
        let all = self.review.iter().flat_map(|review| &review.mistakes);
        all.filter(|it| self.variation().is_empty() && it.played.number == self.shown() + 1)
            .collect()
    }

    /// The fork that stands in the position shown.
    pub fn fork(&self) -> Option<Fork> {
        let (board, played) = (&self.board, self.board.last_move()?);
        let threats = board.threats(played.mark);
        if threats.len() < 2 || !board.threats(board.turn()).is_empty() {
            return None;
        }
        let line_through = |&threat: &Square| {
            let is_ready =
                |square: &Square| *square == threat || board.mark_at(*square) == Some(played.mark);
            board.rules().lines().map(Vec::from_iter).find(|line| line.iter().all(is_ready))
        };
        Some(Fork { played, lines: threats.iter().filter_map(line_through).collect(), threats })
    }

    /// The searches that should be running now.
    pub fn jobs(&self) -> Vec<Job> {
        let review = self.review.is_none().then(|| Job::Review(self.game.clone()));
        let study = self.is_searching().then(|| Job::Study(self.board.clone(), self.known_value()));
        review.into_iter().chain(study).collect()
    }

    /// Takes an answer to one of [`Self::jobs`].
    pub fn accept(&mut self, answer: Answer) {
        match answer {
            Answer::Studied(round, analysis) => {
                // A search starts afresh when its position comes back, and must first catch up.
                let known = self.studies.get(self.board.moves()).and_then(|study| study.round);
                if round.is_none() || round > known {
                    self.studies.insert(self.board.moves().to_vec(), Study { analysis, round });
                }
            }
            Answer::Chances(chances) => self.chances = chances,
            Answer::Review(review) => self.take_review(review),
            Answer::Hint(_) | Answer::Values(_) => {}
        }
    }

    /// What the study of the position before says of the last of these moves.
    fn value_of_last(&self, moves: &[Square]) -> Option<Value> {
        let (last, before) = moves.split_last()?;
        let opener = self.board.opener();
        let mover = if before.len() % 2 == 0 { opener } else { opener.opponent() };
        Some(self.studies.get(before)?.analysis.moves.get(last)?.value(mover))
    }

    /// What is proven of the position shown, other than by its own study.
    fn known_value(&self) -> Value {
        match self.chances[self.shown()].filter(|_| self.variation().is_empty()) {
            Some(Chance::Win(mark)) => Value::Win(mark),
            _ => self.value_of_last(self.board.moves()).unwrap_or(Value::Unknown),
        }
    }

    fn take_review(&mut self, review: Review) {
        if let Some(decisive) = review.decisive().filter(|_| !self.has_moved) {
            self.board = self.game.board().at(decisive.played.number - 1);
        }
        self.chances = review.chances.iter().copied().map(Some).collect();
        self.review = Some(review);
    }

    fn show(&mut self, board: Board) {
        (self.board, self.has_moved) = (board, true);
        self.search_if_small();
    }

    /// All of 3x3 takes less time than a frame, and so need not flicker in after one.
    fn search_if_small(&mut self) {
        while let Some(job) = self.jobs().first().filter(|_| self.board.rules() == Rules::CLASSIC) {
            self.accept(job.run(&mut |_| Continue(()), &mut drop));
        }
    }
}
