use super::*;
use crate::game::Mark;
use crate::play::Player;
use crate::play::tests::classic;
use crate::tui::widgets::theme::UNICODE;

#[test]
fn the_bell_rings_only_after_a_long_wait_for_another_terminal() {
    let rings = |player, seconds| {
        let mut controller = classic([None, None], "a1");
        let mut seats = controller.seats().clone();
        seats[Mark::X].player = player;
        controller.seat(seats);
        let moved = Change::Played(controller.game().board().last_move().unwrap());
        let (mut session, now) = (Session::new(controller), Instant::now());
        let mut context =
            Context { session: &mut session, glyphs: &UNICODE, area: Default::default(), now };
        let mut play = Play::new(&context);
        context.now += Duration::from_secs(seconds);
        matches!(play.follow(&Update::Match(vec![moved]), &context), Some(Effect::Ring))
    };
    let cases = [(Player::Remote, 9), (Player::Remote, 1), (Player::Person, 9)];
    assert_eq!(cases.map(|(player, seconds)| rings(player, seconds)), [true, false, false]);
}
