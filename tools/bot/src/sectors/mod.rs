//! Plans and follows routes through a sector map. If the exit cannot be reached, it goes for the
//! nearest key, or line that would change the map.

mod dijkstra;
pub mod effects;
mod goals;
mod jumps;
pub mod knowledge;
pub mod nav_grid;
mod route;
mod steering;
mod tasks;

use std::collections::VecDeque;

use glam::Vec2;
use mode13::internals::{self, AiState, Present};
use mode13::{Engine, Input, TICS_PER_SECOND};

use self::dijkstra::Search;
use self::knowledge::Knowledge;
use self::route::{Task, Waypoint};
pub use self::steering::has_momentum;
use self::tasks::Progress;
use crate::geometry::{CELL, HEIGHT, Heights, STEP, Segment, units, vector};

/// How near it must come to a waypoint that it only passes.
const PASS_RADIUS: f32 = 14.0;
/// Further than this from its route, it has fallen or been teleported.
const OFF_ROUTE: f32 = 1.25 * CELL;
/// How many waypoints it looks ahead for a straight stretch.
const LOOK_AHEAD: usize = 12;
/// Tics without progress after which it looks for what is in its way.
const HELD_UP_TICS: u32 = 16;
/// Tics without progress after which it replans, and the same while a door or a lift is moving.
const STUCK_TICS: u32 = TICS_PER_SECOND;
const MOVER_WAIT_TICS: u32 = 30 * TICS_PER_SECOND;
/// Tics after which it replans if it can be hurt, in case it needs something.
const REPLAN_TICS: u32 = 3 * TICS_PER_SECOND;
/// With nothing left to try it looks again every few seconds, for longer than a map's timers take.
const IDLE_TICS: u32 = 4 * TICS_PER_SECOND;
const MOST_IDLE_PLANS: u32 = 9;
/// It gives up when it has been nowhere new, and killed nothing, for this long.
const MOST_TICS_LOST: u32 = 5 * 60 * TICS_PER_SECOND;

pub struct Navigator<'a> {
    known: Knowledge<'a>,
    route: VecDeque<Waypoint>,
    /// The last line that it activated, until it replans.
    activated: Option<u16>,
    /// Tics since it planned, since it last reached a waypoint, and spent on that waypoint's task.
    age: u32,
    delay: u32,
    work: u32,
    /// The plans in a row that have found no goal.
    idle_plans: u32,
    /// For each sector, whether it has been there.
    visited: Vec<bool>,
    /// Its place and its kills a tic ago.
    position: Vec2,
    kills: u32,
    tics_lost: u32,
}

impl<'a> Navigator<'a> {
    /// `None` for a grid level.
    pub fn new(engine: &Engine<'a>) -> Option<Self> {
        Some(Self {
            known: Knowledge::of(engine)?,
            route: VecDeque::new(),
            activated: None,
            age: 0,
            delay: 0,
            work: 0,
            idle_plans: 0,
            visited: vec![false; internals::sector_states(engine).len()],
            position: vector(engine.player().position),
            kills: 0,
            tics_lost: 0,
        })
    }

    /// It must be called once a tic.
    pub fn observe(&mut self, engine: &Engine) {
        self.known.observe(internals::sector_states(engine));
        let end = vector(engine.player().position);
        self.known.observe_move(Segment { start: std::mem::replace(&mut self.position, end), end });
        self.age += 1;
        let sector = internals::nearest_sector(engine, engine.player().position);
        let is_new = sector.is_some_and(|it| !std::mem::replace(&mut self.visited[it], true));
        let has_killed = std::mem::replace(&mut self.kills, engine.tally().kills) < self.kills;
        self.tics_lost = if is_new || has_killed { 0 } else { self.tics_lost + 1 };
    }

    pub fn has_given_up(&self) -> bool {
        self.idle_plans > MOST_IDLE_PLANS || self.tics_lost > MOST_TICS_LOST
    }

    pub fn forget_route(&mut self) {
        self.route.clear();
        (self.activated, self.idle_plans, self.delay) = (None, 0, 0);
    }

