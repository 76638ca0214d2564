//! Finds the entities that may show in some columns, and sorts them from back to front.

use bytemuck::{Pod, Zeroable};

use super::View;
use super::lens::{DEPTH_BITS, TEXEL_SHIFT};
use crate::math::Ratio;
use crate::pack::records::TEXTURE_SIZE;
use crate::probe::{Probe, Work};
use crate::render::entity::enqueue;

/// Four units.
const NEAREST: i64 = 1 << (DEPTH_BITS - 4);
/// A sighting's lengths have this many bits less than a depth, so that they fit 32.
const COARSER: u32 = 2;

/// A length on the map, rounded down to a sighting's bits. That never changes whether it is less than
/// a sighting's depth.
#[inline(always)]
pub(super) fn coarse(length: i64) -> i32 {
    (length >> COARSER) as i32
}

/// An entity that is ahead of the eye.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Sighting {
    pub coarse_depth: i32,
    rightward: i32,
    pub entity: u16,
    /// Texels from its anchor to the further side of its animation.
    reach: u16,
}

/// Larger for what is drawn earlier. No two sightings have the same.
pub(super) type Order = (i32, u16);

impl Sighting {
    pub fn order(&self) -> Order {
        (self.coarse_depth, self.entity)
    }

    pub fn depth(&self) -> i64 {
        i64::from(self.coarse_depth) << COARSER
    }

    pub fn rightward(&self) -> i64 {
        i64::from(self.rightward) << COARSER
    }

    /// `slopes` are how far to the right the first and the last ray are at depth one.
    #[inline(always)]
    fn is_between(&self, slopes: [i64; 2]) -> bool {
        let reach = i64::from(self.reach) << (DEPTH_BITS - TEXEL_SHIFT);
        let [left, right] = slopes.map(|slope| (slope * self.depth()) >> Ratio::FRAC_NBITS);
        (self.rightward() + reach >= left) & (self.rightward() - reach <= right)
    }
}

impl View<'_> {
    /// How far to the right a ray is at depth one.
    pub(super) fn slope(&self, ray: usize) -> i64 {
        let projection = &self.lens.projection;
        i64::from(projection.half_spacing.to_bits())
            * (2 * ray as i64 - projection.rays as i64 + self.lens.centred)
    }

    fn sightings(&self) -> impl Iterator<Item = Sighting> {
        self.entities.iter().enumerate().filter_map(|(index, entity)| {
            let animation = self.art.animations.get(usize::from(entity.animation))?;
            let depth = self.lens.depth_of(entity.position);
            let reach = animation.anchor[0]
                .unsigned_abs()
                .max(animation.anchor[0].abs_diff(animation.width.into()));
            (depth >= NEAREST).then(|| Sighting {
                coarse_depth: coarse(depth),
                rightward: coarse(self.lens.rightward_of(entity.position)),
                entity: index as u16,
                // A sign may be wider than its monster.
                reach: reach.max(TEXTURE_SIZE as u16 / 2).saturating_add(1),
            })
        })
    }

    /// Those in the whole view, if there is room for them all.
    pub(super) fn sight_all<'s>(
        &self,
        room: &'s mut [Sighting],
        probe: &mut impl Probe,
    ) -> Option<&'s [Sighting]> {
        probe.count(Work::Multiply32, 4 * self.entities.len());
        let (slopes, mut count) =
            ([0, self.lens.projection.rays - 1].map(|ray| self.slope(ray)), 0);
        for sighting in self.sightings() {
            *room.get_mut(count)? = sighting;
            count += usize::from(sighting.is_between(slopes));
        }
        Some(&room[..count])
    }

    /// Puts in `queue`, farthest first, those between two rays that are no deeper than `deepest` and
    /// are drawn after `after`. Returns how many it holds, and whether that is all: if not, it holds
    /// the farthest.
    pub(super) fn gather(
        &self,
        all: Option<&[Sighting]>,
        rays: [usize; 2],
        (deepest, after): (i32, Option<Order>),
        queue: &mut [Sighting],
        probe: &mut impl Probe,
    ) -> (usize, bool) {
        probe.count(Work::Scan, all.map_or(8 * self.entities.len(), <[_]>::len));
        let (slopes, mut length, mut is_complete) = (rays.map(|ray| self.slope(ray)), 0, true);
        let mut consider = |sighting: Sighting| {
            if (sighting.coarse_depth <= deepest) & sighting.is_between(slopes)
                && after.is_none_or(|after| sighting.order() < after)
            {
                is_complete &= length < queue.len();
                length = enqueue(queue, length, sighting, Sighting::order);
            }
        };
        match all {
            Some(all) => all.iter().copied().for_each(&mut consider),
            None => self.sightings().for_each(&mut consider),
        }
        (length, is_complete)
    }
}
