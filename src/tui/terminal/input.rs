//! From raw terminal events to the game's keys. Every terminal's quirks end here.

use std::time::Duration;
use std::{io, mem};

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind, {self},
};
use ratatui::layout::Position;
use tui_input::InputRequest;
use tui_input::backend::crossterm::to_input_request;

use crate::runtime::os::Interruption;

/// How long the rest of an escape sequence may take to follow its Esc.
const SLOWEST_LINK: Duration = Duration::from_millis(750);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    Click(Position),
    Paste(String),
    Interruption(Interruption),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Arrow(Direction),
    Enter,
    Tab,
    BackTab,
    Esc,
    Char(char),
    Control(char),
    /// Backspace, Home and the other keys that only a text field knows.
    Edit(InputRequest),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

/// Reads the keyboard and the mouse for ever.
pub fn read(send: impl Fn(Input)) -> io::Result<()> {
    let mut translator = Translator::default();
    loop {
        let inputs = if translator.sequence.is_some() && !event::poll(SLOWEST_LINK)? {
            translator.give_up()
        } else {
            translator.translate(event::read()?)
        };
        inputs.into_iter().for_each(&send);
    }
}

/// Remembers just enough to make one key of a sequence that arrives as several.
#[derive(Default)]
struct Translator {
    follows_carriage_return: bool,
    /// The characters since an Esc, while they could be a sequence that a slow link has split.
    sequence: Option<String>,
}

impl Translator {
    fn translate(&mut self, event: Event) -> Vec<Input> {
        match event {
            Event::Key(key) if !key.is_release() => self.join(key),
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                vec![Input::Click(Position::new(mouse.column, mouse.row))]
            }
            Event::Paste(text) => vec![Input::Paste(text)],
            Event::Resize(..) => vec![Input::Interruption(Interruption::Resized)],
            Event::Key(_) | Event::Mouse(_) | Event::FocusGained | Event::FocusLost => Vec::new(),
        }
    }

    fn join(&mut self, event: KeyEvent) -> Vec<Input> {
        let is_carriage_return = event.code == KeyCode::Enter;
        let follows_one = mem::replace(&mut self.follows_carriage_return, is_carriage_return);
        let Some(key) = key(event) else { return Vec::new() };
        if key == Key::Enter && follows_one && !is_carriage_return {
            return Vec::new();
        }
        if let (Some(sequence), Key::Char(next)) = (&mut self.sequence, key) {
            match (sequence.chars().next(), next) {
                (None, '[' | 'O') | (Some('['), '0'..='?' | '[') if sequence.len() < 32 => {
                    sequence.push(next);
                    return Vec::new();
                }
                (Some('['), '@'..='~') | (Some('O'), 'A'..='Z') => {
                    let is_bare = self.sequence.take().is_some_and(|start| start.len() == 1);
                    return Vec::from_iter(ending_in(next).filter(|_| is_bare).map(Input::Key));
                }
                _ => {}
            }
        }
        let mut inputs = self.give_up();
        self.sequence = (key == Key::Esc).then(String::new);
        inputs.push(Input::Key(key));
        inputs
    }

    /// What looked like the start of a sequence was typed after all.
    fn give_up(&mut self) -> Vec<Input> {
        self.sequence.take().unwrap_or_default().chars().map(Key::Char).map(Input::Key).collect()
    }
}

/// The key of an escape sequence with no parameters.
fn ending_in(last: char) -> Option<Key> {
    Some(match last {
        'A' => Key::Arrow(Direction::Up),
        'B' => Key::Arrow(Direction::Down),
        'C' => Key::Arrow(Direction::Right),
        'D' => Key::Arrow(Direction::Left),
        'H' => Key::Edit(InputRequest::GoToStart),
        'F' => Key::Edit(InputRequest::GoToEnd),
        _ => return None,
    })
}

