//! Where the look-back screen's parts go. In a narrow window the panel is under the board.
//!
//! ```text
//!        headline
//!   board      message
//!              best moves
//!   legend     graph
//! ```

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect};

use crate::game::Rules;
use crate::tui::widgets::graph::Graph;
use crate::tui::widgets::grid::{Geometry, Scale};

const NARROWEST_PANEL: u16 = 32;
const WIDEST_PANEL: u16 = 56;
const GAP: u16 = 2;
/// A panel beside the board is this tall if it can be, and one under it has the lesser height.
const TALLEST_PANEL: u16 = 26;
const SHORTEST_PANEL: u16 = 3;
/// The title, three moves, the expected line and a blank row.
const BEST_MOVES: u16 = 6;
const MESSAGE: u16 = 5;

pub struct Areas {
    pub headline: Rect,
    pub board: Geometry,
    pub legend: Rect,
    pub message: Rect,
    /// These three have no rows where there is no room for them.
    pub best_moves: Rect,
    pub chances: Rect,
    pub graph: Rect,
}

impl Areas {
    pub fn new(body: Rect, rules: Rules) -> Self {
        let [headline, rest] = body.layout(&Layout::vertical([Length(1), Fill(1)]));
        let largest = |columns: u16, rows: u16| {
            let fits = |scale: &Scale| {
                scale.size(rules).width + columns <= rest.width
                    && scale.size(rules).height + rows <= rest.height
            };
            Scale::all(rules, rest.height).find(fits)
        };
        let beside = largest(GAP + NARROWEST_PANEL, 1);
        let scale =
            beside.or_else(|| largest(0, 1 + SHORTEST_PANEL)).unwrap_or(Scale::least(rules));
        let size = scale.size(rules);

        let (column, legend, panel) = if beside.is_some() {
            let width = (rest.width - size.width - GAP).min(WIDEST_PANEL);
            let columns = Layout::horizontal([size.width, width].map(Length)).spacing(GAP);
            let [left, right] = rest.layout(&columns.flex(Flex::Center));
            let [column, legend] =
                left.layout(&Layout::vertical([size.height, 1].map(Length)).flex(Flex::Center));
            let rows = right.height.saturating_sub(1).min(TALLEST_PANEL);
            (column, legend, right.centered_vertically(Length(rows)))
        } else {
            let legend_rows = u16::from(rest.height > size.height + 1);
            let [column, legend, panel] =
                rest.layout(&Layout::vertical([Length(size.height), Length(legend_rows), Fill(1)]));
            (column, legend, panel.centered_horizontally(Length(WIDEST_PANEL)))
        };

        // As rows run short the graph shrinks, then the best moves go, and then the graph.
        let spare = panel.height.saturating_sub(MESSAGE + 1 + Graph::LEAST_HEIGHT);
        let best_rows = if spare >= BEST_MOVES { BEST_MOVES } else { 0 };
        let graph_rows = match panel.height.saturating_sub(MESSAGE + 1 + best_rows) {
            rows @ Graph::LEAST_HEIGHT.. => rows.min(10) / 2 * 2,
            _ => 0,
        };
        let rows = [Fill(1), Length(best_rows), Length(graph_rows.min(1)), Length(graph_rows)];
        let [message, best_moves, chances, graph] = panel.layout(&Layout::vertical(rows));
        let board =
            Geometry { rules, scale, area: column.centered_horizontally(Length(size.width)) };
        Self { headline, board, legend, message, best_moves, chances, graph }
    }
}
