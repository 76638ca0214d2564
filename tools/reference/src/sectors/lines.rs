//! Finds the lines that a ray meets, by trying them all and sorting.

use mode13::Point;
use mode13::internals::records::{Line, NOTHING};

use super::scene::{NUDGE, Scene, Seen, Vector, vector};

/// The side of a line that faces the eye.
pub struct Face {
    pub line: usize,
    /// 0 for the line's front, and 1 for its back.
    pub side: usize,
    pub left: Seen,
    pub right: Seen,
}

/// Where a ray meets a face.
#[derive(Clone, Copy)]
pub struct Hit<'a> {
    pub face: &'a Face,
    pub depth: f64,
    /// The distance from the face's left end.
    pub across: f64,
}

/// The side of `line` that a point is on, unless it is exactly on the line.
pub fn side_of(line: &Line, [x, y]: Vector) -> Option<usize> {
    let (start, end) = (vector(line.start), vector(line.end));
    let rightward = (end[0] - start[0]) * (y - start[1]) - (end[1] - start[1]) * (x - start[0]);
    (rightward != 0.0).then_some(usize::from(rightward < 0.0))
}

/// The sector that a point is in: that of the side which it sees when it looks east.
pub fn sector_at(lines: &[Line], point: Point) -> Option<usize> {
    let [x, y] = vector(point).map(|part| part + NUDGE);
    let crossings = lines.iter().filter_map(|line| {
        let (start, end) = (vector(line.start), vector(line.end));
        let share =
            Some((y - start[1]) / (end[1] - start[1])).filter(|it| (0.0..1.0).contains(it))?;
        let distance = start[0] + share * (end[0] - start[0]) - x;
        // From the west, one sees the front of a line that runs south.
        (distance > 0.0).then_some((distance, line.sides[usize::from(end[1] < start[1])].sector))
    });
    let (_, sector) = crossings.min_by(|one, other| one.0.total_cmp(&other.0))?;
    (sector != NOTHING).then_some(sector.into())
}

impl Scene<'_> {
    /// Every face that is not wholly behind the eye.
    pub fn faces(&self) -> Vec<Face> {
        let faces = self.lines.iter().enumerate().filter_map(|(index, line)| {
            let side =
                side_of(line, self.eye).filter(|&side| line.sides[side].sector != NOTHING)?;
            let ends = [line.start, line.end].map(|end| self.see(vector(end)));
            Some(Face { line: index, side, left: ends[side], right: ends[1 - side] })
        });
        faces.filter(|face| face.left.depth > 0.0 || face.right.depth > 0.0).collect()
    }
}

/// What the ray of `slope` meets, nearest first.
pub fn hits(faces: &[Face], slope: f64) -> Vec<Hit<'_>> {
    let mut hits = Vec::new();
    for face @ Face { left, right, .. } in faces {
        // How far each end is to the right of the ray. Lines that share an end agree on this, so no
        // ray slips between them.
        let [first, last] = [left, right].map(|end| end.rightward - slope * end.depth);
        if first <= 0.0 && last > 0.0 {
            let (share, deeper) = (first / (first - last), right.depth - left.depth);
            let length = deeper.hypot(right.rightward - left.rightward);
            hits.push(Hit { face, depth: left.depth + share * deeper, across: share * length });
        }
    }
    hits.sort_by(|one, other| one.depth.total_cmp(&other.depth));
    hits
}
