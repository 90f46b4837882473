//! Waiting for the other terminal, with the invitation to send it.

use ratatui::Frame;
use ratatui::style::Style;

use super::{Context, Effect, Needs, Screen};
use crate::link;
use crate::play::words;
use crate::session::Update;
use crate::tui::keymap::{self, Binding, bind};
use crate::tui::terminal::input::{Input, Key};
use crate::tui::widgets::key_bar::KeyHint;
use crate::tui::widgets::{text, theme};

const KEYS: &[Binding<()>] = &[bind("Esc", &[(Key::Esc, ())], "cancel", "")];

pub struct Lobby;

impl Lobby {
    /// It is shown before play starts, and when a board would cut the invitation short.
    pub fn is_needed(context: &Context<'_>) -> bool {
        let is_cut = |line: String| text::width(&line) > context.area.width;
        !context.session.is_under_way() || context.session.invitation().is_some_and(is_cut)
    }
}

impl Screen for Lobby {
    fn handle(&mut self, input: &Input, context: &mut Context<'_>) -> Option<Effect> {
        let &Input::Key(key) = input else { return None };
        keymap::find(KEYS, key).filter(|()| context.session.can_unlink())?;
        context.session.unlink();
        Some(Effect::Back)
    }

    fn draw(&self, frame: &mut Frame<'_>, context: &Context<'_>) {
        let Some(link) = &context.session.link else { return };
        let (controller, game) =
            (context.session.controller(), context.session.controller().game());
        let waiting = link::words::presence(link.presence(), controller);
        let has_begun = game.number() > 1 || !game.moves().is_empty();
        let so_far =
            has_begun.then(|| format!("So far: {}.", words::tally(game.score(), game.names())));
        let paragraphs = match link.invitation() {
            None => vec![(waiting, theme::NOTICE)],
            Some(invitation) => vec![
                (format!("{waiting} Send them this line:"), Style::new()),
                (invitation.line(), theme::NOTICE),
                (format!("{}. You play X.", words::goal(game.rules())), theme::FAINT),
                (so_far.unwrap_or_default(), theme::FAINT),
                (invitation.others().unwrap_or_default(), theme::FAINT),
            ],
        };
        text::centred(&paragraphs, context.body(), frame.buffer_mut());
    }

    fn keys(&self, context: &Context<'_>) -> Vec<KeyHint> {
        keymap::hints(KEYS, |()| context.session.can_unlink())
    }

    fn needs(&self, _: &Context<'_>) -> Needs {
        Needs { clicks: false, ..Needs::default() }
    }

    fn follow(&mut self, update: &Update, context: &Context<'_>) -> Option<Effect> {
        (matches!(update, Update::Presence(_)) && !Self::is_needed(context))
            .then_some(Effect::Start)
    }
}
