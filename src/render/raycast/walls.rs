//! Wall scaling: stretches one column of a texture to the height of the wall that a ray hit.
//!
//! Each pixel down the screen moves a constant step down the texture. That is Lodev's
//! `step = texHeight / lineHeight`, but here it is depth times a constant, with no division. A column
//! holds half of it, because pixels are sampled at their centres: 1, 3, 5… half steps from the horizon.
//!
//! The eye is at half a wall's height, so a column is its own mirror image about the horizon. Textures
//! are stored folded there, and one addition and one load find the texels for a row above and for a
//! row below.

use core::mem::replace;

use fixed::types::U5F27;

use crate::draw::strip::{HORIZON, STRIP_WIDTH, Strip, Upright};
use crate::pack::records::{Folded, TEXTURE_SIZE};
use crate::probe::{Probe, Work};
use crate::render::camera::Texels;
use crate::render::wall_column::{Column, WallPaint};

/// A position in a folded column, in texels from its ends. With only five integer bits it cannot be
/// outside the column, so nothing need be checked or masked. Its complement counts from the middle.
type FoldedPosition = U5F27;

/// From this many rows on each side of the horizon, a wall has its texels shaded, not its pixels.
const NEAR_ROWS: usize = 36;

/// Draws a strip's walls, `WIDE` pixels to a ray.
#[inline(never)]
pub(super) fn draw<const WIDE: usize>(
    strip: &mut Strip,
    columns: &[Column],
    paint: WallPaint,
    probe: &mut impl Probe,
) {
    let mut shaded = ShadeCache { texels: [[0; 2]; TEXTURE_SIZE / 2], of: None };
    for (ray, column) in columns[..columns.len().min(STRIP_WIDTH / WIDE)].iter().enumerate() {
        let pixels = strip.upright(ray * WIDE);
        let mut texels = &paint.texels[column.texels as usize];
        probe.count(Work::WallTexel, 2 * usize::from(column.rows));
        probe.count(Work::StripFill, 4 * (WIDE - 1) * usize::from(column.rows));
        if column.shade != 0 {
            let Some(near) = shaded.shade::<WIDE>(pixels, column, &paint, probe) else { continue };
            texels = near;
        }
        let rows = usize::from(column.rows);
        let half_step = half_step(column);
        let outermost = half_step.wrapping_mul((2 * rows as u32).wrapping_sub(1));
        scale_column::<WIDE>(pixels, texels, rows, !outermost, half_step << 1);
    }
}

/// The last column of texels that was shaded.
struct ShadeCache {
    texels: Folded,
    of: Option<(u32, u16)>,
}

impl ShadeCache {
    /// A near wall repeats its texels, down and across, so it is cheaper to shade them than the
    /// pixels, and they are returned. A far one has fewer pixels, and is painted here.
    #[inline(never)]
    fn shade<const WIDE: usize>(
        &mut self,
        pixels: &mut Upright,
        column: &Column,
        paint: &WallPaint,
        probe: &mut impl Probe,
    ) -> Option<&Folded> {
        let (texels, table) = (&paint.texels[column.texels as usize], paint.shade(column)?);
        if usize::from(column.rows) < NEAR_ROWS {
            probe.count(Work::Shade, 2 * usize::from(column.rows));
            shade_column::<WIDE>(pixels, column, texels, table);
            return None;
        }
        let source = Some((column.texels, column.shade));
        if replace(&mut self.of, source) != source {
            probe.count(Work::Shade, 2 * TEXTURE_SIZE);
            shade_texels(&mut self.texels, texels, table);
        }
        Some(&self.texels)
    }
}

/// In the bits of a [`FoldedPosition`].
#[inline(always)]
fn half_step(column: &Column) -> u32 {
    column.half_step.to_bits() << (FoldedPosition::FRAC_NBITS - Texels::FRAC_NBITS)
}

#[inline(never)]
fn shade_texels(shaded: &mut Folded, texels: &Folded, table: &[u8; 256]) {
    let shade = |colour: u8| table[usize::from(colour)];
    for (to, from) in shaded.as_chunks_mut::<2>().0.iter_mut().zip(texels.as_chunks::<2>().0) {
        to[0][0] = shade(from[0][0]);
        to[0][1] = shade(from[0][1]);
        to[1][0] = shade(from[1][0]);
        to[1][1] = shade(from[1][1]);
    }
}

