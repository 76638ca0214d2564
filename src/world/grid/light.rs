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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pack::records::Surface;
    use crate::world::fixtures::{at, grid_level};

    #[test]
    fn a_point_has_the_darkness_of_its_own_square_and_a_wall_has_none() {
        let patches = [[0; 16], core::array::from_fn(|square| square as u8)];
        let surfaces = [0, 1].map(|light| Surface { light, ..Surface::default() });
        let level = LevelSection { surfaces: &surfaces, light: &patches, ..grid_level(&["#."]) };
        let darkness = |x, y| darkness_at(&level, Vector::inside(at(x, y)));
        // The second square of the third row.
        assert_eq!(darkness(1.3, 0.6), Some(9));
        assert_eq!([darkness(0.5, 0.5), darkness(2.5, 0.5), darkness(1.5, -0.5)], [None; 3]);
    }
}
