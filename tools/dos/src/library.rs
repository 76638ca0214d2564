//! The game's files, and the one level of them that is in memory at a time.

use bytemuck::{Zeroable, bytes_of_mut, cast_slice, cast_slice_mut};
use mode13::internals::menu::Options;
use mode13::internals::stream::{Abridged, get_setup, level_checksum, resume};
use mode13::{Engine, Pack, SaveError, Setup, Status};

use crate::failure::{Cause, Failure};
use crate::index::{self, Header, Map};
use crate::pc::{self, File, Name, Speaker, Video};
use crate::saves::{self, Demo};

/// The speaker has only one loudness, so the volume says how faint an effect may be and still be played:
/// each step down from the top adds so many 256ths of gain.
const GAIN_PER_STEP: u16 = 24;

/// What to play.
#[expect(clippy::large_enum_variant, reason = "there is no heap")]
pub enum Start {
    Map(usize, Setup),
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
    /// Plays the effects that have begun since the last call.
    pub fn sound(&mut self, speaker: &mut Speaker, volume: u8) {
        let faintest = GAIN_PER_STEP * u16::from(Options::MOST - volume);
        mode13::internals::take_effects(&mut self.engine, |effect, gain| {
            let tones = self.tones.split(|&tone| tone == 0).nth(effect.into());
            if let Some([strength, divisors @ ..]) = tones.filter(|_| volume > 0 && gain > faintest)
            {
                speaker.play(divisors, u32::from(*strength) * u32::from(gain));
            }
        });
    }
}

pub struct Library<'a> {
    pub header: Header,
    maps: &'a [Map],
}

#[inline(never)]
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
        if !file.read(bytes_of_mut(&mut header)) || header.magic != index::MAGIC || header.maps == 0
        {
            return Err(Cause::Unreadable.of(&name));
        }
        let map_bytes = usize::from(header.maps) * size_of::<Map>();
        let (needed, free) = (header.memory_bytes as usize, program + memory.len());
        let maps = memory.split_off_mut(..map_bytes).filter(|_| needed <= free);
        let maps = maps.ok_or(Failure::Memory { needed, free })?;
        if !file.read(maps) {
            return Err(Cause::Unreadable.of(&name));
        }
        for map in 0..header.maps.into() {
            for name in [index::PACK, index::TONES].map(|kind| name_of(map, kind)) {
                File::open(&name).ok_or_else(|| Cause::Missing.of(&name))?;
            }
        }
        if header.build_bytes[1] > 0 {
            let name = Name::beside(format_args!("{}", index::BUILDS[1]));
            File::open(&name).ok_or_else(|| Cause::Missing.of(&name))?;
        }
        Ok((Self { header, maps: cast_slice_mut(maps) }, memory))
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
    pub fn check(&self, name: &Name) -> Result<Start, Failure> {
        let saved = saves::check(name)?;
        let map = self.find(&saved, &|map| saved.fits(map.level_checksum));
        let map = map.ok_or_else(|| Cause::Save(SaveError::OtherLevel).of(name))?;
        Ok(Start::Saved(map, saved, *name))
    }

    /// The map that has the name of a save's level, and how the saved game began it.
    pub fn start_of(&self, name: &Name) -> Option<(usize, Setup)> {
        let saved = saves::check(name).ok()?;
        let map = self.find(&saved, &|map| map.name_checksum == saved.heading.name_checksum)?;
        Some((map, saves::setup(name, &saved).unwrap_or_default()))
    }

    /// The first map that `is_its`, unless the one at the save's own index is too.
    fn find(&self, saved: &Abridged, is_its: &dyn Fn(&Map) -> bool) -> Option<usize> {
        let own =
            Some(saved.heading.map.into()).filter(|&map| self.maps.get(map).is_some_and(is_its));
        own.or_else(|| self.maps.iter().position(is_its))
    }

    /// One of the title's demos, which go round.
    pub fn demo(&self, number: usize) -> Option<Start> {
        self.check(&name_of(number.checked_rem(self.header.demos.into())?, index::DEMO)).ok()
    }

    /// If the level is of the other kind of world, the other build takes over and starts afresh. The
    /// screen must be black. The level is put in `place`, since each return of it would take 3 KiB of stack.
    #[inline(never)]
    pub fn begin<'m, 'p>(
        &self,
        start: &Start,
        mut memory: &'m mut [u8],
        video: &mut Video,
        place: &'p mut Option<Level<'m>>,
    ) -> Result<&'p mut Level<'m>, Failure> {
        let (Start::Map(map, _) | Start::Saved(map, ..)) = *start;
        let Map { build, has_sectors, .. } = self.maps[map];
        if (has_sectors != 0) != cfg!(feature = "only-sectors") {
            let name = Name::beside(format_args!("{}", index::BUILDS[usize::from(build != 0)]));
            let exe = read(&name, &mut memory)?;
            if exe.len() == self.header.build_bytes[usize::from(build != 0)] as usize {
                pc::replace_program(exe);
            }
            return Err(Cause::Unreadable.of(&name));
        }
        let tones = read(&name_of(map, index::TONES), &mut memory)?;
        let tones = cast_slice(&tones[..tones.len() & !1]);
        let name = name_of(map, index::PACK);
        let pack =
            Pack::new(read(&name, &mut memory)?).map_err(|error| Cause::Pack(error).of(&name))?;
        // Nothing else has room for a save's state, and with a black DAC it does not show.
        let room = video.memory.as_flattened_mut();
        let (setup, state) = match start {
            Start::Map(_, setup) => (*setup, &[][..]),
            Start::Saved(_, saved, file) => {
                let state =
                    saves::state(file, saved, room).filter(|_| saved.fits(level_checksum(&pack)));
                let setup = state.and_then(get_setup);
                setup.zip(state).ok_or_else(|| Cause::Save(SaveError::Impossible).of(file))?
            }
        };
        let Ok(engine) = Engine::new(pack, memory, setup) else {
            return Err(Cause::Unreadable.of(&name));
        };
        let level = place.insert(Level { engine, map, demo: None, tones });
        if let Start::Saved(_, saved, file) = start {
            resume(&mut level.engine, state).map_err(|error| Cause::Save(error).of(file))?;
            level.demo = Demo::open(file, saved);
            room.fill(0);
        }
        Ok(level)
    }
}
