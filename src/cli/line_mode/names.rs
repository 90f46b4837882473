//! Asking for the players' names.

use anyhow::Result;

use super::{Dialogue, match_help};
use crate::cli::input::Event;
use crate::cli::say;
use crate::game::{Mark, Name, Rules};
use crate::play::words;

/// An answer to `Who plays X?`.
enum Reply {
    Name(Name),
    /// A square or a list of them, which starts the game.
    Moves(String),
    Quit,
}

impl Dialogue<'_> {
    /// Says whether the players have stayed.
    pub(super) fn ask_names(&mut self, unnamed: &[Mark]) -> Result<bool> {
        for &mark in unnamed {
            match self.ask_name(mark)? {
                Reply::Name(name) => {
                    let controller = self.session.controller();
                    let mut seats = controller.seats().clone();
                    seats[mark].name = name;
                    self.session.set_up(controller.game().rules(), seats);
                }
                Reply::Moves(line) => {
                    self.typed_ahead.push_back(line);
                    break;
                }
                Reply::Quit => return Ok(false),
            }
        }
        Ok(true)
    }

    fn ask_name(&mut self, mark: Mark) -> Result<Reply> {
        let rules = self.session.controller().game().rules();
        let default = Name::player(mark);
        loop {
            say(format_args!("Who plays {mark}? Type a name, or just Enter for {default}."))?;
            let line = loop {
                match self.keyboard.next(true)? {
                    Event::Input(Some(line)) => break line,
                    Event::Input(None) => return Ok(Reply::Quit),
                    Event::Answer(_) => {}
                    Event::Message(message) => self.session.receive(message)?,
                }
            };
            match line.map_err(words::sentence).and_then(|text| reply(text, rules)) {
                Ok(reply) => return Ok(reply),
                Err(problem) => say(problem)?,
            }
        }
    }
}

/// Only `quit` and `help` are commands here. Any other word, and `c 1` too, can be a name.
fn reply(text: String, rules: Rules) -> Result<Reply, String> {
    let has_spaced_letter =
        text.starts_with(char::is_alphabetic) && text.contains(char::is_whitespace);

    rules.refuse_pairs(&text).map_err(words::sentence)?;
    match (text.to_ascii_lowercase().as_str(), rules.parse_square(&text)) {
        ("quit", _) => Ok(Reply::Quit),
        ("help", _) => Err(match_help(rules)),
        (_, Ok(_)) if !has_spaced_letter => Ok(Reply::Moves(text)),
        _ if rules.is_surely_a_list(&text) => Ok(Reply::Moves(text)),
        (_, Err(error)) if error.is_numeric() => Err(words::sentence(error)),
        _ => text.parse().map(Reply::Name).map_err(words::sentence),
    }
}
