//! The board as the playing search sees it: what a mark on each free square would make, kept up to
//! date move by move.

use super::pattern::{Cross, Force, Pattern};
use super::view::{Reading, View, ViewCache};
use crate::engine::lines::bits::Bits;
use crate::engine::lines::position::{Cell, Cells, PASS_KEY, Position, mark_key};
use crate::engine::table::Key;
use crate::game::{Mark, PerMark, Rules};

const TRACKS_PER_DIRECTION: usize = 32;
/// A quiet move is worth a search only this many steps from a mark.
const NEAR: usize = 2;

/// Where a square lies on one of the rows, columns and diagonals, which are all called tracks.
#[derive(Clone, Copy)]
struct TrackPosition {
    track: u8,
    along: u8,
}

/// A square's four views.
pub type Readings = [Reading; 4];

/// One view of one square has changed.
#[derive(Clone, Copy)]
pub struct Change {
    cell: u8,
    pub direction: u8,
    pub old: Readings,
    pub new: Reading,
}

/// What is simply copied to take a move back.
#[derive(Clone, Copy)]
struct Summary {
    turn: Mark,
    key: Key,
    free: Cells,
    near_a_mark: Cells,
    by_force: PerMark<[Cells; Force::COUNT]>,
}

pub struct Undo {
    summary: Summary,
    changes: usize,
}

pub struct PatternBoard<'v> {
    length: u8,
    /// The step from one cell to the next, in each direction.
    strides: [usize; 4],
    places: Vec<[TrackPosition; 4]>,
    neighbourhoods: Vec<Cells>,
    /// Each is like a long [`View`], and begins with enough squares off the board that looking
    /// past an edge needs no special case.
    tracks: [u64; 4 * TRACKS_PER_DIRECTION],
    view_mask: u64,
    /// With room for any byte, an index needs no check. A square that is taken reads as nothing.
    readings: Box<[Readings; Cells::CAPACITY]>,
    summary: Summary,
    /// From a board with only blank views up to this one.
    changes: Vec<Change>,
    views: &'v mut ViewCache,
}

impl<'v> PatternBoard<'v> {
    pub fn new(position: &Position, views: &'v mut ViewCache) -> Self {
        let rules = position.rules();
        let free = position.free();
        let width = usize::from(rules.width());
        let neighbourhoods = neighbourhoods(rules);
        let marks = position.marks(Mark::X) | position.marks(Mark::O);
        let mut by_force = [Cells::EMPTY; Force::COUNT];
        by_force[Force::Quiet as usize] = free;
        let one_side: u64 = (1 << (2 * rules.line_length() - 1)) - 1;
        let mut board = Self {
            length: rules.line_length(),
            strides: [1, width, width + 1, width - 1],
            places: places(rules),
            tracks: [0; 4 * TRACKS_PER_DIRECTION],
            view_mask: one_side << View::start(Mark::X) | one_side << View::start(Mark::O),
            readings: Box::new([[Reading::NOTHING; 4]; Cells::CAPACITY]),
            summary: Summary {
                turn: position.turn(),
                key: position.key(),
                free,
                near_a_mark: Cells::union(marks.iter().map(|cell| neighbourhoods[cell])),
                by_force: PerMark::new(by_force, by_force),
            },
            neighbourhoods,
            changes: Vec::new(),
            views,
        };
        for side in Mark::BOTH {
            (free | position.marks(side)).iter().for_each(|cell| board.toggle_usable(side, cell));
        }
        for cell in free.iter() {
            for (direction, place) in board.places[cell].into_iter().enumerate() {
                let reading = board.views.read(board.view(place));
                board.change(cell as u8, direction, reading);
            }
        }
        board
    }

    pub fn turn(&self) -> Mark {
        self.summary.turn
    }

    pub fn key(&self) -> Key {
        self.summary.key
    }

    pub fn free(&self) -> Cells {
        self.summary.free
    }

    /// Where `side` could play with this force.
    pub fn squares(&self, side: Mark, force: Force) -> Cells {
        self.summary.by_force[side][force as usize]
    }

    pub fn cross(&self, side: Mark, cell: Cell) -> Cross {
        Cross(self.readings[cell].map(|reading| reading.patterns[side]))
    }

    pub fn readings(&self, cell: Cell) -> &Readings {
        &self.readings[cell]
    }

    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Only the squares that share a line with the new mark can change.
    pub fn place(&mut self, cell: Cell) -> Undo {
        debug_assert!(self.free().contains(cell));
        let undo = Undo { summary: self.summary, changes: self.changes.len() };
        let mover = self.turn();
        self.summary.turn = mover.opponent();
        self.summary.key ^= mark_key(cell, mover);
        self.summary.free.toggle(cell);
        self.summary.near_a_mark = self.summary.near_a_mark | self.neighbourhoods[cell];
        self.toggle_usable(mover.opponent(), cell);
        for side in Mark::BOTH {
            let force = Force::of(pressure(&self.readings[cell], side));
            self.summary.by_force[side][force as usize].toggle(cell);
        }
        let reach = usize::from(self.length - 1);
        let view_mask = self.view_mask;
        for (direction, place) in self.places[cell].into_iter().enumerate() {
            self.record(cell as u8, direction, Reading::NOTHING);
            let track = self.tracks[usize::from(place.track)];
            let stride = self.strides[direction];
            for step in Bits::from(self.view(place).free()).iter() {
                let reading = self
                    .views
                    .read(View(track >> (usize::from(place.along) + step - reach) & view_mask));
                self.change((cell + step * stride - reach * stride) as u8, direction, reading);
            }
        }
        undo
    }

