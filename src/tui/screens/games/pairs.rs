//! The scoreboard: a row for each pair of players and board.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Row, Table, TableState};
use unicode_segmentation::UnicodeSegmentation;

use super::list::GameList;
use super::{ROWS_PER_QUERY, day, wants_more};
use crate::game::{Mark, PerMark, Status, fold_name};
use crate::play::words;
use crate::session::{Session, Update};
use crate::store::record::Rivalry;
use crate::store::{Change, Listing, Query};
use crate::tui::controls::{Rows, Selection};
use crate::tui::keymap::{self, Binding, bind};
use crate::tui::screens::{Context, Effect, Needs, Screen};
use crate::tui::terminal::input::{Input, Key};
use crate::tui::widgets::key_bar::KeyHint;
use crate::tui::widgets::text;
use crate::tui::widgets::theme::{self, Glyphs};

const WIDEST: u16 = 100;
/// From this width on there is room for the draws and the date.
const ROOMY: u16 = 70;
const RESULTS_SHOWN: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Command {
    Open,
    Close,
}

const KEYS: &[Binding<Command>] = &[
    bind(
        "Enter",
        &[(Key::Enter, Command::Open), (Key::Char(' '), Command::Open)],
        "their games",
        "see this pair's games; a click too",
    ),
    bind("Esc", &[(Key::Esc, Command::Close)], "back", "go back"),
];

pub struct Pairs {
    /// It is `None` until they have been read.
    rivalries: Option<Vec<Rivalry>>,
    problems: Vec<String>,
    selection: Selection,
    most: u32,
}

impl Pairs {
    pub fn new(session: &mut Session) -> Self {
        session.store.list(Query::Rivalries { most: ROWS_PER_QUERY });
        Self {
            rivalries: None,
            problems: Vec::new(),
            selection: Selection::default(),
            most: ROWS_PER_QUERY,
        }
    }

    fn rivalries(&self) -> &[Rivalry] {
        self.rivalries.as_deref().unwrap_or_default()
    }

    /// The title, the table and the footnote.
    fn areas(&self, context: &Context<'_>) -> [Rect; 3] {
        let body = context.body().centered_horizontally(Length(WIDEST));
        let title = if body.height >= 20 { 3 } else { 1 };
        let problems = text::wrap(&self.problems.join(" "), body.width).len().min(3) as u16;
        body.layout(&Layout::vertical([Length(title), Fill(1), Length(problems.max(2))]))
    }

    fn rows(&self, context: &Context<'_>) -> Rows {
        let [_, table, _] = self.areas(context);
        let height = if table.height >= 16 { 2 } else { 1 };
        Rows {
            area: Rect { y: table.y + height, height: table.height - height, ..table },
            height,
            count: self.rivalries().len(),
        }
    }
}

impl Screen for Pairs {
    fn handle(&mut self, input: &Input, context: &mut Context<'_>) -> Option<Effect> {
        let is_clicked = self.selection.handle(input, self.rows(context));
        if wants_more(&mut self.most, &self.selection) {
            context.session.store.list(Query::Rivalries { most: self.most });
        }
        let command = if let Input::Key(key) = *input { keymap::find(KEYS, key) } else { None };
        match command.or(is_clicked.then_some(Command::Open))? {
            Command::Open => {
                let rivalry = self.rivalries().get(self.selection.index)?.clone();
                Some(Effect::open(GameList::new(rivalry, self.most, context.session)))
            }
            Command::Close => Some(Effect::Back),
        }
    }

    fn draw(&self, frame: &mut Frame<'_>, context: &Context<'_>) {
        let ([title, area, foot], rows) = (self.areas(context), self.rows(context));
        let page = self.selection.page(rows);
        let heading = if page.end < rows.count { "Games (more below)" } else { "Games" };
        frame.render_widget(
            Line::from(heading).bold().centered(),
            title.centered_vertically(Length(1)),
        );
        let footnote = match self.problems.join(" ") {
            problems if !problems.is_empty() => problems,
            _ => self.rivalries().get(self.selection.index).map(latest_winners).unwrap_or_default(),
        };
        text::centred(&[(footnote, theme::FAINT)], foot, frame.buffer_mut());
        if page.is_empty() {
            let words = if self.rivalries.is_some() {
                "No games yet. Every game that you play will be here."
            } else {
                ""
            };
            return text::centred(&[(words.to_owned(), Style::new())], area, frame.buffer_mut());
        }

        let columns = Columns::new(area.width, context.glyphs);
        let shown =
            self.rivalries()[page.clone()].iter().map(|it| columns.row(it).height(rows.height));
        let table = Table::new(shown, columns.widths())
            .header(columns.header().style(theme::FAINT).height(rows.height))
            .highlight_symbol(Span::raw(">").bold());
        let mut state = TableState::new().with_selected(self.selection.index - page.start);
        frame.render_stateful_widget(
            table,
            Rect { height: area.height + rows.height - 1, ..area },
            &mut state,
        );
        let chosen = rows.area.y + (self.selection.index - page.start) as u16 * rows.height;
        frame.buffer_mut().set_style(
            Rect { y: chosen, height: 1, ..area },
            Style::new().bold().not_dim().underlined(),
        );
    }

    fn keys(&self, _: &Context<'_>) -> Vec<KeyHint> {
        let works = |command| command == Command::Close || !self.rivalries().is_empty();
        [Selection::keys(), keymap::hints(KEYS, works)].concat()
    }

    fn needs(&self, _: &Context<'_>) -> Needs {
        Needs { buttons: true, ..Needs::default() }
    }

