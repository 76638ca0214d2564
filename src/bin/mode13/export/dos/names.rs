//! The files that the DOS program has beyond those of a flat game. It shares this file.
//!
//! The index's `host_data` has the lengths of the two [`BUILDS`], of which the second is zero if no map
//! needs it. Its `memory_bytes` counts the program and the tones too.

/// The program's builds: for the first map's kind of world, and for the other kind. The first may
/// have any name.
pub const BUILDS: [&str; 2] = ["MODE13.EXE", "MODE13.OVL"];

/// Bytes in either before its code.
pub const EXE_HEADER: usize = 32;

/// A map's tones are called by its number from 1, and this extension. For each effect they have, as
/// `u16`s: its strength up to 128, a divisor of the timer for each tic or else 1 for a rest, and a zero.
pub const TONES: &str = "SPK";
