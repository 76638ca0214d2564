//! A whole game as flat files, which is read with no heap and no `import`.

mod error;
mod files;
pub mod index;
mod ranks;
mod save_file;

use core::iter::RepeatN;

use bytemuck::{Zeroable, bytes_of_mut};

use self::error::Cause;
pub use self::error::LibraryError;
pub use self::files::{FileContents, Files};
use self::files::{FileName, FileReader};
use self::index::{Entry, Header};
use self::save_file::{Heading, SaveFile};
use super::host::{Host, Prepared, Start};
use super::progress::ReachedLevel;
use super::settings::Settings;
use super::slot::{AUTO_SLOT, QUICK_SLOT, Slot};
use crate::codec::Decoder;
use crate::save::{MAX_INPUT_BYTES, inputs_of};
use crate::{Engine, Input, MemoryError, Mismatch, Pack, Rank, SaveError, Setup};

const SETTINGS: &str = "MODE13.CFG";

/// The [`Host`] of a game that `mode13 pack --flat` wrote. It has one level in memory at a time, and
/// keeps saved games, ranks and settings beside the game's files.
///
/// It cannot put art together, so it loads only the saves of its own levels as they are now. For an
/// earlier version's save it keeps the file, and the shell offers the start of that level.
pub struct Library<F> {
    files: F,
    header: Header,
    /// What the player has chosen since the settings were last written.
    unwritten_settings: Option<Settings>,
    demo: Option<DemoInputs>,
}

/// A level that [`Library::locate`] has found and checked, for [`Library::begin`].
#[derive(Clone)]
pub struct Located {
    map: usize,
    entry: Entry,
    /// How it begins, unless it is saved.
    setup: Setup,
    save: Option<SaveFile>,
}

impl Located {
    /// The index of its map, from 0.
    pub fn map(&self) -> usize {
        self.map
    }

    /// Whether it is a sector map, and not a grid.
    pub fn has_sectors(&self) -> bool {
        self.entry.has_sectors != 0
    }

    /// If it is a demo, the [`Engine::state_hash`] that it ended with when it was recorded.
    pub fn final_hash(&self) -> Option<u64> {
        Some(self.save.as_ref()?.demo.as_ref()?.final_hash)
    }

    /// If it is of another version of the simulation, that.
    pub fn mismatch(&self) -> Option<Mismatch> {
        self.save.as_ref()?.mismatch()
    }
}

/// A demo's inputs, which are read from its file as they are needed.
struct DemoInputs {
    reader: FileReader,
    run_bytes: usize,
    run: RepeatN<Input>,
}

#[inline(never)]
fn file_name(name: &str) -> FileName {
    let mut file = FileName::new();
    file.push(name);
    file
}

#[inline(never)]
fn numbered(number: usize, extension: &str) -> FileName {
    FileName::of(format_args!("{number}.{extension}"))
}

fn slot_name(slot: usize) -> FileName {
    match slot {
        QUICK_SLOT => file_name("QUICK.SAV"),
        AUTO_SLOT => file_name("AUTO.SAV"),
        _ => numbered(slot, "SAV"),
    }
}

impl<F: Files> Library<F> {
    /// Reads the game's index, and makes sure that every map's pack is there.
    pub fn open(files: F) -> Result<Self, LibraryError> {
        let header = Header::zeroed();
        let mut library = Self { files, header, unwritten_settings: None, demo: None };
        let name = file_name(index::FILE);
        let length = library.length(&name)?;
        let header = &mut library.header;
        let is_read = library.files.read(index::FILE, 0, bytes_of_mut(header));
        let needed = size_of::<Header>() + usize::from(header.maps) * size_of::<Entry>();
        if !is_read || header.magic != index::MAGIC || header.maps == 0 || length < needed {
            return Err(Cause::Unreadable.of(&name));
        }
        for number in 1..=library.map_count() {
            library.length(&numbered(number, index::PACK))?;
        }
        Ok(library)
    }

    /// How many maps the game has: at least one.
    pub fn map_count(&self) -> usize {
        self.header.maps.into()
    }

    /// Bytes that are enough for [`Self::begin`] on any of them, at any alignment.
    pub fn memory_needed(&self) -> usize {
        self.header.memory_bytes as usize
    }

    /// Two numbers that the game's builder left for its own program. `mode13 pack` leaves zeros.
    pub fn host_data(&self) -> [u32; 2] {
        self.header.host_data
    }

    /// The files, for a host that has more of its own among them.
    pub fn files(&mut self) -> &mut F {
        &mut self.files
    }

