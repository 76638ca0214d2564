//! A game as one program for this system: a copy of this one, with the game after its end.

use std::{env, fs};

use mode13::import::Source;
use mode13::internals::{album, lone_pack};

use crate::pc::Cpu;
use crate::standalone::Payload;
use crate::{Failure, progress};

/// The program for `only` one map of a source, or for all.
pub fn program(source: &Source, only: Option<usize>, cpu: Option<Cpu>) -> Result<Vec<u8>, Failure> {
    let pack_file = match only {
        Some(map) => lone_pack(source, map)?.as_bytes().into(),
        // The program has the built-in game already, with its demos.
        None if mode13::cli::inputs(source).is_empty() => Vec::new(),
        None => {
            let bar = progress::bar(source.map_count(), "Packing");
            album(source, |map| source.pack(map).inspect(|_| bar.inc(1)))?
        }
    };
    let own = env::current_exe()?;
    let mut program =
        fs::read(&own).map_err(|cause| format!("{}: cannot be read: {cause}", own.display()))?;
    detach_from_console(&mut program);
    Payload { pack_file, cpu }.append_to(&mut program)?;
    Ok(program)
}

/// Windows opens a console beside a program, unless the subsystem in its PE header is that of windows.
/// Any other system's program is left as it is.
fn detach_from_console(program: &mut [u8]) {
    /// Where the file gives the PE header's offset.
    const HEADER_POINTER: usize = 0x3c;
    /// From the header's start, in both its 32-bit and its 64-bit form.
    const SUBSYSTEM: usize = 0x5c;
    const WINDOWS_GUI: u8 = 2;
    if program.starts_with(b"MZ")
        && let Some(&offset) = program.get(HEADER_POINTER..).and_then(<[u8]>::first_chunk)
        && let Some(header) = program.get_mut(u32::from_le_bytes(offset) as usize..)
        && header.starts_with(b"PE\0\0")
        && let Some(subsystem) = header.get_mut(SUBSYSTEM)
    {
        *subsystem = WINDOWS_GUI;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_subsystem_of_a_windows_program_changes() {
        // The signature and the COFF header take 24 bytes, and the subsystem is 68 beyond them.
        let program = |magic: &[u8; 2], subsystem: u8| {
            let dos_header = [magic, &[0; 58][..], &[64, 0, 0, 0]].concat();
            [&dos_header, &b"PE\0\0"[..], &[7; 20 + 68], &[subsystem, 0], &[7; 42]].concat()
        };
        for (magic, subsystem) in [(b"MZ", 2), (b"\x7fE", 3)] {
            let mut changed = program(magic, 3);
            detach_from_console(&mut changed);
            assert_eq!(changed, program(magic, subsystem));
        }
    }
}
