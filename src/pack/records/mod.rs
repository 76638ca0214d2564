//! The records of a pack, as they lie in its bytes: little-endian, and aligned to four bytes.

mod actions;
mod art;
mod boom;
mod interface;
mod level;
mod rules;
mod sector_map;
mod stealth;
mod triggers;

pub use actions::*;
pub use art::*;
pub use boom::*;
use bytemuck::{Pod, Zeroable};
pub use interface::*;
pub use level::*;
pub use rules::*;
pub use sector_map::*;
pub use stealth::*;
pub use triggers::*;

use super::PackError;

/// In place of the index of an animation, a sound or an item: there is none.
pub const NOTHING: u16 = u16::MAX;

/// Texels along each side of a texture or of a sprite's frame.
pub const TEXTURE_SIZE: usize = 64;

/// Squares of light along each side of a cell.
pub const LIGHT_SQUARES: usize = 4;

/// The most cells along a side of a grid.
pub const MAX_SIDE: usize = 256;

/// The most things in a level. A monster counts twice, for what it may drop.
pub const MAX_ENTITIES: usize = 65_000;

/// A texture, column by column from the left, each from the top.
pub type Texture = [[u8; TEXTURE_SIZE]; TEXTURE_SIZE];

/// How dark a place is, in eighths of a shade table: 0 is full light.
pub type Darkness = u8;

/// The darkness of a cell's squares, row by row from the north-west.
pub type LightPatch = [Darkness; LIGHT_SQUARES * LIGHT_SQUARES];

/// The start of a pack.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Header {
    /// Always [`Header::MAGIC`].
    pub magic: [u8; 8],
    /// The version of the format.
    pub version: u32,
    /// The CRC-32 of all that follows the header.
    pub checksum: u32,
}

impl Header {
    /// The first bytes of every pack.
    pub const MAGIC: [u8; 8] = *b"MODE13PK";
    /// The version that this engine writes and reads.
    pub const VERSION: u32 = 5;

    /// The version of the pack that `bytes` begin. Every version has it in the same place.
    pub(crate) fn version_of(bytes: &[u8]) -> Result<u32, PackError> {
        let rest = bytes.strip_prefix(&Self::MAGIC).ok_or(PackError::NotAPack)?;
        rest.first_chunk().copied().map(u32::from_le_bytes).ok_or(PackError::Damaged("header"))
    }
}
