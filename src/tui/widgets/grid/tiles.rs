//! Noughts and crosses, on painted tiles or between ruled lines.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::widgets::{Block, Widget};

use super::face::{self, Content, Face, Role};
use super::{Geometry, Grid, Look, lines};
use crate::game::{Mark, Place, Square};
use crate::tui::theme::mix;
use crate::tui::widgets::paint::{Painter, Shape, Tile};
use crate::tui::widgets::text::write_at;

/// Squares that are drawn together: the whole board, or one of Ultimate's nine.
struct Panel {
    area: Rect,
    small: Option<Place>,
    /// Whether it is a small board that may be played in now.
    is_playable: bool,
    /// Who has taken it, once the large mark has begun to cover it.
    owner: Option<Mark>,
    fill: Color,
}

pub fn draw(grid: &Grid<'_>, faces: &[Face], geometry: &Geometry, buffer: &mut Buffer) {
    let drawing = Drawing { grid, geometry };
    let panels = drawing.panels();
    let shown: Vec<(&Face, &Panel)> = faces
        .iter()
        .map(|face| (face, &panels[if panels.len() > 1 { face.square.board().index() } else { 0 }]))
        .filter(|(_, panel)| panel.owner.is_none())
        .collect();

    let mut painter = Painter::new(geometry.area, grid.theme.glyphs.blocks);
    for panel in &panels {
        drawing.paint_panel(panel, &mut painter, buffer);
    }
    for &(face, panel) in &shown {
        drawing.paint_square(face, panel, &mut painter);
    }
    drawing.paint_strikes(&mut painter);
    painter.render(geometry.area, buffer);

    for &(face, panel) in &shown {
        drawing.write_square(face, panel, buffer);
    }
    drawing.write_labels(buffer);
}

struct Drawing<'a> {
    grid: &'a Grid<'a>,
    geometry: &'a Geometry,
}

