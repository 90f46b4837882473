//! A match between two terminals. It is the play screen, with a lobby before it and a few more keys.

mod lobby;

use std::time::{Duration, Instant};

use anyhow::Result;
use ratatui::Frame;
use ratatui::text::Line;

use super::play::Play;
use super::set_up::{BOARDS, SetUp};
use super::{Context, Effect, Needs, Screen};
use crate::game::{Mark, Status};
use crate::link::{self, HOST, Link, LinkEvent, Presence};
use crate::play::{Sentence, words};
use crate::session::Session;
use crate::tui::keymap::{self, Binding, KeyHint, bind};
use crate::tui::terminal::Request;
use crate::tui::terminal::input::Key::Char;
use crate::tui::terminal::input::{Input, Key};

/// After a wait this long, the player may be looking elsewhere, and the bell rings.
const LONG_WAIT: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Command {
    Copy,
    Leave,
    Decline,
    ChangeBoard,
}

const KEYS: &[Binding<Command>] = &[
    bind(&[Char('c')], Command::Copy, "copy", "copy the invitation"),
    bind(&[Char('s')], Command::Leave, "menu", "stop waiting, and go to the menu"),
    bind(&[Char('n')], Command::Decline, "refuse", "refuse what the other player has asked"),
    bind(
        &[Char('b')],
        Command::ChangeBoard,
        "other board",
        "between games, change to the next board",
    ),
];

pub struct Linked {
    play: Play,
    /// When the player last pressed a key or was called by the bell.
    attended: Instant,
    /// Whether there was something for this player to do at the last update.
    was_wanted: bool,
    is_leaving: bool,
    has_copied: bool,
}

impl Linked {
    pub fn new(play: Play, context: &Context) -> Self {
        Self {
            play,
            attended: context.now,
            was_wanted: false,
            is_leaving: false,
            has_copied: false,
        }
    }

    fn link(&self) -> Option<&Link> {
        self.play.session.link()
    }

    /// Whether the other seat is empty: before play, or at a host whose guest has left a game.
    fn is_in_lobby(&self) -> bool {
        self.link().is_some_and(|link| match link.presence() {
            Presence::Awaited => true,
            Presence::Left => link.side() == HOST && !self.play.game().is_over(),
            Presence::Here | Presence::Lost | Presence::Dropped(_) => false,
        })
    }

    fn works(&self, command: Command) -> bool {
        let Some(link) = self.link() else { return false };
        let game = self.play.game();
        match command {
            Command::Copy => self.is_in_lobby() && link.side() == HOST,
            Command::Leave => self.is_in_lobby(),
            Command::Decline => link.is_asked(),
            Command::ChangeBoard => {
                let is_free = game.is_over() || (!game.has_begun() && self.has_changed_board());
                link.side() == HOST && is_free && *link.presence() == Presence::Here
            }
        }
    }

    /// `b` is a column too, so on an empty board it only goes on with a change that has begun.
    fn has_changed_board(&self) -> bool {
        self.play.cursor.notice == board_news(&self.play.session)
    }

    fn run(&mut self, command: Command, context: &Context) -> Effect {
        let session = &mut self.play.session;
        match command {
            Command::Leave => SetUp::front_door(context),
            Command::Copy => {
                self.has_copied = true;
                let invitation = session.link().and_then(Link::invitation);
                invitation.map_or(Effect::None, |invitation| {
                    Effect::Request(Request::Copy(invitation.line()))
                })
            }
            Command::Decline => {
                let outcome = session.decline();
                self.play.show(outcome, context)
            }
            Command::ChangeBoard => {
                let current = BOARDS
                    .iter()
                    .position(|board| board.rules == session.controller().game().rules());
                let outcome = session.change_board(
                    BOARDS[current.map_or(0, |index| index + 1) % BOARDS.len()].rules,
                );
                let effect = self.play.show(outcome, context);
                self.play.cursor.notice = board_news(&self.play.session);
                effect
            }
        }
    }
}

/// What to say once, when something happens between the two ends.
pub fn news(event: &LinkEvent, session: &Session) -> Sentence {
    match (event, session.link()) {
        (LinkEvent::Declined(request), _) => link::words::declined(*request),
        (LinkEvent::Presence(Presence::Here), Some(link)) => {
            link::words::presence(&Presence::Here, link.side(), session.controller())
        }
        _ => Sentence::default(),
    }
}

