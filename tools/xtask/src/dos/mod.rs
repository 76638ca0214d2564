//! `cargo xtask dos`: the DOS program and its data.

mod data;
mod index;
mod program;
mod tones;

use std::fs;
use std::path::{Path, PathBuf};

use mode13::cli::{SourceArgs, write_file};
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
    write(&arguments.source, &source, only, &folder)
}

/// Writes the program and `only` one map, or all, of the `source` that `inputs` name.
pub fn write(
    inputs: &SourceArgs,
    source: &Source,
    only: Option<usize>,
    folder: &Path,
) -> Result<(), Failure> {
    program::find_tools()?;
    let maps = Vec::from_iter(only.map_or(0..source.map_count(), |map| map..map + 1));
    let (files, bytes) = data::make(source, &maps)?;

    // Packs there are replaced, and one of them could be the source.
    let is_there = |input: &PathBuf| {
        input.canonicalize().ok().as_deref().and_then(Path::parent)
            == folder.canonicalize().ok().as_deref()
    };
    if let Some(input) = inputs.paths.iter().find(|input| input.is_file() && is_there(input)) {
        return Err(format!("{} is in the folder that would be written", input.display()).into());
    }
    fs::create_dir_all(folder).map_err(|cause| format!("{}: {cause}", folder.display()))?;
    let earlier = earlier_build(folder);
    let mut paths = files.iter().map(|(name, _)| folder.join(name));
    let is_full = |path: &PathBuf| path.metadata().is_ok_and(|found| found.len() > 0);
    if let Some(other) = paths.find(|path| is_full(path) && !earlier.contains(path)) {
        let cause = "this is not of an earlier build, so it will not be overwritten";
        return Err(format!("{}: {cause}", other.display()).into());
    }
    let is_new = |path: &&PathBuf| files.iter().any(|(name, _)| path.ends_with(name));
    earlier.iter().filter(|path| !is_new(path) && path.exists()).try_for_each(fs::remove_file)?;
    files.iter().try_for_each(|(name, bytes)| write_file(&folder.join(name), bytes))?;
    let (exe, count) = (folder.join(index::BUILDS[0]), maps.len());
    let [needed, limit] = [bytes, data::LIMIT].map(|bytes| bytes.div_ceil(1024));
    let maps = if count == 1 { "map" } else { "maps" };
    println!("{}: {count} {maps}, in {needed} of {limit} KiB", exe.display());
    Ok(())
}

/// The files of the build that is in `folder` already, as its index counts them.
fn earlier_build(folder: &Path) -> Vec<PathBuf> {
    let bytes = fs::read(folder.join(index::FILE)).unwrap_or_default();
    let header =
        bytes.get(..size_of::<index::Header>()).map(bytemuck::pod_read_unaligned::<index::Header>);
    let Some(header) = header.filter(|header| header.magic == index::MAGIC) else {
        return Vec::new();
    };
    let builds = index::BUILDS.into_iter().zip(header.build_bytes).filter(|&(_, bytes)| bytes > 0);
    let mut names =
        Vec::from_iter(builds.map(|(name, _)| name).chain([index::FILE]).map(String::from));
    for (kind, count) in
        [(index::PACK, header.maps), (index::TONES, header.maps), (index::DEMO, header.demos)]
    {
        names.extend((1..=count).map(|number| format!("{number}.{kind}")));
    }
    names.iter().map(|name| folder.join(name)).collect()
}