impl Drawing<'_> {
    fn panels(&self) -> Vec<Panel> {
        let Grid { board, theme, moment, next, .. } = self.grid;
        let colours = theme.colours;
        if !board.rules().is_ultimate() {
            let area = self.geometry.squares();
            return vec![Panel {
                area,
                small: None,
                is_playable: false,
                owner: None,
                fill: colours.tile,
            }];
        }
        let panel = |small: Place| {
            let is_playable =
                !board.is_over() && board.admit_area(small.square(Place::CENTRE)).is_ok();
            let is_covered = !self.holds_last_move(small) || moment.small_board > 0.0;
            let owner = if is_covered { board.owner(small) } else { None };
            let fill = match owner {
                Some(owner) => mix(colours.tile, colours.marks[owner], 0.16),
                None if is_playable => colours.lit,
                None if next.as_ref().is_some_and(|(next, _)| *next == small) => {
                    mix(colours.tile, colours.marks[self.grid.mover()], 0.09)
                }
                None => colours.tile,
            };
            Panel {
                area: self.geometry.small_board(small),
                small: Some(small),
                is_playable,
                owner,
                fill,
            }
        };
        Place::ALL.map(panel).into()
    }

    fn holds_last_move(&self, small: Place) -> bool {
        self.grid.board.last_move().is_some_and(|last| last.square.board() == small)
    }

    fn paint_panel(&self, panel: &Panel, painter: &mut Painter, buffer: &mut Buffer) {
        let Grid { board, theme, moment, .. } = self.grid;
        let tile = self.geometry.tile(panel.area);
        if let (Some(small), Some(owner)) = (panel.small, panel.owner) {
            let is_winning =
                board.winning_lines().concat().iter().any(|square| square.board() == small);
            let is_faded = face::is_struck(self.grid) && !is_winning;
            let ink =
                mix(theme.colours.marks[owner], panel.fill, if is_faded { 0.65 } else { 0.0 });
            let drawn = if self.holds_last_move(small) { moment.small_board } else { 1.0 };
            painter.paint(&Shape::Tile(tile), panel.fill);
            for stroke in Shape::mark(owner, Tile::for_mark(panel.area), drawn, 1.0) {
                painter.paint(&stroke, ink);
            }
        } else if self.geometry.look != Look::Tiles {
            buffer.set_style(panel.area, Style::new().bg(panel.fill));
            let style = if theme.is_painted() {
                Style::new().fg(mix(panel.fill, theme.colours.light, 0.16))
            } else if panel.is_playable {
                theme.player(board.turn()).bold()
            } else {
                theme.quiet()
            };
            if self.geometry.pitch > 1 {
                lines::rule(panel.area, self.geometry.pitch, &theme.glyphs.lines, style, buffer);
            }
        }
    }

    /// A brighter tile is cursor enough, unless it is tiny or its whole panel is bright.
    fn has_bold_cursor(&self, face: &Face, panel: &Panel) -> bool {
        let is_free = !matches!(face.content, Content::Mark(..));
        let is_hard_to_see = panel.is_playable || !self.geometry.has_shapes();
        face.has_cursor && is_free && is_hard_to_see && self.grid.theme.is_painted()
    }

    /// The colour of a mark on a square.
    fn ink(&self, mark: Mark, face: &Face, panel: &Panel) -> Color {
        let colours = self.grid.theme.colours;
        if self.has_bold_cursor(face, panel) { colours.light } else { colours.marks[mark] }
    }

    /// The colour behind a square.
    fn fill(&self, face: &Face, panel: &Panel) -> Color {
        let colours = self.grid.theme.colours;
        let tint = |colour: Color, share: f32| mix(panel.fill, colour, share);
        match (face.content, face.role) {
            (Content::Note(note), _) if note.is_proven => {
                tint(note.colour, if face.has_cursor { 0.75 } else { 0.42 })
            }
            _ if self.has_bold_cursor(face, panel) => colours.players[self.grid.board.turn()],
            _ if face.has_cursor && panel.is_playable => tint(colours.light, 0.2),
            _ if face.has_cursor => colours.lit,
            (_, Role::Winning) => tint(colours.gold, 0.14),
            (Content::Mark(mark, _), Role::LastMove) => tint(colours.marks[mark], 0.16),
            _ => panel.fill,
        }
    }

    fn paint_square(&self, face: &Face, panel: &Panel, painter: &mut Painter) {
        if !self.geometry.has_shapes() {
            return;
        }
        let theme = self.grid.theme;
        let tile = Tile::for_mark(self.geometry.square(face.square));
        let fill = self.fill(face, panel);
        painter.paint(&Shape::Tile(tile), fill);
        let (mark, drawn, weight, faded) = match face.content {
            Content::Mark(mark, drawn) if face.role == Role::Faded => (mark, drawn, 1.0, 0.7),
            Content::Mark(mark, drawn) => (mark, drawn, 1.0, 0.0),
            Content::Ghost(mark) if theme.is_painted() => (mark, 1.0, 0.65, 0.5),
            Content::Ghost(_) | Content::Empty | Content::Number(_) | Content::Note(_) => return,
        };
        for stroke in Shape::mark(mark, tile, drawn, weight) {
            painter.paint(&stroke, mix(self.ink(mark, face, panel), fill, faded));
        }
    }

    fn paint_strikes(&self, painter: &mut Painter) {
        let Grid { board, theme, moment, threats, .. } = self.grid;
        let is_ultimate = board.rules().is_ultimate();
        if !self.geometry.has_shapes() && !is_ultimate {
            return;
        }
        let tile = |square: Square| {
            let whole = self.geometry.small_board(square.board());
            Tile::for_mark(if is_ultimate { whole } else { self.geometry.square(square) })
        };
        let mut strike = |line: &[Square], colour: Color, weight: f32, drawn: f32| {
            if let [first, .., last] = *line {
                let from = tile(first);
                let to = tile(last);
                let width = (weight * from.height).max(if theme.is_painted() { 0.6 } else { 1.1 });
                painter.paint(
                    &lines::strike(from.centre, to.centre, 0.36 * from.height, width, drawn),
                    colour,
                );
            }
        };
        for line in threats {
            strike(line, theme.colours.marks[self.grid.mover()], 0.04, 1.0);
        }
        if face::is_struck(self.grid) {
            for line in board.winning_lines() {
                strike(&line, theme.colours.gold, 0.09, moment.strike);
            }
        }
    }

    fn write_square(&self, face: &Face, panel: &Panel, buffer: &mut Buffer) {
        let theme = self.grid.theme;
        let cells = self.geometry.square(face.square);
        let middle = self.geometry.middle(face.square);
        let fill = self.fill(face, panel);
        if self.geometry.look == Look::Letters {
            buffer.set_style(cells, Style::new().bg(fill));
        }
        if let Some((text, style)) = self.text(face, panel, cells.width) {
            write_at(middle, &text, style.bg(fill), buffer);
        }
        let mut brackets = |[left, right]: [&str; 2], style: Style| {
            write_at(Position { x: middle.x - 1, ..middle }, left, style, buffer);
            write_at(Position { x: middle.x + 1, ..middle }, right, style, buffer);
        };
        let mover = Style::new().fg(theme.colours.marks[self.grid.mover()]);
        let cursor = Style::new().fg(self.ink(self.grid.board.turn(), face, panel)).bold();
        match (self.geometry.look, face.role) {
            (Look::Letters, _) if face.has_cursor => brackets(["[", "]"], cursor),
            (Look::Letters, Role::LastMove) => brackets(["(", ")"], mover),
            (Look::Letters, Role::Winning) => buffer.set_style(cells, theme.chosen()),
            (Look::Ruled, _) if face.has_cursor => {
                let frame =
                    Block::bordered().border_set(theme.glyphs.frame).border_style(cursor.not_dim());
                frame.render(cells.outer(Margin::new(1, 1)), buffer);
            }
            // The last move keeps its box number in a corner, since the words go by that.
            (Look::Tiles | Look::Ruled, Role::LastMove) => {
                let number = face.square.inner().to_string();
                let sign = if self.geometry.has_labels() { "*" } else { &number };
                write_at(cells.as_position(), sign, mover, buffer);
            }
            _ => {}
        }
    }

    /// What is written in the middle of a square that is `width` columns wide.
    fn text(&self, face: &Face, panel: &Panel, width: u16) -> Option<(String, Style)> {
        let theme = self.grid.theme;
        let colours = theme.colours;
        let has_shapes = self.geometry.has_shapes();
        let ink = |colour: Color| Style::new().fg(colour);
        let faint = match (theme.is_painted(), panel.is_playable) {
            (true, true) => ink(mix(colours.faint, colours.light, 0.45)),
            (true, false) => ink(colours.faint),
            (false, true) => Style::new(),
            (false, false) => theme.quiet(),
        };
        Some(match face.content {
            Content::Mark(..) if has_shapes => return None,
            Content::Mark(mark, _) if face.role == Role::Faded => {
                (mark.to_string(), ink(colours.marks[mark]).dim())
            }
            Content::Mark(mark, _) => (mark.to_string(), ink(colours.marks[mark]).bold()),
            Content::Ghost(_) if has_shapes && theme.is_painted() => return None,
            Content::Ghost(mark) => {
                (mark.to_string().to_lowercase(), ink(self.ink(mark, face, panel)))
            }
            Content::Number(number) => (number.to_string(), faint),
            Content::Empty if self.geometry.pitch == 1 => (theme.glyphs.point.to_owned(), faint),
            Content::Empty => return None,
            Content::Note(note) => {
                let text = if note.word.len() < usize::from(width) { note.word } else { note.sign };
                let style = match (note.is_proven, theme.is_painted()) {
                    (true, true) => ink(colours.light).bold(),
                    (true, false) => ink(note.colour).bold().reversed(),
                    (false, _) => ink(mix(note.colour, colours.light, 0.4)).bold(),
                };
                let is_bracketed =
                    face.has_cursor && has_shapes && text.len() + 2 <= usize::from(width);
                (if is_bracketed { format!("[{text}]") } else { text.to_owned() }, style)
            }
        })
    }

    fn write_labels(&self, buffer: &mut Buffer) {
        let theme = self.grid.theme;
        if self.geometry.has_labels() {
            let cursor = self.grid.cursor.map(|square| self.geometry.middle(square));
            lines::label(self.geometry, cursor, theme.quiet(), Style::new().bold(), buffer);
        }
        // The smallest board has no rows for captions, and leaves all this to the words below it.
        if self.geometry.pitch == 1 {
            return;
        }
        let colours = theme.colours;
        let captions =
            self.grid.captions.iter().map(|caption| (caption, colours.light, colours.lit));
        let next = self
            .grid
            .next
            .iter()
            .map(|caption| (caption, colours.marks[self.grid.mover()], colours.tile));
        for ((small, caption), ink, fill) in captions.chain(next) {
            // It lies on the line under the board's top row, where it hides no mark.
            let area = self.geometry.small_board(*small);
            let row = Rect { y: area.y + self.geometry.pitch - 1, height: 1, ..area };
            let style = Style::new().fg(ink).bg(fill).not_dim();
            write_at(Position::new(row.x + row.width / 2, row.y), caption, style, buffer);
        }
    }
}
