//! Makes all the files for a source, and refuses what would not fit in its memory.

use bytemuck::cast_slice;
use mode13::Engine;
use mode13::cli::FlatGame;
use mode13::import::{PackBuf, Source};
use mode13::internals::{effects, lone_pack, sections, stripped, without_screen_pictures};

use super::super::cross::Cross;
use super::names::{CONVENTIONAL_LIMIT, Needs};
use super::sound::{self, Samples};
use super::{names, program, tones};
use crate::Failure;

/// The most extended memory for a level. It leaves room for sound in 16 MiB, which is all that a 386SX can
/// address.
const EXTENDED_LIMIT: usize = 12 << 20;

struct Level {
    name: String,
    pack: PackBuf,
    tones: Vec<u16>,
    /// For the cards. It is played if there is room for it.
    sound: Vec<u8>,
    memory: usize,
    has_sectors: bool,
}

impl Level {
    fn of(
        source: &Source,
        map: usize,
        is_alone: bool,
        samples: &mut Samples,
    ) -> Result<Self, Failure> {
        let whole = if is_alone { lone_pack(source, map) } else { source.pack(map) }?;
        let tones = effects(&whole.pack())
            .flat_map(|effect| tones::of_effect(&effect).into_iter().chain([0]))
            .collect();
        let pack = stripped(&whole, source.has_logo());
        Ok(Self {
            name: source.info(map)?.name,
            tones,
            sound: sound::of(&whole.pack(), samples),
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
    fn level(&self) -> usize {
        self.pack + self.memory
    }

    fn total(&self) -> usize {
        self.level() + self.program
    }
}

pub struct Made {
    pub game: FlatGame,
    pub with_xms: Needs,
    /// The memory that a map's music takes, at most.
    pub music_bytes: usize,
}

/// The files for the `maps` of a source, with the program as `exe_name`.
pub fn make(
    cross: &Cross,
    source: &Source,
    maps: &[usize],
    exe_name: &str,
) -> Result<Made, Failure> {
    let mut samples = Samples::default();
    let levels = maps.iter().map(|&map| Level::of(source, map, maps.len() == 1, &mut samples));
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

    // To need no XMS is worth more than the picture of the title or the ending that a pack has.
    let fits = |level: &Level, pack: &PackBuf| {
        let saved = level.pack.as_bytes().len() - pack.as_bytes().len();
        level.sizes(builds[build_of(level)].bytes).total() - saved <= CONVENTIONAL_LIMIT
    };
    let packs_that_fit = levels.iter().map(|level| match fits(level, &level.pack) {
        true => Some(level.pack.clone()),
        false => Some(without_screen_pictures(&level.pack)).filter(|pack| fits(level, pack)),
    });
    if let Some(packs) = packs_that_fit.collect::<Option<Vec<_>>>() {
        levels.iter_mut().zip(packs).for_each(|(level, pack)| level.pack = pack);
    }
    let sizes = Vec::from_iter(levels.iter().map(|it| it.sizes(builds[build_of(it)].bytes)));
    refuse_the_large(&sizes)?;
    // To change over, one build reads all of the other.
    let changeover = match &builds[..] {
        [one, other] => (one.bytes + other.exe.len()).max(other.bytes + one.exe.len()),
        _ => 0,
    };
    let most = largest(sizes.iter().map(Sizes::total).chain([changeover]));
    let other_file = builds.iter().map(|build| build.exe.len()).max().filter(|_| builds.len() > 1);
    let needs = Needs {
        level_bytes: largest(sizes.iter().map(Sizes::level).chain(other_file)),
        // A change of build copies the whole file, with both overlays.
        program_bytes: largest(builds.iter().map(|build| build.bytes).chain(other_file)),
    };

    let packs =
        Vec::from_iter(maps.iter().zip(&levels).map(|(&map, level)| (map, level.pack.clone())));
    let mut game = FlatGame::new(source, &packs)?;
    game.header.memory_bytes = most;
    game.header.host_data =
        [0, 1].map(|build| builds.get(build).map_or(0, |it| it.exe.len() as u32));
    let music_bytes = largest(levels.iter().map(|level| level.sound.len())) as usize;
    game.files.push((names::SAMPLES.into(), samples.file));
    for (number, level) in (1..).zip(levels) {
        game.files.push((format!("{number}.{}", names::SOUND), level.sound));
        game.files.push((format!("{number}.{}", names::TONES), cast_slice(&level.tones).into()));
    }
    let builds = [exe_name, names::BUILDS[1]].into_iter().zip(builds);
    game.files.extend(builds.map(|(name, build)| (name.into(), build.into_exe(&needs))));
    Ok(Made { game, with_xms: needs, music_bytes })
}

/// Rounded up to whole words.
fn largest(sizes: impl IntoIterator<Item = usize>) -> u32 {
    sizes.into_iter().max().unwrap_or(0).next_multiple_of(4) as u32
}

fn refuse_the_large(levels: &[Sizes]) -> Result<(), Failure> {
    let describe = |level: &Sizes| {
        let [total, pack, memory] =
            [level.level(), level.pack, level.memory].map(|bytes| bytes.div_ceil(1024));
        format!("\n  {}: {total} KiB, of which the pack is {pack} and state {memory}", level.name)
    };
    let large =
        Vec::from_iter(levels.iter().filter(|it| it.level() > EXTENDED_LIMIT).map(describe));
    let advice = if large.len() < levels.len() { "\n--map M builds one map alone" } else { "" };
    let limit = EXTENDED_LIMIT / 1024;
    match large.concat() {
        list if list.is_empty() => Ok(()),
        list => Err(format!("this does not fit in {limit} KiB of XMS:{list}{advice}").into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_of_over_12_mib_is_refused_with_its_sizes() {
        let level = |name, memory| Sizes { name, pack: 12_000 * 1024, memory, program: 250_000 };
        assert!(refuse_the_large(&[level("Full", 288 * 1024)]).is_ok());
        let refusal = refuse_the_large(&[level("Full", 288 * 1024), level("Over", 288 * 1024 + 1)]);
        assert_eq!(
            refusal.unwrap_err().to_string(),
            "this does not fit in 12288 KiB of XMS:\n  \
             Over: 12289 KiB, of which the pack is 12000 and state 289\n--map M builds one map alone"
        );
    }
}
