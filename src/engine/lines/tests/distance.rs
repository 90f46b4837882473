use fastrand::Rng;

use super::minimax::Minimax;
use super::*;
use crate::engine::engine_for;
use crate::engine::table::Memory;

/// The winner with best play, and how many of its own moves it needs.
fn distance(game: &Game, minimax: &mut Minimax) -> Option<(Mark, u8)> {
    let score = minimax.score(&mut game.clone());
    let plies = 1000 - score.unsigned_abs() as usize - game.moves().len();
    (score != 0).then(|| (if score > 0 { Mark::X } else { Mark::O }, plies.div_ceil(2) as u8))
}

#[test]
fn distances_agree_with_minimax() {
    let mut rng = Rng::with_seed(5);
    let mut longest = 0;
    let seeded = [(4, 4, 3, 10), (5, 4, 4, 9), (5, 5, 4, 9), (6, 5, 4, 9), (4, 3, 3, 11)]
        .repeat(8)
        .into_iter()
        .map(|(width, height, length, left)| {
            quiet_position(Rules::new(width, height, length).unwrap(), left, &mut rng)
        });
    for game in seeded.chain(classic_positions(Mark::X).into_iter().step_by(7)) {
        let Some(mover) = turn(&game) else { continue };
        let (mut minimax, mut keep_going) = (Minimax::default(), unlimited);
        let truth = distance(&game, &mut minimax);
        let mut engine = engine_for(game.board(), Memory::Play, &mut keep_going);
        for moves in [3, 0, 6, 1, 2, 4, 5] {
            let wins = |side| truth.is_some_and(|(winner, needs)| winner == side && needs <= moves);
            let win = engine.win_within(moves, u64::MAX).unwrap();
            assert_eq!(win.is_some(), wins(mover), "{moves} in {game:?}");
            assert_eq!(engine.loses_within(moves, u64::MAX), Ok(wins(mover.opponent())));
            if let Some(square) = win {
                let (winner, needs) = distance(&after(&game, square), &mut minimax).unwrap();
                assert!(winner == mover && needs < moves, "{square} in {game:?}");
            }
        }
        longest = longest.max(truth.map_or(0, |(_, needs)| needs));
    }
    assert!(longest >= 4);
}

/// Whether the side to move wins within `moves`, by trying everything but the failure to block.
fn plainly_wins(position: &mut Position, moves: u8, known: &mut HashMap<(u128, u8), bool>) -> bool {
    let wins_at_once = |position: &Position| !position.threats(position.turn()).is_empty();
    let sensible = |position: &Position| position.urgent_moves().unwrap_or(position.free());
    if wins_at_once(position) || moves == 1 {
        return wins_at_once(position);
    }
    if let Some(&wins) = known.get(&(position.key(), moves)) {
        return wins;
    }
    let wins = sensible(position).iter().any(|attack| {
        position.place(attack);
        let can_reply = !position.free().is_empty() && !wins_at_once(position);
        let wins = can_reply
            && position.ranked(sensible(position).iter()).into_iter().all(|reply| {
                position.place(reply);
                let wins = plainly_wins(position, moves - 1, known);
                position.take_back(reply);
                wins
            });
        position.take_back(attack);
        wins
    });
    known.insert((position.key(), moves), wins);
    wins
}

/// Zones skip replies only where there is room, which is too much room for minimax.
#[test]
fn distances_agree_with_a_plain_search_on_open_boards() {
    let mut rng = Rng::with_seed(6);
    let mut counts = [0; 6];
    for (width, height, length, left) in
        [(5, 5, 4, 19), (6, 5, 4, 21), (7, 4, 4, 21), (6, 6, 4, 25)].repeat(25)
    {
        let game = quiet_position(Rules::new(width, height, length).unwrap(), left, &mut rng);
        let (mut position, mut known) = (Position::new(lines(&game)), HashMap::new());
        let truth = (1..=5).find(|&moves| plainly_wins(&mut position, moves, &mut known));
        let mut keep_going = unlimited;
        let mut engine = engine_for(game.board(), Memory::Play, &mut keep_going);
        let found = (1..=5).find(|&moves| engine.win_within(moves, u64::MAX).unwrap().is_some());
        assert_eq!(found, truth, "{game:?}");
        counts[usize::from(truth.unwrap_or(0))] += 1;
    }
    assert!(counts[0] > 10 && counts[4] > 2 && counts[5] > 0, "{counts:?}");
}

#[test]
fn a_gomoku_win_in_five_is_told_from_every_other_move_in_few_nodes() {
    let game = game(15, 15, 5, "h8 i7 j8 i8 i6 h5 j5 h7 g7 j9 k10 g6 f5 i9 i10 h9 k9");
    let mut keep_going = unlimited;
    let mut engine = engine_for(game.board(), Memory::Play, &mut keep_going);
    assert_eq!(engine.win_within(4, u64::MAX), Ok(None));
    let best = engine.win_within(5, u64::MAX).unwrap().unwrap();
    let mut winners = free(&game);
    winners.retain(|&square| {
        engine.place(square);
        let wins = engine.loses_within(4, u64::MAX).unwrap();
        engine.take_back(square);
        wins
    });
    assert!(winners.contains(&best) && winners.len() < 4, "{winners:?}");
    assert!(engine.nodes() < 2_000_000, "{}", engine.nodes());
}
