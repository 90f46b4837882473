//! `tictactoe games`: listing, exporting, importing and forgetting.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Subcommand;
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::flags::game_number;
use super::record::with_archive;
use super::{complain, say};
use crate::game::{Game, Mark, Name, Rules};
use crate::play::words::{count, sentence};
use crate::store::files::{self, FileGame, Identifier, sgf};
use crate::store::games::{self, GameRecord, Number, SavedGame};
use crate::store::sittings::{self, Sitting};
use crate::store::{Archive, words};

/// So many are read or written at a time, so that memory stays flat and no other window waits long.
const GAMES_PER_TRANSACTION: usize = 2_000;

#[derive(Subcommand)]
pub enum GamesCommand {
    /// Write the games named, or all of them, as SGF
    Export {
        #[arg(value_name = "NUMBER", value_parser = game_number)]
        numbers: Vec<Number>,
    },
    /// Save the games in SGF files, Piskvork's .psq files or lists of gomoku moves; - is the input
    Import {
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
    },
    /// Delete games for good
    Forget {
        #[arg(value_name = "NUMBER", value_parser = game_number, required = true)]
        numbers: Vec<Number>,
    },
}

pub fn run(command: Option<GamesCommand>, player: Option<&Name>) -> Result<()> {
    with_archive(true, |archive| match command {
        None => list(archive, player),
        Some(GamesCommand::Export { numbers }) => export(archive, numbers),
        Some(GamesCommand::Import { files }) => import(archive, &files),
        Some(GamesCommand::Forget { numbers }) => forget(archive, numbers),
    })
}

fn list(archive: &mut Archive, player: Option<&Name>) -> Result<()> {
    let numbers = archive.read(|database| games::numbers(database, player))?;
    if numbers.is_empty() {
        // It goes to the errors, so that a script can count the lines as games.
        complain(&player.map_or("No games are saved yet.".to_owned(), |name| {
            format!("{name} has no saved games.")
        }));
    }
    let zone = TimeZone::system();
    print_each(archive, &numbers, |game| words::game(game, &zone))
}

fn export(archive: &mut Archive, mut numbers: Vec<Number>) -> Result<()> {
    let mut sittings = Vec::new();
    if numbers.is_empty() {
        (numbers, sittings) =
            archive.read(|it| Ok((games::numbers(it, None)?, sittings::all(it)?)))?;
        numbers.sort_unstable();
    } else {
        require(archive, &numbers)?;
    }
    let zone = TimeZone::system();
    print_each(archive, &numbers, |game| {
        sgf::write(&game.record, &std::mem::take(&mut sittings), &zone)
    })
}

fn print_each(
    archive: &mut Archive,
    numbers: &[Number],
    mut line: impl FnMut(&SavedGame) -> String,
) -> Result<()> {
    let mut out = BufWriter::new(io::stdout());
    for numbers in numbers.chunks(GAMES_PER_TRANSACTION) {
        for listed in archive.read(|database| games::with_numbers(database, numbers))? {
            match listed {
                Ok(game) => writeln!(out, "{}", line(&game))?,
                Err(error) => complain(&sentence(error)),
            }
        }
    }
    Ok(out.flush()?)
}

/// Fails at the first number that is no game's, before anything has been done.
fn require(archive: &mut Archive, numbers: &[Number]) -> Result<()> {
    archive.read(|database| {
        numbers.iter().try_for_each(|&number| {
            ensure!(!games::with_numbers(database, &[number])?.is_empty(), games::missing(number));
            Ok(())
        })
    })
}

fn forget(archive: &mut Archive, mut numbers: Vec<Number>) -> Result<()> {
    numbers.sort_unstable();
    numbers.dedup();
    require(archive, &numbers)?;
    archive.write(|database| numbers.iter().try_for_each(|&it| games::forget(database, it)))?;
    archive.back_up(true);
    Ok(say(format_args!("Forgot {}.", count(numbers.len() as u64, "game")))?)
}

/// The games in a file, or on standard input for `-`.
pub fn read_file(path: &Path, start: Game) -> Result<impl Iterator<Item = Result<FileGame>>> {
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    files::read(source, start)
}

#[derive(Default)]
struct Import {
    waiting: Vec<(GameRecord, Vec<Sitting>)>,
    read: u64,
    added: u64,
    refused: u64,
}

fn import(archive: &mut Archive, paths: &[PathBuf]) -> Result<()> {
    let (mut import, now) = (Import::default(), Timestamp::now());
    for path in paths {
        let (mut identifier, name) = (Identifier::default(), path.display());
        let games =
            read_file(path, Game::new(Rules::GOMOKU, Mark::X)).with_context(|| name.to_string());
        let Some(games) = import.unless_refused(games) else { continue };
        for (number, game) in (1_u64..).zip(games) {
            let game = game.and_then(|game| {
                ensure!(game.snapshot.game.has_begun(), "it holds no moves");
                Ok(game)
            });
            let Some(mut game) =
                import.unless_refused(game.with_context(|| format!("{name}, game {number}")))
            else {
                continue;
            };
            let sittings = std::mem::take(&mut game.sittings);
            import.waiting.push((identifier.record(game, now), sittings));
            if import.waiting.len() == GAMES_PER_TRANSACTION {
                import.write(archive)?;
            }
        }
    }
    import.write(archive)?;
    if import.added > 0 {
        archive.back_up(true);
    }
    let known = Some(import.read - import.added).filter(|&known| known > 0);
    let known = known.map(|known| format!("; {known} saved already")).unwrap_or_default();
    say(format_args!("Imported {}{known}.", count(import.added, "game")))?;
    ensure!(import.refused == 0, "{} could not be imported", count(import.refused, "game"));
    Ok(())
}

impl Import {
    fn unless_refused<T>(&mut self, read: Result<T>) -> Option<T> {
        self.refused += u64::from(read.is_err());
        read.inspect_err(|error| complain(&format!("{error:#}"))).ok()
    }

    fn write(&mut self, archive: &mut Archive) -> Result<()> {
        if self.waiting.is_empty() {
            return Ok(());
        }
        self.added += archive.write(|database| {
            let mut added = 0;
            for (record, sittings) in &self.waiting {
                added += u64::from(games::merge(database, record, None)?);
                sittings.iter().try_for_each(|sitting| sittings::merge(database, sitting))?;
            }
            Ok(added)
        })?;
        self.read += self.waiting.drain(..).count() as u64;
        Ok(())
    }
}
