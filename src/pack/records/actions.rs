//! What can happen in a sector map. A door, a lift and a crusher are all one thing: a floor or a
//! ceiling that goes to some height, and perhaps comes back.

use bytemuck::{Pod, Zeroable};

use super::KEY_KINDS;
use crate::math::{Angle, Cells, Point};

/// A line special: what a line does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Action {
    /// Cells a tic. It is above zero and below one, if anything moves.
    pub speed: Cells,
    /// Any of the constants of this type.
    pub flags: u32,
    /// Units that are added to the goal. It is a light's level, and the rise of a stair.
    pub offset: i16,
    /// Tics at the goal, if it returns or cycles.
    pub wait: u16,
    /// Another action that is done with it, or [`NOTHING`](super::NOTHING).
    pub second: u16,
    /// What activates it.
    pub trigger: Trigger,
    /// What it does to each sector.
    pub deed: Deed,
    /// What its offset is measured from.
    pub goal: Goal,
    /// A bit for each key that it needs: see [`key_colours`].
    pub lock: u8,
    /// 1 if it sets off upward, and −1 if downward. A goal that lies the other way is reached at
    /// once. With 0 it sets off toward its goal.
    pub direction: i8,
    /// What becomes of the sector's special, if it copies a tile.
    pub change: Change,
}

impl Action {
    /// It can be activated more than once.
    pub const REPEATS: u32 = 1;
    /// It works on the sector behind its line, whatever the tag.
    pub const LOCAL: u32 = 1 << 1;
    /// Monsters activate it too, and so do things that are carried over its line.
    pub const MONSTERS: u32 = 1 << 2;
    /// The player does not.
    pub const NOT_PLAYER: u32 = 1 << 3;
    /// After its wait it goes back to where it began. A door goes down to its floor.
    pub const RETURNS: u32 = 1 << 4;
    /// It goes there and back until it is stopped. A floor goes back to the highest one around.
    pub const CYCLES: u32 = 1 << 5;
    /// It hurts whoever is in its way.
    pub const CRUSHES: u32 = 1 << 6;
    /// As it sets off, it takes the tile of the sector in front of the line.
    pub const COPIES_FRONT: u32 = 1 << 7;
    /// As it arrives, it takes the tile of a neighbour that was at the goal when it set off.
    pub const COPIES_NEIGHBOUR: u32 = 1 << 8;
    /// It takes the front's tile only as it arrives.
    pub const COPIES_LATE: u32 = 1 << 9;
    /// It slows down when somebody is in its way.
    pub const SLOWS: u32 = 1 << 10;
    /// It cycles back to where it began, and halts at each end until it is activated again.
    pub const TOGGLES: u32 = 1 << 11;
    /// Using a door again does not turn it round.
    pub const RUNS_ITS_COURSE: u32 = 1 << 12;
    /// Stairs go the other way each time that their line is activated, unless they are local.
    pub const ALTERNATES: u32 = 1 << 13;
    /// Stairs go on through floors of any tile.
    pub const IGNORES_TILES: u32 = 1 << 14;
    /// A teleport makes no sound, and keeps the momentum and the height above the floor.
    pub const SILENT: u32 = 1 << 15;
    /// A teleport to a line leads out of its back.
    pub const REVERSED: u32 = 1 << 16;
    /// One of its keys is enough.
    pub const ANY_KEY: u32 = 1 << 17;
    /// A card and a skull of one colour are different keys to it.
    pub const EXACT_KEYS: u32 = 1 << 18;
    /// As a second action, it is done only if the first did nothing.
    pub const OTHERWISE: u32 = 1 << 19;

