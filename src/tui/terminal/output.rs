//! Standard output, with the named colours in the codes that every colour terminal has.

use std::io::{self, Write};
use std::mem;

/// crossterm writes even these as entries of the 256, which some terminals lack.
const NAMED_COLOURS: [(&str, &str); 5] = [
    ("\x1b[38;5;1;", "\x1b[31;"),
    ("\x1b[38;5;2;", "\x1b[32;"),
    ("\x1b[38;5;3;", "\x1b[33;"),
    ("\x1b[38;5;5;", "\x1b[35;"),
    ("\x1b[38;5;6;", "\x1b[36;"),
];

/// It holds what is written until it is flushed.
#[derive(Default)]
pub struct Output(Vec<u8>);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let text = String::from_utf8_lossy(&mem::take(&mut self.0)).into_owned();
        let text =
            NAMED_COLOURS.iter().fold(text, |text, (indexed, named)| text.replace(indexed, named));
        let mut out = io::stdout();
        out.write_all(text.as_bytes())?;
        out.flush()
    }
}
