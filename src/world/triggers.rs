//! The world's part in a level's actions: where the player is, remote doors and teleports.

use super::entity::EntityId;
use super::{Occupants, Square, Teleport, World};
use crate::math::{Angle, Point};
use crate::pack::records::{Content, LevelAction, cell_code, cell_of_code};

impl World<'_> {
    /// The cell or the sector that the player is in, as a [`LevelAction`] gives it.
    #[inline]
    pub fn area_of_player(&self, position: Point) -> u16 {
        match self {
            Self::Grid(_) => cell_code(position.cell()),
            Self::Sectors(sectors) => sectors.body(EntityId::Player).sector,
        }
    }

    /// Opens an action's door for good. Gives the place of a door that makes no sound by itself.
    pub fn open_remotely(&mut self, action: &LevelAction) -> Option<Point> {
        match self {
            Self::Grid(grid) => Some(grid.open_door_for_good(action.target.into())),
            Self::Sectors(sectors) => {
                sectors.perform_remotely(action.detail, action.target);
                None
            }
        }
    }

    /// Where an action takes the player, unless somebody is standing there.
    pub fn teleport_of(
        &self,
        action: &LevelAction,
        occupants: &Occupants<impl Iterator<Item = Point> + Clone>,
    ) -> Option<Teleport> {
        let (position, angle, is_taken) = match self {
            Self::Grid(_) => {
                let (column, row) = cell_of_code(action.target);
                let body = Square { centre: Point::centre_of(column, row), ..occupants.player };
                (body.centre, Angle::from_bits(action.detail), occupants.has_monster_in(body))
            }
            Self::Sectors(sectors) => {
                let place = &sectors.sector_map.destinations[usize::from(action.target)];
                let victim = sectors.teleport_victim(EntityId::Player, place.position, 0);
                (place.position, place.facing, victim.is_some())
            }
        };
        (!is_taken).then_some(Teleport { position, angle, is_silent: false })
    }

    /// Gives a grid's wall another kind, as when its lever is pulled.
    pub fn flip_wall(&mut self, (column, row): (u8, u8), kind: u16) {
        if let Self::Grid(grid) = self
            && matches!(grid.content(column.into(), row.into()), Content::Wall(_))
        {
            grid.set(column.into(), row.into(), Content::Wall(kind));
        }
    }

    /// Whether a line of a sector map ends the level.
    pub fn is_exit(&self, line: u16) -> bool {
        self.sectors().is_some_and(|sectors| sectors.is_exit(line))
    }
}
