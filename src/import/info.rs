//! What each format reports about a map without building it.

use crate::Pose;

/// What a map holds, as its own file counts it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapInfo {
    /// Its name.
    pub name: String,
    /// Where the player begins, if the map says. It is in cells, and a WAD's point (X, Y) is at
    /// (X / 64, −Y / 64).
    pub start: Option<Pose>,
    /// Monsters on the hardest skill.
    pub monsters: usize,
    /// What kind of map it is.
    pub shape: Shape,
}

/// A kind of map, and the counts that go with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// Square cells.
    #[non_exhaustive]
    Grid {
        /// Cells from west to east.
        width: usize,
        /// Cells from north to south.
        height: usize,
        /// Cells that are walls, pushwalls among them.
        walls: usize,
        /// Cells that are doors.
        doors: usize,
        /// Walls that can be pushed.
        pushwalls: usize,
    },
    /// Floors and ceilings at any height, and walls at any angle.
    #[non_exhaustive]
    Sectors {
        /// Walls, and edges between sectors.
        lines: usize,
        /// Areas with one floor and one ceiling.
        sectors: usize,
    },
}
