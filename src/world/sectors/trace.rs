//! Traces through a sector map: lines of sight, hitscan and the use key.
//!
//! The [blockmap](super::blockmap) gives the crossed lines unsorted, and some of them twice. So each
//! query keeps a minimum or a maximum, which neither can change.

use core::ops::ControlFlow::{Break, Continue};

use super::Sectors;
use super::blockmap::Fraction;
use super::geometry::is_in_front;
use crate::math::{Cells, Point};
use crate::pack::records::{Line, NOTHING, Trigger};
use crate::probe::{Probe, Work};
use crate::world::entity::EntityId;

/// A line that a trace crosses. Those that are stacked go in the order of their indexes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Hit {
    pub fraction: Fraction,
    pub line: u16,
}

impl Sectors<'_> {
    /// The nearest line that `stops` a trace, beyond the hit `after`.
    #[inline(never)]
    pub(super) fn first_line(
        &self,
        from: Point,
        to: Point,
        after: Option<Hit>,
        probe: &mut impl Probe,
        stops: &dyn Fn(u16, &Line) -> bool,
    ) -> Option<Hit> {
        let mut nearest = None;
        _ = self.traverse(from, to, probe, &mut |trace, index, crossing, probe| {
            if stops(index, self.line(index)) {
                let hit = Hit { fraction: crossing.fraction(probe), line: index };
                if Some(hit) > after && nearest.is_none_or(|known| hit < known) {
                    nearest = Some(hit);
                    trace.shorten(hit.fraction);
                }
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
    pub fn sight(
        &self,
        from: Point,
        height: Cells,
        to: Point,
        span: [Cells; 2],
        probe: &mut impl Probe,
    ) -> Option<Cells> {
        self.sight_past(&mut { NOTHING }, (from, height), (to, span), probe)
    }

    /// Whether an entity sees the player. It first tries the line that last hid the player from it, which
    /// mostly still does.
    pub fn sees_player(
        &mut self,
        index: usize,
        from: Point,
        to: Point,
        probe: &mut impl Probe,
    ) -> bool {
        let eye = (from, self.body(EntityId::Entity(index)).eyes());
        let target = (to, self.body(EntityId::Player).span());
        let slot = index % self.blockers.len();
        let mut blocker = self.blockers[slot];
        let sight = self.sight_past(&mut blocker, eye, target, probe);
        self.blockers[slot] = blocker;
        sight.is_some()
    }

    /// [`Self::sight`], with a guess at the `blocker`: any line, or `NOTHING`. The guess cannot change the
    /// answer, and is replaced by the last line that is crossed.
    #[inline(never)]
    fn sight_past<P: Probe>(
        &self,
        blocker: &mut u16,
        (from, height): (Point, Cells),
        (to, span): (Point, [Cells; 2]),
        probe: &mut P,
    ) -> Option<Cells> {
        let [mut low, mut high] = [span[0] - height, span[1] - height];
        let guess = *blocker;
        let flow = self.traverse_after(guess, from, to, probe, &mut |_, index, crossing, probe| {
            *blocker = index;
            let Some(opening) = self.opening(self.line(index)) else { return Break(()) };
            let (bottom, top) = (opening.bottom - height, opening.top - height);
            // Projection only takes an edge further from the eye's level. So an edge that is beyond
            // both that level and the range cannot narrow it. Nor can a floor with no step.
            let may_raise = opening.bottom > opening.lower_floor && bottom > low.min(Cells::ZERO);
            if may_raise || top < high.max(Cells::ZERO) {
                let fraction = crossing.fraction(probe);
                probe.count(Work::Divide64, 1 + usize::from(may_raise));
                if may_raise {
                    low = low.max(bottom.saturating_div(fraction));
                }
                high = high.min(top.saturating_div(fraction));
            }
            if low < high && bottom < top { Continue(()) } else { Break(()) }
        });
        flow.is_continue().then(|| height + low.mean(high))
    }

    pub(super) fn is_shut(&self, line: &Line) -> bool {
        self.opening(line).is_none_or(|opening| opening.top <= opening.bottom)
    }

    /// Whether a wall or a shut door is between two points, at whatever height.
    pub fn is_walled_off(&self, from: Point, to: Point) -> bool {
        let flow = self.traverse(from, to, &mut (), &mut |_, index, _, ()| {
            if self.is_shut(self.line(index)) { Break(()) } else { Continue(()) }
        });
        flow.is_break()
    }

    /// How far a level shot at `height` gets before it meets a wall, if it does.
    pub fn impact(
        &self,
        from: Point,
        to: Point,
        height: Cells,
        probe: &mut impl Probe,
    ) -> Option<Fraction> {
        let stops = |_, line: &Line| self.stops_shot(line, height);
        self.first_line(from, to, None, probe, &stops).map(|hit| hit.fraction)
    }

    fn stops_shot(&self, line: &Line, height: Cells) -> bool {
        self.opening(line).is_none_or(|opening| !(opening.bottom..opening.top).contains(&height))
    }

    /// The next line that a shot activates. A level shot has a `height`, and one that is aimed at a
    /// body in sight has none. It goes on until a wall stops it, and activates that too.
    pub fn next_shot(
        &self,
        (from, to): (Point, Point),
        height: Option<Cells>,
        after: Option<Hit>,
        probe: &mut impl Probe,
    ) -> Option<Hit> {
        let stops = |line: &Line| height.is_some_and(|height| self.stops_shot(line, height));
        let is_target = |line: &Line| self.has_trigger(line, Trigger::SHOOT);
        if after.is_some_and(|last| stops(self.line(last.line))) {
            return None;
        }
        self.first_line(from, to, after, probe, &|_, line| is_target(line) || stops(line))
            .filter(|hit| is_target(self.line(hit.line)))
    }

    /// The next line that the use key activates. It stops at a wall, and at a special that is not
    /// spent, unless that line passes it on.
    pub fn next_used(
        &self,
        (from, to): (Point, Point),
        mut after: Option<Hit>,
        probe: &mut impl Probe,
    ) -> Option<Hit> {
        let is_usable = |index, line: &Line| {
            self.has_trigger(line, Trigger::USE)
                && !self.is_spent(index)
                && is_in_front(from, line.start, line.end)
        };
        let is_special =
            |index, line: &Line| line.flags & Line::STOPS_USE != 0 && !self.is_spent(index);
        while after.is_none_or(|last| self.line(last.line).flags & Line::PASSES_USE != 0) {
            let hit = self.first_line(from, to, after, probe, &|index, line| {
                is_usable(index, line) || is_special(index, line) || self.is_shut(line)
            })?;
            let line = self.line(hit.line);
            if is_usable(hit.line, line) {
                return Some(hit);
            }
            after = Some(is_special(hit.line, line).then_some(hit)?);
        }
        None
    }

    fn has_trigger(&self, line: &Line, trigger: Trigger) -> bool {
        self.action_of(line).is_some_and(|action| action.trigger == trigger)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::fixtures::{
        arena, at, corridor, plain_crossing, random_point, scattered_lines,
    };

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
                &mut (),
            )
        };
        // The far edges are 4 cells off and 1/8 above and below the eye: 7/32 at 7 cells.
        assert_eq!(seen([0.0, 0.39]), None);
        assert!(seen([0.0, 0.42]).is_some());
        assert_eq!(seen([0.0, 1.0]), Some(Cells::lit("0.625")));
    }

    #[test]
    fn sight_is_what_is_left_after_projecting_every_opening() {
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..40 {
            let map = scattered_lines(&mut random);
            let sectors = Sectors::new(map, 0, &mut arena());
            for _ in 0..300 {
                let [from, to] = [(); 2].map(|()| random_point(&mut random));
                let [eye, feet] = [(); 2].map(|()| Cells::ONE / 8 * random.i32(-2..12));
                let span = [feet, feet + Cells::ONE];
                let [mut low, mut high] = span.map(|end| end - eye);
                let mut is_shut = false;
                for line in map.lines {
                    let Some(fraction) = plain_crossing(from, to, line) else { continue };
                    is_shut |= sectors.is_shut(line);
                    let Some(opening) = sectors.opening(line) else { continue };
                    if opening.bottom > opening.lower_floor {
                        low = low.max((opening.bottom - eye).saturating_div(fraction));
                    }
                    high = high.min((opening.top - eye).saturating_div(fraction));
                }
                let expected = (!is_shut && low < high).then(|| eye + low.mean(high));
                assert_eq!(sectors.sight(from, eye, to, span, &mut ()), expected);
                for mut guess in 0..map.lines.len() as u16 {
                    let found = sectors.sight_past(&mut guess, (from, eye), (to, span), &mut ());
                    assert_eq!(found, expected);
                }
            }
        }
    }

    #[test]
    fn a_level_shot_stops_at_the_first_wall_at_its_height() {
        let sectors = Sectors::new(corridor(WINDOW), 0, &mut arena());
        let impact = |height: f64| {
            sectors.impact(at(1.0, 1.0), at(5.0, 1.0), Cells::from_num(height), &mut ())
        };
        assert_eq!(
            [0.25, 0.6, 0.9].map(impact),
            [Some(Cells::ONE / 4), None, Some(Cells::ONE / 4)]
        );
    }
}
