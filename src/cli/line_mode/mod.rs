//! The game as lines of plain text, for screen readers, pipes and dumb terminals.
//!
//! A `Dialogue` prompts, reads a `command`, gives it to the session, and `announce`s what came of
//! it. The files named after features say those features' news.

mod announce;
mod coach;
mod command;
mod describe;
mod link;
mod names;
mod puzzles;

use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::mem;

use anyhow::Result;

use super::farewell::Invocation;
use super::input::Keyboard;
use super::say;
use crate::cli::input::Event;
use crate::game::{Board, Mark, Names, Rules, Status};
use crate::play::{Action, words};
use crate::runtime::lines::Line;
use crate::runtime::worker::Worker;
use crate::session::{GameCommand, Job, Session};
use command::{Command, Part};

/// Asks for the names of the `unnamed` sides, then plays until the players leave.
pub fn run(session: &mut Session, unnamed: &[Mark], invocation: Invocation<'_>) -> Result<()> {
    let keyboard = Keyboard::new()?;
    session.start(keyboard.channel.sender().map(Event::Message))?;
    let mut dialogue = Dialogue {
        session,
        keyboard,
        invocation,
        typed_ahead: VecDeque::new(),
        needs_prompt: true,
        has_instructed: false,
        has_shown_board: false,
        is_known_dead: false,
    };
    dialogue.announce_board()?;
    if dialogue.session.is_review {
        dialogue.review()?;
    } else if dialogue.ask_names(unnamed)? {
        dialogue.session.begin()?;
        let played = dialogue.event_loop();
        dialogue.session.part(|time| match dialogue.keyboard.channel.next(Some(time)) {
            Ok(Some(Event::Message(message))) => Some(message),
            Ok(_) | Err(_) => None,
        });
        played?;
    }
    Ok(())
}

struct Dialogue<'a> {
    session: &'a mut Session,
    keyboard: Keyboard,
    invocation: Invocation<'a>,
    /// The rest of a list of moves, each to be taken as a line.
    typed_ahead: VecDeque<String>,
    /// Whether anything has been said since the last prompt.
    needs_prompt: bool,
    has_instructed: bool,
    has_shown_board: bool,
    /// Whether it has been said that nobody can win.
    is_known_dead: bool,
}

/// What the player's lines are about.
struct Position {
    board: Board,
    names: Names,
    is_over: bool,
}

