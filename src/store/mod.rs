//! Saved games, in one SQLite file.
//!
//! The [`Store`] follows the match in play through a `journal`, and has the `writer`'s thread put
//! that in the `archive`. `games`, `matches` and `sittings` are its tables, and `record` sums them.
//! `format1` takes in an older release's files, and `files` reads and writes those of other
//! programs. `assets/docs/saving.md` has the formats.

mod archive;
pub mod files;
pub mod games;
mod id;
mod journal;
mod matches;
mod migrations;
mod pair;
pub mod record;
mod repair;
pub mod sittings;
mod tables;
#[cfg(test)]
mod tests;
pub mod words;
mod writer;

pub use archive::Archive;
pub use id::Id;
pub use journal::Role;
pub use matches::{Hosting, SavedMatch, Which};
pub use pair::Pair;

use std::mem;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result};
use jiff::Timestamp;

use crate::game::{Mark, Name, Rules, Score, printable};
use crate::play::words::sentence;
use crate::play::{Controller, Snapshot};
use crate::runtime::channel::Sender;
use games::{Number, SavedGame};
use journal::Journal;
use record::{Filter, Rivalry};
use sittings::{SavedProgress, Sitting};
use writer::{Task, Writer};

/// The first frame waits this long for the latest match, which nearly always comes at once.
const FIRST_ANSWER: Duration = Duration::from_millis(100);

/// What a run does with the saved games of its own accord. Any run may ask for one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Access {
    /// Whether to show the latest match and the all-time score. A pipe does not, since its lines
    /// must not depend on when an answer comes.
    pub shows_past: bool,
    pub saves: bool,
    /// Whether the folder may be changed at all, as it is by taking in an older format.
    pub may_write: bool,
}

/// What the writer's thread has to say.
pub enum Reply {
    Written(Result<(), String>),
    Warning(String),
    Latest(Option<Box<Snapshot>>),
    AllTime((Pair, Mark), Option<Score>),
    Listed(Listing),
}

/// Something that the players may need to be shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// The two players turn out to have met before.
    Remembered,
    Warning(String),
    Listed(Listing),
}

/// What the screens of games can ask for. Each asks for only as many rows as it may soon show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Query {
    Rivalries { most: u32 },
    Games { pair: Pair, rules: Rules, most: u32 },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Listing {
    /// With what was wrong with any that are left out.
    Rivalries(Vec<Rivalry>, Vec<String>),
    Games(Pair, Rules, Vec<SavedGame>),
}

/// The default has no folder, and remembers nothing.
#[derive(Default)]
pub struct Store {
    access: Option<Access>,
    writer: Option<Writer>,
    journal: Option<Journal>,
    sitting: Sitting,
    /// The latest local match.
    latest: Option<Snapshot>,
    /// The players at the board with the mark of the pair's first, and their all-time score.
    all_time: Option<((Pair, Mark), Option<Score>)>,
    changes: Vec<Change>,
    /// Whether the last write failed, and whether any has.
    is_behind: bool,
    has_failed: bool,
}

impl Store {
    pub fn new(access: Access) -> Self {
        Self { access: Some(access), ..Self::default() }
    }

    /// Starts the writer's thread, if this run has a use for it.
    pub fn start(&mut self, wake: &Sender<()>) -> Result<()> {
        let Some(access) = self.access.filter(|it| it.shows_past || it.saves) else {
            return Ok(());
        };
        match Archive::locate(access.may_write) {
            Ok(archive) => self.writer = Some(Writer::start(archive, wake)?),
            Err(error) if access.saves => self.hear(Reply::Written(Err(error.to_string()))),
            Err(_) => {}
        }
        if access.shows_past {
            self.ask(latest);
            let first =
                self.writer.as_ref().and_then(|it| it.replies.recv_timeout(FIRST_ANSWER).ok());
            first.into_iter().for_each(|reply| self.hear(reply));
        }
        Ok(())
    }

    /// Reads a match to continue. Files that had to be skipped are named among the changes.
    pub fn open(&mut self, which: Which) -> Result<SavedMatch> {
        self.call(move |archive| archive.read(|database| matches::open(database, which)))
    }

    /// Turns to a match that has not been saved yet.
    pub fn begin(&mut self, role: Role, controller: &Controller) {
        (self.journal, self.all_time) = (Some(Journal::new(role, controller)), None);
    }

    pub fn resume(&mut self, saved: SavedMatch) {
        (self.journal, self.all_time) = (Some(Journal::resume(saved)), None);
    }

    /// Begins another match, unless the one in play is this one.
    pub fn take_role(&mut self, role: Role, controller: &Controller) {
        match &mut self.journal {
            Some(journal) => journal.set_role(role, controller),
            None => self.begin(role, controller),
        }
    }

    pub fn role(&self) -> Option<&Role> {
        self.journal.as_ref().map(Journal::role)
    }

    /// Saves the match in play, if it has a person and a move, and has changed.
    pub fn follow(&mut self, controller: &Controller) {
        let (Some(access), Some(writer), Some(journal)) =
            (self.access, &self.writer, &mut self.journal)
        else {
            return;
        };
        let is_wanted = access.saves && controller.has_person();
        let entry = is_wanted.then(|| journal.entry(controller, Timestamp::now())).flatten();
        let has_ended = entry.is_some() && controller.game().is_over();
        if let Some(entry) = entry {
            if *journal.role() == Role::Local {
                self.latest = Some(Snapshot::of(controller));
            }
            writer.give(Task::Save(Box::new(entry)));
        }

        let (snapshot, match_id) = (Snapshot::of(controller), journal.match_id().clone());
        let players = Pair::of(&snapshot);
        let are_others = self.all_time.as_ref().is_none_or(|(known, _)| *known != players);
        if are_others {
            self.all_time = Some((players.clone(), None));
        }
        if access.shows_past && (are_others || has_ended) {
            self.ask(move |archive| {
                let score =
                    archive.read(|database| record::all_time(database, &snapshot, &match_id));
                Some(Reply::AllTime(players, score.ok()?))
            });
        }
    }

