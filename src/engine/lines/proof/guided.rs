//! Proving wins that need quiet moves, with the playing search as a guide.
//!
//! The guide only suggests the attacker's moves. Each is then checked against every defence, so a
//! bad suggestion can lose a proof but never make a false one.

use super::zone::{self, Attack, Win, Zone};
use crate::engine::lines::play::{Choice, Lookahead, MOST_PLIES};
use crate::engine::lines::position::{Cell, Cells, Position};
use crate::engine::meter::Searched;
use crate::engine::table::Table;
use crate::engine::value::Proof;

/// A defence that the guide passed over may take it a little longer to beat.
const EXTRA_PLIES: i32 = 3;

/// A win or a loss for the side to move, if the guide sees one and it stands up.
pub fn prove(
    position: &mut Position,
    guide: &mut Lookahead<'_, '_>,
    wins: &mut Table<Win>,
) -> Searched<Proof<Cell>> {
    for plies in 1..=MOST_PLIES {
        let Some(Choice { score, .. }) = guide.foresee(plies)? else { continue };
        let mut check = Check { position, guide, wins, plies: plies + EXTRA_PLIES };
        if score < 0 {
            if zone::loss(&mut check)?.is_some() {
                return Ok(Proof::Loses);
            }
        } else if let Some(win) = check.win()? {
            return Ok(Proof::Wins(win.cell));
        }
    }
    Ok(Proof::Unknown)
}

/// One attempt at a proof. Where it fails, the guide is told, and so does better next time.
struct Check<'c, 's, 'a> {
    position: &'c mut Position,
    guide: &'c mut Lookahead<'s, 'a>,
    wins: &'c mut Table<Win>,
    plies: i32,
}

impl Check<'_, '_, '_> {
    fn win(&mut self) -> Searched<Option<Win>> {
        self.guide.meter.count_node()?;
        let key = self.position().key();
        if let Some(win) = Win::at_once(self.position()).or_else(|| self.wins.get(key)) {
            return Ok(Some(win));
        }
        if let Some(cell) = obvious_move(self.position()) {
            return Ok(self.loss_after(cell)?.map(|loss| Win::by(cell, loss)));
        }
        let foreseen = self.guide.foresee(self.plies)?.filter(|best| best.score > 0);
        let Some(Choice { cell, .. }) = foreseen else { return Ok(None) };
        let win = self.loss_after(cell)?.map(|loss| Win::by(cell, loss));
        match win {
            Some(win) => self.wins.insert(key, win),
            None => self.guide.reconsider(cell),
        }
        Ok(win)
    }

    fn loss_after(&mut self, cell: Cell) -> Searched<Option<Zone>> {
        self.after(cell, |check| zone::loss(check))
    }

    /// Makes a move on the proof's board and the guide's, looks, and takes it back.
    fn after<T>(&mut self, cell: Cell, look: impl FnOnce(&mut Check<'_, '_, '_>) -> T) -> T {
        let position = &mut *self.position;
        let wins = &mut *self.wins;
        let plies = self.plies;
        position.place(cell);
        let seen =
            self.guide.after(cell, |guide| look(&mut Check { position, guide, wins, plies }));
        position.take_back(cell);
        seen
    }

    fn pass(&mut self) {
        self.position.pass();
        self.guide.pass();
    }
}

/// A block or, failing that, a fork.
fn obvious_move(position: &Position) -> Option<Cell> {
    let block = position.threats(position.turn().opponent()).first();
    block.or_else(|| position.forks(position.turn()).next().map(|(fork, _)| fork))
}

impl Attack for Check<'_, '_, '_> {
    fn position(&self) -> &Position {
        self.position
    }

    fn ranked(&mut self, replies: Cells) -> Vec<Cell> {
        self.guide.with_appeals(replies.iter()).into_iter().map(|(cell, _)| cell).collect()
    }

    fn win_after(&mut self, reply: Option<Cell>) -> Searched<Option<Win>> {
        let Some(cell) = reply else {
            self.pass();
            let win = self.win();
            self.pass();
            return win;
        };
        let win = self.after(cell, |check| check.win())?;
        if win.is_none() {
            self.guide.reconsider(cell);
        }
        Ok(win)
    }
}
