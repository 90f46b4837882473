//! What is said about the player at another terminal.

use super::{Invitation, Link, Request, Wish};
use crate::game::Mark;
use crate::link::{HOST, Presence};
use crate::play::Controller;

pub const UNCONFIRMED: &str =
    "Your last play was not confirmed by the other end, and does not count.";

pub fn presence(presence: Presence, controller: &Controller) -> String {
    let names = controller.game().names();
    let Some(remote) = controller.remote() else { return String::new() };
    let (other, own) = (&names[remote], remote.opponent());
    let own_side =
        if controller.has_person() { format!(" You play {own}.") } else { String::new() };
    match (presence, remote == HOST) {
        (Presence::Awaited, true) => "Joining...".to_owned(),
        (Presence::Awaited, false) => "Waiting for the other player to join.".to_owned(),
        (Presence::Here, true) => {
            format!("{} has joined {other}'s game.{own_side}", names[own])
        }
        (Presence::Here, false) => format!("{other} has joined.{own_side}"),
        (Presence::Lost, true) => format!("No word from {other}: connection lost. Trying again..."),
        (Presence::Lost, false) => {
            format!("No word from {other}: connection lost. The game is kept.")
        }
        (Presence::Left, _) => format!("{other} has left."),
    }
}

/// `agree` is the front end's way of saying yes to each wish.
pub fn request(
    Request { by, wish }: Request,
    controller: &Controller,
    agree: impl Fn(Wish) -> &'static str,
) -> String {
    let names = controller.game().names();
    let asked = match wish {
        Wish::Undo => format!("{} asks to undo.", names[by]),
        Wish::Replay => format!("{} wants to play again.", names[by]),
    };
    if !controller.has_person() {
        asked
    } else if controller.is_here(by) {
        format!("{asked} Waiting for {} to agree.", names[by.opponent()])
    } else {
        let otherwise = if controller.game().is_over() { "" } else { ", or just play on" };
        format!("{asked} {} to agree{otherwise}.", agree(wish))
    }
}

pub fn greeting(link: &Link, controller: &Controller) -> Option<String> {
    let is_due = link.presence() == Presence::Here && link.request().is_none();
    is_due.then(|| presence(Presence::Here, controller))
}

/// The state of the link for the full screen, unless all is well.
pub fn notice(link: &Link, controller: &Controller) -> Option<String> {
    if link.presence() != Presence::Here {
        let invitation = link.invitation().map(Invitation::line).unwrap_or_default();
        return Some(format!("{}\n{invitation}", presence(link.presence(), controller)));
    }
    Some(request(link.request()?, controller, |wish| match wish {
        Wish::Undo => "Press u",
        Wish::Replay => "Press y",
    }))
}

pub fn role(link: &Link, controller: &Controller, mark: Mark) -> &'static str {
    match link.presence() {
        _ if controller.is_here(mark) => "you",
        Presence::Here => "online",
        Presence::Awaited | Presence::Lost | Presence::Left => "away",
    }
}
