//! The worth of a position and the appeal of a move, summed from the patterns of the free squares
//! and kept up to date move by move.

use std::sync::LazyLock;

use super::pattern::{Cross, Force, Pattern};
use super::weights::{
    Pairs, {self},
};
use crate::engine::alpha_beta::Score;
use crate::engine::lines::position::{Cell, Cells, Position};
use crate::game::{Mark, PerMark, Rules};

/// What one side's patterns on one square count for.
#[derive(Clone, Copy, Default)]
struct CrossWeights {
    to_move: i16,
    waiting: i16,
    attack: i16,
    defence: i16,
    force: Force,
}

static CROSS_WEIGHTS: LazyLock<Vec<CrossWeights>> = LazyLock::new(|| {
    let mut table = vec![CrossWeights::default(); Cross::INDICES];
    for cross in Cross::all() {
        let pairs = cross.pairs();
        let sum = |weights: &Pairs| {
            let each = pairs.iter().map(|&(a, b)| weights[a as usize][b as usize]);
            each.fold(0, i16::saturating_add)
        };
        table[cross.index()] = CrossWeights {
            to_move: sum(&weights::TO_MOVE),
            waiting: sum(&weights::WAITING),
            attack: sum(&weights::ATTACK),
            defence: sum(&weights::DEFENCE),
            force: cross.force(),
        };
    }
    table
});

/// One side's sums over the free squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Tally {
    to_move: i32,
    waiting: i32,
    by_force: [Cells; Force::COUNT],
}

impl Tally {
    fn count<const SIGN: i32>(&mut self, cell: Cell, weights: CrossWeights) {
        self.to_move += SIGN * i32::from(weights.to_move);
        self.waiting += SIGN * i32::from(weights.waiting);
        self.by_force[weights.force as usize].toggle(cell);
    }
}

/// Where a square lies on one of the rows, columns and diagonals, which are all called tracks.
#[derive(Clone, Copy)]
struct TrackPosition {
    track: usize,
    bit: u8,
}

/// Bits for squares off the board, so that looking past an edge needs no special case.
const MARGIN: u8 = 16;
const TRACKS_PER_DIRECTION: usize = 32;
/// A game shows few different views, so their patterns are remembered, by a hash of this many bits.
const HASH_BITS: u32 = 14;

pub struct Evaluation {
    length: u8,
    /// The step from one cell to the next, in each direction.
    strides: [usize; 4],
    places: Vec<[TrackPosition; 4]>,
    /// The squares of each track that a side cannot use: the other side's, and the margins.
    blocked: Vec<PerMark<u64>>,
    /// A square that is taken keeps the crosses that it had, ready for when it is taken back.
    crosses: Vec<PerMark<Cross>>,
    tallies: PerMark<Tally>,
    overwritten: Vec<(Cell, PerMark<Cross>)>,
    patterns_by_view: Vec<Option<(u64, PerMark<Pattern>)>>,
    table: &'static [CrossWeights],
}

/// What it takes to take a move back.
pub struct Undo {
    tallies: PerMark<Tally>,
    overwritten: usize,
}

impl Evaluation {
    pub fn new(position: &Position) -> Self {
        let rules = position.rules();
        let width = usize::from(rules.width());
        let mut evaluation = Self {
            length: rules.line_length(),
            strides: [1, width, width + 1, width - 1],
            places: places(rules),
            blocked: vec![PerMark::new(u64::MAX, u64::MAX); 4 * TRACKS_PER_DIRECTION],
            crosses: vec![PerMark::default(); rules.area()],
            tallies: PerMark::default(),
            overwritten: Vec::new(),
            patterns_by_view: vec![None; 1 << HASH_BITS],
            table: &CROSS_WEIGHTS,
        };
        for side in Mark::BOTH {
            for cell in (position.free() | position.marks(side)).iter() {
                evaluation.toggle_block(side, cell);
            }
        }
        for cell in position.free().iter() {
            for side in Mark::BOTH {
                evaluation.tallies[side].count::<1>(cell, evaluation.table[0]);
            }
            for (direction, place) in evaluation.places[cell].into_iter().enumerate() {
                evaluation.refresh(cell, direction, place);
            }
        }
        evaluation
    }

