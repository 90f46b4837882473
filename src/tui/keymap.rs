//! The one table of keys, which serves dispatch, the key bar and the help.

use ratatui::layout::Position;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use tui_input::InputRequest::{GoToEnd, GoToStart};

use crate::game::Square;
use crate::tui::terminal::input::Direction::{
    Down, Left, Right, Up, {self},
};
use crate::tui::terminal::input::Key::{
    Arrow, BackTab, Char, Control, Edit, Enter, Esc, Tab, {self},
};

/// What the keys are talking to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// A name field, where characters are text.
    Naming,
    /// The rest of the set-up screen.
    Choosing,
    Playing,
    Resigning,
    GameOver,
    LookingBack,
    /// These three are for a puzzle.
    Making,
    Solving,
    Solved,
    /// The record.
    Reading,
    /// For the other terminal.
    Waiting,
    Help,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Global(Global),
    Local(Local),
}

/// The same on every screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Global {
    SetUp,
    Help,
    Quit,
    Suspend,
    Redraw,
}

/// For the screen on top to make sense of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Local {
    Go(Direction),
    /// As far as it goes.
    Jump(Direction),
    Confirm,
    Close,
    Answer(Reply),
    Ask(GameCommand),
}

/// What a player can ask of a game, other than a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameCommand {
    Undo,
    Redo,
    Hint,
    LookBack,
    Retry,
    Resign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Yes,
    No,
}

/// What a screen is given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// With the key that gave it, which may also be a column's letter.
    Command(Local, Key),
    /// A key that is not in the table: part of a name, or of a square's spelling.
    Key(Key),
    Paste(String),
    Click(Position),
    /// A click on something on the stage.
    Point(Target),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Square(Square),
    Button(Reply),
}

pub struct Binding {
    pub label: &'static str,
    keys: &'static [(Key, Command)],
    modes: &'static [Mode],
    /// Its word in the key bar, or empty to stay out of it.
    bar: &'static str,
    /// Its line in the help, or empty likewise.
    pub help: &'static str,
}

use Mode::{
    Choosing, GameOver, Help, LookingBack, Making, Naming, Playing, Reading, Resigning, Solved,
    Solving, Waiting,
};

const fn go(direction: Direction) -> Command {
    Command::Local(Local::Go(direction))
}

const fn ask(letter: char, command: GameCommand) -> (Key, Command) {
    (Char(letter), Command::Local(Local::Ask(command)))
}

const fn global(key: Key, command: Global) -> (Key, Command) {
    (key, Command::Global(command))
}

type Keys = &'static [(Key, Command)];

const ARROWS: Keys = &[
    (Arrow(Up), go(Up)),
    (Arrow(Down), go(Down)),
    (Arrow(Left), go(Left)),
    (Arrow(Right), go(Right)),
];
const VI_KEYS: Keys =
    &[(Char('k'), go(Up)), (Char('j'), go(Down)), (Char('h'), go(Left)), (Char('l'), go(Right))];
const TABS: Keys = &[(Tab, go(Down)), (BackTab, go(Up))];
const ENDS: Keys = &[
    (Edit(GoToStart), Command::Local(Local::Jump(Left))),
    (Edit(GoToEnd), Command::Local(Local::Jump(Right))),
];
const ENTER: (Key, Command) = (Enter, Command::Local(Local::Confirm));
const CONFIRM: Keys = &[ENTER, (Char(' '), ENTER.1)];
const ESC: (Key, Command) = (Esc, Command::Local(Local::Close));
const YES: (Key, Command) = (Char('y'), Command::Local(Local::Answer(Reply::Yes)));
const NO: (Key, Command) = (Char('n'), Command::Local(Local::Answer(Reply::No)));

/// Bound only so that they can be told that they do nothing.
const NOT_IN_PUZZLES: Keys = &[
    ask('u', GameCommand::Undo),
    ask('r', GameCommand::Redo),
    ask('v', GameCommand::LookBack),
    ask('t', GameCommand::Retry),
    ask('x', GameCommand::Resign),
];

const PLACING: &[Mode] = &[Playing, Solving];
const ENDED: &[Mode] = &[GameOver, Solved];
const UNLESS_NAMING: &[Mode] = &[
    Choosing,
    Playing,
    Resigning,
    GameOver,
    LookingBack,
    Making,
    Solving,
    Solved,
    Reading,
    Waiting,
    Help,
];

const fn bind(
    label: &'static str,
    keys: Keys,
    modes: &'static [Mode],
    bar: &'static str,
    help: &'static str,
) -> Binding {
    Binding { label, keys, modes, bar, help }
}

