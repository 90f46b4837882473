//! Reading and checking the flags, before the terminal is touched.

use std::ffi::OsString;
use std::fmt::Display;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand};

use super::games::GamesCommand;
use crate::engine::{LONGEST_PUZZLE, Level};
use crate::game::{Game, Mark, Name, PerMark, Rules, Score, Spelled, trim};
use crate::link::{Code, parse_address, with_port};
use crate::play::{Controller, Player, Seat, Seed};
use crate::puzzles::Course;
use crate::store::games::Number;

/// What the flags ask for.
pub enum Mode {
    Play(Box<Start>, Options),
    Record(Option<Name>),
    Games(Option<GamesCommand>, Option<Name>),
    Solve {
        game: Game,
        time: Duration,
        explain: bool,
    },
    /// Solves each move list on standard input, played from `start`.
    SolveInput {
        start: Game,
        time: Duration,
    },
}

pub enum Start {
    /// `unnamed` are the sides that no flag settles.
    Match {
        controller: Controller,
        unnamed: Vec<Mark>,
    },
    /// With no game's number, it continues the latest match.
    Continue(Option<Number>),
    /// With no `game`, it continues the latest hosted match.
    Host {
        name: Option<Name>,
        computer: Option<Level>,
        listen: Option<SocketAddr>,
        code: Option<Code>,
        game: Option<Game>,
    },
    Join {
        name: Option<Name>,
        computer: Option<Level>,
        address: String,
        code: String,
    },
    Puzzles(Course, Name),
    Review(Game),
    /// A game's number or a file, and the board that a list of moves is played on.
    ReviewSaved(PathBuf, Option<Game>),
}

impl Start {
    /// Whether the computer plays this end of a link, with nobody at the keyboard.
    pub fn is_unattended(&self) -> bool {
        matches!(self, Self::Host { computer: Some(_), .. } | Self::Join { computer: Some(_), .. })
    }
}

/// Tic-tac-toe for the terminal. With no flags, two people play on 3x3.
#[derive(Parser)]
#[command(
    name = "tictactoe",
    version,
    args_conflicts_with_subcommands = true,
    disable_help_subcommand = true
)]
struct Flags {
    /// The name of X's player
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    x: Option<Name>,
    /// The name of O's player
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    o: Option<Name>,
    /// Let the computer play X
    #[arg(long, value_name = "LEVEL", value_parser = level(), ignore_case = true)]
    x_computer: Option<Level>,
    /// Let the computer play O
    #[arg(long, value_name = "LEVEL", value_parser = level(), ignore_case = true)]
    o_computer: Option<Level>,
    #[command(flatten)]
    board: BoardFlags,
    /// Start with these moves played, such as "b2 a1"
    #[arg(long)]
    moves: Option<String>,
    /// Start the match at this score, such as 2-1-0
    #[arg(long, value_name = "X-O-DRAWS", value_parser = spelled::<Score>, allow_hyphen_values = true)]
    score: Option<Score>,
    /// Make the computer's choices repeatable
    #[arg(long, value_name = "N", value_parser = seed, allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Bring back the latest match, or the match of the game with this number
    #[arg(long = "continue", value_name = "NUMBER", value_parser = game_number, conflicts_with_all = [
        "x", "o", "x_computer", "o_computer", "board", "win", "first", "moves", "score", "seed",
    ])]
    continues: Option<Option<Number>>,
    #[command(flatten)]
    options: Options,
    #[command(subcommand)]
    command: Option<Verb>,
}

/// The flags that a resume command repeats as they were given.
#[derive(Args, Clone, Copy)]
pub struct Options {
    /// Play line by line, for screen readers and pipes
    #[arg(long)]
    pub plain: bool,
    /// Play line by line, and never draw the grid
    #[arg(long)]
    pub no_grid: bool,
    /// Draw with ASCII characters only
    #[arg(long)]
    pub ascii: bool,
    /// Write nothing to disk
    #[arg(long)]
    pub no_save: bool,
}

#[derive(Args)]
pub struct BoardFlags {
    /// Columns by rows, each 3 to 15; or gomoku, or ultimate [default: 3x3]
    #[arg(long, value_name = "WxH")]
    board: Option<Rules>,
    /// Marks in a line to win [default: 3, 4 or 5, by the board's size]
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    win: Option<String>,
    /// Who opens the first game
    #[arg(long, value_name = "x|o", default_value = "x")]
    first: Mark,
}

