//! Where the set-up screen's parts are. Drawing and clicks both ask here.

use ratatui::layout::{Position, Rect};

use super::{Choice, Field, SetUp, neighbour};
use crate::game::Mark;
use crate::tui::{shapes, text};

const LABEL_WIDTH: u16 = 10;
/// Shows a name of 40 letters whole.
const WIDEST_CONTROL: u16 = 45;

pub struct Layout {
    window: Rect,
    form: Rect,
    /// Whether there is room for the drawn title, and for boxes round the names.
    pub is_roomy: bool,
    /// Blank rows between groups of fields.
    gap: u16,
}

/// One clickable part of a row of options.
pub struct Button<'a> {
    pub area: Rect,
    pub label: &'a str,
    pub option: usize,
}

impl Layout {
    pub fn new(window: Rect) -> Self {
        let is_roomy = window.width >= shapes::TITLE_WIDTH + 2 && window.height >= 22;
        let mut layout =
            Self { window, form: Rect::ZERO, is_roomy, gap: u16::from(window.height >= 14) };
        let (width, height) =
            (window.width.min(LABEL_WIDTH + WIDEST_CONTROL), layout.note_row() + 1);
        let (x, y) =
            ((window.width - width) / 2, (window.height - 1).saturating_sub(height).div_ceil(2));
        layout.form = Rect::new(window.x + x, window.y + y, width, height);
        layout
    }

    fn title_rows(&self) -> u16 {
        if self.is_roomy { shapes::TITLE_HEIGHT } else { 1 }
    }

    fn name_rows(&self) -> u16 {
        if self.is_roomy { 3 } else { 1 }
    }

    /// A field's first row, counted from the top of the form.
    fn row(&self, field: Field) -> u16 {
        let names = self.title_rows() + self.gap;
        let players = names + 2 * self.name_rows() + self.gap;
        let board = players + 2 + u16::from(self.is_roomy);
        match field {
            Field::Name(Mark::X) => names,
            Field::Name(Mark::O) => names + self.name_rows(),
            Field::Choice(Choice::Player(Mark::X)) => players,
            Field::Choice(Choice::Player(Mark::O)) => players + 1,
            Field::Choice(Choice::Board) => board,
            Field::Start => board + 2 + self.gap,
        }
    }

    fn note_row(&self) -> u16 {
        self.row(Field::Start) + 1 + u16::from(self.is_roomy)
    }

    pub fn title(&self) -> Rect {
        let width = if self.is_roomy { shapes::TITLE_WIDTH } else { self.window.width };
        Rect::new(
            self.window.x + (self.window.width - width) / 2,
            self.form.y,
            width,
            self.title_rows(),
        )
    }

    /// A field with its label.
    fn field(&self, field: Field) -> Rect {
        let height = if matches!(field, Field::Name(_)) { self.name_rows() } else { 1 };
        Rect { y: self.form.y + self.row(field), height, ..self.form }
    }

    pub fn label(&self, field: Field) -> Rect {
        let area = self.field(field);
        Rect::new(area.x, area.y + area.height / 2, LABEL_WIDTH, 1)
    }

    /// A field without its label.
    pub fn control(&self, field: Field) -> Rect {
        let area = self.field(field);
        if field == Field::Start {
            return Rect { x: area.x + (area.width - 13) / 2, width: 13, ..area };
        }
        Rect { x: area.x + LABEL_WIDTH, width: area.width - LABEL_WIDTH, ..area }
    }

    /// The row under the boards, which describes the chosen one.
    pub fn goal(&self) -> Rect {
        let board = Field::Choice(Choice::Board);
        let area = if self.form.width < 30 { self.field(board) } else { self.control(board) };
        Rect { x: area.x + 1, y: area.y + 1, width: area.width - 1, ..area }
    }

    /// From the note's row to the bottom of the window.
    pub fn note(&self) -> Rect {
        Rect { y: self.form.y + self.note_row(), ..self.window }.intersection(self.window)
    }

    pub fn key_bar(&self) -> Rect {
        Rect { y: self.window.bottom() - 1, height: 1, ..self.window }
    }

    /// Every option side by side or, where they do not fit, the chosen one between two arrows.
    pub fn buttons<'a>(&self, set_up: &'a SetUp, choice: Choice) -> Vec<Button<'a>> {
        let row = self.control(Field::Choice(choice));
        let (labels, chosen) = set_up.labels(choice);
        let width = |label: &str| if label.len() == 1 { 1 } else { text::width(label) + 2 };
        let mut shown: Vec<(usize, &str)> = labels.iter().copied().enumerate().collect();
        if labels.iter().map(|label| width(label)).sum::<u16>() > row.width {
            let [previous, next] =
                [false, true].map(|is_onward| neighbour(chosen, labels.len(), is_onward));
            shown = vec![(previous, "<"), (chosen, labels[chosen]), (next, ">")];
        }
        let gap = u16::from(row.width == WIDEST_CONTROL || shown.len() < labels.len());
        let mut x = row.x;
        let place = |(option, label)| {
            let area = Rect { x, width: width(label), ..row }.intersection(row);
            x += width(label) + gap;
            Button { area, label, option }
        };
        shown.into_iter().map(place).collect()
    }

    /// The field at a position, and the option there if it has one.
    pub fn target_at(&self, set_up: &SetUp, position: Position) -> Option<(Field, Option<usize>)> {
        let area =
            |field| if field == Field::Start { self.control(field) } else { self.field(field) };
        let field = Field::ALL.into_iter().find(|&field| area(field).contains(position))?;
        let Field::Choice(choice) = field else { return Some((field, None)) };
        let button =
            self.buttons(set_up, choice).into_iter().find(|button| button.area.contains(position));
        Some((field, button.map(|button| button.option)))
    }
}
