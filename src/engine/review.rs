//! The review of a game: its mistakes, and which of them lost it.

use super::distance::shortest_win;
use super::value::{Estimate, Value, result};
use super::{Engine, KeepGoing, engine_for};
use crate::game::{Board, Game, Mark, Move, Square, Status};

/// For the last position. It shrinks as the walk goes back, since line mode waits for all of it.
const FIRST_BUDGET: u64 = 100_000;
const LEAST_BUDGET: u64 = 500;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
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
}

impl Review {
    /// The move that lost the game.
    pub fn decisive(&self) -> Option<&Mistake> {
        match &self.defeat {
            Some((_, Cause::Mistake(mistake))) => Some(mistake),
            Some((_, Cause::LostFromTheStart | Cause::ResignedTooSoon)) | None => None,
        }
    }
}

/// What was found about one position of the game.
struct PositionReport {
    board: Board,
    value: Value,
    /// A move that is proven not to lose.
    safe: Option<Square>,
    /// Only where nothing is proven.
    opinion: Option<Estimate>,
}

impl PositionReport {
    /// For the side to move.
    fn lead(&self) -> i32 {
        match self.value {
            Value::Win(winner) if winner == self.board.turn() => Estimate::SURE,
            Value::Win(_) => -Estimate::SURE,
            Value::Draw | Value::Unknown => self.opinion.map_or(0, |opinion| opinion.log_odds),
        }
    }
}

/// The review of a game so far, whether or not it is over.
pub fn review(game: &Game, keep_going: KeepGoing<'_>) -> Review {
    let board = game.board();
    let reports = walk_back(&mut *engine_for(board, keep_going), board);
    let mistakes = board.history().flat_map(|played| proven_mistakes(&reports, played));
    let mut review = Review { mistakes: mistakes.collect(), defeat: None, unblocked: None };

    let Status::Won(winner) = game.status() else { return review };
    let loser = winner.opponent();
    let cause = cause(&reports, &review.mistakes, loser);
    if let Some(Cause::Mistake(mistake)) = &cause
        && !mistake.is_proven
    {
        let place = review.mistakes.partition_point(|it| it.played.number < mistake.played.number);
        review.mistakes.insert(place, mistake.clone());
    }
    review.defeat = cause.map(|cause| (loser, cause));
    if board.is_over()
        && let [threat] = board.at(board.moves().len() - 2).threats(winner)[..]
    {
        review.unblocked = Some(threat);
    }
    review
}

/// A report for each position, from the empty board on. The search goes the other way, since what
/// it learns about the end shortens the proofs before it.
fn walk_back(engine: &mut dyn Engine, board: &Board) -> Vec<PositionReport> {
    let mut reports: Vec<PositionReport> = Vec::new();
    let (mut board, mut budget) = (board.clone(), FIRST_BUDGET);
    let mut played: Option<Square> = None;
    loop {
        let (win, spent) = (Value::Win(board.turn()), engine.nodes());
        let mut report =
            PositionReport { board: board.clone(), value: win, safe: played, opinion: None };
        if let Some(value) = result(&board) {
            report.value = value;
        } else if reports.last().is_none_or(|next| next.value != win) {
            let proof = engine.prove(budget);
            (report.value, report.safe) = (proof.value(board.turn()), proof.safe_move());
            if report.value == win {
                let soon = shortest_win(engine, 3, budget).ok().flatten();
                report.safe = soon.map(|(square, _)| square).or(report.safe);
            } else if report.value == Value::Unknown {
                budget /= 4;
                report.opinion = Some(engine.estimate(budget.max(4 * LEAST_BUDGET)));
            }
        }
        budget = budget.saturating_sub((engine.nodes() - spent) / 8).max(LEAST_BUDGET);
        reports.push(report);
        played = board.take_back();
        match played {
            Some(square) => engine.take_back(square),
            None => break,
        }
    }
    reports.reverse();
    reports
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
        && (after.lead() <= -Estimate::SURE
            || reports.get(played.number + 1).is_some_and(|later| later.value == win));
    if before.value == win && after.value != win && !may_still_win {
        let (fault, is_proven) = (Fault::MissesWin, after.value != Value::Unknown);
        mistakes.push(Mistake { played, fault, better, is_proven, fork: None, threats: vec![] });
    }
    mistakes
}

fn cause(reports: &[PositionReport], mistakes: &[Mistake], loser: Mark) -> Option<Cause> {
    let loss = Value::Win(loser.opponent());
    let Some(last_hope) = reports.iter().rposition(|report| report.value != loss) else {
        return Some(Cause::LostFromTheStart);
    };
    if last_hope + 1 == reports.len() && reports[last_hope].value != Value::Unknown {
        return Some(Cause::ResignedTooSoon);
    }
    let is_it = |it: &&Mistake| it.played.number == last_hope + 1 && it.fault == Fault::Loses;
    let proven = mistakes.iter().find(is_it).cloned();
    proven.or_else(|| likeliest_mistake(reports, loser, last_hope)).map(Cause::Mistake)
}

/// The loser's move, up to their last hope, that cost most in the engine's opinion.
fn likeliest_mistake(reports: &[PositionReport], loser: Mark, last_hope: usize) -> Option<Mistake> {
    let moves = reports.last()?.board.history().take(last_hope + 1);
    let doubts = moves.filter(|played| played.mark == loser).filter_map(|played| {
        let (before, after) = (&reports[played.number - 1], &reports[played.number]);
        let better = before.opinion.map(|opinion| opinion.best).or(before.safe)?;
        (better != played.square).then_some((before.lead() + after.lead(), played, better))
    });
    let (_, played, better) = doubts.max_by_key(|&(cost, ..)| cost)?;
    Some(losing_move(reports, played, better, false))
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
