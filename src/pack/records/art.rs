//! The art section.

use bytemuck::{Pod, Zeroable};
use fixed::types::U0F16;

/// A run of frames: `steps` steps of `directions` frames each.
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
    /// Texels across the box that its frames were drawn in.
    pub width: u8,
    /// Texels down that box.
    pub height: u8,
    /// As a weapon in the hand, the texels that would span the height of the view.
    pub span: u16,
}

impl Look {
    /// The limit of [`Look::nearer`].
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
