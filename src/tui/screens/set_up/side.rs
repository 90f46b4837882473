//! One side of the match to come: a person with a name, or the computer at a level.

use crate::engine::Level;
use crate::game::{Name, NameError};
use crate::play::{Player, Seat};
use crate::tui::controls::TextField;
use crate::tui::terminal::input::{Direction, Input, Key};

pub struct Side {
    /// A person's name. It is kept while the computer has the side, in case it is given back.
    pub name: TextField,
    pub player: Player,
    /// A computer's name, if a flag gave it one.
    computer_name: Name,
}

impl Side {
    pub fn new(seat: &Seat) -> Self {
        let (name, computer_name) = match seat.player {
            Player::Computer(_) => (Name::default(), seat.name.clone()),
            Player::Person | Player::Remote => (seat.name.clone(), Name::default()),
        };
        Self { name: TextField::for_name(&name), player: seat.player, computer_name }
    }

    pub fn seat(&self) -> Seat {
        let name = if self.player.level().is_some() {
            self.computer_name.clone()
        } else {
            self.name.name()
        };
        Seat { name, player: self.player }
    }

    /// Whether an input is for the name. Left and Right are, until the caret can go no further.
    pub fn takes(&self, input: &Input) -> bool {
        match *input {
            Input::Key(Key::Arrow(direction @ (Direction::Left | Direction::Right))) => {
                self.player.level().is_none() && self.name.can_move(direction)
            }
            Input::Key(Key::Char(_) | Key::Edit(_)) | Input::Paste(_) => true,
            Input::Key(_) | Input::Click(_) | Input::Wheel(_) => false,
        }
    }

    /// Typing a name makes the side a person's.
    pub fn edit(&mut self, input: &Input) -> Result<(), NameError> {
        if self.player.level().is_some() {
            self.player = Player::Person;
            self.name.is_selected = true;
        }
        self.name.handle(input)
    }

    /// Steps along the scale from a person to the strongest computer.
    pub fn change_player(&mut self, step: isize) {
        let players: Vec<Player> =
            [Player::Person].into_iter().chain(Level::ALL.map(Player::Computer)).collect();
        let index = players.iter().position(|&player| player == self.player).unwrap_or(0);
        self.player = players[index.saturating_add_signed(step).min(players.len() - 1)];
    }
}
