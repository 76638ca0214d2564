//! Predicts what the doors and the lifts of a map will do.

use mode13::Cells;
use mode13::internals::records::{Action, Deed, Goal, NOTHING, Trigger, UNIT};
use mode13::internals::{SectorMap, SectorState};

use super::nav_grid::NavGrid;

/// The highest step, and the player's height.
pub const STEP: Cells = Cells::lit("0.375");
const HEIGHT: Cells = Cells::lit("0.875");

/// The most steps from a trigger to what it opens: if that is beside it, and if not.
const NEAR_STEPS: u32 = 16;
const FAR_STEPS: u32 = 90;

/// The ceiling at a point, and the range of its floor, which may be moving.
#[derive(Clone, Copy)]
pub struct Heights {
    pub low: Cells,
    pub high: Cells,
    pub ceiling: Cells,
}

impl Heights {
    pub fn of(sector_state: &SectorState) -> Self {
        Self { low: sector_state.floor, high: sector_state.floor, ceiling: sector_state.ceiling }
    }

    /// The heights for a body that overlaps both.
    pub fn with(self, other: Self) -> Self {
        Self {
            low: self.low.max(other.low),
            high: self.high.max(other.high),
            ceiling: self.ceiling.min(other.ceiling),
        }
    }

    pub fn leads_to(self, next: Self) -> bool {
        next.low - self.high <= STEP && next.ceiling - next.low.max(self.low) >= HEIGHT
    }
}

/// A line that opens doors or calls lifts, so that a route can count on it.
pub struct Opener {
    pub sectors: Vec<usize>,
    pub is_door: bool,
    /// How far one can go while its effect lasts.
    pub steps: u32,
}

impl Opener {
    pub fn of(nav_grid: &NavGrid, index: u16) -> Option<Self> {
        let (line, action) = (nav_grid.line(index), nav_grid.action(index)?);
        let is_door = (action.deed, action.goal) == (Deed::DOOR, Goal::LOWEST_CEILING);
        let is_lift = action.deed == Deed::FLOOR && action.flags & Action::RETURNS != 0;
        if !(is_door || is_lift) || action.trigger == Trigger::SHOOT {
            return None;
        }
        let sectors = targets(nav_grid, index);
        let is_beside = line.sides.iter().any(|side| sectors.contains(&side.sector.into()));
        let is_timed = action.flags & Action::RETURNS != 0;
        let steps = if is_beside || !is_timed { NEAR_STEPS } else { FAR_STEPS };
        Some(Self { sectors, is_door, steps })
    }

    /// The heights of one of its sectors, once it has been activated.
    pub fn opened(
        &self,
        sector_map: &SectorMap,
        sector_states: &[SectorState],
        sector: usize,
        now: Heights,
    ) -> Heights {
        let around = neighbours(sector_map, sector).map(|other| sector_states[other]);
        if self.is_door {
            let top = around.map(|sector_state| sector_state.ceiling - UNIT * 4).min();
            Heights { ceiling: top.unwrap_or(now.ceiling).max(now.ceiling), ..now }
        } else {
            Heights {
                low: around.map(|sector_state| sector_state.floor).fold(now.low, Cells::min),
                ..now
            }
        }
    }
}

/// The sectors that a line's action moves.
pub fn targets(nav_grid: &NavGrid, index: u16) -> Vec<usize> {
    let line = nav_grid.line(index);
    let is_local = nav_grid.action(index).is_some_and(|action| action.flags & Action::LOCAL != 0);
    let is_target = |&sector: &usize| match is_local {
        true => sector == usize::from(line.sides[1].sector),
        false => line.tag != 0 && nav_grid.sector_map.sectors[sector].tag == line.tag,
    };
    (0..nav_grid.sector_map.sectors.len()).filter(is_target).collect()
}

pub fn neighbours(sector_map: &SectorMap, sector: usize) -> impl Iterator<Item = usize> {
    let lines =
        sector_map.borders_of(sector).iter().map(|&line| &sector_map.lines[usize::from(line)]);
    let sides = lines.flat_map(|line| line.sides).filter(|side| side.sector != NOTHING);
    sides.map(|side| usize::from(side.sector)).filter(move |&other| other != sector)
}
