//! Reads a save or a demo piece by piece, for a machine that has no room for one beside its level.
//!
//! Of the level and the rules there remains a checksum, by which the pack that has the same is known.
//! Of the state and a demo's inputs there remain their places in the file.

use core::ops::Range;

use crate::codec::{Decoder, Field};
use crate::draw::TextBuffer;
use crate::game::SIMULATION_VERSION;
use crate::hash::Crc;
use crate::pack::is_control_code;
use crate::pack::records::NAME_TEXT;
use crate::save::{MAGIC, Mismatch, STATE_SINCE, SaveError, check_version, run_bytes};
use crate::{Engine, Pack, Setup};

/// Bytes that are read at once: a few sectors of a disk.
const PIECE: usize = 2048;

/// Fills a buffer with the next bytes of a file, and says whether there were so many.
pub type Read<'r> = &'r mut dyn FnMut(&mut [u8]) -> bool;

/// The start of a save, which is all that a list of them needs.
#[derive(Clone, Copy)]
pub struct Heading {
    version: u32,
    simulation: u32,
    /// The index of the level in its source.
    pub map: u16,
    /// How long the level had been played.
    pub tics: u32,
    /// As much of the level's name as fits.
    pub name: TextBuffer<32>,
    /// The [`name_checksum`] of the whole name.
    pub name_checksum: u32,
}

/// A save that has been checked, without its level and rules.
#[derive(Clone)]
pub struct Abridged {
    /// Its start.
    pub heading: Heading,
    /// The [`level_checksum`] of the pack that it needs.
    pub level_checksum: u32,
    /// Where in the file its state is.
    pub state: Range<usize>,
    /// What more it has, if it is a demo.
    pub demo: Option<Recording>,
}

/// The part of a demo that a save does not have.
#[derive(Clone)]
pub struct Recording {
    /// The hash of its last state.
    pub final_hash: u64,
    /// The bytes of each run of inputs.
    pub run_bytes: usize,
    /// Where in the file the runs are.
    pub runs: Range<usize>,
}

/// What a level is known by when it has been edited.
pub fn name_checksum(pack: &Pack) -> u32 {
    Crc::of(pack.level.text(NAME_TEXT).as_bytes())
}

/// What tells the level and rules of one pack from those of another.
pub fn level_checksum(pack: &Pack) -> u32 {
    let mut crc = Crc::new();
    crc.add(pack.bytes.level);
    crc.add(pack.bytes.rules);
    crc.value()
}

/// A setup in the form that a save has it, if `room` is large enough.
pub fn put_setup(setup: Setup, mut room: &mut [u8]) {
    setup.put(&mut |bytes| {
        room.split_off_mut(..bytes.len())
            .into_iter()
            .for_each(|place| place.copy_from_slice(bytes));
    });
}

/// What [`put_setup`] wrote, or the setup with which a save's state begins.
pub fn get_setup(bytes: &[u8]) -> Option<Setup> {
    Decoder(bytes).read()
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

    /// Shows `visit` the next chunk, piece by piece, and returns where it was.
    fn chunk(&mut self, visit: &mut dyn FnMut(&[u8])) -> Result<Range<usize>, SaveError> {
        let (length, mut room) = (u32::from_le_bytes(self.take()?) as usize, [0; PIECE]);
        for start in (0..length).step_by(PIECE) {
            let piece = &mut room[..PIECE.min(length - start)];
            self.fill(piece)?;
            visit(piece);
        }
        Ok(self.offset - length..self.offset)
    }

    fn heading(&mut self) -> Result<Heading, SaveError> {
        let [first] = self.take().or(Err(SaveError::Empty))?;
        if !self.take::<7>().is_ok_and(|rest| first == MAGIC[0] && rest == MAGIC[1..]) {
            return Err(SaveError::NotASave);
        }
        let version = u32::from_le_bytes(self.take()?);
        check_version(version)?;
        let simulation = u32::from_le_bytes(self.take()?);
        let (map, tics) = (u16::from_le_bytes(self.take()?), u32::from_le_bytes(self.take()?));
        let (mut name, mut whole_name) = (TextBuffer::new(), Crc::new());
        self.chunk(&mut |piece| {
            whole_name.add(piece);
            let text = piece.utf8_chunks().next().map_or("", |chunk| chunk.valid());
            name.push(text.split(is_control_code).next().unwrap_or_default());
        })?;
        Ok(Heading { version, simulation, map, tics, name, name_checksum: whole_name.value() })
    }
}

impl Heading {
    /// Reads no further than it must, so damage may go unnoticed.
    pub fn read(read: Read) -> Result<Self, SaveError> {
        Stream::new(read).heading()
    }
}

impl Abridged {
    /// Reads and checks all `length` bytes of a file.
    pub fn read(read: Read, length: usize) -> Result<Self, SaveError> {
        let (mut stream, mut level) = (Stream::new(read), Crc::new());
        let heading = stream.heading()?;
        for _ in ["level", "rules"] {
            stream.chunk(&mut |piece| level.add(piece))?;
        }
        let state = stream.chunk(&mut |_| {})?;
        let mut demo = None;
        if stream.offset + size_of::<u32>() < length {
            let _art_hash = stream.take::<8>()?;
            let final_hash = u64::from_le_bytes(stream.take()?);
            let run_bytes = run_bytes(heading.version, || stream.take().ok().map(|[byte]| byte));
            let run_bytes = run_bytes.ok_or(SaveError::Checksum)?;
            demo = Some(Recording { final_hash, run_bytes, runs: stream.chunk(&mut |_| {})? });
        }
        if stream.crc.value().to_le_bytes() != stream.take()? || stream.offset != length {
            return Err(SaveError::Checksum);
        }
        Ok(Self { heading, level_checksum: level.value(), state, demo })
    }

    /// Why its inputs may not give the game that was recorded, if they may not.
    pub fn mismatch(&self) -> Option<Mismatch> {
        let recorded = self.heading.simulation;
        (recorded != SIMULATION_VERSION).then_some(Mismatch::Simulation { recorded })
    }

    /// Whether it can go on, as it is, in the pack with this [`level_checksum`].
    pub fn fits(&self, level_checksum: u32) -> bool {
        level_checksum == self.level_checksum && self.heading.version >= STATE_SINCE
    }
}

/// The other half of [`Engine::load`], for an engine that has just begun with the save's pack and the
/// [`get_setup`] of its `state`. If this fails, the engine is of no further use.
pub fn resume(engine: &mut Engine, state: &[u8]) -> Result<(), SaveError> {
    let mut source = Decoder(state);
    source
        .read::<Setup>()
        .and_then(|_| engine.game.get_state(&mut source))
        .ok_or(SaveError::Impossible)
}
