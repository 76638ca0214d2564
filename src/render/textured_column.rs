//! The portable inner loops for walls, which scale one column of a tile into the strip: Doom's
//! `R_DrawColumn`. Depth is constant down a wall's column, so the texture coordinate changes by a
//! constant step.
//!
//! Most tiles are a power of two high. The texel is then the top bits of a 32-bit coordinate, which
//! overflows just where the tile repeats, so the loops need no test.

use core::hint::select_unpredictable;
use core::num::Wrapping;

use crate::draw::strip::{Row, STRIP_WIDTH};
use crate::draw::unrolled::step_through;
use crate::render::camera::Texels;

/// Fraction bits in a distance down a tile.
pub(super) const FRACTION: u32 = Texels::FRAC_NBITS;
/// The tallest tile whose distances fit 32 bits.
pub(super) const TALLEST: usize = 1 << Texels::INT_NBITS;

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
    step_through(
        rows,
        [source.down, source.step],
        #[inline(always)]
        |row, down| {
            let texel = usize::from(source.texels[(down.0 >> FRACTION) as usize]);
            let pixel = &mut row[column % STRIP_WIDTH];
            // A modern processor loses more by a branch that it cannot predict than by a store.
            if usize::BITS == 64 {
                *pixel = select_unpredictable(texel == clear, *pixel, source.shade[texel]);
            } else if texel != clear {
                *pixel = source.shade[texel];
            }
        },
    );
}
