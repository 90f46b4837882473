//! The database's file: opening it, its backup, and what is done when it is damaged.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, anyhow, bail};
use etcetera::BaseStrategy;
use etcetera::base_strategy::choose_native_strategy;
use rusqlite::backup::Backup;
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};

use super::format1;
use crate::game::printable;
use crate::runtime::os;

const FORMAT: u32 = 2;
const DATABASE: &str = "games.db";
const BACKUP: &str = "games.backup.db";
const BACKUP_IN_PROGRESS: &str = "games.backup.tmp";
const OLDEST_BACKUP: Duration = Duration::from_secs(24 * 60 * 60);
/// A database of up to this size is backed up too quickly to notice.
const SMALL_BYTES: u64 = 4 << 20;
/// How long another window's write is waited for.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Debug, thiserror::Error)]
#[error("it is empty or missing")]
struct Emptied;

/// A folder of saved games. No connection is kept between uses, so another window can replace a
/// damaged file.
pub struct Archive {
    folder: PathBuf,
    may_write: bool,
    /// A copy in memory, with what could not be brought into the file.
    stand_in: Option<Connection>,
    /// What is wrong with the database, for the players to be told at once.
    pub warnings: Vec<String>,
    /// The files of format 1 that could not be read.
    pub skipped: Vec<String>,
}

impl Archive {
    pub fn locate(may_write: bool) -> Result<Self> {
        let folder = match env::var_os("TICTACTOE_DATA").filter(|path| !path.is_empty()) {
            Some(path) => path.into(),
            None => choose_native_strategy()
                .context("no home folder: set TICTACTOE_DATA")?
                .data_dir()
                .join("tictactoe"),
        };
        Ok(Self::at(folder, may_write))
    }

    pub fn at(folder: PathBuf, may_write: bool) -> Self {
        Self { folder, may_write, stand_in: None, warnings: Vec::new(), skipped: Vec::new() }
    }

    /// Takes in the files of format 1 that are new or have changed: in memory, if not in the file.
    pub fn catch_up(&mut self) -> Result<()> {
        let folder = self.folder.clone();
        let Some(files) = self.read(|database| format1::news(database, &folder))? else {
            return Ok(());
        };
        self.skipped.clear();
        for batch in format1::batches(&folder, files) {
            self.skipped.extend(batch.skipped.iter().map(|(path, cause)| skipped(path, cause)));
            let take_in = |database: &Connection| batch.take_in(database);
            if !batch.is_empty() && (self.stand_in.is_some() || self.write(take_in).is_err()) {
                take_in(self.stand_in()?)?;
            }
        }
        Ok(())
    }

    /// Asks about what is saved. It creates nothing, and a file that cannot be used reads as empty.
    pub fn read<T>(&mut self, query: impl Fn(&Connection) -> Result<T>) -> Result<T> {
        if self.stand_in.is_none() && [DATABASE, BACKUP].iter().any(|it| self.path(it).exists()) {
            match self.with_file(|database| query(&*database.transaction()?)) {
                Err(error) if error.is::<Unusable>() => {
                    self.warn(skipped(&self.path(DATABASE), &error))
                }
                outcome => return outcome,
            }
            self.stand_in()?;
        }
        match &self.stand_in {
            Some(database) => query(database),
            None => query(&empty()?),
        }
    }

    /// Makes a change, all of it or none.
    pub fn write<T>(&mut self, change: impl Fn(&Connection) -> Result<T>) -> Result<T> {
        let path = self.path(DATABASE);
        if !self.may_write {
            bail!("nothing is written with --no-save");
        }
        os::create_private_folder(&self.folder)
            .and_then(|()| os::create_private_file(&path))
            .map_err(|error| {
                anyhow!("cannot write in {}: {}", self.folder.display(), error.kind())
            })?;
        let changed = self.with_file(|database| {
            let transaction = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let outcome = change(&transaction)?;
            transaction.commit()?;
            Ok(outcome)
        });
        let is_the_files =
            |error: &anyhow::Error| error.is::<Unusable>() || error.is::<rusqlite::Error>();
        changed.map_err(|error| match is_the_files(&error) {
            true => anyhow!("cannot write {}: {error}", path.display()),
            false => error,
        })
    }

    /// Renews the backup if it is a day old, or if it `has_news` and that takes no time.
    pub fn back_up(&mut self, has_news: bool) {
        let age = fs::metadata(self.path(BACKUP))
            .and_then(|it| it.modified())
            .ok()
            .and_then(|it| it.elapsed().ok());
        let is_small = fs::metadata(self.path(DATABASE)).is_ok_and(|it| it.len() <= SMALL_BYTES);
        if age.is_none_or(|age| age >= OLDEST_BACKUP) || (has_news && is_small) {
            // The games themselves are saved, and the next write tries again.
            let _ = self.copy_to_backup();
        }
    }

    fn copy_to_backup(&mut self) -> Result<()> {
        let (path, unfinished, backup) =
            (self.path(DATABASE), self.path(BACKUP_IN_PROGRESS), self.path(BACKUP));
        // The write lock keeps other windows from making a backup at the same time.
        self.write(|database| {
            check(database)?;
            let copied =
                copy(&path, &unfinished).and_then(|()| Ok(fs::rename(&unfinished, &backup)?));
            copied.inspect_err(|_| drop(fs::remove_file(&unfinished)))
        })
    }

    /// Runs `work` on the file, and once more after putting the backup in place of a damaged one.
    fn with_file<T>(&mut self, work: impl Fn(&mut Connection) -> Result<T>) -> Result<T> {
        match self.open().and_then(|mut database| work(&mut database)) {
            Err(error) if is_damage(&error) => {
                self.recover(&error).map_err(|_| Unusable::Damaged)?;
                work(&mut self.open()?)
            }
            outcome => outcome,
        }
    }

