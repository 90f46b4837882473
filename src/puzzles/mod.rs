//! A sitting of puzzles: which comes next, and how the one on the board is going.

#[cfg(test)]
mod tests;
pub mod words;

use serde::{Deserialize, Serialize};

use crate::engine::{Hint, LONGEST_PUZZLE, Order, Puzzle, Verdict};
use crate::game::{Board, Mark, MoveError, Rules, Square};
use crate::play::words::board_name;
use crate::play::{Answer, Finding, Job, Refusal};

const FIVE_BY_FIVE: Rules = Rules::square_board(5, 4);
/// Each step brings either a new board or a longer win.
pub const LADDER: [(Rules, u8); 14] = [
    (Rules::CLASSIC, 1),
    (Rules::CLASSIC, 2),
    (FIVE_BY_FIVE, 2),
    (Rules::CLASSIC, 3),
    (Rules::GOMOKU, 2),
    (Rules::ultimate(), 1),
    (Rules::ultimate(), 2),
    (FIVE_BY_FIVE, 3),
    (Rules::GOMOKU, 3),
    (Rules::ultimate(), 3),
    (Rules::GOMOKU, 4),
    (Rules::ultimate(), 4),
    (Rules::GOMOKU, 5),
    (Rules::ultimate(), 5),
];
const SOLVED_PER_STEP: u64 = 3;
/// So many of the latest puzzles are not dealt again, if the board has others.
const REMEMBERED: usize = 30;

/// Which puzzles are wanted. With nothing chosen, they climb the [`LADDER`].
#[derive(Clone, Debug)]
pub struct Course {
    pub rules: Option<Rules>,
    pub length: Option<u8>,
    pub opener: Mark,
    pub seed: u64,
    /// The first puzzle, if it is one.
    pub given: Option<Board>,
}

impl Course {
    pub fn ladder(seed: u64) -> Self {
        Self { rules: None, length: None, opener: Mark::X, seed, given: None }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub solved: u64,
    /// Those solved on the ladder at the first try, with no hint.
    pub climbed: u64,
}

impl Progress {
    pub fn plus(self, more: Self) -> Self {
        Self {
            solved: self.solved.saturating_add(more.solved),
            climbed: self.climbed.saturating_add(more.climbed),
        }
    }

    /// From 1.
    pub fn step(self) -> usize {
        (self.climbed / SOLVED_PER_STEP + 1).min(LADDER.len() as u64) as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Open,
    Judging(Square),
    WantsHint,
    Hinted(Hint),
    /// This move was tried, and has been taken back.
    Refuted(Square, Verdict),
    Solved,
}

pub struct Attempt {
    pub start: Puzzle,
    /// With the moves so far, and the length that is left.
    pub now: Puzzle,
    pub stage: Stage,
    is_first_try: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoPuzzle {
    #[error("no puzzle with a win in {} was found on {}: try a shorter one, or another --board", .0, board_name(*.1))]
    OfLength(u8, Rules),
    #[error(
        "that position is no puzzle: the side to move needs a win in 1 to {LONGEST_PUZZLE}, and only one first move that wins so soon"
    )]
    InPosition,
    #[error("that position is no puzzle of that length: it is a win in {0}")]
    OtherLength(u8),
}

pub struct Puzzles {
    course: Course,
    /// Before this sitting.
    earlier: Progress,
    progress: Progress,
    first_tries: u64,
    dealt: u64,
    seen: Vec<Board>,
    /// `None` while one is being made.
    attempt: Option<Attempt>,
    /// The next, made during play.
    ready: Option<Answer>,
}

impl Puzzles {
    pub fn new(course: Course, earlier: Progress) -> Self {
        let (progress, seen) = (Progress::default(), Vec::new());
        Self {
            course,
            earlier,
            progress,
            first_tries: 0,
            dealt: 0,
            seen,
            attempt: None,
            ready: None,
        }
    }

    pub fn attempt(&self) -> Option<&Attempt> {
        self.attempt.as_ref()
    }

    /// In this sitting.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// The step reached, if this sitting is on the ladder.
    pub fn step(&self) -> Option<usize> {
        let Course { rules, length, given, .. } = &self.course;
        let is_ladder = rules.is_none() && length.is_none() && given.is_none();
        is_ladder.then(|| self.earlier.plus(self.progress).step())
    }

    pub fn play(&mut self, square: Square) -> Result<(), Refusal> {
        let attempt = self.open_attempt()?;
        attempt.now.board.clone().play(square)?;
        attempt.is_first_try &= !matches!(attempt.stage, Stage::Hinted(_));
        attempt.stage = Stage::Judging(square);
        Ok(())
    }

    pub fn ask_for_hint(&mut self) -> Result<(), Refusal> {
        self.open_attempt()?.stage = Stage::WantsHint;
        Ok(())
    }

    /// For an `i` that turns out to have been a column's letter.
    pub fn cancel_hint(&mut self) {
        if let Ok(attempt) = self.open_attempt() {
            attempt.stage = Stage::Open;
        }
    }

    /// Leaves this puzzle, solved or not, for the next.
    pub fn next(&mut self) -> Result<(), NoPuzzle> {
        self.attempt = None;
        self.ready.take().map_or(Ok(false), |answer| self.accept(&answer)).map(drop)
    }

