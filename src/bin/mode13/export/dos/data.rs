//! Makes all the files for a source, and refuses what would not fit in its memory.

use bytemuck::cast_slice;
use mode13::Engine;
use mode13::cli::FlatGame;
use mode13::import::{PackBuf, Source};
use mode13::internals::{effects, lone_pack, sections, stripped, without_screen_pictures};

use super::super::cross::Cross;
use super::{names, program, tones};
use crate::Failure;

/// What DOS leaves free on a PC with a few drivers.
pub const LIMIT: usize = 560 * 1024;

struct Level {
    name: String,
    pack: PackBuf,
    tones: Vec<u16>,
    memory: usize,
    has_sectors: bool,
}

impl Level {
    fn of(source: &Source, map: usize, is_alone: bool) -> Result<Self, Failure> {
        let whole = if is_alone { lone_pack(source, map) } else { source.pack(map) }?;
        let tones = effects(&whole.pack())
            .flat_map(|it| tones::of(it.rate_hz(), it.samples).into_iter().chain([0]))
            .collect();
        let pack = stripped(&whole, source.has_logo());
        Ok(Self {
            name: source.info(map)?.name,
            tones,
            has_sectors: sections(&pack.pack()).0.sector_map().is_some(),
            memory: Engine::memory_needed(&pack.pack()),
            pack,
        })
    }

    /// Beside a `program` of so many bytes.
    fn sizes(&self, program: usize) -> Sizes<'_> {
        let pack = self.pack.as_bytes().len() + size_of_val(&*self.tones).next_multiple_of(4);
        Sizes { name: &self.name, pack, memory: self.memory, program }
    }
}

/// The bytes of memory that a level needs.
struct Sizes<'a> {
    name: &'a str,
    /// With its tones.
    pack: usize,
    memory: usize,
    /// With its stack.
    program: usize,
}

impl Sizes<'_> {
    fn total(&self) -> usize {
        self.pack + self.memory + self.program
    }
}

/// The files for the `maps` of a source, with the program as `exe_name`.
pub fn make(
    cross: &Cross,
    source: &Source,
    maps: &[usize],
    exe_name: &str,
) -> Result<FlatGame, Failure> {
    let levels = maps.iter().map(|&map| Level::of(source, map, maps.len() == 1));
    let mut levels = levels.collect::<Result<Vec<_>, _>>()?;
    let first_kind = levels[0].has_sectors;
    let build_of = |level: &Level| usize::from(level.has_sectors != first_kind);
    let kinds = [first_kind, !first_kind]
        .into_iter()
        .take(1 + levels.iter().map(build_of).max().unwrap_or(0));
    let builds = kinds.map(|has_sectors| {
        let of_kind = levels.iter().filter(|level| level.has_sectors == has_sectors);
        program::build(cross, &Vec::from_iter(of_kind.map(|level| level.pack.pack())))
    });
    let builds = builds.collect::<Result<Vec<_>, _>>()?;

    // A level is worth more than the picture of the title or the ending that its pack has.
    for level in &mut levels {
        if level.sizes(builds[build_of(level)].bytes).total() > LIMIT {
            level.pack = without_screen_pictures(&level.pack);
        }
    }
    let sizes = Vec::from_iter(levels.iter().map(|it| it.sizes(builds[build_of(it)].bytes)));
    refuse_the_large(&sizes)?;
    // To change over, one build reads all of the other.
    let changeover = match &builds[..] {
        [one, other] => (one.bytes + other.exe.len()).max(other.bytes + one.exe.len()),
        _ => 0,
    };
    let most = sizes.iter().map(Sizes::total).fold(changeover, usize::max);

    let packs =
        Vec::from_iter(maps.iter().zip(&levels).map(|(&map, level)| (map, level.pack.clone())));
    let mut game = FlatGame::new(source, &packs)?;
    game.header.memory_bytes = most as u32;
    game.header.host_data =
        [0, 1].map(|build| builds.get(build).map_or(0, |it| it.exe.len() as u32));
    for (number, level) in (1..).zip(levels) {
        game.files.push((format!("{number}.{}", names::TONES), cast_slice(&level.tones).into()));
    }
    let builds = [exe_name, names::BUILDS[1]].into_iter().zip(builds);
    game.files.extend(builds.map(|(name, build)| (name.into(), build.exe)));
    Ok(game)
}

fn refuse_the_large(levels: &[Sizes]) -> Result<(), Failure> {
    let describe = |level: &Sizes| {
        let [total, pack, memory, program] =
            [level.total(), level.pack, level.memory, level.program]
                .map(|bytes| bytes.div_ceil(1024));
        let name = level.name;
        format!(
            "\n  {name}: {total} KiB, of which the pack is {pack}, state {memory}, and program and stack {program}"
        )
    };
    let large = Vec::from_iter(levels.iter().filter(|level| level.total() > LIMIT).map(describe));
    let advice = if large.len() < levels.len() { "\n--map M builds one map alone" } else { "" };
    match large.concat() {
        list if list.is_empty() => Ok(()),
        list => Err(format!("this does not fit in {} KiB:{list}{advice}", LIMIT / 1024).into()),
    }
}
