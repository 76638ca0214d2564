//! What a line does to the floors and ceilings of a map, as the engine forecasts it.

use glam::Vec2;
use mode13::Engine;
use mode13::internals::records::{Action, Deed, NOTHING};
use mode13::internals::{self, SectorMap, SectorState};

use super::nav_grid::NavGrid;
use crate::geometry::{Heights, Segment, point};

/// In half seconds: a forecast ends when nothing has moved for so long, or at the latest so late.
const LONGEST_PAUSE: u32 = 11;
const LONGEST_FORECAST: u32 = 120;

#[derive(Clone)]
pub struct Effect {
    /// The sectors that move. If they come back, each has all the heights that it goes through, and
    /// otherwise those at which it ends.
    pub sectors: Vec<(usize, Heights)>,
    pub is_temporary: bool,
    /// Whether it does nothing but lower ceilings.
    pub only_shuts: bool,
    /// The diagonal of the box round the sectors, or zero if there is only one.
    pub spread: f32,
    /// The corners of a box round the sectors.
    bounds: [Vec2; 2],
}

impl Effect {
    /// `None` if the line would move nothing in a map that has `sector_states`.
    pub fn of(
        engine: &Engine,
        nav_grid: &NavGrid,
        sector_states: &[SectorState],
        line: u16,
    ) -> Option<Self> {
        let action = nav_grid.action(line).filter(|action| moves_sectors(action))?;
        let before = Vec::from_iter(sector_states.iter().map(Heights::of));
        let (mut last, mut ranges, mut moved) = (before.clone(), before.clone(), Vec::new());
        let (mut samples, mut pause) = (0, 0);
        let place = point(nav_grid.segment(line).middle());
        internals::forecast(engine, sector_states, (line, place), &mut |sector_states| {
            (samples, pause) = (samples + 1, pause + 1);
            for (sector, now) in sector_states.iter().map(Heights::of).enumerate() {
                if std::mem::replace(&mut last[sector], now) != now {
                    ranges[sector] = ranges[sector].or(now);
                    moved.push(sector);
                    pause = 0;
                }
            }
            pause < if is_temporary(action) { LONGEST_PAUSE } else { 1 }
                && samples < LONGEST_FORECAST
        });
        moved.sort_unstable();
        moved.dedup();
        let is_temporary = is_temporary(action);
        let heights = if is_temporary { ranges } else { last };
        let borders = moved.iter().flat_map(|&sector| nav_grid.sector_map.borders_of(sector));
        let bounds = borders
            .map(|&line| nav_grid.segment(line))
            .map(|Segment { start, end }| [start.min(end), start.max(end)]);
        let bounds = bounds.reduce(|one, other| [one[0].min(other[0]), one[1].max(other[1])])?;
        let is_no_more_open =
            |&sector: &usize| before[sector].or(heights[sector]) == before[sector];
        Some(Self {
            spread: if moved.len() > 1 { bounds[0].distance(bounds[1]) } else { 0.0 },
            only_shuts: moved.iter().all(is_no_more_open),
            sectors: moved.into_iter().map(|sector| (sector, heights[sector])).collect(),
            is_temporary,
            bounds,
        })
    }

    pub fn heights(&self, sector: usize) -> Option<Heights> {
        self.sectors.iter().find(|(moved, _)| *moved == sector).map(|&(_, heights)| heights)
    }

    /// The distance from a point to the box round its sectors.
    pub fn distance(&self, point: Vec2) -> f32 {
        point.distance(point.clamp(self.bounds[0], self.bounds[1]))
    }
}

pub fn moves_sectors(action: &Action) -> bool {
    use Deed as D;
    matches!(action.deed, D::DOOR | D::FLOOR | D::CEILING | D::STAIRS | D::DONUT | D::ELEVATOR)
}

pub fn is_temporary(action: &Action) -> bool {
    action.has(Action::RETURNS | Action::CYCLES)
}

/// The sectors that a line's action is done to.
pub fn targets(sector_map: &SectorMap, line: u16) -> Vec<usize> {
    let line = &sector_map.lines[usize::from(line)];
    let sectors = 0..sector_map.sectors.len();
    match sector_map.actions.get(usize::from(line.action)).filter(|it| moves_sectors(it)) {
        None => Vec::new(),
        Some(action) if action.has(Action::LOCAL) => {
            Vec::from_iter(Some(line.sides[1].sector.into()).filter(|it| sectors.contains(it)))
        }
        Some(_) => sectors.filter(|&it| sector_map.sectors[it].tag == line.tag).collect(),
    }
}

pub fn neighbours(sector_map: &SectorMap, sector: usize) -> impl Iterator<Item = usize> {
    let lines =
        sector_map.borders_of(sector).iter().map(|&line| &sector_map.lines[usize::from(line)]);
    let sides = lines.flat_map(|line| line.sides).filter(|side| side.sector != NOTHING);
    sides.map(|side| usize::from(side.sector)).filter(move |&other| other != sector)
}
