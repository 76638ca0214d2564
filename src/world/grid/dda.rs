//! The walk of a ray from cell to cell, by additions and comparisons.
//!
//! ```text
//!   ┌───────┬───────┐      A ray with direction (dx, dy) is `ahead.x` from the next line
//!   │ eye   ┊       │      between columns and `ahead.y` from the next line between rows.
//!   │   ●╲┄┄┤ahead.x│      It meets the first sooner if
//!   │   ┊  ╲│       │
//!   ├───┴───╲───────┤          ahead.x / |dx|  <  ahead.y / |dy|
//!   │ahead.y│ ╲     │
//!   └───────┴───▼───┘      that is, if  error = ahead.x·|dy| − ahead.y·|dx|  is negative.
//! ```
//!
//! Crossing a line makes that `ahead` one cell longer, so the error changes by `|dy|` or `|dx|`.
//! Nothing is rounded on the way, and each step moves to a cell that shares a side with the last:
//! the ray cannot slip between two walls that touch at a corner. It leaves an N×N map within 2N
//! steps.

use super::Grid;
use crate::math::{Axis, Fine, Ratio, Vector};
use crate::pack::records::Cell;
use crate::probe::{Note, Probe, Work};

/// A ray on its way.
pub(super) struct Dda {
    origin: Vector<Fine>,
    /// −1 or 1 for each axis.
    heading: Vector<i32>,
    /// The size of the direction's components.
    pace: Vector<Ratio>,
    /// From the origin to the next line on each axis.
    ahead: Vector<Fine>,
    /// Stays between `−pace.x` and `pace.y`.
    error: Ratio,
    /// Of the current cell. It wraps to a huge value north of the map.
    index: usize,
    index_step: Vector<isize>,
    crossed: Axis,
}

impl Dda {
    /// A ray in the cell of `origin`, which must be on the map and on no grid line.
    #[inline]
    pub fn new(
        grid: &Grid,
        origin: Vector<Fine>,
        direction: Vector<Ratio>,
        probe: &mut impl Probe,
    ) -> Self {
        probe.count(Work::Ray, 1);
        probe.count(Work::Multiply32, 2);
        let heading = direction.map(|part| if part < 0 { -1 } else { 1 });
        let pace = direction.map(Ratio::abs);
        let to_line =
            |at: Fine, heading| if heading < 0 { at.frac() } else { Fine::ONE - at.frac() };
        let ahead = Vector { x: to_line(origin.x, heading.x), y: to_line(origin.y, heading.y) };
        // Rounding down keeps the sign, and later steps add whole units of what is kept.
        let error = Ratio::wrapping_from_num(ahead.x.wide_mul(pace.y) - ahead.y.wide_mul(pace.x));
        let stride = grid.stride as isize;
        Self {
            origin,
            heading,
            pace,
            ahead,
            error,
            index: origin.y.to_num::<usize>() * grid.stride + origin.x.to_num::<usize>(),
            index_step: Vector {
                x: heading.x as isize,
                y: if heading.y < 0 { -stride } else { stride },
            },
            crossed: Axis::X,
        }
    }

    /// Walks on to the next cell that is not clear.
    #[cfg_attr(mode13_audit, inline(never))]
    #[cfg_attr(not(mode13_audit), inline(always))]
    pub fn advance(&mut self, grid: &Grid, probe: &mut impl Probe) -> Cell {
        loop {
            let cell = self.step(grid, probe);
            if !cell.is_clear() {
                return cell;
            }
        }
    }

    /// Moves into the next cell.
    #[inline(always)]
    pub fn step(&mut self, grid: &Grid, probe: &mut impl Probe) -> Cell {
        probe.count(Work::RayStep, 1);
        if self.error < Ratio::ZERO {
            self.error += self.pace.y;
            self.ahead.x += Fine::ONE;
            self.index = self.index.wrapping_add_signed(self.index_step.x);
            self.crossed = Axis::X;
        } else {
            self.error -= self.pace.x;
            self.ahead.y += Fine::ONE;
            self.index = self.index.wrapping_add_signed(self.index_step.y);
            self.crossed = Axis::Y;
        }
        probe.note(|| Note::Cell(self.cell().x, self.cell().y));
        self.here(grid)
    }

    #[inline]
    pub fn here(&self, grid: &Grid) -> Cell {
        grid.cells.get(self.index).copied().unwrap_or(grid.edge)
    }

    /// The cell before the last step.
    #[inline]
    pub fn behind(&self, grid: &Grid) -> Cell {
        grid.cells[self.index.wrapping_add_signed(-self.index_step.get(self.crossed))]
    }

    /// The axis along which the last step went.
    #[inline]
    pub fn crossed(&self) -> Axis {
        self.crossed
    }

    /// How far the last line crossed is from the origin, along that axis.
    #[inline]
    pub fn travelled(&self) -> Fine {
        self.ahead.get(self.crossed) - Fine::ONE
    }

    /// From the origin to the west or the north side of the current cell.
    #[inline]
    pub fn cell_start(&self, axis: Axis) -> Fine {
        let ahead = self.ahead.get(axis);
        if self.heading.get(axis) < 0 { -ahead } else { ahead - Fine::ONE }
    }

    /// The column and row of the current cell.
    pub fn cell(&self) -> Vector<i32> {
        let along = |axis| (self.origin.get(axis) + self.cell_start(axis)).to_num();
        Vector { x: along(Axis::X), y: along(Axis::Y) }
    }
}
