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

use core::ops::Range;

use super::View;
use super::lens::Facing;
use super::pieces::{Cut, Piece, Pieces, Windows};
use super::planes::{Planes, Surface};
use super::profile::{Profile, Tier};
use super::walk::{Columns, Walk, each};
use crate::draw::strip::{STRIP_WIDTH, Strip};
use crate::math::Cells;
use crate::pack::records::{Line, SKY, Seg};
use crate::probe::{Note, Probe, Work};

/// Where a strip's walls and planes go. A walk that only lists pieces has none.
pub(super) struct Easel<'e> {
    pub strip: &'e mut Strip,
    pub ceilings: Planes<'e>,
    pub floors: Planes<'e>,
}

impl View<'_> {
    /// Walks the tree for some columns of a strip, and lists the pieces that matter to sprites.
    /// A small machine has one copy of this, and any other has a second that paints nothing.
    #[cfg_attr(feature = "only-sectors", inline(never))]
    #[cfg_attr(not(feature = "only-sectors"), inline(always))]
    pub(super) fn walk_walls(
        &self,
        first_ray: usize,
        columns: Columns,
        mut easel: Option<&mut Easel>,
        pieces: &mut Pieces,
        probe: &mut impl Probe,
    ) {
        let mut windows = self.rows.map(|row| [row as u8; STRIP_WIDTH]);
        let (waiting, mut list) = pieces.begin();
        probe.note(|| Note::Walk);
        let mut walk = Walk::new(&self.lens, &self.sectors.sector_map, first_ray, columns, waiting);
        while let Some((seg, columns)) = walk.next_seg(probe) {
            let line = &self.sectors.sector_map.lines[usize::from(seg.line)];
            probe.count(Work::Multiply32, 16);
            probe.count(Work::Divide32, 1);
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
            let [top, bottom] = windows.each_ref().map(|cut| usize::from(cut[column]));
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
        // Columns between these that are closed already have no rows, so nothing happens in them.
        let span = columns.trailing_zeros() as usize..columns.ilog2() as usize + 1;
        let mut cut = |height: Option<Cells>, limits: [&Cut; 2], rows: &mut Cut| {
            let Some(height) = height else { return };
            probe.count(Work::Multiply32, 10);
            probe.count(Work::Scan, span.len());
            facing.cut(&self.lens, facing.edge(&self.lens, height), span.clone(), limits, rows);
        };
        // The boundaries of the diagram.
        let [first, end] = *windows;
        let (mut high, mut low) = (first, end);
        cut(profile.ceiling.map(|plane| plane.height), [&first, &end], &mut high);
        cut(profile.floor.map(|plane| plane.height), [&high, &end], &mut low);
        let [top, bottom] = windows;
        (*top, *bottom) = (high, low);
        match profile.upper.map(|(_, foot)| foot) {
            foot @ Some(_) if foot == profile.floor.map(|plane| plane.height) => {
                top[span.clone()].copy_from_slice(&low[span.clone()]);
            }
            foot => cut(foot, [&high, &low], top),
        }
        cut(profile.lower.map(|(_, head)| head), [top, &low], bottom);

        if let Some(Easel { strip, ceilings, floors }) = easel {
            for (surface, planes, band) in [
                (profile.ceiling, ceilings, [&first, &high]),
                (profile.floor, floors, [&low, &end]),
            ] {
                match surface.filter(|_| band[0] != band[1]) {
                    Some(Surface { tile: SKY, .. }) => {
                        for (column, rows) in runs(band, &span) {
                            self.paint_sky(strip, (first_ray + column, column), rows, probe);
                        }
                    }
                    Some(surface) => {
                        probe.count(Work::Scan, 2 * span.len());
                        let plane = planes.find(surface, self, first_ray, strip, probe);
                        planes.mark(plane, band, span.clone());
                    }
                    None => {}
                }
            }
            for (tier, band) in
                [(&profile.upper, [&high, &*top]), (&profile.lower, [&*bottom, &low])]
            {
                let Some((Tier { picture, down }, _)) =
                    tier.as_ref().filter(|_| band[0] != band[1])
                else {
                    continue;
                };
                let coat = self.coat(line, seg.side != 0, facing);
                for (column, rows) in runs(band, &span) {
                    coat.run(self, column, rows, picture, *down, probe).paint(
                        self.brush,
                        strip,
                        picture.height,
                        probe,
                    );
                }
            }
            if profile.is_shut && top[span.clone()] != bottom[span.clone()] {
                runs([top, bottom], &span)
                    .for_each(|(column, rows)| self.paint_void(strip, column, rows, probe));
            }
        }
        if profile.is_shut {
            top[span.clone()].copy_from_slice(&bottom[span]);
            return columns;
        }
        let pairs = top[span.clone()].iter().zip(&bottom[span.clone()]).rev();
        columns
            & pairs.fold(0, |closed, (top, bottom)| closed << 1 | Columns::from(top == bottom))
                << span.start
    }
}

/// Each of some columns that has rows between two cuts, with those rows.
#[inline(always)]
fn runs<'c>(
    [top, bottom]: [&'c Cut; 2],
    span: &Range<usize>,
) -> impl Iterator<Item = (usize, Range<usize>)> + use<'c> {
    let rows = top[span.clone()]
        .iter()
        .zip(&bottom[span.clone()])
        .map(|(&top, &bottom)| top.into()..bottom.into());
    span.clone().zip(rows).filter(|(_, rows): &(_, Range<usize>)| !rows.is_empty())
}
