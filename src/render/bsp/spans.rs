//! The inner loop for floors and ceilings: Doom's `R_DrawSpan`.
//!
//! A span is a run of pixels in one row. Its depth is constant, so the texture coordinates change
//! by a constant step from pixel to pixel. Both are packed in 64 bits, and one add steps them:
//!
//! ```text
//!   ┌─────┬────────────┬─────┬──────────────────┐    Rotating the high word by six bits brings
//!   │  y  │ fraction   │  x  │ fraction         │    x and y together, as an index into the tile.
//!   └─────┴────────────┴─────┴──────────────────┘    When x wraps it carries into y, but by only
//!      6        20        6           32             a millionth of a texel.
//! ```

use core::num::Wrapping;

use crate::draw::strip::Row;
use crate::draw::unrolled::step_through;
use crate::pack::records::{TEXTURE_SIZE, Tile};
use crate::render::runs::{ColumnMask, runs};

/// Bits in a texel's column or row.
const TEXEL_BITS: u32 = TEXTURE_SIZE.ilog2();

/// Packs two coordinates that are 32-bit fractions of a cell.
#[inline(always)]
pub(super) fn packed(x: u32, y: u32) -> u64 {
    let rounded_y = y.wrapping_add(1 << (TEXEL_BITS - 1)) >> TEXEL_BITS << TEXEL_BITS;
    let signed_x = i64::from(x.cast_signed()) << TEXEL_BITS;
    (u64::from(rounded_y) << u32::BITS).wrapping_add_signed(signed_x)
}

/// What the loop needs to texture a row, like Doom's `ds_` variables.
#[derive(Clone, Copy)]
pub(super) struct TexturedRow<'a> {
    /// The packed coordinates at column 0, and their step.
    pub start: u64,
    pub step: u64,
    pub texels: &'a [u8; Tile::PADDING],
    pub shade: &'a [u8; 256],
}

impl TexturedRow<'_> {
    /// `start` is the packed coordinates of the first pixel.
    #[inline(always)]
    fn paint(self, pixels: &mut [u8], start: u64) {
        step_through(
            pixels,
            [Wrapping(start), Wrapping(self.step)],
            #[inline(always)]
            |pixel, Wrapping(place)| {
                let index = ((place >> u32::BITS) as u32).rotate_left(TEXEL_BITS) as usize;
                *pixel = self.shade[usize::from(self.texels[index % Tile::PADDING])];
            },
        );
    }
}

/// Paints each span of `columns`.
#[inline(always)]
pub(super) fn paint_row(row: &mut Row, columns: ColumnMask, source: &TexturedRow) {
    if columns == ColumnMask::MAX && usize::BITS == 64 {
        // Most spans are a whole row. With enough registers, it is quicker unrolled in line.
        return source.paint(row, source.start);
    }
    for (first, end) in runs(columns) {
        let start = source.start.wrapping_add(source.step.wrapping_mul(first as u64));
        paint_span(&mut row[first..end], start, source);
    }
}

#[cfg_attr(mode13_audit, inline(never))]
#[cfg_attr(not(mode13_audit), inline(never))]
fn paint_span(pixels: &mut [u8], start: u64, source: &TexturedRow) {
    source.paint(pixels, start);
}

/// Fills each span of `columns` with one colour.
#[inline(always)]
pub(super) fn fill_row(row: &mut Row, columns: ColumnMask, colour: u8) {
    let word = (u32::from(colour) * 0x0101_0101).to_ne_bytes();
    for (first, end) in runs(columns) {
        // Words that overlap cover it with no call.
        match &mut row[first..end] {
            [] => {}
            pixels @ [_, _, _, _, ..] => {
                let last = pixels.len() - 4;
                pixels.as_chunks_mut().0.fill(word);
                pixels[last..].copy_from_slice(&word);
            }
            pixels => {
                let count = pixels.len();
                [pixels[0], pixels[count / 2], pixels[count - 1]] = [colour; 3];
            }
        }
    }
}
