//! Games' own folders: their manifests, art and rules, and the packs that are made of them.

mod art;
mod manifests;
mod mistakes;
pub mod music;
mod new;
mod packs;
mod rules;
mod texts;
mod unused;
pub mod zips;

use std::fs;
use std::path::Path;

use mode13::import::{PackBuf, Source};
use tempfile::TempDir;

pub const ROOM: &str = "#####\n#>.*#\n#####\n";

/// A folder that has these files and, unless they say otherwise, an empty manifest and one level.
pub fn game(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    let has = |start: &str| files.iter().any(|(name, _)| name.to_lowercase().starts_with(start));
    let usual = [("game.toml", "game.toml", ""), ("levels/", "levels/room.lvl", ROOM)];
    for (_, name, text) in usual.into_iter().filter(|(start, ..)| !has(start)) {
        put(folder.path(), name, text);
    }
    files.iter().for_each(|(name, bytes)| put(folder.path(), name, bytes));
    folder
}

pub fn put(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
    fs::write(folder.join(name), bytes).unwrap();
}

pub fn source(path: impl AsRef<Path>) -> Source {
    crate::open(path.as_ref()).unwrap_or_else(|error| panic!("{error}"))
}

pub fn first_pack(path: impl AsRef<Path>) -> PackBuf {
    source(path).pack(0).unwrap()
}

/// Why a game with these files does not open, with its folder left out.
pub fn refusal(files: &[(&str, &[u8])]) -> String {
    let folder = game(files);
    within(&folder, &crate::refusal(folder.path()).expect("it opened"))
}

/// The warnings of a game with these files, with its folder left out.
pub fn warnings(files: &[(&str, &[u8])]) -> Vec<String> {
    let folder = game(files);
    source(&folder).warnings().iter().map(|warning| within(&folder, warning)).collect()
}

fn within(folder: &TempDir, message: &str) -> String {
    let folder = format!("{}/", folder.path().display()).replace('\\', "/");
    message.replace('\\', "/").replace(&folder, "")
}

/// A PNG with eight bits each of red, green, blue and opacity.
pub fn png(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let samples = Vec::from_iter((0..width * height).flat_map(|at| pixel(at % width, at / width)));
    encoded((width, height), (png::ColorType::Rgba, png::BitDepth::Eight), &samples, |_| ())
}

pub fn encoded(
    (width, height): (u32, u32),
    (colour, depth): (png::ColorType, png::BitDepth),
    samples: &[u8],
    finish: impl FnOnce(&mut png::Encoder<&mut Vec<u8>>),
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    finish(&mut encoder);
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
}

/// As Notepad saves "Unicode".
pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect()
}
