//! What the bot has worked out about a map, and what it has learned there by trying.

use std::cell::OnceCell;
use std::collections::HashMap;

use glam::Vec2;
use mode13::internals::records::{Action, Trigger};
use mode13::internals::{self, SectorState};
use mode13::{Cells, Engine, TICS_PER_SECOND};

use super::effects::{Effect, is_temporary, neighbours, targets};
use super::nav_grid::{NavGrid, NavNode};
use super::route::Task;
use crate::geometry::{Heights, Segment, point, vector};

/// In tics: longer than a door or a lift waits, and than the gap between two steps of one.
const LONG_WAIT: u32 = 320;
const SHORT_WAIT: u32 = 3;

/// What it has seen of a sector.
#[derive(Clone)]
struct Watch {
    /// Whether a line moves it and brings it back, and whether one does so for ever.
    returns: bool,
    is_perpetual: bool,
    /// The lines whose effects depend on its heights.
    lines: Vec<u16>,
    /// Its floor and its ceiling a tic ago.
    last: [Cells; 2],
    /// The heights that it has had since it was at rest.
    range: Heights,
    /// When it last moved, and whether that was toward where it rests.
    moved_at: Option<u32>,
    is_returning: bool,
}

pub struct Knowledge<'a> {
    pub nav_grid: NavGrid<'a>,
    /// How often each task has been done or, for an item or a monster, tried.
    pub tries: HashMap<Task, u32>,
    /// For each line, how often it has failed to open the way.
    pub failures: Vec<u32>,
    /// For each node, how often the way to it has been blocked.
    pub blockages: Vec<u8>,
    /// How often a jump from one node to another has fallen short.
    pub falls: HashMap<[NavNode; 2], u32>,
    /// The lasting effects that it has set off.
    pub awaited: Vec<Effect>,
    effects: Vec<OnceCell<Option<Effect>>>,
    destinations: Vec<OnceCell<Option<Vec2>>>,
    watches: Vec<Watch>,
    crossed_at: HashMap<u16, u32>,
    /// The sectors as they were when each was last at rest.
    resting: Vec<SectorState>,
    tic: u32,
}

impl<'a> Knowledge<'a> {
    pub fn of(engine: &Engine<'a>) -> Option<Self> {
        let (nav_grid, sector_states) = (NavGrid::of(engine)?, internals::sector_states(engine));
        let sector_map = &nav_grid.sector_map;
        let mut watches = Vec::from_iter(sector_states.iter().map(|sector_state| Watch {
            returns: false,
            is_perpetual: false,
            lines: Vec::new(),
            last: [sector_state.floor, sector_state.ceiling],
            range: Heights::of(sector_state),
            moved_at: None,
            is_returning: false,
        }));
        for (index, line) in (0..).zip(sector_map.lines) {
            for sector in targets(sector_map, index) {
                let action = &sector_map.actions[usize::from(line.action)];
                watches[sector].returns |= is_temporary(action);
                watches[sector].is_perpetual |= action.has(Action::CYCLES);
                for near in neighbours(sector_map, sector).chain([sector]) {
                    watches[near].lines.push(index);
                }
            }
        }
        let lines = sector_map.lines.len();
        Some(Self {
            tries: HashMap::new(),
            failures: vec![0; lines],
            blockages: vec![0; nav_grid.len()],
            falls: HashMap::new(),
            awaited: Vec::new(),
            effects: (0..lines).map(|_| OnceCell::new()).collect(),
            destinations: vec![OnceCell::new(); lines],
            watches,
            crossed_at: HashMap::new(),
            resting: sector_states.to_vec(),
            tic: 0,
            nav_grid,
        })
    }

    /// Notes what has moved. It is called once a tic.
    pub fn observe(&mut self, sector_states: &[SectorState]) {
        self.tic += 1;
        let sectors = sector_states.iter().zip(&mut self.watches).zip(&mut self.resting);
        for ((now, watch), resting) in sectors {
            let (planes, wait) =
                ([now.floor, now.ceiling], if watch.returns { LONG_WAIT } else { SHORT_WAIT });
            if planes != watch.last {
                let offset = |[floor, ceiling]: [Cells; 2]| {
                    floor.dist(resting.floor) + ceiling.dist(resting.ceiling)
                };
                watch.is_returning = offset(planes) < offset(watch.last);
                watch.range = watch.range.or(Heights::of(now));
                (watch.last, watch.moved_at) = (planes, Some(self.tic));
            } else if watch.moved_at.take_if(|moved_at| self.tic - *moved_at >= wait).is_some() {
                watch.range = Heights::of(now);
                if Heights::of(&std::mem::replace(resting, *now)) != watch.range {
                    watch.lines.iter().for_each(|&line| _ = self.effects[usize::from(line)].take());
                }
            }
        }
    }

