//! The maps of WADs, and `.udmf` levels.

pub mod art;
mod damage;
mod foreign;
mod freedoom;
mod levels;
mod music;
mod notices;
mod pk3_art;
mod records;
mod sector_map;
mod sources;
mod specials;
mod titles;
mod umapinfo;
mod untidy;
mod zips;

use std::path::{Path, PathBuf};

use mode13::import::{Error, Options, PackBuf, Source};
use mode13::internals::{LevelSection, SectorMap, sections};
use mode13::{Cells, Point};

use crate::common::wad::{self, Lump, Map};

/// Opens files of these names and bytes, in this order.
fn open_files(files: &[(&str, Vec<u8>)]) -> Result<Source, Error> {
    let folder = tempfile::tempdir().unwrap();
    let paths = Vec::from_iter(files.iter().map(|(name, _)| folder.path().join(name)));
    paths.iter().zip(files).for_each(|(path, (_, bytes))| std::fs::write(path, bytes).unwrap());
    Source::open(&paths, &Options::default())
}

/// As an IWAD, so that nothing that is installed has a part in it.
fn source(lumps: &[Lump]) -> Source {
    open_files(&[("a.wad", wad::file("IWAD", lumps))]).unwrap()
}

fn pack(lumps: &[Lump]) -> PackBuf {
    source(lumps).pack(0).unwrap()
}

fn level_of(pack: PackBuf) -> LevelSection<'static> {
    sections(&Box::leak(Box::new(pack)).pack()).0
}

fn sector_map_of(lumps: &[Lump]) -> SectorMap<'static> {
    level_of(pack(lumps)).sector_map().unwrap()
}

fn sector_map(map: &Map) -> SectorMap<'static> {
    sector_map_of(&map.doom("MAP01"))
}

/// A place by a WAD's units and axes.
fn place(point: Point) -> [f64; 2] {
    [units(point.x), -units(point.y)]
}

fn units(length: Cells) -> f64 {
    length.to_num::<f64>() * 64.0
}

/// The name of a tile, without what stands in for it.
fn tile_name(level: &LevelSection<'static>, tile: u16) -> &'static str {
    let mut names = level.art_names.lines().filter_map(|line| line.strip_prefix("w "));
    names.nth(tile.into()).map_or("-", |name| name.split('|').next().unwrap())
}

/// The warnings, with the folder of their files left out.
fn notices(source: &Source) -> Vec<String> {
    source.warnings().iter().map(|warning| without_folder(warning)).collect()
}

fn without_folder(message: &str) -> String {
    let temporary = std::env::temp_dir();
    let word = |word: &str| match Path::new(word).strip_prefix(&temporary) {
        Ok(rest) => PathBuf::from_iter(rest.iter().skip(1)).to_str().unwrap().replace('\\', "/"),
        Err(_) => word.replace('\\', "/"),
    };
    Vec::from_iter(message.split(' ').map(word)).join(" ")
}

/// What the warnings say after the name of their file.
fn warnings(source: &Source) -> Vec<&str> {
    source.warnings().iter().map(|warning| warning.split_once(": ").unwrap().1).collect()
}
