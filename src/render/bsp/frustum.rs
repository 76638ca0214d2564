//! Frustum culling in two dimensions: which bounding boxes and segs lie between two rays.
//!
//! This is the work of Doom's `R_CheckBBox` and `R_AddLine`. Doom compares angles, and clips segs
//! to the view. Here the signs of dot and cross products with the rays decide, so there is no
//! arctangent and no clipping.

use super::view_transform::{OFFSET_BITS, TEXEL_SHIFT, ViewTransform, dot};
use crate::math::Vector;
use crate::pack::records::Seg;
use crate::render::runs::{ColumnMask, columns_between};
use crate::world::sectors::cross;

/// The part of the map between the rays of the first and the last open column.
#[derive(Clone, Copy)]
pub(super) struct Frustum {
    ends: [usize; 2],
    rays: [Vector<i32>; 2],
    /// The left, the right, and one that cuts off what is behind the eye.
    sides: [HalfPlane; 3],
}

impl Frustum {
    #[inline(always)]
    pub fn new(transform: &ViewTransform, first_ray: usize, open: ColumnMask) -> Self {
        let ends = [open.trailing_zeros() as usize, open.ilog2() as usize];
        let [left, right] = ends.map(|column| transform.ray(first_ray + column));
        let inward = [Vector { x: -left.y, y: left.x }, Vector { x: right.y, y: -right.x }, left];
        Self {
            ends,
            rays: [left, right],
            sides: inward.map(|toward| HalfPlane::new(transform, toward)),
        }
    }

    /// Whether a node's bounding box may be in view.
    #[inline(always)]
    pub fn touches(&self, bounds: &[i16; 4]) -> bool {
        let [left, right, ahead] = &self.sides;
        left.touches(bounds) & right.touches(bounds) & ahead.touches(bounds)
    }

    /// The columns whose rays pass to the right of a point. `left` and `right` are the point's
    /// cross products with the two outer rays, and `change` is their difference from one ray to the
    /// next. Segs that share a vertex get the same answer for it, so no gap opens between them.
    #[inline(always)]
    fn right_of(&self, [left, right]: [i64; 2], change: impl FnOnce() -> i64) -> ColumnMask {
        let first = self.ends[0];
        match (left >= 0, right >= 0) {
            (true, true) => ColumnMask::MAX,
            (false, false) => 0,
            (false, true) => columns_between(first + steps_within(-left - 1, change()) + 1, 32),
            (true, false) => columns_between(0, first + steps_within(left, -change()) + 1),
        }
    }

    /// The columns whose rays pass between a seg's ends. That holds for an end behind the eye too,
    /// so nothing needs clipping.
    #[inline(always)]
    pub fn covered_by(&self, transform: &ViewTransform, seg: &Seg) -> ColumnMask {
        let (start, end) = (transform.offset(seg.start), transform.offset(seg.end));
        let [first, last] = self.rays;
        let (from, to) =
            ([cross(start, first), cross(start, last)], [cross(end, first), cross(end, last)]);
        // `&` and `|` on sign bits: the start is right of both rays, or the end is left of both.
        if ((from[0] & from[1]) < 0) | ((to[0] | to[1]) >= 0) {
            return 0;
        }
        self.right_of(from, || cross(start, transform.ray_step))
            & !self.right_of(to, || cross(end, transform.ray_step))
    }
}

/// One side of the frustum: the points on one side of a line through the eye.
#[derive(Clone, Copy)]
struct HalfPlane {
    /// The inward normal.
    toward: Vector<i32>,
    /// Indexes into a bounding box for its corner that is furthest along `toward`.
    corner: [usize; 2],
    /// The eye's dot product with `toward`, in the units of bounding boxes.
    threshold: i64,
}

impl HalfPlane {
    #[inline(always)]
    fn new(transform: &ViewTransform, toward: Vector<i32>) -> Self {
        let corner = [usize::from(toward.x > 0), 2 + usize::from(toward.y > 0)];
        Self {
            toward,
            corner,
            threshold: dot(transform.eye, toward) >> (OFFSET_BITS - TEXEL_SHIFT),
        }
    }

    #[inline(always)]
    fn touches(&self, bounds: &[i16; 4]) -> bool {
        let [x, y] = self.corner.map(|bound| i32::from(bounds[bound % 4]));
        dot(Vector { x, y }, self.toward) >= self.threshold
    }
}

/// `length / step`, for a quotient below 32, by binary search in place of a division.
#[inline(always)]
fn steps_within(mut length: i64, step: i64) -> usize {
    (0..5).rev().fold(0, |count, power| {
        let fits = length >= step << power;
        length -= if fits { step << power } else { 0 };
        2 * count + usize::from(fits)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halving_gives_the_quotient() {
        for length in 0..32 * 7 {
            assert_eq!(steps_within(length, 7), length as usize / 7);
        }
    }
}