    pub fn travel(&mut self, engine: &Engine, input: &mut Input) {
        self.delay += 1;
        let position = vector(engine.player().position);
        let is_off_route =
            |it: &&Waypoint| it.task == Task::Pass && it.point.distance(position) > OFF_ROUTE;
        if let Some(&waypoint) = self.route.front().filter(is_off_route) {
            self.fail_task(engine, waypoint);
        }
        // It plans from where it comes to rest.
        if self.route.is_empty() && self.delay < STUCK_TICS && steering::is_sliding(engine) {
            return steering::hold_velocity(engine, Vec2::ZERO, input);
        }
        if self.needs_plan(engine) {
            self.plan(engine);
        }
        while let Some(&waypoint) = self.route.front() {
            match self.work_at(engine, waypoint, input) {
                Progress::Done => self.finish_waypoint(engine),
                Progress::Failed => return self.fail_task(engine, waypoint),
                Progress::Busy => return self.work += 1,
                Progress::Waiting => return (self.delay, self.work) = (0, self.work + 1),
                Progress::Away => return self.walk(engine, waypoint, input),
            }
            if *input != Input::default() {
                return;
            }
        }
        steering::hold_velocity(engine, Vec2::ZERO, input);
    }

    fn needs_plan(&self, engine: &Engine) -> bool {
        let Some(waypoint) = self.route.front() else {
            // The line that it has just activated may need time to open the way.
            let effect = self.activated.and_then(|line| self.known.effect(engine, line));
            let is_moving = |&(sector, _): &(usize, Heights)| self.known.is_moving(sector);
            let is_working =
                effect.is_some_and(|it| !it.is_temporary && it.sectors.iter().any(is_moving));
            return match self.idle_plans {
                0 if self.activated.is_none() => true,
                0 => self.delay > if is_working { MOVER_WAIT_TICS } else { 8 },
                _ => self.delay > IDLE_TICS,
            };
        };
        let is_stale = self.age > REPLAN_TICS && self.delay == 1 && self.activated.is_none();
        waypoint.task == Task::Pass && is_stale && !engine.setup().no_damage
    }

    fn plan(&mut self, engine: &Engine) {
        // A poor goal is not worth leaving for while something may yet open a better way.
        let is_patient = self.idle_plans < 2 && self.known.is_settling();
        let mut found = Search::route(engine, &self.known);
        while let Some(task) = found.as_ref().and_then(|(route, _)| self.trap(engine, route)) {
            self.known.tries.insert(task, goals::MOST_TRIES - 1);
            found = Search::route(engine, &self.known);
        }
        let found = found.filter(|&(_, cost)| cost < goals::RETRY || !is_patient);
        self.idle_plans = if found.is_some() { 0 } else { self.idle_plans + 1 };
        self.route = found.map(|(route, _)| route.into()).unwrap_or_default();
        (self.activated, self.age, self.delay, self.work) = (None, 0, 0, 0);
    }

    /// The last task of a route, if it is untried and may leave the player with no way out.
    fn trap(&self, engine: &Engine, route: &[Waypoint]) -> Option<Task> {
        let end = *route.last().filter(|end| self.known.tries(end.task) == 0)?;
        let may_wait = match end.task {
            Task::Activate(line) => {
                self.known.effect(engine, line).is_some_and(|it| !it.is_temporary)
            }
            Task::Take(node) => self.item_at(engine, node).is_some_and(|item| item.keys == 0),
            _ => false,
        };
        (may_wait && !Search::can_leave(engine, &self.known, end)).then_some(end.task)
    }