    /// Finds the level that the shell asks for, and checks its save or its demo.
    #[inline(never)]
    pub fn locate(&mut self, start: Start) -> Result<Located, LibraryError> {
        let name = match start {
            Start::Map(map, setup) => {
                let entry = self.entry(map).ok_or(Cause::NoSuchMap.of(&file_name(index::FILE)))?;
                return Ok(Located { map, entry, setup, save: None });
            }
            Start::Slot(slot) => slot_name(slot),
            Start::Demo(shown) => {
                let demo = shown.checked_rem(self.header.demos.into());
                numbered(demo.map_or(0, |demo| demo + 1), index::DEMO)
            }
        };
        self.locate_file(name.as_str())
    }

    /// The same for the save or the demo in a file, whose name has at most 32 bytes.
    pub fn locate_file(&mut self, name: &str) -> Result<Located, LibraryError> {
        let save = self.check(&file_name(name))?;
        let found = self.find(&save, &|entry| save.fits(entry.level_checksum));
        let cause =
            if save.is_of_today() { Cause::Save(SaveError::OtherLevel) } else { Cause::Earlier };
        let (map, entry) = found.ok_or(cause.of(&save.name))?;
        Ok(Located { map, entry, setup: Setup::default(), save: Some(save) })
    }

    /// Reads a level's pack into `memory`, and begins it in the rest.
    #[inline(never)]
    pub fn begin<'m>(
        &mut self,
        level: &Located,
        memory: &'m mut [u8],
    ) -> Result<Engine<'m>, LibraryError> {
        let name = numbered(level.map + 1, index::PACK);
        let (pack, memory) = self.read_pack(&name, memory)?;
        self.demo = None;
        let Some(save) = &level.save else {
            return Engine::new(pack, memory, level.setup)
                .map_err(|it| Cause::Memory(it).of(&name));
        };
        if !save.fits(index::level_checksum(&pack)) {
            return Err(Cause::Unreadable.of(&name));
        }
        self.demo = save.demo.as_ref().map(|demo| DemoInputs {
            reader: FileReader::new(save.name, demo.runs.clone()),
            run_bytes: demo.run_bytes,
            run: inputs_of(&[]),
        });
        let mut reader = FileReader::new(save.name, save.state.clone());
        let read = &mut |bytes: &mut [u8]| reader.fill(&mut self.files, bytes);
        let state = Decoder::Stream { read, left: save.state.len() };
        Engine::decode(pack, memory, state).map_err(|error| Cause::Save(error).of(&save.name))
    }

    /// The settings that were last written, if there are any.
    pub fn stored_settings(&mut self) -> Option<Settings> {
        let mut buffer = [0; Settings::BYTES];
        let bytes = &mut buffer[..self.files.length(SETTINGS)?.min(Settings::BYTES)];
        Settings::from_bytes(self.files.read(SETTINGS, 0, bytes).then_some(bytes)?)
    }

    /// Writes the settings, if the player has changed them. Call it before the program ends.
    pub fn flush(&mut self) -> Result<(), LibraryError> {
        let Some(settings) = self.unwritten_settings else { return Ok(()) };
        self.store_settings(&settings)
    }

    /// Writes these settings now, in place of any that wait for [`Self::flush`].
    pub fn store_settings(&mut self, settings: &Settings) -> Result<(), LibraryError> {
        let bytes = &settings.to_bytes();
        self.write(&file_name(SETTINGS), &|sink| sink(bytes))?;
        self.unwritten_settings = None;
        Ok(())
    }

    fn length(&mut self, name: &FileName) -> Result<usize, LibraryError> {
        self.files.length(name.as_str()).ok_or_else(|| Cause::Missing.of(name))
    }

    fn write(&mut self, name: &FileName, contents: FileContents) -> Result<(), LibraryError> {
        let is_written = self.files.write(name.as_str(), contents);
        is_written.then_some(()).ok_or_else(|| Cause::Unwritable.of(name))
    }

    #[inline(never)]
    fn entry(&mut self, map: usize) -> Option<Entry> {
        let mut entry = Entry::zeroed();
        let offset = size_of::<Header>() + map.min(self.map_count()) * size_of::<Entry>();
        let is_read = self.files.read(index::FILE, offset, bytes_of_mut(&mut entry));
        (is_read && map < self.map_count()).then_some(entry)
    }

    /// The first map that `is_its`. The one at the save's own index is tried before the others.
    fn find(&mut self, save: &SaveFile, is_its: &dyn Fn(&Entry) -> bool) -> Option<(usize, Entry)> {
        let mut maps = [save.heading.map.into()].into_iter().chain(0..self.map_count());
        maps.find_map(|map| Some((map, self.entry(map).filter(is_its)?)))
    }

    fn check(&mut self, name: &FileName) -> Result<SaveFile, LibraryError> {
        let length = self.length(name)?;
        SaveFile::read(&mut self.files, name, length).map_err(|error| Cause::Save(error).of(name))
    }

    /// The pack, and the memory that is left after it.
    #[inline(never)]
    fn read_pack<'m>(
        &mut self,
        name: &FileName,
        memory: &'m mut [u8],
    ) -> Result<(Pack<'m>, &'m mut [u8]), LibraryError> {
        let padding = memory.as_ptr().align_offset(4);
        let needed = self.length(name)?.saturating_add(padding);
        let too_little = Cause::Memory(MemoryError { needed, given: memory.len() });
        let (front, rest) = memory.split_at_mut_checked(needed).ok_or(too_little.of(name))?;
        let bytes = &mut front[padding..];
        if !self.files.read(name.as_str(), 0, bytes) {
            return Err(Cause::Unreadable.of(name));
        }
        Ok((Pack::new(bytes).map_err(|error| Cause::Pack(error).of(name))?, rest))
    }

    /// The map that has the name of a save's level, and how the saved game began it.
    #[inline(never)]
    fn start_of(&mut self, slot: usize) -> Option<Prepared> {
        let save = self.check(&slot_name(slot)).ok()?;
        let (map, _) =
            self.find(&save, &|entry| entry.name_checksum == save.heading.name_checksum)?;
        let mut reader = FileReader::new(save.name, save.state.clone());
        let read = &mut |bytes: &mut [u8]| reader.fill(&mut self.files, bytes);
        let setup = Decoder::Stream { read, left: save.state.len() }.read();
        Some(Prepared::Outdated(map, setup.filter(|_| save.is_of_today()).unwrap_or_default()))
    }
}

