//! Arithmetic on colours.

use ratatui::style::Color;

/// The steps of each channel in the cube of a 256-colour terminal, whose entries start at 16.
const CUBE: [u8; 6] = [0x00, 0x5f, 0x87, 0xaf, 0xd7, 0xff];

/// Red, green and blue. Only the terminal knows those of its named colours.
pub fn channels(colour: Color) -> Option<[u8; 3]> {
    if let Color::Rgb(red, green, blue) = colour { Some([red, green, blue]) } else { None }
}

/// `base` with a share of `tint`, from 0 to 1. Named colours cannot be mixed, so `base` stays.
pub fn mix(base: Color, tint: Color, share: f32) -> Color {
    let (Some(from), Some(to)) = (channels(base), channels(tint)) else { return base };
    let channel = |index: usize| {
        (f32::from(from[index]) * (1.0 - share) + f32::from(to[index]) * share).round() as u8
    };
    Color::Rgb(channel(0), channel(1), channel(2))
}

/// The nearest of 256 colours. Only a grey goes to the ramp of greys, so that a tint keeps its hue.
pub fn indexed(colour: Color) -> Color {
    let Some([red, green, blue]) = channels(colour) else { return colour };
    if red == green && green == blue && (4..=242).contains(&red) {
        return Color::Indexed(232 + (red - 3) / 10);
    }
    let step = |value: u8| {
        (0..6_u8).min_by_key(|&step| CUBE[usize::from(step)].abs_diff(value)).unwrap_or_default()
    };
    Color::Indexed(16 + 36 * step(red) + 6 * step(green) + step(blue))
}
