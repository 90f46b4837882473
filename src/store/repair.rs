//! Making one sound database of whatever a folder holds.
//!
//! Each file is first read whole into memory. A read that fails is then an error, and all that
//! goes wrong afterwards is damage in the file itself. SQLite alone cannot tell the two apart.

use std::io::{self, Write};
use std::path::Path;
use std::{fs, mem};

use anyhow::{Context, Result, bail, ensure};
use jiff::Timestamp;
use rusqlite::types::ToSqlOutput;
use rusqlite::{Connection, ErrorCode, MAIN_DB, OptionalExtension, Row};

use super::archive::{self, BACKUP, DATABASE};
use super::tables::{self, TABLES};
use super::{games, matches, migrations};
use crate::runtime::os;

const FORMAT: i32 = 3;
/// A higher number than this is no format, but bytes that have been overwritten.
const HIGHEST_FORMAT: i32 = 999;
const UNFINISHED: &str = "games.tmp";
const SET_ASIDE: &str = "damaged-";

/// One file of the database, in memory.
pub struct Copy {
    pub database: Connection,
    /// It is `None` if no table of games can be found.
    pub format: Option<i32>,
    pub is_damaged: bool,
}

impl Copy {
    fn read(path: &Path, may_write: bool) -> Result<Option<Self>> {
        // A read through SQLite waits for other programs, and undoes a write that was cut short.
        let holder = archive::connect(path, may_write).and_then(|database| {
            database.execute_batch("BEGIN; SELECT count(*) FROM sqlite_schema").and(Ok(database))
        });
        if holder.as_ref().is_err_and(|error| is(error, ErrorCode::DatabaseBusy)) {
            bail!("another program is keeping it locked");
        }
        match fs::read(path) {
            Ok(bytes) if bytes.is_empty() => Ok(None),
            Ok(bytes) => Self::of(bytes).map(Some),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    fn of(mut bytes: Vec<u8>) -> Result<Self> {
        // These two say which kind of journal is in use, and memory has no write-ahead log.
        let journal =
            bytes.get_mut(18..20).map(|kind| [0, 1].map(|at| mem::replace(&mut kind[at], 1)));
        let mut database = Connection::open_in_memory()?;
        database.deserialize_read_exact(MAIN_DB, &bytes[..], bytes.len(), true)?;
        let verdict = sound(database.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0)))?;
        // This lets the start of a file that has been cut be read.
        database.pragma_update(None, "writable_schema", true)?;
        let version = sound(database.query_row("PRAGMA user_version", [], |row| row.get(0)))?;
        ensure!(
            !version.is_some_and(|version| (FORMAT + 1..=HIGHEST_FORMAT).contains(&version)),
            "it is from a later version of tictactoe"
        );
        // The columns say which format it is, since a dump leaves the version out.
        let has = |column: &str| sound(database.prepare(&format!("SELECT {column} FROM games")));
        let format = has("checksum")?.and(Some(FORMAT)).or(has("counts")?.and(Some(2)));
        let is_intact = verdict == Some("ok".to_owned())
            && matches!(journal, Some([1, 1] | [2, 2]))
            && format.is_some()
            && (format != Some(FORMAT)
                || sound(schema(&database))? == Some(schema(&tables::empty()?)?));
        Ok(Self { database, format, is_damaged: !is_intact })
    }

