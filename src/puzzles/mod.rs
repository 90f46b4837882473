//! A sitting of puzzles: which comes next, and how the one on the board is going.

mod ladder;
#[cfg(test)]
mod tests;
pub mod words;

pub use ladder::{LADDER, Progress};

use crate::engine::{Hint, KeepGoing, LONGEST_PUZZLE, Order, Puzzle, Verdict};
use crate::game::{Board, Mark, Move, MoveError, Rules, Square};
use crate::play::words::board_name;
use crate::play::{Action, Refusal};
use ladder::SOLVED_PER_STEP;

pub const NOT_IN_PUZZLES: Refusal =
    Refusal::Forbidden("that does not work in a puzzle: make a move, or ask for a hint");
const BUSY: Refusal = Refusal::Forbidden("one moment, please");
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Open,
    Judging(Square),
    WantsHint,
    Hinted(Hint),
    /// This move was tried, and has been taken back.
    Refuted(Square, Verdict),
    Solved,
}

/// Something that has happened in a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Making,
    Dealt,
    Hinted(Hint),
    /// A right move, and the defence to it unless it has solved the puzzle.
    Played(Vec<Move>),
    Refuted(Square, Verdict),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Job {
    /// Fills the first of these orders that can be filled.
    Make(Vec<Order>),
    Check(Board),
    Judge(Puzzle, Square),
    Hint(Puzzle),
}

#[derive(Clone, Debug)]
pub enum Answer {
    Made(Result<Puzzle, NoPuzzle>),
    Verdict(Square, Verdict),
    Hint(Hint),
}

impl Job {
    /// It has no answer only if it is stopped.
    pub fn run(&self, keep_going: KeepGoing<'_>) -> Option<Answer> {
        Some(match self {
            Self::Make(orders) => {
                let made = orders.iter().find_map(|order| order.fill(keep_going));
                Answer::Made(made.ok_or(NoPuzzle::OfLength(orders[0].length, orders[0].rules)))
            }
            Self::Check(board) => {
                Answer::Made(Puzzle::at(board, keep_going).ok_or(NoPuzzle::InPosition))
            }
            Self::Judge(puzzle, square) => {
                Answer::Verdict(*square, puzzle.judge(*square, keep_going)?)
            }
            Self::Hint(puzzle) => Answer::Hint(puzzle.hint(keep_going)?),
        })
    }
}

#[derive(Clone)]
pub struct Attempt {
    pub start: Puzzle,
    /// With the moves so far, and the length that is left.
    pub now: Puzzle,
    pub phase: Phase,
    /// How often a hint has been asked for at this move.
    pub hints_asked: u8,
    is_first_try: bool,
}

impl Attempt {
    /// The board with the player's mark on it at once, while that is judged.
    pub fn board_shown(&self) -> Board {
        match self.phase {
            Phase::Judging(square) => self.now.board.after(square),
            _ => self.now.board.clone(),
        }
    }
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

#[derive(Clone)]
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
    /// The next puzzle, which is made during play, and the job that made it.
    ready: Option<(Job, Result<Puzzle, NoPuzzle>)>,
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

    /// How many puzzles count towards the ladder, with those of earlier sittings.
    pub fn rung(&self) -> u64 {
        self.earlier.plus(self.progress).climbed
    }

    /// The step reached, if this sitting is on the ladder.
    pub fn step(&self) -> Option<usize> {
        let Course { rules, length, given, .. } = &self.course;
        let is_ladder = rules.is_none() && length.is_none() && given.is_none();
        is_ladder.then(|| self.earlier.plus(self.progress).step())
    }

    pub fn apply(&mut self, action: Action) -> Result<Vec<Change>, Refusal> {
        match action {
            Action::Play(square) => {
                let attempt = self.open_attempt()?;
                attempt.now.board.clone().play(square)?;
                attempt.phase = Phase::Judging(square);
                Ok(Vec::new())
            }
            Action::Replay => Ok(self.next()),
            Action::Undo | Action::Redo | Action::Resign | Action::Rewind(_) => Err(NOT_IN_PUZZLES),
        }
    }

    pub fn ask_for_hint(&mut self) -> Result<(), Refusal> {
        let attempt = self.open_attempt()?;
        attempt.phase = Phase::WantsHint;
        attempt.hints_asked = attempt.hints_asked.saturating_add(1);
        Ok(())
    }

