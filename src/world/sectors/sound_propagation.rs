//! Sound propagation: a flood fill from sector to sector, which measures the distance in cells.
//!
//! A noise passes through every opening, however narrow, and goes straight across each sector.
//! Mappers rely on that to wake monsters in hidden rooms through thin tunnels. One that *carries*,
//! as a shot does in Doom, loses nothing with distance: only a shut door stops it, or the second
//! line that blocks sound.

use bytemuck::{Pod, Zeroable};

use super::Sectors;
use super::geometry::Bounds;
use crate::math::{Cells, Point};
use crate::pack::records::{Line, NOTHING, Trigger};
use crate::probe::{Probe, Work};

/// Where a noise came into a sector, and how many cells it had travelled by then.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct NoiseEntry {
    entry: Point,
    distance: Cells,
    /// The next sector in the queue, while `is_queued` is not zero.
    next: u16,
    is_queued: u16,
}

impl Sectors<'_> {
    /// Spreads a noise for `range` cells. A shut door counts as `muffling` cells more. `entries`
    /// has one for each sector.
    pub fn spread_noise(
        &self,
        entries: &mut [NoiseEntry],
        source: Point,
        range: u8,
        muffling: u8,
        probe: &mut impl Probe,
    ) {
        self.flood(entries, source, Cells::from_num(range), probe, |line, entry| {
            let lost = Cells::from_num(if self.muffles(line)? { muffling } else { 0 });
            let exit = Bounds::between(line.start, line.end).nearest(entry);
            Some((exit, entry.spacing(exit) + lost))
        });
    }

    /// From a line and where a noise came into its sector, `pass` gives where the noise goes through
    /// the line and how much further that is, if it does.
    fn flood(
        &self,
        entries: &mut [NoiseEntry],
        source: Point,
        range: Cells,
        probe: &mut impl Probe,
        pass: impl Fn(&Line, Point) -> Option<(Point, Cells)>,
    ) {
        probe.count(Work::Scan, entries.len());
        let silence =
            NoiseEntry { entry: source, distance: Cells::MAX, next: NOTHING, is_queued: 0 };
        entries.fill(silence);
        let mut sector = self.find_sector(source, probe);
        let mut last = sector;
        entries[sector] = NoiseEntry { distance: Cells::ZERO, is_queued: 1, ..silence };
        while let Some(&NoiseEntry { entry, distance, .. }) = entries.get(sector) {
            for (line, other) in self.neighbours(sector) {
                probe.count(Work::FloodCell, 1);
                let Some((exit, further)) = pass(line, entry) else { continue };
                let distance = distance + further;
                let entered = &mut entries[other];
                // Only a whole cell's gain counts, which bounds how often a sector is queued.
                if distance > range || distance + Cells::ONE > entered.distance {
                    continue;
                }
                entered.entry = exit;
                entered.distance = distance;
                if core::mem::replace(&mut entered.is_queued, 1) == 0 {
                    (entries[last].next, last) = (other as u16, other);
                }
            }
            entries[sector].is_queued = 0;
            sector = core::mem::replace(&mut entries[sector].next, NOTHING).into();
        }
    }

    /// Spreads a noise that carries. Its distance anywhere is the count of lines that muffled it.
    pub fn spread_carrying_noise(
        &self,
        entries: &mut [NoiseEntry],
        source: Point,
        probe: &mut impl Probe,
    ) {
        self.flood(entries, source, Cells::ONE, probe, |line, entry| {
            let lost = Cells::from_num(line.flags & Line::MUFFLES != 0);
            (!self.is_shut(line)).then_some((entry, lost))
        });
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

    /// Whether a noise has come into the sector of a point.
    pub fn is_reached(&self, entries: &[NoiseEntry], point: Point, probe: &mut impl Probe) -> bool {
        entries[self.find_sector(point, probe)].distance != Cells::MAX
    }

    /// How many cells a noise travelled to reach a point, if it did.
    pub fn noise_distance(
        &self,
        entries: &[NoiseEntry],
        point: Point,
        probe: &mut impl Probe,
    ) -> Option<u8> {
        let entered = &entries[self.find_sector(point, probe)];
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
        let sectors = Sectors::new(map, 0, &mut arena());
        let distances = |range| {
            let mut entries = [NoiseEntry::zeroed(); 5];
            sectors.spread_noise(&mut entries, at(1.0, 1.0), range, 0, &mut ());
            [3.0, 5.0, 9.0].map(|x| sectors.noise_distance(&entries, at(x, 1.0), &mut ()))
        };
        assert_eq!(distances(20), [Some(2), Some(4), None]);
        assert_eq!(distances(2), [Some(2), None, None]);
    }
}
