//! `cargo xtask dos`: the DOS program and its data, from the checkout's own sources.

use std::path::{Path, PathBuf};

use mode13::cli::SourceArgs;
use mode13::import::Source;

use crate::workshop::{cross, root};
use crate::{Failure, dos};

/// Of the limit, the built-in game leaves so much for music and a sound card.
const SPARE_KIB: usize = 24;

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
    match needed.saturating_sub(dos::CONVENTIONAL_LIMIT - SPARE_KIB * 1024) {
        0 => Ok(()),
        over => Err(format!(
            "the built-in game must leave {SPARE_KIB} KiB free, and takes {over} bytes of them"
        )
        .into()),
    }
}

/// Writes `MODE13.EXE` and `only` one map, or all, of a source. Gives the bytes of memory that they need.
pub fn write(source: &Source, only: Option<usize>, folder: &Path) -> Result<usize, Failure> {
    let written = dos::write(&cross(), source, only, folder, dos::BUILDS[0])?;
    println!("{written}");
    Ok(written.memory_bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_game_may_take_536_kib() {
        assert!(leave_room(548_864).is_ok());
        assert!(leave_room(548_867).unwrap_err().to_string().contains("takes 3 bytes"));
    }
}
