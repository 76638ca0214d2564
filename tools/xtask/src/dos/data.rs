//! Makes all the files for a source, and refuses what would not fit in its memory.

use bytemuck::{bytes_of, cast_slice};
use mode13::Engine;
use mode13::cli::legible;
use mode13::import::Source;
use mode13::internals::stream::{level_checksum, name_checksum};
use mode13::internals::{demos, has_logo, recordings, sections, stripped};

use super::index::{self, Header, Map};
use super::{program, tones};
use crate::Failure;

/// What DOS leaves free on a PC with a few drivers.
pub const LIMIT: usize = 560 * 1024;

/// A file's name and its bytes.
pub type File = (String, Vec<u8>);

struct Level {
    name: String,
    pack: Vec<u8>,
    tones: Vec<u16>,
    memory: usize,
    has_sectors: bool,
    checksum: u32,
    name_checksum: u32,
}

impl Level {
    fn of(source: &Source, map: usize) -> Result<Self, Failure> {
        let whole = source.pack(map)?;
        let tones = recordings(&whole.pack())
            .flat_map(|(rate, samples)| tones::of(rate, samples).into_iter().chain([0]))
            .collect();
        let pack = stripped(&whole, has_logo(source));
        Ok(Self {
            name: source.info(map)?.name,
            pack: pack.as_bytes().into(),
            tones,
            has_sectors: sections(&pack.pack()).0.sector_map().is_some(),
            memory: Engine::memory_needed(&pack.pack()),
            checksum: level_checksum(&pack.pack()),
            name_checksum: name_checksum(&pack.pack()),
        })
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

/// The files for the `maps` of a source, with the program, and the most memory that the game will need.
pub fn make(source: &Source, maps: &[usize]) -> Result<(Vec<File>, usize), Failure> {
    let levels = maps.iter().map(|&map| Level::of(source, map)).collect::<Result<Vec<_>, _>>()?;
    let first_kind = levels[0].has_sectors;
    let build_of = |level: &Level| usize::from(level.has_sectors != first_kind);
    let kinds = [first_kind, !first_kind]
        .into_iter()
        .take(1 + levels.iter().map(build_of).max().unwrap_or(0));
    let builds = kinds.map(program::build).collect::<Result<Vec<_>, _>>()?;

    let index_bytes = maps.len() * size_of::<Map>();
    let sizes = Vec::from_iter(levels.iter().map(|level| Sizes {
        name: &level.name,
        pack: level.pack.len() + size_of_val(&*level.tones).next_multiple_of(4),
        memory: level.memory + index_bytes,
        program: builds[build_of(level)].bytes,
    }));
    refuse_the_large(&sizes)?;
    // To change over, one build reads all of the other.
    let changeover = builds.iter().map(|build| build.bytes).sum::<usize>() + index_bytes;
    let most = sizes.iter().map(Sizes::total).fold(changeover, usize::max);

    let number =
        |map: Option<usize>| maps.iter().position(|&it| Some(it) == map).map_or(0, |at| at + 1);
    let entries = Vec::from_iter(maps.iter().zip(&levels).map(|(&map, level)| Map {
        level_checksum: level.checksum,
        name_checksum: level.name_checksum,
        next: [false, true].map(|secret| number(source.next_map(map, secret)) as u16),
        build: build_of(level) as u16,
        has_sectors: level.has_sectors.into(),
    }));
    let demos = demos(source);
    let demos = Vec::from_iter(maps.iter().map_while(|&map| demos.get(map)));
    let mut title = [b' '; 48];
    if !has_logo(source) {
        title
            .iter_mut()
            .zip(legible(source.title()).bytes().filter(u8::is_ascii))
            .for_each(|(to, from)| *to = from);
    }
    let header = Header {
        magic: index::MAGIC,
        title,
        memory_bytes: most as u32,
        build_bytes: [0, 1].map(|build| builds.get(build).map_or(0, |it| it.exe.len() as u32)),
        maps: maps.len().try_into()?,
        demos: demos.len() as u16,
    };

    let mut files = vec![(index::FILE.into(), [bytes_of(&header), cast_slice(&entries)].concat())];
    for (number, demo) in (1..).zip(demos) {
        files.push((format!("{number}.{}", index::DEMO), demo.to_vec()));
    }
    for (number, level) in (1..).zip(levels) {
        files.push((format!("{number}.{}", index::TONES), cast_slice(&level.tones).into()));
        files.push((format!("{number}.{}", index::PACK), level.pack));
    }
    files.extend(
        index::BUILDS.into_iter().zip(builds).map(|(name, build)| (name.into(), build.exe)),
    );
    Ok((files, most))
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
