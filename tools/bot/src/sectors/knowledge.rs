//! What the bot has worked out about a map, and what it has learned there by trying.

use std::collections::HashMap;

use mode13::internals::records::{Action, Deed};
use mode13::internals::{self, AiState, SectorState};
use mode13::{Cells, Engine, Point};

use super::dijkstra::{EXPLORE_COST, STEP_COST};
use super::movers::{Heights, Opener, neighbours, targets};
use super::nav_grid::{NavGrid, NavNode};

/// A thing is ignored after this many routes to it have achieved nothing.
const MOST_ARRIVALS: u32 = 2;
/// How near a point must be to a thing along each axis, and in height, to pick it up from there.
const PICKUP_RANGE: Cells = Cells::lit("0.5");

pub struct Knowledge<'a> {
    pub nav_grid: NavGrid<'a>,
    /// For each line: what it opens, how often it has been activated, and how often that failed to
    /// open the way.
    pub openers: Vec<Option<Opener>>,
    pub tries: Vec<u32>,
    pub failures: Vec<u32>,
    /// For each point, how often the way to it has been blocked.
    pub blockages: Vec<u8>,
    /// For each point, how often a route has ended there.
    pub arrivals: HashMap<NavNode, u32>,
    /// For each sector, whether it is a perpetual lift.
    is_perpetual: Vec<bool>,
    /// The sectors as they were a tic ago, and as they were when each last stood still for long.
    last: Vec<SectorState>,
    settled: Vec<Cells>,
    /// For each sector, the tics since its floor or its ceiling moved.
    still_for: Vec<u32>,
}

/// Longer than any lift waits, in tics.
const LONG_WAIT: u32 = 280;

impl<'a> Knowledge<'a> {
    pub fn of(engine: &Engine<'a>) -> Option<Self> {
        let (nav_grid, sector_states) = (NavGrid::of(engine)?, internals::sector_states(engine));
        let lines = 0..nav_grid.sector_map.lines.len() as u16;
        let mut is_perpetual = vec![false; sector_states.len()];
        for line in lines.clone() {
            if nav_grid
                .action(line)
                .is_some_and(|it| it.deed == Deed::FLOOR && it.flags & Action::CYCLES != 0)
            {
                targets(&nav_grid, line).into_iter().for_each(|sector| is_perpetual[sector] = true);
            }
        }
        Some(Self {
            openers: lines.clone().map(|line| Opener::of(&nav_grid, line)).collect(),
            tries: vec![0; lines.len()],
            failures: vec![0; lines.len()],
            blockages: vec![0; nav_grid.len()],
            arrivals: HashMap::new(),
            is_perpetual,
            last: sector_states.to_vec(),
            settled: sector_states.iter().map(|sector_state| sector_state.floor).collect(),
            still_for: vec![LONG_WAIT; sector_states.len()],
            nav_grid,
        })
    }

    /// Notes what has moved. It is called once a tic.
    pub fn observe(&mut self, sector_states: &[SectorState]) {
        for (sector, (sector_state, last)) in sector_states.iter().zip(&mut self.last).enumerate() {
            let is_still = (sector_state.floor, sector_state.ceiling) == (last.floor, last.ceiling);
            self.still_for[sector] = if is_still { self.still_for[sector] + 1 } else { 0 };
            if self.still_for[sector] == LONG_WAIT {
                self.settled[sector] = sector_state.floor;
            }
            *last = *sector_state;
        }
    }

    pub fn is_moving(&self, sector: usize) -> bool {
        self.still_for[sector] == 0
    }

    /// Whether it is moving, or may only be pausing.
    pub fn is_busy(&self, sector: usize) -> bool {
        self.still_for[sector] < LONG_WAIT
    }

    /// A sector's heights, with those that its floor will soon have if it is a lift.
    pub fn expected(&self, sector_states: &[SectorState], sector: usize) -> Heights {
        let now = Heights::of(&sector_states[sector]);
        if self.is_perpetual[sector] && self.is_busy(sector) {
            let floors = neighbours(&self.nav_grid.sector_map, sector)
                .map(|other| sector_states[other].floor);
            return floors.fold(now, |all, floor| Heights {
                low: all.low.min(floor),
                high: all.high.max(floor),
                ..all
            });
        }
        Heights { high: now.high.max(self.settled[sector]), ..now }
    }

    /// Where a line leads, if it is a teleport that still works.
    pub fn destination(&self, engine: &Engine, line: u16) -> Option<Point> {
        let (sector_map, tag) = (&self.nav_grid.sector_map, self.nav_grid.line(line).tag);
        let action = self.nav_grid.action(line).filter(|action| action.deed == Deed::TELEPORT)?;
        let is_spent = action.flags & Action::REPEATS == 0 && self.tries[usize::from(line)] > 0;
        let found = sector_map.destinations.iter().find(|destination| match destination.tag {
            0 => internals::sector_at(engine, destination.position)
                .is_some_and(|it| sector_map.sectors[it].tag == tag),
            own => own == tag,
        });
        found.filter(|_| !is_spent).map(|destination| destination.position)
    }

    /// The things to go to, in the form that a search takes. Monsters come last, in case the way on
    /// waits for their deaths.
    pub fn goals(&self, engine: &Engine) -> HashMap<NavNode, (u32, u32)> {
        let (nav_grid, sector_states, mut goals) =
            (&self.nav_grid, internals::sector_states(engine), HashMap::new());
        for thing in internals::entities(engine) {
            let (Point { x, y }, is_alive) =
                (thing.pose.position, thing.ai_state.is_some_and(|it| it != AiState::DEAD));
            let goal = match thing.item.and_then(|item| crate::detour_limit(engine, &item)) {
                Some(cells) => (0, cells.saturating_mul(4 * STEP_COST[1])),
                None if is_alive => (2 * EXPLORE_COST, u32::MAX),
                None => continue,
            };
            let near = || nav_grid.around(thing.pose.position, 2);
            if near().filter_map(|node| self.arrivals.get(&node)).sum::<u32>() >= MOST_ARRIVALS {
                continue;
            }
            for node in near() {
                let point = nav_grid.point(node);
                let sectors = &nav_grid.footprint(engine, node).sectors;
                let floor = sectors.iter().map(|&sector| sector_states[sector].floor).max();
                let gap = floor
                    .zip(thing.footing)
                    .map(|(floor, (feet, _))| (feet - floor - PICKUP_RANGE / 2).abs());
                if point.x.dist(x).max(point.y.dist(y)) < PICKUP_RANGE
                    && gap.is_some_and(|gap| gap < PICKUP_RANGE)
                {
                    goals
                        .entry(node)
                        .and_modify(|other: &mut (u32, u32)| *other = goal.min(*other))
                        .or_insert(goal);
                }
            }
        }
        goals
    }
}
