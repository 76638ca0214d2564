//! What the world does by itself in a tic, and when somebody uses, crosses or shoots a part of it.
//! Each call changes the world, and reports what is left for the game to do.

use super::entity::EntityId;
use super::grid::Grid;
use super::sectors::{Body, Collider, Hit};
use super::{Activator, Occupants, Outcome, World};
use crate::math::{Cells, Point, Pose};
use crate::pack::Pack;
use crate::pack::records::{Content, Cue, Marker, REMOTE_LOCK, Sector};
use crate::probe::Probe;

/// How far from the player's centre a line can be used, in our own levels and in a WAD's.
const USE_RANGE: Cells = Cells::lit("1.125");
const DOOM_USE_RANGE: Cells = Cells::ONE;
/// Tics from one hurt to the next, on a damaging floor.
const FLOOR_DAMAGE_TICS: u32 = 64;

/// The special of a floor that is acting on the player.
#[derive(Clone, Copy, Default)]
pub(crate) struct Floor {
    pub damage: u8,
    /// Those of a [`Sector`].
    pub flags: u8,
}

/// What has happened in a tic.
#[derive(Clone, Copy, Default)]
pub(crate) struct TicEvents {
    /// The sound of a door or a lift.
    pub sound: Option<(Cue, Point)>,
    pub finds_secret: bool,
    pub floor: Floor,
    /// Whether it is time to ask [`World::take_crushing`] whom crushers hurt.
    pub crushers_hurt: bool,
}

/// What the use key has found.
#[derive(Clone, Copy)]
pub(crate) enum Used {
    /// A door that begins to open or to close, with its sound.
    Door(Cue, Point),
    /// A locked door, with a bit for each key that is lacking.
    Locked(u8),
    /// A pushwall that begins to move.
    Pushwall(Point),
    /// An exit lever in a cell, with the kind of wall that it becomes if it is pulled.
    Lever { secret: bool, cell: (u8, u8), pulled: u16 },
    /// Any other wall, which may be a switch.
    Wall((u8, u8)),
    /// A line whose special is for [`World::activate_line`]. [`World::next_used`] may give more.
    Line(Hit),
}

