//! *Time management*: a clear choice is made early, and only a hard one takes the whole budget.

use super::Choice;
use crate::engine::alpha_beta::Score;

/// Percentages of the usual nodes, by how many rounds in a row have kept the same best move.
const BY_STEADINESS: [u64; 9] = [350, 210, 170, 145, 125, 115, 100, 95, 80];
/// A score that has fallen by this much in two rounds doubles the nodes.
const WORRYING_FALL: Score = 80;

/// One round of iterative deepening.
#[derive(Clone, Copy)]
pub struct Round {
    pub best: Choice,
    pub nodes: u64,
    /// Those of its nodes that went on the best move of the round before.
    pub nodes_on_favourite: u64,
}

/// Whether to make do with these rounds, when a choice takes about `usual_nodes`.
pub fn is_settled(rounds: &[Round], usual_nodes: u64) -> bool {
    let [.., earlier, _, last] = rounds else { return false };
    let agreeing = rounds.iter().rev().take_while(|round| round.best.cell == last.best.cell);
    let steadiness = (agreeing.count() - 1).min(BY_STEADINESS.len() - 1);
    let fall = (earlier.best.score - last.best.score).clamp(-WORRYING_FALL / 4, WORRYING_FALL);
    let by_fall = (100 + 100 * fall / WORRYING_FALL) as u64;
    // If the other moves were quickly refuted, the favourite is clearly the best.
    let share = 100 * last.nodes_on_favourite / last.nodes.max(1);
    let by_share = if steadiness == 0 { 100 } else { (150 - share * 13 / 10).max(30) };

    let percents = [BY_STEADINESS[steadiness], by_fall, by_share];
    let allowed = percents.into_iter().fold(usual_nodes, |nodes, percent| nodes * percent / 100);
    rounds.iter().map(|round| round.nodes).sum::<u64>() > allowed
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The fewest usual nodes, in hundreds, that are not used up by rounds of 1,000.
    fn patience(bests: [(usize, Score); 4], nodes_on_favourite: u64) -> Option<u64> {
        let rounds = bests.map(|(cell, score)| Round {
            best: Choice { cell, score },
            nodes: 1_000,
            nodes_on_favourite,
        });
        (1..200).find(|hundreds| !is_settled(&rounds, 100 * hundreds))
    }

    #[test]
    fn a_new_best_move_a_falling_score_and_close_rivals_each_prolong_the_search() {
        let calm = patience([(1, 0); 4], 900).unwrap();
        assert!(patience([(1, 0), (1, 0), (1, 0), (2, 0)], 900).unwrap() < calm);
        assert!(patience([(1, 0), (1, 0), (1, -20), (1, -40)], 900).unwrap() < calm);
        assert!(patience([(1, 0); 4], 300).unwrap() < calm);
    }
}
