//! Texture mapping for walls: for each screen column of a seg, the texture column, the vertical
//! step and the shade table. It is the per-column arithmetic of Doom's `R_RenderSegLoop`.

use core::ops::Range;

use super::ViewState;
use super::columns::TexturedColumn;
use super::lighting::MAX_DISTANCE_LIGHTING;
use super::projected_seg::{ProjectedHeight, ProjectedSeg};
use super::textures::TileImage;
use crate::pack::records::Line;
use crate::probe::{Probe, Work};

/// What the upper, middle and lower textures of one sidedef have in common.
pub(super) struct TextureMapping<'f> {
    projected: &'f ProjectedSeg,
    column_offset: i32,
    base_shade: u8,
    distance_lighting: ProjectedHeight,
}

impl TextureMapping<'_> {
    /// Maps some rows of one column. `eye_offset` is the texels from the image's top down to eye
    /// level.
    #[inline(always)]
    pub fn column_at<'a>(
        &self,
        view: &ViewState<'a>,
        column: usize,
        rows: Range<usize>,
        image: &TileImage<'a>,
        eye_offset: i64,
        probe: &mut impl Probe,
    ) -> TexturedColumn<'a> {
        probe.count(Work::Column, 1);
        probe.count(Work::Divide32, 1);
        probe.count(Work::Multiply32, 4);
        let across = self.projected.across(column);
        let depth = self.projected.depth(across);
        let half_step = view.transform.half_step(depth);
        TexturedColumn {
            column,
            texels: image.column(self.projected.texel(column, depth) + self.column_offset),
            down: eye_offset + half_step * view.transform.half_rows(rows.start),
            step: 2 * half_step,
            rows,
            shade: view.shade(
                self.base_shade,
                self.distance_lighting.times(across).min(MAX_DISTANCE_LIGHTING),
            ),
        }
    }
}

impl ViewState<'_> {
    #[inline(always)]
    pub(super) fn texture_mapping<'f>(
        &self,
        line: &Line,
        is_back: bool,
        projected: &'f ProjectedSeg,
    ) -> TextureMapping<'f> {
        let side = &line.sides[usize::from(is_back)];
        TextureMapping {
            projected,
            column_offset: self.column_offset(line, side, is_back),
            base_shade: self
                .wall_base_shade(line, self.sectors.sector_states[usize::from(side.sector)].light),
            distance_lighting: projected.over_depth(self.distance_lighting),
        }
    }
}
