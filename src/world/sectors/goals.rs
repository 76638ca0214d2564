//! Where an action sends a floor, a ceiling or a light, by the sectors around it.

use super::{Room, Sectors};
use crate::math::Cells;
use crate::pack::records::{Action, Deed, FARTHEST, Goal, UNIT};

impl Action {
    pub(super) fn moves_ceiling(&self) -> bool {
        matches!(self.deed, Deed::DOOR | Deed::CEILING)
    }

    /// The height of the floor or the ceiling that it moves.
    pub(super) fn plane_of(&self, room: &Room) -> Cells {
        if self.moves_ceiling() { room.ceiling } else { room.floor }
    }
}

impl Sectors<'_> {
    fn around(&self, sector: usize) -> impl Iterator<Item = &Room> {
        self.neighbours(sector).map(|(_, other)| &self.rooms[other])
    }

    /// Where an action's plane goes to.
    pub(super) fn goal_height(&self, sector: usize, action: &Action) -> Cells {
        let room = &self.rooms[sector];
        let floors = self.around(sector).map(|other| other.floor);
        let ceilings = self.around(sector).map(|other| other.ceiling);
        let found = match action.goal {
            Goal::FLOOR => Some(room.floor),
            Goal::LOWEST_FLOOR => floors.chain([room.floor]).min(),
            Goal::HIGHEST_FLOOR => floors.max(),
            Goal::NEXT_FLOOR_UP => floors.filter(|&floor| floor > room.floor).min(),
            Goal::NEXT_FLOOR_DOWN => floors.filter(|&floor| floor < room.floor).max(),
            Goal::LOWEST_CEILING if action.moves_ceiling() => ceilings.min(),
            Goal::LOWEST_CEILING => ceilings.chain([room.ceiling]).min(),
            Goal::HIGHEST_CEILING => ceilings.max(),
            _ => None,
        };
        let height = found.unwrap_or(action.plane_of(room)) + UNIT * i32::from(action.offset);
        height.clamp(-FARTHEST, FARTHEST)
    }

    /// Where it comes back to from `goal`.
    pub(super) fn return_height(&self, sector: usize, action: &Action, goal: Cells) -> Cells {
        let room = &self.rooms[sector];
        match action.deed {
            Deed::DOOR if goal > room.floor => room.floor,
            Deed::FLOOR if action.flags & Action::CYCLES != 0 => {
                self.around(sector).map(|other| other.floor).fold(room.floor, Cells::max)
            }
            _ => action.plane_of(room),
        }
    }

    pub(super) fn goal_light(&self, sector: usize, action: &Action) -> u8 {
        let (own, lights) =
            (self.rooms[sector].bright, self.around(sector).map(|other| other.bright));
        let found = match action.goal {
            Goal::DARKEST => lights.fold(own, u8::min),
            Goal::BRIGHTEST => lights.max().unwrap_or(own),
            _ => 0,
        };
        action.offset.saturating_add(found.into()).clamp(0, 255) as u8
    }
}
