//! Proving that one side cannot win, in an easier game where the other side only blocks: the
//! *Maker-Breaker game*.
//!
//! A defender who can block every line without ever making a threat can do so in the real game
//! too. Failing here proves nothing, so this search may handicap the defender as it likes, but it
//! must try everything for the attacker. A position is just the attacker's live lines, so that
//! many real positions share one entry in the table.

use super::TABLES;
use crate::engine::lines::bits::Bits;
use crate::engine::lines::position::{Cells, Position};
use crate::engine::meter::{Meter, Searched};
use crate::engine::table::{Key, Memory, Table, key_of};

/// The free squares of one live line.
type Gap = Bits<1>;

/// The weight of a finished line. Each square that a line lacks halves it.
const WINNING_WEIGHT: i32 = 1 << 15;
/// If the heaviest few replies fail, the rest seldom hold.
const REPLIES_TRIED: usize = 3;

pub struct BlockingGame {
    table: Table,
    /// Room for `best_pair` to work in.
    shared: Vec<[i32; Gap::CAPACITY]>,
}

impl BlockingGame {
    pub fn new(memory: Memory) -> Self {
        Self { table: memory.table(TABLES), shared: Vec::new() }
    }

    /// `true` proves that the side to move cannot be beaten. `false` proves nothing.
    pub fn holds(&mut self, position: &Position, meter: &mut Meter) -> Searched<bool> {
        let attacker = position.turn().opponent();
        let live = Cells::union(position.all_gaps(attacker));
        if live.len() > Gap::CAPACITY {
            return Ok(false);
        }
        let mut numbers = [0; Cells::CAPACITY];
        live.iter().enumerate().for_each(|(number, cell)| numbers[cell] = number);
        let renumber = |gap: Cells| gap.iter().map(|cell| numbers[cell]).collect();
        let gaps: Vec<Gap> = position.all_gaps(attacker).map(renumber).collect();
        self.defend(&gaps, meter)
    }

    /// Whether every line can be blocked, with the defender to move.
    fn defend(&mut self, gaps: &[Gap], meter: &mut Meter) -> Searched<bool> {
        meter.count_node()?;
        let weights = Weights::of(gaps);
        if weights.total < WINNING_WEIGHT {
            return Ok(true);
        }
        let threat = gaps.iter().find(|gap| gap.len() == 1);
        let replies = weights.heaviest_first(*threat.unwrap_or(&weights.squares));
        for reply in replies.into_iter().take(REPLIES_TRIED) {
            let mut rest = gaps.to_vec();
            rest.retain(|gap| !gap.contains(reply));
            if self.withstand(rest, meter)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether every line can be blocked, with the attacker to move.
    fn withstand(&mut self, mut gaps: Vec<Gap>, meter: &mut Meter) -> Searched<bool> {
        meter.count_node()?;
        let weights = loop {
            if gaps.iter().any(|gap| gap.len() <= 1) {
                return Ok(false);
            }
            let weights = Weights::of(&gaps);
            if weights.dangerous().is_empty() {
                return Ok(true);
            }
            // The defender promises to answer either square of a pair with the other. That blocks
            // every line through both. For the other lines, both squares count as the attacker's.
            //
            //     a b c    Pair b with c, and the row is blocked whatever happens.
            //       d      The column is left lacking just d and e.
            //       e
            self.shared.resize(Gap::CAPACITY, [0; Gap::CAPACITY]);
            let Some(pair) = weights.best_pair(&gaps, &mut self.shared) else { break weights };
            gaps.retain(|gap| !gap.includes(pair));
            gaps.iter_mut().for_each(|gap| *gap = *gap - pair);
        };

        let key = gaps.iter().map(|gap| key_of(gap.word())).fold(0, Key::wrapping_add);
        if let Some(held) = self.table.get(key) {
            return Ok(held == 1);
        }
        let mut held = true;
        for attack in weights.heaviest_first(weights.dangerous()) {
            let shortened: Vec<Gap> = gaps
                .iter()
                .filter(|gap| gap.contains(attack))
                .map(|gap| gap.without(attack))
                .collect();
            // A square that is on all of these lines is at least as good an attack. It is also on
            // some other line, or the two would have been paired, so they never skip each other.
            //
            //     a b c    The only line through a is also through b, so a is skipped.
            //       d
            //       e
            if !shortened.iter().fold(weights.squares, |common, &gap| common & gap).is_empty() {
                continue;
            }
            // A line that includes a shorter one is blocked whenever the shorter one is.
            let is_implied = |gap: &Gap| shortened.iter().any(|&short| gap.includes(short));
            let mut next = Vec::with_capacity(gaps.len());
            gaps.iter().filter(|gap| !is_implied(gap)).for_each(|&gap| next.push(gap));
            next.extend_from_slice(&shortened);
            held = self.defend(&next, meter)?;
            if !held {
                break;
            }
        }
        self.table.insert(key, u8::from(held));
        Ok(held)
    }
}

fn weight(gap: Gap) -> i32 {
    WINNING_WEIGHT >> gap.len()
}

/// The lines' weights, summed in all and for each square.
struct Weights {
    squares: Gap,
    total: i32,
    through: [i32; Gap::CAPACITY],
}

impl Weights {
    fn of(gaps: &[Gap]) -> Self {
        let mut weights = Self { squares: Gap::EMPTY, total: 0, through: [0; Gap::CAPACITY] };
        for &gap in gaps {
            let weight = weight(gap);
            weights.squares = weights.squares | gap;
            weights.total += weight;
            gap.iter().for_each(|square| weights.through[square] += weight);
        }
        weights
    }

    /// The attacker's moves that the Erdős–Selfridge bound does not already answer.
    fn dangerous(&self) -> Gap {
        self.squares
            .iter()
            .filter(|&square| self.total + self.through[square] >= WINNING_WEIGHT)
            .collect()
    }

    fn heaviest_first(&self, squares: Gap) -> Vec<usize> {
        let mut sorted: Vec<usize> = Vec::with_capacity(squares.len());
        for square in squares.iter() {
            let place =
                sorted.partition_point(|&other| self.through[other] >= self.through[square]);
            sorted.insert(place, square);
        }
        sorted
    }

    /// The two squares whose pairing lowers the total most, if any pairing lowers it.
    /// `shared` is all zeros, before and after: the weight of the lines through each two squares.
    fn best_pair(&self, gaps: &[Gap], shared: &mut [[i32; Gap::CAPACITY]]) -> Option<Gap> {
        let mut best = None;
        let mut best_saving = 0;
        for &gap in gaps {
            let weight = weight(gap);
            let mut rest = gap;
            for second in gap.iter() {
                rest = rest.without(second);
                for first in rest.iter() {
                    shared[first][second] += weight;
                    // Lines through both squares vanish, and lines through just one double.
                    let both = shared[first][second];
                    let saving = both - (self.through[first] + self.through[second] - 2 * both);
                    if saving > best_saving
                        || (saving == best_saving && Some(first) < best.map(|(earlier, _)| earlier))
                    {
                        (best, best_saving) = (Some((first, second)), saving);
                    }
                }
            }
        }
        self.squares.iter().for_each(|square| shared[square] = [0; Gap::CAPACITY]);
        best.map(|(first, second)| Gap::EMPTY.with(first).with(second))
    }
}
