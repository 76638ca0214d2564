//! The node builder: turns a map's lines into a binary space partitioning (BSP) tree, which sorts
//! them by depth from any viewpoint.
//!
//! A *partition* is an infinite straight line. Nothing on its far side can hide anything on the
//! eye's side. So the builder picks one, puts each wall in front of it or behind it, cuts in two
//! those that cross it, and does the same to each half. It stops at a *subsector*: a convex region
//! of the map, in which no wall can hide another.
//!
//! ```text
//!   ┌───────┐                  ┌───────┐
//!   │       │                  │   A   │                 node
//!   │       └──────┐           ├╌╌╌╌╌╌╌┴──────┐          ╱  ╲
//!   │              │           │   B          │         A    B
//!   └──────────────┘           └──────────────┘
//!   an L is not convex      one partition, and one cut
//! ```
//!
//! `partition` has the geometry, which is exact, and `heuristic` picks the partitions. `subsector`
//! copes with broken maps. `formats::wad::nodes` writes a tree for Doom itself.

pub(crate) mod heuristic;
pub(crate) mod partition;
mod subsector;

use self::heuristic::PartitionPicker;
use self::partition::{Fragment, Partition};
use crate::pack::records::{Branch, Line, Node, Seg, Subsector};

/// Lines that all cross each other need cuts by the square of their number, so the builder gives up
/// after this many. Freedoom's largest map needs about a thousand.
const MAX_CUTS: usize = 1 << 18;

/// A map's tree.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    /// Its nodes, each after its children.
    pub nodes: Vec<Node>,
    /// Its subsectors: one more than the nodes.
    pub subsectors: Vec<Subsector>,
    /// The segs of each subsector in turn. The ends of a very short one may be the same point.
    pub segs: Vec<Seg>,
    /// The builder gave up, since the lines cross far too often. Some leaves are not convex.
    pub is_tangled: bool,
}

/// The tree of `lines`, of which only the ends and the sectors matter.
pub fn build(lines: &[Line]) -> Tree {
    let mut tree = Tree::default();
    let mut picker = PartitionPicker::new(lines);
    let whole = (0..=u16::MAX).zip(lines).filter_map(|(index, line)| Fragment::whole(index, line));
    let (mut tasks, mut built, mut cuts) =
        (vec![BuildTask::Divide(whole.collect())], Vec::new(), 0);
    while let Some(task) = tasks.pop() {
        match task {
            BuildTask::Divide(fragments) => {
                tree.is_tangled = cuts > MAX_CUTS;
                let choose = || {
                    picker
                        .choose(&fragments)
                        .or_else(|| subsector::separating_partition(&fragments, lines))
                };
                let Some(partition) = (!tree.is_tangled).then(choose).flatten() else {
                    built.push(tree.add_subsector(&fragments, lines));
                    continue;
                };
                let ([front, back], more_cuts) = partition.divide(&fragments, lines);
                cuts += more_cuts;
                tasks.extend([
                    BuildTask::Join(partition),
                    BuildTask::Divide(back),
                    BuildTask::Divide(front),
                ]);
            }
            BuildTask::Join(partition) => {
                let [back, front] = [(); 2].map(|()| built.pop().expect("both halves are built"));
                built.push(tree.add_node(partition, [front, back]));
            }
        }
    }
    tree
}

/// An item of the work stack. Recursion would overflow the call stack on a deep tree.
enum BuildTask {
    /// Make a branch of these fragments.
    Divide(Vec<Fragment>),
    /// Make a node of the last two branches.
    Join(Partition),
}

/// A finished branch, with what its parent needs to know of it.
struct Subtree {
    branch: Branch,
    bounds: [i16; 4],
    height: u32,
}

impl Tree {
    fn add_subsector(&mut self, fragments: &[Fragment], lines: &[Line]) -> Subtree {
        let branch = Branch::of_subsector(self.subsectors.len());
        let sector = subsector::sector(fragments, lines);
        self.segs.extend(subsector::segs(fragments, lines, sector));
        self.subsectors.push(Subsector { segs_end: self.segs.len() as u32, sector, reserved: 0 });
        let bounds = fragments.iter().map(Fragment::bounds).reduce(around).unwrap_or_default();
        Subtree { branch, bounds, height: 0 }
    }

    fn add_node(&mut self, partition: Partition, halves: [Subtree; 2]) -> Subtree {
        let (index, [front, back]) = (self.nodes.len(), &halves);
        for child in halves.iter().filter_map(|half| half.branch.node()) {
            self.nodes[child].parent = index as u32;
        }
        let height = 1 + front.height.max(back.height);
        self.nodes.push(Node {
            start: partition.start,
            end: partition.end,
            bounds: [front.bounds, back.bounds],
            children: [front.branch, back.branch],
            parent: index as u32,
            height,
        });
        Subtree {
            branch: Branch::of_node(index),
            bounds: around(front.bounds, back.bounds),
            height,
        }
    }
}

/// The union of two bounding boxes: west, east, north and south.
fn around(one: [i16; 4], other: [i16; 4]) -> [i16; 4] {
    [one[0].min(other[0]), one[1].max(other[1]), one[2].min(other[2]), one[3].max(other[3])]
}
