//! Pushwalls slide two cells away from whoever pushes them, and then are walls like any other.
//!
//! On the move a pushwall claims both the cells that it overlaps, and it claims only empty ones.
//! So it never meets a door, a prop, a body or another pushwall.

use bytemuck::{Pod, Zeroable};

use super::{Grid, Square};
use crate::math::{Axis, Cells, Point, Vector};
use crate::pack::records::Content;
use crate::probe::{Probe, Work};

const TICS_PER_CELL: u16 = 128;
const CELLS_TO_GO: u16 = 2;

/// A pushwall's state. All zeroes means that it has not been pushed.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Slider {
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

impl Slider {
    /// Its north-west corner.
    pub fn corner(&self) -> Point {
        let travelled = Cells::from_num(self.travel) / i32::from(TICS_PER_CELL);
        let along = |cell: i16, step: i8| Cells::from_num(cell) + travelled * i32::from(step);
        Point { x: along(self.column, self.east), y: along(self.row, self.south) }
    }

    pub fn wall(&self) -> u16 {
        self.wall
    }

    fn next_cell(&self) -> (i32, i32) {
        (i32::from(self.column) + i32::from(self.east), i32::from(self.row) + i32::from(self.south))
    }
}

impl Grid<'_> {
    /// Sets the wall in `cell` going along `axis`, if it is a pushwall with room behind it.
    pub(super) fn push(&mut self, cell: Vector<i32>, axis: Axis, forward: bool, body: Square) {
        let found = self.level.pushwalls.iter().zip(&*self.sliders).position(|(wall, slider)| {
            let unpushed = slider.east == 0 && slider.south == 0;
            unpushed && cell == Vector { x: wall.column.into(), y: wall.row.into() }
        });
        let (Some(index), Content::Wall(wall)) = (found, self.content(cell.x, cell.y)) else {
            return;
        };
        let step = if forward { 1 } else { -1 };
        let (east, south) = axis.pick((step, 0), (0, step));
        let (column, row) = (cell.x as i16, cell.y as i16);
        let slider = Slider { column, row, east, south, wall, travel: 0, cells_to_go: CELLS_TO_GO };
        if self.claim_next_cell(index, &slider, body) {
            self.set(cell.x, cell.y, Content::Sliding(index as u16));
            self.sliders[index] = slider;
            self.busy_sliders += 1;
        }
    }

    fn claim_next_cell(&mut self, index: usize, slider: &Slider, body: Square) -> bool {
        let (column, row) = slider.next_cell();
        let free = self.content(column, row) == Content::Open
            && !body.overlaps(Square::of_cell(column, row));
        if free {
            self.set(column, row, Content::Sliding(index as u16));
        }
        free
    }

    pub(super) fn move_pushwalls(&mut self, body: Square, probe: &mut impl Probe) {
        if self.busy_sliders == 0 {
            return;
        }
        probe.count(Work::Scan, self.sliders.len());
        for index in 0..self.sliders.len() {
            let mut slider = self.sliders[index];
            if slider.cells_to_go == 0 {
                continue;
            }
            probe.count(Work::Actor, 1);
            slider.travel += 1;
            if slider.travel == TICS_PER_CELL {
                self.set(slider.column.into(), slider.row.into(), Content::Open);
                let (column, row) = slider.next_cell();
                (slider.column, slider.row, slider.travel) = (column as i16, row as i16, 0);
                slider.cells_to_go -= 1;
                if slider.cells_to_go == 0 || !self.claim_next_cell(index, &slider, body) {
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