    fn follow(&mut self, update: &Update, _: &Context<'_>) -> Option<Effect> {
        if let Update::Store(Change::Listed(Listing::Rivalries(rivalries, problems))) = update {
            (self.rivalries, self.problems) = (Some(rivalries.clone()), problems.clone());
            self.selection.keep_within(rivalries.len());
        }
        None
    }
}

/// The table's columns in a window of some width. The leader is on the left, in X's colour.
struct Columns<'a> {
    is_roomy: bool,
    name_width: u16,
    glyphs: &'a Glyphs,
}

impl<'a> Columns<'a> {
    const BAR: u64 = 6;

    fn new(width: u16, glyphs: &'a Glyphs) -> Self {
        let is_roomy = width >= ROOMY;
        let others = if is_roomy { 50 } else { 22 };
        Self { is_roomy, name_width: (width.saturating_sub(others) / 2).max(3), glyphs }
    }

    fn widths(&self) -> Vec<Constraint> {
        let name = self.name_width;
        let widths: &[u16] =
            if self.is_roomy { &[name, 14, name, 6, 8, 9, 6] } else { &[name, 7, name, 6, 4] };
        widths.iter().copied().map(Length).collect()
    }

    fn header(&self) -> Row<'static> {
        let (wins, blank) = (Line::from("wins").centered(), Line::default);
        Row::new(match self.is_roomy {
            true => vec![
                blank(),
                wins,
                blank(),
                Line::from("draws"),
                "board".into(),
                "last won".into(),
                "played".into(),
            ],
            false => vec![blank(), wins, blank(), "board".into(), "last".into()],
        })
    }

    fn row(&self, rivalry: &Rivalry) -> Row<'static> {
        let name = |mark: Mark| {
            let name = rivalry.names[mark].as_str();
            // Where a computer's name does not fit, its level says more.
            let level =
                name.strip_prefix("Computer ").filter(|_| text::width(name) > self.name_width);
            Line::styled(
                text::shorten(level.unwrap_or(name), self.name_width, self.glyphs),
                theme::mark(mark),
            )
        };
        let board = |width: u16| {
            Line::from(text::shorten(&words::board_name(rivalry.rules), width, self.glyphs))
        };
        let [left, right] = Mark::BOTH.map(|mark| rivalry.score.wins(mark));
        let mut score =
            vec![Span::raw(format!("{left:>3}")).bold(), Span::raw(format!("{right:<3}")).bold()];
        let mut cells = vec![name(Mark::X).right_aligned()];
        if self.is_roomy {
            score.splice(1..1, self.bar(rivalry));
            let draws = Line::from(rivalry.score.draws().to_string()).centered();
            let played = Line::styled(day(rivalry.latest), theme::FAINT);
            cells.extend([
                Line::from(score),
                name(Mark::O),
                draws,
                board(8),
                winners(rivalry, " "),
                played,
            ]);
        } else {
            score.insert(1, Span::raw("-"));
            cells.extend([Line::from(score), name(Mark::O), board(6), winners(rivalry, "")]);
        }
        Row::new(cells)
    }

    /// A tug of war, which each side fills by its share of the wins.
    fn bar(&self, rivalry: &Rivalry) -> [Span<'static>; 4] {
        let [left, right] = Mark::BOTH.map(|mark| rivalry.score.wins(mark));
        let (ours, theirs) = if self.glyphs.has_half_blocks { ("■", "□") } else { ("#", "-") };
        let Some(share) = (Self::BAR * left + (left + right) / 2).checked_div(left + right) else {
            return [
                " ".into(),
                Span::styled(self.glyphs.empty_square.repeat(Self::BAR as usize), theme::FAINT),
                "".into(),
                " ".into(),
            ];
        };
        let part = |symbol: &str, length: u64, mark: Mark| {
            Span::styled(symbol.repeat(length as usize), theme::mark(mark))
        };
        [
            " ".into(),
            part(ours, share, Mark::X),
            part(theirs, Self::BAR - share, Mark::O),
            " ".into(),
        ]
    }
}

/// The initials of the latest winners, with the newest last and `=` for a draw.
fn winners(rivalry: &Rivalry, gap: &'static str) -> Line<'static> {
    let mut initials = PerMark::from_fn(|mark| {
        rivalry.names[mark].graphemes(true).next().unwrap_or_default().to_uppercase()
    });
    // Where initials would not tell them apart, an arrow points to the winner's side.
    if fold_name(&initials[Mark::X]) == fold_name(&initials[Mark::O])
        || Mark::BOTH.iter().any(|&it| text::width(&initials[it]) != 1)
    {
        initials = PerMark::new("<".to_owned(), ">".to_owned());
    }
    let latest = &rivalry.results[rivalry.results.len().saturating_sub(RESULTS_SHOWN)..];
    let sign = |&status: &Status| match status {
        Status::Won(mark) => Span::styled(initials[mark].clone(), theme::mark(mark)),
        Status::Draw | Status::Turn(_) => Span::raw("="),
    };
    latest.iter().flat_map(|result| [sign(result), gap.into()]).collect()
}

/// The same results in words, for the chosen pair.
fn latest_winners(rivalry: &Rivalry) -> String {
    let latest = &rivalry.results[rivalry.results.len().saturating_sub(RESULTS_SHOWN)..];
    let winners = latest.iter().map(|&status| match status {
        Status::Won(mark) => rivalry.names[mark].split(" (").next().unwrap_or_default(),
        Status::Draw | Status::Turn(_) => "a draw",
    });
    match latest {
        [] => "No game has been finished yet.".to_owned(),
        _ => format!("Last won by {}.", words::list(winners)),
    }
}
