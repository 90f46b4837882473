//! The rows of the set-up screen that lead somewhere other than a new game.

use anyhow::Result;

use crate::puzzles::Course;
use crate::session::Session;
use crate::store;
use crate::tui::screens::puzzle::PuzzleScreen;
use crate::tui::screens::record::RecordScreen;
use crate::tui::screens::{Context, Effect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuItem {
    Continue,
    Puzzles,
    Record,
}

impl MenuItem {
    pub const ALL: [Self; 3] = [Self::Continue, Self::Puzzles, Self::Record];

    pub fn label(self) -> &'static str {
        match self {
            Self::Continue => "Continue",
            Self::Puzzles => "Puzzles",
            Self::Record => "Record",
        }
    }

    /// What stands beside the label. A row with nothing to say is not shown.
    pub fn about(self, session: &Session) -> Option<String> {
        Some(match self {
            Self::Continue => store::words::saved_match(&session.store.latest()?.game),
            Self::Puzzles => "Find the move that wins".to_owned(),
            Self::Record => "Who has beaten whom".to_owned(),
        })
    }

    pub fn open(self, context: &mut Context<'_>) -> Result<Effect> {
        Ok(match self {
            Self::Continue => {
                context.session.continue_match(store::Which::Latest)?;
                Effect::Start
            }
            Self::Puzzles => {
                context.session.start_puzzles(Course::ladder(fastrand::u64(..)));
                Effect::open(PuzzleScreen::new(context))
            }
            Self::Record => Effect::open(RecordScreen::new(context.session)),
        })
    }
}
