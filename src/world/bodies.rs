//! Placing and moving the player, monsters and things.
//!
//! A grid keeps no record of them: it marks the cells of props, and is told who else is in the
//! way. A sector map keeps a body for each, with its height and its size.

use super::entity::{EntityId, Located};
use super::sectors::Collider;
use super::{Occupants, Square, Teleport, Walker, World};
use crate::math::{Cells, Point};
use crate::pack::records::{Monster, Role, Thing, UNIT};
use crate::probe::Probe;

/// Heights and radii, in units.
const PLAYER_HEIGHT: u8 = 56;
const PROP_HEIGHT: u8 = 64;
/// The radius and the height of decor, items and corpses.
const SMALL: [u8; 2] = [16; 2];
const DOOMS_SMALL: [u8; 2] = [20, 16];

impl World<'_> {
    /// Where the player ends up on trying to move by `wish`, sliding along walls.
    pub fn move_player(
        &mut self,
        occupants: &Occupants<impl Iterator<Item = Point> + Clone>,
        wish: Point,
        probe: &mut impl Probe,
    ) -> Point {
        match self {
            Self::Grid(grid) => grid.move_player(occupants, wish, probe),
            Self::Sectors(sectors) => sectors.walk(EntityId::Player, false, wish, probe),
        }
    }

    /// The same for a monster at `from`. With `pushes_past` it may enter another's cell.
    pub fn move_monster(
        &mut self,
        (walker, from): (Walker, Point),
        wish: Point,
        pushes_past: bool,
        player: Square,
        probe: &mut impl Probe,
    ) -> Point {
        match self {
            Self::Grid(grid) => grid.move_monster(from, wish, pushes_past, player, probe),
            Self::Sectors(sectors) => sectors.walk(walker.id, walker.opens_doors, wish, probe),
        }
    }

    /// Lets the world note where the monsters are, before they move in a tic.
    pub fn note_monsters(
        &mut self,
        tic: u32,
        occupants: &Occupants<impl Iterator<Item = Point> + Clone>,
        probe: &mut impl Probe,
    ) {
        if let Self::Grid(grid) = self {
            grid.mark_crowd(tic, occupants, probe);
        }
    }

    pub fn add_player(&mut self, player: Square) {
        if let Some(sectors) = self.sectors_mut() {
            let size = [(player.radius / UNIT).to_num(), PLAYER_HEIGHT];
            sectors.set_collider(
                EntityId::Player,
                Collider { size, flags: Collider::SOLID | Collider::ALIVE },
            );
            sectors.stand_at(EntityId::Player, player.centre);
        }
    }

    /// Opens the walls that bodies pass through on the skill with this number.
    pub fn mark_passable(&mut self, skill: u8) {
        if let Self::Grid(grid) = self {
            grid.mark_passable(skill);
        }
    }

    /// Adds one of the level's things, as the entity at `index`.
    pub fn add_thing(&mut self, index: usize, thing: &Thing, monsters: &[Monster]) {
        let sectors = match self {
            Self::Grid(grid) if thing.role == Role::PROP => return grid.add_prop(thing.position),
            Self::Grid(_) => return,
            Self::Sectors(sectors) => sectors,
        };
        let hangs = if thing.flags & Thing::HANGS != 0 { Collider::HANGS } else { 0 };
        let (size, flags) = match thing.role {
            Role::MONSTER => {
                let monster = &monsters[usize::from(thing.kind)];
                let flag = |own: u8, flag: u16| if monster.flags & own != 0 { flag } else { 0 };
                let kind =
                    flag(Monster::FLIES, Collider::FLIES) | flag(Monster::DOLL, Collider::DOLL);
                (monster.size, Collider::SOLID | Collider::ALIVE | kind)
            }
            Role::PROP => ([thing.kind, PROP_HEIGHT], Collider::SOLID),
            _ if sectors.is_doom() => (DOOMS_SMALL, 0),
            _ => (SMALL, 0),
        };
        sectors.set_collider(EntityId::Entity(index), Collider { size, flags: flags | hangs });
        sectors.stand_at(EntityId::Entity(index), thing.position);
    }

    /// Makes a monster a corpse, which blocks nobody and falls. The item that it drops falls from
    /// its eyes: `drop` has that entity's index and its position, which may be corrected.
    pub fn make_corpse(&mut self, id: EntityId, drop: Option<(usize, &mut Point)>) {
        let Some(sectors) = self.sectors_mut() else { return };
        let body = *sectors.body(id);
        sectors.set_collider(
            id,
            Collider {
                size: SMALL,
                flags: body.collider.flags & (Collider::HANGS | Collider::CARRIED),
            },
        );
        if let Some((index, position)) = drop {
            // It must not land on a ledge or behind a wall that its monster could not get to.
            if !sectors.is_walkable(id, *position, &mut ()) {
                *position = body.position;
            }
            sectors.set_collider(EntityId::Entity(index), Collider { size: SMALL, flags: 0 });
            sectors.drop_at(EntityId::Entity(index), *position, body.eyes(), Cells::ZERO);
        }
    }

    /// Stands somebody on the floor, with no test for collisions.
    pub fn stand(&mut self, (id, position): Located) {
        if let Some(sectors) = self.sectors_mut() {
            sectors.stand_at(id, position);
        }
    }

    /// The place nearest to `body` at which it can stand, unless it is in a wall or a door.
    pub fn standing_room(&self, body: Square) -> Option<Point> {
        match self {
            Self::Grid(grid) => grid.standing_room(body.centre, body.radius),
            Self::Sectors(sectors) => sectors.is_open_at(body.centre).then_some(body.centre),
        }
    }

    /// The first living body, from the slot `first` on, that is in the way of a teleport.
    pub fn teleport_victim(&self, (id, position): Located, first: usize) -> Option<EntityId> {
        self.sectors()?.teleport_victim(id, position, first)
    }

    pub fn teleport(&mut self, id: EntityId, teleport: Teleport) {
        if let Some(sectors) = self.sectors_mut() {
            sectors.teleport(id, teleport);
        }
    }

    /// Whether somebody is the player, or a voodoo doll.
    #[inline]
    pub fn counts_as_player(&self, id: EntityId) -> bool {
        self.sectors().map_or(id == EntityId::Player, |sectors| sectors.counts_as_player(id))
    }

    /// A body's own radius, for aiming and for routes. Those treat a body on a grid as a point.
    pub fn radius(&self, id: EntityId) -> Cells {
        self.sectors().map_or(Cells::ZERO, |sectors| sectors.body(id).radius())
    }

    /// The height of somebody's feet.
    pub fn feet(&self, id: EntityId) -> Cells {
        self.sectors().map_or(Cells::ZERO, |sectors| sectors.body(id).feet)
    }

    /// Whether two bodies are at heights at which they could touch.
    pub fn are_level(&self, one: EntityId, other: EntityId) -> bool {
        self.sectors().is_none_or(|sectors| sectors.body(one).is_level_with(sectors.body(other)))
    }
}
