//! The rules of K in a row, of which the classic game is the smallest.

use std::ops::Deref;

use super::{Board, Mark, Rules, Square, Status};

/// A board on which K in a row is played.
#[derive(Clone, Copy)]
pub(crate) struct LinesBoard<'a>(pub(super) &'a Board);

impl Deref for LinesBoard<'_> {
    type Target = Board;

    fn deref(&self) -> &Board {
        self.0
    }
}

impl LinesBoard<'_> {
    pub fn status(self) -> Status {
        if self.winning_lines().next().is_some() {
            Status::Won(self.turn().opponent())
        } else if self.moves().len() == self.rules().area() {
            Status::Draw
        } else {
            Status::Turn(self.turn())
        }
    }

    /// Each winning line, from end to end. Play stops at a line, so all hold the last move.
    pub fn winning_lines(self) -> impl Iterator<Item = Vec<Square>> {
        Rules::DIRECTIONS.into_iter().filter_map(move |(right, down)| {
            let start = self.run(*self.moves().last()?, (-right, -down)).last()?;
            let line = || self.run(start, (right, down));
            (line().count() >= self.rules().line_length().into()).then(|| line().collect())
        })
    }

    /// The squares from `start` for as long as they hold the same mark.
    fn run(self, start: Square, direction: (i8, i8)) -> impl Iterator<Item = Square> {
        let mark = self.mark_at(start);
        self.rules().ray(start, direction).take_while(move |&square| self.mark_at(square) == mark)
    }

    /// Whether `mark` has enough turns left to fill some line that the other side is not in.
    pub fn could_win(self, mark: Mark) -> bool {
        let free = self.rules().area() - self.moves().len();
        let turns = if mark == self.turn() { free.div_ceil(2) } else { free / 2 };
        self.gaps(mark).any(|gap| gap.len() <= turns)
    }

    /// The squares that would complete a line for `mark`, in reading order.
    pub fn threats(self, mark: Mark) -> Vec<Square> {
        let threats: Vec<_> = self.gaps(mark).filter(|gap| gap.len() == 1).flatten().collect();
        self.rules().squares().filter(|square| threats.contains(square)).collect()
    }

    /// The free squares of each line that holds none of the other side's marks.
    fn gaps(self, mark: Mark) -> impl Iterator<Item = Vec<Square>> {
        let is_free = move |&square: &Square| self.mark_at(square).is_none();
        let is_lost = move |square: Square| self.mark_at(square) == Some(mark.opponent());
        let open = self.rules().lines().filter(move |line| !line.clone().any(is_lost));
        open.map(move |line| line.filter(is_free).collect())
    }
}
