//! The target height or light of a special, such as the lowest floor among a sector's neighbours.

use super::movers::Model;
use super::{SectorState, Sectors};
use crate::math::Cells;
use crate::pack::records::{Action, Deed, FARTHEST, Goal, UNIT};

impl Action {
    /// The height of the floor or the ceiling that it moves.
    pub(super) fn plane_of(&self, sector_state: &SectorState) -> Cells {
        if self.moves_ceiling() { sector_state.ceiling } else { sector_state.floor }
    }

    /// Whether its goal is found among ceilings, and not among floors.
    fn aims_at_ceiling(&self) -> bool {
        match self.goal {
            Goal::HERE | Goal::SHORTEST_TEXTURE => self.moves_ceiling(),
            goal => matches!(
                goal,
                Goal::CEILING
                    | Goal::LOWEST_CEILING
                    | Goal::HIGHEST_CEILING
                    | Goal::NEXT_CEILING_UP
                    | Goal::NEXT_CEILING_DOWN
            ),
        }
    }

    /// The height of the floor or the ceiling that its goal is measured on.
    fn goal_plane_of(&self, sector_state: &SectorState) -> Cells {
        if self.aims_at_ceiling() { sector_state.ceiling } else { sector_state.floor }
    }
}

impl Sectors<'_> {
    fn around(&self, sector: usize) -> impl Iterator<Item = &SectorState> {
        self.neighbours(sector).map(|(_, other)| &self.sector_states[other])
    }

    /// The height that an action moves its floor or its ceiling to. `front` is the sector in front
    /// of its line.
    pub(super) fn goal_height(&self, sector: usize, action: &Action, front: u16) -> Cells {
        let sector_state = &self.sector_states[sector];
        let (own, here) = (action.goal_plane_of(sector_state), action.plane_of(sector_state));
        let [mut lowest, mut highest, mut next_up, mut next_down] = [None::<Cells>; 4];
        for height in self.around(sector).map(|other| action.goal_plane_of(other)) {
            lowest = Some(lowest.map_or(height, |it| it.min(height)));
            highest = highest.max(Some(height));
            if height > own {
                next_up = Some(next_up.map_or(height, |it| it.min(height)));
            } else if height < own {
                next_down = next_down.max(Some(height));
            }
        }
        let found = match action.goal {
            Goal::FLOOR | Goal::CEILING => Some(own),
            Goal::LOWEST_CEILING if action.moves_ceiling() => lowest,
            // Boom stops a floor at its own ceiling as it rises.
            Goal::LOWEST_CEILING if self.is_boom() && action.offset == 0 => lowest,
            Goal::LOWEST_FLOOR | Goal::LOWEST_CEILING => Some(lowest.map_or(own, |it| it.min(own))),
            Goal::HIGHEST_FLOOR if highest == Some(here) && !action.moves_ceiling() => return here,
            Goal::HIGHEST_FLOOR | Goal::HIGHEST_CEILING => highest,
            Goal::NEXT_FLOOR_UP | Goal::NEXT_CEILING_UP => next_up,
            Goal::NEXT_FLOOR_DOWN | Goal::NEXT_CEILING_DOWN => next_down,
            Goal::FRONT_FLOOR => self.sector_states.get(usize::from(front)).map(|it| it.floor),
            Goal::SHORTEST_TEXTURE => self.properties_of(sector).map(|properties| {
                let units = properties.shortest_textures[usize::from(action.moves_ceiling())];
                here + UNIT * i32::from(units) * i32::from(action.direction.signum())
            }),
            _ => None,
        };
        let found = found.or_else(|| self.goal_with_no_neighbour(action.goal));
        let height = found.unwrap_or(here) + UNIT * i32::from(action.offset);
        let is_lift = action.deed == Deed::FLOOR && action.has(Action::RETURNS);
        let highest = if is_lift && action.direction < 0 { here } else { FARTHEST };
        height.clamp(-FARTHEST, highest)
    }

    /// Doom's searches give the heights that they began with, and maps use that to move a plane far.
    fn goal_with_no_neighbour(&self, goal: Goal) -> Option<Cells> {
        let units = match goal {
            _ if !self.is_doom() => return None,
            Goal::HIGHEST_FLOOR if self.is_vanilla() => -500,
            Goal::HIGHEST_CEILING if self.is_vanilla() => 0,
            Goal::HIGHEST_FLOOR | Goal::HIGHEST_CEILING => -32_000,
            Goal::LOWEST_CEILING => 32_000,
            _ => return None,
        };
        Some(UNIT * units)
    }

    /// The height that it comes back to from `goal`.
    pub(super) fn return_height(&self, sector: usize, action: &Action, goal: Cells) -> Cells {
        let sector_state = &self.sector_states[sector];
        match action.deed {
            Deed::DOOR if goal > sector_state.floor => sector_state.floor,
            Deed::FLOOR if action.has(Action::CYCLES) && !action.has(Action::TOGGLES) => {
                self.around(sector).map(|other| other.floor).fold(sector_state.floor, Cells::max)
            }
            _ => action.plane_of(sector_state),
        }
    }

    /// What an action copies to a sector, if anything.
    pub(super) fn model(
        &self,
        sector: usize,
        action: &Action,
        goal: Cells,
        front: u16,
    ) -> Option<Model> {
        let model = if action.has(Action::COPIES_NEIGHBOUR) {
            self.around(sector).find(|other| action.goal_plane_of(other) == goal)
        } else {
            self.sector_states.get(usize::from(front)).filter(|_| action.has(Action::COPIES_FRONT))
        };
        Some(model?.model_for(action))
    }

    pub(super) fn goal_light(&self, sector: usize, goal: Goal, offset: i16) -> u8 {
        let own = self.sector_states[sector].bright;
        let lights = self.around(sector).map(|other| other.bright);
        let found = match goal {
            Goal::DARKEST => lights.fold(own, u8::min),
            Goal::BRIGHTEST => lights.max().unwrap_or(if self.is_doom() { 0 } else { own }),
            _ => 0,
        };
        offset.saturating_add(found.into()).clamp(0, 255) as u8
    }
}
