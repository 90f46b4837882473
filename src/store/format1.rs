//! Taking in the JSON files of format 1, which an older release may still be writing. They are
//! only ever read. Each is noted with its size and time in the same transaction as its games, so a
//! migration can be killed at any point, and reads a file again only if it has changed.

use std::fs::{self, DirEntry, File, Metadata};
use std::io::Read;
use std::iter;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use rusqlite::Connection;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::archive::Unusable;
use super::games::{self, GameRecord};
use super::id::{Id, Origin};
use super::matches::{self, Hosting, SavedMatch};
use super::sittings::{self, Sitting};
use crate::game::printable;
use crate::play::Snapshot;

const MAX_FILE_BYTES: u64 = 16 << 20;
const FILES_PER_TRANSACTION: usize = 2_000;
/// Past this many files, they are looked at again only if their folder's own time has changed,
/// which it does whenever the older release writes one.
const MOST_FILES_ALWAYS_CHECKED: u32 = 2_000;
const FOLDERS: [&str; 2] = ["matches", "puzzles"];

#[derive(Deserialize)]
struct MatchFile {
    #[serde(rename = "match")]
    key: String,
    role: Role,
    saved: Timestamp,
    seed: Option<u64>,
    current: Snapshot,
    retried: bool,
    finished: Vec<Finished>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Role {
    Local,
    Host(Hosting),
    Guest,
}

#[derive(Deserialize)]
struct Finished {
    ended: Timestamp,
    retried: bool,
    game: Snapshot,
}

#[derive(Deserialize)]
struct PuzzleFile {
    progress: Progress,
}

#[derive(Deserialize)]
struct Progress {
    solved: u64,
    climbed: u64,
}

/// A file or folder that is not in the database as it now is.
pub struct OldFile {
    /// From the data folder.
    path: PathBuf,
    stamp: String,
    has_been_read: bool,
}

enum Content {
    /// With its place in the order of play.
    Match(Box<MatchFile>, i64),
    Sitting(Sitting),
    Folder,
}

/// Files that have been read, and go into the database together.
#[derive(Default)]
pub struct Batch {
    files: Vec<(OldFile, Content)>,
    pub skipped: Vec<(PathBuf, String)>,
}

/// What is new, if anything is. Each folder comes after its files.
pub fn news(database: &Connection, data: &Path) -> Result<Option<Vec<OldFile>>> {
    let known: u32 = database.query_row("SELECT count(*) FROM old_files", [], |row| row.get(0))?;
    let mut statement = database.prepare("SELECT stamp FROM old_files WHERE path = ?")?;
    let mut if_new = |path: PathBuf, metadata: &Metadata| {
        let (stamp, noted) = (
            stamp(metadata),
            statement.query_row([key(&path)], |row| row.get::<_, String>(0)).ok(),
        );
        (noted.as_ref() != Some(&stamp)).then_some(OldFile {
            path,
            stamp,
            has_been_read: noted.is_some(),
        })
    };
    let mut news = Vec::new();
    for name in FOLDERS {
        let Ok(metadata) = fs::metadata(data.join(name)) else { continue };
        let folder = if_new(name.into(), &metadata);
        if folder.is_none() && known > MOST_FILES_ALWAYS_CHECKED {
            continue;
        }
        let entries =
            fs::read_dir(data.join(name)).into_iter().flatten().flatten().filter(is_saved_file);
        let files = entries.filter_map(|it| {
            if_new(Path::new(name).join(it.file_name()), &fs::metadata(it.path()).ok()?)
        });
        let mut files = Vec::from_iter(files);
        files.sort_by(|a, b| a.path.cmp(&b.path));
        let is_worth_noting = !files.is_empty() || known > MOST_FILES_ALWAYS_CHECKED;
        news.extend(files.into_iter().chain(folder.filter(|_| is_worth_noting)));
    }
    Ok((!news.is_empty()).then_some(news))
}

/// macOS leaves a `._` file beside each one that it copies to a disk of another kind.
fn is_saved_file(entry: &DirEntry) -> bool {
    let name = entry.file_name();
    name.as_encoded_bytes().ends_with(b".json") && !name.as_encoded_bytes().starts_with(b".")
}

fn stamp(metadata: &Metadata) -> String {
    let modified = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    format!("{} {}", metadata.len(), modified.unwrap_or_default().as_nanos())
}

fn key(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

/// Reads the files a batch at a time. Guests' come last, since a host's word on a game comes first.
pub fn batches(data: &Path, files: Vec<OldFile>) -> impl Iterator<Item = Batch> {
    let short_cuts = ["local", "hosted"]
        .map(|name| fs::read_to_string(data.join("latest").join(name)).unwrap_or_default());
    let (mut files, mut held_back, mut newest) = (files.into_iter().peekable(), Vec::new(), 0);
    iter::from_fn(move || {
        files.peek()?;
        let mut batch = Batch::default();
        for file in files.by_ref().take(FILES_PER_TRANSACTION) {
            match read(data, &file.path) {
                Ok(Content::Match(saved, sequence)) => {
                    newest = newest.max(sequence);
                    let is_latest = short_cuts
                        .iter()
                        .any(|id| file.path.file_stem().is_some_and(|it| it == id.trim()));
                    let list = if is_latest || saved.role == Role::Guest {
                        &mut held_back
                    } else {
                        &mut batch.files
                    };
                    list.push((file, Content::Match(saved, sequence)));
                }
                Ok(Content::Folder) => held_back.push((file, Content::Folder)),
                Ok(content) => batch.files.push((file, content)),
                Err(error) => batch.skipped.push((data.join(file.path), format!("{error:#}"))),
            }
        }
        if files.peek().is_none() {
            // The short cut names the match that was played last, whatever the clock said.
            for (_, content) in &mut held_back {
                if let Content::Match(_, sequence) = content {
                    *sequence = newest + 1;
                }
            }
            batch.files.append(&mut held_back);
        }
        batch.files.sort_by_key(|(_, content)| match content {
            Content::Match(saved, _) => (saved.role == Role::Guest, saved.saved),
            Content::Sitting(_) | Content::Folder => (true, Timestamp::MAX),
        });
        Some(batch)
    })
}

fn read(data: &Path, path: &Path) -> Result<Content> {
    if FOLDERS.iter().any(|name| path == Path::new(name)) {
        return Ok(Content::Folder);
    }
    if path.starts_with("matches") {
        let saved: Box<MatchFile> = parse(&data.join(path))?;
        let sequence = saved.saved.as_microsecond();
        return Ok(Content::Match(saved, sequence));
    }
    let PuzzleFile { progress } = parse(&data.join(path))?;
    let [solved, climbed] =
        [progress.solved, progress.climbed].map(|it| it.try_into().unwrap_or(u32::MAX));
    let id = sitting_id(&path.file_stem().unwrap_or_default().to_string_lossy());
    Ok(Content::Sitting(Sitting { id, solved, climbed, ..Sitting::default() }))
}

/// A sitting's file name without what copying has added to it, such as ` (1)` or ` - Copy`.
fn sitting_id(stem: &str) -> String {
    let mut words = stem.split([' ', '.', '(', '_']);
    let own = words
        .clone()
        .find(|word| word.starts_with(|it: char| it.is_ascii_digit()) && word.len() >= 27);
    // The release wrote a date and 16 hexadecimal digits.
    own.and_then(|word| word.get(..27))
        .or_else(|| words.next())
        .unwrap_or(stem)
        .chars()
        .filter_map(printable)
        .collect()
}

fn parse<T: DeserializeOwned>(path: &Path) -> Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        version: NonZeroU64,
    }
    // This is checked first, since merely opening a pipe would wait for ever.
    let metadata = fs::metadata(path)?;
    ensure!(metadata.is_file(), "it is not a file");
    ensure!(metadata.len() <= MAX_FILE_BYTES, "it is too large: the limit is 16 MiB");
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let Versioned { version } = serde_json::from_str(&text).context(Unusable::Damaged)?;
    ensure!(version.get() == 1, Unusable::LaterVersion);
    serde_json::from_str(&text).context(Unusable::Damaged)
}