/// Paints `rows` on each side of the horizon, from the outermost inward. That one is at `place`.
///
/// On a 386 a loop's overhead costs as much as a row does. So it is unrolled, like Wolfenstein 3D's
/// compiled scalers: the code for every row is written out,
/// with its place in the strip as a constant, and is entered at the outermost.
#[cfg_attr(mode13_audit, inline(never))]
#[cfg_attr(not(mode13_audit), inline(always))]
fn scale_column<const WIDE: usize>(
    pixels: &mut Upright,
    texels: &Folded,
    rows: usize,
    mut place: u32,
    step: u32,
) {
    macro_rules! paint {
        ($row:expr) => {
            let inner = place.wrapping_add(step);
            let texel = replace(&mut place, inner) >> FoldedPosition::FRAC_NBITS;
            let pair = u16::from_le_bytes(texels[texel as usize]);
            plot::<WIDE>(pixels, $row, pair as u8, (pair >> 8) as u8);
        };
    }
    // Makes `'a: { 'b: { … match rows / 2 { 0 => break 'a, 1 => break 'b, … } … } two rows }`.
    macro_rules! fall_through {
        ([$($pairs:literal $label:lifetime)*]) => {
            match rows / 2 {
                $($pairs => break $label,)*
                _ => {}
            }
        };
        ([$($outer:tt)*] $pairs:literal $($rest:literal)*) => {
            'entry: {
                fall_through!([$($outer)* $pairs 'entry] $($rest)*);
                paint!(2 * $pairs + 1);
                paint!(2 * $pairs);
            }
        };
    }
    if rows % 2 == 1 && rows < HORIZON {
        paint!(rows - 1);
    }
    fall_through!([]
        0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24
        25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49
    );
}

#[cfg_attr(mode13_audit, inline(never))]
#[cfg_attr(not(mode13_audit), inline(always))]
fn shade_column<const WIDE: usize>(
    pixels: &mut Upright,
    column: &Column,
    texels: &Folded,
    table: &[u8; 256],
) {
    let (mut place, step) = (!half_step(column), half_step(column) << 1);
    for row in 0..usize::from(column.rows).min(HORIZON) {
        let pair = &texels[(place >> FoldedPosition::FRAC_NBITS) as usize];
        plot::<WIDE>(pixels, row, table[usize::from(pair[0])], table[usize::from(pair[1])]);
        place = place.wrapping_sub(step);
    }
}

/// Sets a row that is counted from the horizon, on both sides of it.
#[inline(always)]
fn plot<const WIDE: usize>(pixels: &mut Upright, row: usize, above: u8, below: u8) {
    let (upper, lower) = ((HORIZON - 1 - row) * STRIP_WIDTH, (HORIZON + row) * STRIP_WIDTH);
    (pixels[upper], pixels[lower]) = (above, below);
    (pixels[upper + WIDE - 1], pixels[lower + WIDE - 1]) = (above, below);
}

#[cfg(test)]
mod tests {
    use bytemuck::Zeroable;

    use super::*;
    use crate::pack::records::WallTexture;

    /// The 12 pixels about the horizon, of a wall whose four bands are `a` to `d` from the top.
    fn scaled(rows: u16) -> [u8; 12] {
        let texture = WallTexture::fold(&[core::array::from_fn(|y| b"abcd"[y / 16]); 64]);
        let half_step = Texels::lit("16") / u32::from(rows.max(1));
        let column = Column { half_step, rows, ..Column::zeroed() };
        let mut strip = Strip::zeroed();
        strip.0.as_flattened_mut().fill(b'.');
        draw::<1>(&mut strip, &[column], WallPaint { texels: &texture.0, shades: None }, &mut ());
        core::array::from_fn(|y| strip.0[HORIZON - 6 + y][0])
    }

    #[test]
    fn a_column_is_stretched_evenly_about_the_horizon() {
        assert_eq!(&scaled(0), b"............");
        assert_eq!(&scaled(2), b"....abcd....");
        assert_eq!(&scaled(4), b"..aabbccdd..");
        assert_eq!(&scaled(6), b"aaabbbcccddd");
    }
}
