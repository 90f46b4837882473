//! Everything that thinks: the solver, the computer's levels, and the coach.
//!
//! There is no I/O, clock, thread or ambient randomness here. Budgets count nodes, so the same
//! question always gets the same answer.
//!
//! From the bottom up: `position` and `threats` see the board as a set of lines; `proof` searches
//! it, helped by `blocking`; `solver` and `analysis` turn those searches into values; `guess` plays
//! on where they prove nothing; `endgame` knows everything about the last few squares; `levels`
//! and `coach` choose.

mod analysis;
mod bits;
mod blocking;
mod coach;
mod endgame;
mod guess;
mod levels;
mod meter;
mod position;
mod proof;
mod solver;
mod table;
#[cfg(test)]
mod tests;
mod threats;

pub use solver::{Solution, Value, solve};

pub(crate) use analysis::{Analysis, analyse};
pub(crate) use coach::{Hint, Mistake, Review, Tactic, hint, review};
pub(crate) use levels::{Level, computer_move};
pub(crate) use meter::KeepGoing;
