//! Which cells an object covers. Lengths are in pixels, with y downwards.

use std::ops::RangeInclusive;

use fixed::types::I32F32;
use tiled::ObjectAlignment;

use crate::math::Angle;

/// Screening keeps lengths to ten million, so sums of all the groups' offsets fit.
pub(super) type Pixels = I32F32;

/// A column and a row, as Tiled counts them.
pub(super) type Spot = [i32; 2];

/// A rectangle, which may have no size.
pub(super) struct Outline {
    /// What it turns about.
    pub anchor: [Pixels; 2],
    pub size: [Pixels; 2],
    pub alignment: ObjectAlignment,
    pub clockwise: Angle,
}

/// The cell that a point is in, where a cell is `tile` pixels.
pub(super) fn spot(point: [Pixels; 2], tile: [u32; 2]) -> Spot {
    [0, 1].map(|axis| point[axis].to_num::<i32>().div_euclid(tile[axis] as i32))
}

fn turned([x, y]: [Pixels; 2], clockwise: Angle) -> [Pixels; 2] {
    let [sin, cos] = [clockwise.sin(), clockwise.cos()].map(Pixels::from_num);
    [x * cos - y * sin, x * sin + y * cos]
}

impl Outline {
    fn middle(&self) -> [Pixels; 2] {
        use ObjectAlignment::*;
        // Half sides from the anchor to the middle.
        let (across, down) = match self.alignment {
            TopLeft => (1, 1),
            Top => (0, 1),
            TopRight => (-1, 1),
            Left => (1, 0),
            Center => (0, 0),
            Right => (-1, 0),
            BottomLeft | Unspecified => (1, -1),
            Bottom => (0, -1),
            BottomRight => (-1, -1),
        };
        let step = turned([self.size[0] * across / 2, self.size[1] * down / 2], self.clockwise);
        [0, 1].map(|axis| self.anchor[axis] + step[axis])
    }

    pub fn middle_spot(&self, tile: [u32; 2]) -> Spot {
        spot(self.middle(), tile)
    }

    /// The columns and the rows that it reaches into.
    pub fn reach(&self, tile: [u32; 2]) -> [RangeInclusive<i32>; 2] {
        let [width, height] = self.size.map(|side| side / 2);
        let [one, other] = [height, -height].map(|height| turned([width, height], self.clockwise));
        let corner = |sign: i64| {
            [0, 1].map(|axis| self.middle()[axis] + one[axis].abs().max(other[axis].abs()) * sign)
        };
        let [first, last] = [-1, 1].map(|sign| spot(corner(sign), tile));
        [0, 1].map(|axis| first[axis]..=last[axis])
    }

    /// The cell of its middle, and each whose own middle is inside it.
    pub fn spots(&self, tile: [u32; 2]) -> impl Iterator<Item = Spot> {
        let ([columns, rows], middle) = (self.reach(tile), self.middle());
        let all = rows.flat_map(move |row| columns.clone().map(move |column| [column, row]));
        all.filter(move |&cell| {
            let from_middle = [0, 1].map(|axis| {
                Pixels::from_num(2 * cell[axis] + 1) / 2 * i64::from(tile[axis]) - middle[axis]
            });
            let own = turned(from_middle, Angle::ZERO - self.clockwise);
            cell == spot(middle, tile) || (0..2).all(|axis| own[axis].abs() < self.size[axis] / 2)
        })
    }
}
