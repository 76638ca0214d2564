//! Draws the sky, and the void where a map has nothing to show.
//!
//! Doom collects the sky in a visplane, and then draws that by columns. Here the wall pass draws
//! those columns at once.

use super::ViewState;
use super::columns::{FRACTION, TexturedColumn};
use super::lighting::UNSHADED;
use crate::draw::strip::Strip;
use crate::probe::Probe;
use crate::vga::WIDTH;
use core::ops::Range;

/// From an angle to a column of the sky, which has 1,024 to a turn.
const SKY_SHIFT: u32 = 6;
/// The row of the sky's tile that is on the horizon.
const SKY_HORIZON: i64 = 100;

impl ViewState<'_> {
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
        let run = TexturedColumn {
            column,
            texels: sky.column(
                ((self.facing + self.tables.ray_angles[ray]).to_bits() >> SKY_SHIFT).into(),
            ),
            down: (SKY_HORIZON << FRACTION) + half_step * self.transform.half_rows(rows.start),
            step: 2 * half_step,
            rows,
            shade: &UNSHADED,
        };
        run.paint(self.kernels, strip, sky.height, probe);
    }

    /// Fills rows that nothing covers with black, where Doom shows a hall of mirrors.
    pub(super) fn paint_void(
        &self,
        strip: &mut Strip,
        column: usize,
        rows: Range<usize>,
        probe: &mut impl Probe,
    ) {
        let texels = &[self.art.inks.shadow; 256];
        TexturedColumn { column, rows, texels, down: 0, step: 0, shade: &UNSHADED }.paint(
            self.kernels,
            strip,
            1,
            probe,
        );
    }
}
