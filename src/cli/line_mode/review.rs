//! `tictactoe review` in line mode: a whole game, and all that the coach has to say of it.

use std::io;

use anyhow::Result;

use super::console::Console;
use super::playing::{position, say_ending, say_goal, say_moves};
use crate::cli::say;
use crate::coach::{self, Coach};
use crate::game::Game;
use crate::play::{Controller, Snapshot, sentence, words};
use crate::runtime::worker::Worker;
use crate::session::random_seed;

pub fn run(Snapshot { game, seats }: Snapshot, console: &mut Console<'_>) -> Result<()> {
    say_goal(&game)?;
    say_moves(&game)?;
    if game.is_over() {
        say_ending(&Controller::new(game.clone(), seats, random_seed()))?;
    } else {
        position(&game).say(&sentence![
            "The game is unfinished. ",
            words::turn(game.board()),
            "."
        ])?;
    }
    let mut coach = Coach::default();
    let mut worker = Worker::default();
    while let Some(job) = coach.job_to_review(&game) {
        worker.run_only([job.clone()])?;
        match worker.take_answer(&[job])? {
            Some(answer) => coach.accept(answer),
            None => console.keyboard.sleep()?,
        }
    }
    Ok(say_review(&coach, &game, true)?)
}

/// A review that finds nothing says so only if it `was_asked` for.
pub fn say_review(coach: &Coach, game: &Game, was_asked: bool) -> io::Result<()> {
    let Some(review) = coach.review(game) else { return Ok(()) };
    let sentences = coach::words::review(review, game.board());
    if sentences.is_empty() && was_asked {
        return say("No mistake was found.");
    }
    sentences.iter().try_for_each(|sentence| position(game).say(sentence))
}
