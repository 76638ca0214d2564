//! `mode13 pack`: a source as one file that needs nothing else.

use std::path::PathBuf;

use mode13::cli::{Format, SourceArgs, write_file};
use mode13::import::PackBuf;
use mode13::internals::{album, inputs, without_samples};

use crate::{Failure, progress, report};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: SourceArgs,

    /// Only this map, by its name or its number from 1: such a pack can be embedded in a program
    #[arg(long, value_name = "M")]
    map: Option<String>,

    /// Leave out the sampled sound, and keep only the music
    #[arg(long)]
    mute: bool,

    /// The file to write, which is usually called .pack
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let source = arguments.source.open()?;
    let only = arguments.map.as_deref().map(|map| source.find_map(map)).transpose()?;
    let only =
        only.or((source.map_count() == 1 && !mode13::internals::is_game(&source)).then_some(0));
    only.map_or(Format::Album, |_| Format::Pack)
        .check_output(&arguments.output, inputs(&source))?;
    let count = only.map_or(source.map_count(), |_| 1);

    let bar = progress::bar(count, "Packing");
    let pack = |map| -> Result<PackBuf, _> {
        bar.inc(1);
        source.pack(map).map(|pack| if arguments.mute { without_samples(&pack) } else { pack })
    };
    let bytes = match only {
        Some(map) => pack(map)?.as_bytes().to_vec(),
        None => album(&source, pack)?,
    };
    drop(bar);
    write_file(&arguments.output, &bytes)?;
    // A pipe carries the pack itself.
    if !arguments.output.is_file() {
        return Ok(());
    }
    let (file, size) = (arguments.output.display(), bytes.len().div_ceil(1024));
    report(format_args!("{file}: {count} map{}, {size} KiB", if count == 1 { "" } else { "s" }))
}
