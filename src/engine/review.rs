//! The review of a game: its mistakes, and which of them lost it.

use super::course::{Course, PositionReport};
use super::value::{Estimate, Value};
use super::{Chance, KeepGoing};
use crate::game::{Board, Game, Mark, Move, Square, Status};

/// These are points of chance, out of a hundred. With less hope than this, a position is taken to
/// be lost already.
const LEAST_HOPE: u8 = 10;
/// A move that cost less is not blamed for a defeat.
const LEAST_BLAME: u8 = 12;
/// A move that cost this much is listed even if it did not decide the game.
const CLEAR_SLIP: u8 = 25;
const MOST_SUSPECTS: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    /// One for each position, from the empty board on.
    pub chances: Vec<Chance>,
    /// In the order of play. A move that turns a win into a loss is here twice.
    pub mistakes: Vec<Mistake>,
    /// Who lost, and why.
    pub defeat: Option<(Mark, Cause)>,
    /// The single threat that the loser's last move did not block.
    pub unblocked: Option<Square>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    Mistake(Mistake),
    /// The opener wins on this board, whatever the other side does.
    LostFromTheStart,
    /// It was proven not to be lost.
    ResignedTooSoon,
    /// Nothing is proven, and no move cost much.
    Unclear,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub played: Move,
    pub fault: Fault,
    pub better: Square,
    /// Otherwise the fault is an opinion.
    pub is_proven: bool,
    /// The other side's move that went on to make two threats.
    pub fork: Option<Move>,
    /// What punished it: the fork's two threats, or else the winning replies.
    pub threats: Vec<Square>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It led from a position that was not lost to one that is.
    Loses,
    MissesWin,
    /// It cost much of its player's chance, but is not what decided the game.
    Slips,
}

impl Review {
    /// The move that lost the game.
    pub fn decisive(&self) -> Option<&Mistake> {
        match &self.defeat {
            Some((_, Cause::Mistake(mistake))) => Some(mistake),
            Some((_, Cause::LostFromTheStart | Cause::ResignedTooSoon | Cause::Unclear)) | None => {
                None
            }
        }
    }
}

/// The review of a game so far, whether or not it is over. It goes from the end to the start, and
/// on the way gives `report` the chances that it has.
pub fn review(
    game: &Game,
    keep_going: KeepGoing<'_>,
    report: &mut dyn FnMut(Vec<Option<Chance>>),
) -> Review {
    let board = game.board();
    let mut course = Course::of(board, keep_going, report);
    let loser =
        if let Status::Won(winner) = game.status() { Some(winner.opponent()) } else { None };
    let likeliest = loser.and_then(|loser| likeliest_mistake(&mut course, loser));
    let reports = &course.reports;

    let doubted = |played: Move| {
        let is_decisive = Some(played) == likeliest;
        let better = (is_decisive || cost(reports, played)? >= CLEAR_SLIP)
            .then(|| better(reports, played))??;
        let fault = if is_decisive { Fault::Loses } else { Fault::Slips };
        Some(Mistake { fault, ..losing_move(reports, played, better, false) })
    };
    let faults = |played: Move| match proven_mistakes(reports, played) {
        proven if proven.iter().any(|it| it.fault == Fault::Loses) => proven,
        proven if proven.is_empty() || Some(played) == likeliest => {
            doubted(played).into_iter().chain(proven).collect()
        }
        proven => proven,
    };
    let mistakes = Vec::from_iter(board.history().flat_map(faults));
    let defeat = loser.map(|loser| (loser, cause(reports, &mistakes, loser, likeliest)));
    let before_the_end = loser
        .filter(|_| board.is_over())
        .map(|it| board.at(board.moves().len() - 2).threats(it.opponent()));
    Review {
        chances: reports.iter().map(PositionReport::chance).collect(),
        unblocked: before_the_end.filter(|threats| threats.len() == 1).map(|threats| threats[0]),
        mistakes,
        defeat,
    }
}

/// The faults of a move from a position about which something is proven.
fn proven_mistakes(reports: &[PositionReport], played: Move) -> Vec<Mistake> {
    let (before, after) = (&reports[played.number - 1], &reports[played.number]);
    let Some(better) = before.safe else { return Vec::new() };
    let win = Value::Win(played.mark);
    let mut mistakes = Vec::new();
    if after.value == Value::Win(played.mark.opponent()) {
        mistakes.push(losing_move(reports, played, better, true));
    }
    let may_still_win = after.value == Value::Unknown
        && (after.opinion.is_some_and(|it| it.log_odds <= -Estimate::SURE)
            || reports.get(played.number + 1).is_some_and(|later| later.value == win));
    if before.value == win && after.value != win && !may_still_win {
        let (fault, is_proven) = (Fault::MissesWin, after.value != Value::Unknown);
        mistakes.push(Mistake { played, fault, better, is_proven, fork: None, threats: vec![] });
    }
    mistakes
}

