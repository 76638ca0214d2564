//! The pieces of wall in a strip that may hide a sprite, or that have a masked wall, nearest first.
//!
//! There may be more than there is room for. The list then holds one page of them at a time, and the
//! tree is walked again for another. That is slow, but nothing is ever left out.

use bytemuck::{Pod, Zeroable};

use super::lens::Lens;
use super::sightings::coarse;
use super::walk::Columns;
use crate::draw::strip::STRIP_WIDTH;
use crate::pack::records::{Line, Seg};

/// A row for each column.
pub(super) type Cut = [u8; STRIP_WIDTH];
/// The first rows that are open, and the rows after the last.
pub(super) type Windows = [Cut; 2];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Piece {
    /// The [`coarse`] depths of its line's nearer and further ends.
    pub depths: [i32; 2],
    pub columns: Columns,
    /// Those of them in which nothing shows beyond it.
    pub closed: Columns,
    pub line: u16,
    pub is_back: u8,
    pub flags: u8,
}

impl Piece {
    pub const MASKED: u8 = 1;
    pub const LIMITS_TOP: u8 = 2;
    pub const LIMITS_BOTTOM: u8 = 4;

    #[inline(always)]
    pub fn new(
        lens: &Lens,
        seg: &Seg,
        line: &Line,
        [columns, closed]: [Columns; 2],
        flags: u8,
    ) -> Self {
        let (start, end) = (coarse(lens.depth_of(line.start)), coarse(lens.depth_of(line.end)));
        let depths = [start.min(end), start.max(end)];
        Self { depths, columns, closed, line: seg.line, is_back: seg.side as u8, flags }
    }
}

/// A piece, and the windows that it left.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Entry {
    pub piece: Piece,
    pub windows: Windows,
}

/// What a walk found, whether or not there was room for it.
#[derive(Clone, Copy, Default)]
pub(super) struct Summary {
    pub count: usize,
    pub has_masked: bool,
    /// Any sprite that is deeper is hidden.
    pub deepest: i32,
}

pub(super) struct Pieces<'p> {
    /// At least one.
    pub page: &'p mut [Entry],
    /// The number of the page's first piece.
    pub first: usize,
    pub summary: Summary,
    /// The walk's own scratch.
    pub waiting: &'p mut [u32],
}

/// The list, while a walk fills it.
pub(super) struct Listing<'l> {
    page: &'l mut [Entry],
    first: usize,
    summary: &'l mut Summary,
}

impl Pieces<'_> {
    #[inline(always)]
    pub fn begin(&mut self) -> (&mut [u32], Listing<'_>) {
        self.summary = Summary::default();
        (self.waiting, Listing { page: self.page, first: self.first, summary: &mut self.summary })
    }

    /// Those that the page holds now.
    pub fn held(&self) -> &[Entry] {
        &self.page[..self.page.len().min(self.summary.count - self.first)]
    }
}

impl Listing<'_> {
    #[inline(always)]
    pub fn push(&mut self, piece: Piece, windows: &Windows) {
        if let Some(entry) = self.page.get_mut(self.summary.count.wrapping_sub(self.first)) {
            *entry = Entry { piece, windows: *windows };
        }
        self.summary.count += 1;
        self.summary.has_masked |= piece.flags & Piece::MASKED != 0;
        if piece.closed != 0 {
            self.summary.deepest = self.summary.deepest.max(piece.depths[1]);
        }
    }

    /// Some column has no wall at all.
    pub fn see_forever(&mut self) {
        self.summary.deepest = i32::MAX;
    }
}