    /// Gives `take` every row of a table that can be reached, from both ends if it is damaged.
    /// `take` returns `false` for a row that is spoiled.
    pub fn each_row(
        &mut self,
        columns: &str,
        table: &str,
        mut take: impl FnMut(&Row<'_>) -> Result<bool>,
    ) -> Result<()> {
        for order in ["ASC", "DESC"] {
            let sql = format!("SELECT {columns} FROM {table} ORDER BY rowid {order}");
            if let Some(mut statement) = sound(self.database.prepare(&sql))? {
                let mut rows = statement.query([])?;
                while let Some(next) = sound(rows.next())? {
                    let Some(row) = next else { return Ok(()) };
                    self.is_damaged |= !take(row)?;
                }
            }
            self.is_damaged = true;
        }
        Ok(())
    }

    /// Adds its rows to `merged`. Of two copies of a row the later is kept, unless `only_adds`.
    fn merge_into(&mut self, merged: &Connection, only_adds: bool) -> Result<()> {
        for table in TABLES {
            let key = if table == "games" { "number" } else { "id" };
            let sql = format!("SELECT id IN (?2, ''), changed < ?3 FROM {table} WHERE {key} = ?1");
            let mut is_foreign = false;
            self.each_row("*", table, |row| {
                let (Ok(values), Ok(id)) = (tables::verified(row), row.get_ref("id")) else {
                    return Ok(false);
                };
                let asked = [values[0], id, values[values.len() - 2]].map(ToSqlOutput::Borrowed);
                let known: Option<(bool, bool)> = merged
                    .prepare_cached(&sql)?
                    .query_row(asked, |row| row.try_into())
                    .optional()?;
                // Another game under the same number shows that the file is another machine's.
                is_foreign |= matches!(known, Some((false, _))) && id.as_bytes()? != b"";
                if is_foreign {
                    if let Ok(saved) = games::read(row)
                        && saved.forgotten.is_none()
                        && !games::is_forgotten(merged, &saved.record.id)?
                    {
                        games::merge(merged, &saved.record, saved.match_id.as_ref())?;
                    }
                } else if known.is_none() || (known == Some((true, true)) && !only_adds) {
                    tables::replace(merged, table, &values)?;
                }
                Ok(true)
            })?;
        }
        Ok(())
    }
}

pub struct Repair {
    /// All that could be read, in the current format.
    pub database: Connection,
    /// The files that differ from that, and whether each is damaged.
    outdated: Vec<(&'static str, bool)>,
    has_erased: bool,
    pub warnings: Vec<String>,
    pub losses: Vec<String>,
}

impl Repair {
    pub fn of_folder(folder: &Path, may_write: bool, now: Timestamp) -> Result<Self> {
        let read = |name: &str| {
            let path = folder.join(name);
            Copy::read(&path, may_write).with_context(|| format!("cannot read {}", path.display()))
        };
        // The backup goes first, so that its numbers stand if another machine's file was copied in.
        let mut copies = [read(BACKUP)?, read(DATABASE)?];
        let mut repair = Self::of_copies(&mut copies, Some(folder))?;
        let merged = &repair.database;
        for saved in games::expired(merged, now)? {
            let id = saved.record.id.to_string();
            games::erase(merged, saved.number, &id, saved.match_id.as_ref())?;
            repair.has_erased = true;
        }
        matches::delete_erased(merged)?;

        let has_copy = copies.iter().flatten().any(|copy| copy.format == Some(FORMAT));
        for (name, copy) in [BACKUP, DATABASE].into_iter().zip(&copies) {
            let path = folder.join(name);
            let (is_damaged, fault) = match copy {
                Some(copy) if copy.is_damaged => (true, Some("is damaged")),
                Some(copy) if copy.format != Some(FORMAT) => (false, None),
                Some(copy) if digest(&copy.database)? == digest(merged)? => continue,
                Some(_) => (false, None),
                None if has_copy || (name == DATABASE && copies[0].is_some()) => {
                    (false, Some("is missing or empty"))
                }
                None if path.exists() && copies.iter().all(Option::is_none) => {
                    (false, Some("is empty"))
                }
                None => (false, None),
            };
            repair.outdated.push((name, is_damaged));
            let Some(fault) = fault else { continue };
            let is_sound = |copy: &Copy| !copy.is_damaged;
            // Format 2 renewed its backup only now and then.
            let is_covered = copies.iter().flatten().any(is_sound) && (has_copy || name == BACKUP);
            let (list, outcome) = if is_covered {
                (&mut repair.warnings, "its twin holds every game")
            } else {
                (&mut repair.losses, "games may be missing, since no other file holds them all")
            };
            list.push(format!("{} {fault}: {outcome}.", path.display()));
        }
        Ok(repair)
    }

