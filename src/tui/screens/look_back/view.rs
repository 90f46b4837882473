//! The look-back screen as a function of its state.

use std::collections::BTreeMap;

use ratatui::Frame;
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};

use super::layout::Areas;
use super::{LookBackScreen, story};
use crate::coach::words;
use crate::game::{Mark, Square};
use crate::tui::screens::Context;
use crate::tui::widgets::graph::Graph;
use crate::tui::widgets::grid::{Geometry, Grid, Note, Picture};
use crate::tui::widgets::text::Fitter;
use crate::tui::widgets::theme;

impl LookBackScreen {
    pub(super) fn areas(&self, context: &Context<'_>) -> Areas {
        Areas::new(context.body(), self.look_back.game().rules())
    }

    pub(super) fn graph(&self, context: &Context<'_>) -> Graph<'_> {
        Graph {
            chances: self.look_back.chances(),
            mistakes: self.look_back.turning_points().collect(),
            shown: self.look_back.shown(),
            glyphs: context.glyphs,
        }
    }

    /// What answers the last key, or else the position's own story.
    pub(super) fn message(&self) -> String {
        let answer = [&self.notice, &self.cursor.prompt].into_iter().find(|it| !it.is_empty());
        answer.cloned().unwrap_or_else(|| story::message(&self.look_back))
    }

    pub(super) fn render(&self, frame: &mut Frame<'_>, context: &Context<'_>) {
        let (look_back, areas, glyphs) = (&self.look_back, self.areas(context), context.glyphs);
        let picture = Picture {
            cursor: self.is_trying.then_some(self.cursor.square),
            picked: self.cursor.picked,
            shows_order: true,
            notes: story::notes(look_back),
            lines: look_back.fork().map(|fork| fork.lines).unwrap_or_default(),
            ..Picture::of(look_back.board())
        };
        frame.render_widget(
            Grid { picture: &picture, scale: areas.board.scale, glyphs },
            areas.board.area,
        );
        frame.render_widget(legend(&picture.notes, areas.board, context).centered(), areas.legend);

        let fitter =
            Fitter { names: look_back.game().names(), glyphs, columns: areas.headline.width };
        let headline = story::headline(look_back);
        let mut lines = fitter.fit(&headline, 1, theme::mark(look_back.board().turn()).bold());
        // In a narrow window whose turn it is gives way, and then the title.
        let place = headline.split(". ").next().unwrap_or_default();
        for shorter in [place, place.trim_start_matches("Looking back: ")] {
            if lines.len() > 1 {
                lines = fitter.fit(shorter, 1, theme::NOTICE);
            }
        }
        frame.render_widget(Text::from(lines).centered(), areas.headline);

        let (fitter, rows) =
            (Fitter { columns: areas.message.width, ..fitter }, areas.message.height);
        let message = fitter.fit(&self.message(), rows, theme::NOTICE);
        frame.render_widget(Text::from(fitter.cut(message, rows.into())), areas.message);
        frame.render_widget(Text::from(story::best_moves(look_back)), areas.best_moves);
        let chance = look_back.analysis().and_then(|it| it.chance);
        frame.render_widget(chance.map(words::chances).map(Line::from), areas.chances);
        frame.render_widget(self.graph(context), areas.graph);
    }
}

/// Every sign that is on the board, once, and what the stones are if there is room.
pub fn legend(
    notes: &BTreeMap<Square, Note>,
    geometry: Geometry,
    context: &Context<'_>,
) -> Line<'static> {
    let mut entries = Vec::from_iter(notes.values().filter_map(|it| it.legend(geometry)));
    entries.sort_by_key(|&(sign, ..)| sign);
    entries.dedup();
    let entry = |(sign, word, style): (&'static str, &str, Style)| {
        [Span::styled(sign, style), Span::styled(format!(" {word} "), theme::FAINT)]
    };
    let mut line = Line::from_iter(entries.into_iter().flat_map(entry));
    for (mark, letter) in [(Mark::X, "X"), (Mark::O, "O")] {
        if let Some(stone) = geometry.stone(mark, context.glyphs) {
            line.extend(entry((stone, letter, theme::mark(mark))));
        }
    }
    line
}
