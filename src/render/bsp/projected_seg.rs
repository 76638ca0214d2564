//! Projects one side of a line: its depth, its texture column and the rows of its edges, in each
//! column of a strip. Doom's `R_StoreWallRange` sets up the same, as `rw_distance` and `rw_scale`.
//!
//! ```text
//!   start ●───────┬──────●─────▶     A ray nears the line by `across` for each cell of depth,
//!        distance │    ╱             and so meets it at depth `distance / across`. From one ray to
//!                 │  ╱ ray           the next `across` changes by a constant. Heights on the screen
//!                eye                 go with one over depth, so they too change by a constant.
//! ```
//!
//! The whole line is projected, not the seg's part of it, so splitting a line changes no pixel.

use core::ops::Range;

use super::clip::Edge;
use super::reciprocal::{Normalised, high_product};
use super::view_transform::{
    DEPTH_BITS, OFFSET_BITS, RAY_BITS, TEXEL_SHIFT, ViewTransform, WALL_DEPTH_BITS, dot,
};
use crate::draw::strip::HORIZON;
use crate::math::{Fine, Vector};
use crate::pack::records::Line;
use crate::render::runs::{ColumnMask, each_column};
use crate::world::sectors::cross;

/// Fraction bits in a line's direction.
const DIRECTION_BITS: u32 = 30;

/// A quantity that changes by a constant from one column of a strip to the next. Each is at most
/// as long as a ray, which is under two, and has [`RAY_BITS`].
#[derive(Clone, Copy)]
struct Linear {
    /// In column 0.
    first: i32,
    step: i32,
}

impl Linear {
    /// From the products of a line's direction with the strip's first ray, and with the ray step.
    #[inline(always)]
    fn of_products(first: i64, step: i64) -> Self {
        let rounded = |product: i64| (product + (1 << (DIRECTION_BITS - 1))) >> DIRECTION_BITS;
        Self { first: rounded(first) as i32, step: rounded(step) as i32 }
    }

    #[inline(always)]
    fn at(self, column: usize) -> i32 {
        self.first + self.step * column as i32
    }
}

/// One side of a line, measured against the rays of a strip.
#[derive(Clone, Copy)]
pub(super) struct ProjectedSeg {
    /// From the eye to the side's left end.
    offset: Vector<i32>,
    /// From its left end to its right end.
    direction: Vector<i32>,
    /// From the eye to the line, at right angles to it, with [`RAY_BITS`]. It is never zero.
    distance: i64,
    /// A ray's component across the line.
    across: Linear,
}

impl ProjectedSeg {
    /// Returns `None` if the side faces away from the eye: back-face culling.
    #[inline(always)]
    pub fn new(transform: &ViewTransform, line: &Line, is_back: bool) -> Option<Self> {
        let (start, end) = if is_back { (line.end, line.start) } else { (line.start, line.end) };
        let offset = transform.offset(start);
        if cross(offset, start.offset_to(end)) <= 0 {
            return None;
        }
        let forward = Vector { x: line.direction[0].to_bits(), y: line.direction[1].to_bits() };
        let direction = if is_back { Vector { x: -forward.x, y: -forward.y } } else { forward };
        let distance = cross(offset, direction) >> (OFFSET_BITS + DIRECTION_BITS - RAY_BITS);
        let across = Linear::of_products(
            cross(transform.strip_ray, direction),
            cross(transform.ray_step, direction),
        );
        Some(Self { offset, direction, distance: distance.max(1), across })
    }

    /// Those of `columns` in which the line is nearer than `depth`, which has [`DEPTH_BITS`]. It
    /// needs no division.
    #[inline(always)]
    pub fn nearer_columns(&self, columns: ColumnMask, depth: i32) -> ColumnMask {
        let is_nearer = |column: usize| {
            self.distance << DEPTH_BITS < i64::from(depth) * i64::from(self.across.at(column))
        };
        let Some(last) = columns.checked_ilog2() else { return 0 };
        match (is_nearer(columns.trailing_zeros() as usize), is_nearer(last as usize)) {
            (true, true) => columns,
            (false, false) => 0,
            _ => each_column(columns)
                .fold(0, |nearer, column| nearer | ColumnMask::from(is_nearer(column)) << column),
        }
    }

