//! Saved games and demos, which are the same files as the desktop program's.

use core::iter::RepeatN;

use mode13::Input;
use mode13::internals::menu::{QUICK_SLOT, Slot};
use mode13::internals::stream::{Abridged, Heading, Run, inputs_of};

use crate::failure::{Cause, Failure};
use crate::library::Level;
use crate::pc::{self, File, Name};

/// Runs of a demo that are read from the disk at once.
const RUNS: usize = 64;

pub fn name_of(slot: usize) -> Name {
    match slot {
        QUICK_SLOT => Name::beside(format_args!("QUICK.SAV")),
        _ => Name::beside(format_args!("{slot}.SAV")),
    }
}

pub fn describe(slot: usize) -> Slot {
    let Some(mut file) = File::open(&name_of(slot)) else { return Slot::Empty };
    let heading = Heading::read(&mut |bytes| file.read(bytes));
    heading.map_or(Slot::Damaged, |heading| Slot::game(heading.name.as_str(), heading.tics))
}

pub fn read(name: &Name, room: &mut [u8]) -> Result<Abridged, Failure> {
    let mut file = File::open(name).ok_or_else(|| Cause::Missing.of(name))?;
    let length = file.length().unwrap_or(0);
    let saved = Abridged::read(&mut |bytes| file.read(bytes), length, room);
    saved.map_err(|error| Cause::Save(error).of(name))
}

/// `room` gathers the many small parts of a save, since a call to DOS is slow.
pub fn write(slot: usize, level: &Level, room: &mut [u8]) -> Result<(), Failure> {
    replace(&name_of(slot), &mut |file| {
        let (mut gathered, mut is_whole) = (0, true);
        level.engine.save(level.map as u16, &mut |part| match room.get_mut(gathered..gathered + part.len()) {
            Some(free) => {
                free.copy_from_slice(part);
                gathered += part.len();
            }
            None => is_whole &= file.write(&room[..core::mem::take(&mut gathered)]) && file.write(part),
        });
        is_whole && file.write(&room[..gathered])
    })
}

/// The old file stays until the new one is whole.
pub fn replace(name: &Name, write: &mut dyn FnMut(&mut File) -> bool) -> Result<(), Failure> {
    let draft = Name::beside(format_args!("MODE13.TMP"));
    let is_written = File::create(&draft).is_some_and(|mut file| write(&mut file) && file.close());
    if is_written {
        pc::remove(name);
    } else {
        pc::remove(&draft);
    }
    is_written.then(|| pc::rename(&draft, name)).flatten().ok_or_else(|| Cause::Unwritable.of(name))
}

/// A demo's inputs, read from its file as they are needed.
pub struct Demo {
    file: File,
    unread: usize,
    runs: [Run; RUNS],
    waiting: core::ops::Range<usize>,
    inputs: RepeatN<Input>,
}

impl Demo {
    pub fn open(name: &Name, saved: &Abridged) -> Option<Self> {
        let ((_, runs), mut file) = (saved.demo.as_ref()?, File::open(name)?);
        file.seek(runs.start)?;
        let (unread, inputs) = (runs.len() / size_of::<Run>(), inputs_of(Run::default()));
        Some(Self { file, unread, runs: [Run::default(); RUNS], waiting: 0..0, inputs })
    }
}

impl Iterator for Demo {
    type Item = Input;

    fn next(&mut self) -> Option<Input> {
        while self.inputs.len() == 0 {
            if self.waiting.is_empty() {
                self.waiting = 0..self.unread.min(RUNS);
                self.unread -= self.waiting.len();
                self.file.read(self.runs[self.waiting.clone()].as_flattened_mut()).then_some(())?;
            }
            self.inputs = inputs_of(self.runs[self.waiting.next()?]);
        }
        self.inputs.next()
    }
}
