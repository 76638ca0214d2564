//! `cargo xtask dos`: the DOS program and its data.

mod data;
mod names;
mod overlays;
mod program;
mod tones;

use std::path::{Path, PathBuf};

use mode13::cli::{SourceArgs, inputs};
use mode13::import::Source;

use crate::Failure;
use crate::workshop::root;

/// Of the limit, the built-in game leaves so much for what is yet to be added.
const SPARE_KIB: usize = 60;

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
    let needed = write(&source, only, &folder)?;
    if arguments.source.paths.is_empty() { leave_room(needed) } else { Ok(()) }
}

fn leave_room(needed: usize) -> Result<(), Failure> {
    match needed.saturating_sub(data::LIMIT - SPARE_KIB * 1024) {
        0 => Ok(()),
        over => Err(format!(
            "the built-in game must leave {SPARE_KIB} KiB free, and takes {over} bytes of them"
        )
        .into()),
    }
}

/// Writes the program and `only` one map, or all, of a source. Gives the bytes of memory that they need.
pub fn write(source: &Source, only: Option<usize>, folder: &Path) -> Result<usize, Failure> {
    program::find_tools()?;
    let maps = Vec::from_iter(only.map_or(0..source.map_count(), |map| map..map + 1));
    let game = data::make(source, &maps)?;
    let bytes = game.header.memory_bytes as usize;
    let [needed, limit] = [bytes, data::LIMIT].map(|it| it.div_ceil(1024));
    game.write(folder, inputs(source), |earlier| {
        let builds =
            names::BUILDS.into_iter().zip(earlier.host_data).filter(|&(_, bytes)| bytes > 0);
        let tones = (1..=earlier.maps).map(|number| format!("{number}.{}", names::TONES));
        builds.map(|(name, _)| name.into()).chain(tones).collect()
    })?;
    let (exe, count) = (folder.join(names::BUILDS[0]), maps.len());
    let maps = if count == 1 { "map" } else { "maps" };
    println!("{}: {count} {maps}, in {needed} of {limit} KiB", exe.display());
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_game_may_take_500_kib() {
        assert!(leave_room(512_000).is_ok());
        assert!(leave_room(512_003).unwrap_err().to_string().contains("takes 3 bytes"));
    }
}
