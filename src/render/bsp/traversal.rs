//! Front-to-back traversal of the BSP tree, for the rays of one strip.
//!
//! Each node's partition line splits its part of the map in two. Nothing on the far side can hide
//! anything on the eye's side, so visiting the eye's side first gives the segs nearest first along
//! every ray. Doom's `R_RenderBSPNode` does that by recursion:
//!
//! ```text
//! visit(branch):
//!     if it is a subsector, draw its segs and return
//!     near = the side of the partition that the eye is on
//!     visit(the near child), if its bounding box is in the frustum
//!     visit(the far child), if its bounding box is still in the frustum
//! ```
//!
//! Here the far children wait on an explicit node stack, so the call stack does not grow with the
//! tree, and the caller pulls one seg at a time. A mask of open columns takes the place of Doom's
//! `solidsegs`. The frustum narrows as walls close the columns at its sides, and only what is
//! outside it is skipped. The traversal ends when no column is open, or the stack is empty.

use super::frustum::Frustum;
use super::view_transform::ViewTransform;
use crate::pack::SectorMap;
use crate::pack::records::{Branch, Seg};
use crate::probe::{Note, Probe, Work};
use crate::render::runs::ColumnMask;
use crate::world::sectors::is_in_front;

/// A traversal in progress.
pub(super) struct Traversal<'t> {
    transform: &'t ViewTransform,
    sector_map: &'t SectorMap<'t>,

    /// The columns that walls have not filled yet.
    pub open: ColumnMask,
    frustum: Frustum,
    /// The far children that have yet to be visited.
    stack: NodeStack<'t>,
    /// The branch to visit now. With none, the next comes from the stack.
    next: Option<Branch>,
    /// The rest of the current subsector's segs.
    segs: core::slice::Iter<'t, Seg>,
}

impl<'t> Traversal<'t> {
    /// The nearest unvisited subsector that may be in view.
    #[inline(always)]
    fn next_subsector(&mut self, probe: &mut impl Probe) -> Option<usize> {
        let nodes = self.sector_map.nodes;
        loop {
            probe.count(Work::Node, 1);
            let (node, side) = match self.next.take() {
                // Go down the eye's side, and keep the other for later.
                Some(branch) => {
                    let Some(index) = branch.node() else { return Some(branch.index()) };
                    probe.note(|| Note::Node(index));
                    let node = &nodes[index];
                    let near =
                        usize::from(!is_in_front(self.transform.position, node.start, node.end));
                    self.stack.push(index, 1 - near);
                    (node, near)
                }
                // A subtree is finished or culled: go back to the latest far side.
                None => {
                    let (index, far) = self.stack.pop()?;
                    (&nodes[index], far)
                }
            };
            self.next = self.frustum.touches(&node.bounds[side]).then_some(node.children[side]);
        }
    }

    /// The next seg that covers any open column, and those columns.
    #[inline(never)]
    pub fn next_seg(&mut self, probe: &mut impl Probe) -> Option<(&'t Seg, ColumnMask)> {
        while self.open != 0 {
            for seg in &mut self.segs {
                probe.count(Work::Seg, 1);
                let columns = self.frustum.covered_by(self.transform, seg) & self.open;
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

    /// Marks columns as filled, and narrows the frustum to those that are left.
    #[inline(always)]
    pub fn close(&mut self, columns: ColumnMask) {
        self.open &= !columns;
        if columns != 0 && self.open != 0 {
            self.frustum = Frustum::new(self.transform, self.open);
        }
    }

    /// Starts at the root. `stack` has a word for each level of the tree. Some column must be open.
    #[inline(always)]
    pub fn new(
        transform: &'t ViewTransform,
        sector_map: &'t SectorMap,

        open: ColumnMask,
        stack: &'t mut [u32],
    ) -> Self {
        Self {
            transform,
            sector_map,
            open,
            frustum: Frustum::new(transform, open),
            stack: NodeStack { entries: stack, length: 0 },
            next: Some(sector_map.root()),
            segs: [].iter(),
        }
    }
}

/// A stack of children. Each entry packs the parent's index and the child's side, 0 or 1, in a word.
struct NodeStack<'t> {
    entries: &'t mut [u32],
    length: usize,
}

impl NodeStack<'_> {
    #[inline(always)]
    fn push(&mut self, node: usize, side: usize) {
        self.entries[self.length] = (2 * node + side) as u32;
        self.length += 1;
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(usize, usize)> {
        self.length = self.length.checked_sub(1)?;
        let entry = self.entries[self.length] as usize;
        Some((entry / 2, entry % 2))
    }
}

#[cfg(test)]
mod tests {
    use bytemuck::Zeroable;

    use super::*;
    use crate::math::{Cells, Point};
    use crate::pack::records::{Node, Subsector};
    use crate::render::runs::columns_between;

    /// Checks the lines and columns that the middle strip finds, if each seg is `solid` or none is.
    ///
    /// ```text
    ///            ┊       ┃      The eye is at the origin and looks east. The partition is at x = 3.
    ///        ┃   ┊       ┃      Seg 1, at x = 2, covers the left half of the view.
    ///   eye ▶    ┊       ┃      Seg 0, at x = 4, covers all of it.
    /// ```
    fn assert_finds(is_solid: bool, far_bounds: [i16; 4], expected: &[(u16, ColumnMask)]) {
        let at = |x: i32, y: i32| Point { x: Cells::from_num(x), y: Cells::from_num(y) };
        let seg = |line, start, end| Seg { start, end, line, side: 0 };
        let sector_map = SectorMap {
            header: &Zeroable::zeroed(),
            segs: &[seg(0, at(4, -2), at(4, 2)), seg(1, at(2, -1), at(2, 0))],
            subsectors: &[1, 2].map(|segs_end| Subsector { segs_end, ..Zeroable::zeroed() }),
            nodes: &[Node {
                start: at(3, 2),
                end: at(3, -2),
                bounds: [far_bounds, [128, 128, -64, 0]],
                children: [0, 1].map(Branch::of_subsector),
                parent: 0,
                height: 1,
            }],
            sectors: &[],
            lines: &[],
            borders: &[],
            block_ends: &[],
            blocked: &[],
            actions: &[],
            destinations: &[],
            events: &[],
            switches: &[],
            properties: &[],
            scrollers: &[],
            pushers: &[],
        };
        let mut transform = ViewTransform::at_origin_facing_east();
        transform.begin_strip(144);
        let mut stack = [0];
        let mut traversal = Traversal::new(&transform, &sector_map, ColumnMask::MAX, &mut stack);
        for &expected in expected {
            let (seg, columns) = traversal.next_seg(&mut ()).unwrap();
            assert_eq!((seg.line, columns), expected);
            traversal.close(if is_solid { columns } else { 0 });
        }
        assert!(traversal.next_seg(&mut ()).is_none());
    }

    const FAR_BOUNDS: [i16; 4] = [256, 256, -128, 128];

    #[test]
    fn the_seg_on_the_eyes_side_of_the_partition_comes_first() {
        assert_finds(false, FAR_BOUNDS, &[(1, columns_between(0, 16)), (0, ColumnMask::MAX)]);
    }

    #[test]
    fn a_far_seg_gets_only_the_columns_that_are_still_open() {
        assert_finds(
            true,
            FAR_BOUNDS,
            &[(1, columns_between(0, 16)), (0, columns_between(16, 32))],
        );
    }

    #[test]
    fn a_subtree_is_skipped_once_the_frustum_has_narrowed_past_its_box() {
        assert_finds(true, [256, 256, -128, -8], &[(1, columns_between(0, 16))]);
    }
}
