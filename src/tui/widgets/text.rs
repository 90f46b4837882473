//! Fitting sentences and names into the room that there is.

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use textwrap::{Options, WordSplitter};
use unicode_segmentation::UnicodeSegmentation;

use crate::game::{Mark, Names, PerMark};
use crate::tui::widgets::theme::{
    Glyphs, {self},
};

/// The columns that text takes.
pub fn width(text: &str) -> u16 {
    Span::raw(text).width().try_into().unwrap_or(u16::MAX)
}

/// The text if it fits, or else as much as fits before an ellipsis.
pub fn shorten(text: &str, columns: u16, glyphs: &Glyphs) -> String {
    let text = theme::drawable(text);
    if width(&text) <= columns {
        return text;
    }
    let mut used = width(glyphs.ellipsis);
    let fits = |character: &&str| {
        used += width(character);
        used <= columns
    };
    text.graphemes(true).take_while(fits).chain([glyphs.ellipsis]).collect()
}

/// Breaks lines at spaces only.
pub fn wrap(text: &str, columns: u16) -> Vec<String> {
    let options =
        Options::new(columns.into()).break_words(false).word_splitter(WordSplitter::NoHyphenation);
    text.lines()
        .flat_map(|paragraph| textwrap::wrap(paragraph, &options))
        .map(String::from)
        .collect()
}

/// A place for sentences that name the players.
#[derive(Clone, Copy)]
pub struct Fitter<'a> {
    pub names: &'a Names,
    pub glyphs: &'a Glyphs,
    pub columns: u16,
}

impl Fitter<'_> {
    /// Shorter than this, a name says nothing.
    const SHORTEST_NAME: u16 = 6;

    /// Wraps a sentence, and shortens the names in it no more than it takes to fit in `rows`.
    /// The sentence itself is never cut, so it may take more.
    pub fn fit(
        self,
        rows: u16,
        style: Style,
        say: impl Fn(&Names) -> String,
    ) -> Vec<Line<'static>> {
        let with_names_of = |columns| {
            let names = PerMark::from_fn(|mark| shorten(&self.names[mark], columns, self.glyphs));
            wrap(&say(&names), self.columns)
        };
        let shortest = with_names_of(Self::SHORTEST_NAME);
        let rows = shortest.len().max(rows.into());
        let fits = |lines: &Vec<String>| {
            lines.len() <= rows && lines.iter().all(|line| width(line) <= self.columns)
        };

        let longest = width(&self.names[Mark::X]).max(width(&self.names[Mark::O]));
        let lines = (Self::SHORTEST_NAME + 1..=longest).rev().map(with_names_of).find(fits);
        lines
            .unwrap_or(shortest)
            .into_iter()
            .map(|line| Line::from(Span::styled(line, style)))
            .collect()
    }

    /// The first `rows` lines, ending in an ellipsis if there were more.
    pub fn cut(self, mut lines: Vec<Line<'static>>, rows: usize) -> Vec<Line<'static>> {
        if lines.drain(rows.min(lines.len())..).count() > 0
            && let Some(last) = lines.last_mut()
        {
            *last = shorten(&format!("{last}{}", self.glyphs.ellipsis), self.columns, self.glyphs)
                .into();
        }
        lines
    }
}

/// A button of the given width. The chosen one has brackets as well as reverse video.
pub fn button(label: &str, columns: u16, is_chosen: bool) -> Span<'static> {
    let inside = usize::from(columns.saturating_sub(2));
    if is_chosen {
        Span::styled(format!("[{label:^inside$}]"), Style::new().bold().reversed())
    } else {
        Span::raw(format!(" {label:^inside$} "))
    }
}
