//! The DDA (digital differential analyser): follows a ray from cell to cell until it meets a wall.
//!
//! ```text
//!   ┌─────┬─────┬─────┐
//!   │     │     3█████│     A ray leaves a cell by one of two sides: the one ahead of it on the
//!   │     │   ╱ │█████│     x axis, or the one ahead on the y axis. It reaches the one with the
//!   ├─────┼─2───┼─────┤     smaller depth first, so it steps one cell along that axis. Thus it
//!   │     1     │     │     visits every cell that it touches, in order, and no other.
//!   │ eye │     │     │
//!   └─────┴─────┴─────┘
//! ```
//!
//! Lengths are in cells. A point's depth is its distance along the way that the eye faces, not
//! along the ray. Each ray is scaled to go one cell of depth, so the point is `eye + depth × ray`.
//!
//! The two depths are Lodev's `sideDistX` and `sideDistY`. He and the engine keep them up to date
//! by addition. Here they are computed afresh in each cell.

use mode13::internals::records::Content;

use super::scene::{GridScene, Vector};

impl GridScene<'_> {
    /// The first wall, door or pushwall that a ray from the eye meets.
    pub fn cast(&self, ray: Vector) -> RayHit {
        let step = ray.map(|part| if part < 0.0 { -1 } else { 1 });
        let mut cell = self.eye.map(|part| part.floor() as i32);
        loop {
            let content = self.content(cell);
            if let Some(hit) = self.hit_within(content, cell, ray) {
                return hit;
            }

            // The grid line ahead on each axis, and the depth at which the ray crosses it.
            let lines = [0, 1].map(|axis| f64::from(cell[axis] + i32::from(step[axis] > 0)));
            let depths = [0, 1].map(|axis| ((lines[axis] - self.eye[axis]) / ray[axis]).abs());
            let axis = if depths[1] <= depths[0] { 1 } else { 0 };
            cell[axis] += step[axis];

            if let Content::Wall(wall) = self.content(cell) {
                // A wall that is seen from a door's cell shows the door's jamb.
                let wall = match content {
                    Content::Door(door) => self.level.doors[usize::from(door)].jamb,
                    _ => wall,
                };
                return self.hit_block(ray, axis, lines[axis], cell[1 - axis].into(), wall);
            }
        }
    }

    /// The hit on a face that is at `plane` on `axis`, and begins at `start` on the other axis.
    fn hit_plane(&self, ray: Vector, axis: usize, plane: f64, start: f64, texture: u16) -> RayHit {
        let depth = (plane - self.eye[axis]) / ray[axis];
        let offset = self.along(ray, depth)[1 - axis] - start;
        RayHit { depth, axis, start, offset, texture, reversed: false }
    }

    /// The same for a face of a solid block, whose texture reads from left to right on every side.
    fn hit_block(&self, ray: Vector, axis: usize, plane: f64, start: f64, wall: u16) -> RayHit {
        let wall = self.level.walls[usize::from(wall)];
        let texture = [wall.east_west, wall.north_south][axis];
        // Looking west or south, the viewer's right hand is toward the face's start.
        let reversed = [ray[0] < 0.0, ray[1] > 0.0][axis];
        RayHit { reversed, ..self.hit_plane(ray, axis, plane, start, texture) }
    }

    /// The hit on a door or a moving pushwall in `cell`.
    fn hit_within(&self, content: Content, cell: [i32; 2], ray: Vector) -> Option<RayHit> {
        let lands_in =
            |width: f64| move |hit: &RayHit| hit.depth > 0.0 && (0.0..width).contains(&hit.offset);
        match content {
            Content::Door(index) => {
                let door = self.level.doors[usize::from(index)];
                let gap = self.door_gaps[usize::from(index)];
                // A door is a face across the middle of its cell, slid sideways by its gap.
                let axis = usize::from(door.faces_east == 0);
                let plane = f64::from(cell[axis]) + 0.5;
                let start = f64::from(cell[1 - axis]) + gap;
                Some(self.hit_plane(ray, axis, plane, start, door.texture))
                    .filter(lands_in(1.0 - gap))
            }
            Content::Sliding(_) => {
                let is_here = |(corner, _): &&(Vector, u16)| {
                    [0, 1].iter().all(|&axis| (corner[axis] - f64::from(cell[axis])).abs() < 1.0)
                };
                let &(corner, wall) = self.pushwalls.iter().find(is_here)?;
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

/// Where a ray meets a face of a wall.
#[derive(Clone, Copy)]
pub struct RayHit {
    pub depth: f64,
    /// 0 if the face looks east or west, and 1 if north or south: Lodev's `side`.
    pub axis: usize,
    /// Where the face's west or north end is, along the other axis.
    pub start: f64,
    /// How far from that end it was hit, from 0 to 1: the texture coordinate, Lodev's `wallX`.
    pub offset: f64,
    pub texture: u16,
    /// Whether the texture begins at the far end.
    pub reversed: bool,
}
