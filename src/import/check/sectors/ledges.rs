//! A ledge that is too high to climb can be run onto, over a gap, from another that is near.
//!
//! The map is cut into squares. Each knows the highest floor that the player can leave from in it
//! or beside it, and the ledges in it that are still too high for that.

use std::collections::{BTreeSet, HashMap};

use crate::math::Cells;
use crate::pack::records::Line;

/// A square is four cells wide, which is about the longest leap.
const SQUARE_SHIFT: u32 = Cells::FRAC_NBITS + 2;

/// A line, and the side that it is crossed from.
pub(super) type Crossing = (usize, usize);

#[derive(Default)]
struct Square {
    highest: Option<Cells>,
    /// With the height that each needs.
    waiting: BTreeSet<(Cells, Crossing)>,
}

#[derive(Default)]
pub(super) struct Ledges(HashMap<(i64, i64), Square>);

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
    pub fn leave(&mut self, line: &Line, height: Cells) -> Vec<Crossing> {
        let mut opened = Vec::new();
        for (column, row) in squares(line) {
            for near in (0..9).map(|index| (column + index % 3 - 1, row + index / 3 - 1)) {
                let square = self.0.entry(near).or_default();
                square.highest = square.highest.max(Some(height));
                while square.waiting.first().is_some_and(|&(needed, _)| needed <= height) {
                    opened.extend(square.waiting.pop_first().map(|(_, crossing)| crossing));
                }
            }
        }
        opened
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
