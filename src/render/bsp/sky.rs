//! Draws the sky, and the void where a map has nothing to show.
//!
//! Doom collects the sky in a visplane, and then draws that by columns. Here the wall pass draws
//! those columns at once.

use super::ViewState;
use super::lighting::Shades;
use super::texture_mapping::{WallColumn, WallTexture};
use super::textures::TileImage;
use crate::draw::strip::Strip;
use crate::probe::{Probe, Work};
use crate::render::textured_column::FRACTION;
use crate::vga::WIDTH;

/// From an angle to a column of the sky, which has 1,024 to a turn.
const SKY_SHIFT: u32 = 6;
/// The row of the sky's tile that is on the horizon.
const SKY_HORIZON: i64 = 100;

impl ViewState<'_> {
    /// The sky is on a cylinder about the eye, so it turns but never comes nearer.
    #[inline(never)]
    pub(super) fn paint_sky(
        &self,
        strip: &mut Strip,
        columns: &mut [WallColumn],
        probe: &mut impl Probe,
    ) {
        let Some(image) = self.sky else { return self.paint_void(strip, columns, probe) };
        let half_step = ((WIDTH as u32) << (FRACTION - 1)) / self.width as u32;
        let angles = &self.tables.ray_angles[self.transform.first_ray..];
        probe.count(Work::Scan, columns.len());
        for column in &mut *columns {
            let angle = self.facing + angles[usize::from(column.column)];
            column.offset = image.offset_of((angle.to_bits() >> SKY_SHIFT).into());
            column.half_step = half_step;
        }
        let texture =
            WallTexture { image, eye_offset: SKY_HORIZON << FRACTION, shades: Shades::NONE };
        self.paint_columns(strip, &texture, columns, probe);
    }

    /// Fills rows that nothing covers with black, where Doom shows a hall of mirrors.
    #[inline(never)]
    pub(super) fn paint_void(
        &self,
        strip: &mut Strip,
        columns: &mut [WallColumn],
        probe: &mut impl Probe,
    ) {
        let black = &[self.art.inks.shadow; 256];
        let image = TileImage { texels: black, width: 1, height: 256, clear: 0 };
        for column in &mut *columns {
            column.offset = 0;
            column.half_step = 0;
        }
        let texture = WallTexture { image, eye_offset: 0, shades: Shades::NONE };
        self.paint_columns(strip, &texture, columns, probe);
    }
}
