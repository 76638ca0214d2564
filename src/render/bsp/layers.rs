//! What can be seen through: sprites and masked walls. They go over the strip's walls from back to
//! front, each cut to the windows that the pieces in front of it left.

use super::View;
use super::lens::Facing;
use super::pieces::{Entry, Piece, Pieces, Windows};
use super::sightings::Sighting;
use super::walk::{Columns, between, each};
use crate::draw::strip::{STRIP_WIDTH, Strip};
use crate::pack::records::{Line, UNIT};
use crate::probe::{Probe, Work};
use crate::world::sectors::is_in_front;

pub(super) struct Layers<'l, 'a> {
    pub view: &'l View<'a>,
    pub first_ray: usize,
    pub strip: &'l mut Strip,
    /// The first page of the whole strip's, to begin with.
    pub pieces: Pieces<'l>,
    pub sightings: Option<&'l [Sighting]>,
    pub queue: &'l mut [Sighting],
}

/// For each column, the number of the nearest piece whose masked wall has been painted there.
type Painted = [u32; STRIP_WIDTH];

impl Layers<'_, '_> {
    /// With too many pieces for the whole strip, it goes a narrower range at a time.
    pub fn paint(&mut self, width: usize, probe: &mut impl Probe) {
        let (mut first, mut count) = (0, width);
        while first < width {
            let columns = between(first, width.min(first + count));
            if count < width {
                self.list(columns, 0, probe);
            }
            if self.pieces.summary.count > self.pieces.page.len() && count > 1 {
                count /= 2;
            } else {
                self.paint_range(columns, probe);
                first += count;
            }
        }
    }

    #[inline(never)]
    fn list(&mut self, columns: Columns, first: usize, probe: &mut impl Probe) {
        self.pieces.first = first;
        self.view.walk_walls(self.first_ray, columns, None, &mut self.pieces, probe);
    }

    fn paint_range(&mut self, range: Columns, probe: &mut impl Probe) {
        let rays =
            [range.trailing_zeros(), range.ilog2()].map(|column| self.first_ray + column as usize);
        let (mut painted, mut after) = ([u32::MAX; STRIP_WIDTH], None);
        loop {
            let limits = (self.pieces.summary.deepest, after);
            let (length, is_last) =
                self.view.gather(self.sightings, rays, limits, self.queue, probe);
            for index in 0..length {
                let sighting = self.queue[index];
                self.paint_entity(&sighting, range, &mut painted, probe);
                after = Some(sighting.order());
            }
            if is_last {
                break;
            }
        }
        self.paint_masked(range, range, 0, &mut painted, probe);
    }

    /// Visits the pages of a range's pieces, from the farthest.
    #[inline(always)]
    fn each_page<P: Probe>(
        &mut self,
        range: Columns,
        probe: &mut P,
        mut visit: impl FnMut(&mut Self, &mut P),
    ) {
        let size = self.pieces.page.len();
        let mut first = self.pieces.summary.count.next_multiple_of(size);
        while first > 0 {
            first -= size;
            if first != self.pieces.first {
                self.list(range, first, probe);
            }
            probe.count(Work::Scan, self.pieces.held().len());
            visit(self, probe);
        }
    }

    fn paint_entity(
        &mut self,
        sighting: &Sighting,
        range: Columns,
        painted: &mut Painted,
        probe: &mut impl Probe,
    ) {
        let (view, first_ray) = (self.view, self.first_ray);
        let sprites = view.sprites(sighting, first_ray, probe);
        let mut columns =
            range & sprites.iter().flatten().fold(0, |all, sprite| all | sprite.columns);
        let mut windows = view.rows.map(|row| [row as u8; STRIP_WIDTH]);
        self.each_page(range, probe, |layers, _| {
            for entry in layers.pieces.held().iter().rev() {
                if (entry.piece.columns & columns != 0)
                    & (entry.piece.depths[0] < sighting.coarse_depth)
                {
                    let hidden = view.hidden_by(&entry.piece, first_ray, sighting) & columns;
                    columns &= !(hidden & entry.piece.closed);
                    limit(&mut windows, hidden & columns, entry);
                }
            }
        });
        if columns != 0 {
            self.paint_masked(range, columns, sighting.depth(), painted, probe);
            for sprite in sprites.iter().flatten() {
                view.paint_sprite(self.strip, sprite, columns, &windows, probe);
            }
        }
    }

