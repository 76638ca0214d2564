//! Clip ranges: for each column of a strip, the rows that no nearer wall or plane has covered.
//!
//! They are Doom's `ceilingclip` and `floorclip`. Those hold the last covered rows; ours hold the
//! first open row and the exclusive end, so a column is closed when the two are equal.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::draw::strip::STRIP_WIDTH;
use crate::probe::{Probe, Work};
use crate::render::runs::{ColumnMask, columns_between};

/// The first open row of each column, and the row after its last.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(4))]
pub(super) struct ClipRanges {
    pub tops: [u8; STRIP_WIDTH],
    pub bottoms: [u8; STRIP_WIDTH],
}

impl ClipRanges {
    #[inline(always)]
    pub fn all_between([top, bottom]: [u8; 2]) -> Self {
        Self { tops: [top; STRIP_WIDTH], bottoms: [bottom; STRIP_WIDTH] }
    }
}

/// An end of the clip ranges.
pub(super) type End = bool;
pub(super) const TOP: End = true;
pub(super) const BOTTOM: End = false;

/// A straight line across some columns: the top or the bottom of a wall.
pub(super) struct Edge {
    /// It is not empty.
    pub columns: Range<usize>,
    /// In the first column. Its whole part is the first row below the edge.
    pub place: i32,
    pub step: i32,
}

impl Edge {
    /// Fraction bits in a place, which thus holds 4,096 rows either way.
    pub const FRACTION: u32 = 19;
    /// No place is further than this from the horizon, so that twice a step fits too.
    pub const REACH: i64 = 1000 << Self::FRACTION;

    /// The first row below it in its first column, and in its last.
    #[inline(always)]
    pub fn rows_at_ends(&self) -> [i32; 2] {
        let steps = (self.columns.end - 1 - self.columns.start) as i32;
        [self.place >> Self::FRACTION, (self.place + self.step * steps) >> Self::FRACTION]
    }
}

/// The clip ranges of a strip, while its walls are drawn.
pub(super) struct Clip {
    pub ranges: ClipRanges,
    /// The columns that have open rows.
    pub open: ColumnMask,
    /// No open row is above `highest`, or at or below `lowest`.
    highest: i32,
    lowest: i32,
}

impl Clip {
    /// All of `ranges` must be within `rows`.
    #[inline(always)]
    pub fn new(ranges: ClipRanges, open: ColumnMask, rows: [u8; 2]) -> Self {
        Self { ranges, open, highest: rows[0].into(), lowest: rows[1].into() }
    }

    /// Whether an edge leaves one end of every range as it is. It is a quick test, which may miss.
    #[inline(always)]
    pub fn is_beyond<const END: End>(&self, edge: &Edge) -> bool {
        let [first, last] = edge.rows_at_ends();
        if END == TOP { first.max(last) <= self.highest } else { first.min(last) >= self.lowest }
    }

    /// Moves one end of each range inward to an edge. `cover` gets each column in which that takes
    /// rows, with its bit, the first of those rows and their exclusive end. It may get a closed
    /// column, with no rows.
    #[inline(always)]
    pub fn narrow<const END: End>(
        &mut self,
        edge: &Edge,
        probe: &mut impl Probe,
        mut cover: impl FnMut(usize, ColumnMask, u8, u8),
    ) {
        let Range { start, end } = edge.columns;
        let end = end.min(STRIP_WIDTH);
        probe.count(Work::Edge, end - start);
        if self.open & !columns_between(start, end) == 0 {
            let [first, last] = edge.rows_at_ends();
            match END {
                TOP => self.highest = self.highest.max(first.min(last)),
                BOTTOM => self.lowest = self.lowest.min(first.max(last)),
            }
        }
        let ClipRanges { tops, bottoms } = &mut self.ranges;
        let mut place = edge.place;
        let mut bit: ColumnMask = 1 << start;
        for column in start..end {
            let mut row = place >> Edge::FRACTION;
            if END == TOP && row > i32::from(tops[column]) {
                if row >= i32::from(bottoms[column]) {
                    row = i32::from(bottoms[column]);
                    self.open &= !bit;
                }
                cover(column, bit, core::mem::replace(&mut tops[column], row as u8), row as u8);
            }
            if END == BOTTOM && row < i32::from(bottoms[column]) {
                if row <= i32::from(tops[column]) {
                    row = i32::from(tops[column]);
                    self.open &= !bit;
                }
                cover(column, bit, row as u8, core::mem::replace(&mut bottoms[column], row as u8));
            }
            place = place.wrapping_add(edge.step);
            bit <<= 1;
        }
    }

    /// Closes some columns. `cover` gets each, with the rows that were open.
    #[inline(always)]
    pub fn close(&mut self, columns: Range<usize>, mut cover: impl FnMut(usize, u8, u8)) {
        let ClipRanges { tops, bottoms } = &mut self.ranges;
        for column in columns.start..columns.end.min(STRIP_WIDTH) {
            cover(column, tops[column], bottoms[column]);
            tops[column] = bottoms[column];
        }
        self.open &= !columns_between(columns.start, columns.end);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edge_takes_the_open_rows_above_it_and_closes_a_column_that_it_passes() {
        let mut clip = Clip::new(ClipRanges::all_between([10, 20]), 0b1111, [10, 20]);
        let edge = Edge { columns: 0..4, place: 8 << Edge::FRACTION, step: 5 << Edge::FRACTION };
        let mut taken = [(0, 0); 4];
        clip.narrow::<TOP>(&edge, &mut (), |column, _, first, end| taken[column] = (first, end));
        assert_eq!(taken, [(0, 0), (10, 13), (10, 18), (10, 20)]);
        assert_eq!(clip.ranges.tops[..5], [10, 13, 18, 20, 10]);
        assert_eq!(clip.open, 0b0111);
    }
}
