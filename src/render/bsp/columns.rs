//! Scales a column of a tile into the strip.

use core::ops::Range;

use super::View;
use super::brush::Brush;
use super::paint::{Picture, UNSHADED};
use crate::draw::strip::{Row, Strip, plot};
use crate::probe::{Probe, Work};
use crate::render::camera::Texels;
use crate::vga::WIDTH;

pub(super) const FRACTION: u32 = Texels::FRAC_NBITS;
/// The sky has 1,024 columns to a turn, and this row of it is on the horizon.
const SKY_SHIFT: u32 = 6;
const SKY_HORIZON: i64 = 100;

/// Some rows of one column of the strip, and the texels that go with them.
pub(super) struct Run<'a> {
    pub column: usize,
    pub rows: Range<usize>,
    /// From the top of a column of the picture.
    pub texels: &'a [u8],
    /// How far down those the first row is, and from one row to the next.
    pub down: i64,
    pub step: i64,
    pub shade: &'a [u8; 256],
}

impl Run<'_> {
    /// Paints a picture that repeats downward.
    #[inline(always)]
    pub fn paint(mut self, brush: Brush, strip: &mut Strip, height: u16, probe: &mut impl Probe) {
        probe.count(Work::WallTexel, self.rows.len());
        // Unlike a grid's, these rows have a loop, and no mirror image to share their step.
        probe.count(Work::Scan, self.rows.len() / 4);
        probe.count(Work::Shade, self.rows.len());
        let end = i64::from(height) << FRACTION;
        let short = self.texels.first_chunk().filter(|_| height <= 256);
        if let Some(texels) = short.filter(|_| height.is_power_of_two()) {
            return brush.scale(strip, &self, texels, (height - 1) as u8);
        }
        [self.down, self.step] = [self.down, self.step].map(|texels| texels.rem_euclid(end));
        match short.filter(|_| self.down + self.step * (self.rows.len() as i64 - 1) < end) {
            Some(texels) => brush.scale(strip, &self, texels, u8::MAX),
            None => brush.scale_wrapping(strip, &self, end),
        }
    }

    /// Paints a picture once, but for its clear colour. Rows that are beyond it are left too.
    pub fn paint_masked(self, strip: &mut Strip, picture: &Picture, probe: &mut impl Probe) {
        probe.count(Work::SpriteTexel, self.rows.len());
        probe.count(Work::Shade, self.rows.len());
        let texels = &self.texels[..picture.height.into()];
        let steps = [self.down, self.step];
        scale_with_holes(
            &mut strip.0[self.rows],
            self.column,
            texels,
            picture.clear,
            steps,
            self.shade,
        );
    }
}

/// For a picture that wraps at a power of two, or not at all in these rows.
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

impl View<'_> {
    /// The sky is on a cylinder about the eye, so it turns but never comes nearer.
    #[inline(always)]
    pub(super) fn paint_sky(
        &self,
        strip: &mut Strip,
        (ray, column): (usize, usize),
        rows: Range<usize>,
        probe: &mut impl Probe,
    ) {
        let Some(sky) = &self.sky else { return self.paint_void(strip, column, rows, probe) };
        let half_step = ((WIDTH as i64) << (FRACTION - 1)) / self.width as i64;
        let run = Run {
            column,
            texels: sky.column(
                ((self.facing + self.tables.ray_angles[ray]).to_bits() >> SKY_SHIFT).into(),
            ),
            down: (SKY_HORIZON << FRACTION) + half_step * self.lens.half_rows(rows.start),
            step: 2 * half_step,
            rows,
            shade: &UNSHADED,
        };
        run.paint(self.brush, strip, sky.height, probe);
    }

    /// Where a map has left nothing to see.
    pub(super) fn paint_void(
        &self,
        strip: &mut Strip,
        column: usize,
        rows: Range<usize>,
        probe: &mut impl Probe,
    ) {
        let texels = &[self.art.inks.shadow; 256];
        Run { column, rows, texels, down: 0, step: 0, shade: &UNSHADED }
            .paint(self.brush, strip, 1, probe);
    }
}
