//! Piskvork's `.psq`, in which Gomocup publishes its games.

use anyhow::{Context, Result, bail};

use super::{FileGame, lines, person, play, rules};
use crate::game::{Game, Mark, PerMark, trim};

/// The line that ends the moves and the names.
const END: &str = "-1";

pub fn read(text: &str) -> Result<FileGame> {
    let mut lines = lines(text).take_while(|&line| line != END).peekable();
    let (width, height) = lines
        .next()
        .and_then(size)
        .context("its first line should be like Piskvorky 15x15, 11:11, 0")?;
    let mut game = Game::new(rules(width, height)?, Mark::X);
    let is_move = |line: &&str| {
        line.starts_with(|it: char| it.is_ascii_digit() || it == '-') && line.contains([',', ';'])
    };
    while let Some(line) = lines.next_if(is_move) {
        // Counting from 1, so 0 becomes as far off the board as any number that is too large.
        let index = |field: &str| {
            trim(field)
                .parse::<u32>()
                .ok()
                .map(|it| u8::try_from(it.wrapping_sub(1)).unwrap_or(u8::MAX))
        };
        let mut fields = line.split(',').map(index);
        let (Some(Some(column)), Some(Some(row))) = (fields.next(), fields.next()) else {
            bail!(
                "move {}: it should be like 8,8,0, a column, a row and a time",
                game.moves().len() + 1
            );
        };
        play(&mut game, column, row)?;
    }
    let seats = match (lines.next(), lines.next()) {
        (Some(x), Some(o)) if !is_move(&o) => PerMark::new(person(x)?, person(o)?),
        (Some(_), Some(_)) => {
            bail!("move {}: a line before it is not a move", game.moves().len() + 1)
        }
        _ => PerMark::default(),
    };
    Ok(FileGame::new(game, seats))
}

fn size(header: &str) -> Option<(u64, u64)> {
    let (width, height) =
        header.strip_prefix("Piskvorky")?.split(',').next()?.split_once(['x', 'X'])?;
    Some((trim(width).parse().ok()?, trim(height).parse().ok()?))
}