    /// The games of a file from another folder.
    pub fn of_file(bytes: Vec<u8>) -> Result<Self> {
        let mut copies = [Some(Copy::of(bytes)?)];
        let mut repair = Self::of_copies(&mut copies, None)?;
        if let [Some(copy)] = &copies {
            ensure!(copy.format.is_some(), "it is a database, but no games can be found in it");
            repair.losses.extend(copy.is_damaged.then(|| "part of it is damaged".to_owned()));
        }
        Ok(repair)
    }

    fn of_copies(copies: &mut [Option<Copy>], folder: Option<&Path>) -> Result<Self> {
        let database = tables::empty()?;
        let (mut current, mut older): (Vec<_>, Vec<_>) =
            copies.iter_mut().flatten().partition(|copy| copy.format == Some(FORMAT));
        older.retain(|copy| copy.format.is_some());
        let transaction = database.unchecked_transaction()?;
        for copy in &mut current {
            copy.merge_into(&database, false)?;
        }
        // Files of format 1 are read only until the folder has a database of this format.
        let folder = if current.is_empty() { folder } else { None };
        let mut losses = Vec::new();
        let migrated = migrations::run(&mut older, folder, &mut losses)?;
        Copy { database: migrated, format: Some(FORMAT), is_damaged: false }
            .merge_into(&database, true)?;
        transaction.commit()?;
        Ok(Self { database, outdated: Vec::new(), has_erased: false, warnings: Vec::new(), losses })
    }

    pub fn is_needed(&self) -> bool {
        !self.outdated.is_empty()
    }

    /// Replaces each file that is out of date, at one stroke, so that a kill leaves the old or the new.
    pub fn write(&mut self, folder: &Path) -> Result<()> {
        // Free pages could still hold what has been erased.
        self.database.execute_batch("VACUUM")?;
        let bytes = self.database.serialize(MAIN_DB)?;
        let unfinished = folder.join(UNFINISHED);
        while let Some(&(name, is_damaged)) = self.outdated.first() {
            let written = os::open_private_file(&unfinished).and_then(|mut file| {
                file.set_len(0)?;
                file.write_all(&bytes)?;
                file.sync_all()
            });
            written.inspect_err(|_| drop(fs::remove_file(&unfinished)))?;
            if is_damaged {
                let mut names = (1_u32..).map(|number| format!("{SET_ASIDE}{number}-{name}"));
                let kept = names.find(|kept| !folder.join(kept).exists()).unwrap_or_default();
                fs::rename(folder.join(name), folder.join(&kept))?;
                self.warnings.push(format!("The damaged file is kept as {kept}."));
            }
            // A journal that was left behind would be played back into the new file.
            let _ = fs::remove_file(folder.join(format!("{name}-journal")));
            fs::rename(&unfinished, folder.join(name))?;
            self.outdated.remove(0);
        }
        if self.has_erased {
            for entry in fs::read_dir(folder)?.flatten() {
                if entry.file_name().as_encoded_bytes().starts_with(SET_ASIDE.as_bytes()) {
                    fs::remove_file(entry.path())?;
                }
            }
        }
        Ok(())
    }
}

/// What a query of a copy in memory gave, or `None` if damage stopped it.
fn sound<T>(outcome: rusqlite::Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if is(&error, ErrorCode::OutOfMemory) => Err(error.into()),
        outcome => Ok(outcome.ok()),
    }
}

fn is(error: &rusqlite::Error, code: ErrorCode) -> bool {
    error.sqlite_error_code() == Some(code)
}

fn schema(database: &Connection) -> rusqlite::Result<String> {
    // Line endings depend on the system that the program was built on.
    let sql = "SELECT replace(group_concat(sql ORDER BY name), char(13), '') FROM sqlite_schema";
    database.query_row(sql, [], |row| row.get(0))
}

/// Two databases whose rows are all sound hold the same rows if this is the same.
fn digest(database: &Connection) -> Result<Vec<Option<i64>>> {
    let sum = |table| {
        database.query_row(&format!("SELECT sum(checksum) FROM {table}"), [], |row| row.get(0))
    };
    Ok(TABLES.into_iter().map(sum).collect::<Result<_, _>>()?)
}
