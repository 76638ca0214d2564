//! Traversal of the blockmap (Doom's path traversal and block iterators): the lines that a segment
//! crosses, and those that pass through a box.
//!
//! A [`Trace`] steps from block to block by a DDA, as a ray does on a grid. A line is listed in every
//! block that it touches, even at a corner, so the blocks under a segment list all that it crosses.
//! The lines are not sorted, and one that is in two blocks may come twice.

use core::ops::ControlFlow::{self, Continue};

use super::Sectors;
use super::geometry::{Bounds, cross, rightward};
use crate::math::{Cells, Point, Vector};
use crate::pack::records::{Line, NOTHING};
use crate::probe::{Probe, Work};

/// How far along a trace something is, from just above zero to one.
pub(crate) type Fraction = Cells;

/// The progress of a [`Trace`] along one axis.
struct Progress {
    /// The column or the row of the current block.
    block: i32,
    /// −1 or 1.
    step: i32,
    steps_left: i32,
    /// The trace's length along this axis, in 65,536ths of a cell. It has 27 bits.
    length: i32,
}

impl Progress {
    /// Also gives the distance to the first edge of a block.
    #[inline(always)]
    fn new(from: Cells, to: Cells) -> (Self, i32) {
        let block = from.to_num();
        let steps = to.to_num::<i32>() - block;
        let length = (to - from).to_bits();
        if length < 0 {
            (Self { block, step: -1, steps_left: -steps, length: -length }, from.frac().to_bits())
        } else {
            let ahead = Cells::ONE - from.frac();
            (Self { block, step: 1, steps_left: steps, length }, ahead.to_bits())
        }
    }

    /// Moves to the next block, and says whether the trace gets there.
    #[inline(always)]
    fn advance(&mut self) -> bool {
        self.block += self.step;
        self.steps_left -= 1;
        self.steps_left >= 0
    }

    #[inline(always)]
    fn shorten(&mut self, from: Cells, fraction: Fraction) {
        // A fraction and a product are both rounded down, so each gets a little to spare.
        let length = Cells::from_bits(self.length) * (fraction + Fraction::DELTA * 2);
        let end = from + (length + Cells::DELTA * 2) * self.step;
        self.steps_left = self.steps_left.min((end.to_num::<i32>() - self.block) * self.step);
    }
}

/// A segment, and the block of it that a traversal has come to.
pub(super) struct Trace {
    from: Point,
    offset: Vector<i32>,
    /// The cross product of `offset` with `from`. That with a point on its right is greater.
    threshold: i64,
    columns: Progress,
    rows: Progress,
    /// Negative if the edge of a column comes before that of a row. It is never further from zero
    /// than the trace is long.
    error: i32,
}

/// Where a trace crosses a line.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    /// How far the trace's two ends are in front of the line, times the line's length.
    before: i64,
    after: i64,
    /// The side of the line that the trace comes from: 0 for its front, and 1 for its back.
    pub side: usize,
}

impl Crossing {
    /// It takes a long division, so a query asks only when it must.
    #[inline(never)]
    pub fn fraction(&self, probe: &mut impl Probe) -> Fraction {
        probe.count(Work::Divide64, 1);
        let mut before = self.before.unsigned_abs();
        let mut whole = before + self.after.unsigned_abs();
        // Low bits are dropped to make room for the fraction's.
        while whole >> 47 != 0 {
            (before, whole) = (before >> 1, whole >> 1);
        }
        Fraction::from_bits((((before << Fraction::FRAC_NBITS) / whole.max(1)) as i32).max(1))
    }
}

fn coordinates(point: Point) -> Vector<i32> {
    Vector { x: point.x.to_bits(), y: point.y.to_bits() }
}

