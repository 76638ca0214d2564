//! Levels, Wolfenstein 3D sets and palettes, through the library and through the program.

#[path = "../common/mod.rs"]
mod common;

mod budget;
mod check;
mod commands;
mod exports;
mod games;
mod interfaces;
mod levels;
mod music;
mod nodes;
mod outputs;
mod palettes;
mod releases;
mod tiled;
mod wad_maps;
mod wolf_audio;
mod wolf_mods;
mod wolf_sets;
mod wolf_tiles;

use std::path::Path;

use mode13::import::{Error, Options, Source};

use self::common::mutated;

fn open(path: &Path) -> Result<Source, Error> {
    Source::open(&[path], &Options::default())
}

/// Opens a source and packs all its maps, and gives the first error.
fn refusal(path: &Path) -> Option<String> {
    let packed = open(path)
        .and_then(|source| (0..source.map_count()).try_for_each(|map| source.pack(map).map(drop)));
    packed.err().map(|error| error.to_string())
}
