//! A ledge that is too high to climb can be run onto, over a gap, from another that is near.
//!
//! The map is divided into square buckets. Each holds the highest floor that the player can leave
//! from in it or beside it, and the ledges in it that are still too high for that. A leap from
//! further away counts too, less the height that is lost on the way.

use std::collections::{BTreeSet, HashMap};

use crate::math::Cells;
use crate::pack::records::Line;

/// A square is four cells wide, which is about the longest leap on the level.
const SQUARE_SHIFT: u32 = Cells::FRAC_NBITS + 2;
/// The cells that one falls, at the least, on the way to a square that is 2, 3 or 4 away. Doom's
/// fastest run is 21 units a tic, and in `t` tics one falls `t² / 2` units.
const FALLS: [(i64, i32); 3] = [(2, 1), (3, 4), (4, 10)];

/// A line, and the side that it is crossed from.
pub(super) type Crossing = (usize, usize);

#[derive(Default)]
struct LedgeBucket {
    highest: Option<Cells>,
    /// The highest floor in it from which long leaps have been counted.
    leapt_from: Option<Cells>,
    /// With the height that each needs.
    waiting: BTreeSet<(Cells, Crossing)>,
}

#[derive(Default)]
pub(super) struct Ledges(HashMap<(i64, i64), LedgeBucket>);

/// The squares that a line goes through, near enough.
fn squares(line: &Line) -> impl Iterator<Item = (i64, i64)> + use<> {
    let [start, end] =
        [line.start, line.end].map(|it| [it.x, it.y].map(|it| i64::from(it.to_bits())));
    let steps = ((end[0] - start[0]).abs().max((end[1] - start[1]).abs()) >> SQUARE_SHIFT) + 1;
    (0..=steps).map(move |step| {
        let part =
            |axis: usize| (start[axis] + (end[axis] - start[axis]) * step / steps) >> SQUARE_SHIFT;
        (part(0), part(1))
    })
}

impl Ledges {
    /// Notes that the player can leave `line` at `height`, and gives the ledges that this opens.
    /// Long leaps count from the height `at_rest`, since a moving floor is taken to go on for ever.
    pub fn leave(&mut self, line: &Line, height: Cells, at_rest: Cells) -> Vec<Crossing> {
        let mut opened = Vec::new();
        for place in squares(line) {
            self.raise_around(place, 1, height, &mut opened);
            let leapt_from = &mut self.0.entry(place).or_default().leapt_from;
            if *leapt_from < Some(at_rest) {
                *leapt_from = Some(at_rest);
                for (distance, fall) in FALLS {
                    self.raise_around(
                        place,
                        distance,
                        at_rest - Cells::from_num(fall),
                        &mut opened,
                    );
                }
            }
        }
        opened
    }

    fn raise_around(
        &mut self,
        (column, row): (i64, i64),
        distance: i64,
        height: Cells,
        opened: &mut Vec<Crossing>,
    ) {
        let span = |middle: i64| middle - distance..=middle + distance;
        for near in span(column).flat_map(|column| span(row).map(move |row| (column, row))) {
            let square = self.0.entry(near).or_default();
            square.highest = square.highest.max(Some(height));
            while square.waiting.first().is_some_and(|&(needed, _)| needed <= height) {
                opened.extend(square.waiting.pop_first().map(|(_, crossing)| crossing));
            }
        }
    }

    /// Whether the player can come to `line` at the `needed` height. If not, the crossing waits.
    pub fn can_land(&mut self, line: &Line, needed: Cells, crossing: Crossing) -> bool {
        squares(line).any(|place| {
            let square = self.0.entry(place).or_default();
            let is_high_enough = square.highest >= Some(needed);
            if !is_high_enough {
                square.waiting.insert((needed, crossing));
            }
            is_high_enough
        })
    }
}
