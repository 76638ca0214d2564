//! Vissprites: the entities that may show between two rays, sorted from back to front.
//!
//! This is the work of Doom's `R_AddSprites` and `R_SortVisSprites`. Doom collects the things of
//! each sector that the traversal visits, and drops any beyond 128. Here none is dropped. As a rule
//! the list has room for the whole view's, so each entity is transformed once a frame, and a strip
//! picks out those that its walls may leave in view. In a crowd the list holds those of fewer rays
//! at a time. If even one strip has too many, they come in batches, the furthest first.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::ViewState;
use super::view_transform::{DEPTH_BITS, TEXEL_SHIFT};
use crate::math::Ratio;
use crate::pack::records::TEXTURE_SIZE;
use crate::probe::{Probe, Work};
use crate::vga::WIDTH;

/// Nearer sprites are not drawn. It is four units, like Doom's `MINZ`.
const MIN_DEPTH: i32 = 1 << (DEPTH_BITS - 4);
/// Fraction bits in the lengths from which a vissprite's rays are estimated. Those are under 2,048
/// cells, and are multiplied by under 512 rays.
const ESTIMATE_BITS: u32 = 10;
/// The most rays by which the estimate is out.
const MARGIN: i32 = 2;

/// An entity in front of the eye.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vissprite {
    /// With [`DEPTH_BITS`].
    pub depth: i32,
    pub entity: u16,
    /// The first and the last pair of neighbouring rays in which it may show.
    pairs: [u8; 2],
}

impl Vissprite {
    /// Whether it is drawn before another. At equal depths the later entity is.
    #[inline(always)]
    fn is_behind(&self, other: &Self) -> bool {
        self.depth > other.depth || (self.depth == other.depth && self.entity > other.entity)
    }

    #[inline(always)]
    fn may_show(&self, region: &Region) -> bool {
        self.depth <= region.deepest
            && usize::from(self.pairs[0]) * 2 < region.rays.end
            && usize::from(self.pairs[1]) >= region.rays.start / 2
    }
}

/// A part of the view.
#[derive(Clone)]
pub(super) struct Region {
    pub rays: Range<usize>,
    /// Walls hide whatever is deeper.
    pub deepest: i32,
}

impl ViewState<'_> {
    /// Gives `visit` the vissprites of a region, unsorted, until it returns false. Returns whether
    /// it had them all.
    #[inline(never)]
    fn each_vissprite<P: Probe>(
        &self,
        region: &Region,
        probe: &mut P,
        visit: &mut dyn FnMut(Vissprite, &mut P) -> bool,
    ) -> bool {
        let transform = &self.transform;
        let rays = transform.projection.rays as i32;
        let half_spacing = transform.projection.half_spacing.to_bits();
        let focal_length = (Ratio::ONE.to_bits() + half_spacing) / (2 * half_spacing);
        // In rays from the middle of the view, with the margin and room for the rounding of pairs.
        let left = region.rays.start as i32 - rays / 2 - MARGIN - 2;
        let right = (region.rays.end as i32).min(rays) - rays / 2 + MARGIN + 2;
        for (index, entity) in self.entities.iter().enumerate() {
            probe.count(Work::Scan, 1);
            let Some(animation) = self.art.animations.get(usize::from(entity.animation)) else {
                continue;
            };
            probe.count(Work::Partition, 1);
            let depth = transform.depth_of(entity.position);
            if depth < MIN_DEPTH {
                continue;
            }
            probe.count(Work::Vissprite, 1);
            let anchor = i32::from(animation.anchor[0]);
            let widest = anchor.abs().max((i32::from(animation.width) - anchor).abs());
            // A sign may be wider than its monster.
            let reach = (widest.max(TEXTURE_SIZE as i32 / 2) + 1) << (ESTIMATE_BITS - TEXEL_SHIFT);
            let middle = transform.rightward_of(entity.position) >> (DEPTH_BITS - ESTIMATE_BITS);
            // Its sides are at these rays, times `divisor`.
            let first = (middle - reach) * focal_length;
            let last = (middle + reach) * focal_length;
            let divisor = depth >> (DEPTH_BITS - ESTIMATE_BITS);
            if last < left * divisor || first > right * divisor {
                continue;
            }
            probe.count(Work::Divide32, 2);
            let first = (rays / 2 + first / divisor - MARGIN).max(0);
            let last = (rays / 2 + last / divisor + MARGIN).min(rays - 1);
            let pairs = [(first >> 1) as u8, (last >> 1) as u8];
            let vissprite = Vissprite { depth, entity: index as u16, pairs };
            if first <= last && vissprite.may_show(region) && !visit(vissprite, probe) {
                return false;
            }
        }
        true
    }
}

/// The vissprites of one frame, as many as there is room for.
pub(super) struct Vissprites<'s> {
    /// It has room for at least one.
    list: &'s mut [Vissprite],
    /// The first `count` entries are all the vissprites of these rays.
    held: Range<usize>,
    count: usize,
    /// How many rays' vissprites are expected to fit.
    width: usize,
}

