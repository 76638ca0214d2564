//! Draws the sky, and the void where a map has nothing to show.
//!
//! Doom collects the sky in a visplane, and then draws that by columns. Here the wall pass draws
//! those columns at once.

use super::ViewState;
use super::lighting::Shades;
use super::texture_mapping::{WallColumn, WallTexture};
use super::textures::TileImage;
use crate::draw::strip::Strip;
use crate::math::Angle;
use crate::probe::{Probe, Work};
use crate::render::textured_column::FRACTION;
use crate::vga::WIDTH;

/// From an angle to a column of the sky, which has 1,024 to a turn.
const SKY_SHIFT: u32 = 6;
/// The row of the sky's tile that is on the horizon.
const SKY_HORIZON: i64 = 100;
/// The same for a sky that a line has transferred. In a tile of 128 rows it is the same row.
const TRANSFERRED_HORIZON: i64 = -28;

impl ViewState<'_> {
    /// The sky is on a cylinder about the eye, so it turns but never comes nearer. It is the map's
    /// own, unless there are sector `properties` at that index.
    #[inline(never)]
    pub(super) fn paint_sky(
        &self,
        strip: &mut Strip,
        properties: u16,
        columns: &mut [WallColumn],
        probe: &mut impl Probe,
    ) {
        let (mut image, mut facing, mut mirror) = (self.sky, self.facing, 0);
        let mut eye_offset = SKY_HORIZON << FRACTION;
        if let Some(properties) = self.sectors.sector_map.properties_at(properties) {
            let scroll = self.sectors.scroll(properties.sky_scroller, self.tic);
            let [turn, rows] = [0, 1]
                .map(|axis| i64::from(properties.sky_offset[axis]) + scroll[axis].to_num::<i64>());
            image = self.image(properties.sky);
            facing += Angle::from_bits(turn as u16);
            mirror = if properties.mirrors_sky == 0 { 0 } else { u16::MAX };
            eye_offset = (TRANSFERRED_HORIZON + rows) << FRACTION;
        }
        let Some(image) = image else { return self.paint_void(strip, columns, probe) };
        let half_step = ((WIDTH as u32) << (FRACTION - 1)) / self.width as u32;
        let angles = &self.tables.ray_angles[self.transform.first_ray..];
        probe.count(Work::Scan, columns.len());
        for column in &mut *columns {
            let angle = (facing + angles[usize::from(column.column)]).to_bits() ^ mirror;
            column.offset = image.offset_of((angle >> SKY_SHIFT).into());
            column.half_step = half_step;
        }
        let texture = WallTexture { image, eye_offset, shades: Shades::NONE };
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
