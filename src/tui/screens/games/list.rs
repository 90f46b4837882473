//! One pair's games on one board, with the chosen one drawn beside them.

use std::mem;

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{List, ListState};
use tui_input::InputRequest;

use super::{ROWS_PER_QUERY, day, wants_more};
use crate::game::{Mark, Status};
use crate::play::words;
use crate::session::{Session, Update};
use crate::store::games::SavedGame;
use crate::store::record::Rivalry;
use crate::store::{self, Change, Listing, Query, Which};
use crate::tui::controls::{Rows, Selection};
use crate::tui::keymap::{self, Binding, bind};
use crate::tui::screens::look_back::LookBackScreen;
use crate::tui::screens::{Context, Effect, Needs, Screen};
use crate::tui::terminal::input::Key::Char;
use crate::tui::terminal::input::{Input, Key};
use crate::tui::widgets::key_bar::KeyHint;
use crate::tui::widgets::stage::Reply;
use crate::tui::widgets::text;
use crate::tui::widgets::theme::{self, Glyphs};
use crate::tui::widgets::thumbnail::Thumbnail;

const WIDEST: u16 = 100;
/// From this width on a row has room for its date.
const ROOMY_ROW: u16 = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Command {
    LookBack,
    Continue,
    Forget,
    Close,
}

const KEYS: &[Binding<Command>] = &[
    bind(
        "v",
        &[(Char('v'), Command::LookBack), (Key::Enter, Command::LookBack)],
        "view",
        "look back at this game; Enter too",
    ),
    bind("c", &[(Char('c'), Command::Continue)], "continue", "play on in this game's match"),
    bind(
        "f",
        &[(Char('f'), Command::Forget), (Key::Edit(InputRequest::DeleteNextChar), Command::Forget)],
        "forget",
        "forget this game; y confirms",
    ),
    bind("Esc", &[(Key::Esc, Command::Close)], "back", "go back"),
];
const FORGETTING_KEYS: &[Binding<Reply>] = &[
    bind("y", &[(Char('y'), Reply::Yes)], "forget it", "forget it"),
    bind("Esc", &[(Key::Esc, Reply::No)], "keep it", "keep it; so does any other key"),
];

pub struct GameList {
    rivalry: Rivalry,
    games: Vec<SavedGame>,
    selection: Selection,
    most: u32,
    /// How many rows the scoreboard beneath has asked for.
    most_pairs: u32,
    is_forgetting: bool,
    problem: Option<String>,
}

impl GameList {
    pub fn new(rivalry: Rivalry, most_pairs: u32, session: &mut Session) -> Self {
        let (games, selection) = Default::default();
        let list = Self {
            rivalry,
            games,
            selection,
            most: ROWS_PER_QUERY,
            most_pairs,
            is_forgetting: false,
            problem: None,
        };
        list.ask(session);
        list
    }

    fn ask(&self, session: &mut Session) {
        session.store.list(Query::Games {
            pair: self.rivalry.pair.clone(),
            rules: self.rivalry.rules,
            most: self.most,
        });
    }

    fn chosen(&self) -> Option<&SavedGame> {
        self.games.get(self.selection.index)
    }

    fn obey(&mut self, command: Command, session: &mut Session) -> Option<Effect> {
        match command {
            Command::Close => return Some(Effect::Back),
            Command::LookBack => {
                return Some(Effect::open(LookBackScreen::of(self.chosen()?.game())));
            }
            Command::Continue => match session.continue_match(Which::OfGame(self.chosen()?.number))
            {
                Ok(()) => return Some(Effect::Start),
                Err(error) => self.problem = Some(words::sentence(error)),
            },
            Command::Forget => self.is_forgetting = self.chosen().is_some(),
        }
        None
    }

    /// The title, the list, the board and the caption.
    fn areas(context: &Context<'_>) -> [Rect; 4] {
        let body = context.body().centered_horizontally(Length(WIDEST));
        let title = if body.height >= 20 { 3 } else { 1 };
        let [title, middle, caption] =
            body.layout(&Layout::vertical([Length(title), Fill(1), Length(2)]));
        let [list, board] = middle.layout(&Layout::horizontal([Fill(1), Fill(1)]).spacing(1));
        [title, list, board, caption]
    }

    fn rows(&self, context: &Context<'_>) -> Rows {
        Rows { area: Self::areas(context)[1], height: 1, count: self.games.len() }
    }

