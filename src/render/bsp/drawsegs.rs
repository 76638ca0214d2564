//! Drawsegs: the segs of a strip that may hide a sprite or that have a masked midtexture, nearest
//! first, each with the clip ranges that it left. The masked pass clips against them.
//!
//! Doom drops walls when its `drawsegs` array is full. Here the array holds one page of the list at
//! a time, and the tree is traversed again for another page. That is slow, but nothing is left out.

use bytemuck::{Pod, Zeroable};

use super::clip::ClipRanges;
use super::view_transform::ViewTransform;
use super::vissprites::coarse;
use crate::render::runs::ColumnMask;

use crate::pack::records::{Line, Seg};

/// A seg that was drawn in some columns of a strip.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Drawseg {
    /// The [`coarse`] depths of its line's nearer and further ends.
    pub depths: [i32; 2],
    pub columns: ColumnMask,
    /// The columns that it closed: nothing shows beyond it there.
    pub closed: ColumnMask,
    pub line: u16,
    pub is_back: u8,
    pub flags: u8,
}

impl Drawseg {
    /// It has a masked midtexture.
    pub const MASKED: u8 = 1;
    /// It clips the tops of sprites behind it, like Doom's `SIL_TOP`.
    pub const CLIPS_TOP: u8 = 2;
    /// It clips their bottoms, like `SIL_BOTTOM`.
    pub const CLIPS_BOTTOM: u8 = 4;

    #[inline(always)]
    pub fn new(
        transform: &ViewTransform,
        seg: &Seg,
        line: &Line,
        [columns, closed]: [ColumnMask; 2],
        flags: u8,
    ) -> Self {
        let (start, end) =
            (coarse(transform.depth_of(line.start)), coarse(transform.depth_of(line.end)));
        let depths = [start.min(end), start.max(end)];
        Self { depths, columns, closed, line: seg.line, is_back: seg.side as u8, flags }
    }
}

/// A drawseg, and the clip ranges just after it was drawn.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ClippedDrawseg {
    pub drawseg: Drawseg,
    pub clip: ClipRanges,
}

/// Totals for all the drawsegs of a traversal, including those outside the page.
#[derive(Clone, Copy, Default)]
pub(super) struct DrawsegSummary {
    pub count: usize,
    pub has_masked: bool,
    /// Any sprite that is deeper is hidden.
    pub deepest: i32,
}

pub(super) struct Drawsegs<'p> {
    /// The part of the list that is in memory. It has room for at least one.
    pub page: &'p mut [ClippedDrawseg],
    /// The index, in the whole list, of the page's first drawseg.
    pub first: usize,
    pub summary: DrawsegSummary,
    /// Memory for the traversal that fills the page.
    pub node_stack: &'p mut [u32],
}

/// Appends to the list during a traversal, and stores only what falls in the page.
pub(super) struct DrawsegWriter<'l> {
    page: &'l mut [ClippedDrawseg],
    first: usize,
    summary: &'l mut DrawsegSummary,
}

impl Drawsegs<'_> {
    /// Empties the list. Returns the node stack and the writer for a new traversal.
    #[inline(always)]
    pub fn begin(&mut self) -> (&mut [u32], DrawsegWriter<'_>) {
        self.summary = DrawsegSummary::default();
        (
            self.node_stack,
            DrawsegWriter { page: self.page, first: self.first, summary: &mut self.summary },
        )
    }

    /// The drawsegs that are in the page now.
    pub fn held(&self) -> &[ClippedDrawseg] {
        &self.page[..self.page.len().min(self.summary.count - self.first)]
    }
}

impl DrawsegWriter<'_> {
    #[inline(always)]
    pub fn push(&mut self, drawseg: Drawseg, clip: &ClipRanges) {
        if let Some(entry) = self.page.get_mut(self.summary.count.wrapping_sub(self.first)) {
            *entry = ClippedDrawseg { drawseg, clip: *clip };
        }
        self.summary.count += 1;
        self.summary.has_masked |= drawseg.flags & Drawseg::MASKED != 0;
        if drawseg.closed != 0 {
            self.summary.deepest = self.summary.deepest.max(drawseg.depths[1]);
        }
    }

    /// Records that no wall closed some column, so that a sprite may show at any depth.
    pub fn note_open_column(&mut self) {
        self.summary.deepest = i32::MAX;
    }
}
