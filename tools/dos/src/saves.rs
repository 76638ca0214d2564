//! Saved games and demos, which are the same files as the desktop program's.

use core::iter::RepeatN;

use mode13::internals::menu::{QUICK_SLOT, Slot};
use mode13::internals::stream::{Abridged, Heading, MAX_INPUT_BYTES, get_setup, inputs_of};

use mode13::{Input, Setup};

use crate::failure::{Cause, Failure};
use crate::library::Level;
use crate::pc::{self, File, Name};

/// Bytes of a save that are read from the disk at once.
const PIECE: usize = 2048;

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

pub fn check(name: &Name) -> Result<Abridged, Failure> {
    let mut file = File::open(name).ok_or_else(|| Cause::Missing.of(name))?;
    let length = file.length().unwrap_or(0);
    let saved = Abridged::read(&mut |bytes| file.read(bytes), length);
    saved.map_err(|error| Cause::Save(error).of(name))
}

/// Reads a save's state into `room`.
pub fn state<'r>(name: &Name, saved: &Abridged, room: &'r mut [u8]) -> Option<&'r [u8]> {
    let (mut file, state) = (File::open(name)?, room.get_mut(..saved.state.len())?);
    file.seek(saved.state.start)?;
    // Not every disk controller can write straight to a card.
    for piece in state.chunks_mut(PIECE) {
        let bytes = &mut [0; PIECE][..piece.len()];
        file.read(bytes).then(|| piece.copy_from_slice(bytes))?;
    }
    Some(state)
}

/// The setup with which a save's state begins.
pub fn setup(name: &Name, saved: &Abridged) -> Option<Setup> {
    let (mut file, mut bytes) = (File::open(name)?, [0; 64]);
    file.seek(saved.state.start)?;
    get_setup(file.read(&mut bytes).then_some(&bytes)?)
}

#[inline(never)]
pub fn write(slot: usize, level: &Level) -> Result<(), Failure> {
    // It gathers the many small parts of a save, since a call to DOS is slow.
    let room = &mut [0; PIECE];
    replace(&name_of(slot), &mut |file| {
        let (mut gathered, mut is_whole) = (0, true);
        level.engine.save(level.map as u16, &mut |part| match room
            .get_mut(gathered..gathered + part.len())
        {
            Some(free) => {
                free.copy_from_slice(part);
                gathered += part.len();
            }
            None => {
                is_whole &= file.write(&room[..core::mem::take(&mut gathered)]) && file.write(part)
            }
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
    run_bytes: usize,
    unread_runs: usize,
    inputs: RepeatN<Input>,
}

impl Demo {
    pub fn open(name: &Name, saved: &Abridged) -> Option<Self> {
        let (demo, mut file) = (saved.demo.as_ref()?, File::open(name)?);
        file.seek(demo.runs.start)?;
        let unread_runs = demo.runs.len().checked_div(demo.run_bytes)?;
        Some(Self { file, run_bytes: demo.run_bytes, unread_runs, inputs: inputs_of(&[]) })
    }
}

impl Iterator for Demo {
    type Item = Input;

    fn next(&mut self) -> Option<Input> {
        while self.inputs.len() == 0 {
            self.unread_runs = self.unread_runs.checked_sub(1)?;
            let mut room = [0; 1 + MAX_INPUT_BYTES];
            let run = room.get_mut(..self.run_bytes)?;
            self.inputs = inputs_of(self.file.read(run).then_some(run)?);
        }
        self.inputs.next()
    }
}
