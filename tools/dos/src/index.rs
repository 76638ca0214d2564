//! `GAME.DAT`, which is a [`Header`] and then a [`Map`] for each map. `cargo xtask dos` shares this
//! file. The program and its data are always made together, so the format promises nothing.

use bytemuck::{Pod, Zeroable};

pub const FILE: &str = "GAME.DAT";
pub const MAGIC: [u8; 8] = *b"MODE13DX";

/// A map's files are called by its number from 1, and these.
pub const PACK: &str = "PAK";
pub const DEMO: &str = "DEM";
/// For each effect, as `u16`s: its strength up to 128, a divisor of the timer for each tic or else
/// [`REST`], and a zero.
pub const TONES: &str = "SPK";
pub const REST: u16 = 1;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Header {
    pub magic: [u8; 8],
    /// Padded with spaces, and all spaces if the logo shows it.
    pub title: [u8; 48],
    /// The most that a saved game's state takes. A multiple of four.
    pub state_bytes: u32,
    /// The most that a map's pack, tones and working memory take together.
    pub level_bytes: u32,
    pub maps: u16,
    /// So many of the first maps have a demo for the title screen.
    pub demos: u16,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Map {
    /// By which its saves and demos are known.
    pub level_checksum: u32,
    /// The numbers of the maps that follow by the usual exit and by the secret one, or 0.
    pub next: [u16; 2],
}
