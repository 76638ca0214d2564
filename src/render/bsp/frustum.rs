//! Frustum culling in two dimensions: which bounding boxes and segs lie between two rays.
//!
//! This is the work of Doom's `R_CheckBBox` and `R_AddLine`. Doom compares angles, and clips segs
//! to the view. Here the signs of dot and cross products with the rays decide, so there is no
//! arctangent and no clipping.

use super::view_transform::{OFFSET_BITS, RAY_BITS, TEXEL_SHIFT, ViewTransform, dot};
use crate::math::Vector;
use crate::pack::records::Seg;
use crate::render::runs::{ColumnMask, columns_between};
use crate::world::sectors::cross;

/// Fraction bits in the normal of a side of the frustum. A ray is shorter than two and a map's
/// diagonal is under 93,000 units, so a distance from a side fits an `i32`.
const NORMAL_BITS: u32 = 13;

/// The part of the map between the rays of the first and the last open column.
#[derive(Clone, Copy)]
pub(super) struct Frustum {
    /// The first open column.
    first: usize,
    rays: [Vector<i32>; 2],
    /// The left, the right, and one that cuts off what is behind the eye.
    sides: [HalfPlane; 3],
}

impl Frustum {
    #[inline(never)]
    pub fn new(transform: &ViewTransform, open: ColumnMask) -> Self {
        let first = open.trailing_zeros() as usize;
        let rays = [transform.ray(first), transform.ray(open.ilog2() as usize)];
        // Boxes are tested against rays that are half a column further out, which is more than
        // their rounding can move them.
        let outward = |ray: Vector<i32>, half_steps: i32| Vector {
            x: (ray.x + half_steps * (transform.ray_step.x >> 1)) >> (RAY_BITS - NORMAL_BITS),
            y: (ray.y + half_steps * (transform.ray_step.y >> 1)) >> (RAY_BITS - NORMAL_BITS),
        };
        let left = outward(rays[0], -1);
        let right = outward(rays[1], 1);
        let sides = [
            HalfPlane::new(transform, Vector { x: -left.y, y: left.x }),
            HalfPlane::new(transform, Vector { x: right.y, y: -right.x }),
            HalfPlane::new(transform, left),
        ];
        Self { first, rays, sides }
    }

    /// Whether a node's bounding box may be in view.
    #[inline(always)]
    pub fn touches(&self, bounds: &[i16; 4]) -> bool {
        let [left, right, ahead] = &self.sides;
        (left.reach(bounds) | right.reach(bounds) | ahead.reach(bounds)) >= 0
    }

    /// The columns whose rays pass to the right of a point. `left` and `right` are the point's
    /// cross products with the two outer rays, and `change` is their difference from one ray to the
    /// next. Segs that share a vertex get the same answer for it, so no gap opens between them.
    #[inline(always)]
    fn right_of(&self, left: i64, right: i64, change: impl FnOnce() -> i64) -> ColumnMask {
        let is_left_right = left >= 0;
        if is_left_right == (right >= 0) {
            return if is_left_right { ColumnMask::MAX } else { 0 };
        }
        let (length, step) = if is_left_right { (left, -change()) } else { (!left, change()) };
        let before = columns_between(0, self.first + steps_within(length, step) + 1);
        if is_left_right { before } else { !before }
    }

    /// The columns whose rays pass between a seg's ends. That holds for an end behind the eye too,
    /// so nothing needs clipping.
    #[inline(always)]
    pub fn covered_by(&self, transform: &ViewTransform, seg: &Seg) -> ColumnMask {
        let [first, last] = self.rays;
        let start = transform.offset(seg.start);
        let [start_first, start_last] = [cross(start, first), cross(start, last)];
        // `&` and `|` on sign bits: the start is right of both rays, or the end is left of both.
        if start_first & start_last < 0 {
            return 0;
        }
        let end = transform.offset(seg.end);
        let [end_first, end_last] = [cross(end, first), cross(end, last)];
        if end_first | end_last >= 0 {
            return 0;
        }
        self.right_of(start_first, start_last, || cross(start, transform.ray_step))
            & !self.right_of(end_first, end_last, || cross(end, transform.ray_step))
    }
}

/// One side of the frustum: the points on one side of a line through the eye.
#[derive(Clone, Copy)]
struct HalfPlane {
    /// The inward normal, with [`NORMAL_BITS`].
    toward: Vector<i32>,
    /// Whether the corner of a box that is furthest along `toward` is in the east, and in the south.
    corner: [bool; 2],
    /// The eye's dot product with `toward`, in the units of bounding boxes.
    threshold: i32,
}

impl HalfPlane {
    #[inline(always)]
    fn new(transform: &ViewTransform, toward: Vector<i32>) -> Self {
        let threshold = (dot(transform.eye, toward) >> (OFFSET_BITS - TEXEL_SHIFT)) as i32;
        Self { toward, corner: [toward.x > 0, toward.y > 0], threshold }
    }

    /// How far a box reaches into it. Below zero, it does not.
    #[inline(always)]
    fn reach(&self, bounds: &[i16; 4]) -> i32 {
        let x = i32::from(bounds[usize::from(self.corner[0])]);
        let y = i32::from(bounds[2 + usize::from(self.corner[1])]);
        x * self.toward.x + y * self.toward.y - self.threshold
    }
}

/// `length / step`, for a quotient below 32. A 32-bit divide of their leading bits is right or one
/// too high, and a multiply tells which.
#[inline(never)]
pub(super) fn steps_within(length: i64, step: i64) -> usize {
    let excess = (u64::BITS - length.leading_zeros()).saturating_sub(u32::BITS);
    let guess = ((length >> excess) as u32).checked_div((step >> excess) as u32).unwrap_or(0);
    match step > length {
        true => 0,
        false => guess as usize - usize::from(i64::from(guess) * step > length),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_leading_bits_give_the_quotient() {
        for step in [1, 7, (1 << 31) + 1, (1 << 47) - 1, (5 << 45) + 3] {
            for steps in 0..32 {
                assert_eq!(steps_within(steps * step, step), steps as usize);
                assert_eq!(steps_within(steps * step + step - 1, step), steps as usize);
            }
        }
    }
}
