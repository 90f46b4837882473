//! Sharing the window between the board and the words round it.
//!
//! ```text
//!             headline
//!   X's card   board   O's card
//!   moves              advice
//!             caption
//!             key bar
//! ```

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect, Size};

use crate::game::{PerMark, Rules};
use crate::tui::widgets::grid::{Geometry, Scale};

/// It holds the set-up screen. No board asks for less, so set-up can be opened from any game.
pub const SMALLEST_WINDOW: Size = Size::new(24, 10);
const NARROWEST_SIDE: u16 = 15;
const WIDEST_SIDE: u16 = 26;
/// Holds a player's card and a few moves.
const SHORTEST_SIDE: u16 = 10;
/// Holds a player's card and the longest advice.
const SIDE_WITH_ADVICE: u16 = 19;

/// The least window that a board can be played in.
pub fn smallest(rules: Rules) -> Size {
    let board = Scale::least(rules).size(rules);
    Size::new(
        board.width.max(SMALLEST_WINDOW.width),
        (board.height + 3).max(SMALLEST_WINDOW.height),
    )
}

pub struct Areas {
    pub headline: Rect,
    pub board: Geometry,
    pub sides: Option<PerMark<Rect>>,
    /// Otherwise the advice goes in the caption.
    pub advice_is_beside: bool,
    /// All the rows from under the board to the key bar.
    pub caption: Rect,
    pub key_bar: Rect,
}

/// What a window would hold with the board at one scale.
struct Plan {
    scale: Scale,
    board: Size,
    side_width: Option<u16>,
    advice_is_beside: bool,
    /// The rows of the board and its side panels.
    stage_rows: u16,
    caption_rows: u16,
    /// `None` if it does not all fit.
    spare_rows: Option<u16>,
}

impl Plan {
    fn new(window: Rect, rules: Rules, scale: Scale, headline_rows: u16, advice_rows: u16) -> Self {
        let board = scale.size(rules);
        let side = (window.width.saturating_sub(board.width) / 2).saturating_sub(3);
        let is_wide = side >= NARROWEST_SIDE;
        let advice_is_beside = is_wide && window.height >= SIDE_WITH_ADVICE + 4;
        // Where rows can be spared they are kept free, so that a hint does not move the board.
        let (stage_rows, caption_rows) = match window.height {
            _ if advice_is_beside => (board.height.max(SIDE_WITH_ADVICE), 2),
            20.. => (board.height, advice_rows.max(4)),
            14.. => (board.height, advice_rows.max(2)),
            _ => (board.height, advice_rows.max(1)),
        };
        let rows = stage_rows.saturating_add(headline_rows + caption_rows + 1);
        Self {
            scale,
            board,
            side_width: (is_wide && stage_rows >= SHORTEST_SIDE).then_some(side.min(WIDEST_SIDE)),
            advice_is_beside,
            stage_rows,
            caption_rows,
            spare_rows: window.height.checked_sub(rows).filter(|_| board.width <= window.width),
        }
    }
}

impl Areas {
    /// Gives the board the largest scale that leaves room for the words, and for the side panels
    /// too if it is still large then. `advice_rows` is what the caption needs if the advice is in it.
    pub fn new(window: Rect, rules: Rules, headline_rows: u16, advice_rows: u16) -> Self {
        let plan = |scale| Plan::new(window, rules, scale, headline_rows, advice_rows);
        let fitting =
            || Scale::all(rules, window.height).map(plan).filter(|plan| plan.spare_rows.is_some());
        let ideal = fitting().find(|plan| plan.scale.is_large() && plan.side_width.is_some());
        let plan = ideal.or_else(|| fitting().next()).unwrap_or_else(|| plan(Scale::least(rules)));

        // Where rows are short it is the caption that gives way, and never the board.
        let [body, key_bar] = window.layout(&Layout::vertical([Fill(1), Length(1)]));
        let headline_rows = headline_rows.min(body.height.saturating_sub(plan.stage_rows));
        let left = body.height.saturating_sub(headline_rows + plan.stage_rows);
        let gap = |spare_needed: u16| u16::from(plan.spare_rows >= Some(spare_needed));
        let rows = [headline_rows, gap(2), plan.stage_rows, gap(3), plan.caption_rows.min(left)];
        let [headline, _, stage, _, caption] =
            body.layout(&Layout::vertical(rows.map(Length)).flex(Flex::Center));

        let board = stage.centered(Length(plan.board.width), Length(plan.board.height));
        let sides = plan.side_width.map(|width| {
            // A row of letters above the board leaves the cards level with its top line.
            let top = u16::from(plan.stage_rows > SIDE_WITH_ADVICE);
            let [_, level] = stage.layout(&Layout::vertical([Length(top), Fill(1)]));
            let gap = if board.x > width + 4 { 3 } else { 2 };
            let columns = Layout::horizontal([width, plan.board.width, width].map(Length));
            let [x, _, o] = level.layout(&columns.flex(Flex::Center).spacing(gap));
            PerMark::new(x, o)
        });
        Self {
            headline,
            board: Geometry { rules, scale: plan.scale, area: board },
            sides,
            advice_is_beside: plan.advice_is_beside,
            caption: Rect { height: key_bar.y.saturating_sub(caption.y), ..caption },
            key_bar,
        }
    }
}
