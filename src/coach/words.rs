//! What the coach says. Only what is proven is said without a hedge.

use crate::engine::tactics::{self, Deed, Fork, Sending, Way};
use crate::engine::{
    Analysis, BestMove, Cause, Chance, Fault, Mistake, MoveValue, Review, Value, Worth,
};
use crate::game::{Board, Mark, Move, Square};
use crate::play::Part::{At, Located, Player};
use crate::play::words::{count, list};
use crate::play::{Sentence, sentence};

/// More squares than this are too many to hear.
const MOST_SQUARES_LISTED: usize = 16;

/// A move that is worth a hint, for the side to move on `board`, and the value of that position.
pub fn hint(board: &Board, square: Square, value: Value) -> Sentence {
    let other = Player(board.turn().opponent());
    let after = board.after(square);
    let (reason, _) = deed(board, square, value);
    let sent = tactics::sending(&after)
        .map(|sent| sentence![", and ", sending(sent, "sends", "lets", &after)]);
    let verdict = match value {
        _ if after.is_over() => Sentence::default(),
        Value::Win(winner) if winner == board.turn() => {
            sentence!["It wins, whatever ", other, " does."]
        }
        Value::Win(_) => {
            sentence!["This game is lost if ", other, " makes no mistake, but keep going!"]
        }
        Value::Draw => "With best play it is a draw.".into(),
        Value::Unknown => "This is a suggestion: nothing is proven.".into(),
    };
    sentence!["Hint: ", Located(square), ". It ", reason, sent, "."].then(verdict)
}

/// What that hint is about, without its square.
pub fn idea(board: &Board, square: Square, value: Value) -> Sentence {
    sentence!["Hint: ", deed(board, square, value).1, "."]
}

