//! The line that a host sends to a guest.

use std::cmp::Reverse;
use std::net::SocketAddr;

use super::{Code, parse_address};
use crate::game::trim;
use crate::play::words::list;
use crate::runtime::shell::Shell;

/// How much of a pasted text is searched, and how many lines an invitation may be wrapped over.
const MOST_LINES: usize = 100;
const MOST_WRAPPED: usize = 6;
/// What chat programs and sentences put round a word.
const DECORATION: &str = "\"'`*_<>().,;:!?\u{2018}\u{2019}\u{201c}\u{201d}";

#[derive(Clone, Debug)]
pub struct Invitation {
    /// The likeliest first.
    pub addresses: Vec<SocketAddr>,
    pub code: Code,
    /// What the host listens on, which may be every address that it has.
    pub listen: SocketAddr,
}

impl Invitation {
    pub fn line(&self) -> String {
        format!(
            "Join with: tictactoe {}",
            arguments(&self.addresses[0].to_string(), &self.code.to_string())
        )
    }

    /// What else there is to say about the addresses.
    pub fn others(&self) -> Option<String> {
        match &self.addresses[1..] {
            [] => self.listen.ip().is_unspecified().then(|| {
                "This machine is on no network, so only another window here can join.".to_owned()
            }),
            others => Some(format!("This machine is also at {}.", list(others))),
        }
    }
}

/// The guest may have any shell, and double quotes work in all of them.
pub fn arguments(address: &str, code: &str) -> String {
    let quote = |word: &str| {
        let for_any_shell = if word.contains('\\') { None } else { Shell::Windows.quote(word) };
        for_any_shell.or(Shell::HERE.quote(word)).unwrap_or_else(|| "CODE".to_owned())
    };
    format!("join {} {}", quote(address), quote(code))
}

/// The address and the code in a text that may have other words round them, and be wrapped.
pub fn find(text: &str) -> Option<(String, Code)> {
    let lines = text.split(['\n', '\r']).map(|line| trim(trim(line).trim_start_matches('>')));
    let lines: Vec<&str> = lines.filter(|line| !line.is_empty()).take(MOST_LINES).collect();
    // A break may stand for a space, or fall inside a word, so each is tried both ways.
    let readings = lines.windows(lines.len().clamp(1, MOST_WRAPPED)).flat_map(|lines| {
        (0..1 << (lines.len() - 1)).map(move |joins: u32| {
            let gap = |index: usize| if joins >> index & 1 == 1 { "" } else { " " };
            lines
                .iter()
                .enumerate()
                .flat_map(|(index, line)| [line, gap(index)])
                .collect::<String>()
        })
    });
    let found = readings.flat_map(|reading| candidates(&reading));
    found
        .min_by_key(|(likelihood, ..)| Reverse(*likelihood))
        .map(|(_, address, code)| (address, code))
}

/// Every two words that could be an address and a code, with how much they look like them.
fn candidates(line: &str) -> Vec<(u8, String, Code)> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let bare = |word: &str| word.trim_matches(|sign| DECORATION.contains(sign)).to_owned();
    let candidate = |index: usize| {
        let typed =
            bare(words[index]).trim_start_matches("http://").trim_end_matches('/').to_owned();
        let address = parse_address(&typed).ok()?;
        let later = &words[index + 1..];
        // A generated code may come some words on, or be typed as it was read aloud.
        let aloud = later.join("-");
        let generated = later
            .iter()
            .copied()
            .chain([aloud.as_str()])
            .find(|word| Code::looks_generated(&bare(word)));
        let word = generated.or(later.first().copied())?;
        let is_generated = Code::looks_generated(&bare(word));
        let code = match word.starts_with(['\'', '"']) {
            _ if is_generated => bare(word),
            true => shlex::Shlex::new(&words[index + 1..].join(" ")).next()?,
            false => word.trim_end_matches('`').to_owned(),
        };
        let signs = [
            address.parse::<SocketAddr>().is_ok(),
            index > 0 && bare(words[index - 1]).eq_ignore_ascii_case("join") && typed != "with",
            words.len() == 2,
            is_generated && (address == typed || typed.contains('.')),
        ];
        let likelihood = signs.into_iter().chain([word == later[0]]).map(u8::from).sum();
        signs.contains(&true).then_some((likelihood, address, code.parse().ok()?))
    };
    (0..words.len()).filter_map(candidate).collect()
}

#[cfg(test)]
mod tests {
    use super::find;

    const LINE: &str = "Join with: tictactoe join 192.168.1.20:3939 bako-rimu-tesa-folu";

    fn found(text: &str) -> String {
        find(text).map(|(address, code)| format!("{address} {code}")).unwrap_or_default()
    }

    #[test]
    fn an_invitation_is_found_whole_among_words_or_wrapped_anywhere() {
        let wrapped = (10..40).map(|width| {
            LINE.as_bytes()
                .chunks(width)
                .map(String::from_utf8_lossy)
                .collect::<Vec<_>>()
                .join("\r\n")
        });
        let quoted = [
            format!("Ann, 12:30 yesterday: come and play! `{LINE}`. See you"),
            format!("hi\n\n> {LINE}.\n> tomorrow then?"),
            LINE.replace(' ', "\u{a0}"),
            "192.168.1.20 bako-rimu-tesa-folu".to_owned(),
            "192.168.1.20 bako rimu tesa folu".to_owned(),
            "It is 192.168.1.20:3939, and the code is bako-rimu-tesa-folu!".to_owned(),
        ];
        for text in wrapped.chain(quoted) {
            assert_eq!(found(&text), "192.168.1.20:3939 bako-rimu-tesa-folu", "{text}");
        }
        assert_eq!(found("tictactoe join \"[::1]:7\" 'open sesame!' ok"), "[::1]:7 open sesame!");
        assert_eq!(found("laptop.local Open-Sesame"), "laptop.local:3939 Open-Sesame");
        for text in ["", "192.168.1.20:3939", "bako-rimu-tesa-folu", "shall we play tomorrow"] {
            assert_eq!(found(text), "");
        }
    }
}
