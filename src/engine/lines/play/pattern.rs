//! What a mark on a free square would make along one row, column or diagonal.
//!
//! The names are gomoku's, and on any board they count down from a finished line: a *four* lacks
//! one mark, a *three* two. An *open* pattern can grow at either end.

/// Each outweighs all that a square can have of the one before, so one sum counts every kind.
const THREE: u8 = 1;
const FOUR: u8 = 5 * THREE;
const FIVE: u8 = 9 * FOUR;

/// In the diagrams, `*` is the square in question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pattern {
    /// `O.*..O`: there is no room for a line.
    Dead,
    /// `O*....`
    One,
    /// `O.*....`
    OpenOne,
    /// `OX*...`
    Two,
    /// `.X..*.`
    OpenTwo,
    /// `..X*...`: open in more ways than one.
    WideTwo,
    /// `OXX*..`
    Three,
    /// `.XX.*.`
    OpenThree,
    /// `..XX*..`
    WideThree,
    /// `OXXX*.`
    Four,
    /// `.XXX*.` or `X.X*X.X`: two threats.
    OpenFour,
    /// `XXXX*`
    Five,
}

impl Pattern {
    pub const ALL: [Self; 12] = [
        Self::Dead,
        Self::One,
        Self::OpenOne,
        Self::Two,
        Self::OpenTwo,
        Self::WideTwo,
        Self::Three,
        Self::OpenThree,
        Self::WideThree,
        Self::Four,
        Self::OpenFour,
        Self::Five,
    ];

    /// `own` and `blocked` have a bit for each of `2 * length - 1` squares, of which the middle one
    /// is in question.
    pub fn of(own: u64, blocked: u64, length: u8) -> Self {
        let own = own | 1 << (length - 1);
        let lines = (0..length).map(|start| ((1_u64 << length) - 1) << start);
        let gaps = lines.filter(|line| line & blocked == 0).map(|line| (line, line & !own));
        let Some(lacking) = gaps.clone().map(|(_, gap)| gap.count_ones()).min() else {
            return Self::Dead;
        };
        let mut openings = 0;
        let mut all_gaps = 0_u64;
        let mut previous = 0;
        for (line, gap) in gaps.filter(|(_, gap)| gap.count_ones() == lacking) {
            // Two lines one step apart that hold the same marks leave both ends free.
            openings += u8::from(line == previous << 1 && line & own == previous & own);
            (all_gaps, previous) = (all_gaps | gap, line);
        }
        match (lacking, openings) {
            (0, _) => Self::Five,
            (1, _) if all_gaps.count_ones() > 1 => Self::OpenFour,
            (1, _) => Self::Four,
            (2, 0) => Self::Three,
            (2, 1) => Self::OpenThree,
            (2, _) => Self::WideThree,
            (3, 0) => Self::Two,
            (3, 1) => Self::OpenTwo,
            (3, _) => Self::WideTwo,
            (4, 1..) => Self::OpenOne,
            _ => Self::One,
        }
    }

    /// What it adds to a square's [`Force`].
    pub fn pressure(self) -> u8 {
        match self {
            Self::OpenThree | Self::WideThree => THREE,
            Self::Four => FOUR,
            Self::OpenFour => 2 * FOUR,
            Self::Five => FIVE,
            _ => 0,
        }
    }
}

/// A square's patterns in the four directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cross(pub [Pattern; 4]);

impl Cross {
    /// Whether a four here leaves anything to go on with, once it is blocked.
    pub fn has_a_follow_up(self) -> bool {
        self.0.iter().filter(|&&pattern| pattern >= Pattern::Two).count() >= 2
    }
}

/// How forcing a move is, in all directions together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Force {
    Quiet,
    OpenThree,
    DoubleThree,
    Four,
    FourThree,
    /// An open four, or two fours.
    Fork,
    Win,
}

impl Force {
    pub const COUNT: usize = Self::Win as usize + 1;

    /// From the sum of the [`Pattern::pressure`] in four directions.
    pub fn of(pressure: u8) -> Self {
        // A table, since the processor would often guess a branch wrong.
        static FORCES: [Force; 256] = {
            let mut forces = [Force::Quiet; 256];
            let mut sum = 0;
            while sum <= 4 * FIVE {
                forces[sum as usize] = match (sum / FIVE, sum / FOUR, sum % FOUR) {
                    (1.., _, _) => Force::Win,
                    (0, 2.., _) => Force::Fork,
                    (0, 1, 1..) => Force::FourThree,
                    (0, 1, 0) => Force::Four,
                    (0, 0, 2..) => Force::DoubleThree,
                    (0, 0, 1) => Force::OpenThree,
                    (0, 0, 0) => Force::Quiet,
                };
                sum += 1;
            }
            forces
        };
        FORCES[usize::from(pressure)]
    }
}
