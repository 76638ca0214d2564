//! Palette files: the text of JASC-PAL and GIMP, RIFF, PNG, and 768 raw bytes.
//!
//! Channels have eight bits in every format that says so. Raw files have no header, and DOS
//! programs store the VGA's six bits in them, so their depth is inferred from the values.

use std::collections::HashSet;
use std::io::Cursor;
use std::path::Path;

use mode13_palette::{Colour, Palette};

use super::image::Image;
use crate::import::error::{Error, Position};
use crate::import::files;

pub(crate) const PALETTE_BYTES: usize = 256 * 3;

/// The palette in the `bytes` of the file at `path`.
pub(crate) fn parse(path: &Path, bytes: &[u8]) -> Result<Palette, Error> {
    with_at_least(256, path, bytes)
}

/// The same, but a list of colours may be short, as those for pixel art are. Black fills it out.
pub(crate) fn of_a_game(path: &Path, bytes: &[u8]) -> Result<Palette, Error> {
    with_at_least(2, path, bytes)
}

/// Red, green and blue, of eight bits each.
type Rgb8 = [u8; 3];

fn with_at_least(fewest: usize, path: &Path, bytes: &[u8]) -> Result<Palette, Error> {
    let text = files::decode_text(bytes);
    let start = text.trim_start().to_ascii_lowercase();
    let fault = |cause: &str| Error::in_file(path, cause);
    let has_eight_bits = ["act", "lmp"].iter().any(|kind| files::has_extension(path, kind));
    let colours = match bytes.split_first_chunk::<PALETTE_BYTES>() {
        _ if start.starts_with("jasc-pal") || start.starts_with("gimp palette") => {
            from_text(path, &text)?
        }
        _ if bytes.starts_with(b"RIFF") => {
            from_riff(bytes).ok_or_else(|| fault("this RIFF file has no whole palette"))?
        }
        _ if bytes.starts_with(b"\x89PNG") => from_png(bytes).map_err(|cause| fault(&cause))?,
        Some((channels, [])) if !has_eight_bits && channels.iter().all(|&it| it < 64) => {
            return Ok(from_channels(channels));
        }
        // Adobe's colour tables may end with a count, and the index of a clear colour.
        Some((channels, [] | [_, _, _, _])) => channels.as_chunks().0.into(),
        _ => {
            let kinds = "768 raw bytes, JASC-PAL or GIMP text, RIFF or PNG";
            let size = bytes.len();
            return Err(fault(&format!("a palette is {kinds}; this is {size} bytes of none")));
        }
    };
    if !(fewest..=256).contains(&colours.len()) {
        let range = if fewest < 256 { format!("{fewest} to ") } else { String::new() };
        return Err(fault(&format!(
            "a palette has {range}256 colours; this has {}",
            colours.len()
        )));
    }
    let colour = |index| colours.get(index).copied().map_or(Colour::BLACK, Colour::from_rgb8);
    Ok(Palette(std::array::from_fn(colour)))
}

/// The VGA's own form: red, green and blue for each colour, of six bits each.
pub(crate) fn from_channels(channels: &[u8; PALETTE_BYTES]) -> Palette {
    let colours: &[[u8; 3]] = channels.as_chunks().0;
    Palette(std::array::from_fn(|index| {
        let [red, green, blue] = colours[index];
        Colour::new(red, green, blue)
    }))
}

/// Microsoft's. Its `data` chunk has a version, a count, and four bytes for each colour.
fn from_riff(bytes: &[u8]) -> Option<Vec<Rgb8>> {
    let mut chunks = bytes.get(8..)?.strip_prefix(b"PAL ")?;
    while !chunks.starts_with(b"data") {
        let length = u32::from_le_bytes(*chunks.get(4..)?.first_chunk()?) as usize;
        chunks = chunks.get(8..)?.get(length.checked_next_multiple_of(2)?..)?;
    }
    let (count, entries) = chunks.get(10..)?.split_first_chunk()?;
    let entries = entries.as_chunks().0.get(..usize::from(u16::from_le_bytes(*count)))?;
    Some(entries.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect())
}

/// An indexed picture's own palette, or a strip with a pixel for each colour, or larger swatches.
fn from_png(bytes: &[u8]) -> Result<Vec<Rgb8>, String> {
    let damaged = |error: png::DecodingError| format!("the PNG file is damaged: {error}");
    let pixels = Image::pixels_in_png(bytes)?;
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(damaged)?;
    if let Some(own) = &reader.info().palette {
        return Ok(own.as_chunks().0.into());
    }
    let mut samples = vec![0; 4 * pixels];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    let rgb = |pixel: &[u8]| pixel.first_chunk().copied().unwrap_or([pixel[0]; 3]);
    let colours = samples[..frame.buffer_size()].chunks_exact(frame.color_type.samples()).map(rgb);
    let mut known = HashSet::new();
    Ok(colours.filter(|&colour| known.insert(colour) || pixels <= 256).collect())
}

fn from_text(path: &Path, text: &str) -> Result<Vec<Rgb8>, Error> {
    let mut colours = Vec::new();
    for (index, line) in text.lines().enumerate() {
        let words: Vec<&str> = line.split_whitespace().collect();
        // Before the colours come a title, and a version and a count or some named fields.
        let is_heading = colours.is_empty()
            && (words.len() == 1 || line.trim_start().starts_with(char::is_alphabetic));
        if is_heading || words.first().is_none_or(|word| word.starts_with('#')) {
            continue;
        }
        let colour: Vec<u8> = words.iter().take(3).map_while(|word| word.parse().ok()).collect();
        let Ok(colour) = Rgb8::try_from(colour) else {
            let cause = format!("a colour is three numbers from 0 to 255, not `{}`", line.trim());
            return Err(Error::in_file(path, cause)
                .at(Position { line: index + 1, column: 1 })
                .quoting_line(line));
        };
        colours.push(colour);
    }
    Ok(colours)
}
