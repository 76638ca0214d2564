//! Collision with walls on a grid. A body is an axis-aligned square, which is swept along x and
//! then along y. Each axis is clipped alone, so a body that meets a wall at a slant slides along
//! it.

use super::Grid;
use crate::math::{Axis, Cells, Point};
use crate::pack::records::{Cell, Content};
use crate::probe::{Probe, Work};

const HALF: Cells = Cells::lit("0.5");

/// Half the side of the square that a solid thing takes up in the middle of its cell.
const PROP_RADIUS: Cells = Cells::lit("0.3");

/// A square on the map, with its sides along the axes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Square {
    pub centre: Point,
    /// Half its side.
    pub radius: Cells,
}

impl Square {
    pub fn of_cell(column: i32, row: i32) -> Self {
        let centre = Point { x: Cells::from_num(column) + HALF, y: Cells::from_num(row) + HALF };
        Self { centre, radius: HALF }
    }

    /// The room between two squares along `axis`: negative if their extents overlap.
    fn gap(self, other: Self, axis: Axis) -> Cells {
        (other.centre.get(axis) - self.centre.get(axis)).abs() - self.radius - other.radius
    }

    /// Whether moving to `moved` takes this square into `other`, or further into it.
    #[inline(always)]
    pub fn runs_into(self, moved: Self, other: Self) -> bool {
        moved.overlaps(other)
            && moved.centre.spacing(other.centre) < self.centre.spacing(other.centre)
    }

    #[inline(always)]
    pub fn overlaps(self, other: Self) -> bool {
        self.gap(other, Axis::X) < 0 && self.gap(other, Axis::Y) < 0
    }
}

