//! The game's files, which are in the program's own folder, and the beginning of a level from them.

use core::fmt::Write;

use arrayvec::ArrayString;
use mode13::shell::{Date, FileContents, Files, Library, Located, Start};

use crate::failure::{Cause, Failure};
use crate::names;
use crate::pc::{self, File, Overlays, Path};

pub type Game = Library<Disk>;

/// Eight letters, a dot and three more.
pub type FileName = ArrayString<12>;

/// The small parts of a save are gathered to so many bytes, since a call to DOS is slow.
const GATHERED_BYTES: usize = 1024;

pub struct Disk {
    /// The path that was given on the command line, which is not in the program's folder.
    given: Option<&'static str>,
}

impl Disk {
    pub fn new(given: Option<&'static str>) -> Self {
        Self { given }
    }

    #[inline(never)]
    fn path(&self, name: &str) -> Path {
        match self.given {
            Some(path) if pc::split_path(path).1 == name => Path::join(path, ""),
            _ => Path::beside_the_program(name),
        }
    }
}

impl Files for Disk {
    fn length(&mut self, name: &str) -> Option<usize> {
        File::open(&self.path(name))?.length()
    }

    fn read(&mut self, name: &str, offset: usize, bytes: &mut [u8]) -> bool {
        File::open(&self.path(name))
            .is_some_and(|mut it| it.seek(offset).is_some() && it.read(bytes))
    }

    fn date(&mut self, name: &str) -> Option<Date> {
        File::open(&self.path(name))?.date()
    }

    /// The old file stays until the new one is whole.
    fn write(&mut self, name: &str, contents: FileContents) -> bool {
        let temporary = self.path("MODE13.TMP");
        let Some(mut file) = File::create(&temporary) else { return false };
        let mut buffer = [0; GATHERED_BYTES];
        let (mut gathered, mut is_whole) = (0, true);
        contents(&mut |part| match buffer.get_mut(gathered..gathered + part.len()) {
            Some(free) => {
                free.copy_from_slice(part);
                gathered += part.len();
            }
            None => {
                is_whole &=
                    file.write(&buffer[..core::mem::take(&mut gathered)]) && file.write(part);
            }
        });
        is_whole &= file.write(&buffer[..gathered]);
        if !(file.close() && is_whole) {
            pc::remove(&temporary);
            return false;
        }
        pc::remove(&self.path(name));
        pc::rename(&temporary, &self.path(name)).is_some()
    }
}

#[inline(never)]
pub fn file_of_map(map: usize, extension: &str) -> FileName {
    let mut name = FileName::new();
    // No game has so many maps that it would not fit.
    _ = write!(name, "{}.{extension}", map + 1);
    name
}

/// Makes sure of the files that only this program needs.
#[inline(never)]
pub fn find_own_files(game: &mut Game) -> Result<(), Failure> {
    let (maps, [_, second_build_bytes]) = (game.map_count(), game.host_data());
    let mut find = |name: &str| game.files().length(name).ok_or_else(|| Cause::Missing.of(name));
    for map in 0..maps {
        find(&file_of_map(map, names::TONES))?;
        find(&file_of_map(map, names::SOUND))?;
    }
    find(names::SAMPLES)?;
    if second_build_bytes > 0 {
        find(names::BUILDS[1])?;
    }
    Ok(())
}

/// Opens the file of the build that plays `level`, for its overlays. If the level is of the other kind
/// of world, the other build takes over instead, and starts afresh.
#[inline(never)]
pub fn open_build(
    game: &mut Game,
    level: &Located,
    memory: &mut [u8],
) -> Result<Overlays, Failure> {
    let first = game.locate(Start::Map(0, Default::default()))?;
    let build = usize::from(level.has_sectors() != first.has_sectors());
    let name = names::BUILDS[build];
    let length = game.host_data()[build] as usize;
    // The first may have been renamed.
    let path = if build == 0 { Path::of_the_program() } else { Path::beside_the_program(name) };
    let mut file = File::open(&path).ok_or_else(|| Cause::Missing.of(name))?;
    if file.length() == Some(length) {
        if level.has_sectors() == cfg!(feature = "only-sectors") {
            return Ok(Overlays::of(file));
        }
        // The settings are handed over in any case, so a disk that cannot be written ends no game.
        _ = game.flush();
        let exe = memory.get_mut(..length).and_then(|exe| file.read(exe).then_some(exe));
        drop(file);
        if let Some(exe) = exe {
            pc::replace_program(exe);
        }
    }
    Err(Cause::Unreadable.of(name))
}

/// Reads a file into the start of `memory` if there is room, and leaves the rest aligned to four bytes.
#[inline(never)]
pub fn read_into<'m>(
    game: &mut Game,
    name: &str,
    memory: &mut &'m mut [u8],
) -> Result<Option<&'m mut [u8]>, Failure> {
    let length = game.files().length(name).ok_or_else(|| Cause::Missing.of(name))?;
    let Some(room) = memory.split_off_mut(..length.next_multiple_of(4)) else { return Ok(None) };
    let bytes = &mut room[..length];
    if game.files().read(name, 0, bytes) {
        Ok(Some(bytes))
    } else {
        Err(Cause::Unreadable.of(name))
    }
}

/// Reads a level's tones in the same way.
pub fn read_tones<'m>(
    game: &mut Game,
    level: &Located,
    memory: &mut &'m mut [u8],
) -> Result<&'m [u16], Failure> {
    let name = file_of_map(level.map(), names::TONES);
    let tones = read_into(game, &name, memory)?.and_then(|it| bytemuck::try_cast_slice(it).ok());
    tones.ok_or_else(|| Cause::Unreadable.of(&name))
}
