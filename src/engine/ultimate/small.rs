//! All that can be known about one small board, worked out once for each of the 3^9.

use std::sync::LazyLock;

use crate::game::{Mark, PerMark, Place};

/// A set of the nine places, a bit for each: boxes of a small board, or boards of the large one.
pub type Places = u16;

pub const ALL: Places = 0x1ff;

/// What the network is told about one small board: a bit for each of so many facts.
pub type Facts = u64;
pub const FACTS: usize = 4 * 9 + 6;

/// The members of a set, as indices.
pub fn members(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut set: u64 = set.into();
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        first
    })
}

fn lines() -> impl Iterator<Item = Places> {
    Place::LINES.into_iter().map(|[a, b, c]| 1 << a | 1 << b | 1 << c)
}

/// The places that would complete a line for whoever holds these, or that complete one already.
pub fn completions(held: Places) -> Places {
    static TABLE: LazyLock<[Places; ALL as usize + 1]> = LazyLock::new(|| {
        let completes = |held: Places, place: usize| {
            lines().any(|line| line & 1 << place != 0 && line & !(held | 1 << place) == 0)
        };
        let of = |held| members(ALL).filter(move |&place| completes(held, place));
        std::array::from_fn(|held| of(held as Places).map(|place| 1 << place).sum())
    });
    TABLE[usize::from(held)]
}

/// A small board as a number in base 3, with a digit for each box: 0 if free, 1 for X, 2 for O.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Code(pub u16);

impl Code {
    const WEIGHTS: [u16; 9] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561];
    const COUNT: u16 = 19_683;

    pub fn with(self, inner: usize, mark: Mark) -> Self {
        Self(self.0 + Self::WEIGHTS[inner] * (1 + mark as u16))
    }

    /// One code stands for every board that `mark` has won, since how no longer matters.
    pub fn won_by(mark: Mark) -> Self {
        Self((Self::COUNT - 1) / 2 * (1 + mark as u16))
    }

    fn held_by(self, mark: Mark) -> Places {
        let holds = |&inner: &usize| self.0 / Self::WEIGHTS[inner] % 3 == 1 + mark as u16;
        (0..9).filter(holds).map(|inner| 1 << inner).sum()
    }
}

#[derive(Clone, Copy)]
pub struct Small {
    /// None once the board is won.
    pub free: Places,
    pub free_count: u8,
    /// The boxes that take the board at once.
    pub takes: PerMark<Places>,
    /// The fewest more marks with which a side could take it, or [`Self::NEVER`].
    pub needs: PerMark<u8>,
    /// What the network is told when a side is to move.
    pub facts: PerMark<Facts>,
}

impl Small {
    /// More than a whole game's moves, yet three of it fit in a byte.
    pub const NEVER: u8 = 80;

    /// Made on first use, so that the plain game never pays for it.
    pub fn table() -> &'static [Self] {
        static TABLE: LazyLock<Vec<Small>> =
            LazyLock::new(|| (0..Code::COUNT).map(Code).map(Small::new).collect());
        &TABLE
    }

    fn new(code: Code) -> Self {
        let held = PerMark::from_fn(|mark| code.held_by(mark));
        let needs = PerMark::from_fn(|mark| {
            let open = lines().filter(|line| line & held[mark.opponent()] == 0);
            open.map(|line| (line & !held[mark]).count_ones() as u8).min().unwrap_or(Self::NEVER)
        });
        let owner = Mark::BOTH.into_iter().find(|&mark| needs[mark] == 0);
        let free = if owner.is_some() { 0 } else { ALL & !(held[Mark::X] | held[Mark::O]) };
        let takes = PerMark::from_fn(|mark| completions(held[mark]) & free);
        let facts = PerMark::from_fn(|mover| {
            let other = mover.opponent();
            let is_open = free != 0;
            let flags = [
                is_open,
                owner == Some(mover),
                owner == Some(other),
                owner.is_none() && !is_open,
                is_open && needs[mover] == Self::NEVER,
                is_open && needs[other] == Self::NEVER,
            ];
            // Once a board is closed, its marks no longer matter.
            let boxes = if is_open {
                [held[mover], held[other], takes[mover], takes[other]]
            } else {
                [0; 4]
            };
            let flags = flags.into_iter().fold(0, |all, flag| all << 1 | u64::from(flag));
            boxes.into_iter().fold(flags, |all, places| all << 9 | u64::from(places))
        });
        Self { free, free_count: free.count_ones() as u8, takes, needs, facts }
    }
}
