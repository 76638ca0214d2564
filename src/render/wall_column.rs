//! What ray casting hands to the wall scalers, portable and vector. The depths are also the z-buffer
//! that clips sprites.

use bytemuck::{Pod, Zeroable};
use mode13_palette::ShadeTables;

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
    pub shade: u8,
    /// The pixels across that it is drawn to. With fast walls that takes in the copies of it that follow.
    pub width: u8,
}

/// The depths of a frame's walls, which hide what is behind them.
#[derive(Clone, Copy)]
pub(crate) struct ZBuffer<'a> {
    pub columns: &'a [Column],
    /// The logarithm of the pixels to a column.
    pub ray_shift: u32,
}

impl ZBuffer<'_> {
    /// Whether something at `depth` is in front of the wall, `x` pixels from the left of the view.
    #[inline(always)]
    pub fn shows(&self, depth: Fine, x: usize) -> bool {
        depth < self.columns[x >> self.ray_shift].depth
    }
}

/// The textures and shade tables of walls.
#[derive(Clone, Copy)]
pub(crate) struct WallPaint<'a> {
    /// The columns of all the textures.
    pub texels: &'a [Folded],
    pub shades: Option<&'a ShadeTables>,
}