    fn finish_waypoint(&mut self, engine: &Engine) {
        let Some(Waypoint { task, .. }) = self.route.pop_front() else { return };
        if let Task::Jump { .. } = task {
            // It may have flown past some of the route.
            let gap = |index: &usize| {
                self.route[*index].point.distance(vector(engine.player().position)) as u32
            };
            let passes =
                self.route.iter().take(LOOK_AHEAD).take_while(|it| it.task == Task::Pass).count();
            let nearest = (0..passes).min_by_key(gap).unwrap_or(0);
            self.route.drain(..nearest);
        } else if let Task::Activate(line) = task {
            let is_means = self.route.front().is_some();
            let tries = self.known.tries.entry(task).or_default();
            *tries = if is_means { 1.max(*tries) } else { *tries + 1 };
            let lasting = self.known.effect(engine, line).filter(|it| !it.is_temporary).cloned();
            self.known.awaited.extend(lasting);
            self.activated = Some(line);
        }
        (self.delay, self.work) = (0, 0);
    }

    /// Gives up a route at a task that has not worked, and remembers that.
    fn fail_task(&mut self, engine: &Engine, waypoint: Waypoint) {
        let is_astray = waypoint.point.distance(vector(engine.player().position)) > OFF_ROUTE;
        let opener = self.activated.filter(|&line| self.known.effect(engine, line).is_some());
        let opener = opener.filter(|_| !is_astray && !self.is_open(engine, waypoint));
        let jump = self.route.iter().take(2).find_map(|it| match it.task {
            Task::Jump { from, .. } => Some([from, it.node]),
            _ => None,
        });
        match (waypoint.task, jump, opener) {
            (Task::RunUp | Task::Jump { .. }, Some(jump), _) => {
                *self.known.falls.entry(jump).or_default() += 1;
            }
            (Task::Pass, _, Some(line)) => self.known.failures[usize::from(line)] += 1,
            (task, ..) => {
                *self.known.tries.entry(task).or_default() += 1;
                let blockages = &mut self.known.blockages[waypoint.node];
                *blockages = blockages.saturating_add(1);
            }
        }
        self.forget_route();
    }

    fn sectors_at(&self, engine: &Engine, waypoint: Waypoint) -> &[usize] {
        self.known.nav_grid.footprint(engine, waypoint.node).map_or(&[], |it| &it.sectors)
    }

    /// The heights at a waypoint, as they are now.
    fn heights_at(&self, engine: &Engine, waypoint: Waypoint) -> Option<Heights> {
        let each = self.sectors_at(engine, waypoint).iter();
        each.map(|&it| Heights::of(&internals::sector_states(engine)[it])).reduce(Heights::with)
    }

    /// Whether a player whose feet are at `feet` could step to a waypoint now, and its floor if so.
    fn step_to(&self, engine: &Engine, feet: f32, waypoint: Waypoint) -> Option<f32> {
        let there = self.heights_at(engine, waypoint)?;
        let floors = self
            .sectors_at(engine, waypoint)
            .iter()
            .map(|&it| units(internals::sector_states(engine)[it].floor));
        let stair = floors.filter(|&floor| floor <= feet + STEP).fold(feet, f32::max);
        (there.low <= stair + STEP && there.ceiling - there.low.max(feet) >= HEIGHT)
            .then_some(there.low)
    }

    fn is_open(&self, engine: &Engine, waypoint: Waypoint) -> bool {
        self.step_to(engine, units(internals::feet(engine)), waypoint).is_some()
    }

    /// The end of the straight and open stretch of the route that is ahead, and the speed to have there.
    fn stretch(&self, engine: &Engine, first: Waypoint) -> (Vec2, f32) {
        let (start, mut feet) = (vector(engine.player().position), units(internals::feet(engine)));
        let mut target = first.point;
        for (index, &waypoint) in self.route.iter().enumerate().take(LOOK_AHEAD) {
            let Some(floor) = self.step_to(engine, feet, waypoint) else { return (target, 0.0) };
            let chord = Segment { start, end: waypoint.point };
            let is_missed = |passed: &Waypoint| {
                let slack = if passed.is_tight { 3.0 } else { 10.0 };
                chord.nearest(passed.point, 0.0).distance(passed.point) > slack
            };
            if self.route.range(..index).skip(usize::from(!first.is_tight)).any(is_missed) {
                return (target, if waypoint.is_tight { 3.0 } else { 7.0 });
            }
            match waypoint.task {
                Task::Activate(line)
                    if index > 0
                        && self.is_crossing(waypoint)
                        && self.is_too_soon(engine, line) =>
                {
                    return (target, 0.0);
                }
                // There is no braking in the air, so it steps off a ledge slowly.
                Task::Pass if feet - floor > STEP && index > 1 => return (target, 1.0),
                Task::Pass if feet - floor > STEP => {
                    return (start + (waypoint.point - start).clamp_length_max(3.0), 1.0);
                }
                Task::Pass => (target, feet) = (waypoint.point, floor),
                _ => return (waypoint.point, if self.is_crossing(waypoint) { 4.0 } else { 0.0 }),
            }
        }
        (target, 7.0)
    }

