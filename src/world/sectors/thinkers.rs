//! A sector map's tic. The sectors that have a mover or a light effect are linked in a list, in the
//! order of their numbers (Doom's thinkers), so that a tic does not look at the others.

use super::movers::Mover;
use super::{Sectors, ends_doom_tic};
use crate::pack::records::NOTHING;
use crate::probe::{Probe, Work};

impl Sectors<'_> {
    /// Moves the map on by one tic.
    pub fn tic(&mut self, tic: u32, probe: &mut impl Probe) {
        self.run_timers(tic, probe);
        let (is_doom, mut has_mover_ended) = (self.is_doom(), false);
        let mut sector = usize::from(self.first_thinker);
        while sector < self.sector_states.len() {
            probe.count(Work::Turn, 1);
            has_mover_ended |= self.run_mover(sector, sector, tic, probe);
            let second = self.mover_of(sector, true);
            if second != sector {
                has_mover_ended |= self.run_mover(sector, second, tic, probe);
            }
            self.sector_states[sector].animate_light(tic, sector, is_doom);
            sector = self.movers[sector].next_thinker.into();
        }
        if has_mover_ended {
            self.link_thinkers();
        }
        if self.is_boom() && ends_doom_tic(tic) {
            self.drive_scrollers(probe);
        }
        if !self.is_doom() || ends_doom_tic(tic) {
            self.apply_gravity(probe);
        }
        self.frozen_tics = self.frozen_tics.saturating_sub(1);
    }

    /// Says whether the mover has just ended.
    #[inline(always)]
    fn run_mover(&mut self, sector: usize, mover: usize, tic: u32, probe: &mut impl Probe) -> bool {
        let is_running = !self.movers[mover].is_idle() && !self.movers[mover].has(Mover::HALTED);
        if is_running {
            self.advance(sector, mover, tic, probe);
        }
        is_running && self.movers[mover].is_idle()
    }

    /// Makes the list anew. Whatever starts a mover or a light effect must call it.
    #[inline(never)]
    pub(super) fn link_thinkers(&mut self) {
        self.first_thinker = NOTHING;
        for sector in (0..self.sector_states.len()).rev() {
            if !self.is_still(sector) || !self.sector_states[sector].has_steady_light() {
                self.movers[sector].next_thinker =
                    core::mem::replace(&mut self.first_thinker, sector as u16);
            }
        }
    }
}
