//! Bytes as lines of bounded length, in the encodings and line endings that scripts come in.

use std::io::{
    ErrorKind, Read, {self},
};
use std::mem;

use crate::game::trim;

const MAX_LINE_BYTES: usize = 4096;

/// A trimmed line, or why it was refused.
pub type Line = Result<String, LineError>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LineError {
    #[error("that line is too long: the limit is {MAX_LINE_BYTES} bytes")]
    TooLong,
    #[error("that line is not UTF-8 text")]
    NotUtf8,
}

#[derive(Clone, Copy)]
enum Encoding {
    /// Until there are bytes enough to rule out a byte-order mark.
    Unknown,
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

pub struct LineReader<R> {
    source: R,
    encoding: Encoding,
    /// The start of a character whose end has not come yet.
    undecoded: Vec<u8>,
    /// In UTF-8, and cut off just past the limit.
    line: Vec<u8>,
    follows_carriage_return: bool,
}

impl<R: Read> LineReader<R> {
    pub fn new(source: R) -> Self {
        let (undecoded, line) = (Vec::new(), Vec::new());
        Self {
            source,
            encoding: Encoding::Unknown,
            undecoded,
            line,
            follows_carriage_return: false,
        }
    }

    /// One line, and any more that have already arrived. None at the end of input.
    pub fn read_batch(&mut self) -> io::Result<Vec<Line>> {
        let mut chunk = [0; 8192];
        loop {
            let lines = match self.source.read(&mut chunk) {
                Ok(0) => return Ok(Vec::from_iter(self.last_line())),
                Ok(length) => {
                    let text = self.decode(&chunk[..length]);
                    self.split(&text)
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            if !lines.is_empty() {
                return Ok(lines);
            }
        }
    }

    /// The bytes in UTF-8, with any that are no text still invalid.
    fn decode(&mut self, bytes: &[u8]) -> Vec<u8> {
        self.undecoded.extend(bytes);
        if let Encoding::Unknown = self.encoding {
            self.encoding = match self.undecoded[..] {
                [0xff | 0xfe] => Encoding::Unknown,
                [0xff, 0xfe, ..] => Encoding::Utf16(u16::from_le_bytes),
                [0xfe, 0xff, ..] => Encoding::Utf16(u16::from_be_bytes),
                _ => Encoding::Utf8,
            };
        }
        let unit = match self.encoding {
            Encoding::Unknown => return Vec::new(),
            Encoding::Utf8 => return mem::take(&mut self.undecoded),
            Encoding::Utf16(unit) => unit,
        };
        let mut units: Vec<u16> = self.undecoded.as_chunks().0.iter().map(|&it| unit(it)).collect();
        units.pop_if(|last| (0xd800..0xdc00).contains(last));
        self.undecoded.drain(..2 * units.len());
        char::decode_utf16(units).map(|it| it.unwrap_or('\0')).collect::<String>().into_bytes()
    }

    fn split(&mut self, text: &[u8]) -> Vec<Line> {
        let mut lines = Vec::new();
        for (index, &byte) in text.iter().enumerate() {
            let follows_one = mem::replace(&mut self.follows_carriage_return, byte == b'\r');
            match byte {
                b'\n' if follows_one => {}
                // CR CR LF is what converting a file's line endings twice leaves.
                b'\r' if follows_one && text.get(index + 1) == Some(&b'\n') => {}
                b'\n' | b'\r' => lines.push(self.end_line()),
                _ if self.line.len() <= MAX_LINE_BYTES => self.line.push(byte),
                _ => {}
            }
        }
        lines
    }

    fn last_line(&mut self) -> Option<Line> {
        if !mem::take(&mut self.undecoded).is_empty() {
            self.line.push(0);
        }
        (!self.line.is_empty()).then(|| self.end_line())
    }

    fn end_line(&mut self) -> Line {
        let line = mem::take(&mut self.line);
        if line.len() > MAX_LINE_BYTES {
            return Err(LineError::TooLong);
        }
        // A NUL is valid UTF-8, but it is how UTF-16 with no byte-order mark looks.
        let text = str::from_utf8(&line).ok().filter(|text| !text.contains('\0'));
        Ok(trim(text.ok_or(LineError::NotUtf8)?).to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives one byte at a time, as a slow pipe may.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }

    fn read(source: impl Read) -> Vec<Line> {
        let mut reader = LineReader::new(source);
        let batch = || Some(reader.read_batch().unwrap()).filter(|lines| !lines.is_empty());
        std::iter::from_fn(batch).flatten().collect()
    }

    fn lines(bytes: &[u8]) -> Vec<Line> {
        assert_eq!(read(Trickle(bytes)), read(bytes));
        read(bytes)
    }

    #[test]
    fn every_encoding_and_line_ending_gives_the_same_lines_and_limit() {
        let longest = "a".repeat(MAX_LINE_BYTES);
        let expected = [
            Ok("Zoë 🎲".to_owned()),
            Ok(String::new()),
            Ok(longest.clone()),
            Err(LineError::TooLong),
            Ok("b2".to_owned()),
        ];
        for ending in ["\n", "\r\n", "\r"] {
            let text = ["\u{feff}Zoë 🎲", "", &longest, &format!("{longest}a"), "b2"].join(ending);
            assert_eq!(lines(text.as_bytes()), expected);
            for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
                assert_eq!(
                    lines(&Vec::from_iter(text.encode_utf16().flat_map(bytes_of))),
                    expected
                );
            }
        }
        assert_eq!(read(&b"a1\r\r\nb2\r\r\n"[..]), [Ok("a1".to_owned()), Ok("b2".to_owned())]);
    }

    #[test]
    fn other_encodings_and_broken_characters_are_refused() {
        for bytes in [&b"Jos\xe9\nb\x002\x00"[..], b"\xff\xfe\x00\xd8\n\x00b\x002"] {
            assert_eq!(lines(bytes), [Err(LineError::NotUtf8), Err(LineError::NotUtf8)]);
        }
    }
}
