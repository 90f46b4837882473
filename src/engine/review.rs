//! The review of a game: at most one mistake for each move, and which of them decided it.
//!
//! What is plain to see outranks what needs a search, and a proof outranks a guess.

use super::course::{Course, PositionReport};
use super::tactics::{self, Fork};
use super::value::Value;
use super::{Analysis, Chance, KeepGoing, Known};
use crate::game::{Board, Game, Mark, Move, Square, Status};

/// These are points of chance, out of a hundred. With less hope than this, a position is taken to
/// be lost already.
pub const LEAST_HOPE: u8 = 10;
const ALL_BUT_LOST: u8 = 3;
/// A move that cost less is not blamed for a defeat.
const LEAST_BLAME: u8 = 12;
/// In a game that nobody has won, a move that cost this much is listed.
const CLEAR_SLIP: u8 = 25;
const MOST_SUSPECTS: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    /// One for each position, from the empty board on. The rest follows from these.
    reports: Vec<PositionReport>,
    loser: Option<Mark>,
    /// In the order of play.
    pub mistakes: Vec<Mistake>,
    /// Who lost, and why.
    pub defeat: Option<(Mark, Cause)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The move with this number.
    Mistake(usize),
    /// The opener wins on this board, whatever the other side does.
    LostFromTheStart,
    /// It was proven not to be lost.
    ResignedTooSoon,
    /// No move can be blamed. It is proven lost after so many moves, if at all.
    Unclear(Option<usize>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub played: Move,
    pub fault: Fault,
    pub better: Square,
    /// What is proven of the better move.
    pub worth: Worth,
}

/// The most important comes first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    MissedLine,
    /// The other side could then win at once, and need not have been able to.
    Unblocked,
    OpenThree(Vec<Square>),
    AllowedFork(Fork),
    /// It led from a position that is proven not to be lost to one that is.
    Loses,
    MissesWin,
    /// It cost much of its player's chance, in the engine's opinion.
    Guess,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Worth {
    Wins,
    Safe,
    Unproven,
}

/// The review of a game so far, whether or not it is over. It goes from the end to the start, and
/// on the way gives `report` the chances that it has.
pub fn review(
    game: &Game,
    keep_going: KeepGoing<'_>,
    report: &mut dyn FnMut(Vec<Option<Chance>>),
) -> Review {
    let mut course = Course::of(game.board(), keep_going, report);
    let loser =
        if let Status::Won(winner) = game.status() { Some(winner.opponent()) } else { None };
    let mut suspects = Vec::new();
    loop {
        let review = Review::of(course.reports.clone(), loser);
        // A guess gets a closer look, which may prove it or show that the game was lost before it.
        match review.decisive().filter(|mistake| mistake.fault == Fault::Guess) {
            Some(Mistake { played, .. })
                if !suspects.contains(played) && suspects.len() < MOST_SUSPECTS =>
            {
                suspects.push(*played);
                course.look_closer(played.number);
                course.look_closer(played.number - 1);
            }
            _ => return review,
        }
    }
}

impl Review {
    fn of(reports: Vec<PositionReport>, loser: Option<Mark>) -> Self {
        let mut review = Self { reports, loser, mistakes: Vec::new(), defeat: None };
        let moves: Vec<Move> =
            review.reports[1..].iter().filter_map(|report| report.board.last_move()).collect();
        review.mistakes = moves.iter().filter_map(|&played| review.sure_mistake(played)).collect();
        review.defeat = loser.map(|loser| (loser, review.cause(loser, &moves)));
        for played in moves {
            let is_listed = match review.defeat {
                Some((_, cause)) => cause == Cause::Mistake(played.number),
                None => review.cost(played) >= CLEAR_SLIP,
            };
            if is_listed && review.mistake_at(played.number).is_none() {
                review.mistakes.extend(review.mistake(played, Fault::Guess, review.better(played)));
            }
        }
        review.mistakes.sort_by_key(|mistake| mistake.played.number);
        review
    }

    /// The move that lost the game.
    pub fn decisive(&self) -> Option<&Mistake> {
        let Some((_, Cause::Mistake(number))) = self.defeat else { return None };
        self.mistake_at(number)
    }

    pub fn mistake_at(&self, number: usize) -> Option<&Mistake> {
        self.mistakes.iter().find(|mistake| mistake.played.number == number)
    }

    /// The position with the fork that the decisive mistake led to.
    pub fn fork(&self) -> Option<&Board> {
        let played = self.decisive()?.played;
        let later = self.reports[played.number..].iter().map(|report| &report.board);
        later
            .filter(|board| board.turn() == played.mark)
            .find(|board| tactics::standing_fork(board).is_some())
    }

    /// One for each position, from the empty board on.
    pub fn chances(&self) -> Vec<Option<Chance>> {
        self.reports.iter().map(|report| Some(report.chance())).collect()
    }

    /// What it has proven of a position, if that is one of the game's.
    pub fn known(&self, board: &Board) -> Option<Known> {
        let report =
            self.reports.get(board.moves().len()).filter(|report| report.board == *board)?;
        Some(Known { value: report.value, safe: report.safe })
    }

    /// Takes in what another search has proven of a position, if that is one of the game's.
    pub fn learn(&mut self, board: &Board, proven: Known) {
        let is_news = self.known(board).is_some_and(|known| known.value == Value::Unknown);
        if !is_news || proven.value == Value::Unknown {
            return;
        }
        let at = board.moves().len();
        self.reports[at].value = proven.value;
        self.reports[at].safe = proven.safe;
        if let Some(last) = board.last_move().filter(|last| proven.value == Value::Win(last.mark))
            && self.reports[at - 1].value == Value::Unknown
        {
            self.reports[at - 1].value = proven.value;
            self.reports[at - 1].safe = Some(last.square);
        }
        *self = Self::of(std::mem::take(&mut self.reports), self.loser);
    }

