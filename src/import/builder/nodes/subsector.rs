//! Which sector a subsector is in.
//!
//! In a well-formed map all the segs of a convex subsector face one sector, since any line between
//! two sectors would have parted them. All else here is for maps with gaps, editing mistakes, and
//! rendering tricks.

use std::cmp::Reverse;

use super::partition::{Classification, Fragment, Partition, offset};
use crate::pack::records::{Line, Seg};

/// The most corners of one sector that are tried for a partition that parts it from the rest.
const TRIED: usize = 8;

/// The sector that a fragment of a subsector faces.
fn faced(fragment: &Fragment, lines: &[Line]) -> u16 {
    lines[usize::from(fragment.line)].sides[usize::from(!fragment.sides[0])].sector
}

/// A self-referencing line, with one sector on both sides, is no border of it. Mappers draw
/// invisible platforms with such lines, so they say little about where they stand.
fn is_border(fragment: &Fragment, lines: &[Line]) -> bool {
    let [front, back] = lines[usize::from(fragment.line)].sides;
    front.sector != back.sector
}

/// The sector with the most border in a subsector, or else with the most of any lines.
pub fn sector(fragments: &[Fragment], lines: &[Line]) -> u16 {
    let has_border = fragments.iter().any(|fragment| is_border(fragment, lines));
    let voters = fragments.iter().filter(|fragment| is_border(fragment, lines) == has_border);
    let length = |fragment: &Fragment| {
        let [east, south] = offset(fragment.ends[0].point, fragment.ends[1].point);
        (east * east + south * south).isqrt()
    };
    let mut votes: Vec<_> =
        voters.map(|fragment| (faced(fragment, lines), length(fragment))).collect();
    votes.sort_unstable();
    let totals = votes
        .chunk_by(|one, next| one.0 == next.0)
        .map(|votes| (votes.iter().map(|(_, length)| length).sum::<i64>(), Reverse(votes[0].0)));
    totals.max().map_or(0, |(_, Reverse(sector))| sector)
}

/// The segs of a subsector. The first faces the subsector's own sector, which is where Doom looks for it.
pub fn segs(fragments: &[Fragment], lines: &[Line], sector: u16) -> Vec<Seg> {
    let mut segs: Vec<Seg> = fragments.iter().flat_map(Fragment::segs).collect();
    let faced = |seg: &Seg| lines[usize::from(seg.line)].sides[usize::from(seg.side)].sector;
    segs.sort_by_key(|seg| faced(seg) != sector);
    segs
}

/// For a convex subsector that borders several sectors, a partition that parts one of them from the rest
/// and cuts nothing. It stands in for a line that the mapper left out.
pub fn separating_partition(fragments: &[Fragment], lines: &[Line]) -> Option<Partition> {
    let borders = || fragments.iter().filter(|fragment| is_border(fragment, lines));
    let first = faced(borders().next()?, lines);
    let other = borders().map(|fragment| faced(fragment, lines)).find(|&sector| sector != first)?;
    [first, other].into_iter().find_map(|sector| {
        let own = borders().filter(|fragment| faced(fragment, lines) == sector);
        let ends = own.flat_map(|fragment| fragment.ends).filter(|end| end.is_corner());
        let mut corners: Vec<_> = ends.map(|end| end.point).collect();
        corners.sort_by_key(|corner| (corner.x, corner.y));
        // A run of walls is open at the corners that only one of them has.
        let unshared = corners.chunk_by(PartialEq::eq).filter(|same| same.len() == 1);
        let open: Vec<_> = unshared.map(|same| same[0]).take(TRIED).collect();
        let chords = open.iter().enumerate().flat_map(|(index, &start)| {
            open[..index].iter().map(move |&end| Partition { start, end })
        });
        let mut candidates = chords.chain(open.iter().copied().flat_map(Partition::square_through));
        candidates.find(|&partition| parts(partition, sector, fragments, lines))
    })
}

/// Whether the borders of `sector` are all in one half, and all other borders in the other.
fn parts(partition: Partition, sector: u16, fragments: &[Fragment], lines: &[Line]) -> bool {
    let mut own_half = None;
    fragments.iter().all(|fragment| {
        let half = match partition.classify(fragment, lines) {
            Classification::Within(half) => half,
            Classification::Along(half) => half ^ usize::from(!fragment.sides[0]),
            Classification::Across(_) => return false,
        };
        let implied = half ^ usize::from(faced(fragment, lines) != sector);
        !is_border(fragment, lines) || *own_half.get_or_insert(implied) == implied
    })
}
