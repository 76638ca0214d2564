//! Line fragments, and the partition lines that split them. Every side test is exact.
//!
//! A cut seldom falls on a point that [`Cells`] can hold. Were it rounded, the fragment would bend
//! a little, and more with each cut, until it was on the wrong side of some partition. So an end of
//! a fragment is kept as an exact fraction of the way along its line, and partitions run through
//! points that were never rounded.
//!
//! Arithmetic is on the bits of [`Cells`]. A coordinate is within ±2²⁵, so a difference is within
//! ±2²⁶, a cross product within ±2⁵³, and a product of two of those fits an `i128`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use crate::math::{Cells, Point};
use crate::pack::records::{Line, NOTHING, Seg, UNIT};

/// From one point to another, east and south.
pub fn offset(from: Point, to: Point) -> [i64; 2] {
    [to.x - from.x, to.y - from.y].map(|part| part.to_bits().into())
}

/// One end of a fragment.
#[derive(Clone, Copy)]
pub struct End {
    /// The nearest point to it.
    pub point: Point,
    /// How far it is from its line's start, and from its line's end, in any one measure.
    shares: [i64; 2],
}

impl End {
    /// Where `partition` crosses `line`. It depends on nothing else, so every fragment of the line
    /// that is cut there gets the very same point.
    fn crossing(line: &Line, partition: Partition) -> Self {
        let shares = [line.start, line.end].map(|point| partition.signed_distance(point).abs());
        let (part, whole) = (i128::from(shares[0]), i128::from(shares[0] + shares[1]));
        let [east, south] = offset(line.start, line.end).map(|span| {
            Cells::from_bits((2 * i128::from(span) * part + whole).div_euclid(2 * whole) as i32)
        });
        Self { point: Point { x: line.start.x + east, y: line.start.y + south }, shares }
    }

    /// Whether it is an end of the line itself, and so was never rounded.
    pub fn is_corner(&self) -> bool {
        self.shares.contains(&0)
    }
}

/// A part of a line, with one or both of its sides.
#[derive(Clone, Copy)]
pub struct Fragment {
    /// Its ends, in the line's own order.
    pub ends: [End; 2],
    /// The index of the line.
    pub line: u16,
    /// Whether it has the line's front, and its back.
    pub sides: [bool; 2],
}

impl Fragment {
    /// All of a line, unless it has no length or no sides.
    pub fn whole(index: u16, line: &Line) -> Option<Self> {
        let sides = line.sides.map(|side| side.sector != NOTHING);
        let start = End { point: line.start, shares: [0, 1] };
        let end = End { point: line.end, shares: [1, 0] };
        let exists = sides.contains(&true) && line.start != line.end;
        exists.then_some(Self { ends: [start, end], line: index, sides })
    }

    /// The seg of each of its sides.
    pub fn segs(&self) -> impl Iterator<Item = Seg> {
        (0..2).filter(|&side| self.sides[side]).map(|side| Seg {
            start: self.ends[side].point,
            end: self.ends[1 - side].point,
            line: self.line,
            side: side as u16,
        })
    }

    /// Its west, east, north and south, in whole units, rounded outward.
    pub fn bounds(&self) -> [i16; 4] {
        let down = |length: Cells| length.to_bits().div_euclid(UNIT.to_bits()) as i16;
        let [Point { x, y }, other] = self.ends.map(|end| end.point);
        [down(x.min(other.x)), -down(-x.max(other.x)), down(y.min(other.y)), -down(-y.max(other.y))]
    }
}

/// Which side of a partition a fragment is on. Halves are numbered 0 for the front and 1 for the
/// back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Classification {
    /// All in this half, though it may touch the partition.
    Within(usize),
    /// On the partition. The line's front faces this half, and its back the other.
    Along(usize),
    /// It starts in this half, and ends in the other.
    Across(usize),
}

/// The infinite line through two points. Its front is on the right hand.
#[derive(Clone, Copy)]
pub struct Partition {
    pub start: Point,
    pub end: Point,
}

impl Partition {
    pub fn along(line: &Line) -> Self {
        Self { start: line.start, end: line.end }
    }

    /// The two that run north to south and west to east through `point`.
    pub fn square_through(Point { x, y }: Point) -> [Self; 2] {
        let (from, to) = (Cells::ZERO, Cells::ONE);
        [
            Self { start: Point { x, y: from }, end: Point { x, y: to } },
            Self { start: Point { x: from, y }, end: Point { x: to, y } },
        ]
    }

    /// How far `point` is in front, times the distance from start to end: a cross product.
    #[inline]
    pub fn signed_distance(self, point: Point) -> i64 {
        let ([east, south], [x, y]) = (offset(self.start, self.end), offset(self.start, point));
        east * y - south * x
    }

    /// Whether an end of a fragment of `line` is in front, on the partition, or behind.
    fn sign(self, end: &End, line: &Line) -> Ordering {
        // The signed distance is linear along the line, so it is a weighted mean of those at its
        // ends.
        let weighted = |point, share| i128::from(self.signed_distance(point)) * i128::from(share);
        (weighted(line.start, end.shares[1]) + weighted(line.end, end.shares[0])).cmp(&0)
    }

    #[inline]
    pub fn classify(self, fragment: &Fragment, lines: &[Line]) -> Classification {
        // Rounding an end changes its signed distance by less than this, so most fragments skip the
        // exact test.
        let doubt: i64 = offset(self.start, self.end).map(i64::abs).iter().sum();
        let [start, end] = fragment.ends.each_ref().map(|end| self.signed_distance(end.point));
        if start.min(end) > doubt {
            Classification::Within(0)
        } else if start.max(end) < -doubt {
            Classification::Within(1)
        } else {
            self.classify_exactly(fragment, &lines[usize::from(fragment.line)])
        }
    }

    fn classify_exactly(self, fragment: &Fragment, line: &Line) -> Classification {
        match fragment.ends.each_ref().map(|end| self.sign(end, line)) {
            [Equal, Equal] => {
                let ([east, south], [x, y]) =
                    (offset(self.start, self.end), offset(line.start, line.end));
                Classification::Along(usize::from(east * x + south * y < 0))
            }
            [Greater, Less] => Classification::Across(0),
            [Less, Greater] => Classification::Across(1),
            [Greater, _] | [_, Greater] => Classification::Within(0),
            [Less, _] | [_, Less] => Classification::Within(1),
        }
    }

    /// The fragments in front and those behind, and how many had to be cut.
    pub fn divide(self, fragments: &[Fragment], lines: &[Line]) -> ([Vec<Fragment>; 2], usize) {
        let (mut halves, mut cuts) = ([Vec::new(), Vec::new()], 0);
        for &fragment in fragments {
            match self.classify(&fragment, lines) {
                Classification::Within(half) => halves[half].push(fragment),
                // Each side goes to the half from which it can be seen.
                Classification::Along(half) => {
                    for side in (0..2).filter(|&side| fragment.sides[side]) {
                        halves[half ^ side]
                            .push(Fragment { sides: [side == 0, side == 1], ..fragment });
                    }
                }
                Classification::Across(half) => {
                    let cut = End::crossing(&lines[usize::from(fragment.line)], self);
                    halves[half].push(Fragment { ends: [fragment.ends[0], cut], ..fragment });
                    halves[1 - half].push(Fragment { ends: [cut, fragment.ends[1]], ..fragment });
                    cuts += 1;
                }
            }
        }
        (halves, cuts)
    }
}
