//! One frame's eye and rays, and a line as they see it.
//!
//! A sector map is up to 1,024 cells across and as tall, and the eye may be 1/131,072 of a cell from
//! a wall. No one 32-bit format spans that, so the numbers here are plain integers, each with so many
//! bits of fraction, and products are taken in 64 bits.

use core::ops::Range;

use super::pieces::Cut;
use super::reciprocal::Reciprocal;
use crate::draw::strip::HORIZON;
use crate::math::{Cells, Fine, Point, Ratio, Vector};
use crate::pack::records::{Line, UNIT};
use crate::render::camera::{Camera, Projection, Texels};
use crate::world::sectors::cross;

/// Bits of fraction in an offset from the eye, which is half a step off the map's own.
pub(super) const OFFSET_BITS: u32 = Cells::FRAC_NBITS + 1;
const RAY_BITS: u32 = Ratio::FRAC_NBITS;
const DIRECTION_BITS: u32 = 30;
/// In a depth, which is at most 2,048 cells.
pub(super) const DEPTH_BITS: u32 = Fine::FRAC_NBITS;
const DEEPEST: i64 = 2048 << DEPTH_BITS;
/// In the rows of an [`Edge`].
const EDGE_BITS: u32 = 15;
/// From cells to texels.
pub(super) const TEXEL_SHIFT: u32 = Cells::FRAC_NBITS - UNIT.to_bits().ilog2();

#[inline(always)]
pub(super) fn dot(first: Vector<i32>, second: Vector<i32>) -> i64 {
    i64::from(first.x) * i64::from(second.x) + i64::from(first.y) * i64::from(second.y)
}

#[derive(Clone, Copy)]
pub(super) struct Lens {
    pub position: Point,
    pub eye: Vector<i32>,
    eye_height: i32,
    pub forward: Vector<i32>,
    first_ray: Vector<i32>,
    pub ray_step: Vector<i32>,
    /// Half pixels from a pixel's top left to where it is sampled: 0 or 1.
    pub centred: i64,
    pub projection: Projection,
}

