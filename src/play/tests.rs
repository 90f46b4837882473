use super::*;
use crate::engine::Level;
use crate::game::{Game, Mark, PerMark, Rules, Score};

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

    /// Acts as the keyboard does.
    pub fn act(&mut self, action: Action) -> Result<Vec<MatchEvent>, Refusal> {
        self.apply(self.actor_for(action)?, action)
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
    controller.act(Action::Undo).unwrap();
    assert_eq!(controller.game().moves().len(), 2);
    controller.act(Action::Redo).unwrap();
    assert_eq!(controller.game(), &before);
    assert_eq!(controller.act(Action::Redo), Err(Refusal::NothingToRedo));
}

#[test]
fn only_a_persons_move_can_be_undone() {
    for levels in [[Some(Level::Easy), None], [Some(Level::Easy); 2]] {
        assert_eq!(classic(levels, "a1").act(Action::Undo), Err(Refusal::NothingToUndo));
    }
}

#[test]
fn a_person_cannot_move_for_the_computer() {
    let mut controller = classic([None, Some(Level::Easy)], "a1");
    assert_eq!(controller.act(play("b2")), Err(Refusal::TurnOf(Mark::O)));
}

#[test]
fn a_new_match_clears_the_score_and_goes_back_to_the_first_opener() {
    let mut controller = classic([None, None], "1 4 2 5 3");
    controller.act(Action::Replay).unwrap();
    controller.new_match(Rules::default(), PerMark::default());
    assert_eq!(controller.game(), &Game::default());

    let resumed = Game::default().with_earlier_games(Score::new(PerMark::new(1, 0), 0));
    let mut controller = Controller::new(resumed, PerMark::default(), controller.seed());
    controller.new_match(Rules::default(), PerMark::default());
    assert_eq!(controller.game(), &Game::default());
}

#[test]
fn a_resignation_gives_the_game_away_and_one_undo_takes_back_just_that() {
    // With a computer to move, it is still the person who gives up.
    for (levels, loser) in [([None, None], Mark::O), ([None, Some(Level::Hard)], Mark::X)] {
        let mut controller = classic(levels, "a1");
        assert_eq!(controller.act(Action::Resign), Ok(vec![MatchEvent::Resigned(loser)]));
        assert_eq!(controller.game().score().wins(loser.opponent()), 1);
        assert_eq!(controller.act(Action::Undo), Ok(vec![MatchEvent::ResignationUndone(loser)]));
        assert_eq!(controller.game(), classic(levels, "a1").game());
    }
    let mut computers = classic([Some(Level::Easy); 2], "");
    assert_eq!(computers.act(Action::Resign), Err(Refusal::NobodyToResign));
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
