//! Sharing the window between the board and the words round it.
//!
//! ```text
//!             headline
//!   X's card   board   O's card
//!   moves              coach
//!             caption
//!             key bar
//! ```

use ratatui::layout::{Rect, Size};

use crate::game::{PerMark, Rules};
use crate::tui::grid::{Geometry, Scale};

const NARROWEST_SIDE: u16 = 15;
const WIDEST_SIDE: u16 = 26;
/// Holds a player's card and all that the coach can say.
const SIDE_HEIGHT: u16 = 19;
/// A window with fewer rows has no side panels.
const SIDES_NEED_ROWS: u16 = SIDE_HEIGHT + 4;

/// The least window that a board can be played in.
pub fn smallest(rules: Rules) -> Size {
    let board = Scale::Compact.size(rules);
    Size::new(board.width.max(24), (board.height + 3).max(10))
}

pub struct Layout {
    pub headline: Rect,
    pub board: Geometry,
    pub sides: Option<PerMark<Rect>>,
    /// All the rows from under the board to the key bar.
    pub caption: Rect,
    pub key_bar: Rect,
}

impl Layout {
    /// Gives the board the largest scale that leaves room for the words. `rows_if_alone` is what
    /// the caption needs when there are no side panels, and it must hold the coach's words too.
    pub fn new(area: Rect, rules: Rules, headline_rows: u16, rows_if_alone: u16) -> Self {
        let plan = |scale: Scale| {
            let board = scale.size(rules);
            let side =
                (area.width.saturating_sub(board.width) / 2).saturating_sub(3).min(WIDEST_SIDE);
            let has_sides = side >= NARROWEST_SIDE && area.height >= SIDES_NEED_ROWS;
            // Where rows can be spared they are kept free, so that a hint does not move the board.
            let (stage_rows, caption_rows) = match area.height {
                _ if has_sides => (board.height.max(SIDE_HEIGHT), 2),
                20.. => (board.height, rows_if_alone.max(4)),
                14.. => (board.height, rows_if_alone.max(2)),
                _ => (board.height, rows_if_alone.max(1)),
            };
            let spare = area
                .height
                .checked_sub(stage_rows.saturating_add(headline_rows + caption_rows + 1));
            (
                scale,
                board,
                has_sides.then_some(side),
                stage_rows,
                spare.filter(|_| board.width <= area.width),
            )
        };
        let fitting = Scale::all(rules, area.height).map(plan).find(|plan| plan.4.is_some());
        let (scale, board, side, stage_rows, spare) =
            fitting.unwrap_or_else(|| plan(Scale::Compact));

        let spare = spare.unwrap_or(0);
        let (gap_above, gap_below) = (u16::from(spare >= 2), u16::from(spare >= 3));
        let rows = |y, height| Rect { y, height, ..area }.intersection(area);
        let headline = rows(area.y + (spare - gap_above - gap_below).div_ceil(2), headline_rows);
        let stage = rows(headline.bottom() + gap_above, stage_rows);
        let key_bar = rows(area.bottom() - 1, 1);
        let caption_top = stage.bottom() + gap_below;

        let x = area.x + (area.width - board.width) / 2;
        let board =
            Rect::new(x, stage.y + (stage_rows - board.height) / 2, board.width, board.height);
        let sides = side.map(|width| {
            // A row of letters above the board leaves the cards level with its top line.
            let top = u16::from(stage_rows > SIDE_HEIGHT);
            let side = |x| Rect::new(x, stage.y + top, width, stage_rows - top);
            let gap = if board.x > width + 4 { 3 } else { 2 };
            PerMark::new(side(board.x - gap - width), side(board.right() + gap))
        });
        Self {
            headline,
            board: Geometry { rules, scale, area: board },
            sides,
            caption: rows(caption_top, key_bar.y.saturating_sub(caption_top)),
            key_bar,
        }
    }
}
