//! Ray casting: finds the first face that a ray hits, which is the side of a wall or a pushwall, or
//! the leaf of a door. The DDA finds the cells, and this tests what is in them. Lengths are in cells.

use super::Grid;
use super::dda::{CellMap, Dda};
use crate::math::{Axis, Cells, Fine, Ratio, Vector};
use crate::pack::records::{Cell, Content, TEXTURE_SIZE, WallKind};
use crate::probe::{Probe, Work};

const HALF: Fine = Fine::lit("0.5");

/// Runs `dda` to the first face that its ray hits. There always is one, if only the edge of the map.
#[inline(always)]
pub(crate) fn first_hit(
    map: &impl FaceMap,
    dda: &mut Dda,
    eye: Vector<Fine>,
    direction: Vector<Ratio>,
    probe: &mut impl Probe,
) -> RayHit {
    let mut grazed = false;
    let mut filling = first_filling(map, dda);
    loop {
        match filling {
            Filling::Empty => {}
            Filling::Wall(wall) => {
                let axis = dda.crossed();
                let distance = dda.travelled();
                let plane = if direction.get(axis) < 0 { -distance } else { distance };
                let start = dda.cell_start(axis.other());
                let face = Face::of_block(axis, plane, start, map.textures(dda, wall));
                return RayHit { face, grazed };
            }
            Filling::Part(part) => match map.part_face(dda, part, eye, direction, probe) {
                Some(face) => return RayHit { face, grazed },
                None => grazed = true,
            },
        }
        filling = map.filling(dda.advance(map, probe));
    }
}

/// An eye inside a wall sees out of it, but one in a doorway does see the door.
#[inline]
fn first_filling<M: FaceMap>(map: &M, dda: &Dda) -> Filling<M::Wall, M::Part> {
    match map.filling(dda.here(map)) {
        Filling::Wall(_) => Filling::Empty,
        other => other,
    }
}

/// What a ray hit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RayHit {
    pub face: Face,
    /// Whether the ray passed a door or a pushwall that fills only part of its cell.
    pub grazed: bool,
}

/// How much of a cell is solid.
#[derive(Clone, Copy)]
pub(crate) enum Filling<Wall, Part> {
    Empty,
    Wall(Wall),
    /// A door or a moving pushwall, which a ray may hit or miss.
    Part(Part),
}

/// A grid whose cells have faces: a level's, or that of a caller of [`crate::raycast`].
pub(crate) trait FaceMap: CellMap + Sized {
    type Wall: Copy;
    type Part: Copy;

    fn filling(&self, cell: Self::Cell) -> Filling<Self::Wall, Self::Part>;

    /// The textures of the wall that `dda` has just entered: a jamb's, if it came from a door's cell.
    fn textures(&self, dda: &Dda, wall: Self::Wall) -> WallKind;

    /// The face that the ray hits within the cell that `dda` is in, if it hits one.
    fn part_face(
        &self,
        dda: &Dda,
        part: Self::Part,
        eye: Vector<Fine>,
        direction: Vector<Ratio>,
        probe: &mut impl Probe,
    ) -> Option<Face>;

    /// The first face that a ray hits.
    #[inline]
    fn cast(&self, eye: Vector<Fine>, direction: Vector<Ratio>, probe: &mut impl Probe) -> RayHit {
        first_hit(self, &mut Dda::new(self, eye, direction, probe), eye, direction, probe)
    }
}

/// A vertical square, one cell wide, measured from the eye.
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
    /// The bits to flip in a column of its texture, to count that from its west or north end.
    #[inline(always)]
    pub fn reversal(&self) -> usize {
        if self.reversed { TEXTURE_SIZE - 1 } else { 0 }
    }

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

    /// The leaf across the middle of a door's cell, open by `gap`, if the ray hits it.
    #[inline(always)]
    pub fn of_door(
        [column, row]: [u8; 2],
        axis: Axis,
        gap: Cells,
        texture: u16,
        eye: Vector<Fine>,
        direction: Vector<Ratio>,
        probe: &mut impl Probe,
    ) -> Option<Self> {
        let corner = Vector { x: Fine::from_num(column) - eye.x, y: Fine::from_num(row) - eye.y };
        let gap = Fine::from_num(gap);
        // The texture is not mirrored on the far side, so the handle is at the same end from both.
        let leaf = Self {
            axis,
            plane: corner.get(axis) + HALF,
            start: corner.get(axis.other()) + gap,
            texture,
            reversed: false,
        };
        leaf.is_met(direction, Fine::ONE - gap, probe).then_some(leaf)
    }

    /// Whether a ray meets the first `width` of the face, ends included. Its direction has a part
    /// `across` the face and a part `along` it, so it reaches the plane at `plane × along / across`.
    /// Multiplying the ends by `across` instead keeps the test exact.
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

impl FaceMap for Grid<'_> {
    type Wall = u16;
    type Part = Content;

    #[inline(always)]
    fn filling(&self, cell: Cell) -> Filling<u16, Content> {
        match cell.content() {
            Content::Wall(kind) => Filling::Wall(kind),
            Content::Open | Content::Prop => Filling::Empty,
            Content::Door(door) if self.doors[usize::from(door)].is_wide_open() => Filling::Empty,
            part @ (Content::Door(_) | Content::Sliding(_)) => Filling::Part(part),
        }
    }

    #[inline]
    fn textures(&self, dda: &Dda, kind: u16) -> WallKind {
        let kind = match dda.behind(self).content() {
            Content::Door(door) => self.level.doors[usize::from(door)].jamb,
            _ => kind,
        };
        self.level.walls[usize::from(kind)]
    }

    #[inline(always)]
    fn part_face(
        &self,
        _: &Dda,
        part: Content,
        eye: Vector<Fine>,
        direction: Vector<Ratio>,
        probe: &mut impl Probe,
    ) -> Option<Face> {
        self.moving_face(part, eye, direction, probe)
    }
}

impl Grid<'_> {
    /// Whether no wall, door or pushwall is between two points on the map.
    #[cfg(feature = "import")]
    pub fn is_clear_between(
        &self,
        from: crate::Point,
        to: crate::Point,
        probe: &mut impl Probe,
    ) -> bool {
        let (eye, offset) = (Vector::inside(from), Vector { x: to.x - from.x, y: to.y - from.y });
        // The DDA needs only the proportions of its direction.
        let direction = offset.map(|part| Ratio::from_bits(part.to_bits()));
        let span = offset.map(|part| Fine::from_num(part.abs()));
        let mut dda = Dda::new(self, eye, direction, probe);
        let mut filling = first_filling(self, &dda);
        loop {
            if let Filling::Wall(_) = filling {
                return false;
            }
            if let Filling::Part(content) = filling
                && let Some(face) = self.moving_face(content, eye, direction, probe)
            {
                return face.plane.abs() > span.get(face.axis);
            }
            filling = self.filling(dda.step(self, probe));
            if dda.travelled() > span.get(dda.crossed()) {
                return true;
            }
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

    fn door_face(
        &self,
        index: usize,
        eye: Vector<Fine>,
        direction: Vector<Ratio>,
        probe: &mut impl Probe,
    ) -> Option<Face> {
        let door = &self.level.doors[index];
        let axis = if door.faces_east == 0 { Axis::Y } else { Axis::X };
        let gap = self.doors[index].gap();
        Face::of_door([door.column, door.row], axis, gap, door.texture, eye, direction, probe)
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
