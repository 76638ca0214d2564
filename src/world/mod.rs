//! The level as it is now: a tile [`grid`], as in Wolfenstein 3D, or a map of [`sectors`], as in
//! Doom. [`World`] answers all of the game's questions, so the game never asks which kind it has.
//!
//! | Module | Questions |
//! |---|---|
//! | [`bodies`] | Placing and moving the player, monsters and things |
//! | [`momentum`] | Thrust, conveyors and blasts |
//! | [`perception`] | Lines of sight, light, sound propagation and the automap |
//! | [`shots`] | Hitscan and projectiles |
//! | [`routes`] | Pathfinding |
//! | [`events`] | A tic, the use key and line specials, and what they leave for the game to do |
//! | [`triggers`] | The doors and teleports of a level's own actions |
//!
//! Lengths are in cells. A grid has no heights, so every height there is zero.
//!
//! What can happen in every tic counts its work through a probe. What happens only now and then,
//! such as a teleport or the muffling of a sound, is not counted.

mod active_range;
mod bodies;
mod devices;
pub(crate) mod entity;
mod events;
#[cfg(test)]
mod fixtures;
pub(crate) mod grid;
mod momentum;
mod perception;
mod routes;
pub(crate) mod sectors;
mod shots;
mod triggers;

pub(crate) use self::active_range::ActiveRange;
pub(crate) use self::devices::DeviceState;
pub(crate) use self::events::{Floor, Used};
use self::grid::Grid;
pub(crate) use self::grid::{Occupants, Square};
pub(crate) use self::routes::{DoorWait, Walker, within};
use self::sectors::Sectors;
pub(crate) use self::sectors::{Activator, Outcome, Teleport, ends_doom_tic};
use crate::codec::{Decoder, Sink};
use crate::math::Point;
use crate::memory::Arena;
use crate::pack::Pack;

pub(crate) enum World<'a> {
    Grid(Grid<'a>),
    Sectors(Sectors<'a>),
}

impl<'a> World<'a> {
    pub fn memory_needed(pack: &Pack, entities: usize) -> usize {
        match pack.level.sector_map() {
            Some(sector_map) => Sectors::memory_needed(&sector_map, entities),
            None => Grid::memory_needed(&pack.level),
        }
    }

    #[inline(never)]
    pub fn new(pack: &Pack<'a>, entities: usize, arena: &mut Arena<'a>) -> Self {
        match pack.level.sector_map() {
            Some(sector_map) => Self::Sectors(Sectors::new(sector_map, entities, arena)),
            None => Self::Grid(Grid::new(pack.level, arena)),
        }
    }

    pub fn grid(&self) -> Option<&Grid<'a>> {
        if let Self::Grid(grid) = self { Some(grid) } else { None }
    }

    pub fn sectors(&self) -> Option<&Sectors<'a>> {
        if let Self::Sectors(sectors) = self { Some(sectors) } else { None }
    }

    /// The point of the map that is nearest to `point`.
    pub fn clamp(&self, point: Point) -> Point {
        match self {
            Self::Grid(grid) => grid.clamp(point),
            Self::Sectors(sectors) => sectors.clamp(point),
        }
    }

    pub fn contains(&self, point: Point) -> bool {
        self.clamp(point) == point
    }

    /// Whether it is a WAD's map, which keeps to Doom's rules.
    #[inline(always)]
    pub fn is_doom(&self) -> bool {
        self.sectors().is_some_and(Sectors::is_doom)
    }

    fn sectors_mut(&mut self) -> Option<&mut Sectors<'a>> {
        if let Self::Sectors(sectors) = self { Some(sectors) } else { None }
    }

    pub fn put_state(&self, sink: Sink) {
        match self {
            Self::Grid(grid) => grid.put_state(sink),
            Self::Sectors(sectors) => sectors.put_state(sink),
        }
    }

    /// Reads saved state into a world that has only just been made. Gives nothing if it is invalid.
    pub fn get_state(&mut self, source: &mut Decoder) -> Option<()> {
        match self {
            Self::Grid(grid) => grid.get_state(source),
            Self::Sectors(sectors) => sectors.get_state(source),
        }
    }
}
