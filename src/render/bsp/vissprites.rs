//! Vissprites: the entities that may show between two rays, sorted from back to front.
//!
//! This is the work of Doom's `R_AddSprites` and `R_SortVisSprites`. Doom collects the things of
//! each sector that the traversal visits, and drops any beyond 128. Here every entity is
//! transformed once a frame. If more are in view than the sort queue holds, they are drawn in
//! batches, farthest first.

use bytemuck::{Pod, Zeroable};

use super::ViewState;
use super::view_transform::{DEPTH_BITS, TEXEL_SHIFT};
use crate::math::Ratio;
use crate::pack::records::TEXTURE_SIZE;
use crate::probe::{Probe, Work};
use crate::render::entity::enqueue;

/// Nearer sprites are not drawn. It is four units, like Doom's `MINZ`.
const MIN_DEPTH: i64 = 1 << (DEPTH_BITS - 4);
/// A vissprite's lengths have this many fraction bits fewer than a depth, so that they fit an
/// `i32`.
const COARSER: u32 = 2;

/// Rounds a length down to a vissprite's precision. That never changes whether it is less than a
/// vissprite's depth.
#[inline(always)]
pub(super) fn coarse(length: i64) -> i32 {
    (length >> COARSER) as i32
}

/// An entity in front of the eye, in view space.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vissprite {
    pub coarse_depth: i32,
    rightward: i32,
    pub entity: u16,
    /// Texels from its anchor to the further side of its animation.
    reach: u16,
}

/// Depth, then entity index. Larger keys are drawn earlier, and no two are equal.
pub(super) type SortKey = (i32, u16);

impl Vissprite {
    pub fn sort_key(&self) -> SortKey {
        (self.coarse_depth, self.entity)
    }

    pub fn depth(&self) -> i64 {
        i64::from(self.coarse_depth) << COARSER
    }

    pub fn rightward(&self) -> i64 {
        i64::from(self.rightward) << COARSER
    }

    /// Whether it may show between two rays, given by their [slopes](ViewState::slope).
    #[inline(always)]
    fn is_between(&self, slopes: [i64; 2]) -> bool {
        let reach = i64::from(self.reach) << (DEPTH_BITS - TEXEL_SHIFT);
        let [left, right] = slopes.map(|slope| (slope * self.depth()) >> Ratio::FRAC_NBITS);
        (self.rightward() + reach >= left) & (self.rightward() - reach <= right)
    }
}

impl ViewState<'_> {
    /// How far to the right a ray is at depth one.
    pub(super) fn slope(&self, ray: usize) -> i64 {
        let projection = &self.transform.projection;
        i64::from(projection.half_spacing.to_bits())
            * (2 * ray as i64 - projection.rays as i64 + self.transform.centred)
    }

    fn vissprites(&self) -> impl Iterator<Item = Vissprite> {
        self.entities.iter().enumerate().filter_map(|(index, entity)| {
            let animation = self.art.animations.get(usize::from(entity.animation))?;
            let depth = self.transform.depth_of(entity.position);
            let reach = animation.anchor[0]
                .unsigned_abs()
                .max(animation.anchor[0].abs_diff(animation.width.into()));
            (depth >= MIN_DEPTH).then(|| Vissprite {
                coarse_depth: coarse(depth),
                rightward: coarse(self.transform.rightward_of(entity.position)),
                entity: index as u16,
                // A sign may be wider than its monster.
                reach: reach.max(TEXTURE_SIZE as u16 / 2).saturating_add(1),
            })
        })
    }

    /// The vissprites of the whole view, unsorted, or `None` if they do not fit in `room`.
    pub(super) fn all_vissprites<'s>(
        &self,
        room: &'s mut [Vissprite],
        probe: &mut impl Probe,
    ) -> Option<&'s [Vissprite]> {
        probe.count(Work::Multiply32, 4 * self.entities.len());
        let slopes = [0, self.transform.projection.rays - 1].map(|ray| self.slope(ray));
        let mut count = 0;
        for vissprite in self.vissprites() {
            *room.get_mut(count)? = vissprite;
            count += usize::from(vissprite.is_between(slopes));
        }
        Some(&room[..count])
    }

    /// Fills `queue`, farthest first, with the vissprites between two rays that are no deeper than
    /// `deepest` and are drawn after `after`. They come from `all` or, without it, from the
    /// entities. Returns their count, and whether they all fitted. If not, the queue holds the
    /// farthest.
    pub(super) fn sort_vissprites(
        &self,
        all: Option<&[Vissprite]>,
        rays: [usize; 2],
        (deepest, after): (i32, Option<SortKey>),
        queue: &mut [Vissprite],
        probe: &mut impl Probe,
    ) -> (usize, bool) {
        probe.count(Work::Scan, all.map_or(8 * self.entities.len(), <[_]>::len));
        let slopes = rays.map(|ray| self.slope(ray));
        let mut length = 0;
        let mut is_complete = true;
        let mut consider = |vissprite: Vissprite| {
            if (vissprite.coarse_depth <= deepest) & vissprite.is_between(slopes)
                && after.is_none_or(|after| vissprite.sort_key() < after)
            {
                is_complete &= length < queue.len();
                length = enqueue(queue, length, vissprite, Vissprite::sort_key);
            }
        };
        match all {
            Some(all) => all.iter().copied().for_each(&mut consider),
            None => self.vissprites().for_each(&mut consider),
        }
        (length, is_complete)
    }
}