impl Lens {
    pub fn new(camera: &Camera, height: Cells, projection: Projection, centred: u8) -> Self {
        let (position, ray_step) = (camera.position, camera.ray_step.map(Ratio::to_bits));
        let Vector { x, y } = camera.ray(0).map(Ratio::to_bits);
        let to_corner = ray_step.map(|part| if centred == 0 { part / 2 } else { 0 });
        Self {
            position,
            eye: Vector { x: position.x, y: position.y }.map(|part| 2 * part.to_bits() + 1),
            eye_height: 2 * height.to_bits() - 1,
            forward: camera.forward.map(Ratio::to_bits),
            first_ray: Vector { x: x - to_corner.x, y: y - to_corner.y },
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

    /// From the eye up to a height. It is never zero.
    #[inline(always)]
    pub fn rise(&self, height: Cells) -> i64 {
        i64::from(2 * height.to_bits() - self.eye_height)
    }

    /// The same in texels, with their bits of fraction.
    #[inline(always)]
    pub fn texels_up_to(&self, height: Cells) -> i64 {
        self.rise(height) << (Texels::FRAC_NBITS + TEXEL_SHIFT - OFFSET_BITS)
    }

    #[inline(always)]
    pub fn ray(&self, index: usize) -> Vector<i32> {
        let along = |first: i32, step: i32| first + step * index as i32;
        Vector {
            x: along(self.first_ray.x, self.ray_step.x),
            y: along(self.first_ray.y, self.ray_step.y),
        }
    }

    /// How far ahead of the eye a point is.
    #[inline(always)]
    pub fn depth_of(&self, point: Point) -> i64 {
        dot(self.offset(point), self.forward) >> (OFFSET_BITS + RAY_BITS - DEPTH_BITS)
    }

    /// How far to its right.
    #[inline(always)]
    pub fn rightward_of(&self, point: Point) -> i64 {
        cross(self.forward, self.offset(point)) >> (OFFSET_BITS + RAY_BITS - DEPTH_BITS)
    }

    /// Texels in half a row's height at some depth.
    #[inline(always)]
    pub fn half_step(&self, depth: i64) -> i64 {
        ((depth * i64::from(self.projection.half_step.to_bits()))
            >> (DEPTH_BITS + RAY_BITS - Texels::FRAC_NBITS))
            .max(1)
    }

    /// Half rows from the horizon down to where a row of the strip is sampled.
    #[inline(always)]
    pub fn half_rows(&self, row: usize) -> i64 {
        2 * (row as i64 - HORIZON as i64) + self.centred
    }
}

/// One side of a line, measured against the rays of a strip.
///
/// ```text
///   start ●───────┬──────●─────▶     A ray closes on the line by `across` for each cell of depth,
///        distance │    ╱             and so meets it at depth `distance / across`. From one ray to
///                 │  ╱ ray           the next `across` changes by a constant. Heights on the screen
///                eye                 go with one over depth, so they too change by a constant.
/// ```
#[derive(Clone, Copy)]
pub(super) struct Facing {
    /// With the rays' bits of fraction, and never zero.
    distance: i64,
    nearness: Reciprocal,
    /// For the strip's first ray, and from one to the next.
    across: [i64; 2],
    along: [i64; 2],
    /// How far along the line its start is from the eye.
    start: i64,
}

/// A level edge of a [`Facing`]: the rows above the horizon that it would be at if `across` were one.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge(i64);

impl Facing {
    /// There is none if the side is turned away from the eye.
    #[inline(always)]
    pub fn new(lens: &Lens, first_ray: usize, line: &Line, is_back: bool) -> Option<Self> {
        let (start, end) = if is_back { (line.end, line.start) } else { (line.start, line.end) };
        let offset = lens.offset(start);
        if cross(offset, start.offset_to(end)) <= 0 {
            return None;
        }
        let [x, y] =
            line.direction.map(|part| if is_back { -part.to_bits() } else { part.to_bits() });
        let (direction, rays) = (Vector { x, y }, [lens.ray(first_ray), lens.ray_step]);
        let distance =
            (cross(offset, direction) >> (OFFSET_BITS + DIRECTION_BITS - RAY_BITS)).max(1);
        let rounded = |product: i64| (product + (1 << (DIRECTION_BITS - 1))) >> DIRECTION_BITS;
        Some(Self {
            distance,
            nearness: Reciprocal::of(distance as u64),
            across: rays.map(|ray| rounded(cross(ray, direction))),
            along: rays.map(|ray| rounded(dot(ray, direction))),
            start: dot(offset, direction) << (DEPTH_BITS + RAY_BITS - OFFSET_BITS - DIRECTION_BITS),
        })
    }

    #[inline(always)]
    pub fn across(&self, column: usize) -> i64 {
        (self.across[0] + self.across[1] * column as i64).max(1)
    }

    #[inline(always)]
    pub fn depth(&self, across: i64) -> i64 {
        Reciprocal::of(across as u64).times(self.distance << DEPTH_BITS).min(DEEPEST)
    }

    /// The same comparison as of depths, with no division.
    #[inline(always)]
    pub fn is_nearer(&self, column: usize, depth: i64) -> bool {
        self.distance << DEPTH_BITS < depth * self.across(column)
    }

    /// Texels from its left end to where a column's ray meets it.
    #[inline(always)]
    pub fn texel(&self, column: usize, depth: i64) -> i32 {
        let along = self.along[0] + self.along[1] * column as i64;
        ((depth * along - self.start) >> (DEPTH_BITS + RAY_BITS - TEXEL_SHIFT)).max(0) as i32
    }

    #[inline(always)]
    pub fn edge(&self, lens: &Lens, height: Cells) -> Edge {
        let rows = lens.rise(height) * i64::from(lens.projection.wall_height.to_bits());
        let shift = EDGE_BITS + RAY_BITS - OFFSET_BITS - Fine::FRAC_NBITS;
        Edge(self.nearness.times(rows << shift))
    }

    /// What gives so many `cells` over the depth, with [`Edge::times`].
    #[inline(always)]
    pub fn nearness(&self, cells: u8) -> Edge {
        Edge(self.nearness.times(i64::from(cells) << (EDGE_BITS + RAY_BITS)))
    }

    /// Sets each of some `columns` of `rows` to the first row that is below `edge`, kept within the
    /// same column of the two `limits`.
    #[inline(always)]
    pub fn cut(
        &self,
        lens: &Lens,
        edge: Edge,
        columns: Range<usize>,
        limits: [&Cut; 2],
        rows: &mut Cut,
    ) {
        let cells = rows[columns.clone()]
            .iter_mut()
            .zip(limits[0][columns.clone()].iter().zip(&limits[1][columns.clone()]));
        let product = |column: usize| {
            let across = self.across[0] + self.across[1] * column as i64;
            edge.0
                .checked_mul(across)
                .filter(|product| across > 0 && product.unsigned_abs() < 1 << 61)
        };
        let (Some(first), Some(_)) = (product(columns.start), product(columns.end - 1)) else {
            for (column, (row, (&top, &bottom))) in columns.zip(cells) {
                *row = edge.row(lens, self.across(column)).max(top.into()).min(bottom.into()) as u8;
            }
            return;
        };
        // The same rows, by addition.
        let mut place = ((2 * HORIZON as i64 + 2 - lens.centred) << (Edge::SHIFT - 1)) - 1 - first;
        let step = edge.0.wrapping_mul(self.across[1]);
        for (row, (&top, &bottom)) in cells {
            *row = (place >> Edge::SHIFT).max(top.into()).min(bottom.into()) as u8;
            place = place.wrapping_sub(step);
        }
    }
}

impl Edge {
    const SHIFT: u32 = EDGE_BITS + RAY_BITS;

    /// The first row of the strip that is below it. It may be far outside the strip.
    #[inline(always)]
    pub fn row(self, lens: &Lens, across: i64) -> i64 {
        // With the eye against a wall, an edge is further off the screen than 64 bits can say.
        let rows = self.0.saturating_mul(across) >> (Self::SHIFT - 1);
        (2 * HORIZON as i64 + 1 - lens.centred - rows) >> 1
    }

    #[inline(always)]
    pub fn times(self, across: i64) -> i64 {
        self.0.saturating_mul(across) >> Self::SHIFT
    }
}
