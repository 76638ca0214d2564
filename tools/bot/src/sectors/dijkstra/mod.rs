//! Finds the cheapest path to any [goal](super::goals), by Dijkstra's algorithm on the navigation
//! grid. A unit of distance costs one.
//!
//! At a line that opens a door or calls a lift, the search forks. One branch goes on for a while as
//! if that had happened, and whatever it gets to beyond the door or the lift joins the other.

mod moves;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashSet};

use glam::Vec2;
use mode13::Engine;
use mode13::internals::records::{Line, Trigger};
use mode13::internals::{self, SectorState};

use super::effects::Effect;
use super::goals::{self, ItemGoal, MonsterGoal};
use super::knowledge::Knowledge;
use super::nav_grid::{Footprint, NavNode, SPACING};
use super::route::{Task, Waypoint};
use crate::geometry::{HEIGHT, Heights, STEP, Segment, point, units, vector};

/// What a drop, and each time that a node has been blocked, add to the cost of a step.
const DROP_COST: u32 = 200;
const BLOCKAGE_COST: u32 = 600;
/// A line or a node that has failed this often is no longer relied on.
const MOST_FAILURES: u32 = 5;

/// A line that a branch of the search counts on.
#[derive(Clone, Copy)]
struct Fork<'s> {
    line: u16,
    effect: &'s Effect,
    /// The effect that it was counting on when it came to the line.
    earlier: Option<&'s Effect>,
    /// How much further it may go, while it is not on what has moved.
    range: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Walk,
    /// Jumps from here are yet to be looked for.
    TakeOff,
    Goal,
}

#[derive(Clone, Copy)]
struct Visit<'s> {
    node: NavNode,
    task: Task,
    before: Option<usize>,
    fork: Option<Fork<'s>>,
    stage: Stage,
    is_tight: bool,
}

pub struct Search<'s> {
    engine: &'s Engine<'s>,
    known: &'s Knowledge<'s>,
    sector_states: &'s [SectorState],
    expected: Vec<Heights>,
    items: BTreeMap<NavNode, Vec<ItemGoal>>,
    monsters: Vec<MonsterGoal>,
    shoot_lines: Vec<u16>,
    can_jump: bool,
    visits: Vec<Visit<'s>>,
    queue: BinaryHeap<Reverse<(u32, u32)>>,
    /// For each node, the least cost that it is queued with, outside any fork.
    costs: Vec<u32>,
    forked: HashSet<(u16, NavNode)>,
    /// If it only looks for a way out: the task that has been done, and the node to get back to.
    escape: Option<(Task, NavNode)>,
}

impl<'s> Search<'s> {
    /// The route to the best goal, and its cost with the goal's price.
    pub fn route(engine: &'s Engine<'s>, known: &'s Knowledge<'s>) -> Option<(Vec<Waypoint>, u32)> {
        let mut search = Self::new(engine, known);
        search.enter(
            0,
            None,
            vector(engine.player().position),
            Some(units(internals::feet(engine))),
        );
        let (last, cost) = search.run()?;
        Some((search.path_to(last), cost))
    }

    /// Whether the player could get back from the end of a route, or on to another goal.
    pub fn can_leave(engine: &'s Engine<'s>, known: &'s Knowledge<'s>, end: Waypoint) -> bool {
        let mut search = Self::new(engine, known);
        let home = known.nav_grid.node(vector(engine.player().position));
        search.escape = Some((end.task, home));
        if let Task::Activate(line) = end.task {
            let lasting = known.effect(engine, line).filter(|effect| !effect.is_temporary);
            for &(sector, heights) in lasting.into_iter().flat_map(|effect| &effect.sectors) {
                search.expected[sector] = heights;
            }
        }
        let Waypoint { node, is_tight, .. } = end;
        search.push(
            0,
            Visit {
                node,
                task: Task::Pass,
                before: None,
                fork: None,
                stage: Stage::Walk,
                is_tight,
            },
        );
        search.run().is_some()
    }

    fn new(engine: &'s Engine<'s>, known: &'s Knowledge<'s>) -> Self {
        let sector_states = internals::sector_states(engine);
        let is_target = |&line: &u16| {
            known.ready_action(engine, line).is_some_and(|it| it.trigger == Trigger::SHOOT)
                && known.effect(engine, line).is_some()
        };
        let lines = 0..known.nav_grid.sector_map.lines.len() as u16;
        Self {
            engine,
            known,
            sector_states,
            expected: known.expected(sector_states),
            items: goals::items(engine, known),
            monsters: goals::monsters(engine, known),
            shoot_lines: lines.filter(is_target).collect(),
            can_jump: super::steering::has_momentum(engine),
            visits: Vec::new(),
            queue: BinaryHeap::new(),
            costs: vec![u32::MAX; known.nav_grid.len()],
            forked: HashSet::new(),
            escape: None,
        }
    }