    /// Whether it has any of some flags.
    #[inline]
    pub const fn has(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    /// Whether somebody with these keys can activate it.
    pub const fn is_unlocked_by(&self, keys: u8) -> bool {
        let missing = self.missing_keys(keys);
        missing == 0 || (self.has(Self::ANY_KEY) && missing != self.lock)
    }

    /// Those of its keys that are not among `keys`.
    pub const fn missing_keys(&self, keys: u8) -> u8 {
        self.lock & !if self.has(Self::EXACT_KEYS) { keys } else { key_colours(keys) }
    }

    /// Whether it is the ceiling that it moves or stops, and not the floor.
    pub fn moves_ceiling(&self) -> bool {
        matches!(self.deed, Deed::DOOR | Deed::CEILING)
            || (self.deed == Deed::STOP && self.direction > 0)
    }
}

/// A bit for each colour of which `keys` has one. The low three bits of `keys` are the keys of each
/// colour, which in a WAD are cards, and the next three are a WAD's skulls.
pub const fn key_colours(keys: u8) -> u8 {
    (keys | keys >> KEY_KINDS) & ((1 << KEY_KINDS) - 1)
}

/// What becomes of a sector's special, which is its damage and its flags, when it copies a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Change(pub u8);

impl Change {
    /// It is copied too.
    pub const COPIED: Self = Self(0);
    /// It stays.
    pub const KEPT: Self = Self(1);
    /// It is removed.
    pub const CLEARED: Self = Self(2);
}

/// What activates an [`Action`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Trigger(pub u8);

impl Trigger {
    /// Crossing its line. A teleport works only from the front.
    pub const WALK: Self = Self(0);
    /// Using its line from the front.
    pub const USE: Self = Self(1);
    /// Shooting its line.
    pub const SHOOT: Self = Self(2);
}

/// What an [`Action`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Deed(pub u8);

impl Deed {
    /// Moves the ceiling, with the sound of a door.
    pub const DOOR: Self = Self(0);
    /// Moves the floor.
    pub const FLOOR: Self = Self(1);
    /// Moves the ceiling.
    pub const CEILING: Self = Self(2);
    /// Raises the floor by the offset, the floor of the same tile behind one of its lines by twice
    /// that, and so on.
    pub const STAIRS: Self = Self(3);
    /// Lowers the floor, and raises the ring around it, to the floor beyond that ring.
    pub const DONUT: Self = Self(4);
    /// Halts a lift if its direction is down, a ceiling if it is up, and else whatever cycles.
    pub const STOP: Self = Self(5);
    /// Sets the light.
    pub const LIGHT: Self = Self(6);
    /// Makes the light flash.
    pub const STROBE: Self = Self(7);
    /// Takes whoever activated it to a [`TeleportDestination`].
    pub const TELEPORT: Self = Self(8);
    /// Completes the level.
    pub const EXIT: Self = Self(9);
    /// The same, for the secret level.
    pub const SECRET_EXIT: Self = Self(10);
    /// Moves the floor and the ceiling together.
    pub const ELEVATOR: Self = Self(11);
    /// Only copies a tile to the floor.
    pub const CHANGE: Self = Self(12);
    /// Takes whoever activated it to the same point of another line, whose index is the tag.
    pub const LINE_TELEPORT: Self = Self(13);
    /// Nothing but the [`LevelAction`](super::LevelAction)s of its line.
    pub const SWITCH: Self = Self(14);

    /// Whether it is a teleport of either kind.
    pub fn teleports(self) -> bool {
        matches!(self, Self::TELEPORT | Self::LINE_TELEPORT)
    }

    /// Whether it is an exit of either kind.
    pub fn exits(self) -> bool {
        matches!(self, Self::EXIT | Self::SECRET_EXIT)
    }
}

/// What an [`Action`]'s offset is measured from. Where there is no such neighbour, it is
/// [`Goal::HERE`], but for a few that Doom puts far off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Goal(pub u8);

impl Goal {
    /// Where the floor or the ceiling is now. For light it is zero.
    pub const HERE: Self = Self(0);
    /// The sector's own floor.
    pub const FLOOR: Self = Self(1);
    /// The lowest floor among the sector and its neighbours.
    pub const LOWEST_FLOOR: Self = Self(2);
    /// The highest floor among its neighbours. A floor that is there already gets no offset.
    pub const HIGHEST_FLOOR: Self = Self(3);
    /// The lowest of its neighbours' floors that are above its own.
    pub const NEXT_FLOOR_UP: Self = Self(4);
    /// The highest of those that are below its own.
    pub const NEXT_FLOOR_DOWN: Self = Self(5);
    /// The lowest ceiling among its neighbours. For a floor, its own counts too.
    pub const LOWEST_CEILING: Self = Self(6);
    /// The highest ceiling among its neighbours.
    pub const HIGHEST_CEILING: Self = Self(7);
    /// The least light among the sector and its neighbours.
    pub const DARKEST: Self = Self(8);
    /// The most light among its neighbours.
    pub const BRIGHTEST: Self = Self(9);
    /// The sector's own ceiling.
    pub const CEILING: Self = Self(10);
    /// The lowest of its neighbours' ceilings that are above its own.
    pub const NEXT_CEILING_UP: Self = Self(11);
    /// The highest of those that are below its own.
    pub const NEXT_CEILING_DOWN: Self = Self(12);
    /// The floor in front of the line.
    pub const FRONT_FLOOR: Self = Self(13);
    /// As far from where it is, in its direction, as the shortest texture around it is tall.
    pub const SHORTEST_TEXTURE: Self = Self(14);
}

/// Where a teleport leads.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct TeleportDestination {
    /// Where one arrives.
    pub position: Point,
    /// Which way one faces then.
    pub facing: Angle,
    /// The tag that leads here. If it is zero, that is the tag of the sector that it is in.
    pub tag: u16,
    /// A bit for each skill on which it is there, from the easiest.
    pub skills: u8,
    /// Zero.
    pub reserved: [u8; 3],
}

/// An [`Action`] that no line activates: a boss death, or a timer.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Event {
    /// It happens when the last [`Monster`](super::Monster) of this kind has died, or with
    /// [`NOTHING`](super::NOTHING) at its time.
    pub monster: u16,
    /// Seconds from the start of the level.
    pub seconds: u16,
    /// What happens.
    pub action: u16,
    /// The sectors that it happens to. With [`Action::LOCAL`], it is the index of one.
    pub tag: u16,
}

/// The two tiles that a switch goes between.
pub type Switch = [u16; 2];
