//! A board with words round it. A screen describes a [`Scene`], and the stage fits it to the window.

mod layout;

pub use layout::{SMALLEST_WINDOW, smallest};

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Clear, Widget};

use super::grid::{Grid, Picture};
use super::panels::{Card, CardView, MoveList};
use super::text::{self, Fitter};
use super::theme::{self, Glyphs};
use crate::game::{Mark, Names, PerMark, Square, Status};
use layout::Areas;

const BUTTONS: [(Reply, &str); 2] = [(Reply::Yes, "Yes"), (Reply::No, "No")];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Yes,
    No,
}

/// All that there is to show.
pub struct Scene<'a> {
    pub picture: Picture<'a>,
    pub status: Status,
    /// Where these are in the words, they may be shortened to fit.
    pub names: Names,
    pub words: Words,
    pub cards: Option<PerMark<Card>>,
    pub moves: Option<MoveList<'a>>,
    /// A question, and the answer that is chosen.
    pub question: Option<(&'static str, Reply)>,
}

/// From the words that are always shown to the first that give way. Any may be empty.
#[derive(Default)]
pub struct Words {
    pub headline: String,
    pub notice: String,
    /// It goes beside the board if there is room, and otherwise under it.
    pub advice: String,
    /// A quiet line under the board, which says how to read it.
    pub legend: String,
    pub last_move: String,
    /// It is left out while the cards show it.
    pub score: String,
    pub aside: String,
    /// Quiet words beside the board, while there is no advice.
    pub tip: String,
}

impl Words {
    /// Those that are cut short where they do not fit, and never left out.
    pub fn urgent(&self) -> String {
        format!("{}\n{}", self.notice, self.advice).trim().to_owned()
    }
}

/// What a click is on.
pub enum Target {
    Square(Square),
    Button(Reply),
}

/// One frame, laid out. A click is matched against the same layout that was drawn.
pub struct Stage<'a> {
    scene: &'a Scene<'a>,
    fitter: Fitter<'a>,
    areas: Areas,
    headline: Vec<Line<'static>>,
    /// What is said under the board, down to the question.
    caption: Vec<Line<'static>>,
}

impl<'a> Stage<'a> {
    pub fn new(scene: &'a Scene<'a>, glyphs: &'a Glyphs, area: Rect) -> Self {
        let fitter = Fitter { names: &scene.names, glyphs, columns: area.width };
        let headline = headline(scene, fitter);
        let mut advice = fitter.fit(&scene.words.advice, 2, Style::new());
        advice.retain(|line| line.width() > 0);
        let advice_rows = advice.len() as u16 + u16::from(scene.question.is_some());
        let areas =
            Areas::new(area, scene.picture.board.rules(), headline.len() as u16, advice_rows);

        let mut urgent = fitter.fit(&scene.words.notice, 1, theme::NOTICE);
        if !areas.advice_is_beside {
            urgent.extend(advice);
        }
        let caption = caption(scene, fitter, &areas, urgent);
        Self { scene, fitter, areas, headline, caption }
    }

    pub fn target_at(&self, position: Position) -> Option<Target> {
        let Some((question, _)) = self.scene.question else {
            return self.areas.board.square_at(position).map(Target::Square);
        };
        let [_, buttons @ ..] = self.question_areas(question);
        let clicked = buttons.into_iter().zip(BUTTONS).find(|(area, _)| area.contains(position));
        clicked.map(|(_, (reply, _))| Target::Button(reply))
    }

    /// Where the question and each of its buttons go.
    fn question_areas(&self, question: &str) -> [Rect; 3] {
        let caption = self.areas.caption;
        let row = Rect { y: caption.y + self.caption.len() as u16, height: 1, ..caption };
        let padding = if row.width < 40 { 2 } else { 4 };
        let [yes, no] = BUTTONS.map(|(_, label)| text::width(label) + padding);
        let widths = [text::width(question) + padding / 2 - 1, yes, no];
        row.layout(&Layout::horizontal(widths.map(Length)).flex(Flex::Center).spacing(1))
    }

