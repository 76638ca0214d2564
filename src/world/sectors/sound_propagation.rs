//! How far a noise has come. It goes from sector to sector through their openings, however narrow,
//! and straight across each. That is how mappers expect it to find the ambushes that they hide.

use bytemuck::{Pod, Zeroable};

use super::Sectors;
use super::geometry::Bounds;
use crate::math::{Cells, Point};
use crate::pack::records::{Line, NOTHING, Trigger};

/// Where a noise came into a sector.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Echo {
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
        let silence = Echo { entry: source, distance: Cells::MAX, next: NOTHING, is_queued: 0 };
        self.echoes.fill(silence);
        let (mut sector, mut tried) = (self.sector_at(source), 0);
        let mut last = sector;
        self.echoes[sector] = Echo { distance: Cells::ZERO, is_queued: 1, ..silence };
        while let Some(&Echo { entry, distance, .. }) = self.echoes.get(sector) {
            for (line, other) in self.neighbours(sector) {
                tried += 1;
                let Some(is_muffled) = self.muffles(line) else { continue };
                let exit = Bounds::between(line.start, line.end).nearest(entry);
                let lost = Cells::from_num(if is_muffled { muffling } else { 0 });
                let (distance, echo) =
                    (distance + entry.spacing(exit) + lost, &mut self.echoes[other]);
                // Only a whole cell's gain counts, which bounds how often a sector is queued.
                if distance > range || distance + Cells::ONE > echo.distance {
                    continue;
                }
                (echo.entry, echo.distance) = (exit, distance);
                if core::mem::replace(&mut echo.is_queued, 1) == 0 {
                    (self.echoes[last].next, last) = (other as u16, other);
                }
            }
            self.echoes[sector].is_queued = 0;
            sector = core::mem::replace(&mut self.echoes[sector].next, NOTHING).into();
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

    /// The cells that the last noise came to reach a point, if it did.
    pub fn noise_distance(&self, point: Point) -> Option<u8> {
        let echo = &self.echoes[self.sector_at(point)];
        echo.distance.checked_add(echo.entry.spacing(point))?.checked_to_num()
    }
}
