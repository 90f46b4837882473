//! What the two playing searches share: their scale, their margins, and what they remember.

use super::table::Table;

/// How good a position is for one side. Short of a win, 256 more multiplies its odds by about e.
pub type Score = i32;

/// No score is higher.
pub const WIN: Score = 30_000;
/// Any score from here up is a win, and a sooner win is higher.
pub const WON: Score = WIN - 1_000;

/// A gap in the score that the depth left is unlikely to close.
pub struct Margin {
    pub base: Score,
    pub per_depth: Score,
}

impl Margin {
    pub const fn at(&self, depth: i32) -> Score {
        self.base + self.per_depth * depth
    }
}

/// A playing search is short, and a larger table than this makes it play no better.
pub fn new_table() -> Table<TableEntry> {
    Table::with_limit(12 << 20)
}

/// What an earlier search of a position found, packed for the table.
#[derive(Clone, Copy, Default)]
pub struct TableEntry {
    at_least: i16,
    at_most: i16,
    depth: i16,
    /// The move to try first, as each game numbers its squares.
    pub best: u8,
}

impl TableEntry {
    /// Unless `score` lies between `alpha` and `beta`, it is only a bound.
    pub fn new(best: u8, score: Score, depth: i32, alpha: Score, beta: Score) -> Self {
        debug_assert!(alpha < beta && score.abs() <= WIN);
        Self {
            at_least: if score > alpha { score } else { -WIN } as i16,
            at_most: if score < beta { score } else { WIN } as i16,
            depth: depth as i16,
            best,
        }
    }

    /// A move to try first, with nothing known of the score.
    pub fn suggesting(best: u8) -> Self {
        Self { at_least: -WIN as i16, at_most: WIN as i16, depth: 0, best }
    }

    /// A score that makes another search needless. A win or a loss holds at any depth.
    pub fn settles(self, depth: i32, alpha: Score, beta: Score) -> Option<Score> {
        let at_least = Score::from(self.at_least);
        let at_most = Score::from(self.at_most);
        let is_deep_enough = i32::from(self.depth) >= depth;
        if at_least >= beta && (is_deep_enough || at_least >= WON) {
            return Some(at_least);
        }
        (at_most <= alpha && (is_deep_enough || at_most <= -WON)).then_some(at_most)
    }
}
