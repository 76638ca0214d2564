//! Chooses the cells to measure from, by stratified sampling: any prefix of the order covers the
//! whole map evenly.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::occupancy::{Occupancy, OccupancyGrid};

/// A larger map is sampled in squares of several cells.
const MOST_VIEWPOINTS: usize = 4096;
/// After this many doublings, a square is as wide as any map.
pub const DOUBLINGS: u32 = 11;

pub struct Viewpoints {
    /// The side, in cells, of the square that each of `cells` stands for.
    pub spacing: usize,
    pub open_cells: usize,
    /// Indices into the grid: one for each of the largest squares, then one for each square of half
    /// that side, and so on.
    pub cells: Vec<usize>,
}

impl Viewpoints {
    pub fn of(grid: &OccupancyGrid) -> Self {
        let open = || (0..grid.cells.len()).filter(|&cell| grid.cells[cell] == Occupancy::Open);
        let open_cells = open().count();
        let spacing = open_cells.div_ceil(MOST_VIEWPOINTS).saturating_sub(1).isqrt() + 1;
        let mut squares = HashSet::new();
        // The number of sizes of square in which a cell is the first to be seen.
        let mut rank = |cell: usize| {
            let is_first = |&doublings: &u32| {
                let side = spacing << doublings;
                squares.insert((side, cell % grid.width / side, cell / grid.width / side))
            };
            (0..=DOUBLINGS).take_while(is_first).count()
        };
        let ranked = open().map(|cell| (rank(cell), cell)).filter(|&(rank, _)| rank > 0);
        let mut ranked = Vec::from_iter(ranked.enumerate());
        ranked.sort_by_key(|&(number, (rank, _))| (Reverse(rank), fibonacci_hash(number)));
        Self { spacing, open_cells, cells: ranked.into_iter().map(|(_, (_, cell))| cell).collect() }
    }
}

/// Fibonacci hashing: numbers in the order of these keys are spread evenly from the first few on.
fn fibonacci_hash(number: usize) -> u32 {
    (number as u32).wrapping_mul(0x9e37_79b9)
}

#[cfg(test)]
mod tests {
    use mode13::cli::start;
    use mode13::import::Source;

    use super::*;
    use crate::budget::measure::LevelProfile;

    fn with_hall<T>(side: usize, act: impl FnOnce(&mut mode13::Engine) -> T) -> T {
        let text = (".".repeat(side) + "\n").repeat(side);
        let pack = Source::from_level_text("hall.lvl", &text).unwrap().pack(0).unwrap();
        act(&mut start(pack.pack(), &mut Vec::new(), Default::default()))
    }

    #[test]
    fn the_first_sixteen_cells_are_in_sixteen_parts_of_the_map_and_none_comes_twice() {
        let cells = with_hall(32, |engine| Viewpoints::of(&OccupancyGrid::of(engine)).cells);
        let parts = cells[..16].iter().map(|cell| (cell % 32 / 8, cell / 32 / 8));
        assert_eq!(HashSet::<_>::from_iter(parts).len(), 16);
        assert_eq!((cells.len(), HashSet::<_>::from_iter(&cells).len()), (1024, 1024));
    }

    #[test]
    fn profiling_stops_at_its_work_limit_and_reports_how_far_it_got() {
        let counts = |most_work| {
            let profile = with_hall(3, |engine| LevelProfile::of(engine, most_work));
            (profile.cells_sampled(), profile.frames.len(), profile.open_cells)
        };
        assert_eq!([counts(1), counts(u64::MAX)], [(1, 8, 9), (9, 72, 9)]);
    }
}