#[derive(Subcommand)]
enum Verb {
    /// Invite a player at another terminal; you play X
    Host {
        /// Your name
        #[arg(long, allow_hyphen_values = true)]
        name: Option<Name>,
        /// Let the computer play this end, unattended
        #[arg(long, value_name = "LEVEL", value_parser = level(), ignore_case = true)]
        computer: Option<Level>,
        /// Where to listen; port 0 is any free one [default: every address, port 3939]
        #[arg(long, value_name = "ADDRESS:PORT", value_parser = listen)]
        listen: Option<SocketAddr>,
        /// The code that lets a guest in, of 8 characters or more [default: a random one]
        #[arg(long)]
        code: Option<Code>,
        #[command(flatten)]
        board: BoardFlags,
        /// Host the latest hosted match again
        #[arg(long = "continue", conflicts_with_all = ["board", "win", "first"])]
        continues: bool,
        #[command(flatten)]
        options: Options,
    },
    /// Take up a host's invitation; you play O
    Join {
        /// As the host shows it; a name such as laptop.local:3939 works too
        #[arg(value_name = "ADDRESS:PORT", value_parser = parse_address)]
        address: String,
        /// As the host shows it, in any letter case
        code: String,
        /// Let the computer play this end, unattended
        #[arg(long, value_name = "LEVEL", value_parser = level(), ignore_case = true)]
        computer: Option<Level>,
        /// Your name
        #[arg(long, allow_hyphen_values = true)]
        name: Option<Name>,
        #[command(flatten)]
        options: Options,
    },
    /// Find the move that wins; with no flags, the puzzles get harder as you solve them
    Puzzle {
        /// Whose progress to go on from, and to save
        #[arg(long)]
        name: Option<Name>,
        #[command(flatten)]
        board: BoardFlags,
        /// Only wins in this many moves, 1 to 5
        #[arg(long = "in", value_name = "N", value_parser = length, allow_negative_numbers = true)]
        length: Option<u8>,
        /// Make the puzzles repeatable
        #[arg(long, value_name = "N", value_parser = seed, allow_negative_numbers = true)]
        seed: Option<u64>,
        /// Start with the puzzle that these moves lead to
        #[arg(long, conflicts_with = "seed")]
        moves: Option<String>,
        #[command(flatten)]
        options: Options,
    },
    /// Look back at a saved game, at a file's first game, or at a list of moves
    Review {
        /// A game's number, an SGF or .psq file, a file of moves, or - for the input
        #[arg(value_name = "NUMBER|FILE", required_unless_present = "moves")]
        source: Option<PathBuf>,
        #[command(flatten)]
        board: BoardFlags,
        /// The game as a list of moves, such as "b2 a1"
        #[arg(long, conflicts_with = "source")]
        moves: Option<String>,
        #[command(flatten)]
        options: Options,
    },
    /// Show who has beaten whom
    Record {
        /// Only this player's games
        name: Option<Name>,
    },
    /// List the saved games, the latest first; or export, import, forget or restore some
    #[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
    Games {
        /// Only this player's games
        #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
        with: Option<Name>,
        #[command(subcommand)]
        command: Option<GamesCommand>,
    },
    /// Prove who wins a position, and the value of every move
    Solve {
        #[command(flatten)]
        board: BoardFlags,
        /// The time allowed for the answer, or for each input line
        #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, allow_negative_numbers = true)]
        time: Duration,
        /// Say how soon each move wins or loses, and give the best line
        #[arg(long)]
        explain: bool,
        /// The moves so far as one list, such as "b2 a1"
        #[arg(long, conflicts_with = "list")]
        moves: Option<String>,
        /// The moves so far, or - to answer one list of moves for each line of input
        #[arg(value_name = "MOVE")]
        list: Vec<String>,
    },
}

/// `--help` and `--version` come back as errors too, with an exit status of 0.
pub fn parse(arguments: &[OsString]) -> Result<Mode, clap::Error> {
    // A name may start with a hyphen, but `--x --plain` has surely left its name out.
    let takes_name =
        |flag: &OsString| ["--x", "--o", "--name", "--with"].iter().any(|it| flag == it);
    for pair in arguments.windows(2).filter(|pair| takes_name(&pair[0])) {
        if pair[1].as_encoded_bytes().starts_with(b"--") {
            let flag = pair[0].display();
            let cause = format!("a name is needed; write one that starts with -- as {flag}=NAME");
            return Err(invalid(flag, cause));
        }
    }

    let mut flags = Flags::try_parse_from(arguments)?;
    match (flags.command.take(), flags.continues) {
        (Some(verb), _) => verb.mode(),
        (None, Some(number)) => Ok(Mode::Play(Start::Continue(number).into(), flags.options)),
        (None, None) => flags.new_match(),
    }
}

impl Flags {
    fn new_match(self) -> Result<Mode, clap::Error> {
        let game = self.board.game(self.moves)?.with_earlier_games(self.score.unwrap_or_default());
        let (names, levels) =
            (PerMark::new(self.x, self.o), PerMark::new(self.x_computer, self.o_computer));
        let seats = PerMark::from_fn(|mark| Seat {
            name: names[mark].clone().unwrap_or_default(),
            player: levels[mark].map_or(Player::Person, Player::Computer),
        });
        let is_unnamed = |&mark: &Mark| names[mark].is_none() && levels[mark].is_none();
        let unnamed = Mark::BOTH.into_iter().filter(is_unnamed).collect();
        let controller = Controller::new(game, seats, seed_or_random(self.seed));
        Ok(Mode::Play(Start::Match { controller, unnamed }.into(), self.options))
    }
}

