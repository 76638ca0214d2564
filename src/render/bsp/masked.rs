//! The masked pass: sprites and masked midtextures, such as gratings. They have holes, so they are
//! drawn last and from back to front, each clipped by the drawsegs in front of it.
//!
//! It is Doom's `R_DrawMasked`, with `R_DrawSprite` and `R_RenderMaskedSegRange`. Doom orders a
//! sprite and a seg once for all their columns, and this does so in each column.

use core::ops::Range;

use super::ViewState;
use super::clip::{Clip, ClipRanges, TOP};
use super::drawsegs::{ClippedDrawseg, Drawseg, Drawsegs};
use super::projected_seg::ProjectedSeg;
use super::texture_mapping::{WallColumns, WallTexture};
use super::vissprites::{Region, Vissprite, Vissprites};
use crate::draw::strip::Strip;
use crate::math::Cells;
use crate::pack::records::{FARTHEST, Line, UNIT};
use crate::probe::{Probe, Work};
use crate::render::runs::{ColumnMask, columns_between, each_column, runs};
use crate::world::sectors::is_in_front;

pub(super) struct MaskedPass<'l, 'a, 's> {
    pub view: &'l ViewState<'a>,
    pub strip: &'l mut Strip,
    /// At the start, it holds as many of the strip's drawsegs as fit at once: their first page.
    pub drawsegs: Drawsegs<'l>,
    pub vissprites: &'l mut Vissprites<'s>,
}