    fn row(saved: &SavedGame, width: u16, glyphs: &Glyphs) -> Line<'static> {
        let game = saved.game();
        let (result, style) = match game.status() {
            Status::Won(mark) => (format!("{} won", game.name(mark)), theme::mark(mark)),
            Status::Draw => ("Draw".to_owned(), Style::new()),
            Status::Turn(_) => ("Unfinished".to_owned(), Style::new().italic()),
        };
        let (result, style) = if saved.is_taken_back {
            (format!("({result})"), theme::FAINT)
        } else {
            (result, style)
        };
        let date = if width >= ROOMY_ROW {
            format!("{:<9}", day(saved.record.played))
        } else {
            String::new()
        };
        let start = format!("{:>4}  {date}", saved.number);
        let result = text::shorten(&result, width.saturating_sub(text::width(&start) + 1), glyphs);
        Line::from(vec![Span::styled(start, theme::FAINT), Span::styled(result, style)])
    }

    fn caption(&self) -> (String, Style) {
        match (self.chosen(), &self.problem) {
            (_, Some(problem)) => (problem.clone(), theme::NOTICE),
            (Some(saved), None) if self.is_forgetting => {
                (format!("Forget game {} for good? Press y.", saved.number), theme::NOTICE)
            }
            (Some(saved), None) => {
                let length = words::count(saved.game().moves().len() as u64, "move");
                let result = store::words::result(saved);
                (
                    format!(
                        "Game {}: {result}, {length}. {} was X.",
                        saved.number,
                        saved.game().name(Mark::X)
                    ),
                    Style::new(),
                )
            }
            (None, None) => Default::default(),
        }
    }
}

impl Screen for GameList {
    fn handle(&mut self, input: &Input, context: &mut Context<'_>) -> Option<Effect> {
        self.problem = None;
        let key = if let Input::Key(key) = *input { Some(key) } else { None };
        if mem::take(&mut self.is_forgetting) {
            if keymap::find(FORGETTING_KEYS, key?)? == Reply::Yes {
                context.session.store.forget(self.games.remove(self.selection.index).number);
                self.selection.keep_within(self.games.len());
                context.session.store.list(Query::Rivalries { most: self.most_pairs });
                self.ask(context.session);
            }
            return None;
        }
        let before = self.selection.index;
        let is_clicked_again =
            self.selection.handle(input, self.rows(context)) && self.selection.index == before;
        if wants_more(&mut self.most, &self.selection) {
            self.ask(context.session);
        }
        let is_on_the_board =
            matches!(*input, Input::Click(position) if Self::areas(context)[2].contains(position));
        let clicked = (is_clicked_again || is_on_the_board).then_some(Command::LookBack);
        self.obey(key.and_then(|key| keymap::find(KEYS, key)).or(clicked)?, context.session)
    }

    fn draw(&self, frame: &mut Frame<'_>, context: &Context<'_>) {
        let ([title, list, board, caption], glyphs) = (Self::areas(context), context.glyphs);
        let Rivalry { score, names, rules, .. } = &self.rivalry;
        let heading = format!("{}; {}", words::tally(*score, names), words::board_name(*rules));
        let heading = text::Fitter { names, glyphs, columns: title.width }.fit(
            &heading,
            1,
            Style::new().bold(),
        );
        frame.render_widget(heading[0].clone().centered(), title.centered_vertically(Length(1)));

        let page = self.selection.page(self.rows(context));
        let rows = self.games[page.clone()].iter().map(|game| Self::row(game, list.width, glyphs));
        let rows = List::new(rows)
            .highlight_symbol(">")
            .highlight_style(Style::new().bold().not_dim().underlined());
        frame.render_stateful_widget(
            rows,
            list,
            &mut ListState::default().with_selected(Some(self.selection.index - page.start)),
        );
        if let Some(saved) = self.chosen() {
            frame.render_widget(Thumbnail { board: saved.game().board(), glyphs }, board);
        }
        text::centred(&[self.caption()], caption, frame.buffer_mut());
    }

    fn keys(&self, _: &Context<'_>) -> Vec<KeyHint> {
        if self.is_forgetting {
            return keymap::hints(FORGETTING_KEYS, |_| true);
        }
        let works = |command| match command {
            Command::LookBack | Command::Forget => self.chosen().is_some(),
            Command::Continue => self.chosen().is_some_and(|game| game.can_continue()),
            Command::Close => true,
        };
        [Selection::keys(), keymap::hints(KEYS, works)].concat()
    }

    fn needs(&self, _: &Context<'_>) -> Needs {
        Needs { buttons: true, rules: Some(self.rivalry.rules), ..Needs::default() }
    }

    fn follow(&mut self, update: &Update, _: &Context<'_>) -> Option<Effect> {
        let Update::Store(Change::Listed(listing)) = update else { return None };
        let own = (self.rivalry.pair.clone(), self.rivalry.rules);
        match listing {
            Listing::Games(pair, rules, games) if (pair.clone(), *rules) == own => {
                (self.games, self.is_forgetting) =
                    (games.clone(), self.is_forgetting && *games == self.games);
                self.selection.keep_within(games.len());
                return games.is_empty().then_some(Effect::Back);
            }
            Listing::Rivalries(rivalries, _) => {
                let renewed = rivalries.iter().find(|it| (it.pair.clone(), it.rules) == own);
                renewed.inspect(|renewed| self.rivalry.clone_from(renewed));
            }
            Listing::Games(..) => {}
        }
        None
    }
}
