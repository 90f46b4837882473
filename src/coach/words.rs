//! What the coach says: hints, the review, and the value of each move. Only what is proven is
//! said without a hedge.

use super::{Coach, Fork};
use crate::engine::{
    Analysis, BestMove, Cause, Chance, Fault, Hint, Mistake, MoveValue, Review, Shape, Tactic,
    Value,
};
use crate::game::{Game, Mark, Move, Names, Rules, Square, Variant};
use crate::play::Controller;
use crate::play::words::{count, list};

pub fn hint(Hint { mark, square, tactic, value }: Hint, rules: Rules, names: &Names) -> String {
    let other = &names[mark.opponent()];
    let deed = tactic.map(|tactic| deed(tactic, other));
    let reason = match (value, deed) {
        (Value::Win(winner), deed) if winner != mark => {
            let defends = matches!(
                tactic,
                Some(Tactic::Blocks | Tactic::Stops(Shape::OpenThree | Shape::Four))
            );
            let deed = deed.filter(|_| defends).map(|deed| format!(" It {deed}."));
            format!(
                "This game is lost if {other} makes no mistake, but keep going!{}",
                deed.unwrap_or_default()
            )
        }
        (Value::Unknown, Some(deed)) => {
            format!("It {deed}. This is a suggestion: nothing is proven.")
        }
        (Value::Unknown, None) => "This is a suggestion: nothing is proven.".to_owned(),
        (Value::Win(_), Some(deed)) if !tactic.is_some_and(is_classic) => {
            format!("It {deed}, and {other} cannot stop you winning.")
        }
        (Value::Draw, Some(deed)) if !tactic.is_some_and(is_classic) => {
            format!("It {deed}, and you need not lose.")
        }
        (_, Some(deed)) => format!("It {deed}."),
        (Value::Win(_), None) => format!("It leads to a win, whatever {other} does."),
        (Value::Draw, None) => "It is safe: you need not lose.".to_owned(),
    };
    format!("Hint: {}. {reason}", crate::play::words::place(square, rules))
}

/// What a hint is about, without its square.
pub fn idea(Hint { mark, tactic, value, .. }: Hint, names: &Names) -> String {
    let other = &names[mark.opponent()];
    let idea = match (tactic, value) {
        (Some(Tactic::Wins), _) => "you can win right now".to_owned(),
        (Some(Tactic::Blocks | Tactic::Stops(Shape::Four)), _) => {
            format!("{other} is about to win, so block the line")
        }
        (Some(Tactic::Forks), _) => "look for a fork: two threats at once".to_owned(),
        (Some(Tactic::StopsFork), _) => format!("{other} wants a fork: two threats at once"),
        (Some(Tactic::Makes(made)), _) => format!("you can make {}", shape(made)),
        (Some(Tactic::Stops(Shape::OpenThree)), _) => format!("block {other}'s open three"),
        (Some(Tactic::Stops(stopped)), _) => format!("stop {other} making {}", shape(stopped)),
        (Some(Tactic::TakesBoard(_)), _) => "you can take a board".to_owned(),
        (Some(Tactic::SavesBoard(_)), _) => format!("{other} is about to take a board"),
        (Some(Tactic::SendsSafelyTo(_) | Tactic::GivesNoFreeMove), _) => {
            format!("play so that {other} gets no free move")
        }
        (None, Value::Win(winner)) if winner == mark => "you can win from here".to_owned(),
        (None, Value::Win(_)) => format!("make it as hard as you can for {other}"),
        (None, Value::Draw | Value::Unknown) => "look for a square on many open lines".to_owned(),
    };
    format!("Hint: {idea}. Tab again shows where.")
}

/// On 3x3 the next move shows what a tactic was worth, so a child is not told twice.
fn is_classic(tactic: Tactic) -> bool {
    matches!(tactic, Tactic::Wins | Tactic::Blocks | Tactic::Forks | Tactic::StopsFork)
}

