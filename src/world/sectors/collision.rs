//! Collision with walls at any angle, and wall sliding. A body is an axis-aligned box. If a line
//! blocks its move, the move is projected onto that line and tried again.

use core::ops::ControlFlow::{Break, Continue};

use super::geometry::{Bounds, is_in_front, rightward};
use super::{Body, Collider, Sectors};
use crate::math::{Cells, Point};
use crate::pack::records::{Line, Trigger, UNIT};
use crate::probe::Probe;
use crate::world::entity::EntityId;

/// The highest step that can be climbed, and the deepest that a monster will go down: 24 units.
pub(super) const MAX_STEP: Cells = Cells::lit("0.375");
/// A slide also leaves its wall by this much, so that rounding cannot dig it in.
const CLEARANCE: Cells = Cells::from_bits(4);
/// What a flying monster climbs in a step: three units.
const CLIMB: Cells = Cells::lit("0.047");

/// What makes a body move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gait {
    /// Its own will, so a monster keeps off ledges.
    Walking,
    /// Its momentum.
    Drifting,
}

/// Where a body gets to, and the line that was in its way.
#[derive(Clone, Copy)]
pub(super) struct Slide {
    pub to: Point,
    pub stopped_by: Option<u16>,
}

/// What is in a body's way, if it is a line.
type Obstacle = Option<u16>;

