//! The node builder: turns a map's lines into a tree that sorts them by depth from any eye.
//!
//! A *partition* is an endless straight line. Nothing on its far side can hide anything on the
//! eye's side. So the builder picks one, puts each wall in front of it or behind it, cuts in two
//! those that cross it, and does the same to each half. It stops at a *subsector*: a convex piece of
//! the map, in which no wall can hide another.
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
//! `piece` has the geometry, which is exact, and `choice` picks the partitions. `subsector` copes with
//! broken maps, and `standard` writes a tree for Doom itself.

pub(crate) mod heuristic;
pub(crate) mod partition;
mod subsector;

use self::heuristic::Chooser;
use self::partition::{Partition, Piece};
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

/// What is left to do. A list of these stands in for recursion, which a deep tree would overflow.
enum Task {
    /// Make a branch of these pieces.
    Divide(Vec<Piece>),
    /// Make a node of the last two branches.
    Join(Partition),
}

/// A finished branch, with what its parent needs to know of it.
struct Built {
    branch: Branch,
    bounds: [i16; 4],
    height: u32,
}

/// The tree of `lines`, of which only the ends and the sectors matter.
pub fn build(lines: &[Line]) -> Tree {
    let mut tree = Tree::default();
    let mut chooser = Chooser::new(lines);
    let whole = (0..=u16::MAX).zip(lines).filter_map(|(index, line)| Piece::whole(index, line));
    let (mut tasks, mut built, mut cuts) = (vec![Task::Divide(whole.collect())], Vec::new(), 0);
    while let Some(task) = tasks.pop() {
        match task {
            Task::Divide(pieces) => {
                tree.is_tangled = cuts > MAX_CUTS;
                let choose =
                    || chooser.choose(&pieces).or_else(|| subsector::parting(&pieces, lines));
                let Some(partition) = (!tree.is_tangled).then(choose).flatten() else {
                    built.push(tree.add_subsector(&pieces, lines));
                    continue;
                };
                let ([front, back], more_cuts) = partition.divide(&pieces, lines);
                cuts += more_cuts;
                tasks.extend([Task::Join(partition), Task::Divide(back), Task::Divide(front)]);
            }
            Task::Join(partition) => {
                let [back, front] = [(); 2].map(|()| built.pop().expect("both halves are built"));
                built.push(tree.add_node(partition, [front, back]));
            }
        }
    }
    tree
}

impl Tree {
    fn add_subsector(&mut self, pieces: &[Piece], lines: &[Line]) -> Built {
        let branch = Branch::of_subsector(self.subsectors.len());
        let sector = subsector::sector(pieces, lines);
        self.segs.extend(subsector::segs(pieces, lines, sector));
        self.subsectors.push(Subsector { segs_end: self.segs.len() as u32, sector, reserved: 0 });
        let bounds = pieces.iter().map(Piece::bounds).reduce(around).unwrap_or_default();
        Built { branch, bounds, height: 0 }
    }

    fn add_node(&mut self, partition: Partition, halves: [Built; 2]) -> Built {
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
        Built { branch: Branch::of_node(index), bounds: around(front.bounds, back.bounds), height }
    }
}

/// The west, east, north and south of two boxes together.
fn around(one: [i16; 4], other: [i16; 4]) -> [i16; 4] {
    [one[0].min(other[0]), one[1].max(other[1]), one[2].min(other[2]), one[3].max(other[3])]
}
