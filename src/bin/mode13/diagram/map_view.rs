//! The transform from map positions to the pixels of a top-down view, with north at the top.
//! Positions are in cells, as the engine's points are.

use glam::{DVec2, dvec2};
use mode13::internals::Area;
use mode13::{Angle, Cells, Point};

use super::{ASPECT, area_between};

pub fn to_vector(point: Point) -> DVec2 {
    dvec2(point.x.to_num(), point.y.to_num())
}

pub fn to_point(position: DVec2) -> Point {
    Point { x: Cells::saturating_from_num(position.x), y: Cells::saturating_from_num(position.y) }
}

/// The unit vector at `angle`, from the engine's sine table. South is positive.
pub fn unit_vector(angle: Angle) -> DVec2 {
    dvec2(angle.cos().to_num(), -angle.sin().to_num::<f64>())
}

/// Where a map lies on the screen.
#[derive(Clone, Copy)]
pub struct MapView {
    /// The pixel of the map's origin.
    pub origin: DVec2,
    /// Pixels across a cell.
    pub scale: f64,
}

impl MapView {
    /// With the map's origin at the top left of `area`.
    pub const fn at(area: Area, scale: f64) -> Self {
        Self { origin: dvec2(area.left as f64, area.top as f64), scale }
    }

    /// In pixels, corrected so that a cell is square on the monitor.
    fn cell_size(self) -> DVec2 {
        dvec2(self.scale, self.scale / ASPECT)
    }

    pub fn pixel(self, position: DVec2) -> DVec2 {
        self.origin + position * self.cell_size()
    }

    pub fn pixels(self, positions: &[DVec2]) -> Vec<DVec2> {
        positions.iter().map(|&position| self.pixel(position)).collect()
    }

    /// The position under the centre of a pixel.
    pub fn position_at(self, (x, y): (i16, i16)) -> DVec2 {
        (dvec2(x.into(), y.into()) + 0.5 - self.origin) / self.cell_size()
    }

    /// The pixels of a square of the map, given by its north-west corner and its side.
    pub fn square(self, corner: DVec2, side: f64) -> Area {
        area_between(self.pixel(corner), self.pixel(corner + side))
    }

    /// The pixels of a cell, without the grid lines along its north and west sides.
    pub fn cell(self, (column, row): (i32, i32)) -> Area {
        let whole = self.square(dvec2(column.into(), row.into()), 1.0);
        Area { left: whole.left.saturating_add(1), top: whole.top.saturating_add(1), ..whole }
    }
}
