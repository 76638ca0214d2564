//! The wall pass. For each seg from the traversal it draws the wall tiers, adds the floor and
//! ceiling to visplanes, and narrows the clip ranges, so that no pixel of a wall or a plane is
//! drawn twice.
//!
//! A tier is the upper, middle or lower part of a wall. A one-sided line, which has no sector behind
//! it, has only the middle one.
//!
//! It is Doom's `R_RenderSegLoop`, but it finds each boundary for all the seg's columns before it
//! draws any. In one column, with the names that `draw_seg` gives the boundaries:
//!
//! ```text
//!   first   ┄┄┄┄┄┄┄┄┄┄ the clip range's top
//!            ceiling
//!   high    ────────── the front's ceiling
//!            upper
//!   top     ────────── the back's ceiling     ┐ the clip range that is left
//!   bottom  ────────── the back's floor       ┘
//!            lower
//!   low     ────────── the front's floor
//!            floor
//!   end     ┄┄┄┄┄┄┄┄┄┄ the clip range's bottom
//! ```

use super::ViewState;
use super::clip::{ClipRanges, ClipRows, rows_between};
use super::drawsegs::{Drawseg, Drawsegs};
use super::projected_seg::ProjectedSeg;
use super::tiers::{SegTiers, Tier};
use super::traversal::Traversal;
use super::visplanes::{VisplaneKey, Visplanes};
use crate::draw::strip::{STRIP_WIDTH, Strip};
use crate::math::Cells;
use crate::pack::records::{Line, SKY, Seg};
use crate::probe::{Note, Probe, Work};
use crate::render::runs::{ColumnMask, each_column};

/// Where a strip's walls and planes are drawn.
pub(super) struct RenderTarget<'e> {
    pub strip: &'e mut Strip,
    pub ceilings: Visplanes<'e>,
    pub floors: Visplanes<'e>,
}

