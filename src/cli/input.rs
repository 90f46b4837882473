//! Standard input as lines, for line mode and `solve -`.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc;

use anyhow::{Context, Result};

use crate::runtime::inbox::{self, Inbox};
use crate::runtime::lines::{Line, LineReader};
use crate::runtime::signals::Signals;

pub enum Input {
    Line(Line),
    End,
}

/// A thread reads only when it is asked to, so that no line is taken before it is wanted.
pub struct Keyboard {
    pub signals: Signals,
    batches: Inbox<Vec<Line>>,
    ask_for_more: mpsc::Sender<()>,
    is_reading: bool,
    waiting: VecDeque<Input>,
}

impl Keyboard {
    pub fn new() -> Result<Self> {
        let signals = Signals::catch(|| {})?;
        let batches = Inbox::default();
        let (ask_for_more, requests) = mpsc::channel();
        batches.sender().spawn(move |sender| {
            let mut reader = LineReader::new(io::stdin());
            for () in requests {
                sender.send(reader.read_batch().context("cannot read the input")?);
            }
            Ok(())
        })?;
        Ok(Self { signals, batches, ask_for_more, is_reading: false, waiting: VecDeque::new() })
    }

    /// The next line if one has come. Otherwise it sleeps until anything at all happens.
    pub fn read_or_sleep(&mut self) -> Result<Option<Input>> {
        if let Some(lines) = self.batches.take()? {
            self.is_reading = false;
            if lines.is_empty() {
                self.waiting.push_back(Input::End);
            }
            self.waiting.extend(lines.into_iter().map(Input::Line));
        }
        if self.waiting.is_empty() {
            if !std::mem::replace(&mut self.is_reading, true) {
                self.ask_for_more.send(())?;
            }
            return self.sleep().and(Ok(None));
        }
        self.signals.check()?;
        Ok(self.waiting.pop_front())
    }

    /// Sleeps until anything at all happens, and fails if that is a signal.
    pub fn sleep(&self) -> Result<()> {
        self.signals.check()?;
        inbox::sleep(None);
        self.signals.check()
    }

    pub fn read(&mut self) -> Result<Input> {
        loop {
            if let Some(input) = self.read_or_sleep()? {
                return Ok(input);
            }
        }
    }
}
