//! Reads a save or a demo piece by piece, for a machine that has no room for one beside its level.
//!
//! Only the state is kept. Of the level and the rules there remains a checksum, by which the pack
//! that has the same is known, and of a demo's inputs their place in the file.

use core::ops::Range;

use super::{MAGIC, Mismatch, SaveError, Saved, VERSION};
use crate::game::SIMULATION_VERSION;
use crate::hash::Crc;
use crate::pack::is_control_code;
use crate::ui::Line;
use crate::{Engine, Pack};

/// Fills a buffer with the next bytes of a file, and says whether there were so many.
pub type Read<'r> = &'r mut dyn FnMut(&mut [u8]) -> bool;

/// The start of a save, which is all that a list of them needs.
#[derive(Clone, Copy)]
pub struct Heading {
    simulation: u32,
    /// The index of the level in its source.
    pub map: u16,
    /// How long the level had been played.
    pub tics: u32,
    /// As much of the level's name as fits.
    pub name: Line<32>,
}

/// A save that has been checked, without its level and rules.
#[derive(Clone)]
pub struct Abridged {
    /// Its start.
    pub heading: Heading,
    /// The [`level_checksum`] of the pack that it needs.
    pub level_checksum: u32,
    /// Bytes of its state, at the start of the room that it was read with.
    pub state_length: usize,
    /// If it is a demo, the hash of its last state, and where in the file its runs are.
    pub demo: Option<(u64, Range<usize>)>,
}

/// What tells the level and rules of one pack from those of another.
pub fn level_checksum(pack: &Pack) -> u32 {
    let mut crc = Crc::new();
    crc.add(pack.bytes.level);
    crc.add(pack.bytes.rules);
    crc.value()
}

struct Stream<'r> {
    read: Read<'r>,
    offset: usize,
    crc: Crc,
}

impl<'r> Stream<'r> {
    fn new(read: Read<'r>) -> Self {
        Self { read, offset: 0, crc: Crc::new() }
    }

    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), SaveError> {
        (self.read)(bytes).then_some(()).ok_or(SaveError::Checksum)?;
        self.crc.add(bytes);
        self.offset += bytes.len();
        Ok(())
    }

    fn take<const BYTES: usize>(&mut self) -> Result<[u8; BYTES], SaveError> {
        let mut bytes = [0; BYTES];
        self.fill(&mut bytes).map(|()| bytes)
    }

    /// Shows `visit` the next chunk, a roomful at a time, and returns its length.
    fn chunk(&mut self, room: &mut [u8], visit: &mut dyn FnMut(&[u8])) -> Result<usize, SaveError> {
        let (length, most) = (u32::from_le_bytes(self.take()?) as usize, room.len());
        for start in (0..length).step_by(most) {
            let piece = &mut room[..most.min(length - start)];
            self.fill(piece)?;
            visit(piece);
        }
        Ok(length)
    }

    fn heading(&mut self) -> Result<Heading, SaveError> {
        let [first] = self.take().or(Err(SaveError::Empty))?;
        if !self.take::<7>().is_ok_and(|rest| first == MAGIC[0] && rest == MAGIC[1..]) {
            return Err(SaveError::NotASave);
        }
        match u32::from_le_bytes(self.take()?) {
            VERSION => {}
            version => return Err(SaveError::Version(version)),
        }
        let simulation = u32::from_le_bytes(self.take()?);
        let (map, tics) = (u16::from_le_bytes(self.take()?), u32::from_le_bytes(self.take()?));
        let mut name = Line::new();
        self.chunk(&mut [0; 64], &mut |piece| {
            let text = piece.utf8_chunks().next().map_or("", |chunk| chunk.valid());
            name.push(text.split(is_control_code).next().unwrap_or_default());
        })?;
        Ok(Heading { simulation, map, tics, name })
    }
}

impl Heading {
    /// Reads no further than it must, so damage may go unnoticed.
    pub fn read(read: Read) -> Result<Self, SaveError> {
        Stream::new(read).heading()
    }
}

impl Abridged {
    /// Reads all `length` bytes of a file, and leaves its state in `room`, which must not be empty.
    /// A state that is too large for that is some other level's.
    pub fn read(read: Read, length: usize, room: &mut [u8]) -> Result<Self, SaveError> {
        let (mut stream, mut level) = (Stream::new(read), Crc::new());
        let heading = stream.heading()?;
        for _ in ["level", "rules"] {
            stream.chunk(room, &mut |piece| level.add(piece))?;
        }
        let state_length = stream.chunk(room, &mut |_| {})?;
        let mut demo = None;
        if stream.offset + size_of::<u32>() < length {
            let (_art_hash, final_hash) = (stream.take::<8>()?, stream.take()?);
            let runs = stream.chunk(&mut [0; 512], &mut |_| {})?;
            demo = Some((u64::from_le_bytes(final_hash), stream.offset - runs..stream.offset));
        }
        if stream.crc.value().to_le_bytes() != stream.take()? || stream.offset != length {
            return Err(SaveError::Checksum);
        }
        if state_length > room.len() {
            return Err(SaveError::OtherLevel);
        }
        Ok(Self { heading, level_checksum: level.value(), state_length, demo })
    }

    /// Why its inputs would not give the game that was recorded, if they would not.
    pub fn mismatch(&self) -> Option<Mismatch> {
        let recorded = self.heading.simulation;
        (recorded != SIMULATION_VERSION).then_some(Mismatch::Simulation { recorded })
    }

    /// As [`Engine::load`]. `room` is the one that it was read with.
    pub fn load<'a>(
        &self,
        room: &[u8],
        pack: Pack<'a>,
        memory: &'a mut [u8],
    ) -> Result<Engine<'a>, SaveError> {
        if level_checksum(&pack) != self.level_checksum {
            return Err(SaveError::OtherLevel);
        }
        let Heading { simulation, map, tics, .. } = self.heading;
        let (level, rules, state) = (pack.bytes.level, pack.bytes.rules, &room[..self.state_length]);
        let saved = Saved { simulation, map, tics, name: "", level, rules, state, demo: None };
        Engine::load(pack, memory, &saved)
    }
}
