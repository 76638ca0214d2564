//! Pathfinding: a breadth-first flood fill from the goal, over a grid's cells or over a sector
//! map's navigation grid.

use super::World;
use super::entity::{EntityId, Located, NavNode};
use super::grid::Walkable;
use super::sectors::{NavGrid, NoiseEntry};
use crate::math::Point;
use crate::memory::{Arena, room_for};
use crate::pack::Pack;
use crate::pack::records::Content;
use crate::probe::Probe;
use crate::senses::{Flood, Floorplan, Passage, Paths};

/// The monster that a route or a step is for.
#[derive(Clone, Copy)]
pub(crate) struct Walker {
    pub id: EntityId,
    pub opens_doors: bool,
}

/// Whether a monster must wait for a door before its next step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DoorWait {
    None,
    /// It has just made the door begin to open.
    Begun,
    /// The door was opening already.
    Continuing,
}

impl World<'_> {
    /// Floods from `goal` until the way from `start` is known. Returns the node that is the flood's
    /// first column and row.
    pub fn flood_route(
        &self,
        flood: &mut Flood,
        Walker { id, opens_doors }: Walker,
        goal: NavNode,
        start: NavNode,
        probe: &mut impl Probe,
    ) -> NavNode {
        fn spread(
            flood: &mut Flood,
            paths: &impl Paths,
            origin: NavNode,
            ends: [NavNode; 2],
            probe: &mut impl Probe,
        ) -> NavNode {
            const LONGEST: u8 = 200;
            const DOOR_DETOUR: u8 = 2;
            let [goal, start] = ends.map(|node| within(origin, node));
            let is_in_reach = |(column, row): (u8, u8)| {
                usize::from(column) < paths.size().0 && usize::from(row) < paths.size().1
            };
            let range = if start.is_some_and(is_in_reach) { LONGEST } else { 0 };
            let goal = goal.unwrap_or((u8::MAX, u8::MAX));
            flood.spread_until(paths, goal, range, DOOR_DETOUR, start, probe);
            origin
        }
        match self {
            Self::Grid(grid) => {
                spread(flood, &Walkable { grid, opens_doors }, [0; 2], [goal, start], probe)
            }
            Self::Sectors(sectors) => {
                let origin =
                    [0, 1].map(|axis| goal[axis].midpoint(start[axis]) - NavGrid::SIDE as i16 / 2);
                spread(
                    flood,
                    &NavGrid { sectors, walker: sectors.body(id), opens_doors, origin },
                    origin,
                    [goal, start],
                    probe,
                )
            }
        }
    }

    /// Bytes of transient memory that a flood needs, for a route or for a noise.
    pub fn flood_bytes(pack: &Pack) -> usize {
        let (nodes, edge) = Self::flood_size(pack);
        let sectors = pack.level.sector_map().map_or(0, |map| map.sectors.len());
        (room_for::<u8>(nodes) + room_for::<u16>(edge)).max(room_for::<NoiseEntry>(sectors))
    }

    /// The nodes that a flood may cover, and those on its edge.
    fn flood_size(pack: &Pack) -> (usize, usize) {
        let nodes = if pack.level.sector_map.is_empty() {
            pack.level.cells.len()
        } else {
            NavGrid::SIDE.pow(2)
        };
        (nodes, nodes / 4 + 64)
    }

    pub fn new_flood<'t>(pack: &Pack, transient: &'t mut [u8]) -> Flood<'t> {
        let (nodes, edge) = Self::flood_size(pack);
        let mut arena = Arena::new(transient);
        Flood::new(arena.take_uncleared(nodes), arena.take_uncleared(edge))
    }

    /// Whether a monster could walk straight to a place, if it were thin.
    pub fn is_walkable(&self, (id, from): Located, to: Point, probe: &mut impl Probe) -> bool {
        match self {
            Self::Grid(grid) => grid.first_obstacle(from, to, probe).is_none(),
            Self::Sectors(sectors) => sectors.is_walkable(id, to, probe),
        }
    }

    pub fn node_of(&self, point: Point) -> NavNode {
        match self {
            Self::Grid(_) => [point.x.to_num(), point.y.to_num()],
            Self::Sectors(_) => NavGrid::node_of(point),
        }
    }

    pub fn centre_of(&self, node: NavNode) -> Point {
        match self {
            Self::Grid(_) => Point::centre_of(node[0] as u8, node[1] as u8),
            Self::Sectors(sectors) => sectors.clamp(NavGrid::centre_of(node)),
        }
    }

    /// Whether there is room to stand at a node.
    pub fn is_open(&self, node: NavNode) -> bool {
        match self {
            Self::Grid(grid) => grid.passage(node[0] as u8, node[1] as u8) == Passage::Open,
            Self::Sectors(sectors) => sectors.is_open_at(self.centre_of(node)),
        }
    }

    /// Whether a walker can go from a node to one beside it, perhaps by opening a door.
    pub fn leads(&self, Walker { id, opens_doors }: Walker, from: NavNode, to: NavNode) -> bool {
        Passage::Wall
            != match self {
                Self::Grid(grid) => Walkable { grid, opens_doors }.at(to[0].into(), to[1].into()),
                Self::Sectors(sectors) => {
                    NavGrid { sectors, walker: sectors.body(id), opens_doors, origin: from }
                        .passage(from, to, &mut ())
                }
            }
    }

    /// The same for two nodes that a flood has reached. Only a wall with no thickness can part
    /// those.
    #[inline]
    pub fn joins(&self, walker: Walker, from: NavNode, to: NavNode) -> bool {
        self.sectors().is_none() || self.leads(walker, from, to)
    }

    /// Whether a goal that no flood reaches may still be reached, as by a teleport.
    pub fn has_ways_off_routes(&self) -> bool {
        self.sectors().is_some()
    }

    /// Opens a door that fills the node that a monster is about to enter. A door that is a sector
    /// opens when the monster walks into it instead.
    pub fn open_door_at(&mut self, walker: Walker, node: NavNode) -> DoorWait {
        let Self::Grid(grid) = self else { return DoorWait::None };
        match grid.content(node[0].into(), node[1].into()) {
            Content::Door(door)
                if walker.opens_doors && !grid.lets_through(door) && !grid.is_locked(door) =>
            {
                if grid.open_door(door.into()) {
                    DoorWait::Begun
                } else {
                    DoorWait::Continuing
                }
            }
            _ => DoorWait::None,
        }
    }
}

/// A node's column and row in a flood whose first are at `origin`.
pub(crate) fn within(origin: NavNode, node: NavNode) -> Option<(u8, u8)> {
    let part = |axis: usize| u8::try_from(i32::from(node[axis]) - i32::from(origin[axis])).ok();
    part(0).zip(part(1))
}