    /// The searches that should be running now: the awaited one, and the making of the next puzzle.
    pub fn jobs(&self) -> Vec<Job> {
        let is_ready = |job: &Job| self.ready.as_ref().is_some_and(|(made_by, _)| made_by == job);
        let ahead = self.attempt.as_ref().map(|_| self.next_job()).filter(|job| !is_ready(job));
        self.awaited().into_iter().chain(ahead).collect()
    }

    /// Takes the answer to one of [`Self::jobs`]. It fails if no such puzzle exists as was asked for.
    pub fn accept(&mut self, answer: Answer) -> Result<Option<Change>, NoPuzzle> {
        Ok(match (answer, &mut self.attempt) {
            (Answer::Made(made), None) => Some(self.deal(made?)?),
            (Answer::Made(made), Some(_)) => {
                self.ready = Some((self.next_job(), made));
                None
            }
            (Answer::Verdict(square, verdict), _) => self.obey(square, verdict),
            (Answer::Hint(hint), Some(attempt)) => {
                (attempt.phase, attempt.is_first_try) = (Phase::Hinted(hint), false);
                Some(Change::Hinted(hint))
            }
            (Answer::Hint(_), None) => None,
        })
    }

    /// Leaves this puzzle for the next, which is dealt at once if it is ready.
    fn next(&mut self) -> Vec<Change> {
        self.attempt = None;
        let ready = self.ready.take().filter(|(made_by, _)| *made_by == self.next_job());
        let dealt = ready.and_then(|(_, made)| made.and_then(|puzzle| self.deal(puzzle)).ok());
        [Change::Making].into_iter().chain(dealt).collect()
    }

    /// The search that the player is waiting for.
    pub fn awaited(&self) -> Option<Job> {
        let Some(Attempt { now, phase, .. }) = &self.attempt else { return Some(self.next_job()) };
        match *phase {
            Phase::Judging(square) => Some(Job::Judge(now.clone(), square)),
            Phase::WantsHint => Some(Job::Hint(now.clone())),
            Phase::Open | Phase::Hinted(_) | Phase::Refuted(..) | Phase::Solved => None,
        }
    }

    fn open_attempt(&mut self) -> Result<&mut Attempt, Refusal> {
        let attempt = self.attempt.as_mut().ok_or(BUSY)?;
        match attempt.phase {
            Phase::Judging(_) => Err(BUSY),
            Phase::Solved => Err(MoveError::GameOver.into()),
            Phase::Open | Phase::WantsHint | Phase::Hinted(_) | Phase::Refuted(..) => Ok(attempt),
        }
    }

    fn deal(&mut self, puzzle: Puzzle) -> Result<Change, NoPuzzle> {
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
        let (start, now) = (puzzle.clone(), puzzle);
        self.attempt =
            Some(Attempt { start, now, phase: Phase::Open, hints_asked: 0, is_first_try: true });
        Ok(Change::Dealt)
    }

    fn obey(&mut self, square: Square, verdict: Verdict) -> Option<Change> {
        let is_ladder = self.step().is_some();
        let attempt = self.attempt.as_mut()?;
        let played = attempt.now.board.moves().len();
        let board = attempt.now.board.after(square);
        match verdict {
            Verdict::Solves => {
                (attempt.now.board, attempt.phase) = (board, Phase::Solved);
                self.first_tries += u64::from(attempt.is_first_try);
                let climbed = u64::from(attempt.is_first_try && is_ladder);
                self.progress = self.progress.plus(Progress { solved: 1, climbed });
            }
            Verdict::Keeps(reply) => {
                attempt.now = Puzzle { board: board.after(reply), length: attempt.now.length - 1 };
                (attempt.phase, attempt.hints_asked) = (Phase::Open, 0);
            }
            Verdict::Slower(_) | Verdict::Fails(_) => {
                (attempt.phase, attempt.is_first_try) = (Phase::Refuted(square, verdict), false);
                return Some(Change::Refuted(square, verdict));
            }
        }
        Some(Change::Played(attempt.now.board.history().skip(played).collect()))
    }

    /// The making of the next puzzle, supposing that this one goes on as well as it has so far.
    fn next_job(&self) -> Job {
        let Course { rules, length, opener, seed, given } = &self.course;
        if let Some(board) = given {
            return Job::Check(board.clone());
        }
        let is_hopeful = |it: &Attempt| it.is_first_try && it.phase != Phase::Solved;
        let hoped = u64::from(self.attempt.as_ref().is_some_and(is_hopeful));
        let order = |rules: Rules, length: u8| Order {
            rules,
            opener: *opener,
            length,
            seed: *seed,
            number: self.dealt,
            seen: self.seen.clone(),
        };
        Job::Make(match (*rules, *length) {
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
