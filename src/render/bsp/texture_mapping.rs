//! Texture mapping for walls: for each screen column of a tier, the texture column, the vertical
//! step and the shade table. It is the per-column arithmetic of Doom's `R_RenderSegLoop`.
//!
//! All of a tier's columns are listed, then all are mapped, and then all are painted. Each of those
//! loops is short enough for a processor with few registers, and a modern one overlaps the divides.

use core::num::Wrapping;
use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::ViewState;
use super::lighting::{MAX_DISTANCE_LIGHTING, Shades};
use super::projected_seg::{ProjectedSeg, Scale};
use super::textures::TileImage;
use crate::draw::strip::{HORIZON, STRIP_WIDTH, Strip};
use crate::pack::records::Line;
use crate::probe::{Probe, Work};
use crate::render::textured_column::{FRACTION, TALLEST, TexturedColumn, scale_with_holes};
use crate::vga::HEIGHT;

/// The rows that a tier or the sky covers in one column, and how they are textured.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct WallColumn {
    pub column: u8,
    first_row: u8,
    /// It is after `first_row`.
    end_row: u8,
    pub shade: u8,
    /// Where its column of texels begins in the tile.
    pub offset: u32,
    /// Texels in half a row, with [`FRACTION`] bits. It wraps at 256 texels, which in a view of full
    /// width is beyond the end of any map.
    pub half_step: u32,
}

impl WallColumn {
    #[inline(always)]
    pub fn rows(&self) -> Range<usize> {
        self.first_row.into()..self.end_row.into()
    }
}

/// The columns of one tier.
#[derive(Zeroable)]
pub(super) struct WallColumns {
    all: [WallColumn; STRIP_WIDTH],
    count: usize,
}

impl WallColumns {
    /// Adds a column, if it has rows. Each may be added once.
    #[inline(always)]
    pub fn push(&mut self, column: usize, first_row: u8, end_row: u8) {
        if first_row < end_row {
            let entry = &mut self.all[self.count % STRIP_WIDTH];
            (entry.column, entry.first_row, entry.end_row) = (column as u8, first_row, end_row);
            self.count += 1;
        }
    }

    /// Returns the columns, and empties the list.
    #[inline(always)]
    pub fn take(&mut self) -> &mut [WallColumn] {
        &mut self.all[..core::mem::take(&mut self.count)]
    }
}

/// A tile, and how high it hangs.
#[derive(Clone, Copy)]
pub(super) struct WallTexture<'a> {
    pub image: TileImage<'a>,
    /// Texels from the image's top down to eye level, with [`FRACTION`] bits: Doom's `texturemid`.
    pub eye_offset: i64,
    pub shades: Shades<'a>,
}

