//! Traversal of the blockmap along a segment (Doom's path traversal), for lines of sight, hitscan
//! and the use key.
//!
//! It visits the blocks under the segment, and tests each line that they list. The intercepts are
//! not sorted, and a line that is in two blocks comes twice. So each query keeps a minimum or a
//! maximum, which neither can change.

use core::cell::Cell;
use core::ops::ControlFlow::{self, Break, Continue};

use super::Sectors;
use super::geometry::{is_in_front, rightward};
use crate::math::{Cells, Point};
use crate::pack::records::{Line, Trigger};

/// How far along a trace something is, from just above zero to one.
pub(crate) type Fraction = Cells;

/// Where the segment from `from` to `to` crosses `line`, if it does. An end that is exactly on the
/// segment counts as being on its left, so nothing slips between two lines that meet.
#[inline]
pub(super) fn crossing(from: Point, to: Point, line: &Line) -> Option<Fraction> {
    if (rightward(line.start, from, to) > 0) == (rightward(line.end, from, to) > 0)
        || is_in_front(from, line.start, line.end) == is_in_front(to, line.start, line.end)
    {
        return None;
    }
    let distance = |end| rightward(end, line.start, line.end).unsigned_abs();
    let (before, after) = (distance(from), distance(to));
    // Low bits are dropped to make room for the fraction's.
    let spare = (before + after).max(1).ilog2().saturating_sub(46);
    let bits = ((before >> spare) << Fraction::FRAC_NBITS) / ((before + after) >> spare).max(1);
    Some(Fraction::from_bits(bits.max(1) as i32))
}

