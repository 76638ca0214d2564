//! LZEXE 0.90 and 0.91: the LZ77 compressor that DOS programs were packed with. Flag bits, in 16-bit
//! words among the data, say what each item is:
//!
//! | Flags | Bytes | Meaning |
//! |---|---|---|
//! | 1 | one | A literal |
//! | 0 0 a b | one | Copy `ab` + 2 bytes, from 256 less that byte back |
//! | 0 1 | two or three | Copy from up to 8,192 back, or end |

use crate::import::files::cursor::{ByteFault, Cursor, repeat};

/// Offsets in a DOS program's header.
const HEADER_PARAGRAPHS_AT: usize = 0x08;
const SIGNATURE_AT: usize = 0x1c;

/// No real-mode program is larger.
const MAX_PROGRAM_BYTES: usize = 1 << 20;

/// The program's image, without its header and its relocations.
pub(super) fn unpack(program: &[u8]) -> Result<Vec<u8>, ByteFault> {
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

pub(super) fn is_packed(program: &[u8]) -> bool {
    matches!(program.get(SIGNATURE_AT..SIGNATURE_AT + 4), Some(b"LZ91" | b"LZ09"))
}

/// A stream of bytes with words of flags among them.
struct Stream<'a> {
    bytes: Cursor<'a>,
    flags: u16,
    flags_left: u8,
}

impl Stream<'_> {
    /// The next word of flags is read as soon as the last flag is, before the bytes that it governs.
    fn flag(&mut self) -> Result<bool, ByteFault> {
        let flag = self.flags & 1 != 0;
        (self.flags, self.flags_left) = (self.flags >> 1, self.flags_left - 1);
        if self.flags_left == 0 {
            (self.flags, self.flags_left) = (self.bytes.word()?, 16);
        }
        Ok(flag)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn literals_and_a_short_copy_are_unpacked_up_to_the_end_mark() {
        let mut program = vec![0; 32];
        program[HEADER_PARAGRAPHS_AT] = 2;
        // From the lowest bit: 1 and 1 for literals, 0 0 0 1 to copy three, and 0 1 for the end.
        program.extend([0b1010_0011, 0, b'a', b'b', 254, 0, 0, 0]);
        assert_eq!(unpack(&program).ok().unwrap(), b"ababa");
    }
}
