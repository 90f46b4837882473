//! The folder of saved files.

use std::ffi::OsString;
use std::fs::{
    File, {self},
};
use std::io::{
    ErrorKind, Read, Write, {self},
};
use std::path::{Path, PathBuf};
use std::{env, fmt};

use anyhow::{Context, Result, bail, ensure};
use etcetera::BaseStrategy;
use etcetera::base_strategy::choose_native_strategy;
use fs4::{FileExt, TryLockError};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::SavedProgress;
use crate::game::printable;
use crate::runtime::os;
use crate::store::journal::{
    Journal, Role, VERSION, {self},
};
use crate::store::record::Claim;

const MAX_FILE_BYTES: u64 = 16 << 20;

/// A saved file's name, without its folder or ending.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileId(OsString);

impl FileId {
    /// The date is for people; the rest keeps two windows apart.
    pub fn new() -> Self {
        Self(format!("{:.10}-{:016x}", Timestamp::now().to_string(), fastrand::u64(..)).into())
    }
}

/// The matches that can be continued.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Local,
    Hosted,
}

impl Kind {
    pub fn of(role: &Role) -> Option<Self> {
        match role {
            Role::Local => Some(Self::Local),
            Role::Host { .. } => Some(Self::Hosted),
            Role::Guest => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Local => "local",
            Self::Hosted => "hosted",
        }
    }
}

/// A file that could not be used, and has been left as it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Skipped {
    path: PathBuf,
    cause: String,
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = format!("skipped {}: {}", self.path.display(), self.cause);
        f.write_str(&String::from_iter(text.chars().filter_map(printable)))
    }
}

/// Held for as long as this window may write a match.
pub struct Lock {
    _file: File,
}

#[derive(Serialize, Deserialize)]
struct Sitting {
    version: u64,
    progress: SavedProgress,
}

#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

impl Folder {
    pub fn locate() -> Result<Self> {
        if let Some(path) = env::var_os("TICTACTOE_DATA").filter(|path| !path.is_empty()) {
            return Ok(Self(path.into()));
        }
        let system = choose_native_strategy().context("no home folder: set TICTACTOE_DATA")?;
        Ok(Self(system.data_dir().join("tictactoe")))
    }

    fn file(&self, folder: &str, id: &FileId) -> PathBuf {
        let mut name = id.0.clone();
        name.push(".json");
        self.0.join(folder).join(name)
    }

    fn list(&self, folder: &str, skipped: &mut Vec<Skipped>) -> Vec<FileId> {
        let path = self.0.join(folder);
        match fs::read_dir(&path) {
            Ok(entries) => (entries.flatten().map(|entry| entry.path()))
                .filter(|path| path.extension().is_some_and(|ending| ending == "json"))
                .filter_map(|path| Some(FileId(path.file_stem()?.to_owned())))
                .collect(),
            Err(error) => {
                let is_absent =
                    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory);
                skipped.extend((!is_absent).then(|| Skipped { path, cause: error.to_string() }));
                Vec::new()
            }
        }
    }

    pub fn read_match(&self, id: &FileId) -> Result<(Journal, Vec<Claim>), Skipped> {
        read(self.file("matches", id), |bytes| Ok(Journal::read(bytes)?))
    }

    /// Calls `visit` with each match that can be read.
    pub fn each_match(
        &self,
        skipped: &mut Vec<Skipped>,
        mut visit: impl FnMut(FileId, Journal, Vec<Claim>),
    ) {
        for id in self.list("matches", skipped) {
            match self.read_match(&id) {
                Ok((journal, claims)) => visit(id, journal, claims),
                Err(error) => skipped.push(error),
            }
        }
    }

    pub fn latest(&self, kind: Kind, skipped: &mut Vec<Skipped>) -> Option<FileId> {
        let is_of_kind = |journal: &Journal| Kind::of(&journal.role) == Some(kind);
        let is_good = |id: &FileId| self.read_match(id).is_ok_and(|(it, _)| is_of_kind(&it));
        self.short_cut(kind).filter(is_good).or_else(|| {
            let mut latest: Option<(Timestamp, FileId)> = None;
            self.each_match(skipped, |id, journal, _| {
                if is_of_kind(&journal) && latest.as_ref().is_none_or(|it| it.0 < journal.saved) {
                    latest = Some((journal.saved, id));
                }
            });
            latest.map(|(_, id)| id)
        })
    }

    fn short_cut(&self, kind: Kind) -> Option<FileId> {
        let text = |bytes: &[u8]| Ok(str::from_utf8(bytes)?.trim().to_owned());
        let id = read(self.0.join("latest").join(kind.name()), text).ok()?;
        let is_plain = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        is_plain.then(|| FileId(id.into()))
    }

    pub fn progress(&self, skipped: &mut Vec<Skipped>) -> SavedProgress {
        let mut total = SavedProgress::default();
        for id in self.list("puzzles", skipped) {
            match read(self.file("puzzles", &id), |bytes| Ok(journal::from_json(bytes)?)) {
                Ok(Sitting { progress, .. }) => total = total.plus(progress),
                Err(error) => skipped.push(error),
            }
        }
        total
    }

    /// `None` where no lock can be made. Usually nothing can be written there either.
    pub fn lock(&self, id: &FileId) -> Result<Option<Lock>> {
        let locks = self.0.join("locks");
        let made = os::create_private_folder(&locks);
        let Ok(file) = made.and_then(|()| os::open_private_file(&locks.join(&id.0))) else {
            return Ok(None);
        };
        match FileExt::try_lock(&file) {
            Ok(()) => Ok(Some(Lock { _file: file })),
            Err(TryLockError::WouldBlock) => bail!("that match is open in another window"),
            Err(TryLockError::Error(_)) => Ok(None),
        }
    }

    pub fn write_match(&self, id: &FileId, journal: &Journal) -> Result<()> {
        // The short cut goes first: one that leads nowhere is noticed, and a stale one is not.
        let kind =
            Kind::of(&journal.role).filter(|&kind| self.short_cut(kind).as_ref() != Some(id));
        if let Some(kind) = kind {
            let path = self.0.join("latest").join(kind.name());
            if replace(&path, id.0.as_encoded_bytes()).is_err() {
                let _ = fs::remove_file(path);
            }
        }
        write_json(&self.file("matches", id), journal)
    }

    pub fn write_progress(&self, id: &FileId, progress: SavedProgress) -> Result<()> {
        write_json(&self.file("puzzles", id), &Sitting { version: VERSION, progress })
    }
}

fn read<T>(path: PathBuf, parse: impl Fn(&[u8]) -> Result<T>) -> Result<T, Skipped> {
    let read = || {
        // Checked first, since merely opening a pipe would wait for ever.
        let metadata = fs::metadata(&path)?;
        ensure!(metadata.is_file(), "it is not a file");
        ensure!(metadata.len() <= MAX_FILE_BYTES, "it is too large: the limit is 16 MiB");
        let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
        File::open(&path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        // Some editors put a byte-order mark in front of whatever they save.
        parse(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes))
    };
    read().map_err(|error| Skipped { cause: error.to_string(), path })
}

fn write_json(path: &Path, content: &impl Serialize) -> Result<()> {
    let text = serde_json::to_string_pretty(content)? + "\n";
    // tempfile's own message would name a file that never came to be.
    replace(path, text.as_bytes()).map_err(|error| {
        anyhow::anyhow!(
            "cannot write in {}: {}",
            path.parent().unwrap_or(path).display(),
            error.kind()
        )
    })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    os::create_private_folder(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    os::sync_folder(folder);
    Ok(())
}
