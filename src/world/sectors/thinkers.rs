//! A sector map's tic. The sectors that have a mover or a light effect are linked in a list, in the
//! order of their numbers (Doom's thinkers), so that a tic does not look at the others.

use super::Sectors;
use crate::pack::records::NOTHING;
use crate::probe::{Probe, Work};

impl Sectors<'_> {
    /// Moves the map on by one tic.
    pub fn tic(&mut self, tic: u32, probe: &mut impl Probe) {
        self.run_timers(tic, probe);
        let mut has_mover_ended = false;
        let mut sector = usize::from(self.first_thinker);
        while let Some(mover) = self.movers.get(sector) {
            probe.count(Work::Turn, 1);
            let next = mover.next_thinker;
            if !mover.is_idle() && mover.is_halted == 0 {
                self.advance(sector, probe);
                has_mover_ended |= self.movers[sector].is_idle();
            }
            self.sector_states[sector].animate_light(tic, sector);
            sector = next.into();
        }
        if has_mover_ended {
            self.link_thinkers();
        }
        self.apply_gravity(probe);
    }

    /// Makes the list anew. Whatever starts a mover or a light effect must call it.
    #[inline(never)]
    pub(super) fn link_thinkers(&mut self) {
        self.first_thinker = NOTHING;
        for (sector, mover) in self.movers.iter_mut().enumerate().rev() {
            if !mover.is_idle() || !self.sector_states[sector].has_steady_light() {
                mover.next_thinker = core::mem::replace(&mut self.first_thinker, sector as u16);
            }
        }
    }
}
