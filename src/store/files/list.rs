//! Lists of moves, each perhaps under headings such as `[Black "Ann"]`, as PlayOK writes them.

use anyhow::{Result, anyhow, bail, ensure};

use super::outcome::{self, Claim};
use super::{FileGame, lines, person};
use crate::game::{Game, Mark, MoveError, MoveListError, PerMark, Rules};

const RESULTS: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "½-½", "*"];
/// So many moves of gomoku are never, by chance, also a legal start to Ultimate.
const SURELY_ULTIMATE: usize = 10;

#[derive(Default)]
struct List<'a> {
    headings: Vec<(String, &'a str)>,
    moves: String,
    /// The result that follows the moves.
    result: Option<&'a str>,
}

/// With no `start`, the games are gomoku.
pub fn read(text: &str, start: Option<&Game>) -> Vec<Result<FileGame>> {
    let mut lists = Vec::new();
    let mut list = List::default();
    let mut is_in_comment = false;
    for line in lines(text) {
        let is_heading = line.starts_with('[') && line.ends_with(']') && !is_in_comment;
        let names_something = is_heading && line.contains('"');
        let is_only_comment = line.starts_with('{') || is_in_comment;
        let has_ended = list.result.is_some() && !is_heading && !is_only_comment;
        if !list.moves.is_empty() && (names_something || has_ended || line.starts_with("1. ")) {
            lists.push(std::mem::take(&mut list));
        }
        if is_heading {
            list.headings.extend(line.split("\"]").filter_map(heading));
        } else {
            list.moves.extend([line, "\n"]);
            if let Some(brace) = line.rfind(['{', '}']) {
                is_in_comment = line[brace..].starts_with('{');
            }
            let mut words = line.split_whitespace();
            list.result =
                list.result.or(words.rfind(|word| !is_only_comment && RESULTS.contains(word)));
        }
    }
    lists.push(list);
    lists.iter().map(|list| list.game(start)).collect()
}

/// Reads `[Black "Ann`, from which the end has been split off.
fn heading(text: &str) -> Option<(String, &str)> {
    let (name, value) = text.trim().strip_prefix('[')?.split_once('"')?;
    Some((name.trim().to_ascii_lowercase(), value))
}

impl List<'_> {
    fn heading(&self, name: &str) -> &str {
        self.headings.iter().find(|(key, _)| key == name).map_or("", |(_, value)| value)
    }

    fn game(&self, start: Option<&Game>) -> Result<FileGame> {
        if start.is_none() {
            self.check_board()?;
        }
        let start = start.cloned().unwrap_or_else(|| Game::new(Rules::GOMOKU, Mark::X));
        let mut game = start.with_moves(&self.moves).map_err(|error| match error {
            MoveListError::Illegal(number, MoveError::GameOver) => {
                anyhow!(outcome::goes_on(number))
            }
            error => error.into(),
        })?;
        ensure!(game.has_begun(), "it holds no moves");

        // In a result, the first figure is that of the player who is named first.
        let first = self.headings.iter().find(|(key, _)| key == "black" || key == "white");
        let first = match first {
            Some((key, _)) if key == "white" => Mark::O,
            Some(_) => Mark::X,
            None => game.opener(),
        };
        for result in [self.heading("result"), self.result.unwrap_or_default()] {
            outcome::settle(&mut game, Claim::parse(result, first), "")?;
        }
        let seats = PerMark::new(person(self.heading("black"))?, person(self.heading("white"))?);
        Ok(FileGame::new(game, seats, self.heading("date")))
    }

    /// Refuses a list that may be of another game than gomoku.
    fn check_board(&self) -> Result<()> {
        for (rules, name) in [(Rules::CLASSIC, "3x3"), (Rules::ultimate(), "ultimate")] {
            if let Ok(game) = Game::new(rules, Mark::X).with_moves(&self.moves)
                && (game.is_over() || game.moves().len() >= SURELY_ULTIMATE)
            {
                bail!(
                    "it is ambiguous, since its moves are also a game of {name}: \
                     add --board {name} or --board gomoku"
                );
            }
        }
        Ok(())
    }
}
