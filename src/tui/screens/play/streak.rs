//! What to suggest when three games in a row against a computer have gone the same way.

use std::collections::BTreeMap;

use crate::engine::Level;
use crate::game::{Mark, Rules, Status};
use crate::play::{Controller, Player, Seats};

const GAMES_IN_A_ROW: u64 = 3;

/// Who played a game, and how it ended.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Outcome {
    rules: Rules,
    computer: Mark,
    level: Level,
    status: Status,
}

/// By each game's number in its match, so that one that ends again replaces itself.
#[derive(Default)]
pub struct Streak(BTreeMap<u64, Outcome>);

impl Streak {
    pub fn follow(&mut self, controller: &Controller) {
        let game = controller.game();
        self.0.retain(|&number, _| number <= game.score().games());
        let opponent = Mark::BOTH.into_iter().find_map(|mark| {
            Some((mark, controller.seats()[mark].player.level()?))
                .filter(|_| controller.is_here(mark.opponent()))
        });
        if let Some((computer, level)) = opponent.filter(|_| game.is_over()) {
            self.0.insert(
                game.score().games(),
                Outcome { rules: game.rules(), computer, level, status: game.status() },
            );
        }
    }

    /// The outcome that the latest games share, while the last of them is on the board.
    fn repeated(&self, controller: &Controller) -> Option<Outcome> {
        let number = controller.game().score().games();
        let last = *self.0.get(&number).filter(|_| controller.game().is_over())?;
        (number.checked_sub(GAMES_IN_A_ROW)? + 1..number)
            .all(|it| self.0.get(&it) == Some(&last))
            .then_some(last)
    }

    /// The next level, and the seats with the computer at it.
    pub fn promotion(&self, controller: &Controller) -> Option<(Level, Seats)> {
        let Outcome { computer, level, status, .. } = self.repeated(controller)?;
        let next = Level::ALL.into_iter().skip_while(|&it| it != level).nth(1)?;
        let mut seats = controller.seats().clone();
        seats[computer].player = Player::Computer(next);
        (status == Status::Won(computer.opponent())).then_some((next, seats))
    }

    pub fn suggestion(&self, controller: &Controller) -> Option<String> {
        if let Some((next, _)) = self.promotion(controller) {
            return Some(format!("Three wins in a row! Press + to play {}.", next.name()));
        }
        let Outcome { rules, level, status, .. } = self.repeated(controller)?;
        let is_stuck = (rules, level, status) == (Rules::CLASSIC, Level::Hard, Status::Draw);
        is_stuck.then(|| "Nobody beats hard on 3x3. Try Ultimate: press s.".to_owned())
    }
}
