//! The character and the two colours that come nearest to what has been painted in a cell.

use ratatui::style::Color;

use super::Samples;
use crate::tui::theme::{Blocks, channels};

/// Top left, top right, bottom left and bottom right.
const QUARTERS: [Samples; 4] = [0x0000_3333, 0x0000_cccc, 0x3333_0000, 0xcccc_0000];
/// A character for each set of those, with the top left as the lowest bit of the index.
const QUADRANTS: [char; 16] =
    [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];
/// The ways to split a cell in two, with the samples that each character inks.
const SPLITS: [(char, Samples); 15] = [
    ('▄', 0xffff_0000),
    ('▌', 0x3333_3333),
    ('▘', QUARTERS[0]),
    ('▝', QUARTERS[1]),
    ('▖', QUARTERS[2]),
    ('▗', QUARTERS[3]),
    ('▚', QUARTERS[0] | QUARTERS[3]),
    ('▁', 0xf000_0000),
    ('▂', 0xff00_0000),
    ('▃', 0xfff0_0000),
    ('▅', 0xffff_f000),
    ('▆', 0xffff_ff00),
    ('▇', 0xffff_fff0),
    ('▎', 0x1111_1111),
    ('▊', 0x7777_7777),
];

/// The character, its colour and its background, or `None` to leave the cell as it is.
pub fn nearest(
    layers: &[(Color, Samples)],
    blocks: Blocks,
    has_fine_detail: bool,
) -> Option<(char, Color, Color)> {
    let &(top, _) = layers.last()?;
    // Half blocks are square pixels with a colour each, which keep a small shape symmetrical.
    let blocks = if has_fine_detail && blocks == Blocks::All { Blocks::Halves } else { blocks };
    let painted = layers.iter().fold(0, |all, &(_, samples)| all | samples);
    match (channels(top), layers.len()) {
        (Some(_), 1) if painted == Samples::MAX => Some((' ', Color::Reset, top)),
        (Some(_), _) if painted == Samples::MAX && blocks != Blocks::All => {
            Some(smooth(layers, &SPLITS[..1]))
        }
        (Some(_), _) if painted == Samples::MAX => Some(smooth(layers, &SPLITS)),
        // The page's colour and the named ones are unknown, so nothing can be blended with them.
        (Some(_), _) => Some((outline(painted, blocks)?, mean(layers, painted), Color::Reset)),
        (None, _) => Some((outline(painted, blocks)?, top, Color::Reset)),
    }
}

/// Takes the split with the least squared error, and gives each part its mean colour.
fn smooth(layers: &[(Color, Samples)], splits: &[(char, Samples)]) -> (char, Color, Color) {
    let explained = |part: Samples| {
        sums(layers, part).iter().map(|sum| sum * sum).sum::<u32>() / part.count_ones()
    };
    let best = splits.iter().max_by_key(|&&(_, ink)| explained(ink) + explained(!ink));
    let &(symbol, ink) = best.unwrap_or(&SPLITS[0]);
    (symbol, mean(layers, ink), mean(layers, !ink))
}

/// The character that inks the parts of a cell that are at least half painted.
fn outline(painted: Samples, blocks: Blocks) -> Option<char> {
    let is_inked = |part: Samples| 2 * (painted & part).count_ones() >= part.count_ones();
    let bit = |part: Samples, bits: usize| if is_inked(part) { bits } else { 0 };
    let halves = bit(0x0000_ffff, 0b0011) | bit(0xffff_0000, 0b1100);
    let symbol = match blocks {
        Blocks::All => {
            QUADRANTS[(0..4).map(|index| bit(QUARTERS[index], 1 << index)).sum::<usize>()]
        }
        Blocks::Halves => QUADRANTS[halves],
        Blocks::Ascii => match halves {
            0b0000 => ' ',
            0b0011 => '"',
            0b1100 => '.',
            _ => '#',
        },
    };
    (symbol != ' ').then_some(symbol)
}

/// The sum of each channel over some samples.
fn sums(layers: &[(Color, Samples)], part: Samples) -> [u32; 3] {
    let mut sums = [0; 3];
    for &(colour, samples) in layers {
        for (sum, value) in sums.iter_mut().zip(channels(colour).unwrap_or_default()) {
            *sum += u32::from(value) * (samples & part).count_ones();
        }
    }
    sums
}

fn mean(layers: &[(Color, Samples)], part: Samples) -> Color {
    let [red, green, blue] = sums(layers, part).map(|sum| (sum / part.count_ones()) as u8);
    Color::Rgb(red, green, blue)
}
