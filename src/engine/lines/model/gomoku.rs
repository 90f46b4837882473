//! The network for five in a line.
//!
//! Most views are rare. So a view's row is learned as the sum of its own part and of parts that it
//! shares with others: one for its two patterns, and one for each mark in it.

use std::sync::LazyLock;

use fastrand::Rng;

use super::sample::Sample;
use super::{BLANK_ROW, Floats, LAYER_ROW, VIEW_ROW, random_layers, random_views, scattered};
use crate::engine::lines::bits::Bits;
use crate::engine::lines::play::evaluation::{LAYER_ROWS, Network, WIDTH, network_for};
use crate::engine::lines::play::view::{PAIR_ROWS, VIEW_ROWS, View};
use crate::engine::train::Model;
use crate::engine::train::fit::{Loss, Restraint};
use crate::engine::train::self_play::Record;
use crate::engine::{Engine, KeepGoing};
use crate::game::{Board, Mark, Rules};

/// The shared parts come after the network's own rows: the pairs of patterns, and then each side's
/// marks at four distances.
const ROWS: usize = VIEW_ROWS + LAYER_ROWS;
const FIRST_MARK: usize = ROWS + PAIR_ROWS;
const MARK_ROWS: usize = 2 * 4;
/// One game in so many is on a smaller board.
const SMALLER_BOARD_ODDS: u32 = 32;

/// For each row of a view, the shared rows that are added to it.
static SHARED_PARTS: LazyLock<Vec<Vec<usize>>> = LazyLock::new(|| {
    let mut parts = vec![Vec::new(); ROWS];
    let masks = || (0..1 << 9).filter(|mask| mask & 1 << 4 != 0);
    for (x, o) in masks().flat_map(|x: u64| masks().map(move |o| (x, o))) {
        let (view, on_the_board) = (View(x | o << View::start(Mark::O)), x | o);
        let has_no_gap = ((on_the_board >> on_the_board.trailing_zeros()) + 1).is_power_of_two();
        if has_no_gap && x != o {
            let marks = Mark::BOTH.into_iter().flat_map(|side| {
                let row = move |bit: usize| FIRST_MARK + 4 * side as usize + bit.abs_diff(4) - 1;
                Bits::from(view.marks(side)).iter().map(row)
            });
            let pair = ROWS + usize::from(view.pair_row(Mark::X, 5));
            parts[usize::from(view.row(Mark::X, 5))] = marks.chain([pair]).collect();
        }
    }
    parts
});

pub struct GomokuModel;

impl Model<WIDTH> for GomokuModel {
    type Sample = Sample;

    const RULES: Rules = Rules::GOMOKU;

    fn built_in() -> &'static Network {
        network_for(Self::RULES)
    }

    fn engine<'a>(
        board: &Board,
        network: &'static Network,
        keep_going: KeepGoing<'a>,
    ) -> Box<dyn Engine + 'a> {
        super::engine(board, network, keep_going)
    }

    fn samples(record: &Record, _: &mut Rng) -> Vec<Sample> {
        Sample::all_of(record)
    }

    fn opening(rng: &mut Rng) -> Board {
        let rules = match rng.u32(..SMALLER_BOARD_ODDS) {
            0 => Rules::square_board(rng.u8(7..=13), 5),
            _ => Self::RULES,
        };
        scattered(rules, rng.u8(2..=6), rng)
    }

    fn random_weights(rng: &mut Rng) -> Vec<Floats> {
        let own_parts = vec![Floats::ZEROS; VIEW_ROWS];
        [own_parts, random_layers(rng), random_views(PAIR_ROWS + MARK_ROWS, rng)].concat()
    }

    fn restraint(row: usize) -> Restraint {
        match row {
            0 => BLANK_ROW,
            // A view that is seldom seen should stay close to its shared parts.
            1..VIEW_ROWS => Restraint { decay: 0.2, ..VIEW_ROW },
            VIEW_ROWS..ROWS => LAYER_ROW,
            _ => VIEW_ROW,
        }
    }

    fn backpropagate(weights: &[Floats], batch: &[Sample], gradient: &mut [Floats]) -> Loss {
        let network = Self::export(weights);
        let mut loss = Loss { positions: batch.len(), ..Loss::default() };
        for sample in batch {
            sample.backpropagate(&network, gradient, &mut loss);
        }
        for (row, parts) in SHARED_PARTS.iter().enumerate() {
            let slopes = gradient[row];
            parts.iter().for_each(|&part| gradient[part].add_times(1.0, &slopes));
        }
        loss
    }

    fn export(weights: &[Floats]) -> Vec<Floats> {
        let mut network = weights[..ROWS].to_vec();
        for (row, parts) in network.iter_mut().zip(&*SHARED_PARTS) {
            parts.iter().for_each(|&part| row.add_times(1.0, &weights[part]));
        }
        network
    }
}
