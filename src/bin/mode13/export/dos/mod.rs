//! The DOS program and its data. `cargo xtask` shares this folder.

mod data;
mod names;
mod overlays;
mod program;
mod sound;
mod tones;

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use mode13::cli::inputs;
use mode13::import::Source;

use self::data::Made;
pub use self::names::{BUILDS, CONVENTIONAL_LIMIT};
use self::names::{Needs, TRANSFER_BYTES};
use super::cross::Cross;
use crate::Failure;

/// What has been written. It is displayed as a line for the user.
pub struct Written {
    exe: PathBuf,
    map_count: usize,
    /// The conventional memory that the program needs with no XMS.
    pub memory_bytes: usize,
    /// What music takes beyond that.
    pub music_bytes: usize,
    with_xms: Needs,
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kib = |bytes: usize| bytes.div_ceil(1024);
        let maps = if self.map_count == 1 { "map" } else { "maps" };
        write!(f, "{}: {} {maps}, in ", self.exe.display(), self.map_count)?;
        let [silent, with_music, limit] =
            [self.memory_bytes, self.memory_bytes + self.music_bytes, CONVENTIONAL_LIMIT].map(kib);
        if with_music <= limit {
            return write!(f, "{with_music} of {limit} KiB");
        } else if silent <= limit {
            return write!(f, "{silent} of {limit} KiB; music needs {with_music}, or XMS");
        }
        let conventional = kib(self.with_xms.program_bytes as usize + TRANSFER_BYTES);
        let extended = kib(self.with_xms.level_bytes as usize);
        write!(f, "{conventional} KiB of conventional memory and {extended} KiB of XMS")
    }
}

/// Writes `only` one map of a source, or all, with the program in the file `exe_name`.
pub fn write(
    cross: &Cross,
    source: &Source,
    only: Option<usize>,
    folder: &Path,
    exe_name: &str,
) -> Result<Written, Failure> {
    cross.find_tools(program::lack_of_nasm())?;
    let maps = Vec::from_iter(only.map_or(0..source.map_count(), |map| map..map + 1));
    let Made { game, with_xms, music_bytes } = data::make(cross, source, &maps, exe_name)?;
    let memory_bytes = game.header.memory_bytes as usize;
    game.write(folder, inputs(source), |earlier| {
        let builds = BUILDS.into_iter().zip(earlier.host_data).filter(|&(_, bytes)| bytes > 0);
        let of_map = |number| [names::TONES, names::SOUND].map(|kind| format!("{number}.{kind}"));
        let sounds = (1..=earlier.maps).flat_map(of_map).chain([names::SAMPLES.into()]);
        let named = earlier_programs(folder, exe_name, earlier.host_data[0] as usize);
        builds.map(|(name, _)| name.into()).chain(sounds).chain(named).collect()
    })?;
    Ok(Written {
        exe: folder.join(exe_name),
        map_count: maps.len(),
        memory_bytes,
        music_bytes,
        with_xms,
    })
}

/// An index does not say what its program is called. That is a build of ours which has the `length`
/// that the index gives, or else the `new_name`.
fn earlier_programs(folder: &Path, new_name: &str, length: usize) -> Vec<String> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let candidates = entries.filter_map(|entry| {
        let (name, found) = (entry.file_name().into_string().ok()?, entry.metadata().ok()?);
        let is_likely = name == new_name || name.ends_with(".EXE") && found.len() == length as u64;
        (is_likely && found.is_file()).then_some(name)
    });
    let is_ours = |name: &String| fs::read(folder.join(name)).is_ok_and(|it| program::is_ours(&it));
    candidates.filter(is_ours).collect()
}
