//! The row of buttons that leads from the set-up screen to all the others.

use anyhow::Result;

use super::SetUp;
use crate::game::Mark;
use crate::link::{HostOptions, Link};
use crate::play::{Player, Seat};
use crate::puzzles::Course;
use crate::session::{Plan, random_seed};
use crate::tui::screens::games::Pairs;
use crate::tui::screens::join::Join;
use crate::tui::screens::puzzle::PuzzleScreen;
use crate::tui::screens::{Context, Effect, start_match};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuItem {
    Play,
    Games,
    Puzzles,
    Host,
    Join,
}

impl MenuItem {
    pub const ALL: [Self; 5] = [Self::Play, Self::Games, Self::Puzzles, Self::Host, Self::Join];

    pub fn about(self) -> &'static str {
        match self {
            Self::Play => "Play with these players, on this board.",
            Self::Games => "Who has beaten whom, and every game played.",
            Self::Puzzles => "Find the move that wins.",
            Self::Host => "Invite a friend on another computer.",
            Self::Join => "Take up a friend's invitation.",
        }
    }

    pub fn open(self, set_up: &mut SetUp, context: &Context) -> Result<Effect> {
        // Whatever is played alone is for the first person on the form.
        let seats = set_up.seats();
        let person = Mark::BOTH.into_iter().find(|&mark| seats[mark].player == Player::Person);
        let name = person.map(|mark| seats[mark].name.clone()).unwrap_or_default();
        Ok(match self {
            Self::Play => Effect::Restart(start_match(set_up.take_plan(), context)?),
            Self::Games => Effect::open(Pairs::new()),
            Self::Puzzles => Effect::open(
                PuzzleScreen::new(Course::ladder(random_seed().value), name, context).over_menu(),
            ),
            Self::Host => {
                let link = Link::host(HostOptions::default())?;
                let plan =
                    Plan::on(set_up.rules()).linked(link, Seat { name, player: Player::Person });
                Effect::Restart(start_match(plan, context)?)
            }
            Self::Join => Effect::open(Join::new(&name)),
        })
    }
}
