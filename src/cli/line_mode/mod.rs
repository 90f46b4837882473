//! The game as lines of plain text, for screen readers, pipes and dumb terminals.
//!
//! A `Dialogue` prompts, reads a `command` and answers it. `play` holds one about a match, and
//! `puzzles` about puzzles.

mod announce;
mod command;
mod describe;
mod play;
mod puzzles;

use std::collections::VecDeque;
use std::io;

use anyhow::Result;

use super::farewell::Invocation;
use super::input::Keyboard;
use super::{grid, say};
use crate::game::{Board, Mark, Names};
use crate::play::words;
use crate::runtime::inbox::Event;
use crate::runtime::lines::Line;
use crate::session::Session;
use command::{Command, Part};

/// A larger grid is too much to hear after every move, unless it is Ultimate's.
const MOST_SQUARES_REDRAWN: usize = 25;

/// Asks for the names of the `unnamed` sides, then plays until the players leave.
pub fn run(session: &mut Session, unnamed: &[Mark], invocation: Invocation<'_>) -> Result<()> {
    let keyboard = Keyboard::new()?;
    session.start(keyboard.inbox.sender().map(Event::News))?;
    let mut dialogue = Dialogue {
        session,
        keyboard,
        invocation,
        typed_ahead: VecDeque::new(),
        has_instructed: false,
        has_shown_board: false,
        is_known_dead: false,
    };
    if dialogue.session.puzzles().is_some() {
        dialogue.solve_puzzles()
    } else {
        dialogue.play(unnamed)
    }
}

struct Dialogue<'a> {
    session: &'a mut Session,
    keyboard: Keyboard,
    invocation: Invocation<'a>,
    /// The rest of a list of moves, each to be taken as a line.
    typed_ahead: VecDeque<String>,
    has_instructed: bool,
    has_shown_board: bool,
    /// Whether it has been said that nobody can win.
    is_known_dead: bool,
}

impl Dialogue<'_> {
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

    fn draw(&self, board: &Board) -> io::Result<()> {
        if self.invocation.options.no_grid { Ok(()) } else { say(grid::draw(board)) }
    }

    fn redraw(&self, board: &Board) -> io::Result<()> {
        let rules = board.rules();
        let is_brief = rules.area() <= MOST_SQUARES_REDRAWN || rules.is_ultimate();
        if is_brief { self.draw(board) } else { Ok(()) }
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

    /// Says whether there were any.
    fn warn(&mut self) -> io::Result<bool> {
        let warnings = self.session.store.take_warnings();
        warnings.iter().try_for_each(say).and(Ok(!warnings.is_empty()))
    }
}