    /// Takes the best move of a position from its judgement, so that the review and the hint agree.
    pub fn adopt(&mut self, board: &Board, judgement: &Analysis) {
        let report =
            self.reports.get_mut(board.moves().len()).filter(|report| report.board == *board);
        let (Some(report), Some(best)) = (report, judgement.best.first()) else { return };
        let before = (report.opinion, report.safe);
        if let Some(opinion) = &mut report.opinion {
            opinion.best = best.square;
        }
        report.safe = judgement.known().safe.or(report.safe);
        if (report.opinion, report.safe) != before {
            *self = Self::of(std::mem::take(&mut self.reports), self.loser);
        }
    }

    /// The fault of a move that can be seen on the board, or else is proven.
    fn sure_mistake(&self, played: Move) -> Option<Mistake> {
        let before = &self.reports[played.number - 1];
        let after = &self.reports[played.number];
        let other = played.mark.opponent();
        if after.board.is_over() {
            return None;
        }
        if let Some(&win) = tactics::winning_moves(&before.board).first() {
            return Some(Mistake {
                played,
                fault: Fault::MissedLine,
                better: win,
                worth: Worth::Wins,
            });
        }
        if !tactics::winning_moves(&after.board).is_empty() {
            let is_enough =
                |square: &Square| tactics::winning_moves(&before.board.after(*square)).is_empty();
            let candidates = if before.board.rules().is_ultimate() {
                before.board.legal_moves()
            } else {
                before.board.threats(other)
            };
            let block = self.better(played).into_iter().chain(candidates).find(is_enough);
            return self.mistake(played, Fault::Unblocked, block);
        }
        // A move that has to be answered has not let anything through yet.
        let is_forcing = !after.board.threats(played.mark).is_empty();
        let had_to_block = !before.board.threats(other).is_empty();
        if !is_forcing
            && !had_to_block
            && let Some(three) = tactics::open_three(&after.board, other)
        {
            let blocks = tactics::blocks_of_open_three(&before.board);
            let favourite = self.better(played).filter(|better| blocks.contains(better));
            if let Some(block) = before.safe.or(favourite).or(blocks.first().copied()) {
                return self.mistake(played, Fault::OpenThree(three), Some(block));
            }
        }
        if !had_to_block && let Some(fork) = tactics::playable_fork(&after.board) {
            let avoids_it =
                |better: &Square| tactics::playable_fork(&before.board.after(*better)).is_none();
            return self.mistake(
                played,
                Fault::AllowedFork(fork),
                self.better(played).filter(avoids_it),
            );
        }
        let fault = match after.value {
            Value::Win(winner) if winner == other => Fault::Loses,
            Value::Draw if before.value == Value::Win(played.mark) => Fault::MissesWin,
            Value::Win(_) | Value::Draw | Value::Unknown => return None,
        };
        self.mistake(played, fault, before.safe)
    }

    fn mistake(&self, played: Move, fault: Fault, better: Option<Square>) -> Option<Mistake> {
        let before = &self.reports[played.number - 1];
        let worth = match before.value {
            _ if before.safe != better => Worth::Unproven,
            Value::Win(_) => Worth::Wins,
            Value::Draw | Value::Unknown => Worth::Safe,
        };
        Some(Mistake { played, fault, better: better?, worth })
    }

    /// Another move than the one played, unless the position was proven lost.
    fn better(&self, played: Move) -> Option<Square> {
        let before = &self.reports[played.number - 1];
        let guess = if before.value == Value::Unknown { before.opinion } else { None };
        before.safe.or(guess.map(|opinion| opinion.best)).filter(|&better| better != played.square)
    }

    fn cause(&self, loser: Mark, moves: &[Move]) -> Cause {
        let is_hopeful = |report: &PositionReport| report.value != Value::Win(loser.opponent());
        let Some(last_hope) = self.reports.iter().rposition(is_hopeful) else {
            return Cause::LostFromTheStart;
        };
        let is_proven_lost = last_hope < moves.len();
        if !is_proven_lost && self.reports[last_hope].value != Value::Unknown {
            return Cause::ResignedTooSoon;
        }
        let played = self.mistakes.iter().map(|mistake| mistake.played);
        let sure =
            played.filter(|played| played.mark == loser).find(|played| played.number > last_hope);
        let suspects = moves.iter().copied().filter(|&played| {
            played.mark == loser && self.cost(played) >= LEAST_BLAME && !self.recovers(played)
        });
        let suspect = suspects.max_by_key(|&played| self.cost(played));
        // A plain mistake in a position that was all but lost did not decide the game.
        let had_hope =
            |played: &Move| self.reports[played.number - 1].chance().percent(loser) > ALL_BUT_LOST;
        match sure.filter(had_hope).or(suspect).or(sure) {
            Some(played) => Cause::Mistake(played.number),
            None => Cause::Unclear(is_proven_lost.then_some(last_hope + 1)),
        }
    }

    /// How much of its player's chance a move threw away, if they had some and a better move.
    fn cost(&self, played: Move) -> u8 {
        let [before, after] = [played.number - 1, played.number]
            .map(|at| self.reports[at].chance().percent(played.mark));
        if before >= LEAST_HOPE && self.better(played).is_some() {
            before.saturating_sub(after)
        } else {
            0
        }
    }

    /// Whether its player was later as well off as before it, or at least even.
    fn recovers(&self, played: Move) -> bool {
        let chance = |report: &PositionReport| report.chance().percent(played.mark);
        let enough = chance(&self.reports[played.number - 1]).min(50);
        self.reports[played.number + 1..].iter().any(|later| chance(later) >= enough)
    }
}