    /// Notes the lines that a move has crossed. A lift that is called when it is already down waits
    /// there, with no sign of it.
    pub fn observe_move(&mut self, path: Segment) {
        for line in self.nav_grid.lines_near(path.end) {
            let segment = self.nav_grid.segment(line);
            let Some(action) = self.nav_grid.action(line).filter(|it| it.trigger == Trigger::WALK)
            else {
                continue;
            };
            if segment.faces(path.start) == segment.faces(path.end)
                || !segment.cuts_box(path.end, self.nav_grid.radius)
            {
                continue;
            }
            self.crossed_at.insert(line, self.tic);
            for sector in targets(&self.nav_grid.sector_map, line)
                .into_iter()
                .filter(|_| is_temporary(action))
            {
                self.watches[sector].moved_at.get_or_insert(self.tic.saturating_sub(SHORT_WAIT));
            }
        }
    }

    /// Whether the player has crossed a line within the last half second.
    pub fn has_just_crossed(&self, line: u16) -> bool {
        self.crossed_at.get(&line).is_some_and(|tic| self.tic - tic < TICS_PER_SECOND / 2)
    }

    /// Whether it may have a mover that will end, so that no line can start another.
    pub fn is_taken(&self, sector: usize) -> bool {
        self.watches[sector].moved_at.is_some() && !self.watches[sector].is_perpetual
    }

    pub fn is_moving(&self, sector: usize) -> bool {
        self.watches[sector].moved_at.is_some_and(|moved_at| self.tic - moved_at < SHORT_WAIT)
    }

    /// Whether it is on its way back to where it rests.
    pub fn is_returning(&self, sector: usize) -> bool {
        self.is_moving(sector) && self.watches[sector].is_returning
    }

    /// Whether it is moving, or may only be pausing.
    pub fn is_busy(&self, sector: usize) -> bool {
        let (watch, resting) = (&self.watches[sector], &self.resting[sector]);
        let is_away = watch.last != [resting.floor, resting.ceiling];
        self.is_moving(sector) || (watch.moved_at.is_some() && (is_away || watch.is_perpetual))
    }

    /// Whether anything is busy that will come to rest.
    pub fn is_settling(&self) -> bool {
        (0..self.watches.len()).any(|it| self.is_busy(it) && !self.watches[it].is_perpetual)
    }

    /// Each sector's heights, with those that it will soon have if it is a lift.
    pub fn expected(&self, sector_states: &[SectorState]) -> Vec<Heights> {
        let sectors = sector_states.iter().zip(&self.watches).zip(&self.resting);
        Vec::from_iter(sectors.map(|((now, watch), resting)| match Heights::of(now) {
            _ if watch.is_perpetual => watch.range,
            now if watch.returns => Heights { high: now.with(Heights::of(resting)).high, ..now },
            now => now,
        }))
    }

    pub fn tries(&self, task: Task) -> u32 {
        self.tries.get(&task).copied().unwrap_or(0)
    }

    /// The action of a line, if the player could activate it now.
    pub fn ready_action(&self, engine: &Engine, line: u16) -> Option<&'a Action> {
        let action = self.nav_grid.action(line).filter(|_| !internals::is_spent(engine, line));
        action.filter(|action| action.is_unlocked_by(internals::keys(engine)))
    }

    /// What a line would move, once the map is at rest.
    pub fn effect(&self, engine: &Engine, line: u16) -> Option<&Effect> {
        let forecast = || Effect::of(engine, &self.nav_grid, &self.resting, line);
        self.effects[usize::from(line)].get_or_init(forecast).as_ref()
    }

    /// Where the middle of a line leads, if it is a teleport that still works.
    pub fn destination(&self, engine: &Engine, line: u16) -> Option<Vec2> {
        self.ready_action(engine, line).filter(|action| action.deed.teleports())?;
        *self.destinations[usize::from(line)].get_or_init(|| {
            let segment = self.nav_grid.segment(line);
            let behind = point(segment.middle() - segment.normal());
            internals::forecast(engine, &self.resting, (line, behind), &mut |_| false).map(vector)
        })
    }
}