    /// The visit at which it ends, and its cost.
    fn run(&mut self) -> Option<(usize, u32)> {
        while let Some(Reverse((cost, index))) = self.queue.pop() {
            let visit = self.visits[index as usize];
            let next = Visit {
                task: Task::Pass,
                before: Some(index as usize),
                stage: Stage::Walk,
                ..visit
            };
            match (visit.stage, visit.fork) {
                (Stage::Goal, _) => return Some((index as usize, cost)),
                _ if self.escape.is_some_and(|(_, home)| home == visit.node && cost > 0) => {
                    return Some((index as usize, cost));
                }
                (Stage::TakeOff, _) => _ = self.jump(cost, next),
                (_, Some(fork)) if !self.forked.insert((fork.line, visit.node)) => {}
                (_, None) if cost > self.costs[visit.node] => {}
                _ => _ = self.expand(cost, next),
            }
        }
        None
    }

    fn record(&mut self, visit: Visit<'s>) -> usize {
        self.visits.push(visit);
        self.visits.len() - 1
    }

    fn push(&mut self, cost: u32, visit: Visit<'s>) {
        if visit.stage == Stage::Walk {
            match visit.fork {
                Some(fork) if self.forked.contains(&(fork.line, visit.node)) => return,
                Some(_) => {}
                None if cost >= self.costs[visit.node] => return,
                None => self.costs[visit.node] = cost,
            }
        }
        let index = self.record(visit) as u32;
        self.queue.push(Reverse((cost, index)));
    }

    fn push_goal(&mut self, cost: u32, price: u32, visit: Visit<'s>, task: Task) {
        let goal = Visit { task, stage: Stage::Goal, ..visit };
        match self.escape {
            None => self.push(cost + price, goal),
            Some((done, _)) if task != done && goals::leads_on(task, price) => {
                self.push(cost, goal);
            }
            Some(_) => {}
        }
    }

    fn path_to(&self, last: usize) -> Vec<Waypoint> {
        let visits = std::iter::successors(Some(last), |&index| self.visits[index].before);
        let mut waypoints = Vec::from_iter(visits.filter_map(|index| {
            let Visit { node, task, is_tight, .. } = self.visits[index];
            Some(Waypoint { node, point: self.footprint(node)?.point, task, is_tight })
        }));
        waypoints.reverse();
        waypoints
    }

    fn footprint(&self, node: NavNode) -> Option<&'s Footprint> {
        self.known.nav_grid.footprint(self.engine, node)
    }

    fn sector_heights(&self, sector: usize, fork: Option<Fork>) -> Heights {
        let moved =
            |fork: Fork| fork.effect.heights(sector).or_else(|| fork.earlier?.heights(sector));
        fork.and_then(moved).unwrap_or(self.expected[sector])
    }

    /// `None` if the player cannot stand there.
    fn heights(&self, footprint: &Footprint, fork: Option<Fork>) -> Option<Heights> {
        let mut heights = self.sector_heights(footprint.sectors[0], fork);
        for &sector in &footprint.sectors[1..] {
            heights = heights.with(self.sector_heights(sector, fork));
        }
        heights.standable()
    }

    fn is_shut(&self, line: &Line, fork: Option<Fork>) -> bool {
        let [front, back] = line.sides.map(|side| usize::from(side.sector));
        back >= self.expected.len() || {
            let gap = self.sector_heights(front, fork).with(self.sector_heights(back, fork));
            gap.ceiling <= gap.low
        }
    }

    /// Queues the nodes around the player's place, or a teleport's destination.
    fn enter(&mut self, cost: u32, before: Option<usize>, place: Vec2, feet: Option<f32>) {
        let nav_grid = &self.known.nav_grid;
        let lines = nav_grid.lines_near(place);
        let floor =
            || Some(self.expected[internals::nearest_sector(self.engine, point(place))?].high);
        let Some(feet) = feet.or_else(floor) else { return };
        for node in nav_grid.around(place, 1) {
            let Some(footprint) = self.footprint(node) else { continue };
            let way = Segment { start: place, end: footprint.point };
            let is_barred = |&line: &u16| {
                let segment = nav_grid.segment(line);
                let teleports =
                    segment.faces(place) && self.known.destination(self.engine, line).is_some();
                segment.crosses(way) && (teleports || self.is_shut(nav_grid.line(line), None))
            };
            let Some(there) = self.heights(footprint, None) else { continue };
            let is_blocked = u32::from(self.known.blockages[node]) >= MOST_FAILURES
                && place.distance(footprint.point) > SPACING;
            if !is_blocked
                && there.low - feet <= STEP
                && there.ceiling - feet >= HEIGHT
                && !lines.iter().any(is_barred)
            {
                let cost = cost
                    + 2 * place.distance(footprint.point) as u32
                    + DROP_COST * u32::from(feet - there.high > STEP)
                    + BLOCKAGE_COST * u32::from(self.known.blockages[node]);
                let (task, stage) = (Task::Pass, Stage::Walk);
                self.push(cost, Visit { node, task, before, fork: None, stage, is_tight: true });
            }
        }
    }
}