impl MaskedPass<'_, '_, '_> {
    /// Draws the strip's `width` columns. If their drawsegs overflow the page, it halves the range
    /// of columns until they fit, or until the range is one column.
    #[inline(never)]
    pub fn paint(&mut self, width: usize, probe: &mut impl Probe) {
        if !self.drawsegs.list.fits()
            && !self.drawsegs.list.has_masked
            && self.vissprites.select(self.view, &self.region(0..width), probe) == Some(0)
        {
            return;
        }
        let mut first = 0;
        let mut count = width;
        while first < width {
            let range = first..width.min(first + count);
            if count < width {
                self.relist(columns_between(range.start, range.end), 0, probe);
            }
            if self.drawsegs.list.fits() || count == 1 {
                self.paint_range(range, probe);
                first += count;
            } else {
                count /= 2;
            }
        }
    }

    #[inline(always)]
    fn region(&self, columns: Range<usize>) -> Region {
        let first_ray = self.view.transform.first_ray;
        let rays = first_ray + columns.start..first_ray + columns.end;
        Region { rays, deepest: self.drawsegs.list.deepest }
    }

    /// Traverses the tree again, to fill the page with these columns' drawsegs from index `first`.
    pub fn relist(&mut self, columns: ColumnMask, first: usize, probe: &mut impl Probe) {
        self.drawsegs.list.first = first;
        self.view.draw_walls(columns, None, &mut self.drawsegs, probe);
    }

    /// Draws some columns. Unless their drawsegs all fit in the page, there is only one column.
    #[inline(always)]
    fn paint_range(&mut self, range: Range<usize>, probe: &mut impl Probe) {
        let columns = columns_between(range.start, range.end);
        let region = self.region(range);
        let mut remaining = self.drawsegs.list.count;
        let mut previous = None;
        loop {
            let (count, has_more) = self.vissprites.sort_batch(self.view, &region, previous, probe);
            for index in 0..count {
                let vissprite = self.vissprites.get(index);
                self.paint_vissprite(&vissprite, columns, &mut remaining, probe);
                previous = Some(vissprite);
            }
            if !has_more {
                break;
            }
        }
        if self.drawsegs.list.fits() {
            self.paint_midtextures(columns, i32::MIN, probe);
        } else if self.drawsegs.list.has_masked {
            self.drop_behind(columns, &mut remaining, i32::MIN, probe);
        }
    }

    /// Draws the midtextures behind an entity, and then the entity. `remaining` is for `paging`.
    #[inline(always)]
    fn paint_vissprite(
        &mut self,
        vissprite: &Vissprite,
        range: ColumnMask,
        remaining: &mut usize,
        probe: &mut impl Probe,
    ) {
        let view = self.view;
        let sprites = view.sprites(vissprite, probe);
        let columns_of = |index: usize| sprites[index].as_ref().map_or(0, |sprite| sprite.columns);
        let mut columns = range & (columns_of(0) | columns_of(1));
        if columns == 0 {
            return;
        }
        let mut clip = view.whole_view;
        if self.drawsegs.list.fits() {
            columns = self.clip_sprite(vissprite, columns, &mut clip, probe);
            self.paint_midtextures(columns, vissprite.depth, probe);
        } else {
            self.drop_behind(range, remaining, vissprite.depth, probe);
            columns = self.clip_by_pages(vissprite, range, *remaining, &mut clip, probe);
        }
        for sprite in sprites.iter().flatten().filter(|sprite| sprite.columns & columns != 0) {
            view.paint_sprite(self.strip, sprite, columns, &clip, probe);
        }
    }

    /// Narrows `clip` by the drawsegs that hide an entity. Returns those of `columns` that are left.
    #[inline(always)]
    fn clip_sprite(
        &mut self,
        vissprite: &Vissprite,
        mut columns: ColumnMask,
        clip: &mut ClipRanges,
        probe: &mut impl Probe,
    ) -> ColumnMask {
        // Clip ranges only narrow, so in each column the furthest drawseg that clips an end decides it.
        let mut unclipped_tops = columns;
        let mut unclipped_bottoms = columns;
        for entry in self.drawsegs.list.held().iter().rev() {
            probe.count(Work::Scan, 1);
            let drawseg = &entry.drawseg;
            if drawseg.columns & columns == 0 || drawseg.depths[0] >= vissprite.depth {
                continue;
            }
            let hidden = self.view.hidden_by(drawseg, columns, vissprite, probe);
            columns &= !(hidden & drawseg.closed);
            if columns == 0 {
                break;
            }
            let hidden = hidden & columns;
            if drawseg.flags & Drawseg::CLIPS_TOP != 0 {
                copy_rows(&mut clip.tops, &entry.clip.tops, hidden & unclipped_tops, probe);
                unclipped_tops &= !hidden;
            }
            if drawseg.flags & Drawseg::CLIPS_BOTTOM != 0 {
                copy_rows(
                    &mut clip.bottoms,
                    &entry.clip.bottoms,
                    hidden & unclipped_bottoms,
                    probe,
                );
                unclipped_bottoms &= !hidden;
            }
        }
        columns
    }

    /// Draws the midtextures in `columns` that are not drawn yet, from the back. In each column it
    /// stops at the first that is nearer than `depth`.
    #[inline(never)]
    fn paint_midtextures(&mut self, mut columns: ColumnMask, depth: i32, probe: &mut impl Probe) {
        if !self.drawsegs.list.has_masked || columns == 0 {
            return;
        }
        for entry in self.drawsegs.list.held().iter_mut().rev() {
            probe.count(Work::Scan, 1);
            let waiting = entry.drawseg.unpainted & columns;
            if waiting != 0 {
                columns &= !self.view.nearer_columns(&entry.drawseg, waiting, depth, probe);
                entry.drawseg.unpainted &= !columns;
                self.view.paint_midtexture(
                    (self.strip, self.drawsegs.covered),
                    entry,
                    waiting & columns,
                    probe,
                );
            }
        }
    }
}

#[inline(always)]
fn copy_rows<const N: usize>(
    to: &mut [u8; N],
    from: &[u8; N],
    columns: ColumnMask,
    probe: &mut impl Probe,
) {
    probe.count(Work::Scan, columns.count_ones() as usize);
    each_column(columns).for_each(|column| to[column] = from[column]);
}

