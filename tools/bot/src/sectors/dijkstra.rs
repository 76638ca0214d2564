//! Finds the cheapest path to any of some goals, by Dijkstra's algorithm on the navigation grid.
//!
//! At a line that opens a door or calls a lift, the search forks. One branch goes on for a while as
//! if that had happened, and whatever it gets to beyond the door or the lift joins the other.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use mode13::internals::records::{Action, Deed, NOTHING, Sector};
use mode13::internals::{self, SectorState};
use mode13::{Engine, Point};

use super::Knowledge;
use super::movers::{Heights, Opener, STEP};
use super::nav_grid::{Footprint, NavNode, aim_point, crosses, is_in_front};

/// East, and then round by the south. The odd ones are diagonal.
const DIRECTIONS: [[isize; 2]; 8] =
    [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

/// Costs: of a straight step and of a diagonal one, and what some things add to them.
pub const STEP_COST: [u32; 2] = [10, 14];
const EDGE_COST: u32 = 12;
const DAMAGE_COST: u32 = 60;
const BLOCKAGE_COST: u32 = 400;
const OPENER_COST: u32 = 80;
/// The cost of an untried line as a goal. Each try adds as much again.
pub const EXPLORE_COST: u32 = 20_000;
/// An opener that has failed this often is no longer relied on.
const MOST_FAILURES: u32 = 4;

/// A point on a route.
#[derive(Clone, Copy)]
pub struct Waypoint {
    pub node: NavNode,
    /// The line that is crossed on the way to the point, or used from it.
    pub line: Option<u16>,
}

#[derive(Clone, Copy)]
struct Visit {
    waypoint: Waypoint,
    before: Option<usize>,
    /// The opener that is counted on, and the steps that are left of it.
    opener: Option<(u16, u32)>,
    is_goal: bool,
}

pub struct Search<'s> {
    engine: &'s Engine<'s>,
    known: &'s Knowledge<'s>,
    sector_states: &'s [SectorState],
    visits: Vec<Visit>,
    queue: BinaryHeap<Reverse<(u32, usize)>>,
}

impl<'s> Search<'s> {
    /// For each point that is worth going to, `goals` has an extra cost, and the most that the path
    /// there may cost. Lines that end the level or may open a way are goals too.
    pub fn route(
        engine: &'s Engine<'s>,
        known: &'s Knowledge<'s>,
        goals: &HashMap<NavNode, (u32, u32)>,
    ) -> Vec<Waypoint> {
        let sector_states = internals::sector_states(engine);
        let mut search =
            Self { engine, known, sector_states, visits: Vec::new(), queue: BinaryHeap::new() };
        search.push_starts();
        let (mut settled, mut forked) = (vec![false; known.nav_grid.len()], HashSet::new());
        while let Some(Reverse((cost, index))) = search.queue.pop() {
            let visit @ Visit { waypoint: Waypoint { node, .. }, opener, is_goal, .. } =
                search.visits[index];
            let is_new = match opener {
                _ if is_goal => return search.path_to(index),
                Some((line, _)) => forked.insert((line, node)),
                None => !std::mem::replace(&mut settled[node], true),
            };
            if !is_new {
                continue;
            }
            let here =
                Visit { waypoint: Waypoint { node, line: None }, before: Some(index), ..visit };
            if let Some(&(extra, _)) = goals.get(&node).filter(|&&(_, most)| cost <= most) {
                search.push(cost + extra, Visit { is_goal: true, ..here });
            }
            for &line in &search.footprint(node).use_lines {
                if search.can_use(node, line) {
                    search.activate(cost, here, line);
                }
            }
            search.expand(cost, here, &settled);
        }
        Vec::new()
    }

    fn push(&mut self, cost: u32, visit: Visit) {
        self.queue.push(Reverse((cost, self.visits.len())));
        self.visits.push(visit);
    }

