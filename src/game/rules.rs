//! Which game is played, and its one text form.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::{fmt, iter};

use super::{Square, trim};

/// Which game is played: a board's size and how many marks in a line win, or else Ultimate.
///
/// The default is the classic game, 3x3 with three in a line.
///
/// ```
/// use tictactoe::Rules;
///
/// assert_eq!("gomoku".parse(), Ok(Rules::new(15, 15, 5)?));
/// assert_eq!("ultimate".parse(), Ok(Rules::ultimate()));
/// assert_eq!(Rules::new(5, 4, 3)?.to_string(), "5x4/3");
/// # Ok::<(), tictactoe::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    width: u8,
    height: u8,
    line_length: u8,
    is_ultimate: bool,
}

impl Rules {
    pub(crate) const CLASSIC: Self = Self::square_board(3, 3);
    pub(crate) const GOMOKU: Self = Self::square_board(15, 5);
    const SIDES: RangeInclusive<u8> = 3..=15;
    /// Right, down, and the two diagonals.
    pub(crate) const DIRECTIONS: [(i8, i8); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

    /// A board of `width` columns and `height` rows, on which `line_length` or more in a line win.
    ///
    /// # Errors
    ///
    /// Each side must be 3 to 15, and the line 3 to the longer side.
    pub fn new(width: u8, height: u8, line_length: u8) -> Result<Self, RulesError> {
        let longest = width.max(height);
        if !Self::SIDES.contains(&width) || !Self::SIDES.contains(&height) {
            Err(RulesError::Side)
        } else if !(3..=longest).contains(&line_length) {
            Err(RulesError::LineLength { longest })
        } else {
            Ok(Self { width, height, line_length, is_ultimate: false })
        }
    }

    /// Ultimate tic-tac-toe: nine small boards, on squares from `a1` to `i9`. A move's place in
    /// its board picks the board of the next move, and three won boards in a line win.
    pub const fn ultimate() -> Self {
        Self { is_ultimate: true, ..Self::square_board(9, 3) }
    }

    /// For the boards that the program itself offers, which need no checking.
    pub(crate) const fn square_board(side: u8, line_length: u8) -> Self {
        Self { width: side, height: side, line_length, is_ultimate: false }
    }

    pub(crate) const fn is_ultimate(self) -> bool {
        self.is_ultimate
    }

    /// The number of columns.
    pub const fn width(self) -> u8 {
        self.width
    }

    /// The number of rows.
    pub const fn height(self) -> u8 {
        self.height
    }

    /// How many marks in a line win.
    pub const fn line_length(self) -> u8 {
        self.line_length
    }

    /// The square at a column and a row, both counted from 0, if the board has one.
    pub fn square(self, column: u8, row: u8) -> Option<Square> {
        (column < self.width && row < self.height).then_some(Square { row, column })
    }

    /// Every square, in reading order.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.height)
            .flat_map(move |row| (0..self.width).map(move |column| Square { row, column }))
    }

    pub(crate) fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// A square's place in reading order, from 0.
    pub(crate) fn index(self, square: Square) -> usize {
        usize::from(square.row) * usize::from(self.width) + usize::from(square.column)
    }

    pub(crate) fn contains(self, square: Square) -> bool {
        self.square(square.column, square.row).is_some()
    }

    pub(crate) fn has_column(self, letter: char) -> bool {
        ('a'..=self.last_square().letter()).contains(&letter.to_ascii_lowercase())
    }

    pub(crate) fn centre(self) -> Square {
        Square { row: (self.height - 1) / 2, column: (self.width - 1) / 2 }
    }

    pub(crate) fn last_square(self) -> Square {
        Square { row: self.height - 1, column: self.width - 1 }
    }

    /// The squares from `start` to the edge of the board.
    pub(crate) fn ray(
        self,
        start: Square,
        direction: (i8, i8),
    ) -> impl Iterator<Item = Square> + Clone {
        iter::successors(Some(start), move |square| square.step(direction, self))
    }

