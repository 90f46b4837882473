//! Standard input as lines, for line mode and `solve -`.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc;

use anyhow::{Context, Result};

use crate::runtime::channel::Channel;
use crate::runtime::lines::{Line, LineReader};
use crate::runtime::worker::Report;
use crate::session::{Answer, Job, Message};

/// What wakes line mode. Input comes as a batch of lines, and is handed on one at a time.
pub enum Event<I> {
    Input(I),
    Answer(Box<Report<Job, Answer>>),
    Message(Message),
}

/// A thread reads only when asked, so a signal never queues behind input.
pub struct Keyboard {
    pub channel: Channel<Event<Vec<Line>>>,
    ask_for_more: mpsc::Sender<()>,
    is_reading: bool,
    /// `None` is the end of input.
    waiting: VecDeque<Option<Line>>,
}

impl Keyboard {
    pub fn new() -> Result<Self> {
        let channel = Channel::new(|| {})?;
        let (ask_for_more, requests) = mpsc::channel();
        channel.sender().spawn(move |sender| {
            let mut reader = LineReader::new(io::stdin());
            for () in requests {
                sender.send(Event::Input(reader.read_batch().context("cannot read the input")?));
            }
            Ok(())
        })?;
        Ok(Self { channel, ask_for_more, is_reading: false, waiting: VecDeque::new() })
    }

    /// The next event. Only if `wants_line` can it be a line, or `None` for the end of input.
    pub fn next(&mut self, wants_line: bool) -> Result<Event<Option<Line>>> {
        loop {
            if wants_line {
                if let Some(line) = self.waiting.pop_front() {
                    return Ok(Event::Input(line));
                }
                if !std::mem::replace(&mut self.is_reading, true) {
                    self.ask_for_more.send(())?;
                }
            }
            match self.channel.next(None)? {
                Some(Event::Input(lines)) => {
                    self.is_reading = false;
                    self.waiting.extend(lines.is_empty().then_some(None));
                    self.waiting.extend(lines.into_iter().map(Some));
                }
                Some(Event::Answer(answer)) => return Ok(Event::Answer(answer)),
                Some(Event::Message(message)) => return Ok(Event::Message(message)),
                None => {}
            }
        }
    }
}