    fn path_to(&self, last: usize) -> Vec<Waypoint> {
        let visits = std::iter::successors(Some(last), |&index| self.visits[index].before);
        let mut waypoints = Vec::from_iter(visits.map(|index| self.visits[index].waypoint));
        waypoints.reverse();
        waypoints
    }

    fn footprint(&self, node: NavNode) -> &'s Footprint {
        self.known.nav_grid.footprint(self.engine, node)
    }

    fn opener(&self, line: u16) -> Option<&'s Opener> {
        self.known.openers[usize::from(line)].as_ref()
    }

    fn heights(&self, node: NavNode, opener: Option<&Opener>) -> Option<Heights> {
        let each = self.footprint(node).sectors.iter().map(|&sector| {
            let now = self.known.expected(self.sector_states, sector);
            let opener = opener.filter(|opener| opener.sectors.contains(&sector));
            opener.map_or(now, |it| {
                it.opened(&self.known.nav_grid.sector_map, self.sector_states, sector, now)
            })
        });
        each.reduce(Heights::with)
    }

    /// Whether a wall or a shut door is between two points that are close together.
    fn is_walled_off(&self, from: Point, to: Point, but_for: u16) -> bool {
        let nav_grid = &self.known.nav_grid;
        nav_grid.lines_near(from).filter(|&line| line != but_for).any(|line| {
            let line = nav_grid.line(line);
            let [front, back] =
                line.sides.map(|side| self.sector_states.get(usize::from(side.sector)));
            let gap =
                front.zip(back).map(|(front, back)| Heights::of(front).with(Heights::of(back)));
            gap.is_none_or(|gap| gap.ceiling <= gap.low) && crosses(from, to, line)
        })
    }

    fn can_use(&self, node: NavNode, line: u16) -> bool {
        let point = self.known.nav_grid.point(node);
        !self.is_walled_off(point, aim_point(self.known.nav_grid.line(line), point), line)
    }

    /// Queues the points around the player that can be stepped to.
    fn push_starts(&mut self) {
        let (position, feet) = (self.engine.player().position, internals::feet(self.engine));
        let nav_grid = &self.known.nav_grid;
        let here = Heights { low: feet, high: feet, ceiling: feet };
        for node in nav_grid.around(position, 1) {
            if self.heights(node, None).is_some_and(|there| here.leads_to(there))
                && !self.is_walled_off(position, nav_grid.point(node), NOTHING)
            {
                let waypoint = Waypoint { node, line: None };
                let gap = crate::distance(position, nav_grid.point(node));
                self.push(
                    (gap * 100.0) as u32,
                    Visit { waypoint, before: None, opener: None, is_goal: false },
                );
            }
        }
    }

    /// Queues the activation of a line, both as a goal and as a way through a door or a lift.
    fn activate(&mut self, cost: u32, visit: Visit, line: u16) {
        let Some(action) = self.known.nav_grid.action(line) else { return };
        let tries = self.known.tries[usize::from(line)];
        let failures = self.known.failures[usize::from(line)];
        let repeats = action.flags & Action::REPEATS != 0;
        if action.lock & !internals::keys(self.engine) != 0 {
            return;
        }
        let visit = Visit { waypoint: Waypoint { line: Some(line), ..visit.waypoint }, ..visit };
        let extra = match action.deed {
            Deed::EXIT | Deed::SECRET_EXIT => Some(EXPLORE_COST / 2 + EXPLORE_COST * tries),
            Deed::LIGHT | Deed::STROBE | Deed::STOP | Deed::TELEPORT => None,
            _ if repeats && action.flags & Action::RETURNS != 0 => None,
            _ => Some(EXPLORE_COST * (1 + tries)),
        };
        if let Some(extra) = extra {
            self.push(cost + extra, Visit { is_goal: true, ..visit });
        }
        if let Some(opener) =
            self.opener(line).filter(|_| (repeats || tries == 0) && failures < MOST_FAILURES)
        {
            self.push(
                cost + OPENER_COST * (1 + failures),
                Visit { opener: Some((line, opener.steps)), ..visit },
            );
        }
    }

    fn expand(&mut self, cost: u32, visit: Visit, settled: &[bool]) {
        let (nav_grid, from) = (&self.known.nav_grid, visit.waypoint.node);
        let opener = visit.opener.and_then(|(line, _)| self.opener(line));
        let Some(here) = self.heights(from, opener) else { return };
        let open = DIRECTIONS.map(|direction| {
            let node = nav_grid.beside(from, direction)?;
            self.heights(node, opener)
                .filter(|&there| here.leads_to(there))
                .map(|there| (node, there))
        });
        let is_by_edge =
            open.iter().any(|next| next.is_none_or(|(_, there)| here.low - there.high > STEP));
        let is_on_opened = |footprint: &Footprint| {
            opener.is_some_and(|opener| {
                footprint.sectors.iter().any(|it| opener.sectors.contains(it))
            })
        };
        for (direction, next) in open.into_iter().enumerate() {
            // A diagonal step may not cut a corner. With both sides blocked, it is in a narrow
            // diagonal passage.
            let cuts_corner = direction % 2 == 1
                && open[direction - 1].is_none() != open[(direction + 1) % 8].is_none();
            let Some((node, _)) = next.filter(|_| !cuts_corner) else { continue };
            let footprint = self.footprint(node);
            let is_harmful = |&sector: &usize| self.sector_states[sector].damage > 0;
            let cost = cost
                + STEP_COST[direction % 2]
                + EDGE_COST * u32::from(is_by_edge)
                + DAMAGE_COST * u32::from(footprint.sectors.iter().all(is_harmful))
                + BLOCKAGE_COST * u32::from(self.known.blockages[node]);
            let next = Visit { waypoint: Waypoint { node, line: None }, ..visit };
            if !self.cross_lines(cost, next, from) {
                continue;
            }
            if footprint
                .sectors
                .iter()
                .all(|&it| self.sector_states[it].flags & Sector::ENDS_LEVEL != 0)
            {
                self.push(cost + EXPLORE_COST / 2, Visit { is_goal: true, ..next });
            }
            match visit.opener {
                Some((line, left)) if is_on_opened(footprint) => {
                    self.push(cost, Visit { opener: Some((line, left)), ..next });
                }
                Some((line, left)) => {
                    if is_on_opened(self.footprint(from)) && !settled[node] {
                        self.push(cost, Visit { opener: None, ..next });
                    }
                    if left > 0 {
                        self.push(cost, Visit { opener: Some((line, left - 1)), ..next });
                    }
                }
                None if !settled[node] => self.push(cost, next),
                None => {}
            }
        }
    }

    /// Activates the lines that a step crosses. Returns false if the step teleports.
    fn cross_lines(&mut self, cost: u32, visit: Visit, from: NavNode) -> bool {
        let nav_grid = &self.known.nav_grid;
        let (start, end) = (nav_grid.point(from), nav_grid.point(visit.waypoint.node));
        for &index in &self.footprint(visit.waypoint.node).walk_lines {
            let line = nav_grid.line(index);
            if is_in_front(start, line) == is_in_front(end, line) {
                continue;
            }
            if let Some(destination) =
                self.known.destination(self.engine, index).filter(|_| is_in_front(start, line))
            {
                let waypoint = Waypoint { line: Some(index), ..visit.waypoint };
                self.visits.push(Visit { waypoint, ..visit });
                let before = Some(self.visits.len() - 1);
                for node in nav_grid.around(destination, 1) {
                    let waypoint = Waypoint { node, line: None };
                    let gap = crate::distance(destination, nav_grid.point(node));
                    self.push(
                        cost + (gap * 100.0) as u32,
                        Visit { waypoint, before, opener: None, is_goal: false },
                    );
                }
                return false;
            }
            if crosses(start, end, line) {
                self.activate(cost, visit, index);
            }
        }
        true
    }
}
