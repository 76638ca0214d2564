//! Drawsegs: the segs of a strip that may hide a sprite or that have a masked midtexture, nearest
//! first, each with the clip ranges that it left. The masked pass clips against them.
//!
//! Doom drops walls when its `drawsegs` array is full. Here the array holds one page of the list at
//! a time, and the tree is traversed again for another page, so nothing is left out.

use bytemuck::{Pod, Zeroable};

use super::clip::ClipRanges;
use super::texture_mapping::WallColumns;
use super::view_transform::ViewTransform;
use crate::pack::records::{Line, Seg};
use crate::render::runs::ColumnMask;

/// A seg that was drawn in some columns of a strip.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Drawseg {
    /// The depths of its line's nearer and further ends.
    pub depths: [i32; 2],
    pub columns: ColumnMask,
    /// The columns that it closed: nothing shows beyond it there.
    pub closed: ColumnMask,
    /// The columns in which its masked midtexture has yet to be drawn.
    pub unpainted: ColumnMask,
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
        let start = transform.depth_of(line.start);
        let end = transform.depth_of(line.end);
        Self {
            depths: [start.min(end), start.max(end)],
            columns,
            closed,
            unpainted: if flags & Self::MASKED == 0 { 0 } else { columns },
            line: seg.line,
            is_back: seg.side as u8,
            flags,
        }
    }
}

/// A drawseg, and the clip ranges just after it was drawn. Those are kept only if it has flags and
/// leaves a column open.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ClippedDrawseg {
    pub drawseg: Drawseg,
    pub clip: ClipRanges,
}

/// What a drawseg does to one end of a sprite, in its first column.
#[derive(Clone, Copy)]
pub(super) struct Silhouette {
    /// It hides any sprite that is deeper than this.
    pub depth: i32,
    pub row: u8,
}

/// The drawsegs of one traversal.
pub(super) struct DrawsegList<'p> {
    /// The part of the list that is in memory. It has room for at least one.
    page: &'p mut [ClippedDrawseg],
    /// The index, in the whole list, of the page's first drawseg.
    pub first: usize,
    /// The length of the whole list.
    pub count: usize,
    pub has_masked: bool,
    /// Any sprite that is deeper is hidden.
    pub deepest: i32,
    /// Of the drawsegs before the page, the last that clips tops and the last that clips bottoms.
    pub before_page: [Option<Silhouette>; 2],
}

/// The list, and the memory for a traversal that fills it.
pub(super) struct Drawsegs<'p> {
    pub list: DrawsegList<'p>,
    pub node_stack: &'p mut [u32],
    /// It is empty between uses.
    pub covered: &'p mut WallColumns,
}

impl<'p> DrawsegList<'p> {
    #[inline(always)]
    pub fn new(page: &'p mut [ClippedDrawseg]) -> Self {
        Self { page, first: 0, count: 0, has_masked: false, deepest: 0, before_page: [None; 2] }
    }

    /// Empties it, for a new traversal.
    #[inline(always)]
    pub fn clear(&mut self) {
        *self = Self { first: self.first, ..Self::new(core::mem::take(&mut self.page)) };
    }

    /// How many drawsegs a page holds.
    pub fn page_size(&self) -> usize {
        self.page.len()
    }

    /// Whether one page holds the whole list.
    #[inline(always)]
    pub fn fits(&self) -> bool {
        self.count <= self.page.len()
    }

    /// The drawsegs that are in the page now.
    #[inline(always)]
    pub fn held(&mut self) -> &mut [ClippedDrawseg] {
        let count = self.page.len().min(self.count - self.first);
        &mut self.page[..count]
    }

    /// Appends a drawseg, and stores it if it falls in the page.
    #[inline(always)]
    pub fn push(&mut self, drawseg: Drawseg, clip: &ClipRanges) {
        if let Some(entry) = self.page.get_mut(self.count.wrapping_sub(self.first)) {
            entry.drawseg = drawseg;
            if drawseg.flags != 0 && drawseg.closed != drawseg.columns {
                entry.clip = *clip;
            }
        } else if self.count < self.first {
            self.pass_over(&drawseg, clip);
        }
        self.count += 1;
        self.has_masked |= drawseg.flags & Drawseg::MASKED != 0;
        if drawseg.closed != 0 {
            self.deepest = self.deepest.max(drawseg.depths[1]);
        }
    }

    #[cold]
    fn pass_over(&mut self, drawseg: &Drawseg, clip: &ClipRanges) {
        let column = drawseg.columns.trailing_zeros() as usize;
        let depth = drawseg.depths[1];
        if drawseg.flags & Drawseg::CLIPS_TOP != 0 {
            self.before_page[0] = Some(Silhouette { depth, row: clip.tops[column] });
        }
        if drawseg.flags & Drawseg::CLIPS_BOTTOM != 0 {
            self.before_page[1] = Some(Silhouette { depth, row: clip.bottoms[column] });
        }
    }

    /// Records that no wall closed some column, so that a sprite may show at any depth.
    pub fn note_open_column(&mut self) {
        self.deepest = i32::MAX;
    }
}
