//! What the coach says. Only what is proven is said without a hedge.

use std::collections::BTreeMap;

use crate::engine::tactics::{self, Deed, Fork, Sending, Way};
use crate::engine::{
    Analysis, BestMove, Cause, Chance, Fault, LEAST_HOPE, Mistake, MoveValue, Review, Value, Worth,
};
use crate::game::{Board, Mark, Move, Rules, Square};
use crate::play::Part::{At, Located, Player};
use crate::play::words::{count, list};
use crate::play::{Sentence, sentence};

/// More squares than this are too many to hear.
const MOST_SQUARES_LISTED: usize = 16;

/// The best move for the side to move on `board`, and why.
pub fn hint(board: &Board, analysis: &Analysis) -> Option<Sentence> {
    let square = analysis.best.first()?.square;
    let after = board.after(square);
    let (reason, _) = deed(board, square, analysis.value, "your".into());
    let sent = tactics::sending(&after).map(|sent| {
        let link = if sent.is_a_gift() { ", though it " } else { ", and " };
        sentence![link, sending(sent, "sends", "lets", &after)]
    });
    let hint = sentence!["Hint: ", Located(square), ". It ", reason, sent, "."];
    Some(if after.is_over() { hint } else { hint.then(verdict(board, analysis)) })
}

/// How the game stands after the best move.
fn verdict(board: &Board, analysis: &Analysis) -> Sentence {
    let mover = board.turn();
    let other = || Player(mover.opponent());
    let losing =
        analysis.moves.values().filter(|value| matches!(value, MoveValue::Loses(_))).count();
    let others = match analysis.moves.len() - losing {
        1 if losing > 0 => Some("Every other move loses."),
        holding if losing > 2 * holding => Some("Most other moves lose."),
        _ => None,
    };
    let is_far_behind = analysis.chance.is_some_and(|chance| chance.percent(mover) < LEAST_HOPE);
    match (analysis.value, &analysis.line[..]) {
        (Value::Win(winner), &[_, reply, next, ..]) if winner == mover => {
            sentence!["It wins, whatever ", other(), " does: after ", reply, ", play ", next, "."]
        }
        (Value::Win(winner), _) if winner == mover => {
            sentence!["It wins, whatever ", other(), " does."]
        }
        (Value::Win(_), _) => {
            sentence!["This game is lost if ", other(), " makes no mistake, but keep going!"]
        }
        (Value::Draw, _) => Sentence::from("With best play it is a draw.").then(others),
        (Value::Unknown, _) if is_far_behind => {
            sentence![other(), " is probably winning, but keep going!"]
        }
        (Value::Unknown, _) => others.unwrap_or("This is a suggestion: nothing is proven.").into(),
    }
}

/// What that hint is about, without its square.
pub fn idea(board: &Board, analysis: &Analysis) -> Option<Sentence> {
    let idea = |square| deed(board, square, analysis.value, "your".into()).1;
    let best = idea(analysis.best.first()?.square);
    let losing = analysis.moves.iter().filter(|(_, value)| matches!(value, MoveValue::Loses(_)));
    let may_mislead = analysis.value != Value::Win(board.turn().opponent())
        && losing.take(MOST_SQUARES_LISTED).any(|(&square, _)| idea(square) == best);
    Some(sentence!["Hint: ", best, "."].then(may_mislead.then_some("Not every such move is safe.")))
}

fn line(way: Way) -> &'static str {
    match way {
        Way::Row => "row",
        Way::Column => "column",
        Way::Falling | Way::Rising => "diagonal",
    }
}

