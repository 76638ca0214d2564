//! The art section.

use core::array::from_fn;

use bytemuck::{Pod, Zeroable};
use fixed::types::U0F16;

use super::{TEXTURE_SIZE, Texture};

/// A column of a wall's texture, folded at the horizon. From its ends inward, each pair is a texel
/// above and its mirror image below, so that one load serves two rows.
pub type Folded = [[u8; 2]; TEXTURE_SIZE / 2];

/// A texture for the walls and doors of a grid, column by column from the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct WallTexture(pub [Folded; TEXTURE_SIZE]);

impl WallTexture {
    /// The same picture as a plain texture.
    pub fn fold(texture: &Texture) -> Self {
        Self(texture.map(|column| from_fn(|row| [column[row], column[TEXTURE_SIZE - 1 - row]])))
    }

    /// The texel in a column from the left and a row from the top.
    pub fn texel(&self, column: usize, row: usize) -> u8 {
        let mirrored = TEXTURE_SIZE - 1 - row;
        self.0[column][row.min(mirrored)][usize::from(row > mirrored)]
    }

    /// The plain texture again.
    pub fn unfold(&self) -> Texture {
        from_fn(|column| from_fn(|row| self.texel(column, row)))
    }
}

/// A run of frames: `steps` steps of `directions` frames each.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Animation {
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
    /// Texels across the box that its frames were drawn in.
    pub width: u8,
    /// Texels down that box.
    pub height: u8,
    /// As a weapon in the hand, the texels that would span the height of the view.
    pub span: u16,
    /// The corner of texels in that box at which a thing's feet are, in a sector map: a column, and
    /// a row. In the hand, that column is in the middle of the view.
    pub anchor: [i16; 2],
    /// Any of [`Animation::GLOWS`] and [`Animation::SHADOWY`].
    pub flags: u16,
}

impl Animation {
    /// In a sector map, it is always in full light.
    pub const GLOWS: u16 = 1;
    /// In a sector map, it only darkens what is behind it, by [`Animation::SHADOW`].
    pub const SHADOWY: u16 = 2;
    /// The shade table of a shadowy animation.
    pub const SHADOW: usize = 12;
    /// The limit of [`Animation::nearer`].
    pub const MAX_NEARER: U0F16 = U0F16::lit("0.25");
}

/// The opaque part of a picture. In the level, 64×64 texels are one cell wide and tall.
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

/// A picture for the walls, floors or sky of a sector map. One for floors is 64×64.
///
/// Its texels are column by column from the left, each from the top, and step after step.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Tile {
    /// Where its texels begin. After the last tile's come [`Tile::PADDING`] more.
    pub offset: u32,
    /// Texels across, from 1.
    pub width: u16,
    /// Texels down, from 1.
    pub height: u16,
    /// Pictures that it goes round, from 1.
    pub steps: u16,
    /// The colour that is not drawn, where it is a masked wall. Above 255 there is none.
    pub clear: u16,
}

impl Tile {
    /// With this, a whole floor's worth of texels can be taken from anywhere in any tile.
    pub const PADDING: usize = size_of::<Texture>();
    /// Tics for which each step shows.
    pub const STEP_TICS: u32 = 16;
}
