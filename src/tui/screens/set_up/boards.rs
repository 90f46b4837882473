//! The boards that the set-up screen offers.

use crate::game::{Board, Game, Mark, Rules};
use crate::play::words;

pub struct Offer {
    pub rules: Rules,
    name: &'static str,
    about: &'static str,
    /// The moves of the picture that a large window shows.
    sample: &'static str,
}

pub const BOARDS: [Offer; 5] = [
    Offer {
        rules: Rules::CLASSIC,
        name: "3x3",
        about: "Three in a row. The classic.",
        sample: "b2 a1 c3 c1 b1",
    },
    Offer {
        rules: Rules::square_board(4, 4),
        name: "4x4",
        about: "Four in a row. Gentle, and often a draw.",
        sample: "b2 c3 c2 a2 b3 d1 b1",
    },
    Offer {
        rules: Rules::square_board(5, 4),
        name: "5x5",
        about: "Four in a row, with room for traps.",
        sample: "c3 b2 c2 c4 d3 b3 b4 d2 e4",
    },
    Offer {
        rules: Rules::ultimate(),
        name: "Ultimate",
        about: "Nine games in one. Your move picks their board.",
        sample: "5-1 1-5 5-2 2-5 5-3 3-7 7-4 4-7 7-9 9-7 7-6 6-8 8-1 1-9",
    },
    Offer {
        rules: Rules::GOMOKU,
        name: "Gomoku",
        about: "Five in a row on 15x15. Deep and sharp.",
        sample: "h8 i9 i7 g9 h9 h10 j8 h6 g8 i8 f8 e8 k9 l10 j7",
    },
];

fn offer(rules: Rules) -> Option<&'static Offer> {
    BOARDS.iter().find(|offer| offer.rules == rules)
}

pub fn name(rules: Rules) -> String {
    offer(rules).map_or_else(|| rules.to_string(), |offer| offer.name.to_owned())
}

pub fn about(rules: Rules) -> String {
    offer(rules).map_or_else(|| format!("{}.", words::goal(rules)), |offer| offer.about.to_owned())
}

pub fn sample(rules: Rules) -> Board {
    let empty = Game::new(rules, Mark::X);
    let played = offer(rules).and_then(|offer| empty.clone().with_moves(offer.sample).ok());
    played.unwrap_or(empty).board().clone()
}
