use std::ops::ControlFlow::Continue;

use super::*;
use crate::engine::Level;
use crate::play::tests::{classic, play};

impl Session {
    /// A match that has begun, with every search that is due finished.
    pub fn example(controller: Controller) -> Self {
        let mut session = Self::new(controller);
        session.begin().unwrap();
        session.finish_searches();
        session
    }

    pub fn finish_searches(&mut self) {
        while let Some(job) = self.jobs().pop() {
            self.accept(&job, job.finish()).unwrap();
        }
    }

    pub fn moves(&self) -> String {
        self.controller.game().board().move_list()
    }
}

impl Job {
    pub fn finish(&self) -> Answer {
        self.run(&mut |_| Continue(()), &mut drop).unwrap()
    }
}

fn act(session: &mut Session, action: Action) {
    session.apply(GameCommand::Act(action)).unwrap();
}

const RETRY: GameCommand = GameCommand::Ask(coach::Question::Retry);

#[test]
fn an_answer_for_another_position_is_dropped() {
    let mut session = Session::example(classic([None, Some(Level::Hard)], ""));
    act(&mut session, play("a1"));
    assert_eq!(session.apply(GameCommand::Hint), Err(Refusal::TurnOf(Mark::O)));
    let stale = session.jobs().remove(0);
    act(&mut session, Action::Undo);
    act(&mut session, play("c3"));
    session.accept(&stale, stale.finish()).unwrap();
    assert_eq!(session.moves(), "c3");
}

#[test]
fn hints_and_undos_do_not_change_what_a_seed_plays() {
    let moves_after = |commands: &[GameCommand]| {
        let mut session = Session::example(classic([None, Some(Level::Easy)], ""));
        for &command in commands {
            session.apply(command).unwrap();
            session.finish_searches();
        }
        session.moves()
    };
    let [a1, undo, b2] = [play("a1"), Action::Undo, play("b2")].map(GameCommand::Act);
    assert_eq!(moves_after(&[GameCommand::Hint, a1, undo, b2]), moves_after(&[b2]));
}

#[test]
fn the_review_counts_down_the_undos_to_the_mistake() {
    for (levels, undos) in [([None, None], 4), ([Some(Level::Hard), None], 2)] {
        let mut session = Session::example(classic(levels, "1 4 2 5 3"));
        for left in (0..undos).rev() {
            act(&mut session, Action::Undo);
            assert_eq!(session.coach.undos_to_lesson(&session.controller), Some(left));
        }
        assert_eq!(session.moves(), "a1");
        act(&mut session, play("b2"));
        assert_eq!(session.coach.lesson(&session.controller), None);
    }
}

#[test]
fn a_retry_that_comes_before_the_review_waits_for_it() {
    let mut session = Session::example(classic([None, None], "1 4 2 5"));
    act(&mut session, play("3"));
    session.apply(RETRY).unwrap();
    session.finish_searches();
    assert_eq!(session.moves(), "a1");
}

#[test]
fn a_computers_mistake_is_not_retried() {
    let mut session = Session::example(classic([None, Some(Level::Easy)], "1 4 2 5 3"));
    assert!(session.apply(RETRY).is_err_and(|it| it.to_string().contains("no mistake")));
}