    fn render_side(&self, mark: Mark, mut area: Rect, buffer: &mut Buffer) {
        let (Scene { cards, moves, words, status, .. }, glyphs) = (self.scene, self.fitter.glyphs);
        if let Some(cards) = cards {
            let [top, below] =
                area.layout(&Layout::vertical([Length(CardView::HEIGHT), Fill(1)]).spacing(1));
            let stone = self.areas.board.stone(mark, glyphs);
            CardView { card: &cards[mark], mark, status: *status, stone, glyphs }
                .render(top, buffer);
            area = below;
        }
        match mark {
            Mark::X => moves.iter().for_each(|moves| moves.clone().render(area, buffer)),
            Mark::O if !self.areas.advice_is_beside => {}
            Mark::O => {
                let fitter = Fitter { columns: area.width, ..self.fitter };
                let mut lines = fitter.fit(&words.advice, area.height, Style::new());
                if lines.is_empty() {
                    lines = fitter.fit(&words.tip, area.height, theme::FAINT);
                } else if lines.len() > area.height.into() {
                    lines.retain(|line| line.width() > 0);
                }
                Text::from(fitter.cut(lines, area.height.into())).render(area, buffer);
            }
        }
    }
}

impl Widget for Stage<'_> {
    fn render(self, _: Rect, buffer: &mut Buffer) {
        let (scene, areas) = (self.scene, &self.areas);
        Grid { picture: &scene.picture, scale: areas.board.scale, glyphs: self.fitter.glyphs }
            .render(areas.board.area, buffer);
        if let Some(sides) = areas.sides {
            Mark::BOTH.into_iter().for_each(|mark| self.render_side(mark, sides[mark], buffer));
        }
        if self.caption.len() + usize::from(scene.question.is_some()) > areas.caption.height.into()
        {
            Clear.render(areas.key_bar, buffer);
        }
        if let Some((question, chosen)) = scene.question {
            let [label, buttons @ ..] = self.question_areas(question);
            question.bold().render(label, buffer);
            for (area, (reply, label)) in buttons.into_iter().zip(BUTTONS) {
                text::button(label, area.width, reply == chosen).render(area, buffer);
            }
        }
        Text::from(self.headline).centered().render(areas.headline, buffer);
        Text::from(self.caption).centered().render(areas.caption.union(areas.key_bar), buffer);
    }
}

/// Whose turn it is, or the result as a banner.
fn headline(scene: &Scene<'_>, fitter: Fitter<'_>) -> Vec<Line<'static>> {
    let banner = theme::NOTICE.reversed();
    let (style, ends) = match scene.status {
        Status::Turn(mark) => (theme::mark(mark).bold(), Style::new()),
        Status::Won(_) => (banner, theme::WIN.reversed()),
        Status::Draw => (banner, banner),
    };
    let mut lines = fitter.fit(&scene.words.headline, 1, style);
    if let [line] = lines.as_mut_slice()
        && line.width() + 8 <= fitter.columns.into()
    {
        let padding = [Span::styled("  ", ends), Span::styled("  ", style)];
        line.spans.splice(..0, padding.clone());
        line.spans.extend(padding.into_iter().rev());
    }
    lines
}

/// The `urgent` lines, which may take the key bar's row, with the rest round them if rows are left.
fn caption(
    scene: &Scene<'_>,
    fitter: Fitter<'_>,
    areas: &Areas,
    urgent: Vec<Line<'static>>,
) -> Vec<Line<'static>> {
    let is_over = scene.question.is_some();
    let rows = usize::from(areas.caption.height + 1 - u16::from(is_over));
    let mut lines = fitter.cut(urgent, rows);
    let words = &scene.words;

    let legend = fitter.fit(&words.legend, 1, theme::FAINT);
    // Beside a notice, the last move matters more.
    if lines.len() + legend.len() < rows && (lines.is_empty() || rows > 3) {
        lines.extend(legend);
    }
    let last_move = fitter.fit(&words.last_move, 1, Style::new());
    let score = if areas.sides.is_some() && scene.cards.is_some() {
        Vec::new()
    } else {
        fitter.fit(&words.score, 1, theme::FAINT)
    };
    // Once the game is over, the score matters more than the last move or the keys.
    let kept_for_score = if is_over { score.len() } else { 0 };
    if lines.len() + last_move.len() + kept_for_score < rows {
        lines.splice(..0, last_move);
    }
    if lines.len() + score.len() < rows + usize::from(is_over) {
        lines.extend(score);
    }
    let aside = fitter.fit(&words.aside, 1, theme::FAINT);
    if lines.len() + aside.len() < rows {
        lines.extend(aside);
    }
    lines
}
