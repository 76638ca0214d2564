//! The shapes of a tree's branches. The engine never needs them, so a pack does not have them: each
//! is what is left of a rectangle after it is cut by the partitions above it.

use glam::{DVec2, dvec2};
use mode13::Point;
use mode13::internals::is_in_front;
use mode13::internals::records::{Branch, Node, Seg, Subsector};

use super::{edges, place};

#[derive(Clone, Copy)]
pub struct Tree<'a> {
    pub nodes: &'a [Node],
    pub subsectors: &'a [Subsector],
    pub segs: &'a [Seg],
}

pub struct Region {
    pub branch: Branch,
    /// The corners of a convex polygon. There may be none.
    pub outline: Vec<DVec2>,
}

impl<'a> Tree<'a> {
    pub fn segs_of(self, subsector: usize) -> &'a [Seg] {
        let start = subsector.checked_sub(1).map_or(0, |last| self.subsectors[last].segs_end);
        &self.segs[start as usize..self.subsectors[subsector].segs_end as usize]
    }

    /// The branches that are `wanted`, and whose parents are, each before its children. The child on
    /// the side of the `eye` comes first or, with no eye, the one in front. `corners` bound them all.
    pub fn walk(
        self,
        [low, high]: [DVec2; 2],
        eye: Option<Point>,
        wanted: impl Fn(Branch) -> bool,
    ) -> Vec<Region> {
        let branch =
            self.nodes.len().checked_sub(1).map_or(Branch::of_subsector(0), Branch::of_node);
        let outline = vec![low, dvec2(high.x, low.y), high, dvec2(low.x, high.y)];
        let (mut waiting, mut regions) = (vec![Region { branch, outline }], Vec::new());
        while let Some(Region { branch, mut outline }) = waiting.pop() {
            match branch.node().map(|index| &self.nodes[index]) {
                _ if !wanted(branch) => continue,
                Some(node) => {
                    let near =
                        usize::from(eye.is_some_and(|eye| !is_in_front(eye, node.start, node.end)));
                    let ways = [[node.start, node.end], [node.end, node.start]];
                    waiting.extend([1 - near, near].map(|side| Region {
                        branch: node.children[side],
                        outline: right_of(ways[side], &outline),
                    }));
                }
                None => {
                    for seg in self.segs_of(branch.index()) {
                        outline = right_of([seg.start, seg.end], &outline);
                    }
                }
            }
            regions.push(Region { branch, outline });
        }
        regions
    }
}

impl Region {
    /// The ends of the piece of its partition that is within it, if it is a node.
    pub fn partition(&self, tree: Tree) -> Option<[DVec2; 2]> {
        let node = &tree.nodes[self.branch.node()?];
        let mut ends =
            edges(&self.outline).filter_map(|edge| crossing([node.start, node.end], edge));
        Some([ends.next()?, ends.next()?])
    }

    /// In square cells.
    pub fn area(&self) -> f64 {
        edges(&self.outline).map(|[from, to]| from.perp_dot(to)).sum::<f64>() / 2.0
    }

    /// The centre of its area, which must not be nothing.
    pub fn middle(&self) -> DVec2 {
        let moments = edges(&self.outline).map(|[from, to]| (from + to) * from.perp_dot(to));
        moments.sum::<DVec2>() / (6.0 * self.area())
    }
}

/// How far `spot` is on the right hand of a way, times that way's length.
pub fn rightward(way: [Point; 2], spot: DVec2) -> f64 {
    let [start, end] = way.map(place);
    (end - start).perp_dot(spot - start)
}

fn crossing(way: [Point; 2], edge: [DVec2; 2]) -> Option<DVec2> {
    let [before, after] = edge.map(|end| rightward(way, end));
    ((before >= 0.0) != (after >= 0.0)).then(|| edge[0].lerp(edge[1], before / (before - after)))
}

/// The part of a convex polygon that is on the right hand of a way.
fn right_of(way: [Point; 2], outline: &[DVec2]) -> Vec<DVec2> {
    let kept = |edge: [DVec2; 2]| {
        [(rightward(way, edge[0]) >= 0.0).then_some(edge[0]), crossing(way, edge)]
    };
    edges(outline).flat_map(kept).flatten().collect()
}
