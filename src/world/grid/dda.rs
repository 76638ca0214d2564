//! The DDA (digital differential analyser): steps a ray from cell to cell of a grid, with one
//! comparison and a few additions a step. Lengths are in cells.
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
//! Crossing a line makes that `ahead` one cell longer, so the error gains `|dy|` or loses `|dx|`.
//!
//! This is the loop of Lodev's tutorial, with his distances multiplied by `|dx|·|dy|`. That removes
//! his two divisions, and the infinite `deltaDist` of a ray along an axis.
//!
//! | Lodev | Here |
//! |---|---|
//! | `sideDistX` | `ahead.x / abs(dx)`, which is never computed |
//! | `sideDistX < sideDistY` | `error < 0`, as `error = (sideDistX − sideDistY)·abs(dx·dy)` |
//! | `sideDistX += deltaDistX`, where `deltaDistX = 1 / abs(dx)` | `error += abs(dy)` |
//! | `stepX`, `mapX` and `mapY`, `side` | `sign.x`, `index`, `crossed` |
//! | `perpWallDist = sideDistX − deltaDistX` | depth `= travelled() / abs(dx)`, in `render/raycast/columns.rs` |
//!
//! Nothing is rounded on the way, and each step moves to a cell that shares a side with the last:
//! the ray cannot slip between two walls that touch at a corner. It leaves an N×N map within 2N
//! steps.

use super::Grid;
use crate::math::{Axis, Fine, Ratio, Vector};
use crate::pack::records::Cell;
use crate::probe::{Note, Probe, Work};

/// The state of one ray.
pub(crate) struct Dda {
    origin: Vector<Fine>,
    /// The sign of each component of the direction: −1 or 1.
    sign: Vector<i32>,
    /// `|dx|` and `|dy|`.
    magnitude: Vector<Ratio>,
    /// From the origin to the next line on each axis.
    ahead: Vector<Fine>,
    /// Stays between `−magnitude.x` and `magnitude.y`.
    error: Ratio,
    /// Of the current cell. It wraps to a huge value north of the map.
    index: usize,
    index_step: Vector<isize>,
    /// The axis along which the last step went.
    crossed: Axis,
}

impl Dda {
    /// A ray in the cell of `origin`, which must be on the map and on no grid line.
    #[inline]
    pub fn new(
        grid: &impl CellMap,
        origin: Vector<Fine>,
        direction: Vector<Ratio>,
        probe: &mut impl Probe,
    ) -> Self {
        probe.count(Work::Ray, 1);
        probe.count(Work::Multiply32, 2);
        let sign = direction.map(|part| if part < 0 { -1 } else { 1 });
        let magnitude = direction.map(Ratio::abs);
        let to_line = |at: Fine, sign| if sign < 0 { at.frac() } else { Fine::ONE - at.frac() };
        let ahead = Vector { x: to_line(origin.x, sign.x), y: to_line(origin.y, sign.y) };
        // The bits that are dropped can never change the sign, since each step adds a `Ratio`.
        let error =
            Ratio::wrapping_from_num(ahead.x.wide_mul(magnitude.y) - ahead.y.wide_mul(magnitude.x));
        let stride = grid.stride() as isize;
        Self {
            origin,
            sign,
            magnitude,
            ahead,
            error,
            index: origin.y.to_num::<usize>() * grid.stride() + origin.x.to_num::<usize>(),
            index_step: Vector { x: sign.x as isize, y: if sign.y < 0 { -stride } else { stride } },
            crossed: Axis::X,
        }
    }

    /// Steps on to the next cell that is not clear.
    #[cfg_attr(mode13_audit, inline(never))]
    #[cfg_attr(not(mode13_audit), inline(always))]
    pub fn advance<M: CellMap>(&mut self, grid: &M, probe: &mut impl Probe) -> M::Cell {
        loop {
            let cell = self.step(grid, probe);
            if !M::is_clear(cell) {
                return cell;
            }
        }
    }

