//! How any picture lies on a side of a line, and how it is lit.

use core::ops::Range;

use super::View;
use super::columns::Run;
use super::lens::{Edge, Facing};
use super::paint::{MOST_DISTANCE_LIGHTING, Picture};
use crate::pack::records::Line;
use crate::probe::{Probe, Work};

pub(super) struct Coat<'f> {
    facing: &'f Facing,
    skipped: i32,
    gloom: u8,
    distance_lighting: Edge,
}

impl Coat<'_> {
    /// `down` is the texels from the picture's top down to the eye's level.
    #[inline(always)]
    pub fn run<'a>(
        &self,
        view: &View<'a>,
        column: usize,
        rows: Range<usize>,
        picture: &Picture<'a>,
        down: i64,
        probe: &mut impl Probe,
    ) -> Run<'a> {
        probe.count(Work::Column, 1);
        probe.count(Work::Divide32, 1);
        probe.count(Work::Multiply32, 4);
        let across = self.facing.across(column);
        let depth = self.facing.depth(across);
        let half_step = view.lens.half_step(depth);
        Run {
            column,
            texels: picture.column(self.facing.texel(column, depth) + self.skipped),
            down: down + half_step * view.lens.half_rows(rows.start),
            step: 2 * half_step,
            rows,
            shade: view.shade(
                self.gloom,
                self.distance_lighting.times(across).min(MOST_DISTANCE_LIGHTING),
            ),
        }
    }
}

impl View<'_> {
    #[inline(always)]
    pub(super) fn coat<'f>(&self, line: &Line, is_back: bool, facing: &'f Facing) -> Coat<'f> {
        let side = &line.sides[usize::from(is_back)];
        Coat {
            facing,
            skipped: self.skipped(line, side, is_back),
            gloom: self.gloom_on(line, self.sectors.sector_states[usize::from(side.sector)].light),
            distance_lighting: facing.nearness(self.distance_lighting),
        }
    }
}
