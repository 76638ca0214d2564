//! `cargo xtask dos`: the DOS program and its data.

mod data;
mod names;
mod program;
mod tones;

use std::path::{Path, PathBuf};

use mode13::cli::{SourceArgs, inputs};
use mode13::import::Source;

use crate::Failure;
use crate::workshop::root;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: SourceArgs,

    /// Only this map, by its name or its number from 1
    #[arg(long, value_name = "M")]
    map: Option<String>,

    /// The folder to write. Saved games and settings in it are kept [default: target/dos]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let source = arguments.source.open()?;
    let only = arguments.map.as_deref().map(|map| source.find_map(map)).transpose()?;
    let folder = arguments.output.clone().unwrap_or_else(|| root().join("target").join("dos"));
    write(&source, only, &folder)
}

/// Writes the program and `only` one map, or all, of a source.
pub fn write(source: &Source, only: Option<usize>, folder: &Path) -> Result<(), Failure> {
    program::find_tools()?;
    let maps = Vec::from_iter(only.map_or(0..source.map_count(), |map| map..map + 1));
    let game = data::make(source, &maps)?;
    let [needed, limit] =
        [game.header.memory_bytes as usize, data::LIMIT].map(|it| it.div_ceil(1024));
    game.write(folder, inputs(source), |earlier| {
        let builds =
            names::BUILDS.into_iter().zip(earlier.host_data).filter(|&(_, bytes)| bytes > 0);
        let tones = (1..=earlier.maps).map(|number| format!("{number}.{}", names::TONES));
        builds.map(|(name, _)| name.into()).chain(tones).collect()
    })?;
    let (exe, count) = (folder.join(names::BUILDS[0]), maps.len());
    let maps = if count == 1 { "map" } else { "maps" };
    println!("{}: {count} {maps}, in {needed} of {limit} KiB", exe.display());
    Ok(())
}
