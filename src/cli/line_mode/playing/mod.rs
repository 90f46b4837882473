//! A match, or practice, in line mode. This file takes the commands; `news` says what came of them.

mod news;

use std::io::{self, IsTerminal};
use std::mem;

use anyhow::Result;

use super::command::{Command, Word, word};
use super::console::{Console, Position, say_all};
use super::{describe, names};
use crate::cli::say;
use crate::game::{Game, Status};
use crate::link::{self, GUEST, LinkEvent, Presence, Request, Wish};
use crate::play::{Action, Controller, MatchEvent, Refusal, words};
use crate::runtime::inbox::catch_panic;
use crate::session::{Plan, Question, Session, SessionEvent};

#[derive(Clone, Copy)]
pub enum Own {
    Undo,
    Act(Action),
    Ask(Question),
    Score,
    NewBoard,
    Back,
}

/// The last is only for practice, and the one before it only for a host.
pub const WORDS: &[Word<Own>] = &[
    word("undo", Own::Undo, "4", "takes your last move back, or several"),
    word("redo", Own::Act(Action::Redo), "", "plays it again"),
    word("hint", Own::Ask(Question::Hint), "", "gives a good move, and the reason"),
    word("values", Own::Ask(Question::Values), "", "says which squares win, draw and lose"),
    word("chances", Own::Ask(Question::Chances), "", "says who is ahead, and the best moves"),
    word("review", Own::Ask(Question::Review), "", "lists every mistake so far"),
    word("retry", Own::Ask(Question::Retry), "", "after a game, practises from the mistake"),
    word("resign", Own::Act(Action::Resign), "", "gives up this game"),
    word("score", Own::Score, "", "gives the score"),
    word("new", Own::NewBoard, "gomoku", "between games, lets a host change the board"),
    word("back", Own::Back, "", "goes back from practice to the match"),
];

pub fn run(mut plan: Plan, console: &mut Console<'_>, farewell: &mut Vec<String>) -> Result<()> {
    // A guest does not know the board until it is in.
    if plan.link.as_ref().is_none_or(|link| link.side() != GUEST) {
        say_goal(plan.controller.game())?;
    }
    let has_stayed = names::ask(&mut plan, console);
    if !matches!(has_stayed, Ok(true)) && plan.link.is_some() {
        return has_stayed.map(drop);
    }
    let mut dialogue = Dialogue::new(Session::start(plan, console.store)?);
    let played = catch_panic(|| if has_stayed? { dialogue.run(console).map(drop) } else { Ok(()) });
    *farewell = dialogue.session.farewell(console.invocation);
    played
}

pub fn say_goal(game: &Game) -> io::Result<()> {
    say(format_args!("Tic-tac-toe: {}.", words::goal(game.rules())))
}

pub fn position(game: &Game) -> Position<'_> {
    Position { board: game.board(), names: game.names(), is_over: game.is_over() }
}

/// Every move of a game so far.
pub fn say_moves(game: &Game) -> io::Result<()> {
    game.board().history().try_for_each(|played| position(game).say_move(played))?;
    let resigned = game.resigned().map(|mark| words::event(&MatchEvent::Resigned(mark), game));
    resigned.map_or(Ok(()), |resigned| position(game).say(&resigned))
}

pub fn say_ending(controller: &Controller) -> io::Result<()> {
    position(controller.game()).say(&words::status(controller))?;
    say_all(describe::winning_lines(controller.game().board()))
}

/// How a dialogue goes on.
#[derive(PartialEq, Eq)]
enum Flow {
    Continue,
    Back,
    Quit,
}

struct Dialogue {
    session: Session,
    /// The game as it was last announced, from which the next announcement goes on.
    announced: Option<Game>,
    /// Whether anything has been said since the last prompt.
    needs_prompt: bool,
    /// Whether the player has asked for the review that is being made.
    wants_review: bool,
}

impl Dialogue {
    fn new(session: Session) -> Self {
        Self { session, announced: None, needs_prompt: true, wants_review: false }
    }

