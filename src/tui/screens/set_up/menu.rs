//! The rows of the set-up screen that lead somewhere other than a new game.

use anyhow::Result;

use crate::game::{Name, Rules};
use crate::puzzles::Course;
use crate::session::Session;
use crate::store;
use crate::tui::screens::games::Pairs;
use crate::tui::screens::join::Join;
use crate::tui::screens::lobby::Lobby;
use crate::tui::screens::puzzle::PuzzleScreen;
use crate::tui::screens::{Context, Effect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuItem {
    Continue,
    Games,
    Puzzles,
    Host,
    Join,
}

impl MenuItem {
    pub const ALL: [Self; 5] = [Self::Continue, Self::Games, Self::Puzzles, Self::Host, Self::Join];

    pub fn label(self) -> &'static str {
        match self {
            Self::Continue => "Continue",
            Self::Puzzles => "Puzzles",
            Self::Games => "Games",
            Self::Host => "Host",
            Self::Join => "Join",
        }
    }

    /// What stands beside the label. A row with nothing to say is not shown.
    pub fn about(self, session: &Session) -> Option<String> {
        Some(match self {
            Self::Continue => store::words::saved_match(&session.store.latest()?.game),
            Self::Puzzles => "Find the move that wins".to_owned(),
            Self::Games => "Who has beaten whom, and every game played".to_owned(),
            Self::Host => "Invite a friend on another computer".to_owned(),
            Self::Join => "Take up a friend's invitation".to_owned(),
        })
    }

    /// `player` is the name in the first field, and `rules` the board that is chosen.
    pub fn open(self, player: Name, rules: Rules, context: &mut Context<'_>) -> Result<Effect> {
        Ok(match self {
            Self::Continue => {
                context.session.continue_match(store::Which::Latest)?;
                Effect::Start
            }
            Self::Puzzles => {
                context.session.start_puzzles(Course::ladder(fastrand::u64(..)), player);
                Effect::open(PuzzleScreen::new(context))
            }
            Self::Games => Effect::open(Pairs::new(context.session)),
            Self::Host => {
                context.session.host(rules, player)?;
                Effect::open(Lobby)
            }
            Self::Join => Effect::open(Join::new(&player)),
        })
    }
}