    pub fn latest(&self) -> Option<&Snapshot> {
        self.latest.as_ref()
    }

    /// The score of all their games, for two players who have met in another match.
    pub fn all_time(&self) -> Option<Score> {
        self.all_time.as_ref()?.1
    }

    /// The answer comes later, among the changes.
    pub fn list(&mut self, query: Query) {
        if self.writer.is_none() {
            self.changes.push(Change::Listed(Listing::Rivalries(Vec::new(), Vec::new())));
        }
        self.ask(move |archive| {
            Some(match listing(archive, query) {
                Ok(listing) => Reply::Listed(listing),
                Err(error) => Reply::Warning(format!("The games cannot be read: {error}.")),
            })
        });
    }

    pub fn forget(&mut self, number: Number) {
        self.ask(move |archive| {
            let forgotten =
                archive.write(|database| games::forget(database, number, Timestamp::now()));
            forgotten.err().map(|error| Reply::Warning(sentence(error)))
        });
        self.ask(latest);
        self.all_time = None;
    }

    /// Starts a sitting of puzzles, and returns the player's progress before it.
    pub fn begin_sitting(&mut self, player: Name) -> SavedProgress {
        let all = self.call(|archive| archive.read(sittings::all)).unwrap_or_default();
        let progress = sittings::progress(&all, Some(&player));
        self.sitting = Sitting { id: Id::random().to_string(), player, ..Sitting::default() };
        progress
    }

    /// Saves how many puzzles this sitting has solved, and the rung that it has reached.
    pub fn save_sitting(&mut self, solved: u64, reached: u64) {
        [self.sitting.solved, self.sitting.reached] =
            [solved, reached].map(|it| it.try_into().unwrap_or(u32::MAX));
        if let Some(writer) =
            self.writer.as_ref().filter(|_| self.access.is_some_and(|it| it.saves))
        {
            writer.give(Task::SaveSitting(self.sitting.clone()));
        }
    }

    /// All that has come from the disk since this was last called.
    pub fn take_changes(&mut self) -> Vec<Change> {
        let replies = Vec::from_iter(self.writer.iter().flat_map(|it| it.replies.try_iter()));
        replies.into_iter().for_each(|reply| self.hear(reply));
        mem::take(&mut self.changes)
    }

    /// Waits for the last write. If the match is saved whole, says where it was played.
    pub fn finish(&mut self) -> Option<&Role> {
        self.writer.take()?.finish().into_iter().for_each(|reply| self.hear(reply));
        self.journal.as_ref().filter(|it| it.has_saved() && !self.is_behind).map(Journal::role)
    }

    fn hear(&mut self, reply: Reply) {
        match reply {
            Reply::Written(written) => {
                self.is_behind = written.is_err();
                if let Err(cause) = written
                    && !mem::replace(&mut self.has_failed, true)
                {
                    let cause = String::from_iter(cause.chars().filter_map(printable));
                    self.changes
                        .push(Change::Warning(format!("Your play is not being saved: {cause}.")));
                }
            }
            Reply::Listed(listing) => self.changes.push(Change::Listed(listing)),
            Reply::Warning(warning) => self.changes.push(Change::Warning(warning)),
            Reply::Latest(latest) => self.latest = latest.map(|it| *it),
            Reply::AllTime(players, score) => {
                let Some((_, known)) = self.all_time.as_mut().filter(|it| it.0 == players) else {
                    return;
                };
                if mem::replace(known, score).is_none() && score.is_some() {
                    self.changes.push(Change::Remembered);
                }
            }
        }
    }

    /// Puts a question to the writer's thread, whose reply comes later.
    fn ask(&self, question: impl FnOnce(&mut Archive) -> Option<Reply> + Send + 'static) {
        if let Some(writer) = &self.writer {
            writer.give(Task::Ask(Box::new(question)));
        }
    }

    /// Waits for an answer that play cannot go on without.
    fn call<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut Archive) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        if self.writer.is_some() {
            let (answer, answered) = mpsc::channel();
            self.ask(move |archive| answer.send(work(archive)).ok().and(None));
            return answered.recv()?;
        }
        let mut archive = Archive::locate(self.access.context("nothing is saved")?.may_write)?;
        let outcome = work(&mut archive);
        self.changes
            .extend([archive.warnings, archive.failures].concat().into_iter().map(Change::Warning));
        outcome
    }
}

fn latest(archive: &mut Archive) -> Option<Reply> {
    let saved = archive.read(|database| matches::latest(database, Some(false))).ok()?;
    Some(Reply::Latest(saved.map(|saved| Box::new(saved.snapshot))))
}

fn listing(archive: &mut Archive, query: Query) -> Result<Listing> {
    Ok(match query {
        Query::Rivalries { most } => {
            let filter = Filter { player: None, only_counted: false, most };
            Listing::Rivalries(
                archive.read(|database| record::rivalries(database, filter))?,
                vec![],
            )
        }
        Query::Games { pair, rules, most } => {
            let found = archive.read(|database| record::games_of(database, &pair, rules, most))?;
            Listing::Games(pair, rules, found)
        }
    })
}
