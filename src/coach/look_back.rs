//! Stepping through a game without changing it, while its values and mistakes are found.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::{Answer, Job};
use crate::engine::{
    Analysis, Mistake, Review, {self},
};
use crate::game::{Board, Game, Rules};

/// A few seconds' search in all, after which the program is idle again.
const MOST_ROUNDS: u8 = 4;

pub struct LookBack {
    game: Game,
    /// The position shown.
    board: Board,
    review: Option<Review>,
    /// For each number of moves played: the rounds searched, and what they found.
    values: BTreeMap<usize, (u8, Analysis)>,
}

impl LookBack {
    /// At the latest position. `review` saves a search, if the game has one already.
    pub fn new(game: &Game, review: Option<&Review>) -> Self {
        let (board, review) = (game.board().clone(), review.cloned());
        let mut look_back = Self { game: game.clone(), board, review, values: BTreeMap::new() };
        look_back.go_to(usize::MAX);
        look_back
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// How many moves have been played in the position shown.
    pub fn shown(&self) -> usize {
        self.board.moves().len()
    }

    pub fn go_to(&mut self, moves: usize) {
        self.board = self.game.board().at(moves);
        // All of 3x3 takes less time than a frame, and so need not flicker in after one.
        if self.board.rules() == Rules::CLASSIC {
            let values = engine::values(&self.board, 1, &mut |_| ControlFlow::Continue(()));
            self.values.insert(self.shown(), (1, values));
        }
    }

    pub fn values(&self) -> Option<&Analysis> {
        self.values.get(&self.shown()).map(|(_, values)| values)
    }

    pub fn review(&self) -> Option<&Review> {
        self.review.as_ref()
    }

    /// The faults of the move that was just played or, if it had none, of the next.
    pub fn mistakes(&self) -> Vec<&Mistake> {
        let of = |number: usize| {
            let all = self.review.iter().flat_map(|review| &review.mistakes);
            Vec::from_iter(all.filter(|mistake| mistake.played.number == number))
        };
        Some(of(self.shown()))
            .filter(|last| !last.is_empty())
            .unwrap_or_else(|| of(self.shown() + 1))
    }

    pub fn due(&self) -> Vec<Job> {
        let rounds = match self.values.get(&self.shown()) {
            Some((rounds, values)) if values.is_complete() || *rounds == MOST_ROUNDS => None,
            Some((rounds, _)) => Some(rounds + 1),
            None => Some(1),
        };
        let values = rounds.map(|rounds| Job::Values { board: self.board.clone(), rounds });
        let review = self.review.is_none().then(|| Job::Review(self.game.clone()));
        values.into_iter().chain(review).collect()
    }

    /// Takes the answer to one of the jobs that are due.
    pub fn accept(&mut self, answer: Answer) {
        match answer {
            Answer::Values(values) => {
                let rounds = self.values.get(&self.shown()).map_or(1, |(rounds, _)| rounds + 1);
                self.values.insert(self.shown(), (rounds, values));
            }
            Answer::Review(review) => self.review = Some(review),
            Answer::Hint(_) | Answer::Chances(_) => {}
        }
    }
}
