//! Sound propagation: a flood fill from sector to sector, which measures the distance in cells.
//!
//! A noise passes through every opening, however narrow, and goes straight across each sector.
//! Mappers rely on that to wake monsters in hidden rooms through thin tunnels.

use bytemuck::{Pod, Zeroable};

use super::Sectors;
use super::geometry::Bounds;
use crate::math::{Cells, Point};
use crate::pack::records::{Line, NOTHING, Trigger};

/// Where a noise came into a sector, and how many cells it had travelled by then.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct NoiseEntry {
    entry: Point,
    distance: Cells,
    /// The next sector in the queue, while `is_queued` is not zero.
    next: u16,
    is_queued: u16,
}

impl Sectors<'_> {
    /// Spreads a noise for `range` cells. A shut door counts as `muffling` cells more. Returns how
    /// many lines it tried.
    pub fn spread_noise(&mut self, source: Point, range: u8, muffling: u8) -> usize {
        let silence =
            NoiseEntry { entry: source, distance: Cells::MAX, next: NOTHING, is_queued: 0 };
        self.noise_entries.fill(silence);
        let mut sector = self.sector_at(source);
        let mut tried = 0;
        let mut last = sector;
        self.noise_entries[sector] = NoiseEntry { distance: Cells::ZERO, is_queued: 1, ..silence };
        while let Some(&NoiseEntry { entry, distance, .. }) = self.noise_entries.get(sector) {
            for (line, other) in self.neighbours(sector) {
                tried += 1;
                let Some(is_muffled) = self.muffles(line) else { continue };
                let exit = Bounds::between(line.start, line.end).nearest(entry);
                let lost = Cells::from_num(if is_muffled { muffling } else { 0 });
                let distance = distance + entry.spacing(exit) + lost;
                let entered = &mut self.noise_entries[other];
                // Only a whole cell's gain counts, which bounds how often a sector is queued.
                if distance > range || distance + Cells::ONE > entered.distance {
                    continue;
                }
                entered.entry = exit;
                entered.distance = distance;
                if core::mem::replace(&mut entered.is_queued, 1) == 0 {
                    (self.noise_entries[last].next, last) = (other as u16, other);
                }
            }
            self.noise_entries[sector].is_queued = 0;
            sector = core::mem::replace(&mut self.noise_entries[sector].next, NOTHING).into();
        }
        tried
    }

    /// Whether a line muffles a noise, if it lets it through at all.
    fn muffles(&self, line: &Line) -> Option<bool> {
        if self.is_shut(line) {
            return self
                .action_of(line)
                .filter(|action| action.trigger == Trigger::USE)
                .map(|_| true);
        }
        Some(line.flags & Line::MUFFLES != 0)
    }

    /// How many cells the last noise travelled to reach a point, if it did.
    pub fn noise_distance(&self, point: Point) -> Option<u8> {
        let entered = &self.noise_entries[self.sector_at(point)];
        entered.distance.checked_add(entered.entry.spacing(point))?.checked_to_num()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::fixtures::{arena, at, corridor};

    #[test]
    fn a_noise_passes_the_thinnest_opening_but_no_wall_and_not_beyond_its_range() {
        #[rustfmt::skip]
let map = corridor(&[
    ".#.#.",
    "...#.",
]);
        let mut sectors = Sectors::new(map, 0, &mut arena());
        let mut distances = |range| {
            sectors.spread_noise(at(1.0, 1.0), range, 0);
            [3.0, 5.0, 9.0].map(|x| sectors.noise_distance(at(x, 1.0)))
        };
        assert_eq!(distances(20), [Some(2), Some(4), None]);
        assert_eq!(distances(2), [Some(2), None, None]);
    }
}
