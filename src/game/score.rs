//! The tally of a match.

use std::fmt;
use std::str::FromStr;

use super::{Mark, PerMark, Spelled, Status, trim};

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

    pub(crate) fn games(self) -> u64 {
        self.wins[Mark::X] + self.wins[Mark::O] + self.draws
    }

    /// With one more game, if it is over.
    pub(crate) fn with(mut self, status: Status) -> Self {
        match status {
            Status::Turn(_) => {}
            Status::Won(mark) => self.wins[mark] += 1,
            Status::Draw => self.draws += 1,
        }
        self
    }

    pub(crate) fn new(wins: PerMark<u64>, draws: u64) -> Self {
        Self { wins, draws }
    }

    /// With each side given the wins of `side(mark)`.
    pub(crate) fn seen_as(self, side: impl Fn(Mark) -> Mark) -> Self {
        Self { wins: PerMark::from_fn(|mark| self.wins[side(mark)]), ..self }
    }
}

/// X's wins, O's wins and the draws, as `2-1-0`.
impl FromStr for Spelled<Score> {
    type Err = ScoreError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // Read as `u32`s, so that no number of further games can overflow the total.
        let counts = text.split('-').map(|count| trim(count).parse::<u32>().map(u64::from));
        match counts.collect::<Result<Vec<_>, _>>().as_deref() {
            Ok(&[x, o, draws]) => Ok(Self(Score { wins: PerMark::new(x, o), draws })),
            _ => Err(ScoreError),
        }
    }
}

impl fmt::Display for Spelled<Score> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Score { wins, draws } = self.0;
        write!(f, "{}-{}-{draws}", wins[Mark::X], wins[Mark::O])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("use X's wins, O's wins and the draws, like 2-1-0, each at most {}", u32::MAX)]
pub(crate) struct ScoreError;
