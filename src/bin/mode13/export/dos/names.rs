//! The files that the DOS program has beyond those of a flat game, and its sizes. It shares this file.
//!
//! The index's `host_data` has the lengths of the two [`BUILDS`], of which the second is zero if no map
//! needs it. Its `memory_bytes` is what a PC with no XMS needs, and counts the program and the tones too.

/// The program's builds: for the first map's kind of world, and for the other kind. The first may
/// have any name.
pub const BUILDS: [&str; 2] = ["MODE13.EXE", "MODE13.OVL"];

/// Bytes in either before its code.
pub const EXE_HEADER: usize = 32;

/// A map's tones are called by its number from 1, and this extension. For each effect they have, as
/// `u16`s: its strength up to 128, a divisor of the timer for each tic or else 1 for a rest, and a zero.
pub const TONES: &str = "SPK";

/// What DOS leaves free on a PC with a few drivers. A game that needs more is said to need XMS.
pub const CONVENTIONAL_LIMIT: usize = 560 * 1024;

/// The most that one call to DOS moves. It reaches only the first MiB, so with XMS the last so many bytes
/// of conventional memory are a buffer on the way.
pub const TRANSFER_BYTES: usize = 0x8000;

/// What the game needs if its levels are in extended memory. The build writes this into the stub.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Needs {
    /// Of extended memory.
    pub level_bytes: u32,
    /// Of conventional memory, for the larger build.
    pub program_bytes: u32,
}
