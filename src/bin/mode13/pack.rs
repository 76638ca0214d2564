//! `mode13 pack`: a source as one file that needs nothing else.

use std::path::PathBuf;

use mode13::cli::inputs;
use mode13::cli::{FlatGame, Format, SourceArgs, write_file};
use mode13::import::{Error, PackBuf, Source};
use mode13::internals::{album, lone_pack, without_samples};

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

    /// Write a folder of plain files, which a program reads with `shell::Library` and no `import`
    #[arg(long)]
    flat: bool,

    /// The file to write, which is usually called .pack, or the folder for --flat
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let source = arguments.source.open()?;
    let only = arguments.map.as_deref().map(|map| source.find_map(map)).transpose()?;
    if arguments.flat {
        return write_flat(arguments, &source, only);
    }
    let only =
        only.or((source.map_count() == 1 && !mode13::internals::is_game(&source)).then_some(0));
    only.map_or(Format::Album, |_| Format::Pack)
        .check_output(&arguments.output, inputs(&source))?;
    let count = only.map_or(source.map_count(), |_| 1);

    let bar = progress::bar(count, "Packing");
    let pack = |map| -> Result<PackBuf, _> {
        bar.inc(1);
        arguments.pack(&source, map)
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
    arguments.report(count, bytes.len())
}

fn write_flat(arguments: &Arguments, source: &Source, only: Option<usize>) -> Result<(), Failure> {
    let maps = only.map_or(0..source.map_count(), |map| map..map + 1);
    let bar = progress::bar(maps.len(), "Packing");
    let packs = bar.wrap_iter(maps).map(|map| arguments.pack(source, map).map(|pack| (map, pack)));
    let packs = packs.collect::<Result<Vec<_>, _>>()?;
    drop(bar);
    let game = FlatGame::new(source, &packs)?;
    arguments.report(packs.len(), game.write(&arguments.output, inputs(source), |_| Vec::new())?)
}

impl Arguments {
    fn pack(&self, source: &Source, map: usize) -> Result<PackBuf, Error> {
        let pack = if self.map.is_some() { lone_pack(source, map) } else { source.pack(map) };
        pack.map(|pack| if self.mute { without_samples(&pack) } else { pack })
    }

    fn report(&self, maps: usize, bytes: usize) -> Result<(), Failure> {
        let (file, size) = (self.output.display(), bytes.div_ceil(1024));
        report(format_args!("{file}: {maps} map{}, {size} KiB", if maps == 1 { "" } else { "s" }))
    }
}
