//! Fitting sentences and names into the room that there is.

use std::cmp::Reverse;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::prelude::Widget;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};
use textwrap::{Options, WordSplitter};
use unicode_segmentation::UnicodeSegmentation;

use crate::game::{Mark, Names};
use crate::tui::widgets::theme::{self, Glyphs};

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
    theme::drawable(text)
        .lines()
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
    pub fn fit(self, text: &str, rows: u16, style: Style) -> Vec<Line<'static>> {
        let mut names = Mark::BOTH.map(|mark| self.names[mark].as_str());
        // One name may hold the other, so the longer is replaced first.
        names.sort_by_key(|name| Reverse(name.len()));
        let with_names_of = |columns: u16| {
            let shortened = |text: String, name: &&str| {
                text.replace(name, &shorten(name, columns, self.glyphs))
            };
            wrap(&names.iter().fold(text.to_owned(), shortened), self.columns)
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

    /// The first `rows` lines, and if there were more, the key that shows them.
    pub fn cut(self, mut lines: Vec<Line<'static>>, rows: usize) -> Vec<Line<'static>> {
        if lines.drain(rows.min(lines.len())..).count() > 0
            && let Some(last) = lines.last_mut()
        {
            let start = format!("{last}{}", self.glyphs.ellipsis);
            let start = shorten(&start, self.columns.saturating_sub(width(" ? more")), self.glyphs);
            *last = Line::from(vec![start.into(), " ?".bold(), " more".dim()]);
        }
        lines
    }
}

/// Paragraphs in the middle of an area, with a blank row between them if there is room.
pub fn centred(paragraphs: &[(String, Style)], area: Rect, buffer: &mut Buffer) {
    let gap = usize::from(area.height >= 14);
    let lines = paragraphs.iter().flat_map(|(words, style)| {
        let lines = wrap(words, area.width).into_iter().map(|line| Line::styled(line, *style));
        lines.chain(vec![Line::default(); gap])
    });
    let text = Text::from_iter(lines).centered();
    (&text).render(area.centered_vertically(Constraint::Length(text.height() as u16)), buffer);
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
