//! A board with words round it. A screen describes a [`Scene`], and the stage fits it to the window.

mod layout;
mod panels;

pub use layout::smallest;
pub use panels::MoveList;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use crate::game::{Board, Mark, Names, Status};
use crate::play::words;
use crate::session::Session;
use crate::tui::keymap::{Reply, Target};
use crate::tui::widgets::grid::{Grid, Picture};
use crate::tui::widgets::text::{
    Fitter, {self},
};
use crate::tui::widgets::theme::{
    Glyphs, {self},
};
use layout::Areas;
use panels::Card;

pub const ULTIMATE_TIP: &str = "Play inside the heavy frame.\n\nYour box picks their board: the \
    one with double lines.\n\nThree boards in a row win.";

const BUTTONS: [(Reply, &str); 2] = [(Reply::Yes, "Yes"), (Reply::No, "No")];

/// The places for words, from the one that is always shown to the first that gives way.
#[derive(Clone, Copy)]
pub enum Slot {
    Headline,
    Notice,
    /// Beside the board if there is room, and otherwise under it.
    Coach,
    /// A quiet line under the board, which says how to read it.
    Legend,
    LastMove,
    /// Unless the cards show it.
    Score,
    Aside,
    /// Quiet words beside the board, while the coach has none.
    Tip,
}

pub trait Scene {
    fn board(&self) -> &Board;

    fn names(&self) -> &Names;

    fn status(&self) -> Status;

    fn picture(&self) -> Picture<'_>;

    /// The words for a slot, which may be none. `names` may have been shortened to fit.
    fn say(&self, slot: Slot, names: &Names) -> String;

    /// Whose cards stand beside the board.
    fn players(&self) -> Option<&Session>;

    fn moves(&self) -> MoveList<'_>;

    /// The chosen answer, while `Play again?` is asked.
    fn again(&self) -> Option<Reply> {
        None
    }

    fn key_bar(&self, width: u16) -> Line<'static>;
}

/// The last move in words, or before the first what the game is about.
pub fn last_move(board: &Board, names: &Names) -> String {
    match board.last_move() {
        Some(played) => words::played(board, played, names).replace('\n', ". "),
        None => format!("{}.", words::how_to_win(board.rules())),
    }
}

/// On Ultimate, where a move at the cursor would send the other side.
pub fn sending(picture: &Picture<'_>, names: &Names) -> String {
    let other = &names[picture.board.turn().opponent()];
    match picture.destinations()[..] {
        [] => String::new(),
        [small] => format!("This box sends {other} to board {small}."),
        _ => format!("This box gives {other} a free move."),
    }
}

/// One frame, laid out. A click is matched against the same layout that was drawn.
pub struct Stage<'a> {
    scene: &'a dyn Scene,
    fitter: Fitter<'a>,
    areas: Areas,
    headline: Vec<Line<'static>>,
    /// What is said under the board, down to `Play again?`.
    caption: Vec<Line<'static>>,
}

impl<'a> Stage<'a> {
    pub fn new(scene: &'a dyn Scene, warning: &str, glyphs: &'a Glyphs, area: Rect) -> Self {
        let fitter = Fitter { names: scene.names(), glyphs, columns: area.width };
        let headline = headline(scene, fitter);
        let mut coach = fitter.fit(2, Style::new(), |names| scene.say(Slot::Coach, names));
        coach.retain(|line| line.width() > 0);
        let coach_rows = coach.len() as u16 + u16::from(scene.again().is_some());
        let areas = Areas::new(area, scene.board().rules(), headline.len() as u16, coach_rows);

        let mut urgent = fitter.fit(1, theme::NOTICE, |names| scene.say(Slot::Notice, names));
        urgent.extend(fitter.fit(1, theme::NOTICE, |_| warning.to_owned()));
        if !areas.coach_is_beside {
            urgent.extend(coach);
        }
        let caption = caption(scene, fitter, &areas, urgent);
        Self { scene, fitter, areas, headline, caption }
    }

    pub fn target_at(&self, position: Position) -> Option<Target> {
        if self.scene.again().is_none() {
            return self.areas.board.square_at(position).map(Target::Square);
        }
        let [_, yes, no] = self.prompt();
        let clicked = [yes, no].into_iter().zip(BUTTONS).find(|(area, _)| area.contains(position));
        clicked.map(|(_, (reply, _))| Target::Button(reply))
    }