    /// A monster or a barrel whose box is within `margin` of the player's, were that at `place`.
    fn blocker(&self, engine: &Engine, place: Vec2, margin: f32) -> Option<Present> {
        let (feet, own) = (units(internals::feet(engine)), self.known.nav_grid.radius);
        let monsters = internals::entities(engine).take_while(|thing| thing.ai_state.is_some());
        let is_in_the_way = |(index, thing): &(usize, Present)| {
            let [radius, height] = crate::kind_of(engine, thing).size.map(f32::from);
            let above = thing.footing.map_or(0.0, |(its, _)| units(its) - feet);
            (vector(thing.pose.position) - place).abs().max_element() < radius + own + margin
                && (-height - STEP..HEIGHT + STEP).contains(&above)
                && thing.ai_state != Some(AiState::DEAD)
                && !thing.is_doll
                && internals::is_in_sight(engine, *index)
        };
        monsters.enumerate().find(is_in_the_way).map(|(_, thing)| thing)
    }

    fn walk(&mut self, engine: &Engine, waypoint: Waypoint, input: &mut Input) {
        let position = vector(engine.player().position);
        let (target, speed) = self.stretch(engine, waypoint);
        let closed = self.route.iter().take(2).copied().find(|&it| !self.is_open(engine, it));
        let is_waiting = closed.is_some_and(|closed| {
            let mut sectors =
                [waypoint, closed].into_iter().flat_map(|it| self.sectors_at(engine, it));
            sectors.any(|&sector| self.known.is_busy(sector))
        });
        let is_held_up = self.delay > HELD_UP_TICS;
        // A monster under a low ceiling keeps a lift from rising.
        let margin = if is_waiting { 1.5 * CELL } else { 4.0 };
        let ahead = position + (target - position).clamp_length_max(8.0);
        let blocker = is_held_up.then(|| self.blocker(engine, ahead, margin)).flatten();
        if blocker.is_some_and(|blocker| crate::attack(engine, blocker, input)) {
            steering::hold_velocity(engine, steering::approach(engine, target, 0.0), input);
        } else if is_held_up
            && closed.is_none()
            && waypoint.task == Task::Pass
            && steering::has_momentum(engine)
        {
            steering::edge_round(engine, waypoint.point, self.delay / HELD_UP_TICS, input);
        } else {
            // A teleport beside the route may be a trap, so it looks only a little way ahead there.
            let mut near = self.known.nav_grid.lines_near(position).into_iter();
            let is_wary = near.any(|line| self.known.destination(engine, line).is_some());
            let (target, speed) = match is_wary {
                true => {
                    (position + (target - position).clamp_length_max(PASS_RADIUS), speed.min(2.0))
                }
                false => (target, speed),
            };
            steering::go(
                engine,
                target,
                speed,
                engine.tally().alarms > 0 || self.activated.is_some(),
                input,
            );
        }
        if (is_waiting || blocker.is_some()) && self.work < MOVER_WAIT_TICS {
            (self.delay, self.work) = (self.delay.min(HELD_UP_TICS), self.work + 1);
        } else if self.delay > STUCK_TICS {
            self.fail_task(engine, closed.unwrap_or(waypoint));
        }
    }
}
