//! Walls, doors and props that bodies pass through, which Wolfenstein 3D's mappers call holowalls.
//!
//! Their cells keep their contents, so rays, sight and shots treat them as they do any other. Only
//! collision and routes look at the bit that is kept here.

use super::Grid;
use crate::pack::LevelSection;
use crate::pack::records::Marker;

/// One for each cell and for the wall that ends each row, or none in a level that needs none.
#[inline(never)]
pub(super) fn bits_needed(level: &LevelSection) -> usize {
    let has_any = level.markers.iter().any(|marker| marker.kind == Marker::PASSABLE);
    if has_any { level.cells.len() + usize::from(level.layout.height) } else { 0 }
}

impl Grid<'_> {
    /// Opens the cells that are passable on the skill with this number, from 1.
    pub fn mark_passable(&mut self, skill: u8) {
        for marker in self.level.markers {
            if marker.kind == Marker::PASSABLE
                && marker.value >> (skill - 1) & 1 != 0
                && let Some(index) = self.index(marker.column.into(), marker.row.into())
            {
                self.passable.set(index, true);
            }
        }
    }

    #[inline]
    pub(super) fn is_passable(&self, column: i32, row: i32) -> bool {
        !self.passable.0.is_empty()
            && self.index(column, row).is_some_and(|index| self.passable.get(index))
    }
}
