//! Colours and glyphs. Only the 16 named colours are used, on the terminal's own background, and
//! colour is never the only cue.

use std::env;
use std::num::NonZeroU16;

use ratatui::buffer::{Buffer, CellDiffOption};
use ratatui::style::{Color, Style};
use ratatui::symbols::border;

use crate::game::{Mark, PerMark};
use crate::runtime::os;

pub const FAINT: Style = Style::new().dim();
pub const WIN: Style = Style::new().green().bold();
pub const WOOD: Style = Style::new().yellow().dim();
pub const LOSS: Style = Style::new().red().bold();
pub const NOTICE: Style = Style::new().bold();
pub const ADVICE: Style = Style::new().magenta().bold();

/// Red and blue stay apart for the colour-blind, and the light ones show on dark and on white.
pub const fn mark(mark: Mark) -> Style {
    Style::new().fg(match mark {
        Mark::X => Color::LightRed,
        Mark::O => Color::LightBlue,
    })
}

/// ratatui gives each half-width sound mark, as in `ﾀﾞ`, one cell more than a terminal does. So a
/// name is laid out with a stand-in for it, which [`Theme::finish`] swaps back.
const SOUND_MARKS: [(&str, &str); 2] = [("\u{ff9e}", "\u{fdd0}"), ("\u{ff9f}", "\u{fdd1}")];

/// A name as ratatui must be given it.
pub fn drawable(name: &str) -> String {
    SOUND_MARKS.iter().fold(name.to_owned(), |name, (mark, stand_in)| name.replace(mark, stand_in))
}

#[derive(Clone, Copy)]
pub struct Theme {
    pub glyphs: &'static Glyphs,
    pub has_colour: bool,
}

impl Theme {
    pub fn from_environment(ascii: bool) -> Self {
        let setting = |name| env::var_os(name).filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(setting);
        let is_utf8 = locale.is_none_or(|locale| {
            locale.to_string_lossy().to_lowercase().replace('-', "").contains("utf8")
        });
        Self {
            glyphs: match is_utf8 && !ascii {
                true if os::has_few_glyphs() => &BASIC,
                true => &UNICODE,
                false => &ASCII,
            },
            has_colour: setting("NO_COLOR").is_none(),
        }
    }

    /// The last step of every frame. Under `NO_COLOR` no colour may even be asked for, since
    /// crossterm would then reset bold and reverse too.
    pub fn finish(self, buffer: &mut Buffer) {
        // Most cells are one byte of ASCII, which needs no mending.
        for cell in buffer.content.iter_mut().filter(|cell| cell.symbol().len() > 1) {
            if let Some((mark, _)) = SOUND_MARKS.iter().find(|(_, it)| *it == cell.symbol()) {
                cell.set_symbol(mark).set_diff_option(CellDiffOption::ForcedWidth(NonZeroU16::MIN));
            }
        }
        if !self.has_colour {
            buffer.set_style(buffer.area, Style::new().fg(Color::Reset).bg(Color::Reset));
        }
    }
}

pub struct Glyphs {
    pub thin: Pen,
    pub heavy: Pen,
    pub double: Pen,
    /// For squares with room to keep it clear of the mark.
    pub solid: Pen,
    pub has_half_blocks: bool,
    pub has_quadrants: bool,
    pub stones: Option<&'static Stones>,
    /// Falling and rising.
    pub diagonals: [&'static str; 2],
    /// A cell filled from the bottom, from empty to full, in as many steps as there are.
    pub bars: &'static [&'static str],
    pub empty_square: &'static str,
    pub last_move: &'static str,
    pub ellipsis: &'static str,
}

/// The rows of each side's stone, for points that are one, two and three rows apart. X's is round
/// and O's square, and both take about as much ink.
pub type Stones = [PerMark<&'static [&'static str]>; 3];

/// One style of line, as it draws four squares.
pub struct Pen {
    pub top: &'static str,
    pub bottom: &'static str,
    pub side: &'static str,
    pub corners: [[&'static str; 3]; 3],
}

impl Pen {
    pub const fn border(&self) -> border::Set<'static> {
        let [[top_left, _, top_right], _, [bottom_left, _, bottom_right]] = self.corners;
        border::Set {
            top_left,
            top_right,
            bottom_left,
            bottom_right,
            vertical_left: self.side,
            vertical_right: self.side,
            horizontal_top: self.top,
            horizontal_bottom: self.bottom,
        }
    }
}

pub const UNICODE: Glyphs = Glyphs {
    thin: Pen {
        top: "─",
        bottom: "─",
        side: "│",
        corners: [["╭", "┬", "╮"], ["├", "┼", "┤"], ["╰", "┴", "╯"]],
    },
    heavy: Pen {
        top: "━",
        bottom: "━",
        side: "┃",
        corners: [["┏", "┳", "┓"], ["┣", "╋", "┫"], ["┗", "┻", "┛"]],
    },
    double: Pen {
        top: "═",
        bottom: "═",
        side: "║",
        corners: [["╔", "╦", "╗"], ["╠", "╬", "╣"], ["╚", "╩", "╝"]],
    },
    solid: Pen { top: "▀", bottom: "▄", side: "█", corners: [["█"; 3]; 3] },
    has_half_blocks: true,
    has_quadrants: true,
    stones: Some(&[
        PerMark::new(&["●"], &["■"]),
        PerMark::new(&["▟█▙", "▝▀▘"], &["█▀█", "▀▀▀"]),
        PerMark::new(&[" ▄▄▄ ", "▐███▌", " ▀▀▀ "], &["▗▄▄▄▖", "▐▌ ▐▌", "▝▀▀▀▘"]),
    ]),
    diagonals: ["╲", "╱"],
    bars: &[" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"],
    empty_square: "·",
    last_move: "•",
    ellipsis: "…",
};

/// Only what is in Windows Glyph List 4, which every font of the classic console has.
pub const BASIC: Glyphs = Glyphs {
    thin: Pen {
        corners: [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]], ..UNICODE.thin
    },
    heavy: Pen { top: "▒", bottom: "▒", side: "▒", corners: [["▒"; 3]; 3] },
    has_quadrants: false,
    stones: Some(&[
        PerMark::new(&["●"], &["■"]),
        PerMark::new(&["▐█▌", " ▀ "], &["█▀█", "▀▀▀"]),
        PerMark::new(&[" ▄▄▄ ", "▐███▌", " ▀▀▀ "], &["▄▄▄▄▄", "█   █", "▀▀▀▀▀"]),
    ]),
    diagonals: ASCII.diagonals,
    bars: &[" ", "▄", "█"],
    ..UNICODE
};

pub const ASCII: Glyphs = Glyphs {
    thin: Pen { top: "-", bottom: "-", side: "|", corners: [["+"; 3]; 3] },
    heavy: Pen { top: "=", bottom: "=", side: "#", corners: [["#"; 3]; 3] },
    double: Pen { top: "*", bottom: "*", side: "*", corners: [["*"; 3]; 3] },
    solid: Pen { top: "#", bottom: "#", side: "#", corners: [["#"; 3]; 3] },
    has_half_blocks: false,
    has_quadrants: false,
    stones: None,
    diagonals: ["\\", "/"],
    bars: &[" ", "#"],
    empty_square: ".",
    last_move: "<",
    ellipsis: "...",
};
