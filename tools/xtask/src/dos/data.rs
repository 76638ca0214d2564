//! Makes the DOS program's data from a source, and refuses what would not fit in its memory.

use std::io::Read;

use bytemuck::{bytes_of, cast_slice};
use mode13::import::Source;
use mode13::internals::stream::Abridged;
use mode13::internals::{demos, has_logo, legible, recordings, start, without_samples};
use mode13::{Engine, Setup};

use super::index::{self, Header, Map};
use super::tones;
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
    saved: Abridged,
}

impl Level {
    fn of(source: &Source, map: usize) -> Result<Self, Failure> {
        let whole = source.pack(map)?;
        let tones = recordings(&whole.pack())
            .flat_map(|(rate, samples)| tones::of(rate, samples).into_iter().chain([0]))
            .collect();
        let (pack, mut memory, mut save) = (without_samples(&whole), Vec::new(), Vec::new());
        // The state is at its largest on the hardest skill, and with what was carried in.
        let mut setup = Setup::default();
        setup.inventory = Some(start(pack.pack(), &mut memory, setup).inventory());
        start(pack.pack(), &mut memory, setup).save(0, &mut |part| save.extend(part));
        let (mut unread, mut room) = (&save[..], save.clone());
        Ok(Self {
            name: source.info(map)?.name,
            pack: pack.as_bytes().into(),
            tones,
            memory: Engine::memory_needed(&pack.pack()),
            saved: Abridged::read(&mut |it| unread.read_exact(it).is_ok(), save.len(), &mut room)?,
        })
    }

    fn bytes(&self) -> usize {
        self.pack.len() + size_of_val(&*self.tones).next_multiple_of(4) + self.memory
    }
}

/// The files for the `maps` of a source, and the most memory that the game will need with them.
pub fn make(source: &Source, maps: &[usize], program: usize) -> Result<(Vec<File>, usize), Failure> {
    let levels = maps.iter().map(|&map| Level::of(source, map)).collect::<Result<Vec<_>, _>>()?;
    let most = |size: fn(&Level) -> usize| levels.iter().map(size).max().unwrap_or(0);
    let state = most(|level| level.saved.state_length).next_multiple_of(4);
    let shared = program + state + maps.len() * size_of::<Map>();
    refuse_the_large(&levels, shared, program)?;

    let number = |map: Option<usize>| maps.iter().position(|&it| Some(it) == map).map_or(0, |at| at + 1);
    let entries = Vec::from_iter(maps.iter().zip(&levels).map(|(&map, level)| Map {
        level_checksum: level.saved.level_checksum,
        next: [false, true].map(|secret| number(source.next_map(map, secret)) as u16),
    }));
    let demos = demos(source);
    let demos = Vec::from_iter(maps.iter().map_while(|&map| demos.get(map)));
    let mut title = [b' '; 48];
    if !has_logo(source) {
        title.iter_mut().zip(legible(source.title()).bytes().filter(u8::is_ascii)).for_each(|(to, from)| *to = from);
    }
    let header = Header {
        magic: index::MAGIC,
        title,
        state_bytes: state as u32,
        level_bytes: most(Level::bytes) as u32,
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
    Ok((files, shared + header.level_bytes as usize))
}

/// `shared` is what the game needs whichever level it is in.
fn refuse_the_large(levels: &[Level], shared: usize, program: usize) -> Result<(), Failure> {
    let kib = |bytes: usize| bytes.div_ceil(1024);
    let describe = |level: &Level| {
        format!(
            "\n  {}: {} KiB, with {} of pack, {} of working memory, {} for a save and {} of program and stack",
            level.name,
            kib(shared + level.bytes()),
            kib(level.bytes() - level.memory),
            kib(level.memory),
            kib(shared - program),
            kib(program),
        )
    };
    let large = Vec::from_iter(levels.iter().filter(|it| shared + it.bytes() > LIMIT).map(describe));
    let advice = if large.len() < levels.len() { "\n--map M builds one map alone" } else { "" };
    match large.concat() {
        list if list.is_empty() => Ok(()),
        list => Err(format!("this does not fit in {} KiB:{list}{advice}", kib(LIMIT)).into()),
    }
}
