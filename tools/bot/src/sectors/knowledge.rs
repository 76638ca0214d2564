//! What the bot has worked out about a map, and what it has learned there by trying.

use std::collections::HashMap;

use mode13::internals::records::{Action, Deed};
use mode13::internals::{self, AiState, SectorState};
use mode13::{Cells, Engine, Point};

use super::lattice::{Lattice, Spot};
use super::machines::{Heights, Opener, neighbours, targets};
use super::search::{STRIDE, TRYING};

/// A thing is left alone after it has been gone to so often in vain.
const MOST_CALLS: u32 = 2;
/// How near a spot must be to a thing along each axis, and in height, to pick it up from there.
const GRASP: Cells = Cells::lit("0.5");

pub struct Knowledge<'a> {
    pub lattice: Lattice<'a>,
    /// For each line: what it opens, how often it has been set off, and how often to no avail.
    pub openers: Vec<Option<Opener>>,
    pub tries: Vec<u32>,
    pub failures: Vec<u32>,
    /// For each spot, how often the way to it has been blocked.
    pub snags: Vec<u8>,
    /// For each spot, how often a route has ended there.
    pub calls: HashMap<Spot, u32>,
    /// For each sector, whether its floor goes up and down by itself once it has been started.
    shuttles: Vec<bool>,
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
        let (lattice, sector_states) = (Lattice::of(engine)?, internals::sector_states(engine));
        let lines = 0..lattice.sector_map.lines.len() as u16;
        let mut shuttles = vec![false; sector_states.len()];
        for line in lines.clone() {
            if lattice
                .action(line)
                .is_some_and(|it| it.deed == Deed::FLOOR && it.flags & Action::CYCLES != 0)
            {
                targets(&lattice, line).into_iter().for_each(|sector| shuttles[sector] = true);
            }
        }
        Some(Self {
            openers: lines.clone().map(|line| Opener::of(&lattice, line)).collect(),
            tries: vec![0; lines.len()],
            failures: vec![0; lines.len()],
            snags: vec![0; lattice.len()],
            calls: HashMap::new(),
            shuttles,
            last: sector_states.to_vec(),
            settled: sector_states.iter().map(|sector_state| sector_state.floor).collect(),
            still_for: vec![LONG_WAIT; sector_states.len()],
            lattice,
        })
    }

    /// Notes what has moved. It is called once a tic.
    pub fn watch(&mut self, sector_states: &[SectorState]) {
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
        if self.shuttles[sector] && self.is_busy(sector) {
            let floors = neighbours(&self.lattice.sector_map, sector)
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
        let (sector_map, tag) = (&self.lattice.sector_map, self.lattice.line(line).tag);
        let action = self.lattice.action(line).filter(|action| action.deed == Deed::TELEPORT)?;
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
    pub fn goals(&self, engine: &Engine) -> HashMap<Spot, (u32, u32)> {
        let (lattice, sector_states, mut goals) =
            (&self.lattice, internals::sector_states(engine), HashMap::new());
        for thing in internals::entities(engine) {
            let (Point { x, y }, is_alive) =
                (thing.pose.position, thing.ai_state.is_some_and(|it| it != AiState::DEAD));
            let goal = match thing.item.and_then(|item| crate::worth(engine, &item)) {
                Some(cells) => (0, cells.saturating_mul(4 * STRIDE[1])),
                None if is_alive => (2 * TRYING, u32::MAX),
                None => continue,
            };
            let near = || lattice.around(thing.pose.position, 2);
            if near().filter_map(|spot| self.calls.get(&spot)).sum::<u32>() >= MOST_CALLS {
                continue;
            }
            for spot in near() {
                let (point, sectors) =
                    (lattice.point(spot), &lattice.footprint(engine, spot).sectors);
                let floor = sectors.iter().map(|&sector| sector_states[sector].floor).max();
                let gap = floor
                    .zip(thing.footing)
                    .map(|(floor, (feet, _))| (feet - floor - GRASP / 2).abs());
                if point.x.dist(x).max(point.y.dist(y)) < GRASP
                    && gap.is_some_and(|gap| gap < GRASP)
                {
                    goals
                        .entry(spot)
                        .and_modify(|other: &mut (u32, u32)| *other = goal.min(*other))
                        .or_insert(goal);
                }
            }
        }
        goals
    }
}