    fn run(&mut self, console: &mut Console<'_>) -> Result<Flow> {
        console.say_warnings()?;
        match self.session.link() {
            Some(_) => self.say_presence(&Presence::Awaited)?,
            None if self.session.is_practice() => self.announced = Some(self.game().clone()),
            None => self.say_position(console)?,
        }
        loop {
            self.needs_prompt |= console.say_warnings()?;
            let events = self.session.poll(true)?;
            let flow = if events.is_empty() {
                self.wait(console)?
            } else {
                self.announce(events, console)?
            };
            if flow != Flow::Continue {
                return Ok(flow);
            }
            if self.session.is_practice() && self.game().is_over() {
                return Ok(Flow::Back);
            }
            if self.is_link_over() {
                return Ok(Flow::Quit);
            }
        }
    }

    /// Prompts if that is due, and takes a line if one is wanted and has come.
    fn wait(&mut self, console: &mut Console<'_>) -> Result<Flow> {
        self.session.search(true)?;
        let link = self.session.link();
        let awaits_host =
            link.is_some_and(|link| link.is_pending() && *link.presence() == Presence::Here);
        if self.session.is_busy() || awaits_host || self.session.is_unattended() {
            return console.keyboard.sleep().and(Ok(Flow::Continue));
        }
        if mem::take(&mut self.needs_prompt) {
            self.prompt(console)?;
        }
        // At a terminal a command is answered at any time; a pipe's next line is its next move.
        if !self.awaits_player() && (!io::stdin().is_terminal() || !console.typed_ahead.is_empty())
        {
            return console.keyboard.sleep().and(Ok(Flow::Continue));
        }
        let Some(command) = console.read(position(self.game()), WORDS)? else {
            return Ok(Flow::Continue);
        };
        self.needs_prompt = true;
        self.handle_command(command, console)
    }

    fn handle_command(&mut self, command: Command<Own>, console: &mut Console<'_>) -> Result<Flow> {
        let is_asked = self.session.link().is_some_and(link::Link::is_asked);
        let outcome = match command {
            Command::Play(square) => self.session.act(Action::Play(square)),
            Command::Yes => self.session.act(Action::Replay),
            Command::No if self.game().is_over() => {
                // The one who asked for another game is told no, and then that this player has left.
                let _ = self.session.decline();
                return Ok(Flow::Quit);
            }
            Command::No if is_asked => self.session.decline(),
            Command::No => Err(Refusal::Forbidden("nothing has been asked; to leave, type quit")),
            Command::Quit => return Ok(Flow::Quit),
            Command::Own(Own::Act(action), _) => self.session.act(action),
            Command::Own(Own::Ask(question), _) => {
                self.wants_review = question == Question::Review;
                self.session.ask(question).and(Ok(Vec::new()))
            }
            Command::Own(Own::Undo, times) => return self.undo(&times, console),
            Command::Own(Own::NewBoard, board) => match board.parse() {
                Ok(rules) => self.session.change_board(rules),
                Err(_) => Err(Refusal::Forbidden(
                    "name a board, like new 5x5, new gomoku or new ultimate",
                )),
            },
            Command::Own(Own::Back, _) if self.session.is_practice() => return Ok(Flow::Back),
            Command::Own(Own::Back, _) => Err(Refusal::Forbidden("back works only in practice")),
            Command::Own(Own::Score, _) if self.session.is_practice() => {
                Err(Refusal::Forbidden("practice has no score"))
            }
            Command::Own(Own::Score, _) => {
                say(format_args!(
                    "So far: {}.",
                    words::tally(self.game().score(), self.game().names())
                ))?;
                self.say_all_time()?;
                Ok(Vec::new())
            }
            Command::Nothing | Command::Read(_) | Command::Help => Ok(Vec::new()),
        };
        self.announce_outcome(outcome, console)
    }

    fn announce_outcome(
        &mut self,
        outcome: Result<Vec<SessionEvent>, Refusal>,
        console: &mut Console<'_>,
    ) -> Result<Flow> {
        match outcome {
            Ok(events) => self.announce(events, console),
            Err(refusal) => {
                console
                    .refuse(&words::refusal(refusal, self.game().board()), position(self.game()))?;
                Ok(Flow::Continue)
            }
        }
    }

