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
    let events = [('@', alt_gr), ('ł', alt_gr), ('Ł', alt_gr | KeyModifiers::SHIFT), ('4', alt_gr)];
    let typed =
        translate(events.map(|(character, modifiers)| press(KeyCode::Char(character), modifiers)));
    assert_eq!(typed, ['@', 'ł', 'Ł'].map(|character| Input::Key(Key::Char(character))));
}

#[test]
fn a_press_and_its_release_act_once() {
    let events = [KeyEventKind::Press, KeyEventKind::Release]
        .map(|kind| Event::Key(KeyEvent::new_with_kind(KeyCode::Enter, KeyModifiers::NONE, kind)));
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
    assert_eq!(
        translate(events),
        [Input::Wheel(Direction::Down), Input::Click(Position::new(3, 4))]
    );
}

#[test]
fn a_character_that_is_only_released_is_typed_once() {
    use crossterm::event::KeyEventKind::{Press, Release};
    let mut translator = Translator::default();
    let events = [('é', Release), ('Ñ', Press), ('ñ', Release), ('a', Release), ('´', Release)]
        .map(|(character, kind)| {
            translator.translate(Event::Key(KeyEvent::new_with_kind(
                KeyCode::Char(character),
                KeyModifiers::NONE,
                kind,
            )))
        });
    assert_eq!(events.concat(), [Input::Key(Key::Char('é')), Input::Key(Key::Char('Ñ'))]);
}
