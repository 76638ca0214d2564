//! Walks the tree from front to back, for the rays of one strip.
//!
//! Nothing on the far side of a partition can hide anything on the eye's side. So the eye's side
//! goes first, at every node, and segs come out in an order that is right for every ray. A subtree
//! is skipped if its bounds are outside the wedge of the columns that are still open, and the walk
//! ends when none is.

use super::lens::{Lens, OFFSET_BITS, TEXEL_SHIFT, dot};
use crate::math::Vector;
use crate::pack::SectorMap;
use crate::pack::records::{Branch, Seg};
use crate::probe::{Note, Probe, Work};
use crate::world::sectors::{cross, is_in_front};

/// A bit for each column of a strip, from the left.
pub(super) type Columns = u32;

/// The columns from `first` up to `end`, which may be 32.
#[inline(always)]
pub(super) fn between(first: usize, end: usize) -> Columns {
    (((1_u64 << end) - 1) >> first << first) as Columns
}

/// Each of some columns, from the left.
#[inline(always)]
pub(super) fn each(mut columns: Columns) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let column = (columns != 0).then(|| columns.trailing_zeros() as usize)?;
        columns &= columns - 1;
        Some(column)
    })
}

/// How many whole steps go into `length`, which is fewer than 32. Halving needs no division.
#[inline(always)]
fn steps_within(mut length: i64, step: i64) -> usize {
    (0..5).rev().fold(0, |count, power| {
        let fits = length >= step << power;
        length -= if fits { step << power } else { 0 };
        2 * count + usize::from(fits)
    })
}

/// The half of the map that lies in some direction from the eye.
#[derive(Clone, Copy)]
struct HalfPlane {
    toward: Vector<i32>,
    /// Which of a box's four bounds make the corner that is furthest that way.
    corner: [usize; 2],
    /// How far that way the eye is, in the bounds' units.
    threshold: i64,
}

impl HalfPlane {
    #[inline(always)]
    fn new(lens: &Lens, toward: Vector<i32>) -> Self {
        let corner = [usize::from(toward.x > 0), 2 + usize::from(toward.y > 0)];
        Self { toward, corner, threshold: dot(lens.eye, toward) >> (OFFSET_BITS - TEXEL_SHIFT) }
    }

    #[inline(always)]
    fn touches(&self, bounds: &[i16; 4]) -> bool {
        let [x, y] = self.corner.map(|bound| i32::from(bounds[bound % 4]));
        dot(Vector { x, y }, self.toward) >= self.threshold
    }
}

/// From the first open column to the last.
#[derive(Clone, Copy)]
struct Wedge {
    ends: [usize; 2],
    rays: [Vector<i32>; 2],
    sides: [HalfPlane; 3],
}

impl Wedge {
    #[inline(always)]
    fn new(lens: &Lens, first_ray: usize, open: Columns) -> Self {
        let ends = [open.trailing_zeros() as usize, open.ilog2() as usize];
        let [left, right] = ends.map(|column| lens.ray(first_ray + column));
        let inward = [Vector { x: -left.y, y: left.x }, Vector { x: right.y, y: -right.x }, left];
        Self { ends, rays: [left, right], sides: inward.map(|toward| HalfPlane::new(lens, toward)) }
    }

    #[inline(always)]
    fn touches(&self, bounds: &[i16; 4]) -> bool {
        let [left, right, ahead] = &self.sides;
        left.touches(bounds) & right.touches(bounds) & ahead.touches(bounds)
    }

    /// The columns that pass to the right of a point, given by how much the two outer ones do.
    /// Segs that share an end get the same answer for it, so there is never a gap between them.
    #[inline(always)]
    fn right_of(&self, [left, right]: [i64; 2], change: impl FnOnce() -> i64) -> Columns {
        let first = self.ends[0];
        match (left >= 0, right >= 0) {
            (true, true) => Columns::MAX,
            (false, false) => 0,
            (false, true) => between(first + steps_within(-left - 1, change()) + 1, 32),
            (true, false) => between(0, first + steps_within(left, -change()) + 1),
        }
    }

    /// The columns whose rays pass between a seg's ends. That holds for an end behind the eye too,
    /// so nothing needs clipping.
    #[inline(always)]
    fn covered_by(&self, lens: &Lens, seg: &Seg) -> Columns {
        let (start, end) = (lens.offset(seg.start), lens.offset(seg.end));
        let [first, last] = self.rays;
        let (from, to) =
            ([cross(start, first), cross(start, last)], [cross(end, first), cross(end, last)]);
        if ((from[0] & from[1]) < 0) | ((to[0] | to[1]) >= 0) {
            return 0;
        }
        self.right_of(from, || cross(start, lens.ray_step))
            & !self.right_of(to, || cross(end, lens.ray_step))
    }
}

/// A walk in progress.
pub(super) struct Walk<'w> {
    lens: &'w Lens,
    sector_map: &'w SectorMap<'w>,
    first_ray: usize,
    pub open: Columns,
    wedge: Wedge,
    /// The far children that are waiting, each as twice its parent and its side.
    waiting: &'w mut [u32],
    count: usize,
    next: Option<Branch>,
    segs: core::slice::Iter<'w, Seg>,
}

impl<'w> Walk<'w> {
    /// `waiting` has room for the tree's height. Some column must be open.
    #[inline(always)]
    pub fn new(
        lens: &'w Lens,
        sector_map: &'w SectorMap,
        first_ray: usize,
        open: Columns,
        waiting: &'w mut [u32],
    ) -> Self {
        let wedge = Wedge::new(lens, first_ray, open);
        Self {
            lens,
            sector_map,
            first_ray,
            open,
            wedge,
            waiting,
            count: 0,
            next: Some(sector_map.root()),
            segs: [].iter(),
        }
    }

    /// Nothing further can be seen in these columns.
    #[inline(always)]
    pub fn close(&mut self, columns: Columns) {
        self.open &= !columns;
        if columns != 0 && self.open != 0 {
            self.wedge = Wedge::new(self.lens, self.first_ray, self.open);
        }
    }

    /// The next seg that is in any open column, and those columns.
    #[inline(always)]
    pub fn next_seg(&mut self, probe: &mut impl Probe) -> Option<(&'w Seg, Columns)> {
        while self.open != 0 {
            for seg in &mut self.segs {
                probe.count(Work::Multiply32, 8);
                let columns = self.wedge.covered_by(self.lens, seg) & self.open;
                if columns != 0 {
                    return Some((seg, columns));
                }
            }
            let subsector = self.next_subsector(probe)?;
            probe.note(|| Note::Subsector(subsector));
            self.segs = self.sector_map.segs_of(subsector).iter();
        }
        None
    }

    #[inline(always)]
    fn next_subsector(&mut self, probe: &mut impl Probe) -> Option<usize> {
        let nodes = self.sector_map.nodes;
        loop {
            probe.count(Work::Multiply32, 7);
            let (node, side) = match self.next.take() {
                Some(branch) => {
                    let Some(index) = branch.node() else { return Some(branch.index()) };
                    probe.note(|| Note::Node(index));
                    let node = &nodes[index];
                    let near = usize::from(!is_in_front(self.lens.position, node.start, node.end));
                    self.waiting[self.count] = (2 * index + (1 - near)) as u32;
                    self.count += 1;
                    (node, near)
                }
                None => {
                    self.count = self.count.checked_sub(1)?;
                    let far = self.waiting[self.count] as usize;
                    (&nodes[far / 2], far % 2)
                }
            };
            self.next = self.wedge.touches(&node.bounds[side]).then_some(node.children[side]);
        }
    }
}