    /// Every run of squares that is just long enough to win at K in a row.
    pub(crate) fn lines(self) -> impl Iterator<Item = impl Iterator<Item = Square> + Clone> {
        let length = usize::from(self.line_length);
        self.squares()
            .flat_map(move |start| Self::DIRECTIONS.map(|way| self.ray(start, way).take(length)))
            .filter(move |line| line.clone().count() == length)
    }

    /// How many rows from the top a row is drawn, and the reverse. Gomoku programs put row 1 at
    /// the bottom, and on 15x15 the full screen and game files do the same.
    pub(crate) fn row_from_top(self, row: u8) -> u8 {
        if (self.width, self.height) == (15, 15) { 14_u8.wrapping_sub(row) } else { row }
    }

    /// Only on 3x3 do squares have box numbers, since only there is each a single key.
    pub(crate) fn has_box_numbers(self) -> bool {
        (self.width, self.height) == (3, 3)
    }

    pub(crate) fn box_number(self, square: Square) -> Option<usize> {
        self.has_box_numbers().then(|| self.index(square) + 1)
    }
}

/// `ultimate`, or `5x4`, or `5x4/3` if the line is not the board's usual one. `gomoku` is read too.
impl FromStr for Rules {
    type Err = ParseRulesError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = trim(text).to_ascii_lowercase();
        match text.split_once('/') {
            Some((board, win)) => Self::from_board(board)?.with_win(win),
            None => Self::from_board(&text),
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.board_and_win() {
            (board, Some(win)) if !self.has_usual_line() => write!(f, "{board}/{win}"),
            (board, _) => f.write_str(&board),
        }
    }
}

impl Rules {
    fn from_board(text: &str) -> Result<Self, ParseRulesError> {
        let sized = || {
            let (width, height) = text.split_once('x')?;
            let width = width.parse().ok()?;
            let height = height.parse().ok()?;
            Self::new(width, height, Self::usual_line_length(width, height)).ok()
        };
        match text {
            "ultimate" => Ok(Self::ultimate()),
            "gomoku" => Ok(Self::GOMOKU),
            _ => sized().ok_or(ParseRulesError::Board),
        }
    }

    /// The same board, with the line length that `win` spells.
    pub(crate) fn with_win(self, win: &str) -> Result<Self, ParseRulesError> {
        if self.is_ultimate {
            return Err(ParseRulesError::WinOnUltimate);
        }
        // What is not a number is refused as 0 is, with the lengths that would work.
        Ok(Self::new(self.width, self.height, trim(win).parse().unwrap_or(0))?)
    }

    /// The values of `--board` and `--win`.
    pub(crate) fn board_and_win(self) -> (String, Option<u8>) {
        if self.is_ultimate {
            return ("ultimate".to_owned(), None);
        }
        (format!("{}x{}", self.width, self.height), Some(self.line_length))
    }

    pub(crate) fn has_usual_line(self) -> bool {
        self.line_length == Self::usual_line_length(self.width, self.height)
    }

    fn usual_line_length(width: u8, height: u8) -> u8 {
        match width.min(height) {
            ..=3 => 3,
            4..=6 => 4,
            _ => 5,
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::CLASSIC
    }
}

/// Why [`Rules::new`] refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// A side is not 3 to 15.
    #[error("each side of the board must be 3 to 15")]
    Side,
    /// The line is shorter than 3, or does not fit on the board.
    #[error("on this board a line must be {} long", lengths(*.longest))]
    LineLength {
        /// The longest line that fits.
        longest: u8,
    },
}

fn lengths(longest: u8) -> String {
    if longest == 3 { "3".to_owned() } else { format!("3 to {longest}") }
}

/// Why text could not be read as [`Rules`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseRulesError {
    /// It names no board.
    #[error("{}, written like 5x4; or use gomoku or ultimate", RulesError::Side)]
    Board,
    /// It gives Ultimate a length of line.
    #[error("Ultimate is always won with three boards in a line, so leave the length out")]
    WinOnUltimate,
    /// Its length of line does not suit its board.
    #[error(transparent)]
    Win(#[from] RulesError),
}