fn deed(tactic: Tactic, other: &str) -> String {
    match tactic {
        Tactic::Wins => "wins now".to_owned(),
        Tactic::Blocks => format!("blocks {other}'s line"),
        Tactic::Forks => "makes a fork: two threats at once".to_owned(),
        Tactic::StopsFork => format!("stops {other}'s fork, which is two threats at once"),
        Tactic::Makes(made) => format!("makes {}", shape(made)),
        Tactic::Stops(Shape::OpenThree) => format!("blocks {other}'s open three"),
        Tactic::Stops(Shape::Four) => format!("blocks {other}'s four"),
        Tactic::Stops(stopped) => format!("stops {other} making {}", shape(stopped)),
        Tactic::TakesBoard(board) => format!("takes board {board}"),
        Tactic::SavesBoard(board) => format!("blocks {other}'s line in board {board}"),
        Tactic::SendsSafelyTo(board) => {
            format!("gives no free move, and {other} cannot take board {board} yet")
        }
        Tactic::GivesNoFreeMove => "gives no free move".to_owned(),
    }
}

fn shape(shape: Shape) -> &'static str {
    match shape {
        Shape::OpenThree => "an open three",
        Shape::Four => "a four",
        Shape::OpenFour => "an open four",
        Shape::DoubleThree => "a double three",
        Shape::FourThree => "a four and a three",
        Shape::DoubleFour => "a double four",
    }
}

/// The review of the game that has just ended: for each thing that it has to say, its sentences.
pub fn review(coach: &Coach, controller: &Controller) -> Vec<Vec<String>> {
    let names = controller.game().names();
    let Some(review) = coach.review(controller.game()) else { return Vec::new() };
    let mut lines = Vec::new();
    if let Some((loser, _)) = &review.defeat {
        let name = &names[*loser];
        let gift = review.decisive().and_then(|it| gift(it, controller.game()));
        let unblocked =
            review.unblocked.map(|at| format!("{name}'s last move left {at} unblocked."));
        lines.push([defeat(review, names), gift, unblocked].into_iter().flatten().collect());
    }
    lines.extend(review.decisive().and_then(|decisive| fork(decisive, names)).map(|it| vec![it]));
    let missed = Mark::BOTH.into_iter().filter_map(|mark| coach.missed_win(mark, controller));
    lines.extend(missed.map(|missed| {
        let is_twice = review.decisive().is_some_and(|decisive| decisive.played == missed.played);
        vec![format!(
            "{}{}",
            if is_twice { "In fact, " } else { "" },
            mistake(missed, review, names)
        )]
    }));
    lines
}

/// Why the game was lost, if it was.
pub fn defeat(review: &Review, names: &Names) -> Option<String> {
    let (loser, cause) = review.defeat.as_ref()?;
    let name = &names[*loser];
    Some(match cause {
        Cause::Mistake(decisive) => mistake(decisive, review, names),
        Cause::LostFromTheStart => {
            format!("For {name} this board was lost from the start: the opener can always win.")
        }
        Cause::Unclear => {
            let last_hope =
                review.chances.iter().rposition(|it| *it != Chance::Win(loser.opponent()));
            match last_hope.map(|it| it + 1).filter(|&number| number < review.chances.len()) {
                Some(number) => {
                    format!("{name} was lost by move {number}, but no move was clearly wrong.")
                }
                None => "As far as the coach can see, no move was clearly wrong.".to_owned(),
            }
        }
        Cause::ResignedTooSoon => format!("{name} gave up a game that was not lost."),
    })
}

/// What a mistake at Ultimate gave the other side.
pub fn gift(Mistake { played, .. }: &Mistake, game: &Game) -> Option<String> {
    let (after, other) = (game.board().at(played.number), played.mark.opponent());
    if !game.rules().is_ultimate() || after.is_over() {
        return None;
    }
    let takes_board = |square: &Square| matches!(after.after(*square).variant(), Variant::Ultimate(it) if it.owner(square.board()) == Some(other));
    let name = game.name(other);
    Some(match after.forced() {
        None => format!("It gave {name} a free move."),
        Some(board) if after.legal_moves().iter().any(takes_board) => {
            format!("It let {name} take board {board}.")
        }
        Some(board) => format!("It sent {name} to board {board}."),
    })
}

