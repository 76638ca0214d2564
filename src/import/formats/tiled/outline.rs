//! Which cells an object covers. Lengths are in pixels, with y downwards.

use std::ops::RangeInclusive;

use fixed::types::I32F32;

use crate::math::Angle;

/// The reader keeps lengths to ten million, so sums of all the groups' offsets fit.
pub(super) type Pixels = I32F32;

/// A column and a row, as Tiled counts them.
pub(super) type TileCoords = [i32; 2];

/// The point of a rectangle that its position refers to, as the half sides from there to its middle.
#[derive(Clone, Copy)]
pub(super) struct Anchor {
    across: i64,
    down: i64,
}

impl Anchor {
    pub const TOP_LEFT: Self = Self { across: 1, down: 1 };

    /// From a tileset's `objectalignment`. The default is the bottom left.
    pub fn of_alignment(alignment: Option<&str>) -> Self {
        let (across, down) = match alignment.unwrap_or_default() {
            "topleft" => (1, 1),
            "top" => (0, 1),
            "topright" => (-1, 1),
            "left" => (1, 0),
            "center" => (0, 0),
            "right" => (-1, 0),
            "bottom" => (0, -1),
            "bottomright" => (-1, -1),
            _ => (1, -1),
        };
        Self { across, down }
    }
}

/// A rectangle, which may have no size.
pub(super) struct Outline {
    /// Where its anchor is. It rotates about this point.
    pub position: [Pixels; 2],
    pub size: [Pixels; 2],
    pub anchor: Anchor,
    pub clockwise: Angle,
}

/// The cell that a point is in, where a cell is `tile` pixels.
pub(super) fn cell_at(point: [Pixels; 2], tile: [u32; 2]) -> TileCoords {
    [0, 1].map(|axis| point[axis].to_num::<i32>().div_euclid(tile[axis] as i32))
}

fn turned([x, y]: [Pixels; 2], clockwise: Angle) -> [Pixels; 2] {
    let [sin, cos] = [clockwise.sin(), clockwise.cos()].map(Pixels::from_num);
    [x * cos - y * sin, x * sin + y * cos]
}

impl Outline {
    fn middle(&self) -> [Pixels; 2] {
        let Anchor { across, down } = self.anchor;
        let step = turned([self.size[0] * across / 2, self.size[1] * down / 2], self.clockwise);
        [0, 1].map(|axis| self.position[axis] + step[axis])
    }

    pub fn middle_cell(&self, tile: [u32; 2]) -> TileCoords {
        cell_at(self.middle(), tile)
    }

    /// The columns and the rows that it reaches into.
    pub fn reach(&self, tile: [u32; 2]) -> [RangeInclusive<i32>; 2] {
        let [width, height] = self.size.map(|side| side / 2);
        let [one, other] = [height, -height].map(|height| turned([width, height], self.clockwise));
        let corner = |sign: i64| {
            [0, 1].map(|axis| self.middle()[axis] + one[axis].abs().max(other[axis].abs()) * sign)
        };
        let [first, last] = [-1, 1].map(|sign| cell_at(corner(sign), tile));
        [0, 1].map(|axis| first[axis]..=last[axis])
    }

    /// The cell of its middle, and each whose own middle is inside it.
    pub fn covered_cells(&self, tile: [u32; 2]) -> impl Iterator<Item = TileCoords> {
        let ([columns, rows], middle) = (self.reach(tile), self.middle());
        let all = rows.flat_map(move |row| columns.clone().map(move |column| [column, row]));
        all.filter(move |&cell| {
            let from_middle = [0, 1].map(|axis| {
                Pixels::from_num(2 * cell[axis] + 1) / 2 * i64::from(tile[axis]) - middle[axis]
            });
            let own = turned(from_middle, Angle::ZERO - self.clockwise);
            cell == cell_at(middle, tile)
                || (0..2).all(|axis| own[axis].abs() < self.size[axis] / 2)
        })
    }
}
