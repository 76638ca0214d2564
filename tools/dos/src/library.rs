//! The game's files, and the one level of them that is in memory at a time.

use bytemuck::{Zeroable, bytes_of_mut, cast_slice, cast_slice_mut};
use mode13::internals::stream::Abridged;
use mode13::{Engine, Pack, SaveError, Setup, Status};

use crate::failure::{Cause, Failure};
use crate::index::{self, Header, Map};
use crate::pc::{File, Name, Speaker};
use crate::saves::{self, Demo};

/// An effect that reaches the player with less than this gain, in 256ths, is not played: the speaker
/// has only one loudness.
const FAINTEST: u16 = 24;

/// What to play.
pub enum Start {
    Map(usize, Setup),
    /// A game that [`Library::check`] has read last.
    Saved(usize, Abridged, Name),
}

pub struct Level<'a> {
    pub engine: Engine<'a>,
    pub map: usize,
    /// If it began from a demo, the inputs that are yet to be played.
    pub demo: Option<Demo>,
    tones: &'a [u16],
}

impl Level<'_> {
    /// Plays the effects that have begun since the last call, if there is a speaker for them.
    pub fn sound(&mut self, mut speaker: Option<&mut Speaker>) {
        mode13::internals::take_effects(&mut self.engine, |effect, gain| {
            let tones = self.tones.split(|&tone| tone == 0).nth(effect.into());
            if let (Some(speaker), Some([strength, divisors @ ..]), FAINTEST..) =
                (&mut speaker, tones, gain)
            {
                speaker.play(divisors, u32::from(*strength) * u32::from(gain));
            }
        });
    }
}

pub struct Library<'a> {
    pub header: Header,
    maps: &'a [Map],
    /// For a save on its way to or from the disk.
    pub room: &'a mut [u8],
}

fn name_of(map: usize, kind: &str) -> Name {
    Name::beside(format_args!("{}.{kind}", map + 1))
}

/// Reads a whole file into the start of `memory`, which it leaves aligned to four bytes.
fn read<'a>(name: &Name, memory: &mut &'a mut [u8]) -> Result<&'a [u8], Failure> {
    let mut file = File::open(name).ok_or_else(|| Cause::Missing.of(name))?;
    let bytes = file.length().and_then(|length| {
        let bytes = &mut memory.split_off_mut(..length.checked_next_multiple_of(4)?)?[..length];
        file.read(bytes).then_some(&*bytes)
    });
    bytes.ok_or_else(|| Cause::Unreadable.of(name))
}

impl<'a> Library<'a> {
    /// Makes sure of the files and the memory that all the levels need, and returns what is left for
    /// a level. `memory` is aligned, and `program` is the bytes that come before it.
    pub fn open(mut memory: &'a mut [u8], program: usize) -> Result<(Self, &'a mut [u8]), Failure> {
        let name = Name::beside(format_args!("{}", index::FILE));
        let mut file = File::open(&name).ok_or_else(|| Cause::Missing.of(&name))?;
        let mut header = Header::zeroed();
        if !file.read(bytes_of_mut(&mut header)) || header.magic != index::MAGIC || header.maps == 0 {
            return Err(Cause::Unreadable.of(&name));
        }
        let map_bytes = usize::from(header.maps) * size_of::<Map>();
        let room_bytes = (header.state_bytes as usize).max(4) / 4 * 4;
        let needed = map_bytes.saturating_add(room_bytes).saturating_add(header.level_bytes as usize);
        if needed > memory.len() {
            let (needed, free) = (needed.saturating_add(program), program + memory.len());
            return Err(Failure::Memory { needed, free });
        }
        let [maps, room] =
            [map_bytes, room_bytes].map(|bytes| memory.split_off_mut(..bytes).unwrap_or_default());
        if !file.read(maps) {
            return Err(Cause::Unreadable.of(&name));
        }
        for map in 0..header.maps.into() {
            for name in [index::PACK, index::TONES].map(|kind| name_of(map, kind)) {
                File::open(&name).ok_or_else(|| Cause::Missing.of(&name))?;
            }
        }
        Ok((Self { header, maps: cast_slice_mut(maps), room }, memory))
    }

    /// The map with a number from 1.
    pub fn map(&self, number: usize) -> Result<usize, Failure> {
        let count = self.maps.len();
        number.checked_sub(1).filter(|&map| map < count).ok_or(Failure::NoSuchMap(count))
    }

    /// The map that follows a completed level, unless the game is over.
    pub fn after(&self, level: &Level) -> Option<usize> {
        let by_secret_exit = level.engine.status() == Status::Completed { secret: true };
        self.map(self.maps[level.map].next[usize::from(by_secret_exit)].into()).ok()
    }

    /// Reads a save or a demo, and finds its level. What is in play is not touched.
    pub fn check(&mut self, name: &Name) -> Result<Start, Failure> {
        let saved = saves::read(name, self.room)?;
        let is_its = |map: &Map| map.level_checksum == saved.level_checksum;
        let own = Some(saved.heading.map.into()).filter(|&map| self.maps.get(map).is_some_and(is_its));
        let map = own.or_else(|| self.maps.iter().position(is_its));
        let map = map.ok_or_else(|| Cause::Save(SaveError::OtherLevel).of(name))?;
        Ok(Start::Saved(map, saved, *name))
    }

    /// One of the title's demos, which go round.
    pub fn demo(&mut self, number: usize) -> Option<Start> {
        self.check(&name_of(number.checked_rem(self.header.demos.into())?, index::DEMO)).ok()
    }

    #[inline(never)]
    pub fn begin<'m>(&self, start: &Start, mut memory: &'m mut [u8]) -> Result<Level<'m>, Failure> {
        let (Start::Map(map, _) | Start::Saved(map, ..)) = *start;
        let tones = read(&name_of(map, index::TONES), &mut memory)?;
        let tones = cast_slice(&tones[..tones.len() & !1]);
        let name = name_of(map, index::PACK);
        let pack = Pack::new(read(&name, &mut memory)?).map_err(|error| Cause::Pack(error).of(&name))?;
        let (engine, demo) = match start {
            Start::Map(_, setup) => {
                (Engine::new(pack, memory, *setup).map_err(|_| Cause::Unreadable.of(&name))?, None)
            }
            Start::Saved(_, saved, name) => {
                let engine = saved.load(self.room, pack, memory);
                (engine.map_err(|error| Cause::Save(error).of(name))?, Demo::open(name, saved))
            }
        };
        Ok(Level { engine, map, demo, tones })
    }
}
