//! The portable inner loop for floors and ceilings: Doom's `R_DrawSpan`.
//!
//! A span is a run of pixels in one row. Its depth is constant, so the texture coordinates change
//! by a constant step from pixel to pixel.

use crate::draw::strip::{Row, STRIP_WIDTH};
use crate::pack::records::{TEXTURE_SIZE, Tile};
use crate::render::runs::{ColumnMask, runs};

/// A texture coordinate is a 32-bit fraction of a cell, which wraps. Its top bits are the texel.
const TEXEL_SHIFT: u32 = u32::BITS - TEXTURE_SIZE.ilog2();

/// Paints each span of `columns`. `start` is the texture coordinates at column 0.
#[inline(always)]
pub(super) fn paint_row(
    row: &mut Row,
    columns: ColumnMask,
    [start, step]: [[u32; 2]; 2],
    texels: &[u8; Tile::PADDING],
    shade: &[u8; 256],
) {
    if columns == ColumnMask::MAX {
        // With its length known, the loop is unrolled.
        return paint_span(&mut row[..STRIP_WIDTH], start, step, texels, shade);
    }
    for (first, end) in runs(columns) {
        let start =
            [0, 1].map(|axis| start[axis].wrapping_add(step[axis].wrapping_mul(first as u32)));
        paint_span(&mut row[first..end], start, step, texels, shade);
    }
}

#[cfg_attr(mode13_audit, inline(never))]
#[cfg_attr(not(mode13_audit), inline(always))]
fn paint_span(
    pixels: &mut [u8],
    [mut x, mut y]: [u32; 2],
    step: [u32; 2],
    texels: &[u8; Tile::PADDING],
    shade: &[u8; 256],
) {
    for pixel in pixels {
        let texel =
            texels[(x >> TEXEL_SHIFT) as usize * TEXTURE_SIZE + (y >> TEXEL_SHIFT) as usize];
        *pixel = shade[usize::from(texel)];
        (x, y) = (x.wrapping_add(step[0]), y.wrapping_add(step[1]));
    }
}
