//! The edges of the search: steps, lines, jumps and goals.

use glam::{IVec2, Vec2};
use mode13::internals;
use mode13::internals::records::{Line, Sector, Trigger};

use super::{BLOCKAGE_COST, DROP_COST, Fork, MOST_FAILURES, Search, Stage, Visit};
use crate::geometry::{CELL, HEIGHT, Heights, STEP, Segment, cells, point};
use crate::sectors::nav_grid::{Footprint, NavNode, SPACING};
use crate::sectors::route::Task;
use crate::sectors::{goals, jumps};

/// East, and then round by the south. The odd ones are diagonal.
const DIRECTIONS: [[i32; 2]; 8] =
    [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

/// What some things add to the cost of a step.
const EDGE_COST: u32 = 16;
const DAMAGE_COST: u32 = 100;
const OPENER_COST: u32 = 130;
const JUMP_COST: u32 = 2_500;
const JUMP_SPEED_COST: u32 = 60;
/// A jump that has fallen short this often is not tried again.
const MOST_FALLS: u32 = 2;

/// How far a fork may stray from the straight way to what has moved, and how far off that may be if
/// it comes back.
const NEAR_DETOUR: f32 = 128.0;
const FARTHEST_DASH: f32 = 2_400.0;
/// The longest shot at a line.
const SHOT_RANGE: f32 = 20.0 * CELL;
const ITEM_HEIGHT: f32 = 16.0;

/// A step that can be taken to a neighbouring node.
#[derive(Clone, Copy)]
struct Step<'s> {
    node: NavNode,
    footprint: &'s Footprint,
    /// Whether it climbs two stairs, and whether it goes down too far to come back.
    is_steep: bool,
    is_drop: bool,
    fall: f32,
}

impl Fork<'_> {
    /// Whether a footprint touches what has moved.
    fn is_under(&self, footprint: &Footprint) -> bool {
        footprint.sectors.iter().any(|&sector| self.effect.heights(sector).is_some())
    }
}

impl<'s> Search<'s> {
    /// Queues all that can be done from a node.
    pub(super) fn expand(&mut self, cost: u32, visit: Visit<'s>) -> Option<()> {
        let (nav_grid, from) = (&self.known.nav_grid, self.footprint(visit.node)?);
        let here = self.heights(from, visit.fork)?;
        let open = DIRECTIONS.map(|direction| {
            let node = nav_grid.beside(visit.node, IVec2::from(direction))?;
            let footprint = self.footprint(node)?;
            let there = self.heights(footprint, visit.fork)?;
            let is_steep = !here.leads_to(there, STEP);
            let is_open = !is_steep
                || (here.leads_to(there, 2.0 * STEP)
                    && self.has_stairs(from, footprint, here.high, visit.fork));
            let fall = here.low - there.high;
            let is_drop = fall > STEP;
            // The player slides round a corner that is a little in the way, but not while falling.
            let slack = if is_drop { 0.0 } else { SPACING / 2.0 };
            (is_open && !nav_grid.is_walled_off(from, footprint, slack)).then_some(Step {
                node,
                footprint,
                is_steep,
                is_drop,
                fall,
            })
        });
        let is_by_drop = open.iter().flatten().any(|step| step.is_drop);
        let is_by_teleport =
            from.teleports.iter().any(|&it| self.known.destination(self.engine, it).is_some());
        let is_tight = is_by_drop || is_by_teleport || open.iter().any(Option::is_none);
        self.visits[visit.before?].is_tight = is_tight;
        let visit = Visit { is_tight, ..visit };
        self.act(cost, visit, from, here);
        if self.can_jump && open.iter().flatten().any(|step| step.fall > jumps::SHALLOWEST_GAP) {
            self.push(cost + JUMP_COST, Visit { stage: Stage::TakeOff, ..visit });
        }
        for (direction, next) in open.into_iter().enumerate() {
            let is_level = |side: usize| open[side % 8].is_some_and(|step| !step.is_drop);
            let cuts_corner =
                direction % 2 == 1 && !(is_level(direction - 1) && is_level(direction + 1));
            let Some(Step { node, footprint, is_steep, is_drop, .. }) = next else { continue };
            let blockages = u32::from(self.known.blockages[node]);
            let is_harmful = |&sector: &usize| self.sector_states[sector].damage > 0;
            let cost = cost
                + 1
                + from.point.distance(footprint.point) as u32
                + EDGE_COST
                    * (u32::from(is_tight)
                        + 4 * u32::from(cuts_corner)
                        + 4 * u32::from(is_by_teleport))
                + DROP_COST * (u32::from(is_drop) + u32::from(is_steep))
                + DAMAGE_COST * u32::from(footprint.sectors.iter().all(is_harmful))
                + BLOCKAGE_COST * blockages;
            let next = Visit { node, ..visit };
            if blockages < MOST_FAILURES && self.cross_lines(cost, next, from, footprint) {
                self.advance(cost, next, from, footprint);
            }
        }
        Some(())
    }

