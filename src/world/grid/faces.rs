//! Finds the face that a ray meets: the side of a wall or a pushwall, or the leaf of a door.

use super::Grid;
use super::dda::Dda;
use crate::math::{Axis, Fine, Ratio, Vector};
use crate::pack::records::{Content, WallKind};
use crate::probe::{Probe, Work};

const HALF: Fine = Fine::lit("0.5");

/// An upright square, one cell wide, measured from the eye.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Face {
    /// The axis that passes through it at a right angle.
    pub axis: Axis,
    /// From the eye to its plane, along `axis`.
    pub plane: Fine,
    /// From the eye to its west or north end, along the other axis.
    pub start: Fine,
    pub texture: u16,
    /// Whether the texture's left edge is at the east or south end.
    pub reversed: bool,
}

impl Face {
    /// A side of a block, textured to read from left to right for whoever looks at it.
    #[inline]
    fn of_block(axis: Axis, plane: Fine, start: Fine, wall: WallKind) -> Self {
        let texture = axis.pick(wall.east_west, wall.north_south);
        Self {
            axis,
            plane,
            start,
            texture,
            reversed: axis.pick(plane.is_negative(), plane.is_positive()),
        }
    }

    /// Whether a ray meets the first `width` of the face, ends included. The ray reaches the plane
    /// at `plane × along / across`; multiplying the ends by `across` instead keeps the test exact.
    fn is_met(&self, direction: Vector<Ratio>, width: Fine, probe: &mut impl Probe) -> bool {
        let across = direction.get(self.axis);
        if across == 0 || (across < 0) != (self.plane < 0) {
            return false;
        }
        probe.count(Work::Multiply32, 3);
        let reached = self.plane.abs().wide_mul(direction.get(self.axis.other()));
        let [first, last] = [self.start, self.start + width].map(|end| end.wide_mul(across.abs()));
        (first..=last).contains(&reached)
    }
}

/// What a ray found.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    pub face: Face,
    /// Whether the ray slipped past a door or a pushwall that fills only part of its cell.
    pub grazed: bool,
}

impl Grid<'_> {
    /// The first face that a ray meets. There always is one, if only the edge of the map.
    #[inline]
    pub fn cast(
        &self,
        eye: Vector<Fine>,
        direction: Vector<Ratio>,
        probe: &mut impl Probe,
    ) -> Sighting {
        let mut dda = Dda::new(self, eye, direction, probe);
        let mut grazed = false;
        let mut content = self.first_content(&dda);
        loop {
            if let Content::Wall(kind) = content {
                return Sighting { face: self.wall_face(&dda, kind, direction), grazed };
            }
            if self.is_partly_filled(content) {
                match self.moving_face(content, eye, direction, probe) {
                    Some(face) => return Sighting { face, grazed },
                    None => grazed = true,
                }
            }
            content = dda.advance(self, probe).content();
        }
    }

    /// Whether nothing but air and props is between two points on the map.
    #[cfg(feature = "import")]
    pub fn is_clear_between(
        &self,
        from: crate::Point,
        to: crate::Point,
        probe: &mut impl Probe,
    ) -> bool {
        let (eye, offset) = (Vector::inside(from), Vector { x: to.x - from.x, y: to.y - from.y });
        // A walk needs only the proportions of its direction.
        let direction = offset.map(|part| Ratio::from_bits(part.to_bits()));
        let span = offset.map(|part| Fine::from_num(part.abs()));
        let mut dda = Dda::new(self, eye, direction, probe);
        let mut content = self.first_content(&dda);
        loop {
            if let Content::Wall(_) = content {
                return false;
            }
            if self.is_partly_filled(content)
                && let Some(face) = self.moving_face(content, eye, direction, probe)
            {
                return face.plane.abs() > span.get(face.axis);
            }
            content = dda.step(self, probe).content();
            if dda.travelled() > span.get(dda.crossed()) {
                return true;
            }
        }
    }

    /// An eye inside a wall sees out of it, but one in a doorway does see the door.
    #[inline]
    fn first_content(&self, dda: &Dda) -> Content {
        match dda.here(self).content() {
            Content::Wall(_) => Content::Open,
            other => other,
        }
    }

    #[inline]
    fn is_partly_filled(&self, content: Content) -> bool {
        match content {
            Content::Door(door) => !self.doors[usize::from(door)].is_wide_open(),
            Content::Sliding(_) => true,
            Content::Open | Content::Prop | Content::Wall(_) => false,
        }
    }

    /// The face of a door or a pushwall, if the ray meets it.
    #[inline(never)]
    fn moving_face(
        &self,
        content: Content,
        eye: Vector<Fine>,
        direction: Vector<Ratio>,
        probe: &mut impl Probe,
    ) -> Option<Face> {
        match content {
            Content::Door(door) => self.door_face(door.into(), eye, direction, probe),
            Content::Sliding(wall) => self.pushwall_face(wall.into(), eye, direction, probe),
            Content::Open | Content::Prop | Content::Wall(_) => None,
        }
    }

    #[inline]
    fn wall_face(&self, dda: &Dda, kind: u16, direction: Vector<Ratio>) -> Face {
        let kind = match dda.behind(self).content() {
            Content::Door(door) => self.level.doors[usize::from(door)].jamb,
            _ => kind,
        };
        let axis = dda.crossed();
        let plane = if direction.get(axis) < 0 { -dda.travelled() } else { dda.travelled() };
        let wall = self.level.walls[usize::from(kind)];
        Face::of_block(axis, plane, dda.cell_start(axis.other()), wall)
    }

    fn door_face(
        &self,
        index: usize,
        eye: Vector<Fine>,
        direction: Vector<Ratio>,
        probe: &mut impl Probe,
    ) -> Option<Face> {
        let door = &self.level.doors[index];
        let axis = if door.faces_east == 0 { Axis::Y } else { Axis::X };
        let corner =
            Vector { x: Fine::from_num(door.column) - eye.x, y: Fine::from_num(door.row) - eye.y };
        let gap = Fine::from_num(self.doors[index].gap());
        // The texture is not turned round on the far side: the handle is at one end from both.
        let leaf = Face {
            axis,
            plane: corner.get(axis) + HALF,
            start: corner.get(axis.other()) + gap,
            texture: door.texture,
            reversed: false,
        };
        leaf.is_met(direction, Fine::ONE - gap, probe).then_some(leaf)
    }

    fn pushwall_face(
        &self,
        index: usize,
        eye: Vector<Fine>,
        direction: Vector<Ratio>,
        probe: &mut impl Probe,
    ) -> Option<Face> {
        let slider = &self.sliders[index];
        let corner = slider.corner();
        let corner =
            Vector { x: Fine::from_num(corner.x) - eye.x, y: Fine::from_num(corner.y) - eye.y };
        let wall = self.level.walls[usize::from(slider.wall())];
        [Axis::X, Axis::Y].into_iter().find_map(|axis| {
            let near_side = if direction.get(axis) < 0 { Fine::ONE } else { Fine::ZERO };
            let plane = corner.get(axis) + near_side;
            let side = Face::of_block(axis, plane, corner.get(axis.other()), wall);
            side.is_met(direction, Fine::ONE, probe).then_some(side)
        })
    }
}
