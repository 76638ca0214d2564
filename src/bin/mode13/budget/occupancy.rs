//! An occupancy grid of a level of either kind: the cells in which the player can stand.

use mode13::internals::records::{Content, NOTHING};
use mode13::internals::{SectorMap, content, pack_of, sections, sector_at};
use mode13::{Cells, Engine, Point};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occupancy {
    /// Unreachable, or outside the map.
    Void,
    Wall,
    /// A door, or something that stands in the way.
    Blocked,
    Open,
}

pub struct OccupancyGrid {
    /// The column and row of its north-west cell.
    origin: [i32; 2],
    pub width: usize,
    /// Row by row.
    pub cells: Vec<Occupancy>,
}

impl OccupancyGrid {
    pub fn of(engine: &Engine) -> Self {
        match sections(&pack_of(engine)).0.sector_map() {
            Some(sector_map) => Self::of_sectors(engine, &sector_map),
            None => Self::of_grid(engine),
        }
    }

    pub fn centre_of(&self, index: usize) -> Point {
        let middle = |axis: usize, cell: usize| {
            Cells::from_num(self.origin[axis] + cell as i32) + Cells::ONE / 2
        };
        Point { x: middle(0, index % self.width), y: middle(1, index / self.width) }
    }

    /// The column and row in this grid of a point that is on it.
    pub fn cell_of(&self, point: Point) -> (usize, usize) {
        let cell = |axis: usize, part: Cells| (part.to_num::<i32>() - self.origin[axis]) as usize;
        (cell(0, point.x), cell(1, point.y))
    }

    /// Any cell whose middle is in a sector counts.
    fn of_sectors(engine: &Engine, sector_map: &SectorMap) -> Self {
        let [width, height] = sector_map.header.blocks.map(usize::from);
        let mut grid =
            Self { origin: sector_map.header.first_block.map(i32::from), width, cells: Vec::new() };
        let occupancy = |centre: Point| {
            let mut lines = sector_map.lines_in(centre.x.to_num(), centre.y.to_num()).iter();
            if sector_at(engine, centre).is_some() {
                Occupancy::Open
            } else if lines
                .any(|&line| sector_map.lines[usize::from(line)].sides[1].sector == NOTHING)
            {
                Occupancy::Wall
            } else {
                Occupancy::Void
            }
        };
        grid.cells = (0..width * height).map(|index| occupancy(grid.centre_of(index))).collect();
        grid
    }

    /// A flood fill from the start, through doors and pushwalls.
    fn of_grid(engine: &Engine) -> Self {
        let level = sections(&pack_of(engine)).0;
        let (width, height) = (i32::from(level.layout.width), i32::from(level.layout.height));
        let index = |(column, row): (i32, i32)| (row * width + column) as usize;
        let unreached = |cell: Content| {
            if matches!(cell, Content::Wall(_)) { Occupancy::Wall } else { Occupancy::Void }
        };
        let mut cells = Vec::from_iter(level.cells.iter().map(|cell| unreached(cell.content())));
        let mut is_open =
            Vec::from_iter(cells.iter().map(|&occupancy| occupancy == Occupancy::Void));
        for wall in level.pushwalls {
            is_open[index((wall.column.into(), wall.row.into()))] = true;
        }

        let mut frontier = vec![(level.layout.start.x.to_num(), level.layout.start.y.to_num())];
        while let Some((column, row)) = frontier.pop() {
            let is_on_map = (0..width).contains(&column) && (0..height).contains(&row);
            if is_on_map && std::mem::take(&mut is_open[index((column, row))]) {
                cells[index((column, row))] = match content(engine, column, row) {
                    Content::Open => Occupancy::Open,
                    Content::Wall(_) => Occupancy::Wall,
                    _ => Occupancy::Blocked,
                };
                frontier.extend([
                    (column - 1, row),
                    (column + 1, row),
                    (column, row - 1),
                    (column, row + 1),
                ]);
            }
        }
        Self { origin: [0; 2], width: width as usize, cells }
    }
}