    /// Whether a rise that is more than a step has a narrow stair on the way.
    fn has_stairs(&self, from: &Footprint, to: &Footprint, feet: f32, fork: Option<Fork>) -> bool {
        let floor = |sector: usize| self.sector_heights(sector, fork).low;
        if !to.sectors.iter().any(|&it| floor(it) > feet && floor(it) <= feet + STEP) {
            return false;
        }
        let nav_grid = &self.known.nav_grid;
        let lines = nav_grid.lines_near(to.point);
        let climb = |feet: f32, eighths: u8| {
            let place = from.point.lerp(to.point, f32::from(eighths) / 8.0);
            let touched =
                lines.iter().filter(|&&it| nav_grid.segment(it).cuts_box(place, nav_grid.radius));
            let sectors = touched
                .flat_map(|&it| nav_grid.line(it).sides)
                .map(|side| usize::from(side.sector));
            let highest =
                sectors.filter(|&it| it < self.expected.len()).map(floor).fold(feet, f32::max);
            (highest - feet <= STEP).then_some(highest)
        };
        (1..=8).try_fold(feet, climb).is_some()
    }

    /// Queues a move to a node, in its fork and, if it has left what has moved, outside the fork too.
    fn advance(&mut self, cost: u32, next: Visit<'s>, from: &Footprint, to: &Footprint) {
        let Some(fork) = next.fork else { return self.push(cost, next) };
        if fork.is_under(to) {
            let range = fork.range.min(NEAR_DETOUR + 2.0 * fork.effect.spread);
            return self.push(cost, Visit { fork: Some(Fork { range, ..fork }), ..next });
        }
        if fork.is_under(from) {
            self.push(cost, Visit { fork: None, ..next });
        }
        let range = fork.range - from.point.distance(to.point);
        if range > fork.effect.distance(to.point) {
            self.push(cost, Visit { fork: Some(Fork { range, ..fork }), ..next });
        }
    }

    /// Queues the goals of a node, and the lines that can be used or shot from it.
    fn act(&mut self, cost: u32, visit: Visit<'s>, from: &'s Footprint, here: Heights) {
        let (engine, nav_grid, feet) = (self.engine, &self.known.nav_grid, cells(here.high));
        let mut found = Vec::new();
        for item in self.items.get(&visit.node).into_iter().flatten() {
            let floor = self.sector_heights(item.sector, visit.fork);
            if cost <= item.limit
                && floor.low < here.high + HEIGHT
                && floor.high + ITEM_HEIGHT > here.low
            {
                found.push((item.price, item.task));
            }
        }
        for monster in self.monsters.iter().filter(|_| !visit.is_tight) {
            let gap = monster.position.distance(from.point);
            // A lift passes through all the heights of its range.
            let mut heights = std::iter::successors(Some(here.low), |it| {
                Some(it + STEP).filter(|&it| it < here.high)
            });
            let sees =
                |feet| internals::would_see(engine, point(from.point), cells(feet), monster.index);
            if gap < monster.range && heights.any(sees) {
                found.push((monster.price + 2 * gap as u32, Task::Kill(monster.index)));
            }
        }
        if from.sectors.iter().all(|&it| self.sector_states[it].flags & Sector::ENDS_LEVEL != 0) {
            found.push((goals::EXIT, Task::Stay));
        }
        found.into_iter().for_each(|(price, task)| self.push_goal(cost, price, visit, task));

        for (line, before) in &from.use_lines {
            let stops_use = |&other: &u16| {
                let flags = nav_grid.line(other).flags & (Line::STOPS_USE | Line::PASSES_USE);
                self.is_shut(nav_grid.line(other), visit.fork)
                    || (flags == Line::STOPS_USE && !internals::is_spent(engine, other))
            };
            if !before.iter().any(stops_use) {
                let gap = nav_grid.segment(*line).aim_point(from.point).distance(from.point);
                self.activate(cost + 2 * (gap - 40.0).max(0.0) as u32, visit, *line, from);
            }
        }
        for line in self.shoot_lines.clone() {
            let offset = nav_grid.segment(line).middle() - from.point;
            let range = if crate::is_armed(engine) { SHOT_RANGE } else { CELL };
            let path = || {
                (
                    point(from.point),
                    point(from.point + offset + offset.normalize_or_zero() * SPACING),
                )
            };
            if offset.length() < range && internals::would_shoot(engine, path(), feet, line) {
                self.activate(cost + 2 * offset.length() as u32, visit, line, from);
            }
        }
    }