impl Batch {
    /// Whether it holds nothing worth a database.
    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
            || (!self.skipped.is_empty()
                && self.files.iter().all(|(_, it)| matches!(it, Content::Folder)))
    }

    pub fn take_in(&self, database: &Connection) -> Result<()> {
        for (file, content) in &self.files {
            let mut noted =
                database.prepare_cached("SELECT 1 FROM old_files WHERE path = ? AND stamp = ?")?;
            // Another window may have been first.
            if noted.exists([&key(&file.path), &file.stamp])? {
                continue;
            }
            match content {
                Content::Match(saved, sequence) => {
                    saved.take_in(database, *sequence, file.has_been_read)?
                }
                Content::Sitting(sitting) => sittings::merge(database, sitting)?,
                Content::Folder => {}
            }
            database
                .prepare_cached("REPLACE INTO old_files VALUES (?, ?)")?
                .execute([&key(&file.path), &file.stamp])?;
        }
        Ok(())
    }
}

impl MatchFile {
    fn take_in(&self, database: &Connection, sequence: i64, has_been_read: bool) -> Result<()> {
        let origin = if self.role == Role::Local { Origin::Local } else { Origin::Link };
        let (id, game_id) = (Id::of(origin, &self.key), |game: &Snapshot| {
            Id::of(origin, &(&self.key, game.game.number()))
        });
        let has_host_here = self.role == Role::Guest && matches::exists(database, &id)?;
        let finished = self
            .finished
            .iter()
            .filter(|it| it.game.game.is_over())
            .map(|it| (&it.game, it.ended, it.retried));
        let unfinished =
            (!self.current.game.is_over()).then_some((&self.current, self.saved, self.retried));

        let (mut current, mut forgotten, mut kept) = (self.current.clone(), 0, 0);
        for (snapshot, played, is_retry) in finished.chain(unfinished) {
            let mut record = GameRecord {
                id: game_id(snapshot),
                attempt: is_retry.into(),
                played,
                snapshot: snapshot.clone(),
            };
            let rows = games::with_id(database, &record.id)?;
            if snapshot.game.has_begun() && games::is_forgotten(database, &record)? {
                forgotten += 1;
                if snapshot.game.is_level_with(&current.game) {
                    current.game = current.game.restarted();
                }
            } else if !(has_host_here && rows.iter().any(|row| row.game().is_over())) {
                kept += u32::from(snapshot.game.has_begun());
                // Format 1 did not count attempts, so one that is new to a known file is a later one.
                let ended_before = rows.iter().filter(|row| {
                    row.game().is_over()
                        && row.record.played.as_microsecond() < played.as_microsecond()
                });
                if is_retry && has_been_read {
                    record.attempt = ended_before
                        .map(|row| row.record.attempt.saturating_add(1))
                        .max()
                        .unwrap_or(1);
                }
                games::merge(database, &record, Some(&id))?;
            }
        }
        let host = match &self.role {
            Role::Guest => return Ok(()),
            _ if forgotten > 0 && kept == 0 => return Ok(()),
            Role::Local => None,
            Role::Host(hosting) => Some(Hosting { key: self.key.clone(), ..hosting.clone() }),
        };
        let saved = SavedMatch {
            game_id: game_id(&current),
            id,
            host,
            seed: self.seed,
            snapshot: current,
            is_retry: self.retried,
        };
        matches::merge(database, &saved, sequence)
    }
}
