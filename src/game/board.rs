//! One position: the marks, whose turn it is, and whether the game is over.

use std::{error, fmt};

use super::{Mark, Rules, Square};

/// Where a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// This side moves next.
    Turn(Mark),
    /// This side has made a line.
    Won(Mark),
    /// The board is full, with no line.
    Draw,
}

/// A position that legal play has reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    rules: Rules,
    opener: Mark,
    marks: Vec<Option<Mark>>,
    moves: Vec<Square>,
}

impl Board {
    pub fn new(rules: Rules, opener: Mark) -> Self {
        Self { rules, opener, marks: vec![None; rules.area()], moves: Vec::new() }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn opener(&self) -> Mark {
        self.opener
    }

    pub fn moves(&self) -> &[Square] {
        &self.moves
    }

    /// The side that moves once `played` moves have been made.
    pub fn mover(&self, played: usize) -> Mark {
        if played.is_multiple_of(2) { self.opener } else { self.opener.opponent() }
    }

    pub fn mark_at(&self, square: Square) -> Option<Mark> {
        self.rules.contains(square).then(|| self.marks[self.rules.index(square)])?
    }

    pub fn status(&self) -> Status {
        let next = self.mover(self.moves.len());
        if self.winning_lines().next().is_some() {
            Status::Won(next.opponent())
        } else if self.moves.len() == self.rules.area() {
            Status::Draw
        } else {
            Status::Turn(next)
        }
    }

    /// Each winning line, from end to end. Play stops at a line, so all hold the last move.
    pub fn winning_lines(&self) -> impl Iterator<Item = Vec<Square>> {
        Rules::DIRECTIONS.into_iter().filter_map(|(right, down)| {
            let start = self.run(*self.moves.last()?, (-right, -down)).last()?;
            let line = || self.run(start, (right, down));
            (line().count() >= usize::from(self.rules.line_length())).then(|| line().collect())
        })
    }

    /// The squares from `start` for as long as they hold the same mark.
    fn run(&self, start: Square, direction: (i8, i8)) -> impl Iterator<Item = Square> {
        let mark = self.mark_at(start);
        self.rules.ray(start, direction).take_while(move |&square| self.mark_at(square) == mark)
    }

    pub fn play(&mut self, square: Square) -> Result<(), MoveError> {
        let Status::Turn(mark) = self.status() else {
            return Err(MoveError::GameOver);
        };
        if !self.rules.contains(square) {
            return Err(MoveError::OffBoard(square));
        }
        if self.mark_at(square).is_some() {
            return Err(MoveError::Taken(square));
        }
        self.marks[self.rules.index(square)] = Some(mark);
        self.moves.push(square);
        Ok(())
    }

    pub fn take_back(&mut self) -> Option<Square> {
        let square = self.moves.pop()?;
        self.marks[self.rules.index(square)] = None;
        Some(square)
    }
}

/// Why a move is not legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveError {
    /// The square holds a mark.
    Taken(Square),
    /// The square belongs to a larger board.
    OffBoard(Square),
    /// The game has been won or drawn.
    GameOver,
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Taken(square) => write!(f, "{square} is already taken"),
            Self::OffBoard(square) => write!(f, "{square} is off the board"),
            Self::GameOver => write!(f, "the game is over"),
        }
    }
}

impl error::Error for MoveError {}