/// What a move does, and how to look for such a move. Its own side's lines are `whose`.
fn deed(board: &Board, square: Square, value: Value, whose: Sentence) -> (Sentence, Sentence) {
    let other = || Player(board.turn().opponent());
    let lines = |number: usize| count(number as u64, "line");
    match tactics::deed(board, square, value == Value::Win(board.turn())) {
        Deed::Completes(way) => (
            sentence!["completes ", whose, " ", line(way), ", and wins"],
            "you can win right now".into(),
        ),
        Deed::Blocks(way) => (
            sentence!["blocks ", other(), "'s ", line(way)],
            sentence![other(), " is about to win, so block the line"],
        ),
        Deed::Forks(threats) => (
            sentence!["makes a fork: two threats at once, ", Sentence::list(threats)],
            "look for a fork, which is two threats at once".into(),
        ),
        Deed::BlocksOpenThree(three) => (
            sentence!["blocks ", other(), "'s open three ", spaced(&three)],
            sentence![other(), " has three in a line with both ends open, so block it"],
        ),
        Deed::MakesDouble(has_four) => {
            let both = if has_four { "a four and an open three" } else { "two open threes" };
            (sentence!["makes ", both, " at once"], "you can build two lines at once".into())
        }
        Deed::StopsFork => (
            sentence!["keeps ", other(), " from making a fork, which is two threats at once"],
            sentence![other(), " wants a fork, which is two threats at once"],
        ),
        Deed::Threatens(threat) => (
            sentence!["threatens a line, so ", other(), " must block ", At(threat)],
            sentence!["make a threat that ", other(), " must block"],
        ),
        Deed::StopsDouble => (
            sentence!["takes the square where ", other(), " would build two lines at once"],
            sentence!["find the square where two of ", other(), "'s lines cross"],
        ),
        Deed::MakesOpenThree => (
            "makes an open three: three in a line with both ends open".into(),
            "you can make three in a line with both ends open".into(),
        ),
        Deed::TakesCentre => (
            "takes the centre, the square on the most lines".into(),
            "look for the square on the most lines".into(),
        ),
        Deed::Builds { joins: 0, spoils: 0, room: 0 } => (
            sentence!["gives ", other(), " nothing, though it can make no line"],
            "no free square helps you to a line".into(),
        ),
        Deed::Builds { joins: 0, spoils: 0, room } => (
            sentence!["lies on ", count(room as u64, "open line")],
            "look for a square on many open lines".into(),
        ),
        Deed::Builds { joins: 0, spoils, .. } => (
            sentence!["gets in the way of ", lines(spoils), " that ", other(), " has begun"],
            sentence!["get in the way of ", other(), "'s lines"],
        ),
        Deed::Builds { joins, spoils: 0, .. } => (
            sentence!["adds to ", joins, " of ", whose, " lines"],
            "add to a line that you have begun".into(),
        ),
        Deed::Builds { joins, spoils, .. } => (
            sentence![
                "adds to ",
                joins,
                " of ",
                whose,
                " lines, and spoils ",
                spoils,
                " of ",
                other(),
                "'s"
            ],
            sentence!["add to your own lines, and get in the way of ", other(), "'s"],
        ),
        Deed::WinsWithBoard(small) => (
            sentence!["takes board ", small, ", and wins with three boards in a row"],
            "you can win right now".into(),
        ),
        Deed::KeepsFromWinning(small) => (
            sentence!["keeps ", other(), " from taking board ", small, " to win the game"],
            sentence![other(), " needs board ", small, " to win, so mind where you send them"],
        ),
        Deed::TakesBoard(small) => {
            (sentence!["takes board ", small], "you can take a board".into())
        }
        Deed::SavesBoard(small) => (
            sentence!["blocks ", other(), "'s line in board ", small],
            sentence![other(), " is about to take a board"],
        ),
        Deed::LeavesBoard(small) => (
            sentence!["leaves board ", small, " to take later"],
            sentence!["a board can wait: mind where you send ", other()],
        ),
        Deed::ThreatensBoard(small) => (
            sentence!["threatens to take board ", small],
            "you can threaten to take a board".into(),
        ),
        Deed::PlaysInBoard(small, is_first) => (
            sentence![
                if is_first { "makes a start in board " } else { "adds a mark to board " },
                small
            ],
            sentence!["send ", other(), " where it does least harm"],
        ),
    }
}

/// Whom the last move on `board` sent where, in the tense of the two verbs.
fn sending(sent: Sending, sends: &str, lets: &str, board: &Board) -> Sentence {
    let other = || Player(board.turn());
    match sent {
        Sending::ToWin(small) => sentence![lets, " ", other(), " take board ", small, " and win"],
        Sending::FreeMove => sentence![lets, " ", other(), " choose any open board"],
        Sending::ToTake(small) => sentence![lets, " ", other(), " take board ", small],
        Sending::ToEmpty(small) => sentence![sends, " ", other(), " to the empty board ", small],
        Sending::ToHarmless(small) => {
            sentence![sends, " ", other(), " to board ", small, ", with no line there to complete"]
        }
    }
}

fn spaced(squares: &[Square]) -> Sentence {
    let rest = squares.iter().skip(1).map(|&square| sentence![" ", square]);
    sentence![squares.first().copied(), rest.collect::<Sentence>()]
}

