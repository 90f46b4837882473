//! What the coach says in line mode.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::Result;

use super::Dialogue;
use crate::cli::say;
use crate::coach::{Change, words};
use crate::{engine, play};

impl Dialogue<'_> {
    /// Says a whole game and all that the coach has to say of it.
    pub(super) fn review(&mut self) -> Result<()> {
        self.announce_position()?;
        let controller = self.session.controller();
        let game = controller.game();
        if !game.is_over() {
            say(format_args!("The game is unfinished. {}.", play::words::status(controller)))?;
        }
        // The search looks out for a signal, as the event loop would have.
        let mut interruption = Ok(());
        let review = engine::review(
            game,
            &mut |_| {
                interruption = self.keyboard.channel.wait(Duration::ZERO);
                if interruption.is_ok() {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            },
            &mut drop,
        );
        interruption?;
        Ok(self.announce_coach(&Change::Listed(review))?)
    }

    pub(super) fn announce_coach(&self, change: &Change) -> io::Result<()> {
        let (coach, controller) = (&self.session.coach, self.session.controller());
        let (rules, names) = (controller.game().rules(), controller.game().names());
        let way_back = words::way_back(coach, controller);
        let or_else = |lines: Vec<String>, otherwise: &str| {
            if lines.is_empty() { vec![otherwise.to_owned()] } else { lines }
        };
        let lines = match change {
            Change::Hinted(hint) => vec![words::hint(*hint, rules, names)],
            Change::Reviewed => {
                let can_retry = way_back.is_some() && io::stdin().is_terminal();
                let retry = can_retry.then(|| "Or type retry.".to_owned());
                let review = words::review(coach, controller).into_iter().map(|it| it.join(" "));
                review.chain(way_back).chain(retry).collect()
            }
            Change::WentBack => Vec::from_iter(way_back),
            Change::Valued(analysis) => {
                or_else(words::values(analysis), "The game is over: no square can be played.")
            }
            Change::Weighed(analysis) => {
                let mover = controller.game().board().turn();
                let best = analysis
                    .best
                    .iter()
                    .map(|&it| format!("{}: {}", it.square, words::worth(it, mover)));
                analysis.chance.map(words::chances).into_iter().chain(best).collect()
            }
            Change::Listed(review) => {
                let said = |it| {
                    [
                        Some(words::mistake(it, review, names)),
                        words::gift(it, controller.game()),
                        words::fork(it, names),
                    ]
                };
                let mut lines = Vec::from_iter(review.mistakes.iter().flat_map(said).flatten());
                lines.extend(words::defeat(review, names).filter(|_| review.decisive().is_none()));
                or_else(lines, "No mistake was found.")
            }
        };
        lines.into_iter().try_for_each(say)
    }
}
