//! The wall pass. For each seg from the traversal it draws the wall tiers, adds the floor and
//! ceiling to visplanes, and narrows the clip ranges, so that no pixel of a wall or a plane is
//! drawn twice.
//!
//! A tier is the upper, middle or lower part of a wall. A one-sided line, which has no sector behind
//! it, has only the middle one.
//!
//! It is Doom's `R_RenderSegLoop`, but it takes one edge at a time through all the seg's columns.
//! Each edge moves one end of the clip ranges inward, and what it passes over is drawn:
//!
//! ```text
//!   ┄┄┄┄┄┄┄┄┄┄ the clip range's top
//!    ceiling
//!   ────────── 1. the front's ceiling
//!    upper
//!   ────────── 3. the back's ceiling     ┐ the clip range that is left,
//!   ────────── 4. the back's floor       ┘ or the middle of a one-sided wall
//!    lower
//!   ────────── 2. the front's floor
//!    floor
//!   ┄┄┄┄┄┄┄┄┄┄ the clip range's bottom
//! ```

use core::ops::Range;

use super::ViewState;
use super::clip::{BOTTOM, Clip, Edge, End, TOP};
use super::drawsegs::{Drawseg, Drawsegs};
use super::projected_seg::{ProjectedSeg, Scale};
use super::texture_mapping::WallColumns;
use super::tiers::{SegTiers, Tier};
use super::traversal::Traversal;
use super::visplanes::{VisplaneKey, Visplanes};
use crate::draw::strip::Strip;
use crate::math::Cells;
use crate::pack::records::{Line, SKY, Seg};
use crate::probe::{Note, Probe, Work};
use crate::render::runs::{ColumnMask, columns_between, runs};

/// Where a strip's walls and planes are drawn.
pub(super) struct RenderTarget<'e> {
    pub strip: &'e mut Strip,
    pub ceilings: Visplanes<'e>,
    pub floors: Visplanes<'e>,
}

/// A seg that covers some open columns.
struct VisibleSeg<'s> {
    seg: &'s Seg,
    line: &'s Line,
    tiers: SegTiers,
    projected: ProjectedSeg,
    scale: Scale,
    /// From the first of those columns to the last. Any closed ones between have no rows to draw.
    range: Range<usize>,
}

struct WallPass<'w, 'a, 'e> {
    view: &'w ViewState<'a>,
    clip: Clip,
    /// What the latest edge passed over.
    covered: &'w mut WallColumns,
    target: Option<&'w mut RenderTarget<'e>>,
}

impl ViewState<'_> {
    /// Traverses the tree for some columns of a strip, draws the segs, and lists the drawsegs. With
    /// no `target` it only lists them.
    #[inline(never)]
    pub(super) fn draw_walls(
        &self,
        columns: ColumnMask,
        target: Option<&mut RenderTarget>,
        drawsegs: &mut Drawsegs,
        probe: &mut impl Probe,
    ) {
        let Drawsegs { list, node_stack, covered } = drawsegs;
        list.clear();
        let clip = Clip::new(self.whole_view, columns, self.rows);
        let mut pass = WallPass { view: self, clip, covered, target };
        let sector_map = &self.sectors.sector_map;
        probe.note(|| Note::Walk);
        let mut traversal = Traversal::new(&self.transform, sector_map, columns, node_stack);
        while let Some((seg, columns)) = traversal.next_seg(probe) {
            let line = &sector_map.lines[usize::from(seg.line)];
            probe.count(Work::Drawseg, 1);
            let Some(tiers) = self.tiers(seg, line) else { continue };
            let Some(projected) = ProjectedSeg::new(&self.transform, line, seg.side != 0) else {
                continue;
            };
            let scale = projected.scale(&self.transform);
            let range = columns.trailing_zeros() as usize..columns.ilog2() as usize + 1;
            let visible = VisibleSeg { seg, line, tiers, projected, scale, range };
            pass.draw_seg(&visible, probe);
            let closed = columns & !pass.clip.open;
            let flags = visible.tiers.flags;
            if closed != 0 || flags != 0 {
                let drawseg = Drawseg::new(&self.transform, seg, line, [columns, closed], flags);
                list.push(drawseg, &pass.clip.ranges);
            }
            traversal.close(closed);
        }
        for (first, end) in runs(traversal.open) {
            list.note_open_column();
            pass.draw_void(first..end, probe);
        }
    }

    /// Moves one end of the clip ranges to the edge at a height, and lists what that passes over.
    #[inline(never)]
    pub(super) fn cover_to<const END: End>(
        &self,
        (scale, height): (&Scale, Cells),
        mut columns: Range<usize>,
        clip: &mut Clip,
        covered: &mut WallColumns,
        probe: &mut impl Probe,
    ) {
        while columns.start < columns.end {
            let edge = self.edge(scale, height, &mut columns, probe);
            if !clip.is_beyond::<END>(&edge) {
                clip.narrow::<END>(&edge, probe, |column, _, first, end| {
                    covered.push(column, first, end);
                });
            }
        }
    }

    /// The edge at a height in some of `columns`, which are then taken from that range.
    #[inline(never)]
    fn edge(
        &self,
        scale: &Scale,
        height: Cells,
        columns: &mut Range<usize>,
        probe: &mut impl Probe,
    ) -> Edge {
        probe.count(Work::SegEdge, 1);
        let edge =
            scale.edge(&self.transform, self.transform.height_above_eye(height), columns.clone());
        columns.start = edge.columns.end;
        edge
    }
}

