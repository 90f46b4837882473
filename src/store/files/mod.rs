//! Games from and for other programs. A file is known by what is in it, and not by its name.

mod psq;
pub mod sgf;
mod sgf_split;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::iter;

use anyhow::{Context, Result, ensure};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use jiff::Timestamp;

use super::games::GameRecord;
use super::id::{Id, Origin};
use super::sittings::Sitting;
use crate::game::{Game, Name, PerMark, Rules, Square};
use crate::play::{Seat, Seats, Snapshot};

const MAX_GAME_BYTES: usize = 16 << 20;
const TOO_LARGE: &str = "it is too large: the limit for one game is 16 MiB";
/// A file's format is told from this much of its start.
const HEAD_BYTES: u64 = 4096;

/// A game as a file gave it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileGame {
    pub snapshot: Snapshot,
    pub played: Option<Timestamp>,
    /// Only an export from this program has the game's id and attempt, or any sittings of puzzles.
    pub id: Option<(Id, u32)>,
    pub sittings: Vec<Sitting>,
}

impl FileGame {
    fn new(game: Game, seats: Seats) -> Self {
        Self { snapshot: Snapshot::new(game, seats), played: None, id: None, sittings: Vec::new() }
    }
}

/// A file's games, one at a time. A list of moves is played from `start`.
pub fn read<'a>(
    mut source: impl Read + 'a,
    start: Game,
) -> Result<Box<dyn Iterator<Item = Result<FileGame>> + 'a>> {
    let mut first_bytes = Vec::new();
    source.by_ref().take(3).read_to_end(&mut first_bytes)?;
    let has_mark = Encoding::for_bom(&first_bytes).is_some();
    let whole = Cursor::new(first_bytes).chain(source);
    let mut bytes = DecodeReaderBytesBuilder::new().strip_bom(true).build(whole);
    let mut head = Vec::new();
    bytes.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    ensure!(!head.contains(&0), "it is not text in UTF-8, or in UTF-16 with a byte-order mark");

    let visible = Vec::from_iter(head.iter().copied().filter(|byte| !byte.is_ascii_whitespace()));
    let source = BufReader::new(Cursor::new(head).chain(bytes));
    if visible.starts_with(b"Piskvorky") {
        Ok(Box::new(iter::once(psq::read(&text(source)?))))
    } else if visible.windows(2).any(|pair| pair == b"(;") {
        Ok(Box::new(sgf_split::games(source, has_mark).map(|text| sgf::read(&text?))))
    } else {
        Ok(Box::new(iter::once(move_list(&text(source)?, start))))
    }
}

fn text(source: impl BufRead) -> Result<String> {
    let mut bytes = Vec::new();
    source.take(MAX_GAME_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= MAX_GAME_BYTES, TOO_LARGE);
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// The lines that hold anything, however they end.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).map(crate::game::trim).filter(|line| !line.is_empty())
}

/// Moves over any number of lines. A line in square brackets is a heading, and is skipped.
pub fn move_list(text: &str, start: Game) -> Result<FileGame> {
    let is_heading = |line: &&str| line.starts_with('[') && line.ends_with(']');
    let list = Vec::from_iter(lines(text).filter(|line| !is_heading(line))).join("\n");
    let game = start.with_moves(&list)?;
    ensure!(game.has_begun(), "it holds no moves");
    Ok(FileGame::new(game, PerMark::default()))
}

/// Plays the move at a column and a row, both from 0 at the top left as the file's program drew it.
fn play(game: &mut Game, column: u8, row: u8) -> Result<()> {
    let (rules, number) = (game.rules(), game.moves().len() + 1);
    let square: Option<Square> = rules.square(column, rules.row_from_top(row));
    let square = square.with_context(|| format!("move {number}: it is off the board"))?;
    game.play(square).map_err(|error| anyhow::anyhow!("move {number}: {error}"))
}

fn rules(width: u64, height: u64) -> Result<Rules> {
    let board = format!("{width}x{height}").parse().map(|crate::game::Spelled(rules)| rules);
    board.ok().with_context(|| format!("its board is {width}x{height}, and a side must be 3 to 15"))
}

fn person(name: &str) -> Result<Seat> {
    ensure!(
        !name.contains(char::REPLACEMENT_CHARACTER),
        "a name in it is in an encoding that the file does not name: save it as UTF-8"
    );
    Ok(Seat { name: name.parse::<Name>()?, ..Seat::default() })
}

/// Gives ids to one file's games. One without its own is known by its content, and by which of the
/// file's equal games it is.
#[derive(Default)]
pub struct Identifier(HashMap<Id, u32>);

impl Identifier {
    /// `now` stands in for a game with no date.
    pub fn record(
        &mut self,
        FileGame { snapshot, played, id, .. }: FileGame,
        now: Timestamp,
    ) -> GameRecord {
        let (id, attempt) = id.unwrap_or_else(|| {
            let day = played.map(|time| jiff::tz::TimeZone::system().to_datetime(time).date());
            let content = Id::of(Origin::File, &(&snapshot, day));
            let copies = self.0.entry(content.clone()).and_modify(|it| *it += 1).or_insert(0);
            (Id::of(Origin::File, &(content.to_string(), *copies)), 0)
        });
        GameRecord { id, attempt, played: played.unwrap_or(now), snapshot }
    }
}
