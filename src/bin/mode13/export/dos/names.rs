//! The files that the DOS program has beyond those of a flat game, and its sizes. It shares this file.
//!
//! The index's `host_data` has the lengths of the two [`BUILDS`], of which the second is zero if no map
//! needs it. Its `memory_bytes` is what a PC with no XMS needs, and counts the program and the tones too.

use bytemuck::{Pod, Zeroable};

/// The program's builds: for the first map's kind of world, and for the other kind. The first may
/// have any name.
pub const BUILDS: [&str; 2] = ["MODE13.EXE", "MODE13.OVL"];

/// Bytes in either before its code.
pub const EXE_HEADER: usize = 32;

/// A map's tones are called by its number from 1, and this extension. For each effect they have, as
/// `u16`s: its strength up to 128, a divisor of the timer for each tic or else 1 for a rest, and a zero.
pub const TONES: &str = "SPK";

/// A map's sound for the cards has this one. It is [`SoundCounts`], a [`SoundEntry`] for each song and then
/// for each effect, and their commands for the AdLib card.
pub const SOUND: &str = "SND";

/// The effects of all the maps for the Sound Blaster, as [`Block`]s.
pub const SAMPLES: &str = "SAMPLES.DAT";

/// The card counts in these, so its rate is 10,989 Hz.
pub const SAMPLE_MICROSECONDS: u8 = 91;

/// 128 unsigned 8-bit samples, which last 11.6 ms.
pub type Block = [u32; 32];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct SoundCounts {
    pub songs: u16,
    pub effects: u16,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct SoundEntry {
    /// Among the map's own.
    pub commands: Span,
    /// In [`SAMPLES`].
    pub blocks: Span,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Span {
    pub start: u32,
    pub length: u32,
}

impl Span {
    #[allow(dead_code, reason = "only the program and the tests read one")]
    pub fn range(self) -> core::ops::Range<usize> {
        self.start as usize..self.start.saturating_add(self.length) as usize
    }
}

/// What DOS leaves free on a PC with a few drivers. A game that needs more is said to need XMS.
pub const CONVENTIONAL_LIMIT: usize = 560 * 1024;

/// The most that one call to DOS moves. It reaches only the first MiB, so with XMS the last so many bytes
/// of conventional memory are a buffer on the way.
pub const TRANSFER_BYTES: usize = 0x8000;

/// What the game needs if its levels are in extended memory. The build writes this into the stub.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Needs {
    /// Of extended memory.
    pub level_bytes: u32,
    /// Of conventional memory, for the larger build.
    pub program_bytes: u32,
}
