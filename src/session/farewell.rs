//! What is printed on leaving a match: the score, and the commands that lead back in.

use super::Session;
use crate::game::{Mark, Name, Score, Spelled};
use crate::link::{self, Presence};
use crate::play::{Controller, Player, words};
use crate::runtime::command::{Command, Invocation};

impl Session {
    /// Says goodbye to the other terminal, if there is one.
    pub fn part(&mut self) {
        if let Some(link) = &mut self.link {
            link.part(&mut self.controller);
            self.on_change();
        }
    }

    /// Ends the match, waits for the disk, and returns the lines to print.
    pub fn farewell(&mut self, invocation: &Invocation) -> Vec<String> {
        self.part();
        let (Some(saving), true) = (&self.saving, self.is_under_way()) else { return Vec::new() };
        let game = self.controller.game();
        let command =
            |arguments: &str| Command::new(invocation).then(arguments).options(invocation);
        let mut lines = Vec::new();
        if let Some(link) = self.link().filter(|link| *link.presence() == Presence::Left)
            && link.is_over(&self.controller)
        {
            let left = link::words::presence(link.presence(), link.side(), &self.controller);
            lines.push(left.to_text(game.names(), game.rules()));
        }
        lines.push(format!("Score: {}", words::tally(game.score(), game.names())));
        match self.link() {
            None if self.controller.is_mid_game() => {
                lines.push(format!("Resume: {}", resume(&self.controller, invocation)));
            }
            Some(link) if !game.is_over() => {
                lines.extend(
                    link.way_back().map(|way| format!("Come back with: {}", command(&way))),
                );
            }
            None | Some(_) => {}
        }
        lines.extend(saving.way_back().map(|way| format!("Saved. Play on with: {}", command(way))));
        lines
    }
}

/// Flags that would repeat a default are left out.
fn resume(controller: &Controller, invocation: &Invocation) -> Command {
    let mut command = Command::new(invocation);
    for mark in Mark::BOTH {
        let seat = &controller.seats()[mark];
        let side = Spelled(mark).to_string();
        let has_name = seat.player == Player::Person || seat.name != Name::default();
        command = command
            .flag(&side, has_name.then(|| seat.called(mark)))
            .flag(&format!("{side}-computer"), seat.player.level());
    }
    let score = controller.game().earlier_games();
    command
        .position(controller.game().board())
        .flag("score", (score != Score::default()).then_some(Spelled(score)))
        .flag("seed", controller.seed().given())
        .options(invocation)
}
