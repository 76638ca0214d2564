//! The masked pass for one column that has more drawsegs than a page holds.
//!
//! Loading a page takes a traversal, so it must not be done for each sprite. Along one ray the
//! drawsegs are in order of depth, and the sprites come from back to front. So the drawsegs behind
//! a sprite are finished with, and the page moves only toward the eye:
//!
//! ```text
//!            before the page       the page        dropped
//!   eye ▶   │    │  │     │   [ │   │  │  │ ]  ☺  ┊   ┊    ┊
//!                                         ↑ the last that remains
//! ```
//!
//! A sprite is clipped by the furthest drawsegs that hide it. If those are before the page, the
//! list has kept their rows.

use super::clip::ClipRanges;
use super::drawsegs::{ClippedDrawseg, Drawseg};
use super::masked::MaskedPass;
use super::vissprites::Vissprite;
use crate::probe::{Probe, Work};
use crate::render::runs::ColumnMask;

impl MaskedPass<'_, '_, '_> {
    /// Makes sure that the page has the drawseg at `index`, and returns its place in the page.
    fn load(&mut self, column: ColumnMask, index: usize, probe: &mut impl Probe) -> usize {
        let size = self.drawsegs.list.page_size();
        if index.wrapping_sub(self.drawsegs.list.first) >= size {
            self.relist(column, (index + 1).saturating_sub(size), probe);
        }
        probe.count(Work::Scan, 1);
        index - self.drawsegs.list.first
    }

    /// Of the `remaining` drawsegs, drops those that are no nearer than `depth`, and draws their
    /// midtextures.
    #[cold]
    pub(super) fn drop_behind(
        &mut self,
        column: ColumnMask,
        remaining: &mut usize,
        depth: i32,
        probe: &mut impl Probe,
    ) {
        while let Some(last) = remaining.checked_sub(1) {
            let place = self.load(column, last, probe);
            let entry = &self.drawsegs.list.held()[place];
            if self.view.nearer_columns(&entry.drawseg, column, depth, probe) != 0 {
                return;
            }
            self.view.paint_midtexture(
                (self.strip, self.drawsegs.covered),
                entry,
                entry.drawseg.unpainted,
                probe,
            );
            *remaining = last;
        }
    }

    /// Narrows `clip` by those of the `remaining` drawsegs that hide an entity. Returns the column,
    /// or none if it is closed.
    #[cold]
    pub(super) fn clip_by_pages(
        &mut self,
        vissprite: &Vissprite,
        column: ColumnMask,
        remaining: usize,
        clip: &mut ClipRanges,
        probe: &mut impl Probe,
    ) -> ColumnMask {
        let x = column.trailing_zeros() as usize;
        let mut top = None;
        let mut bottom = None;
        for index in (0..remaining).rev() {
            let place = self.load(column, index, probe);
            let ClippedDrawseg { drawseg, clip: left } = &self.drawsegs.list.held()[place];
            if self.view.hidden_by(drawseg, column, vissprite, probe) != 0 {
                if drawseg.closed != 0 {
                    return 0;
                }
                top = top.or((drawseg.flags & Drawseg::CLIPS_TOP != 0).then_some(left.tops[x]));
                bottom = bottom
                    .or((drawseg.flags & Drawseg::CLIPS_BOTTOM != 0).then_some(left.bottoms[x]));
            }
            if place == 0 {
                top = top.or(self.row_before_page(0, vissprite));
                bottom = bottom.or(self.row_before_page(1, vissprite));
            }
            if top.is_some() && bottom.is_some() {
                break;
            }
        }
        clip.tops[x] = top.unwrap_or(self.view.rows[0]);
        clip.bottoms[x] = bottom.unwrap_or(self.view.rows[1]);
        column
    }

    /// The row to which the drawsegs before the page clip a sprite's top (0) or bottom (1), if that
    /// is known without loading them.
    fn row_before_page(&self, end: usize, vissprite: &Vissprite) -> Option<u8> {
        match self.drawsegs.list.before_page[end] {
            None => Some(self.view.rows[end]),
            Some(last) => (last.depth < vissprite.depth).then_some(last.row),
        }
    }
}