    /// Undoes as often as it can, up to a number of times.
    fn undo(&mut self, times: &str, console: &mut Console<'_>) -> Result<Flow> {
        let times = match times.parse::<u32>() {
            // Between two terminals it is a request, which is not worth repeating.
            _ if times.is_empty() || self.session.link().is_some() => 1,
            Ok(times @ 1..) => times,
            _ => {
                return self.announce_outcome(
                    Err(Refusal::Forbidden("say how many times to undo, like undo 2")),
                    console,
                );
            }
        };
        for done in 0..times {
            let outcome = self.session.act(Action::Undo);
            if outcome.is_err() && done > 0 {
                break;
            }
            self.announce_outcome(outcome, console)?;
        }
        Ok(Flow::Continue)
    }

    fn announce(&mut self, events: Vec<SessionEvent>, console: &mut Console<'_>) -> Result<Flow> {
        for event in events {
            // The all-time score comes a moment after the first prompt, which still stands.
            self.needs_prompt |= event != SessionEvent::Remembered;
            match event {
                SessionEvent::Link(LinkEvent::Presence(presence)) if self.announced.is_none() => {
                    return self
                        .say_joining(&presence, console)
                        .map_err(Into::into)
                        .and(Ok(Flow::Continue));
                }
                SessionEvent::Link(LinkEvent::Presence(Presence::Left)) if self.is_link_over() => {}
                SessionEvent::Link(LinkEvent::Presence(presence)) => {
                    self.say_presence(&presence)?
                }
                SessionEvent::Link(LinkEvent::Asked(request)) => self.say_request(request)?,
                SessionEvent::Link(LinkEvent::Declined(request)) => {
                    self.say(&link::words::declined(request))?
                }
                SessionEvent::Link(LinkEvent::Match(events)) | SessionEvent::Match(events) => {
                    self.say_changes(&events, console)?
                }
                SessionEvent::Answered(Question::Retry) => return self.practise(console),
                SessionEvent::Answered(question) => self.say_answer(question)?,
                SessionEvent::Remembered => self.say_all_time()?,
            }
        }
        Ok(Flow::Continue)
    }

    /// Plays on from the mistake, on a board of its own.
    fn practise(&mut self, console: &mut Console<'_>) -> Result<Flow> {
        let controller = self.session.controller();
        let Some(lesson) = self.session.coach().lesson(controller) else {
            return self.announce_outcome(
                Err(Refusal::Forbidden("there is no mistake to try again")),
                console,
            );
        };
        let number = lesson.played.number;
        let board = self.game().board().at(number - 1);
        say("Practice: it is not saved, and changes no score. Type back to leave it.")?;
        say(format_args!("This is move {number} again: try another square."))?;
        console.redraw(&board)?;
        let practice = Controller::practice(&board, controller.seats().clone(), controller.seed());
        if Self::new(Session::practice(practice, self.session.coach().clone())).run(console)?
            == Flow::Quit
        {
            return Ok(Flow::Quit);
        }
        say("Practice is over. Back to the match.")?;
        Ok(Flow::Continue)
    }

    fn game(&self) -> &Game {
        self.session.controller().game()
    }

    fn is_link_over(&self) -> bool {
        self.session.link().is_some_and(|link| link.is_over(self.session.controller()))
    }

    fn has_asked_to_replay(&self) -> bool {
        self.session.link().is_some_and(|link| {
            link.request() == Some(Request { by: link.side(), wish: Wish::Replay })
        })
    }

    /// Whether this keyboard has a move to make, or `Play again?` to answer.
    fn awaits_player(&self) -> bool {
        let has_turn =
            self.game().is_over() || self.session.controller().is_here(self.game().board().turn());
        let is_pending = self.session.link().is_some_and(link::Link::is_pending);
        self.session.is_under_way() && has_turn && !is_pending && !self.has_asked_to_replay()
    }

    fn prompt(&self, console: &Console<'_>) -> io::Result<()> {
        let controller = self.session.controller();
        match self.game().status() {
            _ if !self.session.is_under_way() || self.has_asked_to_replay() => Ok(()),
            _ if self.session.link().is_some_and(link::Link::is_pending) => {
                say("That will be sent when the link is back.")
            }
            Status::Turn(mark) if controller.is_here(mark) => {
                console.prompt(position(self.game()), None)
            }
            Status::Turn(_) => self.say(&words::status(controller)),
            Status::Won(_) | Status::Draw => say(format_args!("{} (y/n)", words::PLAY_AGAIN)),
        }
    }
}
