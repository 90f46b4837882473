//! *Relevance zones*, by which one proof of a win answers most of the defender's moves at once.
//!
//! A win uses few squares. A defender's mark elsewhere changes nothing, unless it helps to make a
//! threat that interrupts the attack. So only the replies inside the zone need a search.

use std::ops::BitOr;

use crate::engine::lines::position::{Cell, Cells, Position};
use crate::engine::meter::Searched;

/// Where extra marks of the defender might spoil a proven win.
#[derive(Clone, Copy, Debug, Default)]
pub struct Zone {
    /// The win survives one extra mark outside these squares.
    first: Cells,
    /// It survives another as well, outside these. They include `first`.
    second: Cells,
}

/// A proven win for the side to move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Win {
    pub cell: Cell,
    pub zone: Zone,
}

impl Win {
    /// The win by a move after which the defender is lost, with the zone of that loss.
    pub fn by(cell: Cell, loss: Zone) -> Self {
        Self { cell, zone: loss | Zone::of(Cells::EMPTY.with(cell)) }
    }

    /// The win by completing a line, if there is one.
    pub fn at_once(position: &Position) -> Option<Self> {
        position.threats(position.turn()).first().map(|cell| Self::by(cell, Zone::default()))
    }
}

impl Zone {
    fn of(cells: Cells) -> Self {
        Self { first: cells, second: cells }
    }

    /// Where extra marks would let the side to move finish a line in `moves` of its own.
    fn of_counterplay(position: &Position, moves: usize) -> Self {
        let lacking = |missing| Cells::union(position.gaps(position.turn(), missing));
        let first = (2..=moves + 1).map(lacking).fold(Cells::EMPTY, BitOr::bitor);
        Self { first, second: first | lacking(moves + 2) }
    }

    /// The zone of a loss to a threat or a fork, for the moves that do nothing about it.
    fn of_ignoring(position: &Position) -> Self {
        let attacker = position.turn().opponent();
        let threats = position.threats(attacker);
        if !threats.is_empty() {
            return Self::of(threats);
        }
        let forks = position.forks(attacker).map(|(fork, threats)| threats.with(fork));
        Self::of(Cells::union(forks)) | Self::of_counterplay(position, 2)
    }

    /// What is left of the zone when a reply that was never searched is one of the extra marks.
    fn less_a_mark(self, position: &Position) -> Self {
        Self { first: self.second, second: position.free() }
    }
}

impl BitOr for Zone {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { first: self.first | other.first, second: self.second | other.second }
    }
}

/// A search for wins, which decides what the attacker tries. The defender's side is [`loss`].
pub trait Attack {
    fn position(&self) -> &Position;

    /// The defender's replies, the most stubborn first.
    fn ranked(&mut self, replies: Cells) -> Vec<Cell>;

    /// The attacker's win after a reply, or after a pass if there is none.
    fn win_after(&mut self, reply: Option<Cell>) -> Searched<Option<Win>>;
}

/// The zone of the loss, if `attack` beats every move of the side to move. The attacker must have
/// time to play a fork and then win.
pub fn loss(attack: &mut impl Attack) -> Searched<Option<Zone>> {
    let position = attack.position();
    let defender = position.turn();
    let attacker = position.turn().opponent();
    if position.is_hopeless(attacker) || !position.threats(defender).is_empty() {
        return Ok(None);
    }
    let forced = position.forced_replies();
    let mut zone = Zone::default();
    let mut open = match forced {
        Some(replies) => replies,
        None => {
            // A mark never hurts its owner, so if a pass would hold, any move does.
            let Some(win) = attack.win_after(None)? else { return Ok(None) };
            zone = win.zone.less_a_mark(attack.position());
            win.zone.first & attack.position().free()
        }
    };
    for reply in attack.ranked(open) {
        if !open.contains(reply) {
            continue;
        }
        let Some(win) = attack.win_after(Some(reply))? else { return Ok(None) };
        open = open.without(reply);
        zone = zone | win.zone;
        // Forced replies are too few to be worth the wider zone that skipping some would cost.
        if forced.is_none() && !win.zone.first.includes(open) {
            open = open & win.zone.first;
            zone = zone | win.zone.less_a_mark(attack.position());
        }
    }
    let position = attack.position();
    if forced.is_some() {
        zone = zone | Zone::of_ignoring(position);
    }
    Ok(Some(zone | Zone::of_counterplay(position, 1)))
}

/// The zone of the loss, if the side to move faces two threats and has none.
pub fn loss_at_once(position: &Position) -> Option<Zone> {
    let threats = position.threats(position.turn().opponent());
    let is_lost = threats.len() >= 2 && position.threats(position.turn()).is_empty();
    is_lost.then(|| Zone::of(threats) | Zone::of_counterplay(position, 1))
}