    /// The search that the player is waiting for.
    pub fn awaited(&self) -> Option<Job> {
        let Some(Attempt { now, stage, .. }) = &self.attempt else { return Some(self.next_job()) };
        match *stage {
            Stage::Judging(square) => Some(Job::Judge(now.clone(), square)),
            Stage::WantsHint => Some(Job::PuzzleHint(now.clone())),
            Stage::Open | Stage::Hinted(_) | Stage::Refuted(..) | Stage::Solved => None,
        }
    }

    pub fn due(&self) -> Vec<Job> {
        let is_ready = |job: &Job| self.ready.as_ref().is_some_and(|ready| ready.job == *job);
        let ahead = self.attempt.as_ref().map(|_| self.next_job()).filter(|job| !is_ready(job));
        self.awaited().into_iter().chain(ahead).collect()
    }

    /// Says whether the answer has changed what is on the board.
    pub fn accept(&mut self, answer: &Answer) -> Result<bool, NoPuzzle> {
        if self.awaited().as_ref() != Some(&answer.job) {
            if answer.job == self.next_job() {
                self.ready = Some(answer.clone());
            }
            return Ok(false);
        }
        match (&answer.job, &answer.finding, &mut self.attempt) {
            (_, Finding::Puzzle(puzzle), _) => self.deal(puzzle)?,
            (Job::MakePuzzle(orders), ..) => {
                return Err(NoPuzzle::OfLength(orders[0].length, orders[0].rules));
            }
            (Job::CheckPuzzle(_), ..) => return Err(NoPuzzle::InPosition),
            (&Job::Judge(_, square), &Finding::Verdict(verdict), _) => self.obey(square, verdict),
            (_, &Finding::Hint(hint), Some(attempt)) => attempt.stage = Stage::Hinted(hint),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn open_attempt(&mut self) -> Result<&mut Attempt, Refusal> {
        let attempt = self.attempt.as_mut().ok_or(Refusal::Busy)?;
        match attempt.stage {
            Stage::Judging(_) => Err(Refusal::Busy),
            Stage::Solved => Err(MoveError::GameOver.into()),
            Stage::Open | Stage::WantsHint | Stage::Hinted(_) | Stage::Refuted(..) => Ok(attempt),
        }
    }

    fn deal(&mut self, puzzle: &Puzzle) -> Result<(), NoPuzzle> {
        if self.course.given.take().is_some() {
            if self.course.length.is_some_and(|length| length != puzzle.length) {
                return Err(NoPuzzle::OtherLength(puzzle.length));
            }
            // More of the same follow a shared one.
            self.course.rules = Some(puzzle.board.rules());
        }
        self.dealt += 1;
        self.seen.insert(0, puzzle.board.clone());
        self.seen.truncate(REMEMBERED);
        let (start, now) = (puzzle.clone(), puzzle.clone());
        self.attempt = Some(Attempt { start, now, stage: Stage::Open, is_first_try: true });
        Ok(())
    }

    fn obey(&mut self, square: Square, verdict: Verdict) {
        let is_ladder = self.step().is_some();
        let Some(attempt) = &mut self.attempt else { return };
        let board = attempt.now.board.after(square);
        match verdict {
            Verdict::Solves => {
                (attempt.now.board, attempt.stage) = (board, Stage::Solved);
                self.first_tries += u64::from(attempt.is_first_try);
                let climbed = u64::from(attempt.is_first_try && is_ladder);
                self.progress = self.progress.plus(Progress { solved: 1, climbed });
            }
            Verdict::Keeps(reply) => {
                attempt.now = Puzzle { board: board.after(reply), length: attempt.now.length - 1 };
                attempt.stage = Stage::Open;
            }
            Verdict::Slower(_) | Verdict::Fails(_) => {
                (attempt.stage, attempt.is_first_try) = (Stage::Refuted(square, verdict), false);
            }
        }
    }

    /// The making of the next puzzle, supposing that this one goes on as well as it has so far.
    fn next_job(&self) -> Job {
        let Course { rules, length, opener, seed, given } = &self.course;
        if let Some(board) = given {
            return Job::CheckPuzzle(board.clone());
        }
        let is_hopeful = |it: &Attempt| it.is_first_try && it.stage != Stage::Solved;
        let hoped = u64::from(self.attempt.as_ref().is_some_and(is_hopeful));
        let order = |rules: Rules, length: u8| Order {
            rules,
            opener: *opener,
            length,
            seed: *seed,
            number: self.dealt,
            seen: self.seen.clone(),
        };
        Job::MakePuzzle(match (*rules, *length) {
            (rules, Some(length)) => vec![order(rules.unwrap_or_default(), length)],
            (Some(rules), None) => {
                let longest = 2 + (self.first_tries + hoped) / SOLVED_PER_STEP;
                let longest = longest.min(LONGEST_PUZZLE.into()) as u8;
                (1..=longest).rev().map(|length| order(rules, length)).collect()
            }
            (None, None) => {
                let hoped = Progress { solved: 0, climbed: hoped };
                let step = self.earlier.plus(self.progress).plus(hoped).step();
                // At the top, the two large boards take turns.
                let turn = usize::from(step == LADDER.len() && self.dealt % 2 == 1);
                let (rules, length) = LADDER[step - 1 - turn];
                vec![order(rules, length)]
            }
        })
    }
}
