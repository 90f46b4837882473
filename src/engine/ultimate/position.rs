//! An Ultimate position, small enough to be copied for each move and never taken back.

use super::small::{self, Code, Facts, Places, Small, completions, members};
use crate::engine::table::{Key, key_of};
use crate::game::{Mark, PerMark, Place, Square};

/// A square as a board and a box, each an index from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell(pub u8);

impl Cell {
    fn new(board: usize, inner: usize) -> Self {
        Self((board << 4 | inner) as u8)
    }

    pub fn of(square: Square) -> Self {
        Self::new(square.board().index(), square.inner().index())
    }

    pub fn square(self) -> Square {
        Place::ALL[self.board()].square(Place::ALL[self.inner()])
    }

    pub fn board(self) -> usize {
        self.index() >> 4
    }

    pub fn inner(self) -> usize {
        self.index() & 15
    }

    fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy)]
pub struct Position {
    table: &'static [Small],
    boards: [Code; 9],
    won: PerMark<Places>,
    /// The boards that a side could take with one mark.
    pub takeable: PerMark<Places>,
    /// The boards that a side holds, or could still take.
    winnable: PerMark<Places>,
    pub open: Places,
    /// The boards that may be played now.
    pub playable: Places,
    free_squares: u8,
    pub turn: Mark,
    /// Whether the last move won the game.
    pub is_lost: bool,
}

impl Position {
    pub fn new(opener: Mark) -> Self {
        Self {
            table: Small::table(),
            boards: [Code::default(); 9],
            won: PerMark::default(),
            takeable: PerMark::default(),
            winnable: PerMark::new(small::ALL, small::ALL),
            open: small::ALL,
            free_squares: 81,
            playable: small::ALL,
            turn: opener,
            is_lost: false,
        }
    }

    pub fn code(&self, board: usize) -> Code {
        self.boards[board]
    }

    /// As the side to move sees them.
    pub fn facts(&self, board: usize) -> Facts {
        self.small(board).facts[self.turn]
    }

    pub fn small(&self, board: usize) -> &Small {
        &self.table[usize::from(self.boards[board].0)]
    }

    #[inline(always)]
    pub fn after(&self, cell: Cell) -> Self {
        let mover = self.turn;
        let board = cell.board();
        let bit = 1 << cell.board();
        let mut next = Self { turn: mover.opponent(), ..*self };
        if self.takes(cell, mover) {
            next.boards[board] = Code::won_by(mover);
            next.is_lost = completions(self.won[mover]) & bit != 0;
            next.won[mover] |= bit;
        } else {
            next.boards[board] = self.boards[board].with(cell.inner(), mover);
        }
        let Small { free, free_count, takes, needs, .. } = *next.small(board);
        next.free_squares -= self.small(board).free_count - free_count;
        let with_board_if = |places: Places, is_in: bool| places & !bit | (bit * u16::from(is_in));
        next.open = with_board_if(self.open, free != 0);
        next.takeable = PerMark::from_fn(|by| with_board_if(self.takeable[by], takes[by] != 0));
        next.winnable =
            PerMark::from_fn(|by| with_board_if(self.winnable[by], needs[by] != Small::NEVER));
        let forced = next.open & 1 << cell.inner();
        next.playable = if forced == 0 { next.open } else { forced };
        next
    }

    /// Whether `mark` there would win its small board.
    pub fn takes(&self, cell: Cell, mark: Mark) -> bool {
        self.small(cell.board()).takes[mark] & 1 << cell.inner() != 0
    }

    /// The board that must be played, unless there is a choice.
    pub fn forced(&self) -> Option<usize> {
        self.playable.is_power_of_two().then(|| self.playable.trailing_zeros() as usize)
    }

    pub fn moves(&self) -> impl Iterator<Item = Cell> {
        members(self.playable).flat_map(|board| {
            members(self.small(board).free).map(move |inner| Cell::new(board, inner))
        })
    }

    /// The boards in which one mark would win a side the game.
    fn deciding_boards(&self, mark: Mark) -> Places {
        self.takeable[mark] & completions(self.won[mark])
    }

    /// A move that wins the game at once.
    pub fn winning_move(&self) -> Option<Cell> {
        let board = members(self.deciding_boards(self.turn) & self.playable).next()?;
        members(self.small(board).takes[self.turn]).next().map(|inner| Cell::new(board, inner))
    }

    /// The free squares in open boards, which no game from here can outlast.
    pub fn free_squares(&self) -> u8 {
        self.free_squares
    }

    pub fn has_a_line_left(&self, mark: Mark) -> bool {
        completions(self.winnable[mark]) & self.winnable[mark] != 0
    }

    /// Whether the game is drawn, or can only end so.
    pub fn is_dead(&self) -> bool {
        !self.has_a_line_left(Mark::X) && !self.has_a_line_left(Mark::O)
    }

    /// The fewest moves in which `mark` could win, with the other side's help.
    pub fn fewest_moves(&self, mark: Mark) -> u8 {
        let needs: [u8; 9] = std::array::from_fn(|board| self.small(board).needs[mark]);
        Place::LINES
            .iter()
            .fold(u8::MAX, |least, &[a, b, c]| least.min(needs[a] + needs[b] + needs[c]))
    }

    /// `question` keeps apart the answers to different questions about one position.
    pub fn key(&self, question: u8) -> Key {
        let pack = |codes: &[Code]| codes.iter().fold(0, |all, code| all << 16 | u64::from(code.0));
        let rest = pack(&self.boards[8..]) << 32
            | u64::from(self.playable) << 16
            | u64::from(question) << 1
            | self.turn as u64;
        key_of(pack(&self.boards[..4]))
            ^ key_of(pack(&self.boards[4..8])).rotate_left(43)
            ^ key_of(rest).rotate_left(86)
    }
}