/// What a move does, and how to look for such a move.
fn deed(board: &Board, square: Square, value: Value) -> (Sentence, Sentence) {
    let other = || Player(board.turn().opponent());
    let line = |way: Way| match way {
        Way::Row => "row",
        Way::Column => "column",
        Way::Falling | Way::Rising => "diagonal",
    };
    let lines = |number: usize| count(number as u64, "line");
    match tactics::deed(board, square, value == Value::Win(board.turn())) {
        Deed::Completes(way) => {
            (sentence!["completes your ", line(way), ", and wins"], "you can win right now".into())
        }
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
        Deed::MakesDouble(true) => (
            "makes a four and an open three at once".into(),
            "look for a move that builds two lines at once".into(),
        ),
        Deed::MakesDouble(false) => (
            "makes two open threes at once".into(),
            "look for a move that builds two lines at once".into(),
        ),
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
        Deed::Builds { joins: 0, spoils: 0, room: 0 } => (
            sentence!["gives ", other(), " nothing, though it can make no line"],
            "no free square helps you to a line".into(),
        ),
        Deed::Builds { joins: 0, spoils: 0, room } => (
            sentence!["lies on ", lines(room), " that you can still make"],
            "look for a square on many open lines".into(),
        ),
        Deed::Builds { joins: 0, spoils, .. } => (
            sentence!["gets in the way of ", lines(spoils), " that ", other(), " has begun"],
            sentence!["get in the way of ", other(), "'s lines"],
        ),
        Deed::Builds { joins, .. } => (
            sentence!["adds to ", lines(joins), " that you have begun"],
            "add to a line that you have begun".into(),
        ),
        Deed::WinsWithBoard(small) => (
            sentence!["takes board ", small, ", and wins with three boards in a row"],
            "you can win right now".into(),
        ),
        Deed::TakesBoard(small) => {
            (sentence!["takes board ", small], "you can take a board".into())
        }
        Deed::SavesBoard(small) => (
            sentence!["blocks ", other(), "'s line in board ", small],
            sentence![other(), " is about to take a board"],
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

/// What decided the game on `board`, and then its other mistakes in order.
pub fn review(review: &Review, board: &Board) -> Vec<Sentence> {
    let mut lines: Vec<Sentence> = defeat(review, board).into_iter().collect();
    lines.extend(review.fork().and_then(fork));
    let others = review.mistakes.iter().filter(|&other| Some(other) != review.decisive());
    lines.extend(others.map(|other| mistake(other, review, board)));
    lines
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

/// The one sentence about a move of the game on `board`.
pub fn mistake(mistake: &Mistake, review: &Review, board: &Board) -> Sentence {
    let Mistake { played: Move { number, mark, square }, ref fault, better, worth } = *mistake;
    let other = || Player(mark.opponent());
    let after = board.at(number);
    let sent = tactics::sending(&after).map(|sent| sending(sent, "sent", "let", &after));
    let is_decisive = review.decisive() == Some(mistake);
    let what = match fault {
        Fault::MissedLine | Fault::MissesWin => "missed a win".into(),
        Fault::Unblocked if sent.is_some() => {
            sentence!["let ", other(), " win the game with the next move"]
        }
        Fault::Unblocked => sentence!["left ", other(), "'s line unblocked"],
        Fault::OpenThree(three) => sentence!["left the open three ", spaced(three), " unblocked"],
        Fault::AllowedFork(fork) => sentence!["let ", other(), " make a fork ", At(fork.square)],
        Fault::Loses if is_decisive => "lost the game".into(),
        Fault::Loses => sentence!["let ", other(), " force a win"],
        Fault::Guess if is_decisive => "probably lost the game".into(),
        Fault::Guess => "was probably a mistake".into(),
    };
    let is_searched = matches!(fault, Fault::Loses | Fault::Guess | Fault::MissesWin);
    let why = if is_searched { sent.map(|sent| sentence![": it ", sent]) } else { None };
    let instead = match (fault, worth) {
        (Fault::MissedLine, _) => " would have won at once",
        (Fault::Unblocked, _) if board.rules().is_ultimate() => " would not have",
        (Fault::Unblocked, _) | (Fault::OpenThree(_), Worth::Unproven) => " would have blocked it",
        (_, Worth::Wins) => " would have led to a win",
        (_, Worth::Safe) => " was safe",
        (Fault::AllowedFork(_), Worth::Unproven) => " would have stopped that",
        (_, Worth::Unproven) => " looks better",
    };
    sentence![
        Player(mark),
        "'s move ",
        number,
        " (",
        square,
        ") ",
        what,
        why,
        "; ",
        better,
        instead,
        "."
    ]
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
    let (Fork { square, threats }, _) = tactics::standing_fork(board)?;
    let forker = Player(board.turn().opponent());
    let other = Player(board.turn());
    Some(sentence![
        forker,
        "'s ",
        square,
        " made two threats: ",
        Sentence::list(threats),
        ". That is a fork, and ",
        other,
        " can block only one."
    ])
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
    let mut lines = Vec::new();
    for (index, (title, mut moves)) in
        groups.into_iter().enumerate().filter(|(_, group)| !group.1.is_empty())
    {
        moves.sort_unstable();
        let is_unproven = index == 3;
        let said = moves.iter().map(|&(distance, square)| match distance {
            u16::MAX => square.to_string(),
            _ => format!("{square} (in {distance})"),
        });
        let squares = match moves.len() {
            number if is_unproven && (is_long(&moves) || !is_brief) => {
                count(number as u64, "square")
            }
            _ if !is_brief || !is_long(&moves) => list(said),
            number if number == analysis.moves.len() => "every square".to_owned(),
            _ if long_groups == 1 => "every other square".to_owned(),
            number => format!(
                "{}, and {} more",
                list(said.take(MOST_SQUARES_LISTED)),
                number - MOST_SQUARES_LISTED
            ),
        };
        let guess = if is_unproven {
            analysis.guess.map(|best| format!("; best guess {best}"))
        } else {
            None
        };
        lines.push((
            is_brief && is_long(&moves),
            format!("{title}: {squares}{}", guess.unwrap_or_default()),
        ));
    }
    // `every other square` makes sense only after the few.
    lines.sort_by_key(|&(is_long, _)| is_long);
    lines.into_iter().map(|(_, line)| line).collect()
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
