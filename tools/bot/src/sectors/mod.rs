//! Plans and follows routes through a sector map. If the exit cannot be reached, it activates the
//! nearest action line that it has not tried yet.

mod dijkstra;
mod knowledge;
mod movers;
mod nav_grid;

use std::collections::VecDeque;

use mode13::internals::records::{Action, Trigger};
use mode13::{Engine, Input, Point, TICS_PER_SECOND, internals};

use self::dijkstra::{Search, Waypoint};
use self::knowledge::Knowledge;
pub use self::movers::STEP;
use self::movers::{Heights, targets};
use self::nav_grid::{NavNode, aim_point, is_in_front};
use crate::{aim, distance};

/// How near, in cells, it must come to a waypoint: one that it only passes, and one where it stops.
const PASS_RADIUS: f64 = 0.3;
const ARRIVAL_RADIUS: f64 = 0.12;
/// Further than this from its route, it has fallen or been teleported.
const OFF_ROUTE: f64 = 1.0;
/// Tics without progress after which it replans, and the same while a door or a lift is moving.
const STUCK_TICS: u32 = TICS_PER_SECOND;
const MOVER_WAIT_TICS: u32 = 20 * TICS_PER_SECOND;
/// Tics after which it replans, in case there is a better goal.
const REPLAN_TICS: u32 = 3 * TICS_PER_SECOND;

pub struct Navigator<'a> {
    known: Knowledge<'a>,
    route: VecDeque<Waypoint>,
    /// The last line that it activated, until it replans.
    activated: Option<u16>,
    /// Tics since it planned, and since it last reached a waypoint.
    age: u32,
    delay: u32,
    /// For each sector, whether it has been there, and when it last came to a new one.
    visited: Vec<bool>,
    pub last_discovery: u32,
}

impl<'a> Navigator<'a> {
    /// `None` for a grid level.
    pub fn new(engine: &Engine<'a>) -> Option<Self> {
        let (known, visited) =
            (Knowledge::of(engine)?, vec![false; internals::sector_states(engine).len()]);
        Some(Self {
            known,
            route: VecDeque::new(),
            activated: None,
            age: 0,
            delay: 0,
            visited,
            last_discovery: 0,
        })
    }

    /// It must be called once a tic.
    pub fn observe(&mut self, engine: &Engine) {
        self.known.observe(internals::sector_states(engine));
        self.age += 1;
        if let Some(sector) = internals::sector_at(engine, engine.player().position)
            && !std::mem::replace(&mut self.visited[sector], true)
        {
            self.last_discovery = engine.tally().tics;
        }
    }

    pub fn forget_route(&mut self) {
        self.route.clear();
    }

    pub fn travel(&mut self, engine: &Engine, input: &mut Input) {
        let position = engine.player().position;
        let is_off_route = |waypoint: &Waypoint| {
            distance(position, self.known.nav_grid.point(waypoint.node)) > OFF_ROUTE
        };
        if self.route.front().is_some_and(is_off_route)
            || (self.age > REPLAN_TICS && self.delay == 0 && self.activated.is_none())
        {
            self.plan(engine);
        } else if self.route.is_empty() {
            // The line that it has just activated may need time to open the way.
            let moved =
                self.activated.map_or(Vec::new(), |line| targets(&self.known.nav_grid, line));
            self.delay += 1;
            let is_working = moved.into_iter().any(|sector| self.known.is_moving(sector));
            if self.delay < 8 || (is_working && self.delay < MOVER_WAIT_TICS) {
                return;
            }
            self.plan(engine);
        }
        self.delay += 1;
        while self.route.front().is_some_and(|&waypoint| self.has_done(engine, waypoint, input)) {
            self.finish_waypoint();
        }
        if let Some(&waypoint) = self.route.front().filter(|_| *input == Input::default()) {
            self.walk(engine, waypoint, input);
        }
        if self.delay > MOVER_WAIT_TICS {
            self.abandon_route();
        }
    }

    fn plan(&mut self, engine: &Engine) {
        self.route = Search::route(engine, &self.known, &self.known.goals(engine)).into();
        (self.activated, self.age, self.delay) = (None, 0, 0);
    }

    fn finish_waypoint(&mut self) {
        let Some(Waypoint { node, line }) = self.route.pop_front() else { return };
        if let Some(line) = line {
            self.known.tries[usize::from(line)] += 1;
            self.activated = Some(line);
        } else if self.route.is_empty() {
            *self.known.arrivals.entry(node).or_default() += 1;
        }
        self.delay = 0;
    }