fn key(event: KeyEvent) -> Option<Key> {
    const PLAIN: KeyModifiers = KeyModifiers::NONE;
    const CONTROL: KeyModifiers = KeyModifiers::CONTROL;
    const ALT_GR: KeyModifiers = KeyModifiers::CONTROL.union(KeyModifiers::ALT);

    Some(match (event.code, event.modifiers - KeyModifiers::SHIFT) {
        (KeyCode::Up, PLAIN) => Key::Arrow(Direction::Up),
        (KeyCode::Down, PLAIN) => Key::Arrow(Direction::Down),
        (KeyCode::Left, PLAIN) => Key::Arrow(Direction::Left),
        (KeyCode::Right, PLAIN) => Key::Arrow(Direction::Right),
        // In raw mode a line feed arrives as Ctrl-J.
        (KeyCode::Enter, PLAIN) | (KeyCode::Char('j'), CONTROL) => Key::Enter,
        (KeyCode::Tab, PLAIN) => Key::Tab,
        (KeyCode::BackTab, PLAIN) => Key::BackTab,
        (KeyCode::Esc, PLAIN) => Key::Esc,
        (KeyCode::Char(character), PLAIN) => Key::Char(character),
        // Windows reports AltGr as Ctrl+Alt. A plain letter or digit with those is a real chord.
        (KeyCode::Char(' ' | '0'..='9' | 'a'..='z' | 'A'..='Z'), ALT_GR) => return None,
        (KeyCode::Char(character), ALT_GR) => Key::Char(character),
        (code, modifiers) => {
            match (to_input_request(&Event::Key(KeyEvent::new(code, modifiers))), code) {
                (Some(edit), _) => Key::Edit(edit),
                (None, KeyCode::Char(letter)) if modifiers == CONTROL => {
                    Key::Control(letter.to_ascii_lowercase())
                }
                (None, _) => return None,
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyEventKind, MouseEvent};

    use super::*;

    fn press(code: KeyCode, modifiers: KeyModifiers) -> Event {
        Event::Key(KeyEvent::new(code, modifiers))
    }

    fn translate(events: impl IntoIterator<Item = Event>) -> Vec<Input> {
        let mut translator = Translator::default();
        events.into_iter().flat_map(|event| translator.translate(event)).collect()
    }

    #[test]
    fn altgr_types_its_character_but_a_chord_does_not() {
        let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
        let events =
            [('@', alt_gr), ('ł', alt_gr), ('Ł', alt_gr | KeyModifiers::SHIFT), ('4', alt_gr)];
        let typed = translate(
            events.map(|(character, modifiers)| press(KeyCode::Char(character), modifiers)),
        );
        assert_eq!(typed, ['@', 'ł', 'Ł'].map(|character| Input::Key(Key::Char(character))));
    }

    #[test]
    fn a_press_and_its_release_act_once() {
        let events = [KeyEventKind::Press, KeyEventKind::Release].map(|kind| {
            Event::Key(KeyEvent::new_with_kind(KeyCode::Enter, KeyModifiers::NONE, kind))
        });
        assert_eq!(translate(events), [Input::Key(Key::Enter)]);
    }

    #[test]
    fn only_a_line_feed_after_a_return_is_dropped() {
        let (cr, lf) = (
            press(KeyCode::Enter, KeyModifiers::NONE),
            press(KeyCode::Char('j'), KeyModifiers::CONTROL),
        );
        assert_eq!(translate([cr.clone(), lf.clone()]).len(), 1);
        assert_eq!(
            translate([lf.clone(), lf.clone(), cr.clone(), cr.clone(), lf.clone(), lf]).len(),
            5
        );
    }

    #[test]
    fn a_split_escape_sequence_types_nothing() {
        let split = |rest: &str| {
            let codes = [KeyCode::Esc].into_iter().chain(rest.chars().map(KeyCode::Char));
            translate(codes.map(|code| press(code, KeyModifiers::NONE)))
        };
        assert_eq!(split("[15~5"), [Key::Esc, Key::Char('5')].map(Input::Key));
        assert_eq!(split("[<0;12;5M"), [Input::Key(Key::Esc)]);
        for arrow in ["[C", "OC"] {
            assert_eq!(split(arrow), [Key::Esc, Key::Arrow(Direction::Right)].map(Input::Key));
        }
        for function_key in ["OQ", "[[B", "[1;5C"] {
            assert_eq!(split(function_key), [Input::Key(Key::Esc)]);
        }
        assert_eq!(split("Ola")[1..], ['O', 'l', 'a'].map(|letter| Input::Key(Key::Char(letter))));
    }

    #[test]
    fn only_a_left_press_is_a_click() {
        use MouseEventKind::{Down, Drag, Moved, ScrollDown, Up};
        let kinds = [
            Drag(MouseButton::Left),
            Up(MouseButton::Left),
            Down(MouseButton::Right),
            ScrollDown,
            Moved,
            Down(MouseButton::Left),
        ];
        let events = kinds.map(|kind| {
            Event::Mouse(MouseEvent { kind, column: 3, row: 4, modifiers: KeyModifiers::NONE })
        });
        assert_eq!(translate(events), [Input::Click(Position::new(3, 4))]);
    }
}
