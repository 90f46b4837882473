//! Playing the last few squares, and so all of 3x3, by looking at every way that the game can go.
//!
//! That tells what a proof does not: the shortest win, the longest defence, and which of several
//! sound moves a person is most likely to go wrong against.

use std::collections::BTreeMap;

use super::position::{Cell, Position};
use crate::engine::table::Key;
use crate::game::Mark;

pub const MOST_FREE_SQUARES: usize = 9;
/// Chances are whole numbers, so that equal ones compare as equal on every machine.
const CERTAIN: u64 = 1 << 40;

/// How a position looks to the player. Greater is better, and the result matters most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Prospect {
    /// With best play: above 0 a win, below 0 a loss, and the further from 0 the sooner.
    result: i8,
    /// The chance of beating a careless child, who takes a win, blocks a line and otherwise plays
    /// anywhere, but plays one move in four without looking.
    chance: u64,
}

/// The first of `moves` that is best. `moves` is not empty.
pub fn best_move(position: &mut Position, moves: &[Cell]) -> Cell {
    let player = position.turn();
    let mut endgame = Endgame { position, player, known: BTreeMap::new() };
    let mut best = (moves[0], endgame.after(moves[0]));
    for &cell in &moves[1..] {
        let prospect = endgame.after(cell);
        if prospect > best.1 {
            best = (cell, prospect);
        }
    }
    best.0
}

struct Endgame<'a> {
    position: &'a mut Position,
    player: Mark,
    known: BTreeMap<Key, Prospect>,
}

impl Endgame<'_> {
    fn after(&mut self, cell: Cell) -> Prospect {
        let mover = self.position.turn();
        if self.position.threats(mover).contains(cell) {
            let soon = self.position.free().len() as i8;
            return if mover == self.player {
                Prospect { result: soon, chance: CERTAIN }
            } else {
                Prospect { result: -soon, chance: 0 }
            };
        }
        self.position.place(cell);
        let key = self.position.key();
        let prospect = self.known.get(&key).copied().unwrap_or_else(|| {
            let prospect = self.prospect();
            self.known.insert(key, prospect);
            prospect
        });
        self.position.take_back(cell);
        prospect
    }

    fn prospect(&mut self) -> Prospect {
        let mover = self.position.turn();
        let free = self.position.free();
        let noticed = self.position.urgent_moves().unwrap_or(free);
        if mover == self.player || free.is_empty() {
            let best = noticed.iter().map(|cell| self.after(cell)).max();
            return best.unwrap_or(Prospect { result: 0, chance: 0 });
        }
        let mut result = i8::MAX;
        let mut looking = 0;
        let mut careless = 0;
        for cell in free.iter() {
            let prospect = self.after(cell);
            result = result.min(prospect.result);
            careless += prospect.chance;
            looking += if noticed.contains(cell) { prospect.chance } else { 0 };
        }
        let chance = (3 * looking / noticed.len() as u64 + careless / free.len() as u64) / 4;
        Prospect { result, chance }
    }
}
