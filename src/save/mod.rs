//! Saved games and demos.
//!
//! A save holds its pack's level and rules sections and the game's state. It needs only art to be
//! played again, and the level section names that art, so it outlives changes to the game. A demo is
//! a save and then inputs. `docs/saves.md` gives the layout.

pub(crate) mod relink;

use core::fmt;
use core::hash::Hasher;
use core::iter::{RepeatN, repeat_n};

use crate::codec::{Decoder, Field, Sink, put_chunk};
use crate::game::{GRIDS_SINCE, Game, Input, InputBits, SIMULATION_VERSION};
use crate::hash::{Crc, Fnv};
use crate::memory::MemoryError;
use crate::pack::records::NAME_TEXT;
use crate::pack::{Pack, is_control_code};

pub(crate) const MAGIC: [u8; 8] = *b"MODE13SV";
/// The version that is written. Every earlier one is read too.
pub(crate) const VERSION: u32 = 4;
/// The first version whose state is laid out as today's. An earlier state must be migrated.
pub(crate) const STATE_SINCE: u32 = 3;

/// Why a saved game or a demo cannot be loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveError {
    /// There are no bytes.
    Empty,
    /// They do not begin as a save does.
    NotASave,
    /// It has this version, which is later than the engine's.
    Version(u32),
    /// Its checksum is wrong, so it has been changed or cut short.
    Checksum,
    /// Its checksum is right, but it holds what cannot be.
    Impossible,
    /// The pack does not have the save's own level and rules, or the save is of an earlier version
    /// and the pack was not restored for it.
    OtherLevel,
    /// There is too little working memory.
    Memory(MemoryError),
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("the file is empty"),
            Self::NotASave => f.write_str("this is not a mode13 save or demo"),
            Self::Version(version) => {
                write!(f, "the file has version {version}; this release reads up to {VERSION}")
            }
            Self::Checksum => {
                f.write_str("the file is damaged or cut short: its checksum is wrong")
            }
            Self::Impossible => {
                f.write_str("the file holds a game that could not have been played")
            }
            Self::OtherLevel => f.write_str("the pack is not that of the saved level"),
            Self::Memory(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for SaveError {}

/// How a demo differs from what is to replay it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mismatch {
    /// The game itself has changed, so the inputs may not give the same result.
    #[non_exhaustive]
    Simulation {
        /// The demo's version of it.
        recorded: u32,
    },
    /// The art has changed. The game is the same, but the pictures are not.
    Art,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Simulation { recorded } => {
                write!(
                    f,
                    "the demo is of simulation version {recorded}, not {SIMULATION_VERSION}, so it may go differently"
                )
            }
            Self::Art => f.write_str(
                "the demo was recorded with other art, so it plays the same but looks different",
            ),
        }
    }
}

/// The bytes of a saved game or a demo, checked for version and damage.
#[derive(Clone, Copy)]
pub struct Saved<'a> {
    pub(crate) version: u32,
    simulation: u32,
    map: u16,
    tics: u32,
    name: &'a str,
    pub(crate) level: &'a [u8],
    pub(crate) rules: &'a [u8],
    pub(crate) state: &'a [u8],
    demo: Option<Demo<'a>>,
}

#[derive(Clone, Copy)]
struct Demo<'a> {
    art_hash: u64,
    final_hash: u64,
    /// The bytes of each run: see [`inputs_of`].
    run_bytes: usize,
    runs: &'a [u8],
}

impl<'a> Saved<'a> {
    /// Checks `bytes`, which need no alignment.
    pub fn new(bytes: &'a [u8]) -> Result<Self, SaveError> {
        let not_a_save = if bytes.is_empty() { SaveError::Empty } else { SaveError::NotASave };
        let rest = bytes.strip_prefix(&MAGIC).ok_or(not_a_save)?;
        let (version, rest) = rest.split_first_chunk().ok_or(SaveError::Checksum)?;
        let version = u32::from_le_bytes(*version);
        check_version(version)?;
        let (body, checksum) = rest.split_last_chunk().ok_or(SaveError::Checksum)?;
        if Crc::of(&bytes[..bytes.len() - checksum.len()]) != u32::from_le_bytes(*checksum) {
            return Err(SaveError::Checksum);
        }
        Self::parse(version, Decoder::Slice(body)).ok_or(SaveError::Impossible)
    }

    fn parse(version: u32, mut source: Decoder<'a>) -> Option<Self> {
        let (simulation, map, tics) = (source.read()?, source.read()?, source.read()?);
        let name =
            str::from_utf8(source.chunk()?).ok().filter(|name| !name.contains(is_control_code))?;
        let (level, rules, state) = (source.chunk()?, source.chunk()?, source.chunk()?);
        let demo = match source.is_spent() {
            true => None,
            false => Some(Demo {
                art_hash: source.read()?,
                final_hash: source.read()?,
                run_bytes: run_bytes(version, || source.read())?,
                runs: source.chunk()?,
            }),
        };
        source.is_spent().then_some(Self {
            version,
            simulation,
            map,
            tics,
            name,
            level,
            rules,
            state,
            demo,
        })
    }