impl Dialogue<'_> {
    fn event_loop(&mut self) -> Result<()> {
        // At a terminal a command is answered at any time; a pipe's next line is its next move.
        let is_terminal = io::stdin().is_terminal() && !self.session.is_unattended();
        let mut worker = Worker::new(
            Job::run,
            self.keyboard.channel.sender().map(|it| Event::Answer(Box::new(it))),
        );
        while !self.session.is_over() {
            self.announce()?;
            worker.run_only(self.session.jobs())?;
            // A computer moves before the next line is read.
            let is_busy = self.session.is_busy();
            if !is_busy && mem::take(&mut self.needs_prompt) {
                self.prompt()?;
            }
            let is_open =
                self.session.awaits_player() || (is_terminal && self.typed_ahead.is_empty());
            match self.next(is_open && !is_busy)? {
                Event::Input(line) => {
                    let position = self.position();
                    match self.understand(line, &position.board, position.is_over)? {
                        Command::Quit => break,
                        command => self.obey(command, &position)?,
                    }
                    self.needs_prompt = true;
                }
                Event::Answer(report) => {
                    worker.note(&report);
                    self.session.accept(&report.job, report.answer)?;
                }
                Event::Message(message) => self.session.receive(message)?,
            }
        }
        // The last move of two computers has yet to be told.
        if self.session.is_over() && self.session.link.as_ref().is_some_and(|link| !link.is_over())
        {
            self.announce()?;
        }
        Ok(())
    }

    fn position(&self) -> Position {
        if let Some(position) = self.puzzle_position() {
            return position;
        }
        let game = self.session.controller().game();
        Position {
            board: game.board().clone(),
            names: game.names().clone(),
            is_over: game.is_over(),
        }
    }

    fn prompt(&mut self) -> io::Result<()> {
        if self.session.puzzles.is_some() {
            return self.prompt_in_puzzle();
        }
        let controller = self.session.controller();
        let (game, turn) = (controller.game().clone(), words::status(controller));
        match game.status() {
            _ if !self.session.is_under_way()
                || self.session.is_unattended()
                || self.has_asked_to_replay() =>
            {
                Ok(())
            }
            Status::Turn(mark) if controller.is_here(mark) => {
                self.prompt_for_move(&turn, game.board())
            }
            Status::Turn(_) => say(turn),
            Status::Won(_) | Status::Draw => say(format_args!("{} (y/n)", words::PLAY_AGAIN)),
        }
    }

    fn obey(&mut self, command: Command, position: &Position) -> io::Result<()> {
        let undo = GameCommand::Act(Action::Undo);
        match command {
            Command::Game(command) => self.apply(command, position),
            Command::Undo(times) => {
                self.apply(undo, position)?;
                // Between two terminals it is a request, which is not worth repeating.
                let more = if self.session.controller().remote().is_some() { 0 } else { times - 1 };
                for _ in 0..more {
                    self.announce()?;
                    if self.session.apply(undo).is_err() {
                        break;
                    }
                }
                Ok(())
            }
            Command::Score | Command::Help if self.session.puzzles.is_some() => {
                self.explain_puzzles(command, position)
            }
            Command::Score => self.announce_score(),
            Command::Help => say(match_help(position.board.rules())),
            Command::Read(part) => self.read_out(part, &position.board, &position.names),
            Command::AskAgain | Command::Quit => Ok(()),
        }
    }

    fn apply(&mut self, command: GameCommand, position: &Position) -> io::Result<()> {
        let Err(refusal) = self.session.apply(command) else { return Ok(()) };
        self.refuse(&words::refusal(refusal, &position.board, &position.names))
    }

    /// The next event, in which the rest of a list comes before any new line.
    fn next(&mut self, wants_line: bool) -> Result<Event<Option<Line>>> {
        match wants_line.then(|| self.typed_ahead.pop_front()).flatten() {
            Some(word) => Ok(Event::Input(Some(Ok(word)))),
            None => self.keyboard.next(wants_line),
        }
    }

    /// The end of input is `quit`. A line that means nothing is told why, and asked for again.
    fn understand(
        &mut self,
        line: Option<Line>,
        board: &Board,
        is_over: bool,
    ) -> io::Result<Command> {
        let Some(line) = line else { return Ok(Command::Quit) };
        let understood = line.map_err(words::sentence).and_then(|mut text| {
            if !is_over {
                board.rules().refuse_pairs(&text).map_err(words::sentence)?;
                if let Some(moves) = board.rules().listed_moves(&text) {
                    self.typed_ahead = moves.into_iter().map(str::to_owned).collect();
                    text = self.typed_ahead.pop_front().unwrap_or_default();
                }
            }
            command::understand(&text, board, is_over)
        });
        self.has_instructed |= understood.is_ok() && !is_over;
        understood.or_else(|problem| self.refuse(&problem).map(|()| Command::AskAgain))
    }

    /// A list ends at the first move that is refused.
    fn refuse(&mut self, problem: &str) -> io::Result<()> {
        self.typed_ahead.clear();
        say(problem)
    }

    /// Says how to spell a move, until a line has been understood.
    fn prompt_for_move(&mut self, turn: &str, board: &Board) -> io::Result<()> {
        if self.has_instructed {
            return say(turn);
        }
        let (turn, spellings) = (turn.trim_end_matches('.'), command::spellings(board.rules()));
        say(format_args!("{turn}. {spellings} Type help for more."))
    }

    fn read_out(&self, part: Part, board: &Board, names: &Names) -> io::Result<()> {
        match part {
            Part::Board => {
                self.draw(board)?;
                describe::board(board, names).into_iter().try_for_each(say)
            }
            Part::Row(row) => {
                say(describe::line(&format!("Row {}", row + 1), board, |it| it.row() == row))
            }
            Part::Column(column) => {
                let title = format!("Column {}", char::from(b'a' + column));
                say(describe::line(&title, board, |it| it.column() == column))
            }
            Part::Small(small) => say(describe::small_board(board, small)),
            Part::Moves => say(describe::moves(board)),
        }
    }
}

/// The help outside puzzles, which leaves out the commands that only they take.
fn match_help(rules: Rules) -> String {
    command::help(rules, |word| !puzzles::OWN_COMMANDS.contains(&word))
}