    /// Gives up a route that is blocked, and remembers where.
    fn abandon_route(&mut self) {
        if let Some(line) = self.activated.take() {
            self.known.failures[usize::from(line)] += 1;
        }
        for waypoint in self.route.drain(..).take(2) {
            self.known.blockages[waypoint.node] =
                self.known.blockages[waypoint.node].saturating_add(1);
        }
    }

    /// Whether a waypoint is finished. If it has a line to use, this sets the input for that.
    fn has_done(&self, engine: &Engine, waypoint: Waypoint, input: &mut Input) -> bool {
        let (nav_grid, position) = (&self.known.nav_grid, engine.player().position);
        let point = nav_grid.point(waypoint.node);
        let gap = distance(position, point);
        let Some((index, action)) =
            waypoint.line.and_then(|line| Some((line, nav_grid.action(line)?)))
        else {
            let is_passed = self
                .route
                .get(1)
                .is_some_and(|next| next.node != waypoint.node || next.line.is_some());
            return gap < if is_passed { PASS_RADIUS } else { ARRIVAL_RADIUS }
                && self.is_open(engine, waypoint.node);
        };
        let line = nav_grid.line(index);
        if action.trigger == Trigger::WALK {
            let is_teleported = self
                .known
                .destination(engine, index)
                .is_some_and(|it| distance(position, it) < PASS_RADIUS);
            return is_teleported
                || (gap < OFF_ROUTE && is_in_front(position, line) == is_in_front(point, line));
        }
        if gap > ARRIVAL_RADIUS {
            return false;
        }
        // Using a manual door while it is open would shut it.
        let is_open = |door: usize| {
            let sector_state = internals::sector_states(engine)[door];
            sector_state.ceiling > sector_state.floor
        };
        if action.flags & Action::LOCAL != 0 && is_open(line.sides[1].sector.into()) {
            return self.known.is_moving(line.sides[1].sector.into())
                || self.route.len() < 3
                || self.route.iter().take(8).all(|waypoint| self.is_open(engine, waypoint.node))
                || self.use_line(engine, aim_point(line, position), action, input);
        }
        self.use_line(engine, aim_point(line, position), action, input)
    }

    /// Faces a line and uses or shoots it, and returns whether it has.
    fn use_line(&self, engine: &Engine, target: Point, action: &Action, input: &mut Input) -> bool {
        let is_facing = aim(engine, target, input) < 2.0 && self.delay > 2;
        input.sneak = true;
        if action.trigger == Trigger::USE {
            input.operate = is_facing;
            return is_facing;
        }
        input.weapon = internals::arms(engine).find(|(.., shots)| *shots > Some(0)).map(|it| it.0);
        input.fire = is_facing;
        self.delay > 2 * STUCK_TICS
    }

    /// Whether it could step to a point, with the floors and ceilings where they are now.
    fn is_open(&self, engine: &Engine, node: NavNode) -> bool {
        let (sector_states, feet) = (internals::sector_states(engine), internals::feet(engine));
        let sectors = self.known.nav_grid.footprint(engine, node).sectors.iter();
        let there =
            sectors.map(|&sector| Heights::of(&sector_states[sector])).reduce(Heights::with);
        there.is_some_and(|there| Heights { low: feet, high: feet, ..there }.leads_to(there))
    }

    fn walk(&mut self, engine: &Engine, waypoint: Waypoint, input: &mut Input) {
        let nav_grid = &self.known.nav_grid;
        let off = aim(engine, nav_grid.point(waypoint.node), input);
        let gap = distance(engine.player().position, nav_grid.point(waypoint.node));
        let underfoot =
            Vec::from_iter(nav_grid.around(engine.player().position, 1).chain([waypoint.node]));
        let is_waiting = !self.is_open(engine, waypoint.node)
            && underfoot
                .into_iter()
                .flat_map(|node| &nav_grid.footprint(engine, node).sectors)
                .any(|&it| self.known.is_busy(it));
        input.forward = off < 30.0 && gap > ARRIVAL_RADIUS / 2.0;
        input.run = off < 12.0
            && gap > PASS_RADIUS
            && (engine.tally().alarms > 0 || self.activated.is_some());
        if !is_waiting && self.delay > STUCK_TICS {
            self.abandon_route();
        }
    }
}
