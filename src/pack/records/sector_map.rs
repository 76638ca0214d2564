//! The shape of a sector map: its sectors, its lines and its BSP tree.
//!
//! Lengths are in cells here too. A WAD's unit, and a texel, is a 64th of a cell, so the WAD's
//! point (X, Y) is (X / 64, −Y / 64). Heights grow upward.

use bytemuck::{Pod, Zeroable};
use fixed::types::I2F30;

use super::NOTHING;
use crate::math::{Cells, Point};

/// A texel of a wall or a sprite, which is a WAD's unit of length.
pub const UNIT: Cells = Cells::lit("0.015625");
/// No coordinate or height is further from zero than this: 32,767 units.
pub const FARTHEST: Cells = Cells::lit("511.984375");
/// The most sectors, and the most lines, in a map.
pub const MAX_LINES: usize = NOTHING as usize;
/// In place of the tile of a floor or a ceiling: it is open to the sky.
pub const SKY: u16 = NOTHING - 1;

/// What holds for all of a sector map.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct MapHeader {
    /// The column and row of the blockmap's north-west block. A block is one cell, and every line
    /// is within the blocks.
    pub first_block: [i16; 2],
    /// Blocks from west to east, and from north to south.
    pub blocks: [u16; 2],
    /// From the player's feet to the eye.
    pub eye_height: Cells,
    /// The sky's [`Tile`](super::Tile).
    pub sky: u16,
    /// What is this many cells away is one shade lighter, and at half of that two. A WAD has 20.
    pub distance_lighting: u8,
    /// 1 if columns, walls and sprites are sampled at a pixel's centre, and 0 at its top left.
    pub centred: u8,
    /// Any of the constants of this type. A level of our own that has nothing of Boom's has none.
    pub flags: u32,
}

impl MapHeader {
    /// It is a WAD's map. Gravity, blasts, the use key and the timing of movers are Doom's.
    pub const DOOM: u32 = 1;
    /// It uses something of Boom's. Where Boom differs from Doom, it follows Boom.
    pub const BOOM: u32 = 1 << 1;
    /// A sector's floor and its ceiling can both be moving.
    pub const TWO_MOVERS: u32 = 1 << 2;
}

/// An area with one floor, one ceiling and one light.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Sector {
    /// The height of its floor.
    pub floor: Cells,
    /// The height of its ceiling, which may be below the floor.
    pub ceiling: Cells,
    /// Where the list of its lines ends among the borders. It begins where the last sector's ends.
    pub borders_end: u32,
    /// The floor's [`Tile`](super::Tile), or [`SKY`].
    pub floor_tile: u16,
    /// The same for the ceiling.
    pub ceiling_tile: u16,
    /// What lines know it by, unless it is zero.
    pub tag: u16,
    /// From 0 for dark to 255.
    pub light: u8,
    /// How its light changes.
    pub light_effect: LightEffect,
    /// Health that standing on its floor takes, about once a second.
    pub damage: u8,
    /// Any of the constants of this type.
    pub flags: u8,
    /// Its [`SectorProperties`](super::SectorProperties), or [`NOTHING`].
    pub properties: u16,
}

impl Sector {
    /// Stepping on it counts as finding a secret.
    pub const SECRET: u8 = 1;
    /// Its damage does not kill, but completes the level when the player is nearly dead.
    pub const ENDS_LEVEL: u8 = 2;
    /// That leads to the secret level.
    pub const SECRET_EXIT: u8 = 1 << 2;
    /// Its floor kills the player at once. If it has damage too, a suit or a shield prevents that.
    pub const KILLS_PLAYER: u8 = 1 << 3;
    /// Its floor kills monsters.
    pub const KILLS_MONSTERS: u8 = 1 << 4;
    /// The friction among its properties is switched on.
    pub const FRICTION: u8 = 1 << 5;
    /// So are its wind, its current and its [`PointPusher`](super::PointPusher).
    pub const PUSHES: u8 = 1 << 6;
}

/// A way for a sector's light to go between its own and that of its darkest neighbour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct LightEffect(pub u8);

impl LightEffect {
    /// It does not.
    pub const STEADY: Self = Self(0);
    /// It goes out for a moment now and then.
    pub const FAULTY: Self = Self(1);
    /// It flashes about twice a second.
    pub const FAST: Self = Self(2);
    /// It flashes about once a second.
    pub const SLOW: Self = Self(3);
    /// As [`LightEffect::FAST`], in step with all others.
    pub const FAST_IN_STEP: Self = Self(4);
    /// As [`LightEffect::SLOW`], in step with all others.
    pub const SLOW_IN_STEP: Self = Self(5);
    /// It swells and fades.
    pub const GLOW: Self = Self(6);
    /// It wavers like a fire.
    pub const FIRE: Self = Self(7);
}

/// What is seen of a [`Line`] from one side. Each tile may be [`NOTHING`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Side {
    /// The sector on this side, or [`NOTHING`] for the back of a solid wall.
    pub sector: u16,
    /// From this sector's ceiling down to the other's.
    pub upper: u16,
    /// A solid wall, or a masked one across an opening.
    pub middle: u16,
    /// From the other sector's floor down to this one's.
    pub lower: u16,
    /// Texels that are skipped at the left, and at the top.
    pub offset: [i16; 2],
}

