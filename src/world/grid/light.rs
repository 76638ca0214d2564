//! The light map: each cell of a lit level has 4×4 squares, each with its own darkness.

use super::Grid;
use crate::math::{Fine, Point, Vector};
use crate::pack::LevelSection;
use crate::pack::records::{Darkness, LIGHT_SQUARES};

/// The darkness at a point, unless it is in solid wall or off the map, or the level is not lit.
pub(crate) fn darkness_at(level: &LevelSection, point: Vector<Fine>) -> Option<Darkness> {
    let column = usize::from(point.x.checked_to_num::<u8>()?);
    let row = usize::from(point.y.checked_to_num::<u8>()?);
    let shift = level.layout.surface_shift();
    let surface = level.surfaces.get(row << shift | column)?;
    let square = point.map(|part| (part.frac() << LIGHT_SQUARES.ilog2()).to_num::<usize>());
    // Patch 0 is that of solid wall.
    let is_open = column >> shift == 0 && surface.light != 0;
    is_open.then(|| level.light[usize::from(surface.light)][square.y * LIGHT_SQUARES + square.x])
}

impl Grid<'_> {
    /// The light at a point, from 0 to 255. It is full wherever there is no light map.
    pub fn light_at(&self, point: Point) -> u8 {
        u8::MAX - darkness_at(&self.level, Vector::inside(point)).unwrap_or(0)
    }
}