impl<F: Files> Host for Library<F> {
    type Error = LibraryError;

    fn prepare(&mut self, start: Start) -> Result<Prepared, LibraryError> {
        self.locate(start).map(|_| Prepared::Ready).or_else(|error| match start {
            Start::Slot(slot) => self.start_of(slot).ok_or(error),
            _ => Err(error),
        })
    }

    fn next_map(&mut self, map: usize, by_secret_exit: bool) -> Option<usize> {
        usize::from(self.entry(map)?.next[usize::from(by_secret_exit)]).checked_sub(1)
    }

    fn slot(&mut self, slot: usize) -> Slot {
        let name = slot_name(slot);
        let Ok(length) = self.length(&name) else { return Slot::EMPTY };
        let Ok(heading) = Heading::read(&mut self.files, &name, length) else {
            return Slot::DAMAGED;
        };
        let skill = heading.skill(&mut self.files, &name);
        Slot::dated_game(heading.name.as_str(), heading.tics, skill, self.files.date(name.as_str()))
    }

    fn save(&mut self, slot: usize, engine: &Engine, map: usize) -> Result<(), LibraryError> {
        self.write(&slot_name(slot), &|mut sink| engine.save(map as u16, &mut sink))
    }

    fn keeps_progress(&self) -> bool {
        true
    }

    fn keep_progress(&mut self, map: usize, rank: Option<Rank>) -> bool {
        self.note_in_ranks(map, rank) && rank.is_some()
    }

    fn reached_levels(&mut self, visit: &mut dyn FnMut(ReachedLevel)) {
        self.list_reached(visit);
    }

    fn demo_input(&mut self) -> Option<Input> {
        let demo = self.demo.as_mut()?;
        while demo.run.len() == 0 {
            let mut buffer = [0; 1 + MAX_INPUT_BYTES];
            let run = buffer.get_mut(..demo.run_bytes)?;
            demo.run = inputs_of(demo.reader.fill(&mut self.files, run).then_some(run)?);
        }
        demo.run.next()
    }

    fn title(&self) -> &str {
        str::from_utf8(self.header.title.trim_ascii()).unwrap_or_default()
    }

    fn settings(&mut self) -> Settings {
        self.stored_settings().unwrap_or_default()
    }

    /// A floppy disk is too slow to write at each step of a slider, so they wait for [`Self::flush`].
    fn keep_settings(&mut self, settings: &mut Settings) {
        self.unwritten_settings = Some(*settings);
    }
}
