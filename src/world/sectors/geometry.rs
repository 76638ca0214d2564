//! Exact tests on points, lines and boxes. An offset on a map has 27 bits, so a product of two fits
//! an `i64`.

use core::ops::Range;

use crate::math::{Cells, Point, Vector};
use crate::pack::records::Line;

/// Above zero if `second` points to the right of `first`, with north at the top.
#[inline(always)]
pub(crate) fn cross(first: Vector<i32>, second: Vector<i32>) -> i64 {
    i64::from(first.x) * i64::from(second.y) - i64::from(first.y) * i64::from(second.x)
}

/// How far `point` is to the right of the segment from `start` to `end`, times that segment's
/// length.
#[inline(always)]
pub(super) fn rightward(point: Point, start: Point, end: Point) -> i64 {
    cross(start.offset_to(end), start.offset_to(point))
}

/// Whether `point` is in front of a line. It stands for the middle of its 1/65,536 of a cell, as
/// the eye does, so the game and the picture agree on which side of a line it is.
#[inline]
pub fn is_in_front(point: Point, start: Point, end: Point) -> bool {
    let along = start.offset_to(end);
    let offset = start.offset_to(point).map(|part| 2 * part + 1);
    i64::from(along.x) * i64::from(offset.y) > i64::from(along.y) * i64::from(offset.x)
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
    #[inline(always)]
    pub fn overlaps(self, other: Self) -> bool {
        self.low.x < other.high.x
            && other.low.x < self.high.x
            && self.low.y < other.high.y
            && other.low.y < self.high.y
    }

    /// Whether a line passes through it: their bounds overlap, and it has a corner on each side.
    #[inline(never)]
    pub fn is_cut_by(&self, line: &Line) -> bool {
        self.overlaps_bounds_of(line) && self.has_corners_on_both_sides(line)
    }

    #[inline(always)]
    pub fn overlaps_bounds_of(&self, Line { start, end, .. }: &Line) -> bool {
        (self.low.x < start.x || self.low.x < end.x)
            && (start.x < self.high.x || end.x < self.high.x)
            && (self.low.y < start.y || self.low.y < end.y)
            && (start.y < self.high.y || end.y < self.high.y)
    }

    /// The line's bounds must overlap it.
    #[inline(always)]
    pub fn has_corners_on_both_sides(&self, line: &Line) -> bool {
        let is_along_an_axis = (line.start.x == line.end.x) != (line.start.y == line.end.y);
        is_along_an_axis || self.has_outer_corners_on_both_sides(line)
    }

    /// The line's direction says which two corners are furthest to its right and to its left.
    #[inline(never)]
    fn has_outer_corners_on_both_sides(&self, line: &Line) -> bool {
        let (mut right, mut left) = (self.high, self.low);
        if line.end.y > line.start.y {
            core::mem::swap(&mut right.x, &mut left.x);
        }
        if line.end.x < line.start.x {
            core::mem::swap(&mut right.y, &mut left.y);
        }
        rightward(right, line.start, line.end) > 0 && rightward(left, line.start, line.end) < 0
    }

    /// The columns of the cells that it touches.
    #[inline(always)]
    pub fn columns(&self) -> Range<i32> {
        self.low.x.to_num()..self.high.x.to_num::<i32>() + 1
    }

    /// Their rows.
    #[inline(always)]
    pub fn rows(&self) -> Range<i32> {
        self.low.y.to_num()..self.high.y.to_num::<i32>() + 1
    }
}
