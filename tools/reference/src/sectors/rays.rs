//! Finds the lines that a ray meets, by testing them all and sorting the hits by depth.

use mode13::Point;
use mode13::internals::records::{Line, NOTHING};

use super::scene::{HALF_STEP, SectorScene, Vector, ViewPoint, vector};

/// The sides that a ray meets, nearest first. It goes `slope` units rightward for each unit of
/// depth.
pub fn hits(visible_sides: &[VisibleSide], slope: f64) -> Vec<LineHit<'_>> {
    let mut hits = Vec::new();
    for visible @ VisibleSide { left, right, .. } in visible_sides {
        // How far each end is to the right of the ray. Lines that share an end agree on this, so no
        // ray slips between them.
        let [first, last] = [left, right].map(|end| end.rightward - slope * end.depth);
        if first <= 0.0 && last > 0.0 {
            let fraction = first / (first - last);
            let deeper = right.depth - left.depth;
            let length = deeper.hypot(right.rightward - left.rightward);
            hits.push(LineHit {
                visible,
                depth: left.depth + fraction * deeper,
                across: fraction * length,
            });
        }
    }
    hits.sort_by(|one, other| one.depth.total_cmp(&other.depth));
    hits
}

/// The side of a line that faces the eye.
pub struct VisibleSide {
    pub line: usize,
    /// 0 for the line's front, and 1 for its back.
    pub side: usize,
    pub left: ViewPoint,
    pub right: ViewPoint,
}

/// Where a ray meets a side.
#[derive(Clone, Copy)]
pub struct LineHit<'a> {
    pub visible: &'a VisibleSide,
    pub depth: f64,
    /// The distance from the side's left end: the horizontal texture coordinate.
    pub across: f64,
}

/// The side of `line` that a point is on, unless it is exactly on the line.
pub fn side_of(line: &Line, [x, y]: Vector) -> Option<usize> {
    let (start, end) = (vector(line.start), vector(line.end));
    let rightward = (end[0] - start[0]) * (y - start[1]) - (end[1] - start[1]) * (x - start[0]);
    (rightward != 0.0).then_some(usize::from(rightward < 0.0))
}

/// The sector that a point is in: that of the first side that a ray to the east meets.
pub fn sector_at(lines: &[Line], point: Point) -> Option<usize> {
    let [x, y] = vector(point).map(|part| part + HALF_STEP);
    let crossings = lines.iter().filter_map(|line| {
        let (start, end) = (vector(line.start), vector(line.end));
        let fraction =
            Some((y - start[1]) / (end[1] - start[1])).filter(|it| (0.0..1.0).contains(it))?;
        let distance = start[0] + fraction * (end[0] - start[0]) - x;
        // From the west, one sees the front of a line that runs south.
        (distance > 0.0).then_some((distance, line.sides[usize::from(end[1] < start[1])].sector))
    });
    let (_, sector) = crossings.min_by(|one, other| one.0.total_cmp(&other.0))?;
    (sector != NOTHING).then_some(sector.into())
}

impl SectorScene<'_> {
    /// Back-face culling: each line's side that faces the eye, unless it is wholly behind the eye.
    pub fn visible_sides(&self) -> Vec<VisibleSide> {
        let visible_sides = self.lines.iter().enumerate().filter_map(|(index, line)| {
            let side =
                side_of(line, self.eye).filter(|&side| line.sides[side].sector != NOTHING)?;
            let ends = [line.start, line.end].map(|end| self.to_view(vector(end)));
            Some(VisibleSide { line: index, side, left: ends[side], right: ends[1 - side] })
        });
        visible_sides
            .filter(|visible| visible.left.depth > 0.0 || visible.right.depth > 0.0)
            .collect()
    }
}
