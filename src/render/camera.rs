//! The camera: the perspective projection, and the rays that it makes from a pose. `forward` is
//! Lodev's `dir`, and the line that the rays pass through is his camera plane. Lengths are in cells.
//!
//! ```text
//!    ray 0 ╲    │    ╱ last ray     The rays pass through evenly spaced points on a line, one
//!        ───●─●─●─●─●───            cell ahead of the eye; their angles are not evenly spaced.
//!            ╲  │  ╱                Each is `forward + right × offset`, so a point that is `d`
//!             ╲ │ ╱  forward        rays' lengths away has depth `d` along the line of sight.
//!              ╲│╱                  Height on screen is a constant over depth: flat walls stay
//!              eye                  flat, and there is no fisheye to correct.
//! ```

use fixed::types::{U1F15, U4F28, U8F24};

use super::detail::Detail;
use crate::math::{Angle, FieldOfView, Fine, Point, Ratio, Vector};
use crate::probe::{Probe, Work};

/// A distance down a texture, in texels.
pub(crate) type Texels = U8F24;

/// From the horizon to the top or the bottom of a wall.
pub(super) const HALF_WALL: Texels = Texels::lit("32");

/// How many rows on each side of the horizon have their centres on a wall, given the texels in half a
/// pixel's height. The centre of the last is `2 × rows − 1` of those half steps away.
#[inline(always)]
pub(super) fn wall_rows(half_step: Texels) -> u32 {
    ((HALF_WALL.to_bits() - 1) / half_step.to_bits() + 1) >> 1
}

/// The constants that follow from the field of view and the size of the view.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Projection {
    pub rays: usize,
    /// The logarithm of the pixels to a ray.
    pub ray_shift: u32,
    /// Rows on each side of the horizon.
    pub half_height: usize,
    /// Half the distance between neighbouring rays, one cell ahead.
    pub half_spacing: Ratio,
    /// A wall's height in pixels at depth one. It is at most 483: 160 / tan 22.5° × 1.25.
    pub wall_height: Fine,
    /// Texels in half a pixel's height at depth one. It is at most 2.4, in the smallest view.
    pub half_step: U4F28,
}

impl Projection {
    pub fn new(field_of_view: FieldOfView, aspect: U1F15, detail: Detail) -> Self {
        let half = field_of_view.half();
        let ray_shift = u32::from(detail.half_rays);
        let rays = detail.view.width() >> ray_shift;
        // The tangent table's 16 bits of fraction would shift texels on distant floors.
        let (sin, cos) = (i64::from(half.sin().to_bits()), i64::from(half.cos().to_bits()));
        let tangent = (sin << 32) / cos;
        // Half the view's width in rows' heights, with 16 bits of fraction.
        let half_width = detail.view.width() as i64 * i64::from(aspect.to_bits());
        let rounded = |top: i64, bottom: i64| (top + bottom / 2) / bottom;
        Self {
            rays,
            ray_shift,
            half_height: detail.view.height() / 2,
            half_spacing: Ratio::from_bits(rounded(tangent, 16 * rays as i64) as i32),
            wall_height: Fine::from_bits(rounded(half_width << 38, tangent) as i32),
            half_step: U4F28::from_bits(rounded(tangent << 17, half_width) as u32),
        }
    }

    /// Texels in half a pixel's height at `depth`: never zero, and at most half a wall.
    #[inline(always)]
    pub fn half_step(&self, depth: Fine) -> Texels {
        let product = u64::from(depth.to_bits() as u32) * u64::from(self.half_step.to_bits());
        let bits = product >> (Fine::FRAC_NBITS + U4F28::FRAC_NBITS - Texels::FRAC_NBITS);
        let is_small = bits >> HALF_WALL.to_bits().ilog2() == 0;
        if is_small { Texels::from_bits((bits as u32).max(1)) } else { HALF_WALL }
    }

    /// The depth of the floor at the centre of `row`, counted from the horizon.
    pub fn floor_depth(&self, row: usize) -> Fine {
        self.wall_height / (2 * row as i32 + 1)
    }
}

/// One frame's eye and rays.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Camera {
    pub position: Point,
    pub eye: Vector<Fine>,
    pub forward: Vector<Ratio>,
    /// From one ray to the next.
    pub ray_step: Vector<Ratio>,
    first_ray: Vector<Ratio>,
}

impl Camera {
    pub fn new(
        position: Point,
        facing: Angle,
        projection: &Projection,
        probe: &mut impl Probe,
    ) -> Self {
        probe.count(Work::Multiply32, 6);
        let forward = Vector::towards(facing);
        let right = Vector { x: -forward.y, y: forward.x };
        let half_ray_step = right.map(|part| {
            let exact = part.wide_mul(projection.half_spacing);
            Ratio::from_num(exact + (Ratio::DELTA.wide_mul(Ratio::ONE) >> 1))
        });
        let to_first = half_ray_step.map(|part| part * (1 - projection.rays as i32));
        Self {
            position,
            eye: Vector::inside(position),
            forward,
            ray_step: half_ray_step.map(|part| part + part),
            first_ray: Vector { x: forward.x + to_first.x, y: forward.y + to_first.y },
        }
    }

    /// The direction of a ray, counted from the left.
    #[inline]
    pub fn ray(&self, index: usize) -> Vector<Ratio> {
        let along = |first: Ratio, step: Ratio| first + step * index as i32;
        Vector {
            x: along(self.first_ray.x, self.ray_step.x),
            y: along(self.first_ray.y, self.ray_step.y),
        }
    }
}
