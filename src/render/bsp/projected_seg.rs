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

use super::clip::ClipRows;
use super::reciprocal::Reciprocal;
use super::view_transform::{DEPTH_BITS, OFFSET_BITS, RAY_BITS, TEXEL_SHIFT, ViewTransform, dot};
use crate::draw::strip::HORIZON;
use crate::math::{Cells, Fine, Vector};
use crate::pack::records::Line;
use crate::world::sectors::cross;
use core::ops::Range;

/// Fraction bits in a line's direction.
const DIRECTION_BITS: u32 = 30;
/// Fraction bits in a [`ProjectedHeight`].
const EDGE_BITS: u32 = 15;
const MAX_DEPTH: i64 = 2048 << DEPTH_BITS;

/// One side of a line, measured against the rays of a strip.
#[derive(Clone, Copy)]
pub(super) struct ProjectedSeg {
    /// From the eye to the line, at right angles to it, with [`RAY_BITS`]. It is never zero.
    distance: i64,
    inverse_distance: Reciprocal,
    /// A ray's components across and along the line: for the strip's first ray, and the change from
    /// one ray to the next.
    across: [i64; 2],
    along: [i64; 2],
    /// How far along the line its start is from the eye.
    start: i64,
}

/// A horizontal edge of a [`ProjectedSeg`]. Times a column's `across`, it gives the edge's rows
/// above the horizon in that column.
#[derive(Clone, Copy, Default)]
pub(super) struct ProjectedHeight(i64);

impl ProjectedSeg {
    /// Returns `None` if the side faces away from the eye: back-face culling.
    #[inline(always)]
    pub fn new(
        transform: &ViewTransform,
        first_ray: usize,
        line: &Line,
        is_back: bool,
    ) -> Option<Self> {
        let (start, end) = if is_back { (line.end, line.start) } else { (line.start, line.end) };
        let offset = transform.offset(start);
        if cross(offset, start.offset_to(end)) <= 0 {
            return None;
        }
        let [x, y] =
            line.direction.map(|part| if is_back { -part.to_bits() } else { part.to_bits() });
        let direction = Vector { x, y };
        let rays = [transform.ray(first_ray), transform.ray_step];
        let distance =
            (cross(offset, direction) >> (OFFSET_BITS + DIRECTION_BITS - RAY_BITS)).max(1);
        let rounded = |product: i64| (product + (1 << (DIRECTION_BITS - 1))) >> DIRECTION_BITS;
        Some(Self {
            distance,
            inverse_distance: Reciprocal::of(distance as u64),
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
        Reciprocal::of(across as u64).times(self.distance << DEPTH_BITS).min(MAX_DEPTH)
    }

    /// Whether the line is nearer than `depth` in a column. It needs no division.
    #[inline(always)]
    pub fn is_nearer(&self, column: usize, depth: i64) -> bool {
        self.distance << DEPTH_BITS < depth * self.across(column)
    }

    /// The texture column: texels from the side's left end to where a column's ray meets it.
    #[inline(always)]
    pub fn texel(&self, column: usize, depth: i64) -> i32 {
        let along = self.along[0] + self.along[1] * column as i64;
        ((depth * along - self.start) >> (DEPTH_BITS + RAY_BITS - TEXEL_SHIFT)).max(0) as i32
    }

    #[inline(always)]
    pub fn edge(&self, transform: &ViewTransform, height: Cells) -> ProjectedHeight {
        let rows = transform.height_above_eye(height)
            * i64::from(transform.projection.wall_height.to_bits());
        let shift = EDGE_BITS + RAY_BITS - OFFSET_BITS - Fine::FRAC_NBITS;
        ProjectedHeight(self.inverse_distance.times(rows << shift))
    }

    /// `cells / depth`, in a form that [`ProjectedHeight::times`] evaluates for each column.
    #[inline(always)]
    pub fn over_depth(&self, cells: u8) -> ProjectedHeight {
        ProjectedHeight(self.inverse_distance.times(i64::from(cells) << (EDGE_BITS + RAY_BITS)))
    }

    /// For each of `columns`, sets `rows` to the first row below `edge`, clamped between the two
    /// `limits`.
    #[inline(always)]
    pub fn project_rows(
        &self,
        transform: &ViewTransform,
        edge: ProjectedHeight,
        columns: Range<usize>,
        limits: [&ClipRows; 2],
        rows: &mut ClipRows,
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
                *row = edge.row(transform, self.across(column)).max(top.into()).min(bottom.into())
                    as u8;
            }
            return;
        };
        // No product overflows, so the edge can be stepped by addition.
        let mut place = ((2 * HORIZON as i64 + 2 - transform.centred)
            << (ProjectedHeight::SHIFT - 1))
            - 1
            - first;
        let step = edge.0.wrapping_mul(self.across[1]);
        for (row, (&top, &bottom)) in cells {
            *row = (place >> ProjectedHeight::SHIFT).max(top.into()).min(bottom.into()) as u8;
            place = place.wrapping_sub(step);
        }
    }
}

impl ProjectedHeight {
    const SHIFT: u32 = EDGE_BITS + RAY_BITS;

    /// The first row of the strip that is below it. It may be far outside the strip.
    #[inline(always)]
    pub fn row(self, transform: &ViewTransform, across: i64) -> i64 {
        // With the eye against a wall, an edge is further off the screen than 64 bits can say.
        let rows = self.0.saturating_mul(across) >> (Self::SHIFT - 1);
        (2 * HORIZON as i64 + 1 - transform.centred - rows) >> 1
    }

    #[inline(always)]
    pub fn times(self, across: i64) -> i64 {
        self.0.saturating_mul(across) >> Self::SHIFT
    }
}

#[cfg(test)]
mod tests {
    use bytemuck::Zeroable;
    use fixed::types::I2F30;

    use super::*;
    use crate::math::Point;

    /// A line two cells east of the eye, whose front faces it.
    fn wall() -> Line {
        let [start, end] = [-4, 4].map(|y| Point { x: Cells::from_num(2), y: Cells::from_num(y) });
        Line { start, end, direction: [I2F30::ZERO, I2F30::ONE], ..Zeroable::zeroed() }
    }

    #[test]
    fn a_side_that_faces_away_is_culled() {
        assert!(
            ProjectedSeg::new(&ViewTransform::at_origin_facing_east(), 0, &wall(), true).is_none()
        );
    }

    #[test]
    fn an_edge_is_projected_and_kept_within_each_columns_clip_range() {
        let transform = ViewTransform::at_origin_facing_east();
        let seg = ProjectedSeg::new(&transform, 0, &wall(), false).unwrap();
        let mut tops = [0; 32];
        let mut bottoms = [200; 32];
        let mut rows = [0; 32];
        tops[1] = 70;
        bottoms[2] = 50;
        // Half a cell up at depth 2 is 160 × ½ / 2 = 40 rows above the horizon, which is row 100.
        let edge = seg.edge(&transform, Cells::lit("0.5"));
        seg.project_rows(&transform, edge, 0..3, [&tops, &bottoms], &mut rows);
        assert_eq!(rows[..4], [60, 70, 50, 0]);
    }
}
