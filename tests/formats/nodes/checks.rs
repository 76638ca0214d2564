//! What must hold of any tree, worked out by brute force in `f64`.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use fastrand::Rng;
use mode13::internals::nodes::{Tree, build};
use mode13::internals::records::{Branch, Line, Node, Seg};

use super::{Spot, Wall, between, distance, lead, spot, wall, walls};

/// The furthest that rounding to 1/1,024 unit, both ways, can move a spot.
const ROUNDING: f64 = 0.7072 / 1024.0;

/// The tree of `lines`, which has passed every check here.
pub fn checked(lines: &[Line], rays: usize) -> Tree {
    let tree = build(lines);
    assert!(!tree.is_tangled);
    assert_eq!(tree.subsectors.len(), tree.nodes.len() + 1);
    let (segs, _) = check_branch(&tree, root(&tree), tree.nodes.len().saturating_sub(1));
    assert_eq!(segs.len(), tree.segs.len(), "some segs are in no leaf of the tree");
    check_cover(&tree, lines);
    check_convexity(&tree, lines);
    let (walls, mut random) = (walls(lines), Rng::with_seed(13));
    for _ in 0..rays {
        let eye = near_a_wall(&walls, &mut random);
        check_ray(&tree, lines, &walls, ray(eye, random.f64() * TAU));
    }
    tree
}

fn root(tree: &Tree) -> Branch {
    tree.nodes.len().checked_sub(1).map_or(Branch::of_subsector(0), Branch::of_node)
}

fn segs_of(tree: &Tree, subsector: usize) -> &[Seg] {
    let start = subsector.checked_sub(1).map_or(0, |last| tree.subsectors[last].segs_end);
    &tree.segs[start as usize..tree.subsectors[subsector].segs_end as usize]
}

fn ends(seg: &Seg) -> [Spot; 2] {
    [seg.start, seg.end].map(spot)
}

fn partition(node: &Node) -> [Spot; 2] {
    [node.start, node.end].map(spot)
}

/// Checks parents, heights and boxes, and that segs are in the right halves. Gives the segs under
/// `branch`, and its height.
fn check_branch(tree: &Tree, branch: Branch, parent: usize) -> (Vec<Seg>, u32) {
    let Some(index) = branch.node() else { return (segs_of(tree, branch.index()).into(), 0) };
    let (node, mut all, mut height) = (&tree.nodes[index], Vec::new(), 0);
    assert_eq!(node.parent as usize, parent);
    for (half, sign) in [1.0, -1.0].into_iter().enumerate() {
        assert!(node.children[half].node().is_none_or(|child| child < index));
        let (segs, below) = check_branch(tree, node.children[half], index);
        let spots = || segs.iter().flat_map(ends);
        assert!(spots().all(|end| sign * lead(partition(node), end) >= -ROUNDING), "node {index}");
        let least = |axis: usize| spots().map(|end| end[axis]).fold(f64::MAX, f64::min).floor();
        let most = |axis: usize| spots().map(|end| end[axis]).fold(f64::MIN, f64::max).ceil();
        assert_eq!(node.bounds[half].map(f64::from), [least(0), most(0), least(1), most(1)]);
        all.extend(segs);
        height = height.max(below + 1);
    }
    assert_eq!(node.height, height);
    (all, height)
}

/// The segs of each side lie on it, and join end to end with no gap and no overlap.
fn check_cover(tree: &Tree, lines: &[Line]) {
    let mut by_side = BTreeMap::<_, Vec<_>>::new();
    for seg in &tree.segs {
        by_side.entry((seg.line, seg.side)).or_default().push(ends(seg));
    }
    for Wall { name, ends: whole @ [left, right], .. } in walls(lines) {
        let mut segs = by_side.remove(&name).unwrap_or_else(|| panic!("{name:?} has no seg"));
        segs.sort_by_key(|seg| seg.map(|end| distance(left, end).to_bits()));
        let reached = segs.into_iter().fold(left, |reached, [start, end]| {
            assert_eq!(start, reached, "{name:?} has a gap");
            assert!(distance(left, start) <= distance(left, end), "{name:?} turns back");
            assert!(lead(whole, end).abs() <= ROUNDING, "{name:?} is bent");
            end
        });
        assert_eq!(reached, right, "{name:?} is not all there");
    }
    assert!(by_side.is_empty(), "there are segs of no side");
}

