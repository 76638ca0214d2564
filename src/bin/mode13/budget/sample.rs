//! Chooses the cells to look from, in an order that covers the whole map wherever it is broken off.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::plan::{Place, Plan};

/// A larger map is sampled in squares of several cells.
const MOST_PLACES: usize = 4096;
/// So many doublings make one cell as wide as any map.
pub const DOUBLINGS: u32 = 11;

pub struct Sample {
    /// The side, in cells, of the square that each of `cells` stands for.
    pub spacing: usize,
    pub open_cells: usize,
    /// Indexes in the plan. There is one for each large square, then for each of half that side, and
    /// so on.
    pub cells: Vec<usize>,
}

impl Sample {
    pub fn of(plan: &Plan) -> Self {
        let open = || (0..plan.places.len()).filter(|&cell| plan.places[cell] == Place::Open);
        let open_cells = open().count();
        let spacing = open_cells.div_ceil(MOST_PLACES).saturating_sub(1).isqrt() + 1;
        let mut squares = HashSet::new();
        // How many sizes of square a cell is the first of.
        let mut rank = |cell: usize| {
            let is_first = |&doublings: &u32| {
                let side = spacing << doublings;
                squares.insert((side, cell % plan.width / side, cell / plan.width / side))
            };
            (0..=DOUBLINGS).take_while(is_first).count()
        };
        let ranked = open().map(|cell| (rank(cell), cell)).filter(|&(rank, _)| rank > 0);
        let mut ranked = Vec::from_iter(ranked.enumerate());
        ranked.sort_by_key(|&(number, (rank, _))| (Reverse(rank), scattered(number)));
        Self { spacing, open_cells, cells: ranked.into_iter().map(|(_, (_, cell))| cell).collect() }
    }
}

/// Fibonacci hashing: numbers in the order of these keys are spread evenly from the first few on.
fn scattered(number: usize) -> u32 {
    (number as u32).wrapping_mul(0x9e37_79b9)
}

#[cfg(test)]
mod tests {
    use mode13::cli::start;
    use mode13::import::Source;

    use super::*;
    use crate::budget::measure::Survey;

    fn with_hall<T>(side: usize, act: impl FnOnce(&mut mode13::Engine) -> T) -> T {
        let text = (".".repeat(side) + "\n").repeat(side);
        let pack = Source::from_level_text("hall.lvl", &text).unwrap().pack(0).unwrap();
        act(&mut start(pack.pack(), &mut Vec::new(), Default::default()))
    }

    #[test]
    fn the_first_sixteen_cells_are_in_sixteen_parts_of_the_map_and_none_comes_twice() {
        let cells = with_hall(32, |engine| Sample::of(&Plan::of(engine)).cells);
        let parts = cells[..16].iter().map(|cell| (cell % 32 / 8, cell / 32 / 8));
        assert_eq!(HashSet::<_>::from_iter(parts).len(), 16);
        assert_eq!((cells.len(), HashSet::<_>::from_iter(&cells).len()), (1024, 1024));
    }

    #[test]
    fn a_survey_stops_when_its_work_is_done_and_says_how_far_it_got() {
        let counts = |most_work| {
            let survey = with_hall(3, |engine| Survey::of(engine, most_work));
            (survey.cells_sampled(), survey.frames.len(), survey.open_cells)
        };
        assert_eq!([counts(1), counts(u64::MAX)], [(1, 8, 9), (9, 72, 9)]);
    }
}
