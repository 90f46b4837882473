//! Tables of keys. A screen's one table serves its dispatch, its key bar and its help.

use super::terminal::input::Direction::{self, Down, Left, Right, Up};
use super::terminal::input::Key;
use super::widgets::key_bar::KeyHint;

/// A row of a table: some keys, the command that each gives, and how they are described.
pub struct Binding<C: 'static> {
    keys: &'static [(Key, C)],
    hint: KeyHint,
}

/// `bar` is the word in the key bar and `help` the line in the help. Either may be empty.
pub const fn bind<C>(
    label: &'static str,
    keys: &'static [(Key, C)],
    bar: &'static str,
    help: &'static str,
) -> Binding<C> {
    Binding { keys, hint: KeyHint { label, bar, help } }
}

/// The command that a key gives. Caps Lock makes no difference.
pub fn find<C: Copy>(table: &[Binding<C>], key: Key) -> Option<C> {
    let key =
        if let Key::Char(letter) = key { Key::Char(letter.to_ascii_lowercase()) } else { key };
    let mut keys = table.iter().flat_map(|binding| binding.keys);
    keys.find(|&&(bound, _)| bound == key).map(|&(_, command)| command)
}

/// A table's rows. One whose command does not work now stays out of the key bar.
pub fn hints<C: Copy>(table: &[Binding<C>], works: impl Fn(C) -> bool) -> Vec<KeyHint> {
    let hint = |binding: &Binding<C>| match binding.keys.iter().any(|&(_, it)| works(it)) {
        true => binding.hint,
        false => KeyHint { bar: "", ..binding.hint },
    };
    table.iter().map(hint).collect()
}

/// The arrows, and vi's letters for them.
pub const DIRECTIONS: &[(Key, Direction)] = &[
    (Key::Arrow(Up), Up),
    (Key::Arrow(Down), Down),
    (Key::Arrow(Left), Left),
    (Key::Arrow(Right), Right),
    (Key::Char('k'), Up),
    (Key::Char('j'), Down),
    (Key::Char('h'), Left),
    (Key::Char('l'), Right),
];

/// The way that a key points, if it is one of [`DIRECTIONS`].
pub fn direction(key: Key) -> Option<Direction> {
    find(&[bind("", DIRECTIONS, "", "")], key)
}

/// The one key that a label names, if it names just one.
pub fn labelled(label: &str) -> Option<Key> {
    match label {
        "Enter" => Some(Key::Enter),
        "Esc" => Some(Key::Esc),
        _ => label.parse().ok().map(Key::Char),
    }
}
