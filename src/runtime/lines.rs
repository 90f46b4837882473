//! Bytes as lines of bounded length, in the encodings and line endings that scripts come in.

use std::io::{self, ErrorKind, Read};
use std::mem;

use encoding_rs::{Decoder, UTF_8};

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

pub struct LineReader<R> {
    source: R,
    /// It reads UTF-8, unless a byte-order mark says UTF-16.
    decoder: Decoder,
    /// The line so far, cut off just past the limit.
    line: String,
    follows_carriage_return: bool,
    has_ended: bool,
}

impl<R: Read> LineReader<R> {
    pub fn new(source: R) -> Self {
        let decoder = UTF_8.new_decoder();
        let line = String::new();
        Self { source, decoder, line, follows_carriage_return: false, has_ended: false }
    }

    /// One line, and any more that have already arrived. The batch is empty at the end of input.
    pub fn read_batch(&mut self) -> io::Result<Vec<Line>> {
        let mut chunk = [0; 8192];
        let mut lines = Vec::new();
        while lines.is_empty() && !self.has_ended {
            let length = match self.source.read(&mut chunk) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                read => read?,
            };
            self.has_ended = length == 0;
            let text = self.decode(&chunk[..length]);
            lines = self.split(&text);
            if self.has_ended && !self.line.is_empty() {
                lines.push(self.end_line());
            }
        }
        Ok(lines)
    }

    fn decode(&mut self, bytes: &[u8]) -> String {
        let room = self.decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default();
        let mut text = String::with_capacity(room);
        let _ = self.decoder.decode_to_string(bytes, &mut text, self.has_ended);
        text
    }

    fn split(&mut self, text: &str) -> Vec<Line> {
        let mut lines = Vec::new();
        for (index, character) in text.char_indices() {
            let follows_one = mem::replace(&mut self.follows_carriage_return, character == '\r');
            match character {
                '\n' if follows_one => {}
                // CR CR LF is what converting a file's line endings twice leaves.
                '\r' if follows_one && text[index..].starts_with("\r\n") => {}
                '\n' | '\r' => lines.push(self.end_line()),
                _ if self.line.len() <= MAX_LINE_BYTES => self.line.push(character),
                _ => {}
            }
        }
        lines
    }

    fn end_line(&mut self) -> Line {
        let line = mem::take(&mut self.line);
        if line.len() > MAX_LINE_BYTES {
            return Err(LineError::TooLong);
        }
        // A NUL is valid UTF-8, but it is how UTF-16 with no byte-order mark looks.
        if line.contains([char::REPLACEMENT_CHARACTER, '\0']) {
            return Err(LineError::NotUtf8);
        }
        Ok(trim(&line).to_owned())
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
                    lines(&text.encode_utf16().flat_map(bytes_of).collect::<Vec<_>>()),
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
