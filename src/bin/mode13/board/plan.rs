//! A map from above, with north at the top. A *place* is in cells, as the engine's points are.

use glam::{DVec2, dvec2};
use mode13::internals::Area;
use mode13::{Angle, Cells, Point};

use super::ASPECT;

pub fn place(point: Point) -> DVec2 {
    dvec2(point.x.to_num(), point.y.to_num())
}

pub fn point(place: DVec2) -> Point {
    Point { x: Cells::saturating_from_num(place.x), y: Cells::saturating_from_num(place.y) }
}

/// The direction of length one at `angle`, by the engine's table. South is positive.
pub fn heading(angle: Angle) -> DVec2 {
    dvec2(angle.cos().to_num(), -angle.sin().to_num::<f64>())
}

/// Where a map lies on the screen.
#[derive(Clone, Copy)]
pub struct Plan {
    /// The pixel of the place 0,0.
    pub origin: DVec2,
    /// Pixels across a cell.
    pub scale: f64,
}

impl Plan {
    /// With the place 0,0 at the top left of `area`.
    pub const fn at(area: Area, scale: f64) -> Self {
        Self { origin: dvec2(area.left as f64, area.top as f64), scale }
    }

    /// A cell is square on the monitor.
    fn cell_size(self) -> DVec2 {
        dvec2(self.scale, self.scale / ASPECT)
    }

    pub fn pixel(self, place: DVec2) -> DVec2 {
        self.origin + place * self.cell_size()
    }

    pub fn pixels(self, places: &[DVec2]) -> Vec<DVec2> {
        places.iter().map(|&place| self.pixel(place)).collect()
    }

    /// The place in the middle of a pixel.
    pub fn place(self, (x, y): (i16, i16)) -> DVec2 {
        (dvec2(x.into(), y.into()) + 0.5 - self.origin) / self.cell_size()
    }

    /// The square whose north-west corner is at a place.
    pub fn square(self, corner: DVec2, side: f64) -> Area {
        let [low, high] = [corner, corner + side].map(|place| self.pixel(place).round());
        Area { left: low.x as i16, top: low.y as i16, right: high.x as i16, bottom: high.y as i16 }
    }

    /// A cell, less the lines along its north and west.
    pub fn cell(self, (column, row): (i32, i32)) -> Area {
        let whole = self.square(dvec2(column.into(), row.into()), 1.0);
        Area { left: whole.left.saturating_add(1), top: whole.top.saturating_add(1), ..whole }
    }
}
