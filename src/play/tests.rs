use std::ops::ControlFlow;

use super::*;
use crate::engine::Level;
use crate::game::{Game, Mark, PerMark, Rules};

impl Controller {
    /// Ann against Bob, either of whom may be a computer, after some moves.
    pub fn example(rules: Rules, levels: [Option<Level>; 2], moves: &str) -> Self {
        let seat = |name: &str, level: Option<Level>| Seat {
            name: name.parse().unwrap(),
            player: level.map_or(Player::Person, Player::Computer),
        };
        let seats = PerMark::new(seat("Ann", levels[0]), seat("Bob", levels[1]));
        let seed = Seed { value: 1, is_given: true };
        Self::new(Game::new(rules, Mark::X).with_moves(moves).unwrap(), seats, seed)
    }

    /// Runs every search that falls due.
    pub fn finish_searches(&mut self) {
        while let Some(job) = self.due() {
            assert_ne!(self.accept(&job.finish()), []);
        }
    }
}

impl Job {
    pub fn finish(self) -> Answer {
        self.run(&mut |_| ControlFlow::Continue(()))
    }
}

pub fn classic(levels: [Option<Level>; 2], moves: &str) -> Controller {
    Controller::example(Rules::default(), levels, moves)
}

pub fn play(name: &str) -> Action {
    Action::Play(Rules::default().parse_square(name).unwrap())
}

#[test]
fn undo_and_redo_step_over_the_computers_move() {
    let mut controller = classic([None, Some(Level::Hard)], "a1 b2 c3 a2");
    let before = controller.game().clone();
    controller.apply(Action::Undo).unwrap();
    assert_eq!(controller.game().moves().len(), 2);
    controller.apply(Action::Redo).unwrap();
    assert_eq!(controller.game(), &before);
    assert_eq!(controller.apply(Action::Redo), Err(Refusal::NothingToRedo));
}

#[test]
fn only_a_persons_move_can_be_undone() {
    for levels in [[Some(Level::Easy), None], [Some(Level::Easy); 2]] {
        assert_eq!(classic(levels, "a1").apply(Action::Undo), Err(Refusal::NothingToUndo));
    }
}

#[test]
fn a_person_cannot_move_for_the_computer() {
    let mut controller = classic([None, Some(Level::Easy)], "a1");
    assert_eq!(controller.apply(play("b2")), Err(Refusal::TurnOf(Mark::O)));
    assert_eq!(controller.apply(Action::Hint), Err(Refusal::TurnOf(Mark::O)));
}

#[test]
fn an_answer_for_another_position_is_dropped() {
    let mut controller = classic([None, Some(Level::Hard)], "a1");
    let stale = controller.due().unwrap().finish();
    controller.apply(Action::Undo).unwrap();
    controller.apply(play("c3")).unwrap();
    assert_eq!(controller.accept(&stale), []);
    assert_eq!(controller.game().moves().len(), 1);
}

#[test]
fn hints_and_undos_do_not_change_what_a_seed_plays() {
    let mut direct = classic([None, Some(Level::Easy)], "");
    let mut roundabout = direct.clone();
    for action in [Action::Hint, play("a1"), Action::Undo, play("b2")] {
        roundabout.apply(action).unwrap();
        roundabout.finish_searches();
    }
    direct.apply(play("b2")).unwrap();
    direct.finish_searches();
    assert_eq!(roundabout.game(), direct.game());
}

#[test]
fn the_review_counts_down_the_undos_to_the_mistake() {
    for (levels, undos) in [([None, None], 4), ([Some(Level::Hard), None], 2)] {
        let mut controller = classic(levels, "1 4 2 5 3");
        controller.finish_searches();
        for left in (0..undos).rev() {
            controller.apply(Action::Undo).unwrap();
            assert_eq!(controller.undos_to_lesson(), Some(left));
        }
        assert_eq!(controller.game().moves().len(), 1);
        assert!(controller.lesson().is_some());
        controller.apply(play("b2")).unwrap();
        assert_eq!(controller.lesson(), None);
    }
}

#[test]
fn a_new_match_clears_the_score_and_goes_back_to_the_first_opener() {
    let mut controller = classic([None, None], "1 4 2 5 3");
    controller.apply(Action::Replay).unwrap();
    controller.new_match(Rules::default(), PerMark::default());
    assert_eq!(controller.game(), &Game::default());
}

#[test]
fn a_resignation_gives_the_game_away_and_one_undo_takes_back_just_that() {
    // With a computer to move, it is still the person who gives up.
    for (levels, loser) in [([None, None], Mark::O), ([None, Some(Level::Hard)], Mark::X)] {
        let mut controller = classic(levels, "a1");
        assert_eq!(controller.apply(Action::Resign), Ok(vec![Change::Resigned(loser)]));
        assert_eq!(controller.game().score().wins(loser.opponent()), 1);
        assert_eq!(controller.apply(Action::Undo), Ok(vec![Change::ResignationUndone(loser)]));
        assert_eq!(controller.game(), classic(levels, "a1").game());
    }
    let mut computers = classic([Some(Level::Easy); 2], "");
    assert_eq!(computers.apply(Action::Resign), Err(Refusal::NobodyToResign));
}

#[test]
fn a_retry_that_comes_before_the_review_waits_for_it() {
    let mut controller = classic([None, None], "1 4 2 5 3");
    assert_eq!(controller.apply(Action::Retry), Ok(vec![]));
    controller.finish_searches();
    assert_eq!(controller.game().board().move_list(), "a1");
}

#[test]
fn a_computers_mistake_is_not_retried() {
    let mut controller = classic([None, Some(Level::Easy)], "1 4 2 5 3");
    controller.finish_searches();
    assert_eq!(controller.apply(Action::Retry), Err(Refusal::NothingToRetry));
}

#[test]
fn two_other_people_start_a_new_match_but_one_new_name_does_not() {
    let seats = |names: [&str; 2]| {
        PerMark::from_fn(|mark| Seat {
            name: names[mark as usize].parse().unwrap(),
            ..Seat::default()
        })
    };
    for (before, after, is_new) in [
        (["Ann", "Bob"], ["Cy", "Di"], true),
        (["Ann", "Bob"], ["Bob", "Ann"], true),
        (["Ann", "Bob"], ["Ann", "Di"], false),
        (["ann", "bob"], ["Ann", "Bob"], false),
        (["", "Player O"], ["Cy", "Di"], false),
    ] {
        let mut controller = classic([None, None], "b2");
        controller.seat(seats(before));
        assert_eq!(controller.needs_new_match(Rules::default(), &seats(after), true), is_new);
    }
}
