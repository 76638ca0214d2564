//! The heuristic that picks partition lines. Any choice gives a correct tree, but a good one gives
//! a small and shallow tree.
//!
//! Finding the best tree would take far too long. So at each node a sample of candidates is tried
//! against all the fragments, and the cheapest wins. There are two kinds:
//!
//! - *Along a wall.* That wall is then dealt with, so these alone would finish any map.
//! - *Axis-aligned* (or square), running north or east through a corner. These slip between rooms where no wall points
//!   the way, and they halve a round room, where each wall has all the others on one side.

use std::collections::BTreeMap;

use super::partition::{Classification, Fragment, Partition, offset};
use crate::pack::records::Line;

/// The most walls, and the most corners, that are tried at a node. Four times as many save almost
/// no cuts.
const SAMPLE: usize = 64;
/// Among this many fragments or fewer, a square partition is not worth the node that it adds.
const FEW: usize = 8;
/// A convex set of more fragments than this is halved anyway, so that a traversal can skip most of
/// it.
const MAX_IN_A_SUBSECTOR: usize = 32;
/// Among more fragments than this, the imbalance is weighted by its square. Otherwise rings within
/// rings would be peeled one by one, into a deep tree that is slow to build.
const MANY: u64 = 256;
/// The cost of one cut by a partition that is perfectly even.
const CUT: u64 = 256;

/// A partition to try.
#[derive(Clone, Copy)]
struct Candidate {
    partition: Partition,
    is_along_a_wall: bool,
}

pub struct PartitionPicker<'a> {
    lines: &'a [Line],
    /// For each line, its leader: the first line that is collinear with it. They make the same
    /// partition.
    leaders: Vec<u16>,
    /// For each leader, the last choice in which it was a candidate.
    last_seen: Vec<u32>,
    choices: u32,
}

impl<'a> PartitionPicker<'a> {
    pub fn new(lines: &'a [Line]) -> Self {
        let mut firsts = BTreeMap::new();
        let leader = |(index, line)| *firsts.entry(equation(line)).or_insert(index);
        let leaders = (0..=u16::MAX).zip(lines).map(leader).collect();
        Self { lines, leaders, last_seen: vec![0; lines.len()], choices: 0 }
    }

    /// A good partition of `fragments`, or none if they make a subsector.
    pub fn choose(&mut self, fragments: &[Fragment]) -> Option<Partition> {
        let walls = self.walls(fragments);
        let mut best = self.cheapest(sample(&walls).copied(), fragments, None);
        if fragments.len() > if best.is_some() { FEW } else { MAX_IN_A_SUBSECTOR } {
            let corners =
                sample(fragments).map(|fragment| fragment.ends[0]).filter(|end| end.is_corner());
            let square = corners.flat_map(|corner| Partition::square_through(corner.point));
            let square = square.map(|partition| Candidate { partition, is_along_a_wall: false });
            best = self.cheapest(square, fragments, best);
        }
        // The fragments are convex only if no wall at all divides them.
        if best.is_none() && walls.len() > SAMPLE {
            best = self.cheapest(walls.into_iter(), fragments, None);
        }
        best.map(|(_, partition)| partition)
    }

    /// Each different partition that runs along one of `fragments`.
    fn walls(&mut self, fragments: &[Fragment]) -> Vec<Candidate> {
        self.choices += 1;
        let is_new = |&line: &usize| {
            let last_seen = &mut self.last_seen[usize::from(self.leaders[line])];
            std::mem::replace(last_seen, self.choices) != self.choices
        };
        let lines = fragments.iter().map(|fragment| usize::from(fragment.line)).filter(is_new);
        let partitions = lines.map(|line| Partition::along(&self.lines[line]));
        partitions.map(|partition| Candidate { partition, is_along_a_wall: true }).collect()
    }

    /// The cheapest of `candidates` and the `best` so far, with its cost.
    fn cheapest(
        &self,
        candidates: impl Iterator<Item = Candidate>,
        fragments: &[Fragment],
        best: Option<(u64, Partition)>,
    ) -> Option<(u64, Partition)> {
        candidates.fold(best, |best, candidate| {
            let cost = self.cost(candidate, fragments, best.map_or(u64::MAX, |(cost, _)| cost));
            cost.map(|cost| (cost, candidate.partition)).or(best)
        })
    }

    /// What a candidate costs, if it divides `fragments` and costs less than `limit`.
    ///
    /// The price is the segs that it cuts, and one for the node. The gain is the pairs of segs
    /// that it parts, front × back, which is greatest when the halves are even. The cost is the one
    /// over the other.
    fn cost(&self, candidate: Candidate, fragments: &[Fragment], limit: u64) -> Option<u64> {
        let (mut halves, mut cuts) = ([0; 2], 0);
        for fragment in fragments {
            let [front, back] = fragment.sides.map(u64::from);
            match candidate.partition.classify(fragment, self.lines) {
                Classification::Within(half) => halves[half] += front + back,
                Classification::Along(half) => {
                    halves[half] += front;
                    halves[1 - half] += back;
                }
                Classification::Across(_) => {
                    cuts += front + back;
                    // Most candidates end here, long before the last fragment.
                    if (cuts + 1) * CUT >= limit {
                        return None;
                    }
                }
            }
        }
        // Building ends because each partition uses up a wall, or leaves fewer segs in both halves.
        let divides = !halves.contains(&0) || (candidate.is_along_a_wall && cuts > 0);
        let cost = (cuts + 1).saturating_mul(unevenness(halves, cuts, fragments.len() as u64));
        let cost = cost.min(u64::MAX - 1);
        (divides && cost < limit).then_some(cost)
    }
}

/// [`CUT`] for halves that are equal, and more for any others.
fn unevenness([front, back]: [u64; 2], cuts: u64, fragments: u64) -> u64 {
    let plain = CUT * (front + back + cuts + 1).pow(2) / ((2 * front + 1) * (2 * back + 1));
    plain + plain.saturating_mul(plain).saturating_mul(fragments) / (CUT * MANY)
}

/// At most [`SAMPLE`] of `items`, evenly spread.
fn sample<T>(items: &[T]) -> impl Iterator<Item = &T> {
    items.iter().step_by(items.len().div_ceil(SAMPLE).max(1))
}

/// The a, b and c of `a × y − b × x = c` in lowest terms, which all lines along this one share.
fn equation(line: &Line) -> [i64; 3] {
    let [east, south] = offset(line.start, line.end);
    let divisor = gcd(east, south).max(1) * if (east, south) < (0, 0) { -1 } else { 1 };
    let (a, b) = (east / divisor, south / divisor);
    [a, b, a * i64::from(line.start.y.to_bits()) - b * i64::from(line.start.x.to_bits())]
}

/// The greatest common divisor, by Euclid's method.
pub fn gcd(one: i64, other: i64) -> i64 {
    if other == 0 { one.abs() } else { gcd(other, one % other) }
}