    #[inline(always)]
    pub fn scale(&self, transform: &ViewTransform) -> Scale {
        let distance = Normalised::of_long(self.distance as u64);
        let inverse_distance = distance.reciprocal();
        let wall_height = transform.projection.wall_height.to_bits().cast_unsigned();
        let factor = high_product(inverse_distance, wall_height).cast_signed();
        Scale { across: self.across, factor, distance, inverse_distance }
    }

    /// `distance_lighting` is the map's, in cells.
    #[inline(always)]
    pub fn hits(&self, transform: &ViewTransform, scale: &Scale, distance_lighting: u8) -> RayHits {
        let Self { offset, direction, .. } = *self;
        let start = dot(offset, direction);
        // The reciprocal is over 2^(31 + bits). The two high products divide by 2^8 and 2^32.
        let lighting = high_product(scale.inverse_distance, u32::from(distance_lighting) << 24);
        let (lighting, lighting_shift) = match scale.distance.bits.checked_sub(8 + 32 - 31) {
            Some(shift) => (lighting, shift),
            None => (lighting.saturating_mul(1 << (8 + 32 - 31 - scale.distance.bits)), 0),
        };
        RayHits {
            distance: scale.distance,
            across: self.across,
            along: Linear::of_products(
                dot(transform.strip_ray, direction),
                dot(transform.ray_step, direction),
            ),
            start: start << (WALL_DEPTH_BITS + RAY_BITS - OFFSET_BITS - DIRECTION_BITS),
            lighting,
            lighting_shift,
        }
    }
}

/// How tall a line's wall is on the screen, in each column.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    across: Linear,
    /// The leading bits of a wall's height at depth one, over the distance.
    factor: i32,
    distance: Normalised,
    inverse_distance: u32,
}

impl Scale {
    /// The edge at a height above the eye, in some of `columns`, from the first. It has them all
    /// unless it is too steep to be stepped in 32 bits.
    #[inline(always)]
    pub fn edge(&self, transform: &ViewTransform, height: i32, columns: Range<usize>) -> Edge {
        // Rows above the horizon are `height × wall height × across / distance`. Only the leading
        // bits of each factor are multiplied, and one shift puts back their sizes.
        const SHIFT: u32 = Edge::FRACTION + u32::BITS - OFFSET_BITS - Fine::FRAC_NBITS;
        let zeros = (height.unsigned_abs() | 1).leading_zeros() - 1;
        let factor = ((i64::from(height << zeros) * i64::from(self.factor)) >> 31) as i32;
        let shift = (self.distance.bits + zeros).saturating_sub(SHIFT) % u64::BITS;
        let rows = |across: i32| (i64::from(factor) * i64::from(across)) >> shift;
        let first_across = self.across.at(columns.start);
        let last_across = self.across.at(columns.end - 1);
        let first = rows(first_across.max(1));
        let last = rows(last_across.max(1));
        // Just under one is added, so that a shift rounds up to the first row that is below.
        let horizon = ((2 * HORIZON as i32 + 2 - transform.centred) << (Edge::FRACTION - 1)) - 1;
        let fits = |rows: i64| (rows + Edge::REACH) as u64 <= 2 * Edge::REACH as u64;
        if fits(first) && fits(last) && first_across > 0 && last_across > 0 {
            let step = (rows(2 * self.across.step) as i32).wrapping_add(1) >> 1;
            return Edge { columns, place: horizon - first as i32, step: -step };
        }
        // An edge that is off the same side of the screen at both ends is as good as level.
        let is_off = |rows: i64| (rows >> Edge::FRACTION).abs() > HORIZON as i64 + 1;
        let is_level = is_off(first) && is_off(last) && (first < 0) == (last < 0);
        let end = if is_level { columns.end } else { columns.start + 1 };
        let place = horizon - first.clamp(-Edge::REACH, Edge::REACH) as i32;
        Edge { columns: columns.start..end, place, step: 0 }
    }
}