impl ViewState<'_> {
    /// Finds the texels, the step and the shade of each column of one side of a line.
    #[inline(never)]
    pub(super) fn map_columns(
        &self,
        (line, is_back): (&Line, bool),
        (projected, scale): (&ProjectedSeg, &Scale),
        image: &TileImage,
        columns: &mut [WallColumn],
        probe: &mut impl Probe,
    ) {
        probe.count(Work::Tier, 1);
        probe.count(Work::SegHit, columns.len());
        let side = &line.sides[usize::from(is_back)];
        let light = self.wall_light(&self.sectors.sector_states[usize::from(side.sector)]);
        let base_shade = u32::from(self.wall_base_shade(line, light));
        let first_texel = wrapped(self.column_offset(line, side, is_back), image.width.into());
        let hits = projected.hits(&self.transform, scale, self.distance_lighting);
        for column in columns {
            let hit = hits.at(column.column.into());
            let lighting = hit.distance_lighting.min(MAX_DISTANCE_LIGHTING);
            column.shade = base_shade.saturating_sub(lighting) as u8;
            column.offset = image.offset_of(hit.texel + first_texel);
            column.half_step = self.transform.half_step(hit.depth) as u32;
        }
    }

    /// Half rows from the horizon down to where a row is sampled.
    #[inline(always)]
    fn half_rows_to(&self, row: usize) -> i32 {
        2 * (row as i32 - HORIZON as i32) + self.transform.centred
    }

    /// Gives `paint` each column of a tile that repeats downward, whole or in pieces.
    #[inline(always)]
    pub(super) fn each_textured_column<P: Probe>(
        &self,
        texture: &WallTexture,
        columns: &[WallColumn],
        probe: &mut P,
        mut paint: impl FnMut(usize, Range<usize>, &TexturedColumn, &mut P),
    ) {
        let height = usize::from(texture.image.height);
        if height & (height - 1) != 0 || !(2..=TALLEST).contains(&height) {
            return self.each_piece::<true, P>(texture, columns, probe, paint);
        }
        let extra_bits = TALLEST.ilog2() - height.ilog2();
        let eye_offset = Wrapping((texture.eye_offset as u32) << extra_bits);
        for column in columns {
            let Some(texels) = texture.image.texels_from(column.offset) else { continue };
            let rows = column.rows();
            let half_step = Wrapping(column.half_step << extra_bits);
            let down = eye_offset + half_step * Wrapping(self.half_rows_to(rows.start) as u32);
            let shade = texture.shades.table(column.shade.into());
            let source =
                TexturedColumn { texels, down, step: half_step + half_step, extra_bits, shade };
            paint(column.column.into(), rows, &source, probe);
        }
    }

    /// Gives `paint` the columns of a tile of any height, in pieces that do not pass its bottom and
    /// whose coordinates fit 32 bits.
    #[inline(never)]
    fn each_piece<const REPEATS: bool, P: Probe>(
        &self,
        texture: &WallTexture,
        columns: &[WallColumn],
        probe: &mut P,
        mut paint: impl FnMut(usize, Range<usize>, &TexturedColumn, &mut P),
    ) {
        let height = u32::from(texture.image.height);
        for column in columns {
            let shade = texture.shades.table(column.shade.into());
            let step = column.half_step.wrapping_mul(2).max(1);
            let mut rows = column.rows();
            while rows.start < rows.end {
                probe.count(Work::Divide32, 1);
                let down = texture.eye_offset
                    + i64::from(column.half_step) * i64::from(self.half_rows_to(rows.start));
                let mut texel = (down >> FRACTION) as u32;
                if texel >= height && REPEATS {
                    texel = wrapped(texel.cast_signed(), height);
                } else if texel >= height {
                    // The rows were found by other arithmetic, so the first or last may be outside.
                    rows.start += 1;
                    continue;
                }
                let skipped = texel & !(TALLEST as u32 / 2 - 1);
                let down = (texel - skipped) << FRACTION | down as u32 & ((1 << FRACTION) - 1);
                let bottom = (height - skipped).min(TALLEST as u32 - 1) << FRACTION;
                let end = rows
                    .end
                    .min(rows.start + 1 + ((bottom - down - 1) / step).min(HEIGHT as u32) as usize);
                let Some(texels) = texture.image.texels_from(column.offset + skipped) else {
                    break;
                };
                let source = TexturedColumn {
                    texels,
                    down: Wrapping(down),
                    step: Wrapping(step),
                    extra_bits: 0,
                    shade,
                };
                paint(column.column.into(), rows.start..end, &source, probe);
                rows.start = end;
            }
        }
    }

    /// Paints a masked midtexture.
    #[inline(always)]
    pub(super) fn paint_masked(
        &self,
        strip: &mut Strip,
        texture: &WallTexture,
        columns: &[WallColumn],
        probe: &mut impl Probe,
    ) {
        let clear = texture.image.clear.into();
        self.each_piece::<false, _>(texture, columns, probe, |column, rows, source, probe| {
            probe.count(Work::SegColumn, 1);
            probe.count(Work::MaskedTexel, rows.len());
            scale_with_holes(&mut strip.0[rows], column, source, clear);
        });
    }
}

/// Which texel of a tile `texel` is, if the tile repeats every `size` texels.
#[inline(always)]
fn wrapped(texel: i32, size: u32) -> u32 {
    match size & (size - 1) {
        0 => texel.cast_unsigned() & (size - 1),
        _ => texel.rem_euclid(size.cast_signed()).cast_unsigned(),
    }
}
