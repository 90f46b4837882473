use super::*;
use crate::engine::Level;
use crate::game::Mark;
use crate::play::tests::{classic, play};
use crate::runtime::inbox;

impl Session {
    fn finish_searches(&mut self) {
        while self.is_busy() {
            self.search(true).unwrap();
            if self.poll(true).unwrap().is_empty() {
                inbox::sleep(None);
            }
        }
    }

    fn moves(&self) -> String {
        self.controller.game().board().move_list()
    }
}

#[test]
fn an_answer_for_another_position_is_dropped() {
    let mut session =
        Session::practice(classic([None, Some(Level::Hard)], "a1 b2 c3 b1"), Coach::default());
    session.act(play("b3")).unwrap();
    assert_eq!(session.ask(Question::Hint), Err(Refusal::TurnOf(Mark::O)));
    session.search(true).unwrap();
    inbox::sleep(None);
    session.act(Action::Undo).unwrap();
    session.act(play("a2")).unwrap();
    session.finish_searches();
    assert_eq!(session.moves(), "a1 b2 c3 b1 a2 b3");
}

#[test]
fn hints_and_undos_do_not_change_what_a_seed_plays() {
    let moves_after = |actions: &[Action]| {
        let mut session =
            Session::practice(classic([None, Some(Level::Easy)], ""), Coach::default());
        for &action in actions {
            session.act(action).unwrap();
            session.finish_searches();
            session.ask(Question::Hint).unwrap();
            session.finish_searches();
        }
        session.moves()
    };
    assert_eq!(moves_after(&[play("a1"), Action::Undo, play("b2")]), moves_after(&[play("b2")]));
}

#[test]
fn only_a_persons_mistake_is_a_lesson() {
    for (level, lesson) in [(None, Some(2)), (Some(Level::Easy), None)] {
        let mut session = Session::practice(classic([None, level], "1 4 2 5 3"), Coach::default());
        session.ask(Question::Retry).unwrap();
        session.finish_searches();
        assert_eq!(session.coach.lesson(&session.controller).map(|it| it.played.number), lesson);
    }
}
