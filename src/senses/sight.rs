//! Line of sight on a grid. It is the raycaster's DDA between two points, in exact integers: the
//! sign of an error term says whether the line next crosses a column's edge or a row's.

use super::{Floorplan, Passage, passage_at};
use crate::math::{Cells, Point};

/// The column and row of the first wall or closed door that the line from `from` to `to` touches.
///
/// It is exact, so there is an obstacle one way if and only if there is one the other way. A line
/// through a corner touches all four cells there, so nothing is seen through a diagonal seam. Each
/// point stands for the middle of its 1/65,536 of a cell, and so is in exactly one cell.
pub fn first_obstacle(floorplan: &impl Floorplan, from: Point, to: Point) -> Option<(i32, i32)> {
    let blocks = |&(column, row): &(i32, i32)| passage_at(floorplan, column, row) != Passage::Open;
    let (mut column, mut row) = (from.x.to_num::<i32>(), from.y.to_num::<i32>());
    if blocks(&(column, row)) {
        return Some((column, row));
    }

    // Lengths are in halves of the positions' least step.
    const CELL: i64 = 2 << Cells::FRAC_NBITS;
    let axis = |from: Cells, to: Cells| {
        let offset = i64::from(to.to_bits()) - i64::from(from.to_bits());
        let within = 2 * i64::from(from.frac().to_bits()) + 1;
        if offset < 0 { (-1, -offset, within) } else { (1, offset, CELL - within) }
    };
    let ((east, length_x, ahead_x), (south, length_y, ahead_y)) =
        (axis(from.x, to.x), axis(from.y, to.y));
    let mut error = ahead_x * length_y - ahead_y * length_x;
    let end = (to.x.to_num::<i32>(), to.y.to_num::<i32>());
    while (column, row) != end {
        let (crosses_x, crosses_y) = (error <= 0, error >= 0);
        if crosses_x
            && crosses_y
            && let Some(beside) =
                [(column + east, row), (column, row + south)].into_iter().find(blocks)
        {
            return Some(beside);
        }
        if crosses_x {
            (column, error) = (column + east, error + CELL * length_y);
        }
        if crosses_y {
            (row, error) = (row + south, error - CELL * length_x);
        }
        if blocks(&(column, row)) {
            return Some((column, row));
        }
    }
    None
}

/// How far someone is seen who has `light`, from 0 to 255, by eyes that see `in_full_light`. It
/// falls in a straight line to a quarter of that, which it is from a light of 64 down.
pub fn sight_range(in_full_light: Cells, light: u8) -> Cells {
    in_full_light / 255 * i32::from(light.max(64))
}