impl Grid<'_> {
    /// Where `body` ends up when it tries to move by `east` and `south`.
    pub fn slide(&self, body: Square, east: Cells, south: Cells, probe: &mut impl Probe) -> Point {
        if self.is_sweep_open(body, east, south) {
            return Point { x: body.centre.x + east, y: body.centre.y + south };
        }
        self.clip(body, east, south, probe)
    }

    /// A quick test that passes most moves: whether the box that holds the body before and after
    /// touches at most 2×2 cells, and all of those are open.
    #[inline(always)]
    fn is_sweep_open(&self, Square { centre, radius }: Square, east: Cells, south: Cells) -> bool {
        let ends = |centre: Cells, travel: Cells| {
            let low = centre - radius + travel.min(Cells::ZERO);
            let high = centre + radius + travel.max(Cells::ZERO);
            (low.to_num::<i32>(), high.to_num::<i32>())
        };
        let (first_column, last_column) = ends(centre.x, east);
        let (first_row, last_row) = ends(centre.y, south);
        let across = (last_column - first_column) as usize;
        let down = (last_row - first_row) as usize;
        let Some(top) = self.index(first_column, first_row) else { return false };
        let bottom = top + down * self.stride;
        // Just east of the map is the wall that ends each row, and south of it is no cell.
        let is_open = |index| self.cells.get(index) == Some(&Cell::new(Content::Open));
        across <= 1
            && down <= 1
            && is_open(top)
            && is_open(bottom + across)
            && is_open(top + across)
            && is_open(bottom)
    }

    #[inline(never)]
    fn clip(&self, mut body: Square, east: Cells, south: Cells, probe: &mut impl Probe) -> Point {
        for (axis, wish) in [(Axis::X, east), (Axis::Y, south)] {
            if wish != 0 {
                let travel = self.free_travel(body, axis, wish, probe);
                *body.centre.get_mut(axis) += travel;
            }
        }
        body.centre
    }

    /// As much of `wish` along `axis` as takes `body` into nothing. Every cell that it would sweep
    /// is looked at, so no speed carries it through a wall.
    fn free_travel(&self, body: Square, axis: Axis, wish: Cells, probe: &mut impl Probe) -> Cells {
        probe.count(Work::Trace, 1);
        let swept = |along: Axis| {
            let travel = if along == axis { wish } else { Cells::ZERO };
            let centre = body.centre.get(along);
            let low = centre - body.radius + travel.min(Cells::ZERO);
            let high = centre + body.radius + travel.max(Cells::ZERO);
            low.to_num::<i32>()..high.to_num::<i32>() + 1
        };
        let mut free = wish.abs();
        for row in swept(Axis::Y) {
            for column in swept(Axis::X) {
                probe.count(Work::Block, 1);
                let Some(obstacle) = self.obstacle(column, row) else { continue };
                // What lies behind does not hold a body back, so one that was put down too near a
                // wall can still walk away from it.
                let offset = obstacle.centre.get(axis) - body.centre.get(axis);
                if offset.signum() == wish.signum() && body.gap(obstacle, axis.other()) < 0 {
                    free = free.min(body.gap(obstacle, axis).max(Cells::ZERO));
                }
            }
        }
        if wish < 0 { -free } else { free }
    }

    fn obstacle(&self, column: i32, row: i32) -> Option<Square> {
        let cell = Square::of_cell(column, row);
        match self.content(column, row) {
            Content::Open => None,
            _ if self.is_passable(column, row) => None,
            Content::Prop => Some(Square { radius: PROP_RADIUS, ..cell }),
            Content::Door(door) if self.doors[usize::from(door)].lets_through() => None,
            Content::Wall(_) | Content::Door(_) | Content::Sliding(_) => Some(cell),
        }
    }

    /// The nearest point to `point` in its own cell at which a body of `radius` touches no wall.
    /// There is none if the cell itself is a wall or a door that stops bodies.
    pub fn standing_room(&self, point: Point, radius: Cells) -> Option<Point> {
        let (column, row) = (point.x.to_num(), point.y.to_num());
        let is_clear = matches!(self.content(column, row), Content::Open | Content::Prop);
        if !is_clear && !self.is_passable(column, row) {
            return None;
        }
        let body = Square { centre: Square::of_cell(column, row).centre, radius };
        Some(self.clip(body, point.x - body.centre.x, point.y - body.centre.y, &mut ()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::fixtures::{arena, at, grid_level};

    fn slide(from: Point, by: Point) -> Point {
        #[rustfmt::skip]
let level = grid_level(&[
    "..#.",
    "..#.",
    "....",
]);
        Grid::new(level, &mut arena()).slide(
            Square { centre: from, radius: Cells::lit("0.25") },
            by.x,
            by.y,
            &mut (),
        )
    }

    #[test]
    fn a_body_that_meets_a_wall_at_a_slant_slides_along_it() {
        assert_eq!(slide(at(1.5, 0.5), at(0.5, 0.5)), at(1.75, 1.0));
    }

    #[test]
    fn the_quick_test_passes_only_moves_that_clipping_leaves_whole() {
        let grid = Grid::new(grid_level(&["....#", ".#...", "...D.", "....."]), &mut arena());
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..50_000 {
            let mut length = |range| Cells::ONE / 16 * random.i32(range);
            let centre = Point { x: length(0..80), y: length(0..64) };
            let body = Square { centre, radius: length(1..8) };
            let (east, south) = (length(-12..13), length(-12..13));
            assert_eq!(
                grid.slide(body, east, south, &mut ()),
                grid.clip(body, east, south, &mut ())
            );
        }
    }

    #[test]
    fn no_speed_carries_a_body_through_a_wall_or_off_the_map() {
        assert_eq!(slide(at(0.5, 0.5), at(3.0, 0.0)), at(1.75, 0.5));
        assert_eq!(slide(at(0.5, 2.5), at(9.0, 0.0)), at(3.75, 2.5));
    }

    #[test]
    fn a_body_that_overlaps_a_wall_can_leave_it_but_go_no_deeper() {
        assert_eq!(slide(at(1.875, 0.5), at(-0.5, 0.0)), at(1.375, 0.5));
        assert_eq!(slide(at(1.875, 0.5), at(0.5, 0.0)), at(1.875, 0.5));
    }
}