impl ViewState<'_> {
    fn line_of(&self, drawseg: &Drawseg) -> &Line {
        &self.sectors.sector_map.lines[usize::from(drawseg.line)]
    }

    #[inline(never)]
    fn project_drawseg(&self, drawseg: &Drawseg) -> Option<ProjectedSeg> {
        ProjectedSeg::new(&self.transform, self.line_of(drawseg), drawseg.is_back != 0)
    }

    /// Those of `columns` in which a drawseg is nearer than `depth`.
    #[inline(never)]
    pub(super) fn nearer_columns(
        &self,
        drawseg: &Drawseg,
        columns: ColumnMask,
        depth: i32,
        probe: &mut impl Probe,
    ) -> ColumnMask {
        if drawseg.depths[1] < depth {
            return columns;
        }
        if drawseg.depths[0] >= depth {
            return 0;
        }
        probe.count(Work::Seg, 1);
        self.project_drawseg(drawseg)
            .map_or(0, |projected| projected.nearer_columns(columns, depth))
    }

    /// Those of `columns` in which a drawseg is in front of an entity. If the entity is on the eye's
    /// side of the line, the line hides it only when both its ends are nearer.
    #[inline(never)]
    pub(super) fn hidden_by(
        &self,
        drawseg: &Drawseg,
        columns: ColumnMask,
        vissprite: &Vissprite,
        probe: &mut impl Probe,
    ) -> ColumnMask {
        probe.count(Work::Scan, 1);
        let columns = columns & drawseg.columns;
        if drawseg.depths[1] < vissprite.depth {
            return columns;
        }
        probe.count(Work::Partition, 1);
        let line = self.line_of(drawseg);
        let position = self.entities[usize::from(vissprite.entity)].position;
        let is_behind = is_in_front(position, line.start, line.end) == (drawseg.is_back != 0);
        if is_behind { self.nearer_columns(drawseg, columns, vissprite.depth, probe) } else { 0 }
    }

    /// Draws a drawseg's masked midtexture in some of its columns.
    #[inline(never)]
    pub(super) fn paint_midtexture(
        &self,
        (strip, covered): (&mut Strip, &mut WallColumns),
        entry: &ClippedDrawseg,
        columns: ColumnMask,
        probe: &mut impl Probe,
    ) {
        let drawseg = &entry.drawseg;
        let columns = columns & !drawseg.closed;
        if columns == 0 {
            return;
        }
        let line = self.line_of(drawseg);
        let is_back = drawseg.is_back != 0;
        let side = &line.sides[usize::from(is_back)];
        let Some(image) = self.image(self.tile_on(drawseg.line, is_back, side.middle)) else {
            return;
        };
        let Some(projected) = self.project_drawseg(drawseg) else { return };
        probe.count(Work::Drawseg, 1);
        let front = &self.sectors.sector_states[usize::from(line.sides[0].sector)];
        let back = &self.sectors.sector_states[usize::from(line.sides[1].sector)];
        let mut top = match line.flags & Line::LOWER_UNPEGGED {
            0 => front.ceiling.min(back.ceiling),
            _ => front.floor.max(back.floor) + image.world_height(),
        } + UNIT * i32::from(side.offset[1]);
        if let Some([_, rows]) = self.wall_scroll(line, is_back) {
            top = (top + Cells::saturating_from_num(rows >> 6).clamp(-FARTHEST, FARTHEST))
                .clamp(-FARTHEST, FARTHEST);
        }

        // It has the rows that its bottom edge passes over, after its top edge.
        let scale = projected.scale(&self.transform);
        let mut clip = Clip::new(entry.clip, columns, self.rows);

        for height in [top, top - image.world_height()] {
            covered.take();
            for (first, end) in runs(columns) {
                self.cover_to::<TOP>((&scale, height), first..end, &mut clip, covered, probe);
            }
        }
        let columns = covered.take();
        self.map_columns((line, is_back), (&projected, &scale), &image, columns, probe);
        let eye_offset = self.transform.texels_up_to(top);
        self.paint_masked(
            strip,
            &WallTexture { image, eye_offset, shades: self.shades },
            columns,
            probe,
        );
    }
}
