//! A *view* is what lies within a line's length of a free square, along one row, column or diagonal.
//! It decides the square's [`Pattern`] there, and picks a row of the network.

use super::pattern::Pattern;
use crate::game::{Mark, PerMark};

/// The number of a row of the network.
pub type RowNumber = u16;

/// The row of a view with no mark in it, which is all zeros.
pub const BLANK: RowNumber = 0;
/// Four squares, each free or either side's, or fewer and then the edge.
const HALF_VIEWS: usize = 81 + 27 + 9 + 3 + 1;
/// With five in a line each view has its own row. Other boards have one for each two patterns.
pub const VIEW_ROWS: usize = 1 + HALF_VIEWS * (HALF_VIEWS + 1) / 2;
pub const PAIR_ROWS: usize = 1 + Pattern::ALL.len().pow(2);

/// The squares that each side holds or could still mark, a bit for each, with the free square in the
/// middle. X has the low half of the word. A square that neither side has is off the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct View(pub u64);

impl View {
    /// The bit of a side's first square.
    pub const fn start(side: Mark) -> u32 {
        u32::BITS * side as u32
    }

    fn usable(self, side: Mark) -> u64 {
        self.0 >> Self::start(side) & u64::from(u32::MAX)
    }

    pub fn free(self) -> u64 {
        self.usable(Mark::X) & self.usable(Mark::O)
    }

    pub fn marks(self, side: Mark) -> u64 {
        self.usable(side) & !self.usable(side.opponent())
    }

    pub fn pattern(self, side: Mark, length: u8) -> Pattern {
        Pattern::of(self.marks(side), !self.usable(side), length)
    }

    /// The squares on which `side` would threaten to win after a mark in the middle.
    pub fn threats_made(self, side: Mark, length: u8) -> u64 {
        let own = self.marks(side) | 1 << (length - 1);
        let lines = (0..length).map(|start| ((1 << length) - 1) << start);
        let gaps = lines.filter(|line| line & !self.usable(side) == 0).map(|line| line & !own);
        gaps.filter(|gap| gap.is_power_of_two()).fold(0, |all, gap| all | gap)
    }

    /// A view and its mirror image have the same row.
    pub fn row(self, side: Mark, length: u8) -> RowNumber {
        if self.usable(Mark::X) == self.usable(Mark::O) {
            return BLANK;
        }
        if length != 5 {
            return self.pair_row(side, length);
        }
        let left = self.half(side, [3, 2, 1, 0]);
        let right = self.half(side, [5, 6, 7, 8]);
        let low = left.min(right);
        let high = left.max(right);
        (1 + high * (high + 1) / 2 + low) as RowNumber
    }

    pub fn pair_row(self, side: Mark, length: u8) -> RowNumber {
        let [own, other] = [side, side.opponent()].map(|side| self.pattern(side, length) as usize);
        (1 + own * Pattern::ALL.len() + other) as RowNumber
    }

    /// The squares as far as the edge, as a number in base 3 whose digits are 1, 2 and 3.
    fn half(self, side: Mark, bits: [u8; 4]) -> usize {
        let is_usable = |side: Mark, bit: u8| (self.usable(side) >> bit & 1) as usize;
        let digits = bits.map(|bit| is_usable(side, bit) + 2 * is_usable(side.opponent(), bit));
        digits
            .into_iter()
            .take_while(|&digit| digit > 0)
            .fold(0, |number, digit| 3 * number + digit)
    }
}

/// What a view means to each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(8))]
pub struct Reading {
    pub rows: PerMark<RowNumber>,
    pub patterns: PerMark<Pattern>,
    pub pressures: PerMark<u8>,
}

impl Reading {
    pub const NOTHING: Self = Self {
        rows: PerMark::new(BLANK, BLANK),
        patterns: PerMark::new(Pattern::Dead, Pattern::Dead),
        pressures: PerMark::new(0, 0),
    };

    #[cold]
    fn new(view: View, length: u8) -> Self {
        let patterns = PerMark::from_fn(|side| view.pattern(side, length));
        let pressures = PerMark::from_fn(|side| patterns[side].pressure());
        let rows = PerMark::from_fn(|side| view.row(side, length));
        Self { rows, patterns, pressures }
    }
}

/// A game shows few different views, so their readings are remembered.
pub struct ViewCache {
    readings: Box<[(View, Reading); Self::SIZE]>,
    length: u8,
}

impl ViewCache {
    const SIZE: usize = 1 << 14;

    pub fn new(length: u8) -> Self {
        // No real view is all off the board.
        let readings = vec![(View(0), Reading::NOTHING); Self::SIZE].try_into();
        Self { readings: readings.unwrap_or_else(|_| unreachable!("it has that size")), length }
    }

    pub fn read(&mut self, view: View) -> Reading {
        let hash = view.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - Self::SIZE.ilog2());
        let (known, reading) = &mut self.readings[hash as usize];
        if *known != view {
            (*known, *reading) = (view, Reading::new(view, self.length));
        }
        *reading
    }
}
