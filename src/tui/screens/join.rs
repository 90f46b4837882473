//! The form that takes a friend's invitation. It stays on top until the host has let the guest in,
//! so that a failure loses nothing that was typed.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use tui_input::InputRequest;

use super::{Context, Effect, Needs, Screen};
use crate::game::{Name, trim};
use crate::link::{GUEST, Presence, invitation};
use crate::play::words;
use crate::session::Update;
use crate::tui::controls::TextField;
use crate::tui::keymap::{self, Binding, bind};
use crate::tui::terminal::input::{Direction, Input, Key};
use crate::tui::widgets::key_bar::KeyHint;
use crate::tui::widgets::{text, theme};

const WIDTH: u16 = 70;
const NOT_FOUND: &str = "That needs the address and the code from the host's screen, like 192.168.1.20:3939 bako-rimu-tesa-folu.";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Command {
    Confirm,
    Switch,
    Close,
}

#[rustfmt::skip]
const KEYS: &[Binding<Command>] = &[
    bind("Enter", &[(Key::Enter, Command::Confirm)], "join", ""),
    bind("Esc", &[(Key::Esc, Command::Close)], "back", ""),
    bind("Tab", &[(Key::Tab, Command::Switch), (Key::BackTab, Command::Switch), (Key::Arrow(Direction::Up), Command::Switch), (Key::Arrow(Direction::Down), Command::Switch)], "move on", ""),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Invitation,
    Name,
}

pub struct Join {
    invitation: TextField,
    name: TextField,
    focus: Field,
    problem: String,
}

impl Join {
    pub fn new(name: &Name) -> Self {
        Self {
            invitation: TextField::for_text(String::new()),
            name: TextField::for_name(name),
            focus: Field::Invitation,
            problem: String::new(),
        }
    }

    fn focused(&mut self) -> &mut TextField {
        match self.focus {
            Field::Invitation => &mut self.invitation,
            Field::Name => &mut self.name,
        }
    }

    fn obey(&mut self, command: Command, context: &mut Context<'_>) -> Option<Effect> {
        match command {
            Command::Confirm => self.confirm(context),
            Command::Switch if self.focus == Field::Name => self.focus = Field::Invitation,
            Command::Switch => self.focus = Field::Name,
            Command::Close => return Some(Effect::Back),
        }
        None
    }

    fn confirm(&mut self, context: &mut Context<'_>) {
        let Some((address, code)) = invitation::find(self.invitation.text()) else {
            self.focus = Field::Invitation;
            return NOT_FOUND.clone_into(&mut self.problem);
        };
        let joining = context.session.join(address, &code, self.name.name());
        self.problem = joining.err().map(words::sentence).unwrap_or_default();
    }

    /// An invitation takes its own field, wherever it is pasted.
    fn paste(&mut self, text: &str) {
        match invitation::find(text)
            .filter(|_| self.focus == Field::Invitation || text.contains(':'))
        {
            Some((address, code)) => {
                self.invitation =
                    TextField::for_text(invitation::arguments(&address, &code.to_string()))
            }
            None => self.type_in(&trim(text).replace(['\r', '\n'], " ")),
        }
    }

    fn type_in(&mut self, text: &str) {
        self.problem = self.focused().insert(text).err().map(words::sentence).unwrap_or_default();
    }

    /// Each field's label and box, and then the room for a note.
    fn areas(context: &Context<'_>) -> [Rect; 5] {
        let body = context.body().centered_horizontally(Length(WIDTH));
        let (field, note) = if body.height >= 14 { (3, Length(5)) } else { (1, Fill(1)) };
        body.layout(
            &Layout::vertical([Length(1), Length(field), Length(1), Length(field), note])
                .flex(Flex::Center),
        )
    }
}

impl Screen for Join {
    fn handle(&mut self, input: &Input, context: &mut Context<'_>) -> Option<Effect> {
        if context.session.can_unlink() {
            if *input == Input::Key(Key::Esc) {
                context.session.unlink();
            }
            return None;
        }
        let edit = match *input {
            Input::Key(Key::Edit(request)) => request,
            Input::Key(Key::Arrow(Direction::Left)) => InputRequest::GoToPrevChar,
            Input::Key(Key::Arrow(Direction::Right)) => InputRequest::GoToNextChar,
            Input::Key(Key::Char(character)) => {
                self.type_in(&character.to_string());
                return None;
            }
            Input::Key(key) => return self.obey(keymap::find(KEYS, key)?, context),
            Input::Paste(ref text) => {
                self.paste(text);
                return None;
            }
            Input::Click(_) | Input::Wheel(_) => return None,
        };
        self.problem = self.focused().edit(edit).err().map(words::sentence).unwrap_or_default();
        None
    }

    fn draw(&self, frame: &mut Frame<'_>, context: &Context<'_>) {
        let [first_label, first, second_label, second, note] = Self::areas(context);
        let is_joining = context.session.can_unlink();
        let focus = |field: Field| (self.focus == field && !is_joining).then(|| theme::mark(GUEST));
        frame.render_widget(Line::from(" Your friend's invitation").bold(), first_label);
        self.invitation.draw(
            frame,
            first,
            focus(Field::Invitation),
            "Paste it here, or type it",
            context.glyphs,
        );
        frame.render_widget(Line::from(" Your name").bold(), second_label);
        self.name.draw(
            frame,
            second,
            focus(Field::Name),
            Name::player(GUEST).as_str(),
            context.glyphs,
        );
        let words = if is_joining { "Joining..." } else { &self.problem };
        frame.render_widget(
            Text::from_iter(text::wrap(words, note.width)).style(theme::NOTICE).centered(),
            note,
        );
    }

    fn keys(&self, context: &Context<'_>) -> Vec<KeyHint> {
        keymap::hints(KEYS, |it| it == Command::Close || !context.session.can_unlink())
    }

    /// The mouse is left to the terminal, which pastes with it.
    fn needs(&self, _: &Context<'_>) -> Needs {
        Needs { letters: true, clicks: false, ..Needs::default() }
    }

    fn follow(&mut self, update: &Update, _: &Context<'_>) -> Option<Effect> {
        if let Update::NotJoined(problem) = update {
            self.problem.clone_from(problem);
        }
        (*update == Update::Presence(Presence::Here)).then_some(Effect::Start)
    }
}