fn check_convexity(tree: &Tree, lines: &[Line]) {
    for subsector in 0..tree.subsectors.len() {
        let segs = segs_of(tree, subsector);
        for seg in segs {
            let whole = wall(lines, seg.line, seg.side).ends;
            let is_convex = segs.iter().flat_map(ends).all(|end| lead(whole, end) >= -ROUNDING);
            assert!(is_convex, "leaf {subsector} has a seg behind line {}", seg.line);
        }
    }
}

/// Somewhere within a wall's own length of it.
pub fn near_a_wall(walls: &[Wall], random: &mut Rng) -> Spot {
    let ends @ [left, right] = walls[random.usize(..walls.len())].ends;
    let middle = between(ends, random.f64());
    middle.map(|part| part + (random.f64() - 0.5) * distance(left, right))
}

/// An eye, and the spot one unit ahead of it.
pub fn ray(eye: Spot, angle: f64) -> [Spot; 2] {
    [eye, [eye[0] + angle.cos(), eye[1] + angle.sin()]]
}

/// How far along `ray` a wall is, if it faces the eye and the ray goes through `part` of it.
fn depth(ray: [Spot; 2], wall: &Wall, part: [Spot; 2]) -> Option<f64> {
    if lead(ray, part[0]) >= 0.0 || lead(ray, part[1]) < 0.0 {
        return None;
    }
    let (from, ahead) = (lead(wall.ends, ray[0]), lead(wall.ends, ray[1]));
    (from > 0.0 && ahead < from).then(|| from / (from - ahead))
}

/// Each wall that `ray` meets, nearest first.
pub fn met(walls: &[Wall], ray: [Spot; 2]) -> Vec<(f64, Wall)> {
    let meet = |wall: &Wall| Some((depth(ray, wall, wall.ends)?, *wall));
    let mut met: Vec<_> = walls.iter().filter_map(meet).collect();
    met.sort_by(|one, other| one.0.total_cmp(&other.0));
    met
}

/// A walk from front to back, which skips the boxes that `ray` misses, meets walls in order of depth.
pub fn check_ray(tree: &Tree, lines: &[Line], walls: &[Wall], ray: [Spot; 2]) {
    let (mut walked, mut waiting) = (Vec::new(), vec![root(tree)]);
    while let Some(branch) = waiting.pop() {
        let Some(node) = branch.node().map(|index| &tree.nodes[index]) else {
            let meet = |seg: &Seg| depth(ray, &wall(lines, seg.line, seg.side), ends(seg));
            walked.extend(segs_of(tree, branch.index()).iter().filter_map(meet));
            continue;
        };
        let near = usize::from(lead(partition(node), ray[0]) < 0.0);
        for half in [1 - near, near] {
            let [west, east, north, south] = node.bounds[half].map(f64::from);
            let corners = [[west, north], [east, north], [west, south], [east, south]];
            let is_left = corners.map(|corner| lead(ray, corner) < 0.0);
            if is_left.contains(&true) && is_left.contains(&false) {
                waiting.push(node.children[half]);
            }
        }
    }
    let sorted: Vec<_> = met(walls, ray).into_iter().map(|(depth, _)| depth).collect();
    // Only a ray through the rounding of a cut can meet two walls in the wrong order.
    let agree = |(walked, sorted): (&f64, &f64)| (walked - sorted).abs() < 0.01;
    let is_same = walked.len() == sorted.len() && walked.iter().zip(&sorted).all(agree);
    assert!(is_same, "along {ray:?} the walk met {walked:?}, and not {sorted:?}");
}

/// The sector that the tree gives for a spot.
pub fn sector_at(tree: &Tree, spot: Spot) -> u16 {
    let mut branch = root(tree);
    while let Some(node) = branch.node().map(|index| &tree.nodes[index]) {
        branch = node.children[usize::from(lead(partition(node), spot) < 0.0)];
    }
    tree.subsectors[branch.index()].sector
}