/// What decided the game on `board`, and then the fork and the other mistakes, in order of play.
pub fn review(review: &Review, board: &Board) -> Vec<Sentence> {
    let forked = review.fork().and_then(|at| Some((at.moves().len(), fork(at)?)));
    let others = review.mistakes.iter().filter(|&other| Some(other) != review.decisive());
    let others = others.map(|other| (other.played.number, mistake(other, review, board)));
    let by_move: BTreeMap<usize, Sentence> = forked.into_iter().chain(others).collect();
    defeat(review, board).into_iter().chain(by_move.into_values()).collect()
}

/// Why the game was lost, if it was.
pub fn defeat(review: &Review, board: &Board) -> Option<Sentence> {
    let (loser, cause) = review.defeat?;
    Some(match cause {
        Cause::Mistake(_) => mistake(review.decisive()?, review, board),
        Cause::LostFromTheStart => sentence![
            "For ",
            Player(loser),
            " this board was lost from the start: the opener can always win."
        ],
        Cause::ResignedTooSoon => sentence![Player(loser), " gave up a game that was not lost."],
        Cause::Unclear(Some(number)) => sentence![
            Player(loser.opponent()),
            " could force a win after move ",
            number,
            ", but the coach finds no one move to blame."
        ],
        Cause::Unclear(None) => "The coach finds no one move to blame.".into(),
    })
}

fn title(Move { number, mark, square }: Move) -> Sentence {
    sentence![Player(mark), "'s move ", number, " (", square, ") "]
}

/// The one sentence about a move of the game on `board`.
pub fn mistake(mistake: &Mistake, review: &Review, board: &Board) -> Sentence {
    let Mistake { played: Move { number, mark, .. }, ref fault, better, worth } = *mistake;
    let other = || Player(mark.opponent());
    let after = board.at(number);
    let before = board.at(number - 1);
    let sent = tactics::sending(&after);
    let is_decisive = review.decisive() == Some(mistake);
    let what = match fault {
        Fault::MissedLine | Fault::MissesWin => "missed a win".into(),
        Fault::Unblocked => match tactics::deed(&before, better, false) {
            Deed::Blocks(way) => sentence!["left ", other(), "'s ", line(way), " unblocked"],
            _ => sent.map(|sent| sending(sent, "sent", "let", &after)).into(),
        },
        Fault::OpenThree(three) => sentence!["left the open three ", spaced(three), " unblocked"],
        Fault::AllowedFork(fork) => sentence!["let ", other(), " make a fork ", At(fork.square)],
        Fault::Loses if is_decisive => "lost the game".into(),
        Fault::Loses => sentence!["let ", other(), " force a win"],
        Fault::Guess if is_decisive => "probably lost the game".into(),
        Fault::Guess => "was probably a mistake".into(),
    };
    let is_searched = matches!(fault, Fault::Loses | Fault::Guess | Fault::MissesWin);
    let gift = sent.filter(|sent| is_searched && sent.is_a_gift());
    let why = gift.map(|sent| sentence![": it ", sending(sent, "sent", "let", &after)]);
    // On 3x3 the fork that follows is the reason.
    let virtue = (is_searched && board.rules() != Rules::CLASSIC)
        .then(|| sentence![", which ", virtue(&before, better, worth), ","]);
    let instead = match (fault, worth) {
        (Fault::MissedLine, _) => " would have won at once",
        (Fault::Unblocked, _) if board.rules().is_ultimate() => " would not have",
        (Fault::Unblocked, _) | (Fault::OpenThree(_), Worth::Unproven) => " would have blocked it",
        (_, Worth::Wins) => " would have led to a win",
        (_, Worth::Safe) => " was safe",
        (Fault::AllowedFork(_), Worth::Unproven) => " would have stopped that",
        (_, Worth::Unproven) => " looks better",
    };
    sentence![title(mistake.played), what, why, "; ", better, virtue, instead, "."]
}

/// What is good about a move that was not played.
fn virtue(board: &Board, square: Square, worth: Worth) -> Sentence {
    let after = board.after(square);
    let value = if worth == Worth::Wins { Value::Win(board.turn()) } else { Value::Unknown };
    match (tactics::deed(board, square, false), tactics::sending(&after)) {
        (Deed::PlaysInBoard(..) | Deed::LeavesBoard(_), Some(sent)) if !sent.is_a_gift() => {
            sending(sent, "sends", "lets", &after)
        }
        _ => deed(board, square, value, sentence![Player(board.turn()), "'s"]).0,
    }
}

