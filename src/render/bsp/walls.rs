//! Paints the segs that the walk comes to. Each column has a window of rows that are still unpainted,
//! which each seg narrows, so no pixel of a wall or a floor is painted twice.
//!
//! ```text
//!   ┄┄┄┄┄┄┄┄┄┄ the window's top
//!    ceiling
//!   ────────── the front's ceiling
//!    upper
//!   ────────── the back's ceiling     ┐ the window that is left
//!   ────────── the back's floor       ┘
//!    lower
//!   ────────── the front's floor
//!    floor
//!   ┄┄┄┄┄┄┄┄┄┄ the window's bottom
//! ```

use super::View;
use super::lens::{Edge, Facing};
use super::pieces::{Piece, Pieces, Windows};
use super::planes::{Plane, Planes};
use super::profile::{Profile, Tier};
use super::walk::{Columns, Walk, each};
use crate::pack::records::{Line, SKY, Seg};
use crate::probe::{Note, Probe, Work};
use crate::render::strip::{STRIP_WIDTH, Strip};

/// Where a strip's walls and planes go. A walk that only lists pieces has none.
pub(super) struct Easel<'e> {
    pub strip: &'e mut Strip,
    pub ceilings: Planes<'e>,
    pub floors: Planes<'e>,
}

impl View<'_> {
    /// Walks the tree for some columns of a strip, and lists the pieces that matter to sprites.
    #[inline(always)]
    pub(super) fn walk_walls(
        &self,
        first_ray: usize,
        columns: Columns,
        mut easel: Option<&mut Easel>,
        pieces: &mut Pieces,
        probe: &mut impl Probe,
    ) {
        let mut windows = [self.rows.map(|row| row as u8); STRIP_WIDTH];
        let (waiting, mut list) = pieces.begin();
        probe.note(|| Note::Walk);
        let mut walk = Walk::new(&self.lens, &self.sectors.terrain, first_ray, columns, waiting);
        while let Some((seg, columns)) = walk.next_seg(probe) {
            let line = &self.sectors.terrain.lines[usize::from(seg.line)];
            probe.count(Work::Multiply32, 14);
            let Some(facing) = Facing::new(&self.lens, first_ray, line, seg.side != 0) else {
                continue;
            };
            let Some(profile) = self.profile(seg, line) else { continue };
            let closed = self.narrow(
                (seg, line, &facing),
                &profile,
                (first_ray, columns),
                &mut windows,
                easel.as_deref_mut(),
                probe,
            );
            if closed != 0 || profile.flags != 0 {
                list.push(
                    Piece::new(&self.lens, seg, line, [columns, closed], profile.flags),
                    &windows,
                );
            }
            walk.close(closed);
        }
        if walk.open != 0 {
            list.see_forever();
        }
        for column in each(walk.open) {
            let [top, bottom] = windows[column].map(usize::from);
            easel
                .iter_mut()
                .for_each(|easel| self.paint_void(easel.strip, column, top..bottom, probe));
        }
    }

    /// Paints a seg in some columns and narrows their windows. Returns those that it closes.
    #[inline(always)]
    fn narrow(
        &self,
        (seg, line, facing): (&Seg, &Line, &Facing),
        profile: &Profile,
        (first_ray, columns): (usize, Columns),
        windows: &mut Windows,
        easel: Option<&mut Easel>,
        probe: &mut impl Probe,
    ) -> Columns {
        probe.count(Work::Divide32, 4);
        let lens = &self.lens;
        let edge = |height| facing.edge(lens, height);
        let [ceiling, floor] =
            [profile.ceiling, profile.floor].map(|plane| plane.map(|plane| edge(plane.height)));
        let [upper, lower] =
            [profile.upper, profile.lower].map(|tier| tier.map(|(_, end)| edge(end)));

        // For each column, the six boundaries of the diagram.
        let mut cuts = [[0_u8; 6]; STRIP_WIDTH];
        let (mut closed, mut shows) = (0, [0; 4]);
        for column in each(columns) {
            probe.count(Work::Multiply32, 3);
            let across = facing.across(column);
            let cut = |edge: Option<Edge>, unmoved: u8, top: u8, bottom: u8| {
                edge.map_or(unmoved, |edge| {
                    edge.row(lens, across).max(top.into()).min(bottom.into()) as u8
                })
            };
            let [first, end] = windows[column];
            let high = cut(ceiling, first, first, end);
            let low = cut(floor, end, high, end);
            let top = cut(upper, high, high, low);
            let bottom = cut(lower, low, top, low);
            (cuts[column], windows[column]) = ([first, high, top, bottom, low, end], [top, bottom]);
            closed |= Columns::from(top == bottom) << column;
            for (shows, is_shown) in
                shows.iter_mut().zip([first < high, high < top, bottom < low, low < end])
            {
                *shows |= Columns::from(is_shown) << column;
            }
        }
        let void = if profile.is_shut { columns & !closed } else { 0 };
        let Some(Easel { strip, ceilings, floors }) = easel else { return closed | void };
        let rows = |column: usize, band: usize| {
            usize::from(cuts[column][band])..usize::from(cuts[column][band + 1])
        };

        for (surface, planes, shows, band) in
            [(profile.ceiling, ceilings, shows[0], 0), (profile.floor, floors, shows[3], 4)]
        {
            let Some(surface) = surface.filter(|_| shows != 0) else { continue };
            if surface.tile == SKY {
                each(shows).for_each(|column| {
                    self.paint_sky(strip, (first_ray + column, column), rows(column, band), probe);
                });
            } else {
                let plane: &mut Plane = planes.find(surface, self, first_ray, strip, probe);
                probe.count(Work::Scan, 2 * shows.count_ones() as usize);
                each(shows).for_each(|column| {
                    plane.mark(column, rows(column, band).start, rows(column, band).end);
                });
            }
        }
        for (tier, shows, band) in [(profile.upper, shows[1], 1), (profile.lower, shows[2], 3)] {
            if let Some((Tier { picture, down }, _)) = tier.filter(|_| shows != 0) {
                let coat = self.coat(line, seg.side != 0, facing);
                for column in each(shows) {
                    coat.run(self, column, rows(column, band), &picture, down, probe).paint(
                        self.brush,
                        strip,
                        picture.height,
                        probe,
                    );
                }
            }
        }
        each(void).for_each(|column| self.paint_void(strip, column, rows(column, 2), probe));
        closed | void
    }
}
