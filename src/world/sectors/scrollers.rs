//! Boom's scrollers, which move textures and drive conveyors.
//!
//! A scroller has moved by its speed times its *travel*. That is the time for most. For one with a
//! control sector, it is how far that sector's floor and ceiling have moved, or the sum of that over
//! time if it accelerates.

use bytemuck::{Pod, Zeroable};
use fixed::types::{I16F16, I24F8};

use super::Sectors;
use crate::codec::fields;
use crate::math::Cells;
use crate::pack::records::{Momentum, NOTHING, Scroller, UNIT};
use crate::probe::{Probe, Work};

/// Texels that a texture has moved by, rightward and downward. They wrap.
pub(crate) type Scroll = [I24F8; 2];

/// The state of a scroller that has a control. A Doom tic of time counts as a unit.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Drive {
    travel: Cells,
    /// What the last Doom tic added to that.
    rate: Cells,
}

fields!(Drive: travel, rate);

impl Sectors<'_> {
    /// It is called once in a Doom tic.
    pub(super) fn drive_scrollers(&mut self, probe: &mut impl Probe) {
        probe.count(Work::Scan, self.drives.len());
        for (scroller, drive) in self.sector_map.scrollers.iter().zip(&mut *self.drives) {
            let control = usize::from(scroller.control);
            let Some(now) = self.sector_states.get(control) else { continue };
            let start = &self.sector_map.sectors[control];
            let moved = now.floor + now.ceiling - start.floor - start.ceiling;
            let accelerates = scroller.flags & Scroller::ACCELERATES != 0;
            drive.rate = if accelerates { moved } else { moved.wrapping_sub(drive.travel) };
            drive.travel = drive.travel.wrapping_add(drive.rate);
        }
    }

    /// For the run of scrollers from `first`, the sum of each one's speed times an amount, with 26
    /// bits of fraction. Those with no control take the amount `steady`.
    fn sum_scrollers(&self, first: u16, steady: Cells, amount: fn(&Drive) -> Cells) -> [i64; 2] {
        let mut sum = [0_i64; 2];
        let scrollers = self.sector_map.scrollers.iter().zip(&*self.drives);
        for (scroller, drive) in scrollers.skip(first.into()) {
            let amount = if scroller.control == NOTHING { steady } else { amount(drive) };
            for (sum, speed) in sum.iter_mut().zip(scroller.speed) {
                *sum = sum.wrapping_add(i64::from(speed.to_bits()) * i64::from(amount.to_bits()));
            }
            if scroller.flags & Scroller::CONTINUES == 0 {
                break;
            }
        }
        sum
    }

    /// How far the texture of a scroller has moved at a tic. The scroller may be [`NOTHING`].
    #[inline(never)]
    pub fn scroll(&self, scroller: u16, tic: u32) -> Scroll {
        let time = (UNIT / 2).wrapping_mul_int(tic.cast_signed());
        let sum = self.sum_scrollers(scroller, time, |drive| drive.travel);
        sum.map(|part| I24F8::from_bits((part >> 18) as i32))
    }

    /// What a conveyor adds to momentum in this Doom tic.
    pub(super) fn conveyor_push(&self, scroller: u16) -> Momentum {
        let sum = self.sum_scrollers(scroller, UNIT, |drive| drive.rate);
        sum.map(|part| I16F16::from_bits((part >> 10).clamp(-1 << 30, 1 << 30) as i32))
    }
}
