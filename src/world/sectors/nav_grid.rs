//! The navigation grid. A sector map has no cells to flood, so pathfinding uses a grid of nodes
//! half a cell apart. It is not stored: each step between two nodes is tested against the blockmap.

use super::geometry::Bounds;
use super::{Body, Sectors};
use crate::math::{Cells, Point};
use crate::pack::records::{Deed, Line};
use crate::probe::Probe;
use crate::senses::{Passage, Paths};
use crate::world::entity::NavNode;

/// A step needs this much room on each side: enough to keep routes off walls and out of slits.
const SIDE_CLEARANCE: Cells = Cells::lit("0.1875");

/// A square window of the navigation grid, for one monster: its size decides where it fits.
pub(crate) struct NavGrid<'s> {
    pub sectors: &'s Sectors<'s>,
    pub walker: &'s Body,
    pub opens_doors: bool,
    /// Its north-west node.
    pub origin: NavNode,
}

impl NavGrid<'_> {
    /// Nodes along each side of a window.
    pub const SIDE: usize = 96;

    /// The node that is nearest to a point.
    pub fn node_of(Point { x, y }: Point) -> NavNode {
        [(x << 1_u32).to_num(), (y << 1_u32).to_num()]
    }

    pub fn centre_of(node: NavNode) -> Point {
        let middle = |part: i16| (Cells::from_num(part) >> 1_u32) + (Cells::ONE >> 2_u32);
        Point { x: middle(node[0]), y: middle(node[1]) }
    }

    pub fn passage(&self, from: NavNode, to: NavNode, probe: &mut impl Probe) -> Passage {
        // A line through one of the nodes belongs to the steps on both sides of it.
        let room = |axis: usize| if from[axis] == to[axis] { SIDE_CLEARANCE } else { Cells::DELTA };
        let way =
            Bounds::between(Self::centre_of(from), Self::centre_of(to)).grown(room(0), room(1));
        let mut passage = Passage::Open;
        self.sectors.find_line_in(&way, probe, &mut |_, line| {
            if !self.sectors.is_passable(line, self.walker) {
                let opens = self.opens_doors && self.is_door(line);
                passage = if opens { Passage::Door } else { Passage::Wall };
            }
            passage == Passage::Wall
        });
        passage
    }

    fn is_door(&self, line: &Line) -> bool {
        let action = self.sectors.action_of(line);
        action.is_some_and(|action| action.deed == Deed::DOOR && action.is_used_by_monsters(line))
    }
}

impl Paths for NavGrid<'_> {
    fn size(&self) -> (usize, usize) {
        (Self::SIDE, Self::SIDE)
    }

    fn step(&self, from: (u8, u8), to: (u8, u8), probe: &mut impl Probe) -> Passage {
        let node = |(column, row): (u8, u8)| {
            [self.origin[0] + i16::from(column), self.origin[1] + i16::from(row)]
        };
        self.passage(node(from), node(to), probe)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::entity::EntityId;
    use crate::world::fixtures::{arena, corridor};

    #[test]
    fn a_route_takes_a_low_step_but_not_a_high_one() {
        #[rustfmt::skip]
let map = corridor(&[
    "...",
    "..#",
    "..#",
    ".##",
]);
        let sectors = &Sectors::new(map, 0, &mut arena());
        let grid = NavGrid {
            sectors,
            walker: sectors.body(EntityId::Player),
            opens_doors: false,
            origin: [0; 2],
        };
        // There are four nodes to a sector.
        assert_eq!(grid.passage([3, 1], [4, 1], &mut ()), Passage::Open);
        assert_eq!(grid.passage([7, 1], [8, 1], &mut ()), Passage::Wall);
    }
}
