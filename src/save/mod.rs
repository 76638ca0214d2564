//! Saved games and demos.
//!
//! A save holds its pack's level and rules sections and the game's state. It needs only art to be
//! played again, and the level section names that art, so it outlives changes to the game. A demo is
//! a save and then inputs. `docs/saves.md` gives the layout.

pub(crate) mod fields;
pub(crate) mod stream;

use core::fmt;
use core::hash::Hasher;
use core::iter::{RepeatN, repeat_n};

use self::fields::{Field, Sink, Source, put_chunk};
use crate::game::{Game, Input, SIMULATION_VERSION, Setup};
use crate::hash::{Crc, Fnv};
use crate::memory::MemoryError;
use crate::pack::records::NAME_TEXT;
use crate::pack::{Pack, is_control_code};

const MAGIC: [u8; 8] = *b"MODE13SV";
const VERSION: u32 = 1;

/// Why a saved game or a demo cannot be loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveError {
    /// There are no bytes.
    Empty,
    /// They do not begin as a save does.
    NotASave,
    /// It has this version, which the engine does not know.
    Version(u32),
    /// Its checksum is wrong, so it has been changed or cut short.
    Checksum,
    /// Its checksum is right, but it holds what cannot be.
    Impossible,
    /// The pack does not have the save's own level and rules.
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
    /// The game itself has changed, so the inputs would not give the same result.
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
                    "the demo is of simulation version {recorded}, and this release has {SIMULATION_VERSION}"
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
    simulation: u32,
    map: u16,
    tics: u32,
    name: &'a str,
    pub(crate) level: &'a [u8],
    pub(crate) rules: &'a [u8],
    state: &'a [u8],
    demo: Option<Demo<'a>>,
}

#[derive(Clone, Copy)]
struct Demo<'a> {
    art_hash: u64,
    final_hash: u64,
    /// The bytes of its [`Run`]s.
    runs: &'a [u8],
}

impl<'a> Saved<'a> {
    /// Checks `bytes`, which need no alignment.
    pub fn new(bytes: &'a [u8]) -> Result<Self, SaveError> {
        let not_a_save = if bytes.is_empty() { SaveError::Empty } else { SaveError::NotASave };
        let mut source = Source(bytes.strip_prefix(&MAGIC).ok_or(not_a_save)?);
        let version = source.read().ok_or(SaveError::Checksum)?;
        if version != VERSION {
            return Err(SaveError::Version(version));
        }
        let (body, checksum) = source.0.split_last_chunk().ok_or(SaveError::Checksum)?;
        let mut crc = Crc::new();
        crc.add(&bytes[..bytes.len() - checksum.len()]);
        if crc.value() != u32::from_le_bytes(*checksum) {
            return Err(SaveError::Checksum);
        }
        Self::parse(Source(body)).ok_or(SaveError::Impossible)
    }

    fn parse(mut source: Source<'a>) -> Option<Self> {
        let (simulation, map, tics) = (source.read()?, source.read()?, source.read()?);
        let name =
            str::from_utf8(source.chunk()?).ok().filter(|name| !name.contains(is_control_code))?;
        let (level, rules, state) = (source.chunk()?, source.chunk()?, source.chunk()?);
        let demo = match source.is_spent() {
            true => None,
            false => Some(Demo {
                art_hash: source.read()?,
                final_hash: source.read()?,
                runs: source.chunk()?,
            }),
        };
        source.is_spent().then_some(Self { simulation, map, tics, name, level, rules, state, demo })
    }

    /// The number that the level was saved with: its index in its source.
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
        let runs = self.demo.map_or(&[][..], |demo| demo.runs).as_chunks().0;
        runs.iter().copied().flat_map(inputs_of)
    }

    /// The [`state_hash`](crate::Engine::state_hash) that a demo ended with when it was recorded.
    pub fn final_hash(&self) -> Option<u64> {
        self.demo.map(|demo| demo.final_hash)
    }

    /// What would make a demo differ, if it were replayed with `pack`.
    pub fn mismatch(&self, pack: &Pack) -> Option<Mismatch> {
        let demo = self.demo?;
        if self.simulation != SIMULATION_VERSION {
            return Some(Mismatch::Simulation { recorded: self.simulation });
        }
        (demo.art_hash != art_hash(pack)).then_some(Mismatch::Art)
    }

    /// The setup, and the rest of the state.
    pub(crate) fn state(&self) -> Option<(Setup, Source<'a>)> {
        let mut source = Source(self.state);
        Some((source.read()?, source))
    }
}

/// A run of equal inputs: a byte for the length, and four for the input.
pub type Run = [u8; 5];

/// A run's input for each of its tics.
pub fn inputs_of([length, bits @ ..]: Run) -> RepeatN<Input> {
    repeat_n(Input::from_bits(u32::from_le_bytes(bits)), length.into())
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
