//! Proving wins that need quiet moves, with the playing search as a guide.
//!
//! The guide only suggests the attacker's moves. Each is then checked against every defence, so a
//! bad suggestion can lose a proof but never make a false one.

use super::zone::{
    Attack, Win, Zone, {self},
};
use crate::engine::lines::play::{Choice, Lookahead, MOST_PLIES};
use crate::engine::lines::position::{Cell, Cells, Position};
use crate::engine::meter::Searched;
use crate::engine::table::Table;
use crate::engine::value::Proof;

/// A defence that the guide passed over may take it a little longer to beat.
const EXTRA_PLIES: i32 = 3;

/// A win or a loss for the side to move, if the guide sees one and it stands up.
pub fn prove(guide: &mut Lookahead<'_, '_>, wins: &mut Table<Win>) -> Searched<Proof<Cell>> {
    for plies in 1..=MOST_PLIES {
        let Some(Choice { score, .. }) = guide.foresee(plies)? else { continue };
        let mut check = Check { guide, wins, plies: plies + EXTRA_PLIES };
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
        let (wins, plies) = (&mut *self.wins, self.plies);
        self.guide.after(cell, |guide| zone::loss(&mut Check { guide, wins, plies }))
    }
}

/// A block or, failing that, a fork.
fn obvious_move(position: &Position) -> Option<Cell> {
    let block = position.threats(position.turn().opponent()).first();
    block.or_else(|| position.forks(position.turn()).next().map(|(fork, _)| fork))
}

impl Attack for Check<'_, '_, '_> {
    fn position(&self) -> &Position {
        self.guide.position
    }

    fn ranked(&self, replies: Cells) -> Vec<Cell> {
        self.guide.ranked(replies.iter())
    }

    fn win_after(&mut self, reply: Option<Cell>) -> Searched<Option<Win>> {
        let Some(cell) = reply else {
            self.guide.position.pass();
            let win = self.win();
            self.guide.position.pass();
            return win;
        };
        let (wins, plies) = (&mut *self.wins, self.plies);
        let win = self.guide.after(cell, |guide| Check { guide, wins, plies }.win())?;
        if win.is_none() {
            self.guide.reconsider(cell);
        }
        Ok(win)
    }
}
