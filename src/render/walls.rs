//! Scales columns of texels into the strip.
//!
//! The eye is at half a wall's height, so a column is its own mirror image about the horizon. One
//! addition finds a texel for a row above and for a row below.

use mode13_palette::{SHADES, ShadeTables};

use super::camera::Texels;
use super::columns::Column;
use super::strip::{Strip, plot};
use crate::pack::records::TEXTURE_SIZE;
use crate::probe::{Probe, Work};

const HALF: usize = TEXTURE_SIZE / 2;

/// What walls are painted with.
#[derive(Clone, Copy)]
pub(super) struct WallPaint<'a> {
    /// The columns of all the textures.
    pub texels: &'a [[u8; TEXTURE_SIZE]],
    pub shades: Option<&'a ShadeTables>,
}

impl WallPaint<'_> {
    /// The table that `column` needs. The first changes nothing, and so is not needed.
    #[inline]
    pub fn shade(&self, column: &Column) -> Option<&[u8; 256]> {
        let shades = self.shades.filter(|_| column.shade != 0)?;
        Some(&shades[usize::from(column.shade) % SHADES])
    }
}

pub(super) fn draw<const WIDE: usize>(
    strip: &mut Strip,
    columns: &[Column],
    paint: WallPaint,
    probe: &mut impl Probe,
) {
    for (ray, column) in columns.iter().enumerate() {
        let texels = &paint.texels[column.texels as usize];
        let pixels = 2 * usize::from(column.rows);
        probe.count(Work::WallTexel, pixels);
        match paint.shade(column) {
            None => scale_column::<WIDE>(strip, ray, column, |texel| texels[texel]),
            // A near wall repeats its texels, so it is cheaper to shade them than the pixels.
            Some(shade) if pixels > 2 * TEXTURE_SIZE => {
                probe.count(Work::Shade, 2 * TEXTURE_SIZE);
                let shaded = texels.map(|colour| shade[usize::from(colour)]);
                scale_column::<WIDE>(strip, ray, column, |texel| shaded[texel]);
            }
            Some(shade) => {
                probe.count(Work::Shade, pixels);
                scale_column::<WIDE>(strip, ray, column, |texel| shade[usize::from(texels[texel])]);
            }
        }
    }
}

#[cfg_attr(mode13_audit, inline(never))]
#[cfg_attr(not(mode13_audit), inline(always))]
fn scale_column<const WIDE: usize>(
    strip: &mut Strip,
    ray: usize,
    column: &Column,
    colour_of: impl Fn(usize) -> u8,
) {
    let mut from_horizon = column.half_step.to_bits();
    let step = 2 * from_horizon;
    for (above, below) in strip.mirrored(0..column.rows.into()) {
        let texel = (from_horizon >> Texels::FRAC_NBITS) as usize % HALF;
        plot::<WIDE>(above, ray, colour_of(HALF - 1 - texel));
        plot::<WIDE>(below, ray, colour_of(HALF + texel));
        from_horizon += step;
    }
}
