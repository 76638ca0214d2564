//! `cargo xtask dos`: the DOS program and its data, from the checkout's own sources.

use std::path::{Path, PathBuf};

use mode13::cli::SourceArgs;
use mode13::import::Source;

use crate::workshop::{cross, root};
use crate::{Failure, dos};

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
    if arguments.source.paths.is_empty() { require_no_xms(needed) } else { Ok(()) }
}

fn require_no_xms(needed: usize) -> Result<(), Failure> {
    match needed.saturating_sub(dos::CONVENTIONAL_LIMIT) {
        0 => Ok(()),
        over => Err(format!("with its music, the built-in game is {over} bytes too large").into()),
    }
}

/// Writes `MODE13.EXE` and `only` one map, or all, of a source. Gives the bytes that they need, with music.
pub fn write(source: &Source, only: Option<usize>, folder: &Path) -> Result<usize, Failure> {
    let written = dos::write(&cross(), source, only, folder, dos::BUILDS[0])?;
    println!("{written}");
    Ok(written.memory_bytes + written.music_bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_game_may_take_560_kib() {
        assert!(require_no_xms(573_440).is_ok());
        assert!(require_no_xms(573_443).unwrap_err().to_string().contains("is 3 bytes"));
    }
}
