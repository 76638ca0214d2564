//! Finds the wall that a ray meets.

use mode13::internals::records::Content;

use super::scene::{Scene, Vector};

#[derive(Clone, Copy)]
pub struct Hit {
    pub depth: f64,
    /// 0 if the face looks east or west, and 1 if north or south.
    pub axis: usize,
    /// Where the face's west or north end is, along the other axis.
    pub start: f64,
    /// How far from that end it was hit, from 0 to 1.
    pub offset: f64,
    pub texture: u16,
    /// Whether the texture begins at the far end.
    pub reversed: bool,
}

impl Scene<'_> {
    pub fn cast(&self, ray: Vector) -> Hit {
        let mut cell = self.eye.map(|part| part.floor() as i32);
        loop {
            let content = self.content(cell);
            if let Some(hit) = self.hit_within(content, cell, ray) {
                return hit;
            }
            // Leave the cell by whichever of its sides comes first.
            let side =
                |axis: usize| f64::from(cell[axis]) + if ray[axis] < 0.0 { 0.0 } else { 1.0 };
            let depth = |axis: usize| ((side(axis) - self.eye[axis]) / ray[axis]).abs();
            let axis = usize::from(depth(1) <= depth(0));
            let plane = side(axis);
            cell[axis] += if ray[axis] < 0.0 { -1 } else { 1 };
            if let Content::Wall(wall) = self.content(cell) {
                let wall = match content {
                    Content::Door(door) => self.level.doors[usize::from(door)].jamb,
                    _ => wall,
                };
                return self.hit_block(ray, axis, plane, cell[1 - axis].into(), wall);
            }
        }
    }

    fn hit_plane(&self, ray: Vector, axis: usize, plane: f64, start: f64, texture: u16) -> Hit {
        let depth = (plane - self.eye[axis]) / ray[axis];
        let offset = self.along(ray, depth)[1 - axis] - start;
        Hit { depth, axis, start, offset, texture, reversed: false }
    }

    fn hit_block(&self, ray: Vector, axis: usize, plane: f64, start: f64, wall: u16) -> Hit {
        let wall = self.level.walls[usize::from(wall)];
        let texture = [wall.east_west, wall.north_south][axis];
        // Looking west or south, the viewer's right hand is toward the face's start.
        let reversed = [ray[0] < 0.0, ray[1] > 0.0][axis];
        Hit { reversed, ..self.hit_plane(ray, axis, plane, start, texture) }
    }

    /// The hit on a door or a moving pushwall in `cell`.
    fn hit_within(&self, content: Content, cell: [i32; 2], ray: Vector) -> Option<Hit> {
        let lands_in =
            |width: f64| move |hit: &Hit| hit.depth > 0.0 && (0.0..width).contains(&hit.offset);
        match content {
            Content::Door(index) => {
                let (door, gap) =
                    (self.level.doors[usize::from(index)], self.door_gaps[usize::from(index)]);
                let axis = usize::from(door.faces_east == 0);
                let (plane, start) = (f64::from(cell[axis]) + 0.5, f64::from(cell[1 - axis]) + gap);
                Some(self.hit_plane(ray, axis, plane, start, door.texture))
                    .filter(lands_in(1.0 - gap))
            }
            Content::Sliding(_) => {
                let is_here = |(corner, _): &&(Vector, u16)| {
                    [0, 1].iter().all(|&axis| (corner[axis] - f64::from(cell[axis])).abs() < 1.0)
                };
                let &(corner, wall) = self.sliding.iter().find(is_here)?;
                let sides = [0, 1].map(|axis| {
                    let plane = corner[axis] + if ray[axis] < 0.0 { 1.0 } else { 0.0 };
                    self.hit_block(ray, axis, plane, corner[1 - axis], wall)
                });
                sides.into_iter().find(lands_in(1.0))
            }
            Content::Open | Content::Prop | Content::Wall(_) => None,
        }
    }
}
