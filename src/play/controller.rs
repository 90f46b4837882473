//! A match in play: the [`Game`], who plays each side, what they may do, and which search is due.

use super::{Action, Answer, Change, Finding, Job, Outcome, Player, Refusal, Request, Seats, Wish};
use crate::engine::{Fault, Hint, Mistake, Review};
use crate::game::{Game, Mark, MoveError, Name, Rules, Status, fold_case};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HintState {
    NotAsked,
    Wanted,
    Given(Hint),
}

/// Where the computer's choices come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed {
    pub value: u64,
    /// Whether the players chose it, and so expect it back after a break.
    pub is_given: bool,
}

impl Seed {
    pub fn given(self) -> Option<u64> {
        self.is_given.then_some(self.value)
    }
}

#[derive(Clone, Debug)]
pub struct Controller {
    game: Game,
    seats: Seats,
    seed: Seed,
    hint: HintState,
    /// Outlasts undo and redo, so that the loser can walk back to the mistake.
    review: Option<Review>,
    /// A retry was asked for before the review was ready.
    wants_retry: bool,
    request: Option<Request>,
}

impl Controller {
    pub fn new(mut game: Game, seats: Seats, seed: Seed) -> Self {
        game.set_names(seats[Mark::X].called(Mark::X), seats[Mark::O].called(Mark::O));
        let hint = HintState::NotAsked;
        Self { game, seats, seed, hint, review: None, wants_retry: false, request: None }
    }

    /// Changes the players, and keeps the game and the score.
    pub fn seat(&mut self, seats: Seats) {
        self.game.set_names(seats[Mark::X].called(Mark::X), seats[Mark::O].called(Mark::O));
        self.seats = seats;
    }

    /// One new name keeps a match, and a new board does not. Nor do two other people or another
    /// kind of player, once play has begun; until then they keep any moves from `--moves`.
    pub fn needs_new_match(&self, rules: Rules, seats: &Seats, has_begun: bool) -> bool {
        let is_replaced = |mark: Mark| seats[mark].player != self.seats[mark].player;
        let is_someone_else = |mark: Mark| {
            let (old, new) = (self.seats[mark].called(mark), seats[mark].called(mark));
            let was_unnamed = old == Name::player(mark) || old == Name::computer();
            !was_unnamed && fold_case(old.as_str()) != fold_case(new.as_str())
        };
        let has_other_players =
            Mark::BOTH.into_iter().any(is_replaced) || Mark::BOTH.into_iter().all(is_someone_else);
        rules != self.game.rules() || (has_begun && has_other_players)
    }