    pub fn take_back(&mut self, cell: Cell, undo: &Undo) {
        self.toggle_usable(self.turn(), cell);
        self.summary = undo.summary;
        // This is several times as quick as `drain`, which moves each change in pieces.
        for change in self.changes[undo.changes..].iter().rev() {
            self.readings[usize::from(change.cell)] = change.old;
        }
        self.changes.truncate(undo.changes);
    }

    /// Hands over the turn, as [`Position::pass`] does.
    pub fn pass(&mut self) {
        self.summary.turn = self.turn().opponent();
        self.summary.key ^= PASS_KEY;
    }

    /// The moves worth a search, for a side that cannot win at once. Where a threat or a fork must
    /// be met they are those of [`Position::forced_replies`], and there may be none.
    pub fn candidates(&self) -> Cells {
        let mover = self.turn();
        let other = self.turn().opponent();
        let threats = self.squares(other, Force::Win);
        if !threats.is_empty() {
            return threats;
        }
        let forks = self.squares(other, Force::Fork).iter();
        if let Some(spoilers) = forks.map(|fork| self.spoilers(other, fork)).reduce(|a, b| a & b) {
            return spoilers | self.fours(mover) | self.squares(mover, Force::Fork);
        }
        let quiet = self.squares(mover, Force::Quiet) & self.squares(other, Force::Quiet);
        let candidates = self.free() - (quiet - self.summary.near_a_mark);
        if candidates.is_empty() { self.free() } else { candidates }
    }

    /// Where `side` could make a four that has one reply.
    pub fn fours(&self, side: Mark) -> Cells {
        self.squares(side, Force::Four) | self.squares(side, Force::FourThree)
    }

    /// A fork is spoiled by taking its square, or one of its threats if it makes only two.
    fn spoilers(&self, side: Mark, fork: Cell) -> Cells {
        let mut threats = Cells::EMPTY;
        for (direction, pattern) in self.cross(side, fork).0.into_iter().enumerate() {
            if pattern >= Pattern::Four {
                let made = self.view(self.places[fork][direction]).threats_made(side, self.length);
                for step in Bits::from(made).iter() {
                    let stride = self.strides[direction];
                    threats.toggle(fork + step * stride - usize::from(self.length - 1) * stride);
                }
            }
        }
        if threats.iter().count() == 2 { threats } else { Cells::EMPTY }.with(fork)
    }

    fn toggle_usable(&mut self, side: Mark, cell: Cell) {
        let first_square = View::start(side) + u32::from(self.length - 1);
        for TrackPosition { track, along } in self.places[cell] {
            self.tracks[usize::from(track)] ^= 1 << (first_square + u32::from(along));
        }
    }

    fn view(&self, TrackPosition { track, along }: TrackPosition) -> View {
        View(self.tracks[usize::from(track)] >> along & self.view_mask)
    }

    #[inline(always)]
    fn change(&mut self, cell: u8, direction: usize, new: Reading) {
        let old = self.record(cell, direction, new);
        if old[direction].pressures != new.pressures {
            for side in Mark::BOTH {
                let before = pressure(&old, side);
                let after = before - old[direction].pressures[side] + new.pressures[side];
                for force in [Force::of(before), Force::of(after)] {
                    self.summary.by_force[side][force as usize].toggle(cell.into());
                }
            }
        }
    }

    #[inline(always)]
    fn record(&mut self, cell: u8, direction: usize, new: Reading) -> Readings {
        let old = self.readings[usize::from(cell)];
        self.readings[usize::from(cell)][direction] = new;
        self.changes.push(Change { cell, direction: direction as u8, old, new });
        old
    }
}

fn pressure(readings: &Readings, side: Mark) -> u8 {
    readings.iter().map(|reading| reading.pressures[side]).sum()
}

fn places(rules: Rules) -> Vec<[TrackPosition; 4]> {
    let places = rules.squares().map(|square| {
        let column = square.column();
        let row = square.row();
        let place = |direction: u8, track: u8, along: u8| TrackPosition {
            track: direction * TRACKS_PER_DIRECTION as u8 + track,
            along,
        };
        let falling = column + rules.height() - row;
        let rising = column + row;
        [
            place(0, row, column),
            place(1, column, row),
            place(2, falling, row),
            place(3, rising, row),
        ]
    });
    places.collect()
}

/// Each square's is where a band of columns crosses a band of rows.
fn neighbourhoods(rules: Rules) -> Vec<Cells> {
    let mut columns = vec![Cells::EMPTY; rules.width().into()];
    let mut rows = vec![Cells::EMPTY; rules.height().into()];
    for (cell, square) in rules.squares().enumerate() {
        columns[usize::from(square.column())].toggle(cell);
        rows[usize::from(square.row())].toggle(cell);
    }
    let [columns, rows] = [columns, rows].map(|lines| {
        let band = |at: usize| lines.iter().take(at + NEAR + 1).skip(at.saturating_sub(NEAR));
        (0..lines.len()).map(|at| Cells::union(band(at).copied())).collect::<Vec<_>>()
    });
    rows.iter().flat_map(|&rows| columns.iter().map(move |&columns| rows & columns)).collect()
}
