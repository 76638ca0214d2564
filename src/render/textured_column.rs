//! The portable inner loops for walls, which scale one column of a tile into the strip: Doom's
//! `R_DrawColumn`. Depth is constant down a wall's column, so the texture coordinate changes by a
//! constant step.
//!
//! Most tiles are a power of two high. The texel is then the top bits of a 32-bit coordinate, which
//! overflows just where the tile repeats, so the loops need no test.

use core::hint::select_unpredictable;
use core::mem::replace;
use core::num::Wrapping;
use core::ops::Range;

use crate::draw::strip::{Row, STRIP_WIDTH, Strip};
use crate::draw::unrolled::{HAS_FEW_REGISTERS, count_down_in_pairs, step_through};
use crate::kinds;
use crate::render::camera::Texels;

/// Fraction bits in a distance down a tile.
pub(super) const FRACTION: u32 = Texels::FRAC_NBITS;
/// The tallest tile whose distances fit 32 bits.
pub(super) const TALLEST: usize = 1 << Texels::INT_NBITS;

/// The extra bits of a tile that is 128 texels high, as most of a WAD's are.
const USUAL_EXTRA_BITS: u32 = 1;
/// Rows for which [`scale_window`] has its code written out.
const WINDOW: usize = 64;

/// What the loops need to texture a column, like Doom's `dc_` variables.
#[derive(Clone, Copy)]
pub(super) struct TexturedColumn<'a> {
    /// The column's texels, and whatever follows them. The array is so long that the loops need no
    /// check of its bounds.
    pub texels: &'a [u8; TALLEST],
    /// The coordinate of the first row, and its step from row to row.
    pub down: Wrapping<u32>,
    pub step: Wrapping<u32>,
    /// The coordinates have this many fraction bits more than [`FRACTION`], so the texels repeat
    /// after `TALLEST >> extra_bits`. It is under 8.
    pub extra_bits: u32,
    pub shade: &'a [u8; 256],
}

impl TexturedColumn<'_> {
    #[inline(always)]
    pub fn colour_at(&self, down: Wrapping<u32>) -> u8 {
        // `|` adds here, and shows the compiler that the index is a byte.
        let texel = self.texels[down.0.wrapping_shr(FRACTION | self.extra_bits) as usize];
        self.shade[usize::from(texel)]
    }
}

/// Paints one column of some rows.
#[cfg_attr(mode13_audit, inline(never))]
#[cfg_attr(all(target_pointer_width = "32", not(mode13_audit)), inline(never))]
#[cfg_attr(all(target_pointer_width = "64", not(mode13_audit)), inline(always))]
pub(super) fn scale(rows: &mut [Row], column: usize, source: &TexturedColumn) {
    step_through(
        rows,
        [source.down, source.step],
        #[inline(always)]
        |row, down| row[column % STRIP_WIDTH] = source.colour_at(down),
    );
}

/// Paints one column of a strip with whichever kernel is the quickest.
#[inline(always)]
pub(super) fn scale_in_strip(
    strip: &mut Strip,
    rows: Range<usize>,
    column: usize,
    source: &TexturedColumn,
) {
    // Only a build for WADs can spare the room.
    let has_window = HAS_FEW_REGISTERS && kinds::DOOM_RULES;
    if !has_window || source.extra_bits != USUAL_EXTRA_BITS || rows.end < WINDOW {
        return scale(&mut strip.0[rows], column, source);
    }
    scale_in_windows(strip, rows, column, source);
}

/// The last window ends with the rows, and so may begin above them. They must not end before the first could.
#[inline(always)]
fn scale_in_windows(strip: &mut Strip, rows: Range<usize>, column: usize, source: &TexturedColumn) {
    let upright = strip.upright(column % STRIP_WIDTH);
    let above_end = &mut upright.as_chunks_mut().0[..rows.end];
    let (mut left, mut down) = (rows.end - rows.start, source.down);
    while left > WINDOW
        && let Some(window) = above_end[rows.end - left..].first_chunk_mut()
    {
        down = scale_window(window, WINDOW, down, source);
        left -= WINDOW;
    }
    if let Some(window) = above_end.last_chunk_mut() {
        scale_window(window, left, down, source);
    }
}

/// Paints the first pixel in each of the last `count` rows, and gives the coordinate of the row after them.
/// The code is written out, so no register counts the passes, and the tile is of the usual height, so none
/// holds the shift. A 386 has just enough for the rest.
#[cfg_attr(mode13_audit, inline(never))]
#[cfg_attr(not(mode13_audit), inline(never))]
fn scale_window(
    window: &mut [Row; WINDOW],
    count: usize,
    mut down: Wrapping<u32>,
    source: &TexturedColumn,
) -> Wrapping<u32> {
    let source = TexturedColumn { extra_bits: USUAL_EXTRA_BITS, ..*source };
    count_down_in_pairs::<{ WINDOW / 2 }>(
        count,
        #[inline(always)]
        |left| {
            let next = down + source.step;
            window[WINDOW - 1 - left][0] = source.colour_at(replace(&mut down, next));
        },
    );
    down
}

/// The same for a masked midtexture, whose `clear` colour is left out. `source` has no extra bits.
#[cfg_attr(mode13_audit, inline(never))]
#[cfg_attr(all(target_pointer_width = "32", not(mode13_audit)), inline(never))]
#[cfg_attr(all(target_pointer_width = "64", not(mode13_audit)), inline(always))]
pub(super) fn scale_with_holes(
    rows: &mut [Row],
    column: usize,
    source: &TexturedColumn,
    clear: usize,
) {
    let mut down = source.down;
    let mut paint = core::convert::identity(
        #[inline(always)]
        |row: &mut Row| {
            let texel = usize::from(source.texels[(down.0 >> FRACTION) as usize]);
            let pixel = &mut row[column % STRIP_WIDTH];
            // A modern processor loses more by a branch that it cannot predict than by a store.
            if usize::BITS == 64 {
                *pixel = select_unpredictable(texel == clear, *pixel, source.shade[texel]);
            } else if texel != clear {
                *pixel = source.shade[texel];
            }
            down += source.step;
        },
    );
    let (fours, rest) = rows.as_chunks_mut::<4>();
    for [first, second, third, fourth] in fours {
        paint(first);
        paint(second);
        paint(third);
        paint(fourth);
    }
    rest.iter_mut().for_each(paint);
}

#[cfg(test)]
mod tests {
    use bytemuck::Zeroable;

    use super::*;

    #[test]
    fn windows_paint_what_the_loop_does_in_any_rows() {
        let mut random = fastrand::Rng::with_seed(1);
        let texels = &core::array::from_fn(|_| random.u8(..));
        let shade = &core::array::from_fn(|_| random.u8(..));
        for rows in (WINDOW..=crate::vga::HEIGHT).flat_map(|end| (0..=end).map(move |it| it..end)) {
            let [down, step] = [(); 2].map(|()| Wrapping(random.u32(..)));
            let source =
                &TexturedColumn { texels, down, step, extra_bits: USUAL_EXTRA_BITS, shade };
            let [mut found, mut expected] = [Strip::zeroed(); 2];
            let column = random.usize(..STRIP_WIDTH);
            scale_in_windows(&mut found, rows.clone(), column, source);
            scale(&mut expected.0[rows.clone()], column, source);
            assert!(bytemuck::bytes_of(&found) == bytemuck::bytes_of(&expected), "{rows:?}");
        }
    }
}
