//! A match between two named players: the game in progress, its history, and the score.

use super::name::tell_apart;
use super::{Board, Mark, MoveError, Name, Names, PerMark, Rules, Square, Status};

/// The state machine behind every front end: a series of games between two players.
///
/// ```
/// use tictactoe::{Game, Mark, MoveError, Rules, Status};
///
/// let rules = Rules::default();
/// let mut game = Game::new(rules, Mark::X);
/// game.set_names("Ann".parse()?, "Bob".parse()?);
///
/// let centre = rules.parse_square("b2")?;
/// game.play(centre)?;
/// assert_eq!(game.play(centre), Err(MoveError::Taken(centre)));
///
/// for name in ["b1", "a1", "c1", "c3"] {
///     game.play(rules.parse_square(name)?)?;
/// }
/// assert_eq!(game.status(), Status::Won(Mark::X));
/// assert_eq!(game.name(Mark::X), "Ann");
///
/// assert!(game.replay());
/// assert_eq!(game.status(), Status::Turn(Mark::O));
/// assert_eq!(game.score().wins(Mark::X), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    board: Board,
    /// Moves taken back, the next to redo last.
    undone: Vec<Square>,
    names: Names,
    earlier_games: Score,
}

/// A move that has been played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    /// From 1, counting both sides' moves.
    pub number: usize,
    pub mark: Mark,
    pub square: Square,
}

impl Game {
    /// An empty board, with `opener` to move and the players called `Player X` and `Player O`.
    pub fn new(rules: Rules, opener: Mark) -> Self {
        Self {
            board: Board::new(rules, opener),
            undone: Vec::new(),
            names: tell_apart(&PerMark::default()),
            earlier_games: Score::default(),
        }
    }

    /// Names the players. Two equal names become `Ann X` and `Ann O`.
    pub fn set_names(&mut self, x: Name, o: Name) {
        self.names = tell_apart(&PerMark::new(x, o));
    }

    /// What the player of `mark` is called.
    pub fn name(&self, mark: Mark) -> &str {
        &self.names[mark]
    }

    /// The board's size and the length of a winning line.
    pub fn rules(&self) -> Rules {
        self.board.rules()
    }

    /// The side that moves first in this game.
    pub fn opener(&self) -> Mark {
        self.board.opener()
    }

    /// This game's moves, in order.
    pub fn moves(&self) -> &[Square] {
        self.board.moves()
    }

    /// The mark on a square, if it has one.
    pub fn mark_at(&self, square: Square) -> Option<Mark> {
        self.board.mark_at(square)
    }

    /// Whose turn it is, or how the game ended.
    pub fn status(&self) -> Status {
        self.board.status()
    }

    /// The squares of each winning line, from end to end. One move can complete several.
    pub fn winning_lines(&self) -> Vec<Vec<Square>> {
        self.board.winning_lines().collect()
    }

    /// The results so far, with this game's if it is over.
    pub fn score(&self) -> Score {
        let mut score = self.earlier_games;
        match self.status() {
            Status::Turn(_) => {}
            Status::Won(mark) => score.wins[mark] += 1,
            Status::Draw => score.draws += 1,
        }
        score
    }

    /// Puts the next mark on `square`, and forgets any moves that were undone.
    ///
    /// # Errors
    ///
    /// The move is not legal. Nothing has changed, and it is still the same player's turn.
    pub fn play(&mut self, square: Square) -> Result<(), MoveError> {
        self.board.play(square)?;
        self.undone.clear();
        Ok(())
    }

    /// Takes back this game's last move, if it has one, and returns its square.
    pub fn undo(&mut self) -> Option<Square> {
        let square = self.board.take_back()?;
        self.undone.push(square);
        Some(square)
    }

    /// Plays the move that was last undone, if there is one, and returns its square.
    pub fn redo(&mut self) -> Option<Square> {
        let square = self.undone.pop()?;
        self.board.play(square).ok().map(|()| square)
    }

    /// Starts the next game, which the other side opens.
    ///
    /// Returns `false`, and changes nothing, if this game is not over.
    pub fn replay(&mut self) -> bool {
        if !self.is_over() {
            return false;
        }
        self.earlier_games = self.score();
        self.board = Board::new(self.rules(), self.opener().opponent());
        self.undone.clear();
        true
    }

    pub(crate) fn is_over(&self) -> bool {
        !matches!(self.status(), Status::Turn(_))
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn names(&self) -> &Names {
        &self.names
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// This game's place in the match, from 1.
    pub(crate) fn number(&self) -> u64 {
        let Score { wins, draws } = self.earlier_games;
        wins[Mark::X] + wins[Mark::O] + draws + 1
    }

    pub(crate) fn last_move(&self) -> Option<Move> {
        self.history().next_back()
    }

    pub(crate) fn history(&self) -> impl DoubleEndedIterator<Item = Move> {
        self.moves().iter().enumerate().map(|(played, &square)| Move {
            number: played + 1,
            mark: self.board.mover(played),
            square,
        })
    }
}

impl Default for Game {
    /// The classic game, with X to move.
    fn default() -> Self {
        Self::new(Rules::default(), Mark::X)
    }
}

/// The results of a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    wins: PerMark<u64>,
    draws: u64,
}

impl Score {
    /// The games won by the player of `mark`.
    pub fn wins(&self, mark: Mark) -> u64 {
        self.wins[mark]
    }

    /// The games drawn.
    pub fn draws(&self) -> u64 {
        self.draws
    }
}
