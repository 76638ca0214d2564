//! What ray casting hands to the wall scalers, portable and vector. The depths are also the z-buffer
//! that clips sprites.

use bytemuck::{Pod, Zeroable};
use mode13_palette::{SHADES, ShadeTables};

use super::camera::Texels;
use crate::math::Fine;
use crate::pack::records::Folded;

/// The wall that one ray meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Column {
    /// Along the line of sight, in cells: the perpendicular distance.
    pub depth: Fine,
    /// Texels in half a pixel's height.
    pub half_step: Texels,
    /// Which column of texels it shows, counting through all the textures.
    pub texels: u32,
    /// Rows that it covers on each side of the horizon.
    pub rows: u16,
    /// Its shade table.
    pub shade: u16,
}

/// The textures and shade tables of walls.
#[derive(Clone, Copy)]
pub(crate) struct WallPaint<'a> {
    /// The columns of all the textures.
    pub texels: &'a [Folded],
    pub shades: Option<&'a ShadeTables>,
}

impl WallPaint<'_> {
    /// The table that `column` needs. Table 0 changes nothing, so it is skipped.
    #[inline]
    pub fn shade(&self, column: &Column) -> Option<&[u8; 256]> {
        let shades = self.shades.filter(|_| column.shade != 0)?;
        Some(&shades[usize::from(column.shade) % SHADES])
    }
}