pub fn mistake(mistake: &Mistake, review: &Review, names: &Names) -> String {
    let Mistake { played: Move { number, mark, square }, fault, better, is_proven, .. } = mistake;
    let verdict = match (fault, is_proven) {
        (Fault::Loses, true) if review.decisive() == Some(mistake) => {
            format!("lost the game; {better} was safe")
        }
        (Fault::Loses, true) => format!("was a mistake; {better} was safe"),
        (Fault::Loses, false) => format!("probably lost the game; {better} looks better"),
        (Fault::Slips, _) => format!("was probably a mistake; {better} looks better"),
        (Fault::MissesWin, true) => format!("missed a win; {better} would have won"),
        (Fault::MissesWin, false) => format!("missed a win, probably; {better} would have won"),
    };
    format!("{}'s move {number} ({square}) {verdict}.", names[*mark])
}

pub fn fork(mistake: &Mistake, names: &Names) -> Option<String> {
    let (Move { mark, square, .. }, [first, second]) = (mistake.fork?, &mistake.threats[..]) else {
        return None;
    };
    Some(format!(
        "{}'s {square} made two threats: {first} and {second}. That is a fork.",
        names[mark]
    ))
}

/// For the position in which a mistake was made.
pub fn second_try(Mistake { played, fault, better, is_proven, .. }: &Mistake) -> String {
    let Move { number, square, .. } = played;
    let advice = match (fault, is_proven) {
        (Fault::Loses, true) => format!("{square} lost; {better} is safe"),
        (Fault::Loses | Fault::Slips, _) => {
            format!("{square} probably lost; {better} looks better")
        }
        (Fault::MissesWin, _) => format!("You played {square}; {better} wins"),
    };
    format!("This is move {number} again. {advice}.")
}

/// The way back to the mistake that can be tried again.
pub fn way_back(coach: &Coach, controller: &Controller) -> Option<String> {
    let number = coach.lesson(controller)?.played.number;
    Some(match coach.undos_to_lesson(controller)? {
        0 => format!("This is move {number} again: try another square."),
        1 => format!("Undo once to try move {number} again."),
        undos => format!("Undo {undos} times to try move {number} again."),
    })
}

/// A line for each kind of move that there is: the quickest wins and losses first.
pub fn values(values: &Analysis) -> Vec<String> {
    let line = |title: &str, distance: fn(MoveValue) -> Option<Option<u8>>| {
        let moves = values.moves.iter().filter_map(|(square, &it)| Some((distance(it)?, square)));
        let mut moves = Vec::from_iter(moves);
        moves.sort_by_cached_key(|&(distance, _)| distance.map_or(i32::MAX, i32::from));
        let said = moves.iter().map(|(distance, square)| match distance {
            Some(moves) => format!("{square} (in {moves})"),
            None => square.to_string(),
        });
        (!moves.is_empty()).then(|| format!("{title}: {}", list(said)))
    };
    let unknown = values.moves.values().filter(|&&worth| worth == MoveValue::Unknown).count();
    let guess =
        |best| format!("Not proven: {}; best guess {best}", count(unknown as u64, "square"));
    [
        line("Wins", |it| if let MoveValue::Wins(distance) = it { Some(distance) } else { None }),
        line("Draws", |it| (it == MoveValue::Draws).then_some(None)),
        line("Loses", |it| if let MoveValue::Loses(distance) = it { Some(distance) } else { None }),
        values.guess.map(guess),
    ]
    .into_iter()
    .flatten()
    .collect()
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
    let within = |moves: Option<u8>| moves.map(|it| format!(" in {it}")).unwrap_or_default();
    match value {
        MoveValue::Wins(moves) => format!("wins{}", within(moves)),
        MoveValue::Draws => "draws".to_owned(),
        MoveValue::Loses(moves) => format!("loses{}", within(moves)),
        MoveValue::Unknown => format!("about {}% for {mover}", chance.percent(mover)),
    }
}

/// For the position in which a fork stands.
pub fn standing_fork(Fork { played, threats, .. }: &Fork, names: &Names) -> String {
    let (forker, other) = (&names[played.mark], &names[played.mark.opponent()]);
    let squares = match threats.split_last() {
        Some((last, others)) => format!("{} and {last}", list(others)),
        None => String::new(),
    };
    let many = if threats.len() == 2 { "two" } else { "several" };
    format!(
        "A fork! {forker} has {many} threats at once, {squares}, and {other} can block only one."
    )
}