impl<'s> Vissprites<'s> {
    pub fn new(list: &'s mut [Vissprite]) -> Self {
        Self { list, held: 0..0, count: 0, width: WIDTH }
    }

    /// Moves a region's vissprites to the front of the list, and returns their number, if they fit.
    #[inline(never)]
    pub fn select(
        &mut self,
        view: &ViewState,
        region: &Region,
        probe: &mut impl Probe,
    ) -> Option<usize> {
        let rays = &region.rays;
        while rays.start < self.held.start || rays.end > self.held.end {
            let wider = rays.start..rays.end.max(WIDTH.min(rays.start + self.width));
            self.count = 0;
            let all_depths = Region { rays: wider.clone(), deepest: i32::MAX };
            let fits = view.each_vissprite(&all_depths, probe, &mut |vissprite, _| {
                let Some(entry) = self.list.get_mut(self.count) else { return false };
                *entry = vissprite;
                self.count += 1;
                true
            });
            if fits {
                if self.count < self.list.len() / 2 {
                    self.width = 2 * wider.len();
                }
                self.held = wider;
            } else if wider.end > rays.end {
                self.held = 0..0;
                self.width /= 2;
            } else {
                self.held = 0..0;
                return None;
            }
        }
        let held = &mut self.list[..self.count];
        probe.count(Work::Scan, held.len());
        let mut count = 0;
        for index in 0..held.len() {
            if held[index].may_show(region) {
                held.swap(count, index);
                count += 1;
            }
        }
        Some(count)
    }

    /// Puts a region's furthest vissprites at the front of the list, from back to front. It goes on
    /// from `previous`, the last of the batch before. Returns how many it put, and whether there
    /// may be more.
    #[inline(never)]
    pub fn sort_batch(
        &mut self,
        view: &ViewState,
        region: &Region,
        previous: Option<Vissprite>,
        probe: &mut impl Probe,
    ) -> (usize, bool) {
        let selected = if previous.is_none() { self.select(view, region, probe) } else { None };
        let count = selected.unwrap_or_else(|| self.find_furthest(view, region, previous, probe));
        heapsort(&mut self.list[..count], probe);
        (count, selected.is_none() && count == self.list.len())
    }

    /// Fills the list with the furthest that are in front of `previous`, and returns their number.
    #[cold]
    fn find_furthest(
        &mut self,
        view: &ViewState,
        region: &Region,
        previous: Option<Vissprite>,
        probe: &mut impl Probe,
    ) -> usize {
        let list = &mut *self.list;
        let mut count = 0;
        view.each_vissprite(region, probe, &mut |vissprite, probe| {
            if previous.is_some_and(|previous| !previous.is_behind(&vissprite)) {
                return true;
            }
            if count < list.len() {
                list[count] = vissprite;
                count += 1;
                if count == list.len() {
                    make_heap(list, probe);
                }
            } else if vissprite.is_behind(&list[0]) {
                list[0] = vissprite;
                sift_down(list, 0, probe);
            }
            true
        });
        count
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Vissprite {
        self.list[index]
    }
}

/// Sorts from back to front. The standard library's sort would take several times as much code.
#[inline(always)]
fn heapsort(vissprites: &mut [Vissprite], probe: &mut impl Probe) {
    make_heap(vissprites, probe);
    for last in (1..vissprites.len()).rev() {
        vissprites.swap(0, last);
        sift_down(&mut vissprites[..last], 0, probe);
    }
}

/// Makes a binary heap: the entries at `2i + 1` and `2i + 2` are behind the one at `i`.
fn make_heap(vissprites: &mut [Vissprite], probe: &mut impl Probe) {
    for index in (0..vissprites.len() / 2).rev() {
        sift_down(vissprites, index, probe);
    }
}

/// Moves an entry down the heap until both its children are behind it.
#[inline(never)]
fn sift_down(heap: &mut [Vissprite], mut parent: usize, probe: &mut impl Probe) {
    while let Some(left) = heap.get(2 * parent + 1) {
        probe.count(Work::Scan, 1);
        let is_right = heap.get(2 * parent + 2).is_some_and(|right| left.is_behind(right));
        let child = 2 * parent + 1 + usize::from(is_right);
        if heap[child].is_behind(&heap[parent]) {
            return;
        }
        heap.swap(parent, child);
        parent = child;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_furthest_comes_first_and_of_equals_the_later_entity() {
        let depths = [5, 9, 1, 5, 7, 3, 8];
        let mut all: [_; 7] = core::array::from_fn(|entity| Vissprite {
            depth: depths[entity],
            entity: entity as u16,
            pairs: [0; 2],
        });
        heapsort(&mut all, &mut ());
        assert_eq!(all.map(|vissprite| vissprite.entity), [1, 6, 4, 3, 0, 5, 2]);
    }
}
