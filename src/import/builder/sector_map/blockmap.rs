//! Builds the blockmap: the lines that touch each cell, so that collision tests need only nearby
//! lines.

use std::ops::RangeInclusive;

use super::steps;
use crate::math::{Cells, Point};
use crate::pack::records::Line;

/// Real maps have under a fiftieth of this. It bounds what a small file of long lines can ask for.
const MAX_LISTED: usize = 1 << 22;

const CELL: i64 = Cells::ONE.to_bits() as i64;

/// A box of whole cells: the first and last column, and the first and last row.
#[derive(Clone, Copy)]
pub(crate) struct Extent([[i64; 2]; 2]);

/// The cells that an interval touches. One that ends on the edge between two touches both.
fn touched(one_end: i64, other: i64) -> RangeInclusive<i64> {
    (one_end.min(other) - 1).div_euclid(CELL)..=(one_end.max(other) + 1).div_euclid(CELL)
}

impl Extent {
    /// The bounding box of `lines`, of which there is at least one.
    pub fn of(lines: &[Line]) -> Self {
        let mut extent = Self([[i64::MAX, i64::MIN]; 2]);
        lines.iter().flat_map(|line| [line.start, line.end]).for_each(|end| extent.take_in(end));
        extent
    }

    /// Grows to hold `point`.
    pub fn take_in(&mut self, point: Point) {
        for ([first, last], at) in self.0.iter_mut().zip(steps(point)) {
            let cells = touched(at, at);
            (*first, *last) = (*cells.start().min(first), *cells.end().max(last));
        }
    }

    /// Whether `point` is in it, or no more than `cells` outside.
    pub fn is_near(self, point: Point, cells: i64) -> bool {
        let mut axes = self.0.into_iter().zip(steps(point));
        axes.all(|([first, last], at)| {
            (first - cells..=last + cells).contains(&at.div_euclid(CELL))
        })
    }

    pub(super) fn first(self) -> [i16; 2] {
        self.0.map(|[first, _]| first as i16)
    }

    pub(super) fn size(self) -> [u16; 2] {
        self.0.map(|[first, last]| (last - first + 1) as u16)
    }

    /// Where each block's list ends, and the lists.
    pub(super) fn list(self, lines: &[Line]) -> Result<(Vec<u32>, Vec<u16>), String> {
        let [across, down] = self.size().map(usize::from);
        let mut ends = vec![0_u32; across * down];
        for (count, block) in lines.iter().flat_map(|line| self.blocks_of(line)).enumerate() {
            if count == MAX_LISTED {
                return Err(format!("its lines touch over {MAX_LISTED} squares of 64 units"));
            }
            ends[block] += 1;
        }
        // Each count becomes its list's start, which moves to the end as the list is filled.
        let mut total = 0;
        for end in &mut ends {
            total += std::mem::replace(end, total);
        }
        let mut listed = vec![0; total as usize];
        for (index, line) in lines.iter().enumerate() {
            for block in self.blocks_of(line) {
                listed[ends[block] as usize] = index as u16;
                ends[block] += 1;
            }
        }
        Ok((ends, listed))
    }

    /// In each row, the blocks between where the line enters that row and where it leaves.
    fn blocks_of(self, line: &Line) -> impl Iterator<Item = usize> + use<> {
        let ([x, y], [end_x, end_y]) = (steps(line.start), steps(line.end));
        let [[west, east], [north, _]] = self.0;
        touched(y, end_y).flat_map(move |row| {
            let [enters, subsectors] = if y == end_y {
                [x, end_x]
            } else {
                [row, row + 1].map(|edge| {
                    let edge = (edge * CELL).clamp(y.min(end_y), y.max(end_y));
                    x + (end_x - x) * (edge - y) / (end_y - y)
                })
            };
            touched(enters, subsectors)
                .map(move |column| ((row - north) * (east - west + 1) + column - west) as usize)
        })
    }
}
