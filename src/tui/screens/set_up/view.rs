//! Drawing the set-up screen.

use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Style, Styled, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Clear;

use super::layout::{Button, Form, Row, buttons};
use super::{BOARDS, Choice, Field, SetUp, fields};
use crate::game::Mark;
use crate::play::words;
use crate::session::Session;
use crate::tui::screens::Context;
use crate::tui::widgets::theme::{self, Glyphs};
use crate::tui::widgets::{shapes, text};

impl SetUp {
    pub(super) fn draw_form(&self, frame: &mut Frame<'_>, context: &Context<'_>) {
        let (session, glyphs) = (&*context.session, context.glyphs);
        let form = Form::new(context.area, &fields(session), self.focus);
        for &(row, area) in &form.rows {
            match row {
                Row::Title => draw_title(frame, area, form.is_roomy && glyphs.has_half_blocks),
                Row::Field(field) => self.draw_field(frame, field, area, session, glyphs),
                Row::About => {
                    let about = BOARDS.iter().find(|(rules, ..)| *rules == self.rules());
                    let about =
                        about.map_or_else(|| words::goal(self.rules()), |it| it.2.to_owned());
                    let [_, beside] = Form::split(Field::Choice(Choice::Board), area);
                    draw_quietly(
                        frame,
                        &about,
                        if area.width < 50 { area } else { beside },
                        glyphs,
                    );
                }
                Row::Blank => {}
            }
        }

        let note = text::wrap(&self.note(session), form.note.width);
        if note.len() >= form.note.height.into() {
            frame.render_widget(Clear, form.key_bar);
        }
        let lines = note.into_iter().map(|line| line.set_style(theme::NOTICE));
        frame.render_widget(Text::from_iter(lines).centered(), form.note);
    }

    fn draw_field(
        &self,
        frame: &mut Frame<'_>,
        field: Field,
        area: Rect,
        session: &Session,
        glyphs: &Glyphs,
    ) {
        let [label, control] = Form::split(field, area);
        frame.render_widget(self.label(field), label);
        match field {
            Field::Name(mark) => {
                let focus = (self.focus == field).then(|| theme::mark(mark));
                self.names[mark].draw(
                    frame,
                    control,
                    focus,
                    self.seats()[mark].called(mark).as_str(),
                    glyphs,
                );
            }
            Field::Choice(choice) => self.draw_options(frame, control, choice),
            Field::Start => {
                frame.render_widget(chosen("Start", control.width, self.focus == field), control);
            }
            Field::Menu(item) => {
                draw_quietly(frame, &item.about(session).unwrap_or_default(), control, glyphs)
            }
        }
    }

    fn label(&self, field: Field) -> Line<'static> {
        let has_focus = self.focus == field;
        let lit = if has_focus { Style::new().bold().reversed() } else { Style::new() };
        let (words, style) = match field {
            Field::Name(mark) => (format!("{mark} name"), theme::mark(mark).bold()),
            Field::Choice(Choice::Player(mark)) => (format!("{mark} is"), theme::mark(mark).bold()),
            Field::Choice(Choice::Board) => ("Board".to_owned(), Style::new().bold()),
            Field::Menu(item) => (item.label().to_owned(), lit),
            Field::Start => return Line::default(),
        };
        Line::from(vec![if has_focus { "> " } else { "  " }.bold(), Span::styled(words, style)])
    }

    fn draw_options(&self, frame: &mut Frame<'_>, row: Rect, choice: Choice) {
        let (_, current) = self.labels(choice);
        for Button { area, label, option } in buttons(self, choice, row) {
            if option == current {
                frame.render_widget(
                    chosen(label, area.width, self.focus == Field::Choice(choice)),
                    area,
                );
            } else {
                frame.render_widget(Line::from(label).centered(), area);
            }
        }
    }

    fn note(&self, session: &Session) -> String {
        let (controller, has_begun) = (session.controller(), session.has_begun());
        let game = controller.game();
        let has_something_to_lose = has_begun || !game.moves().is_empty() || game.number() > 1;
        let is_new = controller.needs_new_match(self.rules(), &self.seats(), has_begun);
        match &self.problem {
            Some(problem) => problem.clone(),
            None if has_something_to_lose && is_new => "This starts a new match.".to_owned(),
            None if has_begun => "The game and the score are kept.".to_owned(),
            None => String::new(),
        }
    }
}

fn draw_title(frame: &mut Frame<'_>, row: Rect, is_drawn: bool) {
    let area = Rect { x: 0, width: frame.area().width, ..row };
    if is_drawn {
        let area = area.centered_horizontally(Constraint::Length(shapes::TITLE_WIDTH));
        return shapes::title(area, frame.buffer_mut());
    }
    let words = [
        "Tic".set_style(theme::mark(Mark::X)),
        "-tac-".into(),
        "toe".set_style(theme::mark(Mark::O)),
    ];
    let title = Line::from_iter(words).bold().centered();
    frame.render_widget(title, area.centered_vertically(Constraint::Length(1)));
}

/// Level with the text of the buttons above.
fn draw_quietly(frame: &mut Frame<'_>, words: &str, area: Rect, glyphs: &Glyphs) {
    let words = text::shorten(&format!(" {words}"), area.width, glyphs);
    frame.render_widget(Span::styled(words, theme::FAINT), area);
}

/// In brackets, and in reverse video too while it has the focus.
fn chosen(label: &str, columns: u16, has_focus: bool) -> Span<'static> {
    let button = text::button(label, columns, true);
    if has_focus { button } else { button.not_reversed() }
}