impl Sectors<'_> {
    /// Visits the lines that are crossed between two points, roughly from the first.
    pub(super) fn traverse(
        &self,
        from: Point,
        to: Point,
        visit: &mut dyn FnMut(u16, &Line, Fraction) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.traverse_within(from, to, &Cell::new(Fraction::ONE), visit)
    }

    /// The same, but it may leave out lines that are beyond `reach`, which `visit` may shorten.
    fn traverse_within(
        &self,
        from: Point,
        to: Point,
        reach: &Cell<Fraction>,
        visit: &mut dyn FnMut(u16, &Line, Fraction) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let offset = from.offset_to(to);
        let last = to.x.to_num::<i32>();
        let mut column = from.x.to_num::<i32>();
        let mut entry = from.y;
        loop {
            let exit = if column == last {
                to.y
            } else {
                let edge = Cells::from_num(column + i32::from(offset.x > 0)) - from.x;
                let rise = i64::from(edge.to_bits()) * i64::from(offset.y) / i64::from(offset.x);
                from.y + Cells::from_bits(rise as i32)
            };
            // One step more each way covers the rounding of that quotient.
            let (north, south) = (entry.min(exit) - Cells::DELTA, entry.max(exit) + Cells::DELTA);
            let (north, south) = (north.to_num::<i32>(), south.to_num::<i32>());
            for step in 0..=south - north {
                let row = if offset.y < 0 { south - step } else { north + step };
                // Two cells to spare cover all rounding, and the step back that a column may begin
                // with.
                let is_beyond = |block: i32, start: Cells, length: i32| {
                    let reached = (Cells::from_bits(length) * reach.get()).abs();
                    (block - start.to_num::<i32>()).abs() > reached.to_num::<i32>() + 2
                };
                if is_beyond(column, from.x, offset.x) || is_beyond(row, from.y, offset.y) {
                    return Continue(());
                }
                for &index in self.sector_map.lines_in(column, row) {
                    if let Some(fraction) = crossing(from, to, self.line(index)) {
                        visit(index, self.line(index), fraction)?;
                    }
                }
            }
            if column == last {
                return Continue(());
            }
            (column, entry) = (column + offset.x.signum(), exit);
        }
    }

    /// The nearest line that `stops` a trace.
    pub(super) fn first_line(
        &self,
        from: Point,
        to: Point,
        stops: &dyn Fn(&Line, Fraction) -> bool,
    ) -> Option<(Fraction, u16)> {
        let mut nearest = None;
        let reach = Cell::new(Fraction::ONE);
        _ = self.traverse_within(from, to, &reach, &mut |index, line, fraction| {
            if nearest.is_none_or(|known| (fraction, index) < known) && stops(line, fraction) {
                nearest = Some((fraction, index));
                reach.set(fraction);
            }
            Continue(())
        });
        nearest
    }

    /// The line of sight from an eye at `height` to a target at `to`, whose lowest and highest
    /// points are `span`. Gives the height of the middle of its visible part, if any is.
    ///
    /// Each opening on the way narrows the visible range from below and from above. Dividing by
    /// the fraction projects the opening's edges from the eye onto the target.
    pub fn sight(&self, from: Point, height: Cells, to: Point, span: [Cells; 2]) -> Option<Cells> {
        let [mut low, mut high] = span.map(|end| end - height);
        let flow = self.traverse(from, to, &mut |_, line, fraction| {
            let Some(opening) = self.opening(line) else { return Break(()) };
            // Where a floor goes on level there is no step to hide behind.
            if opening.bottom > opening.lower_floor {
                low = low.max((opening.bottom - height).saturating_div(fraction));
            }
            high = high.min((opening.top - height).saturating_div(fraction));
            if low < high && opening.bottom < opening.top { Continue(()) } else { Break(()) }
        });
        flow.is_continue().then(|| height + low.mean(high))
    }

    pub(super) fn is_shut(&self, line: &Line) -> bool {
        self.opening(line).is_none_or(|opening| opening.top <= opening.bottom)
    }

    /// Whether a wall or a shut door is between two points, at whatever height.
    pub fn is_walled_off(&self, from: Point, to: Point) -> bool {
        let mut visit =
            |_, line: &Line, _| if self.is_shut(line) { Break(()) } else { Continue(()) };
        self.traverse(from, to, &mut visit).is_break()
    }

    /// How far a level shot at `height` gets before it meets a wall, if it does.
    pub fn impact(&self, from: Point, to: Point, height: Cells) -> Option<Fraction> {
        let stops = |line: &Line, _| {
            self.opening(line)
                .is_none_or(|opening| !(opening.bottom..opening.top).contains(&height))
        };
        self.first_line(from, to, &stops).map(|(fraction, _)| fraction)
    }

    /// The nearest line with such a trigger that faces `from`, unless a wall is in the way.
    pub fn line_to_activate(&self, from: Point, to: Point, trigger: Trigger) -> Option<u16> {
        let wall = self.first_line(from, to, &|line, _| self.is_shut(line));
        let found = self.first_line(from, to, &|line, fraction| {
            self.action_of(line).is_some_and(|action| action.trigger == trigger)
                && wall.is_none_or(|(wall, _)| fraction <= wall)
                && (trigger == Trigger::SHOOT || is_in_front(from, line.start, line.end))
        });
        found.map(|(_, line)| line)
    }

    /// Visits the sectors that can be seen into along a line.
    pub fn visible_sectors(&self, from: Point, to: Point, visit: &mut dyn FnMut(usize)) {
        let wall = self.first_line(from, to, &|line, _| self.is_shut(line));
        let reach = wall.map_or(Fraction::ONE, |(wall, _)| wall);
        _ = self.traverse_within(from, to, &Cell::new(reach), &mut |_, line, fraction| {
            if fraction <= reach {
                visit(
                    line.sides[usize::from(!is_in_front(from, line.start, line.end))].sector.into(),
                );
            }
            Continue(())
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::fixtures::{arena, at, corridor};

    #[rustfmt::skip]
const WINDOW: &[&str] = &[
    ".#..",
    "....",
    ".#..",
    ".#..",
];

    #[test]
    fn a_window_narrows_what_is_seen_behind_it() {
        let sectors = Sectors::new(corridor(WINDOW), 0, &mut arena());
        let seen = |span: [f64; 2]| {
            sectors.sight(
                at(0.0, 1.0),
                Cells::lit("0.625"),
                at(7.0, 1.0),
                span.map(Cells::from_num),
            )
        };
        // The far edges are 4 cells off and 1/8 above and below the eye: 7/32 at 7 cells.
        assert_eq!(seen([0.0, 0.39]), None);
        assert!(seen([0.0, 0.42]).is_some());
        assert_eq!(seen([0.0, 1.0]), Some(Cells::lit("0.625")));
    }

    #[test]
    fn a_level_shot_stops_at_the_first_wall_at_its_height() {
        let sectors = Sectors::new(corridor(WINDOW), 0, &mut arena());
        let impact =
            |height: f64| sectors.impact(at(1.0, 1.0), at(5.0, 1.0), Cells::from_num(height));
        assert_eq!(
            [0.25, 0.6, 0.9].map(impact),
            [Some(Cells::ONE / 4), None, Some(Cells::ONE / 4)]
        );
    }
}
