//! `GAME.DAT`, which is a [`Header`] and then a [`Map`] for each map. The DOS program shares this
//! file. The program and its data are always made together, so the format promises nothing.

use bytemuck::{Pod, Zeroable};

pub const FILE: &str = "GAME.DAT";
pub const MAGIC: [u8; 8] = *b"MODE13DX";

/// The program's builds: for the first map's kind of world, and for the other kind.
pub const BUILDS: [&str; 2] = ["MODE13.EXE", "MODE13.OVL"];
/// Bytes in either before its code.
pub const EXE_HEADER: usize = 32;

/// A map's files are called by its number from 1, and these.
pub const PACK: &str = "PAK";
pub const DEMO: &str = "DEM";
/// For each effect, as `u16`s: its strength up to 128, a divisor of the timer for each tic or else
/// 1 for a rest, and a zero.
pub const TONES: &str = "SPK";

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Header {
    pub magic: [u8; 8],
    /// Padded with spaces, and all spaces if the logo shows it.
    pub title: [u8; 48],
    /// The most that the program and all of one map take together.
    pub memory_bytes: u32,
    /// The lengths of the [`BUILDS`]' files. The second is zero if no map needs it.
    pub build_bytes: [u32; 2],
    pub maps: u16,
    /// So many of the first maps have a demo for the title screen.
    pub demos: u16,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Map {
    /// By which its saves and demos are known.
    pub level_checksum: u32,
    /// By which those of its earlier versions are.
    pub name_checksum: u32,
    /// The numbers of the maps that follow by the usual exit and by the secret one, or 0.
    pub next: [u16; 2],
    /// Which of the [`BUILDS`] plays it.
    pub build: u16,
    /// 1 if it is a sector map, and else 0.
    pub has_sectors: u16,
}
