//! Does the task of a waypoint: passes it, activates a line, jumps, picks up or kills.

use glam::Vec2;
use mode13::internals::records::{Action, Deed, Item, Trigger};
use mode13::internals::{self, AiState, Present};
use mode13::{Engine, Input, Pose};

use super::nav_grid::NavNode;
use super::route::{Task, Waypoint};
use super::{
    HELD_UP_TICS, MOVER_WAIT_TICS, Navigator, OFF_ROUTE, PASS_RADIUS, STUCK_TICS, steering,
};
use crate::aim;
use crate::geometry::{STEP, bearing, point, units, vector};

/// How near it must come to a waypoint where it stops.
const ARRIVAL_RADIUS: f32 = 6.0;

pub enum Progress {
    /// It must walk nearer first.
    Away,
    Busy,
    /// It is standing until a door or a lift is ready, which is no sign of being stuck.
    Waiting,
    Done,
    Failed,
}

impl Navigator<'_> {
    /// Whether a waypoint's task is to cross a line.
    pub(super) fn is_crossing(&self, waypoint: Waypoint) -> bool {
        matches!(waypoint.task, Task::Activate(line)
            if self.known.nav_grid.action(line).is_some_and(|it| it.trigger == Trigger::WALK))
    }

    pub(super) fn work_at(
        &self,
        engine: &Engine,
        waypoint: Waypoint,
        input: &mut Input,
    ) -> Progress {
        let gap = waypoint.point.distance(vector(engine.player().position));
        match waypoint.task {
            Task::Pass => self.pass(engine, waypoint),
            Task::Activate(line) if self.is_crossing(waypoint) => {
                self.cross(engine, waypoint, line, input)
            }
            Task::Activate(line) => self.press(engine, waypoint, line, input),
            Task::Jump { feet, speed, .. } => {
                self.jump(engine, waypoint, feet as f32, speed.into(), input)
            }
            Task::Kill(index) => self.kill(engine, waypoint, index, input),
            Task::Take(node) if self.item_at(engine, node).is_none() => Progress::Done,
            _ if gap > ARRIVAL_RADIUS => Progress::Away,
            Task::RunUp => self.line_up(engine, waypoint, input),
            Task::Take(_) | Task::Stay => {
                steering::go(engine, waypoint.point, 0.0, false, input);
                let is_waiting = waypoint.task == Task::Stay || self.known.is_settling();
                self.busy_for(if is_waiting { 8 * STUCK_TICS } else { STUCK_TICS / 2 })
            }
        }
    }

    fn busy_for(&self, tics: u32) -> Progress {
        if self.work < tics { Progress::Busy } else { Progress::Failed }
    }

    pub(super) fn item_at(&self, engine: &Engine, node: NavNode) -> Option<Item> {
        let is_there =
            |thing: &Present| self.known.nav_grid.node(vector(thing.pose.position)) == node;
        internals::entities(engine).filter(|thing| thing.item.is_some()).find(is_there)?.item
    }

    /// It stays at a waypoint until the next is open, as it must on a lift.
    fn pass(&self, engine: &Engine, waypoint: Waypoint) -> Progress {
        let position = vector(engine.player().position);
        let Some(&next) = self.route.get(1) else { return Progress::Done };
        let gap = position.distance(waypoint.point);
        let is_beyond = (position - waypoint.point).dot(next.point - waypoint.point) > 0.0;
        let radius = match (waypoint.is_tight, is_beyond) {
            (false, true) => 2.0 * PASS_RADIUS,
            (true, false) if steering::has_momentum(engine) => ARRIVAL_RADIUS,
            _ => PASS_RADIUS,
        };
        let is_jump = matches!(next.task, Task::RunUp);
        let is_behind = is_beyond && !waypoint.is_tight && position.distance(next.point) < gap;
        let is_done = (gap < radius || is_behind) && (is_jump || self.is_open(engine, next));
        if is_done { Progress::Done } else { Progress::Away }
    }

    /// Whether what a line moves is busy, so that activating it would do nothing.
    pub(super) fn is_too_soon(&self, engine: &Engine, line: u16) -> bool {
        let Some(effect) = self.known.effect(engine, line) else { return false };
        let is_busy = |&(sector, _): &(usize, _)| match effect.is_temporary {
            true => self.known.is_returning(sector),
            false => self.known.is_taken(sector),
        };
        self.work < MOVER_WAIT_TICS / 2 && effect.sectors.iter().any(is_busy)
    }

    fn cross(&self, engine: &Engine, waypoint: Waypoint, line: u16, input: &mut Input) -> Progress {
        let (position, segment) =
            (vector(engine.player().position), self.known.nav_grid.segment(line));
        let teleports = self.known.nav_grid.action(line).is_some_and(|it| it.deed.teleports());
        let is_over = segment.faces(position) == segment.faces(waypoint.point);
        let is_away = position.distance(waypoint.point) > OFF_ROUTE;
        let out = segment.normal() * if segment.faces(waypoint.point) { 1.0 } else { -1.0 };
        if is_away || (is_over && !teleports && self.known.has_just_crossed(line)) {
            Progress::Done
        } else if self.delay > STUCK_TICS && is_over {
            Progress::Failed
        } else if !self.is_open(engine, waypoint) || self.delay > STUCK_TICS {
            Progress::Away
        } else if self.is_too_soon(engine, line) {
            steering::hold_velocity(engine, Vec2::ZERO, input);
            Progress::Waiting
        } else {
            // The waypoint may be only just over the line, and the player may have turned short of it.
            let target = if is_over {
                segment.aim_point(position) - 4.0 * out
            } else {
                waypoint.point + 3.0 * out
            };
            steering::go(engine, target, 3.0, true, input);
            Progress::Busy
        }
    }

    /// Uses or shoots a line.
    fn press(&self, engine: &Engine, waypoint: Waypoint, line: u16, input: &mut Input) -> Progress {
        let Some(action) = self.known.ready_action(engine, line) else { return Progress::Done };
        let (position, segment) =
            (vector(engine.player().position), self.known.nav_grid.segment(line));
        let is_shot = action.trigger == Trigger::SHOOT;
        let target = if is_shot { segment.middle() } else { segment.aim_point(position) };
        let pose = |facing| Pose { facing, ..engine.player() };
        let is_in_reach =
            !is_shot && internals::would_use(engine, pose(bearing(target - position)), line);
        if !is_in_reach && position.distance(waypoint.point) > ARRIVAL_RADIUS {
            return Progress::Away;
        }
        let effect = self.known.effect(engine, line);
        let is_opening = |&(sector, _): &(usize, _)| {
            self.known.is_busy(sector) && !self.known.is_returning(sector)
        };
        let is_under_way = effect.is_some_and(|it| it.sectors.iter().all(is_opening));
        let is_by_hand = action.deed == Deed::DOOR && action.has(Action::LOCAL);
        // Using a door while it is open would shut it.
        if is_under_way && (is_by_hand || is_shot) {
            return Progress::Done;
        }
        let off = aim(engine, point(target), input);
        steering::hold_velocity(engine, steering::approach(engine, waypoint.point, 0.0), input);
        if !is_by_hand && self.is_too_soon(engine, line) {
            return Progress::Busy;
        } else if is_shot {
            input.weapon = crate::hitscan_weapon(engine);
            input.fire = off < 1.0;
        } else if self.delay > 2
            && internals::would_use(engine, pose(engine.player().facing + input.turn), line)
            && off < 2.0
        {
            input.operate = true;
            return Progress::Done;
        }
        let is_waiting = !is_shot && self.known.is_settling();
        self.busy_for(if is_waiting { 10 } else { 3 } * STUCK_TICS)
    }

    /// Stops at the start of a run-up, and faces for the jump. If that is from a lift, it waits.
    fn line_up(&self, engine: &Engine, waypoint: Waypoint, input: &mut Input) -> Progress {
        let Some(&Waypoint { point: landing, task: Task::Jump { from, feet, .. }, .. }) =
            self.route.get(1)
        else {
            return Progress::Failed;
        };
        let is_facing = steering::face_for_jump(engine, landing - waypoint.point, input);
        steering::hold_velocity(engine, steering::approach(engine, waypoint.point, 0.0), input);
        let edge = self.heights_at(engine, Waypoint { node: from, ..waypoint });
        let is_up = edge.is_some_and(|edge| edge.low >= feet as f32);
        if is_facing && is_up && steering::velocity(engine).length() < 1.5 {
            return Progress::Done;
        }
        self.busy_for(10 * STUCK_TICS)
    }

    fn jump(
        &self,
        engine: &Engine,
        waypoint: Waypoint,
        edge: f32,
        speed: f32,
        input: &mut Input,
    ) -> Progress {
        let (position, feet) = (vector(engine.player().position), units(internals::feet(engine)));
        let floor = self.heights_at(engine, waypoint).map_or(edge, |it| it.low);
        let offset = waypoint.point - position;
        let is_past = offset.dot(steering::velocity(engine)) < 0.0 && self.work > HELD_UP_TICS / 2;
        let is_over = feet >= floor - STEP && (is_past || offset.length() < PASS_RADIUS);
        if is_over && !steering::is_sliding(engine) {
            return Progress::Done;
        } else if feet < floor.min(edge) - 3.0 * STEP && self.work > STUCK_TICS {
            return Progress::Failed;
        }
        let wished = if is_over { Vec2::ZERO } else { offset.normalize_or_zero() * speed };
        steering::hold_velocity(engine, wished, input);
        self.busy_for(3 * STUCK_TICS)
    }

    fn kill(
        &self,
        engine: &Engine,
        waypoint: Waypoint,
        index: usize,
        input: &mut Input,
    ) -> Progress {
        let monster = internals::entities(engine).nth(index);
        let Some(monster) = monster.filter(|it| it.ai_state != Some(AiState::DEAD)) else {
            return Progress::Done;
        };
        let gap = waypoint.point.distance(vector(engine.player().position));
        if !internals::is_in_sight(engine, index) {
            if gap > ARRIVAL_RADIUS {
                return Progress::Away;
            }
            aim(engine, monster.pose.position, input);
            steering::hold_velocity(engine, Vec2::ZERO, input);
            let is_riding =
                self.sectors_at(engine, waypoint).iter().any(|&it| self.known.is_busy(it));
            return self.busy_for(if is_riding { MOVER_WAIT_TICS } else { STUCK_TICS });
        }
        let is_in_reach = crate::attack(engine, monster, input);
        if gap > ARRIVAL_RADIUS && (!is_in_reach || self.activated.is_some()) {
            return Progress::Away;
        }
        steering::hold_velocity(engine, steering::approach(engine, waypoint.point, 0.0), input);
        self.busy_for(if is_in_reach { 4 * MOVER_WAIT_TICS } else { STUCK_TICS })
    }
}
