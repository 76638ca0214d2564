//! The level section.

use bytemuck::{Pod, Zeroable};

use super::Darkness;
use crate::math::{Angle, Point};

/// The level's texts begin with these three. Hints and the names of items follow.
pub const NAME_TEXT: u16 = 0;
/// What is told before the level.
pub const INTRO_TEXT: u16 = 1;
/// What is told after it, if it is the last.
pub const ENDING_TEXT: u16 = 2;
/// A text that begins with this is the level's title, which is shown in place of its name. Saves still
/// know the level by its name. The font lacks this letter, so no other text has it.
pub const TITLE_MARK: &str = "§";

/// The size of a grid level, and what holds for all of it. A sector map has only the start.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Layout {
    /// Where the player begins.
    pub start: Point,
    /// Which way the player faces at first.
    pub facing: Angle,
    /// Cells from west to east.
    pub width: u16,
    /// Cells from north to south.
    pub height: u16,
    /// The kind of wall that is seen beyond an open border.
    pub edge_wall: u16,
    /// The ceiling's colour where it has no texture.
    pub ceiling_colour: u8,
    /// The floor's colour where it has no texture.
    pub floor_colour: u8,
    /// The darkness of those two colours in a lit level.
    pub flat_darkness: Darkness,
    /// Zero.
    pub reserved: u8,
}

impl Layout {
    /// Surfaces are stored in rows of `1 << surface_shift()`, so that finding one takes no
    /// multiply.
    pub fn surface_shift(&self) -> u32 {
        u32::from(self.width).next_power_of_two().trailing_zeros()
    }
}

/// What fills a cell. The top two bits are its kind, and the rest an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Cell(u16);

/// A [`Cell`], unpacked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// Nothing.
    Open,
    /// A thing that stops bodies but not rays.
    Prop,
    /// A wall of this kind.
    Wall(u16),
    /// This door.
    Door(u16),
    /// Part of this pushwall, on the move.
    Sliding(u16),
}

impl Cell {
    /// The most kinds of wall, doors or pushwalls in a level.
    pub const MAX_INDEXES: usize = 1 << 14;

    /// Packs `content`, whose index must be below [`Cell::MAX_INDEXES`].
    pub const fn new(content: Content) -> Self {
        Self(match content {
            Content::Open => 0,
            Content::Prop => 1,
            Content::Wall(kind) => 1 << 14 | kind,
            Content::Door(door) => 2 << 14 | door,
            Content::Sliding(pushwall) => 3 << 14 | pushwall,
        })
    }

    /// What the cell holds.
    #[inline]
    pub const fn content(self) -> Content {
        let index = self.0 % Self::MAX_INDEXES as u16;
        match self.0 >> 14 {
            0 if index == 0 => Content::Open,
            0 => Content::Prop,
            1 => Content::Wall(index),
            2 => Content::Door(index),
            _ => Content::Sliding(index),
        }
    }

    /// Whether a ray crosses the cell without a second look.
    #[inline]
    pub const fn is_clear(self) -> bool {
        self.0 < 1 << 14
    }
}

/// The textures of a kind of wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct WallKind {
    /// On the faces that look north and south.
    pub north_south: u16,
    /// On the faces that look east and west.
    pub east_west: u16,
}

/// A door: a thin leaf across the middle of its cell, which slides east or south.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Door {
    /// The column of its cell.
    pub column: u8,
    /// The row of its cell.
    pub row: u8,
    /// Not zero if one walks through it eastward or westward.
    pub faces_east: u8,
    /// A bit for each key that it needs, or [`REMOTE_LOCK`](super::REMOTE_LOCK).
    pub lock: u8,
    /// The leaf's texture.
    pub texture: u16,
    /// The kind of wall that is shown on walls seen from within the door's cell.
    pub jamb: u16,
}

/// A wall cell that slides away when it is pushed.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Pushwall {
    /// The column of its cell.
    pub column: u8,
    /// The row of its cell.
    pub row: u8,
}

/// Something that stands in the level and is drawn as a sprite.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Thing {
    /// Where it stands.
    pub position: Point,
    /// Which way it faces.
    pub facing: Angle,
    /// Its [`Animation`](super::Animation).
    pub animation: u16,
    /// A bit for each skill on which it appears, from the easiest.
    pub skills: u8,
    /// What it is to the game.
    pub role: Role,
    /// Its [`Item`](super::Item) or [`Monster`](super::Monster), or a prop's radius in units.
    pub kind: u8,
    /// Any of the constants of this type.
    pub flags: u8,
}

impl Thing {
    /// A monster that walks until it has reason not to.
    pub const PATROLS: u8 = 1;
    /// A monster that lies in wait, and heeds no noise until it has seen the player.
    pub const DEAF: u8 = 2;
    /// In a sector map, its anchor is at the ceiling.
    pub const HANGS: u8 = 4;
}

/// What a [`Thing`] is to the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Role(pub u8);

impl Role {
    /// It is only seen.
    pub const DECOR: Self = Self(0);
    /// It stops bodies.
    pub const PROP: Self = Self(1);
    /// It can be picked up.
    pub const ITEM: Self = Self(2);
    /// It sees, hears and fights.
    pub const MONSTER: Self = Self(3);
    /// A monster's [`Missile`](super::Missile). No level begins with one.
    pub const THREAT: Self = Self(4);
    /// The player's.
    pub const SHOT: Self = Self(5);
}

/// An unseen meaning that a cell has. A sector map has only arrows, at nodes of its navigation grid
/// whose columns and rows wrap round.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Marker {
    /// The column of its cell.
    pub column: u8,
    /// The row of its cell.
    pub row: u8,
    /// One of the constants of this type.
    pub kind: u16,
    /// As its kind says.
    pub value: u16,
}

impl Marker {
    /// Turns patrols to the [`Angle`] of its value.
    pub const ARROW: u16 = 0;
    /// A wall that ends the level when it is worked, and becomes the kind of wall of its value.
    pub const LEVER: u16 = 1;
    /// Ends the level when it is stepped on.
    pub const GOAL: u16 = 2;
    /// A lever that is here, or is worked from here, leads to the secret level.
    pub const SECRET_LIFT: u16 = 3;
    /// Shows the text of its value, the first time that it is stepped on.
    pub const HINT: u16 = 4;
    /// Bodies pass through the wall, door or prop in the cell, though it is drawn and stops sight
    /// and shots as usual. Its value has a bit for each skill on which that is so, from the easiest.
    pub const PASSABLE: u16 = 5;
}

/// The floor, ceiling and light of a cell in a lit level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Surface {
    /// The floor's texture. Its columns run north to south.
    pub floor: u8,
    /// The ceiling's texture.
    pub ceiling: u8,
    /// The index of the cell's patch of light. Zero is for cells that are always solid. After the
    /// level's own patches come those that its [`Devices`](crate::pack::Devices) change.
    pub light: u16,
}