impl World<'_> {
    /// Moves doors, pushwalls, floors, ceilings and lights on by a tic.
    #[inline]
    pub fn tic(
        &mut self,
        tic: u32,
        occupants: &Occupants<impl Iterator<Item = Point> + Clone>,
        probe: &mut impl Probe,
    ) -> TicEvents {
        let sectors = match self {
            Self::Grid(grid) => {
                let closing = grid.tic(&|square| occupants.overlap(square), probe);
                return TicEvents {
                    sound: closing.map(|door| (Cue::DoorClose, door)),
                    ..TicEvents::default()
                };
            }
            Self::Sectors(sectors) => sectors,
        };
        sectors.tic(tic, probe);
        let mut events = TicEvents {
            sound: sectors.sound.take(),
            crushers_hurt: sectors.crushers_hurt(tic),
            ..TicEvents::default()
        };
        let &Body { sector, feet, .. } = sectors.body(EntityId::Player);
        let is_boom = sectors.is_boom();
        let sector = &mut sectors.sector_states[usize::from(sector)];
        if feet == sector.floor {
            events.finds_secret = sector.flags & Sector::SECRET != 0;
            sector.flags &= !Sector::SECRET;
            let kills = is_boom && sector.flags & Sector::KILLS_PLAYER != 0;
            if kills || tic.is_multiple_of(FLOOR_DAMAGE_TICS) {
                events.floor = Floor { damage: sector.damage, flags: sector.flags };
            }
        }
        events
    }

    /// Whether a crusher has pressed on somebody since this was last asked.
    pub fn take_crushing(&mut self, id: EntityId) -> bool {
        self.sectors_mut().is_some_and(|sectors| sectors.take_crushing(id))
    }

    /// Whether a monster stands on a floor that kills monsters.
    pub fn is_on_deadly_floor(&self, id: EntityId) -> bool {
        self.sectors().filter(|it| it.is_boom() && !it.counts_as_player(id)).is_some_and(
            |sectors| {
                let body = sectors.body(id);
                sectors.sector_states[usize::from(body.sector)].flags & Sector::KILLS_MONSTERS != 0
                    && body.feet <= body.floor
                    && !body.has(Collider::FLIES)
            },
        )
    }

    /// Uses what the player faces. `keys` has a bit for each key that the player holds.
    #[inline]
    pub fn use_ahead(
        &mut self,
        pose: Pose,
        keys: u8,
        occupants: &Occupants<impl Iterator<Item = Point> + Clone>,
        probe: &mut impl Probe,
    ) -> Option<Used> {
        match self {
            Self::Grid(grid) => use_cell(grid, pose, keys, occupants, probe),
            Self::Sectors(_) => self.next_used(pose, None, probe).map(Used::Line),
        }
    }

    /// Whether the use key would work a shut door, or any line of a sector map.
    pub fn has_door_ahead(&self, pose: Pose) -> bool {
        match self {
            Self::Grid(grid) => matches!(
                grid.use_target(pose, &mut ()).map(|target| target.content),
                Some(Content::Door(door)) if !grid.lets_through(door)
            ),
            Self::Sectors(_) => self.next_used(pose, None, &mut ()).is_some(),
        }
    }

    /// The line that the use key activates, beyond the one that it has activated.
    #[inline]
    pub fn next_used(&self, pose: Pose, after: Option<Hit>, probe: &mut impl Probe) -> Option<Hit> {
        let range = if self.is_doom() { DOOM_USE_RANGE } else { USE_RANGE };
        let reach = (pose.position, pose.position.moved(pose.facing, range));
        self.sectors()?.next_used(reach, after, probe)
    }

    /// Of the lines with walk-over specials that somebody has crossed since being at `from`, the
    /// last below the index `below`.
    #[inline]
    pub fn last_crossed(
        &self,
        id: EntityId,
        from: Point,
        below: u16,
        probe: &mut impl Probe,
    ) -> Option<u16> {
        self.sectors()?.last_crossed(id, from, below, probe)
    }

    /// The line that the monster which has just moved has walked into, if it would use that.
    #[inline]
    pub fn take_bumped(&mut self) -> Option<u16> {
        self.sectors_mut()?.bumped.take()
    }

    /// Runs the special of a line that somebody has crossed, used or shot.
    #[inline]
    pub fn activate_line(&mut self, activator: Activator, line: u16) -> Outcome {
        self.sectors_mut().map_or(Outcome::Nothing, |it| it.activate_line(activator, line))
    }

    /// Runs the map's boss action for a kind of monster. If that is an exit, says whether it is the
    /// secret one.
    #[inline]
    pub fn boss_death(&mut self, kind: u8) -> Option<bool> {
        self.sectors_mut()?.run_events(&|event| event.monster == u16::from(kind))
    }

    /// How many secrets a level has: its pushwalls, or its secret sectors.
    pub fn secrets(pack: &Pack) -> usize {
        let is_secret = |sector: &&Sector| sector.flags & Sector::SECRET != 0;
        pack.level
            .sector_map()
            .map_or(pack.level.pushwalls.len(), |map| map.sectors.iter().filter(is_secret).count())
    }
}

fn use_cell(
    grid: &mut Grid,
    pose: Pose,
    keys: u8,
    occupants: &Occupants<impl Iterator<Item = Point> + Clone>,
    probe: &mut impl Probe,
) -> Option<Used> {
    let is_occupied = |square| occupants.overlap(square);
    let target = grid.use_target(pose, probe)?;
    let place = Point::centre_of(target.cell.0, target.cell.1);
    if let Content::Door(door) = target.content {
        if grid.is_open_for_good(door) {
            return None;
        }
        let missing = grid.lock_of(door) & (!keys | REMOTE_LOCK);
        if missing != 0 {
            return Some(Used::Locked(missing));
        }
        let opens = grid.toggle_door(door.into(), &is_occupied);
        return Some(Used::Door(if opens { Cue::DoorOpen } else { Cue::DoorClose }, place));
    }
    if grid.push(target, &is_occupied) {
        return Some(Used::Pushwall(place));
    }
    let cell = target.cell;
    let Some(pulled) = grid.marker(cell, Marker::LEVER) else { return Some(Used::Wall(cell)) };
    let is_secret = |cell| grid.marker(cell, Marker::SECRET_LIFT).is_some();
    Some(Used::Lever { secret: is_secret(cell) || is_secret(pose.position.cell()), cell, pulled })
}
