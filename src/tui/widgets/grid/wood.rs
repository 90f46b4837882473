//! Gomoku's board: black and white stones where the lines cross, on wood.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::symbols::line;
use ratatui::widgets::Widget;

use super::face::{self, Content, Face, Role};
use super::{Geometry, Grid, lines};
use crate::game::Square;
use crate::tui::theme::mix;
use crate::tui::widgets::paint::{Painter, Point, Shape, Tile};
use crate::tui::widgets::text::write_at;

pub fn draw(grid: &Grid<'_>, faces: &[Face], geometry: &Geometry, buffer: &mut Buffer) {
    let colours = grid.theme.colours;
    // Gold would not show on wood, so a won board darkens.
    let shade = if face::is_won(grid) { 0.28 } else { 0.0 };
    let wood = mix(colours.wood, colours.dark, shade);

    let mut painter = Painter::new(geometry.area, grid.theme.glyphs.blocks);
    painter.paint(&Shape::Tile(Tile::over(geometry.area, 0.0)), wood);
    if geometry.has_shapes() {
        paint_stones(grid, faces, geometry, wood, &mut painter);
    }
    painter.render(geometry.area, buffer);

    rule(geometry, wood, mix(colours.wood_line, colours.dark, shade), buffer);
    for face in faces {
        write_point(grid, face, geometry, wood, buffer);
    }
    let cursor = grid.cursor.map(|square| geometry.middle(square));
    let label = Style::new().fg(mix(colours.wood_line, colours.dark, 0.45));
    lines::label(geometry, cursor, label, Style::new().fg(colours.dark).bold(), buffer);
}

/// The colour round a point that has something to say.
fn halo(grid: &Grid<'_>, face: &Face) -> Option<Color> {
    let colours = grid.theme.colours;
    match (face.content, face.role) {
        (Content::Note(note), _) if note.is_proven => Some(note.colour),
        _ if face.has_cursor => Some(colours.players[grid.board.turn()]),
        (_, Role::Winning) => Some(colours.gold),
        (Content::Note(note), _) => Some(mix(note.colour, colours.light, 0.6)),
        _ if grid.threats.iter().any(|line| line.contains(&face.square)) => {
            Some(colours.marks[grid.mover()])
        }
        _ => None,
    }
}

fn paint_stones(
    grid: &Grid<'_>,
    faces: &[Face],
    geometry: &Geometry,
    wood: Color,
    painter: &mut Painter,
) {
    let colours = grid.theme.colours;
    let centre = |square: Square| Point::middle_of(geometry.middle(square));
    let size = 2.0 * f32::from(geometry.pitch);
    for face in faces {
        let centre = centre(face.square);
        let halo = halo(grid, face);
        if let Some(halo) = halo {
            painter.paint(&Shape::Tile(Tile { centre, width: size, height: size }), halo);
        }
        let mut disc =
            |share: f32, colour: Color| painter.paint(&Shape::disc(centre, share * size), colour);
        match face.content {
            Content::Mark(mark, drawn) => {
                disc(
                    0.88 * drawn,
                    mix(
                        colours.stones[mark],
                        wood,
                        if face.role == Role::Faded { 0.55 } else { 0.0 },
                    ),
                );
                if face.role == Role::LastMove {
                    disc(0.3 * drawn, colours.marks[mark]);
                }
            }
            Content::Ghost(mark) => {
                disc(0.55, mix(colours.stones[mark], halo.unwrap_or(wood), 0.45))
            }
            Content::Empty | Content::Number(_) | Content::Note(_) => {}
        }
    }
    if face::is_struck(grid) {
        for line in grid.board.winning_lines() {
            if let [first, .., last] = line[..] {
                let strike = lines::strike(
                    centre(first),
                    centre(last),
                    0.0,
                    0.16 * size,
                    grid.moment.strike,
                );
                painter.paint(&strike, colours.gold);
            }
        }
    }
}

/// Draws the lines through the points, wherever the wood is bare.
fn rule(geometry: &Geometry, wood: Color, ink: Color, buffer: &mut Buffer) {
    let set = line::NORMAL;
    let crossings = [
        [set.top_left, set.horizontal_down, set.top_right],
        [set.vertical_right, set.cross, set.vertical_left],
        [set.bottom_left, set.horizontal_up, set.bottom_right],
    ];
    let point = |square: Square| Rect::from((geometry.middle(square), (1, 1).into()));
    let points = geometry.rules.squares().map(point).reduce(Rect::union).unwrap_or_default();
    let part = |at: u16, start: u16, end: u16| usize::from(at > start) + usize::from(at + 1 == end);
    for position in points.positions() {
        let is_across = (position.y - points.y).is_multiple_of(geometry.pitch);
        let is_down = (position.x - points.x).is_multiple_of(2 * geometry.pitch);
        let row = part(position.y, points.top(), points.bottom());
        let symbol = match (is_across, is_down) {
            (true, true) => crossings[row][part(position.x, points.left(), points.right())],
            (true, false) => set.horizontal,
            (false, true) => set.vertical,
            (false, false) => continue,
        };
        let cell = &mut buffer[position];
        if cell.symbol() == " " && cell.bg == wood {
            cell.set_symbol(symbol).set_fg(ink);
        }
    }
}

/// Writes what is not painted: a note, and on a small board everything.
fn write_point(
    grid: &Grid<'_>,
    face: &Face,
    geometry: &Geometry,
    wood: Color,
    buffer: &mut Buffer,
) {
    let theme = grid.theme;
    let middle = geometry.middle(face.square);
    let halo = halo(grid, face);
    let on_point = |ink: Color| Style::new().fg(ink).bg(halo.unwrap_or(wood));
    match face.content {
        Content::Note(note) => {
            let ink = if note.is_proven { theme.colours.light } else { theme.colours.dark };
            write_at(middle, note.sign, on_point(ink).bold(), buffer);
        }
        _ if geometry.has_shapes() => {}
        Content::Mark(mark, _) => {
            let faded = if face.role == Role::Faded { 0.5 } else { 0.0 };
            write_at(
                middle,
                theme.glyphs.disc,
                on_point(mix(theme.colours.stones[mark], wood, faded)),
                buffer,
            );
        }
        Content::Ghost(mark) => {
            write_at(middle, theme.glyphs.ring, on_point(theme.colours.stones[mark]), buffer)
        }
        Content::Empty | Content::Number(_) => drop(buffer[middle].set_bg(halo.unwrap_or(wood))),
    }
    if geometry.has_shapes() {
        return;
    }
    // A point is one column wide, so its halo takes half of the column on each side.
    let sides = match halo {
        Some(halo) => [("▐", halo), ("▌", halo)],
        None if face.role == Role::LastMove => {
            [("(", theme.colours.dark), (")", theme.colours.dark)]
        }
        None => return,
    };
    for ((symbol, ink), x) in sides.into_iter().zip([middle.x - 1, middle.x + 1]) {
        let cell = &mut buffer[Position { x, ..middle }];
        if cell.symbol() == "▌" {
            cell.set_bg(halo.unwrap_or(wood));
        } else {
            cell.set_symbol(symbol).set_fg(ink);
        }
    }
}
