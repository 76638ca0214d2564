//! The masked pass: sprites and masked midtextures, such as gratings. They have holes, so they are
//! drawn last and from back to front, each clipped by the drawsegs in front of it.
//!
//! It is Doom's `R_DrawMasked`, with `R_DrawSprite` and `R_RenderMaskedSegRange`. Doom orders a
//! sprite and a seg once for all their columns, and this does so in each column.

use super::ViewState;
use super::clip::ClipRanges;
use super::drawsegs::{ClippedDrawseg, Drawseg, Drawsegs};
use super::projected_seg::ProjectedSeg;
use super::vissprites::Vissprite;
use crate::draw::strip::{STRIP_WIDTH, Strip};
use crate::pack::records::{Line, UNIT};
use crate::probe::{Probe, Work};
use crate::render::runs::{ColumnMask, columns_between, each_column};
use crate::world::sectors::is_in_front;

pub(super) struct MaskedPass<'l, 'a> {
    pub view: &'l ViewState<'a>,
    pub first_ray: usize,
    pub strip: &'l mut Strip,
    /// At the start, it holds as many of the strip's drawsegs as fit at once: their first page.
    pub drawsegs: Drawsegs<'l>,
    pub vissprites: Option<&'l [Vissprite]>,
    pub queue: &'l mut [Vissprite],
}

/// For each column, the index of the nearest drawseg whose midtexture has been drawn there.
type PaintedMidtextures = [u32; STRIP_WIDTH];

impl MaskedPass<'_, '_> {
    /// Draws the strip's `width` columns. If their drawsegs overflow the page, it halves the range
    /// of columns until they fit, or until the range is one column.
    pub fn paint(&mut self, width: usize, probe: &mut impl Probe) {
        let mut first = 0;
        let mut count = width;
        while first < width {
            let columns = columns_between(first, width.min(first + count));
            if count < width {
                self.relist(columns, 0, probe);
            }
            if self.drawsegs.summary.count > self.drawsegs.page.len() && count > 1 {
                count /= 2;
            } else {
                self.paint_range(columns, probe);
                first += count;
            }
        }
    }

    /// Traverses the tree again, to fill the page with these columns' drawsegs from index `first`.
    #[inline(never)]
    fn relist(&mut self, columns: ColumnMask, first: usize, probe: &mut impl Probe) {
        self.drawsegs.first = first;
        self.view.draw_walls(self.first_ray, columns, None, &mut self.drawsegs, probe);
    }

    fn paint_range(&mut self, range: ColumnMask, probe: &mut impl Probe) {
        let rays =
            [range.trailing_zeros(), range.ilog2()].map(|column| self.first_ray + column as usize);
        let mut painted = [u32::MAX; STRIP_WIDTH];
        let mut after = None;
        loop {
            let limits = (self.drawsegs.summary.deepest, after);
            let (length, is_last) =
                self.view.sort_vissprites(self.vissprites, rays, limits, self.queue, probe);
            for index in 0..length {
                let vissprite = self.queue[index];
                self.paint_entity(&vissprite, range, &mut painted, probe);
                after = Some(vissprite.sort_key());
            }
            if is_last {
                break;
            }
        }
        self.paint_midtextures(range, range, 0, &mut painted, probe);
    }

    /// Calls `visit` with each page of a range's drawsegs loaded, the farthest first.
    #[inline(always)]
    fn each_page<P: Probe>(
        &mut self,
        range: ColumnMask,
        probe: &mut P,
        mut visit: impl FnMut(&mut Self, &mut P),
    ) {
        let size = self.drawsegs.page.len();
        let mut first = self.drawsegs.summary.count.next_multiple_of(size);
        while first > 0 {
            first -= size;
            if first != self.drawsegs.first {
                self.relist(range, first, probe);
            }
            probe.count(Work::Scan, self.drawsegs.held().len());
            visit(self, probe);
        }
    }

    /// Clips an entity by the drawsegs in front of it, draws the midtextures behind it, and then
    /// draws it.
    fn paint_entity(
        &mut self,
        vissprite: &Vissprite,
        range: ColumnMask,
        painted: &mut PaintedMidtextures,
        probe: &mut impl Probe,
    ) {
        let view = self.view;
        let first_ray = self.first_ray;
        let sprites = view.sprites(vissprite, first_ray, probe);
        let mut columns =
            range & sprites.iter().flatten().fold(0, |all, sprite| all | sprite.columns);
        let mut clip = view.rows.map(|row| [row as u8; STRIP_WIDTH]);
        self.each_page(range, probe, |pass, _| {
            for entry in pass.drawsegs.held().iter().rev() {
                if (entry.drawseg.columns & columns != 0)
                    & (entry.drawseg.depths[0] < vissprite.coarse_depth)
                {
                    let hidden = view.hidden_by(&entry.drawseg, first_ray, vissprite) & columns;
                    columns &= !(hidden & entry.drawseg.closed);
                    clip_sprite(&mut clip, hidden & columns, entry);
                }
            }
        });
        if columns != 0 {
            self.paint_midtextures(range, columns, vissprite.depth(), painted, probe);
            for sprite in sprites.iter().flatten() {
                view.paint_sprite(self.strip, sprite, columns, &clip, probe);
            }
        }
    }

