//! The geometry of floor casting, for the portable and the vector kernels: the line on the map that
//! one row of the screen shows.

use bytemuck::{Pod, Zeroable};
use fixed::types::U8F24;

use super::camera::{Camera, Projection};
use super::light::Light;
use crate::math::{Fine, Ratio, Vector};
use crate::pack::records::{Darkness, Texture};

/// A coordinate on the map, which wraps round at 256 cells. From the top its bits are the cell (8),
/// the square of light (2) and the rest of the texel (4).
pub(super) type Wrapped = U8F24;

/// The line that a row of floor makes on the map.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct FloorLine {
    /// Where the ray just right of the view's middle meets it. Measuring from there halves the
    /// error that the steps build up.
    middle: [Wrapped; 2],
    /// From one ray to the next.
    pub step: [Wrapped; 2],
}

impl FloorLine {
    pub fn new(depth: Fine, camera: &Camera, projection: &Projection) -> Self {
        let scaled = |ratio: Ratio| {
            let exact = depth.wide_mul(ratio).to_bits();
            let shift = Fine::FRAC_NBITS + Ratio::FRAC_NBITS - Wrapped::FRAC_NBITS;
            Wrapped::from_bits(((exact + (1 << (shift - 1))) >> shift) as u32)
        };
        let (eye, step) = (camera.eye.map(Wrapped::from_num), camera.ray_step.map(scaled));
        let offset: Vector<Wrapped> = camera.ray(projection.rays / 2).map(scaled);
        Self {
            middle: [eye.x.wrapping_add(offset.x), eye.y.wrapping_add(offset.y)],
            step: [step.x, step.y],
        }
    }

    /// Where it meets the ray that is `rays` to the right of the middle one.
    #[inline]
    pub fn at(&self, rays: i32) -> [Wrapped; 2] {
        let along = |middle: Wrapped, step: Wrapped| {
            middle.wrapping_add(step.wrapping_mul_int(rays.cast_unsigned()))
        };
        [along(self.middle[0], self.step[0]), along(self.middle[1], self.step[1])]
    }
}

/// One frame's floor lines, textures and light.
#[derive(Clone, Copy)]
pub(super) struct FloorPaint<'a, L> {
    /// By row from the horizon.
    pub lines: &'a [FloorLine],
    /// The darkness that each row's depth adds.
    pub fades: &'a [Darkness],
    pub flats: &'a [Texture],
    pub light: &'a Light<'a, L>,
}

#[cfg(test)]
mod tests {
    use fixed::types::U1F15;

    use super::*;
    use crate::math::{Angle, FieldOfView, Point};
    use crate::render::Detail;

    /// ```text
    ///          ╱│ ray 0       Two cells ahead, a view of 90° is four cells wide.
    ///   eye ● ──┤             The outermost rays are half a pixel, 1/160 cell, within that.
    ///          ╲│ ray 319
    /// ```
    #[test]
    fn a_row_of_floor_spans_the_field_of_view_at_its_depth() {
        let field_of_view = FieldOfView::from_half(Angle::from_degrees(45)).unwrap();
        let projection = Projection::new(field_of_view, U1F15::ONE, Detail::default());
        let camera = Camera::new(Point::centre_of(1, 5), Angle::ZERO, &projection, &mut ());
        let line = FloorLine::new(Fine::lit("2"), &camera, &projection);
        for (ray, y) in [(-160, "3.50625"), (159, "7.49375")] {
            for (found, expected) in line.at(ray).into_iter().zip(["3.5", y]) {
                assert!(found.dist(Wrapped::lit(expected)) < Wrapped::lit("0.0005"), "{found}");
            }
        }
    }
}