    /// Where `Play again?` and each of its buttons go.
    fn prompt(&self) -> [Rect; 3] {
        let caption = self.areas.caption;
        let row = Rect { y: caption.y + self.caption.len() as u16, height: 1, ..caption };
        let padding = if row.width < 40 { 2 } else { 4 };
        let [yes, no] = BUTTONS.map(|(_, label)| text::width(label) + padding);
        let widths = [text::width(words::PLAY_AGAIN) + padding / 2 - 1, yes, no];
        row.layout(&Layout::horizontal(widths.map(Length)).flex(Flex::Center).spacing(1))
    }

    fn render_prompt(&self, chosen: Reply, buffer: &mut Buffer) {
        let [question, buttons @ ..] = self.prompt();
        words::PLAY_AGAIN.bold().render(question, buffer);
        for (area, (reply, label)) in buttons.into_iter().zip(BUTTONS) {
            text::button(label, area.width, reply == chosen).render(area, buffer);
        }
    }

    fn render_side(&self, mark: Mark, mut area: Rect, buffer: &mut Buffer) {
        let (scene, glyphs) = (self.scene, self.fitter.glyphs);
        if let Some(session) = scene.players() {
            let [card, below] =
                area.layout(&Layout::vertical([Length(Card::HEIGHT), Fill(1)]).spacing(1));
            let stone = self.areas.board.stone(mark, glyphs);
            Card { session, status: scene.status(), mark, stone, glyphs }.render(card, buffer);
            area = below;
        }
        match mark {
            Mark::X => scene.moves().render(area, buffer),
            Mark::O if !self.areas.coach_is_beside => {}
            Mark::O => {
                let fitter = Fitter { columns: area.width, ..self.fitter };
                let fit =
                    |slot, style| fitter.fit(area.height, style, |names| scene.say(slot, names));
                let mut lines = fit(Slot::Coach, Style::new());
                if lines.is_empty() {
                    lines = fit(Slot::Tip, theme::FAINT);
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
        let grid =
            Grid { picture: scene.picture(), scale: areas.board.scale, glyphs: self.fitter.glyphs };
        grid.render(areas.board.area, buffer);
        if let Some(sides) = areas.sides {
            Mark::BOTH.into_iter().for_each(|mark| self.render_side(mark, sides[mark], buffer));
        }
        if let Some(chosen) = scene.again() {
            self.render_prompt(chosen, buffer);
        }
        if self.caption.len() + usize::from(scene.again().is_some()) <= areas.caption.height.into()
        {
            scene.key_bar(areas.key_bar.width).render(areas.key_bar, buffer);
        }
        Text::from(self.headline).centered().render(areas.headline, buffer);
        Text::from(self.caption).centered().render(areas.caption.union(areas.key_bar), buffer);
    }
}

/// Whose turn it is, or the result as a banner.
fn headline(scene: &dyn Scene, fitter: Fitter<'_>) -> Vec<Line<'static>> {
    let banner = theme::NOTICE.reversed();
    let (style, ends) = match scene.status() {
        Status::Turn(mark) => (theme::mark(mark).bold(), Style::new()),
        Status::Won(_) => (banner, theme::WIN.reversed()),
        Status::Draw => (banner, banner),
    };
    let mut lines = fitter.fit(1, style, |names| scene.say(Slot::Headline, names));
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
    scene: &dyn Scene,
    fitter: Fitter<'_>,
    areas: &Areas,
    urgent: Vec<Line<'static>>,
) -> Vec<Line<'static>> {
    let is_over = scene.again().is_some();
    let rows = usize::from(areas.caption.height + 1 - u16::from(is_over));
    let mut lines = fitter.cut(urgent, rows);
    let fit = |slot, style| fitter.fit(1, style, |names| scene.say(slot, names));

    let legend = fit(Slot::Legend, theme::FAINT);
    // Beside a notice, the last move matters more.
    if lines.len() + legend.len() < rows && (lines.is_empty() || rows > 3) {
        lines.extend(legend);
    }
    let last_move = fit(Slot::LastMove, Style::new());
    let score = if areas.sides.is_some() { Vec::new() } else { fit(Slot::Score, theme::FAINT) };
    // Once the game is over, the score matters more than the last move or the keys.
    let kept_for_score = if is_over { score.len() } else { 0 };
    if lines.len() + last_move.len() + kept_for_score < rows {
        lines.splice(..0, last_move);
    }
    if lines.len() + score.len() < rows + usize::from(is_over) {
        lines.extend(score);
    }
    let aside = fit(Slot::Aside, theme::FAINT);
    if lines.len() + aside.len() < rows {
        lines.extend(aside);
    }
    lines
}
