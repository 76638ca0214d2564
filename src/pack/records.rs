//! The records of a pack, as they lie in its bytes: little-endian, and aligned to four bytes.

use bytemuck::{Pod, Zeroable};
use fixed::types::{U0F16, U1F15, U8F8};

use crate::math::{Angle, Cells, Point};

/// Texels along each side of a texture or of a sprite's frame.
pub const TEXTURE_SIZE: usize = 64;

/// Squares of light along each side of a cell.
pub const LIGHT_SQUARES: usize = 4;

/// The most cells along a side of a grid.
pub const MAX_SIDE: usize = 256;

/// A texture, column by column from the left, each from the top.
pub type Texture = [[u8; TEXTURE_SIZE]; TEXTURE_SIZE];

/// How dark a place is, in eighths of a shade table: 0 is full light.
pub type Darkness = u8;

/// The darkness of a cell's squares, row by row from the north-west.
pub type LightPatch = [Darkness; LIGHT_SQUARES * LIGHT_SQUARES];

/// The start of a pack.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Header {
    /// Always [`Header::MAGIC`].
    pub magic: [u8; 8],
    /// The version of the format.
    pub version: u32,
}

impl Header {
    /// The first bytes of every pack.
    pub const MAGIC: [u8; 8] = *b"MODE13PK";
    /// The version that this engine writes and reads.
    pub const VERSION: u32 = 1;
}

/// The size of a grid level, and what holds for all of it.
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
    /// Surfaces are stored in rows of `1 << surface_shift()`, so that finding one takes no multiply.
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
    pub faces_east: u16,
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
    /// Its [`Look`].
    pub look: u16,
    /// The easiest skill on which it appears, from 1.
    pub skill: u8,
    /// Not zero for a monster.
    pub monster: u8,
    /// Not zero if it stops bodies.
    pub solid: u8,
    /// Zero.
    pub reserved: u8,
}

/// The floor, ceiling and light of a cell in a lit level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Surface {
    /// The floor's texture. Its columns run north to south.
    pub floor: u8,
    /// The ceiling's texture.
    pub ceiling: u8,
    /// The cell's [`LightPatch`]. Zero is for cells that are always solid, and have no light.
    pub light: u16,
}

/// How the level is seen and walked.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Rules {
    /// How far the eye is behind the player's centre. Less than `radius`.
    pub eye_setback: Cells,
    /// Half the side of the player's square.
    pub radius: Cells,
    /// The angle from the middle of the view to its side.
    pub half_view: Angle,
    /// The height of a square on screen over its width, both in pixels: 0.5 to 1.25.
    pub aspect: U1F15,
    /// The [`Darkness`] that each cell of depth adds.
    pub fade: U8F8,
    /// The darkness added to walls that look east or west, which sets corners off.
    pub side_darkness: Darkness,
    /// Zero.
    pub reserved: u8,
}

/// A looping run of frames: `steps` steps of `directions` frames each.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Look {
    /// The first [`Frame`].
    pub first_frame: u16,
    /// 1, or 8 for something seen from its front, front left, left and so on round.
    pub directions: u16,
    /// Steps in the loop.
    pub steps: u16,
    /// Tics for which each step shows.
    pub tics_per_step: u16,
    /// It is drawn as if it were this many cells nearer, as some projections have it.
    pub nearer: U0F16,
}

impl Look {
    /// The limit of [`Look::nearer`].
    pub const MAX_NEARER: U0F16 = U0F16::lit("0.25");
}

/// A sprite's picture: the opaque part of a square of 64×64 texels, one cell wide and tall.
///
/// At `offset` in the posts are `right − left + 1` two-byte offsets, from that same place, to each
/// column and to the end of the last. A column is a series of posts: a byte for the top row, a
/// byte for the length, and that many texels.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Frame {
    /// Where its bytes begin in the posts.
    pub offset: u32,
    /// The first column that is not empty.
    pub left: u8,
    /// The column after the last.
    pub right: u8,
    /// The first row that is not empty.
    pub top: u8,
    /// The row after the last.
    pub bottom: u8,
}

/// The palette's nearest colours for text and panels.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Inks {
    /// Plain text.
    pub text: u8,
    /// Text that stands out.
    pub accent: u8,
    /// Text that warns.
    pub warning: u8,
    /// The shadow of text.
    pub shadow: u8,
    /// Panels, and the surround of a small view.
    pub panel: u8,
    /// Their lit edges.
    pub edge: u8,
}
