//! The portable inner loops for walls, which scale one column of a tile into the strip: Doom's
//! `R_DrawColumn`. Depth is constant down a wall's column, so the texture coordinate changes by a
//! constant step.

use core::ops::Range;

use super::textures::TileImage;
use crate::draw::strip::{Row, Strip, plot};
use crate::probe::{Probe, Work};
use crate::render::camera::Texels;

/// Fraction bits in a vertical texture coordinate.
pub(super) const FRACTION: u32 = Texels::FRAC_NBITS;
/// All that an inner loop needs to draw one column, like Doom's `dc_` variables.
pub(super) struct TexturedColumn<'a> {
    pub column: usize,
    pub rows: Range<usize>,
    /// The tile's texels, from the top of the column.
    pub texels: &'a [u8],
    /// The texture coordinate of the first row, and its step from row to row.
    pub down: i64,
    pub step: i64,
    pub shade: &'a [u8; 256],
}

impl TexturedColumn<'_> {
    /// Paints a masked midtexture. It does not repeat, and its clear colour is left out.
    pub fn paint_masked(self, strip: &mut Strip, image: &TileImage, probe: &mut impl Probe) {
        probe.count(Work::SpriteTexel, self.rows.len());
        probe.count(Work::Shade, self.rows.len());
        let texels = &self.texels[..image.height.into()];
        let steps = [self.down, self.step];
        scale_with_holes(
            &mut strip.0[self.rows],
            self.column,
            texels,
            image.clear,
            steps,
            self.shade,
        );
    }
}

/// For a tile whose height is a power of two, or that does not wrap within these rows.
#[cfg_attr(mode13_audit, inline(never))]
#[cfg_attr(not(mode13_audit), inline(always))]
pub(super) fn scale_masking(
    rows: &mut [Row],
    column: usize,
    texels: &[u8; 256],
    mask: u8,
    [mut down, step]: [u32; 2],
    shade: &[u8; 256],
) {
    let mut paint = |row: &mut Row| {
        let texel = texels[(down >> FRACTION) as usize & usize::from(mask)];
        plot::<1>(row, column, shade[usize::from(texel)]);
        down = down.wrapping_add(step);
    };
    let (fours, rest) = rows.as_chunks_mut::<4>();
    for [first, second, third, fourth] in fours {
        paint(first);
        paint(second);
        paint(third);
        paint(fourth);
    }
    rest.iter_mut().for_each(paint);
}

/// For a tile of any height, which wraps at `end`.
#[cfg_attr(mode13_audit, inline(never))]
pub(super) fn scale_wrapping(
    rows: &mut [Row],
    column: usize,
    texels: &[u8],
    [mut down, step, end]: [i64; 3],
    shade: &[u8; 256],
) {
    for row in rows {
        plot::<1>(row, column, shade[usize::from(texels[(down >> FRACTION) as usize])]);
        down += step;
        down -= if down >= end { end } else { 0 };
    }
}

#[cfg_attr(mode13_audit, inline(never))]
fn scale_with_holes(
    rows: &mut [Row],
    column: usize,
    texels: &[u8],
    clear: u16,
    [mut down, step]: [i64; 2],
    shade: &[u8; 256],
) {
    for row in rows {
        if let Some(&texel) = texels.get((down >> FRACTION) as usize)
            && u16::from(texel) != clear
        {
            plot::<1>(row, column, shade[usize::from(texel)]);
        }
        down += step;
    }
}