    /// Only the squares that share a line with the new mark can change.
    pub fn place(&mut self, side: Mark, cell: Cell) -> Undo {
        let undo = Undo { tallies: self.tallies, overwritten: self.overwritten.len() };
        for side in Mark::BOTH {
            let weights = self.weights(side, cell);
            self.tallies[side].count::<-1>(cell, weights);
        }
        self.toggle_block(side.opponent(), cell);
        for (direction, TrackPosition { track, bit }) in self.places[cell].into_iter().enumerate() {
            let (blocked, stride) = (self.blocked[track], self.strides[direction]);
            let in_view = self.view_mask() << (bit + 1 - self.length);
            let mut free = in_view & !(blocked[Mark::X] | blocked[Mark::O]);
            while free != 0 {
                let near = free.trailing_zeros() as u8;
                free &= free - 1;
                let neighbour = cell + usize::from(near) * stride - usize::from(bit) * stride;
                self.refresh(neighbour, direction, TrackPosition { track, bit: near });
            }
        }
        undo
    }

    pub fn take_back(&mut self, side: Mark, cell: Cell, undo: &Undo) {
        self.toggle_block(side.opponent(), cell);
        self.tallies = undo.tallies;
        for (cell, crosses) in self.overwritten.drain(undo.overwritten..) {
            self.crosses[cell] = crosses;
        }
    }

    pub fn score(&self, mover: Mark) -> Score {
        let bonus = |side, weights: [i16; Force::COUNT]| -> i32 {
            let forces = self.tallies[side].by_force.iter().zip(weights);
            forces.map(|(cells, weight)| if cells.is_empty() { 0 } else { weight.into() }).sum()
        };
        let own = self.tallies[mover].to_move + bonus(mover, weights::FORCE_TO_MOVE);
        let other = mover.opponent();
        (own + self.tallies[other].waiting + bonus(other, weights::FORCE_WAITING))
            / weights::PER_SCORE
    }

    /// How likely a move is to be the best, in 64ths of the logarithm of its odds.
    pub fn appeal(&self, mover: Mark, cell: Cell) -> i32 {
        i32::from(self.weights(mover, cell).attack)
            + i32::from(self.weights(mover.opponent(), cell).defence)
    }

    pub fn squares(&self, side: Mark, force: Force) -> Cells {
        self.tallies[side].by_force[force as usize]
    }

    pub fn cross(&self, side: Mark, cell: Cell) -> Cross {
        self.crosses[cell][side]
    }

    fn weights(&self, side: Mark, cell: Cell) -> CrossWeights {
        self.table[self.cross(side, cell).index()]
    }

    fn toggle_block(&mut self, side: Mark, cell: Cell) {
        for TrackPosition { track, bit } in self.places[cell] {
            self.blocked[track][side] ^= 1 << bit;
        }
    }

    /// A view is a square and those that could share a line with it, on one track.
    fn view_mask(&self) -> u64 {
        (1 << (2 * self.length - 1)) - 1
    }

    fn refresh(&mut self, cell: Cell, direction: usize, place: TrackPosition) {
        let (patterns, old) = (self.patterns_at(place), self.crosses[cell]);
        self.overwritten.push((cell, old));
        for side in Mark::BOTH {
            let new = old[side].with(direction, patterns[side]);
            if new != old[side] {
                self.crosses[cell][side] = new;
                self.tallies[side].count::<-1>(cell, self.table[old[side].index()]);
                self.tallies[side].count::<1>(cell, self.table[new.index()]);
            }
        }
    }

    fn patterns_at(&mut self, TrackPosition { track, bit }: TrackPosition) -> PerMark<Pattern> {
        let length = self.length;
        let view = PerMark::from_fn(|side| {
            self.blocked[track][side] >> (bit + 1 - length) & self.view_mask()
        });
        let key = view[Mark::X] << u32::BITS | view[Mark::O];
        let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - HASH_BITS);
        match &mut self.patterns_by_view[hash as usize] {
            Some((known, patterns)) if *known == key => *patterns,
            slot => {
                let of = |side: Mark| Pattern::of(view[side.opponent()], view[side], length);
                slot.insert((key, PerMark::from_fn(of))).1
            }
        }
    }
}

fn places(rules: Rules) -> Vec<[TrackPosition; 4]> {
    let places = rules.squares().map(|square| {
        let (column, row) = (square.column(), square.row());
        let place = |direction: usize, track: u8, along: u8| TrackPosition {
            track: direction * TRACKS_PER_DIRECTION + usize::from(track),
            bit: MARGIN + along,
        };
        let (falling, rising) = (column + rules.height() - row, column + row);
        [
            place(0, row, column),
            place(1, column, row),
            place(2, falling, row),
            place(3, rising, row),
        ]
    });
    places.collect()
}
