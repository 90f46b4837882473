//! What screens are drawn with. Widgets are given plain values, and know only `game`.

pub mod graph;
pub mod grid;
pub mod key_bar;
pub mod panels;
pub mod shapes;
pub mod stage;
pub mod text;
pub mod theme;
pub mod thumbnail;
