//! The view transform: from map coordinates to depth and rightward offset as seen from the eye, and
//! the ray of each column. Doom keeps the same in `viewx`, `viewy`, `viewz`, `viewcos` and
//! `viewsin`.
//!
//! A sector map is up to 1,024 cells across and as tall, and the eye may be 1/131,072 of a cell
//! from a wall. No one 32-bit format spans that, so the numbers here are plain integers in cells,
//! each with a stated number of fraction bits, and products are taken in 64 bits.

use crate::math::{Cells, Point, Ratio, Vector};
use crate::pack::records::UNIT;
use crate::render::camera::{Camera, Projection, Texels};
use crate::world::sectors::cross;

/// Fraction bits in an offset from the eye. There is one more than in map coordinates, because the
/// eye is moved by half their smallest step so that it is never exactly on an edge.
pub(super) const OFFSET_BITS: u32 = Cells::FRAC_NBITS + 1;
/// Fraction bits in a ray's components.
pub(super) const RAY_BITS: u32 = Ratio::FRAC_NBITS;
/// Fraction bits in a point's depth, which is within 2,048 cells either way and so fits an `i32`.
pub(super) const DEPTH_BITS: u32 = 20;
/// Fraction bits in the depth of a wall's column: a `u32` then holds up to 2,048 cells.
pub(super) const WALL_DEPTH_BITS: u32 = 21;
/// A length in cells, shifted left by this, is in texels.
pub(super) const TEXEL_SHIFT: u32 = Cells::FRAC_NBITS - UNIT.to_bits().ilog2();

#[inline(always)]
pub(super) fn dot(first: Vector<i32>, second: Vector<i32>) -> i64 {
    i64::from(first.x) * i64::from(second.x) + i64::from(first.y) * i64::from(second.y)
}

#[derive(Clone, Copy)]
pub(super) struct ViewTransform {
    pub position: Point,
    /// The position, with [`OFFSET_BITS`].
    pub eye: Vector<i32>,
    eye_height: i32,
    pub forward: Vector<i32>,
    leftmost_ray: Vector<i32>,
    /// The index of the ray in the current strip's column 0, and its direction. A ray's component
    /// along `forward` is one.
    pub first_ray: usize,
    pub strip_ray: Vector<i32>,
    pub ray_step: Vector<i32>,
    /// Half pixels from a pixel's top left to where it is sampled: 0 or 1.
    pub centred: i32,
    pub projection: Projection,
}

impl ViewTransform {
    pub fn new(camera: &Camera, height: Cells, projection: Projection, centred: u8) -> Self {
        let position = camera.position;
        let ray_step = camera.ray_step.map(Ratio::to_bits);
        let Vector { x, y } = camera.ray(0).map(Ratio::to_bits);
        let to_corner = ray_step.map(|part| if centred == 0 { part / 2 } else { 0 });
        let leftmost_ray = Vector { x: x - to_corner.x, y: y - to_corner.y };
        Self {
            position,
            eye: Vector { x: position.x, y: position.y }.map(|part| 2 * part.to_bits() + 1),
            eye_height: 2 * height.to_bits() - 1,
            forward: camera.forward.map(Ratio::to_bits),
            leftmost_ray,
            first_ray: 0,
            strip_ray: leftmost_ray,
            ray_step,
            centred: centred.into(),
            projection,
        }
    }

    /// From the eye to a point.
    #[inline(always)]
    pub fn offset(&self, point: Point) -> Vector<i32> {
        Vector { x: 2 * point.x.to_bits() - self.eye.x, y: 2 * point.y.to_bits() - self.eye.y }
    }

    /// A height relative to the eye, with [`OFFSET_BITS`]. It is never zero.
    #[inline(always)]
    pub fn height_above_eye(&self, height: Cells) -> i32 {
        2 * height.to_bits() - self.eye_height
    }

    /// A height relative to the eye, in [`Texels`].
    #[inline(always)]
    pub fn texels_up_to(&self, height: Cells) -> i64 {
        i64::from(self.height_above_eye(height)) << (Texels::FRAC_NBITS + TEXEL_SHIFT - OFFSET_BITS)
    }

    /// Goes on to the strip that begins at a ray.
    #[inline(always)]
    pub fn begin_strip(&mut self, first_ray: usize) {
        self.first_ray = first_ray;
        self.strip_ray = self.stepped(self.leftmost_ray, first_ray);
    }

    /// The direction of the ray in a column of the strip.
    #[inline(always)]
    pub fn ray(&self, column: usize) -> Vector<i32> {
        self.stepped(self.strip_ray, column)
    }

    #[inline(always)]
    fn stepped(&self, ray: Vector<i32>, steps: usize) -> Vector<i32> {
        Vector {
            x: ray.x + self.ray_step.x * steps as i32,
            y: ray.y + self.ray_step.y * steps as i32,
        }
    }

    /// How far ahead of the eye a point is, with [`DEPTH_BITS`].
    #[inline(always)]
    pub fn depth_of(&self, point: Point) -> i32 {
        (dot(self.offset(point), self.forward) >> (OFFSET_BITS + RAY_BITS - DEPTH_BITS)) as i32
    }

    /// How far to the right of the line of sight a point is, with [`DEPTH_BITS`].
    #[inline(always)]
    pub fn rightward_of(&self, point: Point) -> i32 {
        (cross(self.forward, self.offset(point)) >> (OFFSET_BITS + RAY_BITS - DEPTH_BITS)) as i32
    }

    /// Texels in half a row's height, at a depth that has [`WALL_DEPTH_BITS`].
    #[inline(always)]
    pub fn half_step(&self, depth: u32) -> u64 {
        (u64::from(depth) * u64::from(self.projection.half_step.to_bits()))
            >> (WALL_DEPTH_BITS + RAY_BITS - Texels::FRAC_NBITS)
    }
}

#[cfg(test)]
impl ViewTransform {
    /// A view of 320 columns, square pixels and 90°, so with a focal length of 160, from height zero.
    pub fn at_origin_facing_east() -> Self {
        use crate::math::{Angle, FieldOfView};
        use crate::render::Detail;

        let field_of_view = FieldOfView::from_half(Angle::from_bits(1 << 13)).unwrap();
        let projection =
            Projection::new(field_of_view, fixed::types::U1F15::ONE, Detail::default());
        let origin = Point { x: Cells::ZERO, y: Cells::ZERO };
        let camera = Camera::new(origin, Angle::from_bits(0), &projection, &mut ());
        Self::new(&camera, Cells::ZERO, projection, 1)
    }
}