    /// Paints what is left of the masked walls in some columns, up to the first nearer than `depth`.
    fn paint_masked(
        &mut self,
        range: Columns,
        mut columns: Columns,
        depth: i64,
        painted: &mut Painted,
        probe: &mut impl Probe,
    ) {
        if !self.pieces.summary.has_masked {
            return;
        }
        self.each_page(range, probe, |layers, probe| {
            let Self { view, first_ray, strip, pieces, .. } = layers;
            for (index, entry) in pieces.held().iter().enumerate().rev() {
                let (piece, number) = (&entry.piece, (pieces.first + index) as u32);
                if piece.flags & Piece::MASKED == 0 || piece.columns & columns == 0 {
                    continue;
                }
                let Some(facing) = view.facing_of(piece, *first_ray) else { continue };
                let mut due = 0;
                for column in
                    each(piece.columns & columns).filter(|&column| number < painted[column])
                {
                    match facing.is_nearer(column, depth) {
                        true => columns &= !(1 << column),
                        false => due |= 1 << column,
                    }
                }
                each(due).for_each(|column| painted[column] = number);
                view.paint_masked_wall(strip, entry, &facing, due & !piece.closed, probe);
            }
        });
    }
}

fn limit(windows: &mut Windows, columns: Columns, entry: &Entry) {
    let has = |flag| entry.piece.flags & flag != 0;
    for column in each(columns) {
        let [top, bottom] = windows.each_mut().map(|cut| &mut cut[column]);
        let [high, low] = entry.windows.each_ref().map(|cut| cut[column]);
        *top = if has(Piece::LIMITS_TOP) { high.max(*top) } else { *top };
        *bottom = if has(Piece::LIMITS_BOTTOM) { low.min(*bottom) } else { *bottom };
    }
}

impl View<'_> {
    fn line_of(&self, piece: &Piece) -> &Line {
        &self.sectors.sector_map.lines[usize::from(piece.line)]
    }

    fn facing_of(&self, piece: &Piece, first_ray: usize) -> Option<Facing> {
        Facing::new(&self.lens, first_ray, self.line_of(piece), piece.is_back != 0)
    }

    /// The columns in which a piece is in front of an entity. An entity on the eye's side of a wall
    /// that runs past it is not sliced by that wall.
    #[inline]
    fn hidden_by(&self, piece: &Piece, first_ray: usize, sighting: &Sighting) -> Columns {
        if piece.depths[1] < sighting.coarse_depth {
            return piece.columns;
        }
        let (line, position) =
            (self.line_of(piece), self.entities[usize::from(sighting.entity)].position);
        let is_behind = is_in_front(position, line.start, line.end) == (piece.is_back != 0);
        let Some(facing) = is_behind.then(|| self.facing_of(piece, first_ray)).flatten() else {
            return 0;
        };
        let nearer =
            each(piece.columns).filter(|&column| facing.is_nearer(column, sighting.depth()));
        nearer.fold(0, |hidden, column| hidden | 1 << column)
    }

    fn paint_masked_wall(
        &self,
        strip: &mut Strip,
        entry: &Entry,
        facing: &Facing,
        columns: Columns,
        probe: &mut impl Probe,
    ) {
        let (line, is_back) = (self.line_of(&entry.piece), entry.piece.is_back != 0);
        let side = &line.sides[usize::from(is_back)];
        let picture = self.picture_on(entry.piece.line, is_back, side.middle);
        let Some(picture) = picture.filter(|_| columns != 0) else { return };
        let [front, back] =
            line.sides.map(|side| &self.sectors.sector_states[usize::from(side.sector)]);
        let top = match line.flags & Line::LOWER_UNPEGGED {
            0 => front.ceiling.min(back.ceiling),
            _ => front.floor.max(back.floor) + picture.tallness(),
        } + UNIT * i32::from(side.offset[1]);
        let edges = [top, top - picture.tallness()].map(|height| facing.edge(&self.lens, height));
        let (coat, down) = (self.coat(line, is_back, facing), self.lens.texels_up_to(top));
        for column in each(columns) {
            let [high, low] = entry.windows.each_ref().map(|cut| i64::from(cut[column]));
            let [first, end] = edges.map(|edge| {
                edge.row(&self.lens, facing.across(column)).max(high).min(low) as usize
            });
            if first < end {
                coat.run(self, column, first..end, &picture, down, probe)
                    .paint_masked(strip, &picture, probe);
            }
        }
    }
}