/// The last position that is not proven to be lost.
fn last_hope(reports: &[PositionReport], loser: Mark) -> Option<usize> {
    reports.iter().rposition(|report| report.value != Value::Win(loser.opponent()))
}

/// Whether the proofs alone show where the game was lost, or that it was not.
fn is_explained(reports: &[PositionReport], loser: Mark) -> bool {
    last_hope(reports, loser).is_none_or(|last| {
        reports[last].value != Value::Unknown
            || (last + 1 < reports.len() && reports[last].safe.is_some())
    })
}

fn cause(
    reports: &[PositionReport],
    mistakes: &[Mistake],
    loser: Mark,
    likeliest: Option<Move>,
) -> Cause {
    let Some(last_hope) = last_hope(reports, loser) else { return Cause::LostFromTheStart };
    if last_hope + 1 == reports.len() && reports[last_hope].value != Value::Unknown {
        return Cause::ResignedTooSoon;
    }
    let number = likeliest.map_or(last_hope + 1, |played| played.number);
    let decisive =
        mistakes.iter().find(|it| it.played.number == number && it.fault == Fault::Loses);
    decisive.cloned().map_or(Cause::Unclear, Cause::Mistake)
}

/// The loser's move that cost most in the engine's opinion, if the proofs do not settle it. Each
/// suspect gets a closer look, which may show that the game was lost before it.
fn likeliest_mistake(course: &mut Course<'_>, loser: Mark) -> Option<Move> {
    let mut examined = Vec::new();
    loop {
        let reports = &course.reports;
        let moves = reports.last().filter(|_| !is_explained(reports, loser))?.board.history();
        let moves = moves.filter(|played| {
            played.mark == loser
                && better(reports, *played).is_some()
                && !recovers(reports, *played)
        });
        let costs = moves.filter_map(|played| Some((cost(reports, played)?, played)));
        let (_, suspect) =
            costs.filter(|&(cost, _)| cost >= LEAST_BLAME).max_by_key(|&(cost, _)| cost)?;
        if examined.contains(&suspect) {
            return Some(suspect);
        } else if examined.len() == MOST_SUSPECTS {
            return None;
        }
        examined.push(suspect);
        course.look_closer(suspect.number);
        course.look_closer(suspect.number - 1);
    }
}

/// How much of its player's chance a move threw away, unless they had next to none.
fn cost(reports: &[PositionReport], played: Move) -> Option<u8> {
    let [before, after] =
        [played.number - 1, played.number].map(|at| reports[at].chance().percent(played.mark));
    (before >= LEAST_HOPE).then_some(before.saturating_sub(after))
}

/// Whether its player was later as well off as before it, or at least even.
fn recovers(reports: &[PositionReport], played: Move) -> bool {
    let chance = |report: &PositionReport| report.chance().percent(played.mark);
    let enough = chance(&reports[played.number - 1]).min(50);
    reports[played.number + 1..].iter().any(|later| chance(later) >= enough)
}

fn better(reports: &[PositionReport], played: Move) -> Option<Square> {
    let before = &reports[played.number - 1];
    before.safe.or(before.opinion.map(|opinion| opinion.best)).filter(|&it| it != played.square)
}

fn losing_move(
    reports: &[PositionReport],
    played: Move,
    better: Square,
    is_proven: bool,
) -> Mistake {
    let (winner, since) = (played.mark.opponent(), &reports[played.number..]);
    let mut threats = since[0].board.threats(winner);
    let unbroken = since.iter().take_while(|it| !is_proven || it.value == Value::Win(winner));
    let forked = unbroken.map(|report| &report.board).find(|board| {
        board.turn() == played.mark && threats.is_empty() && board.threats(winner).len() > 1
    });
    if let Some(board) = forked {
        threats = board.threats(winner);
        // Of three or more, the two to name include the one that won.
        let last = reports[reports.len() - 1].board.moves().last();
        let mut others = 0;
        let room = if last.is_some_and(|last| threats.contains(last)) { 1 } else { 2 };
        threats.retain(|square| {
            others += usize::from(Some(square) != last);
            Some(square) == last || others <= room
        });
    } else if threats.is_empty() {
        threats.extend(since[0].safe.filter(|_| since[0].value == Value::Win(winner)));
    }
    let fork = forked.and_then(Board::last_move);
    Mistake { played, fault: Fault::Loses, better, is_proven, fork, threats }
}
