//! The colours. Each has one meaning, and none is ever the only cue.

use ratatui::style::Color;

use crate::game::PerMark;

#[derive(Debug)]
pub struct Palette {
    pub tile: Color,
    /// The tile under the cursor, or the small board to play in.
    pub lit: Color,
    /// Box numbers and lines on a tile.
    pub faint: Color,
    /// Words on a dark fill, and on a bright one.
    pub light: Color,
    pub dark: Color,
    /// The marks on a tile.
    pub marks: PerMark<Color>,
    /// The same two in words, where they must also show on white.
    pub players: PerMark<Color>,
    pub quiet: Color,
    /// The win, and the chosen answer.
    pub gold: Color,
    /// The coach's colours, which are neither player's.
    pub good: Color,
    pub bad: Color,
    pub wood: Color,
    pub wood_line: Color,
    pub stones: PerMark<Color>,
}

const fn rgb(value: u32) -> Color {
    Color::from_u32(value)
}

pub const TRUE_COLOUR: Palette = Palette {
    tile: rgb(0x262b3d),
    lit: rgb(0x414a70),
    faint: rgb(0x737ca3),
    light: rgb(0xf4f6fb),
    dark: rgb(0x1b1e2b),
    marks: PerMark::new(rgb(0xff6b6b), rgb(0x4cc2ff)),
    players: PerMark::new(rgb(0xe5484d), rgb(0x1e88e5)),
    quiet: rgb(0x7d8499),
    gold: rgb(0xffd166),
    good: rgb(0x2fa866),
    bad: rgb(0xa95fe0),
    wood: rgb(0xdcb46e),
    wood_line: rgb(0xa37e3e),
    stones: PerMark::new(rgb(0x17171c), rgb(0xfdfdf8)),
};

/// Each of these is exactly one of the 256. They are chosen, since the nearest to slate is grey.
pub const INDEXED: Palette = Palette {
    tile: rgb(0x00005f),
    lit: rgb(0x5f5f87),
    faint: rgb(0x8787af),
    light: rgb(0xffffff),
    dark: rgb(0x1c1c1c),
    marks: PerMark::new(rgb(0xff5f5f), rgb(0x5fd7ff)),
    players: PerMark::new(rgb(0xd75f5f), rgb(0x0087d7)),
    quiet: rgb(0x8787af),
    gold: rgb(0xffd75f),
    good: rgb(0x00af5f),
    bad: rgb(0xaf5fd7),
    wood: rgb(0xd7af5f),
    wood_line: rgb(0xaf875f),
    stones: PerMark::new(rgb(0x121212), rgb(0xffffff)),
};

/// The terminal's own. None is a bright variant, since Solarized makes those grey.
pub const NAMED: Palette = Palette {
    tile: Color::Reset,
    lit: Color::Reset,
    faint: Color::Reset,
    light: Color::Reset,
    dark: Color::Reset,
    marks: PerMark::new(Color::Red, Color::Cyan),
    players: PerMark::new(Color::Red, Color::Cyan),
    quiet: Color::Reset,
    gold: Color::Yellow,
    good: Color::Green,
    bad: Color::Magenta,
    wood: Color::Reset,
    wood_line: Color::Reset,
    stones: PerMark::new(Color::Red, Color::Cyan),
};