    /// Moves into the next cell.
    #[inline(always)]
    pub fn step<M: CellMap>(&mut self, grid: &M, probe: &mut impl Probe) -> M::Cell {
        probe.count(Work::RayStep, 1);
        if self.error < Ratio::ZERO {
            self.error += self.magnitude.y;
            self.ahead.x += Fine::ONE;
            self.index = self.index.wrapping_add_signed(self.index_step.x);
            self.crossed = Axis::X;
        } else {
            self.error -= self.magnitude.x;
            self.ahead.y += Fine::ONE;
            self.index = self.index.wrapping_add_signed(self.index_step.y);
            self.crossed = Axis::Y;
        }
        probe.note(|| Note::Cell(self.cell().x, self.cell().y));
        self.here(grid)
    }

    /// The current cell.
    #[inline(always)]
    pub fn here<M: CellMap>(&self, grid: &M) -> M::Cell {
        grid.cell_at(self.index)
    }

    /// The cell before the last step.
    #[inline]
    pub fn behind<M: CellMap>(&self, grid: &M) -> M::Cell {
        grid.cell_at(self.index.wrapping_add_signed(-self.index_step.get(self.crossed)))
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
        if self.sign.get(axis) < 0 { -ahead } else { ahead - Fine::ONE }
    }

    /// The column and row of the current cell.
    pub fn cell(&self) -> Vector<i32> {
        let along = |axis| (self.origin.get(axis) + self.cell_start(axis)).to_num();
        Vector { x: along(Axis::X), y: along(Axis::Y) }
    }
}

/// A grid as the DDA reads it: the cell in `column` and `row` has the index `row × stride + column`.
pub(crate) trait CellMap {
    type Cell: Copy;

    /// More than the map's width, so that a step off either side lands on no cell of the map.
    fn stride(&self) -> usize;

    /// An index that is off the map must give a wall, since nothing else stops a ray.
    fn cell_at(&self, index: usize) -> Self::Cell;

    /// Whether a ray crosses the cell with no further test.
    fn is_clear(cell: Self::Cell) -> bool;
}

impl CellMap for Grid<'_> {
    type Cell = Cell;

    #[inline(always)]
    fn stride(&self) -> usize {
        self.stride
    }

    #[inline(always)]
    fn cell_at(&self, index: usize) -> Cell {
        self.cells.get(index).copied().unwrap_or(self.edge)
    }

    #[inline(always)]
    fn is_clear(cell: Cell) -> bool {
        cell.is_clear()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Point;

    /// Rows of seven cells. The ray starts in the middle of `0`, and letters mark its path.
    struct Picture(&'static [&'static [u8; 7]]);

    impl CellMap for Picture {
        type Cell = u8;

        fn stride(&self) -> usize {
            8
        }

        fn cell_at(&self, index: usize) -> u8 {
            *self.0.get(index / 8).and_then(|row| row.get(index % 8)).unwrap_or(&b'#')
        }

        fn is_clear(cell: u8) -> bool {
            cell != b'#'
        }
    }

    /// Checks the cells that the ray enters, and returns it as it is in the last.
    fn follow(picture: Picture, [dx, dy]: [i32; 2], path: &[u8]) -> Dda {
        let start = (0..64).find(|&index| picture.cell_at(index.into()) == b'0').unwrap();
        let origin = Vector::inside(Point::centre_of(start % 8, start / 8));
        let direction = Vector { x: dx, y: dy }.map(|part| Ratio::from_num(part) / 8);
        let mut dda = Dda::new(&picture, origin, direction, &mut ());
        for &cell in path {
            assert_eq!(char::from(dda.step(&picture, &mut ())), char::from(cell));
        }
        dda
    }

    #[test]
    fn a_ray_enters_every_cell_that_its_line_crosses() {
        let picture = Picture(&[
            b"0a.....", //
            b".bcd...", //
            b"...ef#.",
        ]);
        let dda = follow(picture, [2, 1], b"abcdef#");
        assert_eq!((dda.cell(), dda.crossed()), (Vector { x: 5, y: 2 }, Axis::X));
        assert!(dda.travelled().dist(Fine::lit("4.5")) < Fine::lit("0.0001"));
    }

    #[test]
    fn a_ray_along_an_axis_needs_no_special_case() {
        follow(Picture(&[b"cba0..."]), [-8, 0], b"abc#");
        follow(Picture(&[b"...a...", b"...0..."]), [0, -8], b"a#");
    }

    #[test]
    fn a_ray_through_a_corner_hits_one_of_the_walls_that_touch_there() {
        let picture = Picture(&[
            b"0#.....", //
            b"#......",
        ]);
        follow(picture, [1, 1], b"#");
    }
}
