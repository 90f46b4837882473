//! Shapes, each known by how far a point is outside it. A unit is one column or half a row, which
//! are about equally long.

use std::f32::consts::TAU;

use ratatui::layout::{Position, Rect};

use crate::game::Mark;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub fn middle_of(cell: Position) -> Self {
        Self { x: f32::from(cell.x) + 0.5, y: 2.0 * f32::from(cell.y) + 1.0 }
    }

    pub fn offset(self, right: f32, down: f32) -> Self {
        Self { x: self.x + right, y: self.y + down }
    }

    /// The point that is `share` of the way to another.
    pub fn towards(self, other: Self, share: f32) -> Self {
        self.offset((other.x - self.x) * share, (other.y - self.y) * share)
    }

    pub fn distance(self, other: Self) -> f32 {
        ((self.x - other.x).powi(2) + (self.y - other.y).powi(2)).sqrt()
    }
}

/// A rectangle that need not end where a cell does.
#[derive(Clone, Copy, Debug)]
pub struct Tile {
    pub centre: Point,
    pub width: f32,
    pub height: f32,
}

impl Tile {
    /// Some cells, and `extra` units below them.
    pub fn over(area: Rect, extra: f32) -> Self {
        let width = f32::from(area.width);
        let height = 2.0 * f32::from(area.height) + extra;
        let corner = Point { x: f32::from(area.x), y: 2.0 * f32::from(area.y) };
        Self { centre: corner.offset(width / 2.0, height / 2.0), width, height }
    }

    /// Some cells and half of the row below, which puts the centre in the middle of a half block.
    pub fn for_mark(area: Rect) -> Self {
        Self::over(area, 1.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Tile(Tile),
    /// A line with round ends. With both at one point it is a disc.
    Stroke {
        from: Point,
        to: Point,
        width: f32,
    },
    /// Part of a ring, clockwise from the top. A `turn` of 1 is all of it.
    Arc {
        centre: Point,
        radius: f32,
        width: f32,
        turn: f32,
    },
}

impl Shape {
    pub fn disc(centre: Point, width: f32) -> Self {
        Self::Stroke { from: centre, to: centre, width }
    }

    /// The strokes of a mark that fills a tile, as far as it has been `drawn`, from 0 to 1. A
    /// `weight` under 1 makes them thinner.
    pub fn mark(mark: Mark, tile: Tile, drawn: f32, weight: f32) -> Vec<Self> {
        let size = tile.width.min(tile.height);
        let centre = tile.centre;
        let width = (0.13 * size).max(0.95) * weight;
        // Both marks lie on whole units, which keeps a small one crisp.
        let arm = 0.25 * size + 0.25;
        let stroke = |side: f32, drawn: f32| {
            let from = centre.offset(side * arm, -arm);
            let to = from.towards(centre.offset(-side * arm, arm), drawn.min(1.0));
            (drawn > 0.0).then_some(Self::Stroke { from, to, width })
        };
        match mark {
            Mark::X => stroke(-1.0, 2.0 * drawn)
                .into_iter()
                .chain(stroke(1.0, 2.0 * drawn - 1.0))
                .collect(),
            Mark::O => {
                vec![Self::Arc { centre, radius: (0.28 * size).round() + 0.1, width, turn: drawn }]
            }
        }
    }

    /// Whether it is a slant or a curve too small for an edge in each cell to describe.
    pub fn is_fine(&self) -> bool {
        match *self {
            Self::Tile(_) => false,
            Self::Stroke { from, to, width } => width < 2.0 && from.x != to.x && from.y != to.y,
            Self::Arc { radius, .. } => radius < 2.5,
        }
    }

    /// It is negative inside the shape, and never more than the true distance.
    pub fn distance(&self, point: Point) -> f32 {
        match *self {
            Self::Tile(Tile { centre, width, height }) => {
                let beside = (point.x - centre.x).abs() - width / 2.0;
                beside.max((point.y - centre.y).abs() - height / 2.0)
            }
            Self::Stroke { from, to, width } => {
                let along =
                    (point.x - from.x) * (to.x - from.x) + (point.y - from.y) * (to.y - from.y);
                let length_squared = (to.x - from.x).powi(2) + (to.y - from.y).powi(2);
                let share = (along / length_squared.max(f32::EPSILON)).clamp(0.0, 1.0);
                point.distance(from.towards(to, share)) - width / 2.0
            }
            Self::Arc { centre, radius, width, turn } => {
                let angle =
                    || ((point.x - centre.x).atan2(centre.y - point.y) / TAU).rem_euclid(1.0);
                if turn >= 1.0 || angle() <= turn {
                    return (point.distance(centre) - radius).abs() - width / 2.0;
                }
                let end = |turn: f32| {
                    centre.offset(radius * (turn * TAU).sin(), -radius * (turn * TAU).cos())
                };
                point.distance(end(0.0)).min(point.distance(end(turn))) - width / 2.0
            }
        }
    }

    /// The cells that it may touch.
    pub fn cells(&self) -> Rect {
        let (centre, width, height) = match *self {
            Self::Tile(Tile { centre, width, height }) => (centre, width, height),
            Self::Stroke { from, to, width } => (
                from.towards(to, 0.5),
                (to.x - from.x).abs() + width,
                (to.y - from.y).abs() + width,
            ),
            Self::Arc { centre, radius, width, .. } => {
                (centre, 2.0 * radius + width, 2.0 * radius + width)
            }
        };
        let left = (centre.x - width / 2.0) as u16;
        let right = (centre.x + width / 2.0).ceil() as u16;
        let top = ((centre.y - height / 2.0) / 2.0) as u16;
        let bottom = ((centre.y + height / 2.0) / 2.0).ceil() as u16;
        Rect::new(left, top, right - left, bottom - top)
    }
}
