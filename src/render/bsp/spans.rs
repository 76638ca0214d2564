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

use crate::draw::strip::{Row, STRIP_WIDTH, Strip};
use crate::draw::unrolled::{HAS_FEW_REGISTERS, count_down, step_through};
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
    #[inline(always)]
    fn colour_at(&self, place: u64) -> u8 {
        let index = ((place >> u32::BITS) as u32).rotate_left(TEXEL_BITS) as usize;
        self.shade[usize::from(self.texels[index % Tile::PADDING])]
    }

    /// The packed coordinates in a column.
    #[inline(always)]
    fn place_in(&self, column: usize) -> u64 {
        self.start.wrapping_add(self.step.wrapping_mul(column as u64))
    }

    /// `start` is the packed coordinates of the first pixel.
    #[inline(always)]
    fn paint(self, pixels: &mut [u8], start: u64) {
        step_through(
            pixels,
            [Wrapping(start), Wrapping(self.step)],
            #[inline(always)]
            |pixel, Wrapping(place)| *pixel = self.colour_at(place),
        );
    }
}

/// Paints each span of `columns` in the row `y`.
#[inline(always)]
pub(super) fn paint_row(strip: &mut Strip, y: usize, columns: ColumnMask, source: &TexturedRow) {
    if columns == ColumnMask::MAX && usize::BITS == 64 {
        // Most spans are a whole row. With enough registers, it is quicker unrolled in line.
        return source.paint(&mut strip.0[y], source.start);
    }
    for (first, end) in runs(columns) {
        // The audit must reach both kernels.
        if HAS_FEW_REGISTERS && !(cfg!(mode13_audit) && first == 0) {
            paint_leftward(
                strip.row_from(first, y),
                end - first,
                source.place_in(end),
                source.step,
                source,
            );
        } else {
            paint_span(&mut strip.0[y][first..end], source.place_in(first), source);
        }
    }
}

/// Paints the first `count` pixels, from the last. `place` is that of the pixel after it. The code is
/// written out, so no register counts the passes, and `step` is an argument so that it can stay on the stack.
#[cfg_attr(mode13_audit, inline(never))]
#[cfg_attr(not(mode13_audit), inline(never))]
fn paint_leftward(pixels: &mut Row, count: usize, mut place: u64, step: u64, source: &TexturedRow) {
    let source = *source;
    count_down::<STRIP_WIDTH>(
        count,
        #[inline(always)]
        |x| {
            place = place.wrapping_sub(step);
            pixels[x] = source.colour_at(place);
        },
    );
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

#[cfg(test)]
mod tests {
    use bytemuck::Zeroable;

    use super::*;

    #[test]
    fn the_written_out_kernel_paints_what_the_loop_does_in_every_span() {
        let mut random = fastrand::Rng::with_seed(1);
        let texels = &core::array::from_fn(|_| random.u8(..));
        let shade = &core::array::from_fn(|_| random.u8(..));
        for (first, end) in (0..=STRIP_WIDTH).flat_map(|end| (0..end).map(move |it| (it, end))) {
            let source =
                &TexturedRow { start: random.u64(..), step: random.u64(..), texels, shade };
            let [mut found, mut expected] = [Strip::zeroed(); 2];
            let y = found.0.len() - 1 - first % 2;
            let pixels = found.row_from(first, y);
            paint_leftward(pixels, end - first, source.place_in(end), source.step, source);
            paint_span(&mut expected.0[y][first..end], source.place_in(first), source);
            assert!(bytemuck::bytes_of(&found) == bytemuck::bytes_of(&expected), "{first}..{end}");
        }
    }
}