impl Side {
    /// The back of a solid wall.
    pub const NONE: Self =
        Self { sector: NOTHING, upper: NOTHING, middle: NOTHING, lower: NOTHING, offset: [0; 2] };
}

/// A wall, or an edge between two sectors. Its ends differ.
///
/// ```text
///            back
///   start ●━━━━━━━━━▶ end      With north at the top, its front is on the right hand.
///            front             Seen from the front, its start is on the left.
/// ```
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Line {
    /// Where it begins.
    pub start: Point,
    /// Where it ends.
    pub end: Point,
    /// From start to end, east and south, of length one.
    pub direction: [I2F30; 2],
    /// Its front, which always has a sector, and its back.
    pub sides: [Side; 2],
    /// Any of the constants of this type.
    pub flags: u16,
    /// Its [`Action`](super::Action), or [`NOTHING`].
    pub action: u16,
    /// The sectors that the action works on.
    pub tag: u16,
    /// The [`Scroller`](super::Scroller) of its front, or [`NOTHING`].
    pub scroller: u16,
}

impl Line {
    /// Nobody walks through it.
    pub const BLOCKS: u16 = 1;
    /// No monster does.
    pub const BLOCKS_MONSTERS: u16 = 1 << 1;
    /// Its upper tile hangs from the higher ceiling, and does not stand on the lower.
    pub const UPPER_UNPEGGED: u16 = 1 << 2;
    /// Its middle tile stands on the floor, and its lower tile hangs from the ceiling.
    pub const LOWER_UNPEGGED: u16 = 1 << 3;
    /// The automap shows it as a plain wall, and monsters do not open it.
    pub const SECRET: u16 = 1 << 4;
    /// It muffles noise as a shut door does.
    pub const MUFFLES: u16 = 1 << 5;
    /// The automap never shows it.
    pub const UNMAPPED: u16 = 1 << 6;
    /// The automap shows it from the start.
    pub const MAPPED: u16 = 1 << 7;
    /// Its front moves leftward by a texel in two tics.
    pub const SCROLLS_LEFT: u16 = 1 << 8;
    /// The same, rightward.
    pub const SCROLLS_RIGHT: u16 = 1 << 9;
    /// It has a special of some kind, which the use key does not reach past until it is spent.
    pub const STOPS_USE: u16 = 1 << 10;
    /// The use key goes on to the next line, whatever its special.
    pub const PASSES_USE: u16 = 1 << 11;
    /// The player does not walk through it, and nor does a doll.
    pub const BLOCKS_PLAYER: u16 = 1 << 12;
    /// No monster does, unless it flies.
    pub const BLOCKS_WALKERS: u16 = 1 << 13;
}

/// The part of one side of a line that is in one [`Subsector`]. Seen from that side, it starts on
/// the left. Its ends say only which columns it covers: all else is measured on the line itself, so
/// the rounding of a cut cannot bend a wall.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Seg {
    /// Its left end.
    pub start: Point,
    /// Its right end.
    pub end: Point,
    /// Its [`Line`].
    pub line: u16,
    /// 0 for the line's front, and 1 for its back, which must have a sector.
    pub side: u16,
}

/// A convex piece of the map: none of its segs can hide another.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Subsector {
    /// Where its segs end. They begin where the last subsector's end.
    pub segs_end: u32,
    /// The [`Sector`] that a point in it is in.
    pub sector: u16,
    /// Zero.
    pub reserved: u16,
}

/// A [`Node`] or a [`Subsector`], by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Branch(u32);

impl Branch {
    const SUBSECTOR: u32 = 1 << 31;

    /// The node at `index`.
    pub const fn of_node(index: usize) -> Self {
        Self(index as u32)
    }

    /// The subsector at `index`.
    pub const fn of_subsector(index: usize) -> Self {
        Self(index as u32 | Self::SUBSECTOR)
    }

    /// Its index, if it is a node.
    #[inline]
    pub const fn node(self) -> Option<usize> {
        if self.0 & Self::SUBSECTOR == 0 { Some(self.0 as usize) } else { None }
    }

    /// Its index among the nodes or the subsectors.
    #[inline]
    pub const fn index(self) -> usize {
        (self.0 & !Self::SUBSECTOR) as usize
    }
}

/// A node of the BSP tree. Nodes come after their children, so the last is the root. A map with no
/// node has one subsector.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Node {
    /// A point on the partition.
    pub start: Point,
    /// Another. The front is on the right hand, as with a [`Line`].
    pub end: Point,
    /// For each child, the west, east, north and south of its segs, in whole units, rounded
    /// outward.
    pub bounds: [[i16; 4]; 2],
    /// What is in front, and what is behind.
    pub children: [Branch; 2],
    /// The node that has it as a child. The root's is its own index.
    pub parent: u32,
    /// Nodes on the longest way from it to a subsector, with itself.
    pub height: u32,
}