impl ViewState<'_> {
    /// Traverses the tree for some columns of a strip, draws the segs, and lists the drawsegs. With
    /// no `target` it only lists them. A small build has one copy of this function; any other
    /// inlines a second, without the drawing.
    #[cfg_attr(feature = "only-sectors", inline(never))]
    #[cfg_attr(not(feature = "only-sectors"), inline(always))]
    pub(super) fn draw_walls(
        &self,
        first_ray: usize,
        columns: ColumnMask,
        mut target: Option<&mut RenderTarget>,
        drawsegs: &mut Drawsegs,
        probe: &mut impl Probe,
    ) {
        let mut clip = self.rows.map(|row| [row as u8; STRIP_WIDTH]);
        let (node_stack, mut list) = drawsegs.begin();
        probe.note(|| Note::Walk);
        let mut traversal = Traversal::new(
            &self.transform,
            &self.sectors.sector_map,
            first_ray,
            columns,
            node_stack,
        );
        while let Some((seg, columns)) = traversal.next_seg(probe) {
            let line = &self.sectors.sector_map.lines[usize::from(seg.line)];
            probe.count(Work::Multiply32, 16);
            probe.count(Work::Divide32, 1);
            let Some(projected) =
                ProjectedSeg::new(&self.transform, first_ray, line, seg.side != 0)
            else {
                continue;
            };
            let Some(tiers) = self.tiers(seg, line) else { continue };
            let closed = self.draw_seg(
                (seg, line, &projected),
                &tiers,
                (first_ray, columns),
                &mut clip,
                target.as_deref_mut(),
                probe,
            );
            if closed != 0 || tiers.flags != 0 {
                list.push(
                    Drawseg::new(&self.transform, seg, line, [columns, closed], tiers.flags),
                    &clip,
                );
            }
            traversal.close(closed);
        }
        if traversal.open != 0 {
            list.note_open_column();
        }
        for column in each_column(traversal.open) {
            let [top, bottom] = clip.each_ref().map(|rows| usize::from(rows[column]));
            if let Some(target) = &mut target {
                self.paint_void(target.strip, column, top..bottom, probe);
            }
        }
    }

    /// Draws a seg in some columns and narrows their clip ranges. Returns the columns that it
    /// closes.
    #[inline(always)]
    fn draw_seg(
        &self,
        (seg, line, projected): (&Seg, &Line, &ProjectedSeg),
        tiers: &SegTiers,
        (first_ray, columns): (usize, ColumnMask),
        clip: &mut ClipRanges,
        target: Option<&mut RenderTarget>,
        probe: &mut impl Probe,
    ) -> ColumnMask {
        // The range may include closed columns. Their clip ranges are empty, so nothing is drawn in
        // them.
        let range = columns.trailing_zeros() as usize..columns.ilog2() as usize + 1;
        let mut project_rows =
            |height: Option<Cells>, limits: [&ClipRows; 2], rows: &mut ClipRows| {
                let Some(height) = height else { return };
                probe.count(Work::Multiply32, 10);
                probe.count(Work::Scan, range.len());
                projected.project_rows(
                    &self.transform,
                    projected.edge(&self.transform, height),
                    range.clone(),
                    limits,
                    rows,
                );
            };
        // The boundaries of the diagram.
        let [first, end] = *clip;
        let (mut high, mut low) = (first, end);
        project_rows(tiers.ceiling.map(|plane| plane.height), [&first, &end], &mut high);
        project_rows(tiers.floor.map(|plane| plane.height), [&high, &end], &mut low);
        let [top, bottom] = clip;
        (*top, *bottom) = (high, low);
        match tiers.upper.map(|(_, foot)| foot) {
            foot @ Some(_) if foot == tiers.floor.map(|plane| plane.height) => {
                top[range.clone()].copy_from_slice(&low[range.clone()]);
            }
            foot => project_rows(foot, [&high, &low], top),
        }
        project_rows(tiers.lower.map(|(_, head)| head), [top, &low], bottom);

        if let Some(RenderTarget { strip, ceilings, floors }) = target {
            for (key, planes, band) in
                [(tiers.ceiling, ceilings, [&first, &high]), (tiers.floor, floors, [&low, &end])]
            {
                match key.filter(|_| band[0] != band[1]) {
                    Some(VisplaneKey { tile: SKY, .. }) => {
                        for (column, rows) in rows_between(band, &range) {
                            self.paint_sky(strip, (first_ray + column, column), rows, probe);
                        }
                    }
                    Some(key) => {
                        probe.count(Work::Scan, 2 * range.len());
                        let plane = planes.find(key, self, first_ray, strip, probe);
                        planes.mark(plane, band, range.clone());
                    }
                    None => {}
                }
            }
            for (tier, band) in [(&tiers.upper, [&high, &*top]), (&tiers.lower, [&*bottom, &low])] {
                let Some((Tier { image, eye_offset }, _)) =
                    tier.as_ref().filter(|_| band[0] != band[1])
                else {
                    continue;
                };
                let texture_mapping = self.texture_mapping(line, seg.side != 0, projected);
                for (column, rows) in rows_between(band, &range) {
                    texture_mapping.column_at(self, column, rows, image, *eye_offset, probe).paint(
                        self.kernels,
                        strip,
                        image.height,
                        probe,
                    );
                }
            }
            if tiers.is_solid && top[range.clone()] != bottom[range.clone()] {
                rows_between([top, bottom], &range)
                    .for_each(|(column, rows)| self.paint_void(strip, column, rows, probe));
            }
        }
        if tiers.is_solid {
            top[range.clone()].copy_from_slice(&bottom[range]);
            return columns;
        }
        let pairs = top[range.clone()].iter().zip(&bottom[range.clone()]).rev();
        columns
            & pairs.fold(0, |closed, (top, bottom)| closed << 1 | ColumnMask::from(top == bottom))
                << range.start
    }
}
