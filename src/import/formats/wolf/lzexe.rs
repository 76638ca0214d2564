//! Finds the palette in the game's DOS program, which is usually packed with LZEXE.

use std::path::Path;

use mode13_palette::Palette;

use crate::import::assets::palettes::{self, PALETTE_BYTES};
use crate::import::error::Error;
use crate::import::files::Volume;
use crate::import::files::cursor::{Cursor, Fault, repeat};

/// The palette begins as the EGA's does: black, blue, green and cyan.
const FIRST_COLOURS: [u8; 12] = [0, 0, 0, 0, 0, 42, 0, 42, 0, 0, 42, 42];

/// Places in a DOS program's header.
const HEADER_PARAGRAPHS_AT: usize = 0x08;
const SIGNATURE_AT: usize = 0x1c;

/// No real-mode program is larger.
const MAX_PROGRAM_BYTES: usize = 1 << 20;

pub(super) fn palette(volume: &Volume, path: &Path) -> Result<Palette, Error> {
    let mut program = volume.read(path)?;
    if matches!(program.get(SIGNATURE_AT..SIGNATURE_AT + 4), Some(b"LZ91" | b"LZ09")) {
        program = unpack(&program).map_err(|fault| fault.in_file(path, "unpacking LZEXE"))?;
    }
    let is_palette = |bytes: &&[u8; PALETTE_BYTES]| {
        // A palette of only the EGA's 16 colours, followed by empty space, is not the one.
        bytes.starts_with(&FIRST_COLOURS)
            && bytes.iter().all(|&channel| channel < 64)
            && bytes[PALETTE_BYTES / 2..].iter().any(|&channel| channel != 0)
    };
    let found = program.array_windows().find(is_palette);
    found
        .map(palettes::from_channels)
        .ok_or_else(|| Error::in_file(path, "found no palette in this program"))
}

/// A stream of bytes with words of flags among them.
struct Stream<'a> {
    bytes: Cursor<'a>,
    flags: u16,
    flags_left: u8,
}

impl Stream<'_> {
    /// The next word of flags is read as soon as the last flag is, before the bytes that it governs.
    fn flag(&mut self) -> Result<bool, Fault> {
        let flag = self.flags & 1 != 0;
        (self.flags, self.flags_left) = (self.flags >> 1, self.flags_left - 1);
        if self.flags_left == 0 {
            (self.flags, self.flags_left) = (self.bytes.word()?, 16);
        }
        Ok(flag)
    }
}

/// | Flags | Bytes | Meaning |
/// |---|---|---|
/// | 1 | one | A literal |
/// | 0 0 a b | one | Copy `ab` + 2 bytes, from 256 less that byte back |
/// | 0 1 | two or three | Copy from up to 8,192 back, or end |
fn unpack(program: &[u8]) -> Result<Vec<u8>, Fault> {
    let start = 16 * usize::from(Cursor::at(program, HEADER_PARAGRAPHS_AT).word()?);
    let mut bytes = Cursor::at(program, start);
    let mut stream = Stream { flags: bytes.word()?, flags_left: 16, bytes };
    let mut output = Vec::new();
    while output.len() <= MAX_PROGRAM_BYTES {
        if stream.flag()? {
            output.push(stream.bytes.byte()?);
            continue;
        }
        let (distance, count) = if stream.flag()? {
            let [low, high] = stream.bytes.word()?.to_le_bytes().map(usize::from);
            let count = match high % 8 {
                0 => match stream.bytes.byte()? {
                    0 => return Ok(output),
                    // Only the unpacker in the program itself needs this: it changes segment here.
                    1 => continue,
                    long => usize::from(long) + 1,
                },
                short => short + 2,
            };
            (8192 - (high / 8 * 256 + low), count)
        } else {
            let count = 2 * usize::from(stream.flag()?) + usize::from(stream.flag()?) + 2;
            (256 - usize::from(stream.bytes.byte()?), count)
        };
        repeat(&mut output, distance, count)
            .ok_or_else(|| stream.bytes.fault("a copy reaches before the start"))?;
    }
    Err(stream.bytes.fault("it unpacks to more than a DOS program can be"))
}
