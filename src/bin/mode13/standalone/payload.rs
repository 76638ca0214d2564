//! The game that `mode13 export --to desktop` puts after the end of a program, where no loader looks.
//!
//! ```text
//! program │ pack file │ its length: u64 │ machine: u8 │ "MODE13EX"
//! ```
//!
//! The length is little-endian. The machine is an index in [`MACHINES`].

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut};

use crate::pc::Cpu;

const MAGIC: [u8; 8] = *b"MODE13EX";

const MACHINES: [Option<Cpu>; 5] =
    [None, Some(Cpu::Slow286), Some(Cpu::Fast286), Some(Cpu::Fast386), Some(Cpu::Turbo)];

/// As large as the largest zip.
const MAX_PACK_FILE_BYTES: u64 = 1 << 30;

#[derive(Debug, PartialEq, Eq)]
pub struct Payload {
    /// As `mode13 pack` writes it. It is empty for the built-in game.
    pub pack_file: Vec<u8>,
    /// The machine that the game's maker chose, if any.
    pub cpu: Option<Cpu>,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Trailer {
    length: [u8; 8],
    machine: u8,
    magic: [u8; 8],
}

impl Trailer {
    /// That of a file which has one, and its offset.
    fn find(file: &mut (impl Read + Seek)) -> Option<(Self, u64)> {
        let mut trailer = Self::zeroed();
        let offset = file.seek(SeekFrom::End(-(size_of::<Self>() as i64))).ok()?;
        file.read_exact(bytes_of_mut(&mut trailer)).ok()?;
        (trailer.magic == MAGIC).then_some((trailer, offset))
    }
}

impl Payload {
    pub fn append_to(&self, program: &mut Vec<u8>) -> Result<(), &'static str> {
        if self.pack_file.len() as u64 > MAX_PACK_FILE_BYTES {
            return Err("a program can hold at most 1 GiB of packs; --map M exports one map alone");
        }
        let trailer = Trailer {
            length: (self.pack_file.len() as u64).to_le_bytes(),
            machine: MACHINES.iter().position(|&cpu| cpu == self.cpu).unwrap_or(0) as u8,
            magic: MAGIC,
        };
        program.extend_from_slice(&self.pack_file);
        program.extend_from_slice(bytes_of(&trailer));
        Ok(())
    }

    /// Whether the file at `path` is an exported program.
    pub fn is_in(path: &Path) -> bool {
        File::open(path).is_ok_and(|mut file| Trailer::find(&mut file).is_some())
    }

    /// That of a program, if it has one.
    pub(super) fn read(program: &mut (impl Read + Seek)) -> Option<io::Result<Self>> {
        let (trailer, end) = Trailer::find(program)?;
        let length = u64::from_le_bytes(trailer.length);
        let start = end.checked_sub(length).filter(|_| length <= MAX_PACK_FILE_BYTES);
        let Some((start, &cpu)) = start.zip(MACHINES.get(usize::from(trailer.machine))) else {
            return Some(Err(io::Error::other("the game in it is damaged")));
        };
        let mut pack_file = vec![0; length as usize];
        let read =
            program.seek(SeekFrom::Start(start)).and_then(|_| program.read_exact(&mut pack_file));
        Some(read.map(|()| Self { pack_file, cpu }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PROGRAM: &[u8] = b"code|game\x04\0\0\0\0\0\0\0\x03MODE13EX";

    fn read(program: &[u8]) -> Option<io::Result<Payload>> {
        Payload::read(&mut io::Cursor::new(program))
    }

    #[test]
    fn a_payload_is_written_and_read_as_the_diagram_has_it() {
        let payload = Payload { pack_file: b"game".into(), cpu: Some(Cpu::Fast386) };
        let mut program = b"code|".to_vec();
        payload.append_to(&mut program).unwrap();
        assert_eq!(program, PROGRAM);
        assert_eq!(read(PROGRAM).unwrap().unwrap(), payload);
        assert!((0..PROGRAM.len()).all(|length| read(&PROGRAM[..length]).is_none()));
    }

    #[test]
    fn no_change_to_a_byte_reads_beyond_the_file() {
        for (place, byte) in (0..PROGRAM.len()).flat_map(|at| (0..=255).map(move |it| (at, it))) {
            let mut program = PROGRAM.to_vec();
            program[place] = byte;
            match read(&program) {
                None => assert!(place >= 18),
                Some(Err(_)) => assert!((9..18).contains(&place)),
                Some(Ok(payload)) => assert!(program[..9].ends_with(&payload.pack_file)),
            }
        }
    }
}