impl Sectors<'_> {
    /// Moves the player or a monster as far as it can go by `wish`, and returns where it ends up.
    pub fn walk(
        &mut self,
        id: EntityId,
        opens_doors: bool,
        wish: Point,
        probe: &mut impl Probe,
    ) -> Point {
        let before = *self.body(id);
        let Slide { to, stopped_by } = self.slide(id, wish, Gait::Walking, probe);
        self.put(id, to, probe);
        self.bumped = stopped_by.filter(|&index| {
            let line = self.line(index);
            opens_doors && self.action_of(line).is_some_and(|it| it.is_used_by_monsters(line))
        });
        if before.has(Collider::FLIES) {
            // It makes for the opening in its way, or else drifts to just below the player's eyes.
            let (wanted, climb) = match stopped_by.and_then(|line| self.flight_height(id, line)) {
                Some(level) => (level, CLIMB),
                None => (self.body(EntityId::Player).eyes() - UNIT * 16, CLIMB / 4),
            };
            self.hover(id, (wanted - before.feet).clamp(-climb, climb));
        }
        to
    }

    /// Where a body ends up when it tries to move by `wish`, which is less than its own width.
    pub(super) fn slide(
        &self,
        id: EntityId,
        wish: Point,
        gait: Gait,
        probe: &mut impl Probe,
    ) -> Slide {
        let from = self.body(id).position;
        let mut attempt =
            |x, y| self.try_place(id, Point { x: from.x + x, y: from.y + y }, gait, probe);
        let stopped_by = match attempt(wish.x, wish.y) {
            Ok(to) => return Slide { to, stopped_by: None },
            Err(obstacle) => obstacle,
        };
        let along = stopped_by.and_then(|index| {
            let line = self.line(index);
            let [east, south] = line.direction.map(Cells::from_num);
            let length = wish.x * east + wish.y * south;
            let away = if is_in_front(from, line.start, line.end) { CLEARANCE } else { -CLEARANCE };
            let (x, y) = (length * east - away * south, length * south + away * east);
            // It closes the last of the gap to the wall, too.
            attempt(x + (wish.x - x) / 4, y + (wish.y - y) / 4).or_else(|_| attempt(x, y)).ok()
        });
        // What is in the way may be a corner, or a body. Those have their sides along the axes.
        let mut axes = [(wish.x, Cells::ZERO), (Cells::ZERO, wish.y)];
        if wish.y.abs() > wish.x.abs() {
            axes.reverse();
        }
        let square = axes.into_iter().find_map(|(x, y)| attempt(x, y).ok());
        let best = along.into_iter().chain(square).max_by_key(|&to| from.spacing(to));
        let best = best.unwrap_or(from);
        let is_stuck = from.spacing(best) < Point::default().spacing(wish) / 4;
        let round =
            stopped_by.filter(|_| is_stuck && !self.counts_as_player(id)).and_then(|index| {
                let aside = Self::sidestep(self.body(id), self.line(index), wish)?;
                attempt(aside.x, aside.y).ok()
            });
        Slide { to: round.unwrap_or(best), stopped_by }
    }

    /// Tests whether a body can be at `to`. One that already overlaps something may still move away
    /// from it, but as in Doom a doll may not, and nor does a conveyor move what has no headroom.
    #[inline(never)]
    pub(super) fn try_place(
        &self,
        id: EntityId,
        to: Point,
        gait: Gait,
        probe: &mut impl Probe,
    ) -> Result<Point, Obstacle> {
        let body = self.body(id);
        let to = self.clamp(to);
        let from = body.position;
        let is_carried = self.has_momentum() && gait == Gait::Drifting && id != EntityId::Player;
        if is_carried {
            let there = &self.sector_states[self.find_sector(to, probe)];
            if there.ceiling - there.floor < body.height() {
                return Err(None);
            }
        }
        let may_leave = !(is_carried && body.has(Collider::DOLL));
        let is_leaving = |line: &Line| {
            let [before, after] = [from, to].map(|end| rightward(end, line.start, line.end));
            let way = if is_in_front(from, line.start, line.end) { 1 } else { -1 };
            may_leave && body.bounds().is_cut_by(line) && (after - before) * way >= 0
        };
        let mut blocks =
            |_, line: &Line| self.is_blocked_by(line, id, is_carried) && !is_leaving(line);
        if let Some(index) =
            self.find_line_in(&Bounds::around(to, body.radius()), probe, &mut blocks)
        {
            return Err(Some(index));
        }
        if is_carried && !body.has(Collider::SOLID) {
            return Ok(to);
        }
        let mut is_in_the_way = |_, other: &Body| {
            // Doom's obstacles are infinitely tall, and its maps rely on that.
            let is_endless =
                other.has(Collider::HANGS) || (self.is_doom() && !other.has(Collider::ALIVE));
            (is_endless || other.is_level_with(body))
                && (!may_leave
                    || !other.bounds().overlaps(body.bounds())
                    || to.spacing(other.position) < from.spacing(other.position))
        };
        self.find_solid_at(id, to, probe, &mut is_in_the_way).map_or(Ok(to), |_| Err(None))
    }

    /// Whether a monster of this size could ever cross a line as it is now.
    pub(super) fn is_passable(&self, line: &Line, body: &Body) -> bool {
        line.flags & Self::barriers_to(body) == 0
            && self.opening(line).is_some_and(|opening| {
                opening.top - opening.bottom >= body.height()
                    && (body.has(Collider::FLIES)
                        || opening.bottom - opening.lower_floor <= MAX_STEP)
            })
    }

    /// The flags of the lines that stop a body that is not the player's or a doll's.
    fn barriers_to(body: &Body) -> u16 {
        let walkers = if body.has(Collider::FLIES) { 0 } else { Line::BLOCKS_WALKERS };
        Line::BLOCKS | Line::BLOCKS_MONSTERS | walkers
    }

    fn is_blocked_by(&self, line: &Line, id: EntityId, is_carried: bool) -> bool {
        let (body, is_player) = (self.body(id), self.counts_as_player(id));
        let Some(opening) = self.opening(line) else { return true };
        let barriers =
            if is_player { Line::BLOCKS | Line::BLOCKS_PLAYER } else { Self::barriers_to(body) };
        line.flags & barriers != 0
            || opening.top - opening.bottom.max(body.feet) < body.height()
            || opening.bottom - body.feet > MAX_STEP
            || (!is_player && !is_carried && !self.is_passable(line, body))
    }

    /// Routes pass corners closer than a wide monster can. This is the sideways step for one whose
    /// box has caught on an end of `line`.
    fn sidestep(body: &Body, line: &Line, wish: Point) -> Option<Point> {
        let from = body.position;
        let ahead = Point { x: body.position.x + wish.x, y: body.position.y + wish.y };
        let reach = Bounds::around(ahead, body.radius());
        let corner = [line.start, line.end].into_iter().find(|&end| reach.nearest(end) == end)?;
        let leftward = Point { x: wish.y, y: -wish.x };
        Some(if rightward(corner, from, ahead) > 0 {
            leftward
        } else {
            Point { x: -wish.y, y: wish.x }
        })
    }

    /// Of the lines with actions that a body has walked over since it was at `from`, the one with the
    /// highest index below `below`. That is the order in which Doom activates stacked lines.
    pub fn last_crossed(
        &self,
        id: EntityId,
        from: Point,
        below: u16,
        probe: &mut impl Probe,
    ) -> Option<u16> {
        let (body, mut last) = (self.body(id), None);
        self.for_lines_in(&body.bounds(), probe, |index, line| {
            let is_in_front = |point| is_in_front(point, line.start, line.end);
            if self.action_of(line).is_some_and(|action| action.trigger == Trigger::WALK)
                && index < below
                && is_in_front(from) != is_in_front(body.position)
            {
                last = last.max(Some(index));
            }
        });
        last
    }

    /// Whether a monster could walk straight to `to`, if it were thin.
    pub fn is_walkable(&self, id: EntityId, to: Point, probe: &mut impl Probe) -> bool {
        let body = self.body(id);
        let flow = self.traverse(body.position, to, probe, &mut |_, index, _, _| {
            if self.is_passable(self.line(index), body) { Continue(()) } else { Break(()) }
        });
        flow.is_continue()
    }

    /// Moves a projectile on, and says whether it is still in the open.
    pub fn fly(&mut self, id: EntityId, to: Point, probe: &mut impl Probe) -> bool {
        let Body { position, feet, rise, .. } = *self.body(id);
        if self.impact(position, to, feet, probe).is_some() {
            return false;
        }
        self.put(id, to, probe);
        self.hover(id, rise)
    }

    /// The height at which the feet of something that flies would take it through a line.
    fn flight_height(&self, id: EntityId, line: u16) -> Option<Cells> {
        let body = self.body(id);
        let line = self.line(line);
        let opening = self.opening(line).filter(|_| self.is_passable(line, body))?;
        Some(body.feet.clamp(opening.bottom, opening.top - body.height()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::fixtures::{arena, at, corridor};

    /// Where a player's box, half a cell wide and tall, is after 100 steps from the first sector.
    fn walk(rows: &[&str], step: Point) -> Body {
        let mut sectors = Sectors::new(corridor(rows), 0, &mut arena());
        sectors.set_collider(EntityId::Player, Collider { size: [16, 32], flags: Collider::ALIVE });
        sectors.stand_at(EntityId::Player, at(1.0, 1.0));
        for _ in 0..100 {
            sectors.walk(EntityId::Player, false, step, &mut ());
        }
        *sectors.body(EntityId::Player)
    }

    /// A blocked body closes in by quarters of a step, so it may stop that far short of the wall.
    fn assert_stopped_at(body: Body, wall: i32) {
        let gap = Cells::from_num(wall) - body.bounds().high.x;
        assert!((Cells::ZERO..Cells::ONE / 32).contains(&gap), "{gap}");
    }

    #[test]
    fn a_body_climbs_a_step_of_16_units_but_not_one_of_32() {
        #[rustfmt::skip]
let body = walk(&[
    "...",
    "...",
    "..#",
    "..#",
    ".##",
], at(0.125, 0.0));
        assert_stopped_at(body, 4);
        assert_eq!(body.feet, Cells::lit("0.25"));
    }

    #[test]
    fn a_body_does_not_fit_an_opening_that_is_lower_than_itself() {
        assert_stopped_at(walk(&[".#", ".."], at(0.125, 0.0)), 2);
    }

    #[test]
    fn a_body_keeps_the_part_of_its_motion_that_is_along_a_wall() {
        let Point { x, y } = walk(&["....", "...."], at(0.0625, -0.0625)).position;
        assert!(x.dist(Cells::lit("7.25")) < 0.01 && y.dist(Cells::lit("0.25")) < 0.01, "{x}, {y}");
    }
}