impl Verb {
    fn mode(self) -> Result<Mode, clap::Error> {
        Ok(match self {
            Self::Host { name, computer, listen, code, board, continues, options } => {
                let game = Some(board.game(None)?).filter(|_| !continues);
                Mode::Play(Start::Host { name, computer, listen, code, game }.into(), options)
            }
            Self::Join { address, code, computer, name, options } => {
                Mode::Play(Start::Join { name, computer, address, code }.into(), options)
            }
            Self::Puzzle { name, board, length, seed, moves, options } => {
                let has_moves = moves.is_some();
                let game = board.game(moves)?;
                let course = Course {
                    rules: (board.board.is_some() || board.win.is_some()).then(|| game.rules()),
                    length,
                    opener: board.first,
                    seed: seed_or_random(seed).value,
                    given: has_moves.then(|| game.board().clone()),
                };
                Mode::Play(Start::Puzzles(course, name.unwrap_or_default()).into(), options)
            }
            Self::Review { source: Some(source), board, options, .. } => {
                Mode::Play(Start::ReviewSaved(source, board.start_of_lists()?).into(), options)
            }
            Self::Review { source: None, board, moves, options } => {
                Mode::Play(Start::Review(board.game(moves)?).into(), options)
            }
            Self::Games { with, command } => Mode::Games(command, with),
            Self::Record { name } => Mode::Record(name),
            Self::Solve { board, time, explain: false, list, .. } if list == ["-"] => {
                Mode::SolveInput { start: board.game(None)?, time }
            }
            Self::Solve { list, .. } if list == ["-"] => {
                return Err(invalid("MOVE", "--explain takes one position: give its moves, not -"));
            }
            Self::Solve { board, time, explain, moves, list } => {
                let game = board.game(moves)?.with_moves(&list.join(" "));
                Mode::Solve { game: game.map_err(|error| invalid("MOVE", error))?, time, explain }
            }
        })
    }
}

impl BoardFlags {
    /// The empty board that a file's lists of moves are played on, if any flag has chosen one.
    pub fn start_of_lists(mut self) -> Result<Option<Game>, clap::Error> {
        if self.board.is_none() && self.win.is_none() && self.first == Mark::X {
            return Ok(None);
        }
        self.board.get_or_insert(Rules::GOMOKU);
        self.game(None).map(Some)
    }

    fn game(&self, moves: Option<String>) -> Result<Game, clap::Error> {
        let board = self.board.unwrap_or_default();
        let rules = self.win.as_ref().map_or(Ok(board), |win| board.with_win(win));
        let game = Game::new(rules.map_err(|error| invalid("--win", error))?, self.first);
        game.with_moves(&moves.unwrap_or_default()).map_err(|error| invalid("--moves", error))
    }
}

pub fn seed_or_random(given: Option<u64>) -> Seed {
    Seed { value: given.unwrap_or_else(|| fastrand::u64(..)), is_given: given.is_some() }
}

fn invalid(flag: impl Display, cause: impl Display) -> clap::Error {
    Flags::command()
        .error(ErrorKind::ValueValidation, format!("invalid value for '{flag}': {cause}"))
}

fn spelled<T>(text: &str) -> Result<T, <Spelled<T> as FromStr>::Err>
where
    Spelled<T>: FromStr,
{
    text.parse().map(|Spelled(value)| value)
}

fn seed(text: &str) -> Result<u64, String> {
    trim(text).parse().map_err(|_| format!("use a whole number from 0 to {}", u64::MAX))
}

pub fn game_number(text: &str) -> Result<Number, &'static str> {
    trim(text)
        .parse()
        .ok()
        .filter(|&number| number > 0)
        .ok_or("use a game's number, as tictactoe games lists it")
}

fn length(text: &str) -> Result<u8, String> {
    let length = trim(text).parse().ok().filter(|length| (1..=LONGEST_PUZZLE).contains(length));
    length.ok_or_else(|| format!("use a number of moves from 1 to {LONGEST_PUZZLE}"))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds =
        trim(text).parse().ok().filter(|&seconds: &f64| seconds.is_finite() && seconds > 0.0);
    let seconds = seconds.ok_or("use a number of seconds above 0, such as 10 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

fn listen(text: &str) -> Result<SocketAddr, &'static str> {
    let text = with_port(&trim(text).replace("localhost", "127.0.0.1"));
    text.parse()
        .or(Err("use an address of this machine and a port, like 127.0.0.1:3939 or [::1]:0"))
}

fn level() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.map(Level::name)).try_map(|name| name.parse::<Level>())
}