/// The bar drops its entries from the end, but for the last two. No modes means all of them.
#[rustfmt::skip]
const BINDINGS: &[Binding] = &[
    bind("arrows",   ARROWS,                                    PLACING,                        "move",      "move the cursor; hjkl too"),
    bind("arrows",   ARROWS,                                    &[LookingBack],                 "step",      "step through the moves"),
    bind("arrows",   ARROWS,                                    &[Reading],                     "scroll",    ""),
    bind("Enter",    CONFIRM,                                   PLACING,                        "place",     "place a mark; Space or a click too"),
    bind("Enter",    &[ENTER],                                  &[Naming],                      "next",      ""),
    bind("Enter",    CONFIRM,                                   &[Choosing],                    "go",        ""),
    bind("Enter",    CONFIRM,                                   &[GameOver, Solved, Help],      "",          ""),
    bind("Tab",      TABS,                                      &[Naming, Choosing],            "move on",   ""),
    bind("Tab",      TABS,                                      ENDED,                          "",          ""),
    bind("arrows",   ARROWS,                                    &[Choosing],                    "choose",    ""),
    bind("arrows",   ARROWS,                                    &[],                            "",          ""),
    bind("hjkl",     VI_KEYS,                                   UNLESS_NAMING,                  "",          ""),
    bind("y/n",      &[YES, NO],                                ENDED,                          "again",     "play again, or leave"),
    bind("y",        &[YES],                                    &[Resigning],                   "resign",    ""),
    bind("Esc",      &[ESC],                                    &[Resigning],                   "play on",   ""),
    bind("t",        &[ask('t', GameCommand::Retry)],                &[Playing, GameOver],           "retry",     "after a game, try again from the mistake"),
    bind("Esc",      &[ESC, (Char('v'), ESC.1)],                &[LookingBack],                 "back",      "go back to the game"),
    bind("t",        &[ask('t', GameCommand::Retry)],                &[LookingBack],                 "play from here", "play on from this position"),
    bind("Home/End", ENDS,                                      &[LookingBack, Reading],        "jump",      "go to the start or the end"),
    bind("v",        &[ask('v', GameCommand::LookBack)],             &[GameOver],                    "look back", "look back, with every square's value"),
    bind("u",        &[ask('u', GameCommand::Undo)],                 &[Playing, GameOver],           "undo",      "undo"),
    bind("r",        &[ask('r', GameCommand::Redo)],                 &[Playing],                     "redo",      "redo"),
    bind("i",        &[ask('i', GameCommand::Hint)],                 PLACING,                        "hint",      "get a hint"),
    bind("s",        &[global(Char('s'), Global::SetUp)],       &[Playing, GameOver, Solving, Solved], "set-up",    "players, board, puzzles and the record"),
    bind("v",        &[ask('v', GameCommand::LookBack)],             &[Playing],                     "values",    "look back, with every square's value"),
    bind("x",        &[ask('x', GameCommand::Resign)],               &[Playing],                     "resign",    "resign; y confirms"),
    bind("",         NOT_IN_PUZZLES,                            &[Solving],                     "",          ""),
    bind("?",        &[(Char('?'), ESC.1)],                     &[Help],                        "",          ""),
    bind("?",        &[global(Char('?'), Global::Help)],        &[Choosing, Playing, GameOver, LookingBack, Solving, Solved], "help",      ""),
    bind("Esc",      &[ESC],                                    &[Naming, Choosing, Reading],   "back",      ""),
    bind("Esc",      &[ESC],                                    &[Making],                      "cancel",    ""),
    bind("Esc",      &[ESC],                                    &[],                            "",          ""),
    bind("q",        &[global(Char('q'), Global::Quit)],        UNLESS_NAMING,                  "quit",      "quit; Ctrl-C too"),
    bind("Ctrl-C",   &[global(Control('c'), Global::Quit)],     &[Naming],                      "quit",      ""),
    bind("Ctrl-C",   &[global(Control('c'), Global::Quit)],     &[],                            "",          ""),
    bind("Ctrl-Z",   &[global(Control('z'), Global::Suspend)],  &[],                            "",          "suspend"),
    bind("Ctrl-L",   &[global(Control('l'), Global::Redraw)],   &[],                            "",          "redraw"),
];

pub fn bindings(mode: Mode) -> impl Iterator<Item = &'static Binding> {
    BINDINGS.iter().filter(move |it| it.modes.is_empty() || it.modes.contains(&mode))
}

pub fn command(mode: Mode, key: Key) -> Option<Command> {
    // Caps Lock makes no difference.
    let key = if let Char(letter) = key { Char(letter.to_ascii_lowercase()) } else { key };
    let mut keys = bindings(mode).flat_map(|binding| binding.keys);
    keys.find(|&&(bound, _)| bound == key).map(|&(_, command)| command)
}

/// The keys that work now, as many as fit. The last two, which lead to help and out, go last.
pub fn bar(mode: Mode, width: u16, works: impl Fn(Command) -> bool) -> Line<'static> {
    let is_shown = |binding: &&Binding| {
        !binding.bar.is_empty() && binding.keys.iter().any(|&(_, command)| works(command))
    };
    let mut shown: Vec<&Binding> = bindings(mode).filter(is_shown).collect();
    loop {
        let entries = shown.iter().flat_map(|binding| {
            [Span::raw("  "), binding.label.bold(), Span::raw(" "), binding.bar.dim()]
        });
        let bar = Line::from_iter(entries.skip(1)).centered();
        if bar.width() <= width.into() {
            return bar;
        }
        shown.remove(shown.len().saturating_sub(3));
    }
}