/// The words on a player's card.
pub fn whereabouts(link: &Link, mark: Mark) -> &'static str {
    match link.presence() {
        _ if mark == link.side() => "you",
        Presence::Awaited | Presence::Here => "connected",
        Presence::Lost | Presence::Dropped(_) => "reconnecting",
        Presence::Left => "has left",
    }
}

fn board_news(session: &Session) -> Sentence {
    format!(
        "Now playing {}. Press b for the next board.",
        words::board_name(session.controller().game().rules())
    )
    .into()
}

impl Screen for Linked {
    fn handle(&mut self, input: &Input, context: &Context) -> Result<Effect> {
        self.attended = context.now;
        let key = if let Input::Key(key) = *input { Some(key) } else { None };
        let command =
            key.and_then(|key| keymap::find(KEYS, key)).filter(|&command| self.works(command));
        if let Some(command) = command {
            return Ok(self.run(command, context));
        }
        if self.is_in_lobby() {
            let is_waiting = !self.play.session.is_under_way();
            return Ok(if key == Some(Key::Esc) && is_waiting {
                SetUp::front_door(context)
            } else {
                Effect::None
            });
        }
        let was_leaving = std::mem::take(&mut self.is_leaving);
        if was_leaving && matches!(key, Some(Char('y' | 'Y'))) {
            return Ok(SetUp::front_door(context));
        }
        // The menu ends the link, so in mid-game one stray key must not lead there.
        let effect = self.play.handle(input, context)?;
        let has_company = self.link().is_some_and(|link| *link.presence() != Presence::Left);
        if matches!(effect, Effect::Restart(_)) && has_company && !self.play.game().is_over() {
            self.is_leaving = true;
            self.play.cursor.notice = "Leave this game? Press y for yes.".into();
            return Ok(Effect::None);
        }
        Ok(effect)
    }

    fn update(&mut self, is_shown: bool, context: &Context) -> Result<Effect> {
        let rules = self.play.game().rules();
        let effect = self.play.update(is_shown, context)?;
        if rules != self.play.game().rules() && self.play.cursor.notice.is_empty() {
            self.play.cursor.notice =
                format!("Now playing {}.", words::board_name(self.play.game().rules())).into();
        }
        let controller = self.play.session.controller();
        let Some(link) = self.play.session.link() else { return Ok(effect) };
        let is_here = *link.presence() == Presence::Here;
        let is_wanted = is_here
            && (link.is_asked()
                || controller.game().status() != Status::Turn(link.side().opponent()));
        self.play.standing = match link.request() {
            _ if !is_here => {
                let is_stranded = *link.presence() == Presence::Left && link.side() != HOST;
                let advice = is_stranded.then_some("To play on later, join again from the menu.");
                link::words::presence(link.presence(), link.side(), controller).then(advice)
            }
            Some(request) => link::words::request(request, controller, "Press", "u"),
            None => Sentence::default(),
        };
        let is_news = is_wanted && !self.was_wanted;
        self.was_wanted = is_wanted;
        if is_news && matches!(effect, Effect::None) && context.now >= self.attended + LONG_WAIT {
            self.attended = context.now;
            return Ok(Effect::Request(Request::Ring));
        }
        Ok(effect)
    }

    fn render(&self, frame: &mut Frame<'_>, context: &Context) {
        match self.link() {
            Some(link) if self.is_in_lobby() => self.render_lobby(link, frame, context),
            _ => self.play.render(frame, context),
        }
    }

    fn keys(&self) -> Vec<KeyHint> {
        let mut own = keymap::hints(KEYS, |command| self.works(command));
        own.retain(|hint| !hint.bar.is_empty());
        if self.is_in_lobby() { own } else { [self.play.keys(), own].concat() }
    }

    fn needs(&self, context: &Context) -> Needs {
        if self.is_in_lobby() {
            Needs { clicks: false, ..Needs::default() }
        } else {
            self.play.needs(context)
        }
    }

    fn explain(&self, context: &Context) -> Vec<Line<'static>> {
        self.play.explain(context)
    }

    fn close(&mut self, _: &Context) -> Option<String> {
        self.play.session.part();
        None
    }

    fn farewell(&mut self, context: &Context) -> Vec<String> {
        self.play.farewell(context)
    }
}
