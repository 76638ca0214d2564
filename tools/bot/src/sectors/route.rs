//! A route: points of the navigation grid, and what to do at each.

use glam::Vec2;

use super::nav_grid::NavNode;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Task {
    Pass,
    /// Activate a line: by crossing it on the way to the point, or by using or shooting it from there.
    Activate(u16),
    /// Stop at the point, for a jump.
    RunUp,
    /// Jump to the point from a node, which is at a height, at so many units a Doom tic.
    Jump {
        from: NavNode,
        feet: i32,
        speed: u8,
    },
    /// Pick up the item that is at a node.
    Take(NavNode),
    /// Kill the monster at an index.
    Kill(usize),
    /// Stay on a floor that ends the level.
    Stay,
}

#[derive(Clone, Copy, Debug)]
pub struct Waypoint {
    pub node: NavNode,
    pub point: Vec2,
    pub task: Task,
    /// Whether a wall, a drop or a teleport is beside it.
    pub is_tight: bool,
}
