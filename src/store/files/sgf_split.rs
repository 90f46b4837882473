//! Cutting a stream of SGF into games, each with only its first variation. That holds the limits
//! before the parser sees anything, and lets each game name its own charset.

use std::io::{self, BufRead, Bytes};
use std::iter;

use anyhow::{Result, bail, ensure};
use encoding_rs::{Encoding, SHIFT_JIS, UTF_8};

use super::{MAX_GAME_BYTES, TOO_LARGE};

const MOST_NODES: usize = 1_000;

/// The nodes of each game's main line, as text. A file that had a byte-order mark `is_unicode`,
/// whatever it says of itself.
pub fn games(source: impl BufRead, is_unicode: bool) -> impl Iterator<Item = Result<String>> {
    let mut bytes = Some(source.bytes());
    iter::from_fn(move || {
        let game = Splitter::new(is_unicode).next_game(bytes.as_mut()?).transpose()?;
        // A source that has failed once may fail for ever.
        bytes.take_if(|_| game.as_ref().is_err_and(|error| error.is::<io::Error>()));
        Some(game)
    })
}

struct Splitter {
    /// What lies between values, and the values, in turn.
    pieces: Vec<Vec<u8>>,
    encoding: &'static Encoding,
    is_unicode: bool,
    /// Whether the second byte of a character can look like `]` or `\`.
    has_low_bytes: bool,
    length: usize,
}

impl Splitter {
    fn new(is_unicode: bool) -> Self {
        Self {
            pieces: vec![Vec::new()],
            encoding: UTF_8,
            is_unicode,
            has_low_bytes: false,
            length: 0,
        }
    }

    fn next_game(mut self, bytes: &mut Bytes<impl BufRead>) -> Result<Option<String>> {
        if !skip_to_game(bytes)? {
            return Ok(None);
        }
        self.keep(b';');
        let (mut depth, mut nodes, mut is_main_line) = (1_usize, 1, true);
        while depth > 0 {
            match self.next(bytes)? {
                b'(' => depth += 1,
                b')' => (depth, is_main_line) = (depth - 1, false),
                b'[' => self.value(bytes, is_main_line && nodes <= MOST_NODES)?,
                byte if is_main_line && !byte.is_ascii_whitespace() => {
                    nodes += usize::from(byte == b';');
                    self.keep(byte);
                }
                _ => {}
            }
        }
        ensure!(self.length <= MAX_GAME_BYTES, TOO_LARGE);
        ensure!(nodes <= MOST_NODES, "its line of play is too long: the limit is 1,000 nodes");
        // Each piece is decoded alone, so that a broken character cannot swallow a bracket.
        let decode =
            |piece: &Vec<u8>| self.encoding.decode_without_bom_handling(piece).0.into_owned();
        let mut text = String::new();
        for (piece, closer) in self.pieces.iter().map(decode).zip(['[', ']'].into_iter().cycle()) {
            text.extend(piece.chars().chain([closer]));
        }
        text.pop();
        Ok(Some(text))
    }

    /// Reads to the end of a property's value.
    fn value(&mut self, bytes: &mut Bytes<impl BufRead>, is_kept: bool) -> Result<()> {
        let names_charset = self.pieces.last().is_some_and(|before| before.ends_with(b"CA"));
        let mut value = Vec::new();
        loop {
            let byte = self.next(bytes)?;
            let is_half_width = self.encoding == SHIFT_JIS && (0xa1..=0xdf).contains(&byte);
            match byte {
                b']' => break,
                b'\\' => value.extend([byte, self.next(bytes)?]),
                0x81.. if self.has_low_bytes && !is_half_width => {
                    value.extend([byte, self.next(bytes)?])
                }
                _ => value.push(byte),
            }
            value.truncate(if self.length > MAX_GAME_BYTES { 0 } else { value.len() });
        }
        if names_charset && is_kept && !self.is_unicode {
            // A file that could be read this far is not in UTF-16, whatever it says.
            self.encoding = Encoding::for_label(&value).map_or(UTF_8, Encoding::output_encoding);
            let is_gb2312 = value.eq_ignore_ascii_case(b"gb2312");
            self.has_low_bytes =
                self.encoding != UTF_8 && !self.encoding.is_single_byte() && !is_gb2312;
        }
        if is_kept && self.length <= MAX_GAME_BYTES {
            self.pieces.extend([value, Vec::new()]);
        }
        Ok(())
    }

    fn keep(&mut self, byte: u8) {
        if let Some(piece) = self.pieces.last_mut().filter(|_| self.length <= MAX_GAME_BYTES) {
            piece.push(byte);
        }
    }

    fn next(&mut self, bytes: &mut Bytes<impl BufRead>) -> Result<u8> {
        self.length += 1;
        match bytes.next() {
            // A game may be skipped for its size, but one that never ends is not waited for.
            _ if self.length > 4 * MAX_GAME_BYTES => bail!(io::Error::other(TOO_LARGE)),
            Some(byte) => Ok(byte?),
            None if self.length > MAX_GAME_BYTES => bail!(TOO_LARGE),
            None => bail!("it ends in the middle of a game"),
        }
    }
}

/// Reads past the next `(;`, and says whether there was one.
fn skip_to_game(bytes: &mut Bytes<impl BufRead>) -> io::Result<bool> {
    let mut previous = 0;
    for byte in bytes {
        match (previous, byte?) {
            (b'(', b';') => return Ok(true),
            (_, byte) if byte.is_ascii_whitespace() => {}
            (_, byte) => previous = byte,
        }
    }
    Ok(false)
}
