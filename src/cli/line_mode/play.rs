//! A match in line mode: the names, and then the event loop.

use std::io::{
    IsTerminal, {self},
};

use anyhow::Result;

use super::Dialogue;
use super::command::{
    Command, {self},
};
use crate::cli::say;
use crate::coach;
use crate::game::{Mark, Name, Rules, Status};
use crate::link::{GUEST, Presence};
use crate::play::words::{self};
use crate::play::{Action, Change, Finding, Job, Request, Wish};
use crate::runtime::inbox::Event;

/// About a second's search, where the values are not all known sooner.
const VALUE_ROUNDS: u8 = 3;

/// An answer to `Who plays X?`.
enum Reply {
    Name(Name),
    /// A square or a list of them, which starts the game.
    Moves(String),
    Quit,
}

impl Dialogue<'_> {
    pub(super) fn play(&mut self, unnamed: &[Mark]) -> Result<()> {
        // A guest does not know the board yet.
        if self.session.controller().remote() != Some(GUEST.opponent()) {
            self.announce_board()?;
        }
        for &mark in unnamed {
            match self.ask_name(mark)? {
                Reply::Name(name) => {
                    let controller = self.session.controller();
                    let (rules, mut seats) =
                        (controller.game().rules(), controller.seats().clone());
                    seats[mark].name = name;
                    self.session.set_up(rules, seats);
                }
                Reply::Moves(line) => {
                    self.typed_ahead.push_back(line);
                    break;
                }
                Reply::Quit => return Ok(()),
            }
        }
        self.session.begin()?;
        match self.session.link() {
            Some(_) => self.announce(&[Change::Link(Presence::Awaited)])?,
            None => self.announce_position()?,
        };
        self.event_loop()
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
                    Event::News(news) => drop(self.session.hear(news)?),
                    Event::Answer(answer) => drop(self.session.accept(&answer)?),
                }
            };
            match line.map_err(words::sentence).and_then(|text| reply(text, rules)) {
                Ok(reply) => return Ok(reply),
                Err(problem) => say(problem)?,
            }
        }
    }

    fn event_loop(&mut self) -> Result<()> {
        // At a terminal a command is answered at any time; a pipe's next line is its next move.
        let is_always_open = io::stdin().is_terminal();
        let mut needs_prompt = true;
        while !self.session.is_over() {
            // A computer moves before the next line is read.
            while let Some(job) = self.session.due().pop() {
                let answer = self.keyboard.inbox.wait_for(job)?;
                let changes = self.session.accept(&answer)?;
                needs_prompt |= self.announce(&changes)?;
            }
            needs_prompt |= self.warn()?;
            if std::mem::take(&mut needs_prompt) {
                self.prompt()?;
            }
            let is_open = self.is_asking() || (is_always_open && self.typed_ahead.is_empty());
            let changes = match self.next(is_open)? {
                Event::Input(line) => {
                    let game = self.session.controller().game().clone();
                    match self.understand(line, game.board(), game.is_over())? {
                        Command::Quit => return Ok(()),
                        command => self.obey(command)?,
                    }
                    needs_prompt = true;
                    continue;
                }
                Event::News(news) => self.session.hear(news)?,
                Event::Answer(answer) => self.session.accept(&answer)?,
            };
            needs_prompt = self.announce(&changes)?;
        }
        Ok(())
    }

    /// Whether this side has a move to make, or `Play again?` to answer.
    fn is_asking(&self) -> bool {
        let controller = self.session.controller();
        let has_answered = Some(Request { by: controller.actor(), wish: Wish::Replay });
        self.session.is_under_way()
            && self.session.link().is_none_or(|link| link.is_settled())
            && match controller.game().status() {
                Status::Turn(mark) => controller.is_here(mark),
                Status::Won(_) | Status::Draw => controller.request() != has_answered,
            }
    }

    fn prompt(&mut self) -> io::Result<()> {
        let controller = self.session.controller();
        let game = controller.game().clone();
        let turn = words::status(controller, game.names());
        let request = controller.request().filter(|request| request.wish == Wish::Replay);
        match game.status() {
            _ if !self.session.is_under_way() => Ok(()),
            Status::Turn(mark) if controller.is_here(mark) => {
                self.prompt_for_move(&turn, game.board())
            }
            Status::Turn(_) => say(turn),
            _ if request.is_some_and(|request| controller.is_here(request.by)) => Ok(()),
            Status::Won(_) | Status::Draw => say(format_args!("{} (y/n)", words::PLAY_AGAIN)),
        }
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        let controller = self.session.controller();
        let game = controller.game().clone();
        match command {
            Command::Act(action) => drop(self.act(action)?),
            Command::Undo(times) => {
                // Between two terminals it is a request, which is not worth repeating.
                let times = if controller.remote().is_some() { 1 } else { times };
                for done in 0..times {
                    let can_go_on = done == 0 || self.session.controller().allows(Action::Undo);
                    if !can_go_on || !self.act(Action::Undo)? {
                        break;
                    }
                }
            }
            Command::Values => {
                self.study(Job::Values { board: game.board().clone(), rounds: VALUE_ROUNDS })?
            }
            Command::Review => self.study(Job::Review(game))?,
            Command::Read(part) => self.read_out(part, game.board(), game.names())?,
            Command::Score => {
                say(format_args!("So far: {}.", words::tally(game.score(), game.names())))?;
                self.announce_all_time()?;
            }
            Command::Help => say(command::help(game.rules(), |_| true))?,
            Command::AskAgain | Command::Quit => {}
        }
        Ok(())
    }

    /// Says whether it was taken.
    fn act(&mut self, action: Action) -> io::Result<bool> {
        match self.session.apply(action) {
            Ok(changes) => self.announce(&changes).and(Ok(true)),
            Err(refusal) => {
                let game = self.session.controller().game();
                self.refuse(&words::refusal(refusal, game.board(), game.names())).and(Ok(false))
            }
        }
    }

    /// Prints the values or the review, once they are found.
    fn study(&mut self, job: Job) -> Result<()> {
        if let Err(refusal) = self.session.controller().allow_help() {
            return Ok(say(words::sentence(refusal))?);
        }
        let finding = self.keyboard.inbox.wait_for(job)?.finding;
        let names = self.session.controller().game().names();
        let (lines, otherwise) = if let Finding::Review(review) = &finding {
            let said = |it| {
                [Some(coach::words::mistake(it, review, names)), coach::words::fork(it, names)]
            };
            (review.mistakes.iter().flat_map(said).flatten().collect(), "No mistake was found.")
        } else if let Finding::Values(values) = &finding {
            (coach::words::values(values), "The game is over: no square can be played.")
        } else {
            return Ok(());
        };
        Ok(say(if lines.is_empty() { otherwise.to_owned() } else { lines.join("\n") })?)
    }
}

/// Only `quit` and `help` are commands here. Any other word, and `c 1` too, can be a name.
fn reply(text: String, rules: Rules) -> Result<Reply, String> {
    let has_spaced_letter =
        text.starts_with(char::is_alphabetic) && text.contains(char::is_whitespace);

    rules.refuse_pairs(&text).map_err(words::sentence)?;
    match (text.to_ascii_lowercase().as_str(), rules.parse_square(&text)) {
        ("quit", _) => Ok(Reply::Quit),
        ("help", _) => Err(command::help(rules, |_| true)),
        (_, Ok(_)) if !has_spaced_letter => Ok(Reply::Moves(text)),
        _ if rules.is_surely_a_list(&text) => Ok(Reply::Moves(text)),
        (_, Err(error)) if error.is_numeric() => Err(words::sentence(error)),
        _ => text.parse().map(Reply::Name).map_err(words::sentence),
    }
}
