//! Motion is a function from the time since a move to a [`Moment`]. It holds nothing of the game.

use std::time::{Duration, Instant};

use crate::game::{Game, Status};

/// When each part begins and ends, in seconds after the move.
const MARK: (f32, f32) = (0.0, 0.15);
const SMALL_BOARD: (f32, f32) = (0.3, 0.5);
const STRIKE: (f32, f32) = (0.2, 0.5);
const CONFETTI: (f32, f32) = (0.5, 1.45);
/// A frame that a slow terminal has no time for is never drawn, since the next is a later moment.
const FRAME: Duration = Duration::from_millis(40);

/// How far each part has come, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    pub mark: f32,
    /// The large mark on a small board that the move has won.
    pub small_board: f32,
    pub strike: f32,
    pub confetti: f32,
}

impl Moment {
    pub const STILL: Self = Self { mark: 1.0, small_board: 1.0, strike: 1.0, confetti: 1.0 };

    pub fn after(elapsed: Duration) -> Self {
        let progress = |(start, end): (f32, f32)| {
            ((elapsed.as_secs_f32() - start) / (end - start)).clamp(0.0, 1.0)
        };
        Self {
            // The first frame already shows that the key was taken.
            mark: progress(MARK).max(0.2),
            small_board: progress(SMALL_BOARD),
            strike: progress(STRIKE),
            confetti: progress(CONFETTI),
        }
    }
}

/// The clock of the last move's motion. The default stands still.
#[derive(Clone, Copy, Default)]
pub struct Motion(Option<(Instant, Instant)>);

impl Motion {
    /// The motion of the move that has just been made in `game`.
    pub fn of_move(game: &Game, now: Instant) -> Self {
        let board = game.board();
        let takes_board = board.last_move().and_then(|last| board.owner(last.square.board()));
        let (_, length) = match game.status() {
            Status::Won(_) => CONFETTI,
            _ if takes_board.is_some() => SMALL_BOARD,
            Status::Turn(_) | Status::Draw => MARK,
        };
        Self(Some((now, now + Duration::from_secs_f32(length))))
    }

    pub fn moment(self, now: Instant) -> Moment {
        match self.0 {
            Some((start, end)) if now < end => Moment::after(now.saturating_duration_since(start)),
            _ => Moment::STILL,
        }
    }

    /// When the next frame is due. Once nothing moves, nothing wakes.
    pub fn next_frame(self, now: Instant) -> Option<Instant> {
        let (_, end) = self.0?;
        (now < end).then(|| end.min(now + FRAME))
    }
}
