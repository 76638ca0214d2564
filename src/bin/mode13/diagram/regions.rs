//! The convex region that each node and subsector of a BSP tree covers. The engine never needs
//! these, so a pack does not store them. Each is a bounding rectangle, clipped against the
//! partition lines above it in the tree (Sutherland–Hodgman).

use glam::{DVec2, dvec2};
use mode13::Point;
use mode13::internals::is_in_front;
use mode13::internals::records::{Branch, Node, Seg, Subsector};

use super::{edges, to_vector};

#[derive(Clone, Copy)]
pub struct BspTree<'a> {
    pub nodes: &'a [Node],
    pub subsectors: &'a [Subsector],
    pub segs: &'a [Seg],
}

pub struct Region {
    pub branch: Branch,
    /// The corners of a convex polygon. There may be none.
    pub outline: Vec<DVec2>,
}

impl<'a> BspTree<'a> {
    pub fn segs_of(self, subsector: usize) -> &'a [Seg] {
        let start = subsector.checked_sub(1).map_or(0, |last| self.subsectors[last].segs_end);
        &self.segs[start as usize..self.subsectors[subsector].segs_end as usize]
    }

    /// A pre-order traversal, which skips any branch that is not `wanted`, with all that is under
    /// it. The child on the side of the `eye` comes first or, with no eye, the front child. `low`
    /// and `high` are the corners of the bounding rectangle.
    pub fn traverse(
        self,
        [low, high]: [DVec2; 2],
        eye: Option<Point>,
        wanted: impl Fn(Branch) -> bool,
    ) -> Vec<Region> {
        let branch =
            self.nodes.len().checked_sub(1).map_or(Branch::of_subsector(0), Branch::of_node);
        let outline = vec![low, dvec2(high.x, low.y), high, dvec2(low.x, high.y)];
        let (mut stack, mut regions) = (vec![Region { branch, outline }], Vec::new());
        while let Some(Region { branch, mut outline }) = stack.pop() {
            match branch.node().map(|index| &self.nodes[index]) {
                _ if !wanted(branch) => continue,
                Some(node) => {
                    let near =
                        usize::from(eye.is_some_and(|eye| !is_in_front(eye, node.start, node.end)));
                    let lines = [[node.start, node.end], [node.end, node.start]];
                    stack.extend([1 - near, near].map(|side| Region {
                        branch: node.children[side],
                        outline: clip_to_right(lines[side], &outline),
                    }));
                }
                None => {
                    for seg in self.segs_of(branch.index()) {
                        outline = clip_to_right([seg.start, seg.end], &outline);
                    }
                }
            }
            regions.push(Region { branch, outline });
        }
        regions
    }
}

impl Region {
    /// For a node, the ends of its partition line, clipped to its region.
    pub fn partition(&self, tree: BspTree) -> Option<[DVec2; 2]> {
        let node = &tree.nodes[self.branch.node()?];
        let mut ends =
            edges(&self.outline).filter_map(|edge| crossing([node.start, node.end], edge));
        Some([ends.next()?, ends.next()?])
    }

    /// In square cells.
    pub fn area(&self) -> f64 {
        edges(&self.outline).map(|[from, to]| from.perp_dot(to)).sum::<f64>() / 2.0
    }

    /// Its area must not be zero.
    pub fn centroid(&self) -> DVec2 {
        let moments = edges(&self.outline).map(|[from, to]| (from + to) * from.perp_dot(to));
        moments.sum::<DVec2>() / (6.0 * self.area())
    }
}

/// The signed distance of `position` to the right of a directed line, times that line's length.
pub fn side_of(line: [Point; 2], position: DVec2) -> f64 {
    let [start, end] = line.map(to_vector);
    (end - start).perp_dot(position - start)
}

fn crossing(line: [Point; 2], edge: [DVec2; 2]) -> Option<DVec2> {
    let [before, after] = edge.map(|end| side_of(line, end));
    ((before >= 0.0) != (after >= 0.0)).then(|| edge[0].lerp(edge[1], before / (before - after)))
}

/// The part of a convex polygon that is to the right of a directed line.
fn clip_to_right(line: [Point; 2], outline: &[DVec2]) -> Vec<DVec2> {
    let kept = |edge: [DVec2; 2]| {
        [(side_of(line, edge[0]) >= 0.0).then_some(edge[0]), crossing(line, edge)]
    };
    edges(outline).flat_map(kept).flatten().collect()
}
