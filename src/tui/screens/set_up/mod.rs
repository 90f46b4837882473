//! The set-up screen's state: two names, who plays each side, the board, and the ways elsewhere.

mod layout;
mod menu;
mod view;

use ratatui::Frame;
use ratatui::layout::Position;
use tui_input::InputRequest;

use super::help::Help;
use super::play::Play;
use super::{Context, Effect, Needs, Screen};
use crate::engine::Level;
use crate::game::{Mark, NameError, PerMark, Rules, trim};
use crate::play::{Player, Seat, Seats, words};
use crate::session::Session;
use crate::tui::controls::TextField;
use crate::tui::keymap::{self, Binding, bind};
use crate::tui::terminal::input::{Direction, Input, Key};
use crate::tui::widgets::key_bar::KeyHint;
use layout::Form;
use menu::MenuItem;

const PLAYERS: [(Player, &str); 4] = [
    (Player::Person, "Person"),
    (Player::Computer(Level::Easy), "Easy"),
    (Player::Computer(Level::Medium), "Medium"),
    (Player::Computer(Level::Hard), "Hard"),
];
/// Each board on offer: its name, and what it is like.
const BOARDS: [(Rules, &str, &str); 5] = [
    (Rules::CLASSIC, "3x3", "3 in a row: the classic"),
    (Rules::ultimate(), "Ultimate", "Nine games in one, for when 3x3 is too easy"),
    (Rules::square_board(4, 4), "4x4", "4 in a row: gentle, and often a draw"),
    (Rules::square_board(5, 4), "5x5", "4 in a row, with room for traps"),
    (Rules::GOMOKU, "Gomoku", "5 in a row on 15x15: a deep, sharp game"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Command {
    Confirm,
    Go(Direction),
    Close,
}

const TABS: &[(Key, Command)] =
    &[(Key::Tab, Command::Go(Direction::Down)), (Key::BackTab, Command::Go(Direction::Up))];
const NAMING_KEYS: &[Binding<Command>] = &[
    bind("Enter", &[(Key::Enter, Command::Confirm)], "next", ""),
    bind("Tab", TABS, "move on", ""),
    bind("Esc", &[(Key::Esc, Command::Close)], "back", ""),
];
const CHOOSING_KEYS: &[Binding<Command>] = &[
    bind("Enter", &[(Key::Enter, Command::Confirm), (Key::Char(' '), Command::Confirm)], "go", ""),
    bind("Tab", TABS, "move on", ""),
    bind("arrows", &[(Key::Arrow(Direction::Left), Command::Go(Direction::Left))], "choose", ""),
    bind("Esc", &[(Key::Esc, Command::Close)], "back", ""),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Field {
    Name(Mark),
    Choice(Choice),
    Start,
    Menu(MenuItem),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Choice {
    Player(Mark),
    Board,
}

/// From the top down. The names come first, so that Tab too leads from one to the other. Between
/// two terminals each end gives only its own name, and the host the board.
fn fields(session: &Session) -> Vec<Field> {
    match session.controller().remote() {
        Some(Mark::X) => return vec![Field::Name(Mark::O), Field::Start],
        Some(Mark::O) => {
            return vec![Field::Name(Mark::X), Field::Choice(Choice::Board), Field::Start];
        }
        None => {}
    }

    let mut fields = Vec::from(Mark::BOTH.map(Field::Name));
    fields.extend(Mark::BOTH.map(|mark| Field::Choice(Choice::Player(mark))));
    fields.extend([Field::Choice(Choice::Board), Field::Start]);
    let offered = MenuItem::ALL.into_iter().filter(|item| item.about(session).is_some());
    fields.extend(offered.map(Field::Menu));
    fields
}

/// A row of options, one of which is chosen.
struct Options<T> {
    all: Vec<(T, String)>,
    chosen: usize,
}

impl<T: Copy + PartialEq> Options<T> {
    /// If `current` is not on offer it joins the end, under `label`.
    fn new(offered: impl Iterator<Item = (T, &'static str)>, current: T, label: String) -> Self {
        let mut all: Vec<(T, String)> =
            offered.map(|(value, label)| (value, label.to_owned())).collect();
        let chosen = all.iter().position(|&(value, _)| value == current).unwrap_or(all.len());
        if chosen == all.len() {
            all.push((current, label));
        }
        Self { all, chosen }
    }

    fn value(&self) -> T {
        self.all[self.chosen].0
    }

    fn labels(&self) -> (Vec<&str>, usize) {
        (self.all.iter().map(|(_, label)| label.as_str()).collect(), self.chosen)
    }
}

pub struct SetUp {
    names: PerMark<TextField>,
    players: PerMark<Options<Player>>,
    boards: Options<Rules>,
    focus: Field,
    problem: Option<String>,
}

impl SetUp {
    pub fn new(session: &Session, first_unnamed: Option<Mark>) -> Self {
        let (seats, rules) = (session.controller().seats(), session.controller().game().rules());
        let boards = BOARDS.into_iter().map(|(rules, name, _)| (rules, name));
        Self {
            names: PerMark::from_fn(|mark| TextField::for_name(&seats[mark].name)),
            players: PerMark::from_fn(|mark| {
                Options::new(PLAYERS.into_iter(), seats[mark].player, String::new())
            }),
            boards: Options::new(boards, rules, rules.to_string()),
            focus: Field::Name(first_unnamed.unwrap_or(Mark::X)),
            problem: None,
        }
    }

    pub fn seats(&self) -> Seats {
        PerMark::from_fn(|mark| Seat {
            name: self.names[mark].name(),
            player: self.players[mark].value(),
        })
    }

    pub fn rules(&self) -> Rules {
        self.boards.value()
    }

    fn is_naming(&self) -> bool {
        matches!(self.focus, Field::Name(_))
    }

    fn bindings(&self) -> &'static [Binding<Command>] {
        if self.is_naming() { NAMING_KEYS } else { CHOOSING_KEYS }
    }

    fn press(&mut self, key: Key, fields: &[Field], context: &mut Context<'_>) -> Option<Effect> {
        match key {
            Key::Char(character) if self.is_naming() => {
                self.edit(|it| it.insert(&character.to_string()))
            }
            Key::Edit(request) => self.edit(|field| field.edit(request)),
            _ => match keymap::direction(key)
                .map(Command::Go)
                .or(keymap::find(self.bindings(), key))?
            {
                Command::Confirm => return self.confirm(fields, context),
                Command::Close => return context.session.has_begun().then_some(Effect::Back),
                Command::Go(direction) => self.go(direction, fields),
            },
        }
        None
    }

    fn click(
        &mut self,
        position: Position,
        fields: &[Field],
        context: &mut Context<'_>,
    ) -> Option<Effect> {
        let (field, option) =
            Form::new(context.area, fields, self.focus).target_at(self, position)?;
        self.focus = field;
        match (field, option) {
            (Field::Choice(choice), Some(option)) => self.choose(choice, option),
            (Field::Start | Field::Menu(_), _) => return self.confirm(fields, context),
            (Field::Name(_) | Field::Choice(_), _) => {}
        }
        None
    }

    fn confirm(&mut self, fields: &[Field], context: &mut Context<'_>) -> Option<Effect> {
        match self.focus {
            Field::Name(Mark::X) if fields.contains(&Field::Name(Mark::O)) => {
                self.focus = Field::Name(Mark::O);
                None
            }
            Field::Name(_) | Field::Choice(_) | Field::Start => {
                context.session.set_up(self.rules(), self.seats());
                Some(Effect::Start)
            }
            Field::Menu(item) => item
                .open(self.names[Mark::X].name(), self.rules(), context)
                .map_err(|it| self.problem = Some(words::sentence(it)))
                .ok(),
        }
    }

    /// Changes the name that has the focus, if one does.
    fn edit(&mut self, change: impl FnOnce(&mut TextField) -> Result<(), NameError>) {
        if let Field::Name(mark) = self.focus {
            self.problem = change(&mut self.names[mark]).err().map(words::sentence);
        }
    }

    fn go(&mut self, direction: Direction, fields: &[Field]) {
        let is_onward = matches!(direction, Direction::Down | Direction::Right);
        match (direction, self.focus) {
            (Direction::Up | Direction::Down, focus) => {
                let index = fields.iter().position(|&field| field == focus).unwrap_or(0);
                self.focus = fields[neighbour(index, fields.len(), is_onward)];
            }
            (_, Field::Name(_)) => {
                let request =
                    if is_onward { InputRequest::GoToNextChar } else { InputRequest::GoToPrevChar };
                self.edit(|field| field.edit(request));
            }
            (_, Field::Choice(choice)) => {
                let (labels, chosen) = self.labels(choice);
                self.choose(choice, neighbour(chosen, labels.len(), is_onward));
            }
            (_, Field::Start | Field::Menu(_)) => {}
        }
    }

    /// The labels of a row of options, and which is chosen.
    fn labels(&self, choice: Choice) -> (Vec<&str>, usize) {
        match choice {
            Choice::Player(mark) => self.players[mark].labels(),
            Choice::Board => self.boards.labels(),
        }
    }

    fn choose(&mut self, choice: Choice, option: usize) {
        match choice {
            Choice::Player(mark) => self.players[mark].chosen = option,
            Choice::Board => self.boards.chosen = option,
        }
    }
}

impl Screen for SetUp {
    fn handle(&mut self, input: &Input, context: &mut Context<'_>) -> Option<Effect> {
        self.problem = None;
        let fields = fields(context.session);
        match input {
            Input::Key(key) => self.press(*key, &fields, context),
            Input::Click(position) => self.click(*position, &fields, context),
            Input::Wheel(_) => None,
            Input::Paste(text) => {
                self.edit(|field| field.insert(trim(text)));
                None
            }
        }
    }

    fn draw(&self, frame: &mut Frame<'_>, context: &Context<'_>) {
        self.draw_form(frame, context);
    }

    fn keys(&self, context: &Context<'_>) -> Vec<KeyHint> {
        let has_begun = context.session.has_begun();
        let mut keys = keymap::hints(self.bindings(), |it| it != Command::Close || has_begun);
        // The name fields know this key themselves. It is worth a mention once they start out filled.
        keys.extend((has_begun && self.is_naming()).then_some(KeyHint {
            label: "Ctrl-U",
            bar: "clear",
            help: "",
        }));
        keys
    }

    fn needs(&self, _: &Context<'_>) -> Needs {
        Needs { letters: self.is_naming(), ..Needs::default() }
    }

    /// Whoever asks here wants to know how to play.
    fn help(&self, _: &Context<'_>, common_keys: Vec<KeyHint>) -> Effect {
        Effect::open(Help::new(
            Some(self.rules()),
            String::new(),
            [Play::all_keys(self.rules()), common_keys].concat(),
        ))
    }
}

/// The next or previous of `count` places in a ring.
fn neighbour(index: usize, count: usize, is_onward: bool) -> usize {
    (index + if is_onward { 1 } else { count - 1 }) % count
}