    fn open(&self) -> Result<Connection> {
        if !self.path(DATABASE).exists() {
            bail!(Emptied);
        }
        let mut database = connect(&self.path(DATABASE), self.may_write)?;
        match format_of(&database)? {
            FORMAT => return Ok(database),
            0 if self.path(BACKUP).exists() => bail!(Emptied),
            0 if !self.may_write => return empty(),
            0 => {}
            _ => bail!(Unusable::LaterVersion),
        }
        let transaction = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
        // Another window may have got the lock first.
        if format_of(&transaction)? == 0 {
            transaction.execute_batch(include_str!("schema.sql"))?;
        }
        transaction.commit()?;
        Ok(database)
    }

    /// Sets a damaged file aside under another name, and goes back to the backup.
    fn recover(&mut self, damage: &anyhow::Error) -> Result<()> {
        let path = self.path(DATABASE);
        if !self.may_write {
            bail!("it may not be replaced");
        }
        // Another window may have mended it meanwhile.
        if self.open().and_then(|database| check(&database)).is_ok() {
            return Ok(());
        }
        os::create_private_file(&path)?;
        let kept = self.set_aside(DATABASE)?;
        let has_backup = self.path(BACKUP).exists() && {
            let is_sound =
                connect(&self.path(BACKUP), false).and_then(|backup| check(&backup)).is_ok();
            is_sound || self.set_aside(BACKUP).map(|_| false)?
        };
        os::create_private_file(&path)?;
        if has_backup {
            copy(&self.path(BACKUP), &self.path(BACKUP_IN_PROGRESS))?;
            fs::rename(self.path(BACKUP_IN_PROGRESS), &path)?;
        }
        let rest =
            if has_backup { "its last backup has taken its place" } else { "there was no backup" };
        self.warn(format!(
            "{} was damaged ({damage}): it is kept as {kept}, and {rest}.",
            path.display()
        ));
        self.catch_up()
    }

    /// Gives a file the first free name that says it is damaged, and returns that.
    fn set_aside(&self, name: &str) -> Result<String> {
        let mut names = (1..).map(|number: u32| format!("damaged-{number}-{name}"));
        let kept = names.find(|kept| !self.path(kept).exists()).unwrap_or_default();
        fs::rename(self.path(name), self.path(&kept))?;
        // A journal that was left beside it would be played back into the next database.
        let _ = fs::rename(
            self.path(&format!("{name}-journal")),
            self.path(&format!("{kept}-journal")),
        );
        Ok(kept)
    }

    fn stand_in(&mut self) -> Result<&Connection> {
        let existing = self.stand_in.take();
        let copy_of = |name: &str| -> Result<Connection> {
            let (source, mut copy) =
                (connect(&self.path(name), false)?, Connection::open_in_memory()?);
            if format_of(&source)? != FORMAT {
                bail!(Unusable::LaterVersion);
            }
            check(&source)?;
            Backup::new(&source, &mut copy)?.step(-1)?;
            Ok(copy)
        };
        let database = match existing {
            Some(database) => database,
            None => copy_of(DATABASE).or_else(|_| copy_of(BACKUP)).or_else(|_| empty())?,
        };
        Ok(self.stand_in.insert(database))
    }

    fn warn(&mut self, warning: String) {
        self.warnings.push(warning.chars().filter_map(printable).collect());
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }
}

/// Why the file is left as it is.
#[derive(Debug, thiserror::Error)]
pub enum Unusable {
    #[error("it is from a later version of tictactoe")]
    LaterVersion,
    #[error("it is damaged")]
    Damaged,
}

fn skipped(path: &Path, cause: &impl std::fmt::Display) -> String {
    format!("Skipped {}: {cause}.", path.display()).chars().filter_map(printable).collect()
}

fn connect(path: &Path, may_write: bool) -> Result<Connection> {
    let flags = if may_write {
        OpenFlags::SQLITE_OPEN_READ_WRITE
    } else {
        OpenFlags::SQLITE_OPEN_READ_ONLY
    };
    let database = Connection::open_with_flags(path, flags)?;
    database.busy_timeout(PATIENCE)?;
    Ok(database)
}

fn empty() -> Result<Connection> {
    let database = Connection::open_in_memory()?;
    database.execute_batch(include_str!("schema.sql"))?;
    Ok(database)
}

fn format_of(database: &Connection) -> Result<u32> {
    Ok(database
        .pragma_query_value(None, "user_version", |row| row.get::<_, i32>(0))?
        .unsigned_abs())
}

/// Reads every page, so that damage is never copied over a good backup.
fn check(database: &Connection) -> Result<()> {
    let verdict: String = database.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    let corrupt = rusqlite::ffi::Error::new(rusqlite::ffi::SQLITE_CORRUPT);
    if verdict == "ok" { Ok(()) } else { bail!(rusqlite::Error::SqliteFailure(corrupt, None)) }
}

/// Copies a database through SQLite, which holds its locks and flushes the copy to the disk.
fn copy(from: &Path, to: &Path) -> Result<()> {
    let _ = fs::remove_file(to);
    os::create_private_file(to)?;
    let mut copy = connect(to, true)?;
    // An unfinished copy is never used, so it needs no journal.
    copy.pragma_update(None, "journal_mode", "off")?;
    Backup::new(&connect(from, false)?, &mut copy)?.run_to_completion(
        i32::MAX,
        Duration::ZERO,
        None,
    )?;
    Ok(())
}

fn is_damage(error: &anyhow::Error) -> bool {
    let code = error.downcast_ref::<rusqlite::Error>().and_then(rusqlite::Error::sqlite_error_code);
    error.is::<Emptied>()
        || matches!(code, Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase))
}