/// What the first move of a practice turns out to be worth, if that is proven.
pub fn practised(square: Square, analysis: &Analysis) -> Sentence {
    let had_better = |is_better: fn(&MoveValue) -> bool| analysis.moves.values().any(is_better);
    match analysis.moves.get(&square) {
        Some(MoveValue::Wins(_)) => sentence!["Well found: ", square, " wins."],
        Some(MoveValue::Draws) if had_better(|value| matches!(value, MoveValue::Wins(_))) => {
            sentence![square, " is safe, but there was a win."]
        }
        Some(MoveValue::Draws) => sentence!["Well found: ", square, " is safe."],
        Some(MoveValue::Loses(_)) if had_better(|value| !matches!(value, MoveValue::Loses(_))) => {
            sentence![square, " loses. Undo, and try another."]
        }
        Some(MoveValue::Loses(_)) => "Every move loses here, so the mistake came earlier.".into(),
        Some(MoveValue::Unknown) if analysis.guess == Some(square) => {
            sentence![square, " is the coach's choice too."]
        }
        Some(MoveValue::Unknown) | None => Sentence::default(),
    }
}

/// What a practice that starts before a mistake is for.
pub fn try_again(Mistake { played, .. }: &Mistake) -> Sentence {
    sentence![Player(played.mark), " played ", Located(played.square), " here. Find a better move."]
}

/// The fork that the last move on `board` has made.
pub fn fork(board: &Board) -> Option<Sentence> {
    let (Fork { threats, .. }, _) = tactics::standing_fork(board)?;
    let made = sentence![title(board.last_move()?), "made two threats: ", Sentence::list(threats)];
    Some(sentence![made, ". That is a fork, and ", Player(board.turn()), " can block only one."])
}

/// A line for each kind of move that there is, with the quickest wins and losses first. If it
/// `is_brief`, long lists are cut short.
pub fn values(analysis: &Analysis, is_brief: bool) -> Vec<String> {
    let mut groups = ["Wins", "Draws", "Loses", "Not proven"].map(|title| (title, Vec::new()));
    for (&square, &value) in &analysis.moves {
        let (group, distance) = match value {
            MoveValue::Wins(distance) => (0, distance),
            MoveValue::Draws => (1, None),
            MoveValue::Loses(distance) => (2, distance),
            MoveValue::Unknown => (3, None),
        };
        groups[group].1.push((distance.map_or(u16::MAX, u16::from), square));
    }
    let is_long = |moves: &[(u16, Square)]| moves.len() > MOST_SQUARES_LISTED;
    let long_groups = groups.iter().filter(|(_, moves)| is_long(moves)).count();
    // `every other square` makes sense only after the few.
    groups.sort_by_key(|(_, moves)| is_brief && is_long(moves));
    let line = |(title, mut moves): (&str, Vec<(u16, Square)>)| {
        moves.sort_unstable();
        let is_unproven = analysis.moves[&moves[0].1] == MoveValue::Unknown;
        let said = moves.iter().map(|&(distance, square)| match distance {
            u16::MAX => square.to_string(),
            _ => format!("{square} (in {distance})"),
        });
        let more = moves.len().saturating_sub(MOST_SQUARES_LISTED);
        let squares = match moves.len() {
            number if is_unproven && (more > 0 || !is_brief) => count(number as u64, "square"),
            _ if !is_brief || more == 0 => list(said),
            number if number == analysis.moves.len() => "every square".to_owned(),
            _ if long_groups == 1 => "every other square".to_owned(),
            _ => format!("{}, and {more} more", list(said.take(MOST_SQUARES_LISTED))),
        };
        match analysis.guess {
            Some(best) if is_unproven => format!("{title}: {squares}; best guess {best}"),
            _ => format!("{title}: {squares}"),
        }
    };
    groups.into_iter().filter(|(_, moves)| !moves.is_empty()).map(line).collect()
}

pub fn chances(chance: Chance) -> String {
    let [x, o] = Mark::BOTH.map(|mark| chance.percent(mark));
    let proof = match chance {
        Chance::Win(_) => " (proven)",
        Chance::Draw => " (draw)",
        Chance::Opinion(_) => "",
    };
    format!("Chances: X {x}%, O {o}%{proof}")
}

/// What one of the best moves is worth to the side that plays it.
pub fn worth(BestMove { value, chance, .. }: BestMove, mover: Mark) -> String {
    let within = |moves: Option<u8>| moves.map(|moves| format!(" in {moves}")).unwrap_or_default();
    match value {
        MoveValue::Wins(moves) => format!("wins{}", within(moves)),
        MoveValue::Draws => "draws".to_owned(),
        MoveValue::Loses(moves) => format!("loses{}", within(moves)),
        MoveValue::Unknown => format!("about {}%", chance.percent(mover)),
    }
}