    /// Draws the midtextures in `columns` that are not drawn yet, from the back. In each column it
    /// stops at the first that is nearer than `depth`.
    fn paint_midtextures(
        &mut self,
        range: ColumnMask,
        mut columns: ColumnMask,
        depth: i64,
        painted: &mut PaintedMidtextures,
        probe: &mut impl Probe,
    ) {
        if !self.drawsegs.summary.has_masked {
            return;
        }
        self.each_page(range, probe, |pass, probe| {
            let Self { view, first_ray, strip, drawsegs, .. } = pass;
            for (index, entry) in drawsegs.held().iter().enumerate().rev() {
                let drawseg = &entry.drawseg;
                let number = (drawsegs.first + index) as u32;
                if drawseg.flags & Drawseg::MASKED == 0 || drawseg.columns & columns == 0 {
                    continue;
                }
                let Some(projected) = view.project_drawseg(drawseg, *first_ray) else { continue };
                let mut due = 0;
                for column in each_column(drawseg.columns & columns)
                    .filter(|&column| number < painted[column])
                {
                    match projected.is_nearer(column, depth) {
                        true => columns &= !(1 << column),
                        false => due |= 1 << column,
                    }
                }
                each_column(due).for_each(|column| painted[column] = number);
                view.paint_midtexture(strip, entry, &projected, due & !drawseg.closed, probe);
            }
        });
    }
}

/// Narrows a sprite's clip ranges to those that a drawseg left, at the ends that it clips.
fn clip_sprite(clip: &mut ClipRanges, columns: ColumnMask, entry: &ClippedDrawseg) {
    let has = |flag| entry.drawseg.flags & flag != 0;
    for column in each_column(columns) {
        let [top, bottom] = clip.each_mut().map(|rows| &mut rows[column]);
        let [high, low] = entry.clip.each_ref().map(|rows| rows[column]);
        *top = if has(Drawseg::CLIPS_TOP) { high.max(*top) } else { *top };
        *bottom = if has(Drawseg::CLIPS_BOTTOM) { low.min(*bottom) } else { *bottom };
    }
}

impl ViewState<'_> {
    fn line_of(&self, drawseg: &Drawseg) -> &Line {
        &self.sectors.sector_map.lines[usize::from(drawseg.line)]
    }

    fn project_drawseg(&self, drawseg: &Drawseg, first_ray: usize) -> Option<ProjectedSeg> {
        ProjectedSeg::new(&self.transform, first_ray, self.line_of(drawseg), drawseg.is_back != 0)
    }

    /// The columns in which a drawseg is in front of an entity. If the entity is on the eye's side
    /// of the line, the line hides it only when both its ends are nearer.
    #[inline]
    fn hidden_by(&self, drawseg: &Drawseg, first_ray: usize, vissprite: &Vissprite) -> ColumnMask {
        if drawseg.depths[1] < vissprite.coarse_depth {
            return drawseg.columns;
        }
        let line = self.line_of(drawseg);
        let position = self.entities[usize::from(vissprite.entity)].position;
        let is_behind = is_in_front(position, line.start, line.end) == (drawseg.is_back != 0);
        let Some(projected) = is_behind.then(|| self.project_drawseg(drawseg, first_ray)).flatten()
        else {
            return 0;
        };
        let nearer = each_column(drawseg.columns)
            .filter(|&column| projected.is_nearer(column, vissprite.depth()));
        nearer.fold(0, |hidden, column| hidden | 1 << column)
    }

    fn paint_midtexture(
        &self,
        strip: &mut Strip,
        entry: &ClippedDrawseg,
        projected: &ProjectedSeg,
        columns: ColumnMask,
        probe: &mut impl Probe,
    ) {
        let line = self.line_of(&entry.drawseg);
        let is_back = entry.drawseg.is_back != 0;
        let side = &line.sides[usize::from(is_back)];
        let image = self.image_on(entry.drawseg.line, is_back, side.middle);
        let Some(image) = image.filter(|_| columns != 0) else { return };
        let [front, back] =
            line.sides.map(|side| &self.sectors.sector_states[usize::from(side.sector)]);
        let top = match line.flags & Line::LOWER_UNPEGGED {
            0 => front.ceiling.min(back.ceiling),
            _ => front.floor.max(back.floor) + image.world_height(),
        } + UNIT * i32::from(side.offset[1]);
        let edges =
            [top, top - image.world_height()].map(|height| projected.edge(&self.transform, height));
        let texture_mapping = self.texture_mapping(line, is_back, projected);
        let down = self.transform.texels_up_to(top);
        for column in each_column(columns) {
            let [high, low] = entry.clip.each_ref().map(|rows| i64::from(rows[column]));
            let [first, end] = edges.map(|edge| {
                edge.row(&self.transform, projected.across(column)).max(high).min(low) as usize
            });
            if first < end {
                texture_mapping
                    .column_at(self, column, first..end, &image, down, probe)
                    .paint_masked(strip, &image, probe);
            }
        }
    }
}
