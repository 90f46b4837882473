//! How soon a side can win: an exact search with a limit on the attacker's moves.

use super::zone::{self, Attack, Win, Zone};
use super::{Search, TABLES};
use crate::engine::lines::position::{Cell, Cells, Position};
use crate::engine::meter::Searched;
use crate::engine::table::{Memory, Table};

/// What is known of each position's distance to a win.
pub struct Distances {
    /// The most moves that are not enough.
    too_few: Table,
    /// The fewest that are, and how.
    enough: Table<(u8, Win)>,
}

impl Distances {
    pub fn new(memory: Memory) -> Self {
        Self { too_few: memory.table(TABLES), enough: memory.table(TABLES) }
    }
}

impl Search<'_> {
    /// A move that forces a win in at most `moves` of the mover's own.
    pub fn win_within(&mut self, moves: u8) -> Searched<Option<Win>> {
        self.meter.count_node()?;
        let moves = moves.min(self.position.free().len().div_ceil(2) as u8);
        let win = if moves == 0 { None } else { Win::at_once(&self.position) };
        if win.is_some() || moves <= 1 {
            return Ok(win);
        }
        if moves == 2 {
            return self.first_win_within(moves);
        }
        let key = self.position.key();
        if self.distances.too_few.get(key).is_some_and(|known| known >= moves) {
            return Ok(None);
        }
        if let Some((_, win)) = self.distances.enough.get(key).filter(|known| known.0 <= moves) {
            return Ok(Some(win));
        }
        // A quicker win is cheaper to find, and its zone is smaller.
        let quicker = self.win_within(moves - 1)?;
        if quicker.is_some() {
            return Ok(quicker);
        }
        let win = self.first_win_within(moves)?;
        match win {
            Some(win) => self.distances.enough.insert(key, (moves, win)),
            None => self.distances.too_few.insert(key, moves),
        }
        Ok(win)
    }

    /// The zone of the loss, if every move lets the other side win in at most `moves` of its own.
    pub fn loss_within(&mut self, moves: u8) -> Searched<Option<Zone>> {
        self.meter.count_node()?;
        match (moves, zone::loss_at_once(&self.position)) {
            (0, _) => Ok(None),
            (1, loss) | (_, loss @ Some(_)) => Ok(loss),
            _ => zone::loss(&mut Within { search: self, moves }),
        }
    }

    fn first_win_within(&mut self, moves: u8) -> Searched<Option<Win>> {
        for cell in attacks(&self.position, moves).iter() {
            if let Some(loss) = self.after(cell, |search| search.loss_within(moves - 1))? {
                return Ok(Some(Win::by(cell, loss)));
            }
        }
        Ok(None)
    }
}

/// Moves that include a win in `moves`, if there is one and none is quicker.
fn attacks(position: &Position, moves: u8) -> Cells {
    let attacker = position.turn();
    let defender = position.turn().opponent();
    let within = |side, most: u8| {
        Cells::union((1..=usize::from(most)).flat_map(|missing| position.gaps(side, missing)))
    };
    if let Some(block) = position.threats(defender).first() {
        return Cells::EMPTY.with(block);
    }
    let useful = match moves {
        ..=2 => return position.forks(attacker).map(|(fork, _)| fork).take(1).collect(),
        3 => position.threat_makers(attacker) | position.fork_makers(attacker),
        // A square on no line that either side could finish in time is no better than a pass.
        _ => (within(attacker, moves) | within(defender, moves - 1)) & position.distinct_moves(),
    };
    position.forced_replies().map_or(useful, |forced| useful & forced)
}

struct Within<'s, 'a> {
    search: &'s mut Search<'a>,
    moves: u8,
}

impl Attack for Within<'_, '_> {
    fn position(&self) -> &Position {
        &self.search.position
    }

    fn ranked(&mut self, replies: Cells) -> Vec<Cell> {
        self.search.position.ranked(replies.iter())
    }

    fn win_after(&mut self, reply: Option<Cell>) -> Searched<Option<Win>> {
        let look = |search: &mut Search<'_>| search.win_within(self.moves);
        match reply {
            Some(cell) => self.search.after(cell, look),
            None => self.search.after_a_pass(look),
        }
    }
}
