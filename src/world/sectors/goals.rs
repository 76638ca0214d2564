//! The target height or light of a special, such as the lowest floor among a sector's neighbours.

use super::{SectorState, Sectors};
use crate::math::Cells;
use crate::pack::records::{Action, Deed, FARTHEST, Goal, UNIT};

impl Action {
    pub(super) fn moves_ceiling(&self) -> bool {
        matches!(self.deed, Deed::DOOR | Deed::CEILING)
    }

    /// The height of the floor or the ceiling that it moves.
    pub(super) fn plane_of(&self, sector_state: &SectorState) -> Cells {
        if self.moves_ceiling() { sector_state.ceiling } else { sector_state.floor }
    }
}

impl Sectors<'_> {
    fn around(&self, sector: usize) -> impl Iterator<Item = &SectorState> {
        self.neighbours(sector).map(|(_, other)| &self.sector_states[other])
    }

    /// The height that an action moves its floor or its ceiling to.
    pub(super) fn goal_height(&self, sector: usize, action: &Action) -> Cells {
        let sector_state = &self.sector_states[sector];
        let floors = self.around(sector).map(|other| other.floor);
        let ceilings = self.around(sector).map(|other| other.ceiling);
        let found = match action.goal {
            Goal::FLOOR => Some(sector_state.floor),
            Goal::LOWEST_FLOOR => floors.chain([sector_state.floor]).min(),
            Goal::HIGHEST_FLOOR => floors.max(),
            Goal::NEXT_FLOOR_UP => floors.filter(|&floor| floor > sector_state.floor).min(),
            Goal::NEXT_FLOOR_DOWN => floors.filter(|&floor| floor < sector_state.floor).max(),
            Goal::LOWEST_CEILING if action.moves_ceiling() => ceilings.min(),
            Goal::LOWEST_CEILING => ceilings.chain([sector_state.ceiling]).min(),
            Goal::HIGHEST_CEILING => ceilings.max(),
            _ => None,
        };
        let height =
            found.unwrap_or(action.plane_of(sector_state)) + UNIT * i32::from(action.offset);
        height.clamp(-FARTHEST, FARTHEST)
    }

    /// The height that it comes back to from `goal`.
    pub(super) fn return_height(&self, sector: usize, action: &Action, goal: Cells) -> Cells {
        let sector_state = &self.sector_states[sector];
        match action.deed {
            Deed::DOOR if goal > sector_state.floor => sector_state.floor,
            Deed::FLOOR if action.flags & Action::CYCLES != 0 => {
                self.around(sector).map(|other| other.floor).fold(sector_state.floor, Cells::max)
            }
            _ => action.plane_of(sector_state),
        }
    }

    pub(super) fn goal_light(&self, sector: usize, action: &Action) -> u8 {
        let own = self.sector_states[sector].bright;
        let lights = self.around(sector).map(|other| other.bright);
        let found = match action.goal {
            Goal::DARKEST => lights.fold(own, u8::min),
            Goal::BRIGHTEST => lights.max().unwrap_or(own),
            _ => 0,
        };
        action.offset.saturating_add(found.into()).clamp(0, 255) as u8
    }
}