impl Trace {
    #[inline(never)]
    pub fn new(from: Point, to: Point, probe: &mut impl Probe) -> Self {
        probe.count(Work::Trace, 1);
        let offset = from.offset_to(to);
        let (columns, ahead_x) = Progress::new(from.x, to.x);
        let (rows, ahead_y) = Progress::new(from.y, to.y);
        let ahead = Vector { x: ahead_x, y: ahead_y };
        // Rounding down keeps the sign, and later steps add whole units of what is kept.
        let error = cross(ahead, Vector { x: columns.length, y: rows.length }) >> Cells::FRAC_NBITS;
        let threshold = cross(offset, coordinates(from));
        Self { from, offset, threshold, columns, rows, error: error as i32 }
    }

    /// The column and row of the current block.
    #[inline(always)]
    pub fn block(&self) -> (i32, i32) {
        (self.columns.block, self.rows.block)
    }

    /// Moves to the next block, and says whether there is one.
    #[inline(always)]
    pub fn advance(&mut self) -> bool {
        if self.error < 0 {
            self.error += self.rows.length;
            self.columns.advance()
        } else {
            self.error -= self.columns.length;
            self.rows.advance()
        }
    }

    /// Leaves out the blocks that hold no crossing at `fraction` or less.
    #[inline(never)]
    pub fn shorten(&mut self, fraction: Fraction) {
        self.columns.shorten(self.from.x, fraction);
        self.rows.shorten(self.from.y, fraction);
    }

    /// Where it crosses `line`, if it does. An end of the line that is exactly on the trace counts
    /// as being on its left, so nothing slips between two lines that meet.
    #[inline(always)]
    pub fn crossing(&self, line: &Line, probe: &mut impl Probe) -> Option<Crossing> {
        probe.count(Work::Line, 1);
        let is_on_right = |end| cross(self.offset, coordinates(end)) > self.threshold;
        if is_on_right(line.start) == is_on_right(line.end) {
            return None;
        }
        probe.count(Work::Crossing, 1);
        self.crossing_of_extended(line)
    }

    /// The same, for a line that goes on for ever both ways.
    #[inline(never)]
    fn crossing_of_extended(&self, line: &Line) -> Option<Crossing> {
        let along = line.start.offset_to(line.end);
        let before = rightward(self.from, line.start, line.end);
        let after = before + cross(along, self.offset);
        // As in `is_in_front`, each end stands for a point half a step further east and south.
        let half_step = i64::from((along.y - along.x) >> 1);
        let is_from_front = before > half_step;
        (is_from_front != (after > half_step)).then_some(Crossing {
            before,
            after,
            side: usize::from(!is_from_front),
        })
    }
}

/// Receives each line that a trace crosses, with its index, and may shorten the trace.
type CrossingVisitor<'v, P> =
    &'v mut dyn FnMut(&mut Trace, u16, &Crossing, &mut P) -> ControlFlow<()>;