/// Where the rays of a strip meet a line.
pub(super) struct RayHits {
    distance: Normalised,
    across: Linear,
    /// A ray's component along the line.
    along: Linear,
    /// How far along the line its left end is from the eye, in the format of `depth × along`.
    start: i64,
    /// The high product of this and `across`, shifted right, is `distance lighting / depth`.
    lighting: u32,
    lighting_shift: u32,
}

/// Where one ray meets a line.
pub(super) struct RayHit {
    /// With [`WALL_DEPTH_BITS`].
    pub depth: u32,
    /// The texture column: texels from the side's left end.
    pub texel: u32,
    /// Shades by which it is lighter for being near.
    pub distance_lighting: u32,
}

impl RayHits {
    #[inline(always)]
    pub fn at(&self, column: usize) -> RayHit {
        let across = self.across.at(column).max(1).cast_unsigned();
        let divisor = Normalised::of(across);
        let quotient = high_product(self.distance.mantissa, divisor.reciprocal());
        // One more bit is kept at first, to round by.
        let shift = (divisor.bits + 30 - WALL_DEPTH_BITS).wrapping_sub(self.distance.bits);
        let depth = match quotient.checked_shr(shift) {
            Some(twice) => twice - twice / 2,
            None => extreme_depth(quotient, shift),
        };
        let along = i64::from(depth) * i64::from(self.along.at(column)) - self.start;
        let texel = (along >> (WALL_DEPTH_BITS + RAY_BITS - TEXEL_SHIFT)) as i32;
        RayHit {
            depth,
            texel: texel.max(0).cast_unsigned(),
            distance_lighting: high_product(self.lighting, across)
                .wrapping_shr(self.lighting_shift),
        }
    }
}

/// Half of `quotient >> shift`, for a shift that is over 31 or has wrapped below zero. It saturates.
#[cold]
fn extreme_depth(quotient: u32, shift: u32) -> u32 {
    match shift.cast_signed() {
        0.. => 0,
        -1 => quotient,
        -2 => quotient.saturating_add(quotient),
        _ => u32::MAX,
    }
}

#[cfg(test)]
mod tests {
    use bytemuck::Zeroable;
    use fixed::types::I2F30;

    use super::*;
    use crate::math::{Cells, Point};

    /// A line two cells east of the eye and eight long, whose front faces it.
    fn wall() -> Line {
        let [start, end] = [-4, 4].map(|y| Point { x: Cells::from_num(2), y: Cells::from_num(y) });
        Line { start, end, direction: [I2F30::ZERO, I2F30::ONE], ..Zeroable::zeroed() }
    }

    #[test]
    fn a_side_that_faces_away_is_culled() {
        assert!(
            ProjectedSeg::new(&ViewTransform::at_origin_facing_east(), &wall(), true).is_none()
        );
    }

    #[test]
    fn an_edge_is_as_high_as_its_height_over_its_depth() {
        let transform = ViewTransform::at_origin_facing_east();
        let scale = ProjectedSeg::new(&transform, &wall(), false).unwrap().scale(&transform);
        let edge = |height| scale.edge(&transform, transform.height_above_eye(height), 0..32);
        // Half a cell up at depth 2 is 160 × ½ / 2 = 40 rows above the horizon, which is row 100.
        assert_eq!(edge(Cells::lit("0.5")).rows_at_ends(), [60, 60]);
        let far_above = edge(Cells::lit("500"));
        assert!(far_above.rows_at_ends()[0] < 0 && far_above.columns == (0..32));
    }

    #[test]
    fn a_ray_finds_the_depth_the_texel_and_the_light() {
        let transform = ViewTransform::at_origin_facing_east();
        let seg = ProjectedSeg::new(&transform, &wall(), false).unwrap();
        let hit = seg.hits(&transform, &seg.scale(&transform), 21).at(10);
        assert!(hit.depth.abs_diff(2 << WALL_DEPTH_BITS) < 32);
        // The ray is 149.5 / 160 to the left, so it is 4 − 1.869 cells from the wall's end.
        assert_eq!((hit.texel, hit.distance_lighting), (136, 10));
    }
}
