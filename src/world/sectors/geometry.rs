//! Exact tests on points, lines and boxes. An offset on a map has 27 bits, so a product of two fits
//! an `i64`.

use crate::math::{Cells, Point, Vector};
use crate::pack::records::Line;

/// Above zero if `second` points to the right of `first`, with north at the top.
#[inline(always)]
pub(crate) fn cross(first: Vector<i32>, second: Vector<i32>) -> i64 {
    i64::from(first.x) * i64::from(second.y) - i64::from(first.y) * i64::from(second.x)
}

/// How far `point` is to the right of the segment from `start` to `end`, times that segment's
/// length.
#[inline]
pub(super) fn rightward(point: Point, start: Point, end: Point) -> i64 {
    cross(start.offset_to(end), start.offset_to(point))
}

/// Whether `point` is in front of a line. It stands for the middle of its 1/65,536 of a cell, as
/// the eye does, so the game and the picture agree on which side of a line it is.
#[inline]
pub fn is_in_front(point: Point, start: Point, end: Point) -> bool {
    cross(start.offset_to(end), start.offset_to(point).map(|part| 2 * part + 1)) > 0
}

/// An axis-aligned bounding box.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub low: Point,
    pub high: Point,
}

impl Bounds {
    pub fn between(one: Point, other: Point) -> Self {
        Self {
            low: Point { x: one.x.min(other.x), y: one.y.min(other.y) },
            high: Point { x: one.x.max(other.x), y: one.y.max(other.y) },
        }
    }

    pub fn around(centre: Point, radius: Cells) -> Self {
        Self { low: centre, high: centre }.grown(radius, radius)
    }

    pub fn grown(self, east: Cells, south: Cells) -> Self {
        Self {
            low: Point { x: self.low.x - east, y: self.low.y - south },
            high: Point { x: self.high.x + east, y: self.high.y + south },
        }
    }

    pub fn with(self, other: Self) -> Self {
        Self {
            low: Self::between(self.low, other.low).low,
            high: Self::between(self.high, other.high).high,
        }
    }

    /// The point of it that is nearest to `point`.
    pub fn nearest(self, point: Point) -> Point {
        Point {
            x: point.x.clamp(self.low.x, self.high.x),
            y: point.y.clamp(self.low.y, self.high.y),
        }
    }

    /// Edges that only meet do not count.
    pub fn overlaps(self, other: Self) -> bool {
        self.low.x < other.high.x
            && other.low.x < self.high.x
            && self.low.y < other.high.y
            && other.low.y < self.high.y
    }

    /// Whether a line passes through it: their bounds overlap, and it has a corner on each side.
    pub fn is_cut_by(self, line: &Line) -> bool {
        let Self { low, high } = self;
        let corners = [low, Point { x: high.x, ..low }, Point { x: low.x, ..high }, high];
        let sides = || corners.iter().map(|&corner| rightward(corner, line.start, line.end));
        self.overlaps(Self::between(line.start, line.end))
            && sides().any(|side| side > 0)
            && sides().any(|side| side < 0)
    }

    /// The column and row of each cell that it touches.
    pub fn cells(self) -> impl Iterator<Item = (i32, i32)> {
        let [west, north, east, south] =
            [self.low.x, self.low.y, self.high.x, self.high.y].map(Cells::to_num::<i32>);
        let (mut column, mut row) = (west, north);
        core::iter::from_fn(move || {
            let cell = (row <= south).then_some((column, row))?;
            (column, row) = if column < east { (column + 1, row) } else { (west, row + 1) };
            Some(cell)
        })
    }
}