    /// Starts again with an empty board and no score, and the first game's opener.
    pub fn new_match(&mut self, rules: Rules, seats: Seats) {
        let opener = self.game.opener();
        let first_opener =
            if self.game.number().is_multiple_of(2) { opener.opponent() } else { opener };
        *self = Self::new(Game::new(rules, first_opener), seats, self.seed);
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn seats(&self) -> &Seats {
        &self.seats
    }

    pub fn seed(&self) -> Seed {
        self.seed
    }

    pub fn hint(&self) -> HintState {
        self.hint
    }

    pub fn request(&self) -> Option<Request> {
        self.request
    }

    /// Whether a person at this keyboard plays the side.
    pub fn is_here(&self, mark: Mark) -> bool {
        self.seats[mark].player == Player::Person
    }

    pub fn is_computer(&self, mark: Mark) -> bool {
        self.seats[mark].player.level().is_some()
    }

    pub fn has_person(&self) -> bool {
        Mark::BOTH.into_iter().any(|mark| self.is_here(mark))
    }

    /// The side that is played at another terminal.
    pub fn remote(&self) -> Option<Mark> {
        Mark::BOTH.into_iter().find(|&mark| self.seats[mark].player == Player::Remote)
    }

    /// Whom the keyboard speaks for: of two people, the one whose turn it is.
    pub fn actor(&self) -> Mark {
        let turn = self.game.board().turn();
        if !self.is_here(turn) && self.is_here(turn.opponent()) { turn.opponent() } else { turn }
    }

    /// Whether leaving now would lose moves, so that a resume command is owed.
    pub fn is_mid_game(&self) -> bool {
        !self.game.is_over() && !self.game.moves().is_empty()
    }

    /// Whether hints and values may be shown.
    pub fn allow_help(&self) -> Result<(), Refusal> {
        let is_fair = self.remote().is_none() || self.game.is_over();
        if is_fair { Ok(()) } else { Err(Refusal::NoHelpYet) }
    }

    /// Whether an action would be taken now.
    pub fn allows(&self, action: Action) -> bool {
        self.clone().apply(action).is_ok()
    }

    pub fn apply(&mut self, action: Action) -> Outcome {
        self.apply_as(self.actor(), action)
    }

    pub fn apply_as(&mut self, actor: Mark, action: Action) -> Outcome {
        let before = self.game.clone();
        let is_linked = self.remote().is_some();
        match action {
            Action::Play(square) => {
                self.require_turn(actor)?;
                self.game.play(square)?;
            }
            Action::Hint => {
                self.allow_help()?;
                self.require_turn(actor)?;
                self.hint = HintState::Wanted;
                return Ok(Vec::new());
            }
            Action::Resign if self.is_computer(actor) => return Err(Refusal::NobodyToResign),
            Action::Resign => self.game.resign(actor)?,
            Action::Undo if is_linked => return self.ask(Request { by: actor, wish: Wish::Undo }),
            Action::Replay if is_linked => {
                return self.ask(Request { by: actor, wish: Wish::Replay });
            }
            Action::Redo | Action::Retry | Action::PlayOnFrom(_) if is_linked => {
                return Err(Refusal::NeedsBothPlayers);
            }
            Action::Undo => undo(&mut self.game, |mark| self.seats[mark].player == Player::Person)?,
            Action::Redo => self.redo()?,
            Action::Retry if self.game.is_over() && self.review.is_none() => {
                self.wants_retry = true;
                return Ok(Vec::new());
            }
            Action::Retry => {
                let mistake = self.lesson().ok_or(Refusal::NothingToRetry)?.played;
                self.go_back_to(mistake.number - 1);
            }
            Action::PlayOnFrom(moves) => self.go_back_to(moves),
            Action::Replay if self.game.replay() => {}
            Action::Replay => return Err(Refusal::GameNotOver),
        }
        let keeps_review = !matches!(action, Action::Play(_) | Action::Resign | Action::Replay);
        Ok(self.settle(&before, keeps_review))
    }

    /// For an `i` that turns out to have been a column's letter.
    pub fn cancel_hint(&mut self) {
        self.hint = HintState::NotAsked;
    }

    /// Takes on the state of a match that is kept elsewhere.
    pub fn mirror(&mut self, other: &Self) -> Vec<Change> {
        let before = std::mem::replace(&mut self.game, other.game.clone());
        self.seats = other.seats.clone();
        let mut changes = Vec::new();
        if !before.is_level_with(&self.game) {
            changes = self.settle(&before, false);
        }
        if self.request != other.request {
            self.request = other.request;
            changes.extend(other.request.map(Change::Asked));
        }
        changes
    }

    pub fn with_request(self, request: Option<Request>) -> Self {
        Self { request, ..self }
    }

    /// The search that should be running now.
    pub fn due(&self) -> Option<Job> {
        let game = self.game.clone();
        match game.status() {
            Status::Turn(mark) => match self.seats[mark].player {
                Player::Computer(level) => Some(Job::Move { game, level, seed: self.seed.value }),
                Player::Person if self.hint == HintState::Wanted => {
                    Some(Job::Hint(game.board().clone()))
                }
                Player::Person | Player::Remote => None,
            },
            Status::Won(_) | Status::Draw => self.review.is_none().then_some(Job::Review(game)),
        }
    }

    /// Takes a search's answer, unless the position has changed since it was asked for.
    pub fn accept(&mut self, answer: &Answer) -> Vec<Change> {
        if self.due().as_ref() != Some(&answer.job) {
            return Vec::new();
        }
        match &answer.finding {
            Finding::Move(square) => {
                let before = self.game.clone();
                self.game.play(*square).map_or(Vec::new(), |()| self.settle(&before, false))
            }
            Finding::Hint(hint) => {
                self.hint = HintState::Given(*hint);
                vec![Change::Hinted]
            }
            Finding::Review(review) => {
                self.review = Some(review.clone());
                let retried =
                    std::mem::take(&mut self.wants_retry).then(|| self.apply(Action::Retry));
                retried.and_then(Result::ok).unwrap_or(vec![Change::Reviewed])
            }
            Finding::Values(_) | Finding::Puzzle(_) | Finding::Verdict(_) | Finding::Nothing => {
                Vec::new()
            }
        }
    }

    /// The review, while the game that it is about is on the board.
    pub fn review(&self) -> Option<&Review> {
        self.review.as_ref().filter(|_| self.game.is_over())
    }

    /// The first win that a person threw away, unless they won in the end.
    pub fn missed_win(&self, mark: Mark) -> Option<&Mistake> {
        let review = self.review.as_ref().filter(|_| !self.is_computer(mark))?;
        let has_won = review.defeat.as_ref().is_some_and(|&(loser, _)| loser != mark);
        let mistakes = review.mistakes.iter().filter(|it| it.played.mark == mark && !has_won);
        mistakes.filter(|it| it.fault == Fault::MissesWin).min_by_key(|it| !it.is_proven)
    }

    /// The mistake that a person here can try again, until undo has gone back past it.
    pub fn lesson(&self) -> Option<&Mistake> {
        let decisive = self.review.as_ref().filter(|_| self.remote().is_none())?.decisive();
        let missed = Mark::BOTH.into_iter().filter_map(|mark| self.missed_win(mark));
        let first_missed = missed.min_by_key(|mistake| mistake.played.number);
        let lesson = decisive.filter(|it| self.is_here(it.played.mark)).or(first_missed)?;
        (self.game.moves().len() + 1 >= lesson.played.number).then_some(lesson)
    }

    /// How many more undos lead to the turn on which that mistake was made.
    pub fn undos_to_lesson(&self) -> Option<usize> {
        let since = self.game.board().history().skip(self.lesson()?.played.number - 1);
        let resignation = usize::from(self.game.resigned().is_some());
        Some(since.filter(|played| self.is_here(played.mark)).count() + resignation)
    }

    fn require_turn(&self, actor: Mark) -> Result<(), Refusal> {
        match self.game.status() {
            Status::Turn(mark) if mark == actor && !self.is_computer(mark) => Ok(()),
            Status::Turn(mark) => Err(Refusal::TurnOf(mark)),
            Status::Won(_) | Status::Draw => Err(MoveError::GameOver.into()),
        }
    }

    /// Drops all that was about the position before, and says what has changed since.
    fn settle(&mut self, before: &Game, keeps_review: bool) -> Vec<Change> {
        (self.hint, self.request, self.wants_retry) = (HintState::NotAsked, None, false);
        self.review.take_if(|_| !keeps_review);
        Change::between(before, &self.game)
    }

    /// Makes a request, or grants the other side's for the same thing.
    fn ask(&mut self, asked: Request) -> Outcome {
        let standing = self.request.filter(|standing| standing.wish == asked.wish);
        let (asker, mut game) = (standing.unwrap_or(asked).by, self.game.clone());
        match asked.wish {
            Wish::Undo => undo(&mut game, |mark| mark == asker)?,
            Wish::Replay if game.replay() => {}
            Wish::Replay => return Err(Refusal::GameNotOver),
        }
        if asker != asked.by {
            let before = std::mem::replace(&mut self.game, game);
            return Ok(self.settle(&before, false));
        }
        self.request = Some(asked);
        Ok(Vec::from_iter(standing.is_none().then_some(Change::Asked(asked))))
    }

    fn redo(&mut self) -> Result<(), Refusal> {
        self.game.redo().ok_or(Refusal::NothingToRedo)?;
        if self.is_computer(self.game.board().turn()) {
            self.game.redo();
        }
        Ok(())
    }

    fn go_back_to(&mut self, moves: usize) {
        self.game.take_back_resignation();
        while self.game.moves().len() > moves {
            self.game.undo();
        }
    }
}

/// Takes back a resignation, or else goes back to the last turn of a side that `wants` it: a
/// computer would only play an undone move again.
fn undo(game: &mut Game, wants: impl Fn(Mark) -> bool) -> Result<(), Refusal> {
    if game.take_back_resignation().is_none() {
        let last = game.board().history().rfind(|played| wants(played.mark));
        let number = last.ok_or(Refusal::NothingToUndo)?.number;
        while game.moves().len() >= number {
            game.undo();
        }
    }
    Ok(())
}
