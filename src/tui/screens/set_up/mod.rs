//! The set-up screen's state: two names, who plays each side, the board, and the ways elsewhere.

mod layout;
mod name_field;
mod view;

use ratatui::layout::Rect;
use tui_input::InputRequest;

use crate::engine::Level;
use crate::game::{Mark, NameError, PerMark, Rules, Spelled, trim};
use crate::link::{GUEST, HOST};
use crate::play::{Player, Seat, Seats, words};
use crate::session::Session;
use crate::tui::keymap::{Gesture, Local, Mode};
use crate::tui::route::Route;
use crate::tui::terminal::input::{Direction, Key};
use layout::Form;
use name_field::NameField;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Field {
    Name(Mark),
    Choice(Choice),
    Start,
    Door(Door),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Choice {
    Player(Mark),
    Board,
}

/// A row that leads somewhere other than a new game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Door {
    Continue,
    Puzzles,
    Record,
}

/// From the top down. The names come first, so that Tab too leads from one to the other. Between
/// two terminals each end gives only its own name, and the host the board.
fn fields(session: &Session) -> Vec<Field> {
    match session.controller().remote() {
        Some(HOST) => return vec![Field::Name(GUEST), Field::Start],
        Some(GUEST) => return vec![Field::Name(HOST), Field::Choice(Choice::Board), Field::Start],
        None => {}
    }
    let can_continue = session.store.past().is_some_and(|past| past.latest.is_some());
    let mut fields = Vec::from(Mark::BOTH.map(Field::Name));
    fields.extend(Mark::BOTH.map(|mark| Field::Choice(Choice::Player(mark))));
    fields.extend([Field::Choice(Choice::Board), Field::Start]);
    fields.extend(can_continue.then_some(Field::Door(Door::Continue)));
    fields.extend([Door::Puzzles, Door::Record].map(Field::Door));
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
    names: PerMark<NameField>,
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
            names: PerMark::from_fn(|mark| NameField::new(&seats[mark].name)),
            players: PerMark::from_fn(|mark| {
                Options::new(PLAYERS.into_iter(), seats[mark].player, String::new())
            }),
            boards: Options::new(boards, rules, Spelled(rules).to_string()),
            focus: Field::Name(first_unnamed.unwrap_or(Mark::X)),
            problem: None,
        }
    }

    pub fn with_problem(self, problem: String) -> Self {
        Self { problem: Some(problem), ..self }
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

    pub fn mode(&self) -> Mode {
        if matches!(self.focus, Field::Name(_)) { Mode::Naming } else { Mode::Choosing }
    }

    pub fn handle(&mut self, gesture: &Gesture, session: &Session, area: Rect) -> Option<Route> {
        self.problem = None;
        let fields = fields(session);
        match gesture {
            Gesture::Command(Local::Confirm, _) => return self.confirm(&fields, session),
            Gesture::Command(Local::Close, _) => return session.has_begun().then_some(Route::Back),
            Gesture::Command(Local::Go(direction), _) => self.go(*direction, &fields),
            Gesture::Click(position) => {
                let (field, option) =
                    Form::new(area, &fields, self.focus).target_at(self, *position)?;
                self.focus = field;
                match (field, option) {
                    (Field::Choice(choice), Some(option)) => self.choose(choice, option),
                    (Field::Start | Field::Door(_), _) => return self.confirm(&fields, session),
                    (Field::Name(_) | Field::Choice(_), _) => {}
                }
            }
            Gesture::Key(Key::Char(character)) => self.edit(|it| it.insert(&character.to_string())),
            Gesture::Key(Key::Edit(request)) => self.edit(|field| field.edit(*request)),
            Gesture::Paste(text) => self.edit(|field| field.insert(trim(text))),
            Gesture::Command(Local::Jump(_) | Local::Answer(_) | Local::Ask(_), _)
            | Gesture::Key(_)
            | Gesture::Point(_) => {}
        }
        None
    }

    fn confirm(&mut self, fields: &[Field], session: &Session) -> Option<Route> {
        match self.focus {
            Field::Name(Mark::X) if fields.contains(&Field::Name(Mark::O)) => {
                self.focus = Field::Name(Mark::O);
                None
            }
            Field::Name(_) | Field::Choice(_) | Field::Start => Some(Route::Start),
            Field::Door(Door::Continue) => {
                session.store.past()?.latest.as_ref().map(|(id, _)| Route::Continue(id.clone()))
            }
            Field::Door(Door::Puzzles) => Some(Route::Puzzles),
            Field::Door(Door::Record) => Some(Route::Record),
        }
    }

    /// Changes the name that has the focus, if one does.
    fn edit(&mut self, change: impl FnOnce(&mut NameField) -> Result<(), NameError>) {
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
            (_, Field::Start | Field::Door(_)) => {}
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

/// The next or previous of `count` places in a ring.
fn neighbour(index: usize, count: usize, is_onward: bool) -> usize {
    (index + if is_onward { 1 } else { count - 1 }) % count
}
