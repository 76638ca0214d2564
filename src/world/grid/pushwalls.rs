//! Pushwalls slide two cells away from whoever pushes them, and then are walls like any other.
//!
//! On the move a pushwall claims both the cells that it overlaps, and it claims only empty ones.
//! So it never meets a door, a prop, a body or another pushwall.

use bytemuck::{Pod, Zeroable};

use super::{Grid, Occupancy, Square, UseTarget};
use crate::math::{Cells, Point};
use crate::pack::records::Content;
use crate::probe::{Probe, Work};

const TICS_PER_CELL: u16 = 128;
const CELLS_TO_GO: u16 = 2;

/// A pushwall's state. All zeroes means that it has not been pushed.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct PushwallState {
    /// The cell that it is leaving, or has stopped in.
    column: i16,
    row: i16,
    /// The step to the next cell.
    east: i8,
    south: i8,
    wall: u16,
    /// Tics since it left the last cell's bounds.
    travel: u16,
    cells_to_go: u16,
}

crate::codec::fields!(PushwallState: column, row, east, south, wall, travel, cells_to_go);

impl PushwallState {
    /// Its north-west corner.
    pub fn corner(&self) -> Point {
        let travelled = Cells::from_num(self.travel) / i32::from(TICS_PER_CELL);
        let along = |cell: i16, step: i8| Cells::from_num(cell) + travelled * i32::from(step);
        Point { x: along(self.column, self.east), y: along(self.row, self.south) }
    }

    pub fn wall(&self) -> u16 {
        self.wall
    }

    fn is_pushed(&self) -> bool {
        self.east != 0 || self.south != 0
    }

    fn next_cell(&self) -> (i32, i32) {
        (i32::from(self.column) + i32::from(self.east), i32::from(self.row) + i32::from(self.south))
    }
}

impl Grid<'_> {
    /// Starts a wall moving if it is a pushwall with room behind it, and says whether it did.
    pub fn push(&mut self, target: UseTarget, is_occupied: Occupancy) -> bool {
        let mut pushwalls = self.level.pushwalls.iter().zip(&*self.sliders);
        let found = pushwalls.position(|(wall, slider)| {
            !slider.is_pushed() && target.cell == (wall.column, wall.row)
        });
        let (Some(index), Content::Wall(wall)) = (found, target.content) else { return false };
        let step = if target.is_forward { 1 } else { -1 };
        let (east, south) = target.axis.pick((step, 0), (0, step));
        let (column, row) = (target.cell.0.into(), target.cell.1.into());
        let slider =
            PushwallState { column, row, east, south, wall, travel: 0, cells_to_go: CELLS_TO_GO };
        let moves = self.claim_next_cell(index, &slider, is_occupied);
        if moves {
            self.set(column.into(), row.into(), Content::Sliding(index as u16));
            self.sliders[index] = slider;
            self.busy_sliders += 1;
        }
        moves
    }

    /// Puts each pushwall that has been pushed in its cells.
    pub(super) fn restore_pushwalls(&mut self) -> Option<()> {
        // One may have come to rest where another began.
        for (index, wall) in self.level.pushwalls.iter().enumerate() {
            if self.sliders[index].is_pushed() {
                self.set(wall.column.into(), wall.row.into(), Content::Open);
            }
        }
        for index in 0..self.sliders.len() {
            let slider = self.sliders[index];
            let is_moving = slider.cells_to_go > 0;
            if !slider.is_pushed() && !is_moving {
                continue;
            }
            let cells = [(slider.column.into(), slider.row.into()), slider.next_cell()];
            let content =
                if is_moving { Content::Sliding(index as u16) } else { Content::Wall(slider.wall) };
            let is_valid = slider.east.unsigned_abs().saturating_add(slider.south.unsigned_abs())
                == 1
                && slider.travel < TICS_PER_CELL
                && usize::from(slider.wall) < self.level.walls.len();
            for (column, row) in cells.into_iter().take(1 + usize::from(is_moving)) {
                (is_valid && self.content(column, row) == Content::Open).then_some(())?;
                self.set(column, row, content);
            }
            self.busy_sliders += u16::from(is_moving);
        }
        Some(())
    }

    fn claim_next_cell(
        &mut self,
        index: usize,
        slider: &PushwallState,
        is_occupied: Occupancy,
    ) -> bool {
        let (column, row) = slider.next_cell();
        let free = self.content(column, row) == Content::Open
            && !is_occupied(Square::of_cell(column, row));
        if free {
            self.set(column, row, Content::Sliding(index as u16));
        }
        free
    }

    pub(super) fn move_pushwalls(&mut self, is_occupied: Occupancy, probe: &mut impl Probe) {
        if self.busy_sliders == 0 {
            return;
        }
        probe.count(Work::Scan, self.sliders.len());
        for index in 0..self.sliders.len() {
            let mut slider = self.sliders[index];
            if slider.cells_to_go == 0 {
                continue;
            }
            probe.count(Work::Turn, 1);
            slider.travel += 1;
            if slider.travel == TICS_PER_CELL {
                self.set(slider.column.into(), slider.row.into(), Content::Open);
                let (column, row) = slider.next_cell();
                slider.column = column as i16;
                slider.row = row as i16;
                slider.travel = 0;
                slider.cells_to_go -= 1;
                if slider.cells_to_go == 0 || !self.claim_next_cell(index, &slider, is_occupied) {
                    slider.cells_to_go = 0;
                    self.busy_sliders -= 1;
                    self.set(column, row, Content::Wall(slider.wall));
                }
            }
            self.sliders[index] = slider;
        }
    }

    /// The north-west corner and the kind of wall of each pushwall that is on the move.
    pub fn sliding_walls(&self) -> impl Iterator<Item = (Point, u16)> {
        let moving = self.sliders.iter().filter(|slider| slider.cells_to_go > 0);
        moving.map(|slider| (slider.corner(), slider.wall))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{Angle, Pose};
    use crate::world::fixtures::{arena, at, grid_level};

    /// Pushes eastward from the first cell, and checks where the walls end up.
    fn assert_push(before: &str, after: &str) {
        let mut grid = Grid::new(grid_level(&[before]), &mut arena());
        let target = grid.use_target(Pose { position: at(0.5, 0.5), facing: Angle::ZERO }, &mut ());
        assert_eq!(grid.push(target.unwrap(), &|_| false), before.replace('P', "#") != after);
        for _ in 0..300 {
            grid.tic(&|_| false, &mut ());
        }
        for (column, letter) in (0..).zip(after.chars()) {
            let content = if letter == '#' { Content::Wall(0) } else { Content::Open };
            assert_eq!(grid.content(column, 0), content, "column {column} of {before}");
        }
    }

    #[test]
    fn a_pushwall_slides_two_cells_or_up_to_the_next_wall() {
        assert_push(".P...", "...#.");
        assert_push(".P.#.", "..##.");
        assert_push(".P#..", ".##..");
    }
}
