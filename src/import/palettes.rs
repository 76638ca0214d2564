//! Palette files: 768 raw bytes, or the text of JASC-PAL and GIMP palettes.

use std::path::Path;

use mode13_palette::{Colour, Palette};

use super::error::Position;
use super::{Error, files};

pub(super) const PALETTE_BYTES: usize = 256 * 3;

/// The palette in the `bytes` of the file at `path`.
pub(super) fn parse(path: &Path, bytes: &[u8]) -> Result<Palette, Error> {
    with_at_least(256, path, bytes)
}

/// The same, but a list of colours may be short, as those for pixel art are. Black fills it out.
pub(super) fn of_a_game(path: &Path, bytes: &[u8]) -> Result<Palette, Error> {
    with_at_least(2, path, bytes)
}

fn with_at_least(colours: usize, path: &Path, bytes: &[u8]) -> Result<Palette, Error> {
    let text = files::decode_text(bytes);
    let start = text.trim_start().to_ascii_lowercase();
    if start.starts_with("jasc-pal") || start.starts_with("gimp palette") {
        return from_text(path, &text, colours).map(|channels| from_channels(&channels));
    }
    // Some editors add four bytes that count the colours.
    match bytes.split_first_chunk() {
        Some((channels, [] | [_, _, _, _])) => Ok(from_channels(channels)),
        _ => {
            let size = bytes.len();
            let kinds = "768 raw bytes, or JASC-PAL or GIMP text";
            Err(Error::in_file(
                path,
                format!("a palette is {kinds}; this is {size} bytes of neither"),
            ))
        }
    }
}

/// Red, green and blue for each colour: six bits each if none is over 63, and otherwise eight.
pub(super) fn from_channels(channels: &[u8; PALETTE_BYTES]) -> Palette {
    let is_six_bit = channels.iter().all(|&channel| channel < 64);
    let colours = channels.as_chunks().0;
    Palette(std::array::from_fn(|index| match colours[index] {
        [red, green, blue] if is_six_bit => Colour::new(red, green, blue),
        rgb => Colour::from_rgb8(rgb),
    }))
}

fn from_text(path: &Path, text: &str, fewest: usize) -> Result<[u8; PALETTE_BYTES], Error> {
    let mut channels = Vec::new();
    for (index, line) in text.lines().enumerate() {
        let words: Vec<&str> = line.split_whitespace().collect();
        // Before the colours come a title, and a version and a count or some named fields.
        let is_heading = channels.is_empty()
            && (words.len() == 1 || line.trim_start().starts_with(char::is_alphabetic));
        if is_heading || words.first().is_none_or(|word| word.starts_with('#')) {
            continue;
        }
        let colour: Vec<u8> = words.iter().take(3).map_while(|word| word.parse().ok()).collect();
        if colour.len() < 3 {
            let cause = format!("a colour is three numbers from 0 to 255, not `{}`", line.trim());
            return Err(Error::in_file(path, cause)
                .at(Position { line: index + 1, column: 1 })
                .quoting_line(line));
        }
        channels.extend(colour);
    }
    let count = channels.len() / 3;
    if !(fewest..=256).contains(&count) {
        let range = if fewest < 256 { format!("{fewest} to ") } else { String::new() };
        return Err(Error::in_file(
            path,
            format!("a palette has {range}256 colours; this has {count}"),
        ));
    }
    Ok(std::array::from_fn(|index| channels.get(index).copied().unwrap_or(0)))
}