impl WallPass<'_, '_, '_> {
    #[inline(always)]
    fn draw_seg(&mut self, visible: &VisibleSeg, probe: &mut impl Probe) {
        let VisibleSeg { seg, line, tiers, range, .. } = visible;
        let view = self.view;
        let front = &tiers.front;
        if tiers.ends_ceiling {
            self.draw_plane::<TOP>(visible, front.ceiling, probe);
        }
        if tiers.ends_floor {
            self.draw_plane::<BOTTOM>(visible, front.floor, probe);
        }
        if let Some(back) = &tiers.back {
            if back.ceiling.height < front.ceiling.height
                && let Some(tile) = view.tile_of(seg, line, Tier::Upper)
            {
                self.cover_to::<TOP>(visible, back.ceiling.height, probe);
                self.draw_tier(visible, Tier::Upper, tile, probe);
            }
            if back.floor.height > front.floor.height
                && let Some(tile) = view.tile_of(seg, line, Tier::Lower)
            {
                self.cover_to::<BOTTOM>(visible, back.floor.height, probe);
                self.draw_tier(visible, Tier::Lower, tile, probe);
            }
        } else if let Some(tile) = view.tile_of(seg, line, Tier::Middle) {
            self.cover_all(range.clone(), probe);
            return self.draw_tier(visible, Tier::Middle, tile, probe);
        }
        if tiers.is_solid {
            self.draw_void(range.clone(), probe);
        }
    }

    #[inline(always)]
    fn cover_to<const END: End>(
        &mut self,
        visible: &VisibleSeg,
        height: Cells,
        probe: &mut impl Probe,
    ) {
        let Self { view, clip, covered, .. } = self;
        view.cover_to::<END>((&visible.scale, height), visible.range.clone(), clip, covered, probe);
    }

    #[inline(never)]
    fn cover_all(&mut self, columns: Range<usize>, probe: &mut impl Probe) {
        probe.count(Work::Edge, columns.len());
        self.clip.close(columns, |column, first, end| self.covered.push(column, first, end));
    }

    /// Gives the rows beyond the edge of the front's ceiling or floor to its visplane, or to the sky.
    #[inline(never)]
    fn draw_plane<const END: End>(
        &mut self,
        visible: &VisibleSeg,
        key: VisplaneKey,
        probe: &mut impl Probe,
    ) {
        let view = self.view;
        let Some(RenderTarget { strip, ceilings, floors }) =
            self.target.as_mut().filter(|_| key.tile != SKY)
        else {
            self.cover_to::<END>(visible, key.height, probe);
            let columns = self.covered.take();
            if let Some(target) = self.target.as_mut().filter(|_| !columns.is_empty()) {
                view.paint_sky(target.strip, key.sky, columns, probe);
            }
            return;
        };
        let planes = if END == TOP { ceilings } else { floors };
        let mut columns = visible.range.clone();
        while columns.start < columns.end {
            let edge = view.edge(&visible.scale, key.height, &mut columns, probe);
            if !self.clip.is_beyond::<END>(&edge) {
                let plane = planes.find(key, view, strip, probe);
                planes.mark::<END>(plane, &mut self.clip, &edge, probe);
            }
        }
    }

    /// Paints what has been covered with a tier's tile.
    #[inline(never)]
    fn draw_tier(&mut self, visible: &VisibleSeg, tier: Tier, tile: u16, probe: &mut impl Probe) {
        let VisibleSeg { seg, line, tiers, projected, scale, .. } = visible;
        let view = self.view;
        let columns = self.covered.take();
        if let Some(target) = self.target.as_mut().filter(|_| !columns.is_empty())
            && let Some(texture) = view.texture_of((seg, line), tiers, tier, tile)
        {
            view.map_columns(
                (line, seg.side != 0),
                (projected, scale),
                &texture.image,
                columns,
                probe,
            );
            view.paint_columns(target.strip, &texture, columns, probe);
        }
    }

    /// Closes some columns, and paints black whatever was open in them.
    #[inline(never)]
    fn draw_void(&mut self, columns: Range<usize>, probe: &mut impl Probe) {
        if self.clip.open & columns_between(columns.start, columns.end) == 0 {
            return;
        }
        self.cover_all(columns, probe);
        let columns = self.covered.take();
        if let Some(target) = &mut self.target {
            self.view.paint_void(target.strip, columns, probe);
        }
    }
}
