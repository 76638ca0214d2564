//! What can happen in a sector map. A door, a lift and a crusher are all one thing: a floor or a
//! ceiling that goes to some height, and perhaps comes back.

use bytemuck::{Pod, Zeroable};

use crate::math::{Angle, Cells, Point};

/// A line special: what a line does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Action {
    /// Cells a tic. It is above zero and below one, if anything moves.
    pub speed: Cells,
    /// Units that are added to the goal. It is a light's level, and the rise of a stair.
    pub offset: i16,
    /// Tics at the goal, if it returns or cycles.
    pub wait: u16,
    /// Any of the constants of this type.
    pub flags: u16,
    /// What activates it.
    pub trigger: Trigger,
    /// What it does to each sector.
    pub deed: Deed,
    /// What its offset is measured from.
    pub goal: Goal,
    /// A bit for each key that it needs.
    pub lock: u8,
    /// Zero.
    pub reserved: u16,
}

impl Action {
    /// It can be activated more than once.
    pub const REPEATS: u16 = 1;
    /// It works on the sector behind its line, whatever the tag.
    pub const LOCAL: u16 = 1 << 1;
    /// Monsters activate it too.
    pub const MONSTERS: u16 = 1 << 2;
    /// The player does not.
    pub const NOT_PLAYER: u16 = 1 << 3;
    /// After its wait it goes back to where it began. A door goes down to its floor.
    pub const RETURNS: u16 = 1 << 4;
    /// It goes there and back until it is stopped. A floor goes back to the highest one around.
    pub const CYCLES: u16 = 1 << 5;
    /// It hurts whoever is in its way.
    pub const CRUSHES: u16 = 1 << 6;
    /// The floor takes the tile and the damage of the sector in front of the line.
    pub const COPIES_FRONT: u16 = 1 << 7;
    /// The floor takes those of a neighbour whose floor is at the goal.
    pub const COPIES_NEIGHBOUR: u16 = 1 << 8;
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
    /// Halts what cycles.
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
}

/// What an [`Action`]'s offset is measured from. Where there is no such neighbour, it is
/// [`Goal::HERE`].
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
    /// The highest floor among its neighbours.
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
