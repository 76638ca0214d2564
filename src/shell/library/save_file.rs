//! Checks a save or a demo as it is read, for a machine that has no room for one beside its level.
//!
//! Of the level and the rules there remains a checksum, by which the pack that has the same is known.
//! Of the state and a demo's inputs there remain their places in the file.

use core::ops::Range;

use super::files::{FileName, FileReader, Files};
use crate::Skill;
use crate::draw::TextBuffer;
use crate::game::SIMULATION_VERSION;
use crate::hash::Crc;
use crate::pack::is_control_code;
use crate::save::{MAGIC, Mismatch, SaveError, VERSION, check_version, run_bytes};
use crate::shell::slot::SKILL_IN_STATE;

/// The start of a save, which is all that a list of them needs.
#[derive(Clone, Copy)]
pub(super) struct Heading {
    version: u32,
    simulation: u32,
    /// The index that the level had in its game.
    pub map: u16,
    pub tics: u32,
    /// As much of the level's name as fits.
    pub name: TextBuffer<32>,
    /// The CRC-32 of the whole name.
    pub name_checksum: u32,
    /// Where in the file the level's chunk begins.
    end: usize,
}

/// A save that has been checked.
#[derive(Clone)]
pub(super) struct SaveFile {
    pub name: FileName,
    pub heading: Heading,
    /// The CRC-32 of its level and rules.
    level_checksum: u32,
    /// Where in the file its state is.
    pub state: Range<usize>,
    pub demo: Option<DemoPart>,
}

/// What a demo has that a save does not.
#[derive(Clone)]
pub(super) struct DemoPart {
    /// The hash of its last state.
    pub final_hash: u64,
    /// The bytes of each run of inputs.
    pub run_bytes: usize,
    /// Where in the file the runs are.
    pub runs: Range<usize>,
}

/// Reads a file from its start, and keeps its checksum.
struct Scanner<'f> {
    files: &'f mut dyn Files,
    reader: FileReader,
    offset: usize,
    crc: Crc,
}

impl<'f> Scanner<'f> {
    fn new(files: &'f mut dyn Files, name: &FileName, length: usize) -> Self {
        Self { files, reader: FileReader::new(*name, 0..length), offset: 0, crc: Crc::new() }
    }

    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), SaveError> {
        self.reader.fill(self.files, bytes).then_some(()).ok_or(SaveError::Checksum)?;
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
        const PIECE: usize = 128;
        let length = u32::from_le_bytes(self.take()?) as usize;
        let mut buffer = [0; PIECE];
        for start in (0..length).step_by(PIECE) {
            let piece = &mut buffer[..PIECE.min(length - start)];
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
        let map = u16::from_le_bytes(self.take()?);
        let tics = u32::from_le_bytes(self.take()?);
        let mut name = TextBuffer::new();
        let mut whole_name = Crc::new();
        self.chunk(&mut |piece| {
            whole_name.add(piece);
            let text = piece.utf8_chunks().next().map_or("", |chunk| chunk.valid());
            name.push(text.split(is_control_code).next().unwrap_or_default());
        })?;
        let name_checksum = whole_name.value();
        Ok(Heading { version, simulation, map, tics, name, name_checksum, end: self.offset })
    }
}

impl Heading {
    /// Reads no further than it must, so damage may go unnoticed.
    pub fn read(files: &mut dyn Files, name: &FileName, length: usize) -> Result<Self, SaveError> {
        Scanner::new(files, name, length).heading()
    }

    /// The skill of the save that has this heading.
    pub fn skill(&self, files: &mut dyn Files, name: &FileName) -> Option<Skill> {
        let mut offset = self.end;
        let mut length = [0; size_of::<u32>()];
        for _ in ["level", "rules"] {
            files.read(name.as_str(), offset, &mut length).then_some(())?;
            // No chunk has 512 MiB, and with less the offset cannot overflow.
            offset += length.len() + u32::from_le_bytes(length).min(1 << 29) as usize;
        }
        let mut number = [0];
        let is_read =
            files.read(name.as_str(), offset + length.len() + SKILL_IN_STATE, &mut number);
        Skill::new(number[0]).filter(|_| is_read)
    }
}

impl SaveFile {
    /// Reads and checks all `length` bytes of a file.
    #[inline(never)]
    pub fn read(files: &mut dyn Files, name: &FileName, length: usize) -> Result<Self, SaveError> {
        let mut scanner = Scanner::new(files, name, length);
        let heading = scanner.heading()?;
        let mut level = Crc::new();
        for _ in ["level", "rules"] {
            scanner.chunk(&mut |piece| level.add(piece))?;
        }
        let state = scanner.chunk(&mut |_| {})?;
        let mut demo = None;
        if scanner.offset + size_of::<u32>() < length {
            let _art_hash = scanner.take::<8>()?;
            let final_hash = u64::from_le_bytes(scanner.take()?);
            let run_bytes = run_bytes(heading.version, || scanner.take().ok().map(|[byte]| byte));
            let run_bytes = run_bytes.ok_or(SaveError::Checksum)?;
            demo = Some(DemoPart { final_hash, run_bytes, runs: scanner.chunk(&mut |_| {})? });
        }
        if scanner.crc.value().to_le_bytes() != scanner.take()? || scanner.offset != length {
            return Err(SaveError::Checksum);
        }
        Ok(Self { name: *name, heading, level_checksum: level.value(), state, demo })
    }

    /// Why its inputs may not give the game that was recorded, if they may not.
    pub fn mismatch(&self) -> Option<Mismatch> {
        let recorded = self.heading.simulation;
        (recorded != SIMULATION_VERSION).then_some(Mismatch::Simulation { recorded })
    }

    /// Whether it can be read with no migration.
    pub fn is_of_today(&self) -> bool {
        self.heading.version == VERSION
    }

    /// Whether it can go on, as it is, in the level with this checksum.
    pub fn fits(&self, level_checksum: u32) -> bool {
        level_checksum == self.level_checksum && self.is_of_today()
    }
}
