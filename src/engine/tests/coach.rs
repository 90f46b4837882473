use super::minimax::Minimax;
use super::*;
use crate::engine::{Cause, Fault, Tactic, hint, review};

/// Whether `mark`, if it were to play the free square, would then have two threats.
fn is_fork(game: &Game, square: Square, mark: Mark) -> bool {
    let threats_after = |game: &Game| threats(&after(game, square), mark).len();
    if turn(game) == Some(mark) {
        return threats_after(game) >= 2;
    }
    let holds = |cell: &Square| game.mark_at(*cell) == Some(mark);
    let rules = game.rules();
    let lines = rules
        .squares()
        .flat_map(|start| Rules::DIRECTIONS.map(|way| Vec::from_iter(rules.ray(start, way))));
    let open = lines.filter(|line| line.len() == 3 && line.contains(&square));
    let is_free = |cell: &&Square| game.mark_at(**cell).is_none();
    open.filter(|line| line.iter().any(holds) && line.iter().filter(is_free).count() == 2).count()
        >= 2
}

#[test]
fn every_classic_hint_is_a_best_move_with_a_true_reason() {
    let mut minimax = Minimax::default();
    let mut tactics = Vec::new();
    for mut game in classic_positions(Mark::X) {
        let Some(mark) = turn(&game) else { continue };
        let hint = hint(game.board(), &mut unlimited);
        let mut next = after(&game, hint.square);
        assert_eq!((hint.mark, hint.value), (mark, minimax.value(&game)));
        assert_eq!(minimax.score(&mut next), minimax.score(&mut game), "{next:?}");

        let other = mark.opponent();
        let forks = |game: &Game| {
            Vec::from_iter(free(game).into_iter().filter(|&at| is_fork(game, at, other)))
        };
        let expected = if !threats(&game, mark).is_empty() {
            assert_eq!(next.status(), Status::Won(mark));
            Some(Tactic::Wins)
        } else if !threats(&game, other).is_empty() {
            assert!(completes(&game, hint.square, other));
            Some(Tactic::Blocks)
        } else if is_fork(&game, hint.square, mark) {
            Some(Tactic::Forks)
        } else {
            let must_block = threats(&next, mark);
            let is_playable = |fork: &Square| must_block.is_empty() || must_block == [*fork];
            (!forks(&game).is_empty() && !forks(&next).iter().any(is_playable))
                .then_some(Tactic::StopsFork)
        };
        assert_eq!(hint.tactic, expected, "{next:?}");
        tactics.push(expected);
    }
    for tactic in [Tactic::Wins, Tactic::Blocks, Tactic::Forks, Tactic::StopsFork] {
        assert!(tactics.contains(&Some(tactic)));
    }
}

#[test]
fn a_hint_that_proves_nothing_does_not_claim_to() {
    assert_eq!(hint(game(15, 15, 5, "h8 i9").board(), &mut unlimited).value, Value::Unknown);
}

/// Every move that changes the value is a mistake, and the last of the loser's lost the game.
fn check_review(game: &Game, minimax: &mut Minimax) {
    let review = review(game, &mut unlimited, &mut drop);
    let mut positions = vec![Game::default()];
    game.moves().iter().for_each(|&it| positions.push(after(positions.last().unwrap(), it)));
    let mut expected = Vec::new();
    for (played, pair) in game.board().history().zip(positions.windows(2)) {
        let (before, now) = (minimax.value(&pair[0]), minimax.value(&pair[1]));
        let loses = before != now && now == Value::Win(played.mark.opponent());
        expected.extend(loses.then_some((played, Fault::Loses)));
        let misses = before != now && before == Value::Win(played.mark);
        expected.extend(misses.then_some((played, Fault::MissesWin)));
    }
    assert_eq!(Vec::from_iter(review.mistakes.iter().map(|it| (it.played, it.fault))), expected);
    for mistake in &review.mistakes {
        let before = &positions[mistake.played.number - 1];
        assert_eq!(
            minimax.value(&after(before, mistake.better)),
            minimax.value(before),
            "{game:?}"
        );
        if let Some(fork) = mistake.fork {
            let made = threats(&positions[fork.number], fork.mark);
            assert!(
                mistake.threats.len() == 2 && mistake.threats.iter().all(|it| made.contains(it))
            );
        }
    }

    let Status::Won(winner) = game.status() else { return assert_eq!(review.defeat, None) };
    let last_loss = review.mistakes.iter().rfind(|mistake| mistake.fault == Fault::Loses);
    assert_eq!(review.decisive(), last_loss);
    let threats = threats(&positions[positions.len() - 3], winner);
    assert_eq!(review.unblocked, (threats.len() == 1).then(|| threats[0]), "{game:?}");
}

