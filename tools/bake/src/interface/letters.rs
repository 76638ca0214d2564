//! The capitals of the title: heavy Roman letters with spurred stems, 30 high.

use crate::flat::{Flat, oval, polygon, rect};
use crate::space::xy;

/// A letter with its top left corner at the origin, and its width.
pub type Letter = (Flat, f64);

/// Sets letters in a line from the origin.
pub fn word(letters: &[fn() -> Letter]) -> Flat {
    let empty = (Flat::new(|_| f64::MAX), 0.0);
    let set = letters.iter().fold(empty, |(word, left), letter| {
        let (shape, width) = letter();
        (word.and(shape.placed(xy(left, 0), 1.0)), left + width)
    });
    set.0
}

/// An upright, 6 wide and 3 from the left, with a bracketed serif at each end.
fn stem() -> Flat {
    let side = [[0, 0], [0, 2], [2, 3], [3, 6], [3, 24], [2, 27], [0, 28], [0, 30]];
    let other = side.into_iter().rev().map(|[x, y]| [12 - x, y]);
    polygon(&side.into_iter().chain(other).collect::<Vec<_>>())
}

fn spurred_stem() -> Flat {
    stem().and(polygon(&[[0, 15], [4, 12], [4, 18]]))
}

fn foot() -> Flat {
    polygon(&[[5, 27], [15, 27], [19, 25], [21, 20], [23, 20], [22, 30], [5, 30]])
}

fn serif(left: i32, right: i32, edge: i32, inward: i32) -> Flat {
    let (lip, root, middle) = (edge + 2 * inward, edge + 6 * inward, (left + right) / 2);
    polygon(&[[left, edge], [right, edge], [right, lip], [middle, root], [left, lip]])
}

fn bowl(depth: f64) -> Flat {
    let centre = xy(11, depth / 2.0);
    let outside = oval(centre, 12.5, depth / 2.0).within(rect(6, 0, 30, 30));
    outside.without(oval(centre, 6.3, depth / 2.0 - 3.0).within(rect(9, 0, 30, 30)))
}

pub fn a() -> Letter {
    let thick = polygon(&[[12, 0], [16, 0], [26, 29], [19, 29], [11, 5]]);
    let thin = polygon(&[[12, 0], [14, 5], [6, 29], [3, 29]]);
    let feet = serif(0, 10, 30, -1).and(serif(16, 28, 30, -1));
    (thick.and(thin).and(rect(8, 18, 20, 21)).and(feet), 29.0)
}

pub fn e() -> Letter {
    let arm = polygon(&[[5, 0], [21, 0], [22, 9], [20, 9], [18, 5], [15, 3], [5, 3]]);
    let tongue = polygon(&[[5, 13], [14, 13], [17, 10], [17, 19], [14, 16], [5, 16]]);
    (spurred_stem().and(arm).and(tongue).and(foot()), 25.0)
}

pub fn k() -> Letter {
    let arm = polygon(&[[8, 15], [20, 1], [24, 1], [8, 19]]);
    let leg = polygon(&[[10, 15], [15, 11], [25, 26], [29, 28], [29, 30], [20, 30]]);
    (spurred_stem().and(arm).and(serif(16, 27, 0, 1)).and(leg), 30.0)
}

pub fn l() -> Letter {
    (spurred_stem().and(foot()), 24.0)
}

pub fn n() -> Letter {
    let diagonal = polygon(&[[0, 0], [9, 0], [24, 21], [24, 30], [21, 30], [3, 5], [0, 2]]);
    let uprights = rect(3, 2, 6, 28).and(rect(21, 2, 24, 28));
    (diagonal.and(uprights).and(serif(0, 10, 30, -1)).and(serif(17, 27, 0, 1)), 28.0)
}

pub fn p() -> Letter {
    (spurred_stem().and(bowl(19.0)), 24.0)
}

pub fn r() -> Letter {
    let leg = polygon(&[[11, 16], [17, 14], [24, 26], [27, 28], [27, 30], [19, 30]]);
    (spurred_stem().and(bowl(17.0)).and(leg), 28.0)
}

pub fn t() -> Letter {
    let half = [[0, 0], [0, 9], [2, 9], [3, 5], [6, 3]];
    let other = half.into_iter().rev().map(|[x, y]| [24 - x, y]);
    let bar = polygon(&half.into_iter().chain(other).collect::<Vec<_>>());
    (stem().placed(xy(6, 0), 1.0).and(bar), 26.0)
}
