//! Picks partitions.

use super::piece::{Partition, Piece, Place};
use crate::pack::records::Line;

const CANDIDATES: usize = 32;
const CUT_COST: u64 = 8;

pub struct Chooser<'a> {
    lines: &'a [Line],
}

impl<'a> Chooser<'a> {
    pub fn new(lines: &'a [Line]) -> Self {
        Self { lines }
    }

    /// The best partition of `pieces`, or none if they make a leaf.
    pub fn choose(&mut self, pieces: &[Piece]) -> Option<Partition> {
        let along = |piece: &Piece| Partition::along(&self.lines[usize::from(piece.line)]);
        let sample = pieces.iter().step_by(pieces.len().div_ceil(CANDIDATES).max(1));
        let corners = sample.clone().map(|piece| piece.ends[0]).filter(|end| end.is_corner());
        let square = corners.flat_map(|end| Partition::square_through(end.point));
        let square = square.filter(|_| pieces.len() > CANDIDATES).map(|found| (found, true));
        let candidates = sample.map(|piece| (along(piece), false)).chain(square);
        let costs = candidates.filter_map(|(it, free)| Some((self.cost(it, free, pieces)?, it)));
        let best = costs.min_by_key(|&(cost, _)| cost).map(|(_, partition)| partition);
        best.or_else(|| pieces.iter().map(along).find(|&it| self.cost(it, false, pieces).is_some()))
    }

    /// None if it divides nothing.
    fn cost(&self, partition: Partition, is_free: bool, pieces: &[Piece]) -> Option<u64> {
        let (mut halves, mut cuts) = ([0_u64; 2], 0);
        for piece in pieces {
            let [front, back] = piece.sides.map(u64::from);
            match partition.place(piece, self.lines) {
                Place::Within(half) => halves[half] += front + back,
                Place::Along(half) => {
                    halves[half] += front;
                    halves[1 - half] += back;
                }
                Place::Across(_) => cuts += front + back,
            }
        }
        let divides = !halves.contains(&0) || (cuts > 0 && !is_free);
        let lean = halves[0].abs_diff(halves[1]).pow(2) / (halves[0] + halves[1] + cuts);
        divides.then_some(cuts * CUT_COST + lean)
    }
}
