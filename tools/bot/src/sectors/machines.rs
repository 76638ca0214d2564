//! What the doors and the lifts of a map are expected to do.

use mode13::Cells;
use mode13::internals::records::{Action, Deed, Goal, NOTHING, Trigger, UNIT};
use mode13::internals::{SectorMap, SectorState};

use super::lattice::Lattice;

/// The highest step, and the player's height.
pub const STEP: Cells = Cells::lit("0.375");
const HEIGHT: Cells = Cells::lit("0.875");

/// How long a way may be from a trigger to what it opens, in steps: if that is beside it, and if not.
const NEAR_STEPS: u32 = 16;
const FAR_STEPS: u32 = 90;

/// The heights at a spot, where a floor may be on its way up or down.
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

    /// For a body that is partly in each.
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
    pub fn of(lattice: &Lattice, index: u16) -> Option<Self> {
        let (line, action) = (lattice.line(index), lattice.action(index)?);
        let is_door = (action.deed, action.goal) == (Deed::DOOR, Goal::LOWEST_CEILING);
        let is_lift = action.deed == Deed::FLOOR && action.flags & Action::RETURNS != 0;
        if !(is_door || is_lift) || action.trigger == Trigger::SHOOT {
            return None;
        }
        let sectors = targets(lattice, index);
        let is_beside = line.sides.iter().any(|side| sectors.contains(&side.sector.into()));
        let is_timed = action.flags & Action::RETURNS != 0;
        let steps = if is_beside || !is_timed { NEAR_STEPS } else { FAR_STEPS };
        Some(Self { sectors, is_door, steps })
    }

    /// What it would make of one of its sectors.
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

/// The sectors that a line works on.
pub fn targets(lattice: &Lattice, index: u16) -> Vec<usize> {
    let line = lattice.line(index);
    let is_local = lattice.action(index).is_some_and(|action| action.flags & Action::LOCAL != 0);
    let is_target = |&sector: &usize| match is_local {
        true => sector == usize::from(line.sides[1].sector),
        false => line.tag != 0 && lattice.sector_map.sectors[sector].tag == line.tag,
    };
    (0..lattice.sector_map.sectors.len()).filter(is_target).collect()
}

pub fn neighbours(sector_map: &SectorMap, sector: usize) -> impl Iterator<Item = usize> {
    let lines =
        sector_map.borders_of(sector).iter().map(|&line| &sector_map.lines[usize::from(line)]);
    let sides = lines.flat_map(|line| line.sides).filter(|side| side.sector != NOTHING);
    sides.map(|side| usize::from(side.sector)).filter(move |&other| other != sector)
}
