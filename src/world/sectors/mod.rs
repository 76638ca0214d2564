//! A sector map as it is now: its floors, ceilings and lights, who stands where, and the questions
//! asked of them.
//!
//! The tree says which sector a point is in. All other questions go to the blocks, each of which
//! lists the few lines that touch one cell.

mod actions;
mod bodies;
mod echo;
mod geometry;
mod goals;
mod lattice;
mod lights;
mod movement;
mod movers;
mod state;
mod trace;

use bytemuck::{Pod, Zeroable};

pub(crate) use self::actions::Outcome;
pub(crate) use self::bodies::{Body, Build};
use self::echo::Echo;
pub(crate) use self::geometry::cross;
pub use self::geometry::is_in_front;
pub(crate) use self::lattice::Lattice;
use self::movers::Mover;
use crate::kinds;
use crate::math::{Cells, Point};
use crate::memory::{Arena, room_for};
use crate::pack::Terrain;
use crate::pack::records::{Cue, FARTHEST, Glimmer, Line, NOTHING};

/// A sector as it is now.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
#[expect(missing_docs, reason = "they are those of `Sector`")]
pub struct Room {
    pub floor: Cells,
    pub ceiling: Cells,
    pub floor_tile: u16,
    pub light: u8,
    pub damage: u8,
    pub flags: u8,
    glimmer: Glimmer,
    /// The two lights that it glimmers between.
    bright: u8,
    dim: u8,
}

/// The gap that a line leaves between its two sectors.
#[derive(Clone, Copy)]
struct Opening {
    bottom: Cells,
    top: Cells,
    /// The lower of the two floors.
    pit: Cells,
}

pub(crate) struct Sectors<'a> {
    pub terrain: Terrain<'a>,
    pub rooms: &'a mut [Room],
    /// One for each sector.
    movers: &'a mut [Mover],
    /// For each line, whether its action has been used: see [`actions`].
    uses: &'a mut [u8],
    /// The player's, and then one for each figure.
    bodies: &'a mut [Body],
    // The rest is scratch, or output.
    /// The first of each list of solid bodies.
    buckets: &'a mut [u16],
    echoes: &'a mut [Echo],
    /// Whether any switch may be waiting to spring back.
    has_pressed: bool,
    /// The nearest sound that a door or a lift has made, until it is taken.
    pub heard: Option<(Cue, Point)>,
    _kind: kinds::HasSectors,
}

impl<'a> Sectors<'a> {
    pub fn memory_needed(terrain: &Terrain, figures: usize) -> usize {
        let sectors = terrain.sectors.len();
        room_for::<Room>(sectors)
            + room_for::<Mover>(sectors)
            + room_for::<Echo>(sectors)
            + room_for::<u8>(terrain.lines.len())
            + room_for::<Body>(1 + figures)
            + room_for::<u16>(bodies::bucket_count(figures))
    }

    /// A map with nobody in it yet.
    #[cfg_attr(feature = "only-grid", allow(unused_variables, reason = "it may be left out"))]
    pub fn new(terrain: Terrain<'a>, figures: usize, arena: &mut Arena<'a>) -> Self {
        let rooms = arena.take(terrain.sectors.len());
        for (room, sector) in rooms.iter_mut().zip(terrain.sectors) {
            *room = Room {
                floor: sector.floor,
                ceiling: sector.ceiling,
                floor_tile: sector.floor_tile,
                light: sector.light,
                damage: sector.damage,
                flags: sector.flags,
                glimmer: Glimmer::STEADY,
                bright: sector.light,
                dim: sector.light,
            };
        }
        let mut sectors = Self {
            terrain,
            movers: arena.take(rooms.len()),
            echoes: arena.take(rooms.len()),
            rooms,
            uses: arena.take(terrain.lines.len()),
            bodies: arena.take(1 + figures),
            buckets: arena.take(bodies::bucket_count(figures)),
            has_pressed: false,
            heard: None,
            _kind: kinds::witness(kinds::SECTORS),
        };
        sectors.buckets.fill(NOTHING);
        for (index, sector) in terrain.sectors.iter().enumerate() {
            sectors.set_glimmer(index, sector.glimmer);
        }
        sectors
    }

    /// The point of the map that is nearest to `point`.
    #[inline(never)]
    pub fn clamp(&self, point: Point) -> Point {
        self.terrain.clamp(point)
    }

    /// The leaf of the tree that a point is in.
    #[inline(never)]
    fn leaf_at(&self, point: Point) -> usize {
        let mut branch = self.terrain.root();
        while let Some(node) = branch.node().map(|index| &self.terrain.nodes[index]) {
            branch = node.children[usize::from(!is_in_front(point, node.start, node.end))];
        }
        branch.index()
    }

    /// The sector that a point is in. Within a wall, it is one that is near.
    #[inline(never)]
    pub fn sector_at(&self, point: Point) -> usize {
        self.terrain.leaves[self.leaf_at(point)].sector.into()
    }

    /// Whether a point is in the open, and not within a wall, a pillar or a shut door.
    pub fn is_open_at(&self, point: Point) -> bool {
        let (leaf, room) = (self.leaf_at(point), &self.rooms[self.sector_at(point)]);
        let mut segs = self.terrain.segs_of(leaf).iter();
        room.ceiling > room.floor
            && segs.all(|seg| {
                self.line(seg.line).sides[1].sector != NOTHING
                    || is_in_front(point, seg.start, seg.end)
            })
    }

    #[inline]
    fn line(&self, index: u16) -> &'a Line {
        &self.terrain.lines[usize::from(index)]
    }

    /// A solid wall has none.
    #[inline]
    fn opening(&self, line: &Line) -> Option<Opening> {
        let back = self.rooms.get(usize::from(line.sides[1].sector))?;
        let front = &self.rooms[usize::from(line.sides[0].sector)];
        Some(Opening {
            bottom: front.floor.max(back.floor),
            top: front.ceiling.min(back.ceiling),
            pit: front.floor.min(back.floor),
        })
    }

    /// Each line of a sector that leads to another, with that other.
    #[inline(never)]
    fn neighbours(&self, sector: usize) -> impl Iterator<Item = (&'a Line, usize)> + use<'a> {
        let lines = self.terrain.lines;
        out_of_line(self.terrain.borders_of(sector).iter().filter_map(move |&line| {
            let line = &lines[usize::from(line)];
            let other = line.sides.iter().find(|side| usize::from(side.sector) != sector)?.sector;
            (other != NOTHING).then_some((line, other.into()))
        }))
    }
}

/// The same items, from one copy of the code. Otherwise each search, fold or loop over a chain of
/// adapters has a copy of the whole chain.
fn out_of_line<T>(mut items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    core::iter::from_fn(
        #[inline(never)]
        move || items.next(),
    )
}

fn is_height(height: Cells) -> bool {
    (-FARTHEST..=FARTHEST).contains(&height)
}
