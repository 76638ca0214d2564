//! Levels, Wolfenstein 3D sets and palettes, through the library and through the program.

#[path = "../common/mod.rs"]
mod common;

mod budget;
mod check;
mod commands;
mod games;
mod levels;
mod nodes;
mod palettes;
mod releases;
mod tiled;
mod wad_maps;
mod wolf_sets;
mod wolf_tiles;

use std::path::Path;

use mode13::import::{Error, Options, Source};

fn open(path: &Path) -> Result<Source, Error> {
    Source::open(&[path], &Options::default())
}

/// Opens a source and packs all its maps, and gives the first error.
fn refusal(path: &Path) -> Option<String> {
    let packed = open(path)
        .and_then(|source| (0..source.map_count()).try_for_each(|map| source.pack(map).map(drop)));
    packed.err().map(|error| error.to_string())
}

/// `bytes` with a few of them changed, or cut short.
fn mutated(bytes: &[u8], alphabet: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..random.u8(1..4) {
        // Headers and directories come first, and matter most.
        let within = if random.bool() { bytes.len().min(500) } else { bytes.len() };
        bytes[random.usize(..within)] =
            random.choice(alphabet.iter().copied()).unwrap_or_else(|| random.u8(..));
    }
    bytes.truncate(if random.u8(..8) == 0 { random.usize(..bytes.len()) } else { bytes.len() });
    bytes
}
