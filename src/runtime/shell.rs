//! Quoting the words of a command that is printed for someone to run.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shell {
    Posix,
    /// Both cmd and PowerShell, since the program cannot tell which it was started from.
    Windows,
}

/// Even in double quotes, cmd or PowerShell expands these, or takes them for the closing quote.
const NEVER_SAFE: [char; 8] = ['"', '%', '!', '$', '`', '\u{201c}', '\u{201d}', '\u{201e}'];

impl Shell {
    pub const HERE: Self = if cfg!(windows) { Self::Windows } else { Self::Posix };

    /// `None` if no quoting keeps the word as it is.
    pub fn quote(self, word: &str) -> Option<String> {
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_./:\\".contains(letter);
        match self {
            Self::Posix => shlex::try_quote(word).ok().map(String::from),
            // PowerShell drops an empty word, and a last backslash would escape the quote.
            Self::Windows
                if word.is_empty() || word.contains(NEVER_SAFE) || word.ends_with('\\') =>
            {
                None
            }
            Self::Windows if word.chars().all(is_plain) => Some(word.to_owned()),
            Self::Windows => Some(format!("\"{word}\"")),
        }
    }

    /// PowerShell takes a line that starts with a quote for a string, so on Windows it is each
    /// folder's name that is quoted.
    pub fn quote_program(self, path: &str) -> String {
        let quoted = match self {
            Self::Posix => self.quote(path),
            Self::Windows => {
                let parts = path.split('\\').map(|part| {
                    if part.is_empty() { Some(String::new()) } else { self.quote(part) }
                });
                let path = parts.collect::<Option<Vec<_>>>().map(|parts| parts.join("\\"));
                path.filter(|path| !path.starts_with('"'))
            }
        };
        quoted.unwrap_or_else(|| env!("CARGO_PKG_NAME").to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::Shell::Windows;

    #[test]
    fn on_windows_a_word_is_bare_or_in_double_quotes_or_left_out() {
        let quoted =
            ["b2", "b2 a1", "A&B|C", "O'Neil", "[::1]:3939", "%PATH%", "$x", "a\"b", "a\\", ""]
                .map(|word| Windows.quote(word).unwrap_or_default());
        assert_eq!(
            quoted,
            ["b2", "\"b2 a1\"", "\"A&B|C\"", "\"O'Neil\"", "\"[::1]:3939\"", "", "", "", "", ""]
        );
    }

    #[test]
    fn on_windows_a_program_never_starts_with_a_quote() {
        let paths =
            [r"C:\Program Files\t.exe", r"\\nas\t.exe", r"my games\t.exe", r"C:\100%\t.exe"];
        assert_eq!(
            paths.map(|path| Windows.quote_program(path)),
            [r#"C:\"Program Files"\t.exe"#, r"\\nas\t.exe", "tictactoe", "tictactoe"]
        );
    }
}
