//! How a match is drawn: the board between two cards, with a few words below.

use ratatui::buffer::Buffer;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::Play;
use crate::game::{Game, Mark, Status};
use crate::play::Part::Player;
use crate::play::{MatchEvent, Sentence, sentence, words};
use crate::session::Question;
use crate::tui::screens::{Context, linked};
use crate::tui::widgets::card::Card;
use crate::tui::widgets::confetti::Confetti;
use crate::tui::widgets::grid::{Geometry, Grid};
use crate::tui::widgets::stage::Stage;
use crate::tui::widgets::text::Prose;

impl Play {
    pub(super) fn render_stage(&self, buffer: &mut Buffer, context: &Context) {
        let game = self.game();
        let stage = context.stage(game.rules());
        self.grid(context).render(stage.board.area, buffer);
        stage.render_cards(
            &Mark::BOTH.map(|mark| self.card(mark, context)),
            self.title(context),
            buffer,
        );
        if game.is_over() {
            self.render_ending(&stage, buffer, context);
        } else {
            stage.render_words(self.lines(&stage, context), buffer);
        }
    }

    pub(super) fn prose<'a>(&self, context: &'a Context) -> Prose<'a> {
        Prose::new(self.game().names(), self.game().rules(), &context.theme, context.window.width)
    }

    fn is_turn_here(&self) -> bool {
        let is_pending = self.session.link().is_some_and(|link| link.is_pending());
        self.session.controller().is_here(self.game().board().turn()) && !is_pending
    }

    fn grid<'a>(&'a self, context: &'a Context) -> Grid<'a> {
        let game = self.game();
        let board = game.board();
        let theme = &context.theme;
        let has_cursor = !game.is_over() && self.session.controller().has_person();
        let mut grid =
            if has_cursor { self.cursor.grid(board, theme) } else { Grid::new(board, theme) };
        let is_sent = self.session.link().is_some_and(|link| link.pending_move() == grid.cursor);
        grid.has_ghost = has_cursor && (self.is_turn_here() || is_sent);
        grid.moment = self.motion.moment(context.now);
        grid.notes.extend(self.hint_note(theme));
        if let (&[next], true) = (&board.destinations(self.cursor.square)[..], grid.has_ghost) {
            grid.next = Some((next, format!("{} goes here", board.turn().opponent())));
        }
        grid
    }

    fn card<'a>(&'a self, mark: Mark, context: &'a Context) -> Card<'a> {
        let controller = self.session.controller();
        let game = controller.game();
        let level = controller.seats()[mark].player.level().map(|level| level.title());
        let place = match self.session.link() {
            Some(link) => Some(linked::whereabouts(link, mark)),
            None => (controller.is_here(mark) && controller.is_computer(mark.opponent()))
                .then_some("you"),
        };
        let all_time =
            self.session.all_time().map(|score| format!("all time: {}", score.wins(mark)));
        let wins = game.score().wins(mark);
        Card {
            mark,
            name: game.name(mark),
            count: (!self.session.is_practice())
                .then_some((wins, if wins == 1 { "win" } else { "wins" })),
            about: level.into_iter().chain(place.map(str::to_owned)).collect(),
            footnote: all_time.unwrap_or_default(),
            is_lit: game.status() == Status::Turn(mark) || game.status() == Status::Won(mark),
            has_won: game.status() == Status::Won(mark),
            has_stones: Geometry::has_stones(game.rules(), &context.theme),
            theme: &context.theme,
        }
    }

    fn title(&self, context: &Context) -> Line<'static> {
        match self.game().score().draws() {
            _ if self.session.is_practice() => Line::from("Practice").bold(),
            0 => Line::default(),
            draws => Line::styled(words::count(draws, "draw"), context.theme.quiet()),
        }
    }

    /// Whose turn it is, and then the one thing that matters most.
    fn lines(&self, stage: &Stage, context: &Context) -> Vec<Line<'static>> {
        let theme = &context.theme;
        let prose = self.prose(context);
        let game = self.game();
        let board = game.board();
        let turn = prose.plain(&words::turn(board), theme.player(board.turn()).bold());
        let last_move = prose.plain(&words::last_move(board), theme.quiet());
        let notice = if !self.cursor.notice.is_empty() {
            prose.line(&self.cursor.notice.clone().then(self.standing.clone()))
        } else if self.session.question() == Some(Question::Hint) {
            Line::styled("Thinking...", theme.quiet())
        } else if !self.standing.is_empty() {
            prose.line(&self.standing)
        } else if game.is_dead() {
            prose.line(&Sentence::from(words::NOBODY_CAN_WIN).then("Press x to call it a draw."))
        } else if self.is_turn_here() {
            prose.plain(&words::sending(board, self.cursor.square), theme.quiet())
        } else {
            Line::default()
        };
        stage.arrange(turn, last_move, notice)
    }

    fn render_ending(&self, stage: &Stage, buffer: &mut Buffer, context: &Context) {
        let theme = &context.theme;
        let prose = self.prose(context);
        let controller = self.session.controller();
        let game = controller.game();
        let winner = if let Status::Won(winner) = game.status() { Some(winner) } else { None };
        let resignation =
            game.resigned().map(|mark| words::event(&MatchEvent::Resigned(mark), game));
        let notices = [
            self.cursor.notice.clone(),
            self.standing.clone(),
            self.streak.suggestion(controller).into(),
            resignation.into(),
        ];
        let notice = notices.into_iter().find(|notice| !notice.is_empty()).unwrap_or_default();

        let result = prose.plain(&words::status(controller), Style::new());
        let is_celebrated = winner.is_some_and(|winner| controller.is_here(winner));
        stage.render_ending(
            result,
            is_celebrated,
            &self.prompt.buttons(theme),
            prose.line(&notice),
            buffer,
        );
        if let (Some(winner), Some(sides), true) = (winner, stage.sides, is_celebrated) {
            let side = sides[usize::from(winner == Mark::O)];
            let confetti =
                Confetti { winner, progress: self.motion.moment(context.now).confetti, theme };
            confetti.render(side, buffer);
        }
    }
}

pub fn resigning(game: &Game, mark: Mark) -> Sentence {
    if game.is_dead() {
        return "Call it a draw? Press y.".into();
    }
    sentence!["Does ", Player(mark), " resign? Press y for yes."]
}
