//! Where the set-up screen's parts are. Drawing and clicks both ask here.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Position, Rect};

use super::{Choice, Field, MenuItem, SetUp, neighbour};
use crate::game::Mark;
use crate::tui::widgets::{shapes, text};

const LABEL_WIDTH: u16 = 11;
/// Shows a name of 40 letters whole.
const WIDEST_CONTROL: u16 = 45;
const START_WIDTH: u16 = 13;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Row {
    Title,
    Field(Field),
    /// Under the boards, to describe the chosen one.
    About,
    Blank,
}

pub struct Form {
    /// Those that are in view, from the top down.
    pub rows: Vec<(Row, Rect)>,
    /// From under the form to the bottom of the window.
    pub note: Rect,
    pub key_bar: Rect,
    /// Whether there is room for the drawn title, and for boxes round the names.
    pub is_roomy: bool,
}

/// One clickable part of a row of options.
pub struct Button<'a> {
    pub area: Rect,
    pub label: &'a str,
    pub option: usize,
}

impl Form {
    /// A form that is too tall for the window scrolls to keep `focus` in view.
    pub fn new(window: Rect, fields: &[Field], focus: Field) -> Self {
        let is_roomy = window.width >= shapes::TITLE_WIDTH + 2 && window.height >= 24;
        let height = |row: &Row| match row {
            Row::Title if is_roomy => shapes::TITLE_HEIGHT,
            Row::Field(Field::Name(_)) if is_roomy => 3,
            Row::Title | Row::Field(_) | Row::About | Row::Blank => 1,
        };
        let [body, key_bar] = window.layout(&Layout::vertical([Fill(1), Length(1)]));
        let mut rows = rows(fields, window.height >= 19, is_roomy);
        let room = usize::from(body.height - 1);
        if !is_roomy {
            let focused = rows.iter().position(|&row| row == Row::Field(focus)).unwrap_or(0);
            rows.drain(..(focused + 1).saturating_sub(room));
            rows.truncate(room);
        }

        let column = body.centered_horizontally(Length(LABEL_WIDTH + WIDEST_CONTROL));
        let heights = rows.iter().map(height).chain([1]).map(Length);
        let areas = Layout::vertical(heights).flex(Flex::Center).split(column);
        let note = Rect { y: areas[rows.len()].y, ..window }.intersection(window);
        Self {
            rows: rows.into_iter().zip(areas.iter().copied()).collect(),
            note,
            key_bar,
            is_roomy,
        }
    }

    /// A field's label, and the rest of its row.
    pub fn split(field: Field, area: Rect) -> [Rect; 2] {
        if field == Field::Start {
            return [Rect::ZERO, area.centered_horizontally(Length(START_WIDTH))];
        }
        let [label, control] = area.layout(&Layout::horizontal([Length(LABEL_WIDTH), Fill(1)]));
        [label.centered_vertically(Length(1)), control]
    }

    /// The field at a position, and the option there if it has one.
    pub fn target_at(&self, set_up: &SetUp, position: Position) -> Option<(Field, Option<usize>)> {
        let &(Row::Field(field), area) = self.rows.iter().find(|(_, it)| it.contains(position))?
        else {
            return None;
        };
        let [_, control] = Self::split(field, area);
        match field {
            Field::Choice(choice) => {
                let mut buttons = buttons(set_up, choice, control).into_iter();
                Some((field, buttons.find(|it| it.area.contains(position)).map(|it| it.option)))
            }
            Field::Start => control.contains(position).then_some((field, None)),
            Field::Name(_) | Field::Menu(_) => Some((field, None)),
        }
    }
}

/// The fields, with the title, and with blank rows between their groups if `has_gaps`.
fn rows(fields: &[Field], has_gaps: bool, is_roomy: bool) -> Vec<Row> {
    let gap = || has_gaps.then_some(Row::Blank);
    let menu_rows = fields.iter().filter(|field| matches!(field, Field::Menu(_))).count();
    let mut rows = Vec::from_iter([Row::Title].into_iter().chain(gap()));
    for &field in fields {
        match field {
            Field::Choice(Choice::Player(Mark::X)) if !is_roomy => rows.extend(gap()),
            Field::Start => rows.extend(gap()),
            Field::Name(_) | Field::Choice(_) | Field::Menu(_) => {}
        }
        rows.push(Row::Field(field));
        match field {
            Field::Choice(Choice::Board) => rows.push(Row::About),
            // A row is kept for `Continue`, so that the form does not jump when that appears.
            Field::Start if (1..MenuItem::ALL.len()).contains(&menu_rows) => rows.extend(gap()),
            Field::Name(_) | Field::Choice(_) | Field::Start | Field::Menu(_) => {}
        }
    }
    rows
}

/// Every option side by side or, where they do not fit, the chosen one between two arrows.
pub fn buttons(set_up: &SetUp, choice: Choice, row: Rect) -> Vec<Button<'_>> {
    let (labels, chosen) = set_up.labels(choice);
    let width = |label: &str| if label.len() == 1 { 1 } else { text::width(label) + 2 };
    let mut shown: Vec<(usize, &str)> = labels.iter().copied().enumerate().collect();
    if labels.iter().map(|label| width(label)).sum::<u16>() > row.width {
        let [previous, next] =
            [false, true].map(|is_onward| neighbour(chosen, labels.len(), is_onward));
        shown = vec![(previous, "<"), (chosen, labels[chosen]), (next, ">")];
    }
    let widths = Vec::from_iter(shown.iter().map(|(_, label)| width(label)));
    let gap = u16::from(widths.iter().map(|width| width + 1).sum::<u16>() <= row.width + 1);
    let areas = Layout::horizontal(widths).spacing(gap).split(row);
    let button = |((option, label), &area)| Button { area, label, option };
    shown.into_iter().zip(areas.iter()).map(button).collect()
}
