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
use crate::draw::strip::HORIZON;
use crate::math::{Angle, FieldOfView, Fine, Point, Ratio, Vector};
use crate::probe::{Probe, Work};

/// A distance down a texture, in texels.
pub(crate) type Texels = U8F24;

/// From the horizon to the top or the bottom of a wall.
pub(super) const HALF_WALL: Texels = Texels::lit("32");

/// A half step is the texels in half a pixel's height. This is the longest with which a wall still covers so many rows on each side of the horizon.
/// The centre of the last is `2 × rows − 1` half steps away. This spares a division in each column.
static ROW_LIMITS: [Texels; HORIZON + 2] = {
    let mut limits = [Texels::ZERO; HORIZON + 2];
    limits[0] = Texels::MAX;
    let mut rows = 1;
    while rows <= HORIZON {
        limits[rows] = Texels::from_bits((HALF_WALL.to_bits() - 1) / (2 * rows as u32 - 1));
        rows += 1;
    }
    limits
};

/// How many rows on each side of the horizon have their centres on a wall. The next column's wall
/// mostly has as many as the last, or one more or less.
pub(super) struct WallRows {
    /// The rows on the whole screen.
    whole: usize,
    /// The rows within the view, which has `most` on each side.
    shown: u16,
    most: usize,
    /// Those counts hold for `range` half steps from `shortest` upward.
    shortest: u32,
    range: u32,
}

impl WallRows {
    pub fn new(projection: &Projection) -> Self {
        Self { whole: 0, shown: 0, most: projection.half_height, shortest: 0, range: 0 }
    }

    #[inline(always)]
    pub fn with(&mut self, half_step: Texels, probe: &mut impl Probe) -> u16 {
        probe.count(Work::Scan, 1);
        if half_step.to_bits().wrapping_sub(self.shortest) >= self.range {
            self.recount(half_step, probe);
        }
        self.shown
    }

    #[inline(always)]
    fn recount(&mut self, half_step: Texels, probe: &mut impl Probe) {
        let mut rows = self.whole;
        while half_step > ROW_LIMITS[rows] {
            rows -= 1;
        }
        while half_step <= ROW_LIMITS[rows + 1] {
            rows += 1;
        }
        probe.count(Work::Scan, 3 + rows.abs_diff(self.whole));
        (self.whole, self.shown) = (rows, rows.min(self.most) as u16);
        self.shortest = ROW_LIMITS[rows + 1].to_bits() + 1;
        self.range = ROW_LIMITS[rows].to_bits() - ROW_LIMITS[rows + 1].to_bits();
    }
}

/// The constants that follow from the field of view and the size of the view.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Projection {
    pub rays: usize,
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
        let rays = detail.view.width() >> u32::from(detail.half_rays);
        // The tangent table's 16 bits of fraction would shift texels on distant floors.
        let (sin, cos) = (i64::from(half.sin().to_bits()), i64::from(half.cos().to_bits()));
        let tangent = (sin << 32) / cos;
        // Half the view's width in rows' heights, with 16 bits of fraction.
        let half_width = detail.view.width() as i64 * i64::from(aspect.to_bits());
        let rounded = |top: i64, bottom: i64| (top + bottom / 2) / bottom;
        Self {
            rays,
            half_height: detail.view.height() / 2,
            half_spacing: Ratio::from_bits(rounded(tangent, 16 * rays as i64) as i32),
            wall_height: Fine::from_bits(rounded(half_width << 38, tangent) as i32),
            half_step: U4F28::from_bits(rounded(tangent << 17, half_width) as u32),
        }
    }

    /// Texels in half a pixel's height at `depth`: never zero, and at most half a wall.
    #[inline]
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
