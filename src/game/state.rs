//! A match between two named players: the game in progress, its history, and the score.

use super::name::tell_apart;
use super::{
    Board, Mark, MoveError, Name, Names, PerMark, Place, Rules, Score, Square, Status, Variant,
};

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
    concession: Option<Concession>,
    names: Names,
    earlier_games: Score,
}

/// A way for a game to end while the board still has moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Concession {
    Resigned(Mark),
    AgreedDraw,
}

impl Game {
    /// An empty board, with `opener` to move and the players called `Player X` and `Player O`.
    pub fn new(rules: Rules, opener: Mark) -> Self {
        Self {
            board: Board::new(rules, opener),
            undone: Vec::new(),
            concession: None,
            names: tell_apart(&PerMark::default()),
            earlier_games: Score::default(),
        }
    }

    /// Names the players. Two names that differ only in case, or not at all, become `Ann X` and
    /// `Ann O`.
    pub fn set_names(&mut self, x: Name, o: Name) {
        self.names = tell_apart(&PerMark::new(x, o));
    }

    /// What the player of `mark` is called.
    pub fn name(&self, mark: Mark) -> &str {
        &self.names[mark]
    }

    /// Which game is played.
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
        match self.concession {
            Some(Concession::Resigned(loser)) if !self.board.is_dead() => {
                Status::Won(loser.opponent())
            }
            Some(Concession::Resigned(_) | Concession::AgreedDraw) => Status::Draw,
            None => self.board.status(),
        }
    }

    /// Whether this game has been won or drawn.
    pub fn is_over(&self) -> bool {
        !matches!(self.status(), Status::Turn(_))
    }

    /// On Ultimate, who has taken the small board with this number, from 1 to 9.
    ///
    /// ```
    /// use tictactoe::{Game, Mark, Rules};
    ///
    /// let rules = Rules::ultimate();
    /// let mut game = Game::new(rules, Mark::X);
    /// for name in ["5-1", "1-5", "5-2", "2-5", "5-3"] {
    ///     game.play(rules.parse_square(name)?)?;
    /// }
    /// assert_eq!(game.small_board_owner(5), Some(Mark::X));
    /// assert_eq!(game.playable_boards(), [3]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn small_board_owner(&self, number: u8) -> Option<Mark> {
        self.board.owner(Place::from_number(number)?)
    }

    /// On Ultimate, the numbers of the small boards that may be played now. There are none once the
    /// game is over, or in any other game.
    pub fn playable_boards(&self) -> Vec<u8> {
        match self.board.variant() {
            Variant::Ultimate(board) if !self.is_over() => {
                board.playable().map(Place::number).collect()
            }
            Variant::Ultimate(_) | Variant::Lines(_) => Vec::new(),
        }
    }

    /// The squares that may be played now, in reading order. None once the game is over.
    ///
    /// ```
    /// use tictactoe::{Game, Mark, MoveError, Rules};
    ///
    /// let rules = Rules::ultimate();
    /// let mut game = Game::new(rules, Mark::X);
    /// game.play(rules.parse_square("5-3")?)?;
    /// assert_eq!(game.legal_moves().len(), 9);
    /// assert_eq!(game.play(rules.parse_square("a1")?), Err(MoveError::MustPlayIn(3)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn legal_moves(&self) -> Vec<Square> {
        if self.concession.is_some() { Vec::new() } else { self.board.legal_moves() }
    }

    /// The squares of each winning line, from end to end. One move can complete several. On
    /// Ultimate a line has nine squares: the three that won each of its boards.
    pub fn winning_lines(&self) -> Vec<Vec<Square>> {
        self.board.winning_lines()
    }

    /// The results so far, with this game's if it is over.
    pub fn score(&self) -> Score {
        self.earlier_games.with(self.status())
    }

    /// Puts the next mark on `square`, and forgets any moves that were undone.
    ///
    /// # Errors
    ///
    /// The move is not legal. Nothing has changed, and it is still the same player's turn.
    pub fn play(&mut self, square: Square) -> Result<(), MoveError> {
        if self.concession.is_some() {
            return Err(MoveError::GameOver);
        }
        self.board.play(square)?;
        self.undone.clear();
        Ok(())
    }

    /// Takes back this game's last move, if it has one, and returns its square.
    ///
    /// ```
    /// let mut game = tictactoe::Game::default();
    /// let square = game.legal_moves()[0];
    /// game.play(square)?;
    /// assert_eq!(game.undo(), Some(square));
    /// assert_eq!(game.redo(), Some(square));
    /// # Ok::<(), tictactoe::MoveError>(())
    /// ```
    pub fn undo(&mut self) -> Option<Square> {
        self.concession = None;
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
        self.concession = None;
        true
    }

    /// Gives the other side the game or, if nobody can win it, ends it as a draw.
    pub(crate) fn resign(&mut self, mark: Mark) -> Result<(), MoveError> {
        self.concede(Concession::Resigned(mark))
    }

    pub(crate) fn agree_draw(&mut self) -> Result<(), MoveError> {
        self.concede(Concession::AgreedDraw)
    }

    fn concede(&mut self, concession: Concession) -> Result<(), MoveError> {
        if self.is_over() {
            return Err(MoveError::GameOver);
        }
        self.concession = Some(concession);
        self.undone.clear();
        Ok(())
    }

    pub(crate) fn resigned(&self) -> Option<Mark> {
        match self.concession? {
            Concession::Resigned(mark) => Some(mark),
            Concession::AgreedDraw => None,
        }
    }

    pub(crate) fn is_agreed_draw(&self) -> bool {
        self.concession == Some(Concession::AgreedDraw)
    }

    /// Takes back a resignation or an agreed draw, and says whether there was one.
    pub(crate) fn take_back_concession(&mut self) -> bool {
        self.concession.take().is_some()
    }

    /// Whether to say that nobody can win. On 3x3 the end is too near for that to help.
    pub(crate) fn is_dead(&self) -> bool {
        self.rules() != Rules::CLASSIC && !self.is_over() && self.board.is_dead()
    }

    /// The score before this game.
    pub(crate) fn earlier_games(&self) -> Score {
        self.earlier_games
    }

    pub(crate) fn with_earlier_games(self, earlier_games: Score) -> Self {
        Self { earlier_games, ..self }
    }

    /// Whether two games are at the same point of a match, whatever the players are called.
    pub(crate) fn is_level_with(&self, other: &Self) -> bool {
        (&self.board, self.concession, self.earlier_games)
            == (&other.board, other.concession, other.earlier_games)
    }

    /// The same game of the match, before its first move.
    pub(crate) fn restarted(&self) -> Self {
        Self { board: self.board.at(0), undone: Vec::new(), concession: None, ..self.clone() }
    }

    /// Whether anything has happened in this game.
    pub(crate) fn has_begun(&self) -> bool {
        !self.moves().is_empty() || self.is_over()
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn names(&self) -> &Names {
        &self.names
    }

    /// A first game, at a position.
    pub(crate) fn from_board(board: Board) -> Self {
        Self { board, ..Self::default() }
    }

    /// This game's place in the match, from 1.
    pub(crate) fn number(&self) -> u64 {
        self.earlier_games.games() + 1
    }
}

impl Default for Game {
    /// The classic game, with X to move.
    fn default() -> Self {
        Self::new(Rules::default(), Mark::X)
    }
}
