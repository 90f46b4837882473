//! Large letters and digits, for the title and the score.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect, Size};
use ratatui::style::Style;
use ratatui::widgets::Widget;

use crate::tui::theme::{Blocks, Theme};

/// Five rows of dots for each character. `^` is a crown.
const FONT: [(char, [&str; 5]); 17] = [
    ('0', ["###", "# #", "# #", "# #", "###"]),
    ('1', ["## ", " # ", " # ", " # ", "###"]),
    ('2', ["###", "  #", "###", "#  ", "###"]),
    ('3', ["###", "  #", " ##", "  #", "###"]),
    ('4', ["# #", "# #", "###", "  #", "  #"]),
    ('5', ["###", "#  ", "###", "  #", "###"]),
    ('6', ["###", "#  ", "###", "# #", "###"]),
    ('7', ["###", "  #", "  #", "  #", "  #"]),
    ('8', ["###", "# #", "###", "# #", "###"]),
    ('9', ["###", "# #", "###", "  #", "###"]),
    ('A', [" ## ", "#  #", "####", "#  #", "#  #"]),
    ('C', [" ###", "#   ", "#   ", "#   ", " ###"]),
    ('E', ["###", "#  ", "## ", "#  ", "###"]),
    ('I', ["#", "#", "#", "#", "#"]),
    ('O', [" ## ", "#  #", "#  #", "#  #", " ## "]),
    ('T', ["###", " # ", " # ", " # ", " # "]),
    ('^', ["#   #   #", "## ### ##", "#########", " ####### ", "         "]),
];

/// It is drawn in the middle of its area.
pub(crate) struct Lettering<'a> {
    pub text: &'a str,
    /// How many columns wide a dot is.
    pub scale: u16,
    pub style: Style,
    pub theme: &'a Theme,
}

impl Lettering<'_> {
    pub fn size(&self) -> Size {
        Size::new(self.dots()[0].len() as u16 * self.scale, (5 * self.scale).div_ceil(2))
    }

    fn dots(&self) -> [String; 5] {
        let row_of = |character: char, row: usize| {
            FONT.iter().find(|(known, _)| *known == character).map_or(" ", |(_, rows)| rows[row])
        };
        [0, 1, 2, 3, 4].map(|row| {
            self.text.chars().map(|character| row_of(character, row)).collect::<Vec<_>>().join(" ")
        })
    }
}

impl Widget for &Lettering<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Size { width, height } = self.size();
        let area = area.centered(Constraint::Length(width), Constraint::Length(height));
        let dots = self.dots();
        let is_set = |x: u16, y: u16| {
            let row = dots.get(usize::from(y / self.scale));
            row.is_some_and(|row| row.as_bytes()[usize::from(x / self.scale)] == b'#')
        };
        let is_ascii = self.theme.glyphs.blocks == Blocks::Ascii;
        let symbols = if is_ascii { [" ", "\"", ".", "#"] } else { [" ", "▀", "▄", "█"] };
        for position in area.positions() {
            let x = position.x - area.x;
            let y = 2 * (position.y - area.y);
            let halves = usize::from(is_set(x, y)) + 2 * usize::from(is_set(x, y + 1));
            if halves > 0 {
                buffer[position].set_symbol(symbols[halves]).set_style(self.style);
            }
        }
    }
}
