//! `GAME.DAT`, the index of a flat game: a [`Header`], and then an [`Entry`] for each map.
//!
//! Numbers are little-endian.

use bytemuck::{Pod, Zeroable};

use crate::hash::Crc;
use crate::pack::Pack;
use crate::shell::slot::SLOT_NAME_BYTES;

/// The index's name.
pub const FILE: &str = "GAME.DAT";
/// Its first bytes. The last is the format's version.
pub const MAGIC: [u8; 8] = *b"MODE13G\x02";

/// A map's pack is called by its number from 1, and this extension.
pub const PACK: &str = "PAK";
/// So is its demo for the title.
pub const DEMO: &str = "DEM";

/// The start of the index.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Header {
    /// Always [`MAGIC`].
    pub magic: [u8; 8],
    /// In ASCII, padded with spaces. It is all spaces if the packs' logo shows it.
    pub title: [u8; 48],
    /// Bytes of memory that are enough for any one map: its pack and its working memory.
    pub memory_bytes: u32,
    /// For the program that the game was built with. `mode13 pack` leaves zeros.
    pub host_data: [u32; 2],
    /// How many maps there are.
    pub maps: u16,
    /// So many of the first maps have a demo.
    pub demos: u16,
}

/// What is known of a map without reading its pack.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Entry {
    /// The CRC-32 of its level and rules sections, by which its saves and demos are known.
    pub level_checksum: u32,
    /// The CRC-32 of its name, by which the saves of its earlier versions are.
    pub name_checksum: u32,
    /// The numbers of the maps that follow by the usual exit and by the secret one, or 0.
    pub next: [u16; 2],
    /// 1 if it is a sector map, and else 0.
    pub has_sectors: u32,
    /// The start of the name that the player is shown, in UTF-8, padded with spaces.
    pub title: [u8; SLOT_NAME_BYTES],
}

impl Entry {
    /// That of a pack.
    #[cfg(feature = "cli")]
    pub fn of(pack: &Pack, next: [u16; 2]) -> Self {
        let shown = pack.level.title();
        let shown = &shown.as_bytes()[..shown.floor_char_boundary(SLOT_NAME_BYTES)];
        let mut title = [b' '; _];
        title[..shown.len()].copy_from_slice(shown);
        Self {
            level_checksum: level_checksum(pack),
            name_checksum: Crc::of(pack.level.text(crate::pack::records::NAME_TEXT).as_bytes()),
            next,
            has_sectors: pack.level.sector_map().is_some().into(),
            title,
        }
    }
}

/// The [`Entry::level_checksum`] of a pack.
pub fn level_checksum(pack: &Pack) -> u32 {
    let mut level = Crc::new();
    level.add(pack.bytes.level);
    level.add(pack.bytes.rules);
    level.value()
}
