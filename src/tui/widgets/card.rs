//! A player's card, which stands beside the board.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::buttons::Chip;
use super::lettering::Lettering;
use super::text;
use crate::game::Mark;
use crate::tui::theme::{Blocks, Theme};

pub(crate) struct Card<'a> {
    pub mark: Mark,
    pub name: &'a str,
    /// A large number, and what it counts.
    pub count: Option<(u64, &'static str)>,
    /// Quiet words under the name, such as a computer's level.
    pub about: Vec<String>,
    pub footnote: String,
    /// Whether it is this player's turn, or win.
    pub is_lit: bool,
    pub has_won: bool,
    /// Whether the board has stones, and no crosses and noughts.
    pub has_stones: bool,
    pub theme: &'a Theme,
}

impl Card<'_> {
    /// The whole card in at most `width` columns of one row.
    pub fn line(&self, width: u16) -> Line<'static> {
        let wins = self.count.map(|(count, _)| format!("{count} ")).unwrap_or_default();
        let mut line = self.title(width.saturating_sub(text::width(&wins) + 2));
        line.spans.insert(0, " ".into());
        line.spans.extend([" ".into(), wins.into()]);
        line.style(self.style())
    }

    fn style(&self) -> Style {
        let colours = self.theme.colours;
        let patch = self.theme.patch(colours.light, colours.players[self.mark]);
        if self.is_lit { patch } else { self.theme.player(self.mark) }
    }

    fn title(&self, width: u16) -> Line<'static> {
        let colours = self.theme.colours;
        let stone = Style::new().fg(colours.stones[self.mark]).bg(colours.wood);
        let sign = if self.has_stones {
            Span::styled(format!(" {} ", self.theme.glyphs.disc), stone)
        } else {
            Span::raw(self.mark.to_string())
        };
        let name =
            text::shorten(self.name, width.saturating_sub(sign.width() as u16 + 1), self.theme);
        Line::from(vec![sign, " ".into(), name.into()])
    }
}

impl Widget for &Card<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let theme = self.theme;
        let scale = if area.height >= 30 && area.width >= 24 { 2 } else { 1 };
        let has_lettering = theme.glyphs.blocks != Blocks::Ascii && area.height >= 14;
        let number = self.count.map(|(count, _)| count.to_string()).unwrap_or_default();
        let crown =
            Lettering { text: "^", scale, style: Style::new().fg(theme.colours.gold), theme };
        let score = Lettering { text: &number, scale, style: theme.player(self.mark), theme };
        let large = if has_lettering { score.size().height } else { 0 };
        let about = if self.has_stones || !self.about.is_empty() { 2 } else { 1 };
        let rows = [
            Fill(1),
            Length(large),
            Length(2 * scale - 1),
            Length(about),
            Length(large + scale / 2),
            Length(3),
            Fill(1),
        ];
        let [_, above, name, about, digits, below, _] = area.layout(&Layout::vertical(rows));

        if self.has_won && has_lettering {
            crown.render(above, buffer);
        }
        let title = self.title(area.width.saturating_sub(4));
        let chip = name.centered_horizontally(Length(title.width() as u16 + 2 + 2 * scale));
        Chip { text: title, style: self.style() }.render(chip, buffer);

        let stone = self.has_stones.then_some(if self.mark == Mark::X { "black" } else { "white" });
        let notes: Vec<&str> =
            stone.into_iter().chain(self.about.iter().map(String::as_str)).collect();
        Line::styled(notes.join(", "), theme.quiet()).centered().render(about, buffer);
        let is_large = has_lettering && score.size().width <= area.width;
        if is_large {
            score.render(Rect { height: large, ..digits }, buffer);
        }
        let counted = self
            .count
            .map(|(_, noun)| if is_large { noun.to_owned() } else { format!("{number} {noun}") });
        let lines =
            vec![Line::from(counted.unwrap_or_default()), Line::from(self.footnote.as_str())];
        text::centred(lines).style(theme.quiet()).render(below, buffer);
    }
}