#[test]
fn classic_games_get_the_right_review() {
    let (mut rng, mut minimax) = (fastrand::Rng::with_seed(1), Minimax::default());
    for mut game in classic_positions(Mark::X) {
        while !game.is_over() {
            game.play(pick(&free(&game), &mut rng)).unwrap();
        }
        check_review(&game, &mut minimax);
    }
}

#[test]
fn a_board_that_was_lost_from_the_start_blames_no_move() {
    let review = review(&game(4, 4, 3, "b2 a1 c2 a2 d2"), &mut unlimited, &mut drop);
    assert_eq!((review.defeat, review.unblocked), (Some((Mark::O, Cause::LostFromTheStart)), None));
}

#[test]
fn a_review_without_a_proof_names_the_likeliest_mistake_as_an_opinion() {
    let review = review(&game(15, 15, 5, "h8 h9 i8 a1 j8 a2 k8 a15 l8"), &mut unlimited, &mut drop);
    let mistake = review.decisive().unwrap();
    assert_eq!((mistake.played.square.to_string().as_str(), mistake.is_proven), ("a1", false));
    assert!(mistake.better.column().abs_diff(7) <= 3 && mistake.better.row().abs_diff(7) <= 3);
}

#[test]
fn a_move_that_cost_little_or_was_made_in_a_lost_position_is_not_blamed() {
    let mut resigned = game(15, 15, 5, "h8 h9 i9");
    resigned.resign(Mark::O).unwrap();
    assert_eq!(
        review(&resigned, &mut unlimited, &mut drop).defeat,
        Some((Mark::O, Cause::Unclear))
    );

    let mut lost = game(15, 15, 5, "h8 i9 h9 h7 g8 i8 i10 j11 g6 f7 g7 g5 f8 g9 h11 d8 f11 a11");
    while let Some(square) = crate::engine::solve(&lost, unlimited).best {
        lost.play(square).unwrap();
    }
    let review = review(&lost, &mut unlimited, &mut drop);
    assert!(review.chances[17].percent(Mark::X) > 90);
    assert!(review.mistakes.iter().all(|it| it.played.number < 18), "{:?}", review.mistakes);
}

#[test]
fn in_a_lost_game_the_hint_is_a_defence_and_not_the_edge() {
    let lost = game(15, 15, 5, "h8 i9 h9 h7 g8 i8 i10 j11 g6 f7 g7 g5 f8 g9 h11 d8 f11");
    let square = crate::engine::hint(lost.board(), &mut unlimited).square;
    assert!((3..12).contains(&square.column()) && (3..13).contains(&square.row()), "{square}");
}

#[test]
fn a_move_from_which_the_loser_recovered_did_not_lose_the_game() {
    // X throws away a win at move 29, and is ahead again twenty moves later.
    let moves = "h8 h9 g9 i7 i6 f8 f7 j5 g5 g6 g10 g11 e11 e10 k7 k8 j11 j10 e5 f5 e4 d12 e6 e7 \
        f12 d10 d11 l6 l5 e3 c11 b11 j9 i12 l10 l11 j4 h4 d4 c4 k12 m9 i11 f13 k13 d6 h3 \
        k3 m8 n7 c5 f6 d8 f3 f2 j12 n6 m4 k2 k14 h13 l13 n11 b5 m3 d3 e2 c3 b3 g3";
    let review = review(&game(15, 15, 5, moves), &mut unlimited, &mut drop);
    assert!(review.decisive().unwrap().played.number > 49);
}
