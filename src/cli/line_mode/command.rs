//! What a typed line means.

use crate::coach::Question;
use crate::game::{Board, Place, Rules, trim};
use crate::play::{Action, words};
use crate::puzzles::Request;
use crate::session::GameCommand;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Game(GameCommand),
    /// As often as it can, up to this many times.
    Undo(u32),
    Read(Part),
    Score,
    Help,
    Quit,
    /// A blank line.
    AskAgain,
}

/// What can be read out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Board,
    /// Counted from 0, as is the next.
    Row(u8),
    Column(u8),
    /// One of Ultimate's.
    Small(Place),
    Moves,
}

const fn act(action: Action) -> Command {
    Command::Game(GameCommand::Act(action))
}

const fn ask(question: Question) -> Command {
    Command::Game(GameCommand::Ask(question))
}

const fn request(request: Request) -> Command {
    Command::Game(GameCommand::Puzzle(request))
}

/// Each word as the help shows it, what it means with nothing after it, and what it does.
const COMMANDS: [(&str, Option<Command>, &str); 18] = [
    ("undo", Some(Command::Undo(1)), "takes your last move back; undo 4 does that four times"),
    ("redo", Some(act(Action::Redo)), "plays it again"),
    ("hint", Some(Command::Game(GameCommand::Hint)), "gives a good move, and the reason"),
    ("values", Some(ask(Question::Values)), "says which squares win, draw and lose"),
    ("chances", Some(ask(Question::Chances)), "says who is ahead, and the best moves"),
    ("review", Some(ask(Question::Review)), "lists every mistake so far"),
    ("retry", Some(ask(Question::Retry)), "after a game, goes back to the mistake"),
    ("resign", Some(act(Action::Resign)), "gives up this game"),
    ("skip", Some(request(Request::Skip)), "goes on to another puzzle"),
    ("solution", Some(request(Request::Solution)), "plays the solution out"),
    ("step 5", None, "goes to that step of the puzzles, from 1 to 14"),
    ("board", Some(Command::Read(Part::Board)), "shows the grid and each player's squares"),
    ("row 2", None, "reads one row"),
    ("column b", None, "reads one column"),
    ("moves", Some(Command::Read(Part::Moves)), "lists the moves so far"),
    ("score", Some(Command::Score), "gives the score"),
    ("help", Some(Command::Help), "shows this list; so does ?"),
    ("quit", Some(Command::Quit), "leaves the game; so does q"),
];

/// A line that starts with a command's word, or `None` if it does not.
fn word(text: &str, rules: Rules) -> Option<Result<Command, String>> {
    let (first, rest) =
        text.split_at(text.find(|it: char| !it.is_alphabetic()).unwrap_or(text.len()));
    let (last, rest) = (rules.last_square(), trim(rest));
    Some(match (first, rest) {
        ("q", "") => Ok(Command::Quit),
        ("", "?") => Ok(Command::Help),
        ("undo", count) if !count.is_empty() => {
            let count = count.parse().ok().filter(|&count| count > 0);
            count.map(Command::Undo).ok_or("Say how many times to undo, like undo 2.".to_owned())
        }
        ("board", number) if rules.is_ultimate() && !number.is_empty() => {
            let small = number.parse().ok().and_then(Place::from_number).map(Part::Small);
            small.map(Command::Read).ok_or("Name a board from 1 to 9, like board 5.".to_owned())
        }
        ("step", number) => (number.parse().map(Request::Step).map(request))
            .map_err(|_| "Name a step from 1 to 14, like step 5.".to_owned()),
        ("row", number) => (rules.parse_square(&format!("a{number}")))
            .map(|square| Command::Read(Part::Row(square.row())))
            .map_err(|_| format!("Name a row from 1 to {}, like row 2.", last.row() + 1)),
        ("column", letter) => (rules.parse_square(&format!("{letter}1")).ok())
            .filter(|square| letter == square.letter().to_string())
            .map(|square| Command::Read(Part::Column(square.column())))
            .ok_or_else(|| format!("Name a column from a to {}, like column b.", last.letter())),
        (first, "") => Ok(COMMANDS.iter().find(|(word, ..)| *word == first)?.1?),
        _ => return None,
    })
}

/// One command, one move or, if `is_over`, an answer to `Play again?`.
pub fn understand(text: &str, board: &Board, is_over: bool) -> Result<Command, String> {
    let lowercase = text.to_ascii_lowercase();
    word(&lowercase, board.rules()).unwrap_or_else(|| match lowercase.as_str() {
        "" => Ok(Command::AskAgain),
        "y" | "yes" if is_over => Ok(act(Action::Replay)),
        "n" | "no" if is_over => Ok(Command::Quit),
        _ if is_over => Err("The game is over. Type y for another, or n to leave.".to_owned()),
        _ => board.parse_move(text).map(|it| act(Action::Play(it))).map_err(words::sentence),
    })
}

pub fn spellings(rules: Rules) -> String {
    let last = rules.last_square();
    if rules.has_box_numbers() {
        "Type a box number from 1 to 9, a square from a1 to c3, or row col counting from 0."
            .to_owned()
    } else if rules.is_ultimate() {
        format!(
            "Type a square from a1 to {last}, a board and a box like 5-3, or just the box when \
             the board is forced."
        )
    } else {
        format!("Type a column letter and a row number, from a1 to {last}.")
    }
}

/// `works` says which commands to list.
pub fn help(rules: Rules, works: impl Fn(&str) -> bool) -> String {
    let mut text =
        format!("{}: across, down or diagonally. a1 is the top left.", words::how_to_win(rules));
    if rules.is_ultimate() {
        text += &format!("\n{}", words::ULTIMATE_RULES);
        text += "\nBoards, and the boxes in each, are numbered 1 to 9 in reading order. Type board 5 to hear one.";
    }
    text += &format!("\n{}", spellings(rules));
    for (word, _, meaning) in COMMANDS.iter().filter(|(word, ..)| works(word)) {
        text += &format!("\n{word}: {meaning}.");
    }
    text + "\nFor a computer opponent, start with --o-computer easy, medium or hard. For another \
            board, start with --board 5x5, gomoku or ultimate."
}