    /// The number that the level was saved with: its index in its source at that time.
    pub fn map(&self) -> u16 {
        self.map
    }

    /// The level's name.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// Tics that the level had been played for.
    pub fn tics(&self) -> u32 {
        self.tics
    }

    /// Whether inputs follow the saved game.
    pub fn is_demo(&self) -> bool {
        self.demo.is_some()
    }

    /// A demo's inputs, one for each tic.
    pub fn inputs(&self) -> impl Iterator<Item = Input> + use<'a> {
        let runs = self.demo.into_iter().flat_map(|demo| demo.runs.chunks_exact(demo.run_bytes));
        runs.flat_map(inputs_of)
    }

    /// The [`state_hash`](crate::Engine::state_hash) that a demo ended with when it was recorded.
    pub fn final_hash(&self) -> Option<u64> {
        self.demo.map(|demo| demo.final_hash)
    }

    /// What would make a demo differ, if it were replayed with `pack`.
    pub fn mismatch(&self, pack: &Pack) -> Option<Mismatch> {
        let demo = self.demo?;
        let since = if pack.level.sector_map.is_empty() { GRIDS_SINCE } else { SIMULATION_VERSION };
        if !(since..=SIMULATION_VERSION).contains(&self.simulation) {
            return Some(Mismatch::Simulation { recorded: self.simulation });
        }
        (demo.art_hash != art_hash(pack)).then_some(Mismatch::Art)
    }

    #[cfg(feature = "import")]
    pub(crate) fn is_of_an_earlier_version(&self) -> bool {
        self.version < VERSION
    }

    /// What a restored pack knows the save by: a hash of its level, its rules and its state.
    pub(crate) fn contents_hash(&self) -> u64 {
        let mut hash = Fnv::new();
        [self.level, self.rules, self.state].into_iter().for_each(|part| hash.write(part));
        hash.finish()
    }

    /// Its state in today's layout, if `pack` is the one to go on with it.
    pub(crate) fn state_for<'s>(&self, pack: &Pack<'s>) -> Option<&'s [u8]>
    where
        'a: 's,
    {
        if let Some((hash, state)) = pack.bytes.migrated_save.split_first_chunk()
            && u64::from_le_bytes(*hash) == self.contents_hash()
        {
            return Some(state);
        }
        let is_its_own = (pack.bytes.level, pack.bytes.rules) == (self.level, self.rules);
        (is_its_own && self.version >= STATE_SINCE).then_some(self.state)
    }
}

pub(crate) fn check_version(version: u32) -> Result<(), SaveError> {
    if (1..=VERSION).contains(&version) { Ok(()) } else { Err(SaveError::Version(version)) }
}

/// The most bytes that a demo can have for one input.
pub(crate) const MAX_INPUT_BYTES: usize = 16;

/// The bytes of each of a demo's runs. Since version 2 a demo says how wide its inputs are, in the
/// byte that `read` gives.
pub(crate) fn run_bytes(version: u32, read: impl FnOnce() -> Option<u8>) -> Option<usize> {
    let input_bytes = if version == 1 { 4 } else { usize::from(read()?) };
    (1..=MAX_INPUT_BYTES).contains(&input_bytes).then_some(1 + input_bytes)
}

/// The input for each tic of a run, which is a byte for the number of tics and then an input's bits.
/// Controls that came later than the demo are not pressed.
pub(crate) fn inputs_of(run: &[u8]) -> RepeatN<Input> {
    let (tics, stored) = run.split_first().unwrap_or((&0, &[]));
    let mut bits = InputBits::default();
    bits.iter_mut().zip(stored).for_each(|(byte, stored)| *byte = *stored);
    repeat_n(Input::from_bits(bits), usize::from(*tics))
}

pub(crate) fn art_hash(pack: &Pack) -> u64 {
    let mut hash = Fnv::new();
    hash.write(pack.bytes.art);
    hash.finish()
}

/// Writes all of a save but its checksum.
pub(crate) fn put_game(game: &Game, map: u16, sink: Sink) {
    sink(&MAGIC);
    VERSION.put(sink);
    SIMULATION_VERSION.put(sink);
    map.put(sink);
    game.tally.tics.put(sink);
    for chunk in
        [game.pack.level.text(NAME_TEXT).as_bytes(), game.pack.bytes.level, game.pack.bytes.rules]
    {
        put_chunk(sink, |sink| sink(chunk));
    }
    put_chunk(sink, |sink| game.put_state(sink));
}

/// Writes what `write` writes, and then its checksum.
pub(crate) fn put_checked(sink: Sink, write: impl FnOnce(Sink)) {
    let mut crc = Crc::new();
    write(&mut |bytes| {
        crc.add(bytes);
        sink(bytes);
    });
    crc.value().put(sink);
}