impl<'a> Sectors<'a> {
    /// The lines of one block.
    #[inline(always)]
    pub(super) fn lines_in(&self, (column, row): (i32, i32), probe: &mut impl Probe) -> &'a [u16] {
        probe.count(Work::Block, 1);
        self.sector_map.lines_in(column, row)
    }

    /// Visits the lines that are crossed between two points, roughly from the first.
    #[inline(always)]
    pub(super) fn traverse<P: Probe>(
        &self,
        from: Point,
        to: Point,
        probe: &mut P,
        visit: CrossingVisitor<P>,
    ) -> ControlFlow<()> {
        self.traverse_after(NOTHING, from, to, probe, visit)
    }

    /// The same, but the line `first` comes before all others, if there is one and it is crossed.
    #[inline(never)]
    pub(super) fn traverse_after<P: Probe>(
        &self,
        first: u16,
        from: Point,
        to: Point,
        probe: &mut P,
        visit: CrossingVisitor<P>,
    ) -> ControlFlow<()> {
        let mut trace = Trace::new(from, to, probe);
        // A line that is crossed on the edge of a block is listed again in the next.
        let mut last_crossed = NOTHING;
        let first = [first];
        let mut lines = if first == [NOTHING] { &[][..] } else { &first };
        let mut is_at_start = true;
        loop {
            for &index in lines {
                probe.count(Work::Scan, 1);
                if index != last_crossed
                    && let Some(crossing) = &trace.crossing(self.line(index), probe)
                {
                    last_crossed = index;
                    visit(&mut trace, index, crossing, probe)?;
                }
            }
            if !core::mem::take(&mut is_at_start) && !trace.advance() {
                return Continue(());
            }
            lines = self.lines_in(trace.block(), probe);
        }
    }

    /// The first line through a box that is `wanted`, going through its blocks row by row.
    #[inline(never)]
    pub(super) fn find_line_in(
        &self,
        bounds: &Bounds,
        probe: &mut impl Probe,
        is_wanted: &mut dyn FnMut(u16, &Line) -> bool,
    ) -> Option<u16> {
        probe.count(Work::Trace, 1);
        for row in bounds.rows() {
            for column in bounds.columns() {
                for &index in self.lines_in((column, row), probe) {
                    probe.count(Work::Scan, 1);
                    let line = self.line(index);
                    if bounds.overlaps_bounds_of(line) {
                        probe.count(Work::Line, 1);
                        if bounds.has_corners_on_both_sides(line) && is_wanted(index, line) {
                            return Some(index);
                        }
                    }
                }
            }
        }
        None
    }

    /// Visits the lines that pass through a box.
    #[inline(always)]
    pub(super) fn for_lines_in(
        &self,
        bounds: &Bounds,
        probe: &mut impl Probe,
        mut visit: impl FnMut(u16, &Line),
    ) {
        self.find_line_in(bounds, probe, &mut |index, line| {
            visit(index, line);
            false
        });
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::collections::BTreeSet;

    use super::*;
    use crate::world::fixtures::{arena, plain_crossing, random_point, scattered_lines};

    #[test]
    fn a_trace_finds_what_a_test_of_every_line_does() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..40 {
            let map = scattered_lines(&mut random);
            let sectors = Sectors::new(map, 0, &mut arena());
            for _ in 0..300 {
                let [from, to] = [(); 2].map(|()| random_point(&mut random));
                let crossings = (0..).zip(map.lines);
                let expected = BTreeSet::from_iter(crossings.filter_map(|(index, line)| {
                    plain_crossing(from, to, line).map(|fraction| (fraction, index))
                }));
                let mut found = BTreeSet::new();
                _ = sectors.traverse(from, to, &mut (), &mut |_, index, crossing, probe| {
                    found.insert((crossing.fraction(probe), index));
                    Continue(())
                });
                assert_eq!(found, expected, "from {from:?} to {to:?}");
                let first = sectors.first_line(from, to, None, &mut (), &|_, _| true);
                let first = first.map(|hit| (hit.fraction, hit.line));
                assert_eq!(first, expected.first().copied(), "from {from:?} to {to:?}");
            }
        }
    }

    #[test]
    fn a_fraction_of_the_longest_trace_across_the_longest_line_does_not_overflow() {
        let crossing = Crossing { before: 1 << 51, after: -3 << 51, side: 0 };
        assert_eq!(crossing.fraction(&mut ()), Fraction::ONE / 4);
    }

    #[test]
    fn a_box_finds_the_lines_that_part_its_corners() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..40 {
            let map = scattered_lines(&mut random);
            let sectors = Sectors::new(map, 0, &mut arena());
            for _ in 0..200 {
                let radius = Cells::ONE / 4 * random.i32(0..5);
                let bounds = Bounds::around(random_point(&mut random), radius);
                let Bounds { low, high } = bounds;
                let corners = [low, Point { x: high.x, ..low }, Point { x: low.x, ..high }, high];
                let is_cut = |&index: &u16| {
                    let Line { start, end, .. } = map.lines[usize::from(index)];
                    let sides = corners.map(|corner| rightward(corner, start, end).signum());
                    bounds.overlaps(Bounds::between(start, end))
                        && sides.contains(&1)
                        && sides.contains(&-1)
                };
                let mut found = BTreeSet::new();
                sectors.for_lines_in(&bounds, &mut (), |index, _| _ = found.insert(index));
                assert_eq!(found, (0..map.lines.len() as u16).filter(is_cut).collect());
            }
        }
    }
}
