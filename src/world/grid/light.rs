//! The light map: each cell of a lit level has 4×4 squares, each with its own darkness.
//!
//! Where lamps can be put out, the patches are in working memory, and are summed again when a lamp
//! changes. So a frame costs the same whichever lamps burn.

use core::borrow::Borrow;

use super::Grid;
use crate::math::{Fine, Point, Vector};
use crate::pack::records::{Darkness, LIGHT_SQUARES, LightPatch, LightShare, Surface};
use crate::pack::{Devices, LevelSection};
use crate::probe::{Probe, Work};
use crate::world::devices::DeviceState;

/// The floor, the ceiling and the darkness of each cell.
pub(crate) trait LightMap: Copy {
    /// Off the map it may be any valid surface, as a wall always hides the floor there.
    fn surface(&self, column: u8, row: u8) -> Surface;

    /// Whether the cell, which has `surface`, is on the map and not solid wall.
    fn is_open(&self, column: u8, row: u8, surface: Surface) -> bool;

    /// The darkness of all of a cell's squares.
    fn patch(&self, surface: Surface) -> impl Borrow<LightPatch>;

    /// The darkness of one square, counted row by row from the north-west.
    #[inline(always)]
    fn darkness(&self, surface: Surface, square: usize) -> Darkness {
        self.patch(surface).borrow()[square]
    }

    /// The darkness at a point, unless it is in solid wall or off the map.
    fn at(&self, point: Vector<Fine>) -> Option<Darkness> {
        let cell = point.map(|part| u8::try_from(part.to_num::<i32>()).ok());
        let (column, row) = (cell.x?, cell.y?);
        let surface = self.surface(column, row);
        let square = point.map(|part| (part.frac() << LIGHT_SQUARES.ilog2()).to_num::<usize>());
        let is_open = self.is_open(column, row, surface);
        is_open.then(|| self.darkness(surface, square.y * LIGHT_SQUARES + square.x))
    }
}

/// The light map of a pack's level.
#[derive(Clone, Copy)]
pub(crate) struct LevelLight<'a> {
    surfaces: &'a [Surface],
    surface_shift: u32,
    patches: &'a [LightPatch],
}

impl<'a> LevelLight<'a> {
    pub fn of(level: &LevelSection<'a>, patches: &'a [LightPatch]) -> Self {
        let surface_shift = level.layout.surface_shift();
        Self { surfaces: level.surfaces, surface_shift, patches }
    }
}

impl LightMap for LevelLight<'_> {
    #[inline]
    fn surface(&self, column: u8, row: u8) -> Surface {
        let index = usize::from(row) << self.surface_shift | usize::from(column);
        self.surfaces.get(index).copied().unwrap_or_default()
    }

    #[inline(always)]
    fn is_open(&self, column: u8, _: u8, surface: Surface) -> bool {
        // Patch 0 is that of solid wall.
        usize::from(column) >> self.surface_shift == 0 && surface.light != 0
    }

    #[inline(always)]
    fn patch(&self, surface: Surface) -> impl Borrow<LightPatch> {
        &self.patches[usize::from(surface.light)]
    }
}

/// How many patches a level keeps in working memory: all of them, if any can change.
pub(super) fn patches_needed(level: &LevelSection) -> usize {
    match level.devices.unlit.len() {
        0 => 0,
        changing => level.light.len() + changing,
    }
}

impl Grid<'_> {
    /// The patches that surfaces name, as they are now.
    pub fn light_patches(&self) -> &[LightPatch] {
        if self.light.is_empty() { self.level.light } else { self.light }
    }

    pub fn light_map(&self) -> LevelLight<'_> {
        LevelLight::of(&self.level, self.light_patches())
    }

    /// Sums the light of each cell that a changed lamp reaches.
    #[inline(never)]
    pub fn relight(&mut self, states: &[DeviceState], probe: &mut impl Probe) {
        let Devices { unlit, shares, patches, .. } = self.level.devices;
        let state_of = |share: &LightShare| states[usize::from(share.device)];
        probe.count(Work::Scan, shares.len());
        let shares = shares.split_inclusive(|share| share.flags & LightShare::LAST != 0);
        let cells = self.light.iter_mut().skip(self.level.light.len());
        for ((cell, &unlit), shares) in cells.zip(unlit).zip(shares) {
            if !shares.iter().any(|share| state_of(share).has(DeviceState::CHANGED)) {
                continue;
            }
            *cell = patches[usize::from(unlit)];
            for share in shares {
                probe.count(Work::Multiply16, cell.len());
                let eighths = u16::from(state_of(share).eighths());
                let patch = &patches[usize::from(share.patch)];
                for (square, darkness) in cell.iter_mut().enumerate() {
                    let light = u16::from(patch[share.source(square)]) * eighths / 8;
                    *darkness = darkness.saturating_sub(light as Darkness);
                }
            }
        }
    }

    /// The light at a point, from 0 to 255. It is full wherever there is no light map.
    pub fn light_at(&self, point: Point) -> u8 {
        u8::MAX - self.light_map().at(Vector::inside(point)).unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::fixtures::{at, grid_level};

    #[test]
    fn a_point_has_the_darkness_of_its_own_square_and_a_wall_has_none() {
        let patches = [[0; 16], core::array::from_fn(|square| square as u8)];
        let surfaces = [0, 1].map(|light| Surface { light, ..Surface::default() });
        let level = LevelSection { surfaces: &surfaces, light: &patches, ..grid_level(&["#."]) };
        let darkness = |x, y| LevelLight::of(&level, &patches).at(Vector::inside(at(x, y)));
        // The second square of the third row.
        assert_eq!(darkness(1.3, 0.6), Some(9));
        assert_eq!([darkness(0.5, 0.5), darkness(2.5, 0.5), darkness(1.5, -0.5)], [None; 3]);
    }
}