    /// Queues the activation of a line, both as a goal and as a way through a door or a lift.
    fn activate(&mut self, cost: u32, visit: Visit<'s>, line: u16, at: &Footprint) {
        let Some(action) = self.known.ready_action(self.engine, line) else { return };
        let (task, failures) = (Task::Activate(line), self.known.failures[usize::from(line)]);
        let effect = self.known.effect(self.engine, line);
        if let Some(price) = goals::line_price(action, effect, self.known.tries(task)) {
            self.push_goal(cost, price, visit, task);
        }
        if failures >= MOST_FAILURES || visit.fork.is_some_and(|fork| fork.line == line) {
            return;
        }
        let cost = cost + OPENER_COST + BLOCKAGE_COST * failures;
        if let Some(destination) =
            self.known.destination(self.engine, line).filter(|_| action.trigger != Trigger::WALK)
        {
            let before = self.record(Visit { task, ..visit });
            self.enter(cost, Some(before), destination, None);
        }
        let Some(effect) = effect.filter(|effect| !effect.only_shuts) else { return };
        let gap = effect.distance(at.point);
        let range = match effect.is_temporary {
            true => (3.0 * gap + 2.0 * (NEAR_DETOUR + effect.spread)).min(FARTHEST_DASH),
            false => NEAR_DETOUR,
        };
        let earlier = visit.fork.map(|fork| fork.effect);
        self.push(cost, Visit { task, fork: Some(Fork { line, effect, earlier, range }), ..visit });
    }

    /// Activates the lines that a step crosses. Returns false if the step teleports.
    fn cross_lines(
        &mut self,
        cost: u32,
        visit: Visit<'s>,
        from: &Footprint,
        to: &Footprint,
    ) -> bool {
        let left = from.walk_lines.iter().filter(|line| !to.walk_lines.contains(line));
        for &line in to.walk_lines.iter().chain(left) {
            let segment = self.known.nav_grid.segment(line);
            if segment.faces(from.point) == segment.faces(to.point) {
                continue;
            }
            let is_square = segment.crosses(Segment { start: from.point, end: to.point });
            let cost = cost + if is_square { 0 } else { OPENER_COST };
            match self.known.destination(self.engine, line) {
                Some(destination) if segment.faces(from.point) => {
                    let before = self.record(Visit { task: Task::Activate(line), ..visit });
                    self.enter(cost + OPENER_COST, Some(before), destination, None);
                    return false;
                }
                _ => self.activate(cost, visit, line, to),
            }
        }
        true
    }

    /// The visit to a node, if the path to `visit` has just walked through that.
    fn earlier_visit(&self, visit: Visit, node: NavNode) -> Option<usize> {
        let path = std::iter::successors(visit.before, |&index| self.visits[index].before);
        let mut walked = path.take_while(|&index| self.visits[index].task == Task::Pass).take(20);
        walked.find(|&index| self.visits[index].node == node)
    }

    /// Queues the jumps from a node at the edge of a drop.
    pub(super) fn jump(&mut self, cost: u32, visit: Visit<'s>) -> Option<()> {
        let from = self.footprint(visit.node)?;
        let ground = |place: Vec2| {
            let node = self.known.nav_grid.node(place);
            Some((node, self.heights(self.footprint(node)?, visit.fork)?))
        };
        let feet = self.heights(from, visit.fork)?.high;
        for jump in jumps::from(from.point, feet, &ground) {
            let falls = self.known.falls.get(&[visit.node, jump.landing]).copied().unwrap_or(0);
            let cost = cost
                + JUMP_SPEED_COST * u32::from(jump.speed)
                + JUMP_COST * (falls + 2 * u32::from(jump.is_risky));
            let to = self.footprint(jump.landing)?;
            let path = Segment { start: self.footprint(jump.run_up)?.point, end: to.point };
            if falls < MOST_FALLS
                && (visit.fork.is_some() || cost < self.costs[jump.landing])
                && self.known.nav_grid.is_clear(path)
            {
                let before = self.earlier_visit(visit, jump.run_up).or(visit.before);
                let before = Some(self.record(Visit {
                    node: jump.run_up,
                    task: Task::RunUp,
                    before,
                    ..visit
                }));
                let task = Task::Jump { from: visit.node, feet: feet as i32, speed: jump.speed };
                // The run-up may have gone through what has moved, and the landing may be on it.
                let fork = visit.fork.filter(|fork| fork.is_under(to));
                self.push(cost, Visit { node: jump.landing, task, before, fork, ..visit });
            }
        }
        Some(())
    }
}
